//! Computes, guesses and tries to prove one rule set, within its limits.

mod any_piles;
mod claim;
mod one_pile;
mod proofs;
mod two_piles;

use super::finding::{Certainty, Finding, Kind, Limits, Question};
use super::game::Game;
use crate::budget::{self, Budget, Stopwatch, Timing};
use crate::chopsticks::Chopsticks;
use crate::game::{Outcome, Solved};
use crate::heaps::{Family, RuleSet};
use crate::{Error, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// Data say something of rules only if they reach so many times as far as their horizon.
const REACH_PER_NUMBER: i64 = 4;

/// The time of one rule set, which its steps share.
struct Clock {
    stopwatch: Stopwatch,
    limits: Limits,
}

impl Clock {
    /// Runs a step that must end when this share of the time is over. `None` if it does not.
    fn until<T>(&self, share: f64, step: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        budget::within(self.left_until(share), step).transpose()
    }

    fn left_until(&self, share: f64) -> Duration {
        self.limits.time().mul_f64(share).saturating_sub(self.stopwatch.elapsed())
    }

    /// A step whose failure leaves the others a chance. The error is the finding if they fail too.
    fn attempt<T>(&self, share: f64, step: impl FnOnce() -> Result<T>) -> Result<T, Box<Finding>> {
        match self.until(share, step) {
            Ok(Some(result)) => Ok(result),
            Ok(None) => Err(Finding::out_of_time(self.limits).into()),
            Err(error) => Err(refusal(&error).into()),
        }
    }
}

/// It never fails: a refusal, a lack of time and a panic are findings too.
pub(super) fn examine(&Question { ref rules, ref claim, limits }: &Question) -> Finding {
    let budget = Budget::silent(limits.memory).timed_by(Timing::Processor);
    let clock = Clock { stopwatch: budget.run(Stopwatch::start), limits };
    let find = || match Game::new(rules)? {
        Game::Piles(game) => match game.family() {
            Family::One(game) => one_pile::examine(&game, &clock),
            Family::Two(game) => two_piles::examine(&game, &clock),
            Family::Three(_) | Family::Any(_) => any_piles::examine(&game, &clock),
        },
        Game::Chopsticks(rules) => chopsticks(rules, &clock),
    };
    let work = || {
        let finding = find().unwrap_or_else(|error| refusal(&error));
        claim.iter().fold(finding, |finding, claim| claim::decide(finding, rules, claim, limits))
    };
    match catch_unwind(AssertUnwindSafe(|| budget.run(work))) {
        Ok(finding) => finding,
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied());
            Finding::stopped(
                Kind::Crashed,
                format!("mexlab panicked: {}", message.unwrap_or("no message")),
            )
        }
    }
}

fn refusal(error: &Error) -> Finding {
    Finding { is_open: error.is_limit(), ..Finding::stopped(Kind::Refused, error.to_string()) }
}

fn is_within_reach(game: &RuleSet, reach: usize) -> bool {
    game.horizon() <= reach as i64 / REACH_PER_NUMBER
}

fn chopsticks(rules: Chopsticks, clock: &Clock) -> Result<Finding> {
    let Some(value) = clock.until(1.0, || rules.solution()?.value(&rules.start()?))? else {
        return Ok(Finding::out_of_time(clock.limits));
    };
    let kind = match value.outcome() {
        Outcome::Win => Kind::Win,
        Outcome::Loss => Kind::Loss,
        Outcome::Draw => Kind::Draw,
    };
    Ok(Finding {
        statements: vec![format!(
            "For the first player the start is a {value}. Every position was solved."
        )],
        command: Game::Chopsticks(rules).to_string().split(' ').map(String::from).collect(),
        ..Finding::new(kind, Certainty::Proved, value.to_string())
    })
}
