//! Ends a computation when a notebook is interrupted, or when its time is over.

use super::{Budget, Stopwatch};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Only the kernel sets this, so in any other program a checkpoint does nothing.
pub(crate) static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Unwinds to the start of the cell if the user has asked to stop. An error would not do, since
/// iterators cannot return one.
#[inline]
pub fn checkpoint() {
    if is_interrupted() {
        resume_unwind(Box::new("interrupted"));
    }
}

#[inline]
pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

#[derive(Clone, Copy)]
pub(super) struct Deadline {
    stopwatch: Stopwatch,
    allowed: Duration,
}

/// What work unwinds with when its time is over.
struct Overdue;

/// Runs work that is ended at its first report of progress after this time. `None` if it was.
pub fn within<T>(time: Duration, work: impl FnOnce() -> T) -> Option<T> {
    let deadline = Deadline { stopwatch: Stopwatch::start(), allowed: time };
    let budget = Budget { deadline: Some(deadline), ..Budget::current() };
    match catch_unwind(AssertUnwindSafe(|| budget.run(work))) {
        Ok(result) => Some(result),
        Err(cause) if cause.is::<Overdue>() => None,
        Err(cause) => resume_unwind(cause),
    }
}

pub(super) fn keep_to(deadline: Option<Deadline>) {
    if deadline.is_some_and(|deadline| deadline.stopwatch.has_passed(deadline.allowed)) {
        resume_unwind(Box::new(Overdue));
    }
}
