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
    /// The time still to come, if the work so far shows how it grows.
    pub left: Option<Duration>,
    /// Whether this is the task's last report.
    pub finished: bool,
}

impl Progress {
    /// Such as `about 3 min left`, or nothing while that is not known.
    #[doc(hidden)]
    pub fn left_in_words(&self) -> String {
        match self.left.map(|left| left.as_secs() + 1) {
            None => String::new(),
            Some(seconds @ ..120) => format!("about {seconds} s left"),
            Some(seconds @ ..7200) => format!("about {} min left", seconds / 60),
            Some(seconds) => format!("about {} h left", seconds / 3600),
        }
    }
}

/// A running computation that reports to the budget's listener.
pub(crate) struct Task {
    listener: Option<Listener>,
    deadline: Option<stop::Deadline>,
    report: Progress,
    /// Earlier reports, each with at least twice the work of the one before.
    milestones: Vec<Progress>,
    started: Instant,
}

impl Task {
    pub(crate) fn start(task: &'static str, total: u64) -> Task {
        checkpoint();
        let report =
            Progress { task, done: 0, total, elapsed: Duration::ZERO, left: None, finished: false };
        let Budget { listener, deadline, .. } = Budget::current();
        stop::keep_to(deadline);
        Task { listener, deadline, report, milestones: Vec::new(), started: Instant::now() }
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
            let now = self.report;
            if now.done > self.milestones.last().map_or(0, |last| last.done.saturating_mul(2)) {
                self.milestones.push(now);
            }
            let earlier = self.milestones.iter().rev().nth(1);
            self.report.left = earlier.and_then(|earlier| time_left(earlier, &now));
            listener(&self.report);
        }
    }
}

/// Takes the time to grow as a power of the work, since many games cost more with each row.
fn time_left(earlier: &Progress, now: &Progress) -> Option<Duration> {
    const HIGHEST_POWER: f64 = 4.0;
    let work_growth = now.done as f64 / earlier.done as f64;
    let time_growth = now.elapsed.div_duration_f64(earlier.elapsed);
    let power = time_growth.log(work_growth).clamp(1.0, HIGHEST_POWER);
    let growth_to_come = (now.total as f64 / now.done as f64).powf(power);
    Duration::try_from_secs_f64(now.elapsed.as_secs_f64() * (growth_to_come - 1.0)).ok()
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(listener) = self.listener.as_ref().filter(|_| !self.report.elapsed.is_zero()) {
            listener(&Progress { finished: true, elapsed: self.started.elapsed(), ..self.report });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(done: u64, seconds: u64) -> Progress {
        let elapsed = Duration::from_secs(seconds);
        Progress { task: "", done, total: 100, elapsed, left: None, finished: false }
    }

    #[test]
    fn the_time_left_follows_the_growth_so_far() {
        let left = |earlier, now| time_left(&earlier, &now).unwrap().as_secs_f64().round();
        assert_eq!(left(after(10, 1), after(20, 2)), 8.0);
        assert_eq!(left(after(10, 1), after(20, 4)), 96.0);
        assert_eq!(left(after(10, 1), after(100, 100)), 0.0);
    }
}
