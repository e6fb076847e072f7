use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

pub(super) const MOST_HANDS: usize = 6;

/// One player's hands. They are unordered, and print in rising order as `1 2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hands {
    fingers: [u32; MOST_HANDS],
    count: u8,
}

impl Hands {
    /// One to six hands with these numbers of fingers.
    pub fn new(fingers: &[u32]) -> Result<Hands> {
        if !(1..=MOST_HANDS).contains(&fingers.len()) {
            return Err(invalid!("a player has 1 to {MOST_HANDS} hands, not {}", fingers.len()));
        }
        let mut hands = Hands { fingers: [0; MOST_HANDS], count: fingers.len() as u8 };
        hands.fingers[..fingers.len()].copy_from_slice(fingers);
        Ok(hands.with(&[]))
    }

    /// The fingers of each hand, in rising order.
    pub fn fingers(&self) -> &[u32] {
        &self.fingers[..self.count.into()]
    }

    /// Whether no hand has a finger left.
    pub(crate) fn is_out(&self) -> bool {
        self.fingers().iter().all(|&fingers| fingers == 0)
    }

    /// These hands after each (index, fingers) of `changes`.
    pub(super) fn with(mut self, changes: &[(usize, u32)]) -> Hands {
        for &(index, fingers) in changes {
            self.fingers[index] = fingers;
        }
        self.fingers[..self.count.into()].sort_unstable();
        self
    }

    /// The index and fingers of each live hand, one of each size.
    pub(super) fn live(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        self.fingers()
            .iter()
            .copied()
            .enumerate()
            .filter(|hand| hand.1 > 0)
            .dedup_by(|a, b| a.1 == b.1)
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fingers().iter().join(" "))
    }
}

impl fmt::Debug for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hands {
    type Err = Error;

    fn from_str(text: &str) -> Result<Hands> {
        let number = |word: &str| {
            word.parse().map_err(|_| invalid!("`{}` is no number of fingers", excerpt(word)))
        };
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        Hands::new(&words.map(number).collect::<Result<Vec<u32>>>()?)
    }
}

/// Both players' hands. As text it is `1,1/1,2`, with the mover first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The hands of the player to move.
    pub mover: Hands,
    /// The opponent's hands.
    pub other: Hands,
}

impl Position {
    /// The position with these fingers.
    pub fn new(mover: &[u32], other: &[u32]) -> Result<Position> {
        if mover.len() != other.len() {
            return Err(invalid!(
                "both players need as many hands, not {} and {}",
                mover.len(),
                other.len()
            ));
        }
        Ok(Position { mover: Hands::new(mover)?, other: Hands::new(other)? })
    }

    /// Reads a game as an onlooker writes it, with the first player always on the left:
    /// `1,1/1,1; 1,1/1,2; 1,3/1,2`. The result suits [`replay`](crate::game::Solved::replay).
    pub fn parse_game(text: &str) -> Result<Vec<Position>> {
        let turns = text.split([';', '\n']).filter(|turn| !turn.trim().is_empty());
        let read = |(ply, turn): (usize, &str)| {
            let (mover, other) = turn.parse::<Position>()?.seated(ply);
            Ok(Position { mover, other })
        };
        turns.enumerate().map(read).collect()
    }

    /// The first and the second player's hands, if this position arose after `ply` plies.
    pub fn seated(&self, ply: usize) -> (Hands, Hands) {
        if ply.is_multiple_of(2) { (self.mover, self.other) } else { (self.other, self.mover) }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}/{}",
            self.mover.fingers().iter().join(","),
            self.other.fingers().iter().join(",")
        )
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position> {
        let Some((mover, other)) = text.trim().split_once(['/', '|']) else {
            return Err(invalid!(
                "`{}` is no position; write the mover first, like 1,1/1,2",
                excerpt(text)
            ));
        };
        Position::new(mover.parse::<Hands>()?.fingers(), other.parse::<Hands>()?.fingers())
    }
}
