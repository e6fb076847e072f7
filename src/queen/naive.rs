//! Solvers short enough to check by eye. They ask only whether a move is legal, so they serve
//! closures, and they are the twins to which tests hold the fast solvers.

use super::grid::Layout;
use super::{Grid, Quantity, QueenGame, Rules, Size, Square, Step};
use crate::Result;
use crate::budget::Task;
use either::Either;
use itertools::iproduct;

/// All P-positions of a board, by x and then y: the squares with no move to an earlier one.
pub fn pink_squares(game: &impl QueenGame, size: impl Into<Size>) -> Result<Vec<Square>> {
    let size = size.into();
    size.admit("a search", |_, _| 128)?;
    let mut task = Task::start("columns", size.width as u64);
    let mut pink: Vec<Square> = Vec::new();
    for x in 0..size.width as i64 {
        for square in (0..size.height as i64).map(|y| Square { x, y }) {
            if !pink.iter().any(|&to| game.is_legal(square, square.step_to(to)))
                && !is_won_ending(game, square)
            {
                pink.push(square);
            }
        }
        task.reach(x as u64);
    }
    Ok(pink)
}

/// The Grundy values: for each square, the least number that none of its options has.
pub fn grundy(game: &impl QueenGame, size: impl Into<Size>) -> Result<Grid> {
    let size = size.into();
    size.admit("a Grundy table", |_, _| 48)?;
    let mut task = Task::start("Grundy columns", size.width as u64);
    let mut values: Vec<u32> = Vec::with_capacity(size.width * size.height);
    let mut last_seen_from = vec![usize::MAX; size.width + size.height + 1];
    for (x, y) in iproduct!(0..size.width as i64, 0..size.height as i64) {
        let (from, here) = (Square { x, y }, values.len());
        for step in legal_steps(game, from) {
            let to = from.after(step);
            last_seen_from[values[to.x as usize * size.height + to.y as usize] as usize] = here;
        }
        let mex = last_seen_from.iter().take_while(|&&seen_from| seen_from == here).count();
        values.push(if is_won_ending(game, from) { 1 } else { mex as u32 });
        task.reach(x as u64);
    }
    Ok(Grid::new(game.to_string(), Quantity::Grundy, Layout::plain(size), Either::Right(values)))
}

pub(super) fn legal_steps<G: QueenGame>(game: &G, from: Square) -> impl Iterator<Item = Step> {
    let steps = (0..=from.x).flat_map(move |i| (0..=from.y).map(move |j| Step { i, j }));
    steps.filter(move |&step| game.is_legal(from, step))
}

/// Whether misère play makes this square a win because it has no move.
pub(crate) fn is_won_ending(game: &impl QueenGame, square: Square) -> bool {
    game.is_misere()
        && match game.rules() {
            // Trying every step of a far square would not end.
            Rules::Text(queen) if square.x.max(square.y) > 255 => queen.moves().is_won_ending(square),
            _ => legal_steps(game, square).next().is_none(),
        }
}
