//! Claims: linear conditions with quantifiers, variables of any name, and the sets of a game.
//!
//! One grammar reads a claim into a tree. That tree is decided, and that tree is printed.
//!
//! A row such as `X(n)` and a `floor(…)` stand in a number as variables of their own, each with a
//! [`Meaning`]. So a claim's comparisons are read and evaluated by the same code as those of rules.

mod comparisons;
mod definitions;
mod fixed_point;
mod formulas;
mod games;
mod machine;
mod mex;
mod names;
mod numbers;
mod signs;
mod statements;
mod surd;
mod walnut;
mod write;

pub(crate) use fixed_point::FixedPoint;
pub(crate) use games::Game;
pub(crate) use machine::Machine;
pub(super) use names::Names;
pub(crate) use surd::Surd;

use super::parse::{Parser, Result, Scope};
use super::token::{Token, split};
use super::{Comparison, Number};
use crate::error::named_variants;
use crate::sequence::Quadratic;
use games::GameReader;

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
    /// Each uses only earlier ones.
    pub definitions: Vec<Definition>,
    /// What must be proved before it can be decided.
    pub subjects: Vec<Subject>,
    /// By the place of each variable.
    pub meanings: Vec<Meaning>,
    /// The places and names of the free variables, in the order in which they first appear.
    pub free: Vec<(usize, String)>,
    /// A claim that was typed in ASCII is shown in ASCII.
    is_ascii: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    /// The places of its variables, which are the only free ones of its body.
    pub parameters: Vec<usize>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Condition(Statement),
    Number(Number),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Positions(Game),
    /// The Grundy values below this.
    Values(Game, usize),
    Rows(Game),
    /// A floor with the square roots of these numbers.
    Floor(Vec<i64>),
    /// An inequality with such roots, which may do without their floor.
    Real(Vec<i64>),
    Letters(FixedPoint),
    /// `digits` or `shift`, which depend on the numeration.
    Digits,
}

/// What the digits of some numbers must be like.
#[derive(Clone, Debug)]
pub(crate) enum Digits {
    /// A regular expression, for one number.
    Matching(String),
    /// An automaton for two numbers, as `guess` prints it.
    Accepted(Machine),
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// One comparison, or several in which each starts with the number that the last one ends on.
    Chain(Vec<Comparison>),
    /// Such a chain of real numbers, and the same in signs of surds.
    Real(Vec<Comparison>, Box<Statement>),
    /// The surd is at least 0 if this is true, and below 0 otherwise. With no value it is neither.
    Sign(Surd, bool),
    /// `P(x, y)`, with a number for each pile, and perhaps one more for the memory.
    Member(Class, Game, Vec<Number>),
    Digits(Digits, Vec<Number>),
    /// The definition of this place, for these arguments.
    Call(usize, Vec<Number>),
    /// `legal(x, y, i, j)`, with two numbers for each pile, and one more for a memory.
    Legal(Vec<Number>),
    /// xₙ is the mex of the earlier rows, which the definition says with quantifiers.
    Mex {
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
    Row {
        game: Game,
        coordinate: usize,
        n: Number,
    },
    /// The surd is what stands inside, multiplied out. For a ceiling it is the negative of that.
    Floor {
        rounding: Rounding,
        inside: Number,
        surd: Surd,
    },
    /// A square root, or with no radicand `phi`. The floor or the comparison around it takes it
    /// into its [`Surd`].
    Root {
        value: Quadratic,
        radicand: Option<Number>,
    },
    Shift(Number),
    Letter(FixedPoint, Number),
    /// The definition of this place, for these arguments.
    Call(usize, Vec<Number>),
    /// It stands only as one side of a comparison with a constant.
    Tally(Tally),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rounding {
    Down,
    Up,
}

#[derive(Clone, Debug)]
pub(crate) enum Tally {
    Grundy(Game, Vec<Number>),
    /// How many tuples of the variables of these places satisfy the statement.
    Count(Vec<usize>, Statement),
}

impl Claim {
    pub fn parse(text: &str, shape: Shape, read_game: GameReader) -> Result<Claim> {
        let read = || {
            let mut tokens = split(text, signs::first_tokens)?;
            signs::read_remainders(&mut tokens);
            let of = |tokens| Claim::of(tokens, Names::new(shape, read_game), text.is_ascii());
            // Every definition must be right, but only those in use are shown and decided.
            let used = definitions::without_unused(&tokens);
            let is_whole = used.len() == tokens.len();
            let whole = of(tokens)?;
            if is_whole { whole } else { of(used)? }.with_few_definitions()
        };
        read().map_err(|fault| walnut::advice(text).unwrap_or(fault))
    }

    fn of(tokens: Vec<(usize, Token)>, names: Names, is_ascii: bool) -> Result<Claim> {
        let mut parser = Parser::new(tokens, Scope::default());
        parser.names = Some(names);
        parser.definitions()?;
        let statement = parser.formulas()?;
        if parser.next + 2 == parser.tokens.len() {
            parser.take(&Token::Mark(';'));
        }
        parser.close(&Token::End)?;
        parser.admit_ranges(&statement)?;
        parser.admit_free_names()?;
        parser.admit_tallies()?;
        let Names { meanings, free, definitions, subjects, .. } = parser.names.unwrap_or_default();
        Ok(Claim { statement, definitions, subjects, meanings, free, is_ascii })
    }

    /// Whether it speaks of the rows of its own game.
    pub fn has_rows(&self) -> bool {
        self.subjects.contains(&Subject::Rows(Game::Own))
    }

    /// The Grundy value or the count that a number stands for, if it is just that.
    pub fn tally(&self, number: &Number) -> Option<&Tally> {
        let Number::Variable(variable) = number else { return None };
        let Meaning::Tally(tally) = &self.meanings[variable.place] else { return None };
        Some(tally)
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
