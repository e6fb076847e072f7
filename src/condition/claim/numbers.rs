//! Reads the numbers that only claims have: named variables, floors, roots, shifts and letters.

use super::games::ROWS_NEED_FEW_PILES;
use super::{FixedPoint, Meaning, Rounding, Subject, Surd, Tally};
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::{Logic, Token};
use crate::condition::{Function, Number};
use crate::error::excerpt;
use crate::sequence::Quadratic;

/// Words that cannot name a variable, beside the functions of rules.
const RESERVED: [&str; 7] = ["P", "legal", "floor", "sqrt", "phi", "mod", "mex"];

fn is_function(word: &str) -> bool {
    let word = word.to_lowercase();
    word == "abs" || word == "isqrt" || Function::ALL.iter().any(|function| function.name() == word)
}

pub(super) fn can_name_variable(word: &str) -> bool {
    !RESERVED.contains(&word) && !is_function(word)
}

pub(super) fn admit_linear(number: &Number, at: usize) -> Result<()> {
    match number.nonlinear_part() {
        Some((_, fault)) => fail(at, format!("this {fault}, but a claim must be linear")),
        None => Ok(()),
    }
}

impl Parser<'_> {
    /// The number that starts with the token just taken. `None` in rules, and for what rules have
    /// too.
    pub(in crate::condition) fn claim_number(
        &mut self,
        at: usize,
        token: &Token,
    ) -> Result<Option<Number>> {
        let meaning = match token {
            _ if self.names.is_none() => return Ok(None),
            &Token::Row(coordinate) => self.row(at, coordinate)?,
            Token::Mark('⌊') => self.floor(at, Rounding::Down, |parser| parser.enclosed('⌋'))?,
            Token::Mark('⌈') => self.floor(at, Rounding::Up, |parser| parser.enclosed('⌉'))?,
            Token::Mark('√') => self.root(at)?,
            Token::Word(word) if !is_function(word) => return self.claim_word(at, word).map(Some),
            _ => return Ok(None),
        };
        Ok(Some(Number::Variable(self.names().add(meaning))))
    }

    fn claim_word(&mut self, at: usize, word: &str) -> Result<Number> {
        if self.is_defined(word) {
            return self.defined_number(at, word);
        }
        let is_call = matches!(self.peek(), Token::Open | Token::Game(_));
        let meaning = match word {
            "G" if is_call => return self.tally(at, |parser| parser.grundy_value(at)),
            "count" if self.is_at_bound_name() => return self.tally(at, Parser::count),
            "count" if is_call => return fail(at, "write a count like (count a, b: P(a, b)) = 2"),
            "ceil" if is_call => self.floor(at, Rounding::Up, Parser::arguments)?,
            "shift" if is_call => {
                self.names().need(Subject::Digits);
                Meaning::Shift(self.listed_call(at, 1, "shift takes one number")?.remove(0))
            }
            "letter" if is_call => self.letter(at)?,
            "let" if matches!(self.peek(), Token::Word(_)) => {
                return fail(at, "definitions stand before the claim, each with a semicolon");
            }
            "digits" if is_call => return fail(at, "digits(…) is true or false, and no number"),
            "Z" if self.names().shape.piles != 2 => return fail(at, ROWS_NEED_FEW_PILES),
            "floor" => self.floor(at, Rounding::Down, Parser::arguments)?,
            "sqrt" => self.root(at)?,
            "phi" => {
                let value = Quadratic::wythoff(1).expect("1 is a width");
                Meaning::Root { value, radicand: None }
            }
            "P" | "legal" => {
                let problem = format!("{word}(…) is true or false, but a number is needed here");
                return fail(at, problem);
            }
            "mod" => return fail(at, "write a remainder with %, like (x-y)%3=0"),
            "mex" => return fail(at, super::mex::USAGE),
            _ if self.is_unknown_call(word) => {
                let known = "a claim has P, G, legal, X, Y, floor, ceil, digits, shift, letter, min, \
                             max and abs, and `let` defines more";
                return fail(at, format!("`{}(…)` is unknown; {known}", excerpt(word)));
            }
            _ => return Ok(Number::Variable(self.names().variable(word))),
        };
        Ok(Number::Variable(self.names().add(meaning)))
    }

    fn is_at_bound_name(&self) -> bool {
        let after = self.tokens.get(self.next + 1).map(|placed| &placed.1);
        matches!(self.peek(), Token::Word(_))
            && matches!(after, Some(Token::Comma | Token::Logic(Logic::Colon)))
    }

    fn tally(
        &mut self,
        at: usize,
        read: impl FnOnce(&mut Self) -> Result<Tally>,
    ) -> Result<Number> {
        let tally = read(self)?;
        let variable = self.names().add(Meaning::Tally(tally));
        self.names().loose_tallies.push((at, variable.place));
        Ok(Number::Variable(variable))
    }

    fn letter(&mut self, at: usize) -> Result<Meaning> {
        const USAGE: &str =
            "letter takes a substitution and a place, like letter(\"0->01;1->0\", n)";
        self.next += 1;
        let text_at = self.at();
        let word = FixedPoint::parse(&self.text(at, USAGE)?).or_else(|why| fail(text_at, why))?;
        if !self.take(&Token::Comma) {
            return fail(at, USAGE);
        }
        let place = self.whole_number(at)?;
        self.close(&Token::Close)?;
        self.next += 1;
        self.names().need(Subject::Letters(word.clone()));
        Ok(Meaning::Letter(word, place))
    }

    pub(super) fn text(&mut self, at: usize, usage: &str) -> Result<String> {
        let Token::Text(text) = self.peek().clone() else { return fail(at, usage) };
        self.next += 1;
        Ok(text)
    }

    /// One letter before a parenthesis is a factor inside a floor, and before a root as in
    /// n(1 + √5).
    fn is_unknown_call(&mut self, word: &str) -> bool {
        let coming = self.tokens[self.next..].iter().map(|placed| &placed.1);
        let is_root = |token: &Token| {
            *token == Token::Mark('√')
                || matches!(token, Token::Word(it) if it == "sqrt" || it == "phi")
        };
        let opens_root = coming.take_while(|&token| *token != Token::Close).any(is_root);
        let is_factor = (self.names().is_inside_floor || opens_root) && word.chars().count() == 1;
        matches!(self.peek(), Token::Open | Token::Game(_)) && !is_factor
    }

    /// Whether a factor follows with no sign, as in n(√13 − 1), n√2 or φx.
    pub(in crate::condition) fn has_bare_factor(&self) -> bool {
        let is_phi = |token: &Token| matches!(token, Token::Word(word) if word == "phi");
        let last = &self.tokens[self.next - 1].1;
        let takes_name = is_phi(last) || matches!(last, Token::Integer(_) | Token::Close);
        match self.peek() {
            _ if self.names.is_none() => false,
            Token::Open | Token::Mark('⌊' | '⌈' | '√') => true,
            name @ (Token::Word(_) | Token::Row(_)) => takes_name || is_phi(name),
            _ => false,
        }
    }

    /// The number up to a closing mark, as a list of one.
    pub(super) fn enclosed(&mut self, closing: char) -> Result<Vec<Number>> {
        let number = self.number(|parser| parser.nested(Parser::chain))?;
        if !self.take(&Token::Mark(closing)) {
            return fail(self.at(), format!("a closing {closing} is missing"));
        }
        Ok(vec![number])
    }

    /// Reads numbers in which `/` rounds down, even if a floor is around them.
    pub(super) fn whole_numbers(
        &mut self,
        at: usize,
        read: fn(&mut Self) -> Result<Vec<Number>>,
    ) -> Result<Vec<Number>> {
        let outside = std::mem::replace(&mut self.names().is_inside_floor, false);
        let numbers = read(self)?;
        self.names().is_inside_floor = outside;
        if numbers.iter().any(|number| self.names().has_root(number)) {
            return fail(at, "this needs whole numbers; put floor(…) around one that has a root");
        }
        numbers.iter().try_for_each(|number| admit_linear(number, at))?;
        Ok(numbers)
    }

    pub(super) fn whole_number(&mut self, at: usize) -> Result<Number> {
        let read = |parser: &mut Self| Ok(vec![parser.number(|it| it.nested(Parser::chain))?]);
        Ok(self.whole_numbers(at, read)?.remove(0))
    }

    /// The arguments of `P`, `legal`, `X`, `Y` or `sqrt`.
    pub(super) fn listed_call(
        &mut self,
        at: usize,
        count: usize,
        usage: &str,
    ) -> Result<Vec<Number>> {
        let arguments = self.whole_numbers(at, Parser::arguments)?;
        if arguments.len() == count { Ok(arguments) } else { fail(at, usage) }
    }

    fn floor(
        &mut self,
        at: usize,
        rounding: Rounding,
        read: fn(&mut Self) -> Result<Vec<Number>>,
    ) -> Result<Meaning> {
        let outside = std::mem::replace(&mut self.names().is_inside_floor, true);
        let arguments = read(self)?;
        self.names().is_inside_floor = outside;
        let Ok([inside]) = <[Number; 1]>::try_from(arguments) else {
            return fail(at, "floor and ceil take one number, like floor(n * phi)");
        };
        let rounded_down = match rounding {
            Rounding::Down => inside.clone(),
            Rounding::Up => Number::Negative(inside.clone().into()),
        };
        let surd = Surd::of(&rounded_down, &self.names().meanings).or_else(|why| fail(at, why))?;
        self.names().need(Subject::Floor(surd.radicands()));
        Ok(Meaning::Floor { rounding, inside, surd })
    }

    fn root(&mut self, at: usize) -> Result<Meaning> {
        const USAGE: &str = "sqrt takes a constant from 0 on, like sqrt(13)";
        let follows_sign = self.tokens[self.next - 1].1 == Token::Mark('√');
        let inside = match *self.peek() {
            Token::Integer(digits) if follows_sign => {
                self.next += 1;
                Number::Constant(digits)
            }
            _ => self.listed_call(at, 1, USAGE)?.remove(0),
        };
        let is_plain = !inside.has_variable() && !inside.has_quotient();
        let radicand = inside.linear().and_then(|form| form.as_constant()).filter(|_| is_plain);
        match radicand.map(|radicand| Quadratic::new(0, 1, radicand, 1)) {
            Some(Ok(value)) => Ok(Meaning::Root { value, radicand: Some(inside) }),
            Some(Err(_)) | None => fail(at, USAGE),
        }
    }
}
