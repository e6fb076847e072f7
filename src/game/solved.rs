use super::{Line, Outcome, RankedMove, Rating, Replay, Turn, Value};
use crate::Result;
use crate::budget::admit;
use crate::error::invalid;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

/// The questions that any solved game answers.
pub trait Solved {
    /// A position, as the player to move sees it.
    type Position: Clone + Eq + Hash + Debug;

    /// The outcome for the mover, with the plies to the end.
    fn value(&self, position: &Self::Position) -> Result<Value>;

    /// The distinct positions that one move reaches.
    fn options(&self, position: &Self::Position) -> Result<Vec<Self::Position>>;

    /// Win, loss or draw for the mover.
    fn outcome(&self, position: &Self::Position) -> Result<Outcome> {
        Ok(self.value(position)?.outcome())
    }

    /// Every move, the best first.
    fn ranked_moves(&self, position: &Self::Position) -> Result<Vec<RankedMove<Self::Position>>> {
        let rank = |to| Ok(RankedMove { value: self.value(&to)?.one_ply_earlier(), to });
        let mut moves =
            self.options(position)?.into_iter().map(rank).collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|ranked| Reverse(ranked.value));
        Ok(moves)
    }

    /// Where the best moves lead: the quickest wins, else the draws, else the slowest losses.
    fn best_moves(&self, position: &Self::Position) -> Result<Vec<Self::Position>> {
        let value = self.value(position)?;
        let best =
            self.ranked_moves(position)?.into_iter().take_while(|ranked| ranked.value == value);
        Ok(best.map(|ranked| ranked.to).collect())
    }

    /// One game of best moves. In a draw it runs until a position comes back.
    fn optimal_game(&self, start: &Self::Position) -> Result<Line<Self::Position>> {
        let mut turns = Vec::new();
        let mut seen = HashMap::new();
        let mut next = Some(start.clone());
        while let Some(position) = next {
            let ply = turns.len();
            turns.push(turn(self, &position)?);
            let mut best = self.best_moves(&position)?;
            if let Some(earlier) = seen.insert((position, ply % 2), ply) {
                return Ok(Line { turns, repeats: Some(earlier) });
            }
            // Closing the loop as soon as it can be closed keeps a drawn line short.
            let closing =
                best.iter().position(|to| seen.contains_key(&(to.clone(), (ply + 1) % 2)));
            next = (!best.is_empty()).then(|| best.swap_remove(closing.unwrap_or(0)));
        }
        Ok(Line { turns, repeats: None })
    }

    /// Every game of best moves. A draw has endlessly many, so it is an error.
    fn optimal_games(&self, start: &Self::Position) -> Result<Vec<Line<Self::Position>>> {
        let Some(plies) = self.value(start)?.plies() else {
            return Err(invalid!(
                "{start:?} is a draw, with endless optimal games; `optimal_game` shows one"
            ));
        };
        let bytes_per_game =
            (u128::from(plies) + 1) * 2 * size_of::<Turn<Self::Position>>() as u128;
        let mut ways = HashMap::from([(start.clone(), 1usize)]);
        for _ in 0..plies {
            for (position, count) in std::mem::take(&mut ways) {
                for to in self.best_moves(&position)? {
                    let total = ways.entry(to).or_default();
                    *total = total.saturating_add(count);
                }
            }
        }
        let count = ways.into_values().fold(0, usize::saturating_add);
        admit("the list of all optimal games", "a number of games up to", count, |n| {
            n * bytes_per_game
        })?;

        let (mut games, mut turns) = (Vec::new(), Vec::new());
        let mut pending = vec![(0, start.clone())];
        while let Some((ply, position)) = pending.pop() {
            turns.truncate(ply);
            turns.push(turn(self, &position)?);
            pending.extend(self.best_moves(&position)?.into_iter().rev().map(|to| (ply + 1, to)));
            if ply == plies as usize {
                games.push(Line { turns: turns.clone(), repeats: None });
            }
        }
        Ok(games)
    }

    /// Judges each move of a game, given as its positions from the start on.
    fn replay(&self, positions: &[Self::Position]) -> Result<Replay<Self::Position>> {
        let mut turns: Vec<Turn<Self::Position>> = Vec::new();
        let mut annotations = Vec::new();
        for (ply, position) in positions.iter().enumerate() {
            if let Some(before) = turns.last() {
                if !self.options(&before.position)?.contains(position) {
                    let from = &before.position;
                    return Err(invalid!(
                        "ply {ply} is illegal: no move leads from {from:?} to {position:?}"
                    ));
                }
                annotations.push(match self.value(position)?.one_ply_earlier() {
                    played if played == before.value => Rating::Best,
                    played if played.outcome() == before.value.outcome() => Rating::Inexact,
                    _ => Rating::Mistake,
                });
            }
            turns.push(turn(self, position)?);
        }
        Ok(Replay { turns, annotations })
    }
}

fn turn<S: Solved + ?Sized>(solved: &S, position: &S::Position) -> Result<Turn<S::Position>> {
    Ok(Turn { position: position.clone(), value: solved.value(position)? })
}
