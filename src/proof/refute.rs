//! Looks for a counterexample among small numbers, with no automaton. This can refute, never prove.

use super::goal::Goal;
use super::layer::Layer;
use super::search::{Data, sample, starts_below};
use crate::Result;
use crate::automata::Effort;
use crate::budget::Meter;
use crate::condition::{
    Claim, Class, Comparison, Condition, Meaning, Number, Quantifier, Statement,
};
use crate::conjecture::{Verdict, Witness, grouped};
use crate::queen::QueenGame;
use crate::sequence::Pair;
use crate::solve::arrangements;
use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// The work that the search is worth, and what one comparison takes of it.
const MOST_STEPS: u64 = 1 << 25;
const STEPS_PER_TEST: usize = 64;
/// The sides below which states of one to four numbers are known: under plain moves, and under
/// others. Then the most rows that are.
const SIDES: [[i64; 2]; 4] = [[512, 512], [512, 48], [48, 16], [12, 6]];
const MOST_ROWS: usize = 5_000;
/// So many tuples of the free variables are tried, and so many of a quantifier's for each.
const FREE_TUPLES: f64 = 1e5;
const BOUND_TUPLES: f64 = 500.0;

/// A number or a truth, as far as the data tell.
enum Known<T> {
    Is(T),
    /// It divides by 0, or names a row before the first.
    Nothing,
    Beyond,
}

struct Evaluator<'a> {
    layer: &'a Layer,
    claim: &'a Claim,
    /// The states of each phase, in order.
    states: Vec<Vec<&'a [i64]>>,
    legal: Condition,
    rows: Vec<Pair>,
    /// By the place of each variable.
    values: Vec<BigInt>,
    effort: &'a Effort,
}

/// `None` if no counterexample shows, for whatever reason.
pub(super) fn by_data(layer: &Layer, goal: &Goal, effort: &Effort) -> Option<Verdict> {
    let mut meter = effort.meter();
    let (values, bound) = effort
        .within(MOST_STEPS, || match goal {
            Goal::Claim { claim, .. } => counterexample(layer, claim, &mut meter, effort),
            Goal::Same(other) => difference(layer, other, &mut meter, effort),
            Goal::Summary { .. } | Goal::Drift(_) => Ok(None),
        })
        .ok()??;
    let names = goal.variables().into_iter().map(|variable| variable.1);
    let reason = match values.len() {
        0 => "the claim is false".into(),
        _ => {
            format!(
                "this is the first counterexample that the numbers below {} show",
                grouped(bound as u64)
            )
        }
    };
    Some(Verdict::refuted(
        Witness::Values(names.zip(values.into_iter().map(BigInt::from)).collect()),
        reason,
    ))
}

type Found = Result<Option<(Vec<i64>, i64)>>;

fn side(layer: &Layer) -> i64 {
    let is_plain = layer.arena().plain_moves().is_some();
    SIDES[layer.position().len() - 1][usize::from(!is_plain)]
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

fn counterexample(layer: &Layer, claim: &Claim, meter: &mut Meter, effort: &Effort) -> Found {
    let has_rows = claim.has_rows() && layer.value() == 0 && layer.arena().is_about_piles_alone();
    let rows = if has_rows { rows(layer, meter, effort)? } else { Vec::new() };
    let data = sample(layer, side(layer), meter, effort)?;
    let values = vec![BigInt::ZERO; claim.meanings.len()];
    let legal = layer.arena().legal(0);
    let mut evaluator =
        Evaluator { layer, claim, states: data.states(), legal, rows, values, effort };
    let places = claim.free.iter().map(|free| free.0).collect_vec();
    let (bound, found) = evaluator.find(&places, FREE_TUPLES, &claim.statement, false)?;
    Ok(found.map(|values| (values, bound)))
}

/// Only as many rows are asked for as a board shows, so that the solver is sure to come to an end.
fn rows(layer: &Layer, meter: &mut Meter, effort: &Effort) -> Result<Vec<Pair>> {
    let listed = |data: Data| data.states()[0].iter().filter(|piles| piles.is_sorted()).count();
    let side = side(layer);
    let mut count = listed(sample(layer, side, &mut meter.branch(), effort)?);
    if count < side as usize && layer.arena().plain_moves().is_some() {
        count = listed(sample(layer, 16 * side, &mut meter.branch(), effort)?);
    }
    Ok(layer.queen()?.pairs(count.min(MOST_ROWS)).map_or(Vec::new(), |pairs| pairs.to_vec()))
}

impl Evaluator<'_> {
    /// The bound of the search, and the first values of these variables that give this answer.
    fn find(
        &mut self,
        places: &[usize],
        tuples: f64,
        body: &Statement,
        answer: bool,
    ) -> Result<(i64, Option<Vec<i64>>)> {
        let bound = (tuples.powf(1.0 / places.len().max(1) as f64) as i64).max(2);
        for values in places.iter().map(|_| 0..bound).multi_cartesian_product() {
            places
                .iter()
                .zip(&values)
                .for_each(|(&place, &value)| self.values[place] = value.into());
            if self.truth(body)? == Some(answer) {
                return Ok((bound, Some(values)));
            }
        }
        Ok((bound, None))
    }

    /// `None` if the data do not tell.
    fn truth(&mut self, statement: &Statement) -> Result<Option<bool>> {
        self.effort.spend(STEPS_PER_TEST)?;
        let small =
            |numbers: &[BigInt]| numbers.iter().map(BigInt::to_i64).collect::<Option<Vec<i64>>>();
        Ok(match statement {
            Statement::Chain(links) => self.decided_by(false, links, Self::comparison)?,
            Statement::Mex { definition, .. } => self.truth(definition)?,
            Statement::Member(class, numbers) => self
                .numbers(&numbers.iter().collect_vec())?
                .test(|it| self.has_class(*class, small(it)?)),
            Statement::Legal(numbers) => {
                self.numbers(&numbers.iter().collect_vec())?.test(|it| self.is_move(&small(it)?))
            }
            Statement::Not(inner) => self.truth(inner)?.map(|holds| !holds),
            Statement::All(_, parts) => self.decided_by(false, parts, Self::truth)?,
            Statement::Any(parts) => self.decided_by(true, parts, Self::truth)?,
            Statement::Implies(_, sides) => match self.truth(&sides[0])? {
                Some(false) => Some(true),
                Some(true) => self.truth(&sides[1])?,
                None => self.truth(&sides[1])?.filter(|&holds| holds),
            },
            Statement::Iff(sides) => {
                self.truth(&sides[0])?.zip(self.truth(&sides[1])?).map(|(one, other)| one == other)
            }
            Statement::Quantified(quantifier, places, body) => {
                let settling = *quantifier == Quantifier::Exists;
                self.find(places, BOUND_TUPLES, body, settling)?.1.map(|_| settling)
            }
        })
    }

    fn has_class(&self, class: Class, mut state: Vec<i64>) -> Option<bool> {
        let arena = self.layer.arena();
        if state.len() < self.layer.position().len() {
            state.push(arena.first_memory());
        }
        let is_position = !arena.is_sorted || state[..arena.piles].is_sorted();
        if !is_position || state.iter().any(|&number| number < 0) {
            return Some(false);
        }
        let is_known = state.iter().all(|&number| number < side(self.layer));
        let mut losers = self.states.iter().zip(class.losers());
        is_known
            .then(|| losers.all(|(lost, loses)| lost.binary_search(&&state[..]).is_ok() == loses))
    }

    /// The values are the piles, the amounts and perhaps the memory.
    fn is_move(&self, values: &[i64]) -> Option<bool> {
        let arena = self.layer.arena();
        let (piles, rest) = values.split_at(arena.piles);
        let (amounts, memory) = rest.split_at(arena.piles);
        let stays = piles.iter().zip(amounts).all(|(pile, amount)| amount <= pile);
        if !stays || piles.iter().chain(memory).any(|&number| number < 0) {
            return Some(false);
        }
        self.legal.holds(values).ok()
    }

    fn comparison(&mut self, comparison: &Comparison) -> Result<Option<bool>> {
        self.effort.spend(STEPS_PER_TEST)?;
        self.test(&[&comparison.left, &comparison.right], |sides| {
            Some(comparison.relation.accepts(sides[0].cmp(&sides[1])))
        })
    }

    /// `decisive` if some part is, and its opposite if all are known to be that.
    fn decided_by<Part>(
        &mut self,
        decisive: bool,
        parts: &[Part],
        truth: fn(&mut Self, &Part) -> Result<Option<bool>>,
    ) -> Result<Option<bool>> {
        let mut undecided = Some(!decisive);
        for part in parts {
            match truth(self, part)? {
                Some(holds) if holds == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => undecided = None,
            }
        }
        Ok(undecided)
    }

    fn test(
        &mut self,
        numbers: &[&Number],
        test: impl Fn(&[BigInt]) -> Option<bool>,
    ) -> Result<Option<bool>> {
        Ok(self.numbers(numbers)?.test(test))
    }

    fn numbers(&mut self, numbers: &[&Number]) -> Result<Known<Vec<BigInt>>> {
        let mut places = Vec::new();
        for number in numbers {
            number.visit(&mut |part| {
                places.extend(if let Number::Variable(v) = part { Some(v.place) } else { None })
            });
        }
        for place in places {
            match self.meaning(place)? {
                Known::Is(value) => self.values[place] = value,
                Known::Nothing => return Ok(Known::Nothing),
                Known::Beyond => return Ok(Known::Beyond),
            }
        }
        let values: Option<Vec<BigInt>> =
            numbers.iter().map(|number| number.value(&self.values)).collect::<Result<_>>()?;
        Ok(values.map_or(Known::Nothing, Known::Is))
    }

    fn meaning(&mut self, place: usize) -> Result<Known<BigInt>> {
        Ok(match &self.claim.meanings[place] {
            Meaning::Named(_) => Known::Is(self.values[place].clone()),
            Meaning::Row { coordinate, n } => self.numbers(&[n])?.and_then(|n| {
                let row = n[0].to_usize().and_then(|n| self.rows.get(n));
                let missing = if n[0].is_negative() { Known::Nothing } else { Known::Beyond };
                row.map_or(missing, |row| Known::Is([row.x, row.y][*coordinate].into()))
            }),
            Meaning::Floor { surd, .. } => {
                self.effort.spend(8 * STEPS_PER_TEST * surd.0.len())?;
                let one = Number::Constant(1);
                let numbers =
                    surd.0.iter().map(|summand| summand.1.as_ref().unwrap_or(&one)).collect_vec();
                self.numbers(&numbers)?
                    .and_then(|values| surd.floor(&values).map_or(Known::Beyond, Known::Is))
            }
            Meaning::Root { .. } => unreachable!("a root stands only in a surd"),
        })
    }
}

impl Known<Vec<BigInt>> {
    fn and_then<T>(self, next: impl FnOnce(Vec<BigInt>) -> Known<T>) -> Known<T> {
        match self {
            Known::Is(values) => next(values),
            Known::Nothing => Known::Nothing,
            Known::Beyond => Known::Beyond,
        }
    }

    fn test(self, test: impl Fn(&[BigInt]) -> Option<bool>) -> Option<bool> {
        match self {
            Known::Is(values) => test(&values),
            Known::Nothing => Some(false),
            Known::Beyond => None,
        }
    }
}
