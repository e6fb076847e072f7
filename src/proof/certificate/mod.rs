//! All that decides a proof again, with no solver and no learner.

mod json;

use super::goal::Goal;
use super::layer::Layer;
use super::prover::{DEFAULT_TIME, duration, within_limits};
use super::theory::{Need, Theory};
use super::{Proof, Theorem};
use crate::Result;
use crate::automata::{Automaton, Builder, Effort, Letter, StateId, System};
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
    system: System,
    facts: Vec<(Need, Vec<Table>)>,
    claims: Vec<Goal>,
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
        let theory = self.theory()?;
        let tables = |sets: &[crate::automata::Predicate]| {
            sets.iter().map(|set| Table::of(&set.automaton)).collect()
        };
        let decided = self.theorems[..self.claim_count()].iter().filter(|it| it.is_decided);
        Ok(Certificate {
            layer: self.layer.clone(),
            system: theory.system.clone(),
            facts: theory
                .facts()
                .iter()
                .map(|fact| (fact.need.clone(), tables(&fact.sets)))
                .collect(),
            claims: decided.filter_map(|theorem| theorem.goal.clone()).collect(),
            descriptions: self
                .without_claims()
                .iter()
                .filter_map(|theorem| theorem.goal.clone())
                .collect(),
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
        let unknown = |reason: String| vec![Theorem::of_no_automaton(&self.layer, reason)];
        let (theory, theorems) = match within_limits(self.decide(&Effort::new(time)))? {
            Ok(Ok((theory, theorems))) => (Some(theory), theorems),
            Ok(Err(fault)) => (None, unknown(format!("the certificate fails: {fault}"))),
            Err(limit) => (None, unknown(format!("the verification was not finished: {limit}"))),
        };
        Ok(Proof { layer: self.layer.clone(), theory, theorems, attempts: Vec::new(), time })
    }

    /// The inner error says what is false.
    fn decide(&self, effort: &Effort) -> Result<Result<(Theory, Vec<Theorem>), String>> {
        let mut theory = Theory::new(self.layer.clone(), self.system.clone());
        for ((need, tables), number) in self.facts.iter().zip(1..) {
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
        for goal in &self.descriptions {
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
        write!(
            f,
            "Certificate({}, value {}, {} sets)",
            self.layer.game(),
            self.layer.value(),
            self.facts.len()
        )
    }
}
