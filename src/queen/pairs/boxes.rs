//! Lists that are cut from a square board: those of a Grundy value, and those of rules that only
//! the solver for any arena takes. For a count, the board grows until enough of its columns are
//! shown to hold no more above it.

use super::selection::{Extent, Selection};
use crate::Result;
use crate::budget::Meter;
use crate::condition::{Bounds, Condition, Path};
use crate::error::invalid;
use crate::queen::attacks::ENDLESS;
use crate::queen::{Queen, Square, layer};
use crate::rules::Arena;
use itertools::Itertools;

const FIRST_SIDE: i64 = 64;
/// One board is at most so many times as large as the last.
const MOST_GROWTH: f64 = 8.0;
/// A count gives up when a board of so many times the side has added no row.
const BARREN_GROWTH: i64 = 8;
/// A column's attackers are looked for among so many squares to either side of it.
const NEIGHBOURS: usize = 16;
/// They may take turns, with a period up to this.
const LONGEST_PERIOD: i64 = 12;

/// The rows from n = 0 on. There may be more than a count asks for.
pub(super) fn squares(
    queen: &Queen,
    selection: Selection,
    meter: &mut Meter,
) -> Result<Vec<Square>> {
    let is_half = !selection.all && queen.symmetry().halves_lists();
    let is_listed = |square: &Square| !is_half || square.x <= square.y;
    let wanted = match selection.extent {
        Extent::Below(0) | Extent::Count(0) => return Ok(Vec::new()),
        Extent::Below(bound) => {
            let side = bound.min(ENDLESS as usize) as i64;
            let mut squares = board(queen, selection.value, side, meter)?;
            squares.retain(is_listed);
            return Ok(squares);
        }
        Extent::Count(count) => selection.first.saturating_add(count),
    };
    let columns = Columns::new(queen)?;
    meter.admit_sweep(wanted as u128)?;
    let mut side = FIRST_SIDE;
    let mut fruitful_side = FIRST_SIDE.max(queen.horizon()).max(selection.value as i64);
    let mut listed = 0;
    loop {
        let mut squares = board(queen, selection.value, side, &mut meter.branch())?;
        let open = columns.first_open(&squares, side);
        squares.retain(|square| square.x < open && is_listed(square));
        if squares.len() >= wanted {
            meter.take(size_of_val(&squares[..]) as u128)?;
            return Ok(squares);
        }
        if squares.len() > listed {
            listed = squares.len();
            fruitful_side = fruitful_side.max(side);
        } else if side >= fruitful_side.saturating_mul(BARREN_GROWTH) {
            return Err(no_more_rows(open, side, listed));
        }
        // Most lists rise along a line, so the rows so far tell how far the others lie.
        let needed = if listed > 0 { 1.02 * wanted as f64 / listed as f64 } else { 2.0 };
        side = (side as f64 * needed.clamp(1.25, MOST_GROWTH)) as i64;
    }
}

/// How many rows from n = 0 on a board shows whole. It is 0 if their list seems to end, or has a
/// column that does not.
pub(super) fn count_within(queen: &Queen, value: usize, side: i64) -> Result<usize> {
    let columns = Columns::new(queen)?;
    let is_half = queen.symmetry().halves_lists();
    let count = |side: i64| {
        let squares = board(queen, value, side, &mut Meter::new(format!("a board of {queen}")))?;
        let open = columns.first_open(&squares, side);
        let is_listed = |square: &&Square| square.x < open && (!is_half || square.x <= square.y);
        Ok::<_, crate::Error>(squares.iter().filter(is_listed).count())
    };
    let whole = count(side)?;
    Ok(if whole > count(side / 4)? { whole } else { 0 })
}

fn no_more_rows(open: i64, side: i64, listed: usize) -> crate::Error {
    let reason = if open < side {
        format!("the column x = {open} is not shown to end, so a count makes no sense")
    } else {
        format!("the first {side} columns hold only {listed} rows, and there may be no more")
    };
    invalid!("{reason}; use --below N (Selection::below)")
}

/// The squares of a value on both sides of the diagonal, in order.
fn board(queen: &Queen, value: usize, side: i64, meter: &mut Meter) -> Result<Vec<Square>> {
    if value > 0 {
        queen.arena().admit_grundy()?;
    }
    meter.admit_sweep(2 * side as u128 * (1 + value as u128))?;
    let found = layer(queen, queen.arena(), value, side, meter, &|_| Ok(()))?;
    let mut squares = found.into_iter().map(|[x, y]| Square { x, y }).collect_vec();
    if queen.arena().is_sorted {
        meter.take(size_of_val(&squares[..]) as u128)?;
        let images = squares.iter().filter(|square| square.x < square.y).map(|it| it.mirrored());
        squares = squares.iter().copied().chain(images).sorted().collect();
    }
    Ok(squares)
}

/// Shows that a column holds no square of the set above the board, since each has moves into it.
struct Columns<'a> {
    arena: &'a Arena,
    legal: Condition,
    /// Whether every square can move to each below it.
    has_every_descent: bool,
}

impl Columns<'_> {
    fn new(queen: &Queen) -> Result<Columns<'_>> {
        let arena = queen.arena();
        if !arena.is_about_piles_alone() {
            return Err(invalid!(
                "under {queen} no column is known to end, so a count makes no sense; use --below \
                 N (Selection::below)"
            ));
        }
        let legal = arena.legal(0);
        let descents = [Bounds::from(0), Bounds::from(1), Bounds::new(0, 0), Bounds::from(1)];
        let has_every_descent = legal.throughout(&descents) == Some(true);
        Ok(Columns { arena, legal, has_every_descent })
    }

    /// The first column that is not shown to end, or else the side.
    fn first_open(&self, squares: &[Square], side: i64) -> i64 {
        let needed = self.arena.options_to_win as usize;
        let mut first = 0;
        for x in 0..side {
            let own = squares[first..].iter().take_while(|square| square.x == x).count();
            let end = (first + own + NEIGHBOURS).min(squares.len());
            let near = &squares[first.saturating_sub(NEIGHBOURS)..end];
            let is_closed = (self.has_every_descent && own >= needed)
                || (1..=LONGEST_PERIOD).any(|period| self.attack(near, x, side, period));
            if !is_closed {
                return x;
            }
            first += own;
        }
        side
    }

    /// Whether each square of a column, from `side` up, has enough moves to these targets.
    fn attack(&self, targets: &[Square], x: i64, side: i64, period: i64) -> bool {
        (side..side + period).all(|y| {
            let is_reached = |to: &&Square| {
                let path =
                    Path { start: [x, y, x - to.x, y - to.y], stride: [0, period, 0, period] };
                to.x + to.y < x + y && self.legal.along(&path) == Some(true)
            };
            let as_option = |to: &Square| {
                if self.arena.is_sorted { to.mirrored().min(*to) } else { *to }
            };
            let mut options = targets.iter().filter(is_reached).map(as_option).unique();
            options.nth(self.arena.options_to_win as usize - 1).is_some()
        })
    }
}
