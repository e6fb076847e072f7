use crate::Failure;
use crate::files::Files;
use crate::output::{TableOutput, note};
use mexlab::atlas::Sweep;
use mexlab::input::TableReader;
use mexlab::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab sweep wythoff:a={a} --for a=1..3 --log widths.jsonl",
    allow_negative_numbers = true
)]
pub struct Args {
    /// Rule text with {p} for each parameter, or Chopsticks like 'chopsticks --limit {p}'
    #[arg(required_unless_present = "file")]
    template: Option<String>,
    /// A parameter and its values, like p=1..12, p=2,3,5 or transfer=none,even
    #[arg(long = "for", value_name = "NAME=VALUES", num_args = 1..)]
    parameters: Vec<String>,
    /// Keep the values for which this holds, like 'p < q'
    #[arg(long = "where", value_name = "C")]
    conditions: Vec<String>,
    /// Decide this claim for each rule set, with {p} for each parameter
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    claim: Option<String>,
    /// Take the rule sets from a file: one on each line, or the column `rules` of a table
    #[arg(long, conflicts_with_all = ["template", "parameters", "conditions"])]
    file: Option<PathBuf>,
    /// The sheet of a workbook, by name or number [default: the first visible one with data]
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "template")]
    sheet: Option<String>,
    /// Append each result to this file, and go on from what it holds
    #[arg(long, value_name = "FILE.jsonl")]
    log: PathBuf,
    /// The processor time for each rule set. --max-memory is for each too: by default 2GiB, or an
    /// even share of the machine's memory if that is less
    #[arg(long, value_name = "S", default_value_t = 10.0)]
    seconds: f64,
    /// Take only part K of N even parts, with K from 1
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Examine so many rule sets at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    jobs: Option<usize>,
    #[command(flatten)]
    output: TableOutput,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let (number, count) = text.split_once('/').unwrap_or_default();
    number.trim().parse().ok().zip(count.trim().parse().ok()).ok_or("write a shard like 2/8")
}

pub fn run(args: Args, max_memory: Option<u64>) -> Result<(), Failure> {
    args.output.format()?;
    Files::default()
        .reads("the list of rule sets", &args.file)
        .writes("the log", [&args.log])
        .writes("--out", args.output.file())
        .keep_apart()?;
    let mut sweep = match &args.file {
        Some(file) => {
            let reader =
                args.sheet.as_deref().into_iter().fold(TableReader::new(), TableReader::sheet);
            let reading = reader.load_rules(file)?;
            note(&reading.account);
            Sweep::of_list(reading.table.column("rules")?)?
        }
        None => Sweep::new(args.template.as_deref().unwrap_or_default()),
    };
    for parameter in &args.parameters {
        sweep = sweep.with_text(parameter)?;
    }
    for condition in &args.conditions {
        sweep = sweep.only(condition);
    }
    if let Some(claim) = &args.claim {
        sweep = sweep.claim(claim);
    }
    if let Some((number, count)) = args.shard {
        sweep = sweep.shard(number, count)?;
    }
    if let Some(jobs) = args.jobs {
        sweep = sweep.jobs(jobs)?;
    }
    if let Some(bytes) = max_memory {
        sweep = sweep.max_memory(bytes);
    }
    let own_path = std::env::current_exe()
        .map_err(|cause| Failure::Failed(format!("cannot find mexlab: {cause}")))?;
    let found = sweep.seconds(args.seconds)?.log(&args.log).in_processes(own_path).run()?;
    args.output.write(found.batches())?;
    note(&found.to_string());
    Ok(())
}
