//! Conjunctions with some variables bound by "there exists", into which a formula is spread.

use super::elimination::{contradict, follows};
use super::{Automaton, Form, Formula, Range, Real, Var};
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
            Literal::Range(range) => range.variables().collect(),
            Literal::Real(real) => real.factors.iter().map(|factor| factor.0).collect(),
            Literal::In(set) | Literal::NotIn(set) => set.variables.clone(),
        }
    }

    pub fn as_range(&self) -> Option<&Range> {
        if let Literal::Range(range) = self { Some(range) } else { None }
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

    pub fn ranges(&self) -> Vec<&Range> {
        self.literals.iter().filter_map(Literal::as_range).collect()
    }

    /// Whether a range has both free and bound variables.
    pub fn is_link(&self, range: &Range) -> bool {
        !range.variables().map(|variable| self.bound.contains(&variable)).all_equal()
    }

    pub fn links(&self) -> Vec<&Range> {
        self.ranges().into_iter().filter(|range| self.is_link(range)).collect()
    }

    /// A rough measure of the work that its projection takes.
    pub fn weight(&self) -> usize {
        self.links().iter().map(|link| link.factors.len().pow(2)).sum()
    }

    /// The sum of a range's bound variables, and that of its free ones.
    pub fn sides(&self, range: &Range) -> [Form; 2] {
        let (bound, free): (Vec<_>, Vec<_>) =
            range.factors.iter().cloned().partition(|factor| self.bound.contains(&factor.0));
        [Form::sum(&bound), Form::sum(&free)]
    }

    /// `None` if its ranges are shown to contradict each other.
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
        let ranges = both.ranges();
        let is_empty = ranges.iter().any(|range| range.is_empty()) || contradict(&ranges);
        (!is_empty).then_some(both)
    }

    pub fn within(&self, set: &Set) -> Term {
        let mut term = self.clone();
        term.literals.push(Literal::In(set.clone()));
        term
    }

    /// Like [`and`](Term::and), for formulas that are ranges, or else plainly true or false.
    pub fn and_ranges(&self, ranges: Vec<Formula>) -> Option<Term> {
        let mut more = Term::default();
        for range in ranges {
            match range {
                Formula::Range(range) => more.literals.push(Literal::Range(range)),
                other if other.is_plainly_true() => {}
                other if other.is_plainly_false() => return None,
                _ => unreachable!("it is a range"),
            }
        }
        self.and(&more)
    }

    /// Leaves out the ranges that follow from others, the longest first.
    pub fn without_implied_ranges(mut self) -> Term {
        self.literals.sort_by_key(|literal| literal.variables().len());
        for place in (0..self.literals.len()).rev() {
            let literal = self.literals.remove(place);
            if !literal.as_range().is_some_and(|range| follows(range, &self.ranges())) {
                self.literals.insert(place, literal);
            }
        }
        self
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
        // An equation keeps a set thin, and an inequality fills it out.
        let inequalities = |part: &Term| part.ranges().iter().filter(|it| it.is_open()).count();
        let loosest = parts.min_by_key(|part| (part.variables().len(), inequalities(part)))?;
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

pub(super) fn free_variables<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Vec<Var> {
    terms.into_iter().flat_map(Term::free).sorted().dedup().collect()
}
