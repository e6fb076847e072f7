//! Projection: forgets the last tracks, by the subset construction with counting.
//!
//! A state lists where all readings of the forgotten tracks have led, each place as often as it was
//! reached, up to the wanted count. The automaton that is read is deterministic, so different
//! readings are different tuples of numbers.

use super::fans::{FanId, Fans};
use super::numbering::Numbering;
use super::simulation::Simulation;
use super::{Automaton, Builder, Effort, Letter, StateId};
use crate::budget::Meter;
use crate::{Error, Result};

/// What it takes to sort and look up each member of a list.
const STEPS_PER_MEMBER: usize = 4;
/// A simulation takes at most a few steps for each pair of a state and an edge. It is worth finding
/// once the subsets have taken this share of those.
const PAIRS_PER_STEP: u64 = 16;
const LEAST_STEPS: u64 = 1 << 20;
/// So many lists of fans are remembered with the subset that they make.
const MOST_REMEMBERED: usize = 1 << 14;

/// The tuples of the first `kept` tracks that at least `count` tuples of the others complete.
pub(super) fn project(
    automaton: &Automaton,
    kept: usize,
    count: usize,
    effort: &Effort,
) -> Result<Automaton> {
    let plain = || Subsets::new(automaton, kept, count, None, effort).construct();
    if count > 1 {
        // A state that another one simulates still adds to the count.
        return plain();
    }
    let pairs = automaton.states().len() as u64 * automaton.edge_count() as u64;
    match effort.within(LEAST_STEPS + pairs / PAIRS_PER_STEP, plain) {
        Err(Error::TooLarge(_) | Error::OutOfMemory(_)) => project_pruned(automaton, kept, effort),
        outcome => outcome,
    }
}

/// The same for a count of 1, with subsets that lack the states which others simulate.
pub(super) fn project_pruned(
    automaton: &Automaton,
    kept: usize,
    effort: &Effort,
) -> Result<Automaton> {
    let simulation = Simulation::new(automaton, kept, effort)?;
    Subsets::new(automaton, kept, 1, Some(simulation), effort).construct()
}

struct Subsets<'a> {
    automaton: &'a Automaton,
    kept: usize,
    count: usize,
    simulation: Option<Simulation>,
    effort: &'a Effort,
    meter: Meter,
    subsets: Numbering<StateId>,
    /// Many letters have the same fans. List n of them leads to subset `unions[n]`.
    lists: Numbering<FanId>,
    unions: Vec<StateId>,
    members: Vec<StateId>,
}

impl<'a> Subsets<'a> {
    fn new(
        automaton: &'a Automaton,
        kept: usize,
        count: usize,
        simulation: Option<Simulation>,
        effort: &'a Effort,
    ) -> Subsets<'a> {
        Subsets {
            automaton,
            kept,
            count,
            simulation,
            effort,
            meter: effort.meter(),
            subsets: Numbering::new(effort.meter()),
            lists: Numbering::new(effort.meter()),
            unions: Vec::new(),
            members: Vec::new(),
        }
    }

    fn construct(mut self) -> Result<Automaton> {
        let effort = self.effort;
        let fans = Fans::new(self.automaton, self.kept, effort)?;
        let mut builder = Builder::new(self.kept, effort);
        // For each letter, the fans that leave the subset. The letters that have any are listed.
        let mut leaving: Vec<Vec<FanId>> = self.meter.filled(Vec::new(), fans.letters.len())?;
        let mut letters = Vec::new();
        let start = self.start()?;
        self.subsets.number(&start)?;
        while let Some(subset) = self.subsets.key(builder.finished()) {
            let accepting = subset.iter().filter(|&&state| self.automaton.is_accepting(state));
            let is_accepting = accepting.count() >= self.count;
            for &(letter, fan) in subset.iter().flat_map(|&state| fans.of(state)) {
                if leaving[letter as usize].is_empty() {
                    letters.push(letter as usize);
                }
                self.meter.push(&mut leaving[letter as usize], fan)?;
            }
            letters.sort_unstable();
            for letter in letters.drain(..) {
                builder.edge(fans.letters[letter], self.union(&leaving[letter], &fans)?)?;
                leaving[letter].clear();
            }
            builder.finish_state(is_accepting)?;
        }
        drop((self, fans, leaving));
        builder.minimised(effort)
    }

    /// A forgotten number may be longer than the kept ones, so the start has read any number of
    /// their leading zeros. The first state loops on zeros, so each round holds the one before it.
    fn start(&mut self) -> Result<Vec<StateId>> {
        let mut start = vec![0];
        while !self.automaton.is_empty() {
            self.members.clear();
            for &state in &start {
                let edges = self.automaton.edges_with(state, Letter::ZEROS, self.kept);
                self.effort.spend(STEPS_PER_MEMBER * edges.len())?;
                self.meter.make_room(&mut self.members, edges.len())?;
                self.members.extend(edges.iter().map(|edge| edge.target));
            }
            self.sort_members();
            if self.members == start {
                break;
            }
            assert!(self.members.len() > start.len(), "leading zeros change nothing");
            start.clone_from(&self.members);
        }
        Ok(start)
    }

    /// The number of the subset that these fans lead to.
    fn union(&mut self, list: &[FanId], fans: &Fans) -> Result<StateId> {
        self.effort.spend(STEPS_PER_MEMBER * (1 + list.len()))?;
        if self.unions.len() == MOST_REMEMBERED {
            self.lists.clear();
            self.unions.clear();
        }
        if let Some(&known) = self.unions.get(self.lists.number(list)? as usize) {
            return Ok(known);
        }
        self.members.clear();
        for targets in list.iter().map(|&fan| fans.targets(fan)) {
            self.meter.make_room(&mut self.members, targets.len())?;
            self.members.extend_from_slice(targets);
        }
        self.effort.spend(STEPS_PER_MEMBER * self.members.len())?;
        self.sort_members();
        if let Some(simulation) = &self.simulation {
            simulation.prune(&mut self.members);
        }
        let union = self.subsets.number(&self.members)?;
        self.meter.push(&mut self.unions, union)?;
        Ok(union)
    }

    /// Sorts them, and keeps each at most as often as the count.
    fn sort_members(&mut self) {
        self.members.sort_unstable();
        let mut copies = 1;
        self.members.dedup_by(|later, earlier| {
            copies = if later == earlier { copies + 1 } else { 1 };
            copies > self.count
        });
    }
}
