use super::{Quadratic, Terms};
use crate::Result;
use crate::notation::Notation;
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use std::fmt;

/// The sequence ⌊αn + β⌋, exactly.
///
/// ```
/// use mexlab::prelude::*;
///
/// let golden = Beatty::new(Quadratic::new(1, 1, 5, 2)?);
/// assert_eq!(golden.terms(5)?.values()?, [1, 3, 4, 6, 8]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Beatty {
    alpha: Quadratic,
    beta: Quadratic,
}

impl Beatty {
    /// The sequence ⌊αn⌋.
    pub fn new(alpha: Quadratic) -> Beatty {
        Beatty { alpha, beta: Quadratic::integer(0) }
    }

    /// The sequence ⌊αn + β⌋, for α and β with the same square root.
    pub fn shifted(alpha: Quadratic, beta: Quadratic) -> Result<Beatty> {
        alpha.plus(&beta).map(|_| Beatty { alpha, beta })
    }

    /// The slope.
    pub fn alpha(&self) -> &Quadratic {
        &self.alpha
    }

    /// The intercept.
    pub fn beta(&self) -> &Quadratic {
        &self.beta
    }

    /// One term, however large.
    pub fn nth(&self, n: impl Into<BigInt>) -> BigInt {
        self.at(&n.into()).floor()
    }

    /// The terms for n = 1, …, count.
    pub fn terms(&self, count: usize) -> Result<Terms> {
        self.terms_from(1, count)
    }

    /// `count` terms from n = `first` on.
    pub fn terms_from(&self, first: i64, count: usize) -> Result<Terms> {
        Terms::admit(first, count)?;
        let small: Vec<i64> = self.iter_from(first).take(count).collect();
        if small.len() == count {
            return Terms::new(first, small);
        }
        Terms::collect(first, count, (first..).map(|n| self.nth(n)))
    }

    /// The terms from n = `first` on, for as long as they fit in an `i64`.
    pub(crate) fn iter_from(&self, first: i64) -> impl Iterator<Item = i64> + use<> {
        let (step, sum) = (FixedPoint::of(&self.alpha), FixedPoint::of(&self.at(&first.into())));
        let fraction = self.as_fraction();
        SmallTerms {
            step: step.unwrap_or(FixedPoint(0)),
            sum: sum.filter(|_| step.is_some() && fraction.is_none()),
            exact: Box::new(Exact { beatty: self.clone(), fraction }),
            first,
            n: first,
        }
    }

    fn at(&self, n: &BigInt) -> Quadratic {
        self.alpha.times(n).plus(&self.beta).expect("the constructor checked that the fields agree")
    }

    /// The sequence as ⌊(slope · n + intercept) / divisor⌋, if it is rational and these are small.
    fn as_fraction(&self) -> Option<(i128, i128, i128)> {
        let ((p, r), (u, w)) = self.alpha.as_fraction().zip(self.beta.as_fraction())?;
        let small = |value: BigInt| value.to_i64().map(i128::from);
        Some((small(p * w)?, small(u * r)?, small(r * w)?))
    }

    pub(crate) fn written(&self, notation: Notation) -> String {
        let mut inside = self.alpha.written("n", notation);
        if self.beta != Quadratic::integer(0) {
            let beta = self.beta.written("", notation);
            inside += &match beta.strip_prefix(['−', '-']) {
                Some(rest) => format!(" {} {rest}", notation.pick("−", "-")),
                None => format!(" + {beta}"),
            };
        }
        notation.pick(format!("⌊{inside}⌋"), format!("\\lfloor {inside} \\rfloor"))
    }
}

/// A number's whole part, and 64 bits of the rest rounded down.
#[derive(Clone, Copy)]
struct FixedPoint(i128);

impl FixedPoint {
    fn of(number: &Quadratic) -> Option<FixedPoint> {
        number.times(&(BigInt::one() << u64::BITS)).floor().to_i128().map(FixedPoint)
    }

    fn whole(self) -> i64 {
        (self.0 >> u64::BITS) as i64
    }

    fn rest(self) -> u64 {
        self.0 as u64
    }
}

struct Exact {
    beatty: Beatty,
    fraction: Option<(i128, i128, i128)>,
}

impl Exact {
    #[inline(never)]
    fn term(&self, n: i64) -> Option<i64> {
        let Some((slope, intercept, divisor)) = self.fraction else {
            return self.beatty.nth(n).to_i64();
        };
        i64::try_from((slope * i128::from(n) + intercept).div_euclid(divisor)).ok()
    }
}

struct SmallTerms {
    /// Just under the next term, before its floor is taken. A fraction is quicker without it.
    sum: Option<FixedPoint>,
    step: FixedPoint,
    exact: Box<Exact>,
    first: i64,
    n: i64,
}

impl Iterator for SmallTerms {
    type Item = i64;

    #[inline(always)]
    fn next(&mut self) -> Option<i64> {
        let n = self.n;
        self.n = n.checked_add(1)?;
        if let Some(sum) = self.sum {
            self.sum = sum.0.checked_add(self.step.0).map(FixedPoint);
            // Each rounding lost under one unit. If together they could carry, the sum cannot tell.
            let roundings = self.n.wrapping_sub(self.first) as u64;
            if sum.rest().checked_add(roundings).is_some() {
                return Some(sum.whole());
            }
        }
        self.exact.term(n)
    }
}

impl fmt::Display for Beatty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written(Notation::Text))
    }
}

impl fmt::Debug for Beatty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
