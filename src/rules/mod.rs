//! The one model of a game. Rule text is read into terms, and those are lowered to an [`Arena`]: a
//! relation on some numbers and a finite phase. Every solver and the prover start from that.

mod arena;
mod ending;
mod lower;
pub(crate) mod naive;
mod named;
pub(crate) mod names;
mod paper;
mod splitting;
mod term;
mod text;

pub use arena::Player;

pub(crate) use arena::{Arena, Phase};
pub(crate) use ending::Potential;
pub(crate) use named::{Named, StepSet};
pub(crate) use splitting::{LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, Splitting};
pub(crate) use term::{Block, Term};
pub(crate) use text::{Reader, Slips};

use crate::Result;
use crate::condition::rule_text::admit_terms;
use crate::condition::{Derived, Shape};
use crate::error::{excerpt, invalid};
use itertools::Itertools;
use std::fmt;
use std::sync::Arc;

pub(crate) const MOST_PILES: usize = 8;

/// The terms of a game, with what they are lowered to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleText {
    piles: usize,
    terms: Arc<[Term]>,
    /// Who is to move, in a question that needs to know.
    pub player: Option<Player>,
    lowered: Derived<Lowered>,
}

pub(crate) enum Lowered {
    Arena(Arena),
    /// One pile that may become two, so that a position is no fixed count of numbers.
    Splitting(Splitting),
}

/// A number of piles in words.
pub(crate) fn counted(piles: usize) -> String {
    let numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
    format!("{} {}", numbers[piles - 1], if piles == 1 { "pile" } else { "piles" })
}

impl RuleText {
    pub fn new(piles: usize, terms: Vec<Term>) -> Result<RuleText> {
        admit_terms(terms.len())?;
        let lowered = match Splitting::of(&terms)? {
            Some(splitting) => Lowered::Splitting(splitting),
            None => Lowered::Arena(lower::arena(piles, &terms)?),
        };
        Ok(RuleText { piles, terms: terms.into(), player: None, lowered: Derived(lowered.into()) })
    }

    pub fn piles(&self) -> usize {
        self.piles
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn lowered(&self) -> &Lowered {
        &self.lowered
    }

    /// It fails where a pile splits.
    pub fn arena(&self) -> Result<&Arena> {
        match self.lowered() {
            Lowered::Arena(arena) => Ok(arena),
            Lowered::Splitting(_) => Err(invalid!(
                "under {self} piles split, which no automaton on one number can follow; `mexlab \
                 heap --period` proves periods"
            )),
        }
    }

    pub fn shape(&self) -> Shape {
        self.arena().map_or(Shape { piles: 1, ..Shape::default() }, Arena::shape)
    }

    pub fn is_sorted(&self) -> bool {
        self.arena().is_ok_and(|arena| arena.is_sorted)
    }

    /// The same piles and player under other terms.
    pub fn with_terms(&self, terms: Vec<Term>) -> Result<RuleText> {
        Ok(RuleText { player: self.player, ..RuleText::new(self.piles, terms)? })
    }

    pub fn with(&self, term: Term) -> Result<RuleText> {
        if self.terms.contains(&term) {
            return Ok(self.clone());
        }
        self.with_terms([&self.terms[..], &[term]].concat())
    }

    /// The same game, in which `m` starts at this number.
    pub fn remembered(&self, memory: i64) -> Result<RuleText> {
        let others = self.terms.iter().filter(|term| !matches!(term, Term::Remembered(_)));
        self.with_terms(others.cloned().chain([Term::Remembered(memory)]).collect())
    }

    /// The same rules once the pass is used, if they have one.
    pub fn after_pass(&self) -> Result<Option<RuleText>> {
        let others = self.terms.iter().filter(|term| **term != Term::Pass).cloned();
        self.terms.contains(&Term::Pass).then(|| self.with_terms(others.collect())).transpose()
    }

    /// Refuses rules for another number of piles.
    pub fn of_piles(self, needed: usize, example: &str) -> Result<RuleText> {
        if self.piles == needed {
            return Ok(self);
        }
        let text = excerpt(&self.to_string());
        let found = counted(self.piles);
        Err(invalid!("`{text}` is a game of {found}, not of {}; {example}", counted(needed)))
    }

    /// The phase in which a question about one position starts.
    pub fn first_phase(&self) -> Result<usize> {
        let arena = self.arena()?;
        let is_meant = |phase: &usize| {
            arena.phases[*phase].player.is_none_or(|player| Some(player) == self.player)
        };
        arena.first_phases().find(is_meant).ok_or_else(|| {
            invalid!(
                "under {self} the players have different moves, so say who is to move with \
                 --player left or right (in Rust, `.player(heaps::Player::Left)`)"
            )
        })
    }

    /// About the largest pile at which the rules can do something new.
    pub fn horizon(&self) -> i64 {
        match self.lowered() {
            Lowered::Arena(arena) => arena.horizon(),
            Lowered::Splitting(rules) => rules.largest_amount() as i64,
        }
    }

    /// A remark on each term that allows no move.
    pub fn notes(&self) -> Vec<String> {
        let grows = self.arena().is_ok_and(Arena::grows);
        let terms = self.terms.iter().flat_map(Term::with_inner);
        let idle = terms.filter(|term| lower::is_idle(term, self.piles, grows));
        idle.map(|term| format!("`{}` allows no move", excerpt(&term.to_string()))).collect()
    }

    /// Text that is the same whatever the order of the terms and of the amounts.
    pub fn normal_form(&self) -> String {
        let plain = self.terms.iter().flat_map(Term::plainest).sorted().dedup();
        format!("{} {}", self.piles, plain.format("+"))
    }
}

impl fmt::Display for RuleText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.terms.iter().join("+"))
    }
}
