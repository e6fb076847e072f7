//! Positions that are a number or a tuple of numbers, as their `Debug` text shows.

use super::{Outcome, Solution};
use crate::Result;
use crate::error::invalid;
use std::fmt::Debug;

/// Each solved position of a game, as its piles.
pub(crate) struct Numbered {
    pub piles: usize,
    pub outcomes: Vec<(Vec<i64>, Outcome)>,
}

/// Reads `5`, `(3, 4)` or `[1, 2, 3]`.
pub(crate) fn numbers_of(position: &dyn Debug) -> Option<Vec<i64>> {
    let text = format!("{position:?}");
    let list = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']', ',']);
    list.split(", ").map(|number| number.parse().ok()).collect()
}

/// How many numbers each of these positions has, if that is the same for all.
pub(super) fn common_length(positions: &mut dyn Iterator<Item = &dyn Debug>) -> Option<usize> {
    let mut lengths = positions.map(|position| Some(numbers_of(position)?.len()));
    let first = lengths.next()??;
    lengths.all(|length| length == Some(first)).then_some(first)
}

impl<P: Debug> Solution<P> {
    pub(crate) fn numbered(&self) -> Result<Numbered> {
        let piles = self.piles().ok_or_else(|| {
            invalid!("this needs positions that are numbers, or tuples of equally many numbers")
        })?;
        let numbered =
            |(position, value): (&P, super::Value)| Some((numbers_of(position)?, value.outcome()));
        Ok(Numbered { piles, outcomes: self.iter().filter_map(numbered).collect() })
    }
}
