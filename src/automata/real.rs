//! Inequalities with irrational factors. In most numerations they have no automaton, but it can be
//! decided whether one holds somewhere in a set that has.

use super::extremes::{exceeds, plus, supremum, value_of};
use super::{Automaton, Effort, Form, Formula, StateId, System, Var};
use crate::sequence::Quadratic;
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use std::collections::BTreeMap;

/// A solution is looked for among numbers of up to so many digits.
const MOST_DIGITS: usize = 256;
const STEPS_PER_EDGE: usize = 1_024;

/// Σ factor · variable + constant is above 0, or unless it is strict also 0. All its numbers have
/// the same square root or none.
#[derive(Clone)]
pub(crate) struct Real {
    pub(super) factors: Vec<(Var, Quadratic)>,
    constant: Quadratic,
    is_strict: bool,
}

/// For some states, the largest sum of the words that lead there, or on from there.
type Best = BTreeMap<StateId, Quadratic>;

pub(super) fn out_of_reach() -> Error {
    Error::OutOfReach(
        "this inequality of real numbers has no automaton here, and its extremes do not decide it"
            .into(),
    )
}

impl Real {
    /// That a sum of multiples of forms is at least 0.
    pub fn at_least_zero<'a>(
        summands: impl Iterator<Item = (&'a Quadratic, &'a Form)> + Clone,
    ) -> Result<Formula> {
        let radicands = summands.clone().map(|summand| summand.0.radicand());
        if !radicands.filter(|&radicand| radicand != 1).all_equal() {
            return Err(out_of_reach());
        }
        let zero = || Quadratic::integer(0);
        let mut factors = BTreeMap::new();
        let mut constant = zero();
        for (factor, form) in summands {
            let (own_factors, own_constant) = form.parts();
            constant = plus(&constant, &factor.times(own_constant));
            for (&variable, times) in own_factors {
                let sum = factors.entry(variable).or_insert_with(zero);
                *sum = plus(sum, &factor.times(times));
            }
        }
        factors.retain(|_, factor| factor.sign().is_ne());
        if factors.is_empty() {
            return Ok(Formula::truth(constant.sign().is_ge()));
        }
        Ok(Formula::Real(Real { factors: Vec::from_iter(factors), constant, is_strict: false }))
    }

    pub(super) fn negated(self) -> Real {
        let factors = self.factors.iter().map(|(variable, factor)| (*variable, factor.negated()));
        let constant = self.constant.negated();
        Real { factors: factors.collect(), constant, is_strict: !self.is_strict }
    }

    fn holds_for(&self, sum: &Quadratic) -> bool {
        let sign = plus(sum, &self.constant).sign();
        sign.is_gt() || (sign.is_eq() && !self.is_strict)
    }

    fn factors_of(&self, tracks: &[Var]) -> Vec<Quadratic> {
        let factor = |track: &Var| {
            let own = self.factors.iter().find(|factor| factor.0 == *track);
            own.map_or(Quadratic::integer(0), |factor| factor.1.clone())
        };
        tracks.iter().map(factor).collect()
    }

    /// Whether it is shown to fail on each tuple of a set.
    pub(super) fn never_holds(
        &self,
        system: &System,
        set: &Automaton,
        tracks: &[Var],
        effort: &Effort,
    ) -> Result<bool> {
        let Some(most) = supremum(system, set, &self.factors_of(tracks), effort)? else {
            return Ok(false);
        };
        let Ok(with_constant) = most.value.plus(&self.constant) else { return Ok(false) };
        let sign = with_constant.sign();
        Ok(sign.is_lt() || (sign.is_eq() && (self.is_strict || !most.is_reached)))
    }

    /// Among the shortest words of a set that satisfy it, the least digits of the first track.
    pub(super) fn first_solution(
        &self,
        system: &System,
        set: &Automaton,
        tracks: &[Var],
        effort: &Effort,
    ) -> Result<Vec<u8>> {
        // Only under a recurrence is a digit worth the same wherever it follows.
        system.factors().ok_or_else(out_of_reach)?;
        let factors = self.factors_of(tracks);
        let accepting = set.states().filter(|&state| set.is_accepting(state));
        let mut endings: Vec<Best> =
            vec![accepting.map(|it| (it, Quadratic::integer(0))).collect()];
        let mut weights: Vec<BigInt> = Vec::new();
        while !endings[weights.len()].get(&0).is_some_and(|best| self.holds_for(best)) {
            if weights.len() == MOST_DIGITS {
                return Err(out_of_reach());
            }
            effort.spend(STEPS_PER_EDGE * set.edge_count())?;
            let weight = system.value([1].into_iter().chain(weights.iter().map(|_| 0)));
            let mut longer = Best::new();
            for state in set.states() {
                for edge in set.edges(state) {
                    let Some(rest) = endings[weights.len()].get(&edge.target) else { continue };
                    let own = value_of(edge.letter, &factors).times(&weight);
                    raise(&mut longer, state, plus(&own, rest));
                }
            }
            endings.push(longer);
            weights.push(weight);
        }

        let mut beginnings = Best::from([(0, Quadratic::integer(0))]);
        let mut digits = Vec::new();
        for (weight, endings) in weights.iter().zip(&endings).rev() {
            let after = |digit: u8| {
                let mut reached = Best::new();
                for (&state, sum) in &beginnings {
                    for edge in set.edges(state).iter().filter(|it| it.letter.digit(0) == digit) {
                        let own = value_of(edge.letter, &factors).times(weight);
                        raise(&mut reached, edge.target, plus(sum, &own));
                    }
                }
                (digit, reached)
            };
            let can_finish = |(state, sum): (&StateId, &Quadratic)| {
                endings.get(state).is_some_and(|rest| self.holds_for(&plus(sum, rest)))
            };
            let least = (0..=u8::MAX).map(after).find(|choice| choice.1.iter().any(can_finish));
            let (digit, reached) = least.expect("some word of this length satisfies it");
            digits.push(digit);
            beginnings = reached;
        }
        Ok(digits.into_iter().skip_while(|&digit| digit == 0).collect())
    }
}

fn raise(best: &mut Best, state: StateId, sum: Quadratic) {
    if best.get(&state).is_none_or(|known| exceeds(&sum, known)) {
        best.insert(state, sum);
    }
}
