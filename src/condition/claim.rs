//! Claims: linear conditions with quantifiers, variables of any name, and the sets of a game.
//!
//! A row such as `X(n)` and a `floor(…)` stand in a number as variables of their own, each with a
//! [`Meaning`]. So a claim's comparisons are read and evaluated by the same code as those of rules.

use super::parse::{Parser, Result, fail};
use super::token::{Logic, Token};
use super::{Comparison, Condition, Function, Number, Surd, Variable};
use crate::error::excerpt;
use crate::sequence::Quadratic;

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub statement: Statement,
    /// By the place of each variable.
    pub meanings: Vec<Meaning>,
    /// The places and names of the free variables, in the order in which they first appear.
    pub free: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Compare(Comparison),
    /// `P(x, y)`, with a number for each pile.
    Member(Vec<Number>),
    /// `legal(x, y, i, j)`, with two numbers for each pile.
    Legal(Vec<Number>),
    Not(Box<Statement>),
    All(Vec<Statement>),
    Any(Vec<Statement>),
    Iff(Box<[Statement; 2]>),
    /// It binds the variables of these places.
    Exists(Vec<usize>, Box<Statement>),
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// A variable of the user's, free or bound.
    Named,
    /// `X(n)` with coordinate 0, or `Y(n)` with 1.
    Row {
        coordinate: usize,
        n: Number,
    },
    Floor(Surd),
    /// `phi` or a square root. The floor around it takes it into its [`Surd`].
    Root(Quadratic),
}

/// The variables that a claim has made so far.
#[derive(Clone, Default)]
pub(super) struct Names {
    meanings: Vec<Meaning>,
    free: Vec<(usize, String)>,
    /// The innermost last.
    bound: Vec<(usize, String)>,
    is_inside_floor: bool,
    piles: usize,
}

/// Words that cannot name a variable.
const RESERVED: [&str; 10] = ["X", "Y", "P", "legal", "floor", "sqrt", "phi", "φ", "abs", "mod"];

impl Claim {
    /// Reads a claim about a game of one, two or three piles.
    pub fn parse(text: &str, piles: usize) -> Result<Claim> {
        let mut parser = Parser::new(text, &[])?;
        parser.names = Some(Names { piles, ..Names::default() });
        let statement = parser.equivalence()?;
        parser.close(&Token::End)?;
        let Names { meanings, free, .. } = parser.names.unwrap_or_default();
        Ok(Claim { statement, meanings, free })
    }
}

impl Statement {
    fn negated(self) -> Statement {
        Statement::Not(Box::new(self))
    }
}

impl Names {
    fn add(&mut self, meaning: Meaning, name: &str) -> Variable {
        self.meanings.push(meaning);
        Variable { place: self.meanings.len() - 1, name: name.chars().next().unwrap_or('?') }
    }

    fn variable(&mut self, name: &str) -> Variable {
        let known = self.bound.iter().rev().chain(&self.free).find(|known| known.1 == name);
        if let Some(&(place, _)) = known {
            return Variable { place, name: name.chars().next().unwrap_or('?') };
        }
        let variable = self.add(Meaning::Named, name);
        self.free.push((variable.place, name.into()));
        variable
    }
}

fn is_function(word: &str) -> bool {
    let word = word.to_lowercase();
    word == "abs" || word == "isqrt" || Function::ALL.iter().any(|function| function.name() == word)
}

/// Whether a word before a parenthesis is multiplied by it, and names no function.
pub(super) fn is_factor(word: &str) -> bool {
    matches!(word, "phi" | "φ") || (word.chars().count() == 1 && !RESERVED.contains(&word))
}

fn admit_linear(number: &Number, at: usize) -> Result<()> {
    match number.nonlinear_part() {
        Some((_, fault)) => fail(at, format!("this {fault}, but a claim must be linear")),
        None => Ok(()),
    }
}

impl Parser<'_> {
    fn names(&mut self) -> &mut Names {
        self.names.get_or_insert_default()
    }

    fn equivalence(&mut self) -> Result<Statement> {
        let left = self.implication()?;
        if !self.take(&Token::Logic(Logic::Iff)) {
            return Ok(left);
        }
        let right = self.nested(Parser::implication)?;
        if *self.peek() == Token::Logic(Logic::Iff) {
            return fail(
                self.at(),
                "a chain of `iff` can be read in two ways; join its links with `and`",
            );
        }
        Ok(Statement::Iff(Box::new([left, right])))
    }

    /// `a implies b implies c` is `a implies (b implies c)`.
    fn implication(&mut self) -> Result<Statement> {
        let premise = self.listed_with(&Token::Or, Parser::all_of, Statement::Any)?;
        if !self.take(&Token::Logic(Logic::Implies)) {
            return Ok(premise);
        }
        Ok(Statement::Any(vec![premise.negated(), self.nested(Parser::implication)?]))
    }

    fn all_of(&mut self) -> Result<Statement> {
        self.listed_with(&Token::And, Parser::unary, Statement::All)
    }

    fn listed_with(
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
            let (places, body) = self.quantified()?;
            Ok(Statement::Exists(places, Box::new(body)))
        } else if self.take(&Token::Logic(Logic::Forall)) {
            let (places, body) = self.quantified()?;
            Ok(Statement::Exists(places, Box::new(body.negated())).negated())
        } else if self.take(&Token::Word("P".into())) {
            let piles = self.names().piles;
            let usage = [
                "one number, like P(x)",
                "two numbers, like P(x, y)",
                "three numbers, like P(x, y, z)",
            ];
            Ok(Statement::Member(self.listed_call(
                at,
                piles,
                &format!("P takes {}", usage[piles - 1]),
            )?))
        } else if self.take(&Token::Word("legal".into())) {
            let piles = self.names().piles;
            let usage = [
                "two numbers, like legal(x, i)",
                "four numbers, like legal(x, y, i, j)",
                "six numbers, like legal(x, y, z, i, j, k)",
            ];
            Ok(Statement::Legal(self.listed_call(
                at,
                2 * piles,
                &format!("legal takes {}", usage[piles - 1]),
            )?))
        } else if *self.peek() == Token::Open {
            self.group()
        } else {
            self.comparisons()
        }
    }

    /// A parenthesis opens a statement or a number. If neither reads, the later fault is reported.
    fn group(&mut self) -> Result<Statement> {
        let (next, parts, names) = (self.next, self.parts, self.names.clone());
        let as_number = match self.comparisons() {
            Ok(comparisons) => return Ok(comparisons),
            Err(fault) => fault,
        };
        (self.next, self.parts, self.names) = (next + 1, parts, names);
        let as_statement = self.nested(Parser::equivalence).and_then(|inner| {
            self.close(&Token::Close)?;
            self.next += 1;
            Ok(inner)
        });
        as_statement.map_err(|fault| if fault.at >= as_number.at { fault } else { as_number })
    }

    fn comparisons(&mut self) -> Result<Statement> {
        let at = self.at();
        let condition = self.chain()?.condition(at)?;
        for comparison in condition.comparisons() {
            admit_linear(&comparison.left, at)?;
            admit_linear(&comparison.right, at)?;
        }
        Ok(statement_of(condition))
    }

    fn quantified(&mut self) -> Result<(Vec<usize>, Statement)> {
        let (outer, mut places) = (self.names().bound.len(), Vec::new());
        while places.is_empty() || self.take(&Token::Comma) {
            self.count_part()?;
            let name = match self.peek() {
                Token::Word(name) if !RESERVED.contains(&&**name) && !is_function(name) => {
                    name.clone()
                }
                _ => {
                    return fail(
                        self.at(),
                        "the name of a variable is missing, as in `forall a, b: …`",
                    );
                }
            };
            self.next += 1;
            let place = self.names().add(Meaning::Named, &name).place;
            self.names().bound.push((place, name));
            places.push(place);
        }
        if !self.take(&Token::Logic(Logic::Colon)) {
            return fail(self.at(), "a colon ends the variables, as in `forall a, b: …`");
        }
        let body = self.nested(Parser::equivalence)?;
        self.names().bound.truncate(outer);
        Ok((places, body))
    }

    /// The whole-numbered arguments of `P`, `legal`, `X` or `Y`.
    fn listed_call(&mut self, at: usize, count: usize, usage: &str) -> Result<Vec<Number>> {
        let outside = std::mem::replace(&mut self.names().is_inside_floor, false);
        let arguments = self.arguments()?;
        self.names().is_inside_floor = outside;
        arguments.iter().try_for_each(|argument| admit_linear(argument, at))?;
        if arguments.len() == count { Ok(arguments) } else { fail(at, usage) }
    }

    fn argument(&mut self, at: usize, usage: &str) -> Result<Number> {
        Ok(self.listed_call(at, 1, usage)?.remove(0))
    }

    /// What a word means in a claim. `None` in rules, and for the functions that rules have too.
    pub(super) fn claim_word(&mut self, at: usize, word: &str) -> Result<Option<Number>> {
        if self.names.is_none() || is_function(word) {
            return Ok(None);
        }
        let meaning = match word {
            "X" | "Y" | "Z" if self.names().piles != 2 => {
                return fail(
                    at,
                    "rows such as X(n) are for two piles; here a claim speaks of P(…) and legal(…)",
                );
            }
            "X" | "Y" => {
                let n = self
                    .argument(at, &format!("{word} takes the number of a row, like {word}(n)"))?;
                Meaning::Row { coordinate: usize::from(word == "Y"), n }
            }
            "floor" => Meaning::Floor(self.floor(at)?),
            "phi" | "φ" | "sqrt" if !self.names().is_inside_floor => {
                return fail(at, "a root stands only inside floor(…), like floor(n * phi)");
            }
            "phi" | "φ" => Meaning::Root(Quadratic::wythoff(1).expect("1 is a width")),
            "sqrt" => Meaning::Root(self.root(at)?),
            "P" | "legal" => {
                return fail(
                    at,
                    format!("{word}(…) is true or false, but a number is needed here"),
                );
            }
            "mod" => return fail(at, "write a remainder with %, like (x-y)%3=0"),
            _ if self.is_unknown_call(word) => {
                let shown = excerpt(word);
                return fail(
                    at,
                    format!(
                        "`{shown}(…)` is unknown; a claim has P, legal, X, Y, floor, min, max \
                         and abs"
                    ),
                );
            }
            _ => return Ok(Some(Number::Variable(self.names().variable(word)))),
        };
        Ok(Some(Number::Variable(self.names().add(meaning, word))))
    }

    /// Inside a floor, a name before a parenthesis is a factor.
    fn is_unknown_call(&mut self, word: &str) -> bool {
        *self.peek() == Token::Open && !(self.names().is_inside_floor && is_factor(word))
    }

    fn floor(&mut self, at: usize) -> Result<Surd> {
        let outside = std::mem::replace(&mut self.names().is_inside_floor, true);
        let arguments = self.arguments()?;
        self.names().is_inside_floor = outside;
        let [inside] = &arguments[..] else {
            return fail(at, "floor takes one number, like floor(n * phi)");
        };
        Surd::of(inside, &self.names().meanings).or_else(|problem| fail(at, problem))
    }

    fn root(&mut self, at: usize) -> Result<Quadratic> {
        let usage = "sqrt takes a constant from 0 on, like sqrt(13)";
        let inside = self.argument(at, usage)?;
        let radicand =
            inside.linear().and_then(|form| form.as_constant()).filter(|_| !inside.has_variable());
        let is_whole = !inside.to_string().contains('/');
        let root = radicand
            .filter(|_| is_whole)
            .and_then(|radicand| Quadratic::new(0, 1, radicand, 1).ok());
        root.map_or_else(|| fail(at, usage), Ok)
    }
}

fn statement_of(condition: Condition) -> Statement {
    match condition {
        Condition::Chain(links) => {
            Statement::All(links.into_iter().map(Statement::Compare).collect())
        }
        Condition::Not(inner) => statement_of(*inner).negated(),
        Condition::All(parts) => Statement::All(parts.into_iter().map(statement_of).collect()),
        Condition::Any(parts) => Statement::Any(parts.into_iter().map(statement_of).collect()),
    }
}
