//! The queen's questions under rules that only the solver for any arena takes: piles that grow or
//! are sorted, a memory, and two players.

use super::position::Analysis;
use super::{Queen, Size, Square, Step};
use crate::Result;
use crate::budget::Meter;
use crate::condition::Condition;
use crate::game::Outcome;
use crate::solve::{self, Measure, Region, Search, State};
use itertools::{Itertools, iproduct};

fn start(queen: &Queen, from: Square) -> State {
    State::start(queen.arena(), &[from.x, from.y])
}

/// Where the squares of the states lie. Under `sorted` they have x ≤ y.
fn squares(states: impl IntoIterator<Item = State>) -> Vec<Square> {
    states.into_iter().map(|state| Square::of(&state.piles)).dedup().collect()
}

/// `legal` has the moves of each phase. Under `sorted`, i is taken from the smaller pile.
pub(super) fn is_move(
    queen: &Queen,
    legal: &[Condition],
    from: Square,
    step: Step,
) -> Result<bool> {
    let State { piles: [x, y, ..], memory } = start(queen, from);
    let stays = x.min(y) >= 0 && step.i <= x && step.j <= y;
    let keeps_below_total = step.i.saturating_add(step.j) >= 0;
    let values = [x, y, step.i, step.j, memory];
    Ok(stays && keeps_below_total && legal[queen.text.first_phase()?].holds(&values)?)
}

pub(super) fn legal_moves(queen: &Queen, from: Square) -> Result<Vec<Square>> {
    let options = solve::options_of(queen.arena(), queen.text.first_phase()?, &start(queen, from))?;
    Ok(squares(options.into_iter().map(|option| option.state)))
}

pub(super) fn analyse(queen: &Queen, from: Square) -> Result<Analysis> {
    let verdict = solve::judge(queen.arena(), queen.text.first_phase()?, &start(queen, from))?;
    let outcome = if verdict.is_loss { Outcome::Loss } else { Outcome::Win };
    Ok(Analysis { outcome, targets: squares(verdict.targets) })
}

/// A number for each square, by x and then y.
pub(super) fn table(queen: &Queen, measure: Measure, size: Size) -> Result<Vec<u32>> {
    size.admit("this table", |_, _| 48)?;
    let arena = queen.arena();
    let phase = queen.text.first_phase()?;
    let mut sides = [size.width, size.height];
    if arena.is_sorted {
        sides.sort_unstable();
    }
    let meter = Meter::new(format!("a table of size {size}"));
    let mut search = Search::new(arena, measure, &Region::of_sides(arena, &sides), meter)?;
    let squares = iproduct!(0..size.width as i64, 0..size.height as i64).map(Square::from);
    squares.map(|square| search.number(phase, &start(queen, square), &|_| Ok(()))).collect()
}
