use crate::Failure;
use crate::output::TableOutput;
use crate::rules::Start;
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab outcomes 'left(wythoff)+right(nim)' --below 6",
    allow_negative_numbers = true
)]
pub struct Args {
    /// The rule set, for any number of piles
    rules: String,
    /// List the positions whose piles are all below N
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    below: usize,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.start.read(&args.rules)?;
    args.output.format()?;
    args.output.write(game.outcomes(args.below)?.batches())
}
