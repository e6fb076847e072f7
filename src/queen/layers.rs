//! The squares of one Grundy value on a large board, with no table of the others.

use super::attacks::{self, Attacking, Free};
use super::rules::Lowered;
use super::{Queen, Square, general};
use crate::Result;
use crate::budget::Meter;

/// The squares of this value with x and y below `side`, by x and then y. Under `block` the value
/// must be 0. With `can_pass` false, a pass of the rules counts as used.
///
/// `tick` hears of the work in each stretch of a column, and can end the sweep with an error.
pub(crate) fn layer(
    queen: &Queen,
    (value, can_pass): (usize, bool),
    side: i64,
    meter: &mut Meter,
    tick: impl FnMut(u64) -> Result<()>,
) -> Result<Vec<[i64; 2]>> {
    let sweep = Sweep { values: value + 1, rounds: 1 + usize::from(can_pass), side };
    match queen.lowered() {
        Lowered::Shapes(moves) => {
            let plan = attacks::Plan::new(moves.within(side, side), side);
            let is_barred = |square: Square, is_zero: bool, _| {
                Ok(is_zero && square.y < plan.moves.lowest_pink(square.x))
            };
            sweep.run(|meter| attacks::Attacks::new(&plan, meter), is_barred, meter, tick)
        }
        Lowered::General(definition) => {
            let plan = general::Plan::new(&definition, Square { x: side - 1, y: side - 1 });
            let is_barred = |square, is_zero, is_value_after_pass| {
                plan.is_barred(square, is_zero, is_value_after_pass)
            };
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
        is_barred: impl Fn(Square, bool, bool) -> Result<bool>,
        meter: &mut Meter,
        mut tick: impl FnMut(u64) -> Result<()>,
    ) -> Result<Vec<[i64; 2]>> {
        let (mut sweeps, mut own_meter) = (Vec::new(), meter.branch());
        for _ in 0..self.values * self.rounds {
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
                        && !is_barred(Square { x, y }, value == 0, after_pass.is_some_and(has))?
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
