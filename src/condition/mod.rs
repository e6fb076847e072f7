//! Conditions on whole numbers, such as `0 < i <= j and x % 3 = 0`. This module knows no game.
//!
//! A condition can be evaluated in three ways: at one point (`exact`), along a straight path
//! (`runs`), and over a box (`bounds`). The first is the definition, and the others are short cuts.

mod bounds;
mod canonical;
mod claim;
mod exact;
mod horizon;
mod linear;
mod parse;
mod print;
pub(crate) mod rule_text;
mod runs;
mod token;
mod words;

pub(crate) use bounds::Bounds;
pub(crate) use claim::{Claim, Meaning, Quantifier, Statement, Surd};
pub(crate) use linear::{Inequality, Linear};
pub(crate) use parse::SyntaxError;
pub(crate) use runs::{FOREVER, Path};

/// A name, and the place of its value in the list that a condition is evaluated on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable {
    pub place: usize,
    pub name: char,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Number {
    Constant(i64),
    Variable(Variable),
    Negative(Box<Number>),
    Abs(Box<Number>),
    /// The square root, rounded down.
    Root(Box<Number>),
    Operation(Operator, Box<Number>, Box<Number>),
    /// It has at least two arguments.
    Call(Function, Vec<Number>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    Power,
}

/// The functions for which the order of the arguments does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Function {
    Min,
    Max,
    Gcd,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Comparison {
    pub left: Number,
    pub relation: Relation,
    pub right: Number,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Condition {
    /// One comparison, or a chain in which each starts with the number that the last one ends on.
    Chain(Vec<Comparison>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Function {
    const ALL: [Function; 4] = [Function::Min, Function::Max, Function::Gcd, Function::Xor];

    fn name(self) -> &'static str {
        match self {
            Function::Min => "min",
            Function::Max => "max",
            Function::Gcd => "gcd",
            Function::Xor => "xor",
        }
    }
}

impl Relation {
    /// Whether the relation holds when the left side compares so with the right.
    #[inline]
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Relation::Equal => order.is_eq(),
            Relation::Unequal => order.is_ne(),
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::AtLeast => order.is_ge(),
        }
    }
}

impl Number {
    pub fn operation(operator: Operator, left: Number, right: Number) -> Number {
        Number::Operation(operator, Box::new(left), Box::new(right))
    }

    /// Visits this number and every number inside it.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Number)) {
        visit(self);
        match self {
            Number::Constant(_) | Number::Variable(_) => {}
            Number::Negative(inner) | Number::Abs(inner) | Number::Root(inner) => {
                inner.visit(visit)
            }
            Number::Operation(_, left, right) => {
                left.visit(visit);
                right.visit(visit);
            }
            Number::Call(_, arguments) => {
                arguments.iter().for_each(|argument| argument.visit(visit))
            }
        }
    }

    fn renamed(&self, rename: &impl Fn(Variable) -> Variable) -> Number {
        match self {
            Number::Constant(value) => Number::Constant(*value),
            Number::Variable(variable) => Number::Variable(rename(*variable)),
            Number::Negative(inner) => Number::Negative(Box::new(inner.renamed(rename))),
            Number::Abs(inner) => Number::Abs(Box::new(inner.renamed(rename))),
            Number::Root(inner) => Number::Root(Box::new(inner.renamed(rename))),
            Number::Operation(operator, left, right) => {
                Number::operation(*operator, left.renamed(rename), right.renamed(rename))
            }
            Number::Call(function, arguments) => Number::Call(
                *function,
                arguments.iter().map(|argument| argument.renamed(rename)).collect(),
            ),
        }
    }
}

impl Comparison {
    /// Visits every number on either side.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Number)) {
        self.left.visit(visit);
        self.right.visit(visit);
    }

    /// Whether it has no variable but these.
    pub fn speaks_only_of(&self, variables: &[Variable]) -> bool {
        let mut is_confined = true;
        self.visit(&mut |number| {
            if let Number::Variable(variable) = number {
                is_confined &= variables.contains(variable);
            }
        });
        is_confined
    }

    fn always_divides_by_zero(&self) -> bool {
        let mut divides_by_zero = false;
        self.visit(&mut |number| {
            if let Number::Operation(Operator::Divide | Operator::Remainder, _, divisor) = number {
                divides_by_zero |= divisor.linear().and_then(|form| form.as_constant()) == Some(0);
            }
        });
        divides_by_zero && self.left.nonlinear_part().or(self.right.nonlinear_part()).is_none()
    }
}

impl From<Comparison> for Condition {
    fn from(comparison: Comparison) -> Condition {
        Condition::Chain(vec![comparison])
    }
}

impl Condition {
    pub const ALWAYS: Condition = Condition::All(Vec::new());
    pub const NEVER: Condition = Condition::Any(Vec::new());

    pub fn is_always(&self) -> bool {
        matches!(self, Condition::All(parts) if parts.is_empty())
    }

    pub fn is_never(&self) -> bool {
        matches!(self, Condition::Any(parts) if parts.is_empty())
    }

    /// The conjunction, without the parts that are plainly true.
    pub fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Condition::All(inner) => kept.extend(inner),
                never if never.is_never() => return never,
                other => kept.push(other),
            }
        }
        if kept.len() == 1 { kept.remove(0) } else { Condition::All(kept) }
    }

    /// The disjunction, without the parts that are plainly false.
    pub fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Condition::Any(inner) => kept.extend(inner),
                always if always.is_always() => return always,
                other => kept.push(other),
            }
        }
        if kept.len() == 1 { kept.remove(0) } else { Condition::Any(kept) }
    }

    pub fn negated(self) -> Condition {
        match self {
            Condition::Not(inner) => *inner,
            always if always.is_always() => Condition::NEVER,
            never if never.is_never() => Condition::ALWAYS,
            other => Condition::Not(Box::new(other)),
        }
    }

    /// This condition with each comparison replaced, and chains taken apart.
    pub fn replaced(&self, replace: &impl Fn(&Comparison) -> Condition) -> Condition {
        match self {
            Condition::Chain(links) => Condition::all(links.iter().map(replace)),
            Condition::Not(inner) => inner.replaced(replace).negated(),
            Condition::All(parts) => {
                Condition::all(parts.iter().map(|part| part.replaced(replace)))
            }
            Condition::Any(parts) => {
                Condition::any(parts.iter().map(|part| part.replaced(replace)))
            }
        }
    }

    /// This condition with the variable of each place replaced by `names[place]`.
    pub fn renamed(&self, names: &[Variable]) -> Condition {
        self.renamed_by(&|variable| names[variable.place])
    }

    fn renamed_by(&self, rename: &impl Fn(Variable) -> Variable) -> Condition {
        self.replaced(&|Comparison { left, relation, right }| {
            Comparison {
                left: left.renamed(rename),
                relation: *relation,
                right: right.renamed(rename),
            }
            .into()
        })
    }

    /// This condition without the comparisons that speak of other variables than these. The result
    /// holds at least wherever this one does if `is_wider`, and otherwise only where it does.
    pub fn confined_to(&self, variables: &[Variable], is_wider: bool) -> Condition {
        self.keeping(&|link| link.speaks_only_of(variables), is_wider)
    }

    /// A linear condition that holds at least wherever this one does.
    pub fn linear_hull(&self) -> Condition {
        let is_linear = |side: &Number| side.nonlinear_part().is_none();
        self.keeping(&|link| is_linear(&link.left) && is_linear(&link.right), true)
    }

    fn keeping(&self, is_kept: &dyn Fn(&Comparison) -> bool, is_wider: bool) -> Condition {
        let kept = |part: &Condition| part.keeping(is_kept, is_wider);
        match self {
            Condition::Chain(links) => Condition::all(links.iter().map(|link| {
                if is_kept(link) {
                    link.clone().into()
                } else if is_wider {
                    Condition::ALWAYS
                } else {
                    Condition::NEVER
                }
            })),
            Condition::Not(inner) => inner.keeping(is_kept, !is_wider).negated(),
            Condition::All(parts) => Condition::all(parts.iter().map(kept)),
            Condition::Any(parts) => Condition::any(parts.iter().map(kept)),
        }
    }

    /// The same condition without its linear comparisons that always divide by 0, and so are false.
    pub fn without_zero_divisors(self) -> Condition {
        if !self.comparisons().into_iter().any(Comparison::always_divides_by_zero) {
            return self;
        }
        self.replaced(&|link| {
            if link.always_divides_by_zero() { Condition::NEVER } else { link.clone().into() }
        })
    }

    /// The first part that is not linear, and what it does.
    pub fn nonlinear_part(&self) -> Option<(String, &'static str)> {
        let mut sides = self.comparisons().into_iter().flat_map(|link| [&link.left, &link.right]);
        sides.find_map(Number::nonlinear_part).map(|(part, fault)| (part.to_string(), fault))
    }

    pub fn comparisons(&self) -> Vec<&Comparison> {
        match self {
            Condition::Chain(links) => links.iter().collect(),
            Condition::Not(inner) => inner.comparisons(),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::comparisons).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests;
