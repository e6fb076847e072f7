//! The variables of a claim.

use super::definitions::Abbreviation;
use super::games::GameReader;
use super::{Definition, Game, Meaning, Shape, Subject};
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
    pub(super) read_game: Option<GameReader>,
    pub(super) definitions: Vec<Definition>,
    pub(super) abbreviations: Vec<Abbreviation>,
    pub(super) subjects: Vec<Subject>,
    /// The byte and the place of each tally that is not yet seen to stand against a constant.
    pub(super) loose_tallies: Vec<(usize, usize)>,
}

impl Names {
    pub(super) fn new(shape: Shape, read_game: GameReader) -> Names {
        Names { shape, read_game: Some(read_game), ..Names::default() }
    }

    pub(super) fn need(&mut self, subject: Subject) {
        if !self.subjects.contains(&subject) {
            self.subjects.push(subject);
        }
    }

    /// Whether a root stands in a number, outside every floor.
    pub(super) fn has_root(&self, number: &Number) -> bool {
        has_root(number, &self.meanings)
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
        self.need(Subject::Rows(Game::Own));
        Number::Variable(self.add(Meaning::Row { game: Game::Own, coordinate, n }))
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

pub(super) fn has_root(number: &Number, meanings: &[Meaning]) -> bool {
    let mut has_root = false;
    number.visit(&mut |part| {
        let meaning = if let Number::Variable(it) = part { meanings.get(it.place) } else { None };
        has_root |= matches!(meaning, Some(Meaning::Root { .. }));
    });
    has_root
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
