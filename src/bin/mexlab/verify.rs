use crate::Failure;
use crate::files::Files;
use crate::output::TableOutput;
use mexlab::proof::Certificate;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab verify proof.json", allow_negative_numbers = true)]
pub struct Args {
    /// A certificate from `mexlab prove RULES --certificate FILE.json`
    file: PathBuf,
    /// Give up after so many seconds
    #[arg(long, value_name = "S", default_value_t = 60.0)]
    seconds: f64,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.output.format()?;
    Files::default()
        .reads("the certificate", [&args.file])
        .writes("--out", args.output.file())
        .keep_apart()?;
    let proof = Certificate::read(&args.file)?.verify_within(args.seconds)?;
    args.output.write_report(&proof)?;
    crate::prove::conclude(&proof)
}
