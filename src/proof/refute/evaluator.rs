//! The truth of a claim at small numbers, as far as the data tell.

use super::known::Known;
use crate::Result;
use crate::automata::{DigitPattern, Effort};
use crate::condition::{Body, Claim, Comparison, Digits, Meaning, Number, Quantifier, Rounding};
use crate::condition::{Statement, Surd, Tally};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use std::collections::HashMap;

/// What one comparison takes of the work.
const STEPS_PER_TEST: usize = 64;
/// So many tuples of a quantifier's variables are tried.
const BOUND_TUPLES: f64 = 500.0;

/// A number or some numbers, as far as the data tell.
enum Told<T> {
    Is(T),
    /// It divides by 0, or names a row before the first.
    Nothing,
    Beyond,
}

pub(super) struct Evaluator<'a> {
    claim: &'a Claim,
    pub known: Known,
    /// By the place of each variable.
    values: Vec<BigInt>,
    patterns: HashMap<String, crate::automata::Automaton>,
    effort: &'a Effort,
}

fn small(numbers: &[BigInt]) -> Option<Vec<i64>> {
    numbers.iter().map(BigInt::to_i64).collect()
}

impl<'a> Evaluator<'a> {
    pub fn new(claim: &'a Claim, known: Known, effort: &'a Effort) -> Evaluator<'a> {
        let values = vec![BigInt::ZERO; claim.meanings.len()];
        Evaluator { claim, known, values, patterns: HashMap::new(), effort }
    }

    /// The bound of the search, and the first values of these variables that give this answer.
    pub fn find(
        &mut self,
        places: &[usize],
        tuples: f64,
        body: &Statement,
        answer: bool,
    ) -> Result<(i64, Option<Vec<i64>>)> {
        let bound = (tuples.powf(1.0 / places.len().max(1) as f64) as i64).max(2);
        for values in places.iter().map(|_| 0..bound).multi_cartesian_product() {
            if self.truth_at(places, &values, body)? == Some(answer) {
                return Ok((bound, Some(values)));
            }
        }
        Ok((bound, None))
    }

    pub fn truth_at(
        &mut self,
        places: &[usize],
        values: &[i64],
        body: &Statement,
    ) -> Result<Option<bool>> {
        places.iter().zip(values).for_each(|(&place, &value)| self.values[place] = value.into());
        self.truth(body)
    }

    /// `None` if the data do not tell.
    fn truth(&mut self, statement: &Statement) -> Result<Option<bool>> {
        self.effort.spend(STEPS_PER_TEST)?;
        Ok(match statement {
            Statement::Chain(links) => self.decided_by(false, links, Self::comparison)?,
            Statement::Real(_, definition) | Statement::Mex { definition, .. } => {
                self.truth(definition)?
            }
            Statement::Sign(surd, is_at_least) => {
                self.floor(surd)?.test(|floor| Some(floor.is_negative() != *is_at_least))
            }
            Statement::Member(class, game, numbers) => {
                self.numbers(numbers)?.test(|it| self.known.has_class(*class, game, &small(&it)?))
            }
            Statement::Legal(numbers) => {
                self.numbers(numbers)?.test(|it| self.known.is_move(&small(&it)?))
            }
            Statement::Digits(Digits::Matching(pattern), numbers) => {
                self.matches(pattern, &numbers[0])?
            }
            Statement::Digits(Digits::Accepted(_), _) => None,
            Statement::Call(place, arguments) => match self.enter(*place, arguments)? {
                Told::Is(Body::Condition(body)) => self.truth(body)?,
                other => other.test(|_| None),
            },
            Statement::Not(inner) => self.truth(inner)?.map(|holds| !holds),
            Statement::All(_, parts) => self.decided_by(false, parts, Self::truth)?,
            Statement::Any(parts) => self.decided_by(true, parts, Self::truth)?,
            Statement::Implies(_, sides) => match self.truth(&sides[0])? {
                Some(false) => Some(true),
                Some(true) => self.truth(&sides[1])?,
                None => self.truth(&sides[1])?.filter(|&holds| holds),
            },
            Statement::Iff(sides) => {
                self.truth(&sides[0])?.zip(self.truth(&sides[1])?).map(|(one, other)| one == other)
            }
            Statement::Quantified(quantifier, places, body) => {
                let settling = *quantifier == Quantifier::Exists;
                self.find(places, BOUND_TUPLES, body, settling)?.1.map(|_| settling)
            }
        })
    }

    fn matches(&mut self, pattern: &str, number: &Number) -> Result<Option<bool>> {
        let number = self.natural(number)?;
        let Some(system) = &self.known.system else { return Ok(None) };
        if !self.patterns.contains_key(pattern) {
            let automaton = DigitPattern::new(pattern)?.automaton(system, self.effort)?;
            self.patterns.insert(pattern.into(), automaton);
        }
        self.effort.spend(8 * STEPS_PER_TEST)?;
        Ok(number.test(|number| Some(self.patterns[pattern].accepts(&[system.digits(&number)]))))
    }

    /// Gives the parameters of a definition their values.
    fn enter(&mut self, place: usize, arguments: &[Number]) -> Result<Told<&'a Body>> {
        self.effort.spend(STEPS_PER_TEST)?;
        let definition = &self.claim.definitions[place];
        Ok(self.numbers(arguments)?.and_then(|values| {
            definition
                .parameters
                .iter()
                .zip(values)
                .for_each(|(&at, value)| self.values[at] = value);
            Told::Is(&definition.body)
        }))
    }

    fn comparison(&mut self, comparison: &Comparison) -> Result<Option<bool>> {
        self.effort.spend(STEPS_PER_TEST)?;
        let sides = self.numbers([&comparison.left, &comparison.right])?;
        Ok(sides.test(|sides| Some(comparison.relation.accepts(sides[0].cmp(&sides[1])))))
    }

    /// `decisive` if some part is, and its opposite if all are known to be that.
    fn decided_by<Part>(
        &mut self,
        decisive: bool,
        parts: &[Part],
        truth: fn(&mut Self, &Part) -> Result<Option<bool>>,
    ) -> Result<Option<bool>> {
        let mut undecided = Some(!decisive);
        for part in parts {
            match truth(self, part)? {
                Some(holds) if holds == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => undecided = None,
            }
        }
        Ok(undecided)
    }

    fn numbers<'n>(
        &mut self,
        numbers: impl IntoIterator<Item = &'n Number>,
    ) -> Result<Told<Vec<BigInt>>> {
        let numbers = Vec::from_iter(numbers);
        let mut places = Vec::new();
        for number in &numbers {
            number.visit(&mut |part| {
                places.extend(if let Number::Variable(v) = part { Some(v.place) } else { None })
            });
        }
        for place in places {
            match self.meaning(place)? {
                Told::Is(value) => self.values[place] = value,
                Told::Nothing => return Ok(Told::Nothing),
                Told::Beyond => return Ok(Told::Beyond),
            }
        }
        let values: Option<Vec<BigInt>> =
            numbers.iter().map(|number| number.value(&self.values)).collect::<Result<_>>()?;
        Ok(values.map_or(Told::Nothing, Told::Is))
    }

    fn number(&mut self, number: &Number) -> Result<Told<BigInt>> {
        Ok(self.numbers([number])?.and_then(|mut values| Told::Is(values.remove(0))))
    }

    /// The argument of a function that has no value below 0.
    fn natural(&mut self, number: &Number) -> Result<Told<BigInt>> {
        Ok(self
            .number(number)?
            .and_then(|it| if it.is_negative() { Told::Nothing } else { Told::Is(it) }))
    }

    fn floor(&mut self, surd: &Surd) -> Result<Told<BigInt>> {
        self.effort.spend(8 * STEPS_PER_TEST * surd.0.len())?;
        let one = Number::Constant(1);
        let values =
            self.numbers(surd.0.iter().map(|summand| summand.1.as_ref().unwrap_or(&one)))?;
        Ok(values.known(|values| surd.floor(&values)))
    }

    fn meaning(&mut self, place: usize) -> Result<Told<BigInt>> {
        Ok(match &self.claim.meanings[place] {
            Meaning::Named(_) => Told::Is(self.values[place].clone()),
            Meaning::Row { game, coordinate, n } => self.natural(n)?.known(|n| {
                let row = self.known.row(game, n.to_usize()?)?;
                Some([row.x, row.y][*coordinate].into())
            }),
            Meaning::Floor { rounding: Rounding::Down, surd, .. } => self.floor(surd)?,
            Meaning::Floor { rounding: Rounding::Up, surd, .. } => {
                self.floor(surd)?.known(|it| Some(-it))
            }
            Meaning::Shift(number) => {
                self.effort.spend(8 * STEPS_PER_TEST)?;
                self.natural(number)?.known(|number| {
                    let system = self.known.system.as_ref()?;
                    Some(system.value(system.digits(&number).into_iter().chain([0])))
                })
            }
            Meaning::Letter(word, n) => {
                self.natural(n)?.known(|n| self.known.letter(word, n.to_usize()?).map(BigInt::from))
            }
            Meaning::Call(place, arguments) => match self.enter(*place, arguments)? {
                Told::Is(Body::Number(body)) => self.number(body)?,
                other => other.known(|_| None),
            },
            Meaning::Tally(Tally::Grundy(game, numbers)) => {
                let value = self.numbers(numbers)?.known(|it| self.known.value(game, &small(&it)?));
                value.and_then(|value| value.map_or(Told::Nothing, |value| Told::Is(value.into())))
            }
            // No search of small numbers finds all tuples.
            Meaning::Tally(Tally::Count(..)) => Told::Beyond,
            Meaning::Root { .. } => unreachable!("a root stands only in a surd"),
        })
    }
}

impl<T> Told<T> {
    fn and_then<Next>(self, next: impl FnOnce(T) -> Told<Next>) -> Told<Next> {
        match self {
            Told::Is(value) => next(value),
            Told::Nothing => Told::Nothing,
            Told::Beyond => Told::Beyond,
        }
    }

    /// `next` gives `None` for what lies beyond the data.
    fn known<Next>(self, next: impl FnOnce(T) -> Option<Next>) -> Told<Next> {
        self.and_then(|value| next(value).map_or(Told::Beyond, Told::Is))
    }

    fn test(self, test: impl FnOnce(T) -> Option<bool>) -> Option<bool> {
        match self {
            Told::Is(value) => test(value),
            Told::Nothing => Some(false),
            Told::Beyond => None,
        }
    }
}
