//! How long a condition keeps its answer along a straight path.
//!
//! At point t of the path each variable is value + slope · t. Sums and multiples keep that form,
//! and `min`, `max`, `abs`, `/` and `%` keep it up to a point that one division finds. So a single
//! evaluation answers for a whole run of points. Where a number bends, as i · j does, intervals of
//! growing length are tried instead.

use super::{Bounds, Comparison, Condition, Function, Number, Operator};
use crate::Result;

/// The length of a run that never ends. Every run that does end is shorter.
pub(crate) const FOREVER: i64 = i64::MAX;
/// A run that bends is tried at lengths that grow by this factor.
const GALLOP: i64 = 4;

/// The points `start + t · stride`, for t = 0, 1, ….
#[derive(Clone, Copy)]
pub(crate) struct Path<const N: usize> {
    pub start: [i64; N],
    pub stride: [i64; N],
}

/// The first `length` points, at least one, have the same answer. The next point may have it too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub holds: bool,
    pub length: i64,
}

/// value + slope · t
#[derive(Clone, Copy)]
struct Affine {
    value: i64,
    slope: i64,
}

impl Affine {
    const fn constant(value: i64) -> Affine {
        Affine { value, slope: 0 }
    }

    #[inline]
    fn plus(self, other: Affine) -> Option<Affine> {
        Some(Affine {
            value: self.value.checked_add(other.value)?,
            slope: self.slope.checked_add(other.slope)?,
        })
    }

    #[inline]
    fn minus(self, other: Affine) -> Option<Affine> {
        Some(Affine {
            value: self.value.checked_sub(other.value)?,
            slope: self.slope.checked_sub(other.slope)?,
        })
    }

    #[inline]
    fn times(self, factor: i64) -> Option<Affine> {
        Some(Affine {
            value: self.value.checked_mul(factor)?,
            slope: self.slope.checked_mul(factor)?,
        })
    }
}

/// The evaluation of one comparison. Its methods give `None` where a number bends, overflows or has
/// no value.
struct Walk<'a, const N: usize> {
    path: &'a Path<N>,
    /// Every form found so far is right for t below this.
    length: i64,
}

impl<const N: usize> Walk<'_, N> {
    /// Ends the run before a number that starts from 0 or more falls below 0.
    #[inline]
    fn keep_from_falling(&mut self, number: Affine) {
        debug_assert!(number.value >= 0);
        if number.slope < 0 {
            let last = number.value.unsigned_abs() / number.slope.unsigned_abs();
            self.length = self.length.min((last + 1).min(FOREVER as u64 - 1) as i64);
        }
    }

    /// Whether a number stays at 0 or above for the run. If not, it stays at 0 or below.
    #[inline]
    fn keep_sign(&mut self, number: Affine) -> Option<bool> {
        let is_positive = (number.value, number.slope) >= (0, 0);
        self.keep_from_falling(if is_positive { number } else { number.times(-1)? });
        Some(is_positive)
    }

    /// The quotient and the remainder.
    fn divide(&mut self, dividend: Affine, divisor: Affine) -> Option<(Affine, Affine)> {
        if divisor.value < 0 {
            let (quotient, remainder) = self.divide(dividend.times(-1)?, divisor.times(-1)?)?;
            return Some((quotient, remainder.times(-1)?));
        }
        let quotient = dividend.value.checked_div_euclid(divisor.value)?;
        let remainder = dividend.minus(divisor.times(quotient)?)?;
        if divisor.slope == 0 && dividend.slope % divisor.value == 0 {
            let slope = dividend.slope / divisor.value;
            return Some((Affine { value: quotient, slope }, Affine::constant(remainder.value)));
        }
        // The quotient stays the same while 0 ≤ remainder < divisor.
        self.keep_from_falling(remainder);
        self.keep_from_falling(divisor.minus(remainder)?.minus(Affine::constant(1))?);
        Some((Affine::constant(quotient), remainder))
    }

    /// Whether a number can be taken as constant. Any can, in a run of one point.
    fn is_fixed(&self, number: Affine) -> bool {
        number.slope == 0 || self.length == 1
    }

    #[inline]
    fn operation(&mut self, operator: Operator, left: Affine, right: Affine) -> Option<Affine> {
        match operator {
            Operator::Add => left.plus(right),
            Operator::Subtract => left.minus(right),
            Operator::Multiply if self.is_fixed(left) => right.times(left.value),
            Operator::Multiply if self.is_fixed(right) => left.times(right.value),
            Operator::Divide => Some(self.divide(left, right)?.0),
            Operator::Remainder => Some(self.divide(left, right)?.1),
            Operator::Power if self.is_fixed(left) && self.is_fixed(right) => {
                operator.small(left.value, right.value).map(Affine::constant)
            }
            Operator::Multiply | Operator::Power => None,
        }
    }

    #[inline]
    fn call(&mut self, function: Function, left: Affine, right: Affine) -> Option<Affine> {
        match function {
            Function::Min => Some(if self.keep_sign(left.minus(right)?)? { right } else { left }),
            Function::Max => Some(if self.keep_sign(left.minus(right)?)? { left } else { right }),
            Function::Gcd | Function::Xor if self.is_fixed(left) && self.is_fixed(right) => {
                function.small(left.value, right.value).map(Affine::constant)
            }
            Function::Gcd | Function::Xor => None,
        }
    }

    /// Most numbers are leaves, which are not worth a call.
    #[inline(always)]
    fn number(&mut self, number: &Number) -> Option<Affine> {
        if let Number::Variable(variable) = number {
            Some(Affine {
                value: self.path.start[variable.place],
                slope: self.path.stride[variable.place],
            })
        } else if let Number::Constant(value) = number {
            Some(Affine::constant(*value))
        } else {
            self.compound(number)
        }
    }

    fn compound(&mut self, number: &Number) -> Option<Affine> {
        match number {
            Number::Constant(_) | Number::Variable(_) => self.number(number),
            Number::Negative(inner) => self.number(inner)?.times(-1),
            Number::Abs(inner) => {
                let inner = self.number(inner)?;
                if self.keep_sign(inner)? { Some(inner) } else { inner.times(-1) }
            }
            Number::Root(inner) => {
                // The root r stays the same while r² ≤ the number ≤ r² + 2r.
                let inner = self.number(inner)?;
                let root = inner.value.checked_isqrt()?;
                let excess = inner.minus(Affine::constant(root * root))?;
                self.keep_from_falling(excess);
                self.keep_from_falling(Affine::constant(2 * root).minus(excess)?);
                Some(Affine::constant(root))
            }
            Number::Operation(operator, left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.operation(*operator, left, right)
            }
            Number::Call(function, arguments) => {
                let mut result = self.number(&arguments[0])?;
                for argument in &arguments[1..] {
                    let argument = self.number(argument)?;
                    result = self.call(*function, result, argument)?;
                }
                Some(result)
            }
            Number::Special(special, arguments) => {
                let mut values = Vec::new();
                for argument in arguments {
                    let argument = self.number(argument)?;
                    values.push(self.is_fixed(argument).then_some(argument.value)?);
                }
                special.small(&values).map(Affine::constant)
            }
            Number::If(..) => None,
        }
    }

    #[inline]
    fn comparison(&mut self, comparison: &Comparison) -> Option<bool> {
        let gap = self.number(&comparison.left)?.minus(self.number(&comparison.right)?)?;
        let accepts = |sign: i64| comparison.relation.accepts(sign.cmp(&0));
        let holds = accepts(gap.value);
        // The gap can reach 0, and then takes the sign of its slope for good.
        let is_closing = gap.slope != 0 && gap.value.signum() != gap.slope.signum();
        if is_closing {
            let distance = gap.times(-gap.slope.signum())?;
            if accepts(0) != holds {
                self.keep_from_falling(distance.minus(Affine::constant(1))?);
            } else if accepts(gap.slope) != holds {
                self.keep_from_falling(distance);
            }
        }
        Some(holds)
    }
}

impl<const N: usize> Path<N> {
    /// The path from its point t on. That point must fit in 64 bits.
    pub fn from(&self, t: i64) -> Path<N> {
        let start = std::array::from_fn(|place| self.start[place] + t * self.stride[place]);
        Path { start, stride: self.stride }
    }

    /// A box that holds the first `length` points. With `FOREVER` its far ends become infinite.
    fn hull(&self, length: i64) -> [Bounds; N] {
        std::array::from_fn(|place| {
            let first = i128::from(self.start[place]);
            let last = first + i128::from(length - 1) * i128::from(self.stride[place]);
            Bounds::new(first.min(last), first.max(last))
        })
    }
}

impl Comparison {
    #[inline]
    fn run<const N: usize>(&self, path: &Path<N>, limit: i64) -> Result<Run> {
        let mut walk = Walk { path, length: limit };
        match walk.comparison(self) {
            Some(holds) => Ok(Run { holds, length: walk.length }),
            None => self.gallop(path, limit),
        }
    }

    fn gallop<const N: usize>(&self, path: &Path<N>, limit: i64) -> Result<Run> {
        let holds = self.holds(&path.start)?;
        let mut length = 1;
        while length < limit {
            let longer = length.saturating_mul(GALLOP).min(limit);
            if self.throughout(&path.hull(longer)) != Some(holds) {
                break;
            }
            length = longer;
            if length == GALLOP && self.throughout(&path.hull(limit)) == Some(holds) {
                length = limit;
            }
        }
        Ok(Run { holds, length })
    }
}

impl Condition {
    /// The answer at the start of the path, and a count of up to `limit` points that share it.
    pub fn run<const N: usize>(&self, path: &Path<N>, limit: i64) -> Result<Run> {
        debug_assert!(limit >= 1);
        match self {
            Condition::Chain(links) if links.len() == 1 => links[0].run(path, limit),
            Condition::Chain(links) => {
                decide(false, limit, links.iter().map(|link| link.run(path, limit)))
            }
            Condition::Not(inner) => {
                inner.run(path, limit).map(|run| Run { holds: !run.holds, ..run })
            }
            Condition::All(parts) => {
                decide(false, limit, parts.iter().map(|part| part.run(path, limit)))
            }
            Condition::Any(parts) => {
                decide(true, limit, parts.iter().map(|part| part.run(path, limit)))
            }
        }
    }

    /// The one answer that the condition has on the whole endless path, if a few runs show that.
    pub fn along<const N: usize>(&self, path: &Path<N>) -> Option<bool> {
        const MOST_RUNS: usize = 16;
        const FARTHEST: i64 = 1 << 31;
        let holds = self.holds(&path.start).ok()?;
        let mut t = 0;
        for _ in 0..MOST_RUNS {
            let run = self.run(&path.from(t), FOREVER).ok().filter(|run| run.holds == holds)?;
            if run.length == FOREVER {
                return Some(holds);
            }
            t = t.saturating_add(run.length);
            if t > FARTHEST || path.stride.iter().any(|stride| stride.abs() > FARTHEST) {
                break;
            }
        }
        None
    }
}

/// The longest run of a part that is `decisive`, or else the shortest run of all.
#[inline]
fn decide(decisive: bool, limit: i64, parts: impl Iterator<Item = Result<Run>>) -> Result<Run> {
    let (mut longest, mut shortest, mut failure) = (0, limit, None);
    for part in parts {
        match part {
            Ok(run) if run.holds == decisive => longest = longest.max(run.length),
            Ok(run) => shortest = shortest.min(run.length),
            Err(error) => failure = Some(error),
        }
        if longest == limit {
            break;
        }
    }
    match failure {
        Some(error) if longest == 0 => Err(error),
        None if longest == 0 => Ok(Run { holds: !decisive, length: shortest }),
        Some(_) | None => Ok(Run { holds: decisive, length: longest }),
    }
}
