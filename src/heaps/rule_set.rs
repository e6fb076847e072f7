//! Rule text for any number of piles.

use super::rules::{Rules, counted, piles_of};
use super::{OnePile, Positions, ThreePiles};
use crate::queen::{Queen, QueenGame};
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// A game of as many piles as its rule text says.
///
/// ```
/// use mexlab::prelude::*;
///
/// let games = [("subtract:1,2", 1, 2), ("wythoff", 2, 3), ("piles:3+nim", 3, 16)];
/// for (rules, piles, count) in games {
///     let game = heaps::RuleSet::new(rules)?;
///     assert_eq!((game.piles(), game.positions(4)?.len()), (piles, count));
/// }
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// One pile, which may split.
    One(OnePile),
    /// Two piles.
    Two(Queen),
    /// Three piles.
    Three(ThreePiles),
}

impl RuleSet {
    /// The rules that this text describes; the same as `text.parse()`.
    pub fn new(text: &str) -> Result<RuleSet> {
        Ok(match piles_of(text)? {
            1 => RuleSet::One(OnePile::new(text)?),
            2 => RuleSet::Two(Queen::new(text)?),
            3 => RuleSet::Three(ThreePiles::new(text)?),
            _ => unreachable!("rules have one, two or three piles"),
        })
    }

    /// Reads rules that mexlab has written, with no search for slips.
    pub(crate) fn stored(text: &str) -> Result<RuleSet> {
        Ok(match piles_of(text)? {
            1 => RuleSet::One(OnePile { rules: Rules::stored(text, 1)? }),
            2 => RuleSet::Two(Queen::stored(text)?),
            3 => RuleSet::Three(ThreePiles { rules: Rules::stored(text, 3)? }),
            _ => unreachable!("rules have one, two or three piles"),
        })
    }

    /// What the author of these rules may not expect, such as a term that allows no move.
    pub fn notes(&self) -> Vec<String> {
        match self {
            RuleSet::One(OnePile { rules }) | RuleSet::Three(ThreePiles { rules }) => rules.notes(),
            RuleSet::Two(game) => game.notes(),
        }
    }

    /// How many piles a game starts with.
    pub fn piles(&self) -> usize {
        match self {
            RuleSet::One(_) => 1,
            RuleSet::Two(_) => 2,
            RuleSet::Three(_) => 3,
        }
    }

    /// All P-positions whose piles are below a bound. For two piles these are both halves of the
    /// board.
    pub fn positions(&self, below: usize) -> Result<Positions> {
        match self {
            RuleSet::One(game) => game.positions(below),
            RuleSet::Two(game) => {
                let piles = game
                    .board(below)?
                    .pink()
                    .iter()
                    .flat_map(|square| [square.x, square.y])
                    .collect();
                Ok(Positions::new(self.clone(), below, piles))
            }
            RuleSet::Three(game) => game.positions(below),
        }
    }

    /// In smaller positions than this, some moves may not have shown yet.
    pub(crate) fn horizon(&self) -> i64 {
        match self {
            RuleSet::One(OnePile { rules }) | RuleSet::Three(ThreePiles { rules }) => {
                rules.horizon()
            }
            RuleSet::Two(game) => game.horizon(),
        }
    }

    /// Text that most spellings of one game share, and that no other game has.
    pub(crate) fn normal_form(&self) -> String {
        match self {
            RuleSet::One(OnePile { rules }) | RuleSet::Three(ThreePiles { rules }) => {
                rules.normal_form()
            }
            RuleSet::Two(game) => game.normal_form(),
        }
    }

    /// The number of piles in words.
    pub(crate) fn counted_piles(&self) -> &'static str {
        counted(self.piles())
    }
}

impl From<Queen> for RuleSet {
    fn from(game: Queen) -> RuleSet {
        RuleSet::Two(game)
    }
}

impl From<OnePile> for RuleSet {
    fn from(game: OnePile) -> RuleSet {
        RuleSet::One(game)
    }
}

impl From<ThreePiles> for RuleSet {
    fn from(game: ThreePiles) -> RuleSet {
        RuleSet::Three(game)
    }
}

impl FromStr for RuleSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<RuleSet> {
        RuleSet::new(text)
    }
}

impl FromStr for OnePile {
    type Err = Error;

    fn from_str(text: &str) -> Result<OnePile> {
        Ok(OnePile { rules: Rules::read(text, 1)? })
    }
}

impl FromStr for ThreePiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<ThreePiles> {
        Ok(ThreePiles { rules: Rules::read(text, 3)? })
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RuleSet::One(game) => game.fmt(f),
            RuleSet::Two(game) => game.fmt(f),
            RuleSet::Three(game) => game.fmt(f),
        }
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
