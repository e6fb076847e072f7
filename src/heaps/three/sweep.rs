//! Finds the set of positions that have no move into the set, by x, then y and then z.
//!
//! Each column is attacked from the members so far, and what is left free joins them. Slabs with a
//! smaller x are finished, so a batch of columns takes their attacks in parallel. With m members
//! and a side of n this costs about m·n² steps, and less where a column is soon wholly attacked.

use super::Position;
use super::column::{Column, Slab};
use super::table::Steps;
use crate::Result;
use crate::budget::Meter;
use crate::condition::Path;
use rayon::prelude::*;

/// One thread takes so many columns through each slab together, while it is in the cache.
const COLUMNS_PER_TASK: usize = 8;
const TASKS_PER_THREAD: usize = 4;
/// With fewer members than this, a batch is over before another thread wakes.
const FEWEST_FOR_THREADS: usize = 512;

pub(super) struct Sweep<'a> {
    steps: &'a Steps,
    finished: Vec<Slab>,
    /// Under `sorted`, a member stands for each order of its piles. These are the second and third
    /// piles of such orders, by a first pile that the sweep has yet to reach.
    waiting: Vec<Vec<(u32, u32)>>,
    /// The same within the current slab: third piles, by the second.
    waiting_here: Vec<Vec<u32>>,
    found: Vec<Position>,
    meter: Meter,
}

impl<'a> Sweep<'a> {
    pub fn new(steps: &'a Steps, mut meter: Meter) -> Result<Sweep<'a>> {
        let waiting = meter.filled(Vec::new(), steps.sides[0])?;
        let waiting_here = meter.filled(Vec::new(), steps.sides[1])?;
        Ok(Sweep { steps, finished: Vec::new(), waiting, waiting_here, found: Vec::new(), meter })
    }

    /// The members in order, counted by `meter`. A position that `is_barred` stays out of the set.
    /// `tick` hears the current x and the work since its last call.
    pub fn run(
        mut self,
        is_barred: impl Fn(Position) -> Result<bool>,
        meter: &mut Meter,
        mut tick: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<Vec<Position>> {
        let [width, depth, _] = self.steps.sides;
        let batch = COLUMNS_PER_TASK * TASKS_PER_THREAD * rayon::current_num_threads();
        for x in 0..width {
            for (v, w) in std::mem::take(&mut self.waiting[x]) {
                self.meter.push(&mut self.waiting_here[v as usize], w)?;
            }
            let mut slab = Slab::default();
            let first_y = if self.steps.arena.is_sorted { x.min(depth) } else { 0 };
            (0..first_y).try_for_each(|y| self.close_column(y, &mut slab))?;
            for first in (first_y..depth).step_by(batch) {
                let mut columns: Vec<Column> = (first..depth.min(first + batch))
                    .map(|y| Column::new(self.steps, x, y))
                    .collect();
                self.attack_from_earlier(&mut columns, &slab)?;
                for mut column in columns {
                    self.fill(&mut column, &slab, &is_barred, meter)?;
                    self.close_column(column.y, &mut slab)?;
                    tick(x, column.work + x)?;
                }
            }
            self.finished.push(slab);
        }
        Ok(self.found)
    }

    fn attack_from_earlier(&self, columns: &mut [Column], current: &Slab) -> Result<()> {
        let attack = |columns: &mut [Column]| {
            // The nearest members go first, since they are the likeliest to attack a whole column.
            for column in columns.iter_mut() {
                self.attack_from_current(column, current)?;
            }
            for (slab, i) in self.finished.iter().rev().zip(1..) {
                columns.iter_mut().try_for_each(|column| column.attack_from_slab(i, slab))?;
                if columns.iter().all(|column| column.lowest_free >= self.steps.sides[2]) {
                    break;
                }
            }
            Ok(())
        };
        if self.found.len() < FEWEST_FOR_THREADS {
            return attack(columns);
        }
        // Collecting keeps the first error the same on every run.
        columns
            .par_chunks_mut(COLUMNS_PER_TASK)
            .map(attack)
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    fn attack_from_current(&self, column: &mut Column, current: &Slab) -> Result<()> {
        for &w in &self.waiting_here[column.y] {
            column.attack_from_within(w as usize)?;
        }
        column.attack_from_slab(0, current)
    }

    fn fill(
        &mut self,
        column: &mut Column,
        current: &Slab,
        is_barred: impl Fn(Position) -> Result<bool>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.attack_from_current(column, current)?;
        let arena = &self.steps.arena;
        let height = self.steps.sides[2] as i64;
        let (x, y) = (self.finished.len() as i64, column.y as i64);
        let mut from = if arena.is_sorted { y } else { 0 };
        while from < height {
            // Where the game is over there is no move, whatever the table of steps says.
            let over = arena.phases[0]
                .is_over
                .run(&Path { start: [x, y, from], stride: [0, 0, 1] }, height - from)?;
            let first = if over.holds { from } else { from.max(column.lowest_free as i64) };
            from += over.length;
            for z in first..from {
                if (over.holds || !column.is_attacked(z as usize)) && !is_barred([x, y, z])? {
                    meter.push(&mut self.found, [x, y, z])?;
                    self.remember([x, y, z])?;
                    column.attack_from_within(z as usize)?;
                }
            }
        }
        Ok(())
    }

    fn remember(&mut self, member: Position) -> Result<()> {
        let [width, depth, height] = self.steps.sides;
        for [u, v, w] in
            self.steps.arrangements(member).map(|order| order.map(|pile| pile as usize))
        {
            if u >= width || v >= depth || w >= height {
                continue;
            }
            if u == self.finished.len() {
                self.meter.push(&mut self.waiting_here[v], w as u32)?;
            } else {
                self.meter.push(&mut self.waiting[u], (v as u32, w as u32))?;
            }
        }
        Ok(())
    }

    fn close_column(&mut self, y: usize, slab: &mut Slab) -> Result<()> {
        for w in self.waiting_here[y].drain(..) {
            self.meter.push(&mut slab.members, (y as u32, w))?;
        }
        self.meter.push(&mut slab.ends, slab.members.len())
    }
}
