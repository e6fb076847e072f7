//! The sequences behind the games, all in exact arithmetic.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let lower = Beatty::new(Quadratic::wythoff(1)?);
//! assert_eq!(lower.terms(6)?.values()?, [1, 3, 4, 6, 8, 9]);
//! assert_eq!(lower.terms(6)?.gaps().values()?, [2, 1, 2, 2, 1]);
//! assert_eq!(Numeration::zeckendorf().digits(12)?, [1, 0, 1, 0, 1]);
//! # Ok::<(), mexlab::Error>(())
//! ```

mod array;
mod beatty;
mod mex_pairs;
mod numeration;
mod pair;
mod quadratic;
mod substitution;
mod terms;

pub use array::wythoff_array;
pub use beatty::Beatty;
pub use mex_pairs::MexPairs;
pub(crate) use mex_pairs::Tie;
pub use numeration::Numeration;
pub use pair::Pair;
pub use quadratic::Quadratic;
pub use substitution::Substitution;
pub use terms::Terms;

use crate::Result;
use crate::error::invalid;

/// Parameters stay this small so that a product of two of them fits in an `i64`.
pub(crate) const LARGEST_PARAMETER: i64 = 1_000_000_000;

pub(crate) fn parameter(name: &str, value: i64, least: i64) -> Result<i64> {
    if (least..=LARGEST_PARAMETER).contains(&value) {
        Ok(value)
    } else {
        Err(invalid!("{name} must be from {least} to {LARGEST_PARAMETER}, not {value}"))
    }
}
