//! A whole table from any form that terms are read from.

use super::body::{Body, Layout};
use super::columns::is_remark;
use super::csv::typed;
use super::markup::{self, Row};
use super::number::is_number;
use super::records::{Field, Record};
use super::sheet::is_called;
use super::{aligned, at_line, comments, printed, text};
use crate::Result;
use crate::budget::admit;
use crate::table::Table;
use crate::text::digits::ascii_digits;
use itertools::Itertools;
use std::path::Path;

/// What a table takes while it is read, for each byte of its text.
const BYTES_PER_BYTE: u128 = 48;

/// Reads a table from a file of up to 256 MB: any that mexlab writes, a workbook, or a list of
/// pairs.
///
/// Two columns with no names are `n` and `value` if the first counts up, and else `x` and `y`.
/// Three are `n`, `x` and `y` if the first counts up. Others are numbered from 1.
pub fn read_table(path: impl AsRef<Path>) -> Result<Table> {
    parse_table(&text::read_file(path.as_ref())?)
}

/// Like [`read_table`], from text.
///
/// ```
/// use mexlab::prelude::*;
///
/// let table = Queen::wythoff(1)?.pairs(5)?.table()?;
/// assert_eq!(input::parse_table(&table.render(Format::Latex)?)?, table);
/// assert_eq!(input::parse_table("[(1, 2), (3, 5)]")?.names(), ["x", "y"]);
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn parse_table(text: &str) -> Result<Table> {
    text::admit_numbers(text)?;
    if super::is_json(text) {
        return of_body(Body::of_lists(printed::read_whole(text)?), true);
    }
    if !super::is_plain_csv(text) {
        admit("this table", "a size in bytes of", text.len(), |bytes| bytes * BYTES_PER_BYTE)?;
        if let Some(rows) = markup::rows(text)?.or_else(|| aligned::rows(text)) {
            return if is_headed(&rows) {
                of_rows(rows)
            } else {
                of_plain(&markup::as_text(&rows))
            };
        }
    }
    if super::is_delimited(text) {
        Table::parse_csv(text).and_then(with_plain_names)
    } else {
        of_plain(text)
    }
}

fn of_plain(text: &str) -> Result<Table> {
    let text = ascii_digits(text);
    of_body(super::find_body(&comments::removed(&text), None)?, false)
}

/// Whether the first row holds a name for each column.
fn is_headed(rows: &[Row]) -> bool {
    rows.first().is_some_and(|header| {
        header.cells.iter().all(|cell| !is_number(cell))
            && rows.iter().all(|row| row.cells.len() == header.cells.len())
    })
}

fn of_rows(mut rows: Vec<Row>) -> Result<Table> {
    let Row { line, cells: names } = rows.remove(0);
    let record = |Row { line, cells }| {
        let fields =
            cells.into_iter().map(|cell| Field { text: cell.into(), quoted: false }).collect();
        Ok(Record { line, fields, is_indented: false })
    };
    let (width, rows) = (names.len(), Box::new(rows.into_iter().map(record)));
    of_body(Body { names, width, layout: Layout::Table('\t'), line, top: Vec::new(), rows }, false)
}

fn of_body(body: Body, has_nulls: bool) -> Result<Table> {
    let counts_up = body.counts_up(usize::MAX);
    let Body { mut names, width, rows, .. } = body;
    if names.is_empty() || names.iter().all(|name| is_number(name)) {
        let usual: &[&str] = match (width, counts_up) {
            (1, _) => &["value"],
            (2, true) => &["n", "value"],
            (2, false) => &["x", "y"],
            (3, true) => &["n", "x", "y"],
            _ => &[],
        };
        names = (0..width)
            .map(|place| usual.get(place).map_or((place + 1).to_string(), |&name| name.into()))
            .collect();
    }
    let mut rows: Vec<Record> = rows.try_collect()?;
    let is_below_table = |row: &mut Record| {
        row.is_ellipsis() || (row.fields.len() != width && is_remark(row, width))
    };
    while rows.pop_if(is_below_table).is_some() {}
    let mut columns = vec![Vec::new(); width];
    for row in rows {
        if row.width() > width {
            return Err(at_line(
                row.line,
                format!("there are {} cells here, but {width} in the rows before", row.width()),
            ));
        }
        let is_filled = |field: &Field| {
            field.quoted || !(field.text.is_empty() || has_nulls && field.text == "null")
        };
        let mut fields = row.fields.into_iter();
        for column in &mut columns {
            column.push(fields.next().filter(is_filled).map(|field| (field, row.line)));
        }
    }
    let mut table = Table::new();
    for (name, cells) in names.iter().zip(columns) {
        table = table.with_values(name, typed(&cells, |text| text)?)?;
    }
    with_plain_names(table)
}

/// Calls the columns `x_n` and `y_n` by the names that a figure looks for.
fn with_plain_names(table: Table) -> Result<Table> {
    let names = table.names();
    let place_of =
        |wanted: &str| names.iter().positions(|name| is_called(name, wanted)).exactly_one().ok();
    let (Some(x), Some(y)) = (place_of("x"), place_of("y")) else { return Ok(table) };
    if names[x].eq_ignore_ascii_case("x") {
        return Ok(table);
    }
    let mut renamed = Table::new();
    for (place, &name) in names.iter().enumerate() {
        let plain = [(x, "x"), (y, "y")]
            .iter()
            .find(|known| known.0 == place)
            .map_or(name, |known| known.1);
        renamed = renamed.with_values(plain, table.values(name)?.clone())?;
    }
    Ok(renamed)
}
