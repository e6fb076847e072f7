//! What a notebook adds to the library: how values show in a cell, and what the guides of polars
//! and plotters expect to find.

#[cfg(feature = "notebook")]
#[doc(hidden)]
pub mod cell;
mod channel;
#[cfg(feature = "notebook")]
mod describe;
#[cfg(feature = "notebook")]
mod diversion;
#[cfg(feature = "notebook")]
mod kept;
#[cfg(feature = "notebook")]
#[doc(hidden)]
pub mod plotters;
#[cfg(feature = "notebook")]
mod reshape;
mod show;
#[cfg(feature = "notebook")]
#[doc(hidden)]
pub mod store;

#[cfg(feature = "notebook")]
pub use describe::Describe;
#[cfg(feature = "notebook")]
pub use reshape::{Reshape, frames_by, ratio};
pub use show::Show;
