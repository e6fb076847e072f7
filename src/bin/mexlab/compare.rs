use crate::Failure;
use crate::output::TableOutput;
use crate::rules::Start;
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab compare wythoff wythoff+misere --below 100",
    allow_negative_numbers = true
)]
pub struct Args {
    /// The first rule set
    first: String,
    /// The second rule set
    second: String,
    /// Compare the positions whose piles are all below N
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    below: usize,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.output.format()?;
    let games = args.start.read_all(&[&args.first, &args.second])?;
    match (games[0].queen(), games[1].queen()) {
        (Ok(first), Ok(second)) if !games.iter().any(heaps::RuleSet::is_partisan) => {
            args.output.write(conjecture::compare(&first, &second, args.below)?.batches())
        }
        _ => args.output.write(games[0].compare(&games[1], args.below)?.batches()),
    }
}
