//! Looks for a counterexample among small numbers, with no automaton. This can refute, never prove.

use super::goal::Goal;
use super::layer::Layer;
use super::search::sample;
use crate::Result;
use crate::automata::Effort;
use crate::budget::Meter;
use crate::condition::{Claim, Comparison, Meaning, Number, Quantifier, Statement};
use crate::conjecture::{Verdict, Witness, grouped};
use crate::heaps::RuleSet;
use crate::queen::QueenGame;
use crate::sequence::Pair;
use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// The work that the search is worth, and what one comparison takes of it.
const MOST_STEPS: u64 = 1 << 25;
const STEPS_PER_TEST: usize = 64;
/// The board on which the squares are known, and the most rows that are.
const SIDE: i64 = 512;
const SIDE_FOR_THREE_PILES: i64 = 48;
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
    positions: Vec<Vec<i64>>,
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
    if layer.game().piles() == 3 { SIDE_FOR_THREE_PILES } else { SIDE }
}

fn positions(layer: &Layer, meter: &mut Meter, effort: &Effort) -> Result<Vec<Vec<i64>>> {
    fn listed<const D: usize>(
        layer: &Layer,
        meter: &mut Meter,
        effort: &Effort,
    ) -> Result<Vec<Vec<i64>>> {
        Ok(sample::<D>(layer, side(layer), meter, effort)?.into_iter().map(Vec::from).collect())
    }
    match layer.game() {
        RuleSet::One(_) => listed::<1>(layer, meter, effort),
        RuleSet::Two(_) => listed::<2>(layer, meter, effort),
        RuleSet::Three(_) => listed::<3>(layer, meter, effort),
    }
}

fn difference(layer: &Layer, other: &Layer, meter: &mut Meter, effort: &Effort) -> Found {
    let mut unsorted = |layer: &Layer| {
        let positions = positions(layer, meter, effort)?;
        if !layer.is_sorted() {
            return Ok::<_, crate::Error>(positions);
        }
        let piles = layer.game().piles();
        let orders =
            positions.into_iter().flat_map(|sorted| sorted.into_iter().permutations(piles));
        Ok(orders.sorted().dedup().collect())
    };
    let own = unsorted(layer)?;
    let others = unsorted(other)?;
    let first = own.into_iter().merge_join_by(others, Ord::cmp).find(|entry| !entry.is_both());
    Ok(first.map(|position| (EitherOrBoth::into_left(position), side(layer))))
}

fn counterexample(layer: &Layer, claim: &Claim, meter: &mut Meter, effort: &Effort) -> Found {
    let has_rows = claim.has_rows() && layer.value() == 0;
    let rows = if has_rows { rows(layer, meter, effort)? } else { Vec::new() };
    let (positions, values) =
        (positions(layer, meter, effort)?, vec![BigInt::ZERO; claim.meanings.len()]);
    let mut evaluator = Evaluator { layer, claim, positions, rows, values, effort };
    let places = claim.free.iter().map(|free| free.0).collect_vec();
    let (bound, found) = evaluator.find(&places, FREE_TUPLES, &claim.statement, false)?;
    Ok(found.map(|values| (values, bound)))
}

/// Only as many rows are asked for as a board shows, so that the solver is sure to come to an end.
fn rows(layer: &Layer, meter: &mut Meter, effort: &Effort) -> Result<Vec<Pair>> {
    let listed = |squares: Vec<[i64; 2]>| squares.iter().filter(|[x, y]| x <= y).count();
    let mut count = listed(sample(layer, SIDE, &mut meter.branch(), effort)?);
    if count < SIDE as usize {
        count = listed(sample(layer, 16 * SIDE, &mut meter.branch(), effort)?);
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
            Statement::Member(numbers) => {
                self.numbers(&numbers.iter().collect_vec())?.test(|position| {
                    let position = small(position)?;
                    let is_known = position.iter().all(|&pile| pile < side(self.layer));
                    is_known.then(|| self.positions.binary_search(&position).is_ok())
                })
            }
            Statement::Legal(numbers) => {
                let legal = &self.layer.definition().legal;
                self.test(&numbers.iter().collect_vec(), |values| {
                    let values = small(values)?;
                    let (piles, amounts) = values.split_at(values.len() / 2);
                    let is_step = piles
                        .iter()
                        .zip(amounts)
                        .all(|(pile, amount)| (0..=*pile).contains(amount))
                        && amounts.iter().any(|&amount| amount > 0);
                    if is_step { legal.holds(&values).ok() } else { Some(false) }
                })?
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
