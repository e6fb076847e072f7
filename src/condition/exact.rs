//! What a condition means: its truth at one point, in exact arithmetic.

use super::{Comparison, Condition, Function, Number, Operator};
use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// A product or power may have so many bits, which is about 20,000 digits.
const MOST_BITS: u64 = 1 << 16;

/// Why a number has no value.
enum Fault {
    DividesByZero,
    NegativeExponent,
    NegativeRadicand,
    TooLarge,
    /// A part has failed, and says why.
    Other(Error),
}

impl Condition {
    /// Whether the condition holds. A part that has no value is an error only if the other parts
    /// leave the answer open.
    pub fn holds(&self, values: &[i64]) -> Result<bool> {
        match self {
            Condition::Chain(links) => decide(false, links.iter().map(|link| link.holds(values))),
            Condition::Not(inner) => Ok(!inner.holds(values)?),
            Condition::All(parts) => decide(false, parts.iter().map(|part| part.holds(values))),
            Condition::Any(parts) => decide(true, parts.iter().map(|part| part.holds(values))),
        }
    }
}

/// `decisive` if any part is, and otherwise its opposite.
fn decide(decisive: bool, parts: impl Iterator<Item = Result<bool>>) -> Result<bool> {
    let mut undecided = Ok(!decisive);
    for part in parts {
        match part {
            Ok(holds) if holds == decisive => return Ok(decisive),
            Ok(_) => {}
            Err(error) => undecided = Err(error),
        }
    }
    undecided
}

impl Comparison {
    pub(super) fn holds(&self, values: &[i64]) -> Result<bool> {
        if let (Some(left), Some(right)) = (self.left.small(values), self.right.small(values)) {
            return Ok(self.relation.accepts(left.cmp(&right)));
        }
        let cause = match (self.left.big(values), self.right.big(values)) {
            (Ok(left), Ok(right)) => return Ok(self.relation.accepts(left.cmp(&right))),
            (Err(Fault::DividesByZero), _) | (_, Err(Fault::DividesByZero)) => return Ok(false),
            (Err(Fault::Other(error)), _) | (_, Err(Fault::Other(error))) => return Err(error),
            (Err(Fault::NegativeExponent), _) | (_, Err(Fault::NegativeExponent)) => {
                "a power with a negative exponent is no whole number".to_owned()
            }
            (Err(Fault::NegativeRadicand), _) | (_, Err(Fault::NegativeRadicand)) => {
                "a negative number has no root".to_owned()
            }
            (Err(Fault::TooLarge), _) | (_, Err(Fault::TooLarge)) => {
                format!("a number there passes the limit of {MOST_BITS} bits")
            }
        };
        Err(invalid!(
            "`{}` has no value{}: {cause}; rule that case out with `and`, or use min or max",
            excerpt(&self.to_string()),
            self.describe(values)
        ))
    }

    /// The values of the comparison's own variables, for an error.
    fn describe(&self, values: &[i64]) -> String {
        let mut variables = Vec::new();
        self.visit(&mut |number| {
            if let Number::Variable(variable) = number {
                variables.push(*variable);
            }
        });
        let mut each = variables
            .iter()
            .sorted()
            .dedup()
            .map(|v| format!("{} = {}", v.name(), values[v.place]));
        if variables.is_empty() { String::new() } else { format!(" at {}", each.join(", ")) }
    }
}

impl Operator {
    /// The result, if it exists and fits in 64 bits.
    #[inline]
    pub(super) fn small(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right).map(|_| Integer::div_floor(&left, &right)),
            Operator::Remainder => left.checked_rem(right).map(|_| left.mod_floor(&right)),
            Operator::Power => left.checked_pow(u32::try_from(right).ok()?),
        }
    }

    fn big(self, left: BigInt, right: BigInt) -> Result<BigInt, Fault> {
        match self {
            Operator::Add => Ok(left + right),
            Operator::Subtract => Ok(left - right),
            Operator::Multiply if left.bits() + right.bits() > MOST_BITS => Err(Fault::TooLarge),
            Operator::Multiply => Ok(left * right),
            Operator::Divide | Operator::Remainder if right.is_zero() => Err(Fault::DividesByZero),
            Operator::Divide => Ok(left.div_floor(&right)),
            Operator::Remainder => Ok(left.mod_floor(&right)),
            Operator::Power => power(left, &right),
        }
    }
}

fn power(base: BigInt, exponent: &BigInt) -> Result<BigInt, Fault> {
    if exponent.is_negative() {
        return Err(Fault::NegativeExponent);
    }
    if base.bits() <= 1 && !exponent.is_zero() {
        // The powers of −1, 0 and 1 depend on the exponent's parity alone.
        return Ok(if exponent.is_even() { base.abs() } else { base });
    }
    let fits = |&exponent: &u32| base.bits().saturating_sub(1) * u64::from(exponent) <= MOST_BITS;
    exponent.to_u32().filter(fits).map(|exponent| base.pow(exponent)).ok_or(Fault::TooLarge)
}

impl Function {
    /// The result, if it fits in 64 bits.
    #[inline]
    pub(super) fn small(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Function::Min => Some(left.min(right)),
            Function::Max => Some(left.max(right)),
            Function::Gcd => left.unsigned_abs().gcd(&right.unsigned_abs()).to_i64(),
            Function::Xor => Some(left ^ right),
        }
    }

    fn big(self, left: BigInt, right: BigInt) -> BigInt {
        match self {
            Function::Min => left.min(right),
            Function::Max => left.max(right),
            Function::Gcd => left.gcd(&right),
            Function::Xor => left ^ right,
        }
    }
}

impl Number {
    /// The exact value at a point, or `None` if it divides by 0.
    pub fn value<T: Clone + Into<BigInt>>(&self, values: &[T]) -> Result<Option<BigInt>> {
        let cause = match self.big(values) {
            Ok(value) => return Ok(Some(value)),
            Err(Fault::DividesByZero) => return Ok(None),
            Err(Fault::Other(error)) => return Err(error),
            Err(Fault::NegativeExponent) => "has a negative exponent".to_owned(),
            Err(Fault::NegativeRadicand) => "takes the root of a negative number".to_owned(),
            Err(Fault::TooLarge) => format!("passes the limit of {MOST_BITS} bits"),
        };
        Err(invalid!("`{}` has no value: it {cause}", excerpt(&self.to_string())))
    }

    /// The value, if every part has one that fits in 64 bits.
    pub fn small(&self, values: &[i64]) -> Option<i64> {
        match self {
            Number::Constant(value) => Some(*value),
            Number::Variable(variable) => Some(values[variable.place]),
            Number::Negative(inner) => inner.small(values)?.checked_neg(),
            Number::Abs(inner) => inner.small(values)?.checked_abs(),
            Number::Root(inner) => inner.small(values)?.checked_isqrt(),
            Number::Operation(operator, left, right) => {
                operator.small(left.small(values)?, right.small(values)?)
            }
            Number::Call(function, arguments) => {
                let mut result = arguments[0].small(values)?;
                for argument in &arguments[1..] {
                    result = function.small(result, argument.small(values)?)?;
                }
                Some(result)
            }
            Number::Special(special, arguments) => {
                let arguments = arguments.iter().map(|argument| argument.small(values));
                special.small(&arguments.collect::<Option<Vec<_>>>()?)
            }
            Number::If(test, sides) => sides[usize::from(!test.holds(values).ok()?)].small(values),
        }
    }

    fn big<T: Clone + Into<BigInt>>(&self, values: &[T]) -> Result<BigInt, Fault> {
        match self {
            Number::Constant(value) => Ok((*value).into()),
            Number::Variable(variable) => Ok(values[variable.place].clone().into()),
            Number::Negative(inner) => Ok(-inner.big(values)?),
            Number::Abs(inner) => Ok(inner.big(values)?.abs()),
            Number::Root(inner) => {
                let inner = inner.big(values)?;
                if inner.is_negative() { Err(Fault::NegativeRadicand) } else { Ok(inner.sqrt()) }
            }
            Number::Operation(operator, left, right) => {
                operator.big(left.big(values)?, right.big(values)?)
            }
            Number::Call(function, arguments) => {
                let mut result = arguments[0].big(values)?;
                for argument in &arguments[1..] {
                    result = function.big(result, argument.big(values)?);
                }
                Ok(result)
            }
            Number::Special(special, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| it.big(values)).try_collect()?;
                special.value(&arguments).map_err(Fault::Other)
            }
            Number::If(test, sides) => {
                let small = values.iter().map(|value| value.clone().into().to_i64());
                let small: Vec<i64> = small.collect::<Option<_>>().ok_or(Fault::TooLarge)?;
                sides[usize::from(!test.holds(&small).map_err(Fault::Other)?)].big(values)
            }
        }
    }
}
