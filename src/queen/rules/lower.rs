//! Lowers the terms to what a solver knows. This is the one place that grants a short cut: every
//! closed form, recurrence and proof starts from [`Moves`], and only a full match makes those.

use super::term::{Block, Term};
use super::{I, J, Queen, X, Y};
use crate::Result;
use crate::condition::Condition;
use crate::error::invalid;
use crate::queen::moves::{Moves, Shape};
use itertools::Itertools;
use std::collections::BTreeSet;

pub(in crate::queen) enum Lowered {
    /// The same few shapes of step from every square, and nothing else but perhaps misère play.
    Shapes(Moves),
    General(Definition),
}

/// Any rule text, with all its terms joined into conditions on x, y, i and j.
#[derive(Clone)]
pub(crate) struct Definition {
    /// Speaks only of steps that stay on the board and are not (0, 0).
    pub legal: Condition,
    /// Which of the legal moves the opponent can forbid.
    pub blockable: Condition,
    /// So many of those moves to P-positions make a win. It is 1 when nothing can be forbidden.
    pub quorum: i64,
    pub has_pass: bool,
    pub misere: bool,
}

fn mirrored(condition: &Condition) -> Condition {
    condition.renamed(&[Y, X, J, I])
}

impl Definition {
    /// How many tries a search makes in vain before it gives up. It grows with
    /// the numbers in the rules, since `end(x + y <= 100000)` changes nothing sooner.
    pub fn patience(&self) -> u64 {
        const LEAST: u64 = 1 << 13;
        const TRIES_PER_SQUARE: u64 = 4;
        const LARGEST_HEEDED: i64 = 1 << 22;
        let largest = self.horizon();
        LEAST + TRIES_PER_SQUARE * largest.min(LARGEST_HEEDED) as u64
    }

    /// The first part of a condition that is not linear, and what it does.
    pub fn nonlinear_part(&self) -> Option<(String, &'static str)> {
        self.legal.nonlinear_part().or_else(|| self.blockable.nonlinear_part())
    }

    /// About the largest pile at which the rules can do something new.
    pub fn horizon(&self) -> i64 {
        self.quorum.max(self.legal.horizon(2)).max(self.blockable.horizon(2))
    }

    /// The game with x and y exchanged.
    pub fn mirrored(&self) -> Definition {
        let Definition { legal, blockable, quorum, has_pass, misere } = self;
        let (legal, blockable) = (mirrored(legal), mirrored(blockable));
        Definition { legal, blockable, quorum: *quorum, has_pass: *has_pass, misere: *misere }
    }
}

/// The steps of rules that have no condition.
pub(super) struct Steps {
    pub moves: Moves,
    /// Whether `pass` or `block` changes how the steps are played.
    has_twist: bool,
}

impl Queen {
    pub(in crate::queen) fn lowered(&self) -> Lowered {
        match self.steps() {
            Some(Steps { moves, has_twist: false }) => Lowered::Shapes(moves),
            Some(Steps { has_twist: true, .. }) | None => Lowered::General(self.definition()),
        }
    }

    /// On a smaller board than this, some moves may not have shown yet.
    pub(crate) fn horizon(&self) -> i64 {
        self.definition().horizon()
    }

    /// Text that most spellings of one game share, and that no other game has.
    pub(crate) fn normal_form(&self) -> String {
        let (moves, others) = self.shapes_and_others();
        format!("{moves:?} {}", others.iter().join("+"))
    }

    /// The same rules once the pass is used.
    pub(crate) fn without_pass(&self) -> Queen {
        Queen { terms: self.terms.iter().filter(|term| **term != Term::Pass).cloned().collect() }
    }

    /// The named moves as their fewest shapes, and the other terms in a fixed order.
    pub(super) fn shapes_and_others(&self) -> (Moves, BTreeSet<&Term>) {
        let (mut shapes, mut others) = (Vec::new(), BTreeSet::new());
        let mut has_condition = false;
        for term in self.terms.iter() {
            match term {
                Term::Named(named) => {
                    shapes.extend(named.shapes());
                    continue;
                }
                Term::Move(_) | Term::Only(_) => has_condition = true,
                Term::End(_) | Term::Misere | Term::Mirror | Term::Block(_) | Term::Pass => {}
            }
            others.insert(term);
        }
        // With a condition on the moves, `mirror` mirrors more than the shapes.
        if !has_condition && others.remove(&Term::Mirror) {
            shapes.extend(shapes.clone().into_iter().map(Shape::mirrored));
        }
        let mut moves = Moves::new(&shapes, false);
        moves.leaps.sort();
        (moves, others)
    }

    pub(super) fn steps(&self) -> Option<Steps> {
        let mut shapes: Vec<Shape> = Vec::new();
        let (mut misere, mut has_mirror, mut has_twist) = (false, false, false);
        for term in self.terms.iter() {
            match term {
                Term::Named(named) => shapes.extend(named.shapes()),
                Term::Misere => misere = true,
                Term::Mirror => has_mirror = true,
                Term::Pass | Term::Block(Block { k: _, among: None }) => has_twist = true,
                Term::Move(_) | Term::Only(_) | Term::End(_) => return None,
                Term::Block(Block { k: _, among: Some(_) }) => return None,
            }
        }
        if has_mirror {
            shapes.extend(shapes.clone().into_iter().map(Shape::mirrored));
        }
        Some(Steps { moves: Moves::new(&shapes, misere), has_twist })
    }

    /// These rules with the moves of others added, or with `is_added` false taken away. Unlike with
    /// `plus` and `only`, no `only` or `mirror` of these rules has a say in that.
    pub(crate) fn with_moves(&self, moves: &Queen, is_added: bool) -> Result<Queen> {
        let is_about_steps = |term: &Term| match term {
            Term::Named(_) | Term::Move(_) | Term::Only(_) | Term::Mirror => true,
            Term::End(_) | Term::Misere | Term::Block(_) | Term::Pass => false,
        };
        if !moves.terms.iter().all(is_about_steps) {
            return Err(invalid!(
                "{moves} is more than moves; write those like leap:1,3 or move(i=j=1)"
            ));
        }
        let plain = |terms: Vec<Term>| {
            let has_say = terms.iter().any(|term| matches!(term, Term::Only(_) | Term::Mirror));
            if has_say {
                vec![Term::Move(Queen { terms: terms.into() }.definition().legal)]
            } else {
                terms
            }
        };
        let (steps, others): (Vec<Term>, Vec<Term>) =
            self.terms.iter().cloned().partition(is_about_steps);
        let change = if is_added {
            plain(moves.terms.to_vec())
        } else {
            vec![Term::Only(moves.definition().legal.negated())]
        };
        // Rules that a certificate holds must read back.
        Queen::stored(&Queen::of([plain(steps), change, others].concat())?.to_string())
    }

    pub(crate) fn definition(&self) -> Definition {
        let (mut allowed, mut kept, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let (mut blockable, mut quorum) = (Condition::NEVER, 1);
        let (mut has_mirror, mut has_pass, mut misere) = (false, false, false);
        for term in self.terms.iter() {
            match term {
                Term::Named(named) => allowed.push(named.condition()),
                Term::Move(condition) => allowed.push(condition.clone()),
                Term::Only(condition) => kept.push(condition.clone()),
                Term::End(condition) => ends.push(condition.clone()),
                Term::Block(Block { k, among }) => {
                    (quorum, blockable) = (*k, among.clone().unwrap_or(Condition::ALWAYS));
                }
                Term::Mirror => has_mirror = true,
                Term::Pass => has_pass = true,
                Term::Misere => misere = true,
            }
        }
        let mut left = Condition::all(kept.into_iter().chain([Condition::any(allowed)]));
        if has_mirror {
            left = Condition::any([left.clone(), mirrored(&left)]);
        }
        let legal = Condition::all([left, Condition::any(ends).negated()]).without_zero_divisors();
        Definition { legal, blockable, quorum, has_pass, misere }
    }
}
