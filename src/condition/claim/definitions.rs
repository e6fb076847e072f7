//! Reads `let name(a, b) = …;`, and the calls of such a name.

use super::numbers::{admit_linear, can_name_variable};
use super::{Body, Claim, Definition, Meaning, Statement};
use crate::condition::Number;
use crate::condition::Relation;
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::Token;
use itertools::Itertools;

const USAGE: &str = "a definition is written like `let lower(a) = exists n: X(n) = a;`";
const END: Token = Token::Mark(';');
/// A claim may use so many definitions. This keeps every recursion through them within the stack.
const MOST_DEFINITIONS: usize = 32;
/// These have a meaning as calls, though a variable may have their name.
const CALLS: [&str; 9] = ["G", "L", "N", "R", "ceil", "count", "digits", "letter", "shift"];

type Placed = (usize, Token);

/// A constant or a real number. It has no automaton, so each call is replaced by its tokens.
#[derive(Clone)]
pub(super) struct Abbreviation {
    name: String,
    parameters: Vec<String>,
    body: Vec<Token>,
}

fn is_definition(tokens: &[Placed]) -> bool {
    matches!(tokens, [(_, Token::Word(word)), (_, Token::Word(_) | Token::Row(_)), ..] if word == "let")
}

pub(super) fn without_unused(tokens: &[Placed]) -> Vec<Placed> {
    let mut kept: Vec<&[Placed]> = Vec::new();
    for piece in tokens.split_inclusive(|placed| placed.1 == END).rev() {
        let names_it = |later: &&[Placed]| later.iter().any(|placed| placed.1 == piece[1].1);
        if !is_definition(piece) || kept.is_empty() || kept.iter().any(names_it) {
            kept.push(piece);
        }
    }
    kept.into_iter().rev().flatten().cloned().collect()
}

impl Parser<'_> {
    pub(super) fn definitions(&mut self) -> Result<()> {
        while is_definition(&self.tokens[self.next..]) {
            self.next += 1;
            self.definition()?;
            // The limit on parts is for each definition, and for the claim.
            self.parts = 0;
        }
        if *self.peek() == Token::End && self.next > 0 {
            return fail(self.at(), "a claim must follow the definitions");
        }
        Ok(())
    }

    fn definition(&mut self) -> Result<()> {
        let at = self.at();
        let name = match self.peek().clone() {
            Token::Word(name) if can_name_variable(&name) && !CALLS.contains(&&name[..]) => name,
            _ => return fail(at, "this name has a meaning already; choose another"),
        };
        if self.is_defined(&name) {
            return fail(at, format!("{name} is defined twice"));
        }
        self.next += 1;
        let mut parameters = Vec::new();
        if self.take(&Token::Open) {
            parameters = self.bind_all()?;
            self.close(&Token::Close)?;
            self.next += 1;
        }
        if !self.take(&Token::Relation(Relation::Equal)) {
            return fail(self.at(), USAGE);
        }
        let start = self.next;
        let body = self.body()?;
        let tokens = self.tokens[start..self.next].iter().map(|it| it.1.clone()).collect();
        self.next += 1;

        let names = self.names();
        let bound = std::mem::take(&mut names.bound).into_iter().map(|bound| bound.1).collect_vec();
        if let Some((_, stray)) = names.free.first() {
            return fail(
                at,
                format!("{stray} is no argument of {name}; add it, or bind it with `exists`"),
            );
        }
        match &body {
            Body::Number(number) if names.has_root(number) || !number.has_variable() => {
                names.abbreviations.push(Abbreviation { name, parameters: bound, body: tokens });
                return Ok(());
            }
            Body::Number(number) => admit_linear(number, at)?,
            Body::Condition(statement) => self.admit_no_range(at, statement)?,
        }
        self.names().definitions.push(Definition { name, parameters, body });
        Ok(())
    }

    /// It ends before the semicolon. If it reads in neither way, the later fault is reported.
    fn body(&mut self) -> Result<Body> {
        let ended = |parser: &mut Self, body: Body| match parser.peek() {
            Token::End => fail(parser.at(), "a semicolon and a claim must follow a definition"),
            _ => parser.close(&END).map(|()| body),
        };
        let before = self.bookmark();
        let as_condition = match self.equivalence().and_then(|it| ended(self, Body::Condition(it)))
        {
            Ok(body) => return Ok(body),
            Err(fault) => fault,
        };
        self.return_to(before);
        let as_number = self.number(Parser::chain).and_then(|it| ended(self, Body::Number(it)));
        as_number.map_err(|fault| if fault.at > as_condition.at { fault } else { as_condition })
    }

    fn admit_no_range(&self, at: usize, statement: &Statement) -> Result<()> {
        if statement.has_range() {
            fail(at, "write `implies` in a definition, and not `for`")
        } else {
            Ok(())
        }
    }

    /// No variable may have such a name, so an abbreviation means the same wherever it is called.
    pub(super) fn is_defined(&mut self, name: &str) -> bool {
        let names = self.names();
        names.definitions.iter().any(|it| it.name == name)
            || names.abbreviations.iter().any(|it| it.name == name)
    }

    /// The call of a condition, if one comes next.
    pub(super) fn defined_condition(&mut self) -> Result<Option<Statement>> {
        let at = self.at();
        let Token::Word(name) = self.peek().clone() else { return Ok(None) };
        let is_it = |it: &Definition| it.name == name && matches!(it.body, Body::Condition(_));
        let Some(place) = self.names().definitions.iter().position(is_it) else { return Ok(None) };
        self.next += 1;
        Ok(Some(Statement::Call(place, self.call(at, place)?)))
    }

    /// For a name that is defined, and has just been taken.
    pub(super) fn defined_number(&mut self, at: usize, name: &str) -> Result<Number> {
        if let Some(short) = self.names().abbreviations.iter().find(|it| it.name == name).cloned() {
            return self.expanded(at, &short);
        }
        let is_it = |it: &Definition| it.name == name && matches!(it.body, Body::Number(_));
        let Some(place) = self.names().definitions.iter().position(is_it) else {
            return fail(at, format!("{name}(…) is true or false, but a number is needed here"));
        };
        let arguments = self.call(at, place)?;
        Ok(Number::Variable(self.names().add(Meaning::Call(place, arguments))))
    }

    fn call(&mut self, at: usize, place: usize) -> Result<Vec<Number>> {
        let Definition { name, parameters, .. } = &self.names().definitions[place];
        let count = parameters.len();
        let usage = takes(name, count);
        if count == 0 { Ok(Vec::new()) } else { self.listed_call(at, count, &usage) }
    }

    fn expanded(&mut self, at: usize, short: &Abbreviation) -> Result<Number> {
        let arguments = if short.parameters.is_empty() { Vec::new() } else { self.raw_arguments() };
        if arguments.len() != short.parameters.len() {
            return fail(at, takes(&short.name, short.parameters.len()));
        }
        let mut tokens = Vec::new();
        for token in &short.body {
            let is_it = |name: &String| matches!(token, Token::Word(word) if word == name);
            match short.parameters.iter().position(is_it).map(|place| &arguments[place]) {
                None => tokens.push((at, token.clone())),
                Some(argument) => {
                    tokens.push((at, Token::Open));
                    tokens.extend_from_slice(argument);
                    tokens.push((at, Token::Close));
                }
            }
        }
        tokens.push((at, Token::End));
        let outer_tokens = std::mem::replace(&mut self.tokens, tokens);
        let outer_next = std::mem::take(&mut self.next);
        let number = self.number(|parser| parser.nested(Parser::chain));
        let number = number.and_then(|number| self.close(&Token::End).map(|()| number));
        self.tokens = outer_tokens;
        self.next = outer_next;
        number
    }

    /// Takes the tokens in parentheses, and splits them at the outermost commas.
    fn raw_arguments(&mut self) -> Vec<Vec<Placed>> {
        let mut arguments = vec![Vec::new()];
        let mut depth = i32::from(self.take(&Token::Open));
        while depth > 0 && *self.peek() != Token::End {
            let placed = self.tokens[self.next].clone();
            self.next += 1;
            depth += i32::from(placed.1 == Token::Open) - i32::from(placed.1 == Token::Close);
            match (depth, &placed.1) {
                (0, _) => return arguments,
                (1, Token::Comma) => arguments.push(Vec::new()),
                _ => arguments.last_mut().expect("it starts with one").push(placed),
            }
        }
        Vec::new()
    }
}

impl Claim {
    pub(super) fn with_few_definitions(self) -> Result<Claim> {
        if self.definitions.len() > MOST_DEFINITIONS {
            return fail(0, format!("a claim may use up to {MOST_DEFINITIONS} definitions"));
        }
        Ok(self)
    }
}

fn takes(name: &str, count: usize) -> String {
    format!("{name} takes {count} {} in parentheses", if count == 1 { "number" } else { "numbers" })
}
