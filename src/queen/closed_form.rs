//! Winning moves of `wythoff:a` with no search, from xₙ = ⌊nα⌋ and yₙ = xₙ + an (Fraenkel, 1982).
//!
//! A row or column holds one P-position, and the queen's band of diagonals meets at most two, so
//! there are only a few candidates, each found by one exact square root.

use super::Square;
use crate::error::{excerpt, invalid};
use crate::sequence::{Beatty, Quadratic};
use crate::{Error, Result};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

pub(crate) const MOST_DIGITS: usize = 10_000;

/// A square whose coordinates may have thousands of digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigSquare {
    /// Squares from the left edge.
    pub x: BigInt,
    /// Squares from the bottom edge.
    pub y: BigInt,
}

impl BigSquare {
    pub(super) fn narrowed(&self) -> Option<Square> {
        self.x.to_i64().zip(self.y.to_i64()).map(Square::from)
    }

    fn mirrored(self) -> BigSquare {
        BigSquare { x: self.y, y: self.x }
    }
}

impl From<(BigInt, BigInt)> for BigSquare {
    fn from((x, y): (BigInt, BigInt)) -> BigSquare {
        BigSquare { x, y }
    }
}

impl From<(i64, i64)> for BigSquare {
    fn from(coordinates: (i64, i64)) -> BigSquare {
        Square::from(coordinates).into()
    }
}

impl From<&BigSquare> for BigSquare {
    fn from(square: &BigSquare) -> BigSquare {
        square.clone()
    }
}

impl From<Square> for BigSquare {
    fn from(square: Square) -> BigSquare {
        BigSquare { x: square.x.into(), y: square.y.into() }
    }
}

/// Reads a coordinate of up to 10,000 decimal digits.
#[doc(hidden)]
pub fn parse_coordinate(text: &str) -> Result<BigInt> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(invalid!("`{}` is no coordinate; use a whole number from 0 on", excerpt(text)));
    }
    if digits.len() > MOST_DIGITS {
        return Err(Error::TooLarge(format!(
            "a number of {} digits is over the limit of {MOST_DIGITS}",
            digits.len()
        )));
    }
    digits.parse().map_err(|error| invalid!("`{}`: {error}", excerpt(text)))
}

pub(super) fn winning_moves(a: i64, from: &BigSquare) -> Result<Vec<BigSquare>> {
    let alpha = Quadratic::wythoff(a)?;
    let inverses = [alpha.recip()?, alpha.affine(1, a, 1).recip()?];
    let lower = Beatty::new(alpha);
    let row = |n: BigInt| {
        let x = lower.nth(n.clone());
        BigSquare { y: &x + n * a, x }
    };
    // The only n for which ⌊nα⌋ can equal v is ⌊(v + 1)/α⌋, and likewise for y.
    let mut numbers = Vec::new();
    for coordinate in [&from.x, &from.y] {
        numbers.extend(inverses.iter().map(|inverse| inverse.times(&(coordinate + 1)).floor()));
    }
    let diagonal = (&from.y - &from.x).abs() / a;
    numbers.extend([&diagonal + 1, diagonal]);

    let is_reached = |to: &BigSquare| {
        let (i, j) = (&from.x - &to.x, &from.y - &to.y);
        to != from
            && !i.is_negative()
            && !j.is_negative()
            && (i.is_zero() || j.is_zero() || (i - j).abs() < a.into())
    };
    let candidates = numbers.into_iter().map(row).flat_map(|pair| [pair.clone(), pair.mirrored()]);
    let mut targets: Vec<BigSquare> = candidates.filter(is_reached).collect();
    targets.sort();
    targets.dedup();
    Ok(targets)
}
