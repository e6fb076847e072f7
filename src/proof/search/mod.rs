//! Looks for automata to offer to a [`Theory`]. Nothing here is trusted.

mod functions;
mod numerations;
mod sample;

pub(super) use functions::first_rows;
pub(super) use numerations::exact_slope;
pub(super) use sample::{Data, sample, starts_below};

use super::goal::Goal;
use super::layer::Layer;
use super::theory::{Need, Theory};
use super::variables::{X, Y};
use crate::automata::{Automaton, Decider, Effort, Formula, Learned, Sample, System, learn};
use crate::condition::Subject;
use crate::conjecture::grouped;
use crate::{Error, Result};
use std::fmt;
use std::sync::Arc;

/// The data begin with the first side, and grow by a factor until they suffice. The last side would
/// take minutes to go through, and so would more points.
const SIDES: Sides = Sides { first: 256, growth: 3, last: 1 << 28 };
const SIDES_WITH_MEMORY: Sides = Sides { last: 1 << 15, ..SIDES };
const SIDES_FOR_THREE: Sides = Sides { first: 32, growth: 2, last: 1 << 12 };
const SIDES_FOR_FOUR: Sides = Sides { first: 16, growth: 2, last: 1 << 8 };
const MOST_POINTS: usize = 1 << 26;
/// The steps that learning may take, and so many more for each point: in the likeliest numerations,
/// and in the others. In a wrong one it would take far longer than the data did.
const LEAST_STEPS: u64 = 1 << 17;
const STEPS_PER_POINT: [u64; 3] = [32, 16, 2];
/// Rules that are not shown to end are searched for a cycle, with so much work.
const STEPS_FOR_A_CYCLE: u64 = 1 << 27;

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
    /// The guesses that fitted the data and are wrong, and where the last of them fails.
    rejected: Vec<Vec<Arc<Automaton>>>,
    failure: Option<String>,
}

/// Gives the numerations that the data suggest.
type Likely<'a> = &'a dyn Fn() -> Vec<System>;

pub(super) struct Search<'a> {
    pub effort: &'a Effort,
    pub attempts: Vec<Attempt>,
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
                let mut ladder = other.ladder();
                if Theory::compares_by_recursion(other) {
                    ladder.pop();
                }
                self.add_layers(theory, &ladder)?;
                add_floors(theory, other, self.effort)
            }
            Goal::Drift(_) => self.add_rows(theory),
            Goal::Claim { claim, .. } | Goal::Summary { claim, .. } => {
                claim.subjects.iter().try_for_each(|subject| self.add_subject(theory, subject))
            }
        }
    }

    pub fn add_rows(&self, theory: &mut Theory) -> Result<()> {
        functions::add_rows(theory, &theory.main.clone(), self.effort)
    }

    fn add_subject(&mut self, theory: &mut Theory, subject: &Subject) -> Result<()> {
        let effort = self.effort;
        let layer = theory.main.of_subject(subject)?;
        self.add_layers(theory, &layer.iter().flat_map(Layer::ladder).collect::<Vec<_>>())?;
        match subject {
            Subject::Positions(_) | Subject::Values(..) | Subject::Digits => Ok(()),
            Subject::Rows(_) => {
                layer.iter().try_for_each(|it| functions::add_rows(theory, it, effort))
            }
            Subject::Floor(roots) => functions::add_floor(theory, roots, effort),
            // Under other recurrences no floor has an automaton, and extremes take its place.
            Subject::Real(_)
                if theory.system.factors().is_some() && theory.system.wythoff_width().is_none() =>
            {
                Ok(())
            }
            Subject::Real(roots) => match functions::add_floor(theory, roots, effort) {
                Err(Error::OutOfReach(_)) => Ok(()),
                outcome => outcome,
            },
            Subject::Letters(word) => functions::add_letters(theory, &word.images, effort),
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
        layer.arena().admit_every_memory()?;
        self.admit_ending(layer)?;
        match layer.position().len() {
            1 => self.layer_of::<1>(layer, SIDES, offer),
            2 if layer.game().has_memory() => self.layer_of::<2>(layer, SIDES_WITH_MEMORY, offer),
            2 => self.layer_of::<2>(layer, SIDES, offer),
            3 => self.layer_of::<3>(layer, SIDES_FOR_THREE, offer),
            _ => self.layer_of::<4>(layer, SIDES_FOR_FOUR, offer),
        }
    }

    /// With no ranking, no automaton would be adopted. A cycle among small positions is an error
    /// that shows it.
    fn admit_ending(&self, layer: &Layer) -> Result<()> {
        if layer.arena().ranking.is_some() {
            return Ok(());
        }
        let effort = self.effort;
        let search = |side: i64| sample(layer, side, &mut effort.meter(), effort).map(|_| ());
        match effort.within(STEPS_FOR_A_CYCLE, || (1..=12).try_for_each(|it| search(1 << it))) {
            Err(error) if !error.is_limit() => Err(error),
            Ok(()) | Err(_) => Err(Error::OutOfReach(
                "some moves keep the total of the piles, and no order was found that they all \
                 lower, so the game is not shown to end"
                    .into(),
            )),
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
            let data = sample(layer, side, &mut meter, self.effort)?;
            let samples: Vec<Sample<D>> = data.samples();
            let points = samples[0].points;
            for (rank, mut theory) in
                offer(&|| numerations::likely(layer, points)).into_iter().enumerate()
            {
                let per_point = STEPS_PER_POINT[rank.min(STEPS_PER_POINT.len() - 1)];
                let steps = per_point * (LEAST_STEPS + points.len() as u64);
                match self.attempt(&mut theory, layer, &samples, steps) {
                    Ok(true) => return Ok(theory),
                    Ok(false) => {}
                    Err(Error::TooLarge(_) | Error::OutOfMemory(_) | Error::OutOfReach(_))
                        if rank > 0 => {}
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

    /// Whether the theory has adopted a guess from these samples, of which each phase has one.
    fn attempt<const D: usize>(
        &mut self,
        theory: &mut Theory,
        layer: &Layer,
        samples: &[Sample<D>],
        steps: u64,
    ) -> Result<bool> {
        let effort = self.effort;
        let system = theory.system.clone();
        add_floors(theory, layer, effort)?;
        let attempt = self.attempt_in(layer, &system);
        loop {
            let mut guesses = Vec::new();
            for &sample in samples {
                match attempt.guess(sample, steps, effort)? {
                    Some(guess) => guesses.push(guess),
                    None => return Ok(false),
                }
            }
            // Of two automata that fail together, either may be right, so only more data can help.
            if attempt.rejected.contains(&guesses) {
                return Ok(false);
            }
            let states: usize = guesses.iter().map(|guess| guess.state_count()).sum();
            attempt.failure =
                Some(format!("an automaton of {states} states fits the data, but was not decided"));
            let Some(failure) = theory.adopt(Need::Layer(layer.clone()), &guesses, effort)? else {
                self.attempts.retain(|attempt| attempt.layer != *layer);
                return Ok(true);
            };
            attempt.failure =
                Some(format!("an automaton of {states} states fitted the data, but {failure}"));
            attempt.rejected.push(guesses);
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

/// Adds the floors that the rules of a layer speak of.
fn add_floors(theory: &mut Theory, layer: &Layer, effort: &Effort) -> Result<()> {
    layer.radicands().iter().try_for_each(|roots| functions::add_floor(theory, roots, effort))
}

/// In the numeration `a,1`, a guess at the P-positions of `wythoff:a`.
pub(super) fn wythoff_squares(system: &System, effort: &Effort) -> Result<Option<Arc<Automaton>>> {
    let Some(upper) = functions::wythoff_pairs(system, effort)? else { return Ok(None) };
    let both_halves = Formula::any([upper.of(&[X, Y]), upper.of(&[Y, X])]);
    Decider::new(system, effort).compile(&both_halves, &[X, Y]).map(Some)
}

impl Attempt {
    /// An automaton that fits a sample, and is not known to be wrong.
    fn guess<const D: usize>(
        &mut self,
        sample: Sample<D>,
        steps: u64,
        effort: &Effort,
    ) -> Result<Option<Arc<Automaton>>> {
        let is_rejected = |guess: &Automaton| {
            self.rejected.iter().any(|wrong| matches!(&wrong[..], [wrong] if **wrong == *guess))
        };
        // Wide queens have too many digits to learn from, but their automaton is known.
        if D == 2
            && let Some(known) = wythoff_squares(&self.system, effort)?
            && !is_rejected(&known)
            && sample.is_fitted_by(&known, &self.system, effort)?
        {
            return Ok(Some(known));
        }
        Ok(match effort.within(steps, || learn(&self.system, sample, is_rejected, effort))? {
            Learned::Fits(guess) => Some(guess.into()),
            Learned::Fails(states) => {
                self.growth.push((sample.side, states));
                None
            }
        })
    }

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
