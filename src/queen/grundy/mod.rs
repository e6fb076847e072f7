//! Grundy tables. On roughly square boards Wythoff's game and queens with only rays go by masks,
//! and most other queens without conditions cell by cell in tiles. All else goes value by value.

mod by_masks;
mod by_rays;
mod by_tiles;
mod by_values;
mod cell;
mod lines;
mod masks;
mod rays;
mod scan;
mod sets;
mod tiling;

use super::attacks::{self, Attacks};
use super::grid::Layout;
use super::moves::Moves;
use super::rules::Lowered;
use super::{CustomQueen, Grid, Quantity, Queen, Size, Square, any, general};
use crate::Result;
use crate::budget::{Meter, Task};
use crate::rules::Arena;
use crate::solve::Measure;
use crate::vectors::Vectors;
use by_values::Sweeps;
use cell::Cell;
use either::Either;
use lines::Directions;
use tiling::Tiling;

pub(super) fn solve(queen: &Queen, size: Size) -> Result<Grid> {
    solve_with(queen, size, Vectors::widest())
}

/// Each square goes through all its steps, since nothing else is known of a closure.
pub(super) fn of_closure(game: &CustomQueen, size: Size) -> Result<Grid> {
    size.admit("a Grundy table", |_, _| 48)?;
    let mut task = Task::start("Grundy columns", size.width as u64);
    let mut values: Vec<u32> = Vec::with_capacity(size.width * size.height);
    let mut last_seen_from = vec![usize::MAX; size.width + size.height + 2];
    for here in 0..size.width * size.height {
        let from = Square { x: (here / size.height) as i64, y: (here % size.height) as i64 };
        let mut has_move = false;
        game.moves(from).map(|step| from.after(step)).for_each(|to| {
            last_seen_from[values[to.x as usize * size.height + to.y as usize] as usize] = here;
            has_move = true;
        });
        let mex = last_seen_from.iter().take_while(|&&seen_from| seen_from == here).count();
        values.push(if has_move { mex as u32 } else { game.misere.into() });
        task.reach(from.x as u64);
    }
    Ok(Grid::new(game.to_string(), Quantity::Grundy, Layout::plain(size), Either::Right(values)))
}

/// Whether 16 bits hold each value. None passes the number of moves, nor the length of the longest
/// game, to which a pass and a misère ending can each add one.
fn is_narrow(queen: &Queen, lines: u128, length: u128) -> bool {
    let (has_few_moves, extra) = match queen.lowered() {
        Lowered::Shapes(moves) => (moves.strip == 0 && moves.rays.is_empty(), 0),
        Lowered::General(_) | Lowered::Any(_) => (false, 2),
    };
    has_few_moves || lines + length + extra <= 1 << u16::BITS
}

/// One bit marks a finished cell. Wide cells may be copied to narrow ones at the end.
fn bits_per_cell(queen: &Queen, lines: u128, length: u128) -> u128 {
    let tables = queen.arena().round_count() as u128;
    if is_narrow(queen, lines, length) {
        16 * tables + 1
    } else if length < 1 << 31 {
        32 * tables + 16 + 1
    } else {
        u128::MAX
    }
}

fn solve_with(queen: &Queen, size: Size, vectors: Vectors) -> Result<Grid> {
    queen.arena().admit_grundy()?;
    if let Lowered::Any(_) = queen.lowered() {
        let cells = Either::Right(any::table(queen, Measure::Grundy, size)?);
        return Ok(Grid::new(queen.to_string(), Quantity::Grundy, Layout::plain(size), cells));
    }
    size.admit("a Grundy table", |lines, length| bits_per_cell(queen, lines, length))?;
    let transposed = size.width > size.height;
    let lines = size.width.min(size.height);
    let length = size.width.max(size.height);
    let meter = Meter::new(format!("a Grundy table of size {size}"));
    let mut layout = Layout { lines, length, transposed, halved: false };
    let cells = if is_narrow(queen, lines as u128, length as u128) {
        Either::Left(fill(queen, &mut layout, vectors, meter)?)
    } else {
        Either::Right(fill(queen, &mut layout, vectors, meter)?)
    };
    Ok(Grid::new(queen.to_string(), Quantity::Grundy, layout, cells))
}

fn fill<C: Cell>(
    queen: &Queen,
    layout: &mut Layout,
    vectors: Vectors,
    meter: Meter,
) -> Result<Vec<C>> {
    let Lowered::Shapes(moves) = queen.lowered() else {
        let arena = if layout.transposed { &queen.arena().mirrored() } else { queen.arena() };
        return by_conditions(arena, *layout, meter);
    };
    let moves = if layout.transposed { &moves.mirrored() } else { moves };
    let moves = moves.within(layout.lines as i64, layout.length as i64);
    let tiled = Layout { halved: moves.is_symmetric(), ..*layout };
    let Some(cells) = by_any_tiles(&moves, tiled, vectors) else {
        return by_shapes(moves, *layout, meter);
    };
    *layout = tiled;
    Ok(cells)
}

/// `None` if tiles do not suit the rules, the board or the memory limit.
fn by_any_tiles<C: Cell>(moves: &Moves, layout: Layout, vectors: Vectors) -> Option<Vec<C>> {
    let tiling = Tiling::of(layout, vectors)?;
    if moves.wythoff_width() == Some(1) {
        return by_masks::fill(tiling);
    }
    let directions = Directions::of(moves, layout)?;
    match directions.only_rays() {
        Some(steps) => by_rays::fill(&steps, tiling),
        None => by_tiles::fill(directions, tiling),
    }
}

fn table_bytes<C: Cell>(layout: Layout) -> u128 {
    (layout.lines * layout.length * size_of::<C>()) as u128
}

fn by_shapes<C: Cell>(moves: Moves, layout: Layout, mut meter: Meter) -> Result<Vec<C>> {
    meter.take(table_bytes::<C>(layout))?;
    let plan = attacks::Plan::new(moves, layout.length as i64);
    let is_won_ending = |value: usize, square: Square| {
        Ok(value == 0 && square.y < plan.moves.lowest_pink(square.x))
    };
    by_values::fill(
        &Sweeps { start: &|meter| Attacks::new(&plan, meter), is_barred: &is_won_ending },
        layout,
        &meter,
    )
}

fn by_conditions<C: Cell>(arena: &Arena, layout: Layout, mut meter: Meter) -> Result<Vec<C>> {
    let plan = general::Plan::new(arena, Size::from((layout.lines, layout.length)).corner());
    let mut table = |after_pass: Option<&[C]>| {
        let is_barred = |value: usize, square: Square| {
            let cell = square.x as usize * layout.length + square.y as usize;
            plan.is_barred(
                square,
                value,
                after_pass.is_some_and(|cells| cells[cell].into() as usize == value),
            )
        };
        meter.take(table_bytes::<C>(layout))?;
        let start = |meter| general::Attacks::new(&plan, meter);
        by_values::fill(&Sweeps { start: &start, is_barred: &is_barred }, layout, &meter)
    };
    let last_round = table(None)?;
    (1..arena.round_count()).try_fold(last_round, |later, _| table(Some(&later)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn all_widths_of_vector_give_the_same_table() {
        for rules in [
            "wythoff",
            "wythoff:a=3+misere",
            "maharaja",
            "wythoff+leap:1,2",
            "nim",
            "gdwn:1,2",
            "gdwn:1,2+misere",
            "st:2,2",
        ] {
            for size in [(255, 257), (700, 700), (1025, 300)] {
                let solve =
                    |vectors| solve_with(&rules.parse().unwrap(), size.into(), vectors).unwrap();
                assert!(Vectors::all().map(solve).all_equal(), "{rules} at {size:?}");
            }
        }
        for vectors in Vectors::all() {
            let table = solve_with(&Queen::wythoff(1).unwrap(), 1000.into(), vectors).unwrap();
            assert_eq!(table.sum(), 623_349_351);
        }
    }

    #[test]
    fn tiles_and_values_agree_across_many_tiles() {
        for rules in [
            "wythoff",
            "wythoff:a=70",
            "maharaja+misere",
            "wythoff:a=2+leap:130,3",
            "nim+leap:65,66+leap:66,65",
            "gdwn:p=1,q=2",
            "gdwn:p=2,q=6+gdwn:p=3,q=2+misere",
            "gdwn:p=2,q=6+gdwn:p=3,q=2",
            "gdwn:p=1,q=2+leap:1,3+leap:3,1",
            "gdwn:p=1,q=19",
            "gdwn:p=11,q=13",
            "gdwn:p=40,q=41",
            "wythoff+ray:7,2",
            "nim+ray:3,3",
            "nim+ray:2,2+ray:3,1",
            "st:s=2,t=2",
            "st:s=4,t=1+st:s=2,t=9+wythoff:a=70",
            "st:s=3,t=2+ray:1,5+leap:9,1",
        ] {
            let queen: Queen = rules.parse().unwrap();
            let layout = Layout::plain((321, 513).into());
            let Lowered::Shapes(moves) = queen.lowered() else { panic!("{rules} has shapes") };
            assert!(Directions::of(moves, layout).is_some(), "{rules}");
            let cells =
                Either::Left(by_shapes(moves.clone(), layout, Meter::new(String::new())).unwrap());
            let by_values = Grid::new(String::new(), Quantity::Grundy, layout, cells);
            assert!(solve(&queen, (321, 513).into()).unwrap() == by_values, "{rules}");
        }
    }
}
