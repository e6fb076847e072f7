//! Looks for a counterexample among small numbers, with no automaton. This can refute, never prove.

mod evaluator;
mod known;

use super::goal::Goal;
use super::layer::Layer;
use super::search::{sample, starts_below};
use super::theory::Theory;
use crate::Result;
use crate::automata::Effort;
use crate::budget::Meter;
use crate::condition::{Claim, Class, Game, Number, Statement};
use crate::conjecture::{Verdict, Witness, grouped};
use crate::solve::arrangements;
use evaluator::Evaluator;
use itertools::{EitherOrBoth, Itertools};
use known::{Known, side};
use num_bigint::BigInt;

/// The work that a search of all small tuples is worth, and one of the P-positions.
const MOST_STEPS: u64 = 1 << 25;
const STEPS_FOR_MEMBERS: u64 = 1 << 27;
/// So many tuples of the free variables are tried.
const FREE_TUPLES: f64 = 1e5;
/// The P-positions are tried on boards that are so many times as wide as the usual one.
const WIDER_BOARDS: [i64; 3] = [4, 32, 256];
const MOST_MEMBERS: usize = 1 << 15;

/// The values of the free variables, and the bound of the search.
type Found = Result<Option<(Vec<i64>, i64)>>;

/// `None` if no counterexample shows, for whatever reason.
pub(super) fn by_data(
    layer: &Layer,
    theory: Option<&Theory>,
    goal: &Goal,
    effort: &Effort,
) -> Option<Verdict> {
    let mut meter = effort.meter();
    let (searched, (values, bound)) = match goal {
        Goal::Claim { claim, .. } => {
            let known =
                effort.within(MOST_STEPS, || Known::new(layer, theory, claim, &mut meter, effort));
            let mut evaluator = Evaluator::new(claim, known.ok()?, effort);
            match effort.within(MOST_STEPS, || among_tuples(claim, &mut evaluator)) {
                Ok(Some(found)) => ("numbers", found),
                Ok(None) | Err(_) => {
                    let search = || among_members(layer, claim, &mut evaluator, &mut meter, effort);
                    ("positions of the set", effort.within(STEPS_FOR_MEMBERS, search).ok()??)
                }
            }
        }
        Goal::Same(other) => (
            "numbers",
            effort.within(MOST_STEPS, || difference(layer, other, &mut meter, effort)).ok()??,
        ),
        Goal::Summary { .. } | Goal::Drift(_) => return None,
    };
    let names = goal.variables().into_iter().map(|variable| variable.1);
    let reason = match (values.len(), grouped(bound as u64)) {
        (0, _) => "the claim is false".into(),
        (_, bound) => {
            format!("this is the first counterexample that the {searched} below {bound} show")
        }
    };
    let values = values.into_iter().map(BigInt::from);
    Some(Verdict::refuted(Witness::Values(names.zip(values).collect()), reason))
}

/// The piles from which play starts in a layer, in each order that they stand for.
fn starts(layer: &Layer, side: i64, meter: &mut Meter, effort: &Effort) -> Result<Vec<Vec<i64>>> {
    let piles = starts_below(layer, side, meter, effort)?;
    let positions = piles.chunks_exact(layer.game().piles());
    Ok(positions.flat_map(|piles| arrangements(piles, layer.is_sorted())).sorted().collect())
}

fn difference(layer: &Layer, other: &Layer, meter: &mut Meter, effort: &Effort) -> Found {
    let side = side(layer).min(side(other));
    let own = starts(layer, side, meter, effort)?;
    let others = starts(other, side, meter, effort)?;
    let first = own.into_iter().merge_join_by(others, Ord::cmp).find(|entry| !entry.is_both());
    Ok(first.map(|position| (EitherOrBoth::into_left(position), side)))
}

fn free_places(claim: &Claim) -> Vec<usize> {
    claim.free.iter().map(|free| free.0).collect()
}

fn among_tuples(claim: &Claim, evaluator: &mut Evaluator) -> Found {
    let (bound, found) =
        evaluator.find(&free_places(claim), FREE_TUPLES, &claim.statement, false)?;
    Ok(found.map(|values| (values, bound)))
}

/// The places of the variables of a `P(x, y)` that has all the free ones, and no other number.
fn member_of_all(statement: &Statement, free: &[usize]) -> Option<Vec<usize>> {
    let Statement::Member(Class::P, Game::Own, numbers) = statement else {
        return statement.parts().iter().find_map(|part| member_of_all(part, free));
    };
    let place = |it: &Number| if let Number::Variable(it) = it { Some(it.place) } else { None };
    let places: Vec<usize> = numbers.iter().map(place).collect::<Option<_>>()?;
    places.iter().sorted().eq(free.iter().sorted()).then_some(places)
}

/// P-positions are mostly rare, so far larger ones can be tried than tuples.
fn among_members(
    layer: &Layer,
    claim: &Claim,
    evaluator: &mut Evaluator,
    meter: &mut Meter,
    effort: &Effort,
) -> Found {
    let free = free_places(claim);
    let Some(places) = member_of_all(&claim.statement, &free) else { return Ok(None) };
    let mut tried = 0;
    for side in WIDER_BOARDS.map(|factor| factor * side(layer)) {
        if tried > MOST_MEMBERS || layer.position().len() != 2 || places.len() != 2 {
            break;
        }
        let data = sample(layer, side, meter, effort)?;
        let members = data.states().map(|it| [it[0], it[1]]).take(8 * MOST_MEMBERS).collect_vec();
        tried = members.len();
        evaluator.known.widen(layer, data);
        for member in members {
            if evaluator.truth_at(&places, &member, &claim.statement)? == Some(false) {
                let value = |place: &usize| member[usize::from(places[1] == *place)];
                return Ok(Some((free.iter().map(value).collect(), side)));
            }
        }
    }
    Ok(None)
}
