//! The time, work and memory that a search may spend.

use crate::budget::{Meter, Stopwatch, Task};
use crate::{Error, Result};
use std::cell::{Cell, RefCell};
use std::time::Duration;

/// The clock is read once in so many steps. A step takes some nanoseconds.
const STEPS_PER_READING: u64 = 1 << 14;

pub(crate) struct Effort {
    stopwatch: Stopwatch,
    allowed: Cell<Duration>,
    steps: Cell<u64>,
    next_reading: Cell<u64>,
    last_step: Cell<u64>,
    /// The steps that count against no share, but against `most_steps` with all others.
    unshared_steps: Cell<u64>,
    most_steps: u64,
    meter: Meter,
    task: RefCell<Task>,
}

impl Effort {
    pub fn new(allowed: Duration) -> Effort {
        Effort::for_task("Search for a proof", allowed)
    }

    /// For work that is no proof, and that ends by itself or by [`Effort::within`].
    pub fn untimed(task: &'static str) -> Effort {
        Effort::for_task(task, Duration::MAX)
    }

    fn for_task(task: &'static str, allowed: Duration) -> Effort {
        let milliseconds = allowed.as_millis().try_into().unwrap_or(u64::MAX);
        Effort {
            stopwatch: Stopwatch::start(),
            allowed: Cell::new(allowed),
            steps: Cell::new(0),
            next_reading: Cell::new(0),
            last_step: Cell::new(u64::MAX),
            unshared_steps: Cell::new(0),
            most_steps: u64::MAX,
            meter: Meter::new("the prover".into()),
            task: RefCell::new(Task::start(task, milliseconds)),
        }
    }

    pub fn up_to(self, most_steps: u64) -> Effort {
        Effort { most_steps, ..self }
    }

    /// A share of the memory limit, which is given back when it is dropped.
    pub fn meter(&self) -> Meter {
        self.meter.branch()
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get() + steps as u64);
        if self.steps.get() < self.next_reading.get() { Ok(()) } else { self.check() }
    }

    /// For work that takes time, but does not count against a share.
    #[inline]
    pub fn hasten_reading(&self, steps: u64) {
        self.next_reading.set(self.next_reading.get().saturating_sub(steps));
        self.unshared_steps.set(self.unshared_steps.get() + steps);
    }

    pub fn shorten_to(&self, allowed: Duration) {
        self.allowed.set(self.allowed.get().min(allowed));
    }

    pub fn left(&self) -> Duration {
        self.allowed.get().saturating_sub(self.stopwatch.elapsed())
    }

    pub fn is_out_of_time(&self) -> bool {
        self.stopwatch.has_passed(self.allowed.get())
    }

    /// Runs work that is worth only so many steps. Unlike the clock, this ends it at the same place
    /// on every machine.
    pub fn within<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let outer = self.last_step.get();
        self.last_step.set(outer.min(self.steps.get().saturating_add(steps)));
        let outcome = work();
        self.last_step.set(outer);
        outcome
    }

    /// Like [`within`](Effort::within), with `None` if it is this share that runs out.
    pub fn try_within<T>(&self, steps: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let last_step = self.steps.get().saturating_add(steps);
        match self.within(steps, work) {
            Err(_) if self.steps.get() > last_step => self.check().map(|()| None),
            outcome => outcome.map(Some),
        }
    }

    /// Fails if the time or the steps have run out.
    #[cold]
    pub fn check(&self) -> Result<()> {
        self.task.borrow_mut().reach(self.stopwatch.on_the_wall().as_millis() as u64);
        if self.is_out_of_time() {
            return Err(Error::OutOfTime(format!(
                "the time of {} s ran out",
                self.allowed.get().as_secs_f64()
            )));
        }
        if self.steps.get() + self.unshared_steps.get() > self.most_steps {
            return Err(Error::TooLarge(format!("the {} steps ran out", self.most_steps)));
        }
        if self.steps.get() > self.last_step.get() {
            return Err(Error::TooLarge("the automata grew too large".into()));
        }
        self.next_reading.set(self.steps.get() + STEPS_PER_READING);
        Ok(())
    }
}
