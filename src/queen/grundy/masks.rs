//! What the two solvers by masks share: the words that they keep for each value, and a tile's
//! squares.

use super::cell::Cell;
use super::tiling::{TILE, Tiling};
use crate::queen::grid::Layout;

pub(super) const ALL: u64 = u64::MAX;
/// So many values are tested together, for one word of answers.
pub(super) const RUN: usize = 64;

/// 64 parallel lines.
pub(super) struct Block {
    /// For each value, the lines that hold it.
    pub holders: Vec<u64>,
    /// All lines hold every value below this one.
    pub lacking: usize,
}

impl Block {
    pub fn new(most_values: usize) -> Block {
        Block { holders: Vec::with_capacity(most_values), lacking: 0 }
    }

    /// Memory that is read before it is written costs the system twice, so the zeros are written
    /// here, shortly before their use.
    pub fn make_room(&mut self, values: usize) {
        debug_assert!((self.holders.len()..=self.holders.capacity()).contains(&values));
        self.holders.resize(values, 0);
    }

    pub fn least_lacking(&mut self) -> usize {
        while self.holders[self.lacking] == ALL {
            self.lacking += 1;
        }
        self.lacking
    }

    #[inline(always)]
    pub fn run(&mut self, run: usize) -> &mut [u64; RUN] {
        &mut self.holders.as_chunks_mut().0[run]
    }
}

/// The table in pieces, one for each column of tiles.
pub(super) fn strips<C>(mut table: &mut [C], tiling: Tiling) -> Vec<&mut [C]> {
    let Tiling { layout, across, .. } = tiling;
    let start = |block: usize| layout.start(layout.lines.min(block * TILE));
    let mut strips = Vec::new();
    for block in 0..across {
        let (strip, rest) = table.split_at_mut(start(block + 1) - start(block));
        strips.push(strip);
        table = rest;
    }
    strips
}

/// The places from 0 to 63 that pass a test, as bits. The compiler tests many in one instruction.
#[inline(always)]
pub(super) fn places_where(test: impl Fn(usize) -> bool) -> u64 {
    let mut places = 0;
    for place in 0..64 {
        places |= u64::from(test(place)) << place;
    }
    places
}

/// Subtracting from 0 flips every bit above the lowest one, so only that one is in both.
#[inline(always)]
pub(super) fn lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

/// The place of the lowest bit. The remainder changes nothing, but spares the checks of an index.
#[inline(always)]
pub(super) fn lowest_place(bits: u64) -> usize {
    debug_assert_ne!(bits, 0);
    bits.trailing_zeros() as usize % 64
}

/// A tile's squares while it is solved.
pub(super) struct Squares<C> {
    /// For each column, the rows that have no value yet.
    pub empty: [u64; TILE],
    /// By column and row. A try that fails writes to the spare row 64, which saves a branch.
    pub values: [[C; TILE + 1]; TILE],
}

impl<C: Cell> Squares<C> {
    #[inline(always)]
    pub fn new() -> Squares<C> {
        Squares { empty: [ALL; TILE], values: [[C::default(); TILE + 1]; TILE] }
    }

    /// The columns that have no empty square.
    #[inline(always)]
    pub fn finished(&self) -> u64 {
        places_where(|x| self.empty[x] == 0)
    }

    /// Copies to the tile's strip those squares that the table keeps.
    #[inline(always)]
    pub fn store(&self, strip: &mut [C], (left, bottom): (usize, usize), layout: Layout) {
        let top = layout.length.min(bottom + TILE);
        for (x, values) in (left..layout.lines).zip(&self.values) {
            let lowest = bottom.max(layout.first_place(x));
            let start = layout.start(x) - layout.start(left) + lowest - layout.first_place(x);
            strip[start..][..top - lowest].copy_from_slice(&values[lowest - bottom..top - bottom]);
        }
    }
}
