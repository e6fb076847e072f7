//! Games of any number of piles, from rule text.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let kayles = heaps::OnePile::new("octal:.77")?;
//! assert_eq!(kayles.grundy(8)?.terms()?.values()?, [0, 1, 2, 3, 1, 4, 3, 2]);
//! assert!(kayles.period()?.verdict.is_proved());
//!
//! let nim = heaps::ThreePiles::new("piles:3 + nim")?;
//! assert_eq!(nim.winning_moves([3, 4, 5])?, [[1, 4, 5]]);
//! # Ok::<(), mexlab::Error>(())
//! ```

mod cube;
mod lattice;
pub mod naive;
mod octal;
mod one;
mod outcomes;
mod own;
mod positions;
mod rule_set;
mod three;

pub use crate::condition::Class;
pub use crate::rules::Player;
pub use cube::Cube;
pub use one::{HeapMove, HeapPeriod, HeapValues, OnePile};
pub use outcomes::{Comparison, Outcomes};
pub use positions::Positions;
pub use rule_set::RuleSet;
pub use three::ThreePiles;

pub(crate) use rule_set::Family;
