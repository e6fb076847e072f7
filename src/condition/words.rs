//! A condition in words, for a reader who does not know rule text.

use super::{Comparison, Condition, Function, Number, Operator, Relation, Special};
use itertools::Itertools;

/// "a", "a and b", or "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

impl Number {
    fn in_words(&self) -> String {
        match self {
            Number::Constant(value) => value.to_string().replace('-', "−"),
            Number::Variable(variable) => match variable.name() {
                "taken" => "the number of counters taken in all".into(),
                "touched" => "the number of piles that change".into(),
                letter => letter.into(),
            },
            Number::Special(special, arguments) => {
                let each = listed(&arguments.iter().map(Number::as_term).collect_vec());
                match special {
                    Special::Prime => format!("{each} is a prime"),
                    Special::Member(rules, _) => {
                        format!("the player to move loses “{rules}” from {each}")
                    }
                    Special::Floor(..) | Special::Irrational(_) => special.written(arguments),
                }
            }
            Number::If(test, sides) => {
                let [first, second] = sides.each_ref().map(Number::as_term);
                format!("({first} if {}, and else {second})", test.in_words())
            }
            Number::Negative(inner) => format!("−{}", inner.as_operand()),
            Number::Abs(inner) => match &**inner {
                Number::Operation(Operator::Subtract, left, right) => {
                    format!("the difference between {} and {}", left.as_term(), right.as_term())
                }
                other => format!("{} without its sign", other.as_operand()),
            },
            Number::Root(inner) => {
                format!("the square root of {} rounded down", inner.as_operand())
            }
            Number::Call(function, arguments) => {
                let name = match (function, arguments.len()) {
                    (Function::Min, 2) => "smaller",
                    (Function::Min, _) => "smallest",
                    (Function::Max, 2) => "larger",
                    (Function::Max, _) => "largest",
                    (Function::Gcd, _) => "greatest common divisor",
                    (Function::Xor, _) => "nim-sum",
                };
                format!(
                    "the {name} of {}",
                    listed(&arguments.iter().map(Number::as_term).collect_vec())
                )
            }
            Number::Operation(operator, left, right) => {
                let (first, second) = (left.as_operand(), right.as_operand());
                match operator {
                    Operator::Add => format!("{} + {}", left.as_term(), right.as_summand()),
                    Operator::Subtract => format!("{} − {}", left.as_term(), right.as_summand()),
                    Operator::Multiply => format!("{first} × {second}"),
                    Operator::Divide => format!("{first} ÷ {second} rounded down"),
                    Operator::Remainder => format!("the remainder of {first} ÷ {second}"),
                    Operator::Power => format!("{first} to the power {second}"),
                }
            }
        }
    }

    /// In parentheses unless it is one number or letter.
    fn as_operand(&self) -> String {
        let is_bare = matches!(self, Number::Constant(0..) | Number::Variable(_));
        if is_bare { self.in_words() } else { format!("({})", self.in_words()) }
    }

    /// A product may stand bare too.
    fn as_summand(&self) -> String {
        let is_bare = matches!(self, Number::Operation(Operator::Multiply, ..));
        if is_bare { self.in_words() } else { self.as_operand() }
    }

    /// A sum may stand bare too.
    fn as_term(&self) -> String {
        let is_bare = matches!(self, Number::Operation(Operator::Add | Operator::Subtract, ..));
        if is_bare { self.in_words() } else { self.as_summand() }
    }
}

impl Comparison {
    fn in_words(&self) -> String {
        if self.left.is_test() {
            return self.left.in_words();
        }
        let verb = match self.relation {
            Relation::Equal => "is",
            Relation::Unequal => "is not",
            Relation::Less => "is less than",
            Relation::AtMost => "is at most",
            Relation::Greater => "is more than",
            Relation::AtLeast => "is at least",
        };
        // A remainder on division by 0 makes any comparison false, which "is not a multiple" would
        // hide.
        if let (Number::Operation(Operator::Remainder, number, divisor), Number::Constant(0)) =
            (&self.left, &self.right)
            && let (Relation::Equal | Relation::Unequal, Number::Constant(1..)) =
                (self.relation, &**divisor)
        {
            return format!("{} {verb} a multiple of {divisor}", number.in_words());
        }
        format!("{} {verb} {}", self.left.in_words(), self.right.in_words())
    }
}

impl Condition {
    pub fn in_words(&self) -> String {
        match self {
            Condition::Chain(links) => links.iter().map(Comparison::in_words).join(" and "),
            Condition::Not(inner) => format!("it is false that ({})", inner.in_words()),
            Condition::All(parts) if parts.is_empty() => "0 is 0".into(),
            Condition::Any(parts) if parts.is_empty() => "0 is 1".into(),
            Condition::All(parts) => parts.iter().map(|part| part.as_clause(false)).join(" and "),
            Condition::Any(parts) => parts.iter().map(|part| part.as_clause(true)).join(" or "),
        }
    }

    /// No reader should have to know whether "and" binds more tightly than "or".
    fn as_clause(&self, is_after_or: bool) -> String {
        let is_mixed = match self {
            Condition::Chain(links) => is_after_or && links.len() > 1,
            Condition::Not(_) => false,
            Condition::All(_) => is_after_or,
            Condition::Any(_) => !is_after_or,
        };
        if is_mixed { format!("({})", self.in_words()) } else { self.in_words() }
    }
}
