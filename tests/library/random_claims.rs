//! Random claims about Wythoff's game, against a count over small numbers.

use crate::proof::prover;
use crate::property::{for_all, multiplied};
use mexlab::itertools::Itertools;
use mexlab::proof::Proof;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;

/// Each variable of a random claim is kept below this, so that enumeration decides it.
const BOUND: i64 = 5;
const NAMES: [&str; 3] = ["n", "a", "b"];
const PHI: f64 = 1.618_033_988_749_895;

/// It holds the automata of the rows and of the floor, so that no claim has to find them again.
static WYTHOFF: LazyLock<Proof> =
    LazyLock::new(|| prover("wythoff").claim("X(n) = floor(n * phi)").unwrap());

#[derive(Clone, Debug)]
enum Number {
    Constant(i64),
    Variable(usize),
    Row(&'static str, usize, i64),
    Floor(usize),
    Sum(Box<Number>, &'static str, Box<Number>),
    Scaled(Box<Number>, &'static str, i64),
}

#[derive(Clone, Debug)]
enum Claim {
    Comparison(Number, &'static str, Number),
    Member(usize, Number),
    Not(Box<Claim>),
    Joined(Box<Claim>, &'static str, Box<Claim>),
    Quantified(&'static str, usize, Box<Claim>),
}

fn lower(n: i64) -> i64 {
    (n as f64 * PHI).floor() as i64
}

impl Number {
    fn value(&self, values: [i64; 3]) -> i64 {
        match self {
            Number::Constant(constant) => *constant,
            Number::Variable(place) => values[*place],
            Number::Row("X" | "x", place, shift) => lower(values[*place] + shift),
            Number::Row(_, place, shift) => lower(values[*place] + shift) + values[*place] + shift,
            Number::Floor(place) => lower(values[*place]),
            Number::Sum(left, "+", right) => left.value(values) + right.value(values),
            Number::Sum(left, _, right) => left.value(values) - right.value(values),
            Number::Scaled(inner, "*", by) => inner.value(values) * by,
            Number::Scaled(inner, "/", by) => inner.value(values).div_euclid(*by),
            Number::Scaled(inner, _, by) => inner.value(values).rem_euclid(*by),
        }
    }

    fn text(&self) -> String {
        match self {
            Number::Constant(constant) => constant.to_string(),
            Number::Variable(place) => NAMES[*place].into(),
            Number::Row(name @ ("X" | "Y"), place, shift) => {
                format!("{name}({} + {shift})", NAMES[*place])
            }
            Number::Row(name, place, 0) => format!("{name}_{}", NAMES[*place]),
            Number::Row(name, place, shift) => format!("{name}_{{{}+{shift}}}", NAMES[*place]),
            Number::Floor(place) => format!("floor({} * phi)", NAMES[*place]),
            Number::Sum(left, sign, right) => format!("({} {sign} {})", left.text(), right.text()),
            Number::Scaled(inner, sign, by) => format!("({} {sign} {by})", inner.text()),
        }
    }
}

impl Claim {
    fn holds(&self, values: [i64; 3]) -> bool {
        match self {
            Claim::Comparison(left, relation, right) => {
                let order = left.value(values).cmp(&right.value(values));
                match *relation {
                    "=" => order.is_eq(),
                    "!=" | "≠" => order.is_ne(),
                    "<" => order.is_lt(),
                    _ => order.is_ge(),
                }
            }
            Claim::Member(place, other) => {
                let piles = [values[*place], other.value(values)];
                let least = piles[0].min(piles[1]);
                least >= 0 && least == lower((piles[0] - piles[1]).abs())
            }
            Claim::Not(inner) => !inner.holds(values),
            Claim::Joined(left, joint, right) => match *joint {
                "and" => left.holds(values) && right.holds(values),
                "or" => left.holds(values) || right.holds(values),
                "implies" => !left.holds(values) || right.holds(values),
                _ => left.holds(values) == right.holds(values),
            },
            Claim::Quantified(quantifier, place, body) => {
                let mut truths = (0..BOUND).map(|value| {
                    let mut values = values;
                    values[*place] = value;
                    body.holds(values)
                });
                if *quantifier == "forall" { truths.all(|is| is) } else { truths.any(|is| is) }
            }
        }
    }

    /// With every parenthesis. The printed claim has only those that it needs.
    fn text(&self) -> String {
        match self {
            Claim::Comparison(left, relation, right) => {
                format!("{} {relation} {}", left.text(), right.text())
            }
            Claim::Member(place, other) => format!("P({}, {})", NAMES[*place], other.text()),
            Claim::Not(inner) => format!("not ({})", inner.text()),
            Claim::Joined(left, joint, right) => {
                format!("({}) {joint} ({})", left.text(), right.text())
            }
            Claim::Quantified(quantifier, place, body) => {
                let name = NAMES[*place];
                let joint = if *quantifier == "forall" { "implies" } else { "and" };
                format!("{quantifier} {name}: {name} < {BOUND} {joint} ({})", body.text())
            }
        }
    }
}

fn number() -> impl Strategy<Value = Number> + Clone {
    let place = || 0..NAMES.len();
    let row = (select(&["X", "Y", "x", "y"][..]), place(), 0..2i64);
    let leaf = prop_oneof![
        2 => (0..7i64).prop_map(Number::Constant),
        4 => place().prop_map(Number::Variable),
        2 => row.prop_map(|(name, place, shift)| Number::Row(name, place, shift)),
        1 => place().prop_map(Number::Floor),
    ];
    leaf.prop_recursive(2, 3, 2, |inner| {
        prop_oneof![
            (inner.clone(), select(&["+", "-"][..]), inner.clone())
                .prop_map(|(left, sign, right)| Number::Sum(left.into(), sign, right.into())),
            (inner, select(&["*", "/", "%"][..]), 2..4i64)
                .prop_map(|(inner, sign, by)| Number::Scaled(inner.into(), sign, by)),
        ]
    })
}

fn claim() -> impl Strategy<Value = Claim> {
    let relation = select(&["=", "!=", "≠", "<", ">=", "≥"][..]);
    let leaf = prop_oneof![
        4 => (number(), relation, number())
            .prop_map(|(left, relation, right)| Claim::Comparison(left, relation, right)),
        1 => (0..NAMES.len(), number()).prop_map(|(place, other)| Claim::Member(place, other)),
    ];
    leaf.prop_recursive(3, 5, 2, |inner| {
        let joint = select(&["and", "or", "implies", "iff"][..]);
        prop_oneof![
            1 => inner.clone().prop_map(|inner| Claim::Not(inner.into())),
            3 => (inner.clone(), joint, inner.clone())
                .prop_map(|(left, joint, right)| Claim::Joined(left.into(), joint, right.into())),
            2 => (select(&["forall", "exists"][..]), 0..NAMES.len(), inner)
                .prop_map(|(word, place, body)| Claim::Quantified(word, place, body.into())),
        ]
    })
}

#[test]
fn a_claim_gets_the_verdict_of_enumeration_and_keeps_it_when_it_is_read_back() {
    for_all(38, (claim(), [0..BOUND, 0..BOUND, 0..BOUND]), |(claim, values)| {
        let pins = NAMES.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
        let text = format!("{} implies ({})", pins.format(" and "), claim.text());
        let decided = WYTHOFF.claim(&text).unwrap();
        // A few claims tie more numbers together than an automaton can read.
        prop_assume!(!decided.to_string().contains("over the limit of 8"));
        prop_assert_eq!(decided.verdict().is_proved(), claim.holds(values), "{}", text);

        let shown = decided.theorems()[0].statement();
        let again = WYTHOFF.claim(shown).unwrap();
        prop_assert_eq!(again.verdict(), decided.verdict(), "{} is shown as {}", text, shown);
        prop_assert_eq!(again.theorems()[0].latex(), decided.theorems()[0].latex());
        Ok(())
    });
}

#[test]
fn no_text_before_a_false_claim_makes_it_proved() {
    let formulas = [
        "X(n) = floor(n*phi)",
        "yₙ = xₙ + n",
        "xₙ = ⌊nφ⌋",
        "xₙ = mex{xᵢ, yᵢ : i < n}, yₙ = xₙ + n",
        "xₙ₊₁ = xₙ + 1",
        "1 = 1",
        "(n >= 0 or n = 3)",
    ];
    let tails = [
        "",
        "",
        " for n ≥ 1",
        " for n >= 0",
        " for n < 0",
        " for n ≥ 2, from x₂ = 3",
        ", from x₀ = 0",
        ", from x₁ = 1, 3",
        " for",
        ")",
        " and (",
        ",",
        " for n ≥ 1 for n ≥ 2",
    ];
    let part = (select(formulas.to_vec()), select(tails.to_vec()));
    let falsehood = select(&["1 = 2", "Y(n) = X(n) + 5n", "yₙ = 2xₙ for n ≥ 1", "P(1, 1)"][..]);
    let read = std::cell::Cell::new(0);
    for_all(100, (prop::collection::vec(part, 1..3), falsehood), |(parts, falsehood)| {
        let before = parts.iter().map(|(formula, tail)| format!("{formula}{tail}")).join(" and ");
        for text in [format!("{before} and {falsehood}"), format!("({falsehood}) and ({before})")] {
            if let Ok(decided) = WYTHOFF.claim(&text) {
                read.set(read.get() + 1);
                prop_assert!(decided.verdict().witness().is_some(), "{}: {}", text, decided);
            }
        }
        Ok(())
    });
    assert!(read.get() > multiplied(50), "only {} texts were read", read.get());
}
