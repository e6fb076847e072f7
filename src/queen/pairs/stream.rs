//! Picks the quickest way to list a game's P-positions, and refuses what cannot be listed.

use super::formula;
use super::ready::Squares;
use super::selection::{Extent, Selection};
use super::sweep::{Sweep, most_bytes, most_bytes_for_count};
use super::{boxes, whole};
use crate::budget::{Meter, Task};
use crate::error::invalid;
use crate::queen::attacks::{ENDLESS, Plan};
use crate::queen::moves::Moves;
use crate::queen::rules::Lowered;
use crate::queen::{Queen, Rules, Square};
use crate::sequence::{MexPairs, Pair};
use crate::{Error, Result};
use std::fmt;

/// A list reads the clock once in so many rows.
const BETWEEN_REPORTS: i64 = 1024;
/// A recurrence remembers at most one y for each row, in a queue that doubles.
const RECURRENCE_BYTES_PER_ROW: u128 = 24;

enum Source {
    Ready(Squares),
    Recurrence { rows: MexPairs, below: Option<i64>, meter: Meter },
    Sweep { sweep: Box<Sweep>, upper_half: bool },
}

/// The selected rows, one by one. It can fail on the way, for want of memory.
pub(super) struct Rows {
    source: Source,
    /// The number of the row that the source gives next.
    n: i64,
    /// The first row that is computed, and the first that is given out.
    origin: i64,
    first: i64,
    extent: Extent,
    /// How many rows will be given out, if that is known.
    pub count: Option<u128>,
    /// Whether it is sure not to pass the memory limit.
    is_sure: bool,
    task: Task,
}

/// P-positions one by one, from [`iter_pairs`](crate::queen::QueenGame::iter_pairs).
pub struct PairIter {
    /// The rules and the selection, in words.
    pub(crate) source: String,
    rows: Rows,
}

pub(super) fn describe(game: Rules) -> String {
    format!("listing the P-positions of {game}")
}

impl Rows {
    pub fn new(game: Rules, selection: Selection, meter: &mut Meter) -> Result<Rows> {
        let computed = |squares: Vec<Square>| {
            let count = squares.len().saturating_sub(selection.first) as u128;
            let mut rows = Rows::from(Source::Ready(Box::new(squares.into_iter())), 0, selection);
            rows.count = rows.count.or(Some(count));
            rows
        };
        match game {
            Rules::Text(queen) => match queen.lowered() {
                Lowered::Shapes(moves) if selection.value == 0 => {
                    Rows::of_shapes(queen, moves, selection, meter)
                }
                Lowered::General(_) if selection.value == 0 => {
                    whole::of_conditions(queen, selection, meter).map(computed)
                }
                Lowered::Shapes(_) | Lowered::General(_) | Lowered::Any(_) => {
                    boxes::squares(queen, selection, meter).map(computed)
                }
            },
            Rules::Closure(custom) => whole::of_closure(custom, selection, meter).map(computed),
        }
    }

    fn from(source: Source, n: i64, Selection { extent, first, .. }: Selection) -> Rows {
        let first = first.min(ENDLESS as usize) as i64;
        let (count, total) = match extent {
            Extent::Count(count) => {
                (Some(count as u128), (count as u64).saturating_add((first - n) as u64))
            }
            Extent::Below(bound) => (None, bound as u64),
        };
        Rows {
            source,
            n,
            origin: n,
            first,
            extent,
            count,
            is_sure: true,
            task: Task::start("P-positions", total),
        }
    }

    fn of_shapes(
        queen: &Queen,
        moves: &Moves,
        selection: Selection,
        meter: &Meter,
    ) -> Result<Rows> {
        if let Some(a) = moves.wythoff_width() {
            let (squares, count) = formula::squares(a, selection)?;
            let first = selection.first.min(ENDLESS as usize) as i64;
            return Ok(Rows {
                count: Some(count),
                ..Rows::from(Source::Ready(squares), first, selection)
            });
        }
        let upper_half = !selection.all && moves.is_symmetric();
        let recurrence = moves.recurrence().filter(|_| upper_half);
        let (side, most_rows, sweep_bytes) = match selection.extent {
            Extent::Below(bound) => {
                let side = bound.min(ENDLESS as usize) as i64;
                Sweep::admit(moves, side, side, meter)?;
                (side, bound, most_bytes(moves, side, side))
            }
            Extent::Count(count) => {
                let rows = selection.first.saturating_add(count);
                admit_count(queen, moves)?;
                meter.admit_sweep(rows as u128)?;
                (ENDLESS, rows, most_bytes_for_count(moves, rows))
            }
        };
        let (source, bytes) = match recurrence {
            _ if side == 0 => (Source::Ready(Box::new(std::iter::empty())), 0),
            Some(rows) => {
                let below = (side < ENDLESS).then_some(side);
                let source = Source::Recurrence { rows, below, meter: meter.branch() };
                (source, most_rows as u128 * RECURRENCE_BYTES_PER_ROW)
            }
            None => {
                let sweep = Box::new(Sweep::new(moves, side, side, meter.branch())?);
                (Source::Sweep { sweep, upper_half }, sweep_bytes)
            }
        };
        Ok(Rows { is_sure: meter.has_room(bytes), ..Rows::from(source, 0, selection) })
    }

    fn report(&mut self, row: Pair) {
        self.task.reach(match self.extent {
            Extent::Count(_) => (row.n - self.origin) as u64,
            Extent::Below(_) => row.x as u64,
        });
    }

    /// Adds up to so many rows in one go, if they are ready and none has to be passed over.
    fn add_ready(&mut self, rows: &mut Vec<Pair>, most: usize) {
        let Source::Ready(squares) = &mut self.source else { return };
        if self.n < self.first {
            return;
        }
        let wanted = match self.extent {
            Extent::Count(count) => most.min(count.saturating_sub((self.n - self.first) as usize)),
            Extent::Below(_) => most,
        };
        let before = rows.len();
        squares.add_rows(rows, self.n..self.n + wanted as i64);
        if let Some(&last) = rows[before..].last() {
            self.n = last.n + 1;
            self.report(last);
        }
    }

    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Pair>> {
        loop {
            if let Extent::Count(count) = self.extent
                && (count == 0 || self.n - self.first >= count as i64)
            {
                return Ok(None);
            }
            let Some(Square { x, y }) = self.source.next_square()? else { return Ok(None) };
            let n = self.n;
            self.n += 1;
            if n % BETWEEN_REPORTS == 0 {
                self.report(Pair { n, x, y });
            }
            if n >= self.first {
                return Ok(Some(Pair { n, x, y }));
            }
        }
    }
}

impl Source {
    #[inline]
    fn next_square(&mut self) -> Result<Option<Square>> {
        match self {
            Source::Ready(squares) => Ok(squares.next_square()),
            Source::Recurrence { rows, below, meter } => {
                rows.make_room(meter)?;
                match (rows.next().map(Square::from), *below) {
                    (None, None) => Err(Error::TooLarge(
                        "these P-positions outgrow 64 bits; ask for fewer".into(),
                    )),
                    (next, below) => {
                        Ok(next.filter(|square| below.is_none_or(|bound| square.y < bound)))
                    }
                }
            }
            Source::Sweep { sweep, upper_half } => loop {
                let next = sweep.next_pink()?;
                if !*upper_half || next.is_none_or(|square| square.x <= square.y) {
                    return Ok(next);
                }
            },
        }
    }
}

impl PairIter {
    pub(in crate::queen) fn new(game: Rules, selection: Selection) -> Result<PairIter> {
        let mut rows = Rows::new(game, selection, &mut Meter::new(describe(game)))?;
        if !matches!(rows.source, Source::Ready(_)) {
            // An iterator cannot fail, so a list that might pass the limit is gone through once
            // before.
            while !rows.is_sure && rows.next_row()?.is_some() {}
            drop(rows);
            rows = Rows::new(game, selection, &mut Meter::unlimited(describe(game)))?;
        }
        Ok(PairIter { source: format!("{game}: {selection}"), rows })
    }

    /// Adds rows until there are `length` of them or none is left.
    pub(crate) fn fill(&mut self, rows: &mut Vec<Pair>, length: usize) -> Result<()> {
        self.rows.add_ready(rows, length.saturating_sub(rows.len()));
        while rows.len() < length {
            let Some(row) = self.rows.next_row()? else { break };
            rows.push(row);
        }
        Ok(())
    }
}

impl Iterator for PairIter {
    type Item = Pair;

    #[inline]
    fn next(&mut self) -> Option<Pair> {
        // Only a system that is out of memory can fail a list that was admitted.
        self.rows.next_row().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl fmt::Debug for PairIter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PairIter(at n = {})", self.rows.n.max(self.rows.first))
    }
}

fn admit_count(queen: &Queen, moves: &Moves) -> Result<()> {
    let strides = moves.vertical_strides();
    let reason = match Plan::common_period(&strides) {
        Some(_) => return Ok(()),
        None if strides.is_empty() => "a column can hold endless P-positions",
        None => "the solver cannot tell when a column is finished",
    };
    Err(invalid!(
        "under {queen} {reason}, so a count makes no sense; use --below N (Selection::below)"
    ))
}
