//! A statement to decide about a game whose automaton is proved. A proof trusts this file.

use super::band::Band;
use super::drift::Drift;
use super::layer::Layer;
use super::prose;
use super::summary::Summary;
use super::theory::Theory;
use crate::Result;
use crate::automata::{Decider, Effort, Formula, Var};
use crate::condition::{Claim, Shape, Subject, SyntaxError};
use crate::conjecture::{Verdict, Witness};
use crate::error::{excerpt, invalid};
use crate::heaps::RuleSet;
use crate::logic::{Reals, Translator, variable_of};
use crate::rules::names;
use itertools::Itertools;
use num_bigint::BigInt;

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
        let written = &prose::as_claim(written, layer).unwrap_or_else(|| written.into());
        let claim = read_claim(written, layer)?;
        Ok(Goal::Claim { text: written.split_whitespace().join(" "), claim })
    }

    pub fn of_summary(summary: Summary, layer: &Layer) -> Result<Goal> {
        Ok(Goal::Summary { claim: read_claim(&summary.claim(layer)?, layer)?, summary })
    }

    pub fn claim(&self) -> Option<&Claim> {
        match self {
            Goal::Claim { claim, .. } | Goal::Summary { claim, .. } => Some(claim),
            Goal::Same(_) | Goal::Drift(_) => None,
        }
    }

    /// The roots of each of its inequalities between real numbers.
    pub fn reals(&self) -> impl Iterator<Item = &[i64]> {
        let subjects = self.claim().into_iter().flat_map(|claim| &claim.subjects);
        subjects
            .filter_map(|it| if let Subject::Real(roots) = it { Some(&roots[..]) } else { None })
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
    pub fn violation(
        &self,
        theory: &Theory,
        reals: Reals,
        effort: &Effort,
    ) -> Result<Option<Formula>> {
        Ok(match self {
            Goal::Claim { claim, .. } | Goal::Summary { claim, .. } => {
                Some(Translator::knowing(&theory.vocabulary(), effort).violation(claim, reals)?)
            }
            Goal::Same(other) => Some(theory.differences(other, effort)?),
            Goal::Drift(_) => None,
        })
    }

    /// A sentence is proved or refuted. The theory must hold all that the goal speaks of.
    pub fn decide(&self, theory: &Theory, effort: &Effort) -> Result<Verdict> {
        if let Goal::Drift(stated) = self {
            return Ok(
                if Drift::of(theory, stated.coordinate, effort)?
                    .is_some_and(|drift| drift.implies(stated))
                {
                    Verdict::Proved {
                        reason: "the extremes were computed exactly from the automaton of the rows"
                            .into(),
                    }
                } else {
                    Verdict::Unknown {
                        reason: "the automaton of the rows does not give these bounds".into(),
                    }
                },
            );
        }
        if let Goal::Summary { summary, .. } = self
            && !summary.has_right_count(theory, effort)?
        {
            return Ok(Verdict::refuted(Witness::Values(Vec::new()), "the count is wrong"));
        }
        let names = self.variables().into_iter().map(|variable| variable.1).collect_vec();
        let (values, reals) = self.counterexample(theory, effort)?;
        let Some(values) = values else {
            return Ok(Verdict::Proved {
                reason: "the automaton of its counterexamples accepts nothing".into(),
            });
        };
        let reason = match self {
            Goal::Same(_) => "this is the first position on which the games differ",
            _ if names.is_empty() => "the claim is false",
            _ if reals == Reals::AsTheyAre => "no counterexample has fewer digits",
            _ => "this is the least counterexample",
        };
        Ok(Verdict::refuted(Witness::Values(names.into_iter().zip(values).collect()), reason))
    }

    /// The verdict proved, if it follows from the bounds.
    pub fn by_band(&self, band: &Band) -> Option<Verdict> {
        let follows = matches!(self, Goal::Claim { claim, .. } if band.implies(claim));
        follows.then(|| Verdict::Proved { reason: "it follows from the bounds".into() })
    }

    /// Extremes prove most inequalities at once. Floors decide them in any place, and give the least
    /// counterexample.
    fn counterexample(
        &self,
        theory: &Theory,
        effort: &Effort,
    ) -> Result<(Option<Vec<BigInt>>, Reals)> {
        let variables = self.variables().into_iter().map(|variable| variable.0).collect_vec();
        let least = |reals: Reals| {
            let violation = self.violation(theory, reals, effort)?.expect("it is a sentence");
            let mut decider = Decider::new(&theory.system, effort);
            // That two games never differ is far quicker to show than where they first do.
            let is_same = matches!(self, Goal::Same(_));
            if is_same && decider.some_solution(&violation, &variables)?.is_none() {
                return Ok((None, reals));
            }
            Ok((decider.least_solution(&violation, &variables)?, reals))
        };
        if self.reals().next().is_none() {
            return least(Reals::ByFloors);
        }
        let has_floors = self.reals().all(|roots| theory.has_floor(roots));
        match least(Reals::AsTheyAre) {
            Ok(found @ (Some(_), _)) if has_floors => least(Reals::ByFloors).or(Ok(found)),
            Err(_) if has_floors => least(Reals::ByFloors),
            outcome => outcome,
        }
    }
}

fn read_game(text: &str) -> Result<(String, Shape)> {
    let game = RuleSet::new(text)?;
    Ok((game.to_string(), game.text.arena()?.shape()))
}

fn read_claim(text: &str, layer: &Layer) -> Result<Claim> {
    let claim = Claim::parse(text, layer.arena().shape(), read_game).map_err(|fault| {
        let SyntaxError { at, problem } = fault;
        let at = at.min(text.trim_end().len());
        let lines = text[..at].split('\n').collect_vec();
        let column = lines[lines.len() - 1].chars().count() + 1;
        let line = if text.contains('\n') { format!("line {}, ", lines.len()) } else { "".into() };
        let place = format!("the claim at {line}character {column}");
        match excerpt(text[at..].lines().next().unwrap_or_default()) {
            rest if rest.is_empty() => invalid!("{place}, where it ends: {problem}"),
            rest => invalid!("{place}, `{rest}`: {problem}"),
        }
    })?;
    claim.subjects.iter().try_for_each(|subject| layer.of_subject(subject).map(drop))?;
    Ok(claim)
}
