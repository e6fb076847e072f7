//! Any impartial game: outcomes with draws, best moves, Grundy values and sums.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! // Take one, two or three counters; whoever takes the last one wins.
//! let game = game::from_fn(|&n: &u32| (1..=n.min(3)).map(|take| n - take).collect::<Vec<_>>());
//! let solution = game.solve(21)?;
//! assert_eq!(solution.best_moves(&21)?, [20]);
//! assert_eq!(game.grundy(21)?.value(&21)?, 1);
//! # Ok::<(), mexlab::Error>(())
//! ```

mod closure;
mod explore;
mod grundy;
mod lean;
mod lines;
mod numbers;
mod retrograde;
mod solved;
mod sum;
mod value;

pub use closure::{FnGame, from_fn};
pub use grundy::{GrundyValues, mex};
pub use lines::{Line, RankedMove, Rating, Replay, Turn};
pub use retrograde::Solution;
pub use solved::Solved;
pub use sum::Sum;
pub use value::{Outcome, Value};

pub(crate) use numbers::{Numbered, numbers_of};

use crate::Result;
use std::fmt::Debug;
use std::hash::Hash;

/// A game for two players who have the same moves. Only [`options`](Game::options) is required.
pub trait Game {
    /// All that the player to move needs to know. Its `Debug` text names it in tables and errors.
    type Position: Clone + Eq + Hash + Debug;

    /// The positions that one move reaches.
    fn options(&self, position: &Self::Position) -> Vec<Self::Position>;

    /// The same, or an error where the list cannot be made, as when it would pass the memory limit.
    /// The solvers call this one.
    fn try_options(&self, position: &Self::Position) -> Result<Vec<Self::Position>> {
        Ok(self.options(position))
    }

    /// The result for a player who has no move: a loss, unless overridden.
    fn ending(&self, _position: &Self::Position) -> Outcome {
        Outcome::Loss
    }

    /// The independent games of which a position is the sum, if it falls apart into several.
    /// Grundy values then come from the parts, which is far quicker. If the sums that play reaches
    /// are too many for the [`Budget`](crate::Budget), only their parts are kept, and
    /// [`GrundyValues::sum`] adds those.
    fn parts(&self, _position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }

    /// Refuses a position that these rules cannot show. The solvers ask this of each start.
    fn validate(&self, _position: &Self::Position) -> Result<()> {
        Ok(())
    }

    /// Solves every position that play can reach from `start`.
    fn solve(&self, start: Self::Position) -> Result<Solution<Self::Position>> {
        self.solve_all([start])
    }

    /// Solves every position that play can reach from any of `starts`.
    fn solve_all(
        &self,
        starts: impl IntoIterator<Item = Self::Position>,
    ) -> Result<Solution<Self::Position>> {
        retrograde::solve(self, starts)
    }

    /// The Grundy values of `start` and what it reaches. A cycle is an error that shows the cycle.
    fn grundy(&self, start: Self::Position) -> Result<GrundyValues<Self::Position>> {
        self.grundy_all([start])
    }

    /// The Grundy values of `starts` and what they reach.
    fn grundy_all(
        &self,
        starts: impl IntoIterator<Item = Self::Position>,
    ) -> Result<GrundyValues<Self::Position>> {
        grundy::evaluate(self, starts)
    }

    /// The game in which each turn is a move in this game or in `other`.
    fn plus<G: Game>(self, other: G) -> Sum<Self, G>
    where
        Self: Sized,
    {
        Sum { left: self, right: other }
    }
}
