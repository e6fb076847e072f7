//! Projection: forgets the last tracks, by the subset construction with counting.
//!
//! A state lists where all readings of the forgotten tracks have led, each place as often as it was
//! reached, up to the wanted count. The automaton that is read is deterministic, so different
//! readings are different tuples of numbers.

use super::numbering::Numbering;
use super::simulation::Simulation;
use super::{Automaton, Builder, Effort, Letter, StateId};
use crate::budget::Meter;
use crate::{Error, Result};

/// The sorting of each edge that is gathered takes about so many steps.
const STEPS_PER_EDGE: usize = 16;
/// A simulation takes at most a few steps for each pair of a state and an edge. It is worth finding
/// once the subsets have taken this share of those.
const PAIRS_PER_STEP: u64 = 4;
const LEAST_STEPS: u64 = 1 << 20;

/// The tuples of the first `kept` tracks that at least `count` tuples of the others complete.
pub(super) fn project(
    automaton: &Automaton,
    kept: usize,
    count: usize,
    effort: &Effort,
) -> Result<Automaton> {
    let subsets = |simulation| Subsets {
        automaton,
        kept,
        count,
        simulation,
        arrivals: Vec::new(),
        meter: effort.meter(),
    };
    if count > 1 {
        // A state that another one simulates still adds to the count.
        return subsets(None).construct(effort);
    }
    let pairs = automaton.states().len() as u64 * automaton.edge_count() as u64;
    match effort.within(LEAST_STEPS + pairs / PAIRS_PER_STEP, || subsets(None).construct(effort)) {
        Err(Error::TooLarge(_) | Error::OutOfMemory(_)) => {
            subsets(Some(Simulation::new(automaton, kept, effort)?)).construct(effort)
        }
        outcome => outcome,
    }
}

/// The same, with a simulation however small the automaton is.
#[cfg(test)]
pub(super) fn project_pruned(
    automaton: &Automaton,
    kept: usize,
    effort: &Effort,
) -> Result<Automaton> {
    let simulation = Some(Simulation::new(automaton, kept, effort)?);
    Subsets { automaton, kept, count: 1, simulation, arrivals: Vec::new(), meter: effort.meter() }
        .construct(effort)
}

struct Subsets<'a> {
    automaton: &'a Automaton,
    kept: usize,
    count: usize,
    simulation: Option<Simulation>,
    arrivals: Vec<(Letter, StateId)>,
    meter: Meter,
}

impl Subsets<'_> {
    fn construct(mut self, effort: &Effort) -> Result<Automaton> {
        let (mut subsets, mut builder) =
            (Numbering::new(effort.meter()), Builder::new(self.kept, effort));
        subsets.number(&self.start(effort)?)?;
        while let Some(subset) = subsets.key(builder.finished()) {
            self.visit(&subset, effort, |letter, next| {
                builder.edge(letter, subsets.number(next)?)
            })?;
            let accepting = subset.iter().filter(|&&state| self.automaton.is_accepting(state));
            builder.finish_state(accepting.count() >= self.count)?;
        }
        drop((subsets, self));
        builder.minimised(effort)
    }

    /// A forgotten number may be longer than the kept ones, so the start has read any number of
    /// their leading zeros. The first state loops on zeros, so each round holds the one before it.
    fn start(&mut self, effort: &Effort) -> Result<Vec<StateId>> {
        let (mut start, simulation) = (vec![0], self.simulation.take());
        loop {
            let mut longer = start.clone();
            self.visit(&start, effort, |letter, subset| {
                if letter == Letter::ZEROS {
                    longer = subset.to_vec();
                }
                Ok(())
            })?;
            if longer == start {
                self.simulation = simulation;
                return Ok(start);
            }
            assert!(longer.len() > start.len(), "leading zeros change nothing");
            start = longer;
        }
    }

    /// Visits each letter of the kept tracks with the sorted list of states that it leads to.
    fn visit(
        &mut self,
        subset: &[StateId],
        effort: &Effort,
        mut visit: impl FnMut(Letter, &[StateId]) -> Result<()>,
    ) -> Result<()> {
        self.arrivals.clear();
        for &state in subset {
            let edges = self.automaton.edges(state);
            effort.spend(STEPS_PER_EDGE * (1 + edges.len()))?;
            self.meter.make_room(&mut self.arrivals, edges.len())?;
            self.arrivals
                .extend(edges.iter().map(|edge| (edge.letter.first(self.kept), edge.target)));
        }
        self.arrivals.sort_unstable();
        let (mut next, mut meter) = (Vec::new(), self.meter.branch());
        for same_letter in self.arrivals.chunk_by(|a, b| a.0 == b.0) {
            next.clear();
            meter.make_room(&mut next, same_letter.len())?;
            for same_target in same_letter.chunk_by(|a, b| a.1 == b.1) {
                match &self.simulation {
                    Some(simulation) => simulation.insert(&mut next, same_target[0].1),
                    None => {
                        next.extend(same_target.iter().take(self.count).map(|arrival| arrival.1))
                    }
                }
            }
            visit(same_letter[0].0, &next)?;
        }
        Ok(())
    }
}
