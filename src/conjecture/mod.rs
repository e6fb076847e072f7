//! From a list of numbers to a formula, or to its first counterexample.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let pairs = Queen::wythoff(3)?.pairs(1_000)?;
//! let guess = pairs.x().guess()?;
//! assert_eq!(guess.best().unwrap().to_string(), "aₙ = ⌊n(√13 − 1)/2⌋");
//! assert_eq!(guess.names()[0].number, "A184480");
//!
//! assert!(pairs.check(|p| p.y == p.x + 3 * p.n).holds());
//! assert!(!pairs.check(|p| p.x == 13 * p.n / 10).holds());
//! # Ok::<(), mexlab::Error>(())
//! ```

mod advice;
mod automatic;
mod beams;
mod chance;
mod check;
mod compare;
mod fit;
mod formula;
mod formula_text;
mod guess;
mod known;
mod lines;
mod names;
mod near_miss;
mod of_pairs;
mod pattern;
mod periods;
mod repetition;
mod report;
mod slope;
mod statement;
mod sweep;
mod verdict;
mod weigh;

pub use beams::{Beam, beams};
pub use check::{check_complementary, check_p_positions, check_p_rule, check_symmetric};
pub use compare::{Comparison, compare};
pub use formula::Kind;
pub use guess::{Guess, Status};
pub use names::{Name, identify};
pub use near_miss::{Miss, NearMiss};
pub use of_pairs::{guess_game, guess_value};
pub use pattern::Pattern;
pub use periods::{Period, Periods, RowPeriod, periods, periods_below};
pub use slope::SlopeRange;
pub use statement::Conjecture;
pub use sweep::{Guesses, sweep};
pub use verdict::{Verdict, Witness};

pub(crate) use advice::Subject;
pub(crate) use fit::periodic::eventual_period;
pub(crate) use names::{FEWEST_MATCHED, leading_zero_dropped};
pub(crate) use pattern::Solid;
pub(crate) use repetition::{Repetition, least_repetition};
pub(crate) use verdict::grouped;
