//! From bytes to text.

use super::markup::{self, xlsx};
use super::records::Field;
use super::{fault, header};
use crate::budget::{admit, in_units};
use crate::error::invalid;
use crate::{Budget, Error, Result};
use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const LARGEST_FILE: u64 = 256_000_000;
/// A growing buffer, and the text that is decoded from it.
const COPIES_OF_THE_TEXT: u128 = 4;
/// What a reader keeps for each cell at its peak.
const BYTES_PER_CELL: u128 = 96;
const BYTES_PER_CELL_OF_MARKUP: u128 = 192;

/// The text of a file, or the cells of a sheet with tabs between them.
#[derive(Default)]
pub(super) struct Source<'a> {
    pub text: Cow<'a, str>,
    /// What the file's owner should know of how it was read.
    pub notes: Vec<String>,
    is_workbook: bool,
    has_stray_bytes: bool,
}

impl<'a> Source<'a> {
    pub fn of_text(text: impl Into<Cow<'a, str>>) -> Result<Source<'a>> {
        let text = text.into();
        admit_cells(&text)?;
        Ok(Source { text, ..Source::default() })
    }

    pub fn of_file(path: &Path, sheet: Option<&str>, is_data: fn(&str) -> bool) -> Result<Self> {
        Source::read(open(path)?, path, sheet, is_data)
    }

    /// With no `sheet`, a workbook gives the first visible one in which some cell `is_data`.
    pub fn read(
        stream: impl Read,
        name: &Path,
        sheet: Option<&str>,
        is_data: fn(&str) -> bool,
    ) -> Result<Source<'a>> {
        let bytes = read_bytes(stream, name)?;
        if let Some(grid) = xlsx::read(&bytes, name, sheet, is_data)? {
            let source = Source::of_text(grid.as_text())?;
            return Ok(Source { notes: grid.notes, is_workbook: true, ..source });
        }
        if sheet.is_some() {
            return Err(invalid!("{} is no xlsx workbook, so it has no sheets", name.display()));
        }
        let (text, has_stray_bytes) = decoded(&bytes, name)?;
        Ok(Source { has_stray_bytes, ..Source::of_text(text)? })
    }

    /// Turns a table in markup into cells between tabs. A cell of CSV may hold any markup.
    pub fn without_markup(mut self) -> Result<Source<'a>> {
        let text = &self.text;
        let starts_like_markup = text.trim_start().starts_with(['|', '<', '%', '\\']);
        let is_csv = header::is_delimited(text) && !starts_like_markup && !text.contains("|-");
        if self.is_workbook || is_csv || header::is_json(text) {
            return Ok(self);
        }
        if let Some(grid) = markup::table(text)? {
            self.text = Source::of_text(grid.as_text())?.text;
            self.notes = grid.notes;
        }
        Ok(self)
    }

    /// Refuses a cell or a name that could not be read, now that it is to be used.
    pub fn refuse_fault(&self, field: &Field) -> Result<()> {
        // In a file that is all UTF-8, the sign for a stray byte is just text.
        let is_suspect = self.has_stray_bytes || field.text.starts_with(fault::MARK);
        if is_suspect { fault::refuse(&field.text, field.line) } else { Ok(()) }
    }
}

/// The text, and whether some bytes were not UTF-8. A byte-order mark may name UTF-16 instead.
fn decoded(bytes: &[u8], name: &Path) -> Result<(String, bool)> {
    let (text, _, has_stray_bytes) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        let name = name.display();
        return Err(invalid!("{name} is not text in UTF-8; save it as UTF-8, or as xlsx"));
    }
    Ok((text.into_owned(), has_stray_bytes))
}

pub(super) fn read_text(stream: impl Read, name: &Path) -> Result<String> {
    Ok(decoded(&read_bytes(stream, name)?, name)?.0)
}

fn too_large(path: &Path) -> Error {
    Error::TooLarge(format!("{} is over the limit of 256 MB for an input file", path.display()))
}

pub(super) fn open(path: &Path) -> Result<File> {
    let file = File::open(path).map_err(|cause| Error::file("read", path, cause))?;
    let is_too_large = file.metadata().is_ok_and(|about| about.len() > LARGEST_FILE);
    if is_too_large { Err(too_large(path)) } else { Ok(file) }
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

/// Refuses a text whose cells would not fit in memory, before any of them is read.
fn admit_cells(text: &str) -> Result<()> {
    let runs = text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let separators = text.bytes().filter(|byte| b",;\t\n".contains(byte)).count();
    let cells = separators.max(runs.count() / 2);
    let may_be_markup = text.contains(['|', '<', '\\', '=', ':']);
    let cell_bytes = if may_be_markup { BYTES_PER_CELL_OF_MARKUP } else { BYTES_PER_CELL };
    let text_bytes = 2 * text.len() as u128 / cells.max(1) as u128;
    admit("this input", "a count of", cells, |cells| cells * (cell_bytes + text_bytes))
}
