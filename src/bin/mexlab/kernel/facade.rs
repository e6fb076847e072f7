//! The tiny crate `mexlab` that cells depend on.
//!
//! rustc gets the prebuilt shared library through a flag, so cargo has nothing to build. But evcxr
//! infers the types of variables with rust-analyzer, which reads source. So under a `cfg` that only
//! the analyzer sets, the facade depends on *shadows*: copies of the crates whose types a user
//! meets, with manifests that name no registry.

use super::home::{Home, Part};
use super::{Result, disk, library, outline, private};
use crate::Failure;
use cargo_metadata::{DependencyKind, Metadata, Node, Package, PackageId, Target, TargetKind};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// These files, so that a change to them counts as a change to what they write.
pub const RECIPE: &str = concat!(
    include_str!("facade.rs"),
    include_str!("last_value.rs"),
    include_str!("outline.rs"),
    include_str!("private.rs")
);
/// The `cfg` under which the facade depends on the shadows.
pub const ANALYSIS: &str = "mexlab_analysis";

/// Each shadow costs time at every start of a kernel, so polars' engines are left out.
const SHADOWED: [&str; 24] = [
    "either",
    "itertools",
    "mexlab",
    "num-bigint",
    "num-integer",
    "num-traits",
    "plotters",
    "plotters-backend",
    "plotters-bitmap",
    "plotters-svg",
    "polars",
    "polars-arrow",
    "polars-compute",
    "polars-core",
    "polars-dtype",
    "polars-error",
    "polars-io",
    "polars-lazy",
    "polars-ops",
    "polars-plan",
    "polars-schema",
    "polars-utils",
    "rayon",
    "rayon-core",
];

pub fn path(home: &Home) -> PathBuf {
    home.path(Part::Facade).join("mexlab")
}

/// The shadow of the standard library. Given the real one, the analyzer asks the registry about its
/// dependencies at every start, and without an answer cannot even infer the type of `vec![1]`.
pub fn standard_library(home: &Home) -> PathBuf {
    home.path(Part::Facade).join("shadows/std")
}

/// Writes the facade and its shadows from the output of `cargo metadata`.
pub fn write(home: &Home, metadata: &Metadata, standard: &Path) -> Result<()> {
    let unreadable = || Failure::Failed("cannot understand the output of `cargo metadata`".into());
    let shadowed =
        metadata.packages.iter().filter(|package| SHADOWED.contains(&package.name.as_str()));
    let packages: HashMap<&PackageId, &Package> =
        shadowed.map(|package| (&package.id, package)).collect();

    let shadows = home.path(Part::Facade).join("shadows");
    home.unstamp(Part::Facade)?;
    disk::remove(&shadows)?;
    for source in ["core/src", "alloc/src", "std/src"] {
        copy_source(&standard.join(source), &standard_library(home).join(source))?;
    }
    for node in &metadata.resolve.as_ref().ok_or_else(unreadable)?.nodes {
        let Some(package) = packages.get(&node.id) else { continue };
        let is_library = |target: &&Target| target.is_lib() || target.is_kind(TargetKind::RLib);
        let target = package.targets.iter().find(is_library).ok_or_else(unreadable)?;
        let folder = shadows.join(shadow_name(package));
        // cargo deletes downloaded source that it has not used for a while, so the shadow has its
        // own.
        let root = target.src_path.as_std_path();
        copy_source(root.parent().ok_or_else(unreadable)?, &folder.join("src"))?;
        write_manifest(&folder, &shadow_manifest(package, target, node, &packages))?;
    }

    let mexlab =
        packages.values().find(|package| package.name == "mexlab").ok_or_else(unreadable)?;
    let shared = library::CRATE;
    let name = shadow_name(mexlab);
    let shadow = json!({ "package": name, "path": format!("../shadows/{name}") });
    let manifest = json!({
        "package": { "name": "mexlab", "edition": "2024" },
        "lib": { "path": "lib.rs" },
        "target": { format!("cfg({ANALYSIS})"): { "dependencies": { shared: shadow } } },
    });
    write_manifest(&path(home), &manifest)?;
    disk::update(
        &path(home).join("lib.rs"),
        format!("pub use {shared}::*;\n\n{}", include_str!("last_value.rs")),
    )
}

fn shadow_name(package: &Package) -> String {
    let version = package.version.to_string().replace(['.', '+'], "-");
    format!("shadow-{}-{version}", package.name)
}

fn write_manifest(folder: &Path, manifest: &Value) -> Result<()> {
    let text = toml::to_string(manifest).expect("a manifest holds no null");
    disk::update(&folder.join("Cargo.toml"), text)
}

fn shadow_manifest(
    package: &Package,
    target: &Target,
    node: &Node,
    packages: &HashMap<&PackageId, &Package>,
) -> Value {
    let root = format!("src/{}", disk::name(target.src_path.as_std_path()));
    let features = Vec::from_iter(node.features.iter().filter(|name| name.as_str() != "default"));
    let mut manifest = json!({
        "package": { "name": shadow_name(package), "edition": target.edition },
        "lib": { "name": target.name, "path": root },
        "features": { "default": features },
    });
    for feature in features {
        manifest["features"][feature.as_str()] = json!([]);
    }
    for dependency in &node.deps {
        let is_normal = dependency.dep_kinds.iter().any(|one| one.kind == DependencyKind::Normal);
        if let Some(package) = packages.get(&dependency.pkg).filter(|_| is_normal) {
            let name = shadow_name(package);
            let shadow = json!({ "package": name, "path": format!("../{name}") });
            manifest["dependencies"][&dependency.name] = shadow;
        }
    }
    manifest
}

fn copy_source(from: &Path, to: &Path) -> Result<()> {
    for file in disk::files(from)
        .iter()
        .filter(|file| file.extension().is_some_and(|ending| ending == "rs"))
    {
        let copy = to.join(file.strip_prefix(from).unwrap_or(file));
        disk::create_folder(copy.parent().unwrap_or(to))?;
        let source = fs::read_to_string(file).map_err(disk::cannot("read", file))?;
        let shadow = private::hidden(&outline::without_bodies(&source));
        fs::write(&copy, shadow).map_err(disk::cannot("write", &copy))?;
    }
    Ok(())
}
