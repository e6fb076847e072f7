//! The exact supremum of a sum such as x − αn over the tuples of an automaton.
//!
//! In a numeration of order two the weights are Uₘ = Aβᵐ + Bγᵐ, with −1 < γ < 0 and β > 1. Let δₘ be
//! the sum for the digits of place m. Then the whole sum is u + v, where u = AΣ δₘβᵐ and
//! v = BΣ δₘγᵐ, and one more letter turns u into βu + Aδ and v into γv + Bδ.
//!
//! The sum is bounded only if u takes finitely many values, which then join the state. The largest
//! v and −v of each state solve equations with a maximum. These contract, so they have one solution.

use super::{Automaton, Effort, Letter, StateId, System};
use crate::Result;
use crate::sequence::Quadratic;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// If u takes more values than so many for each state, and so many more, it is given up.
const VALUES_PER_STATE: usize = 4;
const SPARE_VALUES: usize = 256;
/// What the arithmetic of one transition takes.
const STEPS_PER_EDGE: usize = 1_024;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extreme {
    pub value: Quadratic,
    /// If not, the sum only comes as near to it as one likes.
    pub is_reached: bool,
}

/// One term of a maximum: the gain, plus −γ times the unknown of the source if there is one.
struct Choice {
    source: Option<usize>,
    gain: Quadratic,
}

/// Unknown 2s is the supremum of v in state s, and 2s + 1 that of −v.
struct Equations {
    discount: Quadratic,
    choices: Vec<Vec<Choice>>,
}

/// For a minimal automaton, and a factor for each track. `None` if the set is empty, or if this
/// method shows no bound.
pub(crate) fn supremum(
    system: &System,
    set: &Automaton,
    factors: &[Quadratic],
    effort: &Effort,
) -> Result<Option<Extreme>> {
    let Some([beta, gamma]) = system.roots() else { return Ok(None) };
    if factors.iter().any(|factor| factor.plus(&beta).is_err()) {
        return Ok(None);
    }
    // U₀ = 1 and U₁ = β + γ + 1 settle A and B.
    let a = times(&beta.affine(1, 1, 1), &minus(&beta, &gamma).recip()?);
    let b = a.affine(-1, 1, 1);
    let start = || vec![Choice { source: None, gain: Quadratic::integer(0) }];
    let mut equations = Equations { discount: gamma.negated(), choices: vec![start(), start()] };
    let mut states: Vec<(StateId, Quadratic)> = vec![(0, Quadratic::integer(0))];
    let mut numbers = FxHashMap::from_iter([(states[0].clone(), 0)]);
    let mut done = 0;
    while let Some((state, u)) = states.get(done).cloned() {
        if states.len() > VALUES_PER_STATE * set.states().len() + SPARE_VALUES {
            return Ok(None);
        }
        for edge in set.edges(state) {
            effort.spend(STEPS_PER_EDGE)?;
            let delta = value_of(edge.letter, factors);
            let next = (edge.target, plus(&times(&beta, &u), &times(&a, &delta)));
            let target = *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            equations.choices.resize_with(2 * states.len(), Vec::new);
            let gain = times(&b, &delta);
            let lowest = Choice { source: Some(2 * done), gain: gain.negated() };
            equations.choices[2 * target + 1].push(lowest);
            equations.choices[2 * target].push(Choice { source: Some(2 * done + 1), gain });
        }
        done += 1;
    }

    let values = equations.solve(effort)?;
    let reached = equations.reached(&values);
    let ends = states.iter().enumerate().filter(|(_, (state, _))| set.is_accepting(*state));
    let extremes = ends.map(|(number, (_, u))| Extreme {
        value: plus(u, &values[2 * number]),
        is_reached: reached[2 * number],
    });
    Ok(extremes.max_by(|one, other| {
        minus(&one.value, &other.value).sign().then(one.is_reached.cmp(&other.is_reached))
    }))
}

impl Equations {
    fn worth(&self, choice: &Choice, values: &[Quadratic]) -> Quadratic {
        let earlier = choice.source.map(|source| times(&self.discount, &values[source]));
        earlier.map_or(choice.gain.clone(), |earlier| plus(&earlier, &choice.gain))
    }

    /// By policy iteration. It ends only on values that satisfy the equations.
    fn solve(&self, effort: &Effort) -> Result<Vec<Quadratic>> {
        let mut policy = self.choices.iter().map(|choices| &choices[0]).collect_vec();
        loop {
            let values = self.values_under(&policy);
            let mut is_solved = true;
            for (unknown, choices) in self.choices.iter().enumerate() {
                effort.spend(STEPS_PER_EDGE * choices.len())?;
                let worths = choices.iter().map(|choice| (self.worth(choice, &values), choice));
                let best = worths.max_by(|one, other| minus(&one.0, &other.0).sign());
                let (worth, choice) = best.expect("each state has a way in");
                if worth != values[unknown] {
                    policy[unknown] = choice;
                    is_solved = false;
                }
            }
            if is_solved {
                return Ok(values);
            }
        }
    }

    /// With one choice for each unknown, the sources lead to the start or into a cycle.
    fn values_under(&self, policy: &[&Choice]) -> Vec<Quadratic> {
        let mut values = vec![Quadratic::integer(0); policy.len()];
        let mut is_met = vec![false; policy.len()];
        for first in 0..policy.len() {
            let mut path = Vec::new();
            let mut next = Some(first);
            while let Some(unknown) = next.filter(|&unknown| !is_met[unknown]) {
                is_met[unknown] = true;
                path.push(unknown);
                next = policy[unknown].source;
            }
            if let Some(entry) = path.iter().position(|&unknown| Some(unknown) == next) {
                values[path[entry]] = self.around(path[entry..].iter().map(|&it| policy[it]));
            }
            for &unknown in path.iter().rev() {
                values[unknown] = self.worth(policy[unknown], &values);
            }
        }
        values
    }

    /// The sum of the geometric series that goes round a cycle for ever.
    fn around<'a>(&self, cycle: impl Iterator<Item = &'a Choice>) -> Quadratic {
        let mut sum = Quadratic::integer(0);
        let mut power = Quadratic::integer(1);
        for choice in cycle {
            sum = plus(&sum, &times(&power, &choice.gain));
            power = times(&power, &self.discount);
        }
        times(&sum, &power.affine(-1, 1, 1).recip().expect("the discount is below 1"))
    }

    /// A word reaches a supremum exactly if each of its steps, from the start on, is a best choice.
    fn reached(&self, values: &[Quadratic]) -> Vec<bool> {
        let mut followers = vec![Vec::new(); values.len()];
        let mut pending = Vec::new();
        for (unknown, choices) in self.choices.iter().enumerate() {
            for choice in choices.iter().filter(|it| self.worth(it, values) == values[unknown]) {
                choice.source.map_or(&mut pending, |source| &mut followers[source]).push(unknown);
            }
        }
        let mut reached = vec![false; values.len()];
        while let Some(unknown) = pending.pop() {
            reached[unknown] = true;
            pending.append(&mut followers[unknown]);
        }
        reached
    }
}

/// The one α for which x − αn can be bounded on a set of pairs (n, x). It only proposes.
pub(crate) fn slope_of(system: &System, graph: &Automaton) -> Option<Quadratic> {
    let [beta, _] = system.roots()?;
    // Σ digit · βᵐ for n and for x, along the first word that leads to each state.
    let mut sums = vec![None; graph.states().len()];
    sums[0] = Some([0, 0].map(Quadratic::integer));
    let mut slopes = Vec::new();
    // States are numbered as a breadth-first walk meets them.
    for state in graph.states() {
        let before = sums[state as usize].clone()?;
        for edge in graph.edges(state) {
            let longer =
                |track| times(&beta, &before[track]).affine(1, edge.letter.digit(track), 1);
            let known = sums[edge.target as usize].get_or_insert_with(|| [0, 1].map(longer));
            let [of_n, of_x] = [0, 1].map(|track| minus(&longer(track), &known[track]));
            slopes.extend(of_n.recip().map(|reciprocal| times(&of_x, &reciprocal)));
        }
    }
    // Two words that meet in a state give the slope, unless only finitely many words go on from there.
    let votes = slopes.iter().counts();
    slopes.iter().max_by_key(|slope| votes[slope]).cloned()
}

/// The sum for one digit of each track.
pub(super) fn value_of(letter: Letter, factors: &[Quadratic]) -> Quadratic {
    let summands =
        factors.iter().enumerate().map(|(track, it)| it.times(&letter.digit(track).into()));
    summands.fold(Quadratic::integer(0), |sum, summand| plus(&sum, &summand))
}

const ONE_FIELD: &str = "all numbers here have the same root";

pub(super) fn plus(one: &Quadratic, other: &Quadratic) -> Quadratic {
    one.plus(other).expect(ONE_FIELD)
}

fn minus(one: &Quadratic, other: &Quadratic) -> Quadratic {
    plus(one, &other.negated())
}

pub(super) fn exceeds(one: &Quadratic, other: &Quadratic) -> bool {
    minus(one, other).sign().is_gt()
}

fn times(one: &Quadratic, other: &Quadratic) -> Quadratic {
    one.product(other).expect(ONE_FIELD)
}
