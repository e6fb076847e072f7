//! A queen as a [`Game`], for sums of games, lines of play and the general solver.

use super::{QueenGame, Square};
use crate::Result;
use crate::error::invalid;
use crate::game::{Game, Outcome};
use crate::rules::Arena;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// A queen's game in the form of a [`Game`], from [`as_game`] or [`as_game_with_pass`].
#[derive(Clone)]
pub struct AsGame<P = Square> {
    name: Arc<str>,
    moves: Arc<dyn Fn(Square) -> Result<Vec<Square>> + Send + Sync>,
    ending: Outcome,
    position: PhantomData<P>,
}

/// The queen's game as a [`Game`] whose positions are squares.
///
/// ```
/// use mexlab::prelude::*;
///
/// let queen = queen::as_game(&Queen::wythoff(1)?)?;
/// let heap = game::from_fn(|&n: &u32| 0..n);
/// let start = (Square { x: 1, y: 1 }, 2);
/// assert_eq!(queen.plus(heap).solve(start)?.outcome(&start)?, Outcome::Loss);
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn as_game(queen: &(impl QueenGame + Clone + Send + 'static)) -> Result<AsGame> {
    if queen.rules().round_count() > 1 {
        return Err(invalid!(
            "under {queen} a square is not the whole position; use queen::as_game_with_pass"
        ));
    }
    AsGame::new(queen)
}

/// Like [`as_game`], for rules with `pass`. A position is a square and whether the pass is unused.
pub fn as_game_with_pass(
    queen: &(impl QueenGame + Clone + Send + 'static),
) -> Result<AsGame<(Square, bool)>> {
    if queen.rules().round_count() == 1 {
        return Err(invalid!("{queen} has no pass; add `+pass`, or use queen::as_game"));
    }
    AsGame::new(queen)
}

impl<P> AsGame<P> {
    fn new(queen: &(impl QueenGame + Clone + Send + 'static)) -> Result<AsGame<P>> {
        if queen.rules().most_forbidden().is_some() {
            return Err(invalid!(
                "{queen} is no Game, since under `block` the opponent chooses within each turn"
            ));
        }
        if !queen.rules().arena().is_none_or(Arena::is_about_piles_alone) {
            return Err(invalid!(
                "{queen} is no Game on squares, since its moves depend on m or on the player"
            ));
        }
        let (name, queen) = (queen.to_string().into(), queen.clone());
        let ending = if queen.is_misere() { Outcome::Win } else { Outcome::Loss };
        Ok(AsGame {
            name,
            moves: Arc::new(move |from| queen.legal_moves(from)),
            ending,
            position: PhantomData,
        })
    }
}

impl Game for AsGame<Square> {
    type Position = Square;

    fn options(&self, from: &Square) -> Vec<Square> {
        self.try_options(from).unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_options(&self, from: &Square) -> Result<Vec<Square>> {
        (self.moves)(*from)
    }

    fn ending(&self, _from: &Square) -> Outcome {
        self.ending
    }
}

impl Game for AsGame<(Square, bool)> {
    type Position = (Square, bool);

    fn options(&self, position: &(Square, bool)) -> Vec<(Square, bool)> {
        self.try_options(position).unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_options(&self, &(from, can_pass): &(Square, bool)) -> Result<Vec<(Square, bool)>> {
        let moves = (self.moves)(from)?;
        let pass = (can_pass && !moves.is_empty()).then_some((from, false));
        Ok(moves.into_iter().map(|to| (to, can_pass)).chain(pass).collect())
    }

    fn ending(&self, _position: &(Square, bool)) -> Outcome {
        self.ending
    }
}

impl<P> fmt::Debug for AsGame<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} as a Game", self.name)
    }
}
