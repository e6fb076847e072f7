//! Closes the machine under its own output. A proof trusts this file.

use super::Leaper;
use super::machine::{State, Step, Word};
use crate::Result;
use crate::automata::Effort;
use crate::budget::Meter;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

const STEPS_PER_EDGE: usize = 256;
/// With the edges, the tables and the intervals that follow.
const BYTES_PER_NODE: u128 = 640;
/// A search is given up once the slack has moved so far, since it then seems to have no end.
const MOST_SLACK: i64 = 24;

/// The true situation before one column.
pub(super) struct Start {
    pub column: usize,
    pub state: State,
    /// The P-positions with x ≤ y of the earlier columns.
    pub rows: Vec<(i64, i64)>,
    /// All that is written, from w(0) on.
    pub letters: Vec<bool>,
}

/// A state, with the last K letters that were read and the last K that were written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub state: usize,
    pub read: Word,
    pub written: Word,
}

pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub letter: bool,
    pub lag: Option<i64>,
    pub written: Vec<bool>,
}

/// Every true step from the start on is one of its edges. Node 0 is the start.
pub(super) struct Closure {
    pub k: u32,
    pub states: Vec<State>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The set F, of words of K + 1 letters.
    pub words: FxHashSet<Word>,
    meter: Meter,
}

impl Start {
    /// `None` if the machine does not hold from this column on.
    pub fn new(game: &Leaper, column: usize, effort: &Effort) -> Result<Option<Start>> {
        let rows = super::opening::rows(game, column as i64, effort)?;
        let before = State::before(game, column as i64, &rows);
        let Some((state, least_unused)) = before.filter(|_| column as i64 >= game.corner) else {
            return Ok(None);
        };
        let mut letters = vec![false; column + least_unused as usize];
        for &(x, y) in &rows {
            if x < y && (y as usize) < letters.len() {
                letters[y as usize] = true;
            }
        }
        Ok(Some(Start { column, state, rows, letters }))
    }

    /// The letters that come just before w(end).
    pub fn word(&self, end: usize, length: u32) -> Word {
        let letters = &self.letters[end - length as usize..end];
        letters.iter().fold(0, |word, &letter| longer(word, letter))
    }
}

pub(super) fn longer(word: Word, letter: bool) -> Word {
    word << 1 | Word::from(letter)
}

impl Closure {
    /// F starts with the `given` words. `None` if the search is given up. The nodes are counted
    /// however it ends.
    pub fn new(
        game: &Leaper,
        start: &Start,
        k: u32,
        given: &BTreeSet<Word>,
        count: &mut usize,
        effort: &Effort,
    ) -> Result<Option<Closure>> {
        let end = start.letters.len();
        let first =
            Node { state: 0, read: start.word(start.column, k), written: start.word(end, k) };
        let unread = (start.column + 1..=end).map(|end| start.word(end, k + 1));
        let mut closure = Closure {
            k,
            states: vec![start.state.clone()],
            nodes: vec![first],
            edges: Vec::new(),
            words: given.iter().copied().chain(unread).collect(),
            meter: effort.meter(),
        };
        let mut state_numbers = FxHashMap::from_iter([(start.state.clone(), 0)]);
        let mut node_numbers = FxHashMap::from_iter([(first, 0)]);
        let mut pending = vec![(0, false), (0, true)];
        // A node waits with a letter until the word that it would read is in F.
        let mut waiting: FxHashMap<Word, Vec<(usize, bool)>> = FxHashMap::default();
        while let Some((from, letter)) = pending.pop() {
            let Node { state, read, mut written } = closure.nodes[from];
            let read = longer(read, letter);
            if !closure.words.contains(&read) {
                waiting.entry(read).or_default().push((from, letter));
                continue;
            }
            effort.spend(STEPS_PER_EDGE)?;
            let step = closure.states[state].step(game, letter);
            let is_near = |step: &Step| (step.next.slack - start.state.slack).abs() <= MOST_SLACK;
            let Some(step) = step.filter(is_near) else { return Ok(None) };
            for &letter in &step.written {
                let word = longer(written, letter);
                if closure.words.insert(word) {
                    pending.extend(waiting.remove(&word).unwrap_or_default());
                }
                written = closure.window(word);
            }
            let state = *state_numbers.entry(step.next).or_insert_with_key(|state| {
                closure.states.push(state.clone());
                closure.states.len() - 1
            });
            let node = Node { state, read: closure.window(read), written };
            let to = *node_numbers.entry(node).or_insert(closure.nodes.len());
            if to == closure.nodes.len() {
                closure.meter.take(BYTES_PER_NODE)?;
                closure.nodes.push(node);
                *count = closure.nodes.len();
                pending.extend([(to, false), (to, true)]);
            }
            closure.edges.push(Edge { from, to, letter, lag: step.lag, written: step.written });
        }
        Ok(Some(closure))
    }

    /// The last K letters of a word.
    pub fn window(&self, word: Word) -> Word {
        word & ((1 << self.k) - 1)
    }
}
