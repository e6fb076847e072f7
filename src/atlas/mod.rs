//! Sweeps of whole families of rules, and the atlas of their results.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let found = atlas::Sweep::new("wythoff + leap:1,{q} + mirror").with("q", 3..=4)?.run()?;
//! assert_eq!(
//!     found.table()?.select(&["q", "kind", "verdict"])?.render(Format::Csv)?,
//!     "q,kind,verdict\n3,known,proved\n4,formula,proved\n"
//! );
//! found.map()?.svg()?;
//! # Ok::<(), mexlab::Error>(())
//! ```

mod digest;
mod distinct;
mod entries;
mod examine;
mod family;
mod finding;
mod game;
mod joined;
mod log;
mod maps;
mod pages;
mod plan;
mod record;
mod rows;
mod same;
mod sweep;
mod worker;

pub use joined::Atlas;
pub use sweep::Sweep;
#[doc(hidden)]
pub use worker::serve;
