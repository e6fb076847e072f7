//! Reads what follows a formula as `guess` prints it: `for n ≥ 3`, and `, from x₀ = 1, 2`.
//!
//! These bind most loosely, and speak of the whole formula before them.

use super::{Joint, Order, Statement};
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::{Logic, Token};
use crate::condition::{Number, Relation};

const FOR: Token = Token::Logic(Logic::For);
const USE_IMPLIES: &str = "write the range before it, like `n >= 1 implies …`";

impl Parser<'_> {
    /// An `and` is left over here only after a range or after first terms.
    pub(super) fn formulas(&mut self) -> Result<Statement> {
        let all = self.listed_with(&Token::And, Parser::formula, Statement::all)?;
        if matches!(self.peek(), Token::Or | Token::Logic(Logic::Implies | Logic::Iff)) {
            let problem = format!("only `and` can follow a formula with `for`; {USE_IMPLIES}");
            return fail(self.at(), problem);
        }
        Ok(all)
    }

    fn formula(&mut self) -> Result<Statement> {
        let mut formula = self.equivalence()?;
        if matches!(formula, Statement::Mex { .. }) && self.take(&Token::Comma) {
            formula = Statement::All(Joint::Comma, vec![formula, self.equivalence()?]);
        }
        let has_range = self.take(&FOR);
        if has_range {
            formula = formula.only_for(self.range()?);
        }
        if !self.take_all(&[Token::Comma, Token::Word("from".into())]) {
            return Ok(formula);
        }
        let (start, first_terms) = self.first_terms()?;
        // A recurrence holds from its first terms on, and the range is shown to say so.
        if let Some(n) = self.names().known("n").filter(|_| start > 0 && !has_range) {
            let (n, start) = (Number::Variable(n), Number::Constant(start));
            formula = formula.only_for(Statement::comparing(&n, Relation::AtLeast, &start));
        }
        Ok(Statement::All(Joint::From, [vec![formula], first_terms].concat()))
    }

    /// The comparisons after `for`.
    fn range(&mut self) -> Result<Statement> {
        let at = self.at();
        let known = self.names().free.len();
        let range = self.comparisons()?;
        match self.names().free.get(known) {
            Some((_, name)) => fail(at, format!("the formula before `for` has no free {name}")),
            None => Ok(range),
        }
    }

    /// A range that ends the body of a quantifier, and speaks of one of its variables.
    pub(super) fn range_of(&mut self, places: &[usize]) -> Result<Option<Statement>> {
        let before = self.bookmark();
        if !self.take(&FOR) {
            return Ok(None);
        }
        let start = self.next;
        let range = self.range()?;
        let names = self.names().clone();
        let is_own = |(_, token): &(usize, Token)| match token {
            Token::Word(name) => names.known(name).is_some_and(|v| places.contains(&v.place)),
            _ => false,
        };
        if !self.tokens[start..self.next].iter().any(is_own) {
            self.return_to(before);
            return Ok(None);
        }
        if !matches!(self.peek(), Token::Close | Token::End) {
            return fail(self.at(), format!("`for` must end a quantifier's body; {USE_IMPLIES}"));
        }
        Ok(Some(range))
    }

    /// The number of the first row, and an equation for each term from there on.
    fn first_terms(&mut self) -> Result<(i64, Vec<Statement>)> {
        const USAGE: &str = "first terms are written like `from x₀ = 1, 2`";
        let at = self.at();
        let &Token::Row(coordinate) = self.peek() else { return fail(at, USAGE) };
        super::games::admit_row(at, coordinate, self.names().shape)?;
        self.next += 1;
        let Number::Constant(start) = self.row_number(at)? else { return fail(at, USAGE) };
        if !self.take(&Token::Relation(Relation::Equal)) {
            return fail(at, USAGE);
        }
        let mut equations = Vec::new();
        while equations.is_empty() || self.take(&Token::Comma) {
            let value = self.whole_number(at)?;
            let Some(n) = start.checked_add(equations.len() as i64) else { return fail(at, USAGE) };
            let term = self.names().row(coordinate, Number::Constant(n));
            equations.push(Statement::comparing(&term, Relation::Equal, &value));
        }
        Ok((start, equations))
    }

    /// A reader takes `C for n ≥ 1` to speak of all n. Under anything but `and`, it would not.
    pub(super) fn admit_ranges(&self, statement: &Statement) -> Result<()> {
        if !statement.has_inner_range() {
            return Ok(());
        }
        let is_range = |token: &Token| *token == FOR || *token == Token::Word("from".into());
        let at = self.tokens.iter().find(|placed| is_range(&placed.1)).map_or(0, |placed| placed.0);
        fail(at, format!("only `and` can join a formula with `for` to others; {USE_IMPLIES}"))
    }
}

impl Statement {
    /// The statements that it joins.
    pub fn parts(&self) -> &[Statement] {
        match self {
            Statement::Chain(_) | Statement::Member(..) | Statement::Legal(_) => &[],
            Statement::Real(..) | Statement::Sign(..) | Statement::Digits(..) => &[],
            Statement::Mex { .. } | Statement::Call(..) => &[],
            Statement::Not(inner) | Statement::Quantified(_, _, inner) => {
                std::slice::from_ref(inner)
            }
            Statement::All(_, parts) | Statement::Any(parts) => parts,
            Statement::Implies(_, sides) | Statement::Iff(sides) => &sides[..],
        }
    }

    pub(super) fn has_range(&self) -> bool {
        matches!(self, Statement::Implies(Order::PremiseLast, _) | Statement::All(Joint::From, _))
            || self.parts().iter().any(Statement::has_range)
    }

    fn has_inner_range(&self) -> bool {
        match self {
            Statement::All(_, parts) => parts.iter().any(Statement::has_inner_range),
            _ => self.parts().iter().any(Statement::has_range),
        }
    }
}
