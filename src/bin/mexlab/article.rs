use crate::files::Force;
use crate::{Failure, output};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab article --out out")]
pub struct Args {
    /// The folder for the tables, the figures and paper.tex
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.out.as_os_str() == "-" {
        return Err(Failure::BadInput(
            "`article` writes many files, so --out must name a folder".into(),
        ));
    }
    let files = args.force.run(|| mexlab::article::write(&args.out))?;
    let claims = mexlab::article::claims()?;
    output::write_to(None, |out| {
        claims.iter().try_for_each(|claim| writeln!(out, "{claim}"))?;
        Ok(writeln!(out, "\nWrote {} files to {}", files.len(), args.out.display())?)
    })?;
    match claims.iter().filter(|claim| !claim.holds).count() {
        0 => Ok(()),
        failed => Err(Failure::Failed(format!("{failed} of the articles' claims fail"))),
    }
}
