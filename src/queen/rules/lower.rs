//! Picks the solvers for two piles. This is the one place that grants them a short cut: every
//! closed form and recurrence starts from [`Moves`], and only a full match makes those.

use super::Queen;
use crate::Result;
use crate::condition::Condition;
use crate::error::invalid;
use crate::queen::moves::Moves;
use crate::rules::{Block, RuleText, StepSet, Term};
use crate::solve::STORED;
use itertools::Itertools;
use std::collections::BTreeSet;

pub(in crate::queen) enum Lowered {
    /// The same few sets of steps from every square, and nothing else but perhaps misère play.
    Shapes(Moves),
    /// Piles that only shrink, with nothing to a position but its square. These are the moves.
    General(Condition),
    /// All else. These are the moves of each phase.
    Any(Vec<Condition>),
}

#[derive(Clone, Copy)]
pub(crate) enum MoveChange {
    Added,
    Removed,
}

impl Lowered {
    pub(super) fn new(text: &RuleText) -> Result<Lowered> {
        let arena = text.arena()?;
        let Some(phase) = arena.plain_moves().filter(|_| !arena.is_sorted) else {
            return Ok(Lowered::Any((0..arena.phases.len()).map(|it| arena.legal(it)).collect()));
        };
        let (moves, others) = shapes_and_others(text.terms());
        Ok(match others.iter().all(|term| **term == Term::Misere) {
            true => Lowered::Shapes(Moves { misere: arena.misere, ..moves }),
            false => Lowered::General(phase.legal_taking()),
        })
    }
}

/// The named moves that only take, as their fewest shapes, and the other terms in a fixed order.
pub(super) fn shapes_and_others(terms: &[Term]) -> (Moves, BTreeSet<&Term>) {
    let mut sets = Vec::new();
    let mut others = BTreeSet::new();
    for term in terms {
        match term {
            Term::Nim => sets.push(StepSet::Strip(1)),
            Term::Named(named) if !named.grows() => sets.extend(named.step_sets()),
            Term::Piles(_) => {}
            other => others.extend([other]),
        }
    }
    // With any other term on the moves, `mirror` mirrors more than the shapes.
    let has_say = |term: &&Term| **term != Term::Mirror && is_about_steps(term);
    let has_players = others.iter().any(|term| matches!(term, Term::Player(..)));
    if !has_players && !others.iter().any(has_say) && others.remove(&Term::Mirror) {
        sets.extend(sets.clone().into_iter().map(StepSet::mirrored));
    }
    let mut moves = Moves::new(&sets);
    moves.leaps.sort();
    (moves, others)
}

fn is_about_steps(term: &Term) -> bool {
    match term {
        Term::Nim | Term::Named(_) | Term::Subtract(_) | Term::Octal(_) | Term::Grundy => true,
        Term::Move(_) | Term::To(_) | Term::Only(_) | Term::Mirror => true,
        Term::Piles(_) | Term::Sorted | Term::End(_) | Term::Misere | Term::Block(_) => false,
        Term::Pass | Term::Remember(_) | Term::Remembered(_) | Term::Player(..) => false,
    }
}

/// Terms for the same moves, among which there is no `only` and no `mirror`.
fn without_modifiers(terms: Vec<Term>) -> Result<Vec<Term>> {
    if !terms.iter().any(|term| matches!(term, Term::Only(_) | Term::Mirror)) {
        return Ok(terms);
    }
    let text = RuleText::new(2, terms)?;
    let phase = &text.arena()?.phases[0];
    let taking = (!phase.taking.is_never()).then(|| Term::Move(phase.taking.clone()));
    let moving = (!phase.moving.is_never()).then(|| Term::To(phase.moving.clone()));
    Ok(taking.into_iter().chain(moving).collect())
}

impl Queen {
    pub(in crate::queen) fn lowered(&self) -> &Lowered {
        &self.lowered
    }

    /// The moves, if no term but `pass` and a plain `block` stands beside the shapes.
    pub(super) fn named_moves(&self) -> Option<Moves> {
        let treats_piles_alike = |term: &&Term| {
            matches!(term, Term::Misere | Term::Pass | Term::Block(Block { k: _, among: None }))
        };
        let (moves, others) = shapes_and_others(self.text.terms());
        others.iter().all(treats_piles_alike).then_some(moves)
    }

    /// The a and the leaps, if no term but `misere` and `end` stands beside those of `wythoff:a`.
    pub(crate) fn as_wythoff_with_leaps(&self) -> Option<(i64, Vec<(i64, i64)>)> {
        let (moves, others) = shapes_and_others(self.text.terms());
        let a = moves.width_beside_leaps()?;
        let leaps = moves.leaps.iter().map(|leap| (leap.i, leap.j)).collect();
        others.iter().all(|term| matches!(term, Term::Misere | Term::End(_))).then_some((a, leaps))
    }

    /// The a of the term `wythoff:a`, where that is the only named one apart from leaps.
    pub(crate) fn width_of_diagonals(&self) -> Option<i64> {
        shapes_and_others(self.text.terms()).0.width_beside_leaps().filter(|&a| a <= 100)
    }

    /// Text that most spellings of one game share, and that no other game has.
    pub(crate) fn normal_form(&self) -> String {
        let (moves, others) = shapes_and_others(self.text.terms());
        format!("{moves:?} {}", others.iter().join("+"))
    }

    /// These rules with the moves of others added or taken away. Unlike with `plus` and `only`, no
    /// `only` or `mirror` of these rules has a say in that.
    pub(crate) fn with_moves(&self, moves: &Queen, change: MoveChange) -> Result<Queen> {
        if !moves.text.terms().iter().all(is_about_steps) {
            return Err(invalid!(
                "{moves} is more than moves; write those like leap:1,3 or move(i=j=1)"
            ));
        }
        if self.arena().shape().is_partisan {
            return Err(invalid!(
                "under {self} each player has moves of their own, so write the changed rules out \
                 and compare them with --same-as"
            ));
        }
        let (steps, others) = self.text.terms().iter().cloned().partition(is_about_steps);
        let changed = match change {
            MoveChange::Added => without_modifiers(moves.text.terms().to_vec())?,
            MoveChange::Removed if self.arena().grows() || moves.arena().grows() => {
                vec![Term::Only(moves.arena().allowed(0).negated())]
            }
            MoveChange::Removed => {
                vec![Term::Only(moves.arena().phases[0].taking.clone().negated())]
            }
        };
        let terms = [without_modifiers(steps)?, changed, others].concat();
        // Rules that a certificate holds must read back.
        Queen::of(STORED.read(&terms.iter().join("+"))?)
    }
}
