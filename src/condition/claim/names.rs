//! The variables of a claim.

use super::{Meaning, Shape};
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::Token;
use crate::condition::{Number, Variable};

/// The variables that a claim has made so far.
#[derive(Clone, Default)]
pub(in crate::condition) struct Names {
    pub(super) meanings: Vec<Meaning>,
    pub(super) free: Vec<(usize, String)>,
    /// The innermost last.
    pub(super) bound: Vec<(usize, String)>,
    pub(super) is_inside_floor: bool,
    pub(super) shape: Shape,
}

impl Names {
    pub(super) fn new(shape: Shape) -> Names {
        Names { shape, ..Names::default() }
    }

    /// A claim is printed from its meanings, so a variable's own letter is never shown.
    fn at(place: usize) -> Variable {
        Variable::new(place, "n")
    }

    pub(super) fn add(&mut self, meaning: Meaning) -> Variable {
        self.meanings.push(meaning);
        Names::at(self.meanings.len() - 1)
    }

    pub(super) fn row(&mut self, coordinate: usize, n: Number) -> Number {
        Number::Variable(self.add(Meaning::Row { coordinate, n }))
    }

    pub(super) fn known(&self, name: &str) -> Option<Variable> {
        let known = self.bound.iter().rev().chain(&self.free).find(|known| known.1 == name)?;
        Some(Names::at(known.0))
    }

    /// A name that is not yet known is a new free variable.
    pub(super) fn variable(&mut self, name: &str) -> Variable {
        self.known(name).unwrap_or_else(|| {
            let variable = self.add(Meaning::Named(name.into()));
            self.free.push((variable.place, name.into()));
            variable
        })
    }

    /// Whether a free name such as `Xn` or `b_m` was surely meant as a term of a sequence.
    fn is_misspelt_term(&self, name: &str) -> bool {
        let mut letters = name.chars();
        let is_coordinate = matches!(letters.next(), Some('x' | 'y' | 'X' | 'Y'));
        let after = letters.as_str();
        let index = after.strip_prefix('_').or(is_coordinate.then_some(after));
        index.is_some_and(|index| index == "n" || self.known(index).is_some())
    }
}

impl Parser<'_> {
    pub(super) fn names(&mut self) -> &mut Names {
        self.names.get_or_insert_default()
    }

    /// Read as a variable, a misspelt row would refute a true claim.
    pub(super) fn admit_free_names(&mut self) -> Result<()> {
        let names = self.names().clone();
        for (at, token) in &self.tokens {
            if let Token::Word(name) = token
                && names.known(name).is_some()
                && names.is_misspelt_term(name)
            {
                let advice = "write a row like X(n) or y_n, and a product like x*y";
                return fail(*at, format!("`{name}` would be a variable of its own; {advice}"));
            }
        }
        Ok(())
    }
}
