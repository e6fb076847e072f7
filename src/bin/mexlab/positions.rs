use crate::Failure;
use crate::output::TableOutput;
use crate::rules::Start;
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab positions piles:3+sorted+nim --below 8",
    allow_negative_numbers = true
)]
pub struct Args {
    /// The rule set, for any number of piles
    rules: String,
    /// List the P-positions whose piles are all below N
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    below: usize,
    /// Take the positions of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", default_value_t = 0, value_parser = crate::numbers::count)]
    value: usize,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.start.read(&args.rules)?;
    args.output.format()?;
    args.output.write(game.positions_of(args.value, args.below)?.batches())
}
