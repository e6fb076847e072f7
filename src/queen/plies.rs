//! Plies to the end. Only pink squares are worked on: each looks at its options for the slowest
//! loss, and offers itself to the squares that reach it as a way to win.

use super::grid::Layout;
use super::{Grid, Quantity, QueenGame, Rules, Size, Square, Step, naive};
use crate::Result;
use crate::budget::Task;
use either::Either;
use itertools::iproduct;

const UNREACHED: u32 = u32::MAX;

pub(super) fn solve(game: &impl QueenGame, size: Size) -> Result<Grid> {
    Ok(Grid::new(game.to_string(), Quantity::Plies, Layout::plain(size), Either::Right(plies(game, size)?)))
}

pub(super) fn stages(game: &impl QueenGame, size: Size) -> Result<Grid> {
    // In misère play the first pink squares are one ply from the end, not none.
    let lag = u32::from(game.is_misere());
    let stages = plies(game, size)?.into_iter().map(|plies| plies.saturating_sub(lag) / 2 + 1).collect();
    Ok(Grid::new(game.to_string(), Quantity::Stage, Layout::plain(size), Either::Right(stages)))
}

fn plies(game: &impl QueenGame, size: Size) -> Result<Vec<u32>> {
    size.admit("a table of plies", |_, _| 48)?;
    let (width, height) = (size.width as i64, size.height as i64);
    let moves = match game.rules() {
        Rules::Text(queen) => Some(queen.moves()),
        Rules::Closure(_) => None,
    };
    let index = |square: Square| (square.x * height + square.y) as usize;
    let mut plies = vec![UNREACHED; size.width * size.height];
    let mut task = Task::start("columns of plies", width as u64);
    for square in iproduct!(0..width, 0..height).map(Square::from) {
        if plies[index(square)] != UNREACHED {
            continue;
        }
        let mut slowest = 0;
        let weigh = |step: Step| slowest = slowest.max(plies[index(square.after(step))] + 1);
        match &moves {
            Some(moves) => moves.for_each_step(Step { i: square.x, j: square.y }, weigh),
            None => naive::legal_steps(game, square).for_each(weigh),
        }
        plies[index(square)] = slowest;
        if slowest == 0 && game.is_misere() {
            continue;
        }
        let source = |step: Step| Square { x: square.x + step.i, y: square.y + step.j };
        let offer = |step: Step| {
            let quickest = &mut plies[index(source(step))];
            *quickest = (*quickest).min(slowest + 1);
        };
        let room = Step { i: width - 1 - square.x, j: height - 1 - square.y };
        match &moves {
            Some(moves) => moves.for_each_step(room, offer),
            None => {
                let steps = iproduct!(0..=room.i, 0..=room.j).map(Step::from);
                steps.filter(|&step| game.is_legal(source(step), step)).for_each(offer);
            }
        }
        task.reach(square.x as u64);
    }
    Ok(plies)
}
