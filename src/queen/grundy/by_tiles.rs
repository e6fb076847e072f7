//! Grundy tables for `nim` with a band of diagonals and leaps, cell by cell.
//!
//! Each column, row and diagonal keeps the values that it offers as a bitset, and a cell is the mex
//! of its three. The board is worked in tiles, so that a tile's sets stay in the cache.

use super::scan::{self, Sets};
use super::{Cell, TILE, antidiagonals};
use crate::Budget;
use crate::queen::Step;
use crate::queen::grid::Layout;
use crate::queen::moves::Moves;
use rayon::prelude::*;

struct Tiles<C: Cell> {
    layout: Layout,
    band: usize,
    leaps: Vec<Step>,
    misere: bool,
    use_vectors: bool,
    /// The length of one set.
    words: usize,
    cells: Vec<C::Shared>,
}

/// The sets of consecutive lines, and for each the first word that is not full.
struct Lines<'a> {
    bits: &'a mut [u64],
    open_words: &'a mut [usize],
}

struct Tile<'a> {
    left: usize,
    bottom: usize,
    columns: Lines<'a>,
    rows: Lines<'a>,
    /// The diagonal through the tile's corner is number `TILE`.
    diagonals: Lines<'a>,
}

struct Store {
    /// With room to start on a cache line.
    bits: Vec<u64>,
    open_words: Vec<usize>,
    words: usize,
}

impl Store {
    fn new(blocks: usize, words: usize) -> Store {
        Store { bits: vec![0; blocks * TILE * words + 8], open_words: vec![0; blocks * TILE], words }
    }

    /// `count` groups of `blocks` blocks of lines each, from block `first` on.
    fn groups(&mut self, first: usize, blocks: usize, count: usize) -> Vec<Lines<'_>> {
        let aligned = self.bits.as_ptr().align_offset(64).min(8);
        let bits = self.bits[aligned + first * TILE * self.words..].chunks_mut(blocks * TILE * self.words);
        let open_words = self.open_words[first * TILE..].chunks_mut(blocks * TILE);
        bits.zip(open_words).map(|(bits, open_words)| Lines { bits, open_words }).take(count).collect()
    }
}

#[inline(always)]
fn insert(set: &mut [u64], open_word: &mut usize, value: usize) {
    set[value / 64] |= 1 << (value % 64);
    while set[*open_word] == !0 {
        *open_word += 1;
    }
}

/// The table for a queen with `band` diagonals on each side, her own included, unless the sets would
/// pass the memory limit.
pub(super) fn fill<C: Cell>(moves: &Moves, band: usize, layout: Layout, use_vectors: bool) -> Option<Vec<C>> {
    // An odd number of cache lines, lest all sets compete for the same places in the cache.
    let words = 8 * (((layout.lines + layout.length) / 512 + 2) | 1);
    let count = layout.start(layout.lines);
    if (16 * words * (layout.lines + layout.length) + count * size_of::<C>()) as u128
        > Budget::current().memory()
    {
        return None;
    }
    let cells = (0..count).map(|_| Default::default()).collect();
    let tiles = Tiles::<C> {
        layout,
        band,
        leaps: moves.leaps.clone(),
        misere: moves.misere,
        use_vectors,
        words,
        cells,
    };

    let (across, up) = (layout.lines.div_ceil(TILE), layout.length.div_ceil(TILE));
    let [mut columns, mut rows, mut diagonals] =
        [across, up, across + up].map(|blocks| Store::new(blocks, words));
    antidiagonals(layout, |sum, blocks| {
        let (first, last, count) = (blocks.start, blocks.end - 1, blocks.len());
        let rows = rows.groups(sum - last, 1, count).into_iter().rev();
        let diagonals = diagonals.groups(across + sum - 2 * last - 1, 2, count).into_iter().rev();
        let parts = blocks.zip(columns.groups(first, 1, count)).zip(rows.zip(diagonals));
        let tile = |((at, columns), (rows, diagonals))| Tile {
            left: at * TILE,
            bottom: (sum - at) * TILE,
            columns,
            rows,
            diagonals,
        };
        Vec::from_iter(parts.map(tile))
            .into_par_iter()
            .with_max_len(1)
            .for_each(|tile| tiles.fill_tile(tile));
    });
    Some(tiles.cells.into_iter().map(|cell| C::new(C::load(&cell))).collect())
}

impl<C: Cell> Tiles<C> {
    fn fill_tile(&self, tile: Tile) {
        if self.use_vectors {
            #[cfg(target_arch = "x86_64")]
            if super::has_vectors() {
                // SAFETY: the function only needs these vector instructions, and this processor has them.
                return unsafe { self.fill_tile_with_avx2(tile) };
            }
        }
        self.fill_tile_by(tile, |sets, word| scan::mex_from(sets, word * 64));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn fill_tile_with_avx2(&self, tile: Tile) {
        self.fill_tile_by(tile, |sets: Sets, word| scan::mex_by_vectors(sets, word));
    }

    #[inline(always)]
    fn fill_tile_by(&self, tile: Tile, mex: impl Fn(Sets, usize) -> usize) {
        let Tile { left, bottom, columns, rows, diagonals } = tile;
        let (layout, words) = (self.layout, self.words);
        let top = layout.length.min(bottom + TILE);
        for ((x, column), column_open) in
            (left..layout.lines).zip(columns.bits.chunks_exact_mut(words)).zip(columns.open_words)
        {
            let lowest = bottom.max(layout.first_place(x));
            let (row, diagonal) = (lowest - bottom, TILE + lowest - bottom - (x - left));
            if layout.halved && lowest == x {
                // The part of the column below the main diagonal is the mirror image of this row.
                column.copy_from_slice(&rows.bits[row * words..][..words]);
            }
            let row_sets = rows.bits[row * words..].chunks_exact_mut(words).zip(&mut rows.open_words[row..]);
            let diagonal_sets = diagonals.bits[diagonal * words..]
                .chunks_exact_mut(words)
                .zip(&mut diagonals.open_words[diagonal..]);
            let cells = (lowest..top).zip(&self.cells[self.index(x, lowest)..]);
            for (((y, cell), (row, row_open)), (diagonal, diagonal_open)) in
                cells.zip(row_sets).zip(diagonal_sets)
            {
                let sets: Sets = [column, row, diagonal];
                let mut value = mex(sets, (*column_open).max(*row_open).max(*diagonal_open));
                while self.is_barred(x, y, value) {
                    value = scan::mex_from(sets, value + 1);
                }
                C::store(cell, value);
                insert(column, column_open, value);
                insert(row, row_open, value);
                if self.band > 0 {
                    insert(diagonal, diagonal_open, value);
                }
                // Later squares of this diagonal also reach the neighbours of this one within the band.
                for distance in 1..self.band {
                    self.earlier(x, y, distance, 0).inspect(|&value| insert(diagonal, diagonal_open, value));
                    self.earlier(x, y, 0, distance).inspect(|&value| insert(diagonal, diagonal_open, value));
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, x: usize, y: usize) -> usize {
        let (x, y) = if self.layout.halved && y < x { (y, x) } else { (x, y) };
        self.layout.start(x) + y - self.layout.first_place(x)
    }

    /// The value i squares left and j down, if that is on the board.
    #[inline(always)]
    fn earlier(&self, x: usize, y: usize, i: usize, j: usize) -> Option<usize> {
        Some(C::load(&self.cells[self.index(x.checked_sub(i)?, y.checked_sub(j)?)]))
    }

    /// Whether a leap reaches this value, or misère play denies 0 to home.
    #[inline(always)]
    fn is_barred(&self, x: usize, y: usize, value: usize) -> bool {
        self.leaps.iter().any(|leap| self.earlier(x, y, leap.i as usize, leap.j as usize) == Some(value))
            || (self.misere && x + y + value == 0)
    }
}
