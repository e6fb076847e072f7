//! The time that a computation has taken.

use super::Budget;
use cpu_time::ThreadTime;
use std::time::{Duration, Instant};

/// Which time counts against a limit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Timing {
    /// The time that a person waits.
    Wall,
    /// The time that the thread runs, which stands still while it is suspended or waits for a core.
    Processor,
}

/// It must be read on the thread that started it.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    started: Instant,
    /// The thread's own time at the start, if that is what counts.
    processor: Option<Duration>,
}

fn thread_time() -> Duration {
    ThreadTime::now().as_duration()
}

impl Stopwatch {
    /// It counts the time that the current budget asks for.
    pub fn start() -> Stopwatch {
        let processor = (Budget::current().timing == Timing::Processor).then(thread_time);
        Stopwatch { started: Instant::now(), processor }
    }

    pub fn elapsed(&self) -> Duration {
        match self.processor {
            Some(before) => thread_time().saturating_sub(before),
            None => self.on_the_wall(),
        }
    }

    pub fn on_the_wall(&self) -> Duration {
        self.started.elapsed()
    }

    /// The clock on the wall is far quicker to read, and is never behind.
    pub fn has_passed(&self, time: Duration) -> bool {
        self.on_the_wall() >= time && self.elapsed() >= time
    }
}
