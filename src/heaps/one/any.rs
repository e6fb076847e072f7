//! Grundy values of one pile under rules that only the solver for any arena takes.

use crate::Result;
use crate::budget::Meter;
use crate::rules::Arena;
use crate::solve::{Measure, Region, Search, State};
use std::cell::Cell;

/// Looking an option up among the states with a memory takes about so many times a plain step.
const WORK_PER_STEP: u64 = 4;

pub(super) struct Solver {
    arena: Arena,
    pub values: Vec<u32>,
    /// Roughly the nanoseconds spent, counted alike on every machine.
    pub work: u64,
    meter: Meter,
}

impl Solver {
    pub fn new(arena: &Arena, meter: Meter) -> Result<Solver> {
        arena.admit_grundy()?;
        Ok(Solver { arena: arena.clone(), values: Vec::new(), work: 0, meter })
    }

    /// Finds the first so many values. A search is made for one bound, so it starts again.
    pub fn advance(&mut self, count: usize) -> Result<()> {
        let arena = &self.arena;
        let region = Region::below(arena, count);
        let mut search = Search::new(arena, Measure::Grundy, &region, self.meter.branch())?;
        let work = Cell::new(self.work);
        let tick = |steps: usize| {
            work.set(work.get() + WORK_PER_STEP * steps as u64);
            Ok(())
        };
        let phase = arena.first_phases().start;
        let value = |pile: usize| search.number(phase, &State::start(arena, &[pile as i64]), &tick);
        self.values = (0..count).map(value).collect::<Result<_>>()?;
        self.work = work.get();
        Ok(())
    }
}
