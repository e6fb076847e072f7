//! The files that the binary carries, as listed by `build.rs`.

/// Each file's path in the package, and its contents.
type Files = &'static [(&'static str, &'static [u8])];

/// The library's package: manifest, lock file and source.
pub const LIBRARY: Files = include!(concat!(env!("OUT_DIR"), "/library.rs"));

const NOTEBOOKS: Files = include!(concat!(env!("OUT_DIR"), "/notebooks.rs"));

/// Each bundled notebook's file name and contents.
pub fn notebooks() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    NOTEBOOKS.iter().map(|&(path, contents)| (path.trim_start_matches("notebooks/"), contents))
}
