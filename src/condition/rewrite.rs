//! Makes conditions and numbers from others: by putting numbers in for variables, and by taking
//! each `if` apart into its two cases.

use super::{Comparison, Condition, Number, Operator, Relation, Variable};

impl Number {
    /// The sum of these numbers, of which there is at least one.
    pub fn sum(parts: impl IntoIterator<Item = Number>) -> Number {
        let sum = parts.into_iter().reduce(|sum, next| Number::operation(Operator::Add, sum, next));
        sum.expect("a sum has a part")
    }

    /// The condition that this number stands in a relation to another.
    pub fn compared(self, relation: Relation, right: impl Into<Number>) -> Condition {
        Comparison { left: self, relation, right: right.into() }.into()
    }

    /// The same operation on other parts.
    pub(super) fn with_parts(&self, change: &mut dyn FnMut(&Number) -> Number) -> Number {
        match self {
            Number::Constant(_) | Number::Variable(_) => self.clone(),
            Number::Negative(inner) => Number::Negative(change(inner).into()),
            Number::Abs(inner) => Number::Abs(change(inner).into()),
            Number::Root(inner) => Number::Root(change(inner).into()),
            Number::Operation(operator, left, right) => {
                Number::operation(*operator, change(left), change(right))
            }
            Number::Call(function, parts) => {
                Number::Call(*function, parts.iter().map(change).collect())
            }
            Number::Special(special, parts) => {
                Number::Special(special.clone(), parts.iter().map(change).collect())
            }
            Number::If(test, sides) => {
                Number::If(test.clone(), sides.each_ref().map(change).into())
            }
        }
    }

    pub fn substituted(&self, value: &dyn Fn(Variable) -> Number) -> Number {
        match self.with_parts(&mut |part| part.substituted(value)) {
            Number::Variable(variable) => value(variable),
            Number::If(test, sides) => Number::If(test.substituted(value).into(), sides),
            other => other,
        }
    }

    /// Numbers with no `if`, each with the condition under which it equals this one. Exactly one of
    /// those holds at each point.
    pub fn branches(&self) -> Vec<(Condition, Number)> {
        let mut first_test = None;
        self.visit(&mut |part| {
            if let Number::If(test, _) = part {
                first_test.get_or_insert(&**test);
            }
        });
        let Some(test) = first_test else { return vec![(Condition::ALWAYS, self.clone())] };
        let holds = test.without_ifs();
        let mut branches = Vec::new();
        for (side, when) in [holds.clone(), holds.negated()].into_iter().enumerate() {
            for (inner, number) in self.taking_side(test, side).branches() {
                branches.push((Condition::all([when.clone(), inner]), number));
            }
        }
        branches
    }

    fn taking_side(&self, test: &Condition, side: usize) -> Number {
        match self {
            Number::If(own, sides) if **own == *test => sides[side].taking_side(test, side),
            _ => self.with_parts(&mut |part| part.taking_side(test, side)),
        }
    }
}

impl From<Variable> for Number {
    fn from(variable: Variable) -> Number {
        Number::Variable(variable)
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Number {
        Number::Constant(value)
    }
}

impl Variable {
    pub fn compared(self, relation: Relation, right: impl Into<Number>) -> Condition {
        Number::from(self).compared(relation, right)
    }
}

impl Condition {
    pub fn substituted(&self, value: &dyn Fn(Variable) -> Number) -> Condition {
        self.replaced(&|Comparison { left, relation, right }| {
            left.substituted(value).compared(*relation, right.substituted(value))
        })
    }

    /// This condition with the variable of each place replaced by `names[place]`.
    pub fn renamed(&self, names: &[Variable]) -> Condition {
        self.substituted(&|variable| names[variable.place].into())
    }

    /// The same condition, with each comparison that has an `if` split into its cases.
    pub fn without_ifs(&self) -> Condition {
        self.replaced(&|Comparison { left, relation, right }| {
            let mut cases = Vec::new();
            for (left_when, left) in left.branches() {
                for (right_when, right) in right.branches() {
                    let holds = left.clone().compared(*relation, right);
                    cases.push(Condition::all([left_when.clone(), right_when, holds]));
                }
            }
            Condition::any(cases)
        })
    }
}
