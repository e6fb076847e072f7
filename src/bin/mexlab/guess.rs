use crate::Failure;
use crate::output::{Output, note};
use mexlab::prelude::*;
use std::path::PathBuf;

const ROWS: usize = 5_000;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab guess --rules wythoff:a=3 --column y",
    allow_negative_numbers = true
)]
#[command(group = clap::ArgGroup::new("data").required(true))]
pub struct Args {
    /// A b-file, a list of numbers, or a CSV or TSV table; - is standard input
    #[arg(group = "data")]
    file: Option<PathBuf>,
    /// Take the P-positions of this rule set
    #[arg(long, group = "data")]
    rules: Option<String>,
    /// The column of the table; with --rules one of x, y, diff, dx and dy [default with --rules: x]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// With --rules, use so many P-positions [default: 5000]
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "below"], value_parser = crate::numbers::count)]
    count: Option<usize>,
    /// With --rules, use the P-positions with x and y below N
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = crate::numbers::count)]
    below: Option<usize>,
    /// The index of the first term, if the data have no indices [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "rules")]
    offset: Option<i64>,
    /// Print the next N terms by the best formula: n,value
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    extend: Option<usize>,
    /// Also search this copy of the OEIS's stripped or stripped.gz
    #[arg(long, value_name = "FILE")]
    oeis: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

fn guess(args: &Args) -> mexlab::Result<Guess> {
    if let Some(rules) = &args.rules {
        let selection = args.below.map_or(Selection::count(args.count.unwrap_or(ROWS)), Selection::below);
        let game = Queen::new(rules)?;
        let guess = game.pairs(selection)?.guess_column(args.column.as_deref().unwrap_or("x"))?;
        if args.column.is_none() && !game.is_symmetric() {
            note("These rules are not symmetric, so x runs through every column; --column y says more.");
        }
        return Ok(guess);
    }
    let reader = args.offset.into_iter().fold(TermReader::new(), TermReader::offset);
    let reader = args.column.as_deref().into_iter().fold(reader, TermReader::column);
    match args.file.as_ref().filter(|file| file.as_os_str() != "-") {
        Some(file) => reader.read(file)?.guess(),
        None => reader.read_from(std::io::stdin().lock())?.guess(),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let format = args.output.format()?;
    let mut guess = guess(&args)?;
    if let Some(file) = &args.oeis {
        let names = input::search_oeis(guess.terms(), file)?;
        guess = guess.with_names(names);
    }
    let origin = args.rules.clone().or(args
        .file
        .as_ref()
        .and_then(|file| file.file_name())
        .map(|name| name.to_string_lossy().into()));
    let source = format!("{}: {} terms", origin.unwrap_or_default(), guess.terms().len());
    let sourced = |batch: mexlab::Result<Table>| Ok(batch?.source(&source));
    match (args.extend, guess.conjectures().first()) {
        (Some(count), Some(simplest)) => {
            args.output.write(simplest.predict(count)?.batches().map(sourced))?;
            note(&guess.to_string());
        }
        (Some(_), None) => note(&guess.to_string()),
        (None, _) if format == Format::Text => args.output.write_text(&guess.to_string())?,
        (None, _) => {
            args.output.write(guess.batches().map(sourced))?;
            note(&guess.notes().join("\n"));
        }
    }
    if guess.conjectures().is_empty() { Err(Failure::Failed("no formula found".into())) } else { Ok(()) }
}
