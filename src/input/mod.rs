//! Reads users' files and pasted text, however they were saved. What is ambiguous or broken is an
//! error that names the line.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let pasted: Terms = "[1, 3, 4, 6, 8, 9, …]".parse()?;
//! let column = TermReader::new().column("x").parse("n;X;y\r\n1;1;2\r\n2;3.0;5\r\n")?;
//! assert_eq!(column.values()?, &pasted.values()?[..2]);
//! # Ok::<(), mexlab::Error>(())
//! ```

// Text goes through three steps. `markup`, `oeis_entry` and `comments` make it plain. `printed` or
// `body` finds its rows and columns. `choice` and `columns` then take the numbers.
mod aligned;
mod body;
mod certificate;
mod choice;
mod columns;
mod comments;
mod csv;
mod markup;
mod number;
mod oeis;
mod oeis_entry;
mod printed;
mod reading;
mod records;
mod rule_sets;
mod sheet;
mod table;
mod text;

pub use oeis::search_oeis;
pub use reading::Reading;
pub use table::{parse_table, read_table};

pub(crate) use rule_sets::read_rule_sets;

use crate::error::invalid;
use crate::queen::Pairs;
use crate::sequence::{Pair, Terms};
use crate::text::digits::ascii_digits;
use crate::{Error, Result};
use body::Body;
use records::all_lines;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

/// Reads a sequence from a b-file, a list, an entry of the OEIS, or a column of a table or of
/// pairs.
///
/// A b-file's indices, an entry's offset and a table's column `n` are honoured. Bare terms start at
/// n = 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TermReader {
    column: Option<String>,
    offset: Option<i64>,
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

    /// Reads a file of up to 256 MB.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Terms> {
        Ok(self.load(path)?.terms)
    }

    /// Reads text.
    pub fn parse(&self, text: &str) -> Result<Terms> {
        Ok(self.load_text(text)?.terms)
    }

    /// Like [`read`](TermReader::read), with the pairs that the terms belong to and an account of
    /// what was skipped.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Reading> {
        self.load_text(&text::read_file(path.as_ref())?)
    }

    /// Like [`load`](TermReader::load), from a stream of up to 256 MB, such as standard input.
    pub fn load_from(&self, source: impl Read) -> Result<Reading> {
        self.load_text(&text::read_all(source, Path::new("the input"))?)
    }

    /// Like [`load`](TermReader::load), from text.
    pub fn load_text(&self, text: &str) -> Result<Reading> {
        let text = ascii_digits(text);
        text::admit_numbers(&text)?;
        if let Some(entry) = oeis_entry::find(&text) {
            if let Some((own, given)) =
                entry.offset.zip(self.offset).filter(|(own, given)| own != given)
            {
                return Err(invalid!(
                    "the entry's offset is {own}, but the offset given is {given}"
                ));
            }
            return TermReader { offset: entry.offset.or(self.offset), ..self.clone() }
                .load_plain(&entry.text, &text);
        }
        let rows = if is_json(&text) || is_plain_csv(&text) { None } else { markup::rows(&text)? };
        match rows {
            // A reference such as `&#8722;` has only now become a sign.
            Some(rows) => {
                let plain = ascii_digits(&markup::as_text(&rows)).into_owned();
                self.load_plain(&plain, &plain)
            }
            None => self.load_plain(&comments::removed(&text), &text),
        }
    }

    /// The lines of `original` are those of `text`, before anything was taken out of them.
    fn load_plain(&self, text: &str, original: &str) -> Result<Reading> {
        let body = find_body(text, self.column.as_deref())?;
        let choice = choice::choose(&body, self.column.as_deref())?;
        let column = choice.value.and_then(|place| body.names.get(place)).cloned();
        let first_line = body.line;
        let columns = columns::read(body, &choice, self.offset)?;
        let offset = columns.first.or(self.offset);

        let mut terms = columns.terms.finish(offset.unwrap_or(1))?;
        let mut pairs = None;
        if let (Some(squares), Some((_, column))) = (columns.squares, choice.pair) {
            let rows =
                squares.into_iter().zip(terms.offset()..).map(|((x, y), n)| Pair { n, x, y });
            let list = Pairs::from_rows("the input", rows.collect());
            terms = list.column_called(column)?;
            pairs = Some((list, column));
        }
        let is_skipped = |((line, before), after): &((usize, &str), &str)| {
            let is_comment = records::is_comment(before) || after.trim().is_empty();
            !is_framing(before) && (is_comment || !(first_line..=columns.last_line).contains(line))
        };
        let plain = all_lines(text).map(|(_, content)| content).chain(std::iter::repeat(""));
        let skipped =
            all_lines(original).zip(plain).filter(is_skipped).map(|(line, _)| line).collect();
        Ok(Reading { terms, pairs, column, has_offset: offset.is_some(), skipped })
    }
}

/// Whether a line only frames the data, as a bracket, a code fence or the offset of an entry does.
fn is_framing(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
        || ["```", "sep=", "%O "].iter().any(|mark| line.starts_with(mark))
}

/// Whether the text is objects of JSON, in whose strings anything may stand.
fn is_json(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '[')
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'))
}

fn is_delimited(text: &str) -> bool {
    records::delimiter(text) != ' ' && body::has_header(text)
}

/// Whether the text is a delimited table that does not start like markup, whatever its cells hold.
fn is_plain_csv(text: &str) -> bool {
    is_delimited(text)
        && !text.trim_start().starts_with(['|', '<', '%', '\\'])
        && !text.contains("|-")
}

fn find_body<'a>(text: &'a str, wanted: Option<&str>) -> Result<Body<'a>> {
    if is_json(text) {
        return Ok(Body::of_lists(printed::read_whole(text)?));
    }
    let lists = if body::has_header(text) { None } else { printed::read(text, wanted)? };
    match lists {
        Some(sheet) => Ok(Body::of_lists(sheet)),
        None => Body::of_table(text, wanted),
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

fn at_line(line: usize, problem: impl Into<String>) -> Error {
    Error::Input { line, problem: problem.into() }
}

fn after_ellipsis(line: usize) -> Error {
    at_line(
        line,
        "terms follow a `…`, so their indices are unknown; print them all, or cut the list there",
    )
}
