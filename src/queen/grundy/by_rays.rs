//! Grundy tables for `nim` with a few rays, by masks.
//!
//! As for Wythoff's game, a block of 64 parallel lines keeps one word for each value. A tile
//! collects the values that it may still place, 64 at a time. Each column in turn finds its open
//! squares for all of them at once, and gives each value to the lowest.

use super::cell::Cell;
use super::masks::{ALL, Block, RUN, Squares, lowest_bit, lowest_place, places_where, strips};
use super::rays::{Crossing, Rays, Window};
use super::tiling::{TILE, Tiling};
use crate::Budget;
use crate::queen::grid::Layout;
use rayon::prelude::*;

/// A square of 64 × 64 with its own columns and rows. In it, x and y count from its corner.
struct Tile<'a, C> {
    left: usize,
    bottom: usize,
    columns: &'a mut Block,
    rows: &'a mut Block,
    /// The table's cells in these columns.
    cells: &'a mut [C],
}

/// A word for each value of a batch. A vector loads twice as fast from one line of the cache.
#[derive(Clone)]
#[repr(align(64))]
struct Words([u64; RUN]);

/// Up to 64 rising values, each with a copy of its words.
struct Batch {
    values: Vec<usize>,
    columns: Words,
    rows: Words,
    /// For each of [`Crossing::blocks`].
    rays: Vec<Words>,
}

/// The table for rays in these steps, unless the sets would pass the memory limit.
pub(super) fn fill<C: Cell>(steps: &[(usize, usize)], tiling: Tiling) -> Option<Vec<C>> {
    let Tiling { layout, vectors, across, up } = tiling;
    // Tiles are always solved whole, and no value passes x + y.
    let values = (across + up) * TILE;
    let set_bytes = size_of::<u64>() * values * (across + up + Rays::block_count(steps, tiling));
    if (set_bytes + tiling.cell_count() * size_of::<C>()) as u128 > Budget::current().memory() {
        return None;
    }
    let [mut columns, mut rows] =
        [across, up].map(|count| Vec::from_iter((0..count).map(|_| Block::new(values))));
    let rays = Rays::new(steps, tiling, values);
    let mut table = vec![C::default(); tiling.cell_count()];
    let mut strips = strips(&mut table, tiling);

    tiling.antidiagonals(|sum, blocks| {
        // Neighbours can have their lines in one block, so they take turns.
        let mut turns = [Vec::new(), Vec::new()];
        let rows = &mut rows[sum + 1 - blocks.end..];
        let own = columns[blocks.clone()].iter_mut().zip(&mut strips[blocks.clone()]);
        for ((place, (columns, cells)), rows) in blocks.zip(own).rev().zip(rows) {
            let (left, bottom) = (place * TILE, (sum - place) * TILE);
            turns[place % 2].push(Tile { left, bottom, columns, rows, cells });
        }
        for tiles in turns {
            tiles.into_par_iter().with_max_len(1).for_each(|tile| {
                vectors.run(
                    #[inline(always)]
                    || tile.fill(&rays, layout),
                );
            });
        }
    });
    Some(table)
}

impl<C: Cell> Tile<'_, C> {
    #[inline(always)]
    fn fill(mut self, rays: &Rays, layout: Layout) {
        let mut crossing = rays.crossing(self.left, self.bottom);
        let values = self.left + self.bottom + 2 * TILE;
        self.columns.make_room(values);
        self.rows.make_room(values);
        crossing.blocks.iter_mut().for_each(|block| block.make_room(values));
        // What lies below the main diagonal is never solved. It mirrors what lies above.
        if layout.halved && self.left == self.bottom {
            self.columns.holders.copy_from_slice(&self.rows.holders);
            crossing.take_in_mirror_image(values);
        }
        let mut batch = Batch {
            values: Vec::with_capacity(RUN),
            columns: Words([ALL; RUN]),
            rows: Words([ALL; RUN]),
            rays: vec![Words([ALL; RUN]); crossing.blocks.len()],
        };
        let (mut squares, mut finished) = (Squares::new(), 0);
        let least = self.columns.least_lacking().max(self.rows.least_lacking());
        for run in least.max(crossing.least_lacking()) / RUN..values / RUN {
            let (columns, rows) = (self.columns.run(run), self.rows.run(run));
            // `&` where `&&` would branch lets the compiler use vectors.
            let mut possible =
                places_where(|at| (columns[at] | finished != ALL) & (rows[at] != ALL));
            if possible != 0 {
                possible &= crossing.lacked(run);
            }
            while possible != 0 {
                batch.values.push(RUN * run + lowest_place(possible));
                possible ^= lowest_bit(possible);
                if batch.values.len() == RUN {
                    self.place(&mut batch, &mut crossing, &mut squares);
                    finished = squares.finished();
                }
            }
            if finished == ALL {
                break;
            }
        }
        self.place(&mut batch, &mut crossing, &mut squares);
        assert_eq!(squares.finished(), ALL, "no value passes x + y");
        squares.store(self.cells, (self.left, self.bottom), layout);
    }

    /// Gives the batch's values to all squares that can take them, and empties it.
    #[inline(always)]
    fn place(&mut self, batch: &mut Batch, crossing: &mut Crossing, squares: &mut Squares<C>) {
        let gather = |Words(words): &mut Words, block: &Block| {
            // A place that has no value is held by every line.
            words[batch.values.len()..].fill(ALL);
            for (word, &value) in words.iter_mut().zip(&batch.values) {
                *word = block.holders[value];
            }
        };
        gather(&mut batch.columns, self.columns);
        gather(&mut batch.rows, self.rows);
        for (words, block) in batch.rays.iter_mut().zip(&crossing.blocks) {
            gather(words, block);
        }

        let lacking = !batch.columns.0.iter().fold(ALL, |all, columns| all & columns);
        let mut untried = lacking & !squares.finished();
        while untried != 0 {
            let x = lowest_place(untried);
            untried ^= lowest_bit(untried);
            batch.place_in_column(x, crossing.windows(x), squares);
        }

        let scatter = |Words(words): &Words, block: &mut Block| {
            for (&word, &value) in words.iter().zip(&batch.values) {
                block.holders[value] = word;
            }
        };
        scatter(&batch.columns, self.columns);
        scatter(&batch.rows, self.rows);
        for (words, block) in batch.rays.iter().zip(&mut crossing.blocks) {
            scatter(words, block);
        }
        batch.values.clear();
    }
}

impl Batch {
    /// Gives each value in turn to the lowest square of a column that can take it.
    #[inline(always)]
    fn place_in_column<C: Cell>(&mut self, x: usize, windows: &[Window], squares: &mut Squares<C>) {
        let mut empty = squares.empty[x];
        let mut rows = self.open_rows(x, empty, windows);
        let mut untried = places_where(|at| rows[at] != 0);
        if untried == 0 {
            return;
        }
        while untried != 0 {
            let at = lowest_place(untried);
            untried ^= lowest_bit(untried);
            let free = rows[at] & empty;
            squares.values[x][free.trailing_zeros() as usize] = C::new(self.values[at]);
            rows[at] = lowest_bit(free);
            empty ^= rows[at];
        }
        squares.empty[x] = empty;
        self.hold(x, &rows, windows);
    }

    /// For each value, the empty squares of a column whose lines all lack it.
    #[inline(always)]
    fn open_rows(&self, x: usize, empty: u64, windows: &[Window]) -> [u64; RUN] {
        let (Words(columns), Words(rows), column) = (&self.columns, &self.rows, 1 << x);
        let mut open = [0; RUN];
        for at in 0..RUN {
            open[at] = if columns[at] & column == 0 { empty & !rows[at] } else { 0 };
        }
        for window in windows {
            let (Words(lower), Words(upper)) =
                (&self.rays[window.block], &self.rays[window.block + 1]);
            for at in 0..RUN {
                open[at] &= !window.rows(lower[at], upper[at]);
            }
        }
        open
    }

    /// Adds to each value's holders the lines of the square that took it, if one did.
    #[inline(always)]
    fn hold(&mut self, x: usize, taken: &[u64; RUN], windows: &[Window]) {
        let (Words(columns), Words(rows), column) = (&mut self.columns, &mut self.rows, 1 << x);
        for at in 0..RUN {
            columns[at] |= if taken[at] == 0 { 0 } else { column };
            rows[at] |= taken[at];
        }
        for window in windows {
            let blocks = self.rays[window.block..].first_chunk_mut();
            let [Words(lower), Words(upper)] = blocks.expect("a window has two blocks");
            for at in 0..RUN {
                let lines = window.lines(taken[at]);
                lower[at] |= lines.0;
                upper[at] |= lines.1;
            }
        }
    }
}
