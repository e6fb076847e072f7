use crate::error::named_variants;
use std::cmp::Ordering;
use std::fmt;

/// How a game ends for the player to move, when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// A P-position: the opponent can force a win.
    Loss,
    /// Neither player can force a win.
    Draw,
    /// An N-position: the mover can force a win.
    Win,
}

named_variants!(Outcome, "outcome", { Win => "win", Loss => "loss", Draw => "draw" });

/// An outcome with its plies to the end, when the winner hurries and the loser delays.
///
/// Values are ordered as the mover likes them: a quick win is the greatest, a quick loss the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The mover wins in this many plies.
    Win(u32),
    /// The mover loses in this many plies.
    Loss(u32),
    /// Neither player can force a win.
    Draw,
}

impl Value {
    /// Win, loss or draw.
    pub fn outcome(self) -> Outcome {
        match self {
            Value::Win(_) => Outcome::Win,
            Value::Loss(_) => Outcome::Loss,
            Value::Draw => Outcome::Draw,
        }
    }

    /// The plies to the end; a draw has none.
    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// The value of a finished game.
    pub(crate) fn ended(outcome: Outcome) -> Value {
        match outcome {
            Outcome::Win => Value::Win(0),
            Outcome::Loss => Value::Loss(0),
            Outcome::Draw => Value::Draw,
        }
    }

    /// What a move to a position of this value is worth to the player who makes it.
    pub(crate) fn one_ply_earlier(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies.saturating_add(1)),
            Value::Loss(plies) => Value::Win(plies.saturating_add(1)),
            Value::Draw => Value::Draw,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Value::Win(mine), Value::Win(theirs)) => theirs.cmp(mine),
            (Value::Loss(mine), Value::Loss(theirs)) => mine.cmp(theirs),
            _ => self.outcome().cmp(&other.outcome()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(1) => write!(f, "{} in 1 ply", self.outcome()),
            Some(plies) => write!(f, "{} in {plies} plies", self.outcome()),
            None => f.write_str("draw"),
        }
    }
}
