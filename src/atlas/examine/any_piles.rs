//! The finding for three piles and more, and for one pile with a memory, a block or two players.

use super::proofs::{Attempt, described};
use super::{Clock, is_within_reach, one_pile};
use crate::Result;
use crate::atlas::digest::Digest;
use crate::atlas::finding::{Certainty, Finding, Kind};
use crate::heaps::RuleSet;
use crate::rules::{counted, names};

/// Logs store samples below these sides, for three piles and on, so they cannot change.
const SAMPLE_SIDES: [usize; 6] = [48, 16, 8, 6, 5, 4];
/// A guess starts from at most this side, and from a larger one if that holds few P-positions.
const GUESSED_SIDE: usize = 100;
const FEW_POSITIONS: usize = 200;
/// The shares of the time at which the sample and the prover must be done. A guess has the rest.
const SAMPLE_ENDS: f64 = 0.25;
const PROOF_ENDS: f64 = 0.6;

pub(super) fn examine(game: &RuleSet, clock: &Clock) -> Result<Finding> {
    let sample = clock.attempt(SAMPLE_ENDS, || sample(game)).ok().flatten();
    let attempt = Attempt::new(game, clock, PROOF_ENDS, |prover| prover.prove())?;
    let finding = match attempt.with_automaton() {
        Some(proof) => described(proof)?,
        None => {
            let guessed = clock.attempt(1.0, || guess(game)).unwrap_or_else(|stopped| *stopped);
            Finding { is_open: guessed.is_open || attempt.is_possible(), ..guessed }
        }
    };
    Ok(Finding { sample, ..finding })
}

fn sample(game: &RuleSet) -> Result<Option<Digest>> {
    if game.piles() == 1 {
        return one_pile::sample(game);
    }
    let side = SAMPLE_SIDES[game.piles() - 3];
    if !is_within_reach(game, side) {
        return Ok(None);
    }
    Ok(Some(Digest::of(&counted(game.piles()), game.positions(side)?.iter().flatten().copied())))
}

fn guess(game: &RuleSet) -> Result<Finding> {
    let usual = game.usual_bound(0)?;
    let mut positions = game.positions(GUESSED_SIDE.min(usual))?;
    if positions.len() < FEW_POSITIONS {
        positions = game.positions(usual)?;
    }
    let rules = game.to_string();
    let side = positions.below();
    let formula = |pile: &String| Some(positions.guess_column(pile).ok()?.best()?.to_string());
    let formulas: Option<Vec<String>> = names::columns(game.piles()).iter().map(formula).collect();
    let finding = match formulas.filter(|_| is_within_reach(game, side)) {
        Some(formulas) => Finding {
            statements: formulas.clone(),
            ..Finding::new(Kind::Formula, Certainty::Checked, formulas.join("; "))
        },
        None => Finding::new(Kind::NothingFound, Certainty::Unknown, ""),
    };
    Ok(finding.found_by(&["guess", "--rules", &rules, "--below", &side.to_string()]))
}
