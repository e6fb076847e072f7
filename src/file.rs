//! Files that are written whole or not at all.

use crate::{Error, Result};
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a file through `fill`, creating its folder if needed. The old file stays until the new
/// one is complete, and stays for good if `fill` or the disk fails.
pub fn write(path: impl AsRef<Path>, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let path = path.as_ref();
    replace(path, fill).map_err(|error| match error {
        Error::Output(source) => Error::file("write", path, source),
        other => other,
    })
}

/// Deletes the drafts of all writes in progress and ends the process. For a Ctrl-C handler.
pub fn abandon_and_exit(code: i32) -> ! {
    // The lock is held to the end, so that no new draft can start.
    let drafts = unfinished();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(code)
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, and a folder gives the right error here.
        return fill_and_flush(&mut fs::OpenOptions::new().write(true).open(path)?, fill);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
    }
    // A symbolic link keeps pointing at the file.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    let mut drafts = unfinished();
    let mut draft =
        tempfile::Builder::new().prefix(".mexlab-").make_in(folder, |name| fs::File::create_new(name))?;
    let draft_path = draft.path().to_owned();
    drafts.push(draft_path.clone());
    drop(drafts);

    let outcome = fill_and_flush(draft.as_file_mut(), fill).and_then(|()| {
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_data()?;
        draft.persist(&target).map_err(|failure| failure.error)?;
        Ok(())
    });
    unfinished().retain(|other| *other != draft_path);
    outcome
}

fn fill_and_flush(file: &mut fs::File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut buffered = BufWriter::new(file);
    fill(&mut buffered)?;
    Ok(buffered.flush()?)
}
