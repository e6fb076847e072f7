//! How far out a condition may still change a game. This is an estimate, and no proof rests on it.
//!
//! `x/400 < 400` has no number over 400, but changes at 160,000. Data that end sooner say nothing of
//! what follows.

use super::{Comparison, Condition, Number, Operator};
use num_integer::Integer;

/// What the numbers in a part of a comparison amount to.
#[derive(Clone, Copy)]
struct Scale {
    /// What the constants can add up to.
    offset: i64,
    /// How far a variable may have to go to change the part by 1.
    slowness: i64,
    /// The largest factor of a variable.
    steepness: i64,
    /// All remainders and quotients repeat their pattern with this period.
    period: i64,
    /// How many square roots lie within each other.
    roots: u32,
}

const PLAIN: Scale = Scale { offset: 0, slowness: 1, steepness: 1, period: 1, roots: 0 };

fn common_multiple(one: i64, other: i64) -> i64 {
    (one / one.gcd(&other)).saturating_mul(other)
}

/// The size of a number that has no variable.
fn constant_size(number: &Number) -> Option<i64> {
    if number.has_variable() {
        return None;
    }
    let value = number.value::<i64>(&[]).ok().flatten().unwrap_or_default();
    Some(value.magnitude().try_into().unwrap_or(i64::MAX))
}

impl Scale {
    fn of(number: &Number) -> Scale {
        if let Some(offset) = constant_size(number) {
            return Scale { offset, ..PLAIN };
        }
        match number {
            Number::Constant(_) | Number::Variable(_) => PLAIN,
            Number::Negative(inner) | Number::Abs(inner) => Scale::of(inner),
            Number::Root(inner) => {
                let inner = Scale::of(inner);
                Scale { offset: inner.offset.isqrt(), roots: inner.roots + 1, ..inner }
            }
            Number::Call(_, arguments) | Number::Special(_, arguments) => {
                arguments.iter().map(Scale::of).fold(PLAIN, Scale::beside)
            }
            Number::If(_, sides) => sides.iter().map(Scale::of).fold(PLAIN, Scale::beside),
            Number::Operation(operator, left, right) => Scale::of_operation(*operator, left, right),
        }
    }

    fn of_operation(operator: Operator, left: &Number, right: &Number) -> Scale {
        let [first, second] = [left, right].map(Scale::of);
        let divisor = second.offset.max(1);
        let period = first.period.max(first.slowness).saturating_mul(divisor);
        match operator {
            Operator::Add | Operator::Subtract => first.plus(second),
            Operator::Multiply if !left.has_variable() => second.times(first.offset),
            Operator::Multiply if !right.has_variable() => first.times(second.offset),
            Operator::Multiply | Operator::Power => first.beside(second),
            Operator::Divide => Scale {
                offset: first.offset / divisor,
                slowness: first.slowness.saturating_mul(divisor),
                period,
                ..first.beside(second)
            },
            Operator::Remainder => Scale { offset: divisor, period, ..first.beside(second) },
        }
    }

    fn beside(self, other: Scale) -> Scale {
        Scale {
            offset: self.offset.max(other.offset),
            slowness: common_multiple(self.slowness, other.slowness),
            steepness: self.steepness.max(other.steepness),
            period: common_multiple(self.period, other.period),
            roots: self.roots.max(other.roots),
        }
    }

    fn plus(self, other: Scale) -> Scale {
        Scale { offset: self.offset.saturating_add(other.offset), ..self.beside(other) }
    }

    fn times(self, factor: i64) -> Scale {
        let offset = self.offset.saturating_mul(factor);
        Scale { offset, steepness: self.steepness.saturating_mul(factor), ..self }
    }

    /// How large a variable may be where a comparison of this scale changes.
    fn reach(self) -> i64 {
        let reach = self.offset.max(1).saturating_mul(self.slowness);
        reach.saturating_pow(2u32.saturating_pow(self.roots))
    }
}

impl Comparison {
    /// Whether it speaks both of a pile and of an amount.
    fn ties_pile_to_amount(&self, piles: usize) -> bool {
        let mut speaks_of = [false, false];
        self.visit(&mut |number| {
            if let Number::Variable(variable) = number {
                speaks_of[usize::from(variable.place >= piles)] = true;
            }
        });
        speaks_of == [true, true]
    }
}

impl Condition {
    /// About the largest pile at which the condition can do something new. Its first variables are
    /// so many piles, and the others are amounts.
    pub fn horizon(&self, piles: usize) -> i64 {
        let mut whole = PLAIN;
        let mut reach = 0;
        // Under `i = 400` and `x > 400i`, one comparison multiplies the number of another.
        let mut leverage = 1;
        for comparison in self.comparisons() {
            let scale = Scale::of(&comparison.left).beside(Scale::of(&comparison.right));
            whole = whole.beside(scale);
            reach = reach.max(scale.reach());
            if comparison.ties_pile_to_amount(piles) {
                leverage = leverage.max(scale.steepness);
            }
        }
        reach.saturating_mul(leverage).max(whole.steepness).max(whole.period)
    }
}
