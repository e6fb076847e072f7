//! How to get from a guess for a game to a proof.

use super::formula::Formula;
use super::formula_text::MOST_TERMS_WRITTEN;
use super::guess::Origin;
use super::{Conjecture, Guess, Pattern, Status};
use crate::queen::QueenGame;

impl Conjecture {
    /// The text that the prover takes for this conjecture.
    pub(crate) fn as_claim(&self) -> String {
        match &self.formula {
            Formula::Beams { union, .. } => union.claim(),
            _ => self.to_string(),
        }
    }

    /// Whether the prover's language can say it, which has sums and floors of x and y but no
    /// products.
    fn is_claim(&self) -> bool {
        match &self.formula {
            _ if self.name == "a" => false,
            Formula::Floor(_) | Formula::Mex { .. } | Formula::Beams { .. } => true,
            Formula::Polynomial { coefficients, .. } => coefficients.len() <= 2,
            Formula::Periodic { pattern, .. } => pattern.len() <= MOST_TERMS_WRITTEN,
            Formula::Recurrence { initial, .. } => initial.len() <= MOST_TERMS_WRITTEN,
            Formula::Substitution { .. } | Formula::Coding { .. } => true,
            Formula::Automaton(_) | Formula::Digits { .. } => true,
        }
    }
}

impl Guess {
    /// The last line of the report for a game.
    pub(super) fn advice(&self) -> Option<String> {
        let Origin { game, is_half, value, .. } = self.origin.as_ref()?;
        if game.arena().nonlinear_part().is_some() {
            return Some(
                "The prover takes only linear rules, so test this on more P-positions instead."
                    .into(),
            );
        }
        // The prover numbers only the rows with x ≤ y of a symmetric game.
        let claims = self
            .conjectures()
            .iter()
            .filter(|conjecture| conjecture.is_claim() && *is_half == game.is_symmetric());
        let claim = claims.map(Conjecture::as_claim).next().or_else(|| self.pattern()?.claim());
        let option = if *value > 0 { format!(" --value {value}") } else { String::new() };
        let command = format!("mexlab prove '{game}'{option}");
        Some(match (claim, self.pattern(), self.status()) {
            (Some(claim), ..) => format!("To prove it: {command} --claim '{claim}'"),
            (None, Some(Pattern::SameAs { game: other, shift: [0, 0], .. }), _) if *value == 0 => {
                format!("To prove it: {command} --same-as '{other}'")
            }
            (None, _, Status::NoFormula) => {
                format!("The prover may still find an automaton: {command}")
            }
            (None, ..) if *value > 0 => format!("To prove an automaton for them: {command}"),
            (None, ..) => format!("To prove an automaton for the P-positions: {command}"),
        })
    }
}
