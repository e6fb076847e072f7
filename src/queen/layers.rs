//! The squares of one Grundy value on a large board, with no table of the others.

use super::attacks::{self, Attacking, Free};
use super::rules::Lowered;
use super::{Queen, Square, general};
use crate::Result;
use crate::budget::Meter;
use crate::rules::Arena;
use crate::solve;

/// The squares of this value with x and y below `side`, by x and then y. Under `sorted` they have
/// x ≤ y. `arena` is the queen's own, or that of a later round.
///
/// `tick` hears of the work in each stretch of a column, and can end the sweep with an error.
pub(crate) fn layer(
    queen: &Queen,
    arena: &Arena,
    value: usize,
    side: i64,
    meter: &mut Meter,
    tick: &dyn Fn(u64) -> Result<()>,
) -> Result<Vec<[i64; 2]>> {
    let sweep = Sweep { values: value.saturating_add(1), rounds: arena.round_count(), side };
    match queen.lowered() {
        Lowered::Shapes(moves) => {
            let plan = attacks::Plan::new(moves.within(side, side), side);
            let is_barred = |square: Square, value: usize, _| {
                Ok(value == 0 && square.y < plan.moves.lowest_pink(square.x))
            };
            sweep.run(|meter| attacks::Attacks::new(&plan, meter), is_barred, meter, tick)
        }
        Lowered::Any(_) => {
            let piles =
                solve::positions(arena, value, side as usize, meter, &|it| tick(it as u64))?;
            Ok(piles.as_chunks().0.to_vec())
        }
        Lowered::General(_) => {
            let plan = general::Plan::new(arena, Square { x: side - 1, y: side - 1 });
            let is_barred =
                |square, value, has_it_after_pass| plan.is_barred(square, value, has_it_after_pass);
            sweep.run(|meter| general::Attacks::new(&plan, meter), is_barred, meter, tick)
        }
    }
}

/// All smaller values go through the columns in step, and the game after the pass goes first.
struct Sweep {
    values: usize,
    rounds: usize,
    side: i64,
}

impl Sweep {
    fn run<A: Attacking>(
        &self,
        start: impl Fn(Meter) -> Result<A>,
        is_barred: impl Fn(Square, usize, bool) -> Result<bool>,
        meter: &mut Meter,
        tick: &dyn Fn(u64) -> Result<()>,
    ) -> Result<Vec<[i64; 2]>> {
        let (mut sweeps, mut own_meter) = (Vec::new(), meter.branch());
        for _ in 0..self.values.saturating_mul(self.rounds) {
            own_meter.push(&mut sweeps, start(meter.branch())?)?;
        }
        // The y that each sweep has taken in the current column, rising.
        let mut columns: Vec<Vec<i64>> = own_meter.filled(Vec::new(), sweeps.len())?;
        let mut squares = Vec::new();
        for x in 0..self.side {
            for (place, attacks) in sweeps.iter_mut().enumerate() {
                let (earlier, [own, ..]) = columns.split_at_mut(place) else {
                    unreachable!("each has a column")
                };
                let value = place % self.values;
                let after_pass = place.checked_sub(self.values).map(|place| &earlier[place]);
                if x > 0 {
                    attacks.next_column()?;
                }
                own.clear();
                let mut from = 0;
                loop {
                    let work_before = attacks.work();
                    let free = attacks.next_free(from, None)?;
                    tick(attacks.work() - work_before)?;
                    let y = match free {
                        Free::At(y) => y,
                        Free::NotBelow(y) => {
                            from = y;
                            continue;
                        }
                        Free::AboveBoard | Free::None => break,
                    };
                    from = y + 1;
                    let has = |column: &Vec<i64>| column.binary_search(&y).is_ok();
                    let has_smaller_value = earlier[place - value..].iter().any(has);
                    if !has_smaller_value
                        && !is_barred(Square { x, y }, value, after_pass.is_some_and(has))?
                    {
                        attacks.place(y)?;
                        own_meter.push(own, y)?;
                    }
                }
            }
            columns[columns.len() - 1]
                .iter()
                .try_for_each(|&y| meter.push(&mut squares, [x, y]))?;
        }
        Ok(squares)
    }
}
