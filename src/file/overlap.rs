//! Whether two paths lead to one file.

use super::{Destination, destination};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Whether writing `output` would replace `other`, by any path. Neither need be there yet. A stream
/// replaces nothing, and a folder stands for all that is in it.
#[doc(hidden)]
pub fn would_replace(output: &Path, other: &Path) -> bool {
    let Some(written) = place(output) else { return false };
    // This also finds hard links, and a file that the shell has opened as `/dev/stdin`.
    if written.is_file() && other.is_file() {
        return same_file::is_same_file(&written, other).unwrap_or(false);
    }
    place(other).is_some_and(|other| other.starts_with(&written))
}

/// Where a write to this path ends up, once the folders on the way are made.
fn place(path: &Path) -> Option<PathBuf> {
    if super::is_stream(path) {
        return None;
    }
    let direct = without_detours(&std::path::absolute(path).ok()?);
    match destination(&direct) {
        Ok(Destination::File(target)) => Some(without_detours(&target)),
        _ => Some(direct),
    }
}

/// Like `canonicalize`, for a path whose later parts may not be there yet.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            direct.pop();
        } else {
            direct.push(part);
            direct = fs::canonicalize(&direct).unwrap_or(direct);
        }
    }
    direct
}
