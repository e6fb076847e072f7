//! Terms that run down a column: one number a line, a b-file, or a table with a header.

use super::at_line;
use super::number::{self, Collected, is_ellipsis, is_meant_as_number};
use super::records::{Record, Records, delimiter};
use crate::Result;
use crate::error::{excerpt, invalid};
use crate::sequence::Terms;
use crate::table::find_column;
use itertools::Itertools;
use num_traits::ToPrimitive;

/// The header and the first rows must be within so many lines that hold something.
const LOOKAHEAD: usize = 200;

struct Columns {
    /// Where the data start among the rows that hold something.
    first_row: usize,
    width: usize,
    index: Option<usize>,
    value: usize,
    /// The gaps of x and y end in an empty cell by their nature.
    may_end_empty: bool,
    /// How many such columns stand last. In aligned text, their empty cells leave no trace.
    last_gaps: usize,
}

pub(super) fn read(text: &str, column: Option<&str>, offset: Option<i64>) -> Result<Terms> {
    let delimiter = delimiter(text);
    let rows = Records::new(text, delimiter).filter_ok(|row| row.width() > 0);
    let top: Vec<Record> = rows.clone().take(LOOKAHEAD).try_collect()?;
    let columns = choose_columns(&top, delimiter, column)?;

    let (mut terms, mut first, mut expected) = (Collected::default(), offset, None);
    let mut rows = rows.skip(columns.first_row).peekable();
    while let Some(row) = rows.next().transpose()? {
        let is_last = rows.peek().is_none();
        if is_last && row.names().iter().all(|cell| is_ellipsis(cell)) {
            break;
        }
        let lacks_gaps = is_last && delimiter == ' ' && row.fields.len() + columns.last_gaps == columns.width;
        if row.width() > columns.width || (row.fields.len() < columns.width && !lacks_gaps) {
            let found = row.width();
            return Err(at_line(
                row.line,
                format!("there are {found} cells here, but {} in the rows before", columns.width),
            ));
        }
        if is_last
            && columns.may_end_empty
            && row.fields.get(columns.value).is_none_or(|cell| cell.text.is_empty())
        {
            break;
        }
        if let Some(index) = columns.index {
            let index = number::parse(&row.fields[index].text, row.line)?;
            let index = index.to_i64().ok_or_else(|| at_line(row.line, "the index is too large"))?;
            match (expected, offset) {
                (Some(expected), _) if index != expected => {
                    return Err(at_line(
                        row.line,
                        format!(
                            "the index is {index} where {expected} should follow; indices must have no gap"
                        ),
                    ));
                }
                (None, Some(offset)) if offset != index => {
                    return Err(at_line(
                        row.line,
                        format!("the indices start at {index}, but the offset given is {offset}"),
                    ));
                }
                _ => {}
            }
            (first, expected) = (first.or(Some(index)), Some(index.saturating_add(1)));
        }
        terms.push(number::parse(&row.fields[columns.value].text, row.line)?);
    }
    terms.finish(first.unwrap_or(1))
}

fn is_data(row: &Record, delimiter: char) -> bool {
    let cells = row.names();
    let numbers = cells.iter().filter(|cell| is_meant_as_number(cell)).count();
    is_meant_as_number(cells[0]) || (delimiter != ' ' && 2 * numbers >= cells.len())
}

fn choose_columns(top: &[Record], delimiter: char, column: Option<&str>) -> Result<Columns> {
    // A title may hold numbers, but then it is not as wide as the rows below it.
    let starts_data = |at: usize| {
        let is_title = || {
            top.get(at + 1).is_some_and(|next| !is_data(next, delimiter) && next.width() != top[at].width())
        };
        is_data(&top[at], delimiter)
            && !(is_title() && top.len() > at + 2 && top[at + 2].width() != top[at].width())
    };
    let first_data = (0..top.len()).find(|&at| starts_data(at));
    let has_name = |row: &Record, name: &str| {
        row.names().iter().any(|cell| cell.to_lowercase() == name.trim().to_lowercase())
    };
    let named = column.filter(|name| !is_meant_as_number(name)).and_then(|name| {
        top.iter().take(first_data.map_or(top.len(), |at| at + 1)).rposition(|row| has_name(row, name))
    });
    let first_row = named
        .map(|header| header + 1)
        .or(first_data)
        .ok_or_else(|| invalid!("the input holds no numbers"))?;
    let above = first_row.checked_sub(1).map(|at| &top[at]);
    let row = top.get(first_row).ok_or_else(|| invalid!("the input holds no numbers below its header"))?;

    let header = above.filter(|above| {
        named.is_some() || above.width() == row.width().max(row.fields.len().min(above.width()))
    });
    let names = header.map(Record::names).unwrap_or_default();
    let width = if header.is_some() { names.len() } else { row.width() };
    let index = find_column(&names, "n").ok().filter(|_| width > 1);
    let counts_up = || {
        let indices =
            top[first_row..].iter().take(3).map(|row| row.fields[0].text.parse::<i64>().ok()).collect_vec();
        indices.len() == 3
            && indices
                .windows(2)
                .all(|two| two[0].is_some() && two[0].and_then(|n| n.checked_add(1)) == two[1])
    };
    // Two words above a b-file are its title, unless they look like the names of coordinates.
    let is_bfile = width == 2
        && match (header, delimiter) {
            (None, ' ' | '\t') => true,
            (None, _) => counts_up(),
            (Some(_), _) => delimiter == ' ' && names[0].len() > 1 && counts_up(),
        };
    if header.is_none() && column.is_none() && width == 2 {
        refuse_thousands(&top[first_row..], delimiter)?;
    }
    let (index, value) = match (column, header, index) {
        (Some(name), Some(_), _) => (index, find_column(&names, name)?),
        (Some(name), None, _) => match name.trim().parse::<usize>() {
            Ok(number) if (1..=width).contains(&number) => (None, number - 1),
            _ => {
                return Err(at_line(
                    row.line,
                    format!(
                        "no header names a column `{}`; choose one by number, from 1 to {width}",
                        excerpt(name)
                    ),
                ));
            }
        },
        (None, ..) if width == 1 => (None, 0),
        (None, _, Some(index)) if width == 2 => (Some(index), 1 - index),
        (None, ..) if is_bfile => (Some(0), 1),
        (None, ..) => {
            let listed = if names.is_empty() {
                format!("1 to {width}")
            } else {
                names.iter().take(20).map(|name| excerpt(name)).join(", ")
            };
            let line = header.unwrap_or(row).line;
            return Err(at_line(
                line,
                format!("there are several columns ({listed}); choose one with --column"),
            ));
        }
    };
    let is_gap = |name: &&str| ["dx", "dy"].contains(&name.to_lowercase().as_str());
    let last_gaps = names.iter().copied().rev().take_while(is_gap).count();
    Ok(Columns {
        first_row,
        width,
        index,
        value,
        may_end_empty: names.get(value).is_some_and(is_gap),
        last_gaps,
    })
}

/// `1,234` and `1 007` look like an index and a term, but may be one number.
fn refuse_thousands(rows: &[Record], delimiter: char) -> Result<()> {
    let groups = || rows.iter().map(|row| row.fields.get(1).map_or("", |field| &field.text));
    let are_groups = groups().all(|cell| cell.len() == 3 && cell.bytes().all(|byte| byte.is_ascii_digit()));
    if are_groups && (delimiter == ',' || groups().any(|cell| cell.starts_with('0'))) {
        let problem = "these may be numbers with a thousands separator; write them without, or add a header";
        return Err(at_line(rows[0].line, problem));
    }
    Ok(())
}
