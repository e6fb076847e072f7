//! A sequence from a file or from text.

use super::body::Body;
use super::choice::OfPairs;
use super::number::is_meant_as_number;
use super::reading::{Reading, skipped_lines};
use super::source::Source;
use super::{choice, columns, comments, oeis_entry};
use crate::error::invalid;
use crate::queen::Pairs;
use crate::sequence::{Pair, Terms};
use crate::text::digits::ascii_digits;
use crate::{Error, Result};
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

/// Reads a sequence from a b-file, a list, an entry of the OEIS, or a column of a table or of
/// pairs.
///
/// A b-file's indices, an entry's offset and a table's column `n` are honoured. Bare terms start at
/// n = 1.
///
/// ```
/// use mexlab::prelude::*;
///
/// let reading = TermReader::new().column("y").load_text("n,x,y\n1,1,2\n2,3,5\n3,4,7")?;
/// assert_eq!(reading.terms().values()?, [2, 5, 7]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TermReader {
    column: Option<String>,
    offset: Option<i64>,
    sheet: Option<String>,
}

impl TermReader {
    /// A reader with no column chosen.
    pub fn new() -> TermReader {
        TermReader::default()
    }

    /// Chooses a column by its name in any letter case, or by its number from 1. Pairs also have
    /// `x`, `y`, `diff`, `dx` and `dy`.
    #[must_use]
    pub fn column(self, name: &str) -> TermReader {
        TermReader { column: Some(name.into()), ..self }
    }

    /// Sets the index of the first term. It must not contradict indices in the data.
    #[must_use]
    pub fn offset(self, offset: i64) -> TermReader {
        TermReader { offset: Some(offset), ..self }
    }

    /// Chooses a sheet of a workbook by its name, or by its number from 1.
    #[must_use]
    pub fn sheet(self, name: &str) -> TermReader {
        TermReader { sheet: Some(name.into()), ..self }
    }

    /// Reads a file of up to 256 MB.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Terms> {
        Ok(self.load_source(self.source(path.as_ref())?, OfPairs::Neither)?.terms)
    }

    /// Reads text.
    pub fn parse(&self, text: &str) -> Result<Terms> {
        Ok(self.load_source(Source::of_text(text)?, OfPairs::Neither)?.terms)
    }

    /// Like [`read`](TermReader::read), with the pairs that the terms belong to and an account of
    /// what was skipped. Of pairs it takes x, unless a column is chosen.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Reading> {
        self.load_source(self.source(path.as_ref())?, OfPairs::X)
    }

    /// Like [`load`](TermReader::load), from a stream of up to 256 MB, such as standard input.
    pub fn load_from(&self, stream: impl Read) -> Result<Reading> {
        let name = Path::new("the input");
        let source = Source::read(stream, name, self.sheet.as_deref(), is_meant_as_number)?;
        self.load_source(source, OfPairs::X)
    }

    /// Like [`load`](TermReader::load), from text.
    pub fn load_text(&self, text: &str) -> Result<Reading> {
        self.load_source(Source::of_text(text)?, OfPairs::X)
    }

    fn source(&self, path: &Path) -> Result<Source<'static>> {
        Source::of_file(path, self.sheet.as_deref(), is_meant_as_number)
    }

    fn load_source(&self, source: Source, usual: OfPairs) -> Result<Reading> {
        if let Some(entry) = oeis_entry::find(&ascii_digits(&source.text)) {
            if let (Some(own), Some(given)) = (entry.offset, self.offset)
                && own != given
            {
                return Err(invalid!(
                    "the entry's offset is {own}, but the offset given is {given}"
                ));
            }
            let reader = TermReader { offset: entry.offset.or(self.offset), ..self.clone() };
            return reader.load_plain(&entry.text, &source.text, usual);
        }
        let source = source.without_markup()?;
        let text = ascii_digits(&source.text);
        let mut reading = self.load_plain(&comments::removed(&text), &text, usual)?;
        reading.notes.splice(..0, source.notes);
        Ok(reading)
    }

    /// The lines of `original` are those of `text`, before anything was taken out of them.
    fn load_plain(&self, text: &str, original: &str, usual: OfPairs) -> Result<Reading> {
        let mut body = Body::find(text, self.column.as_deref())?;
        body.drop_empty_rows();
        columns::require_numbers(&body, text)?;
        let mut notes = skipped_lines(original, text, &body.lines);
        if columns::split_word_of_digits(&mut body)? {
            notes.push("Each digit is read as a term.".into());
        }
        let choice = choice::choose(&body, self.column.as_deref(), usual)?;
        if let Some(line) = body.empty_line.filter(|_| choice.index.is_none()) {
            notes.push(format!(
                "Empty rows are left out, the first in line {line}. If a value is missing there, \
                 all later ones have too low an index."
            ));
        }
        let read = columns::read(&body, &choice, self.offset)?;
        let mut reading = Reading {
            terms: read.terms,
            pairs: None,
            column: body.names.get(choice.value).cloned(),
            has_offset: choice.index.is_some() || self.offset.is_some(),
            notes,
        };
        if let (Some(squares), Some((_, column))) = (read.squares, choice.pair) {
            let rows = squares.into_iter().zip(reading.terms.offset()..);
            let rows = rows.map(|((x, y), n)| Pair { n, x, y });
            let pairs = Pairs::from_rows("the input", rows.collect());
            reading.terms = pairs.column_called(column)?;
            reading.pairs = Some((pairs, column));
        }
        Ok(reading)
    }
}

impl Terms {
    /// Reads a file with a plain [`TermReader`].
    pub fn read(path: impl AsRef<Path>) -> Result<Terms> {
        TermReader::new().read(path)
    }
}

impl FromStr for Terms {
    type Err = Error;

    fn from_str(text: &str) -> Result<Terms> {
        TermReader::new().parse(text)
    }
}
