//! Every result as named, typed columns, and every output format written once for them.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let pairs = Queen::wythoff(1)?.pairs(3)?.table()?.select(&["n", "x", "y"])?;
//! assert_eq!(pairs.render(Format::Csv)?, "n,x,y\n0,0,0\n1,1,2\n2,3,5\n");
//! let latex = pairs.caption("Pink squares").transposed().render(Format::Latex)?;
//! assert!(latex.contains("\\toprule"));
//! # Ok::<(), mexlab::Error>(())
//! ```

mod conjecture_results;
mod format;
#[cfg(feature = "polars")]
mod frame;
mod game_results;
mod heap_results;
mod look;
mod number;
mod proof_results;
mod queen_results;
mod reshape;
mod tabular;
mod values;

pub use format::{Format, write};
pub use tabular::Tabular;
pub use values::{Cell, Scalar};

pub(crate) use format::csv::{reads_as_text, unguarded};
pub(crate) use reshape::titles_of;
pub(crate) use tabular::{batches, whole};
pub(crate) use values::Values;

use crate::Result;
use crate::error::{excerpt, invalid};
use crate::sequence::Terms;
use itertools::Itertools;
use look::Look;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// Named columns of equal length. Two tables are equal when their names and cells are.
#[derive(Clone, Default)]
pub struct Table {
    columns: Vec<(String, Values)>,
    pub(crate) source: String,
    look: Look,
    /// The LaTeX of the columns that hold mexlab's own formulas, by their names.
    formulas: BTreeMap<String, Values>,
    /// For the rows of one panel, those of all panels, so that histograms get the same bins.
    pub(crate) all_panels: Option<std::sync::Arc<Table>>,
}

impl Table {
    /// A table with no columns.
    pub fn new() -> Table {
        Table::default()
    }

    /// Adds a column of integers, big integers, floats, booleans or text, or of options of these.
    pub fn with(self, name: &str, cells: impl IntoIterator<Item: Scalar>) -> Result<Table> {
        self.with_values(name, Scalar::gather(cells))
    }

    /// The names of the columns.
    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.0.as_str()).collect()
    }

    /// The cells of one column. Letter case matters only between names that differ in nothing else.
    pub fn column(&self, name: &str) -> Result<Vec<Cell<'_>>> {
        let values = self.values(name)?;
        Ok((0..values.len()).map(|row| values.cell(row)).collect())
    }

    /// These columns, in this order.
    pub fn select(&self, names: &[&str]) -> Result<Table> {
        let mut table =
            Table { source: self.source.clone(), look: self.look.clone(), ..Table::new() };
        for name in names {
            let (name, values) = &self.columns[find_column(&self.names(), name)?];
            table
                .formulas
                .extend(self.formulas.get(name).map(|latex| (name.clone(), latex.clone())));
            table = table.with_values(name, values.clone())?;
        }
        Ok(table)
    }

    /// An integer column as a sequence, indexed by the column `n` if there is one and else from 1.
    /// Empty cells at the end, as in `dx`, are left out.
    pub fn terms(&self, name: &str) -> Result<Terms> {
        let mut cells = self.column(name)?;
        while cells.pop_if(|cell| *cell == Cell::Empty).is_some() {}
        let integer = |(row, cell): (usize, &Cell)| {
            cell.integer()
                .ok_or_else(|| invalid!("row {} of column {name} holds no integer", row + 1))
        };
        let values = cells.iter().enumerate().map(integer).try_collect()?;
        let Ok(indices) = self.column("n") else { return Terms::new_big(1, values) };
        let first = if let Some(&Cell::Int(first)) = indices.first() { first } else { 1 };
        let is_in_step =
            |row: usize| first.checked_add(row as i64).map(Cell::Int) == Some(indices[row]);
        match (0..indices.len()).find(|&row| !is_in_step(row)) {
            Some(row) => {
                Err(invalid!("column n must count up by one, but breaks at row {}", row + 1))
            }
            None => Terms::new_big(first, values),
        }
    }

    /// This table with a first column that holds the same text in each row.
    pub fn keyed(mut self, name: &str, key: &str) -> Result<Table> {
        let rows = self.row_count();
        self = self.with(name, std::iter::repeat_n(key, rows))?;
        self.columns.rotate_right(1);
        Ok(self)
    }

    /// Adds the rows of a table that has the same columns.
    pub fn append(&mut self, other: Table) -> Result<()> {
        if self.columns.is_empty() {
            *self = other;
            return Ok(());
        }
        let same_kinds = self
            .columns
            .iter()
            .zip(&other.columns)
            .all(|(mine, theirs)| mine.1.can_join(&theirs.1));
        if self.names() != other.names() || !same_kinds {
            return Err(invalid!(
                "tables can be joined only if their columns have the same names and types"
            ));
        }
        self.formulas.retain(|name, _| other.formulas.contains_key(name));
        for (name, mine) in &mut self.formulas {
            mine.append(other.formulas[name].clone());
        }
        self.columns
            .iter_mut()
            .zip(other.columns)
            .for_each(|(mine, theirs)| mine.1.append(theirs.1));
        self.source = crate::text::provenance::join([&*self.source, &*other.source]);
        Ok(())
    }

    /// Sets the rules and range that LaTeX and figures record. A result knows its own; a data frame
    /// does not.
    #[must_use]
    pub fn source(self, source: impl Into<String>) -> Table {
        Table { source: source.into(), ..self }
    }

    /// Cuts long text for the screen, and says how much is left out.
    pub(crate) fn shorten_text(&mut self, longest: usize) {
        for (name, values) in &mut self.columns {
            let Values::Text(cells) = values else { continue };
            // Half a formula could not be read.
            if self.look.styles.get(name).is_some_and(|style| style.is_math) {
                continue;
            }
            for text in cells.iter_mut().flatten() {
                if let Some((end, _)) = text.char_indices().nth(longest) {
                    let notice = format!("… ({} more characters)", text[end..].chars().count());
                    text.replace_range(end.., &notice);
                }
            }
        }
    }

    pub(crate) fn values(&self, name: &str) -> Result<&Values> {
        Ok(&self.columns[find_column(&self.names(), name)?].1)
    }

    pub(crate) fn with_values(mut self, name: &str, values: Values) -> Result<Table> {
        if self.columns.iter().any(|column| column.0 == name) {
            return Err(invalid!("the table already has a column `{}`", excerpt(name)));
        }
        if !self.columns.is_empty() && values.len() != self.row_count() {
            let (name, rows) = (excerpt(name), self.row_count());
            return Err(invalid!(
                "column `{name}` has {} cells, but the table has {rows} rows",
                values.len()
            ));
        }
        self.columns.push((name.into(), values));
        Ok(self)
    }

    /// A table with the same settings, whose columns are made from these.
    fn with_each_column(&self, make: impl Fn(&Values) -> Values) -> Table {
        Table {
            all_panels: self.all_panels.clone(),
            columns: self
                .columns
                .iter()
                .map(|(name, values)| (name.clone(), make(values)))
                .collect(),
            formulas: self
                .formulas
                .iter()
                .map(|(name, values)| (name.clone(), make(values)))
                .collect(),
            source: self.source.clone(),
            look: self.look.clone(),
        }
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.columns.iter().map(move |column| column.1.cell(row))
    }
}

/// Finds a name exactly, or else in another letter case.
pub(crate) fn find_column(names: &[&str], wanted: &str) -> Result<usize> {
    let exact = names.iter().positions(|&name| name == wanted).collect_vec();
    let loose =
        names.iter().positions(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    let listed = || names.iter().take(20).map(|name| excerpt(name)).join(", ");
    match if exact.is_empty() { loose.collect() } else { exact }[..] {
        [only] => Ok(only),
        [] => {
            Err(invalid!("there is no column `{}`; the columns are {}", excerpt(wanted), listed()))
        }
        _ => Err(invalid!("several columns are called `{}`: {}", excerpt(wanted), listed())),
    }
}

impl Tabular for Table {
    fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.1.len())
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = tabular::clamped(rows, self.row_count());
        Ok(self.with_each_column(|values| values.slice(rows.clone())))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        let same_row = |row: usize| self.row(row).eq(other.row(row));
        self.names() == other.names()
            && self.row_count() == other.row_count()
            && (0..self.row_count()).all(same_row)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Format::Text).unwrap_or_else(|error| error.to_string()))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
