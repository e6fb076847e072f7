//! Runs a search within its time, and turns what it finds into a [`Proof`].

use super::describe::Describer;
use super::goal::Goal;
use super::layer::Layer;
use super::search::Search;
use super::theory::Theory;
use super::{Proof, Theorem, refute};
use crate::Result;
use crate::automata::{Effort, System};
use crate::conjecture::{Conjecture, Verdict};
use crate::error::invalid;
use crate::heaps::RuleSet;
use crate::queen::{MoveChange, Queen};
use std::time::Duration;

pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Once small numbers have refuted a claim, automata can only find a smaller witness. That is worth
/// this much time.
const TIME_AFTER_REFUTATION: Duration = Duration::from_secs(5);

/// Something to prove or refute about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// A statement such as `Y(n) = X(n) + n`, or a formula as `guess` prints it.
    Text(String),
    /// This game has the same P-positions.
    SameAs(RuleSet),
    /// In a game of two piles, these moves can be added without changing the P-positions.
    CanAdd(Queen),
    /// In a game of two piles, these moves can be taken away without changing the P-positions.
    CanRemove(Queen),
}

/// The settings of a search for a proof.
///
/// ```
/// use mexlab::prelude::*;
/// use mexlab::proof::{Claim, Prover};
///
/// let prover = Prover::new(&Queen::wythoff(1)?).seconds(30.0)?;
/// assert!(prover.claim(Claim::CanAdd(Queen::leap(1, 3)?))?.verdict().is_proved());
/// assert!(!prover.claim(Claim::CanRemove(Queen::leap(1, 1)?))?.verdict().holds());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Prover {
    game: RuleSet,
    value: usize,
    time: Duration,
    system: Option<System>,
    describes: bool,
}

impl From<&str> for Claim {
    fn from(text: &str) -> Claim {
        Claim::Text(text.into())
    }
}

impl From<String> for Claim {
    fn from(text: String) -> Claim {
        Claim::Text(text)
    }
}

impl From<&String> for Claim {
    fn from(text: &String) -> Claim {
        Claim::Text(text.clone())
    }
}

impl From<&Conjecture> for Claim {
    fn from(conjecture: &Conjecture) -> Claim {
        Claim::Text(conjecture.as_claim())
    }
}

impl Claim {
    fn goal(&self, layer: &Layer) -> Result<Goal> {
        let other = match self {
            Claim::Text(text) => return Goal::parse(text, layer),
            Claim::SameAs(other) => layer.in_game(other.clone()),
            Claim::CanAdd(moves) => {
                layer.in_game(layer.queen()?.with_moves(moves, MoveChange::Added)?)
            }
            Claim::CanRemove(moves) => {
                layer.in_game(layer.queen()?.with_moves(moves, MoveChange::Removed)?)
            }
        };
        other.map(Goal::Same)
    }
}

pub(super) fn duration(seconds: f64) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| invalid!("the time must be a positive number of seconds, not {seconds}"))
}

impl Prover {
    /// A search for the P-positions, in any numeration, for at most a minute.
    pub fn new(game: &(impl Clone + Into<RuleSet>)) -> Prover {
        Prover {
            game: game.clone().into(),
            value: 0,
            time: DEFAULT_TIME,
            system: None,
            describes: true,
        }
    }

    /// Whether the rules are linear, and no pile splits.
    pub(crate) fn takes(game: &RuleSet) -> bool {
        Layer::new(game.clone(), 0).is_ok()
    }

    /// Takes the squares of this Grundy value in place of the P-positions.
    pub fn value(self, value: usize) -> Prover {
        Prover { value, ..self }
    }

    /// Sets the time after which the verdict is unknown.
    pub fn seconds(self, seconds: f64) -> Result<Prover> {
        Ok(Prover { time: duration(seconds)?, ..self })
    }

    /// Searches in this numeration alone: a recurrence such as `2,1`, or a substitution such as
    /// `0->01;1->12;2->201`.
    pub fn numeration(self, numeration: &str) -> Result<Prover> {
        Ok(Prover { system: Some(numeration.parse()?), ..self })
    }

    /// Stops at the automaton, with no search for formulas. That is all that exact play needs.
    pub fn automaton_only(self) -> Prover {
        Prover { describes: false, ..self }
    }

    /// Finds and proves the automaton, and then the best formulas that it can.
    pub fn prove(&self) -> Result<Proof> {
        self.run(None)
    }

    /// Finds and proves the automaton, and decides a claim within the same time.
    pub fn claim(&self, claim: impl Into<Claim>) -> Result<Proof> {
        self.run(Some(&claim.into()))
    }

    fn run(&self, claim: Option<&Claim>) -> Result<Proof> {
        let layer = Layer::new(self.game.clone(), self.value)?;
        let goal = claim.map(|claim| claim.goal(&layer)).transpose()?;
        let effort = Effort::new(self.time);
        let refutation = goal.as_ref().and_then(|goal| refute::by_data(&layer, goal, &effort));
        if refutation.is_some() {
            effort.shorten_to(TIME_AFTER_REFUTATION);
        }

        let mut search = Search { effort: &effort, attempts: Vec::new() };
        let (theory, theorem) = match within_limits(search.theory(&layer, self.system.as_ref()))? {
            Ok(theory) => (Some(theory.clone()), Theorem::of_automaton(&theory)?),
            Err(reason) => (None, Theorem::of_no_automaton(&layer, reason)),
        };
        let mut proof =
            Proof { layer, theory, theorems: vec![theorem], attempts: Vec::new(), time: self.time };
        match (goal, &mut proof.theory) {
            (Some(goal), _) => {
                let theorem = decide(&mut proof, goal, &mut search, || refutation)?;
                proof.theorems.insert(0, theorem);
            }
            (None, Some(theory)) if self.describes => {
                proof
                    .theorems
                    .extend(Describer { theory, search: &mut search, theorems: Vec::new() }.run()?);
            }
            (None, _) => {}
        }
        Ok(Proof { attempts: search.attempts, ..proof })
    }
}

/// The proof with a claim in place of its earlier one.
pub(super) fn ask(earlier: &Proof, claim: &Claim) -> Result<Proof> {
    let goal = claim.goal(&earlier.layer)?;
    let effort = Effort::new(earlier.time);
    let mut proof = Proof { theorems: earlier.without_claim().to_vec(), ..earlier.clone() };
    let attempts = if proof.theory.is_some() { Vec::new() } else { earlier.attempts.clone() };
    let mut search = Search { effort: &effort, attempts };
    // The search of small numbers has a limit of its own, so it can follow a decision that ran out.
    let has_other_rows = |theory: &Theory| theory.has_half_rows != theory.main.is_listed_by_half();
    let by_data = || match &earlier.theory {
        Some(theory) if has_other_rows(theory) => None,
        Some(_) | None => refute::by_data(&earlier.layer, &goal, &Effort::new(earlier.time)),
    };
    let theorem = decide(&mut proof, goal.clone(), &mut search, by_data)?;
    proof.theorems.insert(0, theorem);
    Ok(Proof { attempts: search.attempts, ..proof })
}

fn decide(
    proof: &mut Proof,
    goal: Goal,
    search: &mut Search,
    by_data: impl FnOnce() -> Option<Verdict>,
) -> Result<Theorem> {
    let decided = match &mut proof.theory {
        Some(theory) => within_limits(
            search.prepare(theory, &goal).and_then(|()| goal.decide(theory, search.effort)),
        )?,
        None => Err("no automaton was proved for the game".into()),
    };
    let is_decided = decided.is_ok();
    let verdict = decided.unwrap_or_else(|reason| by_data().unwrap_or(Verdict::Unknown { reason }));
    Ok(Theorem { is_decided, ..Theorem::of(goal, &proof.layer, verdict) })
}

/// Meeting a limit is no error of the prover's, but the reason for its verdict.
pub(super) fn within_limits<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(error) if error.is_limit() => Ok(Err(error.to_string())),
        Err(error) => Err(error),
    }
}
