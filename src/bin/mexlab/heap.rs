use crate::Failure;
use crate::output::{TableOutput, note};
use crate::rules::Start;
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab heap octal:.77 --period", allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("question").required(true))]
pub struct Args {
    /// Rules for one pile: subtract:1,3,4, octal:.77, grundy, or piles:1 with other terms
    rules: String,
    /// List the values of the piles 0 to N − 1: n,value
    #[arg(long, value_name = "N", group = "question", value_parser = crate::numbers::count)]
    count: Option<usize>,
    /// Find the period, and prove it if a theorem applies: preperiod,period,saltus,verdict
    #[arg(long, group = "question")]
    period: bool,
    /// Look for the period in the piles below N [default: as far as some seconds allow]
    #[arg(long, value_name = "N", conflicts_with = "count", value_parser = crate::numbers::count)]
    below: Option<usize>,
    /// Print only count, max and sum
    #[arg(long, conflicts_with = "period")]
    summary: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.start.read(&args.rules)?.one_pile()?;
    args.output.format()?;
    if let Some(count) = args.count {
        let values = game.grundy(count)?;
        return if args.summary {
            args.output.write([values.summary()])
        } else {
            args.output.write(values.batches())
        };
    }
    let found = args.below.map_or_else(|| game.period(), |below| game.period_below(below))?;
    args.output.write(found.batches())?;
    if found.period.is_none() {
        return Err(Failure::Failed(format!("{}; --below N sets how far to look", found.verdict)));
    }
    note(&found.to_string());
    Ok(())
}
