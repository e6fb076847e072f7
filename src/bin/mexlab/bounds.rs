use crate::Failure;
use crate::files::Files;
use crate::output::{TableOutput, note};
use mexlab::prelude::*;
use mexlab::proof::Prover;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab bounds maharaja", allow_negative_numbers = true)]
pub struct Args {
    /// The rule set: wythoff:a=A with mirrored leaps, and perhaps misere or a finite end(…)
    rules: String,
    /// Take the squares of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", default_value_t = 0, value_parser = crate::numbers::count)]
    value: usize,
    /// Give up after so many seconds
    #[arg(long, value_name = "S", default_value_t = 60.0)]
    seconds: f64,
    /// Write a certificate, which `mexlab verify` decides again
    #[arg(long, value_name = "FILE.json")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.output.format()?;
    Files::default()
        .writes("--certificate", &args.certificate)
        .writes("--out", args.output.file())
        .keep_apart()?;
    let game = Queen::new(&args.rules)?;
    let bounds = Prover::new(&game).value(args.value)?.seconds(args.seconds)?.bounds()?;
    let written = args.output.write_report(&bounds);
    match &args.certificate {
        Some(file) if bounds.verdict().is_proved() => bounds.certificate()?.save(file)?,
        Some(file) => note(&format!("No bounds are proved, so {} is not written.", file.display())),
        None => {}
    }
    written?;
    crate::prove::conclude(bounds.proof())
}
