//! The prover's part in a finding.

use super::Clock;
use crate::atlas::digest::Digest;
use crate::atlas::finding::{Certainty, Finding, Identity, Kind};
use crate::heaps::RuleSet;
use crate::proof::{Gist, Proof, Prover};
use crate::{Error, Result};
use itertools::Itertools;

/// The prover keeps its own time, and then returns what it has. It is stopped only this much later.
const GRACE: f64 = 0.25;

pub(super) enum Attempt {
    /// A search has ended, with or without an automaton.
    Made(Box<Proof>),
    OutOfTime,
    /// The rules are not linear, or piles split.
    Impossible,
}

impl Attempt {
    /// Lets the prover run until this share of the time is over.
    pub fn new(
        game: &(impl Clone + Into<RuleSet>),
        clock: &Clock,
        share: f64,
        ask: impl FnOnce(Prover) -> Result<Proof>,
    ) -> Result<Attempt> {
        let game: RuleSet = game.clone().into();
        if !Prover::takes(&game) {
            return Ok(Attempt::Impossible);
        }
        let Ok(prover) = Prover::new(&game).seconds(clock.left_until(share).as_secs_f64()) else {
            return Ok(Attempt::OutOfTime);
        };
        let proof = clock.until(share + GRACE, || ask(prover))?;
        Ok(proof.map_or(Attempt::OutOfTime, |proof| Attempt::Made(proof.into())))
    }

    pub fn with_automaton(&self) -> Option<&Proof> {
        match self {
            Attempt::Made(proof) if proof.states().is_some() => Some(proof),
            Attempt::Made(_) | Attempt::OutOfTime | Attempt::Impossible => None,
        }
    }

    /// The finding of a search that has proved bounds, and no automaton.
    pub fn as_bounded(&self) -> Result<Option<Finding>> {
        let proof = match self {
            Attempt::Made(proof) if proof.has_bounds_alone() => proof,
            Attempt::Made(_) | Attempt::OutOfTime | Attempt::Impossible => return Ok(None),
        };
        let bounds = proof.theorems().iter().filter(|theorem| theorem.gist == Gist::Bounds);
        let formula = bounds.map(|theorem| theorem.statement()).take(2).join("; ");
        let finding = Finding::new(Kind::Bounded, Certainty::Proved, formula);
        with_theorems(finding.found_by(&["bounds", &proof.game().to_string()]), proof).map(Some)
    }

    pub fn is_possible(&self) -> bool {
        !matches!(self, Attempt::Impossible)
    }
}

/// The best of what a proof says.
pub(super) fn described(proof: &Proof) -> Result<Finding> {
    let stating = |gists: &[Gist]| {
        let theorems = proof.theorems().iter().filter(|theorem| gists.contains(&theorem.gist));
        theorems.map(|theorem| theorem.statement()).collect_vec()
    };
    let has = |gist| !stating(&[gist]).is_empty();
    let (kind, gists): (Kind, &[Gist]) = if has(Gist::Known) {
        (Kind::Known, &[Gist::Known])
    } else if has(Gist::Finite) {
        (Kind::Finite, &[Gist::Finite])
    } else if has(Gist::Periodic) {
        (Kind::Periodic, &[Gist::Periodic])
    } else if stating(&[Gist::Coordinate]).len() == proof.game().piles() {
        (Kind::Formula, &[Gist::Coordinate])
    } else if has(Gist::Mex) {
        (Kind::Formula, &[Gist::Coordinate, Gist::Mex])
    } else {
        (Kind::Automaton, &[Gist::Coordinate, Gist::Digits, Gist::Shift, Gist::Bounds])
    };
    let finding = Finding::new(kind, Certainty::Proved, stating(gists).join("; "));
    with_proof(finding.found_by(&["prove", &proof.game().to_string()]), proof)
}

/// Adds a proof's automaton, theorems and certificate.
pub(super) fn with_proof(mut finding: Finding, proof: &Proof) -> Result<Finding> {
    let automaton = proof.automaton()?;
    let accepting = (0..automaton.states()).map(|state| i64::from(automaton.is_accepting(state)));
    let transitions = automaton.transitions().into_iter().flat_map(|step| {
        // Logs store these digests, with three digits for fewer piles too.
        let digits = step.digits().into_iter().take(automaton.piles().max(3)).map(i64::from);
        [step.from as i64].into_iter().chain(digits).chain([step.to as i64])
    });
    let numbers = [automaton.states() as i64].into_iter().chain(accepting).chain(transitions);
    let basis = Digest::of(&proof.numeration().unwrap_or_default(), [automaton.piles() as i64]);
    finding.identity.get_or_insert(Identity { basis, form: Digest::of("automaton", numbers) });
    finding.states = Some(automaton.states() as u64);
    with_theorems(finding, proof)
}

fn with_theorems(mut finding: Finding, proof: &Proof) -> Result<Finding> {
    let proved = proof.theorems().iter().filter(|theorem| theorem.verdict().is_proved());
    finding.statements.extend(proved.map(|theorem| theorem.statement().to_owned()));
    finding.statements.extend(proof.notes());
    let certificate = serde_json::from_str(&proof.certificate()?.to_string());
    finding.certificate = certificate.map_err(|error| Error::Library(error.to_string()))?;
    Ok(finding)
}
