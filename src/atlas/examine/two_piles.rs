//! The finding for a queen.

use super::proofs::{Attempt, described, with_proof};
use super::{Clock, is_within_reach};
use crate::Result;
use crate::atlas::digest::Digest;
use crate::atlas::finding::{Certainty, Finding, Kind};
use crate::conjecture::{self, Pattern, Verdict, guess_game};
use crate::heaps::RuleSet;
use crate::proof::Claim;
use crate::queen::Queen;
use itertools::Itertools;

/// Logs store samples of this board, so it cannot change.
const SAMPLE_SIDE: usize = 1024;
/// The shares of the time at which the sample and the guess must be done. The prover has the rest.
const SAMPLE_ENDS: f64 = 0.25;
const GUESS_ENDS: f64 = 0.5;

/// What the data suggest, and the claim that would prove it in one step.
struct Guessed {
    finding: Finding,
    claim: Option<Claim>,
}

pub(super) fn examine(game: &Queen, clock: &Clock) -> Result<Finding> {
    let sample = clock.attempt(SAMPLE_ENDS, || sample(&game.clone().into())).ok().flatten();
    let guessed = clock.attempt(GUESS_ENDS, || guess(game));
    let guessed = guessed.unwrap_or_else(|stopped| Guessed { finding: *stopped, claim: None });
    Ok(Finding { sample, ..prove(game, guessed, clock)? })
}

fn sample(game: &RuleSet) -> Result<Option<Digest>> {
    if !is_within_reach(game, SAMPLE_SIDE) {
        return Ok(None);
    }
    Ok(Some(Digest::of("two piles", game.positions(SAMPLE_SIDE)?.iter().flatten().copied())))
}

fn prove(game: &Queen, Guessed { mut finding, claim }: Guessed, clock: &Clock) -> Result<Finding> {
    if let Some(claim) = claim {
        let attempt = Attempt::new(game, clock, 1.0, |prover| prover.claim(claim.clone()))?;
        if let Attempt::Made(proof) = &attempt {
            match proof.verdict() {
                Verdict::Proved { .. } => {
                    return with_proof(as_proved(finding, game, &claim), proof);
                }
                Verdict::Refuted { .. } => finding = nothing_found(game),
                Verdict::Checked { .. } | Verdict::Unknown { .. } => {}
            }
        }
        match attempt.with_automaton() {
            Some(proof) => finding = described(proof)?,
            None => {
                let guessed = by_definition(game, &claim)
                    .unwrap_or(Finding { is_open: attempt.is_possible(), ..finding });
                return Ok(attempt.as_bounded()?.unwrap_or(guessed));
            }
        }
    }
    let attempt = Attempt::new(game, clock, 1.0, |prover| prover.prove())?;
    match attempt.with_automaton() {
        Some(proof) => described(proof),
        None if finding.verdict == Certainty::Proved => Ok(finding),
        None => {
            let is_open = finding.is_open || attempt.is_possible();
            Ok(attempt.as_bounded()?.unwrap_or(Finding { is_open, ..finding }))
        }
    }
}

/// Rules that only spell a known game differently need no proof that they are that game.
fn by_definition(game: &Queen, claim: &Claim) -> Option<Finding> {
    let Claim::SameAs(other) = claim else { return None };
    if other.normal_form() != game.normal_form() {
        return None;
    }
    let formula = format!("These are the rules of {other}.");
    let finding = Finding::new(Kind::Known, Certainty::Proved, formula);
    Some(finding.found_by(&["compare", &game.to_string(), &other.to_string()]))
}

fn as_proved(guessed: Finding, game: &Queen, claim: &Claim) -> Finding {
    let mut finding = Finding::new(guessed.kind, Certainty::Proved, guessed.formula);
    let (option, text) = match claim {
        Claim::SameAs(other) => ("--same-as", other.to_string()),
        Claim::Text(text) => {
            finding.statements.push(finding.formula.clone());
            ("--claim", text.clone())
        }
        Claim::CanAdd(_) | Claim::CanRemove(_) => unreachable!("no guess speaks of moves"),
    };
    finding.found_by(&["prove", &game.to_string(), option, &text])
}

fn nothing_found(game: &Queen) -> Finding {
    Finding::new(Kind::NothingFound, Certainty::Unknown, "").found_by(&[
        "guess",
        "--rules",
        &game.to_string(),
    ])
}

fn guess(game: &Queen) -> Result<Guessed> {
    let mut guess = guess_game(game, "x")?;
    // A formula for x alone, such as xₙ = n, does not say where the P-positions are.
    let for_x = guess
        .best()
        .filter(|best| !matches!(best.kind(), conjecture::Kind::Mex | conjecture::Kind::Beams));
    let for_x = for_x.map(ToString::to_string);
    if for_x.is_some() {
        guess = guess_game(game, "y")?;
    }
    let (mut finding, mut claim) = (nothing_found(game), None);
    // A guess from data that end before some move has shown says nothing of this game.
    let board = game.quick_side(0)?.unwrap_or(i64::MAX).min(SAMPLE_SIDE as i64);
    let largest = guess.terms().values()?.last().copied().unwrap_or(0).max(board);
    if !is_within_reach(&game.clone().into(), largest as usize) {
        return Ok(Guessed { finding, claim });
    }
    let mut set = |kind, verdict, formula| {
        (finding.kind, finding.verdict, finding.formula) = (kind, verdict, formula)
    };
    match (guess.pattern(), guess.best()) {
        (Some(Pattern::SameAs { game: other, shift: [0, 0], .. }), _) => {
            set(Kind::Known, Certainty::Checked, format!("The P-positions are those of {other}."));
            claim = Some(Claim::SameAs(other.clone().into()));
        }
        (Some(pattern @ Pattern::Repeating { .. }), _) => {
            set(Kind::Periodic, Certainty::Checked, pattern.periods().unwrap_or_default());
            claim = pattern.claim().map(Claim::Text);
        }
        (Some(pattern @ Pattern::Finite { .. }), _) => {
            set(Kind::Finite, Certainty::Checked, pattern.to_string())
        }
        (_, Some(best)) if best.kind() == conjecture::Kind::Beams => {
            set(Kind::Beams, Certainty::Checked, best.to_string());
        }
        (_, Some(best)) => set(
            Kind::Formula,
            Certainty::Checked,
            for_x.iter().chain([&best.to_string()]).join("; "),
        ),
        (Some(pattern @ Pattern::SameAs { .. }), None) => {
            set(Kind::Known, Certainty::Checked, pattern.to_string())
        }
        (None, None) if !guess.beams().is_empty() => {
            set(Kind::Beams, Certainty::Unknown, guess.beams().iter().join("; "));
        }
        (None | Some(Pattern::DigitSums { .. } | Pattern::Shifts { .. }), None) => {}
    }
    finding.statements =
        for_x.into_iter().chain(guess.to_string().lines().map(String::from)).collect();
    Ok(Guessed { finding, claim })
}
