//! The queen's game, which is also the game of two piles, under any rules.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let game: Queen = "wythoff + leap:1,2 + leap:2,1".parse()?;
//! assert_eq!(game.pairs(4)?[3], Pair { n: 3, x: 4, y: 5 });
//! assert_eq!(game.winning_moves((4, 4))?, [Square { x: 0, y: 0 }]);
//! assert_eq!(game.grundy(40)?.sum(), 38_681);
//! # Ok::<(), mexlab::Error>(())
//! ```

mod adapter;
mod any;
mod attacks;
mod board;
mod closed_form;
mod custom;
mod game;
mod general;
mod grid;
mod grundy;
mod layers;
mod moves;
pub mod naive;
mod pairs;
mod plies;
mod position;
mod rules;
mod square;

pub use adapter::{AsGame, as_game, as_game_with_pass};
pub use board::Board;
pub use closed_form::{BigSquare, parse_coordinate};
pub use custom::CustomQueen;
pub use game::QueenGame;
pub use grid::{Grid, Size};
pub use pairs::{PairIter, Pairs, Selection};
pub use rules::Queen;
pub use square::{Piles, Square, Step};

pub(crate) use closed_form::MOST_DIGITS;
pub(crate) use game::{Rules, is_move, steps_up_to};
pub(crate) use grid::Quantity;
pub(crate) use layers::layer;
pub(crate) use rules::{MoveChange, Symmetry, Telling};
