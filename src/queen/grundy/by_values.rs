//! Grundy tables for any rule text, one value at a time.
//!
//! The squares of value g are the P-positions of the board that is left when those of smaller
//! values are taken away. So each value is a sweep over the columns, with one bit for each square.
//!
//! Batches of values pass through blocks of columns as on an assembly line. That keeps a block in
//! the cache for a whole batch, and lets all blocks work at once.

use super::Cell;
use crate::budget::Task;
use crate::queen::Square;
use crate::queen::attacks::{Attacks, Plan};
use crate::queen::grid::Layout;
use crate::queen::moves::Moves;
use rayon::prelude::*;
use std::collections::VecDeque;

const BATCH: usize = 32;

struct Column<'a, C> {
    cells: &'a mut [C],
    taken: Vec<u64>,
    /// Every square below this one has its value.
    lowest_free: usize,
}

pub(super) fn fill<C: Cell>(moves: Moves, layout: Layout) -> Vec<C> {
    let Layout { lines, length, .. } = layout;
    let plan = Plan::new(moves, length as i64);
    let mut cells = vec![C::default(); lines * length];
    let column = |cells| Column { cells, taken: vec![0; length / 64 + 2], lowest_free: 0 };
    let mut columns: Vec<Column<C>> = cells.chunks_mut(length).map(column).collect();
    let block = lines.div_ceil(16 * rayon::current_num_threads()).max(64);
    let mut task = Task::start("Grundy values", (lines * length) as u64);
    let mut batches: VecDeque<Vec<(usize, Attacks)>> = VecDeque::new();
    // Inside the pool, handing out each round's work is cheap.
    rayon::scope(|_| {
        for round in 0.. {
            let done: usize = columns.iter().map(|column| column.lowest_free).sum();
            if done == lines * length {
                break;
            }
            task.reach(done as u64);
            batches.truncate(lines.div_ceil(block) - 1);
            batches.push_front(
                (round * BATCH..(round + 1) * BATCH).map(|value| (value, Attacks::new(&plan))).collect(),
            );
            batches.par_iter_mut().zip(columns.par_chunks_mut(block)).with_max_len(1).for_each(
                |(batch, block)| {
                    for (value, attacks) in batch {
                        block.iter_mut().for_each(|column| sweep(&plan.moves, *value, attacks, column));
                    }
                },
            );
        }
    });
    drop(columns);
    cells
}

fn sweep<C: Cell>(moves: &Moves, value: usize, attacks: &mut Attacks, column: &mut Column<C>) {
    let mut from = column.lowest_free as i64;
    while let Some(y) = attacks.next_free(from, Some(&column.taken)) {
        from = y + 1;
        if value > 0 || !moves.is_won_ending(Square { x: attacks.column(), y }) {
            attacks.place(y);
            column.cells[y as usize] = C::new(value);
            column.taken[y as usize / 64] |= 1 << (y % 64);
        }
    }
    while column.taken[column.lowest_free / 64] >> (column.lowest_free % 64) & 1 == 1 {
        column.lowest_free += 1;
    }
    attacks.next_column();
}
