//! What was read from a file, and what was left out.

use super::fault;
use super::records::{all_lines, is_comment};
use crate::Result;
use crate::conjecture::{Guess, grouped};
use crate::error::excerpt;
use crate::queen::Pairs;
use crate::sequence::Terms;
use crate::table::{Table, Tabular};
use itertools::Itertools;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

const TERMS_SHOWN: usize = 8;
const LINES_SHOWN: usize = 3;

/// The data of a file. It prints as an account of what was read and what was skipped.
///
/// ```
/// use mexlab::prelude::*;
///
/// let reading = TermReader::new().column("y").load_text("Queen(2,1)\n[(1, 2), (3, 5), (4, 7)]")?;
/// assert_eq!(reading.terms().values()?, [2, 5, 7]);
/// assert_eq!(reading.pairs().unwrap()[2].x, 4);
/// assert!(reading.to_string().ends_with("Skipped line 1: Queen(2,1)"));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Reading {
    pub(super) terms: Terms,
    /// The pairs, and which of their columns the terms are.
    pub(super) pairs: Option<(Pairs, &'static str)>,
    pub(super) column: Option<String>,
    /// Whether the data or the reader gave the first index.
    pub(super) has_offset: bool,
    pub(super) notes: Vec<String>,
}

/// A table from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableReading {
    /// The table.
    pub table: Table,
    /// What was read and what was skipped, in one line.
    pub account: String,
}

impl TableReading {
    pub(super) fn new(table: Table, path: &Path, notes: &[String]) -> TableReading {
        let rows = grouped(table.row_count() as u64);
        let noun = if table.row_count() == 1 { "row" } else { "rows" };
        let names = excerpt(&table.names().join(", "));
        let read = format!("Read {rows} {noun} of {names} from {}", path.display());
        let sentences = [&read].into_iter().chain(notes);
        let account = sentences.map(|it| format!("{}.", it.trim_end_matches('.'))).join(" ");
        TableReading { table, account }
    }
}

/// Tells of the comments of `original`, and of its lines outside the data. `plain` has the same
/// lines, with some taken out.
pub(super) fn skipped_lines(
    original: &str,
    plain: &str,
    data: &RangeInclusive<usize>,
) -> Vec<String> {
    let is_skipped = |((line, before), after): &((usize, &str), &str)| {
        !is_framing(before)
            && (is_comment(after) || after.trim().is_empty() || !data.contains(line))
    };
    let plain = all_lines(plain).map(|(_, content)| content).chain(std::iter::repeat(""));
    let mut skipped = all_lines(original).zip(plain).filter(is_skipped).map(|(line, _)| line);
    let note = |(line, text): (usize, &str)| {
        format!("Skipped line {line}: {}", excerpt(&text.replace(fault::MARK, "")))
    };
    let mut notes = skipped.by_ref().take(LINES_SHOWN).map(note).collect_vec();
    match skipped.count() {
        0 => {}
        1 => notes.push("Skipped 1 more line.".into()),
        more => notes.push(format!("Skipped {} more lines.", grouped(more as u64))),
    }
    notes
}

/// Whether a line only frames the data, as a bracket, a code fence or the offset of an entry does.
fn is_framing(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
        || ["```", "sep=", "%O "].iter().any(|mark| line.starts_with(mark))
}

impl Reading {
    /// The chosen column, or the only one.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The pairs, if the terms are one of their coordinates or follow from them.
    pub fn pairs(&self) -> Option<&Pairs> {
        self.pairs.as_ref().map(|(pairs, _)| pairs)
    }

    /// Looks for a formula: with the guesses for pairs if there are pairs, and else from the terms
    /// alone.
    pub fn guess(&self) -> Result<Guess> {
        match &self.pairs {
            Some((pairs, column)) => pairs.guess_column(column),
            None => self.terms.guess(),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, first) = (grouped(self.terms.len() as u64), self.terms.offset());
        write!(f, "Read {count} terms")?;
        match (&self.pairs, &self.column) {
            (Some((_, column)), _) => write!(f, ", the {column} of pairs")?,
            (None, Some(column)) => write!(f, " of `{}`", excerpt(column))?,
            (None, None) => {}
        }
        let shown =
            self.terms.iter().take(TERMS_SHOWN).map(|term| excerpt(&term.to_string())).join(", ");
        let more = if self.terms.len() > TERMS_SHOWN { ", …" } else { "" };
        let assumed = if self.has_offset { "" } else { " (assumed)" };
        write!(f, ", from n = {first}{assumed}: {shown}{more}")?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
