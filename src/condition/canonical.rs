//! Tells that two conditions are the same but for the order of their parts.

use super::{Comparison, Condition, Function, Linear, Number, Operator, Relation};
use super::{Special, Variable};
use std::collections::BTreeSet;

/// Equal forms have equal values everywhere. Unequal forms may have them too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Linear(Linear),
    /// The absolute value of a linear form whose sign is fixed by choice.
    Distance(Linear),
    Negative(Box<Form>),
    Abs(Box<Form>),
    Root(Box<Form>),
    Operation(Operator, Box<[Form; 2]>),
    Call(Function, Vec<Form>),
    Special(Special, Vec<Form>),
    /// An `if`, as it is written.
    If(Number),
    Comparison(Relation, Box<[Form; 2]>),
    Not(Box<Form>),
    All(BTreeSet<Form>),
    Any(BTreeSet<Form>),
}

impl Condition {
    /// True only if both conditions hold at the same points.
    pub fn is_plainly(&self, other: &Condition) -> bool {
        let flattened =
            |condition: &Condition| condition.replaced(&|comparison| comparison.clone().into());
        of_condition(&flattened(self)) == of_condition(&flattened(other))
    }
}

fn of_condition(condition: &Condition) -> Form {
    match condition {
        Condition::Chain(links) => Form::All(links.iter().map(of_comparison).collect()),
        Condition::Not(inner) => Form::Not(Box::new(of_condition(inner))),
        Condition::All(parts) => of_conjunction(parts),
        Condition::Any(parts) => Form::Any(parts.iter().map(of_condition).collect()),
    }
}

/// Beside `i = j`, it makes no difference which of the two the other parts name.
fn of_conjunction(parts: &[Condition]) -> Form {
    let equalities = parts.iter().filter_map(|part| Some((equal_variables(part)?, part)));
    let first = equalities.min_by_key(|(variables, _)| variables.map(|variable| variable.place));
    let Some(([kept, dropped], equality)) = first else {
        return Form::All(parts.iter().map(of_condition).collect());
    };
    let rename = |own: Variable| Number::from(if own.place == dropped.place { kept } else { own });
    let others = parts.iter().filter(|part| *part != equality);
    let renamed = others.map(|part| of_condition(&part.substituted(&rename)));
    Form::All(renamed.chain([of_condition(equality)]).collect())
}

/// The two sides of a condition such as `i = j`, by their places.
fn equal_variables(condition: &Condition) -> Option<[Variable; 2]> {
    let Condition::Chain(links) = condition else { return None };
    let [Comparison { left, relation: Relation::Equal, right }] = &links[..] else { return None };
    let (&Number::Variable(left), &Number::Variable(right)) = (left, right) else { return None };
    Some(if left.place < right.place { [left, right] } else { [right, left] })
}

fn of_comparison(Comparison { left, relation, right }: &Comparison) -> Form {
    let forwards = Form::Comparison(*relation, Box::new([of_number(left), of_number(right)]));
    let backwards =
        Form::Comparison(relation.reversed(), Box::new([of_number(right), of_number(left)]));
    forwards.min(backwards)
}

fn of_number(number: &Number) -> Form {
    if let Some(linear) = number.linear() {
        return Form::Linear(linear);
    }
    match number {
        Number::Constant(_) | Number::Variable(_) => unreachable!("these are linear"),
        Number::Negative(inner) => Form::Negative(Box::new(of_number(inner))),
        Number::Abs(inner) => match inner.linear().and_then(|form| Some(form.times(-1)?.max(form)))
        {
            Some(form) => Form::Distance(form),
            None => Form::Abs(Box::new(of_number(inner))),
        },
        Number::Root(inner) => Form::Root(Box::new(of_number(inner))),
        Number::Operation(Operator::Power, base, exponent) if **exponent == Number::Constant(2) => {
            let sides = [of_number(&Number::Abs(base.clone())), of_number(exponent)];
            Form::Operation(Operator::Power, Box::new(sides))
        }
        Number::Operation(operator, left, right) => {
            let mut sides = [of_number(left), of_number(right)];
            if matches!(operator, Operator::Add | Operator::Multiply) {
                sides.sort();
            }
            Form::Operation(*operator, Box::new(sides))
        }
        Number::Call(function, arguments) => {
            let mut arguments: Vec<Form> = arguments.iter().map(of_number).collect();
            arguments.sort();
            Form::Call(*function, arguments)
        }
        Number::Special(special, arguments) => {
            Form::Special(special.clone(), arguments.iter().map(of_number).collect())
        }
        Number::If(..) => Form::If(number.clone()),
    }
}
