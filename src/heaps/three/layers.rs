//! The positions of three piles, one Grundy value at a time.

use super::Position;
use super::sweep::Sweep;
use super::table::Steps;
use crate::Result;
use crate::budget::{Meter, Task};
use crate::heaps::lattice::Lattice;
use crate::rules::Arena;
use crate::solve::Tick;

const UNKNOWN: u32 = u32::MAX;

/// For each round, the positions of the first so many values. Each list is in order.
pub(super) fn first(
    steps: &Steps,
    values: usize,
    meter: &mut Meter,
    tick: Tick,
) -> Result<Vec<Vec<Position>>> {
    let mut layers: Vec<Vec<Position>> = Vec::new();
    let count = values * steps.arena.round_count();
    let mut task = Task::start("Sizes of the first pile", (count * steps.sides[0]) as u64);
    for place in 0..count {
        let value = place % values;
        let is_barred = |position: Position| {
            let holds = |layer: &Vec<Position>| layer.binary_search(&position).is_ok();
            let after_pass = place.checked_sub(values).map(|place| &layers[place]);
            Ok(layers[place - value..].iter().any(holds)
                || steps.is_barred(position, value, after_pass.is_some_and(holds))?)
        };
        let layer = Sweep::new(steps, meter.branch())?.run(is_barred, meter, |x, work| {
            task.reach((place * steps.sides[0] + x) as u64);
            tick(work)
        })?;
        layers.push(layer);
    }
    Ok(layers)
}

/// The value of each position of a lattice.
pub(in crate::heaps) fn values(arena: &Arena, lattice: &Lattice) -> Result<Vec<u32>> {
    let mut meter = Meter::new("a Grundy table of three piles".into());
    let steps = Steps::new(arena, [lattice.side; 3], &mut meter, &|_| Ok(()))?;
    let count = lattice.len();
    let mut task = Task::start("Grundy values", (arena.round_count() * count) as u64);
    let mut values = Vec::new();
    let mut done = 0;
    for round in 1..=arena.round_count() {
        let after_pass = std::mem::replace(&mut values, meter.filled(UNKNOWN, count)?);
        let mut value = 0;
        while done < round * count {
            let is_barred = |position: Position| {
                let place = lattice.rank(&position);
                let has_it_after_pass = after_pass.get(place) == Some(&value);
                Ok(values[place] != UNKNOWN
                    || steps.is_barred(position, value as usize, has_it_after_pass)?)
            };
            let report = |_, _| {
                task.reach(done as u64);
                Ok(())
            };
            let sweep = Sweep::new(&steps, meter.branch())?;
            let layer = sweep.run(is_barred, &mut meter.branch(), report)?;
            layer.iter().for_each(|position| values[lattice.rank(position)] = value);
            done += layer.len();
            value += 1;
        }
    }
    Ok(values)
}
