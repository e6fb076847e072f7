//! Finds the lost states in an order in which every move leads backwards. Each marks the states
//! that can move to it, so that only those need work.

use super::Tick;
use super::bits::Bits;
use super::plan::Round;
use super::space::{Key, Piles, Region, Space, State, arrangements};
use super::steps::{Line, Steps, for_each_run};
use crate::Result;
use crate::budget::{Meter, Task};
use crate::condition::{Bounds, Condition, Number};
use crate::rules::names::{self, MOST_VALUES};
use crate::rules::{Arena, MOST_PILES, Potential};
use std::ops::ControlFlow;

/// With more piles than this, a sorted position has too many orders, and growing piles fill too
/// little of their box.
const MOST_UNRULY_PILES: usize = 4;
/// A memory that can pass so many times the total takes too few of its values.
const MEMORY_PER_COUNTER: i64 = 8;
/// The clock is read once in so many positions.
const BETWEEN_REPORTS: u64 = 1 << 12;

pub(super) struct Plan<'a> {
    arena: &'a Arena,
    ranking: &'a [Potential],
    /// Every memory is below this.
    memories: i64,
}

struct Marking<'a> {
    plan: &'a Plan<'a>,
    round: &'a Round<'a>,
    /// For each phase of the round, a bit for each cell and memory.
    marks: Vec<Bits>,
    lost: Vec<Vec<Key>>,
    /// The memories with which the position at hand is lost.
    is_lost: Vec<bool>,
    meter: Meter,
}

impl<'a> Plan<'a> {
    /// `None` unless an order is known, nothing can be forbidden, and the memory has a small bound.
    pub fn new(arena: &'a Arena, region: &Region, space: &Space) -> Option<Plan<'a>> {
        let is_unruly = arena.is_sorted || arena.grows();
        if arena.options_to_win > 1 || (is_unruly && arena.piles > MOST_UNRULY_PILES) {
            return None;
        }
        let memories = match &arena.memory {
            Some(memory) => largest_memory(arena, &memory.next, space)? + 1,
            None => 1,
        };
        let memories = memories.max(region.memories.end);
        let is_small = memories <= MEMORY_PER_COUNTER * (space.total + 1);
        is_small.then_some(Plan { arena, ranking: arena.ranking.as_deref()?, memories })
    }

    /// The lost states of each phase of a round, in no order.
    pub fn lost(&self, round: &Round, meter: &mut Meter, tick: Tick) -> Result<Vec<Vec<Key>>> {
        let space = round.space;
        space.admit(self.memories as u128 * round.phases.len() as u128)?;
        let mut marking = Marking {
            plan: self,
            round,
            marks: vec![Bits::default(); round.phases.len()],
            lost: vec![Vec::new(); round.phases.len()],
            is_lost: meter.filled(false, self.memories as usize)?,
            meter: meter.branch(),
        };
        let mut task = Task::start("Counters", space.total as u64);
        if self.arena.grows() {
            for total in 0..=space.total {
                marking.settle_total(total, tick)?;
                task.reach(total as u64);
            }
        } else {
            let mut visits = 0u64;
            task.set_total(space.largest[0] as u64);
            space.visit(0..space.total + 1, &mut |piles| {
                visits += 1;
                if visits.is_multiple_of(BETWEEN_REPORTS) {
                    task.reach(piles[0] as u64);
                    tick(BETWEEN_REPORTS as usize)?;
                }
                marking.settle(piles, tick)
            })?;
        }
        Ok(marking.lost)
    }
}

/// The most that a move can set the memory to, if that is plain, no negative number is possible,
/// and the old memory has no say. All memories are then tried, so no condition may lack a value.
fn largest_memory(arena: &Arena, next: &Number, space: &Space) -> Option<i64> {
    let place = names::memory(arena.piles).place;
    if next.speaks_of(place) || !arena.conditions().iter().all(Condition::is_of_sums) {
        return None;
    }
    let mut ranges = [Bounds::from(0); MOST_VALUES];
    for (pile, &largest) in space.largest[..arena.piles].iter().enumerate() {
        let least = if arena.piles == 1 {
            1
        } else if arena.grows() {
            -largest
        } else {
            0
        };
        ranges[pile] = Bounds::new(0, largest);
        ranges[arena.piles + pile] = Bounds::new(least, largest.max(least));
    }
    let largest = |(_, number): &(Condition, Number)| {
        number.bounds(&ranges).filter(|bounds| bounds.low >= 0).map(|bounds| bounds.high)
    };
    next.branches()
        .iter()
        .map(largest)
        .try_fold(0, |most, high| Some(high?.max(most)))
        .filter(|&most| most < i64::MAX)
}

impl Marking<'_> {
    fn first_bit(&self, piles: &Piles) -> i64 {
        self.round.space.cell(piles) as i64 * self.plan.memories
    }

    fn is_open(&self, piles: &Piles) -> bool {
        let first = self.first_bit(piles);
        match self.plan.memories {
            1 => self.marks.iter().any(|marks| !marks.contains(first)),
            count => self.marks.iter().any(|marks| marks.next_missing(first) < first + count),
        }
    }

    fn settle_total(&mut self, total: i64, tick: Tick) -> Result<()> {
        let mut meter = self.meter.branch();
        let mut open = Vec::new();
        let mut visits = 0;
        self.round.space.visit(total..total + 1, &mut |piles| {
            visits += 1;
            if self.is_open(piles) { meter.push(&mut open, *piles) } else { Ok(()) }
        })?;
        tick(4 * visits)?;
        for potential in self.plan.ranking.iter().rev() {
            open.sort_by_cached_key(|piles| potential.value(piles));
        }
        open.iter().try_for_each(|piles| self.settle(piles, tick))
    }

    fn settle(&mut self, piles: &Piles, tick: Tick) -> Result<()> {
        if !self.is_open(piles) {
            return Ok(());
        }
        let Round { phases, space, .. } = self.round;
        let first = self.first_bit(piles);
        for (player, phase) in phases.clone().enumerate() {
            let known = self.lost[player].len();
            self.is_lost.fill(false);
            let mut memory = self.marks[player].next_missing(first) - first;
            while memory < self.plan.memories {
                let state = State { piles: *piles, memory };
                if !self.round.is_barred(phase, &state)? {
                    self.is_lost[memory as usize] = true;
                    self.meter.push(&mut self.lost[player], space.key(&state))?;
                }
                memory = self.marks[player].next_missing(first + memory + 1) - first;
            }
            if self.lost[player].len() > known {
                // In a round of two phases, each is reached from the other.
                let work = self.mark_sources(piles, phases.len() - 1 - player)?;
                crate::budget::checkpoint();
                tick(work)?;
            }
        }
        Ok(())
    }

    /// Marks each state in which this player can move to the lost states of the position at hand.
    /// It gives a measure of its work.
    fn mark_sources(&mut self, piles: &Piles, player: usize) -> Result<usize> {
        let Round { steps, space, .. } = self.round;
        let steps = &steps[player];
        let mut work = 0;
        for target in arrangements(&piles[..space.count], space.is_sorted) {
            work += steps.stretch_count();
            steps.for_each_arrival(&target, space, |line, length, is_sure| {
                work += if self.plan.memories > 1 { length as usize } else { 16 };
                match &self.plan.arena.memory {
                    Some(memory) => self.mark_memories(steps, player, line, length, &memory.next),
                    None if is_sure => self.mark(player, self.bit_of(line), length),
                    None => self.mark_legal(steps, player, line, length),
                }
            })?;
        }
        Ok(work)
    }

    /// The bit of the state in which a line starts.
    fn bit_of(&self, line: &Line) -> i64 {
        let count = self.round.space.count;
        let mut piles = [0; MOST_PILES];
        piles[..count].copy_from_slice(&line.start[..count]);
        self.first_bit(&piles)
    }

    fn mark(&mut self, player: usize, first: i64, length: i64) -> Result<()> {
        self.marks[player].insert(first, first + length - 1, &mut self.meter)
    }

    /// For a line whose states have consecutive bits.
    fn mark_legal(&mut self, steps: &Steps, player: usize, line: &Line, length: i64) -> Result<()> {
        let first = self.bit_of(line);
        let mark = |at, run| self.mark(player, first + at, run).map(ControlFlow::<()>::Continue);
        for_each_run(&steps.legal, line, length, mark).map(|_| ())
    }

    fn mark_memories(
        &mut self,
        steps: &Steps,
        player: usize,
        line: &Line,
        length: i64,
        next: &Number,
    ) -> Result<()> {
        let count = self.round.space.count;
        let mut values = line.start;
        for _ in 0..length {
            if next.small(&values).is_some_and(|memory| self.is_lost[memory as usize]) {
                self.mark_legal(
                    steps,
                    player,
                    &steps.along(values, &[2 * count]),
                    self.plan.memories,
                )?;
            }
            values[count - 1] += 1;
            values[2 * count - 1] += 1;
        }
        Ok(())
    }
}
