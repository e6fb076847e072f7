//! The Grundy values of any number of piles.

use super::lattice::Lattice;
use super::{Family, RuleSet, three};
use crate::Result;
use crate::budget::Meter;
use crate::queen::QueenGame;
use crate::solve::{Measure, Region, Search, State};
use std::fmt;

/// A value before and after the pass, and a place in the list of one value.
const BYTES_PER_POSITION: u128 = 16;

/// The Grundy values of the positions whose piles are below a size. It is a table with a column for
/// each pile, and the column `value`.
///
/// ```
/// use mexlab::prelude::*;
///
/// let nim = heaps::RuleSet::new("piles:4 + nim")?.grundy(8)?;
/// assert_eq!(nim.value([1, 3, 5, 6])?, 1 ^ 3 ^ 5 ^ 6);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Cube {
    rules: String,
    lattice: Lattice,
    /// By the number of each position.
    values: Vec<u32>,
}

fn by_search(game: &RuleSet, lattice: &Lattice) -> Result<Vec<u32>> {
    let arena = game.text.arena()?;
    let meter = Meter::new(format!("a Grundy table of {game}"));
    let region = Region::below(arena, lattice.side);
    let mut search = Search::new(arena, Measure::Grundy, &region, meter)?;
    let phase = game.text.first_phase()?;
    let value = |piles: Vec<i64>| search.number(phase, &State::start(arena, &piles), &|_| Ok(()));
    lattice.iter_from(0).map(value).collect()
}

impl Cube {
    pub(super) fn new(game: &RuleSet, size: usize) -> Result<Cube> {
        game.admit_grundy()?;
        let lattice = game.lattice(size);
        lattice.admit("a Grundy table", BYTES_PER_POSITION)?;
        let values = match game.family() {
            _ if size == 0 => Vec::new(),
            Family::One(game) => game.grundy(size)?.iter().map(|value| value as u32).collect(),
            Family::Two(game) => {
                let grid = game.grundy(size)?;
                let value = |piles: Vec<i64>| grid.at(piles[0] as usize, piles[1] as usize) as u32;
                lattice.iter_from(0).map(value).collect()
            }
            Family::Three(arena) => three::values(arena, &lattice)?,
            Family::Any(_) => by_search(game, &lattice)?,
        };
        Ok(Cube { rules: game.to_string(), lattice, values })
    }

    /// The bound that every pile is below.
    pub fn size(&self) -> usize {
        self.lattice.side
    }

    /// How many piles a position has.
    pub fn piles(&self) -> usize {
        self.lattice.piles
    }

    /// How many positions it lists.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether it lists none.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The value of one position. Under `sorted` the piles may come in any order.
    pub fn value(&self, piles: impl AsRef<[i64]>) -> Result<i64> {
        Ok(self.values[self.lattice.find(piles.as_ref())?].into())
    }

    /// Each position with its value, by the first pile, then the second, and so on.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<i64>, i64)> + Clone + '_ {
        self.iter_from(0)
    }

    /// The largest value.
    pub fn max(&self) -> i64 {
        self.values.iter().copied().max().map_or(0, i64::from)
    }

    /// The sum of the listed values.
    pub fn sum(&self) -> i128 {
        self.values.iter().copied().map(i128::from).sum()
    }

    pub(crate) fn iter_from(&self, first: usize) -> impl Iterator<Item = (Vec<i64>, i64)> + Clone {
        let values = self.values.iter().skip(first).map(|&value| value.into());
        self.lattice.iter_from(first).zip(values)
    }

    pub(crate) fn source(&self) -> String {
        format!("{}: Grundy values, size {}", self.rules, self.size())
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cube({})", self.source())
    }
}
