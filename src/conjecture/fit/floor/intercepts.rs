//! The simple intercepts that go with a slope.

use super::slopes::Slope;
use crate::conjecture::fit::price::{self, bits_of};
use crate::sequence::Quadratic;
use itertools::Itertools;
use num_integer::Integer;
use std::ops::Range;

const MOST_INTERCEPTS: usize = 60;
/// With an irrational slope, w and the product of v and w go up to these.
const LARGEST_DENOMINATOR: i64 = 24;
const LARGEST_PRODUCT: i64 = 120;
const MOST_NUMERATORS: usize = 12;
/// Past this size a float has no digits left for a fraction.
const LARGEST_EXACT: f64 = 1e15;
/// What it costs to say that β is not 0.
const PRESENCE_BITS: f64 = 2.0;

/// The number (u + v · slope)/w.
#[derive(Clone, Copy)]
pub(super) struct Intercept {
    u: i64,
    v: i64,
    w: i64,
    pub value: f64,
    pub bits: f64,
}

impl Intercept {
    pub fn exact(&self, slope: &Quadratic) -> Quadratic {
        slope.affine(self.v, self.u, self.w)
    }
}

/// The simplest come first. Each is priced as part of β = `base` + intercept.
pub(super) fn within(range: Range<f64>, slope: &Slope, base: i128) -> Vec<Intercept> {
    let Range { start: low, end: high } = range;
    if low > high || low.abs().max(high.abs()) > LARGEST_EXACT {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut add = |v: i64, w: i64, price: f64| {
        let shift = v as f64 * slope.value;
        let [first, last] = [(low * w as f64 - shift).ceil(), (high * w as f64 - shift).floor()];
        for u in (first as i64..=last as i64).take(MOST_NUMERATORS) {
            if slope.denominator().is_none() && u.gcd(&v).gcd(&w) != 1 {
                continue;
            }
            let value = (u as f64 + shift) / w as f64;
            let is_zero = v == 0 && i128::from(u) == -base.saturating_mul(w.into());
            let size = (1.0 + (value + base as f64).abs()).log2();
            let bits = if is_zero { 0.0 } else { PRESENCE_BITS + price + size };
            found.push(Intercept { u, v, w, value, bits });
        }
    };
    if let Some(r) = slope.denominator() {
        // With a slope of p/r, only the multiples of 1/r give different terms.
        add(0, r, (r as f64).log2());
    } else {
        for w in 1..=LARGEST_DENOMINATOR {
            let of_denominator = price::DENOMINATOR_MARKUP * (w as f64).log2();
            for v in -LARGEST_PRODUCT / w..=LARGEST_PRODUCT / w {
                add(v, w, of_denominator + price::FACTOR_MARKUP * bits_of(v));
            }
        }
    }
    // Of two with one price the earlier comes first.
    let cheapest = found.into_iter().enumerate().k_smallest_by(MOST_INTERCEPTS, |one, other| {
        one.1.bits.total_cmp(&other.1.bits).then(one.0.cmp(&other.0))
    });
    cheapest.map(|(_, intercept)| intercept).collect()
}
