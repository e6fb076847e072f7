//! Solvers short enough to check by eye. They ask only whether a move is legal, and call no other
//! solver, so they are the twins to which tests hold the fast ones.

use super::game::{is_move, steps_up_to};
use super::grid::Layout;
use super::{Grid, Quantity, QueenGame, Rules, Size, Square, Step};
use crate::Result;
use crate::budget::{Task, checkpoint};
use either::Either;

/// All P-positions of a board, by x and then y: the squares with no move to an earlier one. Under
/// `block` they are those whose moves to earlier ones can all be forbidden.
pub fn pink_squares(game: &impl QueenGame, size: impl Into<Size>) -> Result<Vec<Square>> {
    pink_squares_of(game.rules(), size.into())
}

fn pink_squares_of(game: Rules, size: Size) -> Result<Vec<Square>> {
    size.admit("a search", |_, _| 128)?;
    let without_pass = search(game, size, &[])?;
    if game.has_pass() { search(game, size, &without_pass) } else { Ok(without_pass) }
}

/// On the squares of `lost_after_pass` the mover can win by passing.
fn search(game: Rules, size: Size, lost_after_pass: &[Square]) -> Result<Vec<Square>> {
    let mut task = Task::start("Columns of the board", size.width as u64);
    let mut pink: Vec<Square> = Vec::new();
    for x in 0..size.width as i64 {
        for square in (0..size.height as i64).map(|y| Square { x, y }) {
            checkpoint();
            if has_winning_move(game, square, &pink)? {
                continue;
            }
            let pass_wins =
                lost_after_pass.binary_search(&square).is_ok() && has_move(game, square)?;
            if !pass_wins && !is_won_ending(game, square)? {
                pink.push(square);
            }
        }
        task.reach(x as u64);
    }
    Ok(pink)
}

/// Whether the opponent must leave a move to one of the pink squares.
fn has_winning_move(game: Rules, from: Square, pink: &[Square]) -> Result<bool> {
    let mut can_still_forbid = game.most_forbidden().unwrap_or(0);
    for step in pink.iter().map(|&to| from.step_to(to)) {
        if is_move(game, from, step)? {
            if can_still_forbid == 0 || !game.can_forbid(from, step)? {
                return Ok(true);
            }
            can_still_forbid -= 1;
        }
    }
    Ok(false)
}

/// The Grundy values: for each square, the least number that none of its options has.
pub fn grundy(game: &impl QueenGame, size: impl Into<Size>) -> Result<Grid> {
    grundy_of(game.rules(), size.into())
}

fn grundy_of(game: Rules, size: Size) -> Result<Grid> {
    game.admit_grundy()?;
    let has_pass = game.has_pass();
    size.admit("a Grundy table", |_, _| if has_pass { 80 } else { 48 })?;
    let mut values = mex_table(game, size, None)?;
    if has_pass {
        values = mex_table(game, size, Some(&values))?;
    }
    Ok(Grid::new(game.to_string(), Quantity::Grundy, Layout::plain(size), Either::Right(values)))
}

fn mex_table(game: Rules, size: Size, after_pass: Option<&[u32]>) -> Result<Vec<u32>> {
    let mut task = Task::start("Grundy columns", size.width as u64);
    let mut values: Vec<u32> = Vec::with_capacity(size.width * size.height);
    let mut last_seen_from = vec![usize::MAX; size.width + size.height + 2];
    for here in 0..size.width * size.height {
        let from = Square { x: (here / size.height) as i64, y: (here % size.height) as i64 };
        let mut has_move = false;
        for_each_move(game, from, |step| {
            let to = from.after(step);
            last_seen_from[values[to.x as usize * size.height + to.y as usize] as usize] = here;
            has_move = true;
        })?;
        if let Some(after_pass) = after_pass {
            last_seen_from[after_pass[here] as usize] = here;
        }
        let mex = last_seen_from.iter().take_while(|&&seen_from| seen_from == here).count();
        values.push(if has_move { mex as u32 } else { u32::from(game.is_misere()) });
        task.reach(from.x as u64);
    }
    Ok(values)
}

pub(super) fn for_each_move(game: Rules, from: Square, mut visit: impl FnMut(Step)) -> Result<()> {
    for i in 0..=from.x {
        for step in (0..=from.y).map(|j| Step { i, j }) {
            if is_move(game, from, step)? {
                visit(step);
            }
        }
    }
    Ok(())
}

fn has_move(game: Rules, from: Square) -> Result<bool> {
    for step in steps_up_to(Step { i: from.x, j: from.y }) {
        if is_move(game, from, step)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether misère play makes this square a win because it has no move.
pub(super) fn is_won_ending(game: Rules, square: Square) -> Result<bool> {
    Ok(game.is_misere() && !has_move(game, square)?)
}
