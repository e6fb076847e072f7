//! Moves and whole games, with their values.

use super::Value;
use std::fmt;

/// A move and what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove<P> {
    /// The position after the move.
    pub to: P,
    /// The result for the player who makes the move, counting the move itself.
    pub value: Value,
}

/// A position within a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn<P> {
    /// The position.
    pub position: P,
    /// Its value for the player to move.
    pub value: Value,
}

/// A game in which both players choose best moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<P> {
    /// The start, and then the position after each ply.
    pub turns: Vec<Turn<P>>,
    /// In a draw, the earlier ply whose position the last turn repeats, with the same player to
    /// move.
    pub repeats: Option<usize>,
}

/// How a played move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rating {
    /// No move was better.
    Best,
    /// The outcome stays, but the win comes later or the loss sooner.
    Inexact,
    /// The move gives away a win or a draw.
    Mistake,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rating::Best => "best",
            Rating::Inexact => "inexact",
            Rating::Mistake => "mistake",
        })
    }
}

/// A given game with each move judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay<P> {
    /// The start, and then the position after each ply.
    pub turns: Vec<Turn<P>>,
    /// One entry for each ply; the first judges ply 1.
    pub annotations: Vec<Rating>,
}

impl<P> Replay<P> {
    /// The plies, counted from 1, that give away a win or a draw.
    pub fn mistakes(&self) -> Vec<usize> {
        let plies = (1..).zip(&self.annotations);
        plies
            .filter(|(_, annotation)| **annotation == Rating::Mistake)
            .map(|(ply, _)| ply)
            .collect()
    }
}
