//! What is known of one rule set.

use super::digest::Digest;
use crate::conjecture::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Known,
    Formula,
    Automaton,
    Bounded,
    Periodic,
    Finite,
    Beams,
    Win,
    Loss,
    Draw,
    #[serde(rename = "nothing found")]
    NothingFound,
    #[serde(rename = "out of time")]
    OutOfTime,
    Refused,
    Crashed,
}

/// A verdict without its reason. A later one is surer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Certainty {
    Unknown,
    Checked,
    Proved,
}

/// What one rule set may take.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Limits {
    pub seconds: f64,
    pub memory: u64,
}

/// What a worker is asked.
#[derive(Serialize, Deserialize)]
pub(super) struct Question {
    pub rules: String,
    pub claim: Option<String>,
    pub limits: Limits,
}

/// What became of the claim of a sweep.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Answer {
    /// `proved`, `refuted` or `unknown`.
    pub verdict: String,
    /// The counterexample, or why the verdict is unknown.
    pub witness: Option<String>,
}

/// A proved set of P-positions, in a normal form.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "[Digest; 2]")]
pub(super) struct Identity {
    /// The kind of form, such as the minimal automaton in one numeration. Within a kind, sets are
    /// equal exactly when their forms are.
    pub basis: Digest,
    pub form: Digest,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Finding {
    pub kind: Kind,
    pub verdict: Certainty,
    /// One line: the formula, or why there is none.
    pub formula: String,
    pub states: Option<u64>,
    /// Whether more time or memory might give a proof.
    #[serde(rename = "open")]
    pub is_open: bool,
    /// All that was found, as sentences.
    pub statements: Vec<String>,
    /// The words of the command that finds it again, after `mexlab`.
    pub command: Vec<String>,
    pub identity: Option<Identity>,
    /// The P-positions of a fixed board, if that is large enough for the numbers in the rules.
    pub sample: Option<Digest>,
    /// Null unless an automaton is proved.
    pub certificate: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<Answer>,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Certainty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl From<Identity> for [Digest; 2] {
    fn from(identity: Identity) -> [Digest; 2] {
        [identity.basis, identity.form]
    }
}

impl Answer {
    /// `None` if the claim is not decided.
    pub fn holds(&self) -> Option<bool> {
        (self.verdict != Answer::UNKNOWN).then_some(self.verdict == "proved")
    }

    pub const UNKNOWN: &str = "unknown";
}

impl Limits {
    pub fn time(self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or_default()
    }
}

impl Kind {
    /// Whether the rule set could be computed at all.
    pub fn is_computed(self) -> bool {
        !matches!(self, Kind::OutOfTime | Kind::Refused | Kind::Crashed)
    }
}

impl From<&Verdict> for Certainty {
    fn from(verdict: &Verdict) -> Certainty {
        match verdict {
            Verdict::Proved { .. } => Certainty::Proved,
            Verdict::Checked { .. } => Certainty::Checked,
            Verdict::Refuted { .. } | Verdict::Unknown { .. } => Certainty::Unknown,
        }
    }
}

impl Finding {
    pub fn new(kind: Kind, verdict: Certainty, formula: impl Into<String>) -> Finding {
        Finding {
            kind,
            verdict,
            formula: formula.into(),
            statements: Vec::new(),
            command: Vec::new(),
            states: None,
            identity: None,
            sample: None,
            is_open: false,
            certificate: Value::Null,
            claim: None,
        }
    }

    /// A rule set that a limit or a fault has stopped.
    pub fn stopped(kind: Kind, reason: impl Into<String>) -> Finding {
        Finding { is_open: true, ..Finding::new(kind, Certainty::Unknown, reason) }
    }

    pub fn out_of_time(limits: Limits) -> Finding {
        Finding::stopped(
            Kind::OutOfTime,
            format!("{} s did not suffice to solve it", limits.seconds),
        )
    }

    pub fn found_by(self, command: &[&str]) -> Finding {
        Finding { command: command.iter().map(|&word| word.into()).collect(), ..self }
    }
}
