use crate::Failure;
use crate::output::{TableOutput, read_rules};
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
    /// Compare the squares with x and y below N
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    below: usize,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.output.format()?;
    args.output.write(
        conjecture::compare(
            &read_rules(Queen::new, &args.first)?,
            &read_rules(Queen::new, &args.second)?,
            args.below,
        )?
        .batches(),
    )
}
