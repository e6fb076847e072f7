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
mod normal;
mod parse;
mod print;
mod rewrite;
pub(crate) mod rule_text;
mod runs;
mod special;
mod token;
mod words;

pub(crate) use bounds::Bounds;
pub use claim::Class;
pub(crate) use claim::{
    Body, Claim, Digits, FixedPoint, Game, Machine, Meaning, Quantifier, Rounding,
};
pub(crate) use claim::{Shape, Statement, Subject, Surd, Tally};
pub(crate) use linear::{Inequality, Linear};
pub(crate) use parse::{Scope, SyntaxError};
pub(crate) use runs::{FOREVER, Path};
pub(crate) use special::{Derived, PositionSet, Special};

/// A name, and the place of its value in the list that a condition is evaluated on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable {
    pub place: usize,
    /// The first letters of the name, and zeros after them.
    name: [u8; 8],
}

impl Variable {
    pub const fn new(place: usize, name: &str) -> Variable {
        let mut variable = Variable { place, name: [0; 8] };
        let length = name.floor_char_boundary(variable.name.len());
        let letters = name.as_bytes().split_at(length).0;
        variable.name.split_at_mut(length).0.copy_from_slice(letters);
        variable
    }

    pub fn name(&self) -> &str {
        str::from_utf8(&self.name).expect("it is cut between letters").trim_end_matches('\0')
    }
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
    Special(Special, Vec<Number>),
    /// The first number where the condition holds, and else the second. Rules are lowered without
    /// it, so the short cuts need not know it.
    If(Box<Condition>, Box<[Number; 2]>),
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
    /// The relation with its sides exchanged.
    pub fn reversed(self) -> Relation {
        match self {
            Relation::Equal | Relation::Unequal => self,
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::Greater => Relation::Less,
            Relation::AtLeast => Relation::AtMost,
        }
    }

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
            Number::Call(_, arguments) | Number::Special(_, arguments) => {
                arguments.iter().for_each(|argument| argument.visit(visit))
            }
            Number::If(test, sides) => {
                test.comparisons().into_iter().for_each(|link| link.visit(visit));
                sides.iter().for_each(|side| side.visit(visit));
            }
        }
    }

    /// Whether it has a variable of this place.
    pub fn speaks_of(&self, place: usize) -> bool {
        let mut is_met = false;
        self.visit(&mut |part| is_met |= matches!(part, Number::Variable(it) if it.place == place));
        is_met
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
                is_confined &= variables.iter().any(|known| known.place == variable.place);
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

    /// This condition without the comparisons that speak of other variables than these. The result
    /// holds at least wherever this one does if `is_wider`, and otherwise only where it does.
    pub fn confined_to(&self, variables: &[Variable], is_wider: bool) -> Condition {
        self.keeping(&|link| link.speaks_only_of(variables), is_wider)
    }

    /// A condition of sums alone that holds at least wherever this one does.
    pub fn linear_hull(&self) -> Condition {
        self.keeping(&|link| link.left.is_of_sums() && link.right.is_of_sums(), true)
    }

    /// Whether it is its own linear hull.
    pub fn is_of_sums(&self) -> bool {
        self.comparisons().iter().all(|link| link.left.is_of_sums() && link.right.is_of_sums())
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
