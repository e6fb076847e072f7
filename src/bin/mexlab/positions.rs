use crate::Failure;
use crate::output::{TableOutput, read_rules};
use mexlab::heaps::RuleSet;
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
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = read_rules(RuleSet::new, &args.rules)?;
    args.output.format()?;
    args.output.write(game.positions(args.below)?.batches())
}
