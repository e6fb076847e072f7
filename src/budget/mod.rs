//! The limits of a computation, as a scope that it runs in.

mod default_listener;
mod machine;
mod memory;
mod meter;
mod parallel;
mod progress;
pub(crate) mod stop;
mod stopwatch;

pub use progress::Progress;

#[cfg(feature = "notebook")]
pub(crate) use default_listener::DEFAULT_LISTENER;
pub(crate) use machine::usual_memory;
pub(crate) use memory::{admit, in_units};
pub(crate) use meter::Meter;
pub(crate) use parallel::parallel_map;
pub(crate) use progress::Task;
pub(crate) use stop::{checkpoint, within};
pub(crate) use stopwatch::{Stopwatch, Timing};

use progress::Listener;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;
use stop::Deadline;

const USUAL_POSITIONS: usize = 5_000_000;

/// The memory limit and the progress callback, as one value.
///
/// The default allows 8 GiB, or three quarters of a smaller machine's memory. In a notebook it shows
/// the progress under the cell.
///
/// ```
/// use mexlab::prelude::*;
///
/// let game = Queen::wythoff(1)?;
/// let small = Budget::default().max_memory(1 << 20);
/// assert!(small.run(|| game.grundy(5_000)).is_err());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    max_memory: u64,
    pub(crate) max_positions: usize,
    listener: Option<Listener>,
    deadline: Option<Deadline>,
    timing: Timing,
}

thread_local! {
    static CURRENT: RefCell<Option<Budget>> = const { RefCell::new(None) };
}

impl Default for Budget {
    fn default() -> Self {
        Budget {
            max_memory: usual_memory(1),
            max_positions: USUAL_POSITIONS,
            listener: default_listener::find(),
            deadline: None,
            timing: Timing::Wall,
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Budget({}, {} positions)", in_units(self.max_memory.into()), self.max_positions)
    }
}

impl Budget {
    /// Sets the bytes that one computation may need.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Sets how many positions of a user's [`Game`](crate::game::Game) are explored; 5,000,000 by
    /// default.
    #[must_use]
    pub fn max_positions(mut self, positions: usize) -> Self {
        self.max_positions = positions;
        self
    }

    /// Sets who hears of progress: about ten times a second, and never for a quick task.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Runs `work` under this budget. Threads that `work` itself starts have the default one.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Budget>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let _restore = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }

    /// For a small part of a computation that reports its progress as a whole.
    pub(crate) fn silent(max_memory: u64) -> Budget {
        Budget { max_memory, listener: None, ..Budget::default() }
    }

    pub(crate) fn timed_by(self, timing: Timing) -> Budget {
        Budget { timing, ..self }
    }

    pub(crate) fn current() -> Budget {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }

    pub(crate) fn memory(&self) -> u128 {
        u128::from(self.max_memory).min(isize::MAX as u128)
    }
}
