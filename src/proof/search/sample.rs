//! The data that automata are learned from, and that claims are tried on.

use crate::Result;
use crate::automata::{Effort, Sample};
use crate::budget::Meter;
use crate::proof::layer::Layer;
use crate::solve::{self, Region};

/// What it takes to sweep a stretch of a column.
const STEPS_PER_STRETCH: usize = 8;

/// The states of a layer whose piles and memory are below a side.
pub(in crate::proof) struct Data {
    side: i64,
    /// The numbers that each state has.
    tracks: usize,
    /// For each phase, one state after the other, in order.
    lists: Vec<Vec<i64>>,
}

/// The piles from which play starts in a layer, one position after the other.
pub(in crate::proof) fn starts_below(
    layer: &Layer,
    side: i64,
    meter: &mut Meter,
    effort: &Effort,
) -> Result<Vec<i64>> {
    let arena = &layer.arena().up_to_round(layer.round());
    let is_by_columns = arena.piles == 2 && arena.plain_moves().is_some() && !arena.is_sorted;
    let tick = |work: usize| {
        if !is_by_columns {
            return effort.spend(work);
        }
        effort.hasten_reading(work as u64);
        effort.spend(STEPS_PER_STRETCH)
    };
    layer.game().layer(arena, layer.value(), side as usize, meter, &tick)
}

/// The meter counts the data for as long as it lives.
pub(in crate::proof) fn sample(
    layer: &Layer,
    side: i64,
    meter: &mut Meter,
    effort: &Effort,
) -> Result<Data> {
    let tracks = layer.position().len();
    if layer.arena().is_about_piles_alone() {
        return Ok(Data { side, tracks, lists: vec![starts_below(layer, side, meter, effort)?] });
    }
    let arena = &layer.arena().up_to_round(layer.round());
    let memories = 0..if arena.memory.is_some() { side } else { 1 };
    let region = Region { memories, ..Region::below(arena, side as usize) };
    let solved =
        solve::layer(arena, layer.value(), &region, meter.branch(), &|it| effort.spend(it))?;
    let mut lists = Vec::new();
    for phase in layer.phases() {
        let mut list = Vec::new();
        for state in solved.states(phase..phase + 1, &region) {
            meter.make_room(&mut list, tracks)?;
            list.extend(state.piles[..arena.piles].iter().chain([&state.memory]).take(tracks));
        }
        lists.push(list);
    }
    Ok(Data { side, tracks, lists })
}

impl Data {
    /// One for each phase.
    pub fn samples<const D: usize>(&self) -> Vec<Sample<'_, D>> {
        assert_eq!(self.tracks, D);
        self.lists
            .iter()
            .map(|list| Sample { points: list.as_chunks().0, side: self.side })
            .collect()
    }

    /// The states of the first phase.
    pub fn states(&self) -> impl Iterator<Item = &[i64]> {
        self.lists[0].chunks_exact(self.tracks)
    }

    /// For each phase, whether it has a state. `None` if that lies beyond the side.
    pub fn memberships(&self, state: &[i64]) -> Option<Vec<bool>> {
        let has = |list: &Vec<i64>| match state.len() {
            1 => list.binary_search(&state[0]).is_ok(),
            2 => list.as_chunks::<2>().0.binary_search_by(|it| it[..].cmp(state)).is_ok(),
            3 => list.as_chunks::<3>().0.binary_search_by(|it| it[..].cmp(state)).is_ok(),
            _ => list.as_chunks::<4>().0.binary_search_by(|it| it[..].cmp(state)).is_ok(),
        };
        state.iter().all(|&number| number < self.side).then(|| self.lists.iter().map(has).collect())
    }
}
