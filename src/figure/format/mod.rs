//! One file for each format, all written from the same scene.

pub mod pdf;
pub mod png;
pub mod svg;
pub mod tikz;

/// A length with at most two decimals.
fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
