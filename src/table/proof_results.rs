//! The tables of proofs, automata and the rows that they list.

use super::tabular::clamped;
use super::{Table, Tabular};
use crate::Result;
use crate::proof::{Automaton, Bounds, Ends, PlaneSubstitution, Proof, Rows};
use crate::queen::BigSquare;
use crate::rules::names;
use num_bigint::BigInt;
use std::ops::Range;

impl Tabular for Proof {
    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }

    fn row_count(&self) -> usize {
        self.theorems().len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let theorems = self.theorems()[clamped(rows, self.row_count())].iter();
        let witnesses =
            theorems.clone().map(|theorem| theorem.verdict().witness().map(ToString::to_string));
        let table = Table::new()
            .with("verdict", theorems.clone().map(|theorem| theorem.verdict().word()))?
            .with("numeration", theorems.clone().map(|_| self.numeration()))?
            .with("states", theorems.clone().map(|_| self.states().map(|states| states as i64)))?
            .with("statement", theorems.clone().map(|theorem| theorem.statement()))?
            .with("witness", witnesses.map(|witness| witness.filter(|text| !text.is_empty())))?;
        let table =
            table.with_formulas("statement", theorems.map(|theorem| Some(theorem.latex().into())));
        Ok(table.source(format!("{}: what is proved", self.subject())))
    }
}

impl Tabular for Bounds {
    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        Some(self.proof())
    }

    fn row_count(&self) -> usize {
        2
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let column = |ends: Option<Ends>, side: usize| {
            let lag = ends.map(|ends| ends.lag[side] as f64);
            let beam = ends.map(|ends| Ends::in_units(ends.beam)[side]);
            [lag, beam][rows.clone()].to_vec()
        };
        let proved = self.proved().map(|proved| proved.1);
        let table = Table::new()
            .with("quantity", ["lag", "beam"][rows.clone()].to_vec())?
            .with("lower", column(proved, 0))?
            .with("upper", column(proved, 1))?
            .with("least_seen", column(self.seen, 0))?
            .with("greatest_seen", column(self.seen, 1))?
            .with("verdict", rows.clone().map(|_| self.verdict().word()))?;
        Ok(table.source(format!("{}: bounds", self.proof().subject())))
    }
}

/// A state with no transition has a row of its own, so that each state shows whether it accepts.
impl Tabular for Automaton {
    fn row_count(&self) -> usize {
        transitions(self).len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let all = transitions(self);
        let rows = all[clamped(rows, all.len())].iter();
        let mut table = Table::new()
            .with("state", rows.clone().map(|row| row.0 as i64))?
            .with("accepting", rows.clone().map(|row| self.is_accepting(row.0)))?;
        for (pile, name) in names::columns(self.piles()).iter().enumerate() {
            table = table.with(name, rows.clone().map(|row| row.1.map(|arrow| arrow[pile])))?;
        }
        let table = table.with("next", rows.map(|row| row.1.map(|[.., next]| next)))?;
        Ok(table.source(&self.source))
    }
}

fn transitions(automaton: &Automaton) -> Vec<(usize, Option<[i64; 5]>)> {
    let (mut rows, mut has_row) = (Vec::new(), vec![false; automaton.states()]);
    for arrow in automaton.transitions() {
        let [x, y, z, x4] = arrow.digits().map(i64::from);
        rows.push((arrow.from, Some([x, y, z, x4, arrow.to as i64])));
        has_row[arrow.from] = true;
    }
    rows.extend(
        (0..automaton.states()).filter(|&state| !has_row[state]).map(|state| (state, None)),
    );
    rows.sort_unstable();
    rows
}

impl Tabular for PlaneSubstitution {
    fn row_count(&self) -> usize {
        self.images().len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let letters = clamped(rows, self.row_count());
        let table = Table::new()
            .with("letter", letters.clone().map(|letter| letter as i64))?
            .with("image", letters.clone().map(|letter| self.written(letter)))?
            .with("code", letters.map(|letter| i64::from(self.coding()[letter])))?;
        Ok(table.source(&self.source))
    }
}

/// The columns are those of [`Pairs`](crate::queen::Pairs).
impl Tabular for Rows {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.len());
        let gaps = |value: fn(&BigSquare) -> &BigInt| {
            rows.clone().map(move |row| Some(value(self.get(row + 1)?) - value(&self[row])))
        };
        let table = Table::new()
            .with("n", rows.clone().map(|row| BigInt::from(self.first) + row))?
            .with("x", rows.clone().map(|row| self[row].x.clone()))?
            .with("y", rows.clone().map(|row| self[row].y.clone()))?
            .with("diff", rows.clone().map(|row| &self[row].y - &self[row].x))?
            .with("dx", gaps(|square| &square.x))?
            .with("dy", gaps(|square| &square.y))?;
        Ok(table.source(&self.source))
    }
}
