//! Grundy tables, one value at a time.
//!
//! The squares of value g are the P-positions of the board that is left when those of smaller
//! values are taken away (the idea of Blass and Fraenkel, 1990). So each value is a sweep over the
//! columns, which needs one bit per square and looks at few words per column.
//!
//! Batches of values pass through blocks of columns as on an assembly line. That keeps a block in
//! the cache for a whole batch, and lets all blocks work at once.

mod any_rules;
mod queenlike;

use super::attacks::Plan;
use super::grid::Layout;
use super::{Grid, Quantity, Queen, Size};
use crate::Result;
use crate::budget::Task;
use either::Either;
use rayon::prelude::*;
use std::collections::VecDeque;

const BATCH: usize = 32;
/// Scans read this far past a column's end.
const SPARE_WORDS: usize = 7;

trait Cell: Copy + Default + Send {
    fn new(value: usize) -> Self;
}

impl Cell for u16 {
    fn new(value: usize) -> u16 {
        value as u16
    }
}

impl Cell for u32 {
    fn new(value: usize) -> u32 {
        value as u32
    }
}

/// One column of the table under construction.
struct Column<'a, C> {
    x: usize,
    /// The cells from y = `first_y` up.
    cells: &'a mut [C],
    first_y: usize,
    taken: Vec<u64>,
    /// Every square below this one has its value.
    lowest_free: usize,
}

impl<C: Cell> Column<'_, C> {
    #[inline(always)]
    fn assign(&mut self, y: usize, value: usize) {
        self.cells[y - self.first_y] = C::new(value);
        self.taken[y / 64] |= 1 << (y % 64);
        if y == self.lowest_free {
            self.lowest_free = first_clear(&self.taken, y);
        }
    }
}

/// The first clear bit from `start` on, which must exist.
#[inline(always)]
fn first_clear(words: &[u64], start: usize) -> usize {
    let mut word = start / 64;
    let mut clear = !words[word] & (!0 << (start % 64));
    while clear == 0 {
        word += 1;
        clear = !words[word];
    }
    word * 64 + clear.trailing_zeros() as usize
}

/// Finds the squares of single values.
trait Sweeper: Sync {
    /// What one value remembers of the columns that it has passed.
    type Memory: Send;

    fn start(&self, value: usize) -> Self::Memory;

    /// Takes a batch of rising values through consecutive columns.
    fn sweep<C: Cell>(&self, batch: &mut [Self::Memory], columns: &mut [Column<C>]);
}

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
    let fast = queenlike::Queenlike::new(&moves, lines, length, use_vectors);
    let layout = Layout { lines, length, transposed, halved: fast.as_ref().is_some_and(|fast| fast.halved) };
    let general = any_rules::AnyRules(Plan::new(moves, length as i64));
    let cells = match (is_narrow(lines as u128, length as u128), fast) {
        (true, Some(fast)) => Either::Left(fill(&fast, layout)),
        (true, None) => Either::Left(fill(&general, layout)),
        (false, Some(fast)) => Either::Right(fill(&fast, layout)),
        (false, None) => Either::Right(fill(&general, layout)),
    };
    Ok(Grid::new(queen.to_string(), Quantity::Grundy, layout, cells))
}

fn fill<C: Cell, S: Sweeper>(sweeper: &S, layout: Layout) -> Vec<C> {
    let mut cells = vec![C::default(); layout.start(layout.lines)];
    let mut rest = &mut cells[..];
    let column = |x: usize| {
        let first_y = layout.first_place(x);
        let cells = rest.split_off_mut(..layout.length - first_y).unwrap_or_default();
        Column { x, cells, first_y, taken: vec![0; layout.length / 64 + SPARE_WORDS], lowest_free: first_y }
    };
    let mut columns: Vec<Column<C>> = (0..layout.lines).map(column).collect();
    let block = layout.lines.div_ceil(16 * rayon::current_num_threads()).max(64);
    let blocks = layout.lines.div_ceil(block);
    let mut task = Task::start("Grundy values", columns.iter().map(|column| column.cells.len() as u64).sum());
    let mut batches: VecDeque<Vec<S::Memory>> = VecDeque::new();
    // Inside the pool, handing out each round's work is cheap.
    rayon::scope(|_| {
        for round in 0.. {
            if columns.iter().rev().all(|column| column.lowest_free >= layout.length) {
                break;
            }
            batches.truncate(blocks - 1);
            batches
                .push_front((round * BATCH..(round + 1) * BATCH).map(|value| sweeper.start(value)).collect());
            let stations = batches.par_iter_mut().zip(columns.par_chunks_mut(block)).with_max_len(1);
            stations.for_each(|(batch, block)| sweeper.sweep(batch, block));
            if round % 8 == 0 {
                task.reach(columns.iter().map(|column| (column.lowest_free - column.first_y) as u64).sum());
            }
        }
    });
    drop(columns);
    cells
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
}
