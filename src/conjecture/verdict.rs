use crate::queen::Square;
use crate::sequence::Pair;
use itertools::Itertools;
use num_bigint::BigInt;
use std::fmt;

/// What is known of a claim. A finite check is never a proof.
///
/// ```
/// use mexlab::prelude::*;
///
/// let verdict = Queen::wythoff(1)?.pairs(100)?.check(|pair| pair.y == pair.x + pair.n);
/// assert!(verdict.holds() && !verdict.is_proved());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The claim is true in general.
    #[non_exhaustive]
    Proved {
        /// Why.
        reason: String,
    },
    /// The claim held in every case tried.
    #[non_exhaustive]
    Checked {
        /// How many cases were tried.
        cases: u64,
        /// The largest index, number or coordinate among them.
        up_to: i64,
    },
    /// The claim is false.
    #[non_exhaustive]
    Refuted {
        /// The smallest counterexample.
        witness: Witness,
        /// What is wrong there.
        reason: String,
    },
    /// Nothing is known: no proof was found, or there was no case to try.
    #[non_exhaustive]
    Unknown {
        /// What was tried.
        reason: String,
    },
}

/// A counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Witness {
    /// A row of a list of P-positions.
    Pair(Pair),
    /// A term of a sequence.
    Term {
        /// Its index.
        n: i64,
        /// Its value.
        value: BigInt,
    },
    /// A whole number.
    Number(i64),
    /// A square.
    Square(Square),
    /// A move.
    Move {
        /// Where it starts.
        from: Square,
        /// Where it ends.
        to: Square,
    },
    /// A value for each free variable of a claim, in the order in which they first appear.
    Values(Vec<(String, BigInt)>),
}

impl Verdict {
    /// Whether the claim is proved, or survived its check.
    pub fn holds(&self) -> bool {
        matches!(self, Verdict::Proved { .. } | Verdict::Checked { .. })
    }

    /// Whether the claim is proved, and not merely checked.
    pub fn is_proved(&self) -> bool {
        matches!(self, Verdict::Proved { .. })
    }

    /// The counterexample, if there is one.
    pub fn witness(&self) -> Option<&Witness> {
        if let Verdict::Refuted { witness, .. } = self { Some(witness) } else { None }
    }

    /// The verdict's one word.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Verdict::Proved { .. } => "proved",
            Verdict::Checked { .. } => "checked",
            Verdict::Refuted { .. } => "refuted",
            Verdict::Unknown { .. } => "unknown",
        }
    }

    /// For a claim that no case broke. With no case at all, nothing is known.
    pub(crate) fn checked(cases: u64, up_to: i64) -> Verdict {
        if cases == 0 {
            return Verdict::Unknown { reason: "there was no case to try".into() };
        }
        Verdict::Checked { cases, up_to }
    }

    pub(crate) fn refuted(witness: Witness, reason: impl Into<String>) -> Verdict {
        Verdict::Refuted { witness, reason: reason.into() }
    }
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Proved { reason } => write!(f, "proved: {reason}"),
            Verdict::Checked { cases, up_to } => {
                write!(f, "holds for all {} checked, up to {up_to}", grouped(*cases))
            }
            Verdict::Refuted { witness: Witness::Values(values), reason } if values.is_empty() => {
                write!(f, "refuted: {reason}")
            }
            Verdict::Refuted { witness, reason } => write!(f, "refuted at {witness}: {reason}"),
            Verdict::Unknown { reason } => write!(f, "unknown: {reason}"),
        }
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Witness::Pair(pair) => write!(f, "n = {}, {}", pair.n, Square::from(*pair)),
            Witness::Term { n, value } => write!(f, "n = {n}, where the term is {value}"),
            Witness::Number(number) => write!(f, "{number}"),
            Witness::Square(square) => write!(f, "{square}"),
            Witness::Move { from, to } => write!(f, "the move {from} → {to}"),
            Witness::Values(values) => {
                f.write_str(&values.iter().map(|(name, value)| format!("{name}={value}")).join(" "))
            }
        }
    }
}
