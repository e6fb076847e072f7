//! Picks a method, and finds the states of one Grundy value with it.

use super::search::{Measure, Search};
use super::space::{Key, Region, Space, State};
use super::steps::{Steps, options_of};
use super::{lines, marking};
use crate::Result;
use crate::budget::Meter;
use crate::condition::Class;
use crate::rules::Arena;
use itertools::Itertools;
use std::ops::Range;

/// Hears of the work in steps of some nanoseconds, and can end it with an error.
pub(crate) type Tick<'a> = &'a dyn Fn(usize) -> Result<()>;

/// The states of one Grundy value, or with value 0 those that the mover loses. It covers a region
/// and all that play from there reaches.
pub(crate) struct Layer {
    space: Space,
    /// For each phase, in order.
    keys: Vec<Vec<Key>>,
    _meter: Meter,
}

enum Method<'a> {
    Lines(lines::Plan),
    Marking(marking::Plan<'a>),
    Search,
}

/// One pass through a space. It finds one value in the phases of one round.
pub(super) struct Round<'a> {
    arena: &'a Arena,
    pub space: &'a Space,
    pub phases: Range<usize>,
    /// For each phase of a round, if the method or `is_barred` needs them.
    pub steps: &'a [Steps<'a>],
    value: usize,
    /// The states that are found so far, by value and then by phase.
    found: &'a [Vec<Vec<Key>>],
}

/// What a player can do from one state.
pub(crate) struct Verdict {
    pub is_loss: bool,
    /// The options that the opponent then loses, in order. A winning pass is the state itself.
    pub targets: Vec<State>,
}

impl<'a> Method<'a> {
    fn new(arena: &'a Arena, region: &Region, space: &Space) -> Method<'a> {
        let by_marking = || marking::Plan::new(arena, region, space).map(Method::Marking);
        lines::Plan::new(arena).map(Method::Lines).or_else(by_marking).unwrap_or(Method::Search)
    }
}

/// The side of a region whose layer of a value takes about a second.
pub(crate) fn usual_side(arena: &Arena, value: usize) -> Result<usize> {
    let numbers = arena.piles + usize::from(arena.memory.is_some());
    let region = Region::below(arena, 16);
    // Marking visits each state about once, and a search each of its options too.
    let (steps, dimensions) = match Method::new(arena, &region, &Space::new(arena, &region)?) {
        Method::Lines(_) => return Ok(1 << 14),
        Method::Marking(_) => (1 << 26, numbers + usize::from(arena.piles > 1)),
        Method::Search => (1 << 24, numbers + arena.piles.min(2)),
    };
    let side = (steps as f64 / (1 + value) as f64).powf(1.0 / dimensions as f64);
    let growth = if arena.grows() { arena.piles } else { 1 };
    Ok((side as usize / growth).clamp(4, 1 << 14))
}

impl Round<'_> {
    /// Whether a state cannot have the value, although it has no move to that value.
    #[inline]
    pub fn is_barred(&self, phase: usize, state: &State) -> Result<bool> {
        let has = |value: usize, phase: usize| {
            self.found[value][phase].binary_search(&self.space.key(state)).is_ok()
        };
        if (0..self.value).any(|smaller| has(smaller, phase)) {
            return Ok(true);
        }
        let after_pass = self.arena.phases[phase].after_pass.is_some_and(|it| has(self.value, it));
        let has_move = || self.steps[phase - self.phases.start].has_move(state);
        self.arena.is_barred(self.value, after_pass, has_move)
    }
}

/// The layer of a value, for a region whose sides are at least 1.
pub(crate) fn layer(
    arena: &Arena,
    value: usize,
    region: &Region,
    mut meter: Meter,
    tick: Tick,
) -> Result<Layer> {
    if value > 0 {
        arena.admit_grundy()?;
    }
    let space = Space::new(arena, region)?;
    let keys = match Method::new(arena, region, &space) {
        Method::Search => by_search(arena, value, region, &mut meter, tick)?,
        method => by_rounds(arena, value, &method, &space, &mut meter, tick)?,
    };
    Ok(Layer { space, keys, _meter: meter })
}

/// The piles of each start of a value, one position after the other and in order. With two players
/// these are the positions that both lose.
pub(crate) fn positions(
    arena: &Arena,
    value: usize,
    side: usize,
    meter: &mut Meter,
    tick: Tick,
) -> Result<Vec<i64>> {
    let mut piles = Vec::new();
    if side > 0 {
        let region = Region::below(arena, side);
        let layer = layer(arena, value, &region, meter.branch(), tick)?;
        for state in layer.states(arena.first_phases(), &region) {
            meter.make_room(&mut piles, arena.piles)?;
            piles.extend_from_slice(&state.piles[..arena.piles]);
        }
    }
    Ok(piles)
}

fn by_rounds(
    arena: &Arena,
    wanted: usize,
    method: &Method,
    space: &Space,
    meter: &mut Meter,
    tick: Tick,
) -> Result<Vec<Vec<Key>>> {
    let asks_for_moves = arena.misere || arena.round_count() > 1;
    let needs_steps = asks_for_moves || matches!(method, Method::Marking(_));
    if matches!(method, Method::Marking(_)) {
        space.admit(1)?;
    }
    let players = (0..arena.phases_per_round()).filter(|_| needs_steps);
    let steps: Vec<_> =
        players.map(|it| Steps::new(arena, it, space, meter.branch())).try_collect()?;
    let mut found: Vec<Vec<Vec<Key>>> = Vec::new();
    for value in 0..=wanted {
        found.push(Vec::new());
        for phases in arena.rounds() {
            let round = Round { arena, space, phases, steps: &steps, value, found: &found };
            let lost = match method {
                Method::Lines(plan) => plan.lost(&round, &mut meter.branch(), tick)?,
                Method::Marking(plan) => plan.lost(&round, &mut meter.branch(), tick)?,
                Method::Search => unreachable!("a search has no rounds"),
            };
            for mut keys in lost {
                meter.take((keys.capacity() * size_of::<Key>()) as u128)?;
                keys.sort_unstable();
                found[value].push(keys);
            }
        }
        // Above 1, a value needs an option or a pass of each smaller one.
        if value > 1 && found[value].iter().all(Vec::is_empty) {
            break;
        }
    }
    Ok(found.pop().unwrap_or_default())
}

fn by_search(
    arena: &Arena,
    value: usize,
    region: &Region,
    meter: &mut Meter,
    tick: Tick,
) -> Result<Vec<Vec<Key>>> {
    let measure = if value == 0 { Measure::Plies } else { Measure::Grundy };
    let mut search = Search::new(arena, measure, region, meter.branch())?;
    let starts = Space::of_starts(arena, region)?;
    starts.visit(0..starts.total + 1, &mut |&piles| {
        for (phase, memory) in arena.first_phases().cartesian_product(region.memories.clone()) {
            search.number(phase, &State { piles, memory }, tick)?;
        }
        Ok(())
    })?;
    let is_wanted =
        |number| if value == 0 { search.is_loss(number) } else { number as usize == value };
    let mut lists = vec![Vec::new(); arena.phases.len()];
    for (phase, keys) in lists.iter_mut().enumerate() {
        for (key, _) in search.met(phase).filter(|&(_, number)| is_wanted(number)) {
            meter.push(keys, key)?;
        }
        keys.sort_unstable();
    }
    Ok(lists)
}

impl Layer {
    /// For a state that the layer covers.
    pub fn contains(&self, phase: usize, state: &State) -> bool {
        self.keys[phase].binary_search(&self.space.key(state)).is_ok()
    }

    /// Who wins from a state, if this is the layer of value 0.
    pub fn class(&self, arena: &Arena, state: &State) -> Class {
        let phases = arena.first_phases();
        Class::of_losers(self.contains(phases.start, state), self.contains(phases.end - 1, state))
    }

    /// The states of a region that belong to the layer in each of these phases, in order.
    pub fn states<'a>(
        &'a self,
        phases: Range<usize>,
        region: &'a Region,
    ) -> impl Iterator<Item = State> + 'a {
        let others = &self.keys[phases.start + 1..phases.end];
        let is_shared = move |key: &&Key| others.iter().all(|keys| keys.binary_search(key).is_ok());
        let states = self.keys[phases.start].iter().filter(is_shared);
        states.map(|&key| self.space.state(key)).filter(|state| region.contains(state))
    }
}

/// Who wins from a state, and how.
pub(crate) fn judge(arena: &Arena, phase: usize, from: &State) -> Result<Verdict> {
    let meter = Meter::new(format!("the search from {}", from.described(arena)));
    let layer = layer(arena, 0, &Region::around(arena, from), meter, &|_| Ok(()))?;
    let options = options_of(arena, phase, from)?;
    let own = &arena.phases[phase];
    let passed = own.after_pass.filter(|&next| !options.is_empty() && layer.contains(next, from));
    let reached = options.into_iter().map(|option| option.state);
    let mut targets = reached.filter(|state| layer.contains(own.after_move, state)).collect_vec();
    targets.extend(passed.map(|_| *from));
    targets.sort_unstable();
    Ok(Verdict { is_loss: layer.contains(phase, from), targets })
}
