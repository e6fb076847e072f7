//! Games of one pile.

mod any;
mod moves;
mod period;
mod search;
mod taking;
mod values;

pub use moves::HeapMove;
pub use period::HeapPeriod;
pub use values::HeapValues;

use super::{Positions, RuleSet};
use crate::Result;
use crate::budget::Meter;
use crate::conjecture::Guess;
use crate::rules::{Arena, RuleText};
use crate::solve::{Tick, front_of_rule_text};
use itertools::Itertools;

/// A game of one pile: a subtraction game, an octal game, Grundy's game, or `piles:1` with
/// conditions.
///
/// ```
/// use mexlab::prelude::*;
///
/// let squares = heaps::OnePile::new("piles:1 + move(isqrt(i)^2 = i)")?;
/// assert_eq!(squares.positions(16)?.terms("x")?.values()?, [0, 2, 5, 7, 10, 12, 15]);
///
/// let found = heaps::OnePile::new("subtract:1,3,4")?.period()?;
/// assert_eq!(found.period.unwrap().period, 7);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OnePile {
    pub(super) text: RuleText,
}

front_of_rule_text!(OnePile);

impl OnePile {
    /// The Grundy values of the first so many piles, from the empty one on.
    pub fn grundy(&self, count: usize) -> Result<HeapValues> {
        Ok(HeapValues::new(self.to_string(), search::values(self, count)?))
    }

    /// The single piles below a bound from which the player to move loses.
    pub fn positions(&self, below: usize) -> Result<Positions> {
        RuleSet::from(self.clone()).positions(below)
    }

    /// Looks for a formula, as [`RuleSet::guess`] does.
    pub fn guess(&self) -> Result<Guess> {
        RuleSet::from(self.clone()).guess()
    }

    /// The period of the Grundy values. The search ends with a proof, or after some seconds' work.
    pub fn period(&self) -> Result<HeapPeriod> {
        search::period(self, None)
    }

    /// Like [`period`](OnePile::period), but it looks at the piles below a bound, however long that
    /// takes.
    pub fn period_below(&self, below: usize) -> Result<HeapPeriod> {
        search::period(self, Some(below))
    }

    /// Each winning move from these piles, played side by side.
    pub fn winning_moves(&self, piles: impl AsRef<[i64]>) -> Result<Vec<HeapMove>> {
        moves::winning(self, piles.as_ref())
    }

    pub(super) fn of(text: RuleText) -> Result<OnePile> {
        let example = "write it like subtract:1,3,4, octal:.77 or piles:1+move(i<=3)";
        Ok(OnePile { text: text.of_piles(1, example)? })
    }

    pub(crate) fn splits(&self) -> bool {
        self.text.arena().is_err()
    }
}

/// The piles of one Grundy value below `side`, for a bare arena.
pub(super) fn layer(
    arena: &Arena,
    value: usize,
    side: usize,
    meter: &mut Meter,
    tick: Tick,
) -> Result<Vec<i64>> {
    let mut solver = taking::Solver::new(arena, meter.branch());
    while solver.values().len() < side {
        let before = solver.work();
        solver.advance(side)?;
        tick((solver.work() - before) as usize)?;
    }
    let mut piles = Vec::new();
    for pile in solver.values().iter().positions(|&own| own as usize == value) {
        meter.push(&mut piles, pile as i64)?;
    }
    Ok(piles)
}
