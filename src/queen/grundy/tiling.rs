//! What the tiled solvers share: the tiles of a board, their order, and the vectors to use.

use crate::budget::Task;
use crate::queen::grid::Layout;
use crate::vectors::Vectors;
use std::ops::Range;

/// The side of a tile, so that one word has a bit for each of its rows or columns.
pub(super) const TILE: usize = u64::BITS as usize;
/// The sets of a board that is longer than so many times its width would outweigh it.
const LONGEST_TILED: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub layout: Layout,
    pub vectors: Vectors,
    /// How many tiles lie side by side, and how many above each other.
    pub across: usize,
    pub up: usize,
}

impl Tiling {
    /// `None` for a board that is too long and thin.
    pub fn of(layout: Layout, vectors: Vectors) -> Option<Tiling> {
        debug_assert!(layout.lines <= layout.length, "a board lies along its longer side");
        let (across, up) = (layout.lines.div_ceil(TILE), layout.length.div_ceil(TILE));
        let suits = layout.length <= LONGEST_TILED * layout.lines;
        suits.then_some(Tiling { layout, vectors, across, up })
    }

    pub fn cell_count(self) -> usize {
        self.layout.start(self.layout.lines)
    }

    /// Visits the antidiagonals of tiles in order, each with its number and its columns of tiles.
    /// The tiles of one share no line, so they can run in parallel.
    pub fn antidiagonals(self, mut visit: impl FnMut(usize, Range<usize>) + Send) {
        let Tiling { layout, across, up, .. } = self;
        let mut task = Task::start("Grundy values", (across + up) as u64);
        // Inside the pool, handing out each antidiagonal's work is cheap.
        rayon::scope(|_| {
            for sum in 0..across + up - 1 {
                let first = (sum + 1).saturating_sub(up);
                let last = (across - 1).min(if layout.halved { sum / 2 } else { sum });
                visit(sum, first..last + 1);
                task.reach(sum as u64);
            }
        });
    }
}
