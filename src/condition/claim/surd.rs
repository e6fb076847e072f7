//! What stands inside `floor(…)` or in a real comparison: whole numbers with exact factors, such as n(√13 − 1)/2.

use super::Meaning;
use crate::condition::{Number, Operator, Special};
use crate::sequence::Quadratic;
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use std::collections::BTreeMap;

/// Multiplying out may make at most so many summands.
const MOST_SUMMANDS: usize = 1_000;
/// A sum of different roots is rounded to so many bits after the point before its floor is taken.
const FRACTION_BITS: u32 = 256;

/// A sum. A summand without a number is a constant.
#[derive(Clone, Debug)]
pub(crate) struct Surd(pub Vec<(Quadratic, Option<Number>)>);

impl Surd {
    /// Reads a number in which `/` is exact. The error says what is wrong with it.
    pub(in crate::condition) fn of(number: &Number, meanings: &[Meaning]) -> Result<Surd, String> {
        let of = |number: &Number| Surd::of(number, meanings);
        let constant = |value: Quadratic| Surd(vec![(value, None)]);
        let minus_one = || constant(Quadratic::integer(-1));
        match number {
            Number::Variable(variable) => match meanings.get(variable.place) {
                Some(Meaning::Root { value, .. }) => Ok(constant(value.clone())),
                Some(_) | None => Surd::whole(number, meanings),
            },
            Number::Special(Special::Irrational(radicand), _) => {
                let root = |radicand| Quadratic::new(0, 1, radicand, 1);
                let value = radicand.map_or_else(|| Quadratic::wythoff(1), root);
                value.map(constant).map_err(|error| error.to_string())
            }
            Number::Negative(inner) => of(inner)?.times(&minus_one()),
            Number::Operation(Operator::Add, left, right) => {
                Ok(Surd([of(left)?.0, of(right)?.0].concat()))
            }
            Number::Operation(Operator::Subtract, left, right) => {
                Ok(Surd([of(left)?.0, of(right)?.times(&minus_one())?.0].concat()))
            }
            Number::Operation(Operator::Multiply, left, right) => of(left)?.times(&of(right)?),
            Number::Operation(Operator::Divide, left, right) => {
                let divisor = of(right)?
                    .as_constant()
                    .ok_or("this divides by a variable, or by a sum of different roots")?;
                of(left)?.times(&constant(divisor.recip().map_err(|_| "this divides by 0")?))
            }
            Number::Operation(Operator::Power, base, exponent)
                if !Surd::is_whole(base, meanings) =>
            {
                let &Number::Constant(exponent @ 0..=64) = &**exponent else {
                    return Err(
                        "the power of a root takes an exponent from 0 to 64, like phi^2".into()
                    );
                };
                let base = of(base)?
                    .as_constant()
                    .ok_or("this has a variable, or different roots, in a power")?;
                (0..exponent).try_fold(constant(Quadratic::integer(1)), |power, _| {
                    power.times(&constant(base.clone()))
                })
            }
            Number::Constant(_)
            | Number::Abs(_)
            | Number::Root(_)
            | Number::Call(..)
            | Number::Special(..)
            | Number::If(..)
            | Number::Operation(Operator::Remainder | Operator::Power, ..) => {
                Surd::whole(number, meanings)
            }
        }
    }

    fn whole(number: &Number, meanings: &[Meaning]) -> Result<Surd, String> {
        if !Surd::is_whole(number, meanings) {
            return Err("only +, -, * and / may have a root or an exact quotient as a part".into());
        }
        if let Some((_, fault)) = number.nonlinear_part() {
            return Err(format!("this {fault}, but a claim must be linear"));
        }
        if number.has_variable() {
            return Ok(Surd(vec![(Quadratic::integer(1), Some(number.clone()))]));
        }
        let value = number
            .value::<i64>(&[])
            .map_err(|error| error.to_string())?
            .ok_or("this divides by 0")?;
        Ok(Surd(vec![(Quadratic::integer(value), None)]))
    }

    /// The different numbers under its roots, rising.
    pub fn radicands(&self) -> Vec<i64> {
        self.0
            .iter()
            .map(|summand| summand.0.radicand())
            .filter(|&radicand| radicand != 1)
            .sorted()
            .dedup()
            .collect()
    }

    fn as_constant(&self) -> Option<Quadratic> {
        let add = |sum: Quadratic, (factor, number): &(Quadratic, Option<Number>)| {
            sum.plus(factor).ok().filter(|_| number.is_none())
        };
        self.0.iter().try_fold(Quadratic::integer(0), add)
    }

    fn times(&self, other: &Surd) -> Result<Surd, String> {
        if self.0.len() * other.0.len() > MOST_SUMMANDS {
            return Err(format!("multiplied out, this passes the limit of {MOST_SUMMANDS} parts"));
        }
        let mut summands = Vec::new();
        for ((one, first), (other, second)) in iproduct!(&self.0, &other.0) {
            if first.is_some() && second.is_some() {
                return Err("this multiplies two variables, but a claim must be linear".into());
            }
            let factor = one
                .product(other)
                .ok_or("this multiplies different roots; write one, like sqrt(6)")?;
            summands.push((factor, first.clone().or(second.clone())));
        }
        Ok(Surd(summands))
    }

    /// The floor, given the value of each summand's number, or 1 for a constant. `None` only if a
    /// sum of different roots lies too near a whole number to tell.
    pub fn floor(&self, values: &[BigInt]) -> Option<BigInt> {
        let mut by_root: BTreeMap<i64, Quadratic> = BTreeMap::new();
        for ((factor, _), value) in self.0.iter().zip(values) {
            let sum = by_root.entry(factor.radicand()).or_insert_with(|| Quadratic::integer(0));
            *sum = sum.plus(&factor.times(value)).ok()?;
        }
        if let Ok(sum) =
            by_root.values().try_fold(Quadratic::integer(0), |sum, next| sum.plus(next))
        {
            return Some(sum.floor());
        }
        // Each rounding loses less than one unit.
        let least: BigInt = by_root
            .values()
            .map(|sum| sum.times(&(BigInt::from(1) << FRACTION_BITS)).floor())
            .sum();
        let floor = &least >> FRACTION_BITS;
        ((least + by_root.len()) >> FRACTION_BITS == floor).then_some(floor)
    }

    /// Whether a number has no root and no quotient, so that it means the same inside a floor and
    /// outside.
    pub(in crate::condition) fn is_whole(number: &Number, meanings: &[Meaning]) -> bool {
        let is_root = |part: &Number| match part {
            Number::Variable(it) => matches!(meanings.get(it.place), Some(Meaning::Root { .. })),
            _ => matches!(part, Number::Special(Special::Irrational(_), _)),
        };
        let mut is_whole = !number.has_quotient();
        number.visit(&mut |part| is_whole &= !is_root(part));
        is_whole
    }
}
