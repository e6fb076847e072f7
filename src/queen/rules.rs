use super::moves::Moves;
use super::term::Term;
use super::{BigSquare, Step, closed_form};
use crate::error::{excerpt, invalid};
use crate::sequence::{Beatty, Quadratic};
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

const MOST_TERMS: usize = 256;

/// A rule set for the queen, from rule text or from these builders.
/// [`QueenGame`](super::QueenGame) has the questions to ask it.
///
/// ```
/// use mexlab::prelude::*;
///
/// let built = Queen::wythoff(2)?.plus(&Queen::leap(1, 3)?)?.misere()?;
/// assert_eq!(built, "Wythoff:a=2 + leap:1,3 + misere".parse()?);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Queen {
    terms: Arc<[Term]>,
}

impl Queen {
    /// The rules that this text describes; the same as `text.parse()`.
    pub fn new(text: &str) -> Result<Queen> {
        text.parse()
    }

    /// `nim`: any distance left or down.
    pub fn nim() -> Queen {
        Queen { terms: Arc::new([Term::Nim]) }
    }

    /// `wythoff:a=A`: `nim`, or |i − j| < a.
    pub fn wythoff(a: i64) -> Result<Queen> {
        Queen::single(Term::Wythoff { a })
    }

    /// `st:s=S,t=T`: `nim`, or max(i, j) < s · min(i, j) + t.
    pub fn st(s: i64, t: i64) -> Result<Queen> {
        Queen::single(Term::St { s, t })
    }

    /// `gurvich:a=A,b=B`: |i − j| < a, or min(i, j) < b.
    pub fn gurvich(a: i64, b: i64) -> Result<Queen> {
        Queen::single(Term::Gurvich { a, b })
    }

    /// `connell:k=K`: i = j, or a multiple of k left or down.
    pub fn connell(k: i64) -> Result<Queen> {
        Queen::single(Term::Connell { k })
    }

    /// `leap:I,J`: exactly i left and j down.
    pub fn leap(i: i64, j: i64) -> Result<Queen> {
        Queen::single(Term::Leap(Step { i, j }))
    }

    /// `ray:I,J`: any positive multiple of (i, j).
    pub fn ray(i: i64, j: i64) -> Result<Queen> {
        Queen::single(Term::Ray(Step { i, j }))
    }

    /// `maharaja`: a queen and a knight in one.
    pub fn maharaja() -> Queen {
        Queen { terms: Arc::new([Term::Maharaja]) }
    }

    /// `gdwn:p=P,q=Q`: `wythoff`, or a multiple of (p, q) or of (q, p).
    pub fn gdwn(p: i64, q: i64) -> Result<Queen> {
        Queen::single(Term::Gdwn { p, q })
    }

    /// The rules that allow every move of both.
    pub fn plus(&self, other: &Queen) -> Result<Queen> {
        admit_terms(self.terms.len() + other.terms.len())?;
        Ok(Queen { terms: [&self.terms[..], &other.terms].concat().into() })
    }

    /// These rules, but whoever moves last loses.
    pub fn misere(&self) -> Result<Queen> {
        if self.is_misere() { Ok(self.clone()) } else { self.plus(&Queen::single(Term::Misere)?) }
    }

    /// Whether a step is a move, wherever it starts.
    pub fn allows(&self, step: impl Into<Step>) -> bool {
        let Step { i, j } = step.into();
        i >= 0 && j >= 0 && (i, j) != (0, 0) && self.terms.iter().any(|term| term.allows(i, j))
    }

    /// The proved formulas for xₙ and yₙ. They exist for rules with the moves of `wythoff:a`.
    pub fn closed_form(&self) -> Result<(Beatty, Beatty)> {
        let a = self.wythoff_width()?;
        let alpha = Quadratic::wythoff(a)?;
        Ok((Beatty::new(alpha.clone()), Beatty::new(alpha.affine(1, a, 1))))
    }

    /// Like [`winning_moves`](super::QueenGame::winning_moves), for coordinates of any size.
    /// Past `i64` this needs the closed form of `wythoff:a`.
    pub fn winning_moves_big(&self, from: &BigSquare) -> Result<Vec<BigSquare>> {
        use super::QueenGame;
        if from.x < BigInt::ZERO || from.y < BigInt::ZERO {
            return Err(invalid!("the square is off the board: coordinates start at 0"));
        }
        match (self.wythoff_width(), from.narrowed()) {
            (Ok(a), _) => closed_form::winning_moves(a, from),
            (Err(_), Some(square)) => {
                Ok(self.winning_moves(square)?.into_iter().map(BigSquare::from).collect())
            }
            (Err(_), None) => Err(Error::TooLarge(format!(
                "{self} must be searched, which cannot reach such a square; only wythoff:a=A has a closed form"
            ))),
        }
    }

    pub(super) fn is_misere(&self) -> bool {
        self.terms.contains(&Term::Misere)
    }

    pub(super) fn moves(&self) -> Moves {
        Moves::new(&self.terms)
    }

    /// The a of `wythoff:a`, if these rules are that game, however they are spelt.
    pub(crate) fn wythoff_width(&self) -> Result<i64> {
        let width = self.moves().wythoff_width();
        width.ok_or_else(|| invalid!("{self} has no proved closed form; only wythoff:a=A has one"))
    }

    fn single(term: Term) -> Result<Queen> {
        Ok(Queen { terms: Arc::new([term.validated()?]) })
    }
}

fn admit_terms(count: usize) -> Result<()> {
    match count {
        ..=MOST_TERMS => Ok(()),
        _ => Err(Error::TooLarge(format!("the rules have {count} terms, over the limit of {MOST_TERMS}"))),
    }
}

impl FromStr for Queen {
    type Err = Error;

    fn from_str(text: &str) -> Result<Queen> {
        admit_terms(text.split('+').count())?;
        let read = |(written, number): (&str, usize)| {
            let plain = written.split_whitespace().collect::<String>().to_lowercase().replace('è', "e");
            Term::parse(&plain).map_err(|error| Error::Rules {
                number,
                term: excerpt(written),
                problem: error.to_string(),
            })
        };
        Ok(Queen { terms: text.split('+').zip(1..).map(read).try_collect()? })
    }
}

impl fmt::Display for Queen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.terms.iter().join("+"))
    }
}

impl fmt::Debug for Queen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Lets one game stand wherever several may.
impl AsRef<[Queen]> for Queen {
    fn as_ref(&self) -> &[Queen] {
        std::slice::from_ref(self)
    }
}
