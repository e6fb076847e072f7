//! Conjunctions with some variables bound by "there exists", into which a formula is spread.

use super::{Automaton, Range, Real, Var};
use itertools::Itertools;
use std::sync::Arc;

/// A set of tuples, with the variable of each track.
#[derive(Clone)]
pub(super) struct Set {
    pub automaton: Arc<Automaton>,
    pub variables: Vec<Var>,
}

#[derive(Clone)]
pub(super) enum Literal {
    Range(Range),
    Real(Real),
    In(Set),
    NotIn(Set),
}

#[derive(Clone, Default)]
pub(super) struct Term {
    /// No other term that this one is joined with has these variables.
    pub bound: Vec<Var>,
    pub literals: Vec<Literal>,
}

impl Literal {
    pub fn variables(&self) -> Vec<Var> {
        match self {
            Literal::Range(range) => range.factors.iter().map(|factor| factor.0).collect(),
            Literal::Real(real) => real.factors.iter().map(|factor| factor.0).collect(),
            Literal::In(set) | Literal::NotIn(set) => set.variables.clone(),
        }
    }

    pub fn rename(&mut self, old: Var, new: Var) {
        let variables: Vec<&mut Var> = match self {
            Literal::Range(range) => range.factors.iter_mut().map(|factor| &mut factor.0).collect(),
            Literal::Real(real) => real.factors.iter_mut().map(|factor| &mut factor.0).collect(),
            Literal::In(set) | Literal::NotIn(set) => set.variables.iter_mut().collect(),
        };
        variables
            .into_iter()
            .filter(|variable| **variable == old)
            .for_each(|variable| *variable = new);
    }
}

impl Term {
    pub fn of(literal: Literal) -> Vec<Term> {
        vec![Term { bound: Vec::new(), literals: vec![literal] }]
    }

    pub fn variables(&self) -> Vec<Var> {
        self.literals.iter().flat_map(Literal::variables).sorted().dedup().collect()
    }

    pub fn free(&self) -> Vec<Var> {
        self.variables().into_iter().filter(|variable| !self.bound.contains(variable)).collect()
    }

    /// `None` if two ranges contradict each other.
    pub fn and(&self, other: &Term) -> Option<Term> {
        let mut both = Term { bound: [&self.bound[..], &other.bound].concat(), ..self.clone() };
        for literal in &other.literals {
            let absorbs = |own: &mut Literal| match (own, literal) {
                (Literal::Range(own), Literal::Range(range)) => own.meet(range),
                _ => false,
            };
            if !both.literals.iter_mut().any(absorbs) {
                both.literals.push(literal.clone());
            }
        }
        let is_empty =
            |literal: &Literal| matches!(literal, Literal::Range(range) if range.is_empty());
        (!both.literals.iter().any(is_empty)).then_some(both)
    }

    pub fn take_reals(&mut self) -> Vec<Real> {
        let mut reals = Vec::new();
        for literal in std::mem::take(&mut self.literals) {
            match literal {
                Literal::Real(real) => reals.push(real),
                other => self.literals.push(other),
            }
        }
        reals
    }

    /// Takes out the literals of the bound variable that shares them with the fewest others, if
    /// that leaves some variable out.
    pub fn split_off_loosest(&mut self) -> Option<Term> {
        let around = |variable: Var| {
            let own =
                self.literals.iter().filter(|literal| literal.variables().contains(&variable));
            Term { bound: vec![variable], literals: own.cloned().collect() }
        };
        let is_regular = |part: &Term| {
            !part.literals.is_empty()
                && part.literals.iter().all(|it| !matches!(it, Literal::Real(_)))
        };
        let parts = self.bound.iter().copied().map(around).filter(is_regular);
        let loosest = parts.min_by_key(|part| part.variables().len())?;
        if loosest.variables().len() == self.variables().len() {
            return None;
        }
        self.literals.retain(|literal| !literal.variables().contains(&loosest.bound[0]));
        self.bound.retain(|&variable| variable != loosest.bound[0]);
        Some(loosest)
    }

    /// Takes out the literals that are tied to a bound variable, directly or through other ones.
    pub fn split_off(&mut self, first: Var) -> Term {
        let mut tied = Term { bound: vec![first], literals: Vec::new() };
        self.bound.retain(|&variable| variable != first);
        let mut done = 0;
        while let Some(&variable) = tied.bound.get(done) {
            tied.literals.extend(
                self.literals.extract_if(.., |literal| literal.variables().contains(&variable)),
            );
            let met = tied.variables();
            tied.bound.extend(self.bound.extract_if(.., |other| met.contains(other)));
            done += 1;
        }
        tied
    }
}
