//! A laboratory for combinatorial games: Wythoff's queen under any rules, Chopsticks, and games of
//! your own. Data flow one way: rules → solver → result → table or figure.
//!
//! # Solve a game
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let game = Queen::new("wythoff:a=2")?;
//! assert_eq!(game.pairs(4)?.y().values()?, [0, 3, 6, 10]);
//! assert_eq!(game.winning_moves((5, 6))?, [(0, 0), (1, 3), (2, 6)].map(Square::from));
//! assert_eq!(Chopsticks::default().summary()?.value, Value::Loss(26));
//! # Ok::<(), mexlab::Error>(())
//! ```
//!
//! # Find a formula, and try to break it
//!
//! ```
//! # use mexlab::prelude::*;
//! let game = Queen::wythoff(2)?;
//! let guess = game.pairs(200)?.guess()?;
//! let formula = guess.best().unwrap();
//! assert_eq!(formula.to_string(), "xₙ = ⌊n√2⌋");
//! assert!(formula.check(&game.pairs(100_000)?.x())?.holds());
//! # Ok::<(), mexlab::Error>(())
//! ```
//!
//! # Prove it
//!
//! ```
//! # use mexlab::prelude::*;
//! let proof = Queen::wythoff(2)?.prove()?;
//! assert!(proof.claim("X(n) = floor(n * sqrt(2))")?.verdict().is_proved());
//! # Ok::<(), mexlab::Error>(())
//! ```
//!
//! # Put it in a paper
//!
//! ```no_run
//! # use mexlab::prelude::*;
//! let game = Queen::maharaja();
//! plot::board(&game, 30)?.width("85mm")?.save("board.pdf")?;
//! game.pairs(12)?.table()?.caption("P-positions").label("tab:pairs").save("pairs.tex")?;
//! # Ok::<(), mexlab::Error>(())
//! ```
//!
//! # Features
//!
//! `polars` adds data frames with the lazy API. `notebook` adds the other parts of polars and
//! plotters that the kernel has. `cli`, on by default, builds the `mexlab` command.

#![warn(missing_docs)]

// Mathematics: no drawing, no formats, no files.
mod automata;
mod budget;
pub mod chopsticks;
mod condition;
pub mod conjecture;
mod error;
pub mod game;
pub mod heaps;
mod logic;
mod notation;
pub mod proof;
pub mod queen;
mod rules;
pub mod sequence;
mod solve;
mod vectors;

// Presentation.
pub mod figure;
pub mod file;
pub mod input;
mod manuscript;
pub mod play;
pub mod table;
mod text;

// Fronts.
pub mod article;
pub mod atlas;
pub mod notebook;

#[cfg(test)]
#[path = "../tests/common/property.rs"]
mod property;

pub use budget::{Budget, Progress};
pub use error::{Error, Result};
pub use manuscript::Manuscript;
pub use notebook::Show;
#[cfg(feature = "polars")]
pub use polars;
pub use text::Label;
pub use {itertools, num_bigint, plotters};

/// The names that a notebook starts with.
pub mod prelude {
    pub use crate::chopsticks::{self, Addition, Chopsticks, Dies, Hands, Position, Transfer};
    pub use crate::conjecture::{self, Conjecture, Guess, Verdict};
    pub use crate::figure::{Figure, Theme, plot, pt};
    pub use crate::game::{self, Game, Outcome, Solved, Value, mex};
    pub use crate::input::{self, TermReader};
    pub use crate::queen::{
        self, CustomQueen, Pairs, Piles, Queen, QueenGame, Selection, Square, Step,
    };
    pub use crate::sequence::{self, Beatty, MexPairs, Numeration, Pair, Quadratic, Terms};
    pub use crate::table::{Format, Table, Tabular};
    pub use crate::{Budget, Label, Show, article, atlas, heaps, play, proof};
    pub use num_bigint::BigInt;
}

/// Runs the manual's examples as doctests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/rules.md"), include_str!("../docs/figures.md"))]
#[doc = concat!(include_str!("../docs/conjectures.md"), include_str!("../docs/limits.md"))]
#[doc = concat!(include_str!("../docs/proofs.md"), include_str!("../docs/reading.md"))]
#[doc = concat!(include_str!("../docs/tables.md"), include_str!("../docs/heaps.md"))]
#[doc = concat!(include_str!("../docs/sweeps.md"), include_str!("../docs/tutorial.md"))]
#[doc = concat!(include_str!("../docs/families.md"), include_str!("../docs/claims.md"))]
#[doc = include_str!("../docs/bounds.md")]
struct Manual;
