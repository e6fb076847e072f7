//! Moore's minimisation: states are split until those of one class agree on each letter.
//!
//! The result has no dead state, and its states are numbered as a breadth-first walk meets them. So
//! automata with the same words come out equal. With no word at all, one state without edges is
//! left.

use super::automaton::DEAD;
use super::numbering::Numbering;
use super::{Automaton, Builder, Effort, StateId};
use crate::Result;
use crate::budget::Meter;
use itertools::Itertools;
use std::cmp::Reverse;

/// What the lists of a round hold for each state, and what it takes to put it in its group.
const BYTES_PER_STATE: u128 = 64;
const STEPS_PER_STATE: usize = 8;

pub(super) fn minimise(automaton: &Automaton, effort: &Effort) -> Result<Automaton> {
    merge(automaton, &classes(automaton, effort)?, effort)
}

/// Only drops the edges to dead states, which then no word reaches.
pub(super) fn trim(mut automaton: Automaton, effort: &Effort) -> Result<Automaton> {
    let mut meter = effort.meter();
    let is_live = liveness(&automaton, &Sources::new(&automaton, &mut meter, effort)?);
    automaton.retain_edges(|edge| is_live[edge.target as usize]);
    Ok(automaton)
}

/// The automaton with one state for each class.
fn merge(automaton: &Automaton, classes: &[StateId], effort: &Effort) -> Result<Automaton> {
    let (mut builder, mut meter) = (Builder::new(automaton.tracks(), effort), effort.meter());
    let mut numbers = meter.filled(DEAD, classes.len())?;
    let mut members: Vec<StateId> = vec![0];
    if classes[0] != DEAD {
        numbers[classes[0] as usize] = 0;
    }
    while let Some(&state) = members.get(builder.finished()) {
        for edge in automaton.edges(state) {
            let class = classes[edge.target as usize];
            if class == DEAD {
                continue;
            }
            if numbers[class as usize] == DEAD {
                numbers[class as usize] = members.len() as StateId;
                meter.push(&mut members, edge.target)?;
            }
            builder.edge(edge.letter, numbers[class as usize])?;
        }
        builder.finish_state(automaton.is_accepting(state))?;
    }
    Ok(builder.built())
}

/// States have one class when they accept the same words, and the class `DEAD` when they accept
/// none.
fn classes(automaton: &Automaton, effort: &Effort) -> Result<Vec<StateId>> {
    let mut meter = effort.meter();
    let count = automaton.states().len();
    let mut classes = meter.filled(DEAD, count)?;
    if automaton.is_empty() {
        return Ok(classes);
    }
    meter.take(BYTES_PER_STATE * count as u128)?;
    let sources = Sources::new(automaton, &mut meter, effort)?;
    // Only these can differ from the others of their class.
    let is_live = liveness(automaton, &sources);
    let mut doubtful = automaton.states().filter(|&state| is_live[state as usize]).collect_vec();
    doubtful.iter().for_each(|&state| classes[state as usize] = 0);
    let mut sizes = vec![doubtful.len()];
    let mut is_doubtful = vec![false; count];
    let mut behaviours = Numbering::new(effort.meter());
    let mut behaviour = Vec::new();
    while !doubtful.is_empty() {
        behaviours.clear();
        let mut groups = Vec::with_capacity(doubtful.len());
        for &state in &doubtful {
            let edges = automaton.edges(state);
            effort.spend(STEPS_PER_STATE + edges.len())?;
            behaviour.clear();
            meter.make_room(&mut behaviour, 1 + edges.len())?;
            behaviour.push((automaton.is_accepting(state).into(), classes[state as usize]));
            // The hash of a word depends most on its low bytes.
            let leads = edges
                .iter()
                .map(|edge| (edge.letter.0.swap_bytes(), classes[edge.target as usize]));
            behaviour.extend(leads.filter(|&(_, class)| class != DEAD));
            groups.push(behaviours.number(&behaviour)?);
        }
        let moved = split(&doubtful, &groups, &mut classes, &mut sizes);

        // A state with an edge to a new class differs from all that have none.
        doubtful.clear();
        for &source in moved.iter().flat_map(|&state| sources.of(state)) {
            let is_alone = sizes[classes[source as usize] as usize] == 1;
            if !is_alone && !std::mem::replace(&mut is_doubtful[source as usize], true) {
                doubtful.push(source);
            }
        }
        doubtful.iter().for_each(|&state| is_doubtful[state as usize] = false);
    }
    Ok(classes)
}

/// Gives each group of these states a class of its own, and lists the states whose class changed.
/// The groups are numbered as they first come, and each lies within a class.
fn split(
    states: &[StateId],
    groups: &[StateId],
    classes: &mut [StateId],
    sizes: &mut Vec<usize>,
) -> Vec<StateId> {
    // The class and the size of each group.
    let mut homes: Vec<(StateId, usize)> = Vec::new();
    for (&state, &group) in states.iter().zip(groups) {
        let class = classes[state as usize];
        if group as usize == homes.len() {
            homes.push((class, 0));
        }
        homes[group as usize].1 += 1;
        sizes[class as usize] -= 1;
    }
    // The largest group of a class that is left empty stays in it, so that few states move.
    let mut largest_first: Vec<_> = homes.iter_mut().collect();
    largest_first.sort_unstable_by_key(|home| Reverse(home.1));
    for (class, size) in largest_first {
        if sizes[*class as usize] > 0 {
            *class = sizes.len() as StateId;
            sizes.push(0);
        }
        sizes[*class as usize] = *size;
    }
    let mut moved = Vec::new();
    for (&state, &group) in states.iter().zip(groups) {
        let class = homes[group as usize].0;
        if std::mem::replace(&mut classes[state as usize], class) != class {
            moved.push(state);
        }
    }
    moved
}

/// The edges backwards. Those into state s lie from `starts[s]` to `starts[s + 1]`.
struct Sources {
    starts: Vec<usize>,
    sources: Vec<StateId>,
}

impl Sources {
    fn new(automaton: &Automaton, meter: &mut Meter, effort: &Effort) -> Result<Sources> {
        let count = automaton.states().len();
        let mut starts = meter.filled(0, count + 1)?;
        let mut sources = meter.filled(0, automaton.edge_count())?;
        for state in automaton.states() {
            effort.spend(automaton.edges(state).len())?;
            automaton.edges(state).iter().for_each(|edge| starts[edge.target as usize] += 1);
        }
        (1..=count).for_each(|state| starts[state] += starts[state - 1]);
        for state in automaton.states() {
            effort.spend(automaton.edges(state).len())?;
            for edge in automaton.edges(state) {
                starts[edge.target as usize] -= 1;
                sources[starts[edge.target as usize]] = state;
            }
        }
        Ok(Sources { starts, sources })
    }

    fn of(&self, state: StateId) -> &[StateId] {
        &self.sources[self.starts[state as usize]..self.starts[state as usize + 1]]
    }
}

/// For each state, whether some word is accepted from there.
fn liveness(automaton: &Automaton, sources: &Sources) -> Vec<bool> {
    let mut is_live = automaton.states().map(|state| automaton.is_accepting(state)).collect_vec();
    let mut unwalked = automaton.states().filter(|&state| is_live[state as usize]).collect_vec();
    while let Some(state) = unwalked.pop() {
        for &source in sources.of(state) {
            if !std::mem::replace(&mut is_live[source as usize], true) {
                unwalked.push(source);
            }
        }
    }
    is_live
}
