//! Chooses the generic code that a cell takes from other crates, and so need not compile.
//!
//! An unoptimised crate offers all its generic code, and rustc would read polars' whole table of it
//! for each cell. So the library offers none. One small optimised crate offers the destructors of
//! the usual types, which are most of what a short cell would compile.
//!
//! rustc's option for this is unstable. With a compiler that lacks it, cells are only slower.

use super::toolchain::{Toolchain, answer};
use super::{Result, disk, library};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;

/// These files, so that a change to them counts as a change to what they build.
pub const RECIPE: &str = concat!(include_str!("sharing.rs"), include_str!("destructors.rs"));
const CRATE: &str = "mexlab_destructors";
const FILE: &str = "libmexlab_destructors.rlib";
/// It lets a stable compiler take unstable options.
pub const UNLOCK: (&str, &str) = ("RUSTC_BOOTSTRAP", "1");
const SHARE: &str = "-Zshare-generics=yes";
const DO_NOT_SHARE: &str = "-Zshare-generics=no";

/// The flag for the library and polars, if this compiler has it.
pub fn library_flag(toolchain: &Toolchain) -> Option<&'static str> {
    let mut rustc = toolchain.command("rustc");
    answer(rustc.envs([UNLOCK]).args([DO_NOT_SHARE, "--print=sysroot"])).map(|_| DO_NOT_SHARE)
}

/// Compiles the destructors in `folder`, against the files of the library's build.
pub fn build(toolchain: &Toolchain, files: &[PathBuf], folder: &Path) -> Result<Option<PathBuf>> {
    disk::remove(folder)?;
    disk::update(&folder.join("lib.rs"), include_str!("destructors.rs"))?;
    let mut rustc = toolchain.command("rustc");
    rustc.args(["lib.rs", "--edition=2024", "--crate-type=rlib", "--crate-name", CRATE]);
    // An optimised crate offers destructors only if it is built incrementally.
    rustc.args(["-Copt-level=2", "-Cincremental=incremental", "-Cprefer-dynamic", SHARE]);
    for place in files.iter().filter_map(|file| file.parent()).unique() {
        rustc.arg(format!("-Ldependency={}", place.display()));
    }
    rustc.args(library::extern_flags(files));
    let built = answer(rustc.envs([UNLOCK]).current_dir(folder));
    disk::remove(&folder.join("incremental"))?;
    Ok(built.map(|_| folder.join(FILE)))
}

/// Lets a cell use the destructors, if `folder` has them.
pub fn offer(rustc: &mut Command, folder: &Path) {
    let file = folder.join(FILE);
    if file.exists() {
        rustc.envs([UNLOCK]).args([SHARE, "-Zunstable-options"]);
        rustc.arg(format!("--extern=force:{CRATE}={}", file.display()));
    }
}
