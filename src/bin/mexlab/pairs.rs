use crate::Failure;
use crate::output::{TableOutput, parse_rules};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::queen::PairIter;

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
    /// Start at row n = N
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = crate::numbers::count)]
    from: usize,
    /// List both sides of the diagonal, even under symmetric rules
    #[arg(long)]
    all: bool,
    /// Add the columns diff, dx and dy
    #[arg(long)]
    differences: bool,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let selection =
        args.count.map_or(Selection::below(args.below.unwrap_or(0)), Selection::count).starting_at(args.from);
    let selection = if args.all { selection.all() } else { selection };
    let games = parse_rules(&args.rules)?;
    // Every game is admitted before the first row is written.
    let lists: Vec<PairIter> = games.iter().map(|game| game.iter_pairs(selection)).try_collect()?;
    let is_keyed = games.len() > 1;
    if is_keyed && args.output.format()? == Format::Bfile {
        return Err(Failure::BadInput("a b-file holds one sequence; give one rule set".into()));
    }
    let source = format!("{}: {selection}", games.iter().join(", "));
    args.output.write(games.iter().zip(lists).flat_map(|(game, list)| {
        let (name, source) = (game.to_string(), &source);
        list.batches(args.differences)
            .map(move |batch| if is_keyed { batch?.source(source).keyed("rules", &name) } else { batch })
    }))
}
