//! Numbers as linear forms, and comparisons as systems of linear inequalities.

use super::{Comparison, Condition, Function, Number, Operator, Special};
use itertools::iproduct;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// Each `min`, `max` and `abs` doubles the cases of a number. Past this it is left alone.
const MOST_CASES: usize = 16;

/// A constant plus multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear {
    pub constant: i64,
    /// By the variable's place. No factor is 0.
    pub factors: BTreeMap<usize, i64>,
}

/// The claim that a linear form is 0 or more.
#[derive(Clone, Debug)]
pub(crate) struct Inequality(pub Linear);

/// Where all the inequalities hold, a number equals the form.
#[derive(Clone)]
struct Case {
    when: Vec<Inequality>,
    form: Linear,
}

impl Linear {
    fn constant(constant: i64) -> Linear {
        Linear { constant, factors: BTreeMap::new() }
    }

    pub fn factor(&self, place: usize) -> i64 {
        self.factors.get(&place).copied().unwrap_or(0)
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.factors.is_empty().then_some(self.constant)
    }

    /// self + times · other, unless that overflows.
    fn plus(&self, times: i64, other: &Linear) -> Option<Linear> {
        let mut sum = self.clone();
        sum.constant = sum.constant.checked_add(other.constant.checked_mul(times)?)?;
        for (&place, factor) in &other.factors {
            sum.factors.insert(place, sum.factor(place).checked_add(factor.checked_mul(times)?)?);
        }
        sum.factors.retain(|_, factor| *factor != 0);
        Some(sum)
    }

    pub(super) fn times(&self, factor: i64) -> Option<Linear> {
        Linear::default().plus(factor, self)
    }

    fn operation(&self, operator: Operator, right: &Linear) -> Option<Linear> {
        match (operator, self.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) => operator.small(left, right).map(Linear::constant),
            (Operator::Add, ..) => self.plus(1, right),
            (Operator::Subtract, ..) => self.plus(-1, right),
            (Operator::Multiply, Some(factor), None) => right.times(factor),
            (Operator::Multiply, None, Some(factor)) => self.times(factor),
            (Operator::Multiply | Operator::Divide | Operator::Remainder | Operator::Power, ..) => {
                None
            }
        }
    }
}

impl Case {
    fn joined(&self, other: &Case, form: Linear) -> Case {
        Case { when: [&self.when[..], &other.when].concat(), form }
    }
}

/// The cases of the larger of two numbers, or with a `sign` of −1 of the smaller.
fn extreme(sign: i64, left: &[Case], right: &[Case]) -> Option<Vec<Case>> {
    let mut cases = Vec::new();
    for (one, other) in iproduct!(left, right) {
        for (winner, loser) in [(one, other), (other, one)] {
            let mut case = one.joined(other, winner.form.clone());
            case.when.push(Inequality(winner.form.plus(-1, &loser.form)?.times(sign)?));
            cases.push(case);
        }
    }
    (cases.len() <= MOST_CASES).then_some(cases)
}

fn negated(cases: &[Case]) -> Option<Vec<Case>> {
    cases
        .iter()
        .map(|case| Some(Case { when: case.when.clone(), form: case.form.times(-1)? }))
        .collect()
}

impl Number {
    pub fn has_variable(&self) -> bool {
        let mut has_variable = false;
        self.visit(&mut |number| has_variable |= matches!(number, Number::Variable(_)));
        has_variable
    }

    pub fn has_quotient(&self) -> bool {
        let mut has_quotient = false;
        self.visit(&mut |part| {
            has_quotient |= matches!(part, Number::Operation(Operator::Divide, ..))
        });
        has_quotient
    }

    /// The first part that is not linear, with what it does. Constants may be made in any way.
    pub fn nonlinear_part(&self) -> Option<(&Number, &'static str)> {
        let mut first = None;
        self.visit(&mut |part| {
            first = first.or(part.nonlinear_operation().map(|fault| (part, fault)))
        });
        first
    }

    /// Whether it is linear, and needs no proved set either.
    pub fn is_of_sums(&self) -> bool {
        let mut has_special = false;
        self.visit(&mut |part| has_special |= matches!(part, Number::Special(..)));
        !has_special && self.nonlinear_part().is_none()
    }

    fn nonlinear_operation(&self) -> Option<&'static str> {
        let (is_nonlinear, fault) = match self {
            Number::Constant(_) | Number::Variable(_) | Number::Negative(_) | Number::Abs(_) => {
                return None;
            }
            Number::Operation(Operator::Add | Operator::Subtract, ..) => return None,
            Number::Call(Function::Min | Function::Max, _) | Number::If(..) => return None,
            Number::Special(Special::Prime, _) => (self.has_variable(), "tests for a prime"),
            Number::Special(..) => return None,
            Number::Operation(Operator::Multiply, left, right) => {
                (left.has_variable() && right.has_variable(), "multiplies two variables")
            }
            Number::Operation(Operator::Divide | Operator::Remainder, _, divisor) => {
                (divisor.has_variable(), "divides by a variable")
            }
            Number::Root(inner) => (inner.has_variable(), "takes the root of a variable"),
            Number::Operation(Operator::Power, ..) => {
                (self.has_variable(), "has a variable in a power")
            }
            Number::Call(Function::Gcd, _) => (self.has_variable(), "takes the gcd of a variable"),
            Number::Call(Function::Xor, _) => (self.has_variable(), "takes the xor of a variable"),
        };
        is_nonlinear.then_some(fault)
    }

    /// The number as one linear form, if it is one.
    pub fn linear(&self) -> Option<Linear> {
        let [only] = <[Case; 1]>::try_from(self.cases()?).ok()?;
        Some(only.form)
    }

    /// Cases that cover all points, if the number is linear in pieces. It then has a value
    /// everywhere.
    fn cases(&self) -> Option<Vec<Case>> {
        let everywhere = |form: Linear| Some(vec![Case { when: Vec::new(), form }]);
        match self {
            Number::Constant(value) => everywhere(Linear::constant(*value)),
            Number::Variable(variable) => {
                everywhere(Linear { constant: 0, factors: [(variable.place, 1)].into() })
            }
            Number::Negative(inner) => negated(&inner.cases()?),
            Number::Abs(inner) => {
                let inner = inner.cases()?;
                extreme(1, &inner, &negated(&inner)?)
            }
            Number::Root(_) | Number::Special(..) | Number::If(..) => None,
            Number::Operation(operator, left, right) => {
                operate(*operator, &left.cases()?, &right.cases()?)
            }
            Number::Call(function, arguments) => {
                let sign = match function {
                    Function::Min => -1,
                    Function::Max => 1,
                    Function::Gcd | Function::Xor => return None,
                };
                let mut cases = arguments[0].cases()?;
                for argument in &arguments[1..] {
                    cases = extreme(sign, &cases, &argument.cases()?)?;
                }
                Some(cases)
            }
        }
    }
}

fn operate(operator: Operator, left: &[Case], right: &[Case]) -> Option<Vec<Case>> {
    if left.len() * right.len() > MOST_CASES {
        return None;
    }
    iproduct!(left, right)
        .map(|(one, other)| Some(one.joined(other, one.form.operation(operator, &other.form)?)))
        .collect()
}

impl Comparison {
    /// Systems of inequalities, of which one holds exactly where the comparison has this answer.
    /// `None` if the comparison is not linear in a few pieces.
    pub fn systems(&self, answer: bool) -> Option<Vec<Vec<Inequality>>> {
        let gives = |order| self.relation.accepts(order) == answer;
        let least_gap = Linear::constant(if gives(Ordering::Equal) { 0 } else { -1 });
        let mut systems = Vec::new();
        for Case { when, form: gap } in
            operate(Operator::Subtract, &self.left.cases()?, &self.right.cases()?)?
        {
            let (above, below) =
                (Inequality(least_gap.plus(1, &gap)?), Inequality(least_gap.plus(-1, &gap)?));
            let choices = match (gives(Ordering::Less), gives(Ordering::Greater)) {
                (false, false) => vec![vec![above, below]],
                (false, true) => vec![vec![above]],
                (true, false) => vec![vec![below]],
                (true, true) => vec![vec![above], vec![below]],
            };
            systems.extend(choices.into_iter().map(|choice| [when.clone(), choice].concat()));
        }
        Some(systems)
    }
}

impl Condition {
    /// Like [`Comparison::systems`], if there are at most so many.
    pub fn systems(&self, answer: bool, most: usize) -> Option<Vec<Vec<Inequality>>> {
        let of_parts = |parts: &[Condition]| -> Option<Vec<_>> {
            parts.iter().map(|part| part.systems(answer, most)).collect()
        };
        let (needs_all, parts) = match self {
            Condition::Not(inner) => return inner.systems(!answer, most),
            Condition::Chain(links) => {
                (answer, links.iter().map(|link| link.systems(answer)).collect::<Option<_>>()?)
            }
            Condition::All(parts) => (answer, of_parts(parts)?),
            Condition::Any(parts) => (!answer, of_parts(parts)?),
        };
        let mut systems = if needs_all { vec![Vec::new()] } else { Vec::new() };
        for part in parts {
            if needs_all {
                systems = iproduct!(&systems, &part).map(|(a, b)| [&a[..], b].concat()).collect();
            } else {
                systems.extend(part);
            }
            if systems.len() > most {
                return None;
            }
        }
        Some(systems)
    }
}
