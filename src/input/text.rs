//! From bytes to plain text.

use super::markup::xlsx;
use crate::budget::{admit, in_units};
use crate::error::invalid;
use crate::{Budget, Error, Result};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(super) const LARGEST_FILE: u64 = 256_000_000;
/// A growing buffer, and the text that is decoded from it.
const COPIES_OF_THE_TEXT: u128 = 3;
/// What a reader keeps for each number at its peak.
const BYTES_PER_CELL: u128 = 64;
const BYTES_PER_CELL_OF_MARKUP: u128 = 192;

pub(super) fn too_large(path: &Path) -> Error {
    Error::TooLarge(format!("{} is over the limit of 256 MB for an input file", path.display()))
}

pub(super) fn open(path: &Path) -> Result<File> {
    let file = File::open(path).map_err(|cause| Error::file("read", path, cause))?;
    if file.metadata().is_ok_and(|about| about.len() > LARGEST_FILE) {
        Err(too_large(path))
    } else {
        Ok(file)
    }
}

pub(super) fn read_file(path: &Path) -> Result<String> {
    read_all(open(path)?, path)
}

pub(super) fn read_bytes(source: impl Read, name: &Path) -> Result<Vec<u8>> {
    let limit = Budget::current().memory();
    let room = (limit / COPIES_OF_THE_TEXT).min(LARGEST_FILE.into()) as u64;
    let mut bytes = Vec::new();
    let read = source.take(room + 1).read_to_end(&mut bytes);
    let length = read.map_err(|cause| Error::file("read", name, cause))? as u64;
    if length > LARGEST_FILE {
        return Err(too_large(name));
    }
    if length > room {
        return Err(Error::OutOfMemory(format!(
            "{} is too large to read within the memory limit of {}; raise the limit with \
             --max-memory or a Budget",
            name.display(),
            in_units(limit)
        )));
    }
    Ok(bytes)
}

/// Refuses a text whose numbers would not fit in memory, before any of them is read.
pub(super) fn admit_numbers(text: &str) -> Result<()> {
    let runs = text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let separators = text.bytes().filter(|byte| b",;\t\n".contains(byte)).count();
    let cells = separators.max(runs.count() / 2);
    let may_be_markup = text.contains(['|', '<', '\\', '=', ':']);
    let cell_bytes = if may_be_markup { BYTES_PER_CELL_OF_MARKUP } else { BYTES_PER_CELL };
    let text_bytes = 2 * text.len() as u128 / cells.max(1) as u128;
    admit("this input", "a count of", cells, |cells| cells * (cell_bytes + text_bytes))
}

/// The text of a file, or that of the cells of a workbook.
pub(super) fn read_all(source: impl Read, name: &Path) -> Result<String> {
    let bytes = read_bytes(source, name)?;
    if bytes.starts_with(b"PK\x03\x04")
        && let Some(table) = xlsx::as_table(&bytes, name)?
    {
        return Ok(table);
    }
    let is_archive = bytes.starts_with(b"PK\x03\x04")
        || bytes.starts_with(b"\x1f\x8b")
        || bytes.starts_with(b"\xd0\xcf\x11\xe0");
    let text = decode(bytes).filter(|text| !is_archive && !text.contains('\0'));
    let text = text.ok_or_else(|| {
        invalid!("{} is not text; save it as CSV, xlsx or plain text", name.display())
    })?;
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned())
}

fn decode(bytes: Vec<u8>) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| match bytes.as_chunks::<2>() {
        (pairs, []) => {
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok()
        }
        _ => None,
    };
    // Without a mark, UTF-16 shows by the zero bytes of its digits and line ends.
    let zeros = |parity: usize| {
        bytes.iter().take(4096).skip(parity).step_by(2).filter(|&&byte| byte == 0).count()
    };
    let is_wide = 8 * (zeros(0) + zeros(1)) > bytes.len().min(4096);
    match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ if is_wide && zeros(1) > zeros(0) => utf16(u16::from_le_bytes),
        _ if is_wide => utf16(u16::from_be_bytes),
        _ => {
            Some(String::from_utf8(bytes).unwrap_or_else(|error| {
                error.as_bytes().iter().copied().map(windows_1252).collect()
            }))
        }
    }
}

fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(128).and_then(|at| FROM_128.chars().nth(at.into())).unwrap_or(byte.into())
}
