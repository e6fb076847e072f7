//! A laboratory for combinatorial games.

mod error;
pub mod file;

pub use error::{Error, Result};
#[cfg(feature = "polars")]
pub use polars;
pub use {itertools, plotters};

/// Everything that a notebook needs.
pub mod prelude {}
