//! For each i and j, the amounts k that complete a move. Conditions are evaluated here once, so
//! that the sweep rarely asks them.

use super::Position;
use crate::budget::{Meter, Task, admit};
use crate::condition::{Condition, Path};
use crate::rules::Arena;
use crate::solve::Tick;
use crate::solve::sorter::{Sorter, Stretch};
use crate::{Error, Result};
use rayon::prelude::*;

/// The table and the sweep need at least so much for each x and y, and for each z.
const BYTES_PER_COLUMN: u128 = 32;
const BYTES_PER_HEIGHT: u128 = 256;
/// Twice this still fits in 32 bits.
const LONGEST_SIDE: usize = 1 << 30;
const ROWS_PER_BATCH: usize = 16;
/// A row keeps its lone amounts apart if one in so many of its j has one.
const COLUMNS_PER_LONE: usize = 4;

pub(super) struct Steps {
    pub arena: Arena,
    pub legal: Condition,
    /// Each pile is below its side.
    pub sides: [usize; 3],
    pub rows: Vec<Row>,
}

/// The steps with one i.
#[derive(Default)]
pub(super) struct Row {
    /// For each j, the k if there is just one and it is sure, or else the third side. It may be
    /// empty.
    pub lone: Vec<u32>,
    /// The j that have other amounts, rising.
    pub occupied: Vec<u32>,
    /// Those of j are `stretches[starts[j]..starts[j + 1]]`.
    starts: Vec<usize>,
    stretches: Vec<Stretch>,
}

impl Row {
    fn new(sorter: &Sorter, i: usize, [_, width, height]: [usize; 3]) -> Row {
        let (mut all, mut ends) = (Vec::new(), vec![0]);
        for j in 0..width {
            let least = u32::from((i, j) == (0, 0));
            sorter.sort([0, 0, 0, i as i64, j as i64, 0], least..height as u32, &mut all);
            ends.push(all.len());
        }
        let by_j = || ends.windows(2).map(|ends| &all[ends[0]..ends[1]]);
        let lone_in = |stretches: &[Stretch]| match stretches {
            [only] if only.is_sure && only.amounts().len() == 1 => Some(only.start),
            _ => None,
        };
        let has_lone = COLUMNS_PER_LONE * by_j().filter_map(lone_in).count() >= width;
        let mut row = Row { starts: vec![0], ..Row::default() };
        for (stretches, j) in by_j().zip(0..) {
            let lone = lone_in(stretches).filter(|_| has_lone);
            if has_lone {
                row.lone.push(lone.unwrap_or(height as u32));
            }
            if lone.is_none() && !stretches.is_empty() {
                row.occupied.push(j);
                row.stretches.extend(stretches);
            }
            row.starts.push(row.stretches.len());
        }
        row.stretches.shrink_to_fit();
        row
    }

    /// The amounts of j that `lone` does not have.
    #[inline]
    pub fn stretches(&self, j: usize) -> &[Stretch] {
        &self.stretches[self.starts[j]..self.starts[j + 1]]
    }

    fn bytes(&self) -> usize {
        4 * (self.lone.capacity() + self.occupied.capacity())
            + 8 * self.starts.capacity()
            + size_of_val(&self.stretches[..])
    }
}

impl Steps {
    pub fn new(arena: &Arena, sides: [usize; 3], meter: &mut Meter, tick: Tick) -> Result<Steps> {
        let longest = sides.into_iter().max().unwrap_or(0);
        admit("a search of three piles", "a bound of", longest, |bound| {
            let [x, y, z] = sides.map(|side| (side as u128).min(bound));
            BYTES_PER_COLUMN * x * y + BYTES_PER_HEIGHT * (x + y + z)
        })?;
        if longest > LONGEST_SIDE {
            return Err(Error::TooLarge(format!(
                "each of three piles must be below {LONGEST_SIDE}"
            )));
        }
        let phase = arena.plain_moves().expect("the solver was picked for such moves");
        let sorter = Sorter::new(&phase.taking, 3);
        let mut rows = Vec::new();
        let mut task = Task::start("Steps of the rules", sides[0] as u64);
        while rows.len() < sides[0] {
            let batch = rows.len()..sides[0].min(rows.len() + ROWS_PER_BATCH);
            let batch: Vec<Row> =
                batch.into_par_iter().map(|i| Row::new(&sorter, i, sides)).collect();
            let bytes: usize = batch.iter().map(Row::bytes).sum();
            meter.take(bytes as u128)?;
            tick(bytes)?;
            rows.extend(batch);
            task.reach(rows.len() as u64);
        }
        Ok(Steps { legal: phase.legal_taking(), arena: arena.clone(), sides, rows })
    }

    /// The orders in which a move can leave three piles.
    pub fn arrangements(
        &self,
        position @ [x, y, z]: Position,
    ) -> impl Iterator<Item = Position> + use<> {
        let orders = [position, [x, z, y], [y, x, z], [y, z, x], [z, x, y], [z, y, x]];
        let count = if self.arena.is_sorted { orders.len() } else { 1 };
        let is_new = move |&place: &usize| !orders[..place].contains(&orders[place]);
        (0..count).filter(is_new).map(move |place| orders[place])
    }

    pub fn reaches(&self, from @ [x, y, z]: Position, target: Position) -> Result<bool> {
        for [u, v, w] in self.arrangements(target).filter(|&left| left != from) {
            if u <= x && v <= y && w <= z && self.legal.holds(&[x, y, z, x - u, y - v, z - w])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn has_move(&self, position @ [x, y, z]: Position) -> Result<bool> {
        if self.arena.phases[0].is_over.holds(&position)? {
            return Ok(false);
        }
        for (row, i) in self.rows.iter().zip(0..=x) {
            if row.lone.iter().take(y as usize + 1).any(|&k| i64::from(k) <= z) {
                return Ok(true);
            }
            for j in row.occupied.iter().map(|&j| i64::from(j)).take_while(|&j| j <= y) {
                for stretch in row.stretches(j as usize) {
                    let (mut k, end) =
                        (i64::from(stretch.start), i64::from(stretch.end).min(z + 1));
                    while k < end {
                        let path = Path { start: [x, y, z, i, j, k], stride: [0, 0, 0, 0, 0, 1] };
                        let run = self.legal.run(&path, end - k)?;
                        if run.holds {
                            return Ok(true);
                        }
                        k += run.length;
                    }
                }
            }
        }
        Ok(false)
    }

    pub fn is_barred(&self, at: Position, value: usize, has_it_after_pass: bool) -> Result<bool> {
        self.arena.is_barred(value, has_it_after_pass, || self.has_move(at))
    }
}
