//! What is proved about a game so far, and the sentences that an automaton must satisfy to join
//! that. A proof trusts this file. Searching and verifying both go through [`Theory::adopt`].

use super::functions::{floor_obligations, letter_obligations, row_obligations};
use super::layer::Layer;
use super::recursion::{Membership, Recursion, in_some_order, is_rising};
use super::variables::{NAMES, X, Y};
use crate::Result;
use crate::automata::{Automaton, Decider, Effort, Form, Formula, Predicate, System, Var};
use crate::condition::Class;
use crate::error::invalid;
use crate::sequence::Quadratic;
use itertools::Itertools;
use std::sync::Arc;

/// Something that automata can be proved to be.
#[derive(Clone, PartialEq)]
pub(super) enum Need {
    Layer(Layer),
    /// x = X(n), and y = Y(n), for the squares of a layer.
    Rows(Layer),
    /// For the fixed point of the substitution with these images: x is letter n, and x is the length
    /// of the image of the first n letters.
    Letters(Vec<Vec<usize>>),
    /// x = ⌊nα⌋, for the α of `wythoff:a`.
    Floor {
        a: i64,
    },
}

#[derive(Clone)]
pub(super) struct Fact {
    pub need: Need,
    pub sets: Vec<Predicate>,
}

/// A sentence, as the tuples that would break it.
pub(super) struct Obligation {
    pub name: &'static str,
    pub variables: Vec<Var>,
    pub violation: Formula,
}

#[derive(Clone)]
pub(super) struct Theory {
    pub main: Layer,
    pub system: System,
    /// Whether X(n) and Y(n) number only the squares with x ≤ y.
    pub has_half_rows: bool,
    /// Each rests only on earlier ones.
    facts: Vec<Fact>,
    /// The piles from which play starts in the main layer, once that is proved.
    positions: Option<Arc<Automaton>>,
}

impl Need {
    /// How many automata it has.
    fn count(&self) -> usize {
        match self {
            Need::Layer(layer) => layer.phases().len(),
            Need::Rows(_) | Need::Letters(_) => 2,
            Need::Floor { .. } => 1,
        }
    }

    /// How many numbers each of its automata reads.
    pub fn tracks(&self) -> usize {
        match self {
            Need::Layer(layer) => layer.position().len(),
            Need::Rows(_) | Need::Letters(_) | Need::Floor { .. } => 2,
        }
    }
}

impl Theory {
    pub fn new(main: Layer, system: System) -> Theory {
        let has_half_rows = main.is_listed_by_half();
        Theory { has_half_rows, main, system, facts: Vec::new(), positions: None }
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn sets(&self, need: &Need) -> Option<&[Predicate]> {
        self.facts.iter().find(|fact| fact.need == *need).map(|fact| &fact.sets[..])
    }

    /// The set of each phase of a layer.
    pub fn layer(&self, layer: &Layer) -> Result<&[Predicate]> {
        self.sets(&Need::Layer(layer.clone())).ok_or_else(|| unproved(layer))
    }

    /// The automaton that reads the piles alone, and accepts the starts of the main layer.
    pub fn positions(&self) -> Result<&Arc<Automaton>> {
        self.positions.as_ref().ok_or_else(|| unproved(&self.main))
    }

    pub fn floors(&self) -> Vec<(Quadratic, &Predicate)> {
        let floors = self.facts.iter().filter_map(|fact| match fact.need {
            Need::Floor { a } => Some((Quadratic::wythoff(a).ok()?, &fact.sets[0])),
            Need::Layer(_) | Need::Rows(_) | Need::Letters(_) => None,
        });
        floors.collect()
    }

    /// What a claim about the main layer may speak of.
    pub fn vocabulary(&self) -> Recursion<'_> {
        Recursion { theory: self, layer: &self.main }
    }

    /// Takes in minimal automata if they are what `need` says. Otherwise it tells where they fail.
    pub fn adopt(
        &mut self,
        need: Need,
        automata: &[Arc<Automaton>],
        effort: &Effort,
    ) -> Result<Option<String>> {
        let count = need.count();
        let tracks = need.tracks();
        if automata.len() != count || automata.iter().any(|automaton| automaton.tracks() != tracks)
        {
            return Err(invalid!(
                "this part of a proof needs {count} automata that read {tracks} numbers each"
            ));
        }
        let predicate = |(automaton, place): (&Arc<Automaton>, usize)| {
            let (name, remark) = need.label(place, self);
            Predicate::new(&name, remark, automaton.clone())
        };
        let fact = Fact { sets: automata.iter().zip(0..).map(predicate).collect(), need };
        let mut decider = Decider::new(&self.system, effort);
        for automaton in automata {
            if !decider.is_set(automaton)? {
                return Ok(Some(
                    "it accepts digits that are not valid, or depends on leading zeros".into(),
                ));
            }
        }
        for Obligation { name, variables, violation } in self.obligations(&fact, effort)? {
            if let Some(values) = decider.some_solution(&violation, &variables)? {
                let mut at = variables
                    .iter()
                    .zip(values)
                    .map(|(v, value)| format!("{}={value}", NAMES[v.0 as usize]));
                return Ok(Some(format!("the sentence `{name}` fails at {}", at.join(" "))));
            }
        }
        let is_main = fact.need == Need::Layer(self.main.clone());
        self.facts.push(fact);
        if is_main {
            let starts = self.vocabulary().is_of(Class::P, self.main.piles())?;
            self.positions =
                Some(Decider::new(&self.system, effort).compile(&starts, self.main.piles())?);
        }
        Ok(None)
    }

    /// Takes in rows that number all listed squares, or else those with x ≤ y. A stored proof may
    /// have either, and the notes of a proof say which.
    pub fn adopt_any_rows(
        &mut self,
        automata: &[Arc<Automaton>],
        effort: &Effort,
    ) -> Result<Option<String>> {
        let need = Need::Rows(self.main.clone());
        let failure = self.adopt(need.clone(), automata, effort)?;
        if failure.is_none() || self.has_half_rows {
            return Ok(failure);
        }
        let mut by_half = Theory { has_half_rows: true, ..self.clone() };
        if by_half.adopt(need, automata, effort)?.is_some() {
            return Ok(failure);
        }
        *self = by_half;
        Ok(None)
    }

    pub fn obligations(
        &self,
        Fact { need, sets }: &Fact,
        effort: &Effort,
    ) -> Result<Vec<Obligation>> {
        Ok(match need {
            Need::Layer(layer) => self.layer_obligations(layer, sets, effort)?,
            Need::Rows(layer) => row_obligations(&sets[0], &sets[1], self.listed(layer)?),
            Need::Letters(images) => letter_obligations(&sets[0], &sets[1], images),
            Need::Floor { a } => floor_obligations(&sets[0], *a),
        })
    }

    fn layer_obligations(
        &self,
        layer: &Layer,
        sets: &[Predicate],
        effort: &Effort,
    ) -> Result<Vec<Obligation>> {
        let recursion = Recursion { theory: self, layer };
        let tests = sets.iter().map(|set| move |position: &[Var]| set.of(position)).collect_vec();
        let tests = tests.iter().map(|test| test as Membership).collect_vec();
        let mut obligations = Vec::new();
        for phase in layer.phases() {
            let strays = recursion.strays(phase, &tests, effort)?;
            obligations.push(obligation("game", &layer.position(), strays));
        }
        // Every other layer of the game rests on this one.
        if layer.value() == 0 && layer.round() == 0 {
            obligations.extend(recursion.ending(effort)?);
        }
        Ok(obligations)
    }

    /// Whether [`differences`](Theory::differences) needs no automaton for a layer itself. Its
    /// moves then lead to positions that come earlier by x, then y and so on, even after sorting.
    /// So a set first breaks its recursion where it first differs from it.
    pub fn compares_by_recursion(other: &Layer) -> bool {
        other.arena().plain_moves().is_some()
    }

    /// Positions, of which the first is the first where another layer differs from the main one.
    /// Under `sorted`, a position stands for its piles in any order.
    pub fn differences(&self, other: &Layer, effort: &Effort) -> Result<Formula> {
        let piles = other.piles();
        let recursion = Recursion { theory: self, layer: other };
        if !Theory::compares_by_recursion(other) {
            let own = self.vocabulary().holds_in_any_order(piles)?;
            return Ok(own.differs_from(recursion.holds_in_any_order(piles)?));
        }
        let sets = self.layer(&self.main)?;
        let is_own = |piles: &[Var]| {
            Formula::all(sets.iter().map(|set| self.vocabulary().starts_in(set, piles)))
        };
        let strays = |set: Membership| recursion.strays(other.phases().start, &[set], effort);
        match (self.main.is_sorted(), other.is_sorted()) {
            (false, false) | (true, true) => strays(&is_own),
            (true, false) => strays(&|piles| in_some_order(&is_own, piles)),
            (false, true) => {
                let is_own_and_rising =
                    |piles: &[Var]| Formula::all([is_own(piles), is_rising(piles)]);
                let once_sorted = in_some_order(&is_own_and_rising, piles);
                Ok(Formula::any([
                    strays(&is_own_and_rising)?,
                    is_own(piles).differs_from(once_sorted),
                ]))
            }
        }
    }

    /// Whether the rows of a layer number only the squares with x ≤ y.
    pub fn is_half(&self, layer: &Layer) -> bool {
        if *layer == self.main { self.has_half_rows } else { layer.is_listed_by_half() }
    }

    /// The squares (x, y) that the rows of a layer number. For one pile, y is 0.
    pub fn listed(&self, layer: &Layer) -> Result<Formula> {
        let recursion = Recursion { theory: self, layer };
        if layer.game().piles() == 1 {
            return Ok(Formula::all([recursion.is_of(Class::P, &[X])?, Form::from(Y).is_zero()]));
        }
        recursion.squares(self.is_half(layer))
    }

    pub fn has_floor(&self, radicands: &[i64]) -> bool {
        radicands.is_empty() || self.floors().iter().any(|floor| radicands == [floor.0.radicand()])
    }
}

fn unproved(layer: &Layer) -> crate::Error {
    invalid!("no automaton for value {} of {} is proved", layer.value(), layer.game())
}

pub(super) fn obligation(name: &'static str, variables: &[Var], violation: Formula) -> Obligation {
    Obligation { name, variables: variables.to_vec(), violation }
}
