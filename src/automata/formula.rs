//! Statements about variables that range over 0, 1, 2, …, in the few forms that the decision knows.

use super::{Automaton, Real};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub u32);

/// A constant plus multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    /// No factor is 0.
    factors: BTreeMap<Var, BigInt>,
    constant: BigInt,
}

/// low ≤ Σ factor · variable ≤ high, where an end that is `None` is no bound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    pub factors: Vec<(Var, BigInt)>,
    pub low: Option<BigInt>,
    pub high: Option<BigInt>,
}

/// A set of tuples, with the name that it has in an export and a remark for its reader.
#[derive(Clone)]
pub(crate) struct Predicate {
    pub name: String,
    pub remark: String,
    pub automaton: Arc<Automaton>,
}

/// A formula that becomes one automaton, however often it is used.
pub(crate) struct Definition {
    pub name: String,
    /// They include all that are free in the body.
    pub variables: Vec<Var>,
    pub body: Formula,
    /// For each variable, whether it is free in the body.
    pub is_used: Vec<bool>,
}

#[derive(Clone)]
pub(crate) enum Formula {
    Range(Range),
    Real(Real),
    /// The variables differ from each other.
    Defined(Arc<Definition>, Vec<Var>),
    /// The variables differ from each other.
    Member(Predicate, Vec<Var>),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// Exactly one of the two holds.
    Differ(Box<[Formula; 2]>),
    /// At least so many tuples of these variables satisfy the formula. With 1 it is "there exists".
    AtLeast(usize, Vec<Var>, Box<Formula>),
}

impl Form {
    pub fn number(constant: impl Into<BigInt>) -> Form {
        Form { factors: BTreeMap::new(), constant: constant.into() }
    }

    pub(super) fn sum(factors: &[(Var, BigInt)]) -> Form {
        Form { factors: factors.iter().cloned().collect(), constant: BigInt::ZERO }
    }

    pub fn as_constant(&self) -> Option<&BigInt> {
        self.factors.is_empty().then_some(&self.constant)
    }

    pub fn as_variable(&self) -> Option<Var> {
        self.factors.keys().copied().next().filter(|&variable| *self == variable.into())
    }

    /// Each variable with its factor, and the constant.
    pub(super) fn parts(&self) -> (&BTreeMap<Var, BigInt>, &BigInt) {
        (&self.factors, &self.constant)
    }

    /// The greatest common divisor of its factors and its constant.
    pub fn content(&self) -> BigInt {
        self.factors.values().fold(self.constant.abs(), |content, factor| content.gcd(factor))
    }

    pub fn divided(mut self, divisor: &BigInt) -> Form {
        assert!(self.content().is_multiple_of(divisor));
        self.factors.values_mut().chain([&mut self.constant]).for_each(|number| *number /= divisor);
        self
    }

    pub fn at_least(self, low: impl Into<BigInt>) -> Formula {
        self.between(Some(low.into()), None)
    }

    pub fn at_most(self, high: impl Into<BigInt>) -> Formula {
        self.between(None, Some(high.into()))
    }

    pub fn is_zero(&self) -> Formula {
        self.clone().between(Some(BigInt::ZERO), Some(BigInt::ZERO))
    }

    /// The factors are brought to lowest terms with the first one positive, so that ranges of the
    /// same sum can be told and joined.
    pub fn between(self, low: Option<BigInt>, high: Option<BigInt>) -> Formula {
        let (low, high) =
            (low.map(|end| end - &self.constant), high.map(|end| end - &self.constant));
        let Some(first) = self.factors.values().next() else {
            let holds = !low.is_some_and(|low| low.is_positive())
                && !high.is_some_and(|high| high.is_negative());
            return Formula::truth(holds);
        };
        let unit = self.factors.values().fold(BigInt::ZERO, |unit, factor| unit.gcd(factor))
            * first.signum();
        let (low, high) = if unit.is_negative() { (high, low) } else { (low, high) };
        let factors =
            self.factors.into_iter().map(|(variable, factor)| (variable, factor / &unit)).collect();
        let (low, high) =
            (low.map(|low| low.div_ceil(&unit)), high.map(|high| high.div_floor(&unit)));
        Range { factors, low, high }.simplified()
    }
}

impl From<Var> for Form {
    fn from(variable: Var) -> Form {
        Form { factors: [(variable, 1.into())].into(), constant: BigInt::ZERO }
    }
}

impl<T: Into<Form>> Add<T> for Form {
    type Output = Form;

    fn add(mut self, other: T) -> Form {
        let other = other.into();
        self.constant += other.constant;
        for (variable, factor) in other.factors {
            *self.factors.entry(variable).or_default() += factor;
        }
        self.factors.retain(|_, factor| !factor.is_zero());
        self
    }
}

impl<T: Into<Form>> Sub<T> for Form {
    type Output = Form;

    fn sub(self, other: T) -> Form {
        self.add(-other.into())
    }
}

impl Neg for Form {
    type Output = Form;

    fn neg(self) -> Form {
        self * &BigInt::from(-1)
    }
}

impl Mul<&BigInt> for Form {
    type Output = Form;

    fn mul(mut self, times: &BigInt) -> Form {
        self.constant *= times;
        self.factors.values_mut().for_each(|factor| *factor *= times);
        self.factors.retain(|_, factor| !factor.is_zero());
        self
    }
}

impl Range {
    pub(super) fn variables(&self) -> impl Iterator<Item = Var> {
        self.factors.iter().map(|factor| factor.0)
    }

    /// Whether it lacks an end.
    pub(super) fn is_open(&self) -> bool {
        self.low.is_none() || self.high.is_none()
    }

    /// The ranges of the same sum below this one and above it.
    pub(super) fn outside(&self) -> impl Iterator<Item = Range> {
        let range = |low, high| Range { factors: self.factors.clone(), low, high };
        let below = self.low.as_ref().map(|low| range(None, Some(low - 1)));
        let above = self.high.as_ref().map(|high| range(Some(high + 1), None));
        below.into_iter().chain(above)
    }

    /// True or false if the ends alone show that, and otherwise the range.
    fn simplified(mut self) -> Formula {
        if self.factors.iter().all(|(_, factor)| factor.is_positive()) {
            // Such a sum is never negative.
            if self.high.as_ref().is_some_and(Signed::is_negative) {
                return Formula::FALSE;
            }
            self.low = self.low.filter(Signed::is_positive);
        }
        match (&self.low, &self.high) {
            (None, None) => Formula::TRUE,
            (Some(low), Some(high)) if low > high => Formula::FALSE,
            _ => Formula::Range(self),
        }
    }

    /// Narrows this range by another, if that speaks of the same sum.
    pub(super) fn meet(&mut self, other: &Range) -> bool {
        let is_same_sum = self.factors == other.factors;
        if is_same_sum {
            self.low = self.low.iter().chain(&other.low).max().cloned();
            self.high = self.high.iter().chain(&other.high).min().cloned();
        }
        is_same_sum
    }

    /// Widens this range by another, if that speaks of the same sum and leaves no gap.
    fn join(&mut self, other: &Range) -> bool {
        let lies_below = |one: &Range, other: &Range| {
            one.high.as_ref().zip(other.low.as_ref()).is_some_and(|(high, low)| high + 1 < *low)
        };
        let can_join =
            self.factors == other.factors && !lies_below(self, other) && !lies_below(other, self);
        if can_join {
            self.low = self.low.take().zip(other.low.clone()).map(|(one, other)| one.min(other));
            self.high = self.high.take().zip(other.high.clone()).map(|(one, other)| one.max(other));
        }
        can_join
    }

    pub(super) fn is_empty(&self) -> bool {
        self.low.as_ref().zip(self.high.as_ref()).is_some_and(|(low, high)| low > high)
    }
}

impl Predicate {
    pub fn new(name: &str, remark: String, automaton: impl Into<Arc<Automaton>>) -> Predicate {
        Predicate { name: name.into(), remark, automaton: automaton.into() }
    }

    pub fn of(&self, variables: &[Var]) -> Formula {
        assert_eq!(variables.len(), self.automaton.tracks());
        Formula::Member(self.clone(), variables.to_vec())
    }
}

impl Definition {
    pub fn new(name: String, variables: &[Var], body: Formula) -> Arc<Definition> {
        let is_used = variables.iter().map(|&variable| body.mentions(variable)).collect();
        Arc::new(Definition { name, variables: variables.to_vec(), body, is_used })
    }

    pub fn of(self: &Arc<Self>, variables: &[Var]) -> Formula {
        assert_eq!(variables.len(), self.variables.len());
        if self.body.is_plainly_false() {
            return Formula::FALSE;
        }
        Formula::Defined(self.clone(), variables.to_vec())
    }
}

impl Formula {
    pub const TRUE: Formula = Formula::All(Vec::new());
    pub const FALSE: Formula = Formula::Any(Vec::new());

    pub fn truth(holds: bool) -> Formula {
        if holds { Formula::TRUE } else { Formula::FALSE }
    }

    pub fn is_plainly_true(&self) -> bool {
        matches!(self, Formula::All(parts) if parts.is_empty())
    }

    pub fn is_plainly_false(&self) -> bool {
        matches!(self, Formula::Any(parts) if parts.is_empty())
    }

    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
        let flat = parts
            .into_iter()
            .flat_map(|part| if let Formula::All(inner) = part { inner } else { vec![part] });
        let mut kept = merged(flat, Range::meet);
        kept.retain(|part| !part.is_plainly_true());
        if kept.iter().any(Formula::is_plainly_false) {
            return Formula::FALSE;
        }
        if kept.len() == 1 { kept.remove(0) } else { Formula::All(kept) }
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        let flat = parts
            .into_iter()
            .flat_map(|part| if let Formula::Any(inner) = part { inner } else { vec![part] });
        let mut kept = merged(flat, Range::join);
        kept.retain(|part| !part.is_plainly_false());
        if kept.iter().any(Formula::is_plainly_true) {
            return Formula::TRUE;
        }
        if kept.len() == 1 { kept.remove(0) } else { Formula::Any(kept) }
    }

    /// Whether the variable is free in it.
    pub fn mentions(&self, variable: Var) -> bool {
        match self {
            Formula::Range(range) => range.factors.iter().any(|factor| factor.0 == variable),
            Formula::Real(real) => real.factors.iter().any(|factor| factor.0 == variable),
            Formula::Member(_, variables) => variables.contains(&variable),
            Formula::Defined(definition, variables) => {
                let place = variables.iter().position(|&given| given == variable);
                place.is_some_and(|place| definition.is_used[place])
            }
            Formula::Not(inner) => inner.mentions(variable),
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().any(|part| part.mentions(variable))
            }
            Formula::Differ(sides) => sides.iter().any(|side| side.mentions(variable)),
            Formula::AtLeast(_, bound, body) => {
                !bound.contains(&variable) && body.mentions(variable)
            }
        }
    }

    /// The negation, pushed inwards as far as it goes.
    pub fn negated(self) -> Formula {
        match self {
            Formula::Range(range) => Formula::any(range.outside().map(Range::simplified)),
            Formula::Real(real) => Formula::Real(real.negated()),
            Formula::Not(inner) => *inner,
            Formula::All(parts) => Formula::any(parts.into_iter().map(Formula::negated)),
            Formula::Any(parts) => Formula::all(parts.into_iter().map(Formula::negated)),
            Formula::Member(..)
            | Formula::Defined(..)
            | Formula::Differ(_)
            | Formula::AtLeast(..) => Formula::Not(Box::new(self)),
        }
    }

    /// This formula if `holds`, and otherwise its negation.
    pub fn being(self, holds: bool) -> Formula {
        if holds { self } else { self.negated() }
    }

    pub fn differs_from(self, other: Formula) -> Formula {
        Formula::Differ(Box::new([self, other]))
    }

    pub fn exists(variables: &[Var], body: Formula) -> Formula {
        if variables.is_empty() || body.is_plainly_true() {
            body
        } else {
            Formula::at_least(1, variables, body)
        }
    }

    pub fn at_least(count: usize, variables: &[Var], body: Formula) -> Formula {
        assert!(count > 0);
        if body.is_plainly_false() {
            body
        } else {
            Formula::AtLeast(count, variables.to_vec(), Box::new(body))
        }
    }
}

/// The parts, with each range taken into an earlier one where `merge` can do that.
fn merged(
    parts: impl Iterator<Item = Formula>,
    merge: fn(&mut Range, &Range) -> bool,
) -> Vec<Formula> {
    let (mut ranges, mut others): (Vec<Range>, Vec<Formula>) = (Vec::new(), Vec::new());
    for part in parts {
        let Formula::Range(range) = part else {
            others.push(part);
            continue;
        };
        if !ranges.iter_mut().any(|earlier| merge(earlier, &range)) {
            ranges.push(range);
        }
    }
    ranges.into_iter().map(Range::simplified).chain(others).collect()
}
