use super::{Rules, Size, Square, pairs};
use crate::Result;
use crate::budget::Meter;
use crate::condition::Class;
use crate::error::invalid;
use crate::game::Outcome;
use crate::rules::{Arena, Player};
use crate::solve::{self, Region, State};
use itertools::iproduct;

/// A square board on which each square is pink (the mover loses) or purple (the mover wins). Where
/// the players have different moves, there are also squares that Left wins, and that Right wins.
///
/// ```
/// use mexlab::prelude::*;
///
/// let board = Queen::wythoff(1)?.board(3)?;
/// assert_eq!(board.pink(), [(0, 0), (1, 2), (2, 1)].map(Square::from));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) rules: String,
    size: usize,
    pink: Vec<Square>,
    /// The squares that Left wins whoever starts, and those of Right. `None` if both have the same
    /// moves.
    pub(crate) one_sided: Option<[Vec<Square>; 2]>,
    mover: Option<Player>,
}

impl Board {
    pub(super) fn new(game: Rules, size: usize) -> Result<Board> {
        Size::from(size).nonempty()?;
        let rules = game.to_string();
        match game {
            Rules::Text(queen) if queen.arena().shape().is_partisan => {
                let [left, right, pink] = classes(queen.arena(), size)?;
                let one_sided = Some([left, right]);
                Ok(Board { rules, size, pink, one_sided, mover: queen.text.player })
            }
            Rules::Text(_) | Rules::Closure(_) => {
                let pink = pairs::both_halves(game, size)?;
                Ok(Board { rules, size, pink, one_sided: None, mover: None })
            }
        }
    }

    /// Squares along each side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The P-positions on both sides of the diagonal, by x and then y.
    pub fn pink(&self) -> &[Square] {
        &self.pink
    }

    /// Who wins from a square.
    pub fn class(&self, square: impl Into<Square>) -> Result<Class> {
        let square = square.into().on_board()?;
        if square.x.max(square.y) as usize >= self.size {
            return Err(invalid!(
                "{square} is off this board, whose coordinates end at {}",
                self.size - 1
            ));
        }
        let holds = |squares: &[Square]| squares.binary_search(&square).is_ok();
        Ok(match &self.one_sided {
            _ if holds(&self.pink) => Class::P,
            Some([left, _]) if holds(left) => Class::L,
            Some([_, right]) if holds(right) => Class::R,
            Some(_) | None => Class::N,
        })
    }

    /// Whether outcomes depend on a player that is not named.
    pub(crate) fn lacks_mover(&self) -> bool {
        self.one_sided.is_some() && self.mover.is_none()
    }

    /// Whether the mover wins or loses from a square.
    pub fn outcome(&self, square: impl Into<Square>) -> Result<Outcome> {
        match (self.class(square)?, self.mover) {
            (Class::N, _) | (Class::L, Some(Player::Left)) | (Class::R, Some(Player::Right)) => {
                Ok(Outcome::Win)
            }
            (Class::P, _) | (_, Some(_)) => Ok(Outcome::Loss),
            (_, None) => Err(invalid!(
                "here it matters who is to move; ask for the `class`, or name the game's `player`"
            )),
        }
    }
}

/// The squares of the classes L, R and P.
fn classes(arena: &Arena, size: usize) -> Result<[Vec<Square>; 3]> {
    Size::from(size).admit("a board of two players", |_, _| 128)?;
    let meter = Meter::new(format!("a board of size {size}"));
    let lost = solve::layer(arena, 0, &Region::below(arena, size), meter, &|_| Ok(()))?;
    let mut lists = [Vec::new(), Vec::new(), Vec::new()];
    for (x, y) in iproduct!(0..size as i64, 0..size as i64) {
        match lost.class(arena, &State::start(arena, &[x, y])) {
            Class::L => lists[0].push(Square { x, y }),
            Class::R => lists[1].push(Square { x, y }),
            Class::P => lists[2].push(Square { x, y }),
            Class::N => {}
        }
    }
    Ok(lists)
}
