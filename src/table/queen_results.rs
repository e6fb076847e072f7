//! The tables of the queen's game and of sequences.

use super::tabular::{BATCH, clamped};
use super::{Table, Tabular};
use crate::Result;
use crate::budget::admit;
use crate::queen::{BigSquare, Board, Grid, PairIter, Pairs, Quantity, Size, Square};
use crate::sequence::{Pair, Terms};
use itertools::Itertools;
use num_bigint::BigInt;
use std::ops::Range;

fn coordinates(pairs: &[Pair]) -> Result<Table> {
    Table::new()
        .with("n", pairs.iter().map(|pair| pair.n))?
        .with("x", pairs.iter().map(|pair| pair.x))?
        .with("y", pairs.iter().map(|pair| pair.y))
}

/// `next` is the row after these, from which the last gaps come.
fn with_differences(pairs: &[Pair], next: Option<&Pair>) -> Result<Table> {
    let after = |at: usize| pairs.get(at + 1).or(next);
    let gaps = |value: fn(&Pair) -> i64| {
        (0..pairs.len()).map(move |at| Some(value(after(at)?) - value(&pairs[at])))
    };
    coordinates(pairs)?
        .with("diff", pairs.iter().map(|p| p.y - p.x))?
        .with("dx", gaps(|p| p.x))?
        .with("dy", gaps(|p| p.y))
}

impl Tabular for Pairs {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let table = with_differences(&self[rows.clone()], self.get(rows.end))?;
        Ok(table.source(format!("{}: {}", self.rules, self.selection)))
    }
}

impl PairIter {
    /// The rows in pieces for [`write`](super::write()), so that any number of them fits in memory.
    /// The columns are `n,x,y`, and `diff,dx,dy` if asked for.
    pub fn batches(mut self, differences: bool) -> impl Iterator<Item = Result<Table>> {
        let mut pairs: Vec<Pair> = Vec::with_capacity(BATCH + 1);
        let mut is_first = true;
        std::iter::from_fn(move || {
            // One row more than a batch, for the batch's last gaps.
            if let Err(error) = self.fill(&mut pairs, BATCH + 1) {
                return Some(Err(error));
            }
            if !std::mem::take(&mut is_first) && pairs.is_empty() {
                return None;
            }
            let (batch, next) = pairs.split_at(pairs.len().min(BATCH));
            let table = if differences {
                with_differences(batch, next.first())
            } else {
                coordinates(batch)
            };
            pairs.drain(..batch.len());
            Some(table.map(|table| table.source(&self.source)))
        })
    }
}

fn squares(squares: impl Iterator<Item = Square> + Clone) -> Result<Table> {
    Table::new().with("x", squares.clone().map(|s| s.x))?.with("y", squares.map(|s| s.y))
}

fn board_squares(rows: Range<usize>, height: usize) -> impl Iterator<Item = Square> + Clone {
    rows.map(move |at| Square { x: (at / height) as i64, y: (at % height) as i64 })
}

impl Tabular for Vec<Square> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        squares(self[rows].iter().copied())
    }
}

impl Tabular for Vec<BigSquare> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        Table::new()
            .with("x", self[rows.clone()].iter().map(|s| s.x.clone()))?
            .with("y", self[rows].iter().map(|s| s.y.clone()))
    }
}

impl Tabular for Board {
    fn row_count(&self) -> usize {
        self.size().saturating_mul(self.size())
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let cells = board_squares(rows, self.size());
        let word = |square: Square| match self.one_sided {
            Some(_) => self.class(square).map(|class| class.to_string()),
            None => self.outcome(square).map(|outcome| outcome.to_string()),
        };
        let outcomes: Vec<String> = cells.clone().map(word).try_collect()?;
        let table = squares(cells)?.with("outcome", outcomes)?;
        Ok(table.source(format!("{}: board of size {}", self.rules, self.size())))
    }

    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }
}

impl Tabular for Grid {
    fn row_count(&self) -> usize {
        self.size().width * self.size().height
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let cells = board_squares(rows, self.size().height);
        let name = match self.quantity {
            Quantity::Grundy => "value",
            Quantity::Plies => "plies",
            Quantity::Stage => "stage",
        };
        Ok(squares(cells.clone())?
            .with(name, cells.map(|s| self.at(s.x as usize, s.y as usize)))?
            .source(self.source()))
    }

    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }
}

impl Grid {
    /// The numbers laid out as on the board: a column for each x, with home at the bottom left.
    pub fn as_board(&self) -> Result<Table> {
        let Size { width, height } = self.size();
        admit("a grid of text", "a width of", width, |width| width * (height as u128 * 64 + 128))?;
        let mut table = Table::new().with("y\\x", (0..height as i64).rev())?;
        let column = |x: usize| {
            (x.to_string(), super::Scalar::gather((0..height).rev().map(|y| self.at(x, y))))
        };
        table.columns.extend((0..width).map(column));
        Ok(table.source(self.source()))
    }

    /// One row: `size,max,sum`.
    pub fn summary(&self) -> Result<Table> {
        let size = self.size();
        let table = match size.width == size.height {
            true => Table::new().with("size", [size.width])?,
            false => Table::new().with("size", [size.to_string()])?,
        };
        Ok(table.with("max", [self.max()])?.with("sum", [self.sum()])?.source(self.source()))
    }

    pub(crate) fn source(&self) -> String {
        format!("{}: {}, size {}", self.rules, self.quantity.name(), self.size())
    }
}

impl Tabular for Terms {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let table = Table::new().with("n", rows.clone().map(|at| self.offset() + at as i64))?;
        match self.values() {
            Ok(values) => table.with("value", values[rows].iter().copied()),
            Err(_) => table.with("value", rows.map(|at| self.at(at))),
        }
    }
}

// The Wythoff array: a column for each place in its rows.
impl Tabular for Vec<Vec<BigInt>> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let width = self.iter().map(Vec::len).max().unwrap_or(0);
        (0..width).try_fold(
            Table::new().with("row", rows.clone().map(|row| row as i64 + 1))?,
            |table, place| {
                table.with(
                    &(place + 1).to_string(),
                    self[rows.clone()].iter().map(|row| row.get(place).cloned()),
                )
            },
        )
    }
}
