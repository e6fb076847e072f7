//! The set that a proof is about, for any number of piles. A proof trusts this file.

use super::theory::{U, V, W, X, Y, Z};
use crate::automata::{Form, Var};
use crate::condition::Condition;
use crate::error::{excerpt, invalid};
use crate::heaps::{RuleSet, Taking};
use crate::queen::{Definition, Queen, QueenGame};
use crate::{Error, Result};
use itertools::iproduct;

/// Each value rests on all smaller ones, so no search gets near this.
const LARGEST_VALUE: usize = 1_000;

/// The positions of one Grundy value. Those of value 0 are the P-positions.
#[derive(Clone)]
pub(super) struct Layer {
    game: RuleSet,
    /// Its conditions speak of the piles, and then of what is taken from each.
    definition: Definition,
    is_sorted: bool,
    value: usize,
    /// Whether the rules have a pass, and it is unused.
    can_pass: bool,
}

impl PartialEq for Layer {
    fn eq(&self, other: &Layer) -> bool {
        (&self.game, self.value, self.can_pass) == (&other.game, other.value, other.can_pass)
    }
}

fn of_taking(rules: &Taking) -> (Definition, bool) {
    let Taking { piles: _, allowed: _, is_over: _, is_sorted, has_pass, misere } = *rules;
    (
        Definition {
            legal: rules.legal(),
            blockable: Condition::NEVER,
            quorum: 1,
            has_pass,
            misere,
        },
        is_sorted,
    )
}

impl Layer {
    /// It fails for rules and values that the prover does not take.
    pub fn new(game: impl Into<RuleSet>, value: usize) -> Result<Layer> {
        let game = game.into();
        let (definition, is_sorted) = match &game {
            RuleSet::One(game) => of_taking(&game.taking()?),
            RuleSet::Two(game) => (game.definition(), false),
            RuleSet::Three(game) => of_taking(&game.taking()),
        };
        if let Some((part, fault)) = definition.nonlinear_part() {
            let part = excerpt(&part);
            return Err(invalid!("the prover takes only linear rules, but `{part}` {fault}"));
        }
        let layer = Layer { game, can_pass: definition.has_pass, definition, is_sorted, value };
        if value > 0 && layer.queen().is_ok_and(Queen::has_block) {
            return Err(invalid!(
                "there are no Grundy values under `block`, so only its P-positions can be proved"
            ));
        }
        if value > LARGEST_VALUE {
            return Err(Error::TooLarge(format!(
                "the prover takes Grundy values up to {LARGEST_VALUE}, not {value}"
            )));
        }
        Ok(layer)
    }

    pub fn game(&self) -> &RuleSet {
        &self.game
    }

    /// For what the prover does with two piles alone.
    pub fn queen(&self) -> Result<&Queen> {
        match &self.game {
            RuleSet::Two(queen) => Ok(queen),
            RuleSet::One(_) | RuleSet::Three(_) => Err(invalid!(
                "this is for two piles, but {} has {}",
                self.game,
                self.game.counted_piles()
            )),
        }
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Whether a list of its squares holds only those with x ≤ y.
    pub fn is_listed_by_half(&self) -> bool {
        self.queen().is_ok_and(Queen::is_symmetric)
    }

    pub fn is_sorted(&self) -> bool {
        self.is_sorted
    }

    /// The variables of a position.
    pub fn position(&self) -> &'static [Var] {
        &[X, Y, Z][..self.game.piles()]
    }

    /// The variables of the piles that a move leaves, before any sorting.
    pub fn target(&self) -> &'static [Var] {
        &[U, V, W][..self.game.piles()]
    }

    /// The piles and the amounts of the move from the position to the target.
    pub fn move_values(&self) -> Vec<Form> {
        let amounts =
            self.position().iter().zip(self.target()).map(|(&pile, &left)| Form::from(pile) - left);
        self.position().iter().map(|&pile| pile.into()).chain(amounts).collect()
    }

    /// The same value in another game.
    pub fn in_game(&self, other: impl Into<RuleSet>) -> Result<Layer> {
        let other = Layer::new(other, self.value)?;
        if other.game.piles() != self.game.piles() {
            let (own, others) = (self.game.counted_piles(), other.game.counted_piles());
            return Err(invalid!("{} has {own}, but {} has {others}", self.game, other.game));
        }
        Ok(other)
    }

    pub fn with_value(&self, value: usize) -> Layer {
        Layer { value, ..self.clone() }
    }

    pub fn value(&self) -> usize {
        self.value
    }

    pub fn can_pass(&self) -> bool {
        self.can_pass
    }

    pub fn after_pass(&self) -> Layer {
        Layer { can_pass: false, ..self.clone() }
    }

    /// The layers that this one rests on, in an order in which they can be proved, and then itself.
    pub fn ladder(&self) -> Vec<Layer> {
        let rounds = [false, true].into_iter().filter(|&can_pass| self.can_pass || !can_pass);
        iproduct!(rounds, 0..=self.value)
            .map(|(can_pass, value)| Layer { value, can_pass, ..self.clone() })
            .collect()
    }
}
