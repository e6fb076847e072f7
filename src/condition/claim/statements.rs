//! Reads the logic of a claim, with one function for each strength of binding.

use super::numbers::can_name_variable;
use super::{Digits, Machine, Meaning, Quantifier, Statement, Subject, Tally};
use crate::automata::DigitPattern;
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::{Logic, Token};
use itertools::Itertools;

impl Parser<'_> {
    pub(super) fn equivalence(&mut self) -> Result<Statement> {
        let left = self.implication()?;
        if !self.take(&Token::Logic(Logic::Iff)) {
            return Ok(left);
        }
        let right = self.nested(Parser::implication)?;
        if *self.peek() == Token::Logic(Logic::Iff) {
            let problem = "a chain of `iff` can be read in two ways; join its links with `and`";
            return fail(self.at(), problem);
        }
        Ok(Statement::Iff(Box::new([left, right])))
    }

    /// `a implies b implies c` is `a implies (b implies c)`.
    fn implication(&mut self) -> Result<Statement> {
        let premise = self.listed_with(&Token::Or, Parser::all_of, Statement::Any)?;
        if !self.take(&Token::Logic(Logic::Implies)) {
            return Ok(premise);
        }
        Ok(premise.implying(self.nested(Parser::implication)?))
    }

    fn all_of(&mut self) -> Result<Statement> {
        self.listed_with(&Token::And, Parser::unary, Statement::all)
    }

    pub(super) fn listed_with(
        &mut self,
        joint: &Token,
        part: fn(&mut Self) -> Result<Statement>,
        join: fn(Vec<Statement>) -> Statement,
    ) -> Result<Statement> {
        let mut parts = vec![part(self)?];
        while self.take(joint) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn unary(&mut self) -> Result<Statement> {
        self.count_part()?;
        let at = self.at();
        if self.take(&Token::Not) {
            Ok(self.nested(Parser::unary)?.negated())
        } else if self.take(&Token::Logic(Logic::Exists)) {
            self.quantified(Quantifier::Exists)
        } else if self.take(&Token::Logic(Logic::Forall)) {
            self.quantified(Quantifier::Forall)
        } else if let Some(class) = self.class() {
            self.member(at, class)
        } else if self.take(&Token::Word("legal".into())) {
            self.legal(at)
        } else if self.take_all(&[Token::Word("digits".into()), Token::Open]) {
            self.digits(at)
        } else if let Some(call) = self.defined_condition()? {
            Ok(call)
        } else if self.is_at_mex() {
            self.mex()
        } else if *self.peek() == Token::Open {
            self.group()
        } else {
            self.comparisons()
        }
    }

    fn digits(&mut self, at: usize) -> Result<Statement> {
        const USAGE: &str = "digits takes a number and a pattern, like digits(x, \"1(0|1)*00\")";
        let mut numbers = Vec::new();
        while !matches!(self.peek(), Token::Text(_)) {
            numbers.push(self.whole_number(at)?);
            if !self.take(&Token::Comma) {
                return fail(at, USAGE);
            }
        }
        let text_at = self.at();
        let text = self.text(at, USAGE)?;
        let digits = match numbers.len() {
            1 => DigitPattern::new(&text)
                .map(|_| Digits::Matching(text.split_whitespace().collect()))
                .or_else(|error| fail(text_at, error.to_string()))?,
            2 => Digits::Accepted(Machine::parse(&text).map_or_else(|| fail(at, USAGE), Ok)?),
            _ => return fail(at, USAGE),
        };
        self.close(&Token::Close)?;
        self.next += 1;
        self.names().need(Subject::Digits);
        Ok(Statement::Digits(digits, numbers))
    }

    /// A parenthesis opens a statement or a number. If neither reads, the later fault is reported.
    fn group(&mut self) -> Result<Statement> {
        let before = self.bookmark();
        let as_number = match self.comparisons() {
            Ok(comparisons) => return Ok(comparisons),
            Err(fault) => fault,
        };
        self.return_to(before);
        self.next += 1;
        let as_statement = self.nested(Parser::formulas).and_then(|inner| {
            self.close(&Token::Close)?;
            self.next += 1;
            Ok(inner)
        });
        as_statement.map_err(|fault| if fault.at >= as_number.at { fault } else { as_number })
    }

    /// What follows the word `count`.
    pub(super) fn count(&mut self) -> Result<Tally> {
        let outer = self.names().bound.len();
        let places = self.bind_up_to_colon()?;
        let is_inside_floor = std::mem::take(&mut self.names().is_inside_floor);
        let body = self.nested(Parser::equivalence)?;
        self.names().is_inside_floor = is_inside_floor;
        self.names().bound.truncate(outer);
        if body.has_range() {
            return fail(self.at(), "write `implies` in a count, and not `for`");
        }
        Ok(Tally::Count(places, body))
    }

    pub(super) fn bind_all(&mut self) -> Result<Vec<usize>> {
        let at = self.at();
        let outer = self.names().bound.len();
        let mut places = vec![self.bind()?];
        while self.take(&Token::Comma) {
            places.push(self.bind()?);
        }
        if !self.names().bound[outer..].iter().map(|bound| &bound.1).all_unique() {
            return fail(at, "these variables need different names");
        }
        Ok(places)
    }

    fn bind_up_to_colon(&mut self) -> Result<Vec<usize>> {
        let places = self.bind_all()?;
        if !self.take(&Token::Logic(Logic::Colon)) {
            return fail(self.at(), "a colon ends the variables, as in `forall a, b: …`");
        }
        Ok(places)
    }

    fn quantified(&mut self, quantifier: Quantifier) -> Result<Statement> {
        let outer = self.names().bound.len();
        let places = self.bind_up_to_colon()?;
        let body = self.nested(Parser::equivalence)?;
        let body = match (self.range_of(&places)?, quantifier) {
            (None, _) => body,
            (Some(range), Quantifier::Forall) => range.implying(body),
            (Some(range), Quantifier::Exists) => Statement::all(vec![range, body]),
        };
        self.names().bound.truncate(outer);
        Ok(Statement::Quantified(quantifier, places, Box::new(body)))
    }

    /// Reads a name after a quantifier, and gives the place of its variable.
    fn bind(&mut self) -> Result<usize> {
        self.count_part()?;
        let name = match self.peek() {
            Token::Word(name) if can_name_variable(name) => name.clone(),
            Token::Row(_) => {
                return fail(self.at(), "this names a row; call the variable a, b or x1");
            }
            _ => return fail(self.at(), "the name of a variable is missing, as in `forall a: …`"),
        };
        if self.is_defined(&name) {
            return fail(
                self.at(),
                format!("{name} names a definition; call the variable otherwise"),
            );
        }
        self.next += 1;
        let place = self.names().add(Meaning::Named(name.clone())).place;
        self.names().bound.push((place, name));
        Ok(place)
    }
}
