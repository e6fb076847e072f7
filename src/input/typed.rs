//! Gives a column the narrowest type that holds every cell without changing it.

use super::body::{Body, Layout};
use super::number::{admit_digits, is_digits, is_meant_as_number, is_number, refuse_thousands};
use super::records::Field;
use crate::Result;
use crate::table::{Values, reads_as_text, unguarded};
use crate::text::digits::ascii_digits;
use itertools::Itertools;
use std::str::FromStr;

impl Body<'_> {
    /// A cell or a name without the guard that CSV puts before what looks like a formula.
    pub(super) fn as_written<'t>(&self, text: &'t str) -> &'t str {
        if matches!(self.layout, Layout::Table(',' | ';')) { unguarded(text) } else { text }
    }

    /// Refuses a column of numbers whose marks may group thousands.
    pub(super) fn refuse_thousands(&self, column: &[Field]) -> Result<()> {
        let is_numeric = column.iter().all(|it| it.text.is_empty() || is_meant_as_number(&it.text));
        if is_numeric { refuse_thousands(column, self.layout) } else { Ok(()) }
    }

    pub(super) fn typed(&self, column: &[Field]) -> Result<Values> {
        let height = self.columns.iter().map(Vec::len).max().unwrap_or(0);
        let is_text = |field: &Field| field.quoted && self.quotes_mean_text;
        let is_null = |field: &Field| {
            field.text.is_empty() || (self.layout == Layout::Lists && field.text == "null")
        };
        let cells =
            || (0..height).map(|row| column.get(row).filter(|it| is_text(it) || !is_null(it)));
        let as_text = || {
            Values::Text(cells().map(|cell| Some(self.as_written(&cell?.text).into())).collect())
        };
        if column.iter().any(is_text) {
            return Ok(as_text());
        }
        let plain = |field: &Field| {
            ascii_digits(&field.text).to_ascii_lowercase().replace(self.layout.decimal_mark(), ".")
        };
        let texts = || cells().map(|cell| cell.map(plain));
        if let Some(integers) = all_parsed(texts()) {
            return Ok(Values::Int(integers));
        }
        // Text such as `1.234.567` cannot pass for another number, and must read back as it is.
        let is_harmless = |field: &Field| is_number(&field.text) && reads_as_text(&plain(field));
        if !column.iter().any(is_harmless) {
            self.refuse_thousands(column)?;
        }
        let is_whole = |text: &String| is_digits(text.trim_start_matches(['+', '-']));
        if texts().flatten().all(|text| is_whole(&text)) {
            for field in column {
                admit_digits(plain(field).trim_start_matches('-').len(), field.line)?;
            }
            return Ok(all_parsed(texts()).map_or_else(as_text, Values::Big));
        }
        let is_exact = |text: String| {
            text.parse::<i64>().is_ok_and(|it| it.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS)
        };
        let floats =
            all_parsed(texts()).filter(|_| texts().flatten().filter(is_whole).all(is_exact));
        let truths = || all_parsed(texts()).map(Values::Bool);
        Ok(floats.map(Values::Float).or_else(truths).unwrap_or_else(as_text))
    }
}

fn all_parsed<T: FromStr>(cells: impl Iterator<Item = Option<String>>) -> Option<Vec<Option<T>>> {
    cells.map(|cell| cell.map(|text| text.parse()).transpose()).try_collect().ok()
}
