//! The folders that only their owner may enter, since they hold a notebook's cells and sockets.

use super::home::{Home, Part};
use super::{Result, disk};
use crate::Failure;
use std::fs;
use std::path::{Path, PathBuf};

/// The path of a socket has at most 103 bytes, and Jupyter's name for one takes 50 of them.
const LONGEST_SOCKET_FOLDER: usize = 53;

/// Where the kernels' work folders go.
pub fn for_work(home: &Home) -> Result<PathBuf> {
    let kernels = home.path(Part::Kernels);
    close(&kernels)?;
    if suits_evcxr(&kernels) {
        return fs::canonicalize(&kernels).map_err(disk::cannot("find", &kernels));
    }
    made_outside(home).ok_or_else(|| {
        Failure::Failed(format!(
            "evcxr cannot work in {}, and no private temporary folder could be made; \
             set MEXLAB_HOME to a path with no space, outside any cargo workspace",
            kernels.display()
        ))
    })
}

pub fn for_sockets(home: &Home) -> Result<PathBuf> {
    let usual = home.path(Part::Jupyter).join("run");
    if suits_sockets(&usual) {
        return close(&usual).map(|()| usual);
    }
    made_outside(home).ok_or_else(|| {
        Failure::Failed(format!(
            "the path {} is too long for a socket, and no private temporary folder could be \
             made; set MEXLAB_HOME to a shorter path",
            usual.display()
        ))
    })
}

/// The temporary folder, if this cache has made one.
pub fn outside(home: &Home) -> Option<PathBuf> {
    fallback(home).filter(|folder| is_private(folder))
}

/// Makes a folder of the cache, and closes it to other users.
fn close(folder: &Path) -> Result<()> {
    disk::create_folder(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(disk::cannot("protect", folder))?;
    Ok(())
}

fn suits_sockets(folder: &Path) -> bool {
    folder.as_os_str().len() <= LONGEST_SOCKET_FOLDER
}

/// evcxr cannot load a cell from a path with a space, nor build one inside a cargo workspace.
fn suits_evcxr(folder: &Path) -> bool {
    let is_workspace = |folder: &Path| {
        let Ok(manifest) = fs::read_to_string(folder.join("Cargo.toml")) else { return false };
        // A manifest that cannot be read stops cargo just the same.
        manifest
            .parse::<toml::Table>()
            .ok()
            .is_none_or(|manifest| manifest.contains_key("workspace"))
    };
    fs::canonicalize(folder).is_ok_and(|real| {
        real.to_str().is_some_and(|text| !text.contains(char::is_whitespace))
            && !real.ancestors().any(is_workspace)
    })
}

/// What takes the place of a folder of the cache whose path does not suit.
fn fallback(home: &Home) -> Option<PathBuf> {
    let name = format!("mexlab-{}", disk::digest(home.root()));
    let parents = [std::env::temp_dir(), "/tmp".into()].into_iter().filter(|it| suits_evcxr(it));
    let mut folders = parents.filter_map(|parent| Some(fs::canonicalize(parent).ok()?.join(&name)));
    folders.find(|folder| suits_sockets(folder))
}

fn made_outside(home: &Home) -> Option<PathBuf> {
    let builder = &mut fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    // It may be there already; whether it is ours is checked next.
    let _ = builder.create(fallback(home)?);
    outside(home)
}

/// Code is loaded from this folder, so nobody else may be able to write to it.
fn is_private(folder: &Path) -> bool {
    let Ok(found) = fs::symlink_metadata(folder) else { return false };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let own = tempfile::tempfile_in(folder).and_then(|file| file.metadata());
        if found.mode() & 0o077 != 0 || !own.is_ok_and(|own| own.uid() == found.uid()) {
            return false;
        }
    }
    found.is_dir()
}
