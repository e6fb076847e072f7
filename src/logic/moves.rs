//! Whether a condition allows any move. It speaks of the piles, and then of what is taken from each.

use super::Translator;
use crate::automata::{Decider, Effort, Form, Formula, System, Var};
use crate::condition::{Bounds, Condition};
use crate::error::{excerpt, invalid};
use crate::{Budget, Result};
use itertools::Itertools;
use std::fmt::Display;

/// The work and the memory that a question is worth. They are fixed, since an answer must be the
/// same under every budget.
const MOST_STEPS: u64 = 1 << 26;
const MOST_BYTES: u64 = 256 << 20;
/// The moves from piles up to this size are tried first, and mostly one of them is allowed.
const SMALL_PILE: i64 = 2;

/// `None` if the condition is not linear, or the decision would take long.
pub(crate) fn allows_move(condition: &Condition, piles: usize) -> Option<bool> {
    with_effort(|effort| has_move(condition, piles, effort))
}

/// A remark on a term whose condition is shown to allow no move.
pub(crate) fn remark_if_idle(
    term: &impl Display,
    condition: &Condition,
    piles: usize,
) -> Option<String> {
    let is_idle = allows_move(condition, piles) == Some(false);
    is_idle.then(|| format!("`{}` allows no move", excerpt(&term.to_string())))
}

/// Refuses an alternative that only a negative amount satisfies. It was meant to add to a pile, and
/// would silently allow nothing.
pub(crate) fn admit_amounts(condition: &Condition, piles: usize) -> Result<()> {
    let found = with_effort(|effort| growing_part(condition, &Condition::ALWAYS, piles, effort));
    match found {
        None => Ok(()),
        Some(part) => Err(invalid!(
            "only a negative amount can satisfy `{}`, but move(…) only takes counters away; a move \
             that adds to a pile needs the term to(…), which this version does not have",
            excerpt(&part.to_string())
        )),
    }
}

fn with_effort<T>(work: impl FnOnce(&Effort) -> T) -> T {
    Budget::silent(MOST_BYTES).run(|| {
        let effort = Effort::untimed("Reading the rules");
        effort.within(MOST_STEPS, || work(&effort))
    })
}

/// The first alternative that needs a negative amount wherever its context holds too.
fn growing_part<'a>(
    part: &'a Condition,
    context: &Condition,
    piles: usize,
    effort: &Effort,
) -> Option<&'a Condition> {
    let whole = Condition::all([context.clone(), part.clone()]);
    if (0..piles).all(|pile| plainly_never_grows(&whole, piles, pile)) {
        return None;
    }
    if has_move(&whole, piles, effort) == Some(false) {
        return can_grow(&whole, piles, effort).ok()?.then_some(part);
    }
    match part {
        Condition::Chain(_) | Condition::Not(_) => None,
        Condition::Any(parts) => {
            parts.iter().find_map(|part| growing_part(part, context, piles, effort))
        }
        Condition::All(parts) => {
            let mut choices = parts.iter().filter(|part| matches!(part, Condition::Any(_)));
            let others = |choice: &Condition| {
                let others = parts.iter().filter(|part| *part != choice);
                Condition::all(others.chain([context]).cloned())
            };
            choices.find_map(|choice| growing_part(choice, &others(choice), piles, effort))
        }
    }
}

fn plainly_never_grows(condition: &Condition, piles: usize, growing: usize) -> bool {
    let mut ranges = [vec![Bounds::from(0); piles], vec![Bounds::from(i64::MIN); piles]].concat();
    ranges[piles + growing] = Bounds::new(i64::MIN, -1);
    condition.throughout(&ranges) == Some(false)
}

fn has_move(condition: &Condition, piles: usize, effort: &Effort) -> Option<bool> {
    if has_small_move(condition, piles) {
        return Some(true);
    }
    let variables = (0..2 * piles as u32).map(|place| Form::from(Var(place))).collect_vec();
    let is_move =
        Translator::new(effort).is_move(&condition.linear_hull(), true, &variables).ok()?;
    match is_satisfiable(&is_move, effort).ok()? {
        true if condition.nonlinear_part().is_some() => None,
        answer => Some(answer),
    }
}

fn has_small_move(condition: &Condition, piles: usize) -> bool {
    let mut tuples = (0..2 * piles).map(|_| (0..=SMALL_PILE).rev()).multi_cartesian_product();
    tuples.any(|values| {
        let (sizes, amounts) = values.split_at(piles);
        amounts.iter().zip(sizes).all(|(amount, size)| amount <= size)
            && amounts.iter().any(|&amount| amount > 0)
            && condition.holds(&values).unwrap_or(false)
    })
}

/// Whether the linear part of the condition holds for some step that makes a pile larger.
fn can_grow(condition: &Condition, piles: usize, effort: &Effort) -> Result<bool> {
    let sizes = (0..piles).map(|pile| Form::from(Var(pile as u32))).collect_vec();
    let amount = |pile: usize| sizes[pile].clone() - Var((piles + pile) as u32);
    let amounts = (0..piles).map(amount).collect_vec();
    let grows = Formula::any(amounts.iter().map(|amount| amount.clone().at_most(-1)));
    let values = [sizes, amounts].concat();
    let holds = Translator::new(effort).condition(&condition.linear_hull(), true, &values)?;
    is_satisfiable(&Formula::all([grows, holds]), effort)
}

fn is_satisfiable(formula: &Formula, effort: &Effort) -> Result<bool> {
    let binary = System::recurrence(&[2])?;
    Decider::new(&binary, effort).has_solution(formula)
}
