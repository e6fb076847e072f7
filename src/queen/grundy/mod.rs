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
use super::game::HasRules;
use super::grid::Layout;
use super::moves::Moves;
use super::rules::{Definition, Lowered};
use super::{Grid, Quantity, Queen, Size, Square, general};
use crate::Result;
use crate::budget::Meter;
use crate::vectors::Vectors;
use by_values::Sweeps;
use cell::Cell;
use either::Either;
use lines::Directions;
use tiling::Tiling;

pub(super) fn solve(queen: &Queen, size: Size) -> Result<Grid> {
    solve_with(queen, size, Vectors::widest())
}

fn solve_with(queen: &Queen, size: Size, vectors: Vectors) -> Result<Grid> {
    queen.rules().admit_grundy()?;
    let transposed = size.width > size.height;
    let (lines, length) = (size.width.min(size.height), size.width.max(size.height));
    let rules = queen.lowered();
    // No value passes the number of moves, nor the length of the longest game. A pass and a misère
    // ending can each add one to that.
    let (has_few_moves, extra, tables) = match &rules {
        Lowered::Shapes(moves) => (moves.strip == 0 && moves.rays.is_empty(), 0, 1),
        Lowered::General(definition) => (false, 2, 1 + u128::from(definition.has_pass)),
    };
    let is_narrow =
        |lines: u128, length: u128| has_few_moves || lines + length + extra <= 1 << u16::BITS;
    // One bit marks a finished cell. Wide cells may be copied to narrow ones at the end.
    let (narrow, wide) = (u128::from(u16::BITS), u128::from(u32::BITS));
    size.admit("a Grundy table", |lines, length| {
        if is_narrow(lines, length) {
            narrow * tables + 1
        } else if length < 1 << (wide - 1) {
            wide * tables + narrow + 1
        } else {
            u128::MAX
        }
    })?;

    let meter = Meter::new(format!("a Grundy table of size {size}"));
    let mut layout = Layout { lines, length, transposed, halved: false };
    let cells = if is_narrow(lines as u128, length as u128) {
        Either::Left(fill(rules, &mut layout, vectors, meter)?)
    } else {
        Either::Right(fill(rules, &mut layout, vectors, meter)?)
    };
    Ok(Grid::new(queen.to_string(), Quantity::Grundy, layout, cells))
}

fn fill<C: Cell>(
    rules: Lowered,
    layout: &mut Layout,
    vectors: Vectors,
    meter: Meter,
) -> Result<Vec<C>> {
    match rules {
        Lowered::Shapes(moves) => {
            let moves = if layout.transposed { moves.mirrored() } else { moves };
            let moves = moves.within(layout.lines as i64, layout.length as i64);
            let tiled = Layout { halved: moves.is_symmetric(), ..*layout };
            let Some(cells) = by_any_tiles(&moves, tiled, vectors) else {
                return by_shapes(moves, *layout, meter);
            };
            *layout = tiled;
            Ok(cells)
        }
        Lowered::General(definition) if layout.transposed => {
            by_conditions(&definition.mirrored(), *layout, meter)
        }
        Lowered::General(definition) => by_conditions(&definition, *layout, meter),
    }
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

fn by_conditions<C: Cell>(
    definition: &Definition,
    layout: Layout,
    mut meter: Meter,
) -> Result<Vec<C>> {
    let plan = general::Plan::new(definition, Size::from((layout.lines, layout.length)).corner());
    let mut table = |after_pass: Option<&[C]>| {
        let is_barred = |value: usize, square: Square| {
            let cell = square.x as usize * layout.length + square.y as usize;
            plan.is_barred(
                square,
                value == 0,
                after_pass.is_some_and(|cells| cells[cell].into() as usize == value),
            )
        };
        meter.take(table_bytes::<C>(layout))?;
        let start = |meter| general::Attacks::new(&plan, meter);
        by_values::fill(&Sweeps { start: &start, is_barred: &is_barred }, layout, &meter)
    };
    let without_pass = table(None)?;
    if definition.has_pass { table(Some(&without_pass)) } else { Ok(without_pass) }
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
            assert!(Directions::of(&moves, layout).is_some(), "{rules}");
            let cells = Either::Left(by_shapes(moves, layout, Meter::new(String::new())).unwrap());
            let by_values = Grid::new(String::new(), Quantity::Grundy, layout, cells);
            assert!(solve(&queen, (321, 513).into()).unwrap() == by_values, "{rules}");
        }
    }
}
