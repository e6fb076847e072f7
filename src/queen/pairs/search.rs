//! The P-positions of a closure, of which nothing is known but what it answers.
//!
//! Each square is asked about. Most are wins, and the P-position that attacks one has usually
//! attacked a neighbour, or lies in its row or diagonal. So those are tried before all the others.

use crate::Result;
use crate::budget::{Meter, Task, checkpoint};
use crate::queen::{CustomQueen, Square};

/// Stands for no P-position: it lies above every square.
const NOWHERE: Square = Square { x: 0, y: i64::MAX };
/// How many columns back and rows down the neighbours lie whose attackers are tried.
const NEIGHBOURS: [(usize, usize); 4] = [(1, 1), (1, 0), (1, 2), (2, 1)];

/// All P-positions of the board with this top right corner, by x and then y.
pub(in crate::queen) fn pink_squares(
    game: &CustomQueen,
    corner: Square,
    meter: &mut Meter,
) -> Result<Vec<Square>> {
    let (width, height) = (corner.x as usize + 1, corner.y as usize + 1);
    let mut hints = meter.branch();
    let mut in_row = hints.filled(NOWHERE, height)?;
    let mut on_diagonal = hints.filled(NOWHERE, width.saturating_add(height))?;
    // For each square of this column and the last two: its attacker, or itself if it has none.
    let mut attackers = [
        hints.filled(NOWHERE, height)?,
        hints.filled(NOWHERE, height)?,
        hints.filled(NOWHERE, height)?,
    ];
    let mut task = Task::start("Columns of the board", width as u64);
    let mut pink = Vec::new();
    for x in 0..width {
        attackers.rotate_right(1);
        let mut last = NOWHERE;
        for y in 0..height {
            // One column can take hours, if most of its squares are pink.
            checkpoint();
            let from = Square { x: x as i64, y: y as i64 };
            let attacks = |to: &Square| to.y <= from.y && (game.allows)(from, from.step_to(*to));
            let diagonal = &mut on_diagonal[width + y - x];
            let near = |&(back, down): &(usize, usize)| Some(attackers[back][y.checked_sub(down)?]);
            let attacker = if attacks(&last) {
                Some(last)
            } else {
                let on_lines = [in_row[y], *diagonal].into_iter().find(attacks);
                on_lines
                    .or_else(|| NEIGHBOURS.iter().filter_map(near).find(attacks))
                    .or_else(|| pink.iter().rev().copied().find(attacks))
            };
            if let Some(attacker) = attacker {
                last = attacker;
            } else if !game.misere || game.moves(from).next().is_some() {
                meter.push(&mut pink, from)?;
                (last, in_row[y], *diagonal) = (from, from, from);
            }
            attackers[0][y] = last;
        }
        task.reach(x as u64);
    }
    Ok(pink)
}
