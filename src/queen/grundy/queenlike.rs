//! One value's sweep for `nim` with a band of diagonals and leaps, on flat bitsets.
//!
//! A value appears once in each row and column here, so a column's square is the first clear bit
//! of three bitsets: its taken squares, the used rows and the attacked diagonals.

use super::{Cell, Column, SPARE_WORDS, Sweeper, first_clear};
use crate::queen::Step;
use crate::queen::bits::{fill, join};
use crate::queen::moves::{Moves, Wedge};

const NOWHERE: u32 = u32::MAX;

pub(super) struct Queenlike {
    width: usize,
    height: usize,
    band: usize,
    leaps: Vec<Step>,
    misere: bool,
    /// Whether symmetry lets the sweep keep to y ≥ x.
    pub halved: bool,
    /// Square (x, y) lies on the diagonal with bit y + origin − x.
    origin: usize,
    use_vectors: bool,
}

pub(super) struct Memory {
    value: usize,
    rows: Vec<u64>,
    diagonals: Vec<u64>,
    /// The first free diagonal when halved, and otherwise the first free row.
    frontier: usize,
    /// The value's y in each column; kept only if a wide band or a leap needs it.
    heights: Vec<u32>,
}

impl Queenlike {
    pub fn new(moves: &Moves, width: usize, height: usize, use_vectors: bool) -> Option<Queenlike> {
        let band = match moves.wedges[..] {
            [] => 0,
            [Wedge { s: 1, t }] => t as usize,
            _ => return None,
        };
        // On a long strip, clearing each value's bitsets would cost more than its sweep.
        let suits = moves.strip == 1 && moves.rays.is_empty() && height <= 256 * width;
        let halved = moves.is_symmetric();
        let (leaps, misere, origin) = (moves.leaps.clone(), moves.misere, if halved { 64 } else { width });
        suits.then_some(Queenlike { width, height, band, leaps, misere, halved, origin, use_vectors })
    }

    #[inline(always)]
    fn sweep_portably<C: Cell>(&self, batch: &mut [Memory], columns: &mut [Column<C>]) {
        let is_plain = self.band <= 1 && self.leaps.is_empty();
        for column in columns {
            for memory in batch.iter_mut() {
                if is_plain {
                    self.visit::<C, true>(memory, column)
                } else {
                    self.visit::<C, false>(memory, column)
                }
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn sweep_with_avx2<C: Cell>(&self, batch: &mut [Memory], columns: &mut [Column<C>]) {
        self.sweep_portably(batch, columns);
    }

    #[inline(always)]
    fn visit<C: Cell, const PLAIN: bool>(&self, memory: &mut Memory, column: &mut Column<C>) {
        let x = column.x;
        if !PLAIN {
            self.widen_band(memory, x);
        }
        let mut y = if !self.halved {
            column.lowest_free.max(memory.frontier)
        } else if memory.rows[x / 64] >> (x % 64) & 1 == 0 {
            column.lowest_free.max(memory.frontier + x)
        } else {
            // The mirror image of an earlier square is in this column.
            return;
        };
        if x == 0 && self.misere && memory.value == 0 {
            y = 1;
        }
        loop {
            y = self.first_free(memory, column, y);
            if y >= self.height {
                return;
            }
            if PLAIN || !self.is_leapt_at(memory, x, y) {
                break;
            }
            y += 1;
        }
        column.assign(y, memory.value);
        memory.rows[y / 64] |= 1 << (y % 64);
        let diagonal = y + self.origin - x;
        if PLAIN {
            memory.diagonals[diagonal / 64] |= (self.band as u64) << (diagonal % 64);
        } else {
            if self.band > 0 {
                fill(
                    &mut memory.diagonals,
                    diagonal,
                    (diagonal + self.band - 1).min(self.height + self.origin),
                );
            }
            memory.heights[x] = y as u32;
            if self.halved && y < self.width && !self.leaps.is_empty() {
                memory.heights[y] = x as u32;
            }
        }
        if !self.halved {
            memory.frontier = first_clear(&memory.rows, memory.frontier);
        } else if !PLAIN || diagonal == memory.frontier + self.origin {
            memory.frontier = first_clear(&memory.diagonals, memory.frontier + self.origin) - self.origin;
        }
    }

    /// A square attacks the diagonals below its own only from where they cross its row.
    #[inline(always)]
    fn widen_band(&self, memory: &mut Memory, x: usize) {
        for &y in
            memory.heights[(x + 1).saturating_sub(self.band.max(1))..x].iter().filter(|&&y| y != NOWHERE)
        {
            if let Some(diagonal) = (y as usize + self.origin).checked_sub(x) {
                memory.diagonals[diagonal / 64] |= 1 << (diagonal % 64);
            }
        }
    }

    #[inline(always)]
    fn is_leapt_at(&self, memory: &Memory, x: usize, y: usize) -> bool {
        let holds = |x: usize, y: i64| memory.heights.get(x).is_some_and(|&height| i64::from(height) == y);
        self.leaps.iter().any(|leap| holds(x.wrapping_sub(leap.i as usize), y as i64 - leap.j))
    }

    /// The lowest square from `y` up that no bitset blocks; the height or more if there is none.
    #[inline(always)]
    fn first_free<C>(&self, memory: &Memory, column: &Column<C>, y: usize) -> usize {
        if y >= self.height {
            return y;
        }
        let word = y / 64;
        let first_diagonal = word * 64 + self.origin - column.x;
        let shift = first_diagonal as u32 % 64;
        let (taken, rows) = (&column.taken[word..], &memory.rows[word..]);
        let (low, high) =
            (&memory.diagonals[first_diagonal / 64..], &memory.diagonals[first_diagonal / 64 + 1..]);
        let free = !(taken[0] | rows[0] | join(low[0], high[0], shift)) >> (y % 64);
        if free != 0 {
            return y + free.trailing_zeros() as usize;
        }
        // Four words at a time, in a form that compiles to one vector each.
        let [taken, rows, low, high] = [taken, rows, low, high].map(|words| words[1..].as_chunks::<4>().0);
        for (at, (((taken, rows), low), high)) in taken.iter().zip(rows).zip(low).zip(high).enumerate() {
            let blocked: [u64; 4] =
                std::array::from_fn(|k| taken[k] | rows[k] | join(low[k], high[k], shift));
            if blocked != [!0; 4] {
                let open = (0..4).fold(0u32, |open, k| open | u32::from(blocked[k] != !0) << k);
                let k = open.trailing_zeros() as usize % 4;
                return (word + 1 + 4 * at + k) * 64 + blocked[k].trailing_ones() as usize;
            }
        }
        self.height
    }
}

impl Sweeper for Queenlike {
    type Memory = Memory;

    fn start(&self, value: usize) -> Memory {
        Memory {
            value,
            rows: vec![0; self.height / 64 + SPARE_WORDS],
            diagonals: vec![0; (self.height + self.origin) / 64 + SPARE_WORDS + 1],
            frontier: 0,
            heights: vec![NOWHERE; if self.band <= 1 && self.leaps.is_empty() { 0 } else { self.width }],
        }
    }

    fn sweep<C: Cell>(&self, batch: &mut [Memory], columns: &mut [Column<C>]) {
        #[cfg(target_arch = "x86_64")]
        if self.use_vectors
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the function only needs these vector instructions, and this processor has them.
            return unsafe { self.sweep_with_avx2(batch, columns) };
        }
        self.sweep_portably(batch, columns);
    }
}
