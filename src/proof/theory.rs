//! What is proved about a game so far, and the sentences that an automaton must satisfy to join
//! that. A proof trusts this file. Searching and verifying both go through [`Theory::adopt`].

use super::layer::Layer;
use crate::Result;
use crate::automata::{Automaton, Decider, Effort, Form, Formula, Predicate, System, Var};
use crate::error::invalid;
use crate::logic::{Translator, Vocabulary};
use crate::queen::Definition;
use crate::sequence::Quadratic;
use itertools::Itertools;
use num_bigint::BigInt;
use std::sync::Arc;

/// A position, the target of a move from it, and two rows.
pub(super) const X: Var = Var(0);
pub(super) const Y: Var = Var(1);
pub(super) const U: Var = Var(2);
pub(super) const V: Var = Var(3);
pub(super) const N: Var = Var(4);
const M: Var = Var(5);
pub(super) const Z: Var = Var(6);
pub(super) const W: Var = Var(7);
pub(super) const NAMES: [&str; 8] = ["x", "y", "u", "v", "n", "m", "z", "w"];

/// The formula that the position in these variables belongs to a set.
type Membership<'a> = &'a dyn Fn(&[Var]) -> Formula;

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
}

impl Need {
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
        Theory { has_half_rows: main.is_listed_by_half(), main, system, facts: Vec::new() }
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn sets(&self, need: &Need) -> Option<&[Predicate]> {
        self.facts.iter().find(|fact| fact.need == *need).map(|fact| &fact.sets[..])
    }

    pub fn layer(&self, layer: &Layer) -> Result<&Predicate> {
        let missing =
            || invalid!("no automaton for value {} of {} is proved", layer.value(), layer.game());
        Ok(&self.sets(&Need::Layer(layer.clone())).ok_or_else(missing)?[0])
    }

    pub fn vocabulary(&self) -> Result<Vocabulary<'_>> {
        let mut floors = Vec::new();
        for fact in &self.facts {
            if let Need::Floor { a } = fact.need {
                floors.push((Quadratic::wythoff(a)?, &fact.sets[0]));
            }
        }
        let (squares, legal) = (self.layer(&self.main)?, self.main.definition().legal.clone());
        Ok(Vocabulary { squares, legal, rows: self.sets(&Need::Rows), floors })
    }

    /// Takes in minimal automata if they are what `need` says. Otherwise it tells where they fail.
    pub fn adopt(
        &mut self,
        need: Need,
        automata: &[Arc<Automaton>],
        effort: &Effort,
    ) -> Result<Option<String>> {
        let (count, tracks) = (if need == Need::Rows { 2 } else { 1 }, need.tracks());
        if automata.len() != count || automata.iter().any(|automaton| automaton.tracks() != tracks)
        {
            return Err(invalid!(
                "this part of a proof needs {count} automata that read {tracks} numbers each"
            ));
        }
        let predicate = |(automaton, place): (&Arc<Automaton>, usize)| {
            let name = match &need {
                Need::Layer(layer) if *layer == self.main => "p".into(),
                Need::Layer(_) => format!("layer{}", self.facts.len()),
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
        self.facts.push(fact);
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
            Need::Layer(layer) => {
                let strays = self.strays(layer, &|position| sets[0].of(position), effort)?;
                vec![obligation("game", layer.position(), strays)]
            }
            Need::Rows => self.row_obligations(&sets[0], &sets[1])?,
            Need::Floor { a } => floor_obligations(&sets[0], *a),
        })
    }

    /// The positions on which a set breaks the recursion that defines a layer.
    ///
    /// Moves lead to positions that come earlier by x, then y and then z, even after sorting. So
    /// one set alone has no such position, and any other first breaks the recursion where it first
    /// differs from that one.
    fn strays(&self, layer: &Layer, is_member: Membership, effort: &Effort) -> Result<Formula> {
        let Definition { legal, blockable, quorum, has_pass: _, misere } = layer.definition();
        let (position, target, translator) =
            (layer.position(), layer.target(), Translator::new(effort));
        let is_move = translator.is_move(legal, true, &layer.move_values())?;
        let has_move = Formula::exists(target, is_move.clone());
        // A set that holds an unsorted position strays there. In any other, some order of the
        // target is a member exactly when its sorted order is.
        let is_reached =
            if layer.is_sorted() { in_some_order(is_member, target) } else { is_member(target) };
        let reaches = Formula::all([is_reached, is_move]);

        // Each of these keeps a position out of the layer.
        let mut reasons = vec![Formula::at_least(*quorum as usize, target, reaches.clone())];
        if *quorum > 1 {
            let is_sure = translator.condition(blockable, false, &layer.move_values())?;
            reasons.push(Formula::exists(target, Formula::all([reaches, is_sure])));
        }
        for value in 0..layer.value() {
            reasons.push(self.layer(&layer.with_value(value))?.of(position));
        }
        if layer.can_pass() {
            reasons.push(Formula::all([
                self.layer(&layer.after_pass())?.of(position),
                has_move.clone(),
            ]));
        }
        if *misere && layer.value() == 0 {
            reasons.push(has_move.negated());
        }
        if layer.is_sorted() {
            reasons.push(is_rising(position).negated());
        }
        Ok(is_member(position).negated().differs_from(Formula::any(reasons)))
    }

    /// Positions, of which the first is the first where another layer differs from the main one.
    /// Under `sorted`, a position stands for its piles in any order.
    pub fn differences(&self, other: &Layer, effort: &Effort) -> Result<Formula> {
        let own = self.layer(&self.main)?;
        let is_own = |position: &[Var]| own.of(position);
        match (self.main.is_sorted(), other.is_sorted()) {
            (false, false) | (true, true) => self.strays(other, &is_own, effort),
            (true, false) => {
                self.strays(other, &|position| in_some_order(&is_own, position), effort)
            }
            (false, true) => {
                let is_own_and_rising =
                    |position: &[Var]| Formula::all([is_own(position), is_rising(position)]);
                let once_sorted = in_some_order(&is_own_and_rising, other.position());
                Ok(Formula::any([
                    self.strays(other, &is_own_and_rising, effort)?,
                    is_own(other.position()).differs_from(once_sorted),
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
        let side = if is_half { is_rising(&[X, Y]) } else { Formula::TRUE };
        Ok(Formula::all([self.layer(&self.main)?.of(&[X, Y]), side]))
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

fn is_rising(position: &[Var]) -> Formula {
    Formula::all(position.windows(2).map(|piles| (Form::from(piles[1]) - piles[0]).at_least(0)))
}

fn in_some_order(is_member: Membership, position: &[Var]) -> Formula {
    let orders = position.iter().copied().permutations(position.len());
    Formula::any(orders.map(|order| is_member(&order)))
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
