//! Text on its way out: labels and their mathematics, escaping, and glyphs of the bundled fonts.

pub(crate) mod digits;
pub(crate) mod escape;
mod label;
pub(crate) mod latex;
pub(crate) mod length;
mod math;
pub(crate) mod printed_formula;
pub(crate) mod provenance;
pub(crate) mod remark;
pub(crate) mod symbols;
pub(crate) mod titles;
pub(crate) mod typeset;

pub use label::Label;
