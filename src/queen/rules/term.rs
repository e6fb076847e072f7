//! The kinds of term, and what a list of them means for a single move. The naive solvers rest on
//! this file and on `named.rs` alone.

use super::named::Named;
use crate::Result;
use crate::condition::Condition;
use crate::logic::{admit_amounts, remark_if_idle};
use crate::queen::{Square, Step};
use std::fmt;

/// Every `match` on a term names each kind, so that a new kind stops the build until each solver,
/// closed form and proof has decided what to do with it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Named(Named),
    Misere,
    Move(Condition),
    Only(Condition),
    /// Its condition speaks of x and y alone.
    End(Condition),
    Mirror,
    Block(Block),
    Pass,
}

/// Before each move the opponent may forbid k − 1 options.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Block {
    pub k: i64,
    /// The moves that can be forbidden, if not all can.
    pub among: Option<Condition>,
}

fn values(from: Square, step: Step) -> [i64; 4] {
    [from.x, from.y, step.i, step.j]
}

/// Whether a step that stays on the board, and is not (0, 0), is a move.
#[inline]
pub(super) fn is_move(terms: &[Term], from: Square, step: Step) -> Result<bool> {
    let mut has_mirror = false;
    for term in terms {
        match term {
            Term::End(over) if over.holds(&values(from, step))? => return Ok(false),
            Term::Mirror => has_mirror = true,
            Term::End(_) | Term::Named(_) | Term::Move(_) | Term::Only(_) => {}
            Term::Misere | Term::Block(_) | Term::Pass => {}
        }
    }
    Ok(is_left(terms, from, step)?
        || (has_mirror && is_left(terms, from.mirrored(), step.mirrored())?))
}

/// Whether some term allows a step, and no `only` removes it.
#[inline]
fn is_left(terms: &[Term], from: Square, step: Step) -> Result<bool> {
    let mut is_allowed = false;
    for term in terms {
        match term {
            Term::Named(named) => is_allowed = is_allowed || named.allows(step),
            Term::Move(allowed) => is_allowed = is_allowed || allowed.holds(&values(from, step))?,
            Term::Only(kept) if !kept.holds(&values(from, step))? => return Ok(false),
            Term::Only(_)
            | Term::End(_)
            | Term::Mirror
            | Term::Misere
            | Term::Block(_)
            | Term::Pass => {}
        }
    }
    Ok(is_allowed)
}

impl Term {
    /// Refuses a move that was meant to add to a pile.
    pub fn admitted(self) -> Result<Term> {
        if let Term::Move(condition) = &self {
            admit_amounts(condition, 2)?;
        }
        Ok(self)
    }

    pub fn remark(&self) -> Option<String> {
        match self {
            Term::Move(condition) | Term::Only(condition) => remark_if_idle(self, condition, 2),
            Term::Named(_) | Term::End(_) | Term::Block(_) => None,
            Term::Misere | Term::Mirror | Term::Pass => None,
        }
    }
}

impl Block {
    pub fn can_forbid(&self, from: Square, step: Step) -> Result<bool> {
        self.among.as_ref().map_or(Ok(true), |among| among.holds(&values(from, step)))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Named(named) => write!(f, "{named}"),
            Term::Misere => write!(f, "misere"),
            Term::Move(condition) => write!(f, "move({condition})"),
            Term::Only(condition) => write!(f, "only({condition})"),
            Term::End(condition) => write!(f, "end({condition})"),
            Term::Mirror => write!(f, "mirror"),
            Term::Block(Block { k, among: None }) => write!(f, "block:k={k}"),
            Term::Block(Block { k, among: Some(condition) }) => {
                write!(f, "block:k={k}({condition})")
            }
            Term::Pass => write!(f, "pass"),
        }
    }
}
