//! `mexlab cache`.

use super::home::{Home, Part};
use super::{Result, disk, own_folders, say, slot, spec};
use crate::Failure;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Delete everything that mexlab put there; the next notebook sets it up again
    #[arg(long)]
    clear: bool,
}

pub fn run(home: &Home, args: &Args) -> Result<()> {
    let owned: Vec<Part> = Part::ALL.into_iter().filter(|&part| home.owns(part)).collect();
    let folders: Vec<PathBuf> =
        owned.iter().map(|&part| home.path(part)).chain(own_folders::outside(home)).collect();
    let (place, size) = (home.root().display(), readable(disk::size(&folders)));
    if !args.clear {
        return say(&format!("{place}\n{size}"));
    }
    if !folders.is_empty() {
        clear(home, &owned)?;
    }
    say(&format!("Cleared {size} from {place}"))
}

fn clear(home: &Home, owned: &[Part]) -> Result<()> {
    let _lock = home.lock()?;
    if home.owns(Part::Kernels) && slot::in_use(home) > 0 {
        return Err(Failure::Failed(
            "a kernel is using the cache; shut down its notebook first".into(),
        ));
    }
    spec::unregister(home)?;
    // The stamps go first, so that a half-deleted part never passes for a finished one.
    owned.iter().try_for_each(|&part| home.unstamp(part))?;
    for &part in owned {
        home.empty(part)?;
        disk::remove(&home.path(part))?;
    }
    own_folders::outside(home).map_or(Ok(()), |folder| disk::remove(&folder))
}

fn readable(bytes: u64) -> String {
    match bytes {
        0..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        1_000_000..1_000_000_000 => format!("{} MB", bytes / 1_000_000),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}
