//! Picks the quickest way to list a game's P-positions, and refuses what cannot be listed.

use super::selection::{Extent, Selection};
use super::sweep::{ENDLESS, Sweep, board_bytes};
use crate::budget::{Task, admit};
use crate::error::invalid;
use crate::queen::attacks::Plan;
use crate::queen::{Queen, QueenGame, Rules, Square, naive};
use crate::sequence::{Beatty, Pair, Quadratic};
use crate::{Error, Result};
use num_bigint::BigInt;
use std::fmt;

type Squares = Box<dyn Iterator<Item = Square> + Send>;

/// P-positions one by one, from [`iter_pairs`](QueenGame::iter_pairs).
pub struct PairIter {
    /// The rules and the selection, in words.
    pub(crate) source: String,
    squares: Squares,
    /// The number of the row that `squares` gives next.
    n: i64,
    /// The first row that is computed, and the first that is given out.
    origin: i64,
    first: i64,
    extent: Extent,
    task: Task,
}

impl PairIter {
    pub(in crate::queen) fn new(game: &impl QueenGame, selection: Selection) -> Result<PairIter> {
        let Selection { extent, first, all } = selection;
        let upper_half = !all && game.is_symmetric();
        let (Extent::Count(size) | Extent::Below(size)) = extent;
        let (squares, n) = match (game.rules(), extent) {
            (Rules::Text(queen), _) => match queen.wythoff_width() {
                Ok(a) if upper_half => (by_closed_form(a, selection)?, first as i64),
                _ => (by_rules(queen, selection, upper_half)?, 0),
            },
            (Rules::Closure(_), Extent::Below(bound)) => (by_search(game, bound, upper_half)?, 0),
            (Rules::Closure(_), Extent::Count(_)) => {
                return Err(invalid!(
                    "{game} is a closure, so no column is known to be finished; use Selection::below"
                ));
            }
        };
        let first = first.min(ENDLESS as usize) as i64;
        let total = size as u64 + if let Extent::Count(_) = extent { (first - n) as u64 } else { 0 };
        Ok(PairIter {
            source: format!("{game}: {selection}"),
            squares,
            n,
            origin: n,
            first,
            extent,
            task: Task::start("P-positions", total),
        })
    }

    /// Adds rows until there are `length` of them or none is left.
    pub(crate) fn fill(&mut self, rows: &mut Vec<Pair>, length: usize) {
        rows.extend(self.take(length - rows.len()));
    }
}

impl Iterator for PairIter {
    type Item = Pair;

    #[inline]
    fn next(&mut self) -> Option<Pair> {
        loop {
            if matches!(self.extent, Extent::Count(count) if self.n - self.first >= count as i64 || count == 0)
            {
                return None;
            }
            let (Square { x, y }, n) = (self.squares.next()?, self.n);
            self.n += 1;
            if n % 1024 == 0 {
                self.task.reach(match self.extent {
                    Extent::Count(_) => (n - self.origin) as u64,
                    Extent::Below(_) => x as u64,
                });
            }
            if n >= self.first {
                return Some(Pair { n, x, y });
            }
        }
    }
}

impl fmt::Debug for PairIter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PairIter(at n = {})", self.n.max(self.first))
    }
}

fn by_closed_form(a: i64, Selection { extent, first, .. }: Selection) -> Result<Squares> {
    let alpha = Quadratic::wythoff(a)?;
    let rows_below =
        |bound: BigInt| Ok::<BigInt, Error>(alpha.affine(1, a, 1).recip()?.times(&bound).floor() + 1);
    let end: BigInt = match extent {
        Extent::Count(count) => BigInt::from(first) + count,
        Extent::Below(0) => first.into(),
        Extent::Below(bound) => rows_below(bound.into())?.max(first.into()),
    };
    let most_rows = rows_below(i64::MAX.into())?.min(ENDLESS.into());
    let (true, Ok(end)) = (end <= most_rows, i64::try_from(&end)) else {
        return Err(Error::TooLarge(format!(
            "rows are listed in 64 bits, so n must stay below {most_rows}; `move` and `closed_form` go further"
        )));
    };
    let rows = (first as i64..end).zip(Beatty::new(alpha).iter_from(first as i64));
    Ok(Box::new(rows.map(move |(n, x)| Square { x, y: x + a * n })))
}

fn by_rules(queen: &Queen, Selection { extent, first, .. }: Selection, upper_half: bool) -> Result<Squares> {
    let moves = queen.moves();
    let what = format!("listing the P-positions of {queen}");
    let recurrence = moves.recurrence().filter(|_| upper_half);
    let side = match extent {
        Extent::Below(bound) => {
            let bytes = |side| if recurrence.is_some() { side * 8 } else { board_bytes(&moves, side, side) };
            admit(&what, "a bound of", bound, bytes)?;
            bound as i64
        }
        Extent::Count(count) => {
            admit_count(queen)?;
            // A column holds `stride` P-positions, and about half of all are listed.
            let stride = moves.vertical_strides().into_iter().min().unwrap_or(1) as u128;
            let found = |rows: u128| rows * 2 * moves.strip.max(1) as u128;
            let bytes = |rows: u128| match &recurrence {
                Some(_) if rows.saturating_mul(moves.steepness()) < i64::MAX as u128 => rows * 16,
                _ => {
                    16 * rows
                        + moves.line_bytes(
                            found(rows) / stride + 2,
                            rows.saturating_mul(2 * moves.steepness() / stride),
                        )
                }
            };
            admit(&what, "a start plus count of", first.saturating_add(count), bytes)?;
            if recurrence.is_some() { i64::MAX } else { ENDLESS }
        }
    };
    Ok(match recurrence {
        Some(rows) => Box::new(rows.map(Square::from).take_while(move |square| square.y < side)),
        None if side == 0 => Box::new(std::iter::empty()),
        None => {
            Box::new(Sweep::new(&moves, side, side).filter(move |square| !upper_half || square.x <= square.y))
        }
    })
}

fn admit_count(queen: &Queen) -> Result<()> {
    let strides = queen.moves().vertical_strides();
    let reason = match Plan::common_period(&strides) {
        Some(_) => return Ok(()),
        None if strides.is_empty() => "a column can hold endless P-positions",
        None => "the solver cannot tell when a column is finished",
    };
    Err(invalid!("under {queen} {reason}, so a count makes no sense; use --below N (Selection::below)"))
}

fn by_search(game: &impl QueenGame, bound: usize, upper_half: bool) -> Result<Squares> {
    let mut pink = if bound == 0 { Vec::new() } else { naive::pink_squares(game, bound)? };
    if upper_half {
        if let Some(lonely) = pink.iter().find(|square| pink.binary_search(&square.mirrored()).is_err()) {
            return Err(invalid!(
                "{game} is declared symmetric, but {lonely} is a P-position and its mirror image is not"
            ));
        }
        pink.retain(|square| square.x <= square.y);
    }
    Ok(Box::new(pink.into_iter()))
}
