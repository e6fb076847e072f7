//! Reads the logic of a claim, with one function for each strength of binding.

use super::numbers::{admit_linear, can_name_variable};
use super::{Class, Meaning, Quantifier, Shape, Statement};
use crate::condition::Condition;
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::{Logic, Token};
use itertools::Itertools;

const PILES: [char; 3] = ['x', 'y', 'z'];
const AMOUNTS: [char; 3] = ['i', 'j', 'k'];

/// How `P` or `legal` is called. Each letter names a number for each pile.
fn usage(name: &str, letters: &[[char; 3]], shape: Shape) -> String {
    const COUNTS: [&str; 9] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    let names_of = |letters: &[char; 3]| match shape.piles {
        few @ ..=3 => letters[..few].iter().join(", "),
        many => (1..=many).map(|pile| format!("{}{pile}", letters[0])).join(", "),
    };
    let names = letters.iter().map(names_of).chain(shape.has_memory.then(|| "m".into())).join(", ");
    let count = letters.len() * shape.piles + usize::from(shape.has_memory);
    let noun = if count == 1 { "number" } else { "numbers" };
    let count = COUNTS.get(count).map_or(count.to_string(), |&word| word.into());
    format!("{name} takes {count} {noun}, like {name}({names})")
}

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
        let shape = self.names().shape;
        if self.take(&Token::Not) {
            Ok(self.nested(Parser::unary)?.negated())
        } else if self.take(&Token::Logic(Logic::Exists)) {
            self.quantified(Quantifier::Exists)
        } else if self.take(&Token::Logic(Logic::Forall)) {
            self.quantified(Quantifier::Forall)
        } else if let Some(class) = self.class() {
            self.member(at, class)
        } else if self.take(&Token::Word("legal".into())) {
            if shape.is_partisan {
                return fail(at, "legal is for games in which both players have the same moves");
            }
            let count = 2 * shape.piles + usize::from(shape.has_memory);
            let usage = usage("legal", &[PILES, AMOUNTS], shape);
            self.listed_call(at, count, &usage).map(Statement::Legal)
        } else if self.is_at_mex() {
            self.mex()
        } else if *self.peek() == Token::Open {
            self.group()
        } else {
            self.comparisons()
        }
    }

    /// Takes the name of a class. With no parenthesis behind it, `L`, `R` or `N` is a variable.
    fn class(&mut self) -> Option<Class> {
        let Token::Word(word) = self.peek() else { return None };
        let class: Class = word.parse().ok().filter(|it: &Class| it.to_string() == *word)?;
        let is_call = class == Class::P || self.tokens[self.next + 1].1 == Token::Open;
        self.next += usize::from(is_call);
        is_call.then_some(class)
    }

    fn member(&mut self, at: usize, class: Class) -> Result<Statement> {
        let shape = self.names().shape;
        if matches!(class, Class::L | Class::R) && !shape.is_partisan {
            return fail(at, "L and R are for rules with left(…) or right(…); use P or N");
        }
        let numbers = self.whole_numbers(at, Parser::arguments)?;
        if !(shape.piles..=shape.piles + usize::from(shape.has_memory)).contains(&numbers.len()) {
            return fail(at, usage(&class.to_string(), &[PILES], shape));
        }
        Ok(Statement::Member(class, numbers))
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

    pub(super) fn comparisons(&mut self) -> Result<Statement> {
        let at = self.at();
        let condition = self.chain_condition()?;
        for comparison in condition.comparisons() {
            admit_linear(&comparison.left, at)?;
            admit_linear(&comparison.right, at)?;
        }
        Ok(statement_of(condition))
    }

    fn quantified(&mut self, quantifier: Quantifier) -> Result<Statement> {
        let outer = self.names().bound.len();
        let mut places = vec![self.bind()?];
        while self.take(&Token::Comma) {
            places.push(self.bind()?);
        }
        if !self.take(&Token::Logic(Logic::Colon)) {
            return fail(self.at(), "a colon ends the variables, as in `forall a, b: …`");
        }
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
        self.next += 1;
        let place = self.names().add(Meaning::Named(name.clone())).place;
        self.names().bound.push((place, name));
        Ok(place)
    }
}

fn statement_of(condition: Condition) -> Statement {
    match condition {
        Condition::Chain(links) => Statement::Chain(links),
        Condition::Not(inner) => statement_of(*inner).negated(),
        Condition::All(parts) => Statement::all(parts.into_iter().map(statement_of).collect()),
        Condition::Any(parts) => Statement::Any(parts.into_iter().map(statement_of).collect()),
    }
}
