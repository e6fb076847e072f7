//! Turns linear conditions into formulas. A proof trusts this file.
//!
//! A number becomes a list of *cases*. At each point exactly one case applies, for exactly one
//! value of its helper variables. So a comparison and its negation are both a union over the cases.

use super::Vocabulary;
use crate::automata::{Effort, Form, Formula, Predicate, Var};
use crate::budget::Meter;
use crate::condition::{Comparison, Condition, Function, Number, Operator, Relation};
use crate::condition::{Special, Surd, Variable};
use crate::error::invalid;
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use std::cell::{Cell, RefCell};

/// The variables that sentences name themselves come before this one.
pub(super) const FIRST_OWN: u32 = 20;
/// Each `min`, `max`, `abs` and quotient can double the cases of a number.
const MOST_CASES: usize = 1 << 10;
/// What one formula in a case takes to copy and to keep.
const STEPS_PER_FORMULA: usize = 64;
const BYTES_PER_FORMULA: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Case {
    pub helpers: Vec<Var>,
    pub when: Vec<Formula>,
    /// `None` where the number divides by 0 or names a row before the first.
    pub value: Option<Form>,
}

/// The cases of each variable of a condition.
pub(super) type Lookup<'a> = &'a dyn Fn(Variable) -> Result<Vec<Case>>;

/// Which steps are moves.
pub(crate) struct MoveRule {
    pub piles: usize,
    pub has_memory: bool,
    /// It speaks only of steps that leave no pile below 0.
    pub legal: Condition,
    /// If not, it also speaks only of steps that take something and add nothing.
    pub grows: bool,
}

pub(crate) struct Translator<'a> {
    pub(super) next: Cell<u32>,
    words: Option<&'a dyn Vocabulary>,
    pub(super) effort: &'a Effort,
    meter: RefCell<Meter>,
}

impl Case {
    pub fn of(value: Form) -> Case {
        Case { value: Some(value), ..Case::default() }
    }

    pub fn when(mut self, formula: Formula) -> Case {
        self.when.push(formula);
        self
    }
}

fn admit_cases(count: usize) -> Result<()> {
    if count > MOST_CASES {
        return Err(Error::TooLarge(format!(
            "a comparison splits into more than {MOST_CASES} cases"
        )));
    }
    Ok(())
}

impl<'a> Translator<'a> {
    pub fn new(effort: &'a Effort) -> Translator<'a> {
        let meter = RefCell::new(effort.meter());
        Translator { next: Cell::new(FIRST_OWN), words: None, effort, meter }
    }

    /// A translator that knows these sets.
    pub fn knowing(words: &'a dyn Vocabulary, effort: &'a Effort) -> Translator<'a> {
        Translator { words: Some(words), ..Translator::new(effort) }
    }

    pub(super) fn words(&self) -> Result<&'a dyn Vocabulary> {
        self.words.ok_or_else(|| invalid!("this needs a set that is not proved"))
    }

    /// Whether a condition of the rules has this answer for these piles and amounts.
    pub fn condition(
        &self,
        condition: &Condition,
        answer: bool,
        values: &[Form],
    ) -> Result<Formula> {
        let each = |parts: &[Condition]| -> Result<Vec<Formula>> {
            parts.iter().map(|part| self.condition(part, answer, values)).collect()
        };
        let lookup = |variable: Variable| Ok(vec![Case::of(values[variable.place].clone())]);
        Ok(match condition {
            Condition::Chain(links) => joined(
                answer,
                links.iter().map(|link| self.comparison(link, answer, &lookup)).try_collect()?,
            ),
            Condition::Not(inner) => self.condition(inner, !answer, values)?,
            Condition::All(parts) => joined(answer, each(parts)?),
            Condition::Any(parts) => joined(!answer, each(parts)?),
        })
    }

    /// Whether a step has this answer to being a move. The values are the piles, the amounts, and
    /// perhaps the memory.
    pub fn is_move(&self, rule: &MoveRule, answer: bool, values: &[Form]) -> Result<Formula> {
        let (piles, amounts) = values[..2 * rule.piles].split_at(rule.piles);
        let stays = piles
            .iter()
            .zip(amounts)
            .map(|(pile, amount)| (pile.clone() - amount.clone()).at_least(0));
        let memory = values.get(2 * rule.piles).filter(|_| rule.has_memory);
        let is_state = piles.iter().filter(|_| rule.grows).chain(memory);
        let stays = Formula::all(stays.chain(is_state.map(|number| number.clone().at_least(0))));
        // The cases are told apart by the first pile that something is taken from.
        let takes_first = |first: usize| {
            Formula::all(amounts.iter().enumerate().map(|(place, amount)| {
                if place < first {
                    amount.is_zero()
                } else {
                    amount.clone().at_least(i64::from(place == first))
                }
            }))
        };
        let mut parts = vec![stays.being(answer)];
        if !rule.grows {
            parts.push(Formula::any((0..amounts.len()).map(takes_first)).being(answer));
        }
        parts.push(self.condition(&rule.legal, answer, values)?);
        Ok(joined(answer, parts))
    }

    /// Where a set has this answer for some numbers. It holds no negative number.
    pub(super) fn membership(
        &self,
        numbers: &[Number],
        answer: bool,
        lookup: Lookup,
        is_member: &dyn Fn(&[Var]) -> Result<Formula>,
    ) -> Result<Formula> {
        let named = |number: &Number| {
            self.then(vec![self.cases(number, lookup)?], |value| Ok(self.named(&value[0])))
        };
        self.test(numbers.iter().map(named).try_collect()?, answer, |named| {
            self.apart(&variables(named), |variables| Ok(is_member(variables)?.being(answer)))
        })
    }

    /// A formula of some variables, with a copy in the place of each one that comes again.
    pub(super) fn apart(
        &self,
        variables: &[Var],
        formula: impl FnOnce(&[Var]) -> Result<Formula>,
    ) -> Result<Formula> {
        let mut distinct = variables.to_vec();
        let mut copies = Vec::new();
        let mut parts = Vec::new();
        for (place, &variable) in variables.iter().enumerate() {
            if variables[..place].contains(&variable) {
                distinct[place] = self.fresh();
                copies.push(distinct[place]);
                parts.push((Form::from(variable) - distinct[place]).is_zero());
            }
        }
        parts.push(formula(&distinct)?);
        Ok(Formula::exists(&copies, Formula::all(parts)))
    }

    pub(super) fn comparison(
        &self,
        comparison: &Comparison,
        answer: bool,
        lookup: Lookup,
    ) -> Result<Formula> {
        if let Number::Special(Special::Member(rules, _), numbers) = &comparison.left {
            let is_member = |piles: &[Var]| self.words()?.other_game(rules, piles);
            return self.membership(numbers, answer, lookup, &is_member);
        }
        let sides =
            vec![self.cases(&comparison.left, lookup)?, self.cases(&comparison.right, lookup)?];
        self.test(sides, answer, |sides| {
            let gap = sides[0].clone() - sides[1].clone();
            let holds = match comparison.relation {
                Relation::Equal => gap.is_zero(),
                Relation::Unequal => gap.is_zero().negated(),
                Relation::Less => gap.at_most(-1),
                Relation::AtMost => gap.at_most(0),
                Relation::Greater => gap.at_least(1),
                Relation::AtLeast => gap.at_least(0),
            };
            Ok(holds.being(answer))
        })
    }

    /// Where a test of some numbers has this answer. `test` tells that for numbers with values, and
    /// if one has none, the test is false.
    pub(super) fn test(
        &self,
        numbers: Vec<Vec<Case>>,
        answer: bool,
        test: impl Fn(&[Form]) -> Result<Formula>,
    ) -> Result<Formula> {
        let cases =
            self.then(numbers, |values| Ok(vec![Case::of(Form::default()).when(test(values)?)]))?;
        let counted = cases.into_iter().filter(|case| case.value.is_some() || !answer);
        Ok(Formula::any(
            counted.map(|case| Formula::exists(&case.helpers, Formula::all(case.when))),
        ))
    }

    /// The cases of a function of some numbers, given its cases for each choice of their values.
    pub(super) fn then(
        &self,
        numbers: Vec<Vec<Case>>,
        function: impl Fn(&[Form]) -> Result<Vec<Case>>,
    ) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for choice in numbers.iter().multi_cartesian_product() {
            let values: Option<Vec<Form>> = choice.iter().map(|case| case.value.clone()).collect();
            for mut case in values.map_or(Ok(vec![Case::default()]), |values| function(&values))? {
                case.helpers.extend(choice.iter().flat_map(|chosen| &chosen.helpers));
                case.when.extend(choice.iter().flat_map(|chosen| chosen.when.iter().cloned()));
                self.effort.spend(STEPS_PER_FORMULA * (1 + case.when.len()))?;
                self.meter.borrow_mut().take((BYTES_PER_FORMULA * case.when.len()) as u128)?;
                if !Formula::all(case.when.clone()).is_plainly_false() {
                    cases.push(case);
                }
            }
            admit_cases(cases.len())?;
        }
        Ok(cases)
    }

    pub(super) fn cases(&self, number: &Number, lookup: Lookup) -> Result<Vec<Case>> {
        if !number.has_variable() {
            return Ok(vec![Case {
                value: number.value::<i64>(&[])?.map(Form::number),
                ..Case::default()
            }]);
        }
        let nonlinear = || invalid!("`{number}` is not linear");
        match number {
            Number::Constant(_) => unreachable!("it has no variable"),
            Number::Variable(variable) => lookup(*variable),
            Number::Negative(inner) => {
                self.then(vec![self.cases(inner, lookup)?], |v| Ok(vec![Case::of(-v[0].clone())]))
            }
            Number::Abs(inner) => self.then(vec![self.cases(inner, lookup)?], |v| {
                Ok(larger(&v[0], &-v[0].clone(), true))
            }),
            Number::Call(function @ (Function::Min | Function::Max), arguments) => {
                let mut best = self.cases(&arguments[0], lookup)?;
                for argument in &arguments[1..] {
                    let both = vec![best, self.cases(argument, lookup)?];
                    best =
                        self.then(both, |v| Ok(larger(&v[0], &v[1], *function == Function::Max)))?;
                }
                Ok(best)
            }
            Number::Special(Special::Floor(_, multiples), arguments) => {
                let one = Number::Constant(1);
                let numbers =
                    multiples.places().map(|place| place.map_or(&one, |at| &arguments[at]));
                let cases = numbers.map(|number| self.cases(number, lookup)).try_collect()?;
                self.then(cases, |values| self.floor(&multiples.surd, values))
            }
            Number::Call(Function::Gcd | Function::Xor, _) | Number::Root(_) => Err(nonlinear()),
            Number::Special(..) | Number::If(..) => Err(nonlinear()),
            Number::Operation(operator, left, right) => {
                let sides = vec![self.cases(left, lookup)?, self.cases(right, lookup)?];
                self.then(sides, |sides| {
                    self.operation(*operator, &sides[0], &sides[1]).ok_or_else(nonlinear)
                })
            }
        }
    }

    fn operation(&self, operator: Operator, left: &Form, right: &Form) -> Option<Vec<Case>> {
        let value = match operator {
            Operator::Add => left.clone() + right.clone(),
            Operator::Subtract => left.clone() - right.clone(),
            Operator::Multiply => match left.as_constant() {
                Some(factor) => right.clone() * factor,
                None => left.clone() * right.as_constant()?,
            },
            Operator::Divide => return Some(self.quotient(left, right.as_constant()?)),
            Operator::Remainder => {
                let divisor = right.as_constant()?;
                let rest = |case: Case| Case {
                    value: case.value.map(|q| left.clone() - q * divisor),
                    ..case
                };
                return Some(self.quotient(left, divisor).into_iter().map(rest).collect());
            }
            Operator::Power => return None,
        };
        Some(vec![Case::of(value)])
    }

    /// The quotient, rounded down. A variable cannot be negative, so a negative one is −1 − q.
    fn quotient(&self, dividend: &Form, divisor: &BigInt) -> Vec<Case> {
        if divisor.is_zero() {
            return vec![Case::default()];
        }
        let (dividend, divisor) = (dividend.clone() * &divisor.signum(), divisor.abs());
        if divisor.is_one() {
            return vec![Case::of(dividend)];
        }
        let helper = self.fresh();
        let case = |quotient: Form| {
            let rest = dividend.clone() - quotient.clone() * &divisor;
            Case { helpers: vec![helper], ..Case::of(quotient) }
                .when(rest.between(Some(BigInt::ZERO), Some(&divisor - 1)))
        };
        vec![case(helper.into()), case(Form::number(-1) - helper)]
    }

    /// A form as one variable. A negative form has no value so.
    pub(super) fn named(&self, form: &Form) -> Vec<Case> {
        if form.as_variable().is_some() {
            return vec![Case::of(form.clone())];
        }
        let helper = self.fresh();
        let equal = Case { helpers: vec![helper], ..Case::of(helper.into()) }
            .when((form.clone() - helper).is_zero());
        vec![equal, Case::default().when(form.clone().at_most(-1))]
    }

    /// The value of a proved function, which every number from 0 on has.
    pub(super) fn applied(&self, function: &Predicate, argument: &Form) -> Result<Vec<Case>> {
        let value = self.fresh();
        self.then(vec![self.named(argument)], |argument| {
            let case = Case { helpers: vec![value], ..Case::of(value.into()) };
            Ok(vec![case.when(function.of(&[variables(argument)[0], value]))])
        })
    }

    /// Writes the sum as (A + Bα)/r with whole A and B. Its floor is that of (A + ⌊Bα⌋)/r.
    pub(super) fn floor(&self, surd: &Surd, values: &[Form]) -> Result<Vec<Case>> {
        let radicands = surd.radicands();
        let floors = self.words.map(Vocabulary::floors).unwrap_or_default();
        let known = floors.iter().find(|(alpha, _)| radicands == [alpha.radicand()]);
        if known.is_none() && !radicands.is_empty() {
            return Err(invalid!(
                "no automaton for a floor with √{} is proved",
                radicands.iter().join(" and √")
            ));
        }
        let (zero, one) = (BigInt::ZERO, BigInt::one());
        let [alpha_p, alpha_q, alpha_r] =
            known.map_or([&zero, &one, &one], |(alpha, _)| alpha.parts());
        let (mut whole, mut multiple, mut divisor) =
            (Form::default(), Form::default(), BigInt::one());
        for ((factor, _), value) in surd.0.iter().zip(values) {
            // √d = (rα − p)/q turns the factor into (a + bα)/c.
            let [p, q, r] = factor.parts();
            let (a, b, c) = (p * alpha_q - q * alpha_p, q * alpha_r, r * alpha_q);
            let common = a.gcd(&b).gcd(&c);
            let (a, b, c) = (a / &common, b / &common, c / &common);
            let wider = divisor.lcm(&c);
            whole = whole * &(&wider / &divisor) + value.clone() * &(a * &wider / &c);
            multiple = multiple * &(&wider / &divisor) + value.clone() * &(b * &wider / &c);
            divisor = wider;
        }
        let common = whole.content().gcd(&multiple.content()).gcd(&divisor);
        let (whole, multiple, divisor) =
            (whole.divided(&common), multiple.divided(&common), divisor / common);
        let Some((_, floor)) = known else { return Ok(self.quotient(&whole, &divisor)) };

        // α is irrational, so ⌊−bα⌋ = −⌊bα⌋ − 1 for b ≥ 1.
        let is_negative = multiple.clone().at_most(-1);
        let upward =
            self.applied(floor, &multiple)?.into_iter().filter(|case| case.value.is_some());
        let downward =
            self.applied(floor, &-multiple)?.into_iter().filter(|case| case.value.is_some());
        let flipped =
            |case: Case| Case { value: case.value.map(|value| Form::number(-1) - value), ..case };
        let rounded =
            upward.chain(downward.map(|case| flipped(case).when(is_negative.clone()))).collect();
        self.then(vec![rounded], |rounded| {
            Ok(self.quotient(&(whole.clone() + rounded[0].clone()), &divisor))
        })
    }

    pub(super) fn fresh(&self) -> Var {
        Var(self.next.replace(self.next.get() + 1))
    }
}

pub(super) fn joined(needs_all: bool, parts: Vec<Formula>) -> Formula {
    if needs_all { Formula::all(parts) } else { Formula::any(parts) }
}

/// The cases of the larger of two forms, or else of the smaller.
fn larger(one: &Form, other: &Form, is_larger: bool) -> Vec<Case> {
    let is_ahead = (one.clone() - other.clone()).at_least(0);
    let (if_ahead, if_behind) = if is_larger { (one, other) } else { (other, one) };
    vec![
        Case::of(if_ahead.clone()).when(is_ahead.clone()),
        Case::of(if_behind.clone()).when(is_ahead.negated()),
    ]
}

pub(super) fn variables(forms: &[Form]) -> Vec<Var> {
    forms.iter().map(|form| form.as_variable().expect("each was given a name")).collect()
}
