//! An automaton's edges, grouped by their digits on the first tracks.
//!
//! A *fan* lists the targets of those edges of one state that agree on these tracks. Equal fans have
//! one number, so a projection need not go through the same targets again and again.

use super::numbering::Numbering;
use super::{Automaton, Effort, Letter, StateId};
use crate::Result;
use crate::budget::Meter;

pub(super) type FanId = u32;

/// What it takes to put an edge into its fan.
const STEPS_PER_EDGE: usize = 4;

pub(super) struct Fans {
    /// The digits that edges have on the first tracks.
    pub letters: Vec<Letter>,
    /// Those of state s lie from `starts[s]` to `starts[s + 1]`, each after the place of its letter.
    fans: Vec<(u32, FanId)>,
    starts: Vec<usize>,
    targets: Numbering<StateId>,
    _meter: Meter,
}

impl Fans {
    pub fn new(automaton: &Automaton, tracks: usize, effort: &Effort) -> Result<Fans> {
        let mut meter = effort.meter();
        let mut places = Numbering::new(effort.meter());
        let mut targets = Numbering::new(effort.meter());
        let mut letters = Vec::new();
        let mut fans = Vec::new();
        let mut starts = vec![0];
        let mut own = Vec::new();
        for state in automaton.states() {
            let edges = automaton.edges(state);
            effort.spend(STEPS_PER_EDGE * edges.len())?;
            for alike in edges.chunk_by(|a, b| a.letter.first(tracks) == b.letter.first(tracks)) {
                let letter = alike[0].letter.first(tracks);
                // The hash of a word depends most on its low bytes.
                let place = places.number(&[letter.0.swap_bytes()])?;
                if place as usize == letters.len() {
                    meter.push(&mut letters, letter)?;
                }
                own.clear();
                meter.make_room(&mut own, alike.len())?;
                own.extend(alike.iter().map(|edge| edge.target));
                meter.push(&mut fans, (place, targets.number(&own)?))?;
            }
            meter.push(&mut starts, fans.len())?;
        }
        Ok(Fans { letters, fans, starts, targets, _meter: meter })
    }

    /// The fans of a state, each after the place of its letter.
    pub fn of(&self, state: StateId) -> &[(u32, FanId)] {
        &self.fans[self.starts[state as usize]..self.starts[state as usize + 1]]
    }

    pub fn targets(&self, fan: FanId) -> &[StateId] {
        self.targets.key(fan as usize).expect("it is one of these fans")
    }
}
