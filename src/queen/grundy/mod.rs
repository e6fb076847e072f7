//! Grundy tables. Queens with leaps on roughly square boards go tile by tile; all else value by value.

mod by_tiles;
mod by_values;
mod scan;

use super::grid::Layout;
use super::moves::Moves;
use super::{Grid, Quantity, Queen, Size};
use crate::Result;
use either::Either;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

/// A value in the table. Tiles on different threads read each other's finished cells.
trait Cell: Copy + Default + Send {
    type Shared: Default + Sync;

    fn new(value: usize) -> Self;
    fn load(cell: &Self::Shared) -> usize;
    fn store(cell: &Self::Shared, value: usize);
}

macro_rules! cells {
    ($($plain:ty: $atomic:ty),+) => {$(
        impl Cell for $plain {
            type Shared = $atomic;

            fn new(value: usize) -> Self {
                value as $plain
            }

            fn load(cell: &$atomic) -> usize {
                cell.load(Relaxed) as usize
            }

            fn store(cell: &$atomic, value: usize) {
                cell.store(value as $plain, Relaxed);
            }
        }
    )+};
}

cells!(u16: AtomicU16, u32: AtomicU32);

pub(super) fn solve(queen: &Queen, size: Size) -> Result<Grid> {
    solve_with(queen, size, true)
}

fn solve_with(queen: &Queen, size: Size, use_vectors: bool) -> Result<Grid> {
    let transposed = size.width > size.height;
    let (lines, length) = (size.width.min(size.height), size.width.max(size.height));
    let whole = if transposed { queen.moves().mirrored() } else { queen.moves() };
    // No value passes the length of the longest game, or the number of moves.
    let few_moves = whole.strip == 0 && whole.rays.is_empty();
    let is_narrow = |lines: u128, length: u128| few_moves || lines + length <= 1 << 16;
    size.admit("a Grundy table", |lines, length| match is_narrow(lines, length) {
        true => 17,
        false if length < 1 << 31 => 49,
        false => u128::MAX,
    })?;

    let moves = whole.within(lines as i64, length as i64);
    let mut layout = Layout { lines, length, transposed, halved: false };
    let cells = match is_narrow(lines as u128, length as u128) {
        true => Either::Left(fill(moves, &mut layout, use_vectors)),
        false => Either::Right(fill(moves, &mut layout, use_vectors)),
    };
    Ok(Grid::new(queen.to_string(), Quantity::Grundy, layout, cells))
}

fn fill<C: Cell>(moves: Moves, layout: &mut Layout, use_vectors: bool) -> Vec<C> {
    match by_tiles::Tiles::<C>::new(&moves, *layout, use_vectors) {
        Some(tiles) => {
            *layout = tiles.layout;
            tiles.fill()
        }
        None => by_values::fill(moves, *layout),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_path_equals_the_vector_path() {
        for rules in ["wythoff", "wythoff:a=3+misere", "maharaja", "wythoff+leap:1,2", "nim"] {
            for size in [(255, 257), (700, 700), (1025, 300)] {
                let solve =
                    |use_vectors| solve_with(&rules.parse().unwrap(), size.into(), use_vectors).unwrap();
                assert!(solve(true) == solve(false), "{rules} at {size:?}");
            }
        }
        assert_eq!(solve_with(&Queen::wythoff(1).unwrap(), 1000.into(), false).unwrap().sum(), 623_349_351);
    }

    #[test]
    fn tiles_and_values_agree_across_many_tiles() {
        for rules in
            ["wythoff:a=70", "maharaja+misere", "wythoff:a=2+leap:130,3", "nim+leap:65,66+leap:66,65"]
        {
            let queen: Queen = rules.parse().unwrap();
            let layout = Layout::plain((321, 513).into());
            let cells = Either::Left(by_values::fill(queen.moves(), layout));
            let by_values = Grid::new(String::new(), Quantity::Grundy, layout, cells);
            assert!(solve(&queen, (321, 513).into()).unwrap() == by_values, "{rules}");
        }
    }
}
