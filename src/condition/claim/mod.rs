//! Claims: linear conditions with quantifiers, variables of any name, and the sets of a game.
//!
//! One grammar reads a claim into a tree. That tree is decided, and that tree is printed.
//!
//! A row such as `X(n)` and a `floor(…)` stand in a number as variables of their own, each with a
//! [`Meaning`]. So a claim's comparisons are read and evaluated by the same code as those of rules.

mod formulas;
mod mex;
mod names;
mod numbers;
mod signs;
mod statements;
mod surd;
mod write;

pub(super) use names::Names;
pub(crate) use surd::Surd;

use super::parse::{Parser, Result, Scope};
use super::token::{Token, split};
use super::{Comparison, Number, Variable};
use crate::error::named_variants;
use crate::sequence::Quadratic;

/// Who wins from a position. A game in which both players have the same moves has only `N` and `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// The player who starts wins.
    N,
    /// The player who starts loses.
    P,
}

named_variants!(Class, "outcome", { L => "L", R => "R", N => "N", P => "P" });

impl Class {
    /// From whether Left loses by starting, and whether Right does.
    pub(crate) fn of_losers(left: bool, right: bool) -> Class {
        match (left, right) {
            (true, true) => Class::P,
            (true, false) => Class::R,
            (false, true) => Class::L,
            (false, false) => Class::N,
        }
    }

    /// Whether Left loses by starting, and whether Right does.
    pub(crate) fn losers(self) -> [bool; 2] {
        [matches!(self, Class::P | Class::R), matches!(self, Class::P | Class::L)]
    }
}

/// What the positions of a game consist of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub piles: usize,
    pub has_memory: bool,
    /// Whether Left and Right have moves of their own.
    pub is_partisan: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub statement: Statement,
    /// By the place of each variable.
    pub meanings: Vec<Meaning>,
    /// The places and names of the free variables, in the order in which they first appear.
    pub free: Vec<(usize, String)>,
    /// A claim that was typed in ASCII is shown in ASCII.
    is_ascii: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    /// One comparison, or several in which each starts with the number that the last one ends on.
    Chain(Vec<Comparison>),
    /// `P(x, y)`, with a number for each pile, and perhaps one more for the memory.
    Member(Class, Vec<Number>),
    /// `legal(x, y, i, j)`, with two numbers for each pile, and one more for a memory.
    Legal(Vec<Number>),
    /// xₙ is the mex of the earlier rows, which the definition says with quantifiers.
    Mex {
        n: Variable,
        /// Gurvich's b, which is 1 for the usual mex.
        gap: i64,
        definition: Box<Statement>,
    },
    Not(Box<Statement>),
    All(Joint, Vec<Statement>),
    Any(Vec<Statement>),
    /// The premise, and then the conclusion.
    Implies(Order, Box<[Statement; 2]>),
    Iff(Box<[Statement; 2]>),
    /// It binds the variables of these places.
    Quantified(Quantifier, Vec<usize>, Box<Statement>),
}

/// How a conjunction is written. It has no bearing on what it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Joint {
    And,
    /// A mex, and the formula that goes with it.
    Comma,
    /// A recurrence, and an equation for each of its first terms.
    From,
}

/// How an implication is written. It has no bearing on what it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// `n ≥ 3 implies C`.
    PremiseFirst,
    /// `C for n ≥ 3`.
    PremiseLast,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantifier {
    Forall,
    Exists,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// A variable, free or bound.
    Named(String),
    /// `X(n)` with coordinate 0, or `Y(n)` with 1.
    Row { coordinate: usize, n: Number },
    /// The surd is what stands inside, multiplied out.
    Floor { inside: Number, surd: Surd },
    /// A square root, or with no radicand `phi`. The floor around it takes it into its [`Surd`].
    Root { value: Quadratic, radicand: Option<Number> },
}

impl Claim {
    pub fn parse(text: &str, shape: Shape) -> Result<Claim> {
        let mut parser = Parser::new(split(text, signs::first_tokens)?, Scope::default());
        parser.names = Some(Names::new(shape));
        let statement = parser.formulas()?;
        parser.close(&Token::End)?;
        parser.admit_ranges(&statement)?;
        parser.admit_free_names()?;
        let Names { meanings, free, .. } = parser.names.unwrap_or_default();
        Ok(Claim { statement, meanings, free, is_ascii: text.is_ascii() })
    }

    pub fn has_rows(&self) -> bool {
        self.meanings.iter().any(|meaning| matches!(meaning, Meaning::Row { .. }))
    }
}

impl Statement {
    fn negated(self) -> Statement {
        Statement::Not(Box::new(self))
    }

    fn all(parts: Vec<Statement>) -> Statement {
        Statement::All(Joint::And, parts)
    }

    fn implying(self, conclusion: Statement) -> Statement {
        Statement::Implies(Order::PremiseFirst, Box::new([self, conclusion]))
    }

    fn only_for(self, range: Statement) -> Statement {
        Statement::Implies(Order::PremiseLast, Box::new([range, self]))
    }

    fn comparing(left: &Number, relation: super::Relation, right: &Number) -> Statement {
        Statement::Chain(vec![Comparison { left: left.clone(), relation, right: right.clone() }])
    }
}
