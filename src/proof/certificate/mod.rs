//! All that decides a proof again, with no solver and no learner.

mod json;

use super::band::{Band, Grounds, Leaper};
use super::goal::Goal;
use super::layer::Layer;
use super::prover::{DEFAULT_TIME, duration, within_limits};
use super::theory::{Fact, Need, Theory};
use super::{Proof, Theorem};
use crate::Result;
use crate::automata::{Automaton, Builder, Effort, Letter, StateId, System};
use crate::conjecture::Verdict;
use crate::error::excerpt;
use itertools::Itertools;
use std::fmt;
use std::sync::Arc;

/// The rules, the numeration, the automata and the claims of a proof. It prints as JSON.
///
/// ```
/// use mexlab::prelude::*;
/// use mexlab::proof::Certificate;
///
/// let json = Queen::wythoff(2)?.prove()?.certificate()?.to_string();
/// assert!(json.parse::<Certificate>()?.verify()?.verdict().is_proved());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Certificate {
    layer: Layer,
    claims: Vec<Goal>,
    basis: Basis,
}

#[derive(Clone)]
enum Basis {
    Automata(Automata),
    Band(Grounds),
}

#[derive(Clone)]
struct Automata {
    system: System,
    facts: Vec<(Need, Vec<Table>)>,
    descriptions: Vec<Goal>,
}

/// An automaton as a certificate has it: not yet known to be minimal, or even a set of numbers.
#[derive(Clone)]
struct Table {
    tracks: usize,
    /// For each state: whether it accepts, and its edges.
    states: Vec<(bool, Vec<Edge>)>,
}

/// A digit for each track, and a target.
type Edge = (Vec<u8>, StateId);

impl Proof {
    /// All that `verify` needs to decide this proof again. A claim that automata did not decide is
    /// left out.
    pub fn certificate(&self) -> Result<Certificate> {
        let decided = self.theorems[..self.claim_count()].iter().filter(|it| it.is_decided);
        let basis = match &self.band {
            Some(band) => Basis::Band(band.grounds().clone()),
            None => Basis::Automata(self.automata()?),
        };
        let claims = decided.filter_map(|theorem| theorem.goal.clone()).collect();
        Ok(Certificate { layer: self.layer.clone(), claims, basis })
    }

    fn automata(&self) -> Result<Automata> {
        let theory = self.theory()?;
        let stored = |fact: &Fact| {
            (fact.need.clone(), fact.sets.iter().map(|set| Table::of(&set.automaton)).collect())
        };
        Ok(Automata {
            system: theory.system.clone(),
            facts: theory.facts().iter().map(stored).collect(),
            descriptions: self.without_claims().iter().filter_map(|it| it.goal.clone()).collect(),
        })
    }
}

impl Certificate {
    /// Decides everything in it again, within a minute. If an automaton or a description fails, the
    /// verdict is unknown and says where. A claim gets its own verdict.
    pub fn verify(&self) -> Result<Proof> {
        self.verify_within(DEFAULT_TIME.as_secs_f64())
    }

    /// Like [`verify`](Certificate::verify), within so many seconds.
    pub fn verify_within(&self, seconds: f64) -> Result<Proof> {
        let time = duration(seconds)?;
        let effort = Effort::new(time);
        let layer = self.layer.clone();
        match &self.basis {
            Basis::Automata(stored) => Ok(match with_reason(self.decide(stored, &effort))? {
                Ok((theory, theorems)) => Proof::new(layer, Some(theory), theorems, time),
                Err(reason) => {
                    let theorems = vec![Theorem::of_no_automaton(&layer, reason)];
                    Proof::new(layer, None, theorems, time)
                }
            }),
            Basis::Band(grounds) => {
                let band = match Leaper::of(&layer)? {
                    Ok(game) => Band::verify(&game, grounds, &effort),
                    Err(fault) => Ok(Err(fault)),
                };
                Ok(self.with_consequences(Proof::of_band(layer, with_reason(band)?, time)?))
            }
        }
    }

    fn with_consequences(&self, mut proof: Proof) -> Proof {
        let Some(band) = &proof.band else { return proof };
        for (place, goal) in self.claims.iter().enumerate() {
            let reason = "it is not shown to follow from the bounds".into();
            let verdict = goal.by_band(band).unwrap_or(Verdict::Unknown { reason });
            proof.theorems.insert(place, Theorem::of(goal.clone(), &self.layer, verdict));
        }
        proof
    }

    /// The inner error says what is false.
    fn decide(
        &self,
        stored: &Automata,
        effort: &Effort,
    ) -> Result<Result<(Theory, Vec<Theorem>), String>> {
        let mut theory = Theory::new(self.layer.clone(), stored.system.clone());
        for ((need, tables), number) in stored.facts.iter().zip(1..) {
            let automata: Vec<Arc<Automaton>> =
                tables.iter().map(|table| table.minimised(effort)).try_collect()?;
            let failure = match need {
                Need::Rows(layer) if *layer == self.layer => {
                    theory.adopt_any_rows(&automata, effort)?
                }
                _ => theory.adopt(need.clone(), &automata, effort)?,
            };
            if let Some(failure) = failure {
                return Ok(Err(format!("for its set {number}, {failure}")));
            }
        }
        let mut theorems = vec![Theorem::of_automaton(&theory)?];
        let decided = |goal: &Goal| {
            goal.decide(&theory, effort)
                .map(|verdict| Theorem::of(goal.clone(), &self.layer, verdict))
        };
        for goal in &stored.descriptions {
            let theorem = decided(goal)?;
            if !theorem.verdict.is_proved() {
                return Ok(Err(format!(
                    "`{}` is {}",
                    excerpt(&theorem.statement),
                    theorem.verdict
                )));
            }
            theorems.push(theorem);
        }
        for (place, goal) in self.claims.iter().enumerate() {
            theorems.insert(place, decided(goal)?);
        }
        Ok(Ok((theory, theorems)))
    }
}

/// Tells a certificate that is false from a verification that met a limit.
fn with_reason<T>(outcome: Result<Result<T, String>>) -> Result<Result<T, String>> {
    Ok(match within_limits(outcome)? {
        Ok(outcome) => outcome.map_err(|fault| format!("the certificate fails: {fault}")),
        Err(limit) => Err(format!("the verification was not finished: {limit}")),
    })
}

impl Table {
    fn of(automaton: &Automaton) -> Table {
        let edges = |state| {
            automaton
                .edges(state)
                .iter()
                .map(|edge| (edge.letter.digits(automaton.tracks()), edge.target))
        };
        Table {
            tracks: automaton.tracks(),
            states: automaton
                .states()
                .map(|state| (automaton.is_accepting(state), edges(state).collect()))
                .collect(),
        }
    }

    fn minimised(&self, effort: &Effort) -> Result<Arc<Automaton>> {
        let mut builder = Builder::new(self.tracks, effort);
        for (is_accepting, edges) in &self.states {
            edges
                .iter()
                .try_for_each(|(digits, target)| builder.edge(Letter::of(digits), *target))?;
            builder.finish_state(*is_accepting)?;
        }
        builder.minimised(effort).map(Arc::new)
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Certificate({}, value {})", self.layer.game(), self.layer.value())
    }
}
