//! Sorts the steps of a game into those that are always moves, never, or depending on the position.

use crate::Result;
use crate::condition::{Condition, Path};
use crate::rules::names;
use std::ops::Range;

/// Consecutive amounts that can be taken from the last pile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub start: u32,
    pub end: u32,
    /// If not, the rules must be asked at each position.
    pub is_sure: bool,
}

impl Stretch {
    pub fn amounts(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Two conditions on the step alone: `sure` implies that it is allowed, and that implies
/// `possible`.
pub(crate) struct Sorter {
    sure: Condition,
    /// `None` if it is the same.
    possible: Option<Condition>,
}

impl Sorter {
    pub fn new(allowed: &Condition, piles: usize) -> Sorter {
        let sure = allowed.confined_to(&names::amounts(piles), false);
        let possible = allowed.confined_to(&names::amounts(piles), true);
        Sorter { possible: (possible != sure).then_some(possible), sure }
    }

    /// Holds for each step that is a move from some position.
    pub fn possible(&self) -> &Condition {
        self.possible.as_ref().unwrap_or(&self.sure)
    }

    /// Appends the stretches of the steps that differ from `step` in their last amount only. The
    /// places of the piles in `step` do not matter.
    pub fn sort<const N: usize>(
        &self,
        step: [i64; N],
        amounts: Range<u32>,
        stretches: &mut Vec<Stretch>,
    ) {
        let mut path = Path { start: step, stride: [0; N] };
        path.stride[N - 1] = 1;
        let (first, mut start) = (stretches.len(), amounts.start);
        while start < amounts.end {
            path.start[N - 1] = start.into();
            let (answer, length) = self.answer(&path, (amounts.end - start).into());
            let (end, is_sure) = (start + length as u32, answer.is_some());
            match stretches[first..].last_mut() {
                _ if answer == Some(false) => {}
                Some(last) if last.end == start && last.is_sure == is_sure => last.end = end,
                Some(_) | None => stretches.push(Stretch { start, end, is_sure }),
            }
            start = end;
        }
    }

    /// Whether the first steps of the path are moves, if that is the same everywhere, and how many
    /// they are.
    pub fn answer<const N: usize>(&self, path: &Path<N>, limit: i64) -> (Option<bool>, i64) {
        // A step on which a condition has no value is left to each position, whose piles may rule
        // it out.
        self.try_answer(path, limit).unwrap_or((None, 1))
    }

    fn try_answer<const N: usize>(
        &self,
        path: &Path<N>,
        limit: i64,
    ) -> Result<(Option<bool>, i64)> {
        let sure = self.sure.run(path, limit)?;
        match &self.possible {
            Some(possible) if !sure.holds => {
                let possible = possible.run(path, sure.length)?;
                Ok((if possible.holds { None } else { Some(false) }, possible.length))
            }
            Some(_) | None => Ok((Some(sure.holds), sure.length)),
        }
    }
}
