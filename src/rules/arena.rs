//! The lowered form of rule text. A proof trusts this file.
//!
//! A state is the piles, perhaps a number `m`, and a phase. The phase says who is to move and
//! whether the pass is unused. All conditions speak of the piles, the amounts and `m`.

use super::ending::Potential;
use super::names::{self, MIRRORED};
use crate::Result;
use crate::condition::{Condition, Number, Relation, Shape};
use crate::error::{invalid, named_variants};
use crate::logic::MoveRule;
use itertools::Itertools;
use std::ops::Range;

/// One of the two players of a game with `left(…)` or `right(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player of `left(…)`.
    Left,
    /// The player of `right(…)`.
    Right,
}

named_variants!(Player, "player", { Left => "left", Right => "right" });

#[derive(Clone)]
pub(crate) struct Arena {
    pub piles: usize,
    pub is_sorted: bool,
    pub memory: Option<Memory>,
    /// They come in *rounds*, with a phase for each player. A move stays in its round, and a pass
    /// leads to the round before. Play starts in the last.
    pub phases: Vec<Phase>,
    /// Which of the moves the opponent can forbid.
    pub blockable: Condition,
    /// So many such options that lose make a win. It is 1 when nothing can be forbidden.
    pub options_to_win: i64,
    pub misere: bool,
    /// Each move that keeps the total lowers these in lexicographic order. `None` if no such were
    /// found.
    pub ranking: Option<Vec<Potential>>,
}

#[derive(Clone)]
pub(crate) struct Memory {
    pub start: i64,
    /// What a move sets `m` to.
    pub next: Number,
}

#[derive(Clone)]
pub(crate) struct Phase {
    /// `None` if both players have the same moves.
    pub player: Option<Player>,
    /// The moves with no negative amount. It speaks only of steps that take something.
    pub taking: Condition,
    /// The moves that may add to a pile. It speaks only of steps to another position.
    pub moving: Condition,
    /// Where this holds, there is no move at all.
    pub is_over: Condition,
    pub after_move: usize,
    pub after_pass: Option<usize>,
}

impl Memory {
    /// The condition that a move sets `m` to a number that stands in this relation to another.
    pub fn becomes(&self, relation: Relation, other: impl Into<Number>) -> Condition {
        self.next.clone().compared(relation, other).without_ifs()
    }
}

impl Arena {
    pub fn shape(&self) -> Shape {
        let is_partisan = self.phases[0].player.is_some();
        Shape { piles: self.piles, has_memory: self.memory.is_some(), is_partisan }
    }

    pub fn phases_per_round(&self) -> usize {
        if self.shape().is_partisan { 2 } else { 1 }
    }

    /// The phases of each round, beginning with the one that play ends in.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let length = self.phases_per_round();
        (0..self.round_count()).map(move |round| round * length..(round + 1) * length)
    }

    pub fn round_count(&self) -> usize {
        self.phases.len() / self.phases_per_round()
    }

    pub fn first_phases(&self) -> Range<usize> {
        self.phases.len() - self.phases_per_round()..self.phases.len()
    }

    /// The same game, started in an earlier round.
    pub fn up_to_round(&self, round: usize) -> Arena {
        let phases = self.phases[..(round + 1) * self.phases_per_round()].to_vec();
        Arena { phases, ..self.clone() }
    }

    pub fn first_memory(&self) -> i64 {
        self.memory.as_ref().map_or(0, |memory| memory.start)
    }

    pub fn grows(&self) -> bool {
        self.phases.iter().any(|phase| !phase.moving.is_never())
    }

    /// The moves of every phase, if they are the same, only take counters and remember nothing.
    /// The solvers for a fixed number of piles take no other arena.
    pub fn plain_moves(&self) -> Option<&Phase> {
        (self.is_about_piles_alone() && !self.grows()).then(|| &self.phases[0])
    }

    /// Whether the moves are plain, and none can be forbidden.
    pub fn is_bare(&self) -> bool {
        self.plain_moves().is_some() && self.blockable.is_never()
    }

    /// The moves of a phase, where the game is not over, among all steps that leave no pile below 0.
    pub fn allowed(&self, phase: usize) -> Condition {
        let Phase { taking, moving, .. } = &self.phases[phase];
        let amounts = names::amounts(self.piles).into_iter();
        let mut takes = amounts.map(|amount| amount.compared(Relation::AtLeast, 0)).collect_vec();
        takes.push(names::taken(self.piles).compared(Relation::AtLeast, 1));
        takes.push(taking.clone());
        let moves = Condition::all([moving.clone(), self.changes_position()]);
        Condition::any([Condition::all(takes), moves])
    }

    /// The moves of a phase, among all steps that leave no pile below 0.
    pub fn legal(&self, phase: usize) -> Condition {
        Condition::all([self.allowed(phase), self.phases[phase].is_over.clone().negated()])
    }

    /// The same for the prover, which has a quicker way to say that a step only takes.
    pub fn move_rule(&self, phase: usize) -> MoveRule {
        let grows = self.grows();
        let legal = if grows { self.legal(phase) } else { self.phases[phase].legal_taking() };
        MoveRule { piles: self.piles, has_memory: self.memory.is_some(), legal, grows }
    }

    /// That the piles are in the order which the rules ask for.
    pub fn is_position(&self) -> Condition {
        if !self.is_sorted {
            return Condition::ALWAYS;
        }
        let piles = names::piles(self.piles);
        Condition::all(piles.windows(2).map(|two| two[0].compared(Relation::AtMost, two[1])))
    }

    /// A step that only puts sorted piles in another order changes nothing.
    pub(super) fn changes_position(&self) -> Condition {
        let taken = || names::taken(self.piles);
        let differences = if self.is_sorted {
            let sums = Potential::of_largest_piles(self.piles);
            sums.flat_map(|sum| [sum.falls(self), sum.rises(self)]).collect_vec()
        } else {
            let amounts = names::amounts(self.piles).into_iter().skip(1);
            amounts.map(|amount| amount.compared(Relation::Unequal, 0)).collect()
        };
        let keeps_total = taken().compared(Relation::Equal, 0);
        let shifts = Condition::all([keeps_total, self.is_position(), Condition::any(differences)]);
        Condition::any([taken().compared(Relation::Unequal, 0), shifts])
    }

    pub fn admit_grundy(&self) -> Result<()> {
        if self.shape().is_partisan {
            return Err(invalid!(
                "there are no Grundy values where the players have different moves; `outcomes` \
                 says who wins"
            ));
        }
        if !self.blockable.is_never() {
            return Err(invalid!(
                "there are no Grundy values under `block`, since the opponent chooses within \
                 each turn; P-positions, winning moves and plies exist"
            ));
        }
        Ok(())
    }

    /// Whether a position cannot take a value that none of its moves reaches. With no move, misère
    /// play denies it 0. With a move the pass is allowed, and denies it the value that it has after
    /// that.
    #[inline]
    pub fn is_barred(
        &self,
        value: usize,
        has_it_after_pass: bool,
        has_move: impl FnOnce() -> Result<bool>,
    ) -> Result<bool> {
        let is_barred_if_over = self.misere && value == 0;
        if is_barred_if_over == has_it_after_pass {
            return Ok(has_it_after_pass);
        }
        Ok(if has_move()? { has_it_after_pass } else { is_barred_if_over })
    }

    /// Every condition, and one that holds the number of `remember(…)`.
    pub fn conditions(&self) -> Vec<Condition> {
        let of_phase = |phase: &Phase| [phase.legal_taking(), phase.legal_moving()];
        let mut all = self.phases[self.first_phases()].iter().flat_map(of_phase).collect_vec();
        all.push(self.blockable.clone());
        all.extend(self.memory.iter().map(|memory| memory.becomes(Relation::Equal, 0)));
        all
    }

    /// Whether the piles are all that a player needs to know, apart from the pass.
    pub fn is_about_piles_alone(&self) -> bool {
        let Shape { piles: _, has_memory, is_partisan } = self.shape();
        !has_memory && !is_partisan
    }

    /// The first part of a condition that is not linear, and what it does.
    pub fn nonlinear_part(&self) -> Option<(String, &'static str)> {
        self.conditions().iter().find_map(Condition::nonlinear_part)
    }

    /// About the largest pile at which the rules can do something new.
    pub fn horizon(&self) -> i64 {
        let horizons = self.conditions().into_iter().map(|condition| condition.horizon(self.piles));
        horizons.fold(self.options_to_win.max(self.first_memory()), i64::max)
    }

    /// The game of two piles with x and y exchanged. Its ranking is not known.
    pub fn mirrored(&self) -> Arena {
        let mut arena = Arena { ranking: None, ..self.clone() };
        arena.blockable = arena.blockable.renamed(&MIRRORED);
        for Phase { taking, moving, is_over, .. } in &mut arena.phases {
            for condition in [taking, moving, is_over] {
                *condition = condition.renamed(&MIRRORED);
            }
        }
        if let Some(Memory { next, .. }) = &mut arena.memory {
            *next = next.substituted(&|variable| MIRRORED[variable.place].into());
        }
        arena
    }
}

impl Phase {
    /// The moves among the steps that take something, and add nothing.
    pub fn legal_taking(&self) -> Condition {
        Condition::all([self.taking.clone(), self.is_over.clone().negated()])
    }

    /// The moves of `to(…)` among the steps to another position.
    pub fn legal_moving(&self) -> Condition {
        Condition::all([self.moving.clone(), self.is_over.clone().negated()])
    }
}
