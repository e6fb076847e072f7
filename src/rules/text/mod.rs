//! Reads rule text, for any number of piles. An error says what would work.

mod forms;
mod lists;
mod slips;

use super::{RuleText, Term, counted, names};
use crate::Result;
use crate::condition::rule_text::{Written, read_condition, read_number, read_terms};
use crate::condition::{Condition, Number, Scope, Shape, Special, Variable};
use crate::error::invalid;
use crate::logic::admit_amounts;
use forms::{FORMS, Form};
use std::cell::Cell;

#[derive(Clone, Copy)]
pub(crate) struct Reader {
    /// Reads the rule text in `P[RULES]`, and gives the test for that game's P-positions.
    pub other_games: fn(&str) -> Result<Special>,
    pub slips: Slips,
}

/// What becomes of a term that reads, but was surely meant otherwise.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slips {
    Refused,
    /// Rules that an earlier release has stored must still open.
    Kept,
}

/// One term as it is being read.
struct Given<'a> {
    reader: Reader,
    shape: Shape,
    form: &'a Form,
    written: &'a Written<'a>,
    parameters: Vec<Option<i64>>,
    has_read_parentheses: Cell<bool>,
}

fn is_of_player(written: &Written) -> bool {
    ["left", "right"].contains(&&*written.name)
}

/// Finds out what a position consists of, which the conditions must know.
#[derive(Default)]
struct Survey {
    piles: Option<usize>,
    has_memory: bool,
}

impl Survey {
    fn add(&mut self, written: &Written) -> Result<()> {
        self.has_memory |= written.name == "remember";
        let form = FORMS.iter().find(|form| form.name == written.name);
        let piles = match form.and_then(|form| form.piles) {
            _ if written.name == "piles" => {
                lists::read_piles(written.list.as_deref().unwrap_or(""))?
            }
            Some(1) => 1,
            Some(_) | None => return Ok(()),
        };
        match self.piles.replace(piles) {
            Some(earlier) if earlier != piles => Err(invalid!(
                "this term is for {}, but an earlier one for {}",
                counted(piles),
                counted(earlier)
            )),
            Some(_) | None => Ok(()),
        }
    }

    fn add_with_inner(&mut self, written: &Written) -> Result<()> {
        let Some((text, offset)) = written.inside("").ok().filter(|_| is_of_player(written)) else {
            return self.add(written);
        };
        read_terms(text, offset, |inner| self.add(inner)).map(|_| ())
    }
}

impl Reader {
    pub fn read(self, text: &str) -> Result<RuleText> {
        let mut survey = Survey::default();
        read_terms(text, 0, |written| survey.add_with_inner(written))?;
        let piles = survey.piles.unwrap_or(2);
        let shape = Shape { piles, has_memory: survey.has_memory, is_partisan: false };
        RuleText::new(piles, read_terms(text, 0, |written| self.term(written, shape))?)
    }

    /// Reads a condition on a move that stands `offset` characters into what the user wrote.
    pub fn of_move(self, text: &str, offset: usize, shape: Shape) -> Result<Condition> {
        self.within(&names::of_move(shape), shape, |scope| read_condition(text, offset, scope))
    }

    /// The same for a condition on a position.
    pub fn of_position(self, text: &str, offset: usize, shape: Shape) -> Result<Condition> {
        self.within(&names::of_position(shape), shape, |scope| read_condition(text, offset, scope))
    }

    /// Refuses a move that was meant to add to a pile.
    pub fn admitted(self, term: Term, piles: usize) -> Result<Term> {
        if let (Term::Move(condition), Slips::Refused) = (&term, self.slips) {
            admit_amounts(condition, &|part| names::lowered(part, piles), piles)?;
        }
        Ok(term)
    }

    fn within<T>(self, variables: &[Variable], shape: Shape, read: impl Fn(Scope) -> T) -> T {
        let advice = |word: &str| {
            if word == "m" {
                return Some("m is the game's memory, which needs a term like remember(i)".into());
            }
            let is_of_move = names::of_move(shape).iter().any(|variable| variable.name() == word);
            let piles = names::columns(shape.piles).join(" and ");
            is_of_move.then(|| {
                format!(
                    "end(…) speaks of the position alone, so of {piles}; only(…) can remove moves"
                )
            })
        };
        read(Scope { variables, other_games: Some(self.other_games), advice: Some(&advice) })
    }

    fn term(self, written: &Written, shape: Shape) -> Result<Term> {
        let name = &*written.name;
        let form = FORMS.iter().find(|form| form.name == name);
        let form = form.ok_or_else(|| slips::unknown_name(name))?;
        if let Some(piles) = form.piles.filter(|&piles| piles != shape.piles) {
            return Err(invalid!(
                "{name} is for {}; with {}, write the moves with nim, move(…) and to(…)",
                counted(piles),
                counted(shape.piles)
            ));
        }
        let list = written.list.as_deref();
        let read_keys = |keys| lists::read_parameters(list, name, keys, form.example);
        let parameters = form.keys.map_or(Ok(Vec::new()), read_keys);
        // Parentheses in place of a colon explain more than the parameters that they lack.
        if form.piles.is_some() || form.keys.is_none() {
            written.refuse_parenthesis(form.example)?;
        }
        let has_read_parentheses = Cell::new(false);
        let given = Given {
            reader: self,
            shape,
            form,
            written,
            parameters: parameters?,
            has_read_parentheses,
        };
        let term = (form.read)(&given)?;
        if !given.has_read_parentheses.get() {
            written.refuse_parenthesis(form.example)?;
        }
        self.admitted(term, shape.piles)
    }
}

impl Given<'_> {
    fn get(&self, place: usize) -> Result<i64> {
        let key = self.form.keys.unwrap_or_default()[place];
        let missing = || invalid!("{key} is missing; write it like {}", self.form.example);
        self.parameters[place].ok_or_else(missing)
    }

    fn list(&self) -> &str {
        self.written.list.as_deref().unwrap_or_default()
    }

    fn inside(&self) -> Result<(&str, usize)> {
        self.has_read_parentheses.set(true);
        self.written.inside(self.form.example)
    }

    fn of_move(&self) -> Result<Condition> {
        let (text, offset) = self.inside()?;
        self.reader.of_move(text, offset, self.shape)
    }

    fn of_position(&self) -> Result<Condition> {
        let (text, offset) = self.inside()?;
        self.reader.of_position(text, offset, self.shape)
    }

    fn number(&self) -> Result<Number> {
        let (text, offset) = self.inside()?;
        let read = |scope: Scope| read_number(text, offset, scope);
        self.reader.within(&names::of_move(self.shape), self.shape, read)
    }

    fn terms(&self) -> Result<Vec<Term>> {
        let (text, offset) = self.inside()?;
        read_terms(text, offset, |written| {
            if is_of_player(written) {
                return Err(invalid!("write the players side by side, like left(nim)+right(nim)"));
            }
            self.reader.term(written, self.shape)
        })
    }
}
