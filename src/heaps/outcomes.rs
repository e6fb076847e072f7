//! Who wins from each position, and where two games differ in that.

use super::lattice::Lattice;
use super::{Class, RuleSet};
use crate::Result;
use crate::budget::Meter;
use crate::error::invalid;
use crate::solve::{self, Region, State};
use std::fmt;

/// The [`Class`] of each position whose piles are below a bound. It is a table with a column for
/// each pile, and the column `outcome`.
///
/// ```
/// use mexlab::prelude::*;
///
/// let game = heaps::RuleSet::new("left(subtract:1,3) + right(subtract:2,3)")?;
/// assert_eq!(game.outcomes(6)?.class([4])?, heaps::Class::L);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Outcomes {
    rules: String,
    pub(crate) is_partisan: bool,
    lattice: Lattice,
    classes: Vec<Class>,
}

/// The positions on which two games have different outcomes. It is a table with a column for each
/// pile, and the columns `first` and `second`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub(crate) source: String,
    pub(crate) piles: usize,
    rows: Vec<(Vec<i64>, [Class; 2])>,
}

impl Outcomes {
    pub(super) fn new(game: &RuleSet, below: usize) -> Result<Outcomes> {
        let lattice = game.lattice(below);
        lattice.admit("a table of outcomes", 1)?;
        let classes = if game.is_partisan() && below > 0 {
            let arena = game.text.arena()?;
            let meter = Meter::new(format!("a search of {game}"));
            let lost = solve::layer(arena, 0, &Region::below(arena, below), meter, &|_| Ok(()))?;
            let class = |piles: Vec<i64>| lost.class(arena, &State::start(arena, &piles));
            lattice.iter_from(0).map(class).collect()
        } else {
            let lost = game.positions(below)?;
            let mut classes = vec![Class::N; lattice.len()];
            lost.iter().for_each(|piles| classes[lattice.rank(piles)] = Class::P);
            classes
        };
        Ok(Outcomes { rules: game.to_string(), is_partisan: game.is_partisan(), lattice, classes })
    }

    /// How many piles a position has.
    pub fn piles(&self) -> usize {
        self.lattice.piles
    }

    /// The bound that every pile is below.
    pub fn below(&self) -> usize {
        self.lattice.side
    }

    /// How many positions it lists.
    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// Whether it lists none.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Who wins from one position. Under `sorted` the piles may come in any order.
    pub fn class(&self, piles: impl AsRef<[i64]>) -> Result<Class> {
        Ok(self.classes[self.lattice.find(piles.as_ref())?])
    }

    /// Each position with its class, by the first pile, then the second, and so on.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<i64>, Class)> + Clone + '_ {
        self.iter_from(0)
    }

    pub(crate) fn iter_from(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (Vec<i64>, Class)> + Clone {
        self.lattice.iter_from(first).zip(self.classes.iter().skip(first).copied())
    }

    pub(crate) fn is_sorted(&self) -> bool {
        self.lattice.is_sorted
    }

    pub(crate) fn source(&self) -> String {
        format!("{}: outcomes below {}", self.rules, self.below())
    }
}

impl Comparison {
    /// Beside a game that is not sorted, each position of a sorted one stands for all its orders.
    pub(super) fn new(first: &RuleSet, second: &RuleSet, below: usize) -> Result<Comparison> {
        first.admit_peer(second)?;
        if below == 0 {
            return Err(invalid!("a comparison needs a bound of at least 1"));
        }
        let both = [first.outcomes(below)?, second.outcomes(below)?];
        let wider = &both[usize::from(both[0].lattice.is_sorted)].lattice;
        let mut meter = Meter::new("the list of differences".into());
        let mut rows = Vec::new();
        for piles in wider.iter_from(0) {
            let classes = [both[0].class(&piles)?, both[1].class(&piles)?];
            if classes[0] != classes[1] {
                meter.take(size_of_val(&piles[..]) as u128)?;
                meter.push(&mut rows, (piles, classes))?;
            }
        }
        let source = format!("{first} against {second}: positions below {below}");
        Ok(Comparison { source, piles: first.piles(), rows })
    }
}

/// Each position, with its class in the first game and in the second.
impl std::ops::Deref for Comparison {
    type Target = [(Vec<i64>, [Class; 2])];

    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

impl fmt::Debug for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outcomes({})", self.source())
    }
}
