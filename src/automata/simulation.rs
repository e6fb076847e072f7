//! Finds states that a subset can do without.
//!
//! State q *simulates* p if it accepts when p does, and answers each edge of p with an edge that
//! has the same digits on the kept tracks, to a state that simulates the target. Then q accepts all
//! that p does. This starts from all pairs, and strikes out those that fail until none does.

use super::{Automaton, Effort, StateId};
use crate::Result;
use crate::budget::Meter;
use itertools::Itertools;

pub(super) struct Simulation {
    /// Bit q of row p tells whether q simulates p.
    rows: Vec<Vec<u64>>,
    /// For each state, the first that simulates it and that it simulates.
    peers: Vec<StateId>,
    _meter: Meter,
}

fn has(row: &[u64], state: StateId) -> bool {
    row[state as usize / 64] >> (state % 64) & 1 == 1
}

fn put(row: &mut [u64], state: StateId) {
    row[state as usize / 64] |= 1 << (state % 64);
}

fn members(row: &[u64]) -> impl Iterator<Item = usize> {
    // Subtracting 1 and masking clears a word's lowest bit.
    let rests =
        |word: u64| std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    let bits = move |word: u64| {
        rests(word).take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    };
    row.iter()
        .enumerate()
        .flat_map(move |(place, &word)| bits(word).map(move |bit| 64 * place + bit))
}

impl Simulation {
    pub fn new(automaton: &Automaton, kept: usize, effort: &Effort) -> Result<Simulation> {
        let (count, mut meter) = (automaton.states().len(), effort.meter());
        let words = count.div_ceil(64);
        let row_bytes = (size_of::<Vec<u64>>() + 8 * words) as u128;
        meter.take(count as u128 * row_bytes + 64 * automaton.edge_count() as u128)?;

        let edges = || {
            automaton
                .states()
                .flat_map(|from| automaton.edges(from).iter().map(move |edge| (from, edge)))
        };
        let letters = edges()
            .map(|(_, edge)| edge.letter.first(kept))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        // For each state, the edges into it: the number of their kept letter, and their source.
        let mut arrivals: Vec<Vec<(usize, StateId)>> = vec![Vec::new(); count];
        for (from, edge) in edges() {
            let letter = letters.partition_point(|&letter| letter < edge.letter.first(kept));
            arrivals[edge.target as usize].push((letter, from));
        }

        let (mut all, mut accepting) = (vec![0; words], vec![0; words]);
        automaton.states().for_each(|state| put(&mut all, state));
        automaton
            .states()
            .filter(|&state| automaton.is_accepting(state))
            .for_each(|state| put(&mut accepting, state));
        let start =
            |state| if automaton.is_accepting(state) { accepting.clone() } else { all.clone() };
        let mut rows = automaton.states().map(start).collect_vec();

        meter.take(letters.len() as u128 * row_bytes)?;
        let mut can_answer = vec![vec![0; words]; letters.len()];
        let mut has_changed = vec![true; count];
        while has_changed.contains(&true) {
            let mut changed =
                has_changed.iter().positions(|&has_changed| has_changed).collect_vec();
            has_changed.fill(false);
            // At first most rows are alike, and those share the work. A row that shrinks meanwhile
            // has a turn in the next round.
            changed.sort_unstable_by_key(|&target| &rows[target]);
            let alike = changed.chunk_by(|&one, &other| rows[one] == rows[other]).collect_vec();
            let mut round_meter = meter.branch();
            round_meter.take(alike.len() as u128 * row_bytes)?;
            for (better, targets) in
                alike.into_iter().map(|targets| (rows[targets[0]].clone(), targets)).collect_vec()
            {
                // For each letter, the states with such an edge to one that simulates the targets.
                can_answer.iter_mut().for_each(|row| row.fill(0));
                effort.spend(words * letters.len())?;
                for state in members(&better) {
                    effort.spend(1 + arrivals[state].len())?;
                    arrivals[state]
                        .iter()
                        .for_each(|&(letter, from)| put(&mut can_answer[letter], from));
                }
                for &(letter, from) in targets.iter().flat_map(|&target| &arrivals[target]) {
                    effort.spend(words / 4)?;
                    let mut struck = 0;
                    for (own, answers) in rows[from as usize].iter_mut().zip(&can_answer[letter]) {
                        struck |= *own & !answers;
                        *own &= answers;
                    }
                    has_changed[from as usize] |= struck != 0;
                }
            }
        }
        let peer = |state: StateId| {
            let is_peer = |&other: &usize| has(&rows[other], state);
            members(&rows[state as usize]).find(is_peer).expect("it simulates itself") as StateId
        };
        let peers = automaton.states().map(peer).collect();
        Ok(Simulation { rows, peers, _meter: meter })
    }

    /// Drops each state of a subset that another one there simulates. Of states that simulate each
    /// other it names the first, so that equal subsets are seen to be so.
    pub fn prune(&self, subset: &mut Vec<StateId>) {
        subset.iter_mut().for_each(|state| *state = self.peers[*state as usize]);
        subset.sort_unstable();
        subset.dedup();
        let mut place = subset.len();
        while let Some(earlier) = place.checked_sub(1) {
            place = earlier;
            let state = subset[place];
            if subset.iter().any(|&other| other != state && has(&self.rows[state as usize], other))
            {
                subset.remove(place);
            }
        }
    }
}
