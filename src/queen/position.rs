//! The questions about one square: its moves, and who wins from it.

use super::attacks::ENDLESS;
use super::game::{is_move, steps_up_to};
use super::general::{self, Steps};
use super::moves::Moves;
use super::pairs::{Sweep, search};
use super::rules::Lowered;
use super::{Piles, Rules, Square, Step, any, closed_form};
use crate::Result;
use crate::budget::{Meter, Task};
use crate::error::invalid;
use crate::game::Outcome;
use crate::rules::Arena;

/// A search reads the clock once in so many columns or P-positions.
const BETWEEN_REPORTS: i64 = 256;

/// So many squares are quicker to go through than the rules are to take apart.
const SMALL_BOARD: u128 = 1 << 12;

pub(super) struct Analysis {
    pub outcome: Outcome,
    /// The options that are P-positions, by x and then y. A winning pass is the square itself.
    pub targets: Vec<Square>,
}

pub(super) fn legal_moves(game: Rules, from: Square) -> Result<Vec<Square>> {
    let mut meter = Meter::new(format!("the list of moves from {from}"));
    let mut targets = Vec::new();
    let is_large = (from.x as u128 + 1) * (from.y as u128 + 1) > SMALL_BOARD;
    match game {
        Rules::Text(queen) if matches!(queen.lowered(), Lowered::Any(_)) => {
            return any::legal_moves(queen, from);
        }
        Rules::Text(queen) if is_large => {
            meter.admit_sweep(from.x as u128 + from.y as u128)?;
            let steps = Steps::of(&queen.arena().phases[0].legal_taking());
            steps.for_each_move(from, |step| meter.push(&mut targets, from.after(step)))?;
        }
        Rules::Text(_) | Rules::Closure(_) => {
            meter.admit_sweep((from.x as u128 + 1) * (from.y as u128 + 1))?;
            for step in steps_up_to(Step { i: from.x, j: from.y }) {
                if is_move(game, from, step)? {
                    meter.push(&mut targets, from.after(step))?;
                }
            }
        }
    }
    targets.sort_unstable();
    Ok(targets)
}

pub(super) fn take(game: Rules, piles: Piles, red: i64, blue: i64) -> Result<Piles> {
    let from = Square::from(piles).on_board()?;
    let least = if game.arena().is_some_and(Arena::grows) { i64::MIN } else { 0 };
    if game.arena().is_some_and(|arena| arena.is_sorted || arena.memory.is_some()) {
        Err(invalid!("under {game} a red and a blue pile are not the whole position"))
    } else if !(least..=piles.red).contains(&red) || !(least..=piles.blue).contains(&blue) {
        Err(invalid!("{red} red and {blue} blue cannot be taken from {piles}"))
    } else if (red, blue) == (0, 0) {
        Err(invalid!("a move takes at least one counter"))
    } else if is_move(game, from, Step { i: red, j: blue })? {
        Ok(from.after(Step { i: red, j: blue }).into())
    } else {
        Err(invalid!("{game} does not allow taking {red} red and {blue} blue"))
    }
}

pub(super) fn analyse(game: Rules, from: Square) -> Result<Analysis> {
    let mut meter = Meter::new(format!("the search from {from} under {game}"));
    // Columns cost more than rows, so a sweep takes the shorter side as its width.
    let is_flipped = from.x > from.y && matches!(game, Rules::Text(_));
    let turned = |square: Square| if is_flipped { square.mirrored() } else { square };
    let mut analysis = Analysis { outcome: Outcome::Win, targets: Vec::new() };
    let (corner, solver_meter) = (turned(from), meter.branch());
    let mut take_pink = |square: Square| {
        let to = turned(square);
        if to == from {
            analysis.outcome = Outcome::Loss;
        } else if is_move(game, from, from.step_to(to))? {
            meter.push(&mut analysis.targets, to)?;
        }
        Ok(())
    };
    match game {
        Rules::Text(queen) => match queen.lowered() {
            Lowered::Any(_) => return any::analyse(queen, from),
            Lowered::Shapes(moves) => match moves.wythoff_width() {
                Some(a) => return by_closed_form(a, from),
                None => by_shapes(
                    &if is_flipped { moves.mirrored() } else { moves.clone() },
                    corner,
                    solver_meter,
                    take_pink,
                )?,
            },
            Lowered::General(_) => {
                let arena = if is_flipped { &queen.arena().mirrored() } else { queen.arena() };
                if by_conditions(arena, corner, solver_meter, take_pink)? {
                    analysis.targets.push(from);
                }
            }
        },
        Rules::Closure(custom) => {
            let mut solver_meter = solver_meter;
            search::pink_squares(custom, corner, &mut solver_meter)?
                .into_iter()
                .try_for_each(&mut take_pink)?;
        }
    }
    analysis.targets.sort_unstable();
    Ok(analysis)
}

fn by_closed_form(a: i64, from: Square) -> Result<Analysis> {
    let targets = closed_form::winning_moves(a, &from.into())?;
    let outcome = if targets.is_empty() { Outcome::Loss } else { Outcome::Win };
    Ok(Analysis {
        outcome,
        targets: targets.iter().filter_map(|target| target.narrowed()).collect(),
    })
}

fn by_shapes(
    moves: &Moves,
    corner: Square,
    meter: Meter,
    mut visit: impl FnMut(Square) -> Result<()>,
) -> Result<()> {
    let (width, height) = (corner.x.min(ENDLESS - 1) + 1, corner.y.min(ENDLESS - 1) + 1);
    Sweep::admit(moves, width, height, &meter)?;
    let mut sweep = Sweep::new(moves, width, height, meter)?;
    let mut task = Task::start("Columns of the board", corner.x as u64);
    let mut found = 0;
    while let Some(square) = sweep.next_pink()? {
        visit(square)?;
        found += 1;
        if found % BETWEEN_REPORTS == 0 {
            task.reach(square.x as u64);
        }
    }
    Ok(())
}

/// Also tells whether passing wins on the corner.
fn by_conditions(
    arena: &Arena,
    corner: Square,
    meter: Meter,
    mut visit: impl FnMut(Square) -> Result<()>,
) -> Result<bool> {
    meter.admit_sweep(corner.x as u128)?;
    if corner.y >= ENDLESS {
        return Err(crate::Error::TooLarge(
            "under these rules a coordinate must stay below 2⁶¹".into(),
        ));
    }
    let mut sweep = general::Sweep::new(arena, corner, meter)?;
    let mut task = Task::start("Columns of the board", corner.x as u64);
    for x in 0..=corner.x {
        sweep.next_column()?.iter().try_for_each(|&y| visit(Square { x, y }))?;
        if x % BETWEEN_REPORTS == 0 {
            task.reach(x as u64);
        }
    }
    sweep.pass_wins(corner.y)
}
