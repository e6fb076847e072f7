//! The P-positions of any rule text, column by column.

use crate::Result;
use crate::budget::{Task, admit};
use crate::queen::attacks::{Attacks, Plan};
use crate::queen::moves::Moves;
use crate::queen::{Queen, Square};
use std::sync::Arc;

/// No sweep that fits in memory gets this far, and sums of such coordinates cannot overflow.
pub(super) const ENDLESS: i64 = 1 << 61;

pub(super) struct Sweep {
    plan: Arc<Plan>,
    attacks: Attacks,
    width: i64,
    y: i64,
}

impl Sweep {
    pub fn new(moves: &Moves, width: i64, height: i64) -> Sweep {
        let plan = Plan::new(moves.within(width, height), height);
        Sweep { attacks: Attacks::new(&plan), plan, width, y: 0 }
    }
}

impl Iterator for Sweep {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        while self.attacks.column() < self.width {
            let Some(y) = self.attacks.next_free(self.y, None) else {
                self.attacks.next_column();
                self.y = 0;
                continue;
            };
            self.y = y + 1;
            let square = Square { x: self.attacks.column(), y };
            if !self.plan.moves.is_won_ending(square) {
                self.attacks.place(y);
                return Some(square);
            }
        }
        None
    }
}

/// A bound on the P-positions of a board: each line of a ray holds at most one.
pub(super) fn most_positions(moves: &Moves, width: u128, height: u128) -> u128 {
    let on_rays = moves.rays.iter().map(|ray| ray.i as u128 * height + ray.j as u128 * width);
    on_rays.chain([width * height]).chain((moves.strip > 0).then_some(width.min(height))).min().unwrap_or(0)
}

/// The bytes that a sweep of this board needs.
pub(super) fn board_bytes(moves: &Moves, width: u128, height: u128) -> u128 {
    let moves = moves.within(width as i64, height as i64);
    let reached = match Plan::common_period(&moves.vertical_strides()) {
        Some(_) => height.min(width.saturating_mul(moves.steepness())),
        None => height,
    };
    let pending_leaps = moves.leaps.iter().map(|leap| most_positions(&moves, leap.i as u128 + 1, reached));
    moves.line_bytes(width, reached) + 32 * pending_leaps.sum::<u128>() + reached / 8
}

pub(super) fn dominated_by(queen: &Queen, corner: Square) -> Result<Vec<Square>> {
    // Columns cost more than rows, so the shorter side becomes the width.
    let flipped = corner.x > corner.y;
    let (moves, upright) =
        if flipped { (queen.moves().mirrored(), corner.mirrored()) } else { (queen.moves(), corner) };
    let height = upright.y.min(ENDLESS - 1) + 1;
    admit(
        &format!("the search from {corner} under {queen}"),
        "a smaller coordinate of",
        upright.x as usize,
        |x| {
            let height =
                if x == upright.x as u128 || upright.x != upright.y { height as u128 } else { x + 1 };
            board_bytes(&moves, x + 1, height) + 32 * most_positions(&moves, x + 1, height)
        },
    )?;
    let mut task = Task::start("columns", upright.x as u64);
    let mut squares = Vec::new();
    for square in Sweep::new(&moves, upright.x + 1, height) {
        squares.push(if flipped { square.mirrored() } else { square });
        if squares.len().is_multiple_of(4096) {
            task.reach(square.x as u64);
        }
    }
    squares.sort_unstable();
    Ok(squares)
}
