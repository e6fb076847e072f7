//! Games of three piles.

mod column;
mod layers;
mod sweep;
mod table;

pub(super) use layers::values;

use super::{Cube, Positions, RuleSet};
use crate::Result;
use crate::budget::Meter;
use crate::conjecture::Guess;
use crate::game::Outcome;
use crate::rules::{Arena, RuleText};
use crate::solve::{State, Tick, Verdict, front_of_rule_text};
use table::Steps;

/// A game of three piles x, y and z, from which a move takes i, j and k.
///
/// ```
/// use mexlab::prelude::*;
///
/// let game = heaps::ThreePiles::new("piles:3 + sorted + nim + move(xor(i, j, k) = 0)")?;
/// assert_eq!(game.positions(24)?.len(), 61);
/// assert_eq!(game.outcome([1, 3, 4])?, Outcome::Loss);
/// assert_eq!(game.grundy(8)?.sum(), 684);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThreePiles {
    pub(super) text: RuleText,
}

front_of_rule_text!(ThreePiles);

type Position = [i64; 3];

impl ThreePiles {
    /// The P-positions whose piles are below a bound. Under `sorted` they have x ≤ y ≤ z.
    pub fn positions(&self, below: usize) -> Result<Positions> {
        self.rule_set().positions(below)
    }

    /// Looks for a formula or a pattern, as [`RuleSet::guess`] does.
    pub fn guess(&self) -> Result<Guess> {
        self.rule_set().guess()
    }

    /// The Grundy values of all positions whose piles are below `size`.
    pub fn grundy(&self, size: usize) -> Result<Cube> {
        self.rule_set().grundy(size)
    }

    /// Whether the player to move wins or loses. Under `sorted` the piles may come in any order.
    pub fn outcome(&self, piles: [i64; 3]) -> Result<Outcome> {
        self.rule_set().outcome(piles)
    }

    /// The P-positions that one move reaches. A winning pass shows as a move to the same position.
    pub fn winning_moves(&self, piles: [i64; 3]) -> Result<Vec<[i64; 3]>> {
        let targets = self.rule_set().winning_moves(piles)?;
        Ok(targets.iter().map(|piles| [piles[0], piles[1], piles[2]]).collect())
    }

    fn of(text: RuleText) -> Result<ThreePiles> {
        Ok(ThreePiles { text: text.of_piles(3, "write it like piles:3+nim")? })
    }

    fn rule_set(&self) -> RuleSet {
        self.clone().into()
    }
}

/// The piles of each position of one Grundy value below `side`, one after the other.
pub(super) fn layer(
    arena: &Arena,
    value: usize,
    side: usize,
    meter: &mut Meter,
    tick: Tick,
) -> Result<Vec<i64>> {
    // No value passes the length of the longest game by more than a pass and a misère ending.
    if value > side.saturating_mul(3) {
        return Ok(Vec::new());
    }
    let steps = Steps::new(arena, [side; 3], meter, tick)?;
    Ok(layers::first(&steps, value + 1, meter, tick)?.pop().unwrap_or_default().into_flattened())
}

pub(super) fn judge(arena: &Arena, start: &State) -> Result<Verdict> {
    let from: Position = [start.piles[0], start.piles[1], start.piles[2]];
    let mut meter = Meter::new("a search of three piles".into());
    let sides = from.map(|size| (size as usize).saturating_add(1));
    let steps = Steps::new(arena, sides, &mut meter, &|_| Ok(()))?;
    let mut rounds = layers::first(&steps, 1, &mut meter, &|_| Ok(()))?;
    let lost = rounds.pop().unwrap_or_default();
    let mut targets = Vec::new();
    for &target in &lost {
        if steps.reaches(from, target)? {
            targets.push(State::start(arena, &target));
        }
    }
    let is_lost_after_pass = rounds.pop().is_some_and(|lost| lost.last() == Some(&from));
    if is_lost_after_pass && steps.has_move(from)? {
        targets.push(*start);
    }
    Ok(Verdict { is_loss: lost.last() == Some(&from), targets })
}
