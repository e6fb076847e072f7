//! The terms that name a set of steps for two piles.

use super::names::{I, J};
use crate::Result;
use crate::condition::{Condition, Scope};
use crate::error::invalid;
use crate::sequence::{LARGEST_PARAMETER, parameter};
use num_integer::Integer;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Named {
    Wythoff { a: i64 },
    St { s: i64, t: i64 },
    Gurvich { a: i64, b: i64 },
    Connell { k: i64 },
    Leap { i: i64, j: i64 },
    Ray { i: i64, j: i64 },
    Maharaja,
    Gdwn { p: i64, q: i64 },
}

/// A set of steps (i, j) that the fast solvers know.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StepSet {
    /// The steps with min(i, j) below this.
    Strip(i64),
    /// Those with max(i, j) < s · min(i, j) + t, and every step straight left or down.
    Wedge {
        s: i64,
        t: i64,
    },
    /// The positive multiples of a step.
    Ray {
        i: i64,
        j: i64,
    },
    Leap {
        i: i64,
        j: i64,
    },
}

/// Refuses two amounts that are no direction of play.
fn admit_direction(names: [&str; 2], amounts: [i64; 2], least: i64) -> Result<()> {
    let [first, second] = names;
    parameter(first, amounts[0], least)?;
    parameter(second, amounts[1], least)?;
    match amounts {
        [0, 0] => Err(invalid!("{first} and {second} cannot both be 0: that is no move")),
        [..0, ..0] => Err(invalid!("only one of {first} and {second} may be negative")),
        _ => Ok(()),
    }
}

impl Named {
    pub fn validated(self) -> Result<Named> {
        let positive = |name, value| parameter(name, value, 1).map(|_| ());
        match self {
            Named::Maharaja => Ok(()),
            Named::Wythoff { a } => positive("a", a),
            Named::St { s, t } => positive("s", s).and(positive("t", t)),
            Named::Gurvich { a, b } => positive("a", a).and(positive("b", b)),
            Named::Connell { k } => positive("k", k),
            Named::Leap { i, j } | Named::Ray { i, j } => {
                admit_direction(["i", "j"], [i, j], -LARGEST_PARAMETER)
            }
            Named::Gdwn { p, q } => admit_direction(["p", "q"], [p, q], 0),
        }?;
        Ok(self)
    }

    /// Whether its steps add to a pile.
    pub fn grows(self) -> bool {
        matches!(self, Named::Leap { i, j } | Named::Ray { i, j } if i.min(j) < 0)
    }

    pub fn step_sets(self) -> Vec<StepSet> {
        let queen = StepSet::Wedge { s: 1, t: 1 };
        let leap = |i, j| StepSet::Leap { i, j };
        let ray = |i, j| StepSet::Ray { i, j };
        match self {
            Named::Wythoff { a } => vec![StepSet::Wedge { s: 1, t: a }],
            Named::St { s, t } => vec![StepSet::Wedge { s, t }],
            Named::Gurvich { a, b } => vec![StepSet::Strip(b), StepSet::Wedge { s: 1, t: a }],
            Named::Connell { k } => vec![ray(0, k), ray(k, 0), ray(1, 1)],
            Named::Leap { i, j } => vec![leap(i, j)],
            Named::Ray { i, j } => vec![ray(i, j)],
            Named::Maharaja => vec![queen, leap(1, 2), leap(2, 1)],
            Named::Gdwn { p, q } => vec![queen, ray(p, q), ray(q, p)],
        }
    }
}

impl StepSet {
    pub fn mirrored(self) -> StepSet {
        match self {
            StepSet::Strip(_) | StepSet::Wedge { .. } => self,
            StepSet::Ray { i, j } => StepSet::Ray { i: j, j: i },
            StepSet::Leap { i, j } => StepSet::Leap { i: j, j: i },
        }
    }

    /// Unless the set has a negative amount, this speaks only of amounts from 0 on.
    pub(super) fn condition(self) -> Condition {
        let text = match self {
            StepSet::Strip(width) => format!("i<{width} or j<{width}"),
            StepSet::Wedge { s: 1, t } => format!("i<1 or j<1 or abs(i-j)<{t}"),
            StepSet::Wedge { s, t } => format!("i<1 or j<1 or j<{s}i+{t} and i<{s}j+{t}"),
            StepSet::Leap { i, j } => format!("i={i} and j={j}"),
            StepSet::Ray { i, j } => {
                let forwards = if i < 0 {
                    " and i<0"
                } else if j < 0 {
                    " and j<0"
                } else {
                    ""
                };
                let whole = match i.gcd(&j) {
                    1 => String::new(),
                    _ if i + j == 0 => format!(" and i%{i}=0"),
                    _ => format!(" and (i+j)%{}=0", i + j),
                };
                format!("{j}i={i}j{forwards}{whole}")
            }
        };
        let scope = Scope { variables: &[I, J], ..Scope::default() };
        Condition::parse(&text, scope).expect("each of these texts is a condition")
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Named::Wythoff { a: 1 } => write!(f, "wythoff"),
            Named::Wythoff { a } => write!(f, "wythoff:a={a}"),
            Named::St { s, t } => write!(f, "st:s={s},t={t}"),
            Named::Gurvich { a, b } => write!(f, "gurvich:a={a},b={b}"),
            Named::Connell { k } => write!(f, "connell:k={k}"),
            Named::Leap { i, j } => write!(f, "leap:{i},{j}"),
            Named::Ray { i, j } => write!(f, "ray:{i},{j}"),
            Named::Maharaja => write!(f, "maharaja"),
            Named::Gdwn { p, q } => write!(f, "gdwn:p={p},q={q}"),
        }
    }
}
