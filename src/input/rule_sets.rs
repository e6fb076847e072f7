//! A file of rule sets.

use super::body::Body;
use super::header::is_json;
use super::reading::{TableReading, skipped_lines};
use super::records::{Field, all_lines};
use super::source::Source;
use crate::Result;
use crate::error::invalid;
use crate::table::{Table, find_column};
use itertools::Itertools;
use std::path::Path;

const COLUMN: &str = "rules";
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The column `rules` of a table, or else each line. A `#` starts a comment.
pub(super) fn read(source: Source, path: &Path) -> Result<TableReading> {
    let is_table = is_table(&source.text);
    let source = if is_table { source.without_markup()? } else { source };
    let text = &source.text;
    let (mut cells, lines) = if is_table {
        let mut body = Body::find(text, Some(COLUMN))?;
        let place = find_column(&body.names.iter().map(String::as_str).collect_vec(), COLUMN)?;
        (body.columns.swap_remove(place), body.lines)
    } else {
        let lines = all_lines(text).map(|(line, text)| Field::plain(cleaned(text), line));
        (lines.filter(|line| !is_head(&line.text)).collect(), 1..=usize::MAX)
    };
    let mut notes = [source.notes.clone(), skipped_lines(text, text, &lines)].concat();
    let is_empty = |cell: &mut Field| ["", "null"].contains(&cell.text.trim());
    let empty_lines = cells.extract_if(.., is_empty).map(|cell| cell.line).collect_vec();
    if let (true, [first, ..]) = (is_table, &empty_lines[..]) {
        notes.push(format!(
            "Skipped rows with no rules: {}, from line {first} on",
            empty_lines.len()
        ));
    }
    if cells.is_empty() {
        return Err(invalid!("{} has no rule set; write one on each line", path.display()));
    }
    cells.iter().try_for_each(|cell| source.refuse_fault(cell))?;
    let table = Table::new().with(COLUMN, cells.iter().map(|cell| cell.text.trim()))?;
    Ok(TableReading::new(table, path, &notes))
}

fn is_head(word: &str) -> bool {
    word.trim().eq_ignore_ascii_case(COLUMN)
}

/// Rule text has commas and bars of its own, so only a header or markup shows a table.
fn is_table(text: &str) -> bool {
    let mut lines = all_lines(text).map(|(_, line)| cleaned(line)).filter(|line| !line.is_empty());
    let is_word = |cell: &str| cell.chars().all(|c| c.is_alphanumeric() || " _\"".contains(c));
    let is_header = |line: &str| {
        let is_words = line.contains(SEPARATORS) && line.split(SEPARATORS).all(is_word);
        is_words || line.starts_with(['<', '|', '\\'])
    };
    let names_rules = |line: &str| line.split(|c: char| !c.is_alphabetic()).any(is_head);
    is_json(text)
        || (!lines.clone().any(is_head)
            && (lines.clone().any(names_rules) || lines.next().is_some_and(is_header)))
}

/// A spreadsheet quotes a cell with a comma, and may pad the line with empty cells.
fn cleaned(line: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || "\"'“”‘’,;\u{feff}\u{200b}".contains(c);
    line.split('#').next().unwrap_or_default().trim_matches(is_padding)
}
