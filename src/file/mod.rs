//! Files that are written whole or not at all, and streams that are written through.

mod folder;
mod overlap;
mod proofs;

pub(crate) use folder::Draft;
pub use folder::{Folder, forced};
pub use overlap::would_replace;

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
///
/// A device, a pipe or an open stream such as `/dev/stdout` is written through, and `-` is standard
/// output. A symbolic link is followed, even to a file that is not there yet.
#[doc(hidden)]
pub fn write(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_to(path.as_ref(), Box::new(fill))
}

type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

fn write_to(path: &Path, fill: Fill) -> Result<()> {
    crate::budget::checkpoint();
    let written =
        destination(path).map_err(Error::from).and_then(|destination| match destination {
            Destination::StandardOutput => fill_and_flush(&mut io::stdout().lock(), fill),
            Destination::StandardError => fill_and_flush(&mut io::stderr().lock(), fill),
            // Opening it again starts at its first byte unless it appends.
            Destination::OpenFile => {
                fill_and_flush(&mut fs::OpenOptions::new().append(true).open(path)?, fill)
            }
            Destination::Device => {
                fill_and_flush(&mut fs::OpenOptions::new().write(true).open(path)?, fill)
            }
            Destination::File(target) => replace(&target, fill),
        });
    written.map_err(|error| match error {
        Error::Output(source) => Error::file("write", path, source),
        other => other,
    })
}

enum Destination {
    StandardOutput,
    StandardError,
    /// Another stream that some process has open.
    OpenFile,
    /// A device or a pipe. A folder too, since opening that gives the right error.
    Device,
    /// Where the links end.
    File(PathBuf),
}

/// Whether a path is written through, and so has no folder for files beside it.
pub(crate) fn is_stream(path: &Path) -> bool {
    !path.is_dir()
        && destination(path).is_ok_and(|destination| !matches!(destination, Destination::File(_)))
}

fn destination(path: &Path) -> io::Result<Destination> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    if path.as_os_str() == "-" {
        return Ok(Destination::StandardOutput);
    }
    let mut target = std::path::absolute(path)?;
    // Links are followed one by one, since the last one of `/dev/stdout` leads to the shell's file.
    for _ in 0..MOST_LINKS {
        let folder = target.parent().unwrap_or(&target).to_owned();
        if let Some(stream) = open_stream(&folder, &target) {
            return Ok(stream);
        }
        match fs::read_link(&target) {
            Ok(next) => target = folder.join(next),
            Err(_) if fs::metadata(&target).is_ok_and(|old| !old.is_file()) => {
                return Ok(Destination::Device);
            }
            Err(_) => return Ok(Destination::File(target)),
        }
    }
    Err(io::Error::other("its symbolic links run in a circle"))
}

/// The stream that a name stands for, if its folder is one that lists those of a process.
fn open_stream(folder: &Path, name: &Path) -> Option<Destination> {
    let folder = fs::canonicalize(folder).ok()?;
    let is_own = fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder);
    match name.file_name()?.to_str()? {
        "1" if is_own => Some(Destination::StandardOutput),
        "2" if is_own => Some(Destination::StandardError),
        _ if is_own || (folder.starts_with("/proc") && folder.ends_with("fd")) => {
            Some(Destination::OpenFile)
        }
        _ => None,
    }
}

/// Deletes the drafts of all writes in progress and ends the process. For a Ctrl-C handler.
#[doc(hidden)]
pub fn abandon_and_exit(code: i32) -> ! {
    // The lock is held to the end, so that no new draft can start.
    let drafts = unfinished();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(code)
}

fn replace(target: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    let mut drafts = unfinished();
    let mut draft = tempfile::Builder::new()
        .prefix(".mexlab-")
        .make_in(folder, |name| create_draft(name, old.as_ref()))?;
    let draft_path = draft.path().to_owned();
    drafts.push(draft_path.clone());
    drop(drafts);

    let outcome = fill_and_flush(draft.as_file_mut(), fill).and_then(|()| {
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_data()?;
        draft.persist(target).map_err(|failure| failure.error)?;
        Ok(())
    });
    unfinished().retain(|other| *other != draft_path);
    outcome
}

/// The draft of a private file is private from its first byte.
fn create_draft(name: &Path, old: Option<&fs::Metadata>) -> io::Result<fs::File> {
    let mut options = fs::OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if let Some(old) = old {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(old.permissions().mode());
    }
    options.open(name)
}

fn fill_and_flush(
    file: &mut impl Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut buffered = BufWriter::new(file);
    fill(&mut buffered)?;
    Ok(buffered.flush()?)
}
