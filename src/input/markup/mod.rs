//! Tables in markup. Each reader gives rows of plain cells, which then go the way of any other
//! table.

mod aligned;
mod grid;
mod html;
mod latex;
mod latex_cell;
mod pipes;
pub(super) mod xlsx;

use super::at_line;
use super::number::is_number;
use crate::Result;
use grid::{Grid, Row};
use std::cmp::Reverse;

/// Of several tables, the largest is the data if it has so many times the numbers of each other
/// one.
const DOMINANCE: usize = 4;
/// A cell may span at most so many columns, as in browsers.
const WIDEST_SPAN: usize = 1000;

/// The table, if the text is HTML, LaTeX, or a table that is drawn with bars or lined up.
pub(super) fn table(text: &str) -> Result<Option<Grid>> {
    let tables = html::tables(text)
        .or_else(|| latex::tables(text))
        .or_else(|| pipes::tables(text).map(Ok))
        .or_else(|| aligned::table(text).map(|table| Ok(vec![table])));
    tables.map(|tables| the_data(tables?)).transpose()
}

fn the_data(tables: Vec<Grid>) -> Result<Grid> {
    let mut joined: Vec<Grid> = Vec::new();
    for table in tables.into_iter().filter(|table| !table.rows.is_empty()) {
        let mut table = table.finish()?;
        // A long table is cut into parts, which repeat its header or the name of its first row.
        match joined.last_mut() {
            Some(last) if has_index(&last.rows[0]) && has_index(&table.rows[0]) => {
                let repeats_header = last.rows[0].cells == table.rows[0].cells;
                last.rows.extend(table.rows.drain(usize::from(repeats_header)..));
                last.notes.extend(table.notes);
            }
            _ => joined.push(table),
        }
    }
    let numbers = |table: &Grid| {
        table.rows.iter().flat_map(|row| &row.cells).filter(|cell| is_number(cell)).count()
    };
    joined.sort_by_cached_key(|table| Reverse(numbers(table)));
    if let [largest, second, ..] = &joined[..]
        && numbers(second) * DOMINANCE > numbers(largest)
    {
        let mut lines = [largest.rows[0].line, second.rows[0].line];
        lines.sort();
        let problem = format!("a second table follows that of line {}; keep one", lines[0]);
        return Err(at_line(lines[1], problem));
    }
    Ok(joined.into_iter().next().unwrap_or_default())
}

fn has_index(first: &Row) -> bool {
    first.cells.first().is_some_and(|cell| cell == "n")
}

/// Finds the lines of rising places in a text, in one pass over it.
struct LineCounter<'a> {
    text: &'a str,
    place: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> LineCounter<'a> {
        LineCounter { text, place: 0, line: 1 }
    }

    fn line_at(&mut self, place: usize) -> usize {
        self.line += self.text[self.place..place].matches('\n').count();
        self.place = place;
        self.line
    }
}
