//! Reads the numbers that only claims have: named variables, rows, floors and roots.

use super::{Meaning, Surd};
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::Token;
use crate::condition::{Function, Number};
use crate::error::excerpt;
use crate::sequence::Quadratic;

/// Words that cannot name a variable, beside the functions of rules.
const RESERVED: [&str; 7] = ["P", "legal", "floor", "sqrt", "phi", "mod", "mex"];

const ROWS_NEED_TWO_PILES: &str =
    "rows such as X(n) are for two piles; here a claim speaks of P(…) and legal(…)";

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
            &Token::Row(coordinate) => Meaning::Row { coordinate, n: self.row_number(at)? },
            Token::Mark('⌊') => self.floor(at, |parser| parser.enclosed('⌋'))?,
            Token::Mark('√') => self.root(at)?,
            Token::Word(word) if !is_function(word) => return self.claim_word(at, word).map(Some),
            _ => return Ok(None),
        };
        Ok(Some(Number::Variable(self.names().add(meaning))))
    }

    fn claim_word(&mut self, at: usize, word: &str) -> Result<Number> {
        let meaning = match word {
            "Z" if self.names().shape.piles != 2 => return fail(at, ROWS_NEED_TWO_PILES),
            "floor" => self.floor(at, Parser::arguments)?,
            "sqrt" => self.root(at)?,
            "phi" => {
                self.admit_root(at)?;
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
                let known = "a claim has P, legal, X, Y, floor, min, max and abs";
                return fail(at, format!("`{}(…)` is unknown; {known}", excerpt(word)));
            }
            _ => return Ok(Number::Variable(self.names().variable(word))),
        };
        Ok(Number::Variable(self.names().add(meaning)))
    }

    /// Inside a floor, one letter before a parenthesis is a factor.
    fn is_unknown_call(&mut self, word: &str) -> bool {
        let is_factor = self.names().is_inside_floor && word.chars().count() == 1;
        *self.peek() == Token::Open && !is_factor
    }

    /// Whether a factor follows with no sign, as in n(√13 − 1), n√2 or φx.
    pub(in crate::condition) fn has_bare_factor(&self) -> bool {
        let is_phi = |token: &Token| matches!(token, Token::Word(word) if word == "phi");
        let last = &self.tokens[self.next - 1].1;
        let takes_name = is_phi(last) || matches!(last, Token::Integer(_));
        match self.peek() {
            _ if self.names.is_none() => false,
            Token::Open | Token::Mark('⌊' | '√') => true,
            name @ (Token::Word(_) | Token::Row(_)) => takes_name || is_phi(name),
            _ => false,
        }
    }

    /// The number up to a closing mark, as a list of one.
    fn enclosed(&mut self, closing: char) -> Result<Vec<Number>> {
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
        numbers.iter().try_for_each(|number| admit_linear(number, at))?;
        Ok(numbers)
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

    /// What follows the name of a row, in parentheses or as an index.
    pub(super) fn row_number(&mut self, at: usize) -> Result<Number> {
        if self.names().shape.piles != 2 {
            return fail(at, ROWS_NEED_TWO_PILES);
        }
        let mut numbers = if self.take(&Token::Mark('{')) {
            self.whole_numbers(at, |parser| parser.enclosed('}'))?
        } else {
            self.listed_call(at, 1, "X and Y take the number of a row, like X(n)")?
        };
        Ok(numbers.remove(0))
    }

    fn floor(&mut self, at: usize, read: fn(&mut Self) -> Result<Vec<Number>>) -> Result<Meaning> {
        let outside = std::mem::replace(&mut self.names().is_inside_floor, true);
        let arguments = read(self)?;
        self.names().is_inside_floor = outside;
        let Ok([inside]) = <[Number; 1]>::try_from(arguments) else {
            return fail(at, "floor takes one number, like floor(n * phi)");
        };
        let surd = Surd::of(&inside, &self.names().meanings).or_else(|why| fail(at, why))?;
        Ok(Meaning::Floor { inside, surd })
    }

    fn admit_root(&mut self, at: usize) -> Result<()> {
        if !self.names().is_inside_floor {
            return fail(at, "a root stands only inside floor(…), like floor(n * phi)");
        }
        Ok(())
    }

    fn root(&mut self, at: usize) -> Result<Meaning> {
        const USAGE: &str = "sqrt takes a constant from 0 on, like sqrt(13)";
        self.admit_root(at)?;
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
