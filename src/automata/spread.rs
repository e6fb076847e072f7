//! Spreads a formula into a union of terms. Where that cannot be done, as under "not", a part of it
//! becomes an automaton first.

use super::automaton::MOST_TRACKS;
use super::subsets::project;
use super::term::{Literal, Set, Term, free_variables};
use super::{Automaton, Decider, Definition, Formula};
use crate::Result;
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// A conjunction is spread into at most so many terms.
const MOST_TERMS: usize = 256;
/// What it takes to copy a literal, and to look for a contradiction with it.
const STEPS_PER_LITERAL: usize = 64;

impl Decider<'_> {
    fn automaton_of(&mut self, definition: &Arc<Definition>) -> Result<Arc<Automaton>> {
        if let Some(known) = self.defined.iter().find(|known| Arc::ptr_eq(&known.0, definition)) {
            return Ok(known.1.clone());
        }
        let automaton = self.compile(&definition.body, &definition.variables)?;
        self.defined.push((definition.clone(), automaton.clone()));
        Ok(automaton)
    }

    pub(super) fn terms(&mut self, formula: &Formula) -> Result<Vec<Term>> {
        self.effort.spend(STEPS_PER_LITERAL)?;
        Ok(match formula {
            Formula::Range(range) => Term::of(Literal::Range(range.clone())),
            Formula::Real(real) => Term::of(Literal::Real(real.clone())),
            Formula::Defined(definition, variables) => {
                assert!(variables.iter().all_unique());
                match self.automaton_of(definition)? {
                    automaton if automaton.is_empty() => Vec::new(),
                    automaton => {
                        Term::of(Literal::In(Set { automaton, variables: variables.clone() }))
                    }
                }
            }
            Formula::Member(predicate, variables) => {
                assert!(variables.iter().all_unique());
                Term::of(Literal::In(Set {
                    automaton: predicate.automaton.clone(),
                    variables: variables.clone(),
                }))
            }
            Formula::Not(inner) => {
                let terms = self.terms(inner)?;
                Term::of(Literal::NotIn(self.collapse(terms)?))
            }
            Formula::Any(parts) => {
                let terms = parts.iter().map(|part| self.terms(part)).flatten_ok().try_collect()?;
                if are_orders_of_a_set(parts) {
                    return Ok(Term::of(Literal::In(self.collapse(terms)?)));
                }
                terms
            }
            Formula::All(parts) => {
                let mut terms = vec![Term::default()];
                for part in parts {
                    let more = self.terms(part)?;
                    terms = self.spread(terms, more)?;
                }
                terms
            }
            Formula::Differ(sides) => {
                let sides = [self.terms(&sides[0])?, self.terms(&sides[1])?];
                let variables = free_variables(sides.iter().flatten());
                let [one, other] = sides.map(|terms| self.unite(terms, &variables));
                let automaton =
                    one?.combine(&*other?, |one, other| one != other, self.effort)?.into();
                Term::of(Literal::In(Set { automaton, variables }))
            }
            Formula::AtLeast(1, bound, body) => {
                let mut terms = self.terms(body)?;
                for (term, &variable) in iproduct!(0..terms.len(), bound) {
                    let fresh = self.fresh_variable();
                    terms[term]
                        .literals
                        .iter_mut()
                        .for_each(|literal| literal.rename(variable, fresh));
                    terms[term].bound.push(fresh);
                }
                terms
            }
            Formula::AtLeast(count, bound, body) => {
                let terms = self.terms(body)?;
                let variables =
                    free_variables(&terms).into_iter().filter(|v| !bound.contains(v)).collect_vec();
                let whole = self.unite(terms, &[&variables[..], bound].concat())?;
                let automaton = project(&whole, variables.len(), *count, self.effort)?.into();
                Term::of(Literal::In(Set { automaton, variables }))
            }
        })
    }

    /// The terms of a conjunction of two unions.
    fn spread(&mut self, left: Vec<Term>, right: Vec<Term>) -> Result<Vec<Term>> {
        let widest = |terms: &[Term]| terms.iter().map(|term| term.bound.len()).max().unwrap_or(0);
        let mut sides = [left, right];
        for side in [1, 0] {
            let tracks = free_variables(sides.iter().flatten()).len()
                + widest(&sides[0])
                + widest(&sides[1]);
            let are_too_many = sides.iter().all(|terms| terms.len() > 1)
                && sides[0].len() * sides[1].len() > MOST_TERMS;
            if are_too_many || (tracks > MOST_TRACKS && widest(&sides[side]) > 0) {
                sides[side] =
                    Term::of(Literal::In(self.collapse(std::mem::take(&mut sides[side]))?));
            }
        }
        let mut terms = Vec::new();
        for (one, other) in iproduct!(&sides[0], &sides[1]) {
            self.effort.spend(STEPS_PER_LITERAL * (one.literals.len() + other.literals.len()))?;
            terms.extend(one.and(other));
        }
        Ok(terms)
    }
}

/// Whether the parts are sets of the same variables. Their union is then one small automaton.
fn are_orders_of_a_set(parts: &[Formula]) -> bool {
    let variables = |part: &Formula| match part {
        Formula::Member(_, variables) => Some(variables.iter().copied().sorted().collect_vec()),
        _ => None,
    };
    matches!(parts.iter().map(variables).all_equal_value(), Ok(Some(_)))
}
