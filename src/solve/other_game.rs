//! Reads rule text that may speak of another game's P-positions, and finds those as they are asked
//! for.

use super::{Region, State, layer};
use crate::Result;
use crate::budget::Meter;
use crate::condition::{Derived, PositionSet, Special};
use crate::error::invalid;
use crate::rules::{Arena, Reader, Slips};
use std::sync::{Arc, PoisonError, RwLock};

/// For what a user has typed.
pub(crate) const TYPED: Reader = Reader { other_games: test_for, slips: Slips::Refused };
/// For what mexlab has written.
pub(crate) const STORED: Reader = Reader { slips: Slips::Kept, ..TYPED };

struct OtherGame {
    name: String,
    arena: Arena,
    /// The region that is solved so far.
    solved: RwLock<Option<(Region, super::Layer)>>,
}

fn test_for(text: &str) -> Result<Special> {
    let rules = TYPED.read(text)?;
    let splits = |_| invalid!("a pile splits, so its positions are sums and no single numbers");
    let arena = rules.arena().map_err(splits)?.clone();
    let game = OtherGame { name: rules.to_string(), arena, solved: RwLock::new(None) };
    Ok(Special::Member(rules.to_string(), Derived(Arc::new(game))))
}

impl OtherGame {
    /// `None` if the state is not solved yet.
    fn look_up(&self, state: &State) -> Option<bool> {
        let solved = self.solved.read().unwrap_or_else(PoisonError::into_inner);
        let (_, layer) = solved.as_ref().filter(|(region, _)| region.contains(state))?;
        Some(self.arena.first_phases().all(|phase| layer.contains(phase, state)))
    }

    /// Each side that is too short grows by half at least, so that little work is repeated.
    fn solve_around(&self, state: &State) -> Result<()> {
        let mut solved = self.solved.write().unwrap_or_else(PoisonError::into_inner);
        let mut region = Region::around(&self.arena, state);
        if let Some((known, _)) = &*solved {
            for (side, &known) in region.sides.iter_mut().zip(&known.sides) {
                *side = if *side > known { (*side).max(known + known / 2) } else { known };
            }
        }
        // Sorted piles can move to any smaller position, so their sides must rise too.
        for pile in (1..region.sides.len()).filter(|_| self.arena.is_sorted) {
            region.sides[pile] = region.sides[pile].max(region.sides[pile - 1]);
        }
        let meter = Meter::new(format!("the P-positions of {}", self.name));
        let found = layer(&self.arena, 0, &region, meter, &|_| Ok(()))?;
        *solved = Some((region, found));
        Ok(())
    }
}

impl PositionSet for OtherGame {
    fn piles(&self) -> usize {
        self.arena.piles
    }

    fn contains(&self, piles: &[i64]) -> Result<bool> {
        let state = State::start(&self.arena, piles);
        loop {
            match self.look_up(&state) {
                Some(is_lost) => return Ok(is_lost),
                None => self.solve_around(&state)?,
            }
        }
    }
}
