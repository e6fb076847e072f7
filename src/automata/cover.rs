//! Decides whether a set is the union of some terms, without the automaton of that union.
//!
//! That a term stays within the set needs no projection. For the other direction, take a tuple of
//! the set that is still left, find a term that it satisfies, and take all tuples of that term out.
//! If nothing is left, the terms cover the set, and if no term has the tuple, they do not. So a
//! term that is not needed is never projected. One that takes long is put off, and parts of it are
//! tried first.

use super::hints;
use super::term::{Set, Term};
use super::{Automaton, Decider, Letter};
use crate::{Error, Result};
use num_bigint::BigInt;
use std::sync::Arc;

/// The steps of the first try at a term. Each later try has so many times more.
pub(super) const FIRST_SHARE: u64 = 1 << 24;
const GROWTH: u64 = 4;
/// A term that has been split waits until its parts have had so many times its share.
const HEAD_START: u64 = 16;
/// From so many digits on, a further track costs more than further stages do.
const MANY_DIGITS: usize = 10;

type Tuple = Vec<BigInt>;

struct Job {
    term: Term,
    share: u64,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    /// A whole term whose parts are jobs too.
    Split,
    Part,
}

/// Where the tuples of a term are looked for.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Everywhere,
    Rest,
}

struct Cover<'a, 'd> {
    decider: &'a mut Decider<'d>,
    /// All tuples that the set lacks.
    outside: Set,
    /// The tuples of the set that no term has taken out yet.
    rest: Arc<Automaton>,
    jobs: Vec<Job>,
    /// The whole terms that are no jobs any more, and not yet known to stay within the set.
    unchecked: Vec<Term>,
    /// Why the last job was given up.
    failure: Option<Error>,
}

impl Job {
    fn new(term: Term, share: u64, kind: Kind) -> Job {
        Job { term: term.without_implied_ranges(), share, kind }
    }

    /// The least comes first.
    fn rank(&self) -> (u64, usize) {
        let delay = if self.kind == Kind::Split { HEAD_START } else { 1 };
        (self.share.saturating_mul(delay), self.term.weight())
    }
}

/// A tuple that is in the set or satisfies a term, but not both. `None` if there is none. The set is
/// given by all tuples outside it.
pub(super) fn mismatch(
    decider: &mut Decider,
    outside: Set,
    terms: Vec<Term>,
    first_share: u64,
) -> Result<Option<Tuple>> {
    let mut cover = Cover {
        rest: decider.complement(&outside)?.automaton,
        outside,
        decider,
        jobs: terms.into_iter().map(|term| Job::new(term, first_share, Kind::Whole)).collect(),
        unchecked: Vec::new(),
        failure: None,
    };
    while !cover.rest.is_empty() {
        let word = hints::typical_word(&cover.rest, cover.jobs.len());
        let Some(job) = cover.take_job_with(&word)? else {
            let tuple = cover.tuple(&word);
            return cover.failure.map_or(Ok(Some(tuple)), Err);
        };
        if let Some(stray) = cover.work_on(job)? {
            return Ok(Some(stray));
        }
    }
    cover.stray_of_unused_terms()
}

impl Cover<'_, '_> {
    fn tuple(&self, word: &[Letter]) -> Tuple {
        let number = |track| self.decider.system.value(word.iter().map(|it| it.digit(track)));
        (0..self.outside.variables.len()).map(number).collect()
    }

    /// The first job whose term the tuple with this word satisfies.
    fn take_job_with(&mut self, word: &[Letter]) -> Result<Option<Job>> {
        let variables = self.outside.variables.clone();
        let tuple = Set { automaton: self.decider.single(word, variables.len())?, variables };
        self.jobs.sort_by_cached_key(Job::rank);
        for place in 0..self.jobs.len() {
            if self.decider.is_satisfiable(self.jobs[place].term.within(&tuple))? {
                return Ok(Some(self.jobs.remove(place)));
            }
        }
        Ok(None)
    }

    /// Takes its term out of the rest, if that is done within its share. The result is a tuple of
    /// the term that lies outside the set.
    fn work_on(&mut self, job: Job) -> Result<Option<Tuple>> {
        let effort = self.decider.effort;
        // Once little is left, the tuples of a term that lie elsewhere are not worth finding.
        let is_little_left = self.rest.edge_count() < self.outside.automaton.edge_count();
        let scope = if is_little_left { Scope::Rest } else { Scope::Everywhere };
        let outcome = effort.try_within(job.share, || {
            let covered = self.automaton_of(&job.term, scope)?;
            let strays = covered.combine(&self.outside.automaton, |own, out| own && out, effort)?;
            let rest = self.rest.pairs(&covered, |rest, covered| rest && !covered, effort)?;
            Ok((strays, rest.reduced(effort)?))
        });
        match outcome {
            Ok(Some((strays, _))) if !strays.is_empty() => {
                return Ok(Some(self.tuple(&strays.least_word_from(0))));
            }
            Ok(Some((_, rest))) => {
                self.rest = rest.into();
                if scope == Scope::Rest {
                    self.leave_unchecked(job);
                }
            }
            Ok(None) => self.put_off(job),
            Err(error) => {
                effort.check()?;
                self.failure = Some(error);
                self.leave_unchecked(job);
            }
        }
        Ok(None)
    }

    fn leave_unchecked(&mut self, job: Job) {
        if job.kind != Kind::Part {
            self.unchecked.push(job.term);
        }
    }

    fn automaton_of(&mut self, term: &Term, scope: Scope) -> Result<Arc<Automaton>> {
        let decider = &mut *self.decider;
        let mut term = term.clone();
        if decider.system.digit_count() >= MANY_DIGITS {
            term = term.with_named_sums(|| decider.fresh_variable()).unwrap_or(term);
            decider.narrow_to(&mut term, 0)?;
        }
        let variables = &self.outside.variables;
        if scope == Scope::Everywhere {
            return decider.of_term(term, variables);
        }
        decider.narrow(&mut term)?;
        let rest = Set { automaton: self.rest.clone(), variables: variables.clone() };
        let within_rest = decider.projected(&term.within(&rest))?;
        decider.conjoin(&[within_rest], variables)
    }

    fn put_off(&mut self, mut job: Job) {
        if job.kind == Kind::Whole {
            let parts = hints::parts(&job.term).into_iter();
            for part in parts.filter_map(|ranges| job.term.and_ranges(ranges)) {
                self.jobs.push(Job::new(part, job.share, Kind::Part));
                job.kind = Kind::Split;
            }
        }
        job.share = job.share.saturating_mul(GROWTH);
        self.jobs.push(job);
    }

    /// A tuple outside the set that satisfies a term which was never taken out as a whole.
    fn stray_of_unused_terms(self) -> Result<Option<Tuple>> {
        let wholes = self.jobs.into_iter().filter(|job| job.kind != Kind::Part);
        for term in wholes.map(|job| job.term).chain(self.unchecked) {
            let variables = &self.outside.variables;
            if let Some(stray) =
                self.decider.least_of_term(term.within(&self.outside), variables)?
            {
                return Ok(Some(stray));
            }
        }
        Ok(None)
    }
}
