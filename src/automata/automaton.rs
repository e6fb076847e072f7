//! Deterministic automata over tuples of digits, and their Boolean combinations.

use super::Effort;
use super::numbering::Numbering;
use crate::Result;
use crate::budget::Meter;
use itertools::{EitherOrBoth, Itertools};
use std::collections::VecDeque;

pub(crate) type StateId = u32;

/// Where a missing edge leads. No word is accepted from there.
pub(super) const DEAD: StateId = StateId::MAX;
pub(super) const MOST_TRACKS: usize = 8;
const FEW_EDGES: usize = 1 << 15;

/// One digit for each track, a byte each. Track 0 is the highest byte, so that letters sort by it
/// first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Letter(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub letter: Letter,
    pub target: StateId,
}

/// It starts in state 0.
pub(crate) struct Automaton {
    tracks: usize,
    accepting: Vec<bool>,
    /// The edges of state s end at `ends[s]`. They are sorted by their letters, which differ.
    ends: Vec<usize>,
    edges: Vec<Edge>,
    /// Counts this memory for as long as the automaton lives.
    meter: Meter,
}

/// Collects the states in the order of their numbers, each after its edges.
pub(crate) struct Builder(Automaton);

impl Letter {
    pub const ZEROS: Letter = Letter(0);

    pub fn of(digits: &[u8]) -> Letter {
        let mut bytes = [0; MOST_TRACKS];
        bytes[..digits.len()].copy_from_slice(digits);
        Letter(u64::from_be_bytes(bytes))
    }

    #[inline]
    pub fn digit(self, track: usize) -> u8 {
        (self.0 >> Letter::shift(track)) as u8
    }

    pub fn digits(self, tracks: usize) -> Vec<u8> {
        self.0.to_be_bytes()[..tracks].to_vec()
    }

    /// The track must have held 0.
    #[inline]
    pub fn with(self, track: usize, digit: u8) -> Letter {
        Letter(self.0 | u64::from(digit) << Letter::shift(track))
    }

    /// This letter with zeros on all but the first so many tracks.
    #[inline]
    pub fn first(self, tracks: usize) -> Letter {
        let later_tracks = u64::MAX.checked_shr(8 * tracks as u32).unwrap_or(0);
        Letter(self.0 & !later_tracks)
    }

    #[inline]
    fn shift(track: usize) -> usize {
        8 * (MOST_TRACKS - 1 - track)
    }
}

impl Builder {
    pub fn new(tracks: usize, effort: &Effort) -> Builder {
        assert!(tracks <= MOST_TRACKS);
        let (accepting, ends, edges) = (Vec::new(), Vec::new(), Vec::new());
        Builder(Automaton { tracks, accepting, ends, edges, meter: effort.meter() })
    }

    /// How many states are finished, which is the number of the next.
    pub fn finished(&self) -> usize {
        self.0.accepting.len()
    }

    #[inline]
    pub fn edge(&mut self, letter: Letter, target: StateId) -> Result<()> {
        self.0.meter.push(&mut self.0.edges, Edge { letter, target })
    }

    pub fn finish_state(&mut self, is_accepting: bool) -> Result<()> {
        let Automaton { accepting, ends, edges, meter, .. } = &mut self.0;
        let own = &mut edges[ends.last().copied().unwrap_or(0)..];
        let rises = |edges: &[Edge]| edges.is_sorted_by(|a, b| a.letter < b.letter);
        if !rises(own) {
            own.sort_unstable_by_key(|edge| edge.letter);
            assert!(rises(own), "a state has one edge for each letter");
        }
        meter.push(ends, edges.len())?;
        meter.push(accepting, is_accepting)
    }

    /// The minimal automaton with the same words.
    pub fn minimised(self, effort: &Effort) -> Result<Automaton> {
        super::minimise::minimise(&self.built(), effort)
    }

    /// An automaton with the same words and no edge to a dead state, for one that is used just once. It is
    /// minimal only if it is so large that this repays the work.
    pub(super) fn reduced(self, effort: &Effort) -> Result<Automaton> {
        if self.0.edges.len() > FEW_EDGES || self.0.is_empty() {
            return self.minimised(effort);
        }
        super::minimise::trim(self.built(), effort)
    }

    pub(super) fn built(self) -> Automaton {
        let count = self.finished();
        assert!(count > 0 && self.0.edges.iter().all(|edge| (edge.target as usize) < count));
        self.0
    }
}

impl Automaton {
    pub fn tracks(&self) -> usize {
        self.tracks
    }

    pub fn states(&self) -> std::ops::Range<StateId> {
        0..self.accepting.len() as StateId
    }

    /// For a minimal automaton. The dead state does not count.
    pub fn state_count(&self) -> usize {
        if self.is_empty() { 0 } else { self.accepting.len() }
    }

    /// For an automaton in which every accepting state can be reached.
    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    #[inline]
    pub fn is_accepting(&self, state: StateId) -> bool {
        state != DEAD && self.accepting[state as usize]
    }

    #[inline(always)]
    pub fn edges(&self, state: StateId) -> &[Edge] {
        match state {
            DEAD => &[],
            0 => &self.edges[..self.ends[0]],
            state => &self.edges[self.ends[state as usize - 1]..self.ends[state as usize]],
        }
    }

    /// The edges whose letters have these digits on the first so many tracks.
    #[inline]
    pub(super) fn edges_with(&self, state: StateId, digits: Letter, tracks: usize) -> &[Edge] {
        let edges = self.edges(state);
        if tracks == 0 {
            return edges;
        }
        let later = &edges[edges.partition_point(|edge| edge.letter < digits)..];
        &later[..later.partition_point(|edge| edge.letter.first(tracks) == digits)]
    }

    pub(super) fn retain_edges(&mut self, is_kept: impl Fn(&Edge) -> bool) {
        let mut start = 0;
        let mut kept = 0;
        for end in &mut self.ends {
            for place in start..*end {
                let edge = self.edges[place];
                self.edges[kept] = edge;
                kept += usize::from(is_kept(&edge));
            }
            start = std::mem::replace(end, kept);
        }
        self.edges.truncate(kept);
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn step(&self, state: StateId, letter: Letter) -> Option<StateId> {
        let edges = self.edges(state);
        edges
            .binary_search_by_key(&letter, |edge| edge.letter)
            .ok()
            .map(|place| edges[place].target)
    }

    /// Whether it accepts these digits, one list for each track, when they are padded to one
    /// length.
    pub fn accepts(&self, tracks: &[Vec<u8>]) -> bool {
        let end = padded(tracks).into_iter().try_fold(0, |state, letter| self.step(state, letter));
        end.is_some_and(|state| self.is_accepting(state))
    }

    /// The first of the shortest words that a state accepts, which must accept one. A breadth-first
    /// walk along sorted edges meets the words by length and then by digits, which is by value.
    pub(super) fn least_word_from(&self, first: StateId) -> Vec<Letter> {
        let mut reached_by: Vec<Option<(StateId, Letter)>> = vec![None; self.states().len()];
        let mut queue = VecDeque::from([first]);
        let mut state = loop {
            let state = queue.pop_front().expect("it accepts a word");
            if self.is_accepting(state) {
                break state;
            }
            for edge in self.edges(state) {
                if edge.target != first && reached_by[edge.target as usize].is_none() {
                    reached_by[edge.target as usize] = Some((state, edge.letter));
                    queue.push_back(edge.target);
                }
            }
        };
        let mut word = Vec::new();
        while let Some((before, letter)) = reached_by[state as usize] {
            word.push(letter);
            state = before;
        }
        word.reverse();
        word
    }

    /// The words for which `keeps` holds of the two automata's answers. It must reject what both
    /// do.
    pub(super) fn combine(
        &self,
        other: &Automaton,
        keeps: fn(bool, bool) -> bool,
        effort: &Effort,
    ) -> Result<Automaton> {
        self.pairs(other, keeps, effort)?.minimised(effort)
    }

    /// The same, with a state for each pair of theirs that some word reaches.
    pub(super) fn pairs(
        &self,
        other: &Automaton,
        keeps: fn(bool, bool) -> bool,
        effort: &Effort,
    ) -> Result<Builder> {
        assert!(self.tracks == other.tracks && !keeps(false, false));
        let (mut pairs, mut builder) =
            (Numbering::new(effort.meter()), Builder::new(self.tracks, effort));
        pairs.number(&[0, 0])?;
        while let Some(&[own_state, other_state]) = pairs.key(builder.finished()) {
            let mine = self.edges(own_state);
            let theirs = other.edges(other_state);
            effort.spend(2 * (1 + mine.len() + theirs.len()))?;
            for edges in mine.iter().merge_join_by(theirs, |a, b| a.letter.cmp(&b.letter)) {
                let (letter, targets) = match edges {
                    EitherOrBoth::Both(a, b) => (a.letter, [a.target, b.target]),
                    EitherOrBoth::Left(a) if keeps(true, false) => (a.letter, [a.target, DEAD]),
                    EitherOrBoth::Right(b) if keeps(false, true) => (b.letter, [DEAD, b.target]),
                    EitherOrBoth::Left(_) | EitherOrBoth::Right(_) => continue,
                };
                builder.edge(letter, pairs.number(&targets)?)?;
            }
            builder.finish_state(keeps(
                self.is_accepting(own_state),
                other.is_accepting(other_state),
            ))?;
        }
        Ok(builder)
    }
}

/// Two minimal automata are equal exactly when they accept the same words.
impl PartialEq for Automaton {
    fn eq(&self, other: &Automaton) -> bool {
        (self.tracks, &self.accepting, &self.ends, &self.edges)
            == (other.tracks, &other.accepting, &other.ends, &other.edges)
    }
}

impl Eq for Automaton {}

/// The letters of several numbers' digits, with zeros before the shorter ones.
pub(super) fn padded(tracks: &[Vec<u8>]) -> Vec<Letter> {
    let mut word = vec![Letter::ZEROS; tracks.iter().map(Vec::len).max().unwrap_or(0)];
    for (track, digits) in tracks.iter().enumerate() {
        for (letter, &digit) in word.iter_mut().rev().zip(digits.iter().rev()) {
            *letter = letter.with(track, digit);
        }
    }
    word
}
