//! Reports of how far a computation has come.

use super::{Budget, checkpoint, stop};
use std::sync::Arc;
use std::time::{Duration, Instant};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

pub(crate) type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being computed.
    pub task: &'static str,
    /// Units of work done.
    pub done: u64,
    /// Units of work at most.
    pub total: u64,
    /// Time since the task began.
    pub elapsed: Duration,
    /// Whether this is the task's last report.
    pub finished: bool,
}

/// A running computation that reports to the budget's listener.
pub(crate) struct Task {
    listener: Option<Listener>,
    deadline: Option<stop::Deadline>,
    report: Progress,
    started: Instant,
}

impl Task {
    pub(crate) fn start(task: &'static str, total: u64) -> Task {
        checkpoint();
        let report = Progress { task, done: 0, total, elapsed: Duration::ZERO, finished: false };
        let Budget { listener, deadline, .. } = Budget::current();
        stop::keep_to(deadline);
        Task { listener, deadline, report, started: Instant::now() }
    }

    /// For work whose size shows only on the way.
    pub(crate) fn set_total(&mut self, total: u64) {
        self.report.total = total;
    }

    /// Reads the clock, so hot loops call it once in a few thousand steps.
    pub(crate) fn reach(&mut self, done: u64) {
        checkpoint();
        stop::keep_to(self.deadline);
        let Some(listener) = &self.listener else { return };
        let elapsed = self.started.elapsed();
        if elapsed > self.report.elapsed + BETWEEN_REPORTS {
            self.report = Progress { done: done.min(self.report.total), elapsed, ..self.report };
            listener(&self.report);
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(listener) = self.listener.as_ref().filter(|_| !self.report.elapsed.is_zero()) {
            listener(&Progress { finished: true, elapsed: self.started.elapsed(), ..self.report });
        }
    }
}
