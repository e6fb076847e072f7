//! Grundy tables for any rule text, one value at a time.
//!
//! The squares of value g are the P-positions of the board that is left when those of smaller
//! values are taken away. So each value is a sweep over the columns, with one bit for each square.
//!
//! Batches of values pass through blocks of columns as on an assembly line. That keeps a block in
//! the cache for a whole batch, and lets all blocks work at once.

use super::cell::Cell;
use crate::budget::{Meter, Task};
use crate::queen::Square;
use crate::queen::attacks::{Attacking, Free};
use crate::queen::grid::Layout;
use crate::{Error, Result};
use rayon::prelude::*;
use std::collections::VecDeque;

/// So many values pass through a block while it is in the cache.
const BATCH: usize = 32;
/// More blocks than threads keep all of them busy, as long as a block is worth handing out.
const BLOCKS_PER_THREAD: usize = 16;
const NARROWEST_BLOCK: usize = 64;

struct Column<'a, C> {
    x: i64,
    cells: &'a mut [C],
    taken: Vec<u64>,
    /// Every square below this one has its value.
    lowest_free: usize,
}

/// How the sweeps of one game are made.
pub(super) struct Sweeps<'a, A> {
    pub start: &'a (dyn Fn(Meter) -> Result<A> + Sync),
    /// Whether something other than a move keeps a value from a square.
    pub is_barred: &'a (dyn Fn(usize, Square) -> Result<bool> + Sync),
}

/// The table, whose cells the meter has counted already.
pub(super) fn fill<C: Cell, A: Attacking>(
    sweeps: &Sweeps<A>,
    layout: Layout,
    meter: &Meter,
) -> Result<Vec<C>> {
    let block = layout
        .lines
        .div_ceil(BLOCKS_PER_THREAD * rayon::current_num_threads())
        .max(NARROWEST_BLOCK);
    match fill_in_batches(sweeps, layout, BATCH, block, meter.branch()) {
        // Each value under way has its own sweep, so one at a time needs far less memory.
        Err(Error::OutOfMemory(_)) => {
            fill_in_batches(sweeps, layout, 1, layout.lines, meter.branch())
        }
        outcome @ (Ok(_) | Err(_)) => outcome,
    }
}

fn fill_in_batches<C: Cell, A: Attacking>(
    sweeps: &Sweeps<A>,
    Layout { lines, length, .. }: Layout,
    batch: usize,
    block: usize,
    mut meter: Meter,
) -> Result<Vec<C>> {
    let (words, blocks) = (length / 64 + 2, lines.div_ceil(block));
    meter.take(
        (lines * (size_of::<Column<C>>() + 8 * words) + blocks * batch * size_of::<(usize, A)>())
            as u128,
    )?;
    let mut cells = vec![C::default(); lines * length];
    let column = |(cells, x)| Column { x, cells, taken: vec![0; words], lowest_free: 0 };
    let mut columns: Vec<Column<C>> = cells.chunks_mut(length).zip(0..).map(column).collect();
    let mut task = Task::start("Grundy values", (lines * length) as u64);
    let mut batches: VecDeque<Vec<(usize, A)>> = VecDeque::new();
    // Inside the pool, handing out each round's work is cheap.
    rayon::scope(|_| {
        for first_value in (0..).step_by(batch) {
            let done: usize = columns.iter().map(|column| column.lowest_free).sum();
            if done == lines * length {
                break;
            }
            task.reach(done as u64);
            batches.truncate(blocks - 1);
            let start = |value: usize| Ok((value, (sweeps.start)(meter.branch())?));
            batches
                .push_front((first_value..first_value + batch).map(start).collect::<Result<_>>()?);
            let work = batches.par_iter_mut().zip(columns.par_chunks_mut(block)).with_max_len(1);
            work.try_for_each(|(batch, block)| {
                for (value, attacks) in batch {
                    block
                        .iter_mut()
                        .try_for_each(|column| sweep(sweeps, *value, attacks, column))?;
                }
                Ok::<(), Error>(())
            })?;
        }
        Ok::<(), Error>(())
    })?;
    drop(columns);
    Ok(cells)
}

fn sweep<C: Cell, A: Attacking>(
    sweeps: &Sweeps<A>,
    value: usize,
    attacks: &mut A,
    column: &mut Column<C>,
) -> Result<()> {
    if column.x > 0 {
        attacks.next_column()?;
    }
    let mut from = column.lowest_free as i64;
    loop {
        match attacks.next_free(from, Some(&column.taken))? {
            Free::At(y) => {
                from = y + 1;
                if !(sweeps.is_barred)(value, Square { x: column.x, y })? {
                    attacks.place(y)?;
                    column.cells[y as usize] = C::new(value);
                    column.taken[y as usize / 64] |= 1 << (y % 64);
                }
            }
            Free::NotBelow(y) => from = y,
            Free::AboveBoard | Free::None => break,
        }
    }
    while column.taken[column.lowest_free / 64] >> (column.lowest_free % 64) & 1 == 1 {
        column.lowest_free += 1;
    }
    Ok(())
}
