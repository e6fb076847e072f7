//! The Grundy table of Wythoff's own game, value by value within each tile.
//!
//! For each value, a block of 64 columns, rows or diagonals keeps one word: the lines that hold
//! that value. A tile passes over the values that fill one of its words, and gives each other value
//! to the lowest free square of each column that lacks it. That takes under two tries a square.

use super::cell::Cell;
use super::masks::{ALL, Block, RUN, Squares, lowest_bit, lowest_place, places_where, strips};
use super::tiling::{TILE, Tiling};
use crate::Budget;
use crate::queen::grid::Layout;
use rayon::prelude::*;

/// A square of 64 × 64 with the lines that cross it. In it, x and y count from its corner.
struct Tile<'a, C> {
    left: usize,
    bottom: usize,
    columns: &'a mut Block,
    rows: &'a mut Block,
    /// Square (x, y) lies on line 64 + y − x of `lower` if y < x, and else on line y − x of
    /// `upper`.
    lower: &'a mut Block,
    upper: &'a mut Block,
    /// The table's cells in these columns.
    cells: &'a mut [C],
}

/// The upper half of the table, unless the sets would pass the memory limit.
pub(super) fn fill<C: Cell>(tiling: Tiling) -> Option<Vec<C>> {
    let Tiling { layout, vectors, across, up } = tiling;
    assert!(layout.halved, "Wythoff's game is symmetric");
    // Tiles are always solved whole, and no value passes x + y.
    let values = (across + up) * TILE;
    let set_bytes = size_of::<u64>() * values * (across + 2 * up + 1);
    if (set_bytes + tiling.cell_count() * size_of::<C>()) as u128 > Budget::current().memory() {
        return None;
    }
    let new_block = |_| Block::new(values);
    let [mut columns, mut rows, mut diagonals] =
        [across, up, up + 1].map(|count| Vec::from_iter((0..count).map(new_block)));
    let mut table = vec![C::default(); tiling.cell_count()];
    let mut strips = strips(&mut table, tiling);

    tiling.antidiagonals(|sum, blocks| {
        // From the lowest tile up, each takes the next block of rows and the next two of diagonals.
        let last = blocks.end - 1;
        let mut rows = rows[sum - last..].iter_mut();
        let mut diagonals = diagonals[sum - 2 * last..].as_chunks_mut().0.iter_mut();
        let own = columns[blocks.clone()].iter_mut().zip(&mut strips[blocks.clone()]);
        let mut tiles = Vec::new();
        for (place, (columns, cells)) in blocks.zip(own).rev() {
            let (left, bottom) = (place * TILE, (sum - place) * TILE);
            let rows = rows.next().expect("each tile has its rows");
            let [lower, upper] = diagonals.next().expect("each tile has its diagonals");
            tiles.push(Tile { left, bottom, columns, rows, lower, upper, cells });
        }
        tiles.into_par_iter().with_max_len(1).for_each(|tile| {
            vectors.run(
                #[inline(always)]
                || tile.fill(layout),
            );
        });
    });
    Some(table)
}

/// The lines of a tile that hold one value.
struct Holders<'a> {
    columns: &'a mut u64,
    rows: &'a mut u64,
    lower: &'a mut u64,
    upper: &'a mut u64,
}

impl<C: Cell> Squares<C> {
    /// For each column, the empty squares whose row and diagonal lack a value.
    #[inline(always)]
    fn open_to(&self, holders: &Holders) -> [u64; TILE] {
        let mut open = self.empty;
        for (x, open) in open.iter_mut().enumerate() {
            // The diagonals reach column x that much higher up. A shift by 64 takes two steps.
            let on_diagonals = *holders.upper << x | *holders.lower >> 1 >> (TILE - 1 - x);
            *open &= !(*holders.rows | on_diagonals);
        }
        open
    }

    /// Gives a value to all squares that can take it, and adds their lines to its holders.
    #[inline(always)]
    fn place(&mut self, value: C, holders: Holders) {
        let open = self.open_to(&holders);
        let mut untried = !*holders.columns & places_where(|x| open[x] != 0);
        let (mut columns, mut rows) = (0, 0);
        // The diagonals that take the value here, by the row in which they cross column `last_x`.
        let (mut diagonals, mut last_x) = (0u128, 0);
        while untried != 0 {
            let (x, column) = (lowest_place(untried), lowest_bit(untried));
            untried ^= column;
            diagonals <<= (x - last_x) % TILE;
            last_x = x;
            let free = open[x] & !rows & !(diagonals as u64);
            let row = lowest_bit(free);
            self.values[x][free.trailing_zeros() as usize] = value;
            self.empty[x] ^= row;
            columns |= if free == 0 { 0 } else { column };
            rows |= row;
            diagonals |= u128::from(row);
        }
        debug_assert_eq!(columns.count_ones(), rows.count_ones(), "a row takes a value once");
        // Just past the tile, the lower diagonals cross rows 0 to 63 and the upper ones the next
        // 64.
        diagonals <<= TILE - last_x;
        *holders.columns |= columns;
        *holders.rows |= rows;
        *holders.lower |= diagonals as u64;
        *holders.upper |= (diagonals >> TILE) as u64;
    }
}

impl<C: Cell> Tile<'_, C> {
    #[inline(always)]
    fn fill(mut self, layout: Layout) {
        for block in [&mut self.columns, &mut self.rows, &mut self.lower, &mut self.upper] {
            block.make_room(self.left + self.bottom + 2 * TILE);
        }
        if self.left == self.bottom {
            self.take_in_mirror_image();
        }
        let on_diagonals = self.lower.least_lacking().min(self.upper.least_lacking());
        let least = self.columns.least_lacking().max(self.rows.least_lacking()).max(on_diagonals);
        let mut squares = Squares::new();
        for run in least / RUN.. {
            let finished = squares.finished();
            if finished == ALL {
                break;
            }
            let (columns, rows) = (self.columns.run(run), self.rows.run(run));
            let (lower, upper) = (self.lower.run(run), self.upper.run(run));
            // `&` where `&&` would branch lets the compiler use vectors.
            let mut possible = places_where(|at| {
                (columns[at] | finished != ALL) & (rows[at] != ALL) & (lower[at] & upper[at] != ALL)
            });
            // Below `least`, a block that was mirrored may not show what its lines hold.
            possible &= ALL << least.saturating_sub(RUN * run);
            while possible != 0 {
                let at = lowest_place(possible);
                possible ^= lowest_bit(possible);
                let holders = Holders {
                    columns: &mut columns[at],
                    rows: &mut rows[at],
                    lower: &mut lower[at],
                    upper: &mut upper[at],
                };
                squares.place(C::new(RUN * run + at), holders);
            }
        }
        squares.store(self.cells, (self.left, self.bottom), layout);
    }

    /// What lies below the main diagonal is never solved. It mirrors what lies above.
    fn take_in_mirror_image(&mut self) {
        self.columns.lacking = self.rows.least_lacking();
        for value in self.columns.lacking..2 * (self.left + TILE) {
            self.columns.holders[value] = self.rows.holders[value];
            // Line d of `upper` mirrors line 64 − d of `lower`.
            self.lower.holders[value] = self.upper.holders[value].reverse_bits() << 1;
        }
    }
}
