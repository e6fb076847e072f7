use super::rules::Symmetry;
use super::{
    Board, CustomQueen, Grid, PairIter, Pairs, Piles, Queen, Selection, Size, Square, Step,
};
use super::{grundy, pairs, plies, position};
use crate::Result;
use crate::game::Outcome;
use crate::rules::Arena;
use crate::sequence::Pair;
use std::fmt::{self, Display};

/// The two kinds of rules. Nobody outside can name this, which seals [`QueenGame`].
///
/// A public function that is generic over the game only passes this on. A notebook compiles generic
/// code again for each cell, while the rest stays in the shared library.
#[derive(Clone, Copy)]
pub enum Rules<'a> {
    Text(&'a Queen),
    Closure(&'a CustomQueen),
}

impl<'a> Rules<'a> {
    pub(crate) fn of_each(games: &[impl QueenGame]) -> Vec<Rules<'_>> {
        games.iter().map(HasRules::rules).collect()
    }

    pub(crate) fn symmetry(self) -> Symmetry {
        match self {
            Rules::Text(queen) => queen.symmetry(),
            Rules::Closure(custom) if custom.symmetric => Symmetry::Declared,
            Rules::Closure(_) => Symmetry::Absent,
        }
    }

    /// `None` for a closure.
    pub(crate) fn arena(self) -> Option<&'a Arena> {
        match self {
            Rules::Text(queen) => Some(queen.arena()),
            Rules::Closure(_) => None,
        }
    }

    /// There are two with a pass: one before it, and one after.
    pub(crate) fn round_count(self) -> usize {
        self.arena().map_or(1, Arena::round_count)
    }

    /// How many options the opponent may forbid, under rules with `block`.
    pub(crate) fn most_forbidden(self) -> Option<i64> {
        let blocking = self.arena().filter(|arena| !arena.blockable.is_never());
        blocking.map(|arena| arena.options_to_win - 1)
    }

    pub(crate) fn can_forbid(self, from: Square, step: Step) -> Result<bool> {
        match self {
            Rules::Text(queen) => queen.can_forbid(from, step),
            Rules::Closure(_) => Ok(false),
        }
    }

    pub(super) fn admit_grundy(self) -> Result<()> {
        self.arena().map_or(Ok(()), Arena::admit_grundy)
    }
}

impl Display for Rules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rules::Text(queen) => queen.fmt(f),
            Rules::Closure(custom) => custom.fmt(f),
        }
    }
}

/// Whether the queen may take this step from this square. It fails where a condition has no value.
#[inline]
pub(crate) fn is_move(game: Rules, from: Square, step: Step) -> Result<bool> {
    match game {
        Rules::Text(queen) => queen.is_move(from, step),
        Rules::Closure(custom) => Ok(custom.is_move(from, step)),
    }
}

/// Every step up to the largest, by i and then j, from (0, 0) on.
pub(crate) fn steps_up_to(largest: Step) -> impl Iterator<Item = Step> {
    (0..=largest.i).flat_map(move |i| (0..=largest.j).map(move |j| Step { i, j }))
}

pub trait HasRules {
    fn rules(&self) -> Rules<'_>;
}

impl HasRules for Queen {
    fn rules(&self) -> Rules<'_> {
        Rules::Text(self)
    }
}

impl HasRules for CustomQueen {
    fn rules(&self) -> Rules<'_> {
        Rules::Closure(self)
    }
}

impl HasRules for Rules<'_> {
    fn rules(&self) -> Rules<'_> {
        *self
    }
}

impl QueenGame for Rules<'_> {}
impl QueenGame for Queen {}
impl QueenGame for CustomQueen {}

/// The questions that every queen answers. The library picks the algorithm from the rules.
///
/// A square may be given as `(x, y)`, a [`Square`] or [`Piles`].
///
/// ```
/// use mexlab::prelude::*;
///
/// let game = Queen::wythoff(1)?;
/// assert_eq!(game.outcome((3, 5))?, Outcome::Loss);
/// assert_eq!(game.winning_moves((9, 11))?, [Square { x: 3, y: 5 }]);
/// # Ok::<(), mexlab::Error>(())
/// ```
pub trait QueenGame: HasRules + Display + Sync + Sized {
    /// Whether the queen may take this step from this square. A pass is no step.
    ///
    /// # Panics
    ///
    /// If a condition of the rules has no value there, as a power with a negative exponent has
    /// none, or if the players have different moves and none is named. [`take`](QueenGame::take)
    /// and all other questions give these as errors.
    fn is_legal(&self, from: impl Into<Square>, step: impl Into<Step>) -> bool {
        is_move(self.rules(), from.into(), step.into()).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Whether the mirror image of each move is known to be a move, so that lists hold only x ≤ y.
    /// A closure counts if it is declared so.
    fn is_symmetric(&self) -> bool {
        self.rules().symmetry().halves_lists()
    }

    /// Whether the player who moves last loses.
    fn is_misere(&self) -> bool {
        match self.rules() {
            Rules::Text(queen) => queen.arena().misere,
            Rules::Closure(custom) => custom.misere,
        }
    }

    /// Every square that one move reaches, by x and then y.
    fn legal_moves(&self, from: impl Into<Square>) -> Result<Vec<Square>> {
        position::legal_moves(self.rules(), from.into().on_board()?)
    }

    /// The piles after taking some red and some blue counters. The error says why that is illegal.
    fn take(&self, piles: Piles, red: i64, blue: i64) -> Result<Piles> {
        position::take(self.rules(), piles, red, blue)
    }

    /// The target of every winning move, by x and then y. A winning pass is a move to the same
    /// square.
    ///
    /// Under `block` these are the options that are P-positions. If the opponent can forbid them
    /// all, the [`outcome`](QueenGame::outcome) is a loss even so.
    fn winning_moves(&self, from: impl Into<Square>) -> Result<Vec<Square>> {
        Ok(position::analyse(self.rules(), from.into().on_board()?)?.targets)
    }

    /// Whether the player to move wins (a purple square) or loses (a pink one).
    fn outcome(&self, from: impl Into<Square>) -> Result<Outcome> {
        Ok(position::analyse(self.rules(), from.into().on_board()?)?.outcome)
    }

    /// The P-positions: the first so many, or any [`Selection`].
    fn pairs(&self, selection: impl Into<Selection>) -> Result<Pairs> {
        Pairs::collect(self.rules(), selection.into())
    }

    /// The P-positions with x and y below a bound.
    fn pairs_below(&self, bound: usize) -> Result<Pairs> {
        self.pairs(Selection::below(bound))
    }

    /// The P-positions one by one. Whatever can fail does so here, and not in the iterator, so the
    /// list of a closure or of rules with a condition, `block` or `pass` is computed whole.
    fn iter_pairs(&self, selection: impl Into<Selection>) -> Result<PairIter> {
        PairIter::new(self.rules(), selection.into())
    }

    /// Row `n` of the P-positions; at once for `wythoff:a`.
    fn nth_pair(&self, n: usize) -> Result<Pair> {
        pairs::nth(self.rules(), n)
    }

    /// The purple and pink board of `size` × `size` squares.
    fn board(&self, size: usize) -> Result<Board> {
        Board::new(self.rules(), size)
    }

    /// The Grundy values of a square board, or of `(width, height)`.
    fn grundy(&self, size: impl Into<Size>) -> Result<Grid> {
        match self.rules() {
            Rules::Text(queen) => grundy::solve(queen, size.into()),
            Rules::Closure(custom) => grundy::of_closure(custom, size.into()),
        }
    }

    /// The plies to the end from each square, when the winner hurries and the loser delays. A pass
    /// is a ply, and under `block` each player forbids the other's best options.
    fn plies(&self, size: impl Into<Size>) -> Result<Grid> {
        plies::solve(self.rules(), size.into())
    }

    /// The round in which each square gets its colour. Round 1 is the first pink squares and all
    /// that reach them; each later round adds the squares whose every move leads to purple, and
    /// all that reach those.
    fn stages(&self, size: impl Into<Size>) -> Result<Grid> {
        plies::stages(self.rules(), size.into())
    }
}
