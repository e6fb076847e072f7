//! A rule set: its terms, and the builders and questions that only rule text has.

mod lower;
mod symmetry;
mod words;

pub(super) use lower::Lowered;
pub(crate) use lower::MoveChange;
pub(crate) use symmetry::Symmetry;
pub(crate) use words::Telling;

use super::{BigSquare, Square, Step, any, closed_form};
use crate::condition::{Bounds, Condition, Derived, Shape};
use crate::error::{excerpt, invalid};
use crate::rules::names::{I, J};
use crate::rules::{Arena, Block, Named, RuleText, Term};
use crate::sequence::{Beatty, Quadratic, parameter};
use crate::solve::{TYPED, front_of_rule_text};
use crate::{Error, Result};
use num_bigint::BigInt;
use std::sync::Arc;

const TWO_PILES: Shape = Shape { piles: 2, has_memory: false, is_partisan: false };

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
    pub(crate) text: RuleText,
    lowered: Derived<Lowered>,
}

front_of_rule_text!(Queen);

impl Queen {
    /// `nim`: any distance left or down.
    pub fn nim() -> Queen {
        Queen::of_term(Term::Nim).expect("nim is a game")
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

    /// `leap:I,J`: exactly i left and j down. One of them may be negative.
    pub fn leap(i: i64, j: i64) -> Result<Queen> {
        Queen::named(Named::Leap { i, j })
    }

    /// `ray:I,J`: any positive multiple of (i, j).
    pub fn ray(i: i64, j: i64) -> Result<Queen> {
        Queen::named(Named::Ray { i, j })
    }

    /// `maharaja`: a queen and a knight in one.
    pub fn maharaja() -> Queen {
        Queen::named(Named::Maharaja).expect("it has no parameter")
    }

    /// `gdwn:p=P,q=Q`: `wythoff`, or a multiple of (p, q) or of (q, p).
    pub fn gdwn(p: i64, q: i64) -> Result<Queen> {
        Queen::named(Named::Gdwn { p, q })
    }

    /// `move(C)`: every move for which a condition on x, y, i and j holds.
    pub fn move_if(condition: impl AsRef<str>) -> Result<Queen> {
        let allowed = TYPED.of_move(condition.as_ref(), 0, TWO_PILES)?;
        Queen::of_term(TYPED.admitted(Term::Move(allowed), 2)?)
    }

    /// The terms of both rule sets, as `+` joins them in rule text. So a move of either is allowed,
    /// and a modifier of either, such as `only`, applies to all.
    pub fn plus(&self, other: &Queen) -> Result<Queen> {
        Queen::of(self.text.with_terms([self.text.terms(), other.text.terms()].concat())?)
    }

    /// These rules, but whoever moves last loses.
    pub fn misere(&self) -> Result<Queen> {
        self.with(Term::Misere)
    }

    /// `only(C)`: these rules without the moves for which a condition on x, y, i and j fails.
    pub fn only(&self, condition: impl AsRef<str>) -> Result<Queen> {
        self.with(Term::Only(TYPED.of_move(condition.as_ref(), 0, self.text.shape())?))
    }

    /// `end(C)`: these rules, but the game is over where a condition on x and y holds.
    pub fn end(&self, condition: impl AsRef<str>) -> Result<Queen> {
        self.with(Term::End(TYPED.of_position(condition.as_ref(), 0, self.text.shape())?))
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
    pub fn block_if(&self, k: i64, condition: impl AsRef<str>) -> Result<Queen> {
        let among = Some(TYPED.of_move(condition.as_ref(), 0, self.text.shape())?);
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
        let least = Square { x: i.max(0), y: j.max(0) };
        if !self.depends_on_square() {
            return self.is_move(least, step).unwrap_or(false);
        }
        let [x, y, memory] = [least.x, least.y, 0].map(Bounds::from);
        let starts = [x, y, Bounds::new(i, i), Bounds::new(j, j), memory];
        let is_sure = |legal: &Condition| legal.throughout(&starts) == Some(true);
        self.text.first_phase().is_ok_and(|phase| is_sure(&self.arena().legal(phase)))
    }

    /// Whether the rules have a `block`, so that a move to a P-position need not win.
    #[doc(hidden)]
    pub fn has_block(&self) -> bool {
        !self.arena().blockable.is_never()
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
        let mut notes = self.text.notes();
        if self.symmetry() == Symmetry::Seeming {
            notes.push(format!(
                "{} is symmetric on a small board, but is not known to be so on all, so lists have \
                 both sides of the diagonal; adding +mirror gives the half with x ≤ y",
                excerpt(&self.to_string())
            ));
        }
        notes
    }

    pub(crate) fn of(text: RuleText) -> Result<Queen> {
        let text = text.of_piles(2, "`mexlab positions` and heaps::RuleSet take any number")?;
        Ok(Queen { lowered: Derived(Arc::new(Lowered::new(&text)?)), text })
    }

    pub(crate) fn arena(&self) -> &Arena {
        self.text.arena().expect("two piles do not split")
    }

    /// Whether a step is a move, which also needs it to stay on the board.
    #[inline]
    pub(super) fn is_move(&self, from: Square, step: Step) -> Result<bool> {
        match self.lowered() {
            Lowered::Shapes(moves) => Ok(from.can_take(step) && moves.covers(step)),
            Lowered::General(legal) => {
                Ok(from.can_take(step) && legal.holds(&[from.x, from.y, step.i, step.j])?)
            }
            Lowered::Any(legal) => any::is_move(self, legal, from, step),
        }
    }

    /// Whether the opponent can forbid a move.
    pub(super) fn can_forbid(&self, from: Square, Step { i, j }: Step) -> Result<bool> {
        let arena = self.arena();
        arena.blockable.holds(&[from.x, from.y, i, j, arena.first_memory()])
    }

    /// Whether a step can be a move from one square and not from another.
    pub(crate) fn depends_on_square(&self) -> bool {
        match self.lowered() {
            Lowered::Shapes(_) => false,
            Lowered::General(legal) => {
                !legal.comparisons().iter().all(|comparison| comparison.speaks_only_of(&[I, J]))
            }
            Lowered::Any(_) => true,
        }
    }

    /// On a smaller board than this, some moves may not have shown yet.
    pub(crate) fn horizon(&self) -> i64 {
        self.text.horizon()
    }

    /// The a of `wythoff:a`, if these rules are that game, however its named terms are spelt.
    pub(crate) fn wythoff_width(&self) -> Result<i64> {
        let width = match self.lowered() {
            Lowered::Shapes(moves) => moves.wythoff_width(),
            Lowered::General(_) | Lowered::Any(_) => None,
        };
        width.ok_or_else(|| invalid!("{self} has no proved closed form; only wythoff:a=A has one"))
    }

    fn named(named: Named) -> Result<Queen> {
        Queen::of_term(Term::Named(named.validated()?))
    }

    fn of_term(term: Term) -> Result<Queen> {
        Queen::of(RuleText::new(2, vec![term])?)
    }

    fn with(&self, term: Term) -> Result<Queen> {
        Queen::of(self.text.with(term)?)
    }
}

/// Lets one game stand wherever several may.
impl AsRef<[Queen]> for Queen {
    fn as_ref(&self) -> &[Queen] {
        std::slice::from_ref(self)
    }
}
