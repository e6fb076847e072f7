//! Guesses an automaton from the points of a set within a cube of D dimensions. Nothing here is
//! trusted.
//!
//! Two tuples of prefixes are taken for one state when the same continuations of up to `depth`
//! digits lead to points. The continuations of one length are the points of one box.

use super::automaton::padded;
use super::solutions::word_counts;
use super::{Automaton, Builder, Decider, Effort, Letter, StateId, System};
use crate::Result;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

/// So many points of the sample, evenly spread, are tried on a guess before it is offered.
const SPOT_CHECKS: usize = 256;
/// What it takes to find a box's points, and to remember a state.
const STEPS_PER_SEARCH: usize = 16;
const BYTES_PER_STATE: u128 = 512;

/// All points of a set that have all coordinates below `side`, sorted.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a, const D: usize> {
    pub points: &'a [[i64; D]],
    pub side: i64,
}

pub(crate) enum Learned {
    Fits(Automaton),
    /// The guesses strayed from the data, or ran out of them. The largest had so many states.
    Fails(usize),
}

/// The digits of one number so far.
#[derive(Clone)]
struct Prefix {
    symbol: usize,
    /// The nodes of each symbol that it has passed over.
    passed: Vec<i64>,
}

struct Learner<'a, const D: usize> {
    system: &'a System,
    sample: Sample<'a, D>,
    leaves: Vec<Vec<i64>>,
    /// Under a recurrence an offset has the same digits below every symbol.
    is_positional: bool,
    effort: &'a Effort,
}

/// The first guess, by rising depth, that agrees with the sample and is not among the rejected. It
/// gives up at any limit but that of the time.
pub(crate) fn learn<const D: usize>(
    system: &System,
    sample: Sample<D>,
    is_rejected: impl Fn(&Automaton) -> bool,
    effort: &Effort,
) -> Result<Learned> {
    let leaves = system.small_leaves();
    let learner =
        Learner { system, sample, leaves, is_positional: system.factors().is_some(), effort };
    let counts = learner.counts_by_length()?;
    let mut largest = 0;
    for depth in 1..counts.len().saturating_sub(1) {
        let fitting = learner.guess(depth, &mut largest).and_then(|guess| match guess {
            Some(guess) if !is_rejected(&guess) && learner.fits(&guess, &counts)? => {
                // Past the sample, merged states may accept digits that stand for no number.
                let is_set = Decider::new(system, effort).is_set(&guess)?;
                Ok(is_set.then_some(guess))
            }
            Some(_) | None => Ok(None),
        });
        match fitting {
            Ok(Some(guess)) => return Ok(Learned::Fits(guess)),
            Ok(None) => {}
            Err(error) if effort.is_out_of_time() => return Err(error),
            Err(_) => break,
        }
    }
    Ok(Learned::Fails(largest))
}

impl<const D: usize> Sample<'_, D> {
    /// Whether an automaton from elsewhere agrees with the points, as far as a guess must.
    pub fn is_fitted_by(
        self,
        automaton: &Automaton,
        system: &System,
        effort: &Effort,
    ) -> Result<bool> {
        let learner = Learner {
            system,
            sample: self,
            leaves: system.small_leaves(),
            is_positional: false,
            effort,
        };
        learner.fits(automaton, &learner.counts_by_length()?)
    }
}

impl<const D: usize> Learner<'_, D> {
    /// Entry m counts the points whose coordinates have at most m digits, as far as the sample
    /// goes.
    fn counts_by_length(&self) -> Result<Vec<u128>> {
        let bounds = self
            .leaves
            .iter()
            .map(|leaves| leaves[0])
            .take_while(|&bound| bound <= self.sample.side);
        let bounds = bounds.collect_vec();
        let (mut counts, mut length) = (vec![0; bounds.len() + 1], 0);
        self.effort.spend(self.sample.points.len())?;
        for largest in self.sample.points.iter().filter_map(|point| point.iter().max()) {
            let is_as_long = bounds.get(length).is_none_or(|bound| largest < bound)
                && (length == 0 || *largest >= bounds[length - 1]);
            if !is_as_long {
                length = bounds.partition_point(|bound| bound <= largest);
            }
            counts[length] += 1;
        }
        counts.pop();
        (1..counts.len()).for_each(|length| counts[length] += counts[length - 1]);
        Ok(counts)
    }

    fn fits(&self, guess: &Automaton, counts: &[u128]) -> Result<bool> {
        let own = word_counts(guess, counts.len(), &mut self.effort.meter(), self.effort)?;
        if !own.iter().map(|by_state| by_state[0]).zip(counts).all(|(own, count)| own == *count) {
            return Ok(false);
        }
        let points = self.sample.points;
        let mut spots = points.iter().rev().step_by(points.len() / SPOT_CHECKS + 1);
        Ok(spots.all(|point| {
            let word = padded(&point.map(|number| self.system.digits(&number.into())));
            let end = word.into_iter().try_fold(0, |state, letter| guess.step(state, letter));
            end.is_some_and(|state| guess.is_accepting(state))
        }))
    }

    /// The automaton for one depth, unless the sample runs out.
    fn guess(&self, depth: usize, most_states: &mut usize) -> Result<Option<Automaton>> {
        let (mut builder, mut meter) = (Builder::new(D, self.effort), self.effort.meter());
        let empty = Prefix { symbol: 0, passed: vec![0; self.system.symbol_count()] };
        let mut states = vec![std::array::from_fn::<_, D, _>(|_| empty.clone())];
        let mut numbers: FxHashMap<u64, StateId> = FxHashMap::default();
        let Some(future) = self.future(&states[0], depth)? else { return Ok(None) };
        numbers.extend(future.map(|future| (future, 0)));
        while let Some(prefixes) = states.get(builder.finished()).cloned() {
            let choices = prefixes.each_ref().map(|prefix| self.continuations(prefix));
            for digits in choices
                .iter()
                .map(|choice| (0..choice.len()).map(|digit| digit as u8))
                .multi_cartesian_product()
            {
                let longer =
                    std::array::from_fn(|track| choices[track][usize::from(digits[track])].clone());
                let future = match self.future(&longer, depth)? {
                    None => return Ok(None),
                    Some(None) => continue,
                    Some(Some(future)) => future,
                };
                let target = *numbers.entry(future).or_insert(states.len() as StateId);
                if target as usize == states.len() {
                    meter.take(BYTES_PER_STATE)?;
                    states.push(longer);
                    *most_states = states.len().max(*most_states);
                }
                builder.edge(Letter::of(&digits), target)?;
            }
            let point = prefixes.map(|prefix| prefix.passed.iter().sum());
            builder.finish_state(self.sample.points.binary_search(&point).is_ok())?;
        }
        builder.minimised(self.effort).map(Some)
    }

    fn continuations(&self, prefix: &Prefix) -> Vec<Prefix> {
        let mut passed = self.system.descend(&prefix.passed);
        let next = |&symbol: &usize| {
            let longer = Prefix { symbol, passed: passed.clone() };
            passed[symbol] += 1;
            longer
        };
        self.system.children(prefix.symbol).iter().map(next).collect()
    }

    /// A hash of the continuations. The outer `None` is for want of data, the inner for no point.
    fn future(&self, prefixes: &[Prefix; D], depth: usize) -> Result<Option<Option<u64>>> {
        let (mut hasher, mut is_alive) = (FxHasher::default(), false);
        if !self.is_positional {
            prefixes.iter().for_each(|prefix| prefix.symbol.hash(&mut hasher));
        }
        // The largest box comes first, since it is the one that can leave the sample.
        for leaves in self.leaves[..=depth].iter().rev() {
            let sides = prefixes.each_ref().map(|prefix| {
                let start: i64 =
                    prefix.passed.iter().zip(leaves).map(|(count, leaves)| count * leaves).sum();
                start..start + leaves[prefix.symbol]
            });
            if sides.iter().any(|side| side.end > self.sample.side) {
                return Ok(None);
            }
            let later = &self.sample.points
                [self.sample.points.partition_point(|point| point[0] < sides[0].start)..];
            let mut seen = 0;
            for point in later.iter().take_while(|point| point[0] < sides[0].end) {
                seen += 1;
                if (1..D).all(|track| sides[track].contains(&point[track])) {
                    (0..D).for_each(|track| hasher.write_i64(point[track] - sides[track].start));
                    is_alive = true;
                }
            }
            hasher.write_i64(-1);
            self.effort.spend(STEPS_PER_SEARCH + seen / 2)?;
        }
        Ok(Some(is_alive.then(|| hasher.finish())))
    }
}
