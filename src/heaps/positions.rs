//! A list of positions with any number of piles.

use super::RuleSet;
use super::lattice::Lattice;
use crate::Result;
use crate::conjecture::{Guess, Solid, Subject};
use crate::error::choose;
use crate::rules::names;
use crate::sequence::Terms;
use itertools::Itertools;
use std::fmt;

/// Positions by their first pile, then their second, and so on; mostly the P-positions below a
/// bound. It is a table with a column for each pile.
///
/// ```
/// use mexlab::prelude::*;
///
/// let positions = heaps::OnePile::new("subtract:1,2")?.positions(10)?;
/// assert_eq!(positions.terms("x")?.values()?, [0, 3, 6, 9]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Positions {
    rules: String,
    lattice: Lattice,
    /// What is listed, in words.
    what: String,
    /// The Grundy value, if all positions of it below the bound are listed.
    pub(crate) value: Option<usize>,
    /// The game, if rule text gave the list.
    game: Option<RuleSet>,
    /// One position after the other.
    piles: Vec<i64>,
}

impl Positions {
    pub(super) fn of_value(rules: String, lattice: Lattice, value: usize, piles: Vec<i64>) -> Self {
        let what = match value {
            0 => format!("P-positions below {}", lattice.side),
            _ => format!("positions of Grundy value {value} below {}", lattice.side),
        };
        Positions { value: Some(value), ..Positions::of_moves(rules, lattice, what, piles) }
    }

    pub(super) fn of_moves(rules: String, lattice: Lattice, what: String, piles: Vec<i64>) -> Self {
        assert!(piles.len().is_multiple_of(lattice.piles));
        Positions { rules, lattice, what, value: None, game: None, piles }
    }

    pub(super) fn of_game(game: &RuleSet, below: usize, value: usize, piles: Vec<i64>) -> Self {
        let listed = Positions::of_value(game.to_string(), game.lattice(below), value, piles);
        Positions { game: Some(game.clone()), ..listed }
    }

    /// How many piles a position has.
    pub fn piles(&self) -> usize {
        self.lattice.piles
    }

    /// The bound that every pile is below.
    pub fn below(&self) -> usize {
        self.lattice.side
    }

    /// How many positions there are.
    pub fn len(&self) -> usize {
        self.piles.len() / self.piles()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.piles.is_empty()
    }

    /// Each position, as the sizes of its piles.
    pub fn iter(&self) -> std::slice::ChunksExact<'_, i64> {
        self.piles.chunks_exact(self.piles())
    }

    /// One pile of each position, such as `x` or `x4`, from n = 0. Here the positions go by their
    /// largest pile first, so that a larger bound only adds terms at the end.
    pub fn terms(&self, pile: &str) -> Result<Terms> {
        let place = self.place_of(pile)?;
        let in_order = self.iter().sorted_by_key(|position| position.iter().max());
        Terms::new(0, in_order.map(|position| position[place]).collect())
    }

    /// Looks for a formula for the [`terms`](Positions::terms) of one pile. With three piles or
    /// more it then looks for a [`Pattern`](crate::conjecture::Pattern) of the whole.
    pub fn guess_column(&self, pile: &str) -> Result<Guess> {
        let letters = ["x", "y", "z"];
        let name = if self.piles() <= letters.len() { letters[self.place_of(pile)?] } else { "a" };
        let mut guess = self.terms(pile)?.guess_named(name)?;
        if self.piles() > 2 && self.value == Some(0) && guess.best().is_none() {
            guess = guess.replaced_by_pattern(&Solid {
                positions: self.iter().collect(),
                piles: self.piles(),
                side: self.below() as i64,
                is_sorted: self.is_sorted(),
            });
        }
        guess.subject = self.game.as_ref().zip(self.value).map(|(game, value)| Subject {
            rules: game.text.clone(),
            value,
            has_rows: self.piles() == 1,
        });
        Ok(guess)
    }

    /// Like [`guess_column`](Positions::guess_column), for the first pile.
    pub fn guess(&self) -> Result<Guess> {
        self.guess_column(&names::columns(self.piles())[0])
    }

    fn place_of(&self, pile: &str) -> Result<usize> {
        let columns = names::columns(self.piles());
        choose("pile", pile, &columns.iter().map(String::as_str).zip(0..).collect_vec())
    }

    /// Whether each position stands for its piles in any order.
    pub(crate) fn is_sorted(&self) -> bool {
        self.lattice.is_sorted
    }

    pub(crate) fn source(&self) -> String {
        format!("{}: {}", self.rules, self.what)
    }
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Positions({}; {} rows)", self.source(), self.len())
    }
}
