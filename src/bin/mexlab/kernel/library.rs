//! Builds mexlab and polars once, as the shared library that every cell links.

use super::home::{Home, Part};
use super::step::Steps;
use super::toolchain::{Toolchain, answer};
use super::{Result, bundle, disk, facade, stub};
use crate::Failure;
use serde_json::Value;
use std::collections::HashSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = include_str!("shared-library.toml");
/// The crate that [`MANIFEST`] describes.
pub const CRATE: &str = "mexlab_kernel";

/// Changes whenever cells would be compiled against something else.
pub fn stamp(toolchain: &Toolchain) -> String {
    disk::digest((bundle::LIBRARY, MANIFEST, facade::RECIPE, stub::RECIPE, &toolchain.version))
}

pub fn file_name() -> String {
    format!("{DLL_PREFIX}{CRATE}{DLL_SUFFIX}")
}

/// The compiled crates that rustc reads when it compiles a cell.
pub fn artifacts(home: &Home) -> Vec<PathBuf> {
    let build = home.path(Part::Build);
    let list = fs::read_to_string(build.join("artifacts")).unwrap_or_default();
    list.lines().map(|line| build.join(line)).collect()
}

pub fn ensure(home: &Home, toolchain: &Toolchain, steps: &Steps) -> Result<()> {
    let stamp = stamp(toolchain);
    let stamped = [Part::Build, Part::Facade].into_iter().all(|part| home.is_stamped(part, &stamp));
    if stamped && artifacts(home).iter().all(|file| file.exists()) {
        return Ok(());
    }
    let standard = toolchain.ensure_source(home, steps)?;
    home.unstamp(Part::Build)?;
    let (source, build) = (home.path(Part::Source), home.path(Part::Build));
    // Another compiler's output is of no use, and cargo would keep it for ever.
    if !disk::holds(&build.join("compiler"), &toolchain.version) {
        home.empty(Part::Build)?;
        disk::update(&build.join("compiler"), &toolchain.version)?;
    }
    write_source(&source)?;

    let cargo = |args: &[&str]| {
        let mut cargo = toolchain.command("cargo");
        cargo.args(args).current_dir(&source).env("CARGO_ENCODED_RUSTFLAGS", "-Cprefer-dynamic");
        cargo.env("CARGO_TARGET_DIR", "../build").env("CARGO_BUILD_BUILD_DIR", "../build");
        cargo
    };
    let describe = ["metadata", "--format-version=1", "--filter-platform", &toolchain.host];
    let metadata = match answer(cargo(&describe).arg("--offline")) {
        Some(metadata) => metadata,
        None => steps.output("download", "Downloading the library's dependencies", &mut cargo(&describe))?,
    };
    let title = if build.join("artifacts").exists() {
        "Updating the library for the kernel"
    } else {
        "Building the library and polars for the kernel (once; about 4 minutes on two cores)"
    };
    let compile = ["build", "--release", "--offline", "--message-format=json-render-diagnostics"];
    let messages = steps.output("library", title, &mut cargo(&compile))?;
    record_artifacts(toolchain, &build, &messages)?;

    facade::write(home, &metadata, &standard)?;
    home.stamp(Part::Facade, &stamp)?;
    home.stamp(Part::Build, &stamp)
}

fn write_source(source: &Path) -> Result<()> {
    let package = source.join("mexlab");
    let wanted: HashSet<PathBuf> = bundle::LIBRARY.iter().map(|(path, _)| package.join(path)).collect();
    disk::files(&package)
        .iter()
        .filter(|file| !wanted.contains(*file))
        .try_for_each(|old| disk::remove(old))?;
    for &(path, contents) in bundle::LIBRARY {
        disk::update(&package.join(path), contents)?;
        if path == "Cargo.lock" {
            // cargo keeps every locked version, and only adds the wrapper and drops what is unused.
            disk::update(&source.join(path), contents)?;
        }
    }
    disk::update(&source.join("Cargo.toml"), MANIFEST)?;
    disk::update(&source.join("lib.rs"), "pub use mexlab::*;\n")
}

/// Lists what this build uses, and deletes the crates that only earlier builds used.
fn record_artifacts(toolchain: &Toolchain, build: &Path, messages: &str) -> Result<()> {
    let real = |path: &Path| fs::canonicalize(path).map_err(disk::cannot("find", path));
    let mut files = Vec::new();
    for message in messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
        if message["reason"] == "compiler-artifact" && message["target"]["kind"][0] != "custom-build" {
            for file in message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                files.push(real(Path::new(file))?);
            }
        }
    }
    files.retain(|file| file.is_file());
    let Some(shared) = files.iter().position(|file| file.ends_with(file_name())) else {
        return Err(Failure::Failed("cargo built no shared library; try `mexlab cache --clear`".into()));
    };
    let build = real(build)?;
    let shared = files.swap_remove(shared);
    files.extend(stub::build(toolchain, &shared, &build.join("stub"))?);

    let stems: HashSet<_> = files.iter().map(|file| file.with_extension("")).collect();
    for old in disk::entries(&build.join("release/deps")) {
        let is_crate = old.extension().is_some_and(|extension| extension == "rlib" || extension == "rmeta");
        if is_crate && !stems.contains(&old.with_extension("")) {
            disk::remove(&old)?;
        }
    }
    // Relative paths keep a moved or copied cache whole.
    let line = |file: &PathBuf| format!("{}\n", file.strip_prefix(&build).unwrap_or(file).display());
    disk::update(&build.join("artifacts"), files.iter().map(line).collect::<String>())
}
