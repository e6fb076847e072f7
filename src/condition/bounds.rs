//! Interval arithmetic: what a condition does on a whole box of points, where that is plain.

use super::{Comparison, Condition, Function, Number, Operator};
use std::cmp::Ordering;

/// A bound of this size, with either sign, is no bound at all.
const INFINITE: i64 = i64::MAX;
/// Every other bound is at most this in size, so that no finite sum can pass for infinite.
const LARGEST: i64 = 1 << 61;

/// The whole numbers from `low` to `high`. `low` is never +∞, nor `high` −∞.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// Ends that are too large are moved outwards.
    #[inline]
    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Bounds {
        let (low, high, largest) = (low.into(), high.into(), i128::from(LARGEST));
        debug_assert!(low <= high);
        Bounds {
            low: if low < -largest { -INFINITE } else { low.min(largest) as i64 },
            high: if high > largest { INFINITE } else { high.max(-largest) as i64 },
        }
    }

    /// `low` and all numbers above it.
    pub fn from(low: i64) -> Bounds {
        Bounds::new(low, INFINITE)
    }

    fn negated(self) -> Bounds {
        Bounds { low: -self.high, high: -self.low }
    }

    fn abs(self) -> Bounds {
        Bounds { low: self.low.max(-self.high).max(0), high: self.high.max(-self.low) }
    }

    /// An infinite end stays beyond `LARGEST` when a finite one is added.
    fn plus(self, other: Bounds) -> Bounds {
        Bounds::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high))
    }

    fn times(self, other: Bounds) -> Bounds {
        let product = |left: i64, right: i64| i128::from(left) * i128::from(right);
        let (a, b) = (product(self.low, other.low), product(self.low, other.high));
        let (c, d) = (product(self.high, other.low), product(self.high, other.high));
        Bounds::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// For a positive divisor.
    fn over(self, divisor: Bounds) -> Bounds {
        let quotient =
            |end: i64, by: i64| if end.abs() == INFINITE { end } else { end.div_euclid(by) };
        Bounds {
            low: quotient(self.low, if self.low < 0 { divisor.low } else { divisor.high }),
            high: quotient(self.high, if self.high < 0 { divisor.high } else { divisor.low }),
        }
    }

    /// For a positive divisor.
    fn remainder(self, divisor: Bounds) -> Bounds {
        let quotient = self.over(divisor);
        let most = if divisor.high == INFINITE { INFINITE } else { divisor.high - 1 };
        if quotient.low != quotient.high {
            return Bounds { low: 0, high: most };
        }
        let rest = self.plus(quotient.times(divisor).negated());
        Bounds { low: rest.low.max(0), high: rest.high.min(most) }
    }

    fn power(self, exponent: Bounds) -> Option<Bounds> {
        let raised = |base: i64, exponent: i64| base.saturating_pow(exponent.min(64) as u32);
        let is_even = exponent.low == exponent.high && exponent.low % 2 == 0;
        let base = if is_even { self.abs() } else { self };
        if exponent.low < 0 || base.low < 0 {
            return None;
        }
        // 0⁰ is 1, so the powers of 0 fall while all others rise.
        let low = if base.low == 0 { 0 } else { raised(base.low, exponent.low) };
        Some(Bounds::new(low, raised(base.high.max(1), exponent.high)))
    }

    fn root(self) -> Option<Bounds> {
        let low = self.low.checked_isqrt()?;
        Some(Bounds { low, high: if self.high == INFINITE { INFINITE } else { self.high.isqrt() } })
    }

    /// For numbers from 0 on.
    fn xor(self, other: Bounds) -> Bounds {
        // Exclusive or is both a sum and a difference, with the carries left out.
        let rough =
            Bounds { low: self.plus(other.negated()).abs().low, high: self.plus(other).high };
        if rough.high == INFINITE {
            return rough;
        }
        // Above the highest bit in which the ends of a range differ, the result's bits are fixed.
        let differing = (self.low ^ self.high) | (other.low ^ other.high);
        let varying = (differing as u64 + 1).next_power_of_two() as i64 - 1;
        let sample = self.low ^ other.low;
        Bounds { low: rough.low.max(sample & !varying), high: rough.high.min(sample | varying) }
    }

    fn operation(self, operator: Operator, right: Bounds) -> Option<Bounds> {
        match operator {
            Operator::Add => Some(self.plus(right)),
            Operator::Subtract => Some(self.plus(right.negated())),
            Operator::Multiply => Some(self.times(right)),
            Operator::Divide => (right.low > 0).then(|| self.over(right)),
            Operator::Remainder => (right.low > 0).then(|| self.remainder(right)),
            Operator::Power => self.power(right),
        }
    }

    fn call(self, function: Function, other: Bounds) -> Bounds {
        match function {
            Function::Min => {
                Bounds { low: self.low.min(other.low), high: self.high.min(other.high) }
            }
            Function::Max => {
                Bounds { low: self.low.max(other.low), high: self.high.max(other.high) }
            }
            Function::Gcd => {
                let (one, other) = (self.abs(), other.abs());
                // The gcd is at most any argument that is not 0.
                let cap =
                    |part: Bounds| if part.low > 0 { part.high } else { one.high.max(other.high) };
                Bounds { low: one.low.max(other.low).min(1), high: cap(one).min(cap(other)) }
            }
            Function::Xor if self.low >= 0 && other.low >= 0 => self.xor(other),
            Function::Xor => Bounds { low: -INFINITE, high: INFINITE },
        }
    }
}

impl Number {
    /// `None` if the number may lack a value somewhere in the box.
    pub fn bounds(&self, ranges: &[Bounds]) -> Option<Bounds> {
        match self {
            Number::Constant(value) => Some(Bounds::new(*value, *value)),
            Number::Variable(variable) => Some(ranges[variable.place]),
            Number::Negative(inner) => Some(inner.bounds(ranges)?.negated()),
            Number::Abs(inner) => Some(inner.bounds(ranges)?.abs()),
            Number::Root(inner) => inner.bounds(ranges)?.root(),
            Number::Operation(operator, left, right) => {
                left.bounds(ranges)?.operation(*operator, right.bounds(ranges)?)
            }
            Number::Call(function, arguments) => {
                let mut result = arguments[0].bounds(ranges)?;
                for argument in &arguments[1..] {
                    result = result.call(*function, argument.bounds(ranges)?);
                }
                Some(result)
            }
            Number::Special(special, arguments) => {
                let only_value = |argument: &Number| {
                    let Bounds { low, high } = argument.bounds(ranges)?;
                    (low == high).then_some(low)
                };
                let values: Vec<i64> = arguments.iter().map(only_value).collect::<Option<_>>()?;
                special.small(&values).map(|value| Bounds::new(value, value))
            }
            Number::If(..) => None,
        }
    }
}

impl Comparison {
    pub(super) fn throughout(&self, ranges: &[Bounds]) -> Option<bool> {
        let gap = self.left.bounds(ranges)?.plus(self.right.bounds(ranges)?.negated());
        let (least, most) = (gap.low.cmp(&0), gap.high.cmp(&0));
        let answer = self.relation.accepts(least);
        let passes_zero = least.is_lt() && most.is_gt();
        let is_constant = answer == self.relation.accepts(most)
            && !(passes_zero && answer != self.relation.accepts(Ordering::Equal));
        is_constant.then_some(answer)
    }
}

impl Condition {
    /// The one answer that the condition has at every point of the box, or `None` if in doubt.
    pub fn throughout(&self, ranges: &[Bounds]) -> Option<bool> {
        match self {
            Condition::Chain(links) => {
                decide(false, links.iter().map(|link| link.throughout(ranges)))
            }
            Condition::Not(inner) => inner.throughout(ranges).map(|holds| !holds),
            Condition::All(parts) => {
                decide(false, parts.iter().map(|part| part.throughout(ranges)))
            }
            Condition::Any(parts) => decide(true, parts.iter().map(|part| part.throughout(ranges))),
        }
    }
}

/// `decisive` if any part surely is, and its opposite if all surely are.
fn decide(decisive: bool, parts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut answer = Some(!decisive);
    for part in parts {
        if part == Some(decisive) {
            return part;
        }
        answer = answer.and(part);
    }
    answer
}
