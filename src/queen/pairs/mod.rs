//! Lists of P-positions.

mod selection;
mod stream;
mod sweep;

pub use selection::Selection;
pub use stream::PairIter;

use super::{QueenGame, Rules, Square, naive};
use crate::Result;
use crate::budget::admit;
use crate::sequence::{Pair, Terms};
use selection::Extent;
use std::ops::Deref;

/// P-positions by x and then y. It is a slice of [`Pair`]s, so it can be indexed and iterated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairs {
    pub(crate) rules: String,
    pub(crate) selection: Selection,
    rows: Vec<Pair>,
}

impl Pairs {
    /// A list of one's own, numbered from n = `first`, to check, guess at or export.
    pub fn from_squares(
        name: &str,
        first: usize,
        squares: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Pairs> {
        let selection = |count: usize| Selection::count(count).starting_at(first);
        let first = Terms::new(first.try_into().unwrap_or(i64::MAX), Vec::new())?.offset();
        let row = |(square, n): (Square, i64)| square.on_board().map(|Square { x, y }| Pair { n, x, y });
        let rows: Vec<Pair> =
            squares.into_iter().map(Into::into).zip(first..).map(row).collect::<Result<_>>()?;
        Ok(Pairs { rules: name.into(), selection: selection(rows.len()), rows })
    }

    /// The x column.
    pub fn x(&self) -> Terms {
        self.column(|pair| pair.x)
    }

    /// The y column.
    pub fn y(&self) -> Terms {
        self.column(|pair| pair.y)
    }

    /// The differences y − x.
    pub fn diff(&self) -> Terms {
        self.column(|pair| pair.y - pair.x)
    }

    /// The gaps xₙ₊₁ − xₙ.
    pub fn dx(&self) -> Terms {
        self.x().gaps()
    }

    /// The gaps yₙ₊₁ − yₙ.
    pub fn dy(&self) -> Terms {
        self.y().gaps()
    }

    fn column(&self, value: impl Fn(&Pair) -> i64) -> Terms {
        Terms::from(Vec::from_iter(self.iter().map(value))).with_offset(self.first().map_or(0, |pair| pair.n))
    }

    pub(super) fn collect(game: &impl QueenGame, selection: Selection) -> Result<Pairs> {
        const BYTES: u128 = size_of::<Pair>() as u128;
        let what = format!("the list of P-positions of {game}");
        let mut rows = Vec::new();
        match (selection.extent, game.rules()) {
            (Extent::Count(count), _) => {
                admit(&what, "a count of", count, |count| count * BYTES)?;
                rows.reserve_exact(count);
            }
            (Extent::Below(bound), Rules::Text(queen)) => {
                let moves = queen.moves();
                admit(&what, "a bound of", bound, |bound| {
                    sweep::most_positions(&moves, bound, bound) * 2 * BYTES
                })?;
            }
            (Extent::Below(_), Rules::Closure(_)) => {}
        }
        rows.extend(PairIter::new(game, selection)?);
        Ok(Pairs { rules: game.to_string(), selection, rows })
    }
}

impl Deref for Pairs {
    type Target = [Pair];

    fn deref(&self) -> &[Pair] {
        &self.rows
    }
}

impl<'a> IntoIterator for &'a Pairs {
    type Item = &'a Pair;
    type IntoIter = std::slice::Iter<'a, Pair>;

    fn into_iter(self) -> Self::IntoIter {
        self.rows.iter()
    }
}

/// The P-positions that lie nowhere right of or above `corner`, by x and then y.
pub(super) fn dominated_by(game: &impl QueenGame, corner: Square) -> Result<Vec<Square>> {
    match game.rules() {
        Rules::Text(queen) => sweep::dominated_by(queen, corner),
        Rules::Closure(_) => naive::pink_squares(game, (corner.x as usize + 1, corner.y as usize + 1)),
    }
}
