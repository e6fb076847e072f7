//! The decision against plain enumeration.

use super::cover::mismatch;
use super::elimination::contradict;
use super::subsets::{project, project_pruned};
use super::term::Set;
use super::{Automaton, Decider, Effort, Form, Formula, Listing, Predicate, System, Var};
use crate::property::for_all;
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use proptest::prelude::*;
use std::cell::Cell;
use std::time::Duration;

const SYSTEMS: [&str; 9] = ["2", "3", "1,1", "2,1", "5,1", "2,2", "3,2", "1,1,1", "0->001;1->01"];
const X: Var = Var(0);
const Y: Var = Var(1);
/// The free variables are tried below this.
const SIDE: i64 = 14;

/// A formula whose quantifiers are bounded, so that it can be enumerated. A test has a factor for
/// x, for y and for the innermost bound variable.
#[derive(Clone, Debug)]
enum Sentence {
    Test {
        factors: [i64; 3],
        low: Option<i64>,
        high: Option<i64>,
    },
    Not(Box<Sentence>),
    Both(Box<[Sentence; 2]>),
    Either(Box<[Sentence; 2]>),
    Differ(Box<[Sentence; 2]>),
    /// At least `count` numbers up to x + `beyond` satisfy the body.
    AtLeast {
        count: usize,
        beyond: i64,
        body: Box<Sentence>,
    },
}

impl Sentence {
    fn holds(&self, values: [i64; 3]) -> bool {
        match self {
            Sentence::Test { factors, low, high } => {
                let sum: i64 =
                    factors.iter().zip(values).map(|(factor, value)| factor * value).sum();
                low.is_none_or(|low| low <= sum) && high.is_none_or(|high| sum <= high)
            }
            Sentence::Not(inner) => !inner.holds(values),
            Sentence::Both(sides) => sides[0].holds(values) && sides[1].holds(values),
            Sentence::Either(sides) => sides[0].holds(values) || sides[1].holds(values),
            Sentence::Differ(sides) => sides[0].holds(values) != sides[1].holds(values),
            Sentence::AtLeast { count, beyond, body } => {
                let [x, y, _] = values;
                (0..=x + beyond).filter(|&bound| body.holds([x, y, bound])).count() >= *count
            }
        }
    }

    /// Outside all quantifiers, the third value is 0.
    fn formula(&self, depth: u32) -> Formula {
        let both = |sides: &[Sentence; 2]| [sides[0].formula(depth), sides[1].formula(depth)];
        match self {
            Sentence::Test { factors, low, high } => {
                let third = if depth == 0 { Form::default() } else { Var(1 + depth).into() };
                let summands = [X.into(), Y.into(), third].into_iter().zip(factors);
                let sum = summands
                    .fold(Form::default(), |sum, (form, &factor)| sum + form * &factor.into());
                sum.between(low.map(BigInt::from), high.map(BigInt::from))
            }
            Sentence::Not(inner) => inner.formula(depth).negated(),
            Sentence::Both(sides) => Formula::all(both(sides)),
            Sentence::Either(sides) => Formula::any(both(sides)),
            Sentence::Differ(sides) => Formula::Differ(Box::new(both(sides))),
            Sentence::AtLeast { count, beyond, body } => {
                let bound = Var(2 + depth);
                let is_small = (Form::from(bound) - X).at_most(*beyond);
                Formula::at_least(
                    *count,
                    &[bound],
                    Formula::all([is_small, body.formula(depth + 1)]),
                )
            }
        }
    }
}

fn sentence() -> impl Strategy<Value = Sentence> {
    let test = ([-2..=2i64, -2..=2i64, -2..=2i64], -9..20i64, 0..4i64, 0..3).prop_map(
        |(factors, end, width, kind)| Sentence::Test {
            factors,
            low: (kind != 0).then_some(end),
            high: (kind != 1).then_some(end + width),
        },
    );
    test.prop_recursive(3, 6, 2, |inner| {
        let two = || [inner.clone(), inner.clone()].prop_map(Box::new);
        let at_least =
            (prop::sample::select(&[1, 1, 1, 2, 3][..]), 0..25i64, inner.clone()).prop_map(
                |(count, beyond, body)| Sentence::AtLeast { count, beyond, body: body.into() },
            );
        prop_oneof![
            1 => inner.clone().prop_map(|inner| Sentence::Not(inner.into())),
            2 => two().prop_map(Sentence::Both),
            1 => two().prop_map(Sentence::Either),
            1 => two().prop_map(Sentence::Differ),
            3 => at_least,
        ]
    })
}

fn systems() -> impl Iterator<Item = System> {
    SYSTEMS.iter().map(|text| text.parse().unwrap())
}

fn unlimited() -> Effort {
    Effort::new(Duration::MAX)
}

fn accepts(automaton: &Automaton, system: &System, numbers: &[i64]) -> bool {
    automaton.accepts(&numbers.iter().map(|&number| system.digits(&number.into())).collect_vec())
}

#[test]
fn random_formulas_agree_with_enumeration() {
    for_all(100, (sentence(), 0..SYSTEMS.len()), |(sentence, system)| {
        const STEPS: u64 = 1 << 24;
        let (system, effort) = (systems().nth(system).unwrap(), unlimited());
        let (formula, mut decider) = (sentence.formula(0), Decider::new(&system, &effort));
        let compiled = effort.within(STEPS, || decider.compile(&formula, &[X, Y]));
        prop_assume!(compiled.is_ok());
        let automaton = compiled.unwrap();
        prop_assert!(decider.is_set(&automaton).unwrap());
        for (x, y) in iproduct!(0..SIDE, 0..SIDE).chain([(0, 1_000), (100, 3), (89, 144)]) {
            prop_assert_eq!(
                accepts(&automaton, &system, &[x, y]),
                sentence.holds([x, y, 0]),
                "at {}, {}",
                x,
                y
            );
        }

        let is_small = Formula::all([X, Y].map(|variable| Form::from(variable).at_most(SIDE - 1)));
        let least = iproduct!(0..SIDE, 0..SIDE).find(|&(x, y)| sentence.holds([x, y, 0]));
        let found = decider.least_solution(&Formula::all([formula, is_small]), &[X, Y]).unwrap();
        prop_assert_eq!(found, least.map(|(x, y)| vec![x.into(), y.into()]));

        let plain = project(&automaton, 1, 1, &effort).unwrap();
        prop_assert!(project_pruned(&automaton, 1, &effort).unwrap() == plain);
        Ok(())
    });
}

#[test]
fn ranges_that_are_said_to_contradict_have_no_solution() {
    let contradictions = Cell::new(0);
    let test =
        ([-3..=3i64, -3..=3i64, -3..=3i64], -6..12i64, 0..3).prop_map(|(factors, end, kind)| {
            Sentence::Test {
                factors,
                low: (kind != 0).then_some(end),
                high: (kind != 1).then_some(end),
            }
        });
    for_all(400, prop::collection::vec(test, 2..5), |tests| {
        let formulas = tests.iter().map(|test| test.formula(1)).collect_vec();
        let ranges = formulas.iter().filter_map(|it| match it {
            Formula::Range(range) => Some(range),
            _ => None,
        });
        if contradict(&ranges.collect_vec()) {
            contradictions.set(contradictions.get() + 1);
            let mut values = iproduct!(0..SIDE, 0..SIDE, 0..SIDE).map(<[i64; 3]>::from);
            prop_assert_eq!(values.find(|&it| tests.iter().all(|test| test.holds(it))), None);
        }
        Ok(())
    });
    assert!(contradictions.get() > 20, "{contradictions:?}");
}

/// That a move leads from (x, y) to a point of a line. Each pair of factors bounds the amounts.
fn reaches_a_line(line: &Predicate, bounds: &[([i64; 2], i64, Option<i64>)]) -> Formula {
    let target = [Var(2), Var(3)];
    let amounts = [Form::from(X) - target[0], Form::from(Y) - target[1]];
    let mut parts =
        vec![line.of(&target), amounts[0].clone().at_least(1), amounts[1].clone().at_least(0)];
    for &([first, second], low, width) in bounds {
        let sum = amounts[0].clone() * &first.into() + amounts[1].clone() * &second.into();
        parts.push(sum.between(Some(low.into()), width.map(|width| (low + width).into())));
    }
    Formula::exists(&target, Formula::all(parts))
}

/// A share of one step splits each term, and ten digits make it go in stages.
#[test]
fn a_cover_finds_a_mismatch_exactly_if_there_is_one() {
    let bound = ([1..=2i64, -2..=-1i64], -3..2i64, prop::option::of(0..4i64));
    let moves = prop::collection::vec(prop::collection::vec(bound, 1..3), 1..3);
    let system = prop::sample::select(&["2", "1,1", "10"][..]);
    for_all(20, (moves, system, 1..3i64, [0..SIDE, 0..SIDE]), |(moves, system, slope, flipped)| {
        let system: System = system.parse().unwrap();
        let effort = unlimited();
        let mut decider = Decider::new(&system, &effort);
        let line = (Form::from(X) * &slope.into() - Y + Form::number(1)).is_zero();
        let line = Predicate::new("", String::new(), decider.compile(&line, &[X, Y]).unwrap());
        let union = Formula::any(moves.iter().map(|bounds| reaches_a_line(&line, bounds)));
        let is_flipped = [X, Y]
            .into_iter()
            .zip(flipped)
            .map(|(it, at)| (Form::from(it) - Form::number(at)).is_zero());
        let changed = union.clone().differs_from(Formula::all(is_flipped));
        let flipped = flipped.map(BigInt::from).to_vec();
        for (set, expected) in [(&union, None), (&changed, Some(flipped))] {
            let compiled =
                effort.within(1 << 23, || decider.compile(&set.clone().negated(), &[X, Y]));
            prop_assume!(compiled.is_ok());
            let set = Set { automaton: compiled.unwrap(), variables: vec![X, Y] };
            let terms = decider.terms(&union).unwrap();
            prop_assert_eq!(mismatch(&mut decider, set, terms, 1).unwrap(), expected);
        }
        Ok(())
    });
}

#[test]
fn digits_are_greedy_and_read_back() {
    let digits = |system: &str, number: i64| {
        system.parse::<System>().unwrap().digits(&number.into()).iter().join("")
    };
    // 100 = 89 + 8 + 3 = 99 + 1, and the weights of `2,1` are 1, 3, 7, 17, 41, 99.
    assert_eq!(
        [digits("1,1", 100), digits("2,1", 100), digits("2", 100)],
        ["1000010100", "100001", "1100100"]
    );
    for system in systems() {
        let words = (0..500).map(|number| system.digits(&number.into())).collect_vec();
        assert!(words.iter().tuple_windows().all(|(a, b)| (a.len(), a) < (b.len(), b)), "{system}");
        let huge = BigInt::from(7).pow(900);
        assert_eq!(system.value(system.digits(&huge)), huge);
        assert_eq!(system.to_string().parse::<System>().unwrap(), system);
    }
}

#[test]
fn a_quantified_number_may_be_longer_than_the_free_ones() {
    for system in systems() {
        let (effort, far) = (unlimited(), BigInt::from(10).pow(12));
        let mut decider = Decider::new(&system, &effort);
        let is_far_above = (Form::from(Y) - X).at_least(far);
        let always = decider.compile(&Formula::exists(&[Y], is_far_above), &[X]).unwrap();
        assert!(always == decider.compile(&Formula::TRUE, &[X]).unwrap(), "{system}");

        // Exactly 101 − x numbers lie from x to 100.
        let between = Formula::all([(Form::from(Y) - X).at_least(0), Form::from(Y).at_most(100)]);
        let many = decider.compile(&Formula::at_least(99, &[Y], between), &[X]).unwrap();
        assert_eq!(
            (0..200).filter(|&x| accepts(&many, &system, &[x])).collect_vec(),
            [0, 1, 2],
            "{system}"
        );
    }
}

#[test]
fn a_relation_is_exact_for_long_numbers() {
    let (x, y) = (BigInt::from(3).pow(200), BigInt::from(5).pow(90));
    for system in systems() {
        let effort = unlimited();
        let sum = Form::from(X) * &2.into() + Y + Form::number(1_000_003) - Var(2);
        let automaton =
            Decider::new(&system, &effort).compile(&sum.is_zero(), &[X, Y, Var(2)]).unwrap();
        for error in -3..=3 {
            let digits =
                [&x, &y, &(2 * &x + &y + 1_000_003 + error)].map(|number| system.digits(number));
            assert_eq!(automaton.accepts(&digits), error == 0, "{system}");
        }
    }
}

#[test]
fn a_listing_counts_rows_by_x_and_then_y() {
    for system in systems() {
        let effort = unlimited();
        let band =
            (Form::from(Y) - Form::from(X) * &2.into()).between(Some(1.into()), Some(3.into()));
        let automaton = Decider::new(&system, &effort).compile(&band, &[X, Y]).unwrap();
        let (first, mut rows) = (3 * 10u128.pow(18), Vec::new());
        let listing = Listing::new(&system, &automaton, first + 4, &effort).unwrap().unwrap();
        listing
            .visit(first..first + 4, |x, y| {
                rows.push((x, y));
                Ok(())
            })
            .unwrap();
        let x = 10u128.pow(18);
        let expected = [(x, 2 * x + 1), (x, 2 * x + 2), (x, 2 * x + 3), (x + 1, 2 * x + 3)];
        assert_eq!(rows, expected.map(|(x, y)| (x.into(), y.into())), "{system}");
    }
}

#[test]
fn a_numeration_that_is_not_pisot_meets_the_limit() {
    let (system, effort) = ("1,3".parse::<System>().unwrap(), unlimited());
    let sum = (Form::from(X) + Y - Var(2)).is_zero();
    let outcome =
        effort.within(1 << 22, || Decider::new(&system, &effort).compile(&sum, &[X, Y, Var(2)]));
    assert!(outcome.is_err_and(|error| error.is_limit()));
}
