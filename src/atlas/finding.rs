//! What is known of one rule set.

use super::digest::Digest;
use super::stored::{stored_by_name, stored_fields};
use crate::conjecture::Verdict;
use crate::error::named_variants;
use serde_json::Value;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Known,
    Formula,
    Automaton,
    Periodic,
    Finite,
    Beams,
    Win,
    Loss,
    Draw,
    NothingFound,
    OutOfTime,
    Refused,
    Crashed,
}

named_variants!(Kind, "kind", {
    Known => "known",
    Formula => "formula",
    Automaton => "automaton",
    Periodic => "periodic",
    Finite => "finite",
    Beams => "beams",
    Win => "win",
    Loss => "loss",
    Draw => "draw",
    NothingFound => "nothing found",
    OutOfTime => "out of time",
    Refused => "refused",
    Crashed => "crashed",
});
stored_by_name!(Kind);

/// A verdict without its reason. A later one is surer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Certainty {
    Unknown,
    Checked,
    Proved,
}

named_variants!(Certainty, "verdict", {
    Unknown => "unknown",
    Checked => "checked",
    Proved => "proved",
});
stored_by_name!(Certainty);

/// What one rule set may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub time: Duration,
    pub memory: u64,
}

/// A proved set of P-positions, in a normal form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    /// The kind of form, such as the minimal automaton in one numeration. Within a kind, sets are
    /// equal exactly when their forms are.
    pub basis: Digest,
    pub form: Digest,
}

stored_fields!(Identity { basis: Digest, form: Digest });

#[derive(Clone)]
pub(super) struct Finding {
    pub kind: Kind,
    pub verdict: Certainty,
    /// One line: the formula, or why there is none.
    pub formula: String,
    /// All that was found, as sentences.
    pub statements: Vec<String>,
    /// The words of the command that finds it again, after `mexlab`.
    pub command: Vec<String>,
    pub states: Option<u64>,
    pub identity: Option<Identity>,
    /// The P-positions of a fixed board, if that is large enough for the numbers in the rules.
    pub sample: Option<Digest>,
    /// Whether more time or memory might give a proof.
    pub is_open: bool,
    /// Null unless an automaton is proved.
    pub certificate: Value,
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
        }
    }

    /// A rule set that a limit or a fault has stopped.
    pub fn stopped(kind: Kind, reason: impl Into<String>) -> Finding {
        Finding { is_open: true, ..Finding::new(kind, Certainty::Unknown, reason) }
    }

    pub fn out_of_time(limits: Limits) -> Finding {
        Finding::stopped(
            Kind::OutOfTime,
            format!("{} s did not suffice to solve it", limits.time.as_secs_f64()),
        )
    }

    pub fn found_by(self, command: &[&str]) -> Finding {
        Finding { command: command.iter().map(|&word| word.into()).collect(), ..self }
    }
}
