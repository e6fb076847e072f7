use crate::Failure;
use crate::files::Force;
use crate::output::{remark_on, say};
use mexlab::atlas::Atlas;
use mexlab::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab atlas widths.jsonl --out atlas")]
pub struct Args {
    /// Logs of `mexlab sweep`, of any families and shards
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// The folder for index.html, atlas.csv and the maps
    #[arg(long, value_name = "DIR", default_value = "atlas")]
    out: PathBuf,
    /// The look of the maps: color, serif or print
    #[arg(long)]
    theme: Option<Theme>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let atlas = Atlas::open(&args.logs)?;
    args.force.run(|| atlas.save_pages(&args.out, args.theme.unwrap_or_default()))?;
    remark_on(atlas.notes());
    say(&format!("{atlas}\n{}", args.out.join("index.html").display()))
}
