//! Reads comparisons: of whole numbers, of real numbers, and of a tally with a constant.

use super::numbers::admit_linear;
use super::{Meaning, Statement, Subject, Surd, Tally};
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::{Comparison, Condition, Number, Operator, Relation};
use num_traits::ToPrimitive;

/// A Grundy value or a count is compared with a constant up to this.
const LARGEST_TALLY: i64 = 1_000;

impl Parser<'_> {
    pub(super) fn comparisons(&mut self) -> Result<Statement> {
        let at = self.at();
        let condition = self.chain_condition()?;
        self.statement_of(at, condition)
    }

    fn statement_of(&mut self, at: usize, condition: Condition) -> Result<Statement> {
        let mut each = |parts: Vec<Condition>| {
            parts.into_iter().map(|part| self.statement_of(at, part)).collect::<Result<Vec<_>>>()
        };
        Ok(match condition {
            Condition::Not(inner) => each(vec![*inner])?.remove(0).negated(),
            Condition::All(parts) => Statement::all(each(parts)?),
            Condition::Any(parts) => Statement::Any(each(parts)?),
            Condition::Chain(links) => self.chain_of(at, links)?,
        })
    }

    fn chain_of(&mut self, at: usize, links: Vec<Comparison>) -> Result<Statement> {
        let names = self.names();
        if links.iter().any(|link| names.has_root(&link.left) || names.has_root(&link.right)) {
            let signs =
                links.iter().map(|link| self.signs(at, &link.left, link.relation, &link.right));
            let signs = signs.collect::<Result<_>>()?;
            return Ok(Statement::Real(links, Box::new(Statement::all(signs))));
        }
        for Comparison { left, relation, right } in &links {
            admit_linear(left, at)?;
            admit_linear(right, at)?;
            self.settle_tally(at, left, *relation, right)?;
            self.settle_tally(at, right, relation.reversed(), left)?;
        }
        Ok(Statement::Chain(links))
    }

    /// Accepts a tally that stands alone against a constant, and notes the values that it needs.
    fn settle_tally(
        &mut self,
        at: usize,
        own: &Number,
        relation: Relation,
        other: &Number,
    ) -> Result<()> {
        let names = self.names();
        let Number::Variable(variable) = own else { return Ok(()) };
        let Meaning::Tally(tally) = &names.meanings[variable.place] else { return Ok(()) };
        let constant = (!other.has_variable()).then(|| other.value::<i64>(&[]).ok()??.to_i64());
        let Some(constant @ ..=LARGEST_TALLY) = constant.flatten() else {
            let problem = format!("compare G(…) or a count with a constant up to {LARGEST_TALLY}");
            return fail(at, problem);
        };
        if let Tally::Grundy(game, _) = tally {
            let is_below = matches!(relation, Relation::Less | Relation::AtLeast);
            let count = (constant + i64::from(!is_below)).max(1);
            names.need(Subject::Values(game.clone(), count as usize));
        }
        names.loose_tallies.retain(|loose| loose.1 != variable.place);
        Ok(())
    }

    pub(super) fn admit_tallies(&mut self) -> Result<()> {
        let Some(&(at, _)) = self.names().loose_tallies.first() else { return Ok(()) };
        fail(
            at,
            "this stands alone against a constant, like G(x, y) <= 1 or (count a: P(a, b)) = 2",
        )
    }

    /// A comparison of real numbers, as signs of their difference.
    fn signs(
        &mut self,
        at: usize,
        left: &Number,
        relation: Relation,
        right: &Number,
    ) -> Result<Statement> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let is_size = |number: &Number| matches!(number, Number::Abs(_));
        let sides = match (relation, left) {
            (Equal, _) => return self.both(at, Statement::all, [AtLeast, AtMost], left, right),
            (Unequal, _) => return self.both(at, Statement::Any, [Less, Greater], left, right),
            _ if is_size(right) && !is_size(left) => {
                return self.signs(at, right, relation.reversed(), left);
            }
            (_, Number::Abs(inner)) => [(**inner).clone(), Number::Negative(inner.clone())],
            (AtLeast | Less, _) => return self.sign(at, left, right, relation == AtLeast),
            (AtMost | Greater, _) => return self.sign(at, right, left, relation == AtMost),
        };
        self.count_part()?;
        let parts = sides.iter().map(|side| self.signs(at, side, relation, right));
        let parts = parts.collect::<Result<_>>()?;
        Ok(if matches!(relation, Less | AtMost) {
            Statement::all(parts)
        } else {
            Statement::Any(parts)
        })
    }

    fn both(
        &mut self,
        at: usize,
        join: fn(Vec<Statement>) -> Statement,
        relations: [Relation; 2],
        left: &Number,
        right: &Number,
    ) -> Result<Statement> {
        let parts = relations.into_iter().map(|relation| self.signs(at, left, relation, right));
        parts.collect::<Result<_>>().map(join)
    }

    fn sign(
        &mut self,
        at: usize,
        left: &Number,
        right: &Number,
        is_at_least: bool,
    ) -> Result<Statement> {
        let difference = Number::operation(Operator::Subtract, left.clone(), right.clone());
        let surd = Surd::of(&difference, &self.names().meanings).or_else(|why| fail(at, why))?;
        self.names().need(Subject::Real(surd.radicands()));
        Ok(Statement::Sign(surd, is_at_least))
    }
}
