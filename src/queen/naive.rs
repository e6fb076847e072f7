//! The naive twin for two piles. It calls no other solver, so tests hold the fast ones to it.

use super::grid::Layout;
use super::{Grid, Quantity, QueenGame, Rules, Size, Square};
use crate::Result;
use crate::rules::naive::Twin;
use crate::rules::{Player, Term};
use either::Either;
use itertools::{Itertools, iproduct};

fn with_twin<T>(game: Rules, work: impl FnOnce(&mut Twin) -> Result<T>) -> Result<T> {
    match game {
        Rules::Text(queen) => work(&mut Twin::new(queen.text.terms(), None)),
        Rules::Closure(custom) => {
            let allows = |from: &[i64], to: &[i64]| {
                let from = Square::of(from);
                (custom.allows)(from, from.step_to(Square::of(to)))
            };
            let terms = Vec::from_iter(custom.misere.then_some(Term::Misere));
            work(&mut Twin::new(&terms, Some(&allows)))
        }
    }
}

/// All P-positions of a board, by x and then y: the squares with no move to another. Under `block`
/// they are those whose moves to others can all be forbidden.
pub fn pink_squares(game: &impl QueenGame, size: impl Into<Size>) -> Result<Vec<Square>> {
    pink_squares_of(game.rules(), size.into())
}

fn pink_squares_of(game: Rules, size: Size) -> Result<Vec<Square>> {
    size.admit("a search", |_, _| 512)?;
    let lost = with_twin(game, |twin| twin.lost(&[size.width, size.height]))?;
    Ok(lost.iter().map(|piles| Square::of(piles)).collect())
}

/// The Grundy values: for each square, the least number that none of its options has.
pub fn grundy(game: &impl QueenGame, size: impl Into<Size>) -> Result<Grid> {
    grundy_of(game.rules(), size.into())
}

fn grundy_of(game: Rules, size: Size) -> Result<Grid> {
    game.admit_grundy()?;
    size.admit("a Grundy table", |_, _| 4096)?;
    let values = with_twin(game, |twin| {
        let squares = iproduct!(0..size.width as i64, 0..size.height as i64);
        let value = |(x, y)| twin.value(&twin.start(&[x, y], Player::Left));
        squares.map(value).map_ok(|value| value as u32).collect()
    })?;
    Ok(Grid::new(game.to_string(), Quantity::Grundy, Layout::plain(size), Either::Right(values)))
}
