//! A laboratory for combinatorial games.

mod budget;
pub mod chopsticks;
mod error;
mod escape;
pub mod file;
pub mod game;
pub mod queen;
pub mod sequence;

pub use budget::{Budget, Progress};
pub use error::{Error, Result};
#[cfg(feature = "polars")]
pub use polars;
pub use {itertools, num_bigint, plotters};

/// Everything that a notebook needs.
pub mod prelude {
    pub use crate::Budget;
    pub use crate::chopsticks::{self, Addition, Chopsticks, Dies, Hands, Position, Transfer};
    pub use crate::game::{self, Game, Outcome, Solved, Value, mex};
    pub use crate::queen::{self, CustomQueen, Pairs, Piles, Queen, QueenGame, Selection, Square, Step};
    pub use crate::sequence::{self, Beatty, MexPairs, Numeration, Pair, Quadratic, Terms};
    pub use num_bigint::BigInt;
}
