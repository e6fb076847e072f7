//! What is proved about a game so far, and the sentences that an automaton must satisfy to join
//! that. A proof trusts this file. Searching and verifying both go through [`Theory::adopt`].

use super::layer::Layer;
use super::recursion::{Membership, Recursion, in_some_order, is_rising};
use super::variables::{M, N, NAMES, U, X, Y};
use crate::Result;
use crate::automata::{Automaton, Decider, Effort, Form, Formula, Predicate, System, Var};
use crate::condition::Class;
use crate::error::invalid;
use crate::logic::Vocabulary;
use crate::sequence::Quadratic;
use itertools::Itertools;
use num_bigint::BigInt;
use std::sync::Arc;

/// Something that automata can be proved to be.
#[derive(Clone, PartialEq)]
pub(super) enum Need {
    Layer(Layer),
    /// x = X(n), and y = Y(n).
    Rows,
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
            Need::Rows => 2,
            Need::Floor { .. } => 1,
        }
    }

    /// How many numbers each of its automata reads.
    pub fn tracks(&self) -> usize {
        match self {
            Need::Layer(layer) => layer.position().len(),
            Need::Rows | Need::Floor { .. } => 2,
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
            Need::Layer(_) | Need::Rows => None,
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
            let player = if count == 2 { ["left", "right"][place] } else { "" };
            let name = match &need {
                Need::Layer(layer) if *layer == self.main => format!("p{player}"),
                Need::Layer(_) => format!("layer{}{player}", self.facts.len()),
                Need::Rows => ["rowx", "rowy"][place].into(),
                Need::Floor { a } => format!("floor{a}"),
            };
            Predicate { name, automaton: automaton.clone() }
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
            if let Some(values) = decider.least_solution(&violation, &variables)? {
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
            let starts = self.vocabulary().class(Class::P, self.main.piles())?;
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
        let failure = self.adopt(Need::Rows, automata, effort)?;
        if failure.is_none() || self.has_half_rows {
            return Ok(failure);
        }
        let mut by_half = Theory { has_half_rows: true, ..self.clone() };
        if by_half.adopt(Need::Rows, automata, effort)?.is_some() {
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
            Need::Rows => self.row_obligations(&sets[0], &sets[1])?,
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

    /// The squares (x, y) that the rows number.
    pub fn listed(&self) -> Result<Formula> {
        self.squares(self.has_half_rows)
    }

    /// All squares (x, y) of the main layer, or only those with x ≤ y.
    pub fn squares(&self, is_half: bool) -> Result<Formula> {
        self.main.queen()?;
        if !is_half {
            return self.vocabulary().holds_in_any_order(&[X, Y]);
        }
        Ok(Formula::all([self.vocabulary().class(Class::P, &[X, Y])?, is_rising(&[X, Y])]))
    }

    /// A function that rises and reaches exactly the listed squares numbers them from 0.
    fn row_obligations(&self, row_x: &Predicate, row_y: &Predicate) -> Result<Vec<Obligation>> {
        let is_higher = Formula::all([rises_by(row_x, 0), rises_by(row_y, 1)]);
        let rises = Formula::any([rises_by(row_x, 1), is_higher]);
        let mut obligations = function_obligations(row_x);
        obligations.extend(function_obligations(row_y));
        obligations.push(obligation("rising", &[N], rises.negated()));
        let has_row = Formula::exists(&[N], Formula::all([row_x.of(&[N, X]), row_y.of(&[N, Y])]));
        obligations.push(obligation("listed", &[X, Y], self.listed()?.differs_from(has_row)));
        Ok(obligations)
    }
}

fn unproved(layer: &Layer) -> crate::Error {
    invalid!("no automaton for value {} of {} is proved", layer.value(), layer.game())
}

fn obligation(name: &'static str, variables: &[Var], violation: Formula) -> Obligation {
    Obligation { name, variables: variables.to_vec(), violation }
}

/// f(n + 1) − f(n) is at least so much.
fn rises_by(graph: &Predicate, least: i64) -> Formula {
    let follows = (Form::from(M) - N - Form::number(1)).is_zero();
    let gap = (Form::from(U) - X).at_least(least);
    Formula::exists(&[M, X, U], Formula::all([graph.of(&[N, X]), graph.of(&[M, U]), follows, gap]))
}

fn function_obligations(graph: &Predicate) -> Vec<Obligation> {
    let has_two =
        Formula::all([graph.of(&[N, X]), graph.of(&[N, U]), (Form::from(U) - X).at_least(1)]);
    vec![
        obligation("total", &[N], Formula::exists(&[X], graph.of(&[N, X])).negated()),
        obligation("single", &[N], Formula::exists(&[X, U], has_two)),
    ]
}

/// If f rises from f(0) = 0, and f(n) and f(n) + an for n ≥ 1 take each positive number once, then
/// f(n) is the least number that is not yet taken. By Beatty's theorem ⌊nα⌋ is such an f, so it is
/// f.
fn floor_obligations(graph: &Predicate, a: i64) -> Vec<Obligation> {
    let is_positive = |variable: Var| Form::from(variable).at_least(1);
    let starts_late = Formula::all([graph.of(&[N, X]), Form::from(N).is_zero(), is_positive(X)]);
    let is_lower = Formula::exists(&[N], graph.of(&[N, Y]));
    let is_sum = (Form::from(N) * &BigInt::from(a) + X - Y).is_zero();
    let is_upper = Formula::exists(&[N, X], Formula::all([graph.of(&[N, X]), is_sum]));
    let is_not_once = Formula::all([is_positive(Y), is_lower.differs_from(is_upper).negated()]);
    let mut obligations = function_obligations(graph);
    obligations.push(obligation("start", &[N, X], starts_late));
    obligations.push(obligation("rising", &[N], rises_by(graph, 1).negated()));
    obligations.push(obligation("complementary", &[Y], is_not_once));
    obligations
}
