//! A proved automaton, for a reader.

use super::theory::Theory;
use super::{PlaneSubstitution, report};
use crate::Result;
use crate::automata::{self, System};
use crate::error::invalid;
use itertools::Itertools;
use std::fmt;
use std::sync::Arc;

/// The minimal automaton of a proved set of squares. It is a table of its transitions.
///
/// It starts in state 0 and reads the digits of all piles together, the most significant first,
/// with zeros before the shorter numbers. Where there is no transition, it rejects.
///
/// ```
/// use mexlab::prelude::*;
///
/// let automaton = Queen::wythoff(1)?.prove()?.automaton()?;
/// // State 0 stands for (0, 0), which is a P-position.
/// assert!(automaton.states() == 7 && automaton.is_accepting(0));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Automaton {
    pub(crate) source: String,
    pub(super) system: System,
    pub(super) inner: Arc<automata::Automaton>,
}

/// One arrow of an automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The state that it leaves.
    pub from: usize,
    /// The digit of x that it reads.
    pub x: u8,
    /// The digit of y that it reads.
    pub y: u8,
    /// The digit of z that it reads. A pile that the game lacks has the digit 0.
    pub z: u8,
    /// The digit of a fourth pile.
    pub x4: u8,
    /// The state that it enters.
    pub to: usize,
}

impl Transition {
    /// The digits of the piles in order.
    pub fn digits(&self) -> [u8; 4] {
        [self.x, self.y, self.z, self.x4]
    }
}

impl Automaton {
    pub(super) fn of(theory: &Theory) -> Result<Automaton> {
        let (main, system) = (&theory.main, theory.system.clone());
        let source = format!(
            "{}: the {} in {}",
            main.game(),
            report::squares(main),
            report::digits(&system)
        );
        Ok(Automaton { source, system, inner: theory.positions()?.clone() })
    }

    /// How many states it has. The automaton of no square at all has none.
    pub fn states(&self) -> usize {
        self.inner.state_count()
    }

    /// How many piles it reads.
    pub fn piles(&self) -> usize {
        self.inner.tracks()
    }

    /// Whether a square belongs to the set if its digits end in this state.
    pub fn is_accepting(&self, state: usize) -> bool {
        state < self.states() && self.inner.is_accepting(state as automata::StateId)
    }

    /// Every transition, by its state and then its digits.
    pub fn transitions(&self) -> Vec<Transition> {
        let leaving = |from| {
            self.inner.edges(from).iter().map(move |edge| Transition {
                from: from as usize,
                x: edge.letter.digit(0),
                y: edge.letter.digit(1),
                z: edge.letter.digit(2),
                x4: edge.letter.digit(3),
                to: edge.target as usize,
            })
        };
        self.inner.states().flat_map(leaving).collect()
    }

    /// The automaton in the language of Graphviz, for `dot -Tpdf`.
    pub fn graphviz(&self) -> String {
        let mut lines = vec![
            format!("// {}", self.source),
            "digraph automaton {".into(),
            "  rankdir=LR;".into(),
        ];
        for state in 0..self.states() {
            let shape = if self.is_accepting(state) { "doublecircle" } else { "circle" };
            lines.push(format!("  {state} [shape={shape}];"));
        }
        lines.extend(
            (self.states() > 0).then(|| "  start [shape=none, label=\"\"];\n  start -> 0;".into()),
        );
        for (from, to, digits) in self.arrows() {
            lines.push(format!("  {from} -> {to} [label=\"{}\"];", digits.join("\\n")));
        }
        lines.join("\n") + "\n}\n"
    }

    /// The same set as the fixed point of a substitution on the plane, with its coding. It needs
    /// two piles.
    pub fn substitution(&self) -> Result<PlaneSubstitution> {
        if self.piles() != 2 {
            return Err(invalid!(
                "a substitution on the plane is for two piles; write the automaton as a table"
            ));
        }
        PlaneSubstitution::of(self)
    }

    /// Each pair of states that transitions join, with their digits as `x,y`.
    pub(crate) fn arrows(&self) -> Vec<(usize, usize, Vec<String>)> {
        let sorted = self
            .transitions()
            .into_iter()
            .sorted_by_key(|arrow| (arrow.from, arrow.to))
            .collect_vec();
        let digits = |same: &[Transition]| {
            same.iter().map(|arrow| arrow.digits()[..self.piles()].iter().join(",")).collect()
        };
        let parallel = sorted.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
        parallel.map(|same| (same[0].from, same[0].to, digits(same))).collect()
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Automaton({}; {} states)", self.source, self.states())
    }
}
