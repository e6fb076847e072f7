//! Turns claims into formulas. A proof trusts this file.

use super::calls::Instance;
use super::translate::{Case, FIRST_OWN, Lookup, MoveRule, Translator, joined};
use crate::automata::{self, Automaton, Builder, DigitPattern, Form, Formula, Letter};
use crate::automata::{Predicate, Real, StateId, System, Var};
use crate::condition::{Claim, Class, Comparison, Digits, Game, Machine, Meaning, Number};
use crate::condition::{Quantifier, Relation, Rounding, Statement, Surd, Tally, Variable};
use crate::sequence::Quadratic;
use crate::{Error, Result};
use itertools::Itertools;
use num_traits::ToPrimitive;
use std::cell::RefCell;

/// The proved sets that a claim or the rules may speak of.
pub(crate) trait Vocabulary {
    fn system(&self) -> &System;
    /// That these piles, and perhaps a memory after them, are of this class in a game.
    fn class(&self, class: Class, game: &Game, position: &[Var]) -> Result<Formula>;
    /// That they are a position whose Grundy value is at least this.
    fn value_from(&self, least: usize, game: &Game, position: &[Var]) -> Result<Formula>;
    /// That these piles, in any order, are a P-position of a game that the rules speak of.
    fn other_game(&self, rules: &str, piles: &[Var]) -> Result<Formula>;
    fn move_rule(&self) -> MoveRule;
    /// x = X(n) and y = Y(n).
    fn rows(&self, game: &Game) -> Result<&[Predicate]>;
    /// x = ⌊nα⌋, for each of these α.
    fn floors(&self) -> Vec<(Quadratic, &Predicate)>;
    /// x is letter n of the fixed point with these images.
    fn letters(&self, images: &[Vec<usize>]) -> Result<&Predicate>;
}

/// How an inequality with a root is stated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reals {
    AsTheyAre,
    /// Automata decide these anywhere in a claim, but the floor must be proved.
    ByFloors,
}

pub(super) struct ClaimTranslator<'a> {
    pub translator: &'a Translator<'a>,
    pub claim: &'a Claim,
    words: &'a dyn Vocabulary,
    reals: Reals,
    pub instances: RefCell<Vec<Instance>>,
}

/// The values of a definition's parameters, by their places.
pub(super) type Arguments<'a> = &'a [(usize, Form)];

/// The variable that stands for a claim's variable of this place.
pub(crate) fn variable_of(place: usize) -> Var {
    Var(FIRST_OWN + place as u32)
}

impl Translator<'_> {
    /// The values of the free variables for which a claim is false.
    pub fn violation(self, claim: &Claim, reals: Reals) -> Result<Formula> {
        self.next.set(variable_of(claim.meanings.len()).0);
        let words = self.words()?;
        let instances = RefCell::default();
        let own = ClaimTranslator { translator: &self, claim, words, reals, instances };
        own.statement(&claim.statement, false, &[])
    }
}

impl ClaimTranslator<'_> {
    pub fn statement(
        &self,
        statement: &Statement,
        answer: bool,
        given: Arguments,
    ) -> Result<Formula> {
        let ClaimTranslator { translator, words, .. } = *self;
        let lookup = |variable: Variable| self.meaning(variable, given);
        let inner = |statement: &Statement, answer: bool| self.statement(statement, answer, given);
        let each = |parts: &[Statement]| {
            parts.iter().map(|part| inner(part, answer)).collect::<Result<Vec<_>>>()
        };
        Ok(match statement {
            Statement::Chain(links) => {
                let links = links.iter().map(|link| self.comparison(link, answer, given));
                joined(answer, links.try_collect()?)
            }
            Statement::Real(_, definition) | Statement::Mex { definition, .. } => {
                inner(definition, answer)?
            }
            Statement::Sign(surd, is_at_least) => self.sign(surd, *is_at_least, answer, &lookup)?,
            Statement::Member(class, game, numbers) => {
                translator
                    .membership(numbers, answer, &lookup, &|it| words.class(*class, game, it))?
            }
            Statement::Digits(digits, numbers) => {
                let set = self.digits(digits)?;
                translator.membership(numbers, answer, &lookup, &|it| Ok(set.of(it)))?
            }
            Statement::Call(place, arguments) => {
                self.called_condition(*place, arguments, answer, &lookup)?
            }
            Statement::Legal(numbers) => {
                let rule = words.move_rule();
                let numbers =
                    numbers.iter().map(|it| translator.cases(it, &lookup)).try_collect()?;
                translator
                    .test(numbers, answer, |values| translator.is_move(&rule, answer, values))?
            }
            Statement::Not(negated) => inner(negated, !answer)?,
            Statement::All(_, parts) => joined(answer, each(parts)?),
            Statement::Any(parts) => joined(!answer, each(parts)?),
            Statement::Iff(sides) => {
                inner(&sides[0], true)?.differs_from(inner(&sides[1], !answer)?)
            }
            Statement::Implies(_, sides) => {
                joined(!answer, vec![inner(&sides[0], !answer)?, inner(&sides[1], answer)?])
            }
            Statement::Quantified(quantifier, places, body) => {
                let bound = places.iter().copied().map(variable_of).collect_vec();
                // An example settles `exists`, and a counterexample settles `forall`.
                let settling = *quantifier == Quantifier::Exists;
                Formula::exists(&bound, inner(body, settling)?).being(answer == settling)
            }
        })
    }

    fn comparison(&self, link: &Comparison, answer: bool, given: Arguments) -> Result<Formula> {
        let lookup = |variable: Variable| self.meaning(variable, given);
        let (tally, relation, other) =
            match [&link.left, &link.right].map(|it| self.claim.tally(it)) {
                [Some(tally), _] => (tally, link.relation, &link.right),
                [_, Some(tally)] => (tally, link.relation.reversed(), &link.left),
                [None, None] => return self.translator.comparison(link, answer, &lookup),
            };
        let constant = other.value::<i64>(&[])?.and_then(|value| value.to_i64());
        let constant = constant.expect("a tally stands against a small constant");
        match tally {
            Tally::Grundy(game, numbers) => {
                self.translator.membership(numbers, answer, &lookup, &|it| {
                    compared(&|least| self.words.value_from(least, game, it), relation, constant)
                })
            }
            Tally::Count(places, body) => {
                let bound = places.iter().copied().map(variable_of).collect_vec();
                let body = self.statement(body, true, given)?;
                let at_least = |least| match least {
                    0 => Ok(Formula::TRUE),
                    _ => Ok(Formula::at_least(least, &bound, body.clone())),
                };
                Ok(compared(&at_least, relation, constant)?.being(answer))
            }
        }
    }

    fn summands(&self, surd: &Surd, lookup: Lookup) -> Result<Vec<Vec<Case>>> {
        let one = Number::Constant(1);
        let numbers = surd.0.iter().map(|summand| summand.1.as_ref().unwrap_or(&one));
        numbers.map(|number| self.translator.cases(number, lookup)).collect()
    }

    fn sign(
        &self,
        surd: &Surd,
        is_at_least: bool,
        answer: bool,
        lookup: Lookup,
    ) -> Result<Formula> {
        let translator = self.translator;
        let summands = self.summands(surd, lookup)?;
        if self.reals == Reals::ByFloors {
            // A number is at least 0 exactly if its floor is.
            let floor = translator.then(summands, |values| translator.floor(surd, values))?;
            let holds =
                |floor: &[Form]| Ok(floor[0].clone().at_least(0).being(answer == is_at_least));
            return translator.test(vec![floor], answer, holds);
        }
        translator.test(summands, answer, |values| {
            let factors = surd.0.iter().map(|summand| &summand.0);
            Ok(Real::at_least_zero(factors.zip(values))?.being(answer == is_at_least))
        })
    }

    fn digits(&self, digits: &Digits) -> Result<Predicate> {
        let system = self.words.system();
        let (automaton, remark) = match digits {
            Digits::Matching(text) => {
                (DigitPattern::new(text)?.automaton(system, self.translator.effort)?, text.clone())
            }
            Digits::Accepted(machine) => (self.automaton_of(machine)?, machine.to_string()),
        };
        Ok(Predicate::new("digits", format!("The digits match {remark}"), automaton))
    }

    fn automaton_of(&self, machine: &Machine) -> Result<Automaton> {
        let system = self.words.system();
        let own: System = machine.numeration.parse()?;
        if own != *system {
            return Err(Error::OutOfReach(format!(
                "the claim's automaton reads the numeration {own}, but the proof is in {system}; \
                 try --numeration '{own}'"
            )));
        }
        let mut builder = Builder::new(2, self.translator.effort);
        for (state, transitions) in machine.transitions.iter().enumerate() {
            for (digits, target) in transitions {
                builder.edge(Letter::of(digits), *target as StateId)?;
            }
            builder.finish_state(machine.accepting.contains(&state))?;
        }
        builder.valid_in(system, self.translator.effort)
    }

    pub fn meaning(&self, variable: Variable, given: Arguments) -> Result<Vec<Case>> {
        let ClaimTranslator { translator, words, .. } = *self;
        let lookup = |variable: Variable| self.meaning(variable, given);
        let applied = |function: &Predicate, argument: &Number| {
            let argument = translator.cases(argument, &lookup)?;
            translator.then(vec![argument], |it| translator.applied(function, &it[0]))
        };
        match &self.claim.meanings[variable.place] {
            Meaning::Named(_) => {
                let own = given.iter().find(|argument| argument.0 == variable.place);
                Ok(vec![Case::of(
                    own.map_or(variable_of(variable.place).into(), |it| it.1.clone()),
                )])
            }
            Meaning::Row { game, coordinate, n } => applied(&words.rows(game)?[*coordinate], n),
            Meaning::Floor { rounding, surd, .. } => {
                let summands = self.summands(surd, &lookup)?;
                let floor = translator.then(summands, |values| translator.floor(surd, values))?;
                match rounding {
                    Rounding::Down => Ok(floor),
                    Rounding::Up => {
                        translator.then(vec![floor], |it| Ok(vec![Case::of(-it[0].clone())]))
                    }
                }
            }
            Meaning::Shift(number) => {
                let graph = automata::shift(words.system(), translator.effort)?;
                let remark = "The second number has the digits of the first, and then a 0";
                applied(&Predicate::new("shift", remark.into(), graph), number)
            }
            Meaning::Letter(word, place) => {
                let letter = applied(words.letters(&word.images)?, place)?;
                translator.then(vec![letter], |letter| Ok(coded(&letter[0], &word.codes)))
            }
            Meaning::Call(place, arguments) => self.called_number(*place, arguments, &lookup),
            Meaning::Root { .. } => unreachable!("a root stands only in a surd"),
            Meaning::Tally(_) => unreachable!("a tally stands only against a constant"),
        }
    }
}

/// That a number from 0 on stands in a relation to a constant, given when it is at least so much.
fn compared(
    at_least: &dyn Fn(usize) -> Result<Formula>,
    relation: Relation,
    constant: i64,
) -> Result<Formula> {
    let from = |least: i64| at_least(least.max(0) as usize);
    let below = |bound: i64| Ok::<_, Error>(Formula::all([from(0)?, from(bound)?.negated()]));
    Ok(match relation {
        Relation::Less => below(constant)?,
        Relation::AtMost => below(constant + 1)?,
        Relation::AtLeast => from(constant)?,
        Relation::Greater => from(constant + 1)?,
        Relation::Equal => Formula::all([from(constant)?, below(constant + 1)?]),
        Relation::Unequal => Formula::any([below(constant)?, from(constant + 1)?]),
    })
}

/// The cases of the number that a letter stands for.
fn coded(letter: &Form, codes: &[i64]) -> Vec<Case> {
    if codes.iter().zip(0..).all(|(&code, place)| code == place) {
        return vec![Case::of(letter.clone())];
    }
    let case = |&code: &i64| {
        let places = codes.iter().positions(|&own| own == code);
        let is_it = places.map(|place| (letter.clone() - Form::number(place)).is_zero());
        Case::of(Form::number(code)).when(Formula::any(is_it))
    };
    codes.iter().unique().map(case).collect()
}
