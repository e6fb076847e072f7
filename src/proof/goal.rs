//! A statement to decide about a game whose automaton is proved. A proof trusts this file.

use super::drift::Drift;
use super::layer::Layer;
use super::summary::Summary;
use super::theory::Theory;
use crate::Result;
use crate::automata::{Decider, Effort, Formula, Var};
use crate::condition::{Claim, SyntaxError};
use crate::conjecture::{Verdict, Witness};
use crate::error::{excerpt, invalid};
use crate::logic::{Translator, variable_of};
use crate::rules::names;
use itertools::Itertools;

#[derive(Clone)]
pub(super) enum Goal {
    Claim {
        /// What a certificate stores: the text that was read, on one line. It is never shown.
        text: String,
        claim: Claim,
    },
    Summary {
        summary: Summary,
        claim: Claim,
    },
    /// The layer of another game has the same squares.
    Same(Layer),
    /// The rows keep near a line. This is no sentence that automata decide.
    Drift(Drift),
}

impl Goal {
    pub fn parse(written: &str, layer: &Layer) -> Result<Goal> {
        let claim = read_claim(written, layer)?;
        Ok(Goal::Claim { text: written.split_whitespace().join(" "), claim })
    }

    pub fn of_summary(summary: Summary, layer: &Layer) -> Result<Goal> {
        Ok(Goal::Summary { claim: read_claim(&summary.claim(), layer)?, summary })
    }

    /// Whether it speaks of xₙ or yₙ.
    pub fn has_rows(&self) -> bool {
        match self {
            Goal::Claim { claim, .. } => claim.has_rows(),
            Goal::Drift(_) => true,
            Goal::Summary { .. } | Goal::Same(_) => false,
        }
    }

    /// The free variables, with their names.
    pub fn variables(&self) -> Vec<(Var, String)> {
        match self {
            Goal::Claim { claim, .. } | Goal::Summary { claim, .. } => {
                claim.free.iter().map(|(place, name)| (variable_of(*place), name.clone())).collect()
            }
            Goal::Same(other) => {
                other.piles().iter().copied().zip(names::columns(other.game().piles())).collect()
            }
            Goal::Drift(_) => Vec::new(),
        }
    }

    /// The values of the free variables that break the goal, if it is a sentence.
    pub fn violation(&self, theory: &Theory, effort: &Effort) -> Result<Option<Formula>> {
        Ok(match self {
            Goal::Claim { claim, .. } | Goal::Summary { claim, .. } => {
                Some(Translator::knowing(&theory.vocabulary(), effort).violation(claim)?)
            }
            Goal::Same(other) => Some(theory.differences(other, effort)?),
            Goal::Drift(_) => None,
        })
    }

    /// A sentence is proved or refuted. The theory must hold all that the goal speaks of.
    pub fn decide(&self, theory: &Theory, effort: &Effort) -> Result<Verdict> {
        if let Goal::Drift(stated) = self {
            return Ok(if Drift::of(theory, effort)?.is_some_and(|drift| drift.implies(stated)) {
                Verdict::Proved {
                    reason: "each transition of the rows' automaton keeps the bounds".into(),
                }
            } else {
                Verdict::Unknown {
                    reason: "the automaton of the rows does not give these bounds".into(),
                }
            });
        }
        if let Goal::Summary { summary, .. } = self
            && !summary.has_right_count(theory, effort)?
        {
            return Ok(Verdict::refuted(Witness::Values(Vec::new()), "the count is wrong"));
        }
        let (variables, names): (Vec<Var>, Vec<String>) = self.variables().into_iter().unzip();
        let violation = self.violation(theory, effort)?.expect("all other goals are sentences");
        let Some(values) =
            Decider::new(&theory.system, effort).least_solution(&violation, &variables)?
        else {
            return Ok(Verdict::Proved {
                reason: "the automaton of its counterexamples accepts nothing".into(),
            });
        };
        let reason = match self {
            Goal::Same(_) => "this is the first position on which the games differ",
            _ if names.is_empty() => "the claim is false",
            _ => "this is the least counterexample",
        };
        Ok(Verdict::refuted(Witness::Values(names.into_iter().zip(values).collect()), reason))
    }
}

fn read_claim(text: &str, layer: &Layer) -> Result<Claim> {
    Claim::parse(text, layer.arena().shape()).map_err(|SyntaxError { at, problem }| {
        let place = format!("the claim at character {}", text[..at].chars().count() + 1);
        match excerpt(&text[at..]) {
            rest if rest.is_empty() => invalid!("{place}, where it ends: {problem}"),
            rest => invalid!("{place}, `{rest}`: {problem}"),
        }
    })
}
