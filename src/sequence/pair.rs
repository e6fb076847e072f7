use std::fmt;

/// Row `n` of a list of P-positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// The row's number, from 0.
    pub n: i64,
    /// Squares from the left edge, or the red pile.
    pub x: i64,
    /// Squares from the bottom edge, or the blue pile.
    pub y: i64,
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}: ({}, {})", self.n, self.x, self.y)
    }
}
