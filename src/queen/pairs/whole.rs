//! Lists that are computed whole before the first row is given out: those of closures and of rules
//! with conditions.

use super::search;
use super::selection::{Extent, Selection};
use crate::Result;
use crate::budget::{Meter, Task};
use crate::error::invalid;
use crate::queen::attacks::ENDLESS;
use crate::queen::general::Sweep;
use crate::queen::{CustomQueen, Queen, QueenGame, Size, Square};
use crate::rules::Arena;

/// A sweep reads the clock once in so many columns.
const BETWEEN_REPORTS: i64 = 64;
/// A count gives up on a stretch with nothing to list that takes so many times the work before it.
const BARREN_GROWTH: u64 = 16;

/// Collects P-positions by x and then y.
struct List {
    squares: Vec<Square>,
    /// Whether it keeps only those with x ≤ y.
    is_half: bool,
}

impl List {
    #[inline]
    fn add_column(&mut self, x: i64, column: &[i64], meter: &mut Meter) -> Result<()> {
        let mut kept = column.iter().filter(|&&y| !self.is_half || x <= y);
        kept.try_for_each(|&y| meter.push(&mut self.squares, Square { x, y }))
    }
}

/// The rows from n = 0 on.
pub(super) fn of_closure(
    game: &CustomQueen,
    selection: Selection,
    meter: &mut Meter,
) -> Result<Vec<Square>> {
    let bound = match selection.extent {
        Extent::Below(0) => return Ok(Vec::new()),
        Extent::Below(bound) => bound,
        Extent::Count(_) => {
            return Err(invalid!(
                "{game} is a closure, so no column is known to be finished; use Selection::below"
            ));
        }
    };
    let mut squares = match selection.value {
        0 => search::pink_squares(game, Size::from(bound).corner(), meter)?,
        value => game.grundy(bound)?.positions_of(value as i64),
    };
    if selection.all || !game.symmetric {
        return Ok(squares);
    }
    let is_lonely = |square: &&Square| squares.binary_search(&square.mirrored()).is_err();
    if let Some(lonely) = squares.iter().find(is_lonely) {
        return Err(invalid!(
            "{game} is declared symmetric, but {lonely} is a P-position and its mirror image is not"
        ));
    }
    squares.retain(|square| square.x <= square.y);
    Ok(squares)
}

/// The rows from n = 0 on. There may be more than a count asks for.
pub(super) fn of_conditions(
    queen: &Queen,
    selection: Selection,
    meter: &mut Meter,
) -> Result<Vec<Square>> {
    let is_half = !selection.all && queen.symmetry().halves_lists();
    let mut list = List { squares: Vec::new(), is_half };
    match selection.extent {
        Extent::Below(0) | Extent::Count(0) => {}
        Extent::Below(bound) => fill_board(&mut list, queen.arena(), bound, meter)?,
        Extent::Count(count) => {
            fill_rows(&mut list, queen.arena(), selection.first.saturating_add(count), meter)?
        }
    }
    Ok(list.squares)
}

fn fill_board(list: &mut List, arena: &Arena, bound: usize, meter: &mut Meter) -> Result<()> {
    meter.admit_sweep(2 * bound as u128)?;
    let corner = Size::from(bound).corner();
    let mut sweep = Sweep::new(arena, corner, meter.branch())?;
    let mut task = Task::start("Columns of the board", bound as u64);
    for x in 0..=corner.x {
        list.add_column(x, sweep.next_column()?, meter)?;
        if x % BETWEEN_REPORTS == 0 {
            task.reach(x as u64);
        }
    }
    Ok(())
}

fn fill_rows(list: &mut List, arena: &Arena, count: usize, meter: &mut Meter) -> Result<()> {
    meter.make_room(&mut list.squares, count.saturating_add(count / 16))?;
    let mut sweep = Sweep::new(arena, Square { x: ENDLESS, y: ENDLESS }, meter.branch())?;
    let mut task = Task::start("P-positions", count as u64);
    let patience = sweep.patience();
    let mut fruitful_work = 0;
    let mut columns = 0;
    while list.squares.len() < count {
        let listed = list.squares.len();
        if columns % BETWEEN_REPORTS == 0 {
            task.reach(listed as u64);
        }
        list.add_column(columns, sweep.next_column()?, meter)?;
        columns += 1;
        if list.squares.len() > listed {
            fruitful_work = sweep.work();
        } else if sweep.work() > BARREN_GROWTH * (patience + fruitful_work) {
            return Err(invalid!(
                "the first {columns} columns hold only {listed} P-positions to list, and there may \
                 be no more; use --below N (Selection::below)"
            ));
        }
    }
    Ok(())
}
