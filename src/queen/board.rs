use super::{Rules, Size, Square, pairs};
use crate::Result;
use crate::error::invalid;
use crate::game::Outcome;

/// A square board on which each square is pink (the mover loses) or purple (the mover wins).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) rules: String,
    size: usize,
    pink: Vec<Square>,
}

impl Board {
    pub(super) fn new(game: Rules, size: usize) -> Result<Board> {
        Size::from(size).nonempty()?;
        let pink = pairs::both_halves(game, size)?;
        Ok(Board { rules: game.to_string(), size, pink })
    }

    /// Squares along each side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The P-positions on both sides of the diagonal, by x and then y.
    pub fn pink(&self) -> &[Square] {
        &self.pink
    }

    /// Whether the mover wins or loses from a square.
    pub fn outcome(&self, square: impl Into<Square>) -> Result<Outcome> {
        let square = square.into().on_board()?;
        if square.x.max(square.y) as usize >= self.size {
            return Err(invalid!(
                "{square} is off this board, whose coordinates end at {}",
                self.size - 1
            ));
        }
        Ok(if self.pink.binary_search(&square).is_ok() { Outcome::Loss } else { Outcome::Win })
    }
}
