//! The list of `wythoff:a` from any row on, by xₙ = ⌊nα⌋ and yₙ = xₙ + an.

use super::ready::Squares;
use super::selection::{Extent, Selection};
use crate::queen::Square;
use crate::queen::attacks::ENDLESS;
use crate::sequence::{Beatty, Quadratic};
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::ops::Range;

struct Formula {
    a: i64,
    alpha: Quadratic,
    /// One over the slope of xₙ, and of yₙ.
    inverses: [Quadratic; 2],
}

impl Formula {
    /// How many xₙ and how many yₙ, from n = 0, are below a positive bound.
    fn counts_below(&self, bound: impl Into<BigInt>) -> [i128; 2] {
        let bound = bound.into();
        self.inverses
            .each_ref()
            .map(|inverse| inverse.times(&bound).floor().to_i128().unwrap_or(i128::MAX - 1) + 1)
    }

    /// These rows of the half with x ≤ y.
    fn rows(&self, rows: Range<i128>) -> Result<impl Iterator<Item = Square> + Send + use<>> {
        let most = self.counts_below(i64::MAX)[1].min(ENDLESS.into());
        if rows.end > most {
            return Err(Error::TooLarge(format!(
                "rows are listed in 64 bits, so n must stay below {most}; `move` and \
                 `closed_form` go further"
            )));
        }
        let (a, first) = (self.a, rows.start.min(rows.end) as i64);
        let lower = Beatty::new(self.alpha.clone()).iter_from(first);
        Ok((first..rows.end as i64).zip(lower).map(move |(n, x)| Square { x, y: x + a * n }))
    }

    /// Where the two halves stand when so many squares of both are listed. Only the first `kept`
    /// rows of each half count, and home belongs to the upper one.
    fn after(&self, listed: i128, kept: i128) -> [i128; 2] {
        if listed == 0 {
            return [0, 1];
        }
        let left_of = |column: i128| self.counts_below(column).map(|count| count.min(kept));
        // Each column holds at most one P-position, so a search over columns meets every count.
        let (mut too_few, mut enough) = (0, i128::from(u64::MAX) * 2);
        while enough - too_few > 1 {
            let middle = (too_few + enough) / 2;
            let [upper, lower] = left_of(middle);
            if upper + lower - 1 < listed { too_few = middle } else { enough = middle }
        }
        left_of(enough)
    }
}

/// The selected squares, and how many they are.
pub(super) fn squares(
    a: i64,
    Selection { extent, first, all, value: _ }: Selection,
) -> Result<(Squares, u128)> {
    let alpha = Quadratic::wythoff(a)?;
    let formula = Formula { a, inverses: [alpha.recip()?, alpha.affine(1, a, 1).recip()?], alpha };
    let first = first as i128;
    let (kept, end) = match extent {
        Extent::Count(count) => (i128::MAX, first + count as i128),
        Extent::Below(0) => (0, 0),
        Extent::Below(bound) => {
            let kept = formula.counts_below(bound)[1];
            (kept, if all { 2 * kept - 1 } else { kept })
        }
    };
    if end <= first {
        return Ok((Box::new(std::iter::empty()), 0));
    }
    let count = (end - first) as u128;
    if !all {
        return Ok((Box::new(formula.rows(first..end)?), count));
    }
    let (from, to) = (formula.after(first, kept), formula.after(end, kept));
    let lower = formula.rows(from[1]..to[1])?.map(Square::mirrored);
    Ok((Box::new(formula.rows(from[0]..to[0])?.merge(lower)), count))
}
