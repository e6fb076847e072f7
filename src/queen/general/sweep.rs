//! The P-positions of any rules, one whole column at a time.

use super::{Attacks, Plan};
use crate::budget::Meter;
use crate::error::invalid;
use crate::queen::Square;
use crate::queen::attacks::{Attacking, ENDLESS, Free};
use crate::rules::Arena;
use crate::{Error, Result};
use std::sync::Arc;

/// On a board too high to go through, a column that takes too many tries counts as endless. Each
/// earlier column and P-position allows it so many more, since later columns are higher.
const PATIENCE_GROWTH: u64 = 64;
/// So does a column whose searches take so many times its tries and all the work before it.
const WORK_GROWTH: u64 = 16;
/// With P-positions further apart than this, an endless column would fill the memory before its
/// tries ran out.
const WIDE_GAP: i64 = 1 << 10;

/// One game on the board. With a pass there are two: before it is used, and after.
struct Layer {
    attacks: Attacks,
    /// The y of the current column's P-positions, rising.
    pink: Vec<i64>,
}

pub(in crate::queen) struct Sweep {
    plan: Arc<Plan>,
    /// The game without a pass comes first.
    layers: Vec<Layer>,
    /// How many columns are solved.
    solved: i64,
    /// The tries that the next column may take. `None` on a board that is low enough to go through.
    patience: Option<u64>,
    meter: Meter,
}

impl Sweep {
    /// A sweep of the board up to this top right corner. A y of `ENDLESS` asks for whole columns.
    pub fn new(arena: &Arena, corner: Square, meter: Meter) -> Result<Sweep> {
        let plan = Plan::new(arena, corner);
        let layer =
            |_| Ok(Layer { attacks: Attacks::new(&plan, meter.branch())?, pink: Vec::new() });
        let layers = arena.rounds().map(layer).collect::<Result<_>>()?;
        let first_column = plan.patience();
        let patience = meter.admit_sweep(corner.y as u128).is_err().then_some(first_column);
        Ok(Sweep { plan, layers, solved: 0, patience, meter })
    }

    /// The y of the next column's P-positions, rising.
    pub fn next_column(&mut self) -> Result<&[i64]> {
        for layer in 0..self.layers.len() {
            if self.solved > 0 {
                self.layers[layer].attacks.next_column()?;
            }
            self.solve(layer)?;
        }
        self.solved += 1;
        let pink = &self.layers[self.layers.len() - 1].pink;
        self.patience =
            self.patience.map(|tries| tries + PATIENCE_GROWTH * (1 + pink.len() as u64));
        Ok(pink)
    }

    /// The work that a stretch with nothing to list may take before any other.
    pub fn patience(&self) -> u64 {
        self.plan.patience()
    }

    /// A measure of the work done so far. Each column adds to it.
    pub fn work(&self) -> u64 {
        self.layers.iter().map(|layer| layer.attacks.work()).sum()
    }

    /// Whether passing wins on a square of the column that was solved last.
    pub fn pass_wins(&self, y: i64) -> Result<bool> {
        let is_lost_after_pass =
            self.layers.len() > 1 && self.layers[0].pink.binary_search(&y).is_ok();
        Ok(is_lost_after_pass && self.plan.has_move(Square { x: self.solved - 1, y })?)
    }

    #[inline]
    fn solve(&mut self, layer: usize) -> Result<()> {
        let (after_pass, [Layer { attacks, pink }, ..]) = self.layers.split_at_mut(layer) else {
            unreachable!("the layer exists")
        };
        let (plan, x) = (&*self.plan, self.solved);
        let (mut from, tries_before, work_before) = (0, attacks.tries, attacks.work());
        let may_go_on = |attacks: &Attacks, patience: u64| {
            attacks.tries - tries_before <= patience
                && attacks.work() <= WORK_GROWTH * (patience + work_before)
        };
        pink.clear();
        while self.patience.is_none_or(|patience| may_go_on(attacks, patience)) {
            let y = match attacks.next_free(from, None)? {
                Free::At(y) => y,
                Free::NotBelow(y) => {
                    from = y;
                    continue;
                }
                Free::AboveBoard if plan.corner.y == ENDLESS => {
                    return Err(Error::TooLarge(format!(
                        "a P-position with x = {x} may have a y past 2⁶¹, the limit of a list; \
                         use --below N (Selection::below)"
                    )));
                }
                Free::AboveBoard | Free::None => return Ok(()),
            };
            from = y + 1;
            let is_lost_after_pass =
                after_pass.first().is_some_and(|layer| layer.pink.binary_search(&y).is_ok());
            if !plan.is_barred(Square { x, y }, 0, is_lost_after_pass)? {
                let is_sparse = pink.last().is_some_and(|below| y - below > WIDE_GAP);
                if is_sparse && self.patience.is_some() && plan.repeats_upwards(Square { x, y }) {
                    break;
                }
                attacks.place(y)?;
                self.meter.push(pink, y)?;
            }
        }
        Err(self.endless_column())
    }

    fn endless_column(&self) -> Error {
        let x = self.solved;
        if self.plan.corner.y == ENDLESS {
            invalid!(
                "the column x = {x} may hold endless P-positions, so a count makes no sense; \
                 use --below N (Selection::below)"
            )
        } else {
            Error::TooLarge(format!(
                "the board is too long to search, since P-positions may lie all along its line \
                 {x}; choose a smaller one"
            ))
        }
    }
}
