//! Rows of plain cells, as each kind of markup gives them.

use crate::Result;
use crate::budget::admit;
use crate::input::number::is_number;
use itertools::Itertools;
use std::ops::Range;

/// What a cell takes beside its text, in a growing row and then between tabs.
const BYTES_PER_CELL: usize = 64;
const HIDDEN_ROWS_LISTED: usize = 5;

pub(in crate::input) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

#[derive(Default)]
pub(in crate::input) struct Grid {
    pub rows: Vec<Row>,
    /// The rows and the columns of each cell that covers several.
    pub spans: Vec<[Range<usize>; 2]>,
    pub hidden_lines: Vec<usize>,
    pub notes: Vec<String>,
    /// A short file can ask for many cells, so they are counted as they come.
    bytes: usize,
}

impl Grid {
    pub fn of_rows(rows: Vec<Row>) -> Grid {
        Grid { rows, ..Grid::default() }
    }

    pub fn start_row(&mut self, line: usize) {
        self.rows.push(Row { line, cells: Vec::new() });
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) -> Result<()> {
        let cells = &mut self.rows[row].cells;
        let width = cells.len().max(column + 1);
        let before = self.bytes;
        self.bytes += 4 * text.len() + (width - cells.len()) * BYTES_PER_CELL;
        if self.bytes >> 16 != before >> 16 {
            admit("this table", "a size in bytes of", self.bytes, |bytes| bytes)?;
        }
        cells.resize(width, String::new());
        cells[column] = text;
        Ok(())
    }

    /// Copies each cell to all places that it covers, and makes the rows equally long.
    pub fn finish(mut self) -> Result<Grid> {
        let first_filled = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty());
        let margin = self.rows.iter().filter_map(first_filled).min().unwrap_or(0);
        for [rows, columns] in std::mem::take(&mut self.spans) {
            let Some(Row { cells, .. }) = self.rows.get(rows.start) else { continue };
            let Some(text) = cells.get(columns.start).cloned() else { continue };
            let is_alone = cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
            let is_title = is_alone && columns.start == margin && columns.len() > 1;
            if !is_title && !text.is_empty() {
                let rows = rows.start..rows.end.min(self.rows.len());
                rows.cartesian_product(columns)
                    .try_for_each(|(r, c)| self.set(r, c, text.clone()))?;
            }
        }
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        for row in 0..self.rows.len() {
            if self.rows[row].cells.len() < width {
                self.set(row, width - 1, String::new())?;
            }
            self.rows[row].cells.drain(..margin);
        }
        if !self.hidden_lines.is_empty() {
            let listed = self.hidden_lines.iter().take(HIDDEN_ROWS_LISTED).join(", ");
            let more = if self.hidden_lines.len() > HIDDEN_ROWS_LISTED { " and more" } else { "" };
            self.notes.push(format!("Hidden rows are read too, in line {listed}{more}."));
        }
        Ok(self)
    }

    /// The cells between tabs. Each row is on its own line of the source, if it had one to itself.
    pub fn as_text(&self) -> String {
        let mut text = String::new();
        let mut line = 1;
        for row in &self.rows {
            text += &"#\n".repeat(row.line.saturating_sub(line));
            // A single column must show that it is a table, and where a value is missing.
            let cells = match &row.cells[..] {
                [only] if only.is_empty() => "\"\"\t".into(),
                [only] => written(only) + "\t",
                several => several.iter().map(|cell| written(cell)).join("\t"),
            };
            line = line.max(row.line) + 1 + cells.matches('\n').count();
            text += &cells;
            text.push('\n');
        }
        text
    }
}

fn written(cell: &str) -> String {
    let is_word = cell.chars().all(|c| c.is_alphanumeric() || "_.…".contains(c));
    if is_word || is_number(cell) || cell.parse::<f64>().is_ok() {
        return cell.into();
    }
    format!("\"{}\"", cell.replace('"', "\"\""))
}
