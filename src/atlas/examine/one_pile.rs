//! The finding for one pile. Where piles split, positions are sums, so it takes equal Grundy values
//! for two games to have the same P-positions.

use super::proofs::{Attempt, described, with_proof};
use super::{Clock, is_within_reach};
use crate::Result;
use crate::atlas::digest::Digest;
use crate::atlas::finding::{Certainty, Finding, Identity, Kind};
use crate::conjecture::{Period, Repetition, least_repetition};
use crate::heaps::{HeapPeriod, OnePile, RuleSet};

/// Logs store samples of so many piles, so it cannot change.
const SAMPLE_PILES: usize = 4096;
/// The search for a period grows by a factor, up to a last count.
const GROWTH: usize = 4;
const MOST_PILES: usize = 1 << 26;
/// A period that no theorem proves ends the search once the values are so many times as long,
/// and at least so many. A condition may change the game late, with no large number to show it.
const SETTLING: usize = 64;
const LEAST_SETTLED: usize = 1 << 20;
/// The share of the time after which the prover takes over, if it can.
const PERIOD_ENDS: f64 = 0.5;

pub(super) fn examine(game: &OnePile, clock: &Clock) -> Result<Finding> {
    let share = if game.splits() { 1.0 } else { PERIOD_ENDS };
    let sample = clock.attempt(share, || sample(&game.clone().into())).ok().flatten();
    let mut finding = search(game, clock, share).unwrap_or_else(|stopped| *stopped);
    let has_period = finding.verdict == Certainty::Proved;
    let attempt = Attempt::new(game, clock, 1.0, |prover| {
        if has_period { prover.automaton_only() } else { prover }.prove()
    })?;
    match attempt.with_automaton() {
        Some(proof) if has_period => finding = with_proof(finding, proof)?,
        Some(proof) => finding = described(proof)?,
        None => finding.is_open |= !has_period && attempt.is_possible(),
    }
    Ok(Finding { sample, ..finding })
}

/// What must agree for two games to have the same P-positions.
fn marks(game: &RuleSet, count: usize) -> Result<(&'static str, Vec<i64>)> {
    let pile = game.one_pile()?;
    if pile.splits() {
        return Ok(("values", pile.grundy(count)?.iter().collect()));
    }
    let mut marks = vec![0; count];
    game.positions(count)?.iter().for_each(|piles| marks[piles[0] as usize] = 1);
    Ok(("losses", marks))
}

pub(super) fn sample(game: &RuleSet) -> Result<Option<Digest>> {
    if !is_within_reach(game, SAMPLE_PILES) {
        return Ok(None);
    }
    let (label, marks) = marks(game, SAMPLE_PILES)?;
    Ok(Some(Digest::of(label, marks)))
}

fn search(game: &OnePile, clock: &Clock, share: f64) -> Result<Finding, Box<Finding>> {
    let mut found = clock.attempt(share, || game.period_below(SAMPLE_PILES))?;
    let is_settled = |found: &HeapPeriod| {
        let is_short = |Period { preperiod, period, .. }| {
            (SETTLING * (preperiod + period)).max(LEAST_SETTLED) <= found.count
        };
        found.verdict.is_proved() || found.period.is_some_and(is_short) || found.count >= MOST_PILES
    };
    while !is_settled(&found) {
        match clock.attempt(share, || game.period_below(GROWTH * found.count)) {
            Ok(further) => found = further,
            Err(_) => break,
        }
    }
    let (rules, verdict) = (game.to_string(), Certainty::from(&found.verdict));
    let mut finding = match found.formula() {
        Some(formula) if found.period.is_some_and(|period| period.saltus != 0) => {
            Finding::new(Kind::Formula, verdict, formula)
        }
        Some(formula) => Finding::new(Kind::Periodic, verdict, formula),
        None => Finding::new(Kind::NothingFound, verdict, ""),
    };
    finding.statements.push(found.to_string());
    finding.is_open = !is_settled(&found);
    if let (Certainty::Proved, Some(period)) = (verdict, found.period) {
        // The values were found in time, so finding them again is worth as long.
        finding.identity = clock.attempt(2.0, || identity(game, period)).ok().flatten();
    }
    Ok(finding.found_by(&[
        "heap",
        &rules,
        "--period",
        "--below",
        &found.count.max(SAMPLE_PILES).to_string(),
    ]))
}

/// The marks up to the end of their own least period, which may be shorter than that of the values.
fn identity(
    game: &OnePile,
    Period { preperiod, period, saltus }: Period,
) -> Result<Option<Identity>> {
    assert_eq!(saltus, 0, "no theorem proves a period with a saltus");
    let (label, marks) = marks(&game.clone().into(), preperiod + 2 * period)?;
    // By Fine and Wilf's theorem, a shorter period of two whole periods divides theirs, and so
    // lasts.
    let lasts = |found: Repetition| found.preperiod <= preperiod && found.period <= period;
    let least = least_repetition(marks.len(), |pile| marks[pile], lasts);
    Ok(least.map(|Repetition { preperiod, period }| {
        let numbers =
            [preperiod as i64].into_iter().chain(marks[..preperiod + period].iter().copied());
        Identity { basis: Digest::of(label, []), form: Digest::of("period", numbers) }
    }))
}
