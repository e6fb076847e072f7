//! The lists of a user's own game whose positions are numbers, or tuples of them.

use super::Positions;
use super::lattice::Lattice;
use crate::Result;
use crate::error::invalid;
use crate::game::{Numbered, Outcome, Solution};
use crate::queen::{Pairs, Square};
use crate::rules::{MOST_PILES, counted};
use itertools::Itertools;
use std::collections::HashMap;
use std::fmt::Debug;

const NAME: &str = "a game of your own";

impl<P: Debug> Solution<P> {
    /// The P-positions whose piles are below a bound, if each position is a number or a tuple of
    /// numbers. All positions below the bound must be solved, or all whose piles rise.
    ///
    /// ```
    /// use mexlab::prelude::*;
    ///
    /// let game = game::from_fn(|&n: &u32| n.saturating_sub(2)..n);
    /// assert_eq!(game.solve(10)?.positions(10)?.terms("x")?.values()?, [0, 3, 6, 9]);
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn positions(&self, below: usize) -> Result<Positions> {
        positions(self.numbered()?, below)
    }

    /// The same for two piles, as a list to guess at or plot. If the mirror image of each
    /// P-position is one too, it holds only those with x ≤ y.
    pub fn pairs_below(&self, bound: usize) -> Result<Pairs> {
        pairs(&self.positions(bound)?)
    }
}

fn positions(Numbered { piles, outcomes }: Numbered, below: usize) -> Result<Positions> {
    if piles > MOST_PILES {
        return Err(invalid!("a list has up to {MOST_PILES} piles, not {piles}"));
    }
    let is_sorted = piles > 1 && outcomes.iter().all(|(piles, _)| piles.is_sorted());
    let outcomes: HashMap<Vec<i64>, Outcome> = outcomes.into_iter().collect();
    // No more than this can be solved, and a larger side could not be counted.
    let reach = Lattice { piles, side: below.min(outcomes.len() + 1), is_sorted };
    let mut lost = Vec::new();
    for position in reach.iter_from(0) {
        match outcomes.get(&position) {
            Some(Outcome::Loss) => lost.extend(position),
            Some(Outcome::Win | Outcome::Draw) => {}
            None => {
                return Err(invalid!(
                    "({}) is not solved, since play from the start does not reach it; give \
                     solve_all every position below {below}",
                    position.iter().join(", ")
                ));
            }
        }
    }
    Ok(Positions::of_value(NAME.into(), reach, 0, lost))
}

fn pairs(positions: &Positions) -> Result<Pairs> {
    if positions.piles() != 2 {
        let piles = counted(positions.piles());
        return Err(invalid!("pairs need two piles, but these positions have {piles}"));
    }
    let squares = positions.iter().map(Square::of).collect_vec();
    let is_symmetric = squares.iter().all(|it| squares.binary_search(&it.mirrored()).is_ok());
    Pairs::from_squares(NAME, 0, squares.into_iter().filter(|it| !is_symmetric || it.x <= it.y))
}
