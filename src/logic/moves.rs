//! Whether a condition allows any move. It speaks of the piles, of what is taken from each, and of
//! the memory.

use super::{MoveRule, Translator};
use crate::automata::{Decider, Effort, Form, Formula, System, Var};
use crate::condition::{Bounds, Condition};
use crate::error::{excerpt, invalid};
use crate::{Budget, Result};
use itertools::Itertools;
use num_bigint::BigInt;

/// The work and the memory that a question is worth. They are fixed, since an answer must be the
/// same under every budget.
const MOST_STEPS: u64 = 1 << 26;
const MOST_BYTES: u64 = 256 << 20;
/// The formulas of a question and their tables, which no meter counts one by one.
const BYTES_BESIDE_AUTOMATA: u128 = 512 << 10;
/// The moves from piles up to this size are tried first, and mostly one of them is allowed.
const SMALL_PILE: i64 = 2;
/// At most so many of them are, since their number grows quickly with the piles.
const MOST_SMALL_MOVES: usize = 1 << 13;

/// Gives a part of a condition as it speaks of the piles, the amounts and the memory alone.
type Lowering<'a> = &'a dyn Fn(&Condition) -> Condition;

#[derive(PartialEq)]
pub(crate) struct Step {
    pub from: Vec<BigInt>,
    pub to: Vec<BigInt>,
    pub memory: BigInt,
}

/// Whether some step that takes counters and adds none satisfies a condition. `None` if that is
/// not linear, or the decision would take long.
pub(crate) fn allows_taking(condition: &Condition, piles: usize) -> Option<bool> {
    with_effort(|effort| has_move(condition, piles, effort))
}

/// Whether a condition is shown to allow no such step. This keeps to the caller's budget, so it is
/// only for saving work.
pub(crate) fn is_idle(condition: &Condition, piles: usize) -> bool {
    within_steps(|effort| {
        let mut meter = effort.meter();
        meter.take(BYTES_BESIDE_AUTOMATA).is_ok()
            && has_move(condition, piles, effort) == Some(false)
    })
}

/// The least step from any piles to any others that satisfies a condition. The outer `None` is for
/// a condition that is not of sums alone, or a decision that would take long.
pub(crate) fn find_step(condition: &Condition, piles: usize) -> Option<Option<Step>> {
    let variables = (0..=2 * piles as u32).map(Var).collect_vec();
    let least = with_effort(|effort| {
        let holds = Translator::new(effort).condition(condition, true, &step_values(piles))?;
        Decider::new(&System::recurrence(&[2])?, effort).least_solution(&holds, &variables)
    });
    Some(least.ok()?.map(|values| Step {
        from: values[..piles].to_vec(),
        to: values[piles..2 * piles].to_vec(),
        memory: values[2 * piles].clone(),
    }))
}

/// The piles, the amounts and the memory, where the variables are the piles before and after.
fn step_values(piles: usize) -> Vec<Form> {
    let mut values = (0..=2 * piles as u32).map(|place| Form::from(Var(place))).collect_vec();
    for pile in 0..piles {
        values[piles + pile] = values[pile].clone() - values[piles + pile].clone();
    }
    values
}

/// Refuses an alternative that only a negative amount satisfies. It was meant to add to a pile, and
/// would silently allow nothing.
pub(crate) fn admit_amounts(condition: &Condition, lower: Lowering, piles: usize) -> Result<()> {
    let context = &Condition::ALWAYS;
    match with_effort(|effort| growing_part(condition, context, lower, piles, effort)) {
        None => Ok(()),
        Some(part) => Err(invalid!(
            "only a negative amount can satisfy `{}`, but move(…) only takes counters away; write \
             a move that adds to a pile with to(…)",
            excerpt(&part.to_string())
        )),
    }
}

fn with_effort<T>(work: impl FnOnce(&Effort) -> T) -> T {
    Budget::silent(MOST_BYTES).run(|| within_steps(work))
}

fn within_steps<T>(work: impl FnOnce(&Effort) -> T) -> T {
    let effort = Effort::untimed("Reading the rules");
    effort.within(MOST_STEPS, || work(&effort))
}

/// The first alternative that needs a negative amount wherever its context holds too.
fn growing_part<'a>(
    part: &'a Condition,
    context: &Condition,
    lower: Lowering,
    piles: usize,
    effort: &Effort,
) -> Option<&'a Condition> {
    let whole = lower(&Condition::all([context.clone(), part.clone()]));
    if (0..piles).all(|pile| plainly_never_grows(&whole, piles, pile)) {
        return None;
    }
    if has_move(&whole, piles, effort) == Some(false) {
        return can_grow(&whole, piles, effort).ok()?.then_some(part);
    }
    match part {
        Condition::Chain(_) | Condition::Not(_) => None,
        Condition::Any(parts) => {
            parts.iter().find_map(|part| growing_part(part, context, lower, piles, effort))
        }
        Condition::All(parts) => {
            let mut choices = parts.iter().filter(|part| matches!(part, Condition::Any(_)));
            let others = |choice: &Condition| {
                let others = parts.iter().filter(|part| *part != choice);
                Condition::all(others.chain([context]).cloned())
            };
            choices.find_map(|choice| growing_part(choice, &others(choice), lower, piles, effort))
        }
    }
}

fn plainly_never_grows(condition: &Condition, piles: usize, growing: usize) -> bool {
    let mut ranges = vec![Bounds::from(0); 2 * piles + 1];
    ranges[piles..2 * piles].fill(Bounds::from(i64::MIN));
    ranges[piles + growing] = Bounds::new(i64::MIN, -1);
    condition.throughout(&ranges) == Some(false)
}

fn has_move(condition: &Condition, piles: usize, effort: &Effort) -> Option<bool> {
    if has_small_move(condition, piles) {
        return Some(true);
    }
    let variables = (0..=2 * piles as u32).map(|place| Form::from(Var(place))).collect_vec();
    let rule = MoveRule { piles, has_memory: false, legal: condition.linear_hull(), grows: false };
    let is_move = Translator::new(effort).is_move(&rule, true, &variables).ok()?;
    match is_satisfiable(&is_move, effort).ok()? {
        true if !condition.is_of_sums() => None,
        answer => Some(answer),
    }
}

fn has_small_move(condition: &Condition, piles: usize) -> bool {
    let tuples = (0..=2 * piles).map(|_| (0..=SMALL_PILE).rev()).multi_cartesian_product();
    tuples.take(MOST_SMALL_MOVES).any(|values| {
        let (sizes, amounts) = values[..2 * piles].split_at(piles);
        amounts.iter().zip(sizes).all(|(amount, size)| amount <= size)
            && amounts.iter().any(|&amount| amount > 0)
            && condition.holds(&values).unwrap_or(false)
    })
}

/// Whether the linear part of the condition holds for some step that makes a pile larger.
fn can_grow(condition: &Condition, piles: usize, effort: &Effort) -> Result<bool> {
    let values = step_values(piles);
    let grows = Formula::any(values[piles..2 * piles].iter().map(|it| it.clone().at_most(-1)));
    let holds = Translator::new(effort).condition(&condition.linear_hull(), true, &values)?;
    is_satisfiable(&Formula::all([grows, holds]), effort)
}

fn is_satisfiable(formula: &Formula, effort: &Effort) -> Result<bool> {
    let binary = System::recurrence(&[2])?;
    Decider::new(&binary, effort).has_solution(formula)
}
