//! Plies to the end, when the winner hurries and the loser delays. A pass counts as a ply.

use super::game::steps_up_to;
use super::general::Steps;
use super::grid::Layout;
use super::moves::Moves;
use super::rules::Lowered;
use super::{CustomQueen, Grid, Quantity, QueenGame, Rules, Size, Square, Step, any};
use crate::Result;
use crate::budget::{Meter, Task};
use crate::solve::Measure;
use either::Either;
use itertools::iproduct;

const UNREACHED: u32 = u32::MAX;

/// The quickest way that a game has to list its moves.
enum Listing<'a> {
    Shapes(Moves),
    Conditions(Steps),
    EveryStep(&'a CustomQueen),
}

struct Solver<'a> {
    game: Rules<'a>,
    listing: Listing<'a>,
    corner: Square,
}

pub(super) fn solve(game: Rules, size: Size) -> Result<Grid> {
    Ok(Grid::new(
        game.to_string(),
        Quantity::Plies,
        Layout::plain(size),
        Either::Right(plies(game, size)?),
    ))
}

pub(super) fn stages(game: Rules, size: Size) -> Result<Grid> {
    // In misère play the first pink squares are one ply from the end, not none.
    let lag = u32::from(game.is_misere());
    let stages =
        plies(game, size)?.into_iter().map(|plies| plies.saturating_sub(lag) / 2 + 1).collect();
    Ok(Grid::new(game.to_string(), Quantity::Stage, Layout::plain(size), Either::Right(stages)))
}

fn plies(game: Rules, size: Size) -> Result<Vec<u32>> {
    size.admit("a table of plies", |_, _| 16 * (2 + game.round_count() as u128))?;
    let listing = match game {
        Rules::Text(queen) => match queen.lowered() {
            Lowered::Shapes(moves) => Listing::Shapes(moves.clone()),
            Lowered::General(legal) => Listing::Conditions(Steps::of(legal)),
            Lowered::Any(_) => return any::table(queen, Measure::Plies, size),
        },
        Rules::Closure(custom) => Listing::EveryStep(custom),
    };
    let solver = Solver { game, listing, corner: size.corner() };
    if let Some(most_forbidden) = game.most_forbidden() {
        return solver.with_blocking(most_forbidden as usize);
    }
    let last_round = solver.by_pink_squares(None)?;
    (1..game.round_count()).try_fold(last_round, |later, _| solver.by_pink_squares(Some(&later)))
}

impl Solver<'_> {
    fn index(&self, square: Square) -> usize {
        (square.x * (self.corner.y + 1) + square.y) as usize
    }

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        iproduct!(0..=self.corner.x, 0..=self.corner.y).map(Square::from)
    }

    fn for_each_move(&self, from: Square, mut visit: impl FnMut(Step)) -> Result<()> {
        match &self.listing {
            Listing::Shapes(moves) => moves.for_each_step(Step { i: from.x, j: from.y }, visit),
            Listing::Conditions(steps) => steps.for_each_move(from, |step| {
                visit(step);
                Ok(())
            })?,
            Listing::EveryStep(custom) => custom.moves(from).for_each(visit),
        }
        Ok(())
    }

    fn for_each_source(&self, to: Square, mut visit: impl FnMut(Square)) -> Result<()> {
        let room = self.corner.step_to(to);
        let source = |step: Step| Square { x: to.x + step.i, y: to.y + step.j };
        match &self.listing {
            Listing::Shapes(moves) => moves.for_each_step(room, |step| visit(source(step))),
            Listing::Conditions(steps) => steps.for_each_arrival(to, room, |step| {
                visit(source(step));
                Ok(())
            })?,
            Listing::EveryStep(custom) => {
                let arrivals = steps_up_to(room).filter(|&step| custom.is_move(source(step), step));
                arrivals.map(source).for_each(visit);
            }
        }
        Ok(())
    }

    /// Only pink squares are worked on: each looks at its options for the slowest loss, and offers
    /// itself to the squares that reach it as a way to win.
    fn by_pink_squares(&self, after_pass: Option<&[u32]>) -> Result<Vec<u32>> {
        let is_loss = |plies: u32| plies.is_multiple_of(2) != self.game.is_misere();
        let mut plies = vec![UNREACHED; self.index(self.corner) + 1];
        let mut task = Task::start("Plies", self.corner.x as u64 + 1);
        for square in self.squares() {
            let here = self.index(square);
            // A square that is 0 plies from the end has no move, and so no pass.
            let passed = after_pass.map(|after_pass| after_pass[here]).filter(|&passed| passed > 0);
            if let Some(passed) = passed.filter(|&passed| is_loss(passed)) {
                plies[here] = plies[here].min(passed + 1);
            }
            if plies[here] != UNREACHED {
                continue;
            }
            let mut slowest = passed.map_or(0, |passed| passed + 1);
            self.for_each_move(square, |step| {
                slowest = slowest.max(plies[self.index(square.after(step))] + 1)
            })?;
            plies[here] = slowest;
            if is_loss(slowest) {
                self.for_each_source(square, |source| {
                    let quickest = &mut plies[self.index(source)];
                    *quickest = (*quickest).min(slowest + 1);
                })?;
            }
            task.reach(square.x as u64);
        }
        Ok(plies)
    }

    /// The opponent forbids the mover's best options, and the mover takes the best that is left.
    fn with_blocking(&self, most_forbidden: usize) -> Result<Vec<u32>> {
        let Listing::Conditions(steps) = &self.listing else {
            unreachable!("`block` has no shapes")
        };
        // Quick wins come first, and quick losses last.
        let rank = |plies: u32| if plies.is_multiple_of(2) { plies } else { u32::MAX - plies };
        let mut meter = Meter::new(format!("the table of plies of {}", self.game));
        let mut plies = meter.filled(0, self.index(self.corner) + 1)?;
        let mut task = Task::start("Plies", self.corner.x as u64 + 1);
        let mut blockable = Vec::new();
        for from in self.squares() {
            let mut best: Option<u32> = None;
            blockable.clear();
            steps.for_each_move(from, |step| {
                let option = plies[self.index(from.after(step))];
                if best.is_some_and(|best| rank(best) <= rank(option)) {
                    return Ok(());
                }
                if self.game.can_forbid(from, step)? {
                    return meter.push(&mut blockable, option);
                }
                best = Some(option);
                Ok(())
            })?;
            let left = (blockable.len() > most_forbidden).then(|| {
                *blockable.select_nth_unstable_by_key(most_forbidden, |&option| rank(option)).1
            });
            let chosen = best.into_iter().chain(left).min_by_key(|&option| rank(option));
            plies[self.index(from)] = chosen.map_or(0, |option| option + 1);
            task.reach(from.x as u64);
        }
        Ok(plies)
    }
}
