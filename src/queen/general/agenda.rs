//! Beams that wait for the column, or the row, in which they must be looked at again.

use super::steps::Line;
use crate::Result;
use crate::budget::Meter;
use crate::queen::Square;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The moves to one P-position along one line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Beam {
    /// The x, or within a column the y, of the square that the beam looks at next.
    pub due: i64,
    pub target: Square,
    /// The number of that square along the line.
    pub t: i64,
    /// The number of the line in the plan.
    pub line: u32,
    /// Whether the beam's weight is being counted.
    pub is_on: bool,
    /// How many runs it has gone through, as far as a split depends on that.
    pub runs: u16,
}

impl Beam {
    /// A beam that is off, and due at square `t` of its line.
    pub fn new(target: Square, number: u32, line: &Line, t: i64) -> Beam {
        Beam { due: target.x + line.step(t).i, target, t, line: number, is_on: false, runs: 0 }
    }
}

/// A priority queue. Most beams arrive in order, and those pass by the heap.
#[derive(Default)]
pub(super) struct Agenda {
    in_order: VecDeque<Beam>,
    others: BinaryHeap<Reverse<Beam>>,
}

impl Agenda {
    #[inline]
    pub fn push(&mut self, beam: Beam, meter: &mut Meter) -> Result<()> {
        if self.in_order.back().is_none_or(|last| last.due <= beam.due) {
            meter.make_room(&mut self.in_order, 1)?;
            self.in_order.push_back(beam);
        } else {
            meter.make_room(&mut self.others, 1)?;
            self.others.push(Reverse(beam));
        }
        Ok(())
    }

    /// Any one beam that is due by now.
    #[inline]
    pub fn pop(&mut self, now: i64) -> Option<Beam> {
        if self.others.peek().is_some_and(|first| first.0.due <= now) {
            return self.others.pop().map(|first| first.0);
        }
        self.in_order.pop_front_if(|first| first.due <= now)
    }

    /// When the next beam is due, or `i64::MAX` if none waits.
    #[inline]
    pub fn next_due(&self) -> i64 {
        let first_other = self.others.peek().map_or(i64::MAX, |first| first.0.due);
        self.in_order.front().map_or(first_other, |first| first.due.min(first_other))
    }

    pub fn clear(&mut self) {
        self.in_order.clear();
        self.others.clear();
    }
}
