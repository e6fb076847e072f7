//! The Grundy table of Wythoff's own game, value by value within each tile.
//!
//! For each value, a block of 64 columns, rows or diagonals keeps one word: the lines that hold that
//! value. A tile passes over the values that fill one of its words, and gives each other value to the
//! lowest free square of each column that lacks it. That takes about two tries a square.

use super::{Cell, TILE, antidiagonals};
use crate::Budget;
use crate::queen::grid::Layout;
use rayon::prelude::*;

/// 64 parallel lines.
struct Block {
    /// For each value, the lines that hold it.
    holders: Vec<u64>,
    /// All lines hold every value below this one.
    lacking: usize,
}

impl Block {
    fn least_lacking(&mut self) -> usize {
        self.lacking += self.holders[self.lacking..].iter().take_while(|&&lines| lines == !0).count();
        self.lacking
    }
}

struct Tile<'a, C> {
    left: usize,
    bottom: usize,
    columns: &'a mut Block,
    rows: &'a mut Block,
    /// The diagonals below the tile's corner, and those from it upwards.
    diagonals: &'a mut [Block; 2],
    /// The table's cells in these columns.
    cells: &'a mut [C],
}

/// The upper half of the table, unless the sets would pass the memory limit.
pub(super) fn fill<C: Cell>(layout: Layout, use_vectors: bool) -> Option<Vec<C>> {
    let (across, up) = (layout.lines.div_ceil(TILE), layout.length.div_ceil(TILE));
    // Tiles are always solved whole, and no value passes x + y.
    let values = (across + up) * TILE;
    let count = layout.start(layout.lines);
    if (8 * values * (across + 2 * up + 1) + count * size_of::<C>()) as u128 > Budget::current().memory() {
        return None;
    }
    let blocks = |count| Vec::from_iter((0..count).map(|_| Block { holders: vec![0; values], lacking: 0 }));
    let [mut columns, mut rows, mut diagonals] = [across, up, up + 1].map(blocks);
    let mut table = vec![C::default(); count];
    let mut rest = &mut table[..];
    let start = |block: usize| layout.start(layout.lines.min(block * TILE));
    let mut strips: Vec<&mut [C]> =
        (0..across).map_while(|block| rest.split_off_mut(..start(block + 1) - start(block))).collect();

    antidiagonals(layout, |sum, blocks| {
        let last = blocks.end - 1;
        let columns = blocks.clone().zip(&mut columns[blocks.clone()]).zip(&mut strips[blocks]).rev();
        let others = rows[sum - last..].iter_mut().zip(diagonals[sum - 2 * last..].as_chunks_mut().0);
        let tiles = columns.zip(others).map(|(((at, columns), cells), (rows, diagonals))| Tile {
            left: at * TILE,
            bottom: (sum - at) * TILE,
            columns,
            rows,
            diagonals,
            cells,
        });
        Vec::from_iter(tiles).into_par_iter().with_max_len(1).for_each(|tile| {
            if use_vectors {
                #[cfg(target_arch = "x86_64")]
                if super::has_vectors() {
                    // SAFETY: the function only needs these vector instructions, and this processor has them.
                    return unsafe { tile.fill_with_avx2(layout) };
                }
            }
            tile.fill(layout);
        });
    });
    Some(table)
}

/// A tile's squares while it is solved.
struct Squares<C> {
    /// For each column, the rows that have no value yet.
    empty: [u64; TILE],
    /// The columns that have such a row.
    unfinished: u64,
    /// By column and row.
    values: [[C; TILE]; TILE],
}

impl<C: Cell> Squares<C> {
    /// Gives a value to all squares that can take it, and adds their lines to its holders.
    #[inline(always)]
    fn place(&mut self, value: C, [columns, rows, lower, upper]: [&mut u64; 4]) {
        let (mut held, mut taken_rows, mut unfinished) = (*columns, *rows, self.unfinished);
        let (mut below, mut above) = (*lower, *upper);
        let mut untried = !held & unfinished;
        while untried != 0 && taken_rows != !0 {
            let x = untried.trailing_zeros() as usize % TILE;
            untried &= untried - 1;
            let free = self.empty[x] & !(taken_rows | above << x | below >> 1 >> (63 - x));
            if free == 0 {
                continue;
            }
            let row = free & free.wrapping_neg();
            self.values[x][free.trailing_zeros() as usize % TILE] = value;
            self.empty[x] ^= row;
            taken_rows |= row;
            above |= row >> x;
            below |= row << 1 << (63 - x);
            held |= 1 << x;
            unfinished ^= u64::from(self.empty[x] == 0) << x;
        }
        (*columns, *rows, *lower, *upper, self.unfinished) = (held, taken_rows, below, above, unfinished);
    }
}

impl<C: Cell> Tile<'_, C> {
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn fill_with_avx2(self, layout: Layout) {
        self.fill(layout);
    }

    #[inline(always)]
    fn fill(self, layout: Layout) {
        let Tile { left, bottom, columns, rows, diagonals: [lower, upper], cells } = self;
        if left == bottom {
            // What lies below the main diagonal is the mirror image of what lies above it.
            columns.lacking = rows.least_lacking();
            let used = columns.lacking..2 * (left + TILE);
            columns.holders[used.clone()].copy_from_slice(&rows.holders[used.clone()]);
            used.for_each(|value| lower.holders[value] = upper.holders[value].reverse_bits() << 1);
        }
        let on_diagonals = lower.least_lacking().min(upper.least_lacking());
        let least = columns.least_lacking().max(rows.least_lacking()).max(on_diagonals);

        let mut squares = Squares { empty: [!0; TILE], unfinished: !0, values: [[C::default(); TILE]; TILE] };
        let runs = [columns, rows, lower, upper].map(|block| block.holders.as_chunks_mut::<64>().0);
        let [columns, rows, lower, upper] = runs;
        let mut run = least / 64;
        while squares.unfinished != 0 {
            let (columns, rows, lower, upper) =
                (&mut columns[run], &mut rows[run], &mut lower[run], &mut upper[run]);
            let finished = !squares.unfinished;
            let is_possible =
                |at: usize| (columns[at] | finished != !0) & (rows[at] != !0) & (lower[at] & upper[at] != !0);
            let mut possible = (0..64).fold(0, |mask, at| mask | u64::from(is_possible(at)) << at);
            possible &= !0 << least.saturating_sub(64 * run);
            while possible != 0 {
                let at = possible.trailing_zeros() as usize % 64;
                possible &= possible - 1;
                squares.place(
                    C::new(64 * run + at),
                    [&mut columns[at], &mut rows[at], &mut lower[at], &mut upper[at]],
                );
            }
            run += 1;
        }

        for (x, values) in (left..layout.lines).zip(&squares.values) {
            let (lowest, top) = (bottom.max(x), layout.length.min(bottom + TILE));
            cells[layout.start(x) - layout.start(left) + lowest - x..][..top - lowest]
                .copy_from_slice(&values[lowest - bottom..top - bottom]);
        }
    }
}
