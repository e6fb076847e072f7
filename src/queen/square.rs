use crate::Result;
use crate::error::invalid;
use std::fmt;

/// A square of the board. Home is (0, 0), at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Squares from the left edge.
    pub x: i64,
    /// Squares from the bottom edge.
    pub y: i64,
}

/// The same position seen as two piles of counters: red is x and blue is y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piles {
    /// Counters in the red pile.
    pub red: i64,
    /// Counters in the blue pile.
    pub blue: i64,
}

/// A move, apart from where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// Squares to the left, or red counters taken. It is negative where the pile grows.
    pub i: i64,
    /// Squares down, or blue counters taken.
    pub j: i64,
}

impl Square {
    /// The square with x and y exchanged.
    #[must_use]
    pub fn mirrored(self) -> Square {
        Square { x: self.y, y: self.x }
    }

    /// The step that leads from here to `target`.
    pub fn step_to(self, target: Square) -> Step {
        Step { i: self.x.saturating_sub(target.x), j: self.y.saturating_sub(target.y) }
    }

    /// For a slice that begins with two piles.
    pub(crate) fn of(piles: &[i64]) -> Square {
        Square { x: piles[0], y: piles[1] }
    }

    /// Whether a step takes something, and no more than there is.
    #[inline]
    pub(super) fn can_take(self, Step { i, j }: Step) -> bool {
        (0..=self.x).contains(&i) && (0..=self.y).contains(&j) && (i, j) != (0, 0)
    }

    pub(crate) fn after(self, step: Step) -> Square {
        Square { x: self.x - step.i, y: self.y - step.j }
    }

    pub(crate) fn on_board(self) -> Result<Square> {
        if self.x < 0 || self.y < 0 {
            return Err(invalid!("{self} is off the board: coordinates start at 0"));
        }
        Ok(self)
    }
}

impl Step {
    pub(crate) fn mirrored(self) -> Step {
        Step { i: self.j, j: self.i }
    }
}

impl From<(i64, i64)> for Square {
    fn from((x, y): (i64, i64)) -> Square {
        Square { x, y }
    }
}

impl From<(i64, i64)> for Step {
    fn from((i, j): (i64, i64)) -> Step {
        Step { i, j }
    }
}

impl From<Piles> for Square {
    fn from(piles: Piles) -> Square {
        Square { x: piles.red, y: piles.blue }
    }
}

impl From<Square> for Piles {
    fn from(square: Square) -> Piles {
        Piles { red: square.x, blue: square.y }
    }
}

impl From<crate::sequence::Pair> for Square {
    fn from(pair: crate::sequence::Pair) -> Square {
        Square { x: pair.x, y: pair.y }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Display for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} red and {} blue", self.red, self.blue)
    }
}
