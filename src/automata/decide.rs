//! The decision: turns a formula into the automaton of the tuples that satisfy it.
//!
//! A formula is first spread into a union of *terms*, each a conjunction with some variables bound
//! by "there exists". A term is one product and one projection. So the large automaton of a linear
//! relation among many variables is never built, but only explored where the term's sets allow.

use super::automaton::MOST_TRACKS;
use super::product::{Part, Test, product};
use super::range::Table;
use super::subsets::project;
use super::term::{Literal, Set, Term};
use super::{Automaton, Builder, Definition, Effort, Formula, Letter, Range, StateId, System, Var};
use crate::{Error, Result};
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

/// A conjunction is spread into at most so many terms. Past that, a part becomes an automaton
/// first.
const MOST_TERMS: usize = 64;
/// A term that has too many variables for one product is brought down to so many, if it can be.
const NARROW: usize = 4;
/// Bound variables are renamed to numbers from here on, which no formula uses.
const FIRST_FRESH: u32 = 1 << 31;
/// What it takes to copy a literal.
const STEPS_PER_LITERAL: usize = 32;

pub(crate) struct Decider<'a> {
    system: &'a System,
    effort: &'a Effort,
    /// By ranges whose variables are all 0, since their names do not matter.
    tables: FxHashMap<Range, Rc<Table>>,
    defined: Vec<(Arc<Definition>, Arc<Automaton>)>,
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
        let valid = product(self.system, automaton.tracks(), &[], self.effort)?;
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
        for mut term in self.terms(formula)? {
            self.narrow(&mut term)?;
            if !self.conjoin(&term.literals, &term.variables())?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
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

    fn least_of_term(&mut self, mut term: Term, variables: &[Var]) -> Result<Option<Vec<BigInt>>> {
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
            let digits = match &reals[..] {
                [] => least_word(&project(&ordered, 1, 1, self.effort)?),
                [real] => real.first_solution(self.system, &ordered, &order, self.effort)?,
                _ => return Err(super::real::out_of_reach()),
            };
            values.push(self.system.value(digits.iter().copied()));
            let automaton = self.single(&digits)?;
            term.literals.push(Literal::In(Set { automaton, variables: vec![variable] }));
        }
        values.truncate(variables.len());
        Ok(Some(values))
    }

    fn fresh_variable(&mut self) -> Var {
        self.fresh = self.fresh.checked_add(1).expect("time runs out before the variables do");
        Var(self.fresh)
    }

    fn automaton_of(&mut self, definition: &Arc<Definition>) -> Result<Arc<Automaton>> {
        if let Some(known) = self.defined.iter().find(|known| Arc::ptr_eq(&known.0, definition)) {
            return Ok(known.1.clone());
        }
        let automaton = self.compile(&definition.body, &definition.variables)?;
        self.defined.push((definition.clone(), automaton.clone()));
        Ok(automaton)
    }

    fn terms(&mut self, formula: &Formula) -> Result<Vec<Term>> {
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
                parts.iter().map(|part| self.terms(part)).flatten_ok().try_collect()?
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

    fn collapse(&mut self, terms: Vec<Term>) -> Result<Set> {
        let variables = free_variables(&terms);
        Ok(Set { automaton: self.unite(terms, &variables)?, variables })
    }

    fn unite(&mut self, terms: Vec<Term>, variables: &[Var]) -> Result<Arc<Automaton>> {
        admit_tracks(variables.len())?;
        let mut union: Option<Arc<Automaton>> = None;
        for term in terms {
            let next = self.of_term(term, variables)?;
            union = Some(match union {
                Some(union) => union.combine(&next, |one, other| one || other, self.effort)?.into(),
                None => next,
            });
        }
        union.map_or_else(|| self.nothing(variables.len()), Ok)
    }

    /// Projects bound variables one by one, so that the limit on tracks binds only where so many
    /// numbers are really tied.
    fn narrow(&mut self, term: &mut Term) -> Result<()> {
        if term.variables().len() <= MOST_TRACKS {
            return Ok(());
        }
        while term.variables().len() > NARROW
            && let Some(part) = term.split_off_loosest()
        {
            term.literals.push(self.projected(&part)?);
        }
        Ok(())
    }

    fn projected(&mut self, term: &Term) -> Result<Literal> {
        let variables = term.free();
        let whole = self.conjoin(&term.literals, &[&variables[..], &term.bound].concat())?;
        let automaton = project(&whole, variables.len(), 1, self.effort)?.into();
        Ok(Literal::In(Set { automaton, variables }))
    }

    /// Bound variables that share no literal are projected apart, which keeps the subsets few.
    fn of_term(&mut self, mut term: Term, variables: &[Var]) -> Result<Arc<Automaton>> {
        self.narrow(&mut term)?;
        while let Some(&first) = term.bound.first() {
            let tied = term.split_off(first);
            term.literals.push(self.projected(&tied)?);
        }
        self.conjoin(&term.literals, variables)
    }

    fn conjoin(&mut self, literals: &[Literal], variables: &[Var]) -> Result<Arc<Automaton>> {
        admit_tracks(variables.len())?;
        if let [Literal::In(set)] = literals
            && set.variables == variables
        {
            return Ok(set.automaton.clone());
        }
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
        Ok(product(self.system, variables.len(), &parts.collect_vec(), self.effort)?.into())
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

    /// The set of the one number with these digits, of which the first is not 0.
    fn single(&self, digits: &[u8]) -> Result<Arc<Automaton>> {
        let mut builder = Builder::new(1, self.effort);
        builder.edge(Letter::ZEROS, 0)?;
        for (&digit, next) in digits.iter().zip(1..) {
            builder.edge(Letter::of(&[digit]), next)?;
            builder.finish_state(false)?;
        }
        builder.finish_state(true)?;
        Ok(builder.minimised(self.effort)?.into())
    }
}

fn free_variables<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Vec<Var> {
    terms.into_iter().flat_map(Term::free).sorted().dedup().collect()
}

fn admit_tracks(count: usize) -> Result<()> {
    if count > MOST_TRACKS {
        return Err(Error::TooLarge(format!(
            "a part of the statement ties {count} numbers together, over the limit of {MOST_TRACKS}"
        )));
    }
    Ok(())
}

/// The digits of the least number of a set that is not empty. A breadth-first walk along sorted
/// edges meets the words by length and then by digits, which is by value.
fn least_word(automaton: &Automaton) -> Vec<u8> {
    let mut reached_by: Vec<Option<(StateId, u8)>> = vec![None; automaton.states().len()];
    let mut queue = VecDeque::from([0]);
    let mut state = loop {
        let state = queue.pop_front().expect("the set has a number");
        if automaton.is_accepting(state) {
            break state;
        }
        for edge in automaton.edges(state) {
            if edge.target != 0 && reached_by[edge.target as usize].is_none() {
                reached_by[edge.target as usize] = Some((state, edge.letter.digit(0)));
                queue.push_back(edge.target);
            }
        }
    };
    let mut digits = Vec::new();
    while let Some((before, digit)) = reached_by[state as usize] {
        digits.push(digit);
        state = before;
    }
    digits.reverse();
    digits
}
