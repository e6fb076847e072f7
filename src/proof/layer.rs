//! The sets that a proof is about, for any arena. A proof trusts this file.

use super::variables::{MEMORY, NEXT_MEMORY, PILES, TARGETS};
use crate::automata::{Form, Var};
use crate::condition::{Condition, Game, Number, Special, Subject};
use crate::error::{excerpt, invalid};
use crate::heaps::RuleSet;
use crate::queen::{Queen, QueenGame};
use crate::rules::{Arena, counted};
use crate::{Error, Result};
use itertools::{Itertools, iproduct};
use std::ops::Range;

/// Each value rests on all smaller ones, so no search gets near this.
const LARGEST_VALUE: usize = 1_000;

/// The states of one Grundy value in one round, with a set for each player. Those of value 0 are
/// the ones that the mover loses.
#[derive(Clone)]
pub(super) struct Layer {
    game: RuleSet,
    value: usize,
    round: usize,
    /// The P-positions of each game that the rules speak of.
    others: Vec<Layer>,
}

impl PartialEq for Layer {
    fn eq(&self, other: &Layer) -> bool {
        (&self.game, self.value, self.round) == (&other.game, other.value, other.round)
    }
}

/// The functions of the rules that are known by their values alone.
fn specials(arena: &Arena) -> Vec<Special> {
    let conditions = arena.conditions();
    let mut found = Vec::new();
    for comparison in conditions.iter().flat_map(Condition::comparisons) {
        comparison.visit(&mut |number| {
            if let Number::Special(special, _) = number {
                found.push(special.clone());
            }
        });
    }
    found.into_iter().unique().collect()
}

impl Layer {
    /// It fails for rules and values that the prover does not take.
    pub fn new(game: impl Into<RuleSet>, value: usize) -> Result<Layer> {
        let game = game.into();
        let arena = game.text.arena()?;
        if let Some((part, fault)) = arena.nonlinear_part() {
            let part = excerpt(&part);
            return Err(invalid!("the prover takes only linear rules, but `{part}` {fault}"));
        }
        if arena.piles + usize::from(arena.memory.is_some()) > PILES.len() {
            return Err(Error::OutOfReach(format!(
                "the prover takes up to {} piles, or one fewer beside a memory",
                PILES.len()
            )));
        }
        if value > 0 {
            arena.admit_grundy()?;
        }
        if value > LARGEST_VALUE {
            return Err(Error::TooLarge(format!(
                "the prover takes Grundy values up to {LARGEST_VALUE}, not {value}"
            )));
        }
        let mut others = Vec::new();
        for special in specials(arena) {
            if let Special::Member(rules, _) = special {
                others.push(Layer::new(RuleSet::stored(&rules)?, 0)?);
            }
        }
        Ok(Layer { round: arena.round_count() - 1, game, value, others })
    }

    pub fn game(&self) -> &RuleSet {
        &self.game
    }

    /// For what the prover does with two piles alone.
    pub fn queen(&self) -> Result<Queen> {
        let piles = counted(self.game.piles());
        self.game
            .queen()
            .map_err(|_| invalid!("this is for two piles, but {} has {piles}", self.game))
    }

    /// That of the whole game, with the rounds before this layer's too.
    pub fn arena(&self) -> &Arena {
        self.game.text.arena().expect("a layer is made only for an arena")
    }

    /// The phases that have a set each, in the order of those.
    pub fn phases(&self) -> Range<usize> {
        self.arena().rounds().nth(self.round).expect("it is a round of the game")
    }

    /// Whether a list of its squares holds only those with x ≤ y.
    pub fn is_listed_by_half(&self) -> bool {
        self.queen().is_ok_and(|queen| queen.is_symmetric())
    }

    pub fn is_sorted(&self) -> bool {
        self.arena().is_sorted
    }

    pub fn piles(&self) -> &'static [Var] {
        &PILES[..self.game.piles()]
    }

    /// The variables of the piles that a move leaves, before any sorting.
    pub fn target(&self) -> &'static [Var] {
        &TARGETS[..self.game.piles()]
    }

    /// These piles, and the memory if the game has one.
    pub fn state(&self, piles: &[Var], memory: Var) -> Vec<Var> {
        piles.iter().copied().chain(self.game.has_memory().then_some(memory)).collect()
    }

    /// The variables that its sets read.
    pub fn position(&self) -> Vec<Var> {
        self.state(self.piles(), MEMORY)
    }

    /// The piles, the amounts and the memory of the move from the position to these piles, and then
    /// the memory after it.
    pub fn move_values(&self, target: &[Var]) -> Vec<Form> {
        let piles = self.piles().iter().copied().map(Form::from);
        let amounts = piles.clone().zip(target).map(|(pile, &left)| pile - left);
        piles.chain(amounts).chain([MEMORY.into(), NEXT_MEMORY.into()]).collect()
    }

    /// The same value in another game.
    pub fn in_game(&self, other: impl Into<RuleSet>) -> Result<Layer> {
        let other = Layer::new(other, self.value)?;
        self.game.admit_peer(&other.game)?;
        Ok(other)
    }

    /// A value in a game that a claim speaks of.
    pub fn of_claim(&self, game: &Game, value: usize) -> Result<Layer> {
        match game {
            Game::Own if value == self.value => Ok(self.clone()),
            Game::Own => Layer::new(self.game.clone(), value),
            Game::Other(rules) => Layer::new(RuleSet::stored(rules)?, value),
        }
    }

    /// The highest layer that a subject of a claim needs, if it needs any.
    pub fn of_subject(&self, subject: &Subject) -> Result<Option<Layer>> {
        Ok(match subject {
            Subject::Positions(game) | Subject::Rows(game) => {
                Some(self.of_claim(game, self.value)?)
            }
            Subject::Values(game, count) => {
                let highest = self.of_claim(game, count - 1)?;
                highest.arena().admit_grundy()?;
                Some(highest)
            }
            Subject::Floor(_) | Subject::Real(_) | Subject::Letters(_) | Subject::Digits => None,
        })
    }

    pub fn with_value(&self, value: usize) -> Layer {
        Layer { value, ..self.clone() }
    }

    pub fn value(&self) -> usize {
        self.value
    }

    pub fn round(&self) -> usize {
        self.round
    }

    /// Whether play starts in its round.
    pub fn is_start(&self) -> bool {
        self.round + 1 == self.arena().round_count()
    }

    /// The same value in the round that a pass leads to, if there is a pass.
    pub fn after_pass(&self) -> Option<Layer> {
        Some(Layer { round: self.round.checked_sub(1)?, ..self.clone() })
    }

    /// The layer of a game that the rules speak of.
    pub fn other(&self, rules: &str) -> Option<&Layer> {
        self.others.iter().find(|other| other.game.to_string() == rules)
    }

    /// For each floor in the rules, the numbers whose square roots it has.
    pub fn radicands(&self) -> Vec<Vec<i64>> {
        let of_floor = |special| match special {
            Special::Floor(_, multiples) => Some(multiples.surd.radicands()),
            Special::Prime | Special::Member(..) | Special::Irrational(_) => None,
        };
        specials(self.arena()).into_iter().filter_map(of_floor).collect()
    }

    /// The layers that this one rests on, in an order in which they can be proved, and then itself.
    pub fn ladder(&self) -> Vec<Layer> {
        let rung = |(round, value)| Layer { value, round, ..self.clone() };
        let own = iproduct!(0..=self.round, 0..=self.value).map(rung);
        self.others.iter().flat_map(Layer::ladder).chain(own).collect()
    }
}
