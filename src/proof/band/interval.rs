//! Intervals of real numbers, whose ends are whole multiples of 2⁻³². Every operation rounds
//! outwards. A proof trusts this file.

use crate::sequence::Quadratic;
use num_traits::ToPrimitive;
use std::ops::{Add, Mul, Sub};

const BINARY_PLACES: u32 = 32;
const SMALL: &str = "the numbers of a band are small";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const EMPTY: Interval = Interval { low: i64::MAX, high: i64::MIN };

    /// For a number below 2³⁰ in size.
    pub fn whole(number: i64) -> Interval {
        let end = number << BINARY_PLACES;
        Interval { low: end, high: end }
    }

    pub fn around(number: &Quadratic) -> Interval {
        let low = number.affine(1 << BINARY_PLACES, 0, 1).floor().to_i64().expect(SMALL);
        Interval { low, high: low + 1 }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meet(self, other: Interval) -> Interval {
        let common = Interval { low: self.low.max(other.low), high: self.high.min(other.high) };
        if common.is_empty() { Interval::EMPTY } else { common }
    }

    /// The ends in units of 1/`denominator`.
    pub fn rounded(self, denominator: i64) -> [i64; 2] {
        let scaled = |end: i64| i128::from(end) * i128::from(denominator);
        [floor(scaled(self.low)), -floor(-scaled(self.high))]
    }
}

fn floor(product: i128) -> i64 {
    (product >> BINARY_PLACES).try_into().expect(SMALL)
}

/// Neither may be empty, and the same holds for `-` and `*`.
impl Add for Interval {
    type Output = Interval;

    fn add(self, other: Interval) -> Interval {
        Interval { low: self.low + other.low, high: self.high + other.high }
    }
}

impl Sub for Interval {
    type Output = Interval;

    fn sub(self, other: Interval) -> Interval {
        Interval { low: self.low - other.high, high: self.high - other.low }
    }
}

impl Mul for Interval {
    type Output = Interval;

    fn mul(self, other: Interval) -> Interval {
        let product = |one: i64, other: i64| {
            let exact = i128::from(one) * i128::from(other);
            Interval { low: floor(exact), high: -floor(-exact) }
        };
        let by = |end: i64| product(end, other.low).hull(product(end, other.high));
        by(self.low).hull(by(self.high))
    }
}
