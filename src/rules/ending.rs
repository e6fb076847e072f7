//! That a game ends: no move raises the total of the piles, and those that keep it have no cycle.
//!
//! The search for a ranking only proposes. A proof decides [`Arena::fails_to_descend`] for it,
//! and [`Arena::spoils_memory`], and so trusts those and [`Potential`] alone.

use super::names;
use super::{Arena, Phase};
use crate::Result;
use crate::condition::{Condition, Number, Operator, Relation};
use crate::error::invalid;
use crate::logic::{Step, find_step};
use itertools::Itertools;

/// Rules that are not linear are tried on so many steps between small positions.
const STEPS_TRIED: usize = 1 << 18;
/// A pile may become so many times as large as the largest that those steps start from.
const GROWTH_TRIED: i64 = 3;

/// The largest of some weighted sums of the piles, or the negative of that.
#[derive(Clone)]
pub(crate) struct Potential {
    /// For sorted piles, the last sum is the largest.
    weights: Vec<Vec<i64>>,
    sign: i64,
}

impl Potential {
    /// The largest pile, the sum of the two largest, and so on. These do not depend on the order of
    /// the piles, and with the total they tell sorted positions apart.
    pub(super) fn of_largest_piles(piles: usize) -> impl Iterator<Item = Potential> {
        let weights = move |chosen: Vec<usize>| {
            (0..piles).map(|pile| i64::from(chosen.contains(&pile))).collect()
        };
        let sums = move |count| (0..piles).combinations(count).map(weights).collect();
        (1..piles).map(move |count| Potential { weights: sums(count), sign: 1 })
    }

    fn candidates(arena: &Arena) -> Vec<Potential> {
        let piles = arena.piles as i64;
        let of = |weights: Vec<i64>| Potential { weights: vec![weights], sign: 1 };
        let mut plain = Vec::new();
        if !arena.is_sorted {
            plain.extend(
                (0..piles).map(|own| of((0..piles).map(|it| (it == own).into()).collect())),
            );
            plain.push(of((0..piles).collect()));
        }
        plain.extend(Potential::of_largest_piles(arena.piles));
        plain.into_iter().flat_map(|it| [it.clone(), Potential { sign: -1, ..it }]).collect()
    }

    pub fn value(&self, piles: &[i64]) -> i64 {
        let sum = |weights: &Vec<i64>| weights.iter().zip(piles).map(|(w, pile)| w * pile).sum();
        self.sign * self.weights.iter().map(sum).max().unwrap_or(0i64)
    }

    pub fn is_linear(&self) -> bool {
        self.weights.len() == 1
    }

    /// That a step from a position lowers it.
    pub(super) fn falls(&self, arena: &Arena) -> Condition {
        self.changes(arena, -self.sign)
    }

    pub(super) fn rises(&self, arena: &Arena) -> Condition {
        self.changes(arena, self.sign)
    }

    /// That the largest sum grows, or with a negative `direction` shrinks.
    fn changes(&self, arena: &Arena, direction: i64) -> Condition {
        let piles = names::piles(arena.piles).into_iter().map(Number::from).collect_vec();
        let skipped = if arena.is_sorted { self.weights.len() - 1 } else { 0 };
        let before = sums(&self.weights[skipped..], &piles);
        let after = sums(&self.weights, &names::targets(arena.piles));
        if direction > 0 { exceeds(&after, &before) } else { exceeds(&before, &after) }
    }
}

fn sums(weights: &[Vec<i64>], piles: &[Number]) -> Vec<Number> {
    let times = |(&weight, pile): (&i64, &Number)| {
        (weight != 0).then(|| Number::operation(Operator::Multiply, weight.into(), pile.clone()))
    };
    weights.iter().map(|row| Number::sum(row.iter().zip(piles).filter_map(times))).collect()
}

/// That the largest of some numbers is larger than all others.
fn exceeds(numbers: &[Number], others: &[Number]) -> Condition {
    let beats_all = |number: &Number| {
        let beats = |other: &Number| number.clone().compared(Relation::Greater, other.clone());
        Condition::all(others.iter().map(beats))
    };
    Condition::any(numbers.iter().map(beats_all))
}

impl Arena {
    /// The steps from a position that lower neither the total nor, at the same total, the ranking.
    /// If no move is among them, the game ends, since each total has finitely many positions.
    pub fn fails_to_descend(&self) -> Condition {
        let mut fails = Condition::ALWAYS;
        for potential in self.ranking.iter().flatten().rev() {
            let is_undecided = Condition::all([potential.falls(self).negated(), fails]);
            fails = Condition::any([potential.rises(self), is_undecided]);
        }
        let keeps_total = Condition::all([self.takes(Relation::Equal), fails]);
        Condition::all([
            self.is_position(),
            Condition::any([self.takes(Relation::Less), keeps_total]),
        ])
    }

    /// The steps from a position that set the memory to no number from 0 on.
    pub fn spoils_memory(&self) -> Option<Condition> {
        let is_unfit = self.memory.as_ref()?.becomes(Relation::AtLeast, 0).negated();
        Some(Condition::all([self.is_position(), is_unfit]))
    }

    /// Refuses rules that can be seen to spoil the memory, whatever it was before.
    pub fn admit_every_memory(&self) -> Result<()> {
        let Some(spoils) = self.spoils_memory() else { return Ok(()) };
        let moves = Condition::any(self.first_phases().map(|phase| self.legal(phase)));
        match find_step(&Condition::all([moves, spoils]), self.piles).flatten() {
            None => Ok(()),
            Some(step) => Err(invalid!(
                "{} sets m below 0; a proof covers every m, so if play never comes there, write \
                 remember(max(…,0))",
                self.described(&step)
            )),
        }
    }

    fn described(&self, Step { from, to, memory }: &Step) -> String {
        let with = if self.memory.is_some() { format!(" with m = {memory}") } else { "".into() };
        format!("the move from ({}){with} to ({})", from.iter().join(", "), to.iter().join(", "))
    }

    /// That the sum of the amounts stands in this relation to 0.
    fn takes(&self, relation: Relation) -> Condition {
        names::taken(self.piles).compared(relation, 0)
    }
}

/// Refuses rules that raise the total, and looks for a ranking of the moves that keep it.
pub(super) fn ranking(arena: &Arena) -> Result<Option<Vec<Potential>>> {
    if !arena.grows() {
        return Ok(Some(Vec::new()));
    }
    let moving = Condition::any(arena.phases.iter().map(Phase::legal_moving));
    let moving = Condition::all([arena.is_position(), moving]);
    refuse_raising(&Condition::all([arena.takes(Relation::Less), moving.clone()]), arena)?;
    Ok(find_ranking(Condition::all([arena.takes(Relation::Equal), moving]), arena))
}

/// Picks potentials that none of the steps left raises, until no step is left. It gives up at the
/// first question that is too large, since the later ones only add to it.
fn find_ranking(mut left: Condition, arena: &Arena) -> Option<Vec<Potential>> {
    let has_step = |left: &Condition, kind: Condition| {
        let steps = Condition::all([left.clone(), kind]).linear_hull();
        find_step(&steps, arena.piles).map(|step| step.is_some())
    };
    let candidates = Potential::candidates(arena);
    let mut ranking = Vec::new();
    'ranks: while has_step(&left, arena.changes_position())? {
        for potential in &candidates {
            if !has_step(&left, potential.rises(arena))? && has_step(&left, potential.falls(arena))?
            {
                left = Condition::all([left, potential.falls(arena).negated()]);
                ranking.push(potential.clone());
                continue 'ranks;
            }
        }
        return None;
    }
    Some(ranking)
}

fn refuse_raising(raising: &Condition, arena: &Arena) -> Result<()> {
    let step = match find_step(&raising.linear_hull(), arena.piles) {
        Some(step) if step.is_none() || raising.is_of_sums() => step,
        Some(_) | None => small_step(raising, arena),
    };
    let Some(step) = step else { return Ok(()) };
    Err(invalid!(
        "{} raises the total of the piles, so a game might never end; rule that out with \
         only(taken>=0)",
        arena.described(&step)
    ))
}

/// The first step between small positions for which a condition holds.
fn small_step(condition: &Condition, arena: &Arena) -> Option<Step> {
    let memories = if arena.memory.is_some() { 0..GROWTH_TRIED } else { 0..1 };
    let per_pile = (STEPS_TRIED as f64 / memories.end as f64).powf(1.0 / arena.piles as f64);
    let side = ((per_pile / GROWTH_TRIED as f64).sqrt() as i64).max(2);
    let reach = (per_pile as i64 / side).max(2);
    let below = |bound: i64| (0..arena.piles).map(move |_| 0..bound).multi_cartesian_product();
    for (from, memory) in below(side).cartesian_product(memories) {
        for to in below(reach) {
            let amounts = from.iter().zip(&to).map(|(pile, left)| pile - left);
            let values = from.iter().copied().chain(amounts).chain([memory]).collect_vec();
            if condition.holds(&values).unwrap_or(false) {
                let big = |piles: Vec<i64>| piles.into_iter().map(Into::into).collect();
                return Some(Step { from: big(from), to: big(to), memory: memory.into() });
            }
        }
    }
    None
}
