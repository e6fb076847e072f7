//! When a repetition of Grundy values is a proof. A "proved" rests on this file.

use super::taking;
use crate::condition::{Bounds, FOREVER, Path};
use crate::conjecture::{Period, Repetition, Verdict, grouped, least_repetition};
use crate::rules::{Phase, Splitting, names};
use num_integer::Integer;
use std::fmt;

/// What is known of the period of one pile's Grundy values. It prints as a sentence, and is a table
/// of one row.
///
/// ```
/// use mexlab::prelude::*;
///
/// let kayles = heaps::OnePile::new("octal:.77")?.period()?;
/// assert!(kayles.verdict.is_proved());
/// assert_eq!(kayles.period.map(|found| (found.preperiod, found.period)), Some((71, 12)));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeapPeriod {
    /// The least period and pre-period, unless none showed.
    pub period: Option<Period>,
    /// Proved or checked; unknown if no period showed.
    pub verdict: Verdict,
    /// How many values were computed.
    pub count: usize,
    pub(crate) rules: String,
}

/// A theorem by which a long enough repetition goes on for ever.
#[derive(Clone, Copy)]
pub(super) enum Criterion {
    /// Guy and Smith: in an octal game that takes at most t counters, G(n + p) = G(n) for e ≤ n <
    /// 2e + p + t, with e ≥ 1, implies the same for all n ≥ e. Each later split has a part that can
    /// lose or gain a period.
    GuySmith { largest_amount: usize },
    /// From the pile `steady_from` on, the same amounts can be taken, and none is over `width`. So
    /// the last `width` values decide the next. Under `pass`, the value after the pass has a say
    /// too, and has this period.
    Window { width: usize, steady_from: usize, outer_period: usize },
}

impl Criterion {
    pub fn of_splitting(rules: &Splitting) -> Option<Criterion> {
        rules.is_octal().then(|| Criterion::GuySmith { largest_amount: rules.largest_amount() })
    }

    /// The criterion, if the values so far reach the piles for which it holds.
    pub fn of_taking(solver: &taking::Solver) -> Option<Criterion> {
        let count = solver.values().len();
        let width = largest_amount(solver, count)?;
        let steady_from = steady_from(solver.rules(), width, count)?;
        let plain = Criterion::Window { width, steady_from, outer_period: 1 };
        let Some(after_pass) = solver.values_after_pass() else { return Some(plain) };
        let Repetition { preperiod, period } = plain.proved_in(after_pass)?;
        Some(Criterion::Window {
            width,
            steady_from: steady_from.max(preperiod),
            outer_period: period,
        })
    }

    /// How many values must show a repetition to prove it.
    pub fn needs(self, Repetition { preperiod, period }: Repetition) -> usize {
        match self {
            Criterion::GuySmith { largest_amount } => {
                2 * preperiod.max(1) + 2 * period + largest_amount
            }
            Criterion::Window { width, steady_from, outer_period } => {
                (preperiod + width).max(steady_from) + period.lcm(&outer_period)
            }
        }
    }

    pub fn proved_in<T: Copy + PartialEq>(self, values: &[T]) -> Option<Repetition> {
        least_repetition(
            values.len(),
            |pile| values[pile],
            |found| self.needs(found) <= values.len(),
        )
    }

    pub fn reason(self, found: Repetition) -> String {
        let last = grouped(self.needs(found) as u64 - 1);
        match self {
            Criterion::GuySmith { .. } => {
                format!(
                    "the values repeat up to pile {last}, which suffices by Guy and Smith's theorem"
                )
            }
            Criterion::Window { width, .. } => {
                let width = grouped(width as u64);
                format!(
                    "no move takes more than {width}, and a window of that many values recurs \
                     by pile {last}"
                )
            }
        }
    }
}

/// The most that a move can take, at least 1, if that is below `count`.
fn largest_amount(solver: &taking::Solver, count: usize) -> Option<usize> {
    let (mut amount, mut largest) = (1, 1);
    while amount <= count as i64 {
        let run = solver
            .possible_steps()
            .run(&Path { start: [0, amount], stride: [0, 1] }, FOREVER)
            .ok()?;
        if run.length == FOREVER {
            return (!run.holds).then_some(largest as usize);
        }
        amount = amount.checked_add(run.length)?;
        if run.holds {
            largest = amount - 1;
        }
    }
    None
}

/// A pile up to `count`, and over `width`, from which on no amount depends on the pile.
fn steady_from(rules: &Phase, width: usize, count: usize) -> Option<usize> {
    let legal = rules.legal_taking();
    let amount = names::amounts(1);
    if legal.comparisons().iter().all(|comparison| comparison.speaks_only_of(&amount)) {
        return Some(width);
    }
    let is_steady = |&pile: &usize| {
        let answer =
            |amount| legal.throughout(&[Bounds::from(pile as i64), Bounds::new(amount, amount)]);
        (1..=width as i64).all(|amount| answer(amount).is_some())
    };
    let doubling = std::iter::successors(Some(width + 1), |pile| Some(2 * pile));
    doubling.take_while(|&pile| pile <= count).find(is_steady)
}

impl HeapPeriod {
    pub(crate) fn formula(&self) -> Option<String> {
        let Period { preperiod, period, saltus } = self.period?;
        let rise = if saltus == 0 { String::new() } else { format!(" + {saltus}") };
        Some(format!("G(n + {period}) = G(n){rise} for n ≥ {preperiod}"))
    }
}

impl fmt::Display for HeapPeriod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.formula() {
            Some(formula) => write!(f, "{}: {formula}; {}", self.rules, self.verdict),
            None => write!(f, "{}: {}", self.rules, self.verdict),
        }
    }
}
