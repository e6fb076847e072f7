//! File operations whose errors name the file and count as a failed set-up.

use super::Result;
use crate::Failure;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::{DirEntry, WalkDir};

/// Turns an I/O error into "cannot ACTION PATH: reason".
pub fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |cause| Failure::Failed(format!("cannot {action} {}: {cause}", path.display()))
}

pub fn holds(path: &Path, contents: impl AsRef<[u8]>) -> bool {
    fs::read(path).is_ok_and(|old| old == contents.as_ref())
}

/// Writes a file whole. An unchanged file keeps its date, so that cargo does not rebuild it.
pub fn update(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if holds(path, &contents) {
        return Ok(());
    }
    mexlab::file::write(path, |out| Ok(out.write_all(contents.as_ref())?))
        .map_err(|error| Failure::Failed(error.to_string()))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(cannot("create", path))
}

/// Checks that a folder which the user named can be written, before any long work starts.
pub fn require_writable(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder).map(drop)).map_err(
        |cause| Failure::BadInput(format!("cannot write to {}: {cause}", folder.display())),
    )
}

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).map_err(cannot("remove", path)),
        Ok(_) => fs::remove_file(path).map_err(cannot("remove", path)),
        Err(_) => Ok(()),
    }
}

/// Gives a file a second name, or copies it where the file system has no hard links.
pub fn link(from: &Path, to: &Path) -> Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop)).map_err(cannot("write", to))
}

/// A folder's entries in order; none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = found.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Every file below a folder. Symbolic links are not followed.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let found = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    found.filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path).collect()
}

/// The bytes below some folders. A file with several names counts once.
pub fn size(folders: &[PathBuf]) -> u64 {
    let found = folders.iter().flat_map(|folder| files(folder)).flat_map(fs::symlink_metadata);
    #[cfg(unix)]
    let found = {
        use std::os::unix::fs::MetadataExt;
        itertools::Itertools::unique_by(found, |file| (file.dev(), file.ino()))
    };
    found.map(|file| file.len()).sum()
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A short text that changes when `value` does.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
