//! The folders that kernels work in. Each serves one kernel at a time, and is reused by the next.

use super::home::{self, Home, Part};
use super::{Result, disk, library, own_folders};
use std::fs::File;
use std::path::{Path, PathBuf};

/// A work folder is small unless a user's `:dep` builds something large in it.
const LARGEST_WORK_FOLDER: u64 = 2 << 30;
/// Free slots beyond this many are emptied.
const KEPT_SLOTS: usize = 4;

pub struct Slot {
    pub number: usize,
    /// Held for as long as the kernel lives.
    pub lock: File,
    /// evcxr's start-up files.
    pub config: PathBuf,
    /// Hard links to the compiled library, which keep this kernel sound while a newer one is built.
    pub library: PathBuf,
    /// Where evcxr compiles cells.
    pub work: PathBuf,
}

impl Slot {
    /// Takes the first free slot. The caller holds the lock on the cache.
    pub fn take(home: &Home, stamp: &str) -> Result<Slot> {
        let work_root = own_folders::for_work(home)?;
        let mut number = 0;
        let (folder, lock) = loop {
            let folder = home.path(Part::Kernels).join(number.to_string());
            disk::create_folder(&folder)?;
            if let Some(lock) = home::try_lock(&folder.join("lock"))? {
                break (folder, lock);
            }
            number += 1;
        };
        let work = work_root.join(number.to_string()).join("work");
        let slot = Slot {
            number,
            lock,
            config: folder.join("config"),
            library: folder.join("library"),
            work,
        };

        if !disk::holds(&folder.join("stamp"), stamp) {
            wipe(&folder, &work_root)?;
            disk::create_folder(&slot.library)?;
            for file in library::artifacts(home) {
                disk::link(&file, &slot.library.join(disk::name(&file)))?;
            }
            disk::update(&folder.join("stamp"), stamp)?;
        }
        tidy(&slot.work)?;

        for (index, other) in folders(home).iter().enumerate() {
            let is_spare = index >= KEPT_SLOTS || !disk::holds(&other.join("stamp"), stamp);
            if is_spare && home::try_lock(&other.join("lock"))?.is_some() {
                wipe(other, &work_root)?;
            }
        }
        Ok(slot)
    }
}

fn folders(home: &Home) -> Vec<PathBuf> {
    let mut folders = disk::entries(&home.path(Part::Kernels));
    folders.retain(|folder| folder.is_dir());
    folders.sort_by_key(|folder| disk::name(folder).len());
    folders
}

/// How many kernels are running.
pub fn in_use(home: &Home) -> usize {
    folders(home)
        .iter()
        .filter(|folder| matches!(home::try_lock(&folder.join("lock")), Ok(None)))
        .count()
}

fn wipe(folder: &Path, work_root: &Path) -> Result<()> {
    disk::remove(&folder.join("stamp"))?;
    disk::remove(&folder.join("library"))?;
    disk::remove(&work_root.join(disk::name(folder)).join("work"))
}

/// Clears what the last kernel left, but keeps the builds of its `:dep` lines.
fn tidy(work: &Path) -> Result<()> {
    if disk::size(&[work.to_owned()]) > LARGEST_WORK_FOLDER {
        disk::remove(work)?;
    }
    disk::create_folder(work)?;
    disk::remove(&work.join("Cargo.lock"))?;
    disk::remove(&work.join("src/lib.rs"))?;
    for target in disk::entries(&work.join("target")) {
        disk::remove(&target.join("debug/incremental"))?;
        for file in disk::files(&target.join("debug")) {
            if is_compiled_cell(&file) {
                disk::remove(&file)?;
            }
        }
    }
    Ok(())
}

fn is_compiled_cell(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_start_matches("lib")
        .strip_prefix("code_")
        .is_some_and(|number| number.parse::<u64>().is_ok())
}
