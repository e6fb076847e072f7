use super::{Format, Table, write};
use crate::budget::admit;
use crate::{Result, file};
use std::ops::Range;
use std::path::Path;

/// Rows in a batch: few enough for the cache, and enough to hide each batch's cost.
pub(super) const BATCH: usize = 8192;

/// A result that is a table: it can be saved in any format, plotted, or made a data frame.
///
/// ```
/// use mexlab::prelude::*;
///
/// let pairs = Queen::wythoff(1)?.pairs(2)?;
/// assert_eq!(pairs.table()?.select(&["x", "y"])?.render(Format::Csv)?, "x,y\n0,0\n1,2\n");
/// # Ok::<(), mexlab::Error>(())
/// ```
pub trait Tabular {
    /// How many rows the table has.
    fn row_count(&self) -> usize;

    /// Those of these rows that exist.
    fn rows(&self, rows: Range<usize>) -> Result<Table>;

    /// Lets a notebook find the results that have a display of their own, also inside a `Result`.
    #[doc(hidden)]
    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        None
    }

    /// The whole table.
    fn table(&self) -> Result<Table>
    where
        Self: Sized,
    {
        whole(self)
    }

    /// The table in pieces, for [`write()`]. There is always a first one, which names the columns.
    fn batches(&self) -> impl Iterator<Item = Result<Table>>
    where
        Self: Sized,
    {
        batches(self)
    }

    /// The table as a polars data frame. Integers past `i64` become text, with every digit.
    #[cfg(feature = "polars")]
    fn frame(&self) -> Result<polars::frame::DataFrame>
    where
        Self: Sized,
    {
        frame(self)
    }

    /// The table as text in some format.
    fn render(&self, format: Format) -> Result<String>
    where
        Self: Sized,
    {
        render(self, format)
    }

    /// Writes the table in the format that the extension names; see [`Format::of_path`].
    fn save(&self, path: impl AsRef<Path>) -> Result<()>
    where
        Self: Sized,
    {
        save(self, path.as_ref())
    }
}

// The methods above pass their work on to these, which a notebook does not compile with each cell.

pub(crate) fn whole(data: &dyn Tabular) -> Result<Table> {
    let row_bytes = 32 * data.rows(0..0)?.columns.len() as u128;
    admit("this table", "a row count of", data.row_count(), |rows| rows * row_bytes)?;
    data.rows(0..data.row_count())
}

pub(crate) fn batches(data: &dyn Tabular) -> impl Iterator<Item = Result<Table>> {
    (0..data.row_count().max(1)).step_by(BATCH).map(|first| data.rows(first..first + BATCH))
}

#[cfg(feature = "polars")]
fn frame(data: &dyn Tabular) -> Result<polars::frame::DataFrame> {
    super::frame::to_frame(whole(data)?)
}

fn render(data: &dyn Tabular, format: Format) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes, format, [whole(data)])?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn save(data: &dyn Tabular, path: &Path) -> Result<()> {
    let format = Format::of_path(path)?;
    file::write(path, |out| write(out, format, batches(data)))
}

pub(super) fn clamped(rows: Range<usize>, count: usize) -> Range<usize> {
    let end = rows.end.min(count);
    rows.start.min(end)..end
}
