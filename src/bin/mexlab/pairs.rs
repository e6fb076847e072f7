use crate::Failure;
use crate::far_out::{FAR, FarOut};
use crate::output::TableOutput;
use crate::rules::Start;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab pairs wythoff:a=2 --count 10 --differences",
    allow_negative_numbers = true
)]
#[command(group = clap::ArgGroup::new("extent").required(true))]
pub struct Args {
    /// One or more rule sets, such as wythoff:a=2 or wythoff+leap:1,2
    #[arg(required = true)]
    rules: Vec<String>,
    /// List so many P-positions
    #[arg(long, value_name = "N", group = "extent", value_parser = crate::numbers::count)]
    count: Option<usize>,
    /// List those with x and y below N
    #[arg(long, value_name = "N", group = "extent", value_parser = crate::numbers::count)]
    below: Option<usize>,
    /// Start at row n = N; any 64-bit row, for a game that can be proved
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = crate::numbers::count)]
    from: usize,
    /// List both sides of the diagonal, even under symmetric rules
    #[arg(long)]
    all: bool,
    /// Add the columns diff, dx and dy
    #[arg(long)]
    differences: bool,
    /// Take the positions of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", default_value_t = 0, value_parser = crate::numbers::count)]
    value: usize,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    far: FarOut,
    #[command(flatten)]
    output: TableOutput,
}

type Batches = Box<dyn Iterator<Item = mexlab::Result<Table>>>;

/// Rows far out come from a proved automaton, if one is found, and all others from the solver.
fn batches(game: &Queen, selection: Selection, args: &Args) -> Result<Batches, Failure> {
    let by_solver = || {
        Ok::<Batches, mexlab::Error>(Box::new(
            game.iter_pairs(selection)?.batches(args.differences),
        ))
    };
    let first = args.from as u64;
    let Some(count) = args.count.filter(|_| first >= FAR) else { return Ok(by_solver()?) };
    args.far.answer(game, args.value, true, by_solver, |proof| {
        let rows =
            if args.all { proof.all_pairs(first, count)? } else { proof.pairs(first, count)? };
        let columns = &["n", "x", "y", "diff", "dx", "dy"][..if args.differences { 6 } else { 3 }];
        Ok(Box::new(std::iter::once(rows.table()?.select(columns))))
    })
}

pub fn run(args: Args) -> Result<(), Failure> {
    let selection = args
        .count
        .map_or(Selection::below(args.below.unwrap_or(0)), Selection::count)
        .starting_at(args.from)
        .value(args.value);
    let selection = if args.all { selection.all() } else { selection };
    let games = args.start.queens(&args.rules)?;
    // Every game is admitted before the first row is written.
    let lists: Vec<Batches> =
        games.iter().map(|game| batches(game, selection, &args)).try_collect()?;
    let is_keyed = games.len() > 1;
    if is_keyed && args.output.format()? == Format::Bfile {
        return Err(Failure::BadInput("a b-file holds one sequence; give one rule set".into()));
    }
    let source = format!("{}: {selection}", games.iter().join(", "));
    args.output.write(games.iter().zip(lists).flat_map(|(game, list)| {
        let (name, source) = (game.to_string(), &source);
        list.map(
            move |batch| if is_keyed { batch?.source(source).keyed("rules", &name) } else { batch },
        )
    }))
}
