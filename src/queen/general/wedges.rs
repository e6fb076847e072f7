//! Finds an attacker within a few wedges of steps, in logarithmic time.
//!
//! A wedge has two edges, and each bounds one linear form of the target. A target that another
//! beats in both forms is never needed, so the others make a staircase.

use super::outline::{Edge, Wedge};
use super::targets::Search;
use crate::Result;
use crate::budget::Meter;
use crate::queen::Square;
use std::collections::BTreeMap;

/// The nodes of a B-tree may be half empty.
const BYTES_PER_STAIR: u128 = 80;
const BYTES_PER_ROOT: u128 = 512;

pub(super) enum Attacker {
    None,
    At(Square),
    /// A wedge holds a target, but the condition asks for more than the wedge.
    Unknown,
}

pub(super) struct Staircase {
    wedge: Wedge,
    /// By their offsets from the lower edge. Their offsets from the upper edge rise with those.
    stairs: BTreeMap<i128, Square>,
    /// The memory of so many stairs is counted.
    counted: usize,
}

impl Edge {
    fn offset(&self, Square { x, y }: Square) -> i128 {
        i128::from(self.direction.j) * i128::from(x) - i128::from(self.direction.i) * i128::from(y)
    }
}

impl Staircase {
    pub fn new(wedge: Wedge, meter: &mut Meter) -> Result<Staircase> {
        meter.take(BYTES_PER_ROOT)?;
        Ok(Staircase { wedge, stairs: BTreeMap::new(), counted: 0 })
    }

    pub fn add(&mut self, target: Square, meter: &mut Meter) -> Result<()> {
        let Wedge { lower, upper } = self.wedge;
        if self.best(lower.offset(target), upper.offset(target)).is_some() {
            return Ok(());
        }
        while let Some((&place, &stair)) = self.stairs.range(..=lower.offset(target)).next_back()
            && upper.offset(stair) >= upper.offset(target)
        {
            self.stairs.remove(&place);
        }
        if self.stairs.len() == self.counted {
            meter.take(BYTES_PER_STAIR)?;
            self.counted += 1;
        }
        self.stairs.insert(lower.offset(target), target);
        Ok(())
    }

    /// Of the targets with such offsets, the one whose wedge reaches highest.
    fn best(&self, least_lower: i128, most_upper: i128) -> Option<Square> {
        let (_, &stair) = self.stairs.range(least_lower..).next()?;
        (self.wedge.upper.offset(stair) <= most_upper).then_some(stair)
    }

    fn target_from(&self, from: Square) -> Option<Square> {
        let limit = |edge: Edge| edge.offset(from) - i128::from(edge.bound);
        self.best(limit(self.wedge.lower), limit(self.wedge.upper))
    }
}

/// For staircases whose wedges together hold every step that the search allows.
pub(super) fn attacker(staircases: &[Staircase], search: &Search) -> Result<Attacker> {
    let mut answer = Attacker::None;
    for target in staircases.iter().filter_map(|staircase| staircase.target_from(search.from)) {
        if search.reaches(target)? {
            return Ok(Attacker::At(target));
        }
        answer = Attacker::Unknown;
    }
    Ok(answer)
}
