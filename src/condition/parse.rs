//! Reads a condition by recursive descent, with one function for each strength of binding.
//!
//! A parenthesis can hold a number or a condition, so each function gives either, and the caller
//! insists on the kind that it needs.

use super::claim::Names;
use super::token::{Logic, Token, plain, split};
use super::{Comparison, Condition, Function, Number, Operator, Special, Variable};
use crate::error::excerpt;
use itertools::Itertools;

/// These two limits keep every recursion over a condition within the stack.
const MOST_PARTS: usize = 1_000;
const MOST_LEVELS: usize = 64;
/// A parenthesis in a claim is read in two ways, which could double the work at each level.
const MOST_TRIES: usize = 1 << 20;
/// Each `if` can double the cases of a comparison.
const MOST_IFS: usize = 10;

#[derive(Debug)]
pub(crate) struct SyntaxError {
    /// The byte of the text at which the fault starts.
    pub at: usize,
    pub problem: String,
}

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

/// What a condition may speak of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    pub variables: &'a [Variable],
    /// Reads the rule text in `P[RULES]`, and gives the test for that game's P-positions.
    pub other_games: Option<fn(&str) -> crate::Result<Special>>,
    /// Says why a word is no variable here, if it is one elsewhere.
    pub advice: Option<Advice<'a>>,
}

type Advice<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(super) enum Parsed {
    Number(Number),
    Condition(Condition),
}

pub(super) struct Parser<'a> {
    pub tokens: Vec<(usize, Token)>,
    pub next: usize,
    scope: Scope<'a>,
    /// Variables whose names may be longer, by place.
    words: &'a [Option<&'a str>],
    /// A claim makes up its variables as it goes, and a condition of the rules does not.
    pub names: Option<Names>,
    pub parts: usize,
    /// The parts that were read, also in readings that were given up.
    tries: usize,
    level: usize,
    ifs: usize,
    /// How many floors of the rules are open.
    floors: usize,
}

/// How far a parser has come, to try another reading from there.
pub(super) struct Bookmark {
    next: usize,
    parts: usize,
    names: Option<Names>,
}

type Rule<'a> = fn(&mut Parser<'a>) -> Result<Parsed>;

impl Condition {
    pub fn parse(text: &str, scope: Scope) -> Result<Condition> {
        Parser::new(split(text, plain)?, scope).whole(Parsed::condition)
    }

    /// Reads a condition on the values that have a name here.
    pub fn parse_with_words(text: &str, words: &[Option<&str>]) -> Result<Condition> {
        let parser = Parser::new(split(text, plain)?, Scope::default());
        Parser { words, ..parser }.whole(Parsed::condition)
    }
}

impl Number {
    pub fn parse(text: &str, scope: Scope) -> Result<Number> {
        Parser::new(split(text, plain)?, scope).whole(Parsed::number)
    }
}

impl Parsed {
    fn number(self, at: usize) -> Result<Number> {
        match self {
            Parsed::Number(number) => Ok(number),
            Parsed::Condition(_) => fail(at, "a number is needed here, not a condition"),
        }
    }

    fn condition(self, at: usize) -> Result<Condition> {
        match self {
            Parsed::Condition(condition) => Ok(condition),
            Parsed::Number(number) => {
                let number = excerpt(&number.to_string());
                fail(at, format!("this is a number, not a condition; compare it, like {number}=0"))
            }
        }
    }
}

pub(super) fn fail<T>(at: usize, problem: impl Into<String>) -> Result<T> {
    Err(SyntaxError { at, problem: problem.into() })
}

impl<'a> Parser<'a> {
    pub fn new(tokens: Vec<(usize, Token)>, scope: Scope<'a>) -> Parser<'a> {
        let words = &[];
        Parser {
            tokens,
            next: 0,
            scope,
            words,
            names: None,
            parts: 0,
            tries: 0,
            level: 0,
            ifs: 0,
            floors: 0,
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { next: self.next, parts: self.parts, names: self.names.clone() }
    }

    pub fn return_to(&mut self, bookmark: Bookmark) {
        self.next = bookmark.next;
        self.parts = bookmark.parts;
        self.names = bookmark.names;
    }

    fn whole<T>(mut self, kind: fn(Parsed, usize) -> Result<T>) -> Result<T> {
        let parsed = self.disjunction()?;
        self.close(&Token::End)?;
        kind(parsed, self.tokens[0].0)
    }

    pub fn at(&self) -> usize {
        self.tokens[self.next].0
    }

    pub fn peek(&self) -> &Token {
        &self.tokens[self.next].1
    }

    pub fn take(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    /// Takes all of these tokens, or none.
    pub fn take_all(&mut self, tokens: &[Token]) -> bool {
        let coming = self.tokens[self.next..].iter().map(|placed| &placed.1);
        let are_next = coming.take(tokens.len()).eq(tokens);
        if are_next {
            self.next += tokens.len();
        }
        are_next
    }

    pub fn count_part(&mut self) -> Result<()> {
        self.parts += 1;
        self.tries += 1;
        if self.parts > MOST_PARTS || self.tries > MOST_TRIES {
            return fail(
                self.at(),
                format!("the condition passes the limit of {MOST_PARTS} parts"),
            );
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, rule: fn(&mut Parser<'a>) -> Result<T>) -> Result<T> {
        if self.level == MOST_LEVELS {
            return fail(
                self.at(),
                format!("the condition passes the limit of {MOST_LEVELS} levels"),
            );
        }
        self.level += 1;
        let parsed = rule(self);
        self.level -= 1;
        parsed
    }

    pub fn number(&mut self, rule: Rule<'a>) -> Result<Number> {
        let at = self.at();
        rule(self)?.number(at)
    }

    /// Insists on the token that ends a group.
    pub fn close(&mut self, closing: &Token) -> Result<()> {
        let problem = match self.peek() {
            token if token == closing => None,
            Token::End => Some("a closing parenthesis is missing"),
            Token::Close => Some("this parenthesis closes nothing"),
            Token::Comma => Some("join conditions with `and` or `or`, not with a comma"),
            Token::Word(word) if word == "mod" => Some("write a remainder with %, like (i-j)%3=0"),
            Token::Word(word) if word == "xor" => Some("write it like xor(i,j)"),
            Token::Logic(Logic::Implies | Logic::Iff) if self.names.is_none() => {
                Some("this word is for claims; in rules use `not`, `and` and `or`")
            }
            Token::Mark(';') => Some("a semicolon ends a definition; join claims with `and`"),
            Token::Mark('⌋' | '⌉' | '}') => Some("this bracket closes nothing"),
            Token::Logic(_)
            | Token::Row(_)
            | Token::Mark(_)
            | Token::Integer(_)
            | Token::Word(_)
            | Token::Game(_)
            | Token::Text(_)
            | Token::Operator(_)
            | Token::Relation(_)
            | Token::Not
            | Token::And
            | Token::Or
            | Token::Open => Some("something is missing before this, such as *, `and` or `or`"),
        };
        match problem {
            Some(problem) => fail(self.at(), problem),
            None => Ok(()),
        }
    }

    fn disjunction(&mut self) -> Result<Parsed> {
        self.joined(&Token::Or, Parser::conjunction, Condition::Any)
    }

    fn conjunction(&mut self) -> Result<Parsed> {
        self.joined(&Token::And, Parser::negation, Condition::All)
    }

    fn joined(
        &mut self,
        joint: &Token,
        rule: Rule<'a>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Result<Parsed> {
        let (at, first) = (self.at(), rule(self)?);
        if self.peek() != joint {
            return Ok(first);
        }
        let mut parts = vec![first.condition(at)?];
        while self.take(joint) {
            self.count_part()?;
            let at = self.at();
            parts.push(rule(self)?.condition(at)?);
        }
        Ok(Parsed::Condition(join(parts)))
    }

    fn negation(&mut self) -> Result<Parsed> {
        if !self.take(&Token::Not) {
            return self.chain();
        }
        self.count_part()?;
        let at = self.at();
        let inner = self.nested(Parser::negation)?.condition(at)?;
        Ok(Parsed::Condition(Condition::Not(Box::new(inner))))
    }

    /// A chain of comparisons in a claim, whose numbers do not print as those of rules do.
    pub fn chain_condition(&mut self) -> Result<Condition> {
        let at = self.at();
        match self.chain()? {
            Parsed::Condition(condition) => Ok(condition),
            Parsed::Number(_) => {
                fail(at, "this is a number, not a condition; compare it with another")
            }
        }
    }

    pub fn chain(&mut self) -> Result<Parsed> {
        let (at, first) = (self.at(), self.sum()?);
        if !matches!(self.peek(), Token::Relation(_)) {
            return Ok(first);
        }
        let (mut left, mut links) = (first.number(at)?, Vec::new());
        while let Token::Relation(relation) = *self.peek() {
            self.count_part()?;
            self.next += 1;
            let right = self.number(Parser::sum)?;
            links.push(Comparison { left, relation, right: right.clone() });
            left = right;
        }
        Ok(Parsed::Condition(Condition::Chain(links)))
    }

    fn sum(&mut self) -> Result<Parsed> {
        let (at, mut sum) = (self.at(), self.product()?);
        while let Token::Operator(operator @ (Operator::Add | Operator::Subtract)) = *self.peek() {
            self.count_part()?;
            self.next += 1;
            sum = Parsed::Number(Number::operation(
                operator,
                sum.number(at)?,
                self.number(Parser::product)?,
            ));
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Parsed> {
        let (at, mut product) = (self.at(), self.signed()?);
        while let Some(operator) = self.factor_sign() {
            self.count_part()?;
            let left = product.number(at)?;
            product =
                Parsed::Number(Number::operation(operator, left, self.number(Parser::signed)?));
        }
        Ok(product)
    }

    /// The sign before one more factor. It may be left out after digits, as in `2i` and `2(i+j)`.
    fn factor_sign(&mut self) -> Option<Operator> {
        use Operator::{Divide, Multiply, Remainder};
        if let Token::Operator(operator @ (Multiply | Divide | Remainder)) = *self.peek() {
            self.next += 1;
            return Some(operator);
        }
        let follows_digits = matches!(self.tokens[self.next - 1].1, Token::Integer(_));
        let starts_factor = matches!(self.peek(), Token::Open | Token::Word(_));
        ((follows_digits && starts_factor) || self.has_bare_factor()).then_some(Multiply)
    }

    fn signed(&mut self) -> Result<Parsed> {
        if !self.take(&Token::Operator(Operator::Subtract)) {
            return self.power();
        }
        self.count_part()?;
        let inner = self.number(|parser| parser.nested(Parser::signed))?;
        Ok(Parsed::Number(Number::Negative(Box::new(inner))))
    }

    fn power(&mut self) -> Result<Parsed> {
        let (at, base) = (self.at(), self.primary()?);
        if !self.take(&Token::Operator(Operator::Power)) {
            return Ok(base);
        }
        self.count_part()?;
        let exponent = self.number(|parser| parser.nested(Parser::signed))?;
        Ok(Parsed::Number(Number::operation(Operator::Power, base.number(at)?, exponent)))
    }

    fn primary(&mut self) -> Result<Parsed> {
        if self.take(&Token::Open) {
            let inner = self.nested(Parser::disjunction)?;
            self.close(&Token::Close)?;
            self.next += 1;
            return Ok(inner);
        }
        self.count_part()?;
        let (at, token) = self.tokens[self.next].clone();
        if token != Token::End {
            self.next += 1;
        }
        if let Some(number) = self.claim_number(at, &token)? {
            return Ok(Parsed::Number(number));
        }
        match token {
            Token::Integer(value) => Ok(Parsed::Number(Number::Constant(value))),
            Token::Word(word) if word.eq_ignore_ascii_case("prime") => {
                self.test(at, Special::Prime, 1, "prime takes one number, like prime(i)")
            }
            Token::Word(word) => self.word(at, &word.to_lowercase()).map(Parsed::Number),
            Token::Game(rules) => self.other_game(at, &rules),
            _ if self.names.is_some() => fail(at, "a number or a variable is missing here"),
            _ => fail(at, format!("a number or one of {} is missing here", self.listed())),
        }
    }

    /// Each variable by the first of its names.
    fn listed(&self) -> String {
        let own = self.scope.variables.iter().unique_by(|it| it.place).map(Variable::name);
        own.chain(self.words.iter().flatten().copied()).join(", ")
    }

    fn test(&mut self, at: usize, test: Special, count: usize, usage: &str) -> Result<Parsed> {
        let arguments = self.arguments()?;
        if arguments.len() != count {
            return fail(at, usage);
        }
        Ok(Parsed::Condition(Number::Special(test, arguments).into_test()))
    }

    fn other_game(&mut self, at: usize, rules: &str) -> Result<Parsed> {
        let Some(read) = self.scope.other_games else {
            return fail(at, "another game stands in brackets after P, like P[wythoff](x, y)");
        };
        let test = read(rules).or_else(|error| fail(at, format!("in this game, {error}")))?;
        let Special::Member(_, set) = &test else { unreachable!("it tests for members") };
        let piles = set.piles();
        self.test(at, test, piles, &format!("this game needs {piles} numbers in parentheses"))
    }

    fn choice(&mut self, at: usize) -> Result<Number> {
        const USAGE: &str = "if takes a condition and two numbers, like if(x<y,i,j)";
        self.ifs += 1;
        if self.ifs > MOST_IFS {
            return fail(at, format!("a condition may have `if` up to {MOST_IFS} times"));
        }
        if !self.take(&Token::Open) {
            return fail(at, USAGE);
        }
        let test = self.nested(Parser::disjunction)?.condition(at + "if(".len())?;
        let sides = self.arguments_after(&Token::Comma)?.try_into().or_else(|_| fail(at, USAGE))?;
        Ok(Number::If(test.into(), Box::new(sides)))
    }

    fn rule_floor(&mut self, at: usize) -> Result<Number> {
        self.floors += 1;
        let arguments = self.arguments()?;
        self.floors -= 1;
        let [inside] = &arguments[..] else {
            return fail(at, "floor takes one number, like floor(i*phi)");
        };
        inside.floored().or_else(|problem| fail(at, problem))
    }

    fn radicand(&mut self, at: usize) -> Result<i64> {
        match self.arguments()?[..] {
            [Number::Constant(radicand)] => Ok(radicand),
            _ => fail(at, "sqrt takes a whole number, like sqrt(2); isqrt takes a variable"),
        }
    }

    fn word(&mut self, at: usize, word: &str) -> Result<Number> {
        if let Some(&variable) = self.scope.variables.iter().find(|it| it.name() == word) {
            return Ok(Number::Variable(variable));
        }
        let is_meant =
            |name: &Option<&str>| name.is_some_and(|name| name.eq_ignore_ascii_case(word));
        if let Some(place) = self.words.iter().position(is_meant) {
            return Ok(Number::Variable(Variable::new(place, word)));
        }
        let irrational = |radicand| Number::Special(Special::Irrational(radicand), Vec::new());
        match word {
            "if" => return self.choice(at),
            "floor" => return self.rule_floor(at),
            "phi" if self.floors > 0 => return Ok(irrational(None)),
            "sqrt" if self.floors > 0 => return Ok(irrational(Some(self.radicand(at)?))),
            _ => {}
        }
        if word == "abs" || word == "isqrt" {
            return match self.arguments().map(<[Number; 1]>::try_from)? {
                Ok([inner]) if word == "abs" => Ok(Number::Abs(Box::new(inner))),
                Ok([inner]) => Ok(Number::Root(Box::new(inner))),
                Err(_) => fail(at, format!("{word} takes one number, like {word}(x-y)")),
            };
        }
        let Some(function) = Function::ALL.into_iter().find(|function| function.name() == word)
        else {
            return fail(at, self.unknown(word));
        };
        let arguments = self.arguments()?;
        if arguments.len() < 2 {
            return fail(at, format!("{word} takes two numbers or more, like {word}(x,y)"));
        }
        Ok(Number::Call(function, arguments))
    }

    /// None at all, if no parenthesis follows.
    pub fn arguments(&mut self) -> Result<Vec<Number>> {
        self.arguments_after(&Token::Open)
    }

    fn arguments_after(&mut self, opening: &Token) -> Result<Vec<Number>> {
        let mut arguments = Vec::new();
        if self.take(opening) {
            while arguments.is_empty() || self.take(&Token::Comma) {
                arguments.push(self.number(|parser| parser.nested(Parser::disjunction))?);
            }
            self.close(&Token::Close)?;
            self.next += 1;
        }
        Ok(arguments)
    }

    fn unknown(&self, word: &str) -> String {
        let is_variable =
            |letter: char| self.scope.variables.iter().any(|it| it.name().chars().eq([letter]));
        let shown = excerpt(word);
        if let Some(advice) = self.scope.advice.and_then(|advice| advice(word)) {
            advice
        } else if word.chars().all(is_variable) {
            format!("write a product with *, like {}", shown.chars().join("*"))
        } else if word == "phi" {
            "phi stands only inside floor(…), like floor(i*phi)".into()
        } else if word == "sqrt" || word == "square" {
            "isqrt is the root rounded down, so isqrt(i)^2=i says that i is a square".into()
        } else if word == "mod" {
            "write a remainder with %, like (x-y)%3=0".into()
        } else {
            format!(
                "`{shown}` is unknown here; use {}, or min, max, abs, gcd, xor, isqrt, floor, \
                 if or prime",
                self.listed()
            )
        }
    }
}
