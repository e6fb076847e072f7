use super::{Board, CustomQueen, Grid, PairIter, Pairs, Piles, Queen, Selection, Size, Square, Step};
use super::{closed_form, grundy, naive, pairs, plies};
use crate::Result;
use crate::budget::admit;
use crate::error::invalid;
use crate::game::Outcome;
use crate::sequence::Pair;
use itertools::iproduct;
use std::fmt::Display;

/// The two kinds of rules. Nobody outside can name this, which seals [`QueenGame`].
#[derive(Clone, Copy)]
pub enum Rules<'a> {
    Text(&'a Queen),
    Closure(&'a CustomQueen),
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

impl QueenGame for Queen {}
impl QueenGame for CustomQueen {}

/// The questions that every queen answers. The library picks the algorithm from the rules.
///
/// A square may be given as `(x, y)`, a [`Square`] or [`Piles`].
pub trait QueenGame: HasRules + Display + Sync + Sized {
    /// Whether the queen may take this step from this square.
    fn is_legal(&self, from: impl Into<Square>, step: impl Into<Step>) -> bool {
        let (from, step) = (from.into(), step.into());
        let stays =
            (0..=from.x).contains(&step.i) && (0..=from.y).contains(&step.j) && (step.i, step.j) != (0, 0);
        stays
            && match self.rules() {
                Rules::Text(queen) => queen.allows(step),
                Rules::Closure(custom) => (custom.allows)(from, step),
            }
    }

    /// Whether the mirror image of each move is a move. A closure counts only if declared so.
    fn is_symmetric(&self) -> bool {
        match self.rules() {
            Rules::Text(queen) => queen.moves().is_symmetric(),
            Rules::Closure(custom) => custom.symmetric,
        }
    }

    /// Whether the player who moves last loses.
    fn is_misere(&self) -> bool {
        match self.rules() {
            Rules::Text(queen) => queen.is_misere(),
            Rules::Closure(custom) => custom.misere,
        }
    }

    /// Every square that one move reaches, by x and then y.
    fn legal_moves(&self, from: impl Into<Square>) -> Result<Vec<Square>> {
        let from = from.into().on_board()?;
        let shorter = from.x.min(from.y) as u128 + 1;
        let what = format!("the list of moves from {from}");
        admit(&what, "a coordinate of", from.x.max(from.y) as usize, |side| {
            (side + 1) * shorter.min(side + 1) * 16
        })?;
        let squares = iproduct!(0..=from.x, 0..=from.y).map(Square::from);
        Ok(squares.filter(|&to| self.is_legal(from, from.step_to(to))).collect())
    }

    /// The piles after taking some red and some blue counters. The error says why that is illegal.
    fn take(&self, piles: Piles, red: i64, blue: i64) -> Result<Piles> {
        let from = Square::from(piles).on_board()?;
        if !(0..=piles.red).contains(&red) || !(0..=piles.blue).contains(&blue) {
            Err(invalid!("{red} red and {blue} blue cannot be taken from {piles}"))
        } else if (red, blue) == (0, 0) {
            Err(invalid!("a move takes at least one counter"))
        } else if self.is_legal(from, (red, blue)) {
            Ok(from.after(Step { i: red, j: blue }).into())
        } else {
            Err(invalid!("{self} does not allow taking {red} red and {blue} blue"))
        }
    }

    /// The target of every winning move, by x and then y.
    fn winning_moves(&self, from: impl Into<Square>) -> Result<Vec<Square>> {
        let from = from.into().on_board()?;
        if let Rules::Text(queen) = self.rules()
            && let Ok(a) = queen.wythoff_width()
        {
            let targets = closed_form::winning_moves(a, &from.into())?;
            return Ok(targets.iter().filter_map(|target| target.narrowed()).collect());
        }
        let mut targets = pairs::dominated_by(self, from)?;
        targets.retain(|&to| self.is_legal(from, from.step_to(to)));
        Ok(targets)
    }

    /// Whether the player to move wins (a purple square) or loses (a pink one).
    fn outcome(&self, from: impl Into<Square>) -> Result<Outcome> {
        let from = from.into();
        let wins = !self.winning_moves(from)?.is_empty() || naive::is_won_ending(self, from);
        Ok(if wins { Outcome::Win } else { Outcome::Loss })
    }

    /// The P-positions: the first so many, or any [`Selection`].
    fn pairs(&self, selection: impl Into<Selection>) -> Result<Pairs> {
        Pairs::collect(self, selection.into())
    }

    /// The P-positions with x and y below a bound.
    fn pairs_below(&self, bound: usize) -> Result<Pairs> {
        self.pairs(Selection::below(bound))
    }

    /// The P-positions one by one, without keeping them.
    fn iter_pairs(&self, selection: impl Into<Selection>) -> Result<PairIter> {
        PairIter::new(self, selection.into())
    }

    /// Row `n` of the P-positions; at once for `wythoff:a`.
    fn nth_pair(&self, n: usize) -> Result<Pair> {
        let row = self.iter_pairs(Selection::count(1).starting_at(n))?.next();
        row.ok_or_else(|| invalid!("{self} has no row {n}"))
    }

    /// The purple and pink board of `size` × `size` squares.
    fn board(&self, size: usize) -> Result<Board> {
        Board::new(self, size)
    }

    /// The Grundy values of a square board, or of `(width, height)`.
    fn grundy(&self, size: impl Into<Size>) -> Result<Grid> {
        match self.rules() {
            Rules::Text(queen) => grundy::solve(queen, size.into()),
            Rules::Closure(_) => naive::grundy(self, size),
        }
    }

    /// The plies to the end from each square, when the winner hurries and the loser delays.
    fn plies(&self, size: impl Into<Size>) -> Result<Grid> {
        plies::solve(self, size.into())
    }

    /// The round in which each square gets its colour. Round 1 is the first pink squares and all
    /// that reach them; each later round adds the squares whose every move leads to purple, and
    /// all that reach those.
    fn stages(&self, size: impl Into<Size>) -> Result<Grid> {
        plies::stages(self, size.into())
    }
}
