//! Brings comparisons to a normal form, in which a product, a square or a quotient that only
//! disguises a linear test is gone. A proof trusts this file.

use super::{Comparison, Condition, Function, Number, Operator, Relation};
use num_integer::Integer;

/// Each product doubles the cases of a sign, so a comparison with more of them is left alone.
const MOST_PRODUCTS: usize = 4;

/// The whole numbers from `low` to `high`. An end that is `None` is no bound.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    low: Option<i64>,
    high: Option<i64>,
}

const ZERO: Span = Span { low: Some(0), high: Some(0) };
const POSITIVE: Span = Span { low: Some(1), high: None };
const NEGATIVE: Span = Span { low: None, high: Some(-1) };
const NOT_NEGATIVE: Span = Span { low: Some(0), high: None };
const NOT_POSITIVE: Span = Span { low: None, high: Some(0) };

impl Span {
    /// Moves each end that there is. `None` if that overflows.
    fn moved(
        self,
        move_low: impl Fn(i64) -> Option<i64>,
        move_high: impl Fn(i64) -> Option<i64>,
    ) -> Option<Span> {
        let low = if let Some(low) = self.low { Some(move_low(low)?) } else { None };
        let high = if let Some(high) = self.high { Some(move_high(high)?) } else { None };
        Some(Span { low, high })
    }

    fn less(self, amount: i64) -> Option<Span> {
        self.moved(|low| low.checked_sub(amount), |high| high.checked_sub(amount))
    }

    fn negated(self) -> Option<Span> {
        Span { low: self.high, high: self.low }.moved(i64::checked_neg, i64::checked_neg)
    }

    /// The numbers whose multiples lie in this span, for a positive factor.
    fn before_multiplying(self, factor: i64) -> Option<Span> {
        self.moved(
            |low| Some(Integer::div_ceil(&low, &factor)),
            |high| Some(Integer::div_floor(&high, &factor)),
        )
    }

    /// The numbers whose quotients lie in this span, for a positive divisor.
    fn before_dividing(self, divisor: i64) -> Option<Span> {
        self.moved(
            |low| low.checked_mul(divisor),
            |high| high.checked_mul(divisor)?.checked_add(divisor - 1),
        )
    }

    /// The absolute values of the numbers whose squares lie in this span.
    fn before_squaring(self) -> Span {
        let low = self.low.filter(|&low| low > 0).map(|low| (low - 1).isqrt() + 1);
        let high = self.high.map(|high| high.checked_isqrt().unwrap_or(-1));
        Span { low, high }
    }

    fn holds(self, number: &Number) -> Condition {
        let compared = |relation, end: i64| number.clone().compared(relation, end);
        if let Some(only) = self.low.filter(|_| self.low == self.high) {
            return compared(Relation::Equal, only);
        }
        let above = self.low.map(|low| compared(Relation::AtLeast, low));
        let below = self.high.map(|high| compared(Relation::AtMost, high));
        Condition::all(above.into_iter().chain(below))
    }
}

impl Number {
    fn constant_value(&self) -> Option<i64> {
        self.linear()?.as_constant()
    }

    fn base_of_square(&self) -> Option<&Number> {
        match self {
            Number::Operation(Operator::Power, base, exponent) => {
                (exponent.constant_value() == Some(2)).then_some(&**base)
            }
            Number::Operation(Operator::Multiply, left, right) => {
                (left == right).then_some(&**left)
            }
            _ => None,
        }
    }

    /// Whether it has a value wherever its parts do.
    fn is_total(&self) -> bool {
        match self {
            Number::Constant(_) | Number::Variable(_) | Number::Negative(_) | Number::Abs(_) => {
                true
            }
            Number::Call(Function::Min | Function::Max, _) => true,
            Number::Operation(Operator::Add | Operator::Subtract | Operator::Multiply, ..) => true,
            Number::Operation(Operator::Divide | Operator::Remainder, _, divisor) => {
                divisor.constant_value().is_some_and(|divisor| divisor != 0)
            }
            Number::Operation(Operator::Power, _, exponent) => {
                exponent.constant_value().is_some_and(|exponent| exponent >= 0)
            }
            Number::Call(..) | Number::Root(_) | Number::Special(..) | Number::If(..) => false,
        }
    }

    /// That it lies in a span, as a test of its parts. `None` if that gains nothing.
    fn unwrapped(&self, span: Span) -> Option<Condition> {
        if !self.has_variable() {
            return None;
        }
        if let Some(base) = self.base_of_square() {
            return Some(span.before_squaring().holds(&Number::Abs(base.clone().into())));
        }
        let (operator, left, right) = match self {
            Number::Negative(inner) => return inner.unwrapped(span.negated()?),
            Number::Operation(operator, left, right) => (*operator, &**left, &**right),
            _ => return None,
        };
        match (operator, left.constant_value(), right.constant_value()) {
            (Operator::Add, Some(amount), _) => right.unwrapped(span.less(amount)?),
            (Operator::Add, _, Some(amount)) => left.unwrapped(span.less(amount)?),
            (Operator::Subtract, Some(whole), _) => right.unwrapped(span.less(whole)?.negated()?),
            (Operator::Subtract, _, Some(amount)) => {
                left.unwrapped(span.less(amount.checked_neg()?)?)
            }
            (Operator::Multiply, Some(factor @ 1..), _) => {
                right.unwrapped(span.before_multiplying(factor)?)
            }
            (Operator::Multiply, _, Some(factor @ 1..)) => {
                left.unwrapped(span.before_multiplying(factor)?)
            }
            (Operator::Multiply, None, None) => product_within(left, right, span),
            (Operator::Divide, _, Some(divisor @ 1..)) => {
                Some(left.lies_in(span.before_dividing(divisor)?))
            }
            _ => None,
        }
    }

    fn lies_in(&self, span: Span) -> Condition {
        self.unwrapped(span).unwrap_or_else(|| span.holds(self))
    }
}

/// `None` unless the span asks only for the sign of the product.
fn product_within(left: &Number, right: &Number, span: Span) -> Option<Condition> {
    let signs =
        |of_left, of_right| Condition::all([left.lies_in(of_left), right.lies_in(of_right)]);
    let is_zero = || Condition::any([left.lies_in(ZERO), right.lies_in(ZERO)]);
    let is_positive = || Condition::any([signs(POSITIVE, POSITIVE), signs(NEGATIVE, NEGATIVE)]);
    let is_negative = || Condition::any([signs(POSITIVE, NEGATIVE), signs(NEGATIVE, POSITIVE)]);
    match span {
        ZERO => Some(is_zero()),
        POSITIVE => Some(is_positive()),
        NEGATIVE => Some(is_negative()),
        NOT_NEGATIVE => Some(Condition::any([is_zero(), is_positive()])),
        NOT_POSITIVE => Some(Condition::any([is_zero(), is_negative()])),
        _ => None,
    }
}

/// That a number stands in a relation to a constant.
fn against_constant(number: &Number, relation: Relation, constant: i64) -> Option<Condition> {
    let span = match relation {
        Relation::Unequal => {
            return Some(against_constant(number, Relation::Equal, constant)?.negated());
        }
        Relation::Equal => Span { low: Some(constant), high: Some(constant) },
        Relation::Less => Span { low: None, high: Some(constant.checked_sub(1)?) },
        Relation::AtMost => Span { low: None, high: Some(constant) },
        Relation::Greater => Span { low: Some(constant.checked_add(1)?), high: None },
        Relation::AtLeast => Span { low: Some(constant), high: None },
    };
    number.unwrapped(span)
}

impl Comparison {
    /// A comparison that divides by 0 is false as a whole, so only one that always has a value can
    /// be taken apart.
    fn can_be_taken_apart(&self) -> bool {
        let mut is_total = true;
        let mut products = 0;
        self.visit(&mut |part| {
            is_total &= part.is_total();
            if let Number::Operation(Operator::Multiply, left, right) = part {
                products += usize::from(left.has_variable() && right.has_variable());
            }
        });
        is_total && products <= MOST_PRODUCTS
    }

    /// `None` if it is in normal form.
    fn rewritten(&self) -> Option<Condition> {
        let Comparison { left, relation, right } = self;
        if !self.can_be_taken_apart() {
            return None;
        }
        if let Some(constant) = right.constant_value() {
            return against_constant(left, *relation, constant);
        }
        if let Some(constant) = left.constant_value() {
            return against_constant(right, relation.reversed(), constant);
        }
        let size = |square: &Number| Some(Number::Abs(square.base_of_square()?.clone().into()));
        Some(size(left)?.compared(*relation, size(right)?))
    }
}

impl Condition {
    /// A condition that holds at the same points.
    pub fn in_normal_form(&self) -> Condition {
        self.replaced(&|link| link.rewritten().unwrap_or_else(|| link.clone().into()))
    }
}
