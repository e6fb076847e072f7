//! Looks for automata to offer to a [`Theory`]. Nothing here is trusted.

mod functions;
mod numerations;

pub(super) use functions::first_rows;
pub(super) use numerations::exact_slope;

use super::goal::Goal;
use super::layer::Layer;
use super::theory::{Need, Theory, X, Y};
use crate::automata::{Automaton, Decider, Effort, Formula, Learned, Sample, System, learn};
use crate::budget::Meter;
use crate::condition::Meaning;
use crate::conjecture::grouped;
use crate::heaps::RuleSet;
use crate::{Error, Result, queen};
use std::fmt;
use std::sync::Arc;

/// The data begin with the first side, and grow by a factor until they suffice. The last side would
/// take minutes to go through, and so would more points.
const SIDES: Sides = Sides { first: 256, growth: 3, last: 1 << 28 };
const SIDES_FOR_THREE_PILES: Sides = Sides { first: 32, growth: 2, last: 1 << 12 };
const MOST_POINTS: usize = 1 << 26;
/// The steps that learning may take, and so many more for each point: in the likeliest numerations,
/// and in the others. In a wrong one it would take far longer than the data did.
const LEAST_STEPS: u64 = 1 << 17;
const STEPS_PER_POINT: [u64; 3] = [32, 16, 2];
/// What it takes to sweep a stretch of a column.
const STEPS_PER_STRETCH: usize = 8;

struct Sides {
    first: i64,
    growth: i64,
    last: i64,
}

/// What was tried in one numeration.
#[derive(Clone)]
pub(super) struct Attempt {
    layer: Layer,
    system: System,
    /// Each side of the board, with the states of the largest automaton that its data suggested.
    growth: Vec<(i64, usize)>,
    /// The automata that fitted the data and are wrong, and where the last of them fails.
    rejected: Vec<Arc<Automaton>>,
    failure: Option<String>,
}

/// Gives the numerations that the data suggest.
type Likely<'a> = &'a dyn Fn() -> Vec<System>;

pub(super) struct Search<'a> {
    pub effort: &'a Effort,
    pub attempts: Vec<Attempt>,
}

/// The positions of a layer whose piles are below `side`, as long as the meter lives. The game has
/// D piles.
pub(super) fn sample<const D: usize>(
    layer: &Layer,
    side: i64,
    meter: &mut Meter,
    effort: &Effort,
) -> Result<Vec<[i64; D]>> {
    assert_eq!(layer.game().piles(), D);
    let which = (layer.value(), layer.can_pass());
    let piles = match layer.game() {
        RuleSet::One(game) => game.layer(which, side as usize, meter, |work| effort.spend(work))?,
        RuleSet::Two(game) => {
            let tick = |work| {
                effort.hasten_reading(work);
                effort.spend(STEPS_PER_STRETCH)
            };
            queen::layer(game, which, side, meter, tick)?.into_flattened()
        }
        RuleSet::Three(game) => {
            game.layer(which, side as usize, meter, |work| effort.spend(work))?.into_flattened()
        }
    };
    let points = piles.as_chunks().0;
    meter.take(size_of_val(points) as u128)?;
    Ok(points.to_vec())
}

impl Search<'_> {
    /// A theory that holds the layer. Its first rung settles the numeration, unless one is
    /// `chosen`.
    pub fn theory(&mut self, main: &Layer, chosen: Option<&System>) -> Result<Theory> {
        let ladder = main.ladder();
        let mut theory = self.layer(&ladder[0], |likely| {
            let systems = chosen.map_or_else(likely, |system| vec![system.clone()]);
            systems.into_iter().map(|system| Theory::new(main.clone(), system)).collect()
        })?;
        self.add_layers(&mut theory, &ladder)?;
        Ok(theory)
    }

    /// Adds all that a goal speaks of.
    pub fn prepare(&mut self, theory: &mut Theory, goal: &Goal) -> Result<()> {
        match goal {
            Goal::Same(other) => {
                self.add_layers(theory, other.ladder().split_last().map_or(&[], |split| split.1))
            }
            Goal::Drift(_) => functions::add_rows(theory, self.effort),
            Goal::Claim { claim, .. } | Goal::Summary { claim, .. } => {
                claim.meanings.iter().try_for_each(|meaning| match meaning {
                    Meaning::Row { .. } => functions::add_rows(theory, self.effort),
                    Meaning::Floor { surd, .. } => {
                        functions::add_floor(theory, &surd.radicands(), self.effort)
                    }
                    Meaning::Named(_) | Meaning::Root { .. } => Ok(()),
                })
            }
        }
    }

    fn add_layers(&mut self, theory: &mut Theory, layers: &[Layer]) -> Result<()> {
        for layer in layers {
            if theory.layer(layer).is_err() {
                *theory = self.layer(layer, |_| vec![theory.clone()])?;
            }
        }
        Ok(())
    }

    /// One of the theories that `offer` gives, the likeliest first, with the layer added.
    fn layer(&mut self, layer: &Layer, offer: impl Fn(Likely) -> Vec<Theory>) -> Result<Theory> {
        match layer.game() {
            RuleSet::One(_) => self.layer_of::<1>(layer, SIDES, offer),
            RuleSet::Two(_) => self.layer_of::<2>(layer, SIDES, offer),
            RuleSet::Three(_) => self.layer_of::<3>(layer, SIDES_FOR_THREE_PILES, offer),
        }
    }

    fn layer_of<const D: usize>(
        &mut self,
        layer: &Layer,
        sides: Sides,
        offer: impl Fn(Likely) -> Vec<Theory>,
    ) -> Result<Theory> {
        let mut side = sides.first;
        loop {
            let mut meter = self.effort.meter();
            let points = sample::<D>(layer, side, &mut meter, self.effort)?;
            let sample = Sample { points: &points, side };
            for (rank, mut theory) in
                offer(&|| numerations::likely(&points)).into_iter().enumerate()
            {
                let per_point = STEPS_PER_POINT[rank.min(STEPS_PER_POINT.len() - 1)];
                let steps = per_point * (LEAST_STEPS + points.len() as u64);
                match self.attempt(&mut theory, layer, sample, steps) {
                    Ok(true) => return Ok(theory),
                    Ok(false) => {}
                    Err(Error::TooLarge(_) | Error::OutOfMemory(_)) if rank > 0 => {}
                    Err(error) => return Err(error),
                }
            }
            if side * sides.growth > sides.last
                || points.len() > MOST_POINTS / sides.growth as usize
            {
                return Err(Error::TooLittleData(format!(
                    "the positions below {} did not suffice",
                    grouped(side as u64)
                )));
            }
            side *= sides.growth;
        }
    }

    /// Whether the theory has adopted a guess from this sample.
    fn attempt<const D: usize>(
        &mut self,
        theory: &mut Theory,
        layer: &Layer,
        sample: Sample<D>,
        steps: u64,
    ) -> Result<bool> {
        let (effort, system) = (self.effort, theory.system.clone());
        let attempt = self.attempt_in(layer, &system);
        // Wide queens have too many digits to learn from, but their automaton is known.
        let mut known = if D == 2 { wythoff_squares(&system, effort)? } else { None };
        loop {
            let is_rejected =
                |guess: &Automaton| attempt.rejected.iter().any(|wrong| **wrong == *guess);
            let guess = match known.take() {
                Some(known)
                    if !is_rejected(&known) && sample.is_fitted_by(&known, &system, effort)? =>
                {
                    known
                }
                Some(_) | None => {
                    match effort.within(steps, || learn(&system, sample, is_rejected, effort))? {
                        Learned::Fits(guess) => guess.into(),
                        Learned::Fails(states) => {
                            attempt.growth.push((sample.side, states));
                            return Ok(false);
                        }
                    }
                }
            };
            let states = guess.state_count();
            attempt.failure =
                Some(format!("an automaton of {states} states fits the data, but was not decided"));
            let Some(failure) =
                theory.adopt(Need::Layer(layer.clone()), std::slice::from_ref(&guess), effort)?
            else {
                self.attempts.retain(|attempt| attempt.layer != *layer);
                return Ok(true);
            };
            attempt.failure =
                Some(format!("an automaton of {states} states fitted the data, but {failure}"));
            attempt.rejected.push(guess);
        }
    }

    fn attempt_in(&mut self, layer: &Layer, system: &System) -> &mut Attempt {
        let is_it = |attempt: &Attempt| attempt.layer == *layer && attempt.system == *system;
        let place = self.attempts.iter().position(is_it).unwrap_or_else(|| {
            let (layer, system) = (layer.clone(), system.clone());
            self.attempts.push(Attempt {
                layer,
                system,
                growth: Vec::new(),
                rejected: Vec::new(),
                failure: None,
            });
            self.attempts.len() - 1
        });
        &mut self.attempts[place]
    }
}

/// In the numeration `a,1`, a guess at the P-positions of `wythoff:a`.
pub(super) fn wythoff_squares(system: &System, effort: &Effort) -> Result<Option<Arc<Automaton>>> {
    let Some(upper) = functions::wythoff_pairs(system, effort)? else { return Ok(None) };
    let both_halves = Formula::any([upper.of(&[X, Y]), upper.of(&[Y, X])]);
    Decider::new(system, effort).compile(&both_halves, &[X, Y]).map(Some)
}

impl Attempt {
    /// Whether an automaton fitted the data, and the largest board whose data were learned from.
    pub fn reach(&self) -> (bool, i64) {
        (self.failure.is_some(), self.growth.last().map_or(0, |last| last.0))
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        write!(
            f,
            "Value {} of {}, numeration {}:",
            self.layer.value(),
            self.layer.game(),
            self.system
        )?;
        let growth = self.growth[self.growth.len().saturating_sub(SHOWN)..].iter();
        let growth = growth.map(|&(side, states)| {
            format!("{} states below {}", grouped(states as u64), grouped(side as u64))
        });
        let growth = growth.collect::<Vec<_>>().join(", ");
        let remarks: Vec<&str> = [&*growth]
            .into_iter()
            .chain(self.failure.as_deref())
            .filter(|r| !r.is_empty())
            .collect();
        write!(
            f,
            " {}.",
            if remarks.is_empty() { "no guess was finished".into() } else { remarks.join("; ") }
        )
    }
}
