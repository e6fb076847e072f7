//! Computes a pile's values in stages, and looks for a period after each. Once one is proved, it
//! gives all later values.

use super::period::Criterion;
use super::{HeapPeriod, OnePile, any, taking};
use crate::budget::{Meter, Task, admit};
use crate::conjecture::{Period, Repetition, Verdict, eventual_period, grouped, least_repetition};
use crate::heaps::octal;
use crate::rules::Lowered;
use crate::{Error, Result};

/// The first stage has so many values. A later one is longer by half, or by less if a proof is
/// near.
const FIRST_STAGE: usize = 256;
const LEAST_GROWTH: usize = 16;
/// With no bound given, a search for a period ends after this many values or this much work.
const MOST_SEARCHED: usize = 1 << 25;
const MOST_WORK: u64 = 10_000_000_000;
/// A period that no theorem can prove is reported once the values are so many times as long as it
/// takes to show, and at least so many.
const SETTLING: usize = 8;
const LEAST_CHECKED: usize = 1 << 14;
/// A period counts as checked only on so many times as many piles as the horizon of the rules.
const PILES_PER_PARAMETER: usize = 4;
/// A value, its copy in the result, and its place in the period finder.
const BYTES_PER_PILE: u128 = 12;

enum Solver {
    Taking(taking::Solver),
    Splitting(octal::Solver),
    Any(any::Solver),
}

struct Search {
    solver: Solver,
    horizon: usize,
    task: Task,
}

/// What the values so far say of a proof.
enum Outlook {
    Proved(Repetition, Criterion),
    /// If the best repetition lasts, so many values prove it.
    Needs(usize),
    Open,
    NoTheorem,
}

pub(super) fn values(game: &OnePile, count: usize) -> Result<Vec<u32>> {
    admit_count(game, count)?;
    let mut search = Search::new(game, count)?;
    let mut stage = if matches!(search.solver, Solver::Any(_)) { count } else { FIRST_STAGE };
    loop {
        search.extend(stage.min(count), u64::MAX)?;
        if search.count() >= count {
            return Ok(search.first(count));
        }
        if let Outlook::Proved(Repetition { period, .. }, _) = search.outlook() {
            let mut values = search.first(search.count());
            values.reserve_exact(count - values.len());
            (values.len()..count).for_each(|pile| values.push(values[pile - period]));
            return Ok(values);
        }
        stage *= 4;
    }
}

pub(super) fn period(game: &OnePile, below: Option<usize>) -> Result<HeapPeriod> {
    let (bound, most_work) = below.map_or((MOST_SEARCHED, MOST_WORK), |below| (below, u64::MAX));
    if below.is_some() {
        admit_count(game, bound)?;
    }
    let mut search = Search::new(game, bound)?;
    let mut stage = FIRST_STAGE;
    let (period, verdict) = loop {
        admit_count(game, stage.min(bound))?;
        search.extend(stage.min(bound), most_work)?;
        let count = search.count();
        stage = count + count / 2;
        match search.outlook() {
            Outlook::Proved(found @ Repetition { preperiod, period }, criterion) => {
                let verdict = Verdict::Proved { reason: criterion.reason(found) };
                break (Some(Period { preperiod, period, saltus: 0 }), verdict);
            }
            Outlook::Needs(needed) => stage = needed.clamp(count + count / LEAST_GROWTH, stage),
            Outlook::NoTheorem if below.is_none() && count >= LEAST_CHECKED => {
                let (period, verdict) = search.checked();
                if period.is_some_and(|found| SETTLING * (found.preperiod + found.period) <= count)
                {
                    break (period, verdict);
                }
            }
            Outlook::NoTheorem | Outlook::Open => {}
        }
        if count >= bound || search.work() >= most_work {
            break search.checked();
        }
    };
    Ok(HeapPeriod { period, verdict, count: search.count().min(bound), rules: game.to_string() })
}

fn admit_count(game: &OnePile, count: usize) -> Result<()> {
    admit(&format!("a list of values of {game}"), "a count of", count, |count| {
        BYTES_PER_PILE * count
    })?;
    if count > u32::MAX as usize / 2 {
        return Err(Error::TooLarge(format!("a pile may have up to {} counters", u32::MAX / 2)));
    }
    Ok(())
}

impl Search {
    fn new(game: &OnePile, count: usize) -> Result<Search> {
        let meter = Meter::new(format!("a list of values of {game}"));
        let horizon = game.text.horizon() as usize;
        let solver = match game.text.lowered() {
            Lowered::Arena(arena) if arena.is_bare() => {
                Solver::Taking(taking::Solver::new(arena, meter))
            }
            Lowered::Arena(arena) => Solver::Any(any::Solver::new(arena, meter)?),
            Lowered::Splitting(rules) => {
                Solver::Splitting(octal::Solver::new(rules.clone(), meter))
            }
        };
        Ok(Search { solver, horizon, task: Task::start("Piles", count as u64) })
    }

    fn count(&self) -> usize {
        match &self.solver {
            Solver::Taking(solver) => solver.values().len(),
            Solver::Splitting(solver) => solver.values().len(),
            Solver::Any(solver) => solver.values.len(),
        }
    }

    fn work(&self) -> u64 {
        match &self.solver {
            Solver::Taking(solver) => solver.work(),
            Solver::Splitting(solver) => solver.work(),
            Solver::Any(solver) => solver.work,
        }
    }

    fn first(&self, count: usize) -> Vec<u32> {
        match &self.solver {
            Solver::Taking(solver) => solver.values()[..count].to_vec(),
            Solver::Any(solver) => solver.values[..count].to_vec(),
            Solver::Splitting(solver) => {
                solver.values()[..count].iter().map(|&value| value.into()).collect()
            }
        }
    }

    fn extend(&mut self, count: usize, most_work: u64) -> Result<()> {
        while self.count() < count && self.work() < most_work {
            match &mut self.solver {
                Solver::Taking(solver) => solver.advance(count)?,
                Solver::Splitting(solver) => solver.advance(count)?,
                Solver::Any(solver) => solver.advance(count)?,
            }
            self.task.reach(self.count() as u64);
        }
        Ok(())
    }

    fn outlook(&self) -> Outlook {
        match &self.solver {
            Solver::Taking(solver) => outlook(solver.values(), Criterion::of_taking(solver)),
            Solver::Any(_) => Outlook::NoTheorem,
            Solver::Splitting(solver) => {
                outlook(solver.values(), Criterion::of_splitting(solver.rules()))
            }
        }
    }

    /// The period that the values show, with no proof.
    fn checked(&self) -> (Option<Period>, Verdict) {
        let (count, largest) = (self.count(), self.horizon);
        let shown = grouped(count as u64);
        if count / PILES_PER_PARAMETER < largest {
            let reason = format!(
                "{shown} piles are too few for rules that can change at {}",
                grouped(largest as u64)
            );
            return (None, Verdict::Unknown { reason });
        }
        let period = match &self.solver {
            Solver::Taking(solver) => eventual_period(solver.values()),
            Solver::Splitting(solver) => eventual_period(solver.values()),
            Solver::Any(solver) => eventual_period(&solver.values),
        };
        match period {
            Some(_) => (period, Verdict::checked(count as u64, count as i64 - 1)),
            None => (
                None,
                Verdict::Unknown { reason: format!("no period shows in the first {shown} values") },
            ),
        }
    }
}

fn outlook<T: Copy + PartialEq>(values: &[T], criterion: Option<Criterion>) -> Outlook {
    let Some(criterion) = criterion else { return Outlook::NoTheorem };
    let count = values.len();
    let is_promising =
        |found: Repetition| found.shows_twice(count) || criterion.needs(found) <= count;
    match least_repetition(count, |pile| values[pile], is_promising) {
        Some(found) if criterion.needs(found) <= count => Outlook::Proved(found, criterion),
        Some(found) => Outlook::Needs(criterion.needs(found)),
        None => Outlook::Open,
    }
}
