//! Builds mexlab and polars once, as the shared library that every cell links.

use super::home::{Home, Part};
use super::step::Steps;
use super::toolchain::{Toolchain, answer, codegen_units};
use super::{Result, bundle, disk, facade, help, sharing};
use crate::Failure;
use cargo_metadata::{Artifact, Message, MetadataCommand};
use itertools::Itertools;
use serde_json::json;
use std::collections::HashSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = include_str!("shared-library.toml");
const PROFILE: &str = include_str!("library-profile.toml");
/// The crate that [`MANIFEST`] describes.
pub const CRATE: &str = "mexlab_kernel";

/// Changes whenever cells would be compiled against something else.
pub fn stamp(home: &Home, toolchain: &Toolchain) -> String {
    disk::digest((
        &*bundle::LIBRARY,
        manifest(home),
        PROFILE,
        facade::RECIPE,
        sharing::RECIPE,
        &toolchain.version,
    ))
}

fn features_file(home: &Home) -> PathBuf {
    home.path(Part::Settings).join("polars-features")
}

/// The features of polars that the user has added.
pub fn polars_features(home: &Home) -> Vec<String> {
    fs::read_to_string(features_file(home)).unwrap_or_default().lines().map(String::from).collect()
}

pub fn set_polars_features(home: &Home, features: &[String]) -> Result<()> {
    disk::update(&features_file(home), features.iter().sorted().dedup().join("\n"))
}

fn manifest(home: &Home) -> String {
    let features = polars_features(home);
    if features.is_empty() {
        return MANIFEST.into();
    }
    // The lock file chooses the version.
    format!(
        "{MANIFEST}polars = {{ version = \"*\", default-features = false, features = {} }}\n",
        json!(features)
    )
}

pub fn is_ready(home: &Home, toolchain: &Toolchain) -> bool {
    let stamp = stamp(home, toolchain);
    let is_stamped =
        [Part::Build, Part::Facade].into_iter().all(|part| home.is_stamped(part, &stamp));
    is_stamped && artifacts(home).iter().all(|file| file.exists())
}

fn file_name() -> String {
    format!("{DLL_PREFIX}{CRATE}{DLL_SUFFIX}")
}

/// What tells rustc of the shared library, which is among these files.
pub fn extern_flags(files: &[PathBuf]) -> Vec<String> {
    // Newer cargos keep a library's metadata in a file of its own.
    let names = [file_name(), format!("lib{CRATE}.rmeta")];
    let own = files.iter().filter(|file| names.contains(&disk::name(file)));
    own.map(|file| format!("--extern={CRATE}={}", file.display())).collect()
}

/// The compiled crates that rustc reads when it compiles a cell.
pub fn artifacts(home: &Home) -> Vec<PathBuf> {
    let build = home.path(Part::Build);
    let list = fs::read_to_string(build.join("artifacts")).unwrap_or_default();
    list.lines().map(|line| build.join(line)).collect()
}

pub fn ensure(home: &Home, toolchain: &Toolchain, steps: &Steps) -> Result<()> {
    if is_ready(home, toolchain) {
        return Ok(());
    }
    let standard = toolchain.ensure_source(home, steps)?;
    home.unstamp(Part::Build)?;
    let (source, build) = (home.path(Part::Source), home.path(Part::Build));
    let rustc_flags = ["-Cprefer-dynamic"].into_iter().chain(sharing::library_flag(toolchain));
    let rustc_flags = rustc_flags.collect_vec().join("\x1f");
    // The output of another compiler or other flags is of no use, and cargo would keep it for ever.
    let compiler = format!("{}\n{rustc_flags}", toolchain.version);
    if !disk::holds(&build.join("compiler"), &compiler) {
        home.empty(Part::Build)?;
        disk::update(&build.join("compiler"), &compiler)?;
    }
    write_source(&source, &manifest(home))?;

    let cargo = |args: &[&str]| {
        let mut cargo = toolchain.command("cargo");
        cargo.args(args).current_dir(&source);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", &rustc_flags).envs([sharing::UNLOCK]);
        cargo.env("CARGO_TARGET_DIR", "../build").env("CARGO_BUILD_BUILD_DIR", "../build");
        cargo
    };
    let describe = ["metadata", "--format-version=1", "--filter-platform", &toolchain.host];
    let metadata = match answer(cargo(&describe).arg("--offline")) {
        Some(metadata) => metadata,
        None => steps.output(
            "download",
            "Downloading the library's dependencies",
            &mut cargo(&describe),
        )?,
    };
    let metadata = MetadataCommand::parse(&metadata).map_err(|cause| {
        Failure::Failed(format!("cannot understand the output of `cargo metadata`: {cause}"))
    })?;
    let title = if build.join("artifacts").exists() {
        "Updating the library for the kernel"
    } else {
        "Building the library and polars for the kernel (once)"
    };
    let compile = ["build", "--release", "--offline", "--message-format=json-render-diagnostics"];
    let mut flags = toolchain.release_flags(&source.join("profile.toml"));
    let units = codegen_units();
    flags.push(format!("--config=profile.release.package.mexlab.codegen-units={units}").into());
    let messages = steps.output("library", title, cargo(&compile).args(flags))?;
    let crates = built_crates(&messages);
    record_artifacts(toolchain, &build, &crates)?;
    help::record_flags(toolchain, &build, &metadata, &crates)?;

    facade::write(home, &metadata, &standard)?;
    let stamp = stamp(home, toolchain);
    home.stamp(Part::Facade, &stamp)?;
    home.stamp(Part::Build, &stamp)
}

fn built_crates(messages: &str) -> Vec<Artifact> {
    let mut crates = Vec::new();
    for message in Message::parse_stream(messages.as_bytes()) {
        if let Ok(Message::CompilerArtifact(built)) = message
            && !built.target.is_custom_build()
        {
            crates.push(built);
        }
    }
    crates
}

fn write_source(source: &Path, manifest: &str) -> Result<()> {
    let package = source.join("mexlab");
    let wanted: HashSet<PathBuf> =
        bundle::LIBRARY.iter().map(|(path, _)| package.join(path)).collect();
    disk::files(&package)
        .iter()
        .filter(|file| !wanted.contains(*file))
        .try_for_each(|old| disk::remove(old))?;
    for (path, contents) in &*bundle::LIBRARY {
        disk::update(&package.join(path), contents)?;
        if path == "Cargo.lock" {
            // cargo keeps every locked version, and only adds the wrapper and drops what is unused.
            disk::update(&source.join(path), contents)?;
        }
    }
    disk::update(&source.join("Cargo.toml"), manifest)?;
    disk::update(&source.join("profile.toml"), PROFILE)?;
    disk::update(&source.join("lib.rs"), "pub use mexlab::*;\n")
}

/// Lists what this build uses, and deletes the crates that only earlier builds used.
fn record_artifacts(toolchain: &Toolchain, build: &Path, crates: &[Artifact]) -> Result<()> {
    let real = |path: &Path| fs::canonicalize(path).map_err(disk::cannot("find", path));
    let named = crates.iter().flat_map(|built| &built.filenames);
    let mut files: Vec<PathBuf> = named.map(|file| real(file.as_std_path())).try_collect()?;
    files.retain(|file| file.is_file());
    if !files.iter().any(|file| file.ends_with(file_name())) {
        return Err(Failure::Failed(
            "cargo built no shared library; try `mexlab cache --clear`".into(),
        ));
    }
    let build = real(build)?;
    files.extend(sharing::build(toolchain, &files, &build.join("destructors"))?);

    // The folders that cargo keeps crates in differ between its versions.
    let stems: HashSet<_> = files.iter().filter_map(|file| file.file_stem()).collect();
    for old in disk::files(&build) {
        let is_crate =
            old.extension().is_some_and(|extension| extension == "rlib" || extension == "rmeta");
        if is_crate && !old.file_stem().is_some_and(|stem| stems.contains(stem)) {
            disk::remove(&old)?;
        }
    }
    // Relative paths keep a moved or copied cache whole.
    let line =
        |file: &PathBuf| format!("{}\n", file.strip_prefix(&build).unwrap_or(file).display());
    disk::update(&build.join("artifacts"), files.iter().map(line).collect::<String>())
}
