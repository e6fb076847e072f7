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
    let mut library = Vec::new();
    for root in roots {
        println!("cargo::rerun-if-changed={}", root.display());
        collect(root, &mut library)?;
    }

    let mut notebooks = Vec::new();
    if Path::new("notebooks").is_dir() {
        println!("cargo::rerun-if-changed=notebooks");
        notebooks = entries(Path::new("notebooks"))?;
        notebooks.retain(|path| path.extension().is_some_and(|extension| extension == "ipynb"));
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?);
    fs::write(out.join("library.rs"), listing(&library))?;
    fs::write(out.join("notebooks.rs"), listing(&notebooks))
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
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n")
    };
    format!("&[\n{}]", files.iter().map(entry).collect::<String>())
}
