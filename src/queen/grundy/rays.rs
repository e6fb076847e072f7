//! The lines along which rays run, numbered so that a column meets consecutive ones.
//!
//! A ray (run, rise) stays in the columns that leave one remainder by `run`. So its lines fall into
//! `run` sheets, and within a sheet a line is numbered by the height at which it leaves the board.

use super::masks::{ALL, Block, RUN, places_where};
use super::tiling::{TILE, Tiling};
use std::sync::{Mutex, MutexGuard};

/// All lines of one ray.
struct Ray {
    run: usize,
    rise: usize,
    /// So many steps cross the board.
    steps_across: usize,
    sheets: Vec<Vec<Mutex<Block>>>,
}

pub(super) struct Rays(Vec<Ray>);

/// The 64 lines of one ray through a tile's column. They start at bit `shift` of a block, and go on
/// in the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub block: usize,
    shift: u32,
}

/// The lines of all rays that cross one tile.
pub(super) struct Crossing<'a> {
    rays: &'a [Ray],
    pub blocks: Vec<MutexGuard<'a, Block>>,
    /// For each block, its ray and those of its lines that cross the tile.
    crossing_lines: Vec<(usize, u64)>,
    /// By column, and then by ray.
    windows: Vec<Window>,
}

fn blocks_per_sheet((run, rise): (usize, usize), tiling: Tiling) -> usize {
    // A window reaches into the block after its own.
    tiling.up + tiling.across * rise / run + 1
}

impl Rays {
    pub fn block_count(steps: &[(usize, usize)], tiling: Tiling) -> usize {
        steps.iter().map(|&step| step.0 * blocks_per_sheet(step, tiling)).sum()
    }

    pub fn new(steps: &[(usize, usize)], tiling: Tiling, most_values: usize) -> Rays {
        let ray = |&(run, rise): &(usize, usize)| {
            assert!(
                (1..=TILE).contains(&run) && (1..=TILE).contains(&rise),
                "no step skips a tile"
            );
            let blocks = 0..blocks_per_sheet((run, rise), tiling);
            let sheet = |_| blocks.clone().map(|_| Mutex::new(Block::new(most_values))).collect();
            let steps_across = tiling.across * TILE / run;
            Ray { run, rise, steps_across, sheets: (0..run).map(sheet).collect() }
        };
        Rays(steps.iter().map(ray).collect())
    }

    /// No other tile that is being solved may be a neighbour of this one.
    pub fn crossing(&self, left: usize, bottom: usize) -> Crossing<'_> {
        let (mut blocks, mut crossing_lines) = (Vec::new(), Vec::new());
        let mut windows = vec![Window::default(); TILE * self.0.len()];
        for (place, ray) in self.0.iter().enumerate() {
            for first_x in 0..ray.run {
                let sheet = &ray.sheets[(left + first_x) % ray.run];
                let highest = bottom + ray.rise * (ray.steps_across - (left + first_x) / ray.run);
                let lowest = highest - ray.rise * ((TILE - 1 - first_x) / ray.run);
                let first_block = blocks.len();
                for block in &sheet[lowest / TILE..=highest / TILE + 1] {
                    blocks.push(block.try_lock().expect("only neighbours share a block"));
                    crossing_lines.push((place, 0));
                }
                for (steps, x) in (first_x..TILE).step_by(ray.run).enumerate() {
                    let line = highest - steps * ray.rise;
                    let block = first_block + line / TILE - lowest / TILE;
                    let window = Window { block, shift: (line % TILE) as u32 };
                    let (lower, upper) = window.lines(ALL);
                    crossing_lines[block].1 |= lower;
                    crossing_lines[block + 1].1 |= upper;
                    windows[x * self.0.len() + place] = window;
                }
            }
        }
        Crossing { rays: &self.0, blocks, crossing_lines, windows }
    }
}

impl Window {
    /// The rows whose lines are set in the two blocks' words. A shift by 64 takes two steps.
    #[inline(always)]
    pub fn rows(self, lower: u64, upper: u64) -> u64 {
        lower >> self.shift | upper << 1 << (u64::BITS - 1 - self.shift)
    }

    /// The reverse of `rows`.
    #[inline(always)]
    pub fn lines(self, rows: u64) -> (u64, u64) {
        (rows << self.shift, rows >> 1 >> (u64::BITS - 1 - self.shift))
    }

    /// The block and the bit of the line through one row.
    fn line(self, y: usize) -> (usize, usize) {
        let line = self.shift as usize + y;
        (self.block + line / TILE, line % TILE)
    }
}

impl Crossing<'_> {
    #[inline(always)]
    pub fn windows(&self, x: usize) -> &[Window] {
        &self.windows[x * self.rays.len()..][..self.rays.len()]
    }

    /// Each value below this one is on all lines of some ray.
    pub fn least_lacking(&mut self) -> usize {
        let mut by_ray = vec![usize::MAX; self.rays.len()];
        for (block, &(ray, lines)) in self.blocks.iter_mut().zip(&self.crossing_lines) {
            if lines != 0 {
                by_ray[ray] = by_ray[ray].min(block.least_lacking());
            }
        }
        by_ray.into_iter().max().unwrap_or(0)
    }

    /// The values of a run that some line of every ray lacks.
    #[inline(always)]
    pub fn lacked(&mut self, run: usize) -> u64 {
        let mut by_all = ALL;
        let mut blocks = self.blocks.iter_mut();
        for of_one_ray in self.crossing_lines.chunk_by(|one, next| one.0 == next.0) {
            let mut lacking = [0; RUN];
            for (&(_, lines), block) in of_one_ray.iter().zip(&mut blocks) {
                for (lacking, holders) in lacking.iter_mut().zip(block.run(run)) {
                    *lacking |= lines & !*holders;
                }
            }
            by_all &= places_where(|at| lacking[at] != 0);
            if by_all == 0 {
                break;
            }
        }
        by_all
    }

    /// For a tile on the main diagonal: each line that comes from the unsolved tile below gets the
    /// values of its mirror image, which comes from the left.
    #[inline(always)]
    pub fn take_in_mirror_image(&mut self, values: usize) {
        let mut pairs = Vec::new();
        for (place, ray) in self.rays.iter().enumerate() {
            let mirrors = |other: &Ray| (other.run, other.rise) == (ray.rise, ray.run);
            let mirror = self.rays.iter().position(mirrors).expect("the rules are symmetric");
            for x in ray.run..TILE {
                for y in 0..ray.rise {
                    pairs.push((self.windows(x)[place].line(y), self.windows(y)[mirror].line(x)));
                }
            }
        }
        for run in 0..values / RUN {
            for &((own_block, own_bit), (block, bit)) in &pairs {
                // The two lines can be in one block.
                let image = *self.blocks[block].run(run);
                for (own, image) in self.blocks[own_block].run(run).iter_mut().zip(image) {
                    *own |= (image >> bit & 1) << own_bit;
                }
            }
        }
    }
}
