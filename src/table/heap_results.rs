//! The tables of any number of piles.

use super::tabular::clamped;
use super::{Table, Tabular};
use crate::Result;
use crate::conjecture::Period;
use crate::heaps::{Comparison, Cube, HeapMove, HeapPeriod, HeapValues, Outcomes, Positions};
use crate::rules::names;
use std::ops::Range;

fn piles<'a>(count: usize, positions: impl Iterator<Item = &'a [i64]> + Clone) -> Result<Table> {
    let mut table = Table::new();
    for (place, name) in names::columns(count).iter().enumerate() {
        table = table.with(name, positions.clone().map(|position| position[place]))?;
    }
    Ok(table)
}

impl Tabular for HeapValues {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.len());
        let table = Table::new().with("n", rows.clone().map(|pile| pile as i64))?;
        Ok(table.with("value", self.between(rows))?.source(self.source()))
    }
}

impl HeapValues {
    /// One row: `count,max,sum`.
    pub fn summary(&self) -> Result<Table> {
        let table = Table::new().with("count", [self.len()])?.with("max", [self.iter().max()])?;
        Ok(table.with("sum", [self.iter().sum::<i64>()])?.source(self.source()))
    }
}

impl Tabular for HeapPeriod {
    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }

    fn row_count(&self) -> usize {
        1
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, 1);
        let field = |field: fn(Period) -> i64| rows.clone().map(move |_| self.period.map(field));
        let table = Table::new()
            .with("preperiod", field(|found| found.preperiod as i64))?
            .with("period", field(|found| found.period as i64))?
            .with("saltus", field(|found| found.saltus))?
            .with("verdict", rows.clone().map(|_| self.verdict.word()))?;
        Ok(table
            .source(format!("{}: the period, from the first {} values", self.rules, self.count)))
    }
}

impl Tabular for Vec<HeapMove> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let moves = self[clamped(rows, self.len())].iter();
        Table::new()
            .with("pile", moves.clone().map(|one| one.pile as i64))?
            .with("size", moves.clone().map(|one| one.size))?
            .with("taken", moves.clone().map(|one| one.taken))?
            .with("larger", moves.clone().map(|one| one.left[0]))?
            .with("smaller", moves.map(|one| one.left[1]))
    }
}

impl Tabular for Positions {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let positions = self.iter().skip(rows.start).take(rows.len());
        Ok(piles(self.piles(), positions)?.source(self.source()))
    }
}

impl Tabular for Vec<[i64; 3]> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        piles(3, self[clamped(rows, self.len())].iter().map(|position| &position[..]))
    }
}

impl Tabular for Cube {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let cells: Vec<_> = self.iter_from(rows.start).take(rows.len()).collect();
        let table = piles(self.piles(), cells.iter().map(|(position, _)| &position[..]))?;
        Ok(table.with("value", cells.iter().map(|&(_, value)| value))?.source(self.source()))
    }
}

impl Tabular for Outcomes {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let cells: Vec<_> = self.iter_from(rows.start).take(rows.len()).collect();
        let table = piles(self.piles(), cells.iter().map(|(position, _)| &position[..]))?;
        let classes = cells.iter().map(|(_, class)| class.to_string());
        Ok(table.with("outcome", classes)?.source(self.source()))
    }
}

impl Tabular for Comparison {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = self[clamped(rows, self.len())].iter();
        let classes = |game: usize| rows.clone().map(move |(_, classes)| classes[game].to_string());
        let table = piles(self.piles, rows.clone().map(|(position, _)| &position[..]))?;
        Ok(table.with("first", classes(0))?.with("second", classes(1))?.source(&self.source))
    }
}

impl Cube {
    /// One row: `size,max,sum`.
    pub fn summary(&self) -> Result<Table> {
        let table = Table::new().with("size", [self.size()])?.with("max", [self.max()])?;
        Ok(table.with("sum", [self.sum()])?.source(self.source()))
    }
}
