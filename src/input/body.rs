//! The one reader of tables: from plain text to columns of cells.

use super::header::{self, Header, LOOKAHEAD};
use super::number::{counts_up, is_ellipsis, is_meant_as_number, is_number};
use super::records::{Field, Record, Records, all_lines, delimiter};
use super::sheet::Sheet;
use super::{after_ellipsis, at_line, printed};
use crate::budget::admit;
use crate::error::{excerpt, invalid};
use crate::table::reads_as_text;
use crate::{Error, Result};
use itertools::Itertools;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Rows down the page. A space stands for any run of blanks.
    Table(char),
    /// Lists along the lines, which need not be equally long.
    Lists,
}

pub(super) struct Body<'a> {
    /// One for each column, or none at all.
    pub names: Vec<String>,
    pub columns: Vec<Vec<Field<'a>>>,
    pub layout: Layout,
    /// From the header, if there is one, to the last row.
    pub lines: RangeInclusive<usize>,
    /// A program that quotes everything says nothing by its quotes.
    pub quotes_mean_text: bool,
    /// The line of the first empty row that was left out although a value may be missing there.
    pub empty_line: Option<usize>,
}

impl Layout {
    /// Spreadsheets part cells by semicolons where the comma is the decimal mark.
    pub fn decimal_mark(self) -> char {
        if self == Layout::Table(';') { ',' } else { '.' }
    }
}

impl<'a> Body<'a> {
    /// The data among whatever else the text holds. A `wanted` name is never taken for a title.
    pub fn find(text: &'a str, wanted: Option<&str>) -> Result<Body<'a>> {
        let lists = if header::is_json(text) {
            Some(printed::read_whole(text)?)
        } else if header::is_headed(text, wanted) {
            None
        } else {
            printed::read(text, wanted)?
        };
        let Some(sheet) = lists else { return Body::of_table(text, wanted) };
        let lines = sheet.lines();
        let Sheet { names, columns } = sheet;
        let layout = Layout::Lists;
        Ok(Body { names, columns, layout, lines, quotes_mean_text: true, empty_line: None })
    }

    /// CSV that is known to have a header, and nothing but rows below it.
    pub fn of_csv(text: &'a str) -> Result<Body<'a>> {
        // In a single column, a space is part of a cell.
        let delimiter = Some(delimiter(text)).filter(|&found| found != ' ').unwrap_or(',');
        let rows = Records::new(text, delimiter);
        let top: Vec<Record> = rows.clone().take(LOOKAHEAD).try_collect()?;
        let filled = |row: &Record| row.fields.iter().rposition(|field| !field.is_absent());
        // Above the header there may be titles, which fill only the first column.
        let least = top.iter().filter_map(filled).max().unwrap_or(0).min(1);
        let start = top.iter().position(|row| filled(row) >= Some(least));
        let start = start.ok_or_else(|| invalid!("the table has no header"))?;
        let names = &top[start].fields[..=filled(&top[start]).unwrap_or(0)];
        let names = names.iter().map(|name| name.text.to_string()).collect();
        let mut body = Body::below(&top[start], names, delimiter, text)?;
        rows.skip(start + 1).try_for_each(|row| body.push(row?))?;
        Ok(body)
    }

    fn of_table(text: &'a str, wanted: Option<&str>) -> Result<Body<'a>> {
        let delimiter = delimiter(text);
        let rows = Records::new(text, delimiter).map_ok(|row| without_comment(row, delimiter));
        let is_filled = |row: &Record| row.width() > 0;
        let top: Vec<Record> = rows.clone().filter_ok(is_filled).take(LOOKAHEAD).try_collect()?;
        let is_unused = unused_columns(&top);
        let narrowed = |mut row: Record<'a>| {
            let mut unused = is_unused.iter();
            row.fields.retain(|_| unused.next() != Some(&true));
            row
        };
        let top = top.into_iter().map(narrowed).filter(is_filled).collect_vec();
        let Header { names, start, end } = header::find(&top, delimiter, wanted);
        let first = top.get(start).ok_or_else(|| super::columns::no_numbers(text))?;
        let mut body = Body::below(first, names, delimiter, text)?;
        let last_above = if start < end { top[end - 1].line } else { first.line - 1 };
        body.push_up_to_footer(rows.filter_ok(|row| row.line > last_above).map_ok(narrowed))?;
        if let [column] = &mut body.columns[..] {
            let below_name = column.first().filter(|it| it.is_absent() && !body.names.is_empty());
            body.empty_line = below_name.map(|field| field.line);
            drop_blank_lines(column, &body.names);
        }
        // pandas prints a series with the places of its terms, from 0, unless it has an index.
        let is_series = all_lines(text.trim_end()).last().is_some_and(|it| it.1.contains("dtype:"));
        if is_series && body.names.is_empty() && first.width() == 2 && first.cell(0) == "0" {
            body.names = vec![String::new(), "value".into()];
        }
        Ok(body)
    }

    /// A body with no rows yet. `first` is its header, or with no names its first row.
    fn below(first: &Record, names: Vec<String>, delimiter: char, text: &str) -> Result<Body<'a>> {
        let width = if names.is_empty() { first.width() } else { names.len() };
        let height = all_lines(text).count();
        admit("this table", "a count of", width * height, |it| it * size_of::<Field>() as u128)?;
        let is_needlessly_quoted = |name: &Field| {
            let is_word = name.text.chars().all(|c| c.is_ascii_alphanumeric());
            name.quoted && is_word && !name.text.is_empty() && reads_as_text(&name.text)
        };
        Ok(Body {
            quotes_mean_text: !names.is_empty() && !first.fields.iter().any(is_needlessly_quoted),
            names,
            columns: (0..width).map(|_| Vec::with_capacity(height)).collect(),
            layout: Layout::Table(delimiter),
            lines: first.line..=first.line,
            empty_line: None,
        })
    }

    /// Rows of words are a footer, unless data follow them.
    fn push_up_to_footer(&mut self, rows: impl Iterator<Item = Result<Record<'a>>>) -> Result<()> {
        let mut footer: Option<Record> = None;
        for row in rows {
            let row = row?;
            match &footer {
                None if self.is_remark(&row) => footer = Some(row),
                None => self.push(row)?,
                Some(_) if self.is_remark(&row) => {}
                Some(first) if row.cells().any(is_number) => return Err(interruption(first)),
                Some(first) if row.width() > 1 && row.fields.len() == self.columns.len() => {
                    return Err(interruption(first));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// Whether a row is dots, or words such as `dtype: int64` and `[40 rows x 3 columns]`. One word
    /// alone may be a damaged term.
    fn is_remark(&self, row: &Record) -> bool {
        let first = row.cell(0);
        if first.is_empty() || is_meant_as_number(first) {
            return false;
        }
        let width = self.columns.len();
        let is_under_text = self.columns[0].last().is_none_or(|above| !is_number(&above.text));
        let numbers = row.cells().filter(|cell| is_number(cell)).count();
        let is_like_data = (row.width() <= width && 2 * numbers >= row.width())
            || (is_under_text && (row.width()..=row.fields.len()).contains(&width));
        let has_phrase = row.width() > 1 || first.contains([' ', ':', '[']);
        row.cells().all(is_ellipsis) || (has_phrase && !is_like_data)
    }

    fn push(&mut self, mut row: Record<'a>) -> Result<()> {
        let width = self.columns.len();
        if row.width() == 0 && (row.fields.len() < width || (width == 1 && row.is_indented)) {
            return Ok(());
        }
        // The gaps of x and y end in an empty cell, which leaves no trace between blanks.
        let lacking = self.names.get(row.fields.len()..).unwrap_or_default();
        let lacks_gaps = !lacking.is_empty() && lacking.iter().all(|name| is_gap(name));
        if row.width() > width || (row.fields.len() < width && !lacks_gaps) {
            let found = row.width();
            let problem = format!("there are {found} cells here, but {width} in the rows before");
            return Err(at_line(row.line, problem));
        }
        self.lines = *self.lines.start()..=row.line;
        row.fields.resize(width, Field::plain("", row.line));
        self.columns.iter_mut().zip(row.fields).for_each(|(column, field)| column.push(field));
        Ok(())
    }

    /// A spreadsheet saves an empty row as bare separators.
    pub fn drop_empty_rows(&mut self) {
        if self.layout == Layout::Lists || self.columns.len() < 2 {
            return;
        }
        let is_filled = |row: usize| self.columns.iter().any(|it| !it[row].text.trim().is_empty());
        let are_filled = (0..self.columns[0].len()).map(is_filled).collect_vec();
        let last_filled = are_filled.iter().rposition(|&is_filled| is_filled).unwrap_or(0);
        let first_empty = are_filled[..last_filled].iter().position(|&is_filled| !is_filled);
        self.empty_line = first_empty.map(|row| self.columns[0][row].line);
        for column in &mut self.columns {
            let mut is_filled = are_filled.iter();
            column.retain(|_| is_filled.next() == Some(&true));
        }
    }

    /// Whether the first column counts up by one in the first so many rows, of which there must be
    /// three.
    pub fn counts_up(&self, rows: usize) -> bool {
        let first = self.columns.iter().take(1).flatten().take(rows);
        let indices = first.map_while(|field| field.text.parse::<i64>().ok()).collect_vec();
        indices.len() >= 3 && counts_up(indices.into_iter().map(Some))
    }
}

pub(super) fn is_gap(name: &str) -> bool {
    ["dx", "dy"].iter().any(|gap| gap.eq_ignore_ascii_case(name))
}

fn interruption(row: &Record) -> Error {
    if is_ellipsis(row.cell(0)) {
        return after_ellipsis(row.line);
    }
    let words = excerpt(row.cell(0));
    at_line(
        row.line,
        format!("`{words}` stands between rows of data; start the line with # to skip it"),
    )
}

/// Within a named column, a blank line is how a spreadsheet saves a missing value. Other blank
/// lines are only space.
fn drop_blank_lines(column: &mut Vec<Field>, names: &[String]) {
    let is_double_spaced = column.windows(2).all(|pair| pair.iter().any(Field::is_absent));
    let first = column.iter().position(|field| !field.is_absent()).unwrap_or(column.len());
    column.drain(..first);
    while column.pop_if(|field| field.is_absent()).is_some() {}
    if names.is_empty() || is_double_spaced {
        column.retain(|field| !field.is_absent());
    }
}

/// Cuts a row at a comment that follows a number, or that a tab sets apart.
fn without_comment(mut row: Record, delimiter: char) -> Record {
    for place in 0..row.fields.len() {
        let field = &mut row.fields[place];
        let before = field.text.split_once(" #").map(|(before, _)| before.trim());
        if let Some(number) = before.filter(|before| is_number(before) && !field.quoted) {
            field.text = number.to_owned().into();
            row.fields.truncate(place + 1);
            break;
        }
        if delimiter == '\t' && !field.quoted && field.text.starts_with("# ") {
            row.fields[place..].iter_mut().for_each(|field| field.text = "".into());
            break;
        }
    }
    row
}

/// The columns that only titles have anything in, as when two tabs part the cells.
fn unused_columns(top: &[Record]) -> Vec<bool> {
    let filled = |row: &Record| row.cells().filter(|cell| !cell.is_empty()).count();
    let rows = top.iter().filter(|row| filled(row) > 1 || row.cells().any(is_number)).collect_vec();
    let is_unused = |place: usize| rows.iter().all(|row| row.cell(place).is_empty());
    (0..rows.iter().map(|row| row.width()).max().unwrap_or(0)).map(is_unused).collect()
}
