//! The positions that a question is about, and those that play from them can reach.

use crate::budget::admit;
use crate::rules::{Arena, MOST_PILES};
use crate::{Error, Result};
use itertools::Itertools;
use std::ops::Range;

/// A sum of eight piles of this size fits in 64 bits many times over.
const LARGEST_SIDE: i64 = 1 << 40;

/// The sizes of the piles. Those that a game lacks are 0.
pub(super) type Piles = [i64; MOST_PILES];

/// The piles and the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State {
    pub piles: Piles,
    pub memory: i64,
}

/// The states that a question is about. Under `sorted`, only those with rising piles count.
#[derive(Clone)]
pub(crate) struct Region {
    /// Each pile is below its side.
    pub sides: Vec<i64>,
    pub memories: Range<i64>,
}

/// A state as one number. Keys rise with the piles, and then with the memory.
pub(super) type Key = u128;

/// A box that holds all that play from a region can reach.
#[derive(Clone)]
pub(super) struct Space {
    pub count: usize,
    pub is_sorted: bool,
    /// The largest size of each pile, and the largest total.
    pub largest: Piles,
    pub total: i64,
    strides: [u64; MOST_PILES],
    pub cells: u64,
}

impl State {
    /// The state in which play from these piles starts.
    pub fn start(arena: &Arena, sizes: &[i64]) -> State {
        let mut piles = [0; MOST_PILES];
        piles[..sizes.len()].copy_from_slice(sizes);
        if arena.is_sorted {
            piles[..sizes.len()].sort_unstable();
        }
        State { piles, memory: arena.first_memory() }
    }

    /// As an error message shows it.
    pub(super) fn described(&self, arena: &Arena) -> String {
        let piles = self.piles[..arena.piles].iter().join(", ");
        match arena.memory {
            Some(_) => format!("({piles}) with m = {}", self.memory),
            None => format!("({piles})"),
        }
    }
}

impl Region {
    /// The starts whose piles are below these sides.
    pub fn of_sides(arena: &Arena, sides: &[usize]) -> Region {
        let sides = sides.iter().map(|&side| side.try_into().unwrap_or(i64::MAX)).collect();
        Region { sides, memories: arena.first_memory()..arena.first_memory() + 1 }
    }

    pub fn below(arena: &Arena, side: usize) -> Region {
        Region::of_sides(arena, &vec![side; arena.piles])
    }

    /// The least region that holds a state.
    pub fn around(arena: &Arena, state: &State) -> Region {
        let sides = state.piles[..arena.piles].iter().map(|pile| pile.saturating_add(1)).collect();
        Region { sides, memories: state.memory..state.memory + 1 }
    }

    pub fn contains(&self, state: &State) -> bool {
        self.memories.contains(&state.memory)
            && state.piles.iter().zip(&self.sides).all(|(pile, side)| pile < side)
    }
}

/// The orders in which a move can leave these piles, so that they are this position.
pub(crate) fn arrangements(piles: &[i64], is_sorted: bool) -> Vec<Vec<i64>> {
    if !is_sorted {
        return vec![piles.to_vec()];
    }
    piles.iter().copied().permutations(piles.len()).sorted().dedup().collect()
}

impl Space {
    /// The region itself, whose sides are at least 1.
    pub fn of_starts(arena: &Arena, region: &Region) -> Result<Space> {
        if region.sides.iter().any(|&side| side > LARGEST_SIDE) {
            return Err(too_large(arena));
        }
        let mut largest = [0; MOST_PILES];
        largest.iter_mut().zip(&region.sides).for_each(|(largest, side)| *largest = side - 1);
        Space::of_box(arena, largest, largest.iter().sum())
    }

    pub fn new(arena: &Arena, region: &Region) -> Result<Space> {
        let mut space = Space::of_starts(arena, region)?;
        if arena.grows() {
            space.largest[..arena.piles].fill(space.total);
        }
        Space::of_box(arena, space.largest, space.total)
    }

    fn of_box(arena: &Arena, largest: Piles, total: i64) -> Result<Space> {
        let mut strides = [0; MOST_PILES];
        let mut cells = 1u64;
        for pile in (0..arena.piles).rev() {
            strides[pile] = cells;
            cells = cells.checked_mul(largest[pile] as u64 + 1).ok_or_else(|| too_large(arena))?;
        }
        Ok(Space { count: arena.piles, is_sorted: arena.is_sorted, largest, total, strides, cells })
    }

    /// Refuses at once a method that keeps so many bits for each cell of the box.
    pub fn admit(&self, bits: u128) -> Result<()> {
        let cells = self.cells.try_into().unwrap_or(usize::MAX);
        admit("this search", "a count of positions up to", cells, |cells| cells * bits / 8)
    }

    #[inline]
    pub fn cell(&self, piles: &Piles) -> u64 {
        piles.iter().zip(&self.strides).map(|(&pile, stride)| pile as u64 * stride).sum()
    }

    #[inline]
    pub fn key(&self, state: &State) -> Key {
        Key::from(self.cell(&state.piles)) << u64::BITS | state.memory as Key
    }

    #[inline]
    pub fn state(&self, key: Key) -> State {
        let mut rest = (key >> u64::BITS) as u64;
        let mut piles = [0; MOST_PILES];
        for (pile, stride) in piles.iter_mut().zip(&self.strides[..self.count]) {
            *pile = (rest / stride) as i64;
            rest %= stride;
        }
        State { piles, memory: key as i64 }
    }

    /// Visits the positions whose total lies in a range, in lexicographic order.
    pub fn visit(
        &self,
        totals: Range<i64>,
        visit: &mut dyn FnMut(&Piles) -> Result<()>,
    ) -> Result<()> {
        self.visit_from(0, &mut [0; MOST_PILES], totals, visit)
    }

    /// `totals` are those that the piles from `pile` on may have together.
    fn visit_from(
        &self,
        pile: usize,
        piles: &mut Piles,
        totals: Range<i64>,
        visit: &mut dyn FnMut(&Piles) -> Result<()>,
    ) -> Result<()> {
        let later = (self.count - pile - 1) as i64;
        let before = if self.is_sorted && pile > 0 { piles[pile - 1] } else { 0 };
        let room = if self.is_sorted { (totals.end - 1) / (later + 1) } else { totals.end - 1 };
        let least = before.max(totals.start - self.largest[pile + 1..].iter().sum::<i64>());
        for size in least..=room.min(self.largest[pile]) {
            piles[pile] = size;
            match later {
                0 => visit(piles)?,
                1 if totals.start + 1 == totals.end => {
                    piles[pile + 1] = totals.start - size;
                    visit(piles)?;
                }
                _ => {
                    self.visit_from(pile + 1, piles, totals.start - size..totals.end - size, visit)?
                }
            }
        }
        Ok(())
    }
}

fn too_large(arena: &Arena) -> Error {
    let piles = crate::rules::counted(arena.piles);
    Error::TooLarge(format!("these positions of {piles} are too many to search; ask for fewer"))
}
