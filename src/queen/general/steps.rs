//! The steps that a condition allows, as guarded lines and a rest.

use super::outline::split;
use crate::Result;
use crate::condition::{Bounds, Condition, Path};
use crate::queen::{Square, Step};
use crate::rules::names::{I, J};
use std::ops::ControlFlow;

/// The steps `first + t · stride`, for t = 0, 1, …, where the guard holds.
#[derive(Clone)]
pub(super) struct Line {
    pub first: Step,
    pub stride: Step,
    pub guard: Condition,
}

pub(in crate::queen) struct Steps {
    pub(super) lines: Vec<Line>,
    pub(super) rest: Condition,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overlap {
    /// Lines may cross each other and the rest, which keeps the guards simple.
    Allowed,
    Excluded,
}

/// Which end of a move stays fixed while the step runs along a line.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start(Square),
    Target(Square),
}

impl Anchor {
    #[inline]
    pub fn path(self, step: Step, stride: Step) -> Path<4> {
        match self {
            Anchor::Start(from) => {
                Path { start: [from.x, from.y, step.i, step.j], stride: [0, 0, stride.i, stride.j] }
            }
            Anchor::Target(to) => Path {
                start: [to.x + step.i, to.y + step.j, step.i, step.j],
                stride: [stride.i, stride.j, stride.i, stride.j],
            },
        }
    }
}

/// How many of the steps `first + t · stride` are nowhere larger than `largest`.
#[inline]
pub(super) fn count_within(first: Step, stride: Step, largest: Step) -> i64 {
    let along = |first: i64, stride: i64, largest: i64| match stride {
        _ if first > largest => 0,
        0 => i64::MAX,
        1 => (largest - first).saturating_add(1),
        stride => (largest - first) / stride + 1,
    };
    along(first.i, stride.i, largest.i).min(along(first.j, stride.j, largest.j))
}

impl Line {
    /// The guard loses each comparison that has one answer on the whole line. `None` if it then
    /// allows nothing.
    pub fn new(first: Step, stride: Step, guard: &Condition) -> Option<Line> {
        let path = Anchor::Start(Square { x: 0, y: 0 }).path(first, stride);
        let guard = guard.replaced(&|comparison| {
            let condition = Condition::from(comparison.clone());
            match comparison.speaks_only_of(&[I, J]).then(|| condition.along(&path)).flatten() {
                Some(true) => Condition::ALWAYS,
                Some(false) => Condition::NEVER,
                None => condition,
            }
        });
        (!guard.is_never()).then_some(Line { first, stride, guard })
    }

    #[inline]
    pub fn step(&self, t: i64) -> Step {
        Step { i: self.first.i + t * self.stride.i, j: self.first.j + t * self.stride.j }
    }
}

impl Steps {
    /// Each allowed step is on one line, or in the rest, and not both.
    pub fn of(allowed: &Condition) -> Steps {
        Steps::new(allowed, Overlap::Excluded)
    }

    pub(super) fn new(allowed: &Condition, overlap: Overlap) -> Steps {
        let (bundles, mut rest) = split(allowed);
        let mut unclaimed = allowed.clone();
        let mut lines = Vec::new();
        for bundle in bundles {
            lines.extend(
                bundle
                    .first_steps()
                    .filter_map(|first| Line::new(first, bundle.direction, &unclaimed)),
            );
            if overlap == Overlap::Excluded {
                unclaimed = Condition::all([unclaimed, bundle.condition().negated()]);
                rest = Condition::all([rest, bundle.condition().negated()]);
            }
        }
        Steps { lines, rest }
    }

    pub fn has_move(&self, from: Square) -> Result<bool> {
        let largest = Step { i: from.x, j: from.y };
        Ok(self.walk(Anchor::Start(from), largest, &mut |_| Ok(ControlFlow::Break(())))?.is_break())
    }

    /// Visits the step of each move from a square.
    pub fn for_each_move(&self, from: Square, visit: impl FnMut(Step) -> Result<()>) -> Result<()> {
        self.walk_all(Anchor::Start(from), Step { i: from.x, j: from.y }, visit)
    }

    /// Visits the step of each move to a square, up to the `largest`.
    pub fn for_each_arrival(
        &self,
        to: Square,
        largest: Step,
        visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        self.walk_all(Anchor::Target(to), largest, visit)
    }

    fn walk_all(
        &self,
        anchor: Anchor,
        largest: Step,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        self.walk(anchor, largest, &mut |step| visit(step).map(ControlFlow::Continue)).map(|_| ())
    }

    fn walk(
        &self,
        anchor: Anchor,
        largest: Step,
        visit: &mut impl FnMut(Step) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let mut walk_line = |first: Step, stride: Step, guard: &Condition| {
            let (count, mut t) = (count_within(first, stride, largest), 0);
            let step = |t: i64| Step { i: first.i + t * stride.i, j: first.j + t * stride.j };
            while t < count {
                let run = guard.run(&anchor.path(step(t), stride), count - t)?;
                let allowed = if run.holds { t..t + run.length } else { t..t };
                for t in allowed {
                    if visit(step(t))?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                t += run.length;
            }
            Ok::<_, crate::Error>(ControlFlow::Continue(()))
        };
        for line in &self.lines {
            if walk_line(line.first, line.stride, &line.guard)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        if self.rest_may_allow(anchor, largest) {
            for i in 0..=largest.i {
                if walk_line(Step { i, j: i64::from(i == 0) }, Step { i: 0, j: 1 }, &self.rest)?
                    .is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn rest_may_allow(&self, anchor: Anchor, largest: Step) -> bool {
        let [near, far] = [Step { i: 0, j: 0 }, largest].map(|step| anchor.path(step, step).start);
        let ranges: [Bounds; 4] = std::array::from_fn(|place| Bounds::new(near[place], far[place]));
        self.rest.throughout(&ranges) != Some(false)
    }
}
