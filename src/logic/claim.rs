//! Turns claims into formulas. A proof trusts this file.

use super::translate::{Case, FIRST_OWN, MoveRule, Translator, joined};
use crate::Result;
use crate::automata::{Formula, Predicate, Var};
use crate::condition::{Claim, Class, Meaning, Number, Quantifier, Statement, Variable};
use crate::error::invalid;
use crate::sequence::Quadratic;
use itertools::Itertools;

/// The proved sets that a claim or the rules may speak of.
pub(crate) trait Vocabulary {
    /// That these piles, and perhaps a memory after them, are of this class in the game.
    fn class(&self, class: Class, position: &[Var]) -> Result<Formula>;
    /// That these piles are a P-position of the game with this rule text.
    fn other_game(&self, rules: &str, piles: &[Var]) -> Result<Formula>;
    fn move_rule(&self) -> MoveRule;
    /// x = X(n) and y = Y(n).
    fn rows(&self) -> Option<&[Predicate]>;
    /// x = ⌊nα⌋, for each of these α.
    fn floors(&self) -> Vec<(Quadratic, &Predicate)>;
}

/// The variable that stands for a claim's variable of this place.
pub(crate) fn variable_of(place: usize) -> Var {
    Var(FIRST_OWN + place as u32)
}

impl Translator<'_> {
    /// The values of the free variables for which a claim is false.
    pub fn violation(self, claim: &Claim) -> Result<Formula> {
        self.next.set(variable_of(claim.meanings.len()).0);
        self.statement(&claim.statement, false, claim)
    }

    fn statement(&self, statement: &Statement, answer: bool, claim: &Claim) -> Result<Formula> {
        let lookup = |variable: Variable| self.meaning(variable, claim);
        let inner = |statement: &Statement, answer: bool| self.statement(statement, answer, claim);
        let each = |parts: &[Statement]| {
            parts.iter().map(|part| inner(part, answer)).collect::<Result<Vec<_>>>()
        };
        Ok(match statement {
            Statement::Chain(links) => {
                let links = links.iter().map(|link| self.comparison(link, answer, &lookup));
                joined(answer, links.try_collect()?)
            }
            Statement::Mex { definition, .. } => inner(definition, answer)?,
            Statement::Member(class, numbers) => {
                self.membership(numbers, answer, &lookup, &|piles| {
                    self.words()?.class(*class, piles)
                })?
            }
            Statement::Legal(numbers) => {
                let rule = self.words()?.move_rule();
                let numbers = numbers.iter().map(|it| self.cases(it, &lookup)).try_collect()?;
                self.test(numbers, answer, |values| self.is_move(&rule, answer, values))?
            }
            Statement::Not(negated) => inner(negated, !answer)?,
            Statement::All(_, parts) => joined(answer, each(parts)?),
            Statement::Any(parts) => joined(!answer, each(parts)?),
            Statement::Iff(sides) => {
                inner(&sides[0], true)?.differs_from(inner(&sides[1], !answer)?)
            }
            Statement::Implies(_, sides) => {
                joined(!answer, vec![inner(&sides[0], !answer)?, inner(&sides[1], answer)?])
            }
            Statement::Quantified(quantifier, places, body) => {
                let bound = places.iter().copied().map(variable_of).collect_vec();
                // An example settles `exists`, and a counterexample settles `forall`.
                let settling = *quantifier == Quantifier::Exists;
                Formula::exists(&bound, inner(body, settling)?).being(answer == settling)
            }
        })
    }

    fn meaning(&self, variable: Variable, claim: &Claim) -> Result<Vec<Case>> {
        let lookup = |variable: Variable| self.meaning(variable, claim);
        match &claim.meanings[variable.place] {
            Meaning::Named(_) => Ok(vec![Case::of(variable_of(variable.place).into())]),
            Meaning::Row { coordinate, n } => {
                let rows = self
                    .words()?
                    .rows()
                    .ok_or_else(|| invalid!("no automata for X and Y are proved"))?;
                self.then(vec![self.cases(n, &lookup)?], |n| {
                    self.applied(&rows[*coordinate], &n[0])
                })
            }
            Meaning::Floor { surd, .. } => {
                let one = Number::Constant(1);
                let numbers = surd
                    .0
                    .iter()
                    .map(|summand| self.cases(summand.1.as_ref().unwrap_or(&one), &lookup));
                self.then(numbers.try_collect()?, |values| self.floor(surd, values))
            }
            Meaning::Root { .. } => unreachable!("a root stands only in a surd"),
        }
    }
}
