use crate::Failure;
use crate::output::TableOutput;
use crate::rules::Start;
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab periods wythoff --rows 12",
    allow_negative_numbers = true
)]
pub struct Args {
    /// The rule set. Periods are proved for wythoff, and checked for others
    rules: String,
    /// Treat rows 0 to N − 1
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    rows: usize,
    /// Only check, with y below N
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    below: Option<usize>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.start.read(&args.rules)?.queen()?;
    args.output.format()?;
    let periods = match args.below {
        Some(columns) => conjecture::periods_below(&game, args.rows, columns)?,
        None => conjecture::periods(&game, args.rows)?,
    };
    args.output.write(periods.batches())
}
