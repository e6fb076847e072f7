//! The functions of rules that are known by their values alone: primes, the P-positions of another
//! game, and floors of irrational multiples.

use super::{Comparison, Condition, Number, Relation, Surd, Variable};
use crate::Result;
use crate::error::invalid;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// A sum in floating point errs by less than this share of the size of its parts.
const FLOAT_ERROR: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Special {
    /// 1 for a prime, and else 0.
    Prime,
    /// 1 for a P-position of the game with this rule text, and else 0.
    Member(String, Derived<dyn PositionSet>),
    /// What stands inside the floor, with a variable for each argument, and that multiplied out.
    Floor(Box<Number>, Derived<Multiples>),
    /// The square root of a constant, or with none the golden ratio. It stands only inside a floor.
    Irrational(Option<i64>),
}

/// The P-positions of some game.
pub(crate) trait PositionSet: Send + Sync {
    fn piles(&self) -> usize;
    /// For piles from 0 on.
    fn contains(&self, piles: &[i64]) -> Result<bool>;
}

/// A sum of multiples of a floor's arguments.
pub(crate) struct Multiples {
    pub surd: Surd,
    /// Each factor of the surd in floating point, with the place of its argument if it has one.
    rough: Vec<(f64, Option<usize>)>,
}

/// What follows from the fields beside it, and so has no say when values are compared.
pub(crate) struct Derived<T: ?Sized>(pub Arc<T>);

impl Number {
    /// The condition that this test gives 1.
    pub(super) fn into_test(self) -> Condition {
        Comparison { left: self, relation: Relation::Equal, right: Number::Constant(1) }.into()
    }

    /// Whether it stands for true or false, as `prime(i)` does.
    pub(super) fn is_test(&self) -> bool {
        matches!(self, Number::Special(Special::Prime | Special::Member(..), _))
    }

    /// The floor of this number, in which `/` is exact. The error says what is wrong with it.
    pub(super) fn floored(&self) -> Result<Number, String> {
        let mut arguments = Vec::new();
        let inside = self.with_places_for(&mut arguments);
        let surd = Surd::of(&inside, &[])?;
        let place = |number: &Option<Number>| match number {
            Some(Number::Variable(variable)) => Some(variable.place),
            Some(_) | None => None,
        };
        let rough =
            surd.0.iter().map(|(factor, number)| (factor.to_f64(), place(number))).collect();
        let multiples = Derived(Arc::new(Multiples { surd, rough }));
        Ok(Number::Special(Special::Floor(inside.into(), multiples), arguments))
    }

    /// Moves each largest part that is a whole number to `arguments`, and names it by its place.
    fn with_places_for(&self, arguments: &mut Vec<Number>) -> Number {
        if self.has_variable() && Surd::is_whole(self, &[]) {
            arguments.push(self.clone());
            return Number::Variable(Variable::new(arguments.len() - 1, "n"));
        }
        self.with_parts(&mut |part| part.with_places_for(arguments))
    }
}

impl Special {
    pub(super) fn value(&self, arguments: &[BigInt]) -> Result<BigInt> {
        let too_large = || invalid!("`{}` needs numbers of 63 bits", self.written(&[]));
        let small = || -> Result<Vec<i64>> {
            arguments.iter().map(|number| number.to_i64().ok_or_else(too_large)).collect()
        };
        match self {
            Special::Prime | Special::Member(..) if arguments.iter().any(Signed::is_negative) => {
                Ok(BigInt::ZERO)
            }
            Special::Prime => Ok(primal_check::miller_rabin(small()?[0] as u64).into()),
            Special::Member(_, set) => Ok(set.contains(&small()?)?.into()),
            Special::Floor(_, multiples) => multiples.floor(arguments),
            Special::Irrational(_) => unreachable!("a root stands only inside a floor"),
        }
    }

    /// The value, if it is quick to find.
    pub(super) fn small(&self, arguments: &[i64]) -> Option<i64> {
        match self {
            Special::Prime => {
                Some(primal_check::miller_rabin(arguments[0].try_into().ok()?).into())
            }
            Special::Member(..) if arguments.iter().any(|&pile| pile < 0) => Some(0),
            Special::Member(_, set) => set.contains(arguments).ok().map(i64::from),
            Special::Floor(_, multiples) => multiples.rough_floor(arguments),
            Special::Irrational(_) => None,
        }
    }

    pub(super) fn written(&self, arguments: &[Number]) -> String {
        let listed = arguments.iter().join(",");
        match self {
            Special::Prime => format!("prime({listed})"),
            Special::Member(rules, _) => format!("P[{rules}]({listed})"),
            Special::Floor(inside, _) => {
                format!("floor({})", inside.substituted(&|name| arguments[name.place].clone()))
            }
            Special::Irrational(None) => "phi".into(),
            Special::Irrational(Some(radicand)) => format!("sqrt({radicand})"),
        }
    }
}

impl Multiples {
    /// For each summand, the place of its argument if it has one.
    pub fn places(&self) -> impl Iterator<Item = Option<usize>> {
        self.rough.iter().map(|summand| summand.1)
    }

    fn floor(&self, arguments: &[BigInt]) -> Result<BigInt> {
        let value = |place: Option<usize>| place.map_or(1.into(), |at| arguments[at].clone());
        let floor = self.surd.floor(&self.places().map(value).collect_vec());
        floor.ok_or_else(|| invalid!("a sum of different roots lies too near a whole number"))
    }

    /// `None` if the sum lies too near a whole number for floating point to tell.
    fn rough_floor(&self, arguments: &[i64]) -> Option<i64> {
        let mut sum = 0.0;
        let mut size = 0.0;
        for &(factor, place) in &self.rough {
            let argument = place.map_or(1.0, |place| arguments[place] as f64);
            sum += factor * argument;
            size += (1.0 + factor.abs()) * argument.abs();
        }
        let error = size * FLOAT_ERROR;
        ((sum - error).floor() == (sum + error).floor()).then_some(sum.floor() as i64)
    }
}

impl<T: ?Sized> Clone for Derived<T> {
    fn clone(&self) -> Self {
        Derived(self.0.clone())
    }
}

impl<T: ?Sized> Deref for Derived<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> std::fmt::Debug for Derived<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("…")
    }
}

impl<T: ?Sized> PartialEq for Derived<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T: ?Sized> Eq for Derived<T> {}

impl<T: ?Sized> PartialOrd for Derived<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: ?Sized> Ord for Derived<T> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<T: ?Sized> Hash for Derived<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
