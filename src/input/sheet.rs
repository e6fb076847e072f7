//! Lists that have been read into columns, before any cell is taken for a number.

use super::at_line;
use super::number::is_meant_as_number;
use super::records::Field;
use crate::Result;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Up to so many lists are columns, if each is longer than `WIDEST_ROW`. More of them are rows.
const MOST_LONG_LISTS: usize = 3;
/// A line with more numbers than this is more likely a part of a list than a row of a table.
pub(super) const WIDEST_ROW: usize = 4;

pub(super) struct Sheet<'a> {
    /// One for each column, or none at all.
    pub names: Vec<String>,
    pub columns: Vec<Vec<Field<'a>>>,
}

impl<'a> Sheet<'a> {
    pub fn single(name: Option<String>, column: Vec<Field<'a>>) -> Sheet<'a> {
        Sheet { names: Vec::from_iter(name), columns: vec![column] }
    }

    /// Decides whether the rows are records or sequences, and whether names come with them.
    pub fn of_rows(mut rows: Vec<Vec<Field<'a>>>) -> Result<Sheet<'a>> {
        let is_word = |field: &Field| !is_meant_as_number(&field.text);
        let text = |field: Field| field.text.into_owned();
        let has_header = rows.first().is_some_and(|row| !row.is_empty() && row.iter().all(is_word));
        if !has_header && rows.iter().all(|row| row.first().is_some_and(is_word)) {
            let names = rows.iter_mut().map(|row| text(row.remove(0))).collect();
            return Ok(Sheet { names, columns: rows });
        }
        let are_long =
            rows.len() <= MOST_LONG_LISTS && rows.iter().all(|row| row.len() > WIDEST_ROW);
        if !has_header && (are_long || rows.len() == 1) {
            return Ok(Sheet { names: Vec::new(), columns: rows });
        }
        let width = rows.first().map_or(0, Vec::len);
        let names =
            if has_header { rows.remove(0).into_iter().map(text).collect() } else { Vec::new() };
        let (mut columns, mut line) = (vec![Vec::new(); width], 1);
        for (row, number) in rows.into_iter().zip(1..) {
            line = row.first().map_or(line, |field| field.line);
            if row.len() != width {
                return Err(at_line(
                    line,
                    format!("row {number} has {} terms, but the first has {width}", row.len()),
                ));
            }
            columns.iter_mut().zip(row).for_each(|(column, field)| column.push(field));
        }
        Ok(Sheet { names, columns })
    }

    /// This sheet with a first column `n`, unless it has one.
    pub fn indexed(mut self, indices: Vec<Field<'a>>) -> Sheet<'a> {
        if self.names.is_empty() {
            self.names = (1..=self.columns.len()).map(|number| number.to_string()).collect();
        }
        if !self.names.iter().any(|name| name == "n") {
            self.names.insert(0, "n".into());
            self.columns.insert(0, indices);
        }
        self
    }

    /// The lines that the data take up.
    pub fn lines(&self) -> RangeInclusive<usize> {
        let lines = self.columns.iter().flatten().map(|field| field.line);
        let (first, last) = lines.minmax().into_option().unwrap_or((1, 1));
        first..=last
    }
}

/// Whether a name is the wanted one in any letter case, perhaps with an index: `X_n` is called `x`.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    let (name, wanted) =
        (name.trim().trim_matches('$').to_lowercase(), wanted.trim().to_lowercase());
    let index = name.strip_prefix(&wanted);
    index.is_some_and(|index| ["", "_n", "_{n}", "ₙ", "(n)", "[n]"].contains(&index))
}
