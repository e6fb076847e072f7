//! A rule set: its terms, and the builders and questions that only rule text has.

mod lower;
mod named;
mod symmetry;
mod term;
mod text;
mod words;

pub(crate) use lower::Definition;
pub(super) use lower::Lowered;
pub(crate) use symmetry::Symmetry;
pub(crate) use text::is_term_name;
pub(crate) use words::Telling;

use super::{BigSquare, Square, Step, closed_form};
use crate::condition::rule_text::{Scope, admit_terms, read_condition, read_terms};
use crate::condition::{Bounds, Variable};
use crate::error::{excerpt, invalid};
use crate::sequence::{Beatty, Quadratic, parameter};
use crate::{Error, Result};
use itertools::Itertools;
use named::Named;
use num_bigint::BigInt;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use term::{Block, Term};

pub(super) const X: Variable = Variable { place: 0, name: 'x' };
pub(super) const Y: Variable = Variable { place: 1, name: 'y' };
pub(super) const I: Variable = Variable { place: 2, name: 'i' };
pub(super) const J: Variable = Variable { place: 3, name: 'j' };
pub(super) const SQUARE: [Variable; 2] = [X, Y];
const OF_MOVE: Scope = Scope { variables: &[X, Y, I, J], of_move: None };
const OF_SQUARE: Scope = Scope {
    variables: &SQUARE,
    of_move: Some((
        OF_MOVE.variables,
        "end(…) speaks of the square alone, so of x and y; only(…) can remove moves",
    )),
};

/// A rule set for the queen, from rule text or from these builders.
/// [`QueenGame`](super::QueenGame) has the questions to ask it.
///
/// ```
/// use mexlab::prelude::*;
///
/// let built = Queen::wythoff(2)?.plus(&Queen::leap(1, 3)?)?.misere()?;
/// assert_eq!(built, "Wythoff:a=2 + leap:1,3 + misere".parse()?);
///
/// let built = Queen::ray(1, 1)?.plus(&Queen::move_if("j = 0 and x >= y")?)?.mirror()?.pass()?;
/// assert_eq!(built.to_string(), "ray:1,1+move(j=0 and x>=y)+mirror+pass");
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
        Queen { terms: Arc::new([Term::Named(Named::Nim)]) }
    }

    /// `wythoff:a=A`: `nim`, or |i − j| < a.
    pub fn wythoff(a: i64) -> Result<Queen> {
        Queen::named(Named::Wythoff { a })
    }

    /// `st:s=S,t=T`: `nim`, or max(i, j) < s · min(i, j) + t.
    pub fn st(s: i64, t: i64) -> Result<Queen> {
        Queen::named(Named::St { s, t })
    }

    /// `gurvich:a=A,b=B`: |i − j| < a, or min(i, j) < b.
    pub fn gurvich(a: i64, b: i64) -> Result<Queen> {
        Queen::named(Named::Gurvich { a, b })
    }

    /// `connell:k=K`: i = j, or a multiple of k left or down.
    pub fn connell(k: i64) -> Result<Queen> {
        Queen::named(Named::Connell { k })
    }

    /// `leap:I,J`: exactly i left and j down.
    pub fn leap(i: i64, j: i64) -> Result<Queen> {
        Queen::named(Named::Leap(Step { i, j }))
    }

    /// `ray:I,J`: any positive multiple of (i, j).
    pub fn ray(i: i64, j: i64) -> Result<Queen> {
        Queen::named(Named::Ray(Step { i, j }))
    }

    /// `maharaja`: a queen and a knight in one.
    pub fn maharaja() -> Queen {
        Queen { terms: Arc::new([Term::Named(Named::Maharaja)]) }
    }

    /// `gdwn:p=P,q=Q`: `wythoff`, or a multiple of (p, q) or of (q, p).
    pub fn gdwn(p: i64, q: i64) -> Result<Queen> {
        Queen::named(Named::Gdwn { p, q })
    }

    /// `move(C)`: every move for which a condition on x, y, i and j holds.
    pub fn move_if(condition: &str) -> Result<Queen> {
        Queen::of(vec![Term::Move(read_condition(condition, 0, OF_MOVE)?).admitted()?])
    }

    /// The terms of both rule sets, as `+` joins them in rule text. So a move of either is allowed,
    /// and a modifier of either, such as `only`, applies to all.
    pub fn plus(&self, other: &Queen) -> Result<Queen> {
        Queen::of([&self.terms[..], &other.terms].concat())
    }

    /// These rules, but whoever moves last loses.
    pub fn misere(&self) -> Result<Queen> {
        self.with(Term::Misere)
    }

    /// `only(C)`: these rules without the moves for which a condition on x, y, i and j fails.
    pub fn only(&self, condition: &str) -> Result<Queen> {
        self.with(Term::Only(read_condition(condition, 0, OF_MOVE)?))
    }

    /// `end(C)`: these rules, but the game is over where a condition on x and y holds.
    pub fn end(&self, condition: &str) -> Result<Queen> {
        self.with(Term::End(read_condition(condition, 0, OF_SQUARE)?))
    }

    /// `mirror`: these rules with the mirror image of each move.
    pub fn mirror(&self) -> Result<Queen> {
        self.with(Term::Mirror)
    }

    /// `block:k=K`: these rules, but before each move the opponent may forbid k − 1 options.
    pub fn block(&self, k: i64) -> Result<Queen> {
        self.with(Term::Block(Block { k: parameter("k", k, 1)?, among: None }))
    }

    /// `block:k=K(C)`: like [`block`](Queen::block), for the moves for which a condition holds.
    pub fn block_if(&self, k: i64, condition: &str) -> Result<Queen> {
        let among = Some(read_condition(condition, 0, OF_MOVE)?);
        self.with(Term::Block(Block { k: parameter("k", k, 1)?, among }))
    }

    /// `pass`: these rules, but once in a game either player may pass.
    pub fn pass(&self) -> Result<Queen> {
        self.with(Term::Pass)
    }

    /// Whether a step is a move, wherever it starts. If a condition on the square leaves that in
    /// doubt, the answer is no; [`is_legal`](super::QueenGame::is_legal) asks about one square.
    pub fn allows(&self, step: impl Into<Step>) -> bool {
        let step @ Step { i, j } = step.into();
        if i < 0 || j < 0 || (i, j) == (0, 0) {
            return false;
        }
        if !self.depends_on_square() {
            return self.is_move(Square { x: i, y: j }, step).unwrap_or(false);
        }
        let starts = [Bounds::from(i), Bounds::from(j), Bounds::new(i, i), Bounds::new(j, j)];
        self.definition().legal.throughout(&starts) == Some(true)
    }

    /// Whether the rules have a `block`, so that a move to a P-position need not win.
    pub fn has_block(&self) -> bool {
        self.most_forbidden().is_some()
    }

    /// The proved formulas for xₙ and yₙ. They exist for rules with the moves of `wythoff:a`.
    pub fn closed_form(&self) -> Result<(Beatty, Beatty)> {
        let a = self.wythoff_width()?;
        let alpha = Quadratic::wythoff(a)?;
        Ok((Beatty::new(alpha.clone()), Beatty::new(alpha.affine(1, a, 1))))
    }

    /// Like [`winning_moves`](super::QueenGame::winning_moves), for coordinates of any size.
    /// Past `i64` this needs the closed form of `wythoff:a`. For other games, a
    /// [`Proof`](crate::proof::Proof::winning_moves) has the moves.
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
            (Err(_), None) => Err(Error::OutOfReach(format!(
                "{self} must be searched, which cannot reach such a square; only wythoff:a=A \
                 has a closed form"
            ))),
        }
    }

    /// What the author of these rules may not expect: a term that allows no move, or lists with
    /// both halves under rules that look symmetric.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.terms.iter().filter_map(Term::remark).collect_vec();
        if self.symmetry() == Symmetry::Seeming {
            notes.push(format!(
                "{} is symmetric on a small board, but is not known to be so on all, so lists have \
                 both sides of the diagonal; adding +mirror gives the half with x ≤ y",
                excerpt(&self.to_string())
            ));
        }
        notes
    }

    /// Reads rules that mexlab has written, with no search for slips.
    pub(crate) fn stored(text: &str) -> Result<Queen> {
        Queen::of(read_terms(text, text::read_term)?)
    }

    /// For a step that stays on the board and is not (0, 0).
    #[inline]
    pub(super) fn is_move(&self, from: Square, step: Step) -> Result<bool> {
        term::is_move(&self.terms, from, step)
    }

    pub(super) fn is_misere(&self) -> bool {
        self.terms.contains(&Term::Misere)
    }

    pub(super) fn has_pass(&self) -> bool {
        self.terms.contains(&Term::Pass)
    }

    /// How many options the opponent may forbid, under rules with `block`.
    pub(super) fn most_forbidden(&self) -> Option<i64> {
        self.blocks().next().map(|block| block.k - 1)
    }

    pub(super) fn can_forbid(&self, from: Square, step: Step) -> Result<bool> {
        self.blocks().next().map_or(Ok(false), |block| block.can_forbid(from, step))
    }

    /// Whether a step can be a move from one square and not from another.
    pub(crate) fn depends_on_square(&self) -> bool {
        self.terms.iter().any(|term| match term {
            Term::Move(condition) | Term::Only(condition) => {
                !condition.comparisons().iter().all(|comparison| comparison.speaks_only_of(&[I, J]))
            }
            Term::End(_) => true,
            Term::Named(_) | Term::Misere | Term::Mirror | Term::Block(_) | Term::Pass => false,
        })
    }

    /// The a of `wythoff:a`, if these rules are that game, however its named terms are spelt.
    pub(crate) fn wythoff_width(&self) -> Result<i64> {
        let width = match self.lowered() {
            Lowered::Shapes(moves) => moves.wythoff_width(),
            Lowered::General(_) => None,
        };
        width.ok_or_else(|| invalid!("{self} has no proved closed form; only wythoff:a=A has one"))
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.terms
            .iter()
            .filter_map(|term| if let Term::Block(block) = term { Some(block) } else { None })
    }

    fn named(named: Named) -> Result<Queen> {
        Queen::of(vec![Term::Named(named.validated()?)])
    }

    fn with(&self, term: Term) -> Result<Queen> {
        if self.terms.contains(&term) {
            Ok(self.clone())
        } else {
            Queen::of([&self.terms[..], &[term]].concat())
        }
    }

    fn of(terms: Vec<Term>) -> Result<Queen> {
        admit_terms(terms.len())?;
        let queen = Queen { terms: terms.into() };
        let problem = match queen.blocks().count() {
            0 => return Ok(queen),
            1 if queen.is_misere() => {
                "`block` cannot be joined with `misere`, since it is not defined who wins when \
                 every option is forbidden"
            }
            1 if queen.has_pass() => {
                "`block` cannot be joined with `pass`, since it is not defined whether the pass \
                 can be forbidden"
            }
            1 => return Ok(queen),
            2.. => {
                "the rules can have one `block`; join the conditions with `or`, like \
                 block:k=2(i=j or i=0)"
            }
        };
        Err(invalid!("{problem}"))
    }
}

impl FromStr for Queen {
    type Err = Error;

    fn from_str(text: &str) -> Result<Queen> {
        Queen::of(read_terms(text, |written| text::read_term(written)?.admitted())?)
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
