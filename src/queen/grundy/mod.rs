//! Grundy tables. On roughly square boards Wythoff's game goes by masks, and other queens with leaps
//! tile by tile. All else goes value by value.

mod by_masks;
mod by_tiles;
mod by_values;
mod scan;

use super::grid::Layout;
use super::moves::{Moves, Wedge};
use super::{Grid, Quantity, Queen, Size};
use crate::Result;
use crate::budget::Task;
use either::Either;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

const TILE: usize = 64;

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
    let tiled = Layout { halved: moves.is_symmetric(), ..*layout };
    let band = match moves.wedges[..] {
        // The sets of a longer board would outweigh it.
        _ if moves.strip != 1 || !moves.rays.is_empty() || layout.length > 32 * layout.lines => None,
        [] => Some(0),
        [Wedge { s: 1, t }] => Some(t as usize),
        _ => None,
    };
    let cells = band.and_then(|band| match band == 1 && moves.leaps.is_empty() && !moves.misere {
        true => by_masks::fill(tiled, use_vectors),
        false => by_tiles::fill(&moves, band, tiled, use_vectors),
    });
    cells.inspect(|_| *layout = tiled).unwrap_or_else(|| by_values::fill(moves, *layout))
}

/// Visits the antidiagonals of tiles in order, each with its number and its columns of tiles. The
/// tiles of one share no line, so they can run in parallel.
fn antidiagonals(layout: Layout, mut visit: impl FnMut(usize, Range<usize>) + Send) {
    let (across, up) = (layout.lines.div_ceil(TILE), layout.length.div_ceil(TILE));
    let mut task = Task::start("Grundy values", (across + up) as u64);
    // Inside the pool, handing out each antidiagonal's work is cheap.
    rayon::scope(|_| {
        for sum in 0..across + up - 1 {
            let last = (across - 1).min(if layout.halved { sum / 2 } else { sum });
            visit(sum, (sum + 1).saturating_sub(up)..last + 1);
            task.reach(sum as u64);
        }
    });
}

#[cfg(target_arch = "x86_64")]
fn has_vectors() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")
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
        for rules in [
            "wythoff",
            "wythoff:a=70",
            "maharaja+misere",
            "wythoff:a=2+leap:130,3",
            "nim+leap:65,66+leap:66,65",
        ] {
            let queen: Queen = rules.parse().unwrap();
            let layout = Layout::plain((321, 513).into());
            let cells = Either::Left(by_values::fill(queen.moves(), layout));
            let by_values = Grid::new(String::new(), Quantity::Grundy, layout, cells);
            assert!(solve(&queen, (321, 513).into()).unwrap() == by_values, "{rules}");
        }
    }
}
