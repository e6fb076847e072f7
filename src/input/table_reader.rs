//! A whole table from any form that terms are read from.

use super::body::Body;
use super::header::{self, LOOKAHEAD};
use super::number::{is_meant_as_number, is_number};
use super::reading::{TableReading, skipped_lines};
use super::records::Field;
use super::sheet::is_called;
use super::source::Source;
use super::{comments, rule_sets};
use crate::Result;
use crate::error::excerpt;
use crate::table::Table;
use crate::text::digits::ascii_digits;
use itertools::Itertools;
use std::path::Path;

/// Reads a table from a file of up to 256 MB: any that mexlab writes, a workbook, or a list of
/// pairs.
///
/// Two columns with no names are `n` and `value` if the first counts up, and else `x` and `y`.
/// Three are `n`, `x` and `y` if the first counts up. Others are numbered from 1.
pub fn read_table(path: impl AsRef<Path>) -> Result<Table> {
    Ok(TableReader::new().load(path)?.table)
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
    Ok(TableReader::new().load_source(Source::of_text(text)?, Path::new(""))?.table)
}

impl Table {
    /// Reads a CSV or TSV file of up to 256 MB. A table that mexlab saved comes back equal.
    pub fn read_csv(path: impl AsRef<Path>) -> Result<Table> {
        of_csv(&Source::of_file(path.as_ref(), None, is_meant_as_number)?)
    }

    /// Like [`Table::read_csv`], from text.
    pub fn parse_csv(text: &str) -> Result<Table> {
        of_csv(&Source::of_text(text)?)
    }
}

fn of_csv(source: &Source) -> Result<Table> {
    TableReader::new().table_of(&Body::of_csv(&source.text)?, source, &mut Vec::new())
}

/// Like [`read_table`], with a choice of sheet and an account of what was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableReader {
    sheet: Option<String>,
    needed: Vec<String>,
}

impl TableReader {
    /// A reader that needs every column.
    pub fn new() -> TableReader {
        TableReader::default()
    }

    /// Chooses a sheet of a workbook by its name, or by its number from 1.
    #[must_use]
    pub fn sheet(self, name: &str) -> TableReader {
        TableReader { sheet: Some(name.into()), ..self }
    }

    /// Names the columns that will be used. Any other that cannot be read, such as one of dates, is
    /// left out.
    #[must_use]
    pub fn needing(self, names: &[&str]) -> TableReader {
        TableReader { needed: names.iter().map(|&name| name.into()).collect(), ..self }
    }

    /// Reads a file of up to 256 MB.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<TableReading> {
        let source = Source::of_file(path.as_ref(), self.sheet.as_deref(), is_meant_as_number)?;
        self.load_source(source, path.as_ref())
    }

    /// Reads a table's column `rules`, or a file with one rule set on each line.
    #[doc(hidden)]
    pub fn load_rules(&self, path: impl AsRef<Path>) -> Result<TableReading> {
        let is_filled = |cell: &str| !cell.is_empty();
        let source = Source::of_file(path.as_ref(), self.sheet.as_deref(), is_filled)?;
        rule_sets::read(source, path.as_ref())
    }

    fn load_source(&self, source: Source, path: &Path) -> Result<TableReading> {
        let source = source.without_markup()?;
        // Where separators or quotes mark the cells, their text stays as it is.
        let is_marked = header::is_json(&source.text) || header::is_delimited(&source.text);
        let tidied =
            (!is_marked).then(|| comments::removed(&ascii_digits(&source.text)).into_owned());
        let text = tidied.as_deref().unwrap_or(&source.text);
        let mut body = Body::find(text, self.needed.first().map(String::as_str))?;
        give_usual_names(&mut body);
        let mut notes =
            [source.notes.clone(), skipped_lines(&source.text, text, &body.lines)].concat();
        let table = self.table_of(&body, &source, &mut notes)?;
        Ok(TableReading::new(table, path, &notes))
    }

    fn table_of(&self, body: &Body, source: &Source, notes: &mut Vec<String>) -> Result<Table> {
        let mut table = Table::new();
        for (name, column) in body.names.iter().zip(&body.columns) {
            let is_named = self.needed.iter().any(|wanted| is_called(name, wanted));
            let values = || {
                source.refuse_fault(&Field::plain(name, *body.lines.start()))?;
                column.iter().try_for_each(|field| source.refuse_fault(field))?;
                if is_named {
                    body.refuse_thousands(column)?;
                }
                body.typed(column)
            };
            match values() {
                Ok(values) => table = table.with_values(body.as_written(name), values)?,
                Err(error) if is_named || self.needed.is_empty() => return Err(error),
                Err(error) => {
                    notes.push(format!("Skipped the column `{}` at {error}", excerpt(name)))
                }
            }
        }
        Ok(table)
    }
}

/// Names the columns that have none, and calls `x_n` and `y_n` by the names that a figure looks for.
fn give_usual_names(body: &mut Body) {
    if body.names.iter().all(|name| is_number(name)) {
        let usual: &[&str] = match (body.columns.len(), body.counts_up(LOOKAHEAD)) {
            (1, _) => &["value"],
            (2, true) => &["n", "value"],
            (2, false) => &["x", "y"],
            (3, true) => &["n", "x", "y"],
            _ => &[],
        };
        let name = |place: usize| usual.get(place).map_or((place + 1).to_string(), |&it| it.into());
        body.names = (0..body.columns.len()).map(name).collect();
    }
    let place = |wanted: &str| {
        body.names.iter().positions(|name| is_called(name, wanted)).exactly_one().ok()
    };
    if let (Some(x), Some(y)) = (place("x"), place("y"))
        && !body.names[x].eq_ignore_ascii_case("x")
    {
        body.names[x] = "x".into();
        body.names[y] = "y".into();
    }
}
