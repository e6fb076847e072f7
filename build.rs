//! Lists the files that the `mexlab` command carries, so that it can build a kernel anywhere.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }

    let mut roots = ["Cargo.toml", "Cargo.lock", "build.rs"].map(PathBuf::from).to_vec();
    roots.extend(entries(Path::new("src"))?.into_iter().filter(|path| !path.ends_with("bin")));
    let library = watched(roots)?;
    // Running a notebook writes into its folder, so watching that would cause a new build. A new
    // notebook is seen all the same, since the README lists it.
    let mut pages = ["README.md", "CHANGELOG.md", "docs"].map(PathBuf::from).to_vec();
    pages.extend(notebooks()?);
    let manual = watched(pages)?;
    let mut scripts = watched(["src/bin/mexlab/kernel/scripts".into()])?;
    scripts.retain(|path| path.extension().is_some_and(|extension| extension != "pyc"));

    let out = PathBuf::from(
        env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?,
    );
    fs::write(out.join("library.rs"), listing(&library))?;
    fs::write(out.join("manual.rs"), listing(&manual))?;
    fs::write(out.join("scripts.rs"), listing(&scripts))
}

/// The files below those of these paths that exist. A change to any of them runs this again.
fn watched(roots: impl IntoIterator<Item = PathBuf>) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for root in roots.into_iter().filter(|root| root.exists()) {
        println!("cargo::rerun-if-changed={}", root.display());
        collect(root, &mut files)?;
    }
    Ok(files)
}

fn notebooks() -> io::Result<Vec<PathBuf>> {
    let folder = Path::new("notebooks");
    let mut paths = if folder.exists() { entries(folder)? } else { Vec::new() };
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ipynb"));
    Ok(paths)
}

/// A folder's visible entries, in a fixed order.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn collect(path: PathBuf, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_dir() {
        return entries(&path)?.into_iter().try_for_each(|entry| collect(entry, files));
    }
    files.push(path);
    Ok(())
}

/// A Rust expression for a slice of (path, contents).
fn listing(files: &[PathBuf]) -> String {
    let entry = |path: &PathBuf| {
        let name = path.to_string_lossy().replace('\\', "/");
        format!(
            "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n"
        )
    };
    format!("&[\n{}]", files.iter().map(entry).collect::<String>())
}
