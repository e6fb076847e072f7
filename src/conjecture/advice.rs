//! How to get from a guess for a game to a proof.

use super::formula::Formula;
use super::formula_text::MOST_TERMS_WRITTEN;
use super::{Conjecture, Guess, Pattern, Status};
use crate::rules::RuleText;

/// The game that a guess is about, as far as its report speaks of it.
#[derive(Clone, PartialEq)]
pub(crate) struct Subject {
    pub rules: RuleText,
    pub value: usize,
    /// Whether the prover numbers the rows as the data do.
    pub has_rows: bool,
}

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
    /// What the data leave out, and how to prove the guess.
    pub(super) fn advice(&self) -> Vec<String> {
        let Some(subject) = &self.subject else { return Vec::new() };
        let shape = subject.rules.shape();
        let mut lines = Vec::new();
        if let Ok(arena) = subject.rules.arena()
            && shape.has_memory
        {
            lines.push(format!("The game starts with m = {}.", arena.first_memory()));
        }
        if shape.is_partisan {
            lines.push(
                "These are the positions that whoever starts loses. `outcomes` and a board also \
                 show who wins the others."
                    .into(),
            );
        }
        lines.push(self.way_to_a_proof(subject));
        lines
    }

    fn way_to_a_proof(&self, Subject { rules, value, has_rows }: &Subject) -> String {
        if !rules.arena().is_ok_and(|arena| arena.nonlinear_part().is_none()) {
            return "The prover takes only linear rules, so test this on more P-positions instead."
                .into();
        }
        let formula = self.conjectures().iter().find(|it| *has_rows && it.is_claim());
        let claim = formula.map(Conjecture::as_claim).or_else(|| self.pattern()?.claim());
        let twin = match self.pattern() {
            Some(Pattern::SameAs { game, shift: [0, 0], .. }) => Some(game.to_string()),
            Some(Pattern::DigitSums { modulus }) => {
                Some(format!("piles:{}+move(touched<{modulus})", rules.piles()))
            }
            Some(_) | None => None,
        };
        let option = if *value > 0 { format!(" --value {value}") } else { String::new() };
        let command = format!("mexlab prove '{rules}'{option}");
        match (claim, twin, self.status()) {
            (Some(claim), ..) => format!("To prove it: {command} --claim '{claim}'"),
            (None, Some(twin), _) if *value == 0 => {
                format!("To prove it: {command} --same-as '{twin}'")
            }
            (None, _, Status::NoFormula) => {
                format!("The prover may still find an automaton: {command}")
            }
            (None, ..) if *value > 0 => format!("To prove an automaton for them: {command}"),
            (None, ..) => format!("To prove an automaton for the P-positions: {command}"),
        }
    }
}
