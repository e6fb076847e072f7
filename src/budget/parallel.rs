//! Work on several threads under one budget.

use super::{Budget, Task};
use crate::{Error, Result};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// Maps in parallel and in order. The threads share the caller's memory limit.
pub(crate) fn parallel_map<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let whole = Budget::current();
    let threads = rayon::current_num_threads().min(items.len()).max(1) as u64;
    let share = Budget { max_memory: whole.max_memory / threads, listener: None, ..whole };
    let task = Mutex::new((Task::start("Rule sets", items.len() as u64), 0));
    let attempts: Vec<Result<U>> = items
        .par_iter()
        .map(|item| {
            let outcome = share.run(|| work(item));
            let (task, done) = &mut *task.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            task.reach(*done);
            outcome
        })
        .collect();
    // What was too large for a share may fit when it runs alone.
    let retry = |(attempt, item)| {
        if let Err(Error::OutOfMemory(_)) = attempt { work(item) } else { attempt }
    };
    attempts.into_iter().zip(items).map(retry).collect()
}
