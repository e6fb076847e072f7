//! The solver for any arena: it goes through every move, depth first, and so also finds cycles.

use super::Tick;
use super::space::{Key, Region, Space, State};
use super::steps::{Choice, Steps, without_repeats};
use crate::budget::{Meter, Task};
use crate::error::invalid;
use crate::rules::Arena;
use crate::{Error, Result};
use itertools::Itertools;
use rustc_hash::FxHashMap;

const UNSEEN: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;
/// What a growing hash table takes for an entry at its peak.
const BYTES_PER_ENTRY: u128 = 112;
/// An error shows so many positions of a cycle.
const MOST_SHOWN: usize = 12;
/// A search reads the clock once in so many states.
const BETWEEN_REPORTS: u64 = 64;

/// The number that a search finds for each state.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Grundy,
    /// The plies to the end, when the winner hurries and the loser delays.
    Plies,
}

/// The numbers of one phase.
enum Table {
    /// By the cell of the space.
    Dense(Vec<u32>),
    Sparse(FxHashMap<Key, u32>),
}

pub(crate) struct Search<'a> {
    arena: &'a Arena,
    measure: Measure,
    pub(super) space: Space,
    steps: Vec<Steps<'a>>,
    tables: Vec<Table>,
    /// The options of the state at hand, and their numbers.
    options: Vec<Choice>,
    numbers: Vec<u32>,
    task: Task,
    visits: u64,
    meter: Meter,
}

impl<'a> Search<'a> {
    /// A search that can start from any state of the region.
    pub fn new(
        arena: &'a Arena,
        measure: Measure,
        region: &Region,
        mut meter: Meter,
    ) -> Result<Self> {
        let space = Space::new(arena, region)?;
        // Of the box around many piles, sorted or growing ones use only a small corner.
        let fills_box = arena.piles <= 3 || !(arena.is_sorted || arena.grows());
        let is_dense = arena.memory.is_none() && fills_box;
        let mut tables = Vec::new();
        if is_dense {
            space.admit(u128::from(u32::BITS) * arena.phases.len() as u128)?;
        }
        for _ in &arena.phases {
            tables.push(match is_dense {
                true => Table::Dense(meter.filled(UNSEEN, space.cells as usize)?),
                false => Table::Sparse(FxHashMap::default()),
            });
        }
        let of_phase = |phase| Steps::new(arena, phase, &space, meter.branch());
        Ok(Search {
            arena,
            measure,
            steps: (0..arena.phases_per_round()).map(of_phase).try_collect()?,
            tables,
            options: Vec::new(),
            numbers: Vec::new(),
            task: Task::start("Sizes of the first pile", region.sides[0] as u64),
            visits: 0,
            space,
            meter,
        })
    }

    /// Whether the player to move loses a state with this number.
    pub fn is_loss(&self, number: u32) -> bool {
        match self.measure {
            Measure::Grundy => number == 0,
            Measure::Plies => number.is_multiple_of(2) != self.arena.misere,
        }
    }

    /// Each state of a phase that was met, with its number, in no order.
    pub(super) fn met(&self, phase: usize) -> Box<dyn Iterator<Item = (Key, u32)> + '_> {
        match &self.tables[phase] {
            Table::Sparse(numbers) => Box::new(numbers.iter().map(|(&key, &it)| (key, it))),
            Table::Dense(numbers) => {
                let keys = (0..).map(|cell: Key| cell << u64::BITS);
                Box::new(keys.zip(numbers.iter().copied()).filter(|entry| entry.1 != UNSEEN))
            }
        }
    }

    #[inline]
    fn get(&self, phase: usize, state: &State) -> u32 {
        match &self.tables[phase] {
            Table::Dense(numbers) => numbers[self.space.cell(&state.piles) as usize],
            Table::Sparse(numbers) => numbers.get(&self.space.key(state)).map_or(UNSEEN, |&it| it),
        }
    }

    fn set(&mut self, phase: usize, state: &State, number: u32) -> Result<()> {
        match &mut self.tables[phase] {
            Table::Dense(numbers) => numbers[self.space.cell(&state.piles) as usize] = number,
            Table::Sparse(numbers) => {
                if numbers.insert(self.space.key(state), number).is_none() {
                    self.meter.take(BYTES_PER_ENTRY)?;
                }
            }
        }
        Ok(())
    }

    /// The number of a state of the region.
    pub fn number(&mut self, phase: usize, start: &State, tick: Tick) -> Result<u32> {
        let mut meter = self.meter.branch();
        // Each entry says whether its options were put above it, so that it lies on the path.
        let mut pending = vec![(phase, *start, false)];
        while let Some(&(phase, state, _)) = pending.last() {
            if self.get(phase, &state) < ON_PATH {
                pending.pop();
                continue;
            }
            self.visits += 1;
            if self.visits.is_multiple_of(BETWEEN_REPORTS) {
                self.task.reach(start.piles[0] as u64);
            }
            let depth = pending.len();
            self.list_options(phase, &state)?;
            tick(8 * (1 + self.options.len()) + self.steps[0].stretch_count())?;
            let passed = self.pass(phase).map(|next| (next, state));
            let after_move = self.arena.phases[phase].after_move;
            self.numbers.clear();
            for (next, option) in self.options.iter().map(|it| (after_move, it.state)).chain(passed)
            {
                match self.get(next, &option) {
                    UNSEEN => meter.push(&mut pending, (next, option, false))?,
                    ON_PATH => return Err(self.cycle(&pending[..depth], (next, option))),
                    number => self.numbers.push(number),
                }
            }
            let number = if pending.len() == depth { self.number_from_options() } else { ON_PATH };
            self.set(phase, &state, number)?;
            pending[depth - 1].2 = true;
        }
        Ok(self.get(phase, start))
    }

    fn list_options(&mut self, phase: usize, state: &State) -> Result<()> {
        self.options.clear();
        self.steps[phase % self.steps.len()].list(state, &mut self.options, &mut self.meter)?;
        if self.arena.options_to_win > 1 {
            without_repeats(&mut self.options);
        }
        Ok(())
    }

    /// The phase after a pass from the state at hand. With no move there is no pass.
    fn pass(&self, phase: usize) -> Option<usize> {
        self.arena.phases[phase].after_pass.filter(|_| !self.options.is_empty())
    }

    fn number_from_options(&mut self) -> u32 {
        match self.measure {
            Measure::Grundy if self.numbers.is_empty() => self.arena.misere.into(),
            Measure::Grundy => {
                let mut is_reached = vec![false; self.numbers.len() + 1];
                let small = self.numbers.iter().filter(|&&it| it as usize <= self.numbers.len());
                small.for_each(|&number| is_reached[number as usize] = true);
                is_reached.iter().take_while(|&&is_reached| is_reached).count() as u32
            }
            Measure::Plies => self.best_option().map_or(0, |plies| plies + 1),
        }
    }

    /// The plies of the best option that the opponent must leave.
    fn best_option(&self) -> Option<u32> {
        // Quick wins come first, and quick losses last.
        let rank = |&plies: &u32| if self.is_loss(plies) { plies } else { u32::MAX - plies };
        if self.arena.options_to_win == 1 {
            return self.numbers.iter().copied().min_by_key(rank);
        }
        let of_kind = |is_blockable: bool| {
            let all = self.options.iter().zip(&self.numbers);
            all.filter(move |(option, _)| option.is_blockable == is_blockable).map(|it| *it.1)
        };
        let forbidden = self.arena.options_to_win as usize - 1;
        of_kind(true).sorted_by_key(rank).skip(forbidden).chain(of_kind(false)).min_by_key(rank)
    }

    /// The error for a move from the last of the pending states back to one on the path.
    fn cycle(&self, pending: &[(usize, State, bool)], repeated: (usize, State)) -> Error {
        let (last, earlier) = pending.split_last().expect("a move has a start");
        let path = earlier.iter().filter(|entry| entry.2).chain([last]);
        let cycle = path.skip_while(|entry| (entry.0, entry.1) != repeated).collect_vec();
        let mut shown = cycle.iter().map(|entry| entry.1.described(self.arena)).collect_vec();
        if shown.len() > MOST_SHOWN {
            shown.splice(MOST_SHOWN - 2..shown.len() - 1, ["…".into()]);
        }
        invalid!(
            "the rules have a cycle, {} → {}, so a game might never end; game::from_fn solves \
             games with draws",
            shown.join(" → "),
            repeated.1.described(self.arena)
        )
    }
}
