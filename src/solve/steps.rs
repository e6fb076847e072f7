//! The moves from a position and to it. What the amounts alone decide is worked out once.

use super::sorter::Sorter;
use super::space::{Piles, Region, Space, State};
use crate::Result;
use crate::budget::{Meter, checkpoint};
use crate::condition::{Bounds, Condition, Path};
use crate::error::invalid;
use crate::rules::names::MOST_VALUES;
use crate::rules::{Arena, MOST_PILES};
use num_traits::ToPrimitive;
use std::ops::ControlFlow;

/// The piles, the amounts and the memory, as a condition reads them.
pub(super) type Values = [i64; MOST_VALUES];
pub(super) type Line = Path<MOST_VALUES>;

/// Steps that differ only in the last amount, which rises from its value here.
struct Stretch {
    amounts: Piles,
    length: i64,
    /// If not, the rules must be asked at each position.
    is_sure: bool,
}

/// The steps of one phase that can be moves within a space.
pub(super) struct Steps<'a> {
    arena: &'a Arena,
    is_over: &'a Condition,
    pub legal: Condition,
    /// In lexicographic order.
    stretches: Vec<Stretch>,
    meter: Meter,
}

/// A state that a move reaches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice {
    pub state: State,
    /// Whether the opponent can forbid every move to it.
    pub is_blockable: bool,
}

/// The options of one state, in order and each once.
pub(crate) fn options_of(arena: &Arena, phase: usize, from: &State) -> Result<Vec<Choice>> {
    let mut meter = Meter::new(format!("the list of moves from {}", from.described(arena)));
    let space = Space::new(arena, &Region::around(arena, from))?;
    let mut options = Vec::new();
    Steps::new(arena, phase, &space, meter.branch())?.list(from, &mut options, &mut meter)?;
    without_repeats(&mut options);
    Ok(options)
}

pub(super) fn without_repeats(options: &mut Vec<Choice>) {
    options.sort_unstable();
    options.dedup_by_key(|option| option.state);
}

/// Visits each run of the first `length` points of a line on which a condition holds.
pub(super) fn for_each_run<Stop>(
    condition: &Condition,
    line: &Line,
    length: i64,
    mut visit: impl FnMut(i64, i64) -> Result<ControlFlow<Stop>>,
) -> Result<ControlFlow<Stop>> {
    let mut first = 0;
    while first < length {
        let run = condition.run(&line.from(first), length - first)?;
        if run.holds
            && let stop @ ControlFlow::Break(_) = visit(first, run.length)?
        {
            return Ok(stop);
        }
        first += run.length;
    }
    Ok(ControlFlow::Continue(()))
}

impl<'a> Steps<'a> {
    pub fn new(arena: &'a Arena, phase: usize, space: &Space, meter: Meter) -> Result<Steps<'a>> {
        meter.admit_sweep(space.total as u128)?;
        let is_over = &arena.phases[phase].is_over;
        let legal = arena.legal(phase);
        let mut steps = Steps { arena, is_over, legal, stretches: Vec::new(), meter };
        let mut ranges = [Bounds::from(0); MOST_VALUES];
        for (pile, &largest) in space.largest[..arena.piles].iter().enumerate() {
            let least = if arena.grows() { -largest } else { 0 };
            ranges[arena.piles + pile] = Bounds::new(least, largest);
        }
        let sorter = Sorter::new(&arena.allowed(phase), arena.piles);
        steps.tabulate(&sorter, 0, ranges, space.total)?;
        Ok(steps)
    }

    /// Adds the stretches within `ranges`, in which the amounts before this pile's are fixed.
    fn tabulate(
        &mut self,
        sorter: &Sorter,
        pile: usize,
        mut ranges: [Bounds; MOST_VALUES],
        total: i64,
    ) -> Result<()> {
        let count = self.arena.piles;
        let place = count + pile;
        let fixed = || ranges[count..place].iter().map(|range| range.low);
        // No step takes more than there is, and none adds more than it takes.
        let most = ranges[place].high.min(total - fixed().map(|it| it.max(0)).sum::<i64>());
        let added: i64 = fixed().map(|amount| amount.min(0)).sum();
        let least = ranges[place].low.max(-total - added);
        if pile + 1 == count {
            let least = least.max(-fixed().sum::<i64>());
            return self.add_row(sorter, ranges.map(|range| range.low), least..most + 1);
        }
        let mut pending = vec![(least, most)];
        while let Some((low, high)) = pending.pop() {
            checkpoint();
            ranges[place] = Bounds::new(low, high);
            if sorter.possible().throughout(&ranges) == Some(false) {
                continue;
            }
            if low == high {
                self.tabulate(sorter, pile + 1, ranges, total)?;
            } else {
                let middle = (low + high) >> 1;
                pending.extend([(middle + 1, high), (low, middle)]);
            }
        }
        Ok(())
    }

    fn add_row(
        &mut self,
        sorter: &Sorter,
        start: Values,
        last: std::ops::Range<i64>,
    ) -> Result<()> {
        let count = self.arena.piles;
        let mut line = self.along(start, &[2 * count - 1]);
        let mut amount = last.start;
        while amount < last.end {
            line.start[2 * count - 1] = amount;
            let (answer, length) = sorter.answer(&line, last.end - amount);
            if answer != Some(false) {
                let mut amounts = [0; MOST_PILES];
                amounts[..count].copy_from_slice(&line.start[count..2 * count]);
                let stretch = Stretch { amounts, length, is_sure: answer.is_some() };
                self.meter.push(&mut self.stretches, stretch)?;
            }
            amount += length;
        }
        Ok(())
    }

    /// The line on which the values of these places rise together.
    pub fn along(&self, start: Values, places: &[usize]) -> Line {
        let mut stride = [0; MOST_VALUES];
        places.iter().for_each(|&place| stride[place] = 1);
        Path { start, stride }
    }

    fn values(&self, piles: &Piles, amounts: &Piles, memory: i64) -> Values {
        let count = self.arena.piles;
        let mut values = [0; MOST_VALUES];
        values[..MOST_PILES].copy_from_slice(piles);
        values[count..count + MOST_PILES].copy_from_slice(amounts);
        values[2 * count] = memory;
        values
    }

    /// The stretches whose first amount lies in a range, and all of them for one pile.
    fn with_first_amount(&self, least: i64, most: i64) -> &[Stretch] {
        let below = |bound: i64| self.stretches.partition_point(|it| it.amounts[0] < bound);
        let first = if self.arena.piles == 1 { 0 } else { below(least) };
        &self.stretches[first..below(most + 1).max(first)]
    }

    /// Visits the moves from a state in runs: the values of the first, and how many there are as
    /// the last amount rises.
    fn for_each_move(
        &self,
        from: &State,
        mut visit: impl FnMut(&Values, i64) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let last = self.arena.piles - 1;
        let State { piles, memory } = from;
        if self.is_over.holds(&self.values(piles, &[0; MOST_PILES], *memory))? {
            return Ok(ControlFlow::Continue(()));
        }
        for stretch in self.with_first_amount(piles[0] - piles.iter().sum::<i64>(), piles[0]) {
            if stretch.amounts.iter().zip(piles).any(|(amount, pile)| amount > pile) {
                continue;
            }
            let length = stretch.length.min(piles[last] + 1 - stretch.amounts[last]);
            let values = self.values(piles, &stretch.amounts, *memory);
            let flow = if stretch.is_sure {
                visit(&values, length)?
            } else {
                let line = self.along(values, &[2 * last + 1]);
                for_each_run(&self.legal, &line, length, |at, run| {
                    visit(&line.from(at).start, run)
                })?
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// How many stretches a position may have to try.
    pub fn stretch_count(&self) -> usize {
        self.stretches.len()
    }

    pub fn has_move(&self, from: &State) -> Result<bool> {
        Ok(self.for_each_move(from, |_, _| Ok(ControlFlow::Break(())))?.is_break())
    }

    /// Appends the option of each move. Under `sorted`, some may come more than once.
    pub fn list(&self, from: &State, options: &mut Vec<Choice>, meter: &mut Meter) -> Result<()> {
        let arena = self.arena;
        let count = arena.piles;
        let can_block = !arena.blockable.is_never();
        let add_run = |first: &Values, length: i64| {
            meter.make_room(options, length as usize)?;
            let mut values = *first;
            let mut piles = from.piles;
            (0..count).for_each(|pile| piles[pile] -= values[count + pile]);
            for _ in 0..length {
                let mut state = State { piles, memory: self.next_memory(from, &values)? };
                if arena.is_sorted {
                    state.piles[..count].sort_unstable();
                }
                let is_blockable = can_block && arena.blockable.holds(&values)?;
                options.push(Choice { state, is_blockable });
                values[2 * count - 1] += 1;
                piles[count - 1] -= 1;
            }
            Ok(ControlFlow::Continue(()))
        };
        self.for_each_move(from, add_run).map(|_| ())
    }

    #[inline]
    fn next_memory(&self, from: &State, values: &Values) -> Result<i64> {
        let Some(memory) = &self.arena.memory else { return Ok(0) };
        if let Some(next @ 0..) = memory.next.small(values) {
            return Ok(next);
        }
        let problem = match memory.next.value(values)? {
            None => "divides by 0 for m".into(),
            Some(next) => match next.to_i64() {
                Some(small @ 0..) => return Ok(small),
                Some(_) | None => format!("sets m to {next}"),
            },
        };
        let count = self.arena.piles;
        let left = (0..count).map(|pile| (values[pile] - values[count + pile]).to_string());
        Err(invalid!(
            "the move from {} to ({}) {problem}, but m must be from 0 to below 2⁶³",
            from.described(self.arena),
            left.collect::<Vec<_>>().join(", ")
        ))
    }

    /// Visits the steps that may lead from a position of the space to these piles, in lines along
    /// which the last pile and the last amount rise. The memory of a line is 0. With each come its
    /// length, and whether all of it is sure to be legal.
    pub fn for_each_arrival(
        &self,
        target: &[i64],
        space: &Space,
        mut visit: impl FnMut(&Line, i64, bool) -> Result<()>,
    ) -> Result<()> {
        let last = self.arena.piles - 1;
        let never_ends = self.is_over.is_never();
        for stretch in self.with_first_amount(-target[0], space.largest[0] - target[0]) {
            let mut piles = stretch.amounts;
            piles.iter_mut().zip(target).for_each(|(pile, left)| *pile += left);
            let earlier = &piles[..last];
            let fits =
                earlier.iter().zip(&space.largest).all(|(pile, &most)| (0..=most).contains(pile));
            if !fits || (space.is_sorted && !earlier.is_sorted()) {
                continue;
            }
            let least = if space.is_sorted { piles[last - 1] } else { 0 }.max(piles[last]);
            let most = space.largest[last].min(space.total - earlier.iter().sum::<i64>());
            let length = most.min(piles[last] + stretch.length - 1) + 1 - least;
            if length > 0 {
                let values = self.values(&piles, &stretch.amounts, 0);
                let line = self.along(values, &[last, 2 * last + 1]).from(least - piles[last]);
                visit(&line, length, stretch.is_sure && never_ends)?;
            }
        }
        Ok(())
    }
}
