//! From a closure to bounds on the lag and on the distance from the line. A proof trusts this file.
//!
//! The *excess* E(t) is t/α, less the number of P-positions with x ≤ y and x < t. In a state with r
//! used rows and the slack s, the sum E(x + D) + E(x)/β + r + s/(α + a) is always the same.

use super::closure::{Closure, Start, longer};
use super::interval::Interval;
use super::machine::{State, Word};
use super::{Leaper, slopes_of};
use crate::Result;
use crate::automata::Effort;
use rustc_hash::FxHashMap;

/// Each round shrinks what is left of the first guess by 1/β or more.
const ROUNDS: usize = 32;
const STEPS_PER_EDGE: usize = 32;

/// Intervals around the numbers of the slope α of `wythoff:a`.
#[derive(Clone, Copy)]
pub(super) struct Slopes {
    alpha: Interval,
    beta: Interval,
    over_alpha: Interval,
    over_beta: Interval,
    over_alpha_plus_a: Interval,
}

/// Intervals that hold for all rows.
pub(super) struct Ranges {
    /// yₙ − xₙ − an.
    pub lag: Interval,
    /// yₙ − βxₙ.
    pub beam: Interval,
    /// xₙ − αn.
    pub drift: Interval,
}

/// For each word of K letters, an interval that holds E(t) wherever that word comes just before t.
type ByWindow = FxHashMap<Word, Interval>;

struct Narrowing<'a> {
    closure: &'a Closure,
    slopes: Slopes,
    /// E(t) for each t from the first column to the end of what is written at the start.
    known: Vec<(Word, Interval)>,
    /// E(x + D) + E(x)/β in each state.
    sums: Vec<Interval>,
    /// It holds E(x) wherever the machine is in a node. It is empty if that never happens.
    by_node: Vec<Interval>,
}

impl Slopes {
    pub fn new(a: i64) -> Result<Slopes> {
        let [alpha, beta] = slopes_of(a)?;
        Ok(Slopes {
            alpha: Interval::around(&alpha),
            beta: Interval::around(&beta),
            over_alpha: Interval::around(&alpha.recip()?),
            over_beta: Interval::around(&beta.recip()?),
            over_alpha_plus_a: Interval::around(&alpha.affine(1, a, 1).recip()?),
        })
    }

    /// What one letter adds to the excess.
    fn gain(&self, letter: bool) -> Interval {
        self.over_alpha - Interval::whole((!letter).into())
    }
}

impl Ranges {
    /// Of the first rows of a game.
    pub fn of_rows(a: i64, slopes: Slopes, rows: impl Iterator<Item = (i64, i64)>) -> Ranges {
        let mut ranges =
            Ranges { lag: Interval::EMPTY, beam: Interval::EMPTY, drift: Interval::EMPTY };
        for ((x, y), n) in rows.zip(0..) {
            let beam = Interval::whole(y) - slopes.beta * Interval::whole(x);
            let drift = Interval::whole(x) - slopes.alpha * Interval::whole(n);
            ranges.include(y - x - a * n, beam, drift);
        }
        ranges
    }

    pub fn of_closure(
        game: &Leaper,
        slopes: Slopes,
        start: &Start,
        closure: &Closure,
        effort: &Effort,
    ) -> Result<Ranges> {
        let mut narrowing = Narrowing::new(start, closure, slopes);
        for _ in 0..ROUNDS {
            effort.spend(STEPS_PER_EDGE * closure.edges.len())?;
            narrowing.narrow();
        }
        let mut ranges = Ranges::of_rows(game.a, slopes, start.rows.iter().copied());
        for edge in &closure.edges {
            let excess = narrowing.by_node[edge.from];
            if let Some(lag) = edge.lag.filter(|_| !excess.is_empty()) {
                let beam = Interval::whole(lag) - Interval::whole(game.a) * excess;
                ranges.include(lag, beam, slopes.alpha * excess);
            }
        }
        Ok(ranges)
    }

    fn include(&mut self, lag: i64, beam: Interval, drift: Interval) {
        self.lag = self.lag.hull(Interval::whole(lag));
        self.beam = self.beam.hull(beam);
        self.drift = self.drift.hull(drift);
    }
}

impl<'a> Narrowing<'a> {
    fn new(start: &Start, closure: &'a Closure, slopes: Slopes) -> Narrowing<'a> {
        let listed = Interval::whole(start.rows.len() as i64);
        let mut excess = slopes.over_alpha * Interval::whole(start.column as i64) - listed;
        let mut known = vec![(start.word(start.column, closure.k), excess)];
        for t in start.column..start.letters.len() {
            excess = excess + slopes.gain(start.letters[t]);
            known.push((start.word(t + 1, closure.k), excess));
        }
        let load = |state: &State| {
            let slack = Interval::whole(state.slack) * slopes.over_alpha_plus_a;
            Interval::whole(state.used_rows()) + slack
        };
        let constant = excess + known[0].1 * slopes.over_beta + load(&start.state);
        let sums: Vec<Interval> = closure.states.iter().map(|it| constant - load(it)).collect();

        // Let C bound the known values, and the sums with all that one step's letters add. Then by
        // induction |E| ≤ 3C, since 3C/β + C ≤ 3C.
        let most_written = closure.edges.iter().map(|edge| edge.written.len()).max().unwrap_or(0);
        let all = known.iter().map(|it| it.1).chain(sums.iter().copied());
        let [low, high] = all.fold(Interval::whole(0), Interval::hull).rounded(1);
        let size = 3 * (high.max(-low) + most_written as i64);
        let by_node = vec![Interval::whole(-size).hull(Interval::whole(size)); closure.nodes.len()];
        Narrowing { closure, slopes, known, sums, by_node }
    }

    /// Each t is known from the start, or is passed by some step.
    fn by_window(&self) -> ByWindow {
        let mut by_window = ByWindow::default();
        let mut include = |window: Word, excess: Interval| {
            let held = by_window.entry(window).or_insert(Interval::EMPTY);
            *held = held.hull(excess);
        };
        self.known.iter().for_each(|&(window, excess)| include(window, excess));
        for edge in self.closure.edges.iter().filter(|edge| !self.by_node[edge.from].is_empty()) {
            let node = self.closure.nodes[edge.from];
            let mut window = node.written;
            let mut excess =
                self.sums[node.state] - self.by_node[edge.from] * self.slopes.over_beta;
            for &letter in &edge.written {
                window = self.closure.window(longer(window, letter));
                excess = excess + self.slopes.gain(letter);
                include(window, excess);
            }
        }
        by_window
    }

    /// Each visit to a node is the start, or follows an edge. It also agrees with the node's window.
    fn narrow(&mut self) {
        let by_window = self.by_window();
        let mut reached = vec![Interval::EMPTY; self.by_node.len()];
        reached[0] = self.known[0].1;
        for edge in self.closure.edges.iter().filter(|edge| !self.by_node[edge.from].is_empty()) {
            let excess = self.by_node[edge.from] + self.slopes.gain(edge.letter);
            reached[edge.to] = reached[edge.to].hull(excess);
        }
        for (place, node) in self.closure.nodes.iter().enumerate() {
            let in_window = by_window.get(&node.read).copied().unwrap_or(Interval::EMPTY);
            self.by_node[place] = self.by_node[place].meet(reached[place]).meet(in_window);
        }
    }
}
