//! The decision: turns a formula into the automaton of the tuples that satisfy it.
//!
//! A formula is first spread into a union of *terms*, each a conjunction with some variables bound
//! by "there exists". A term is one product and one projection. So the large automaton of a linear
//! relation among many variables is never built, but only explored where the term's sets allow.

use super::automaton::{MOST_TRACKS, padded};
use super::cover::{FIRST_SHARE, mismatch};
use super::product::{Part, Test, product};
use super::range::Table;
use super::subsets::project;
use super::term::{Literal, Set, Term, free_variables};
use super::{Automaton, Builder, Definition, Effort, Formula, Letter, Range, System, Var};
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

/// A term that has too many variables for one product is brought down to so many, if it can be.
const NARROW: usize = 4;
/// Bound variables are renamed to numbers from here on, which no formula uses.
const FIRST_FRESH: u32 = 1 << 31;

pub(crate) struct Decider<'a> {
    pub(super) system: &'a System,
    pub(super) effort: &'a Effort,
    /// By ranges whose variables are all 0, since their names do not matter.
    tables: FxHashMap<Range, Rc<Table>>,
    pub(super) defined: Vec<(Arc<Definition>, Arc<Automaton>)>,
    fresh: u32,
}

impl<'a> Decider<'a> {
    pub fn new(system: &'a System, effort: &'a Effort) -> Decider<'a> {
        Decider {
            system,
            effort,
            tables: FxHashMap::default(),
            defined: Vec::new(),
            fresh: FIRST_FRESH,
        }
    }

    /// Whether a minimal automaton from outside keeps the invariants, and so is a set of tuples.
    pub fn is_set(&mut self, automaton: &Automaton) -> Result<bool> {
        let valid = product(self.system, automaton.tracks(), &[], self.effort)?.built();
        let invalid = automaton.combine(&valid, |own, valid| own && !valid, self.effort)?;
        Ok(invalid.is_empty()
            && (automaton.is_empty() || automaton.step(0, Letter::ZEROS) == Some(0)))
    }

    /// The automaton of a formula, with a track for each variable. All free ones must be among
    /// them.
    pub fn compile(&mut self, formula: &Formula, variables: &[Var]) -> Result<Arc<Automaton>> {
        let terms = self.terms(formula)?;
        self.unite(terms, variables)
    }

    /// Automata whose union is that of the formula.
    pub fn compile_in_parts(
        &mut self,
        formula: &Formula,
        variables: &[Var],
    ) -> Result<Vec<Arc<Automaton>>> {
        self.terms(formula)?.into_iter().map(|term| self.of_term(term, variables)).collect()
    }

    pub fn has_solution(&mut self, formula: &Formula) -> Result<bool> {
        for term in self.terms(formula)? {
            if self.is_satisfiable(term)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn is_satisfiable(&mut self, mut term: Term) -> Result<bool> {
        self.narrow(&mut term)?;
        Ok(!self.product(&term.literals, &term.variables())?.built().is_empty())
    }

    /// Any tuple that satisfies a formula. All its free variables must be among these.
    pub fn some_solution(
        &mut self,
        formula: &Formula,
        variables: &[Var],
    ) -> Result<Option<Vec<BigInt>>> {
        let Formula::Differ(sides) = formula else {
            return self.least_solution(formula, variables);
        };
        let automaton = self.compile(&sides[0].clone().negated(), variables)?;
        let terms = self.terms(&sides[1])?;
        mismatch(self, Set { automaton, variables: variables.to_vec() }, terms, FIRST_SHARE)
    }

    /// The least tuple that satisfies a formula, comparing the variables in this order. Under a
    /// real inequality, it is only the least of those with the fewest digits.
    pub fn least_solution(
        &mut self,
        formula: &Formula,
        variables: &[Var],
    ) -> Result<Option<Vec<BigInt>>> {
        let mut solutions = Vec::new();
        for term in self.terms(formula)? {
            solutions.extend(self.least_of_term(term, variables)?);
        }
        Ok(solutions.into_iter().min())
    }

    pub(super) fn least_of_term(
        &mut self,
        mut term: Term,
        variables: &[Var],
    ) -> Result<Option<Vec<BigInt>>> {
        self.narrow(&mut term)?;
        let tracks = term.variables();
        let reals = term.take_reals();
        // Whether a term has a solution shows with no projection, and mostly it has none.
        let automaton = self.conjoin(&term.literals, &tracks)?;
        if automaton.is_empty() {
            return Ok(None);
        }
        for real in &reals {
            if real.never_holds(self.system, &automaton, &tracks, self.effort)? {
                return Ok(None);
            }
        }
        term.literals = vec![Literal::In(Set { automaton, variables: tracks })];
        let mut values = Vec::new();
        // With no variable to tell, a real inequality must still be seen to hold.
        let unnamed = (variables.is_empty() && !reals.is_empty()).then(|| self.fresh_variable());
        for &variable in variables.iter().chain(&unnamed) {
            let order = [variable].into_iter().chain(term.variables()).unique().collect_vec();
            let ordered = self.conjoin(&term.literals, &order)?;
            let word = match &reals[..] {
                [] => project(&ordered, 1, 1, self.effort)?.least_word_from(0),
                [real] => {
                    padded(&[real.first_solution(self.system, &ordered, &order, self.effort)?])
                }
                _ => return Err(super::real::out_of_reach()),
            };
            values.push(self.system.value(word.iter().map(|letter| letter.digit(0))));
            let automaton = self.single(&word, 1)?;
            term.literals.push(Literal::In(Set { automaton, variables: vec![variable] }));
        }
        values.truncate(variables.len());
        Ok(Some(values))
    }

    pub(super) fn fresh_variable(&mut self) -> Var {
        self.fresh = self.fresh.checked_add(1).expect("time runs out before the variables do");
        Var(self.fresh)
    }

    pub(super) fn collapse(&mut self, terms: Vec<Term>) -> Result<Set> {
        let variables = free_variables(&terms);
        Ok(Set { automaton: self.unite(terms, &variables)?, variables })
    }

    pub(super) fn unite(&mut self, terms: Vec<Term>, variables: &[Var]) -> Result<Arc<Automaton>> {
        admit_tracks(variables.len())?;
        let mut union: Option<Arc<Automaton>> = None;
        for term in terms.into_iter().sorted_by_key(Term::weight) {
            if let Some(union) = &union
                && self.is_plainly_within(&term, union, variables)?
            {
                continue;
            }
            let next = self.of_term(term, variables)?;
            union = Some(match union {
                Some(union) => union.combine(&next, |one, other| one || other, self.effort)?.into(),
                None => next,
            });
        }
        union.map_or_else(|| self.nothing(variables.len()), Ok)
    }

    /// Whether a term of ranges alone adds nothing to a set, which spares its projection. Mostly a
    /// game's simplest moves already show that each position has a move.
    fn is_plainly_within(
        &mut self,
        term: &Term,
        automaton: &Arc<Automaton>,
        variables: &[Var],
    ) -> Result<bool> {
        if term.bound.is_empty() || term.ranges().len() < term.literals.len() {
            return Ok(false);
        }
        let set = Set { automaton: automaton.clone(), variables: variables.to_vec() };
        let outside = self.complement(&set)?;
        Ok(!self.is_satisfiable(term.within(&outside))?)
    }

    pub(super) fn complement(&mut self, set: &Set) -> Result<Set> {
        let automaton = self.conjoin(&[Literal::NotIn(set.clone())], &set.variables)?;
        Ok(Set { automaton, variables: set.variables.clone() })
    }

    /// Projects bound variables one by one, so that the limit on tracks binds only where so many
    /// numbers are really tied.
    pub(super) fn narrow(&mut self, term: &mut Term) -> Result<()> {
        if term.variables().len() <= MOST_TRACKS {
            return Ok(());
        }
        self.narrow_to(term, NARROW)
    }

    pub(super) fn narrow_to(&mut self, term: &mut Term, tracks: usize) -> Result<()> {
        while term.variables().len() > tracks
            && let Some(part) = term.split_off_loosest()
        {
            term.literals.push(self.projected(&part)?);
        }
        Ok(())
    }

    pub(super) fn projected(&mut self, term: &Term) -> Result<Literal> {
        let variables = term.free();
        let tracks = [&variables[..], &term.bound].concat();
        let whole = self.product(&term.literals, &tracks)?.reduced(self.effort)?;
        let automaton = project(&whole, variables.len(), 1, self.effort)?.into();
        Ok(Literal::In(Set { automaton, variables }))
    }

    /// Bound variables that share no literal are projected apart, which keeps the subsets few.
    pub(super) fn of_term(&mut self, mut term: Term, variables: &[Var]) -> Result<Arc<Automaton>> {
        self.narrow(&mut term)?;
        while let Some(&first) = term.bound.first() {
            let tied = term.split_off(first);
            term.literals.push(self.projected(&tied)?);
        }
        self.conjoin(&term.literals, variables)
    }

    pub(super) fn conjoin(
        &mut self,
        literals: &[Literal],
        variables: &[Var],
    ) -> Result<Arc<Automaton>> {
        if let [Literal::In(set)] = literals
            && set.variables == variables
        {
            return Ok(set.automaton.clone());
        }
        Ok(self.product(literals, variables)?.minimised(self.effort)?.into())
    }

    fn product(&mut self, literals: &[Literal], variables: &[Var]) -> Result<Builder> {
        admit_tracks(variables.len())?;
        let tables: Vec<Option<Rc<Table>>> =
            literals.iter().map(|literal| self.table(literal)).try_collect()?;
        let track = |variable| {
            variables.iter().position(|&other| other == variable).expect("each has a track")
        };
        let parts = literals.iter().zip(&tables).map(|(literal, table)| {
            let test = match literal {
                Literal::Real(_) => unreachable!("it has no table"),
                Literal::Range(_) => Test::Range(table.as_deref().expect("a range has its table")),
                Literal::In(set) => Test::In(&set.automaton),
                Literal::NotIn(set) => Test::NotIn(&set.automaton),
            };
            Part { test, tracks: literal.variables().into_iter().map(track).collect() }
        });
        product(self.system, variables.len(), &parts.collect_vec(), self.effort)
    }

    fn table(&mut self, literal: &Literal) -> Result<Option<Rc<Table>>> {
        let range = match literal {
            Literal::Range(range) => range,
            Literal::Real(_) => return Err(super::real::out_of_reach()),
            Literal::In(_) | Literal::NotIn(_) => return Ok(None),
        };
        let mut nameless = range.clone();
        nameless.factors.iter_mut().for_each(|factor| factor.0 = Var(0));
        if !self.tables.contains_key(&nameless) {
            self.tables
                .insert(nameless.clone(), Table::new(self.system, range, self.effort)?.into());
        }
        Ok(Some(self.tables[&nameless].clone()))
    }

    fn nothing(&self, tracks: usize) -> Result<Arc<Automaton>> {
        let mut builder = Builder::new(tracks, self.effort);
        builder.finish_state(false)?;
        Ok(builder.minimised(self.effort)?.into())
    }

    /// The set of the one tuple that has this word.
    pub(super) fn single(&self, word: &[Letter], tracks: usize) -> Result<Arc<Automaton>> {
        let mut builder = Builder::new(tracks, self.effort);
        builder.edge(Letter::ZEROS, 0)?;
        for (&letter, next) in word.iter().skip_while(|&&it| it == Letter::ZEROS).zip(1..) {
            builder.edge(letter, next)?;
            builder.finish_state(false)?;
        }
        builder.finish_state(true)?;
        Ok(builder.minimised(self.effort)?.into())
    }
}

fn admit_tracks(count: usize) -> Result<()> {
    if count > MOST_TRACKS {
        return Err(Error::TooLarge(format!(
            "a part of the statement ties {count} numbers together, over the limit of {MOST_TRACKS}"
        )));
    }
    Ok(())
}
