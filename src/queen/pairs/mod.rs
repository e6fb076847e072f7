//! Lists of P-positions.

mod boxes;
mod formula;
mod ready;
pub(super) mod search;
mod selection;
mod stream;
mod sweep;
mod whole;

pub use selection::Selection;
pub use stream::PairIter;
pub(super) use sweep::Sweep;

use super::rules::Lowered;
use super::{Queen, QueenGame, Rules, Square};
use crate::Result;
use crate::budget::{Meter, admit};
use crate::error::{choose, invalid};
use crate::sequence::{Pair, Terms};
use crate::solve;
use selection::Extent;
use std::ops::Deref;
use stream::{Rows, describe};

const QUICK_SIDE: i64 = 1 << 14;

/// P-positions by x and then y. It is a slice of [`Pair`]s, so it can be indexed and iterated.
#[derive(Clone)]
pub struct Pairs {
    pub(crate) rules: String,
    pub(crate) selection: Selection,
    rows: Vec<Pair>,
    /// `None` for a list of one's own.
    origin: Option<Origin>,
}

/// What is known of a list because a solver made it. None of it is read from the list's name.
#[derive(Clone, Debug)]
struct Origin {
    /// `None` for a closure.
    game: Option<Queen>,
    /// Whether the list holds only x ≤ y, and stands for its mirror image too.
    is_half: bool,
    /// The Grundy value of its squares.
    value: usize,
    /// The a of `wythoff:a`, if its formula numbers these rows.
    wythoff_width: Option<i64>,
}

impl Pairs {
    /// A list of one's own, numbered from n = `first`, to check, guess at or export.
    pub fn from_squares(
        name: &str,
        first: usize,
        squares: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Pairs> {
        Pairs::numbered(name, first, &mut squares.into_iter().map(Into::into))
    }

    fn numbered(
        name: &str,
        first: usize,
        squares: &mut dyn Iterator<Item = Square>,
    ) -> Result<Pairs> {
        let selection = |count: usize| Selection::count(count).starting_at(first);
        let first = Terms::new(first.try_into().unwrap_or(i64::MAX), Vec::new())?.offset();
        let row =
            |(square, n): (Square, i64)| square.on_board().map(|Square { x, y }| Pair { n, x, y });
        let rows: Vec<Pair> = squares.zip(first..).map(row).collect::<Result<_>>()?;
        Ok(Pairs { rules: name.into(), selection: selection(rows.len()), rows, origin: None })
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

    /// Any of `x`, `y`, `diff`, `dx` and `dy`.
    pub(crate) fn column_called(&self, name: &str) -> Result<Terms> {
        type Column = fn(&Pairs) -> Terms;
        let columns: [(&str, Column); 5] = [
            ("x", Pairs::x),
            ("y", Pairs::y),
            ("diff", Pairs::diff),
            ("dx", Pairs::dx),
            ("dy", Pairs::dy),
        ];
        Ok(choose("column", name, &columns)?(self))
    }

    fn column(&self, value: impl Fn(&Pair) -> i64) -> Terms {
        Terms::from(Vec::from_iter(self.iter().map(value)))
            .with_offset(self.first().map_or(0, |pair| pair.n))
    }

    pub(super) fn collect(game: Rules, selection: Selection) -> Result<Pairs> {
        if let Extent::Count(count) = selection.extent {
            let what = format!("the list of P-positions of {game}");
            admit(&what, "a count of", count, |count| count * size_of::<Pair>() as u128)?;
        }
        let rows = gather(game, selection)?;
        let wythoff_width = match game {
            Rules::Text(queen) if !selection.all && selection.value == 0 => {
                queen.wythoff_width().ok()
            }
            Rules::Text(_) | Rules::Closure(_) => None,
        };
        let queen = match game {
            Rules::Text(queen) => Some(queen.clone()),
            Rules::Closure(_) => None,
        };
        let is_half = !selection.all && game.is_symmetric();
        let origin = Origin { game: queen, is_half, value: selection.value, wythoff_width };
        Ok(Pairs { rules: game.to_string(), selection, rows, origin: Some(origin) })
    }

    /// A list of one's own whose rows have their numbers already.
    pub(crate) fn from_rows(name: &str, rows: Vec<Pair>) -> Pairs {
        let first = rows.first().map_or(0, |row| row.n.max(0) as usize);
        Pairs {
            rules: name.into(),
            selection: Selection::count(rows.len()).starting_at(first),
            rows,
            origin: None,
        }
    }

    /// The a of `wythoff:a`, if its formula numbers these rows.
    pub(crate) fn wythoff_width(&self) -> Option<i64> {
        self.origin.as_ref()?.wythoff_width
    }

    /// The rule text that a solver made the list from.
    pub(crate) fn game(&self) -> Option<&Queen> {
        self.origin.as_ref()?.game.as_ref()
    }

    /// The Grundy value of its squares.
    pub(crate) fn value(&self) -> usize {
        self.origin.as_ref().map_or(0, |origin| origin.value)
    }

    /// Whether no solver made the list.
    pub(crate) fn is_own(&self) -> bool {
        self.origin.is_none()
    }

    /// The side of the board, if the list was asked for as all its P-positions.
    pub(crate) fn board_side(&self) -> Option<i64> {
        match self.selection.extent {
            Extent::Below(bound) if self.selection.first == 0 => bound.try_into().ok(),
            Extent::Below(_) | Extent::Count(_) => None,
        }
    }

    /// The rows that a selection takes, with their own numbers. A list has no more than it has, so
    /// there may be fewer than a count asks for.
    pub(crate) fn part(&self, selection: Selection) -> Pairs {
        let later = self
            .iter()
            .copied()
            .filter(|row| selection.first == 0 || row.n as i128 >= selection.first as i128);
        let mut rows: Vec<Pair> = match selection.extent {
            Extent::Count(count) => later.take(count).collect(),
            Extent::Below(bound) => {
                later.filter(|row| (row.x.max(row.y) as usize) < bound).collect()
            }
        };
        if !(selection.all && self.is_half()) {
            let part = Pairs::from_rows(&self.rules, rows);
            let selection = part.selection.value(self.value());
            return Pairs { origin: self.origin.clone(), selection, ..part };
        }
        let mirrored = rows.iter().filter(|row| row.x != row.y).map(|&Pair { n, x, y }| Pair {
            n,
            x: y,
            y: x,
        });
        rows.extend(Vec::from_iter(mirrored));
        rows.sort_unstable_by_key(|row| (row.x, row.y));
        rows.iter_mut().zip(selection.first as i64..).for_each(|(row, n)| row.n = n);
        Pairs::from_rows(&self.rules, rows)
    }

    /// Whether the list stands for its mirror image too. One's own does if it has only x ≤ y.
    pub(crate) fn is_half(&self) -> bool {
        self.origin
            .as_ref()
            .map_or_else(|| self.iter().all(|row| row.x <= row.y), |origin| origin.is_half)
    }

    /// Whether the list, with its mirror image, is sure to hold every P-position of a board.
    pub(crate) fn covers(&self, size: usize) -> bool {
        let reaches = match self.selection.extent {
            Extent::Count(_) => self.last().is_some_and(|last| last.x as usize >= size),
            Extent::Below(bound) => bound >= size,
        };
        self.origin.is_some() && self.selection.first == 0 && reaches
    }
}

impl Queen {
    /// The side of a board that takes about a second, unless the list of this value is streamed.
    pub(crate) fn quick_side(&self, value: usize) -> Result<Option<i64>> {
        Ok(match self.lowered() {
            Lowered::Any(_) => Some(solve::usual_side(self.arena(), value)? as i64),
            Lowered::Shapes(_) | Lowered::General(_) => (value > 0).then_some(QUICK_SIDE),
        })
    }

    /// The first rows of a value, as far as a board shows them whole, and no more than a count.
    pub(crate) fn first_pairs(&self, value: usize, count: usize, side: i64) -> Result<Pairs> {
        let shown = boxes::count_within(self, value, side)?;
        self.pairs(Selection::count(shown.min(count)).value(value))
    }
}

impl PartialEq for Pairs {
    fn eq(&self, other: &Pairs) -> bool {
        (&self.rules, self.selection, &self.rows) == (&other.rules, other.selection, &other.rows)
    }
}

impl Eq for Pairs {}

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

fn gather<T: From<Pair>>(game: Rules, selection: Selection) -> Result<Vec<T>> {
    let mut meter = Meter::new(describe(game));
    let (mut source, mut rows) = (Rows::new(game, selection, &mut meter)?, Vec::new());
    meter.make_room(
        &mut rows,
        source.count.map_or(0, |count| count.try_into().unwrap_or(usize::MAX)),
    )?;
    while let Some(row) = source.next_row()? {
        meter.push(&mut rows, row.into())?;
    }
    Ok(rows)
}

pub(super) fn nth(game: Rules, n: usize) -> Result<Pair> {
    let row = game.iter_pairs(Selection::count(1).starting_at(n))?.next();
    row.ok_or_else(|| invalid!("{game} has no row {n}"))
}

/// All P-positions of a square board, by x and then y.
pub(super) fn both_halves(game: Rules, size: usize) -> Result<Vec<Square>> {
    gather(game, Selection::below(size).all())
}

impl std::fmt::Debug for Pairs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: ", self.rules)?;
        f.debug_list().entries(self.rows.iter().map(|pair| (pair.x, pair.y))).finish()
    }
}
