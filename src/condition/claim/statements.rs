//! Reads the logic of a claim, with one function for each strength of binding.

use super::numbers::{admit_linear, can_name_variable};
use super::{Meaning, Quantifier, Statement};
use crate::condition::Condition;
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::{Logic, Token};

/// By the number of piles.
const MEMBER_USAGES: [&str; 3] = [
    "P takes one number, like P(x)",
    "P takes two numbers, like P(x, y)",
    "P takes three numbers, like P(x, y, z)",
];
const LEGAL_USAGES: [&str; 3] = [
    "legal takes two numbers, like legal(x, i)",
    "legal takes four numbers, like legal(x, y, i, j)",
    "legal takes six numbers, like legal(x, y, z, i, j, k)",
];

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
        let piles = self.names().piles;
        if self.take(&Token::Not) {
            Ok(self.nested(Parser::unary)?.negated())
        } else if self.take(&Token::Logic(Logic::Exists)) {
            self.quantified(Quantifier::Exists)
        } else if self.take(&Token::Logic(Logic::Forall)) {
            self.quantified(Quantifier::Forall)
        } else if self.take(&Token::Word("P".into())) {
            self.listed_call(at, piles, MEMBER_USAGES[piles - 1]).map(Statement::Member)
        } else if self.take(&Token::Word("legal".into())) {
            self.listed_call(at, 2 * piles, LEGAL_USAGES[piles - 1]).map(Statement::Legal)
        } else if self.is_at_mex() {
            self.mex()
        } else if *self.peek() == Token::Open {
            self.group()
        } else {
            self.comparisons()
        }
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
