//! The files that the binary carries, so that it can build a kernel anywhere.
//!
//! A build script could list them too, but then each edit of a page would compile the library.

use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

/// A file's path in the package, and its contents.
type File = (&'static str, &'static [u8]);

macro_rules! files {
    ($($path:literal),+ $(,)?) => {
        [$(($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)).as_slice())),+]
    };
}

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");
/// They are named one by one, since their folder also holds whatever its user saves there.
static NOTEBOOKS: &[File] = &files![
    "notebooks/00-start.ipynb",
    "notebooks/01-queens-home.ipynb",
    "notebooks/02-varying-a.ipynb",
    "notebooks/03-chopsticks.ipynb",
    "notebooks/04-new-queens.ipynb",
    "notebooks/05-your-own-game.ipynb",
    "notebooks/06-paper-figure.ipynb",
    "notebooks/07-conjectures.ipynb",
    "notebooks/08-published-variants.ipynb",
    "notebooks/09-machine-proofs.ipynb",
    "notebooks/10-one-pile-and-three.ipynb",
    "notebooks/11-a-whole-family.ipynb",
    "notebooks/12-passing-remembering-and-taking-sides.ipynb",
];

/// The library's package: manifest, lock file and source.
pub static LIBRARY: LazyLock<Vec<(String, &[u8])>> = LazyLock::new(|| {
    let mut source = files_below(&SOURCE, "src");
    source.retain(|(path, _)| !path.starts_with("src/bin/"));
    [owned(&files!["Cargo.toml", "Cargo.lock"]), source].concat()
});

/// The README, the manual with its pictures, and the notebooks.
pub static MANUAL: LazyLock<Vec<(String, &[u8])>> = LazyLock::new(|| {
    let front = owned(&files!["README.md", "CHANGELOG.md"]);
    [front, files_below(&DOCS, "docs"), owned(NOTEBOOKS)].concat()
});

/// The Python scripts and their style sheet.
pub static SCRIPTS: LazyLock<Vec<(String, &[u8])>> = LazyLock::new(|| {
    let mut scripts = files_below(&SOURCE, "src");
    scripts.retain(|(path, _)| path.contains("/kernel/scripts/") && !path.ends_with(".pyc"));
    scripts
});

/// Each bundled notebook's file name and contents.
pub fn notebooks() -> impl Iterator<Item = File> {
    NOTEBOOKS.iter().map(|&(path, contents)| (path.trim_start_matches("notebooks/"), contents))
}

fn owned(files: &[File]) -> Vec<(String, &'static [u8])> {
    files.iter().map(|&(path, contents)| (path.into(), contents)).collect()
}

/// All but the hidden ones, where `root` is the included folder's own path.
fn files_below(folder: &Dir<'static>, root: &str) -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    for file in folder.files() {
        files.push((format!("{root}/{}", file.path().display()), file.contents()));
    }
    files.extend(folder.dirs().flat_map(|inner| files_below(inner, root)));
    files.retain(|(path, _)| !path.contains("/."));
    files
}
