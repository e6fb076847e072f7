//! The manual and the API pages, which JupyterLab's Help menu opens with no network.

use super::home::{Home, Part};
use super::step::Steps;
use super::toolchain::Toolchain;
use super::{Result, bundle, disk, library, python};
use cargo_metadata::{Artifact, Metadata};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

const FLAGS_FILE: &str = "rustdoc-flags";
/// The pages' own folder within the one that Jupyter serves.
pub const PAGES: &str = "mexlab";

pub fn served_folder(home: &Home) -> PathBuf {
    home.path(Part::Help).join("served")
}

pub fn ensure(home: &Home) -> Result<()> {
    let (steps, toolchain) = (Steps::begin(home)?, Toolchain::find(home)?);
    let stamp =
        disk::digest((library::stamp(home, &toolchain), &*bundle::MANUAL, &*bundle::SCRIPTS));
    if home.is_stamped(Part::Help, &stamp) {
        return Ok(());
    }
    home.empty(Part::Help)?;
    let (source, pages) = (home.path(Part::Help).join("source"), served_folder(home).join(PAGES));
    bundle::MANUAL
        .iter()
        .try_for_each(|(path, contents)| disk::update(&source.join(path), contents))?;
    let manual = || {
        let mut script = python::command(home);
        steps.run(
            "manual",
            "Writing the manual",
            script.arg(python::script(home, "manual.py")).args([&source, &pages]),
        )
    };
    let api = || {
        let build = home.path(Part::Build);
        let flags = fs::read_to_string(build.join(FLAGS_FILE))
            .map_err(disk::cannot("read", &build.join(FLAGS_FILE)))?;
        let mut rustdoc = toolchain.command("rustdoc");
        rustdoc
            .arg(home.path(Part::Source).join("mexlab/src/lib.rs"))
            .args(flags.lines())
            .current_dir(build);
        rustdoc
            .env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"))
            .arg("--out-dir")
            .arg(pages.join("api"));
        steps.run("api", "Writing the API pages", &mut rustdoc)
    };
    steps.together(&[&manual, &api])?;
    home.stamp(Part::Help, &stamp)
}

/// Notes how rustdoc can read the crates that are built. `cargo doc` would check all of polars
/// again.
pub fn record_flags(
    toolchain: &Toolchain,
    build: &Path,
    metadata: &Metadata,
    crates: &[Artifact],
) -> Result<()> {
    let build = fs::canonicalize(build).map_err(disk::cannot("find", build))?;
    let files = |built: &Artifact| {
        let real = built.filenames.iter().filter_map(|file| fs::canonicalize(file).ok());
        real.filter_map(|file| Some(file.strip_prefix(&build).ok()?.to_owned())).collect_vec()
    };
    let mut flags =
        ["--crate-name=mexlab", "--edition=2024", "--cap-lints=allow"].map(String::from).to_vec();
    let folders = crates.iter().flat_map(files).filter_map(|file| Some(file.parent()?.to_owned()));
    flags.extend(folders.unique().map(|folder| format!("-Ldependency={}", folder.display())));
    for own in crates.iter().filter(|built| built.target.name == "mexlab") {
        flags.extend(own.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
        let nodes = metadata
            .resolve
            .iter()
            .flat_map(|resolve| &resolve.nodes)
            .filter(|node| node.id == own.package_id);
        for dependency in nodes.flat_map(|node| &node.deps) {
            let built = crates.iter().filter(|built| built.package_id == dependency.pkg);
            // The copy that build scripts use lies elsewhere.
            for file in built.flat_map(files).filter(|file| file.starts_with(&toolchain.host)) {
                flags.push(format!("--extern={}={}", dependency.name, file.display()));
            }
        }
    }
    disk::update(&build.join(FLAGS_FILE), flags.join("\n"))
}
