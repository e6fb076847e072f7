//! A stand-in for the shared library, for cells to be linked against.
//!
//! The real one exports some 300,000 symbols, and reading them is most of the time that a small cell
//! takes. ELF lets a cell leave them undefined until it is loaded. So the linker gets a library with
//! no code, which carries the real one's metadata for rustc and its name for the loader.

use super::toolchain::{Toolchain, answer};
use super::{Result, disk};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// This file, so that a change to it counts as a change to what it builds.
pub const RECIPE: &str = include_str!("stub.rs");
/// The name under which cells load the real library.
const LOADED: &str = "libmexlab_loaded.so";

/// The files that take the place of `real`: the stub and the real one renamed, or else just itself.
pub fn build(toolchain: &Toolchain, real: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    disk::remove(folder)?;
    let Some(metadata) = elf_section(real, b".rustc\0").filter(|_| cfg!(target_os = "linux")) else {
        return Ok(vec![real.to_owned()]);
    };
    let source = format!(
        "#[unsafe(no_mangle)] #[unsafe(link_section = \".rustc\")]\n\
         pub static MEXLAB_METADATA: [u8; {}] = *include_bytes!(\"metadata\");\n",
        metadata.len()
    );
    disk::update(&folder.join("metadata"), metadata)?;
    disk::update(&folder.join("stub.rs"), source)?;
    let mut rustc = toolchain.command("rustc");
    rustc.args(["stub.rs", "--crate-type=cdylib", "-Cprefer-dynamic", "-o", &disk::name(real)]);
    if answer(rustc.arg(format!("-Clink-arg=-Wl,-soname,{LOADED}")).current_dir(folder)).is_none() {
        return Ok(vec![real.to_owned()]);
    }
    disk::link(real, &folder.join(LOADED))?;
    Ok(vec![folder.join(disk::name(real)), folder.join(LOADED)])
}

/// If `library` is a stub, the flags that stop the linker from dropping it as unused.
pub fn flags(library: &Path) -> Vec<String> {
    if !library.with_file_name(LOADED).exists() {
        return Vec::new();
    }
    vec!["-Clink-arg=-Wl,--no-as-needed".into(), format!("-Clink-arg={}", library.display())]
}

/// A section of a 64-bit little-endian ELF file.
fn elf_section(path: &Path, name: &[u8]) -> Option<Vec<u8>> {
    let file = File::open(path).ok()?;
    let read = |offset: u64, length: u64| {
        let mut bytes = Vec::new();
        (&file).seek(SeekFrom::Start(offset)).ok()?;
        (&file).take(length).read_to_end(&mut bytes).ok()?;
        (bytes.len() as u64 == length).then_some(bytes)
    };
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let contents = |section: &[u8]| read(number(&section[24..32]), number(&section[32..40]));

    let header = read(0, 64).filter(|header| header.starts_with(b"\x7fELF\x02\x01"))?;
    let table = read(number(&header[40..48]), 64 * number(&header[60..62]))?;
    let names = contents(table.chunks(64).nth(number(&header[62..64]) as usize)?)?;
    let is_wanted = |section: &&[u8]| {
        names.get(number(&section[..4]) as usize..).is_some_and(|rest| rest.starts_with(name))
    };
    contents(table.chunks(64).find(is_wanted)?)
}
