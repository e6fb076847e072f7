//! Writes a condition with just the parentheses that it needs to read back equal.

use super::{Comparison, Condition, Number, Operator, Relation};
use itertools::Itertools;
use std::fmt::{self, Display, Formatter};

/// How tightly a form binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Not,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

/// A part, in parentheses if it binds more loosely than its place needs.
fn part(part: &impl Display, binding: Binding, needed: Binding) -> String {
    if binding < needed { format!("({part})") } else { part.to_string() }
}

impl Number {
    fn binding(&self) -> Binding {
        match self {
            Number::Operation(Operator::Add | Operator::Subtract, ..) => Binding::Sum,
            Number::Operation(Operator::Multiply | Operator::Divide | Operator::Remainder, ..) => {
                Binding::Product
            }
            Number::Operation(Operator::Power, ..) => Binding::Power,
            Number::Negative(_) | Number::Constant(..0) => Binding::Sign,
            Number::Constant(0..)
            | Number::Variable(_)
            | Number::Abs(_)
            | Number::Root(_)
            | Number::Call(..)
            | Number::Special(..)
            | Number::If(..) => Binding::Atom,
        }
    }

    fn within(&self, needed: Binding) -> String {
        part(self, self.binding(), needed)
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Number::Constant(value) => write!(f, "{value}"),
            Number::Variable(variable) => f.write_str(variable.name()),
            Number::Negative(inner) => write!(f, "-{}", inner.within(Binding::Sign)),
            Number::Abs(inner) => write!(f, "abs({inner})"),
            Number::Root(inner) => write!(f, "isqrt({inner})"),
            Number::Call(function, arguments) => {
                write!(f, "{}({})", function.name(), arguments.iter().join(","))
            }
            Number::Special(special, arguments) => f.write_str(&special.written(arguments)),
            Number::If(test, sides) => write!(f, "if({test},{},{})", sides[0], sides[1]),
            Number::Operation(operator, left, right) => {
                let is_multiple =
                    matches!((&**left, &**right), (Number::Constant(_), Number::Variable(_)));
                let (before, sign, after) = match operator {
                    Operator::Add => (Binding::Sum, "+", Binding::Product),
                    Operator::Subtract => (Binding::Sum, "-", Binding::Product),
                    Operator::Multiply if is_multiple => (Binding::Product, "", Binding::Sign),
                    Operator::Multiply => (Binding::Product, "*", Binding::Sign),
                    Operator::Divide => (Binding::Product, "/", Binding::Sign),
                    Operator::Remainder => (Binding::Product, "%", Binding::Sign),
                    Operator::Power => (Binding::Atom, "^", Binding::Sign),
                };
                f.write_str(&left.within(before))?;
                f.write_str(sign)?;
                f.write_str(&right.within(after))
            }
        }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
        })
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.left.is_test() {
            return self.left.fmt(f);
        }
        write!(f, "{}{}{}", self.left, self.relation, self.right)
    }
}

impl Condition {
    fn within(&self, needed: Binding) -> String {
        let binding = match self {
            Condition::Any(_) => Binding::Or,
            Condition::All(_) => Binding::And,
            Condition::Not(_) => Binding::Not,
            Condition::Chain(_) => Binding::Atom,
        };
        part(self, binding, needed)
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Condition::Chain(links) => {
                links[0].fmt(f)?;
                links[1..].iter().try_for_each(|link| write!(f, "{}{}", link.relation, link.right))
            }
            Condition::Not(inner) => write!(f, "not {}", inner.within(Binding::Not)),
            Condition::All(parts) if parts.is_empty() => f.write_str("0=0"),
            Condition::Any(parts) if parts.is_empty() => f.write_str("0=1"),
            Condition::All(parts) => {
                f.write_str(&parts.iter().map(|part| part.within(Binding::Not)).join(" and "))
            }
            Condition::Any(parts) => {
                f.write_str(&parts.iter().map(|part| part.within(Binding::And)).join(" or "))
            }
        }
    }
}
