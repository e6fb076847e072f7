//! The shapes that a conjecture can have: their terms and their text.

use crate::Result;
use crate::error::{invalid, named_variants};
use crate::sequence::{Beatty, MexPairs, Notation, Numeration, Pair, Substitution, Terms};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Zero};
use std::collections::VecDeque;

/// The shape of a conjecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// ⌊αn + β⌋.
    Floor,
    /// A polynomial in n.
    Polynomial,
    /// The terms repeat, perhaps rising by a constant each time.
    Periodic,
    /// A linear recurrence with whole coefficients.
    Recurrence,
    /// A substitution generates the terms or their gaps.
    Substitution,
    /// x is a mex, and y is linear in x and n.
    Mex,
    /// A description by Zeckendorf or Ostrowski digits.
    Digits,
}

named_variants!(Kind, "kind", {
    Floor => "floor", Polynomial => "polynomial", Periodic => "periodic", Recurrence => "recurrence",
    Substitution => "substitution", Mex => "mex", Digits => "digits",
});

/// Which coordinate of a pair a formula for pairs predicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coordinate {
    X,
    Y,
}

impl Coordinate {
    pub fn of(self, pair: Pair) -> i64 {
        if self == Coordinate::X { pair.x } else { pair.y }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Formula {
    Floor(Beatty),
    /// The coefficients from the constant up, over a common denominator.
    Polynomial {
        coefficients: Vec<BigInt>,
        denominator: BigInt,
    },
    Periodic {
        pattern: Vec<i64>,
        saltus: i64,
    },
    /// The factors of the last term, the one before it, and so on.
    Recurrence {
        factors: Vec<i64>,
        initial: Vec<BigInt>,
    },
    /// With a first term, the word is the gaps.
    Substitution {
        rule: Substitution,
        first: Option<i64>,
    },
    Mex {
        earlier: Vec<Pair>,
        relation: [i64; 3],
        b: i64,
        coordinate: Coordinate,
    },
    Digits {
        a: i64,
        coordinate: Coordinate,
    },
}

impl Formula {
    pub fn kind(&self) -> Kind {
        match self {
            Formula::Floor(_) => Kind::Floor,
            Formula::Polynomial { .. } => Kind::Polynomial,
            Formula::Periodic { .. } => Kind::Periodic,
            Formula::Recurrence { .. } => Kind::Recurrence,
            Formula::Substitution { .. } => Kind::Substitution,
            Formula::Mex { .. } => Kind::Mex,
            Formula::Digits { .. } => Kind::Digits,
        }
    }

    /// The terms from index `start` on. Only floors and polynomials can start anywhere; the others
    /// must be given the start with which they were fitted.
    pub fn terms(&self, start: i64, count: usize) -> Result<Terms> {
        Terms::admit(start, count)?;
        let terms = match self {
            Formula::Floor(beatty) => beatty.terms_from(start, count),
            Formula::Polynomial { coefficients, denominator } => {
                let at = |n: i64| {
                    coefficients.iter().rev().fold(BigInt::zero(), |sum, next| sum * n + next) / denominator
                };
                Terms::collect(start, count, (start..).map(at))
            }
            Formula::Periodic { pattern, saltus } => {
                let round = |round: i128| {
                    pattern.iter().map(move |&term| i128::from(term) + round * i128::from(*saltus))
                };
                Terms::collect(start, count, (0..).flat_map(round).map(BigInt::from))
            }
            Formula::Recurrence { factors, initial } => {
                let mut recent = VecDeque::from(initial.clone());
                let next = || {
                    recent.push_back(
                        recent.iter().rev().zip(factors).map(|(term, factor)| term * factor).sum(),
                    );
                    recent.pop_front()
                };
                Terms::collect(start, count, std::iter::from_fn(next))
            }
            Formula::Substitution { rule, first: None } => Ok(rule.word(count)?.with_offset(start)),
            Formula::Substitution { rule, first: Some(first) } => {
                let sums = rule
                    .word(count)?
                    .values()?
                    .iter()
                    .scan(Some(*first), |sum, &gap| {
                        std::mem::replace(sum, sum.and_then(|sum| sum.checked_add(gap)))
                    })
                    .collect();
                Terms::new(start, sums)
            }
            Formula::Mex { earlier, relation, b, coordinate } => Terms::new(
                start,
                MexPairs::after(earlier, *relation, *b).take(count).map(|pair| coordinate.of(pair)).collect(),
            ),
            Formula::Digits { a, coordinate } => {
                let system = Numeration::wythoff(*a)?;
                let rows = (1..).filter_map(|x| Some(x).zip(system.shifted_if_even(x)));
                Terms::new(start, rows.take(count).map(|(x, y)| coordinate.of(Pair { n: 0, x, y })).collect())
            }
        }?;
        if terms.len() < count { Err(invalid!("this formula's terms outgrow 64 bits")) } else { Ok(terms) }
    }

    /// The statement about the sequence called `name`.
    pub fn written(&self, name: &str, start: i64, notation: Notation) -> String {
        let term = |index: &str| subscripted(name, index, notation);
        let list = |terms: Vec<String>| {
            let shown =
                terms.iter().take(24).map(|term| term.replace('-', notation.pick("−", "-"))).join(", ");
            if terms.len() > 24 { shown + notation.pick(", …", ", \\dots") } else { shown }
        };
        let words = |text: &str| notation.pick(text.to_owned(), format!("\\text{{{text}}}"));
        let (this, first) = (term("n"), term(&start.to_string()));
        match self {
            Formula::Floor(beatty) => format!("{this} = {}", beatty.written(notation)),
            Formula::Polynomial { coefficients, denominator } => {
                let power = |exponent: usize| match exponent {
                    0 => String::new(),
                    1 => "n".into(),
                    _ => notation.pick(
                        format!("n{}", restyled(&exponent.to_string(), "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ⁺⁻")),
                        format!("n^{{{exponent}}}"),
                    ),
                };
                let sum = notation.sum(
                    coefficients.iter().enumerate().rev().map(|(at, factor)| (factor.clone(), power(at))),
                );
                if denominator.is_one() {
                    format!("{this} = {sum}")
                } else {
                    format!("{this} = ({sum})/{denominator}")
                }
            }
            Formula::Periodic { pattern, saltus } => {
                let later = notation.sum([(1.into(), this), ((*saltus).into(), String::new())]);
                let pattern_text = list(pattern.iter().map(i64::to_string).collect());
                format!(
                    "{} = {later}{}{first} = {pattern_text}",
                    term(&format!("n+{}", pattern.len())),
                    words(", from ")
                )
            }
            Formula::Recurrence { factors, initial } => {
                let back = |steps: usize| {
                    term(&if steps == factors.len() {
                        "n".into()
                    } else {
                        format!("n+{}", factors.len() - steps)
                    })
                };
                let sum = notation
                    .sum(factors.iter().zip(1..).map(|(&factor, steps)| (factor.into(), back(steps))));
                format!(
                    "{} = {sum}{}{first} = {}",
                    back(0),
                    words(", from "),
                    list(initial.iter().map(BigInt::to_string).collect())
                )
            }
            Formula::Substitution { rule, first: value } => {
                let (what, from) = match value {
                    Some(value) => ("the gaps", format!("{first} = {value}")),
                    None => ("the terms", first),
                };
                format!(
                    "{}{from}{}{}",
                    words(&format!("{what} from ")),
                    words(" are the fixed point of "),
                    rule.written(notation)
                )
            }
            Formula::Mex { relation: [s, t, c], b, .. } => {
                let [x, y] = ["x", "y"].map(|name| subscripted(name, "n", notation));
                let sum = notation.sum([
                    ((*s).into(), x.clone()),
                    ((*t).into(), "n".into()),
                    ((*c).into(), String::new()),
                ]);
                let mex = notation.pick("mex", "\\mathrm{mex}");
                let mex = if *b == 1 { mex.into() } else { subscripted(mex, &b.to_string(), notation) };
                let earlier = notation.pick("{xᵢ, yᵢ : i < n}, ", "\\{x_i, y_i : i < n\\},\\ ");
                format!("{x} = {mex}{earlier}{y} = {sum}")
            }
            Formula::Digits { a, .. } => {
                let system = if *a == 1 { "Zeckendorf" } else { "Ostrowski" };
                let weights = format!("1, {}, {}, ...", a + 1, a * (a + 1) + 1);
                words(&format!(
                    "in {system} digits (weights {weights}), x ends in an even number of zeros, and y is x with one more"
                ))
            }
        }
    }
}

fn restyled(index: &str, alphabet: &str) -> String {
    index.chars().filter_map(|c| alphabet.chars().nth("0123456789n+-".find(c)?)).collect()
}

fn subscripted(name: &str, index: &str, notation: Notation) -> String {
    match notation {
        Notation::Text => format!("{name}{}", restyled(index, "₀₁₂₃₄₅₆₇₈₉ₙ₊₋")),
        Notation::Latex if index.len() == 1 => format!("{name}_{index}"),
        Notation::Latex => format!("{name}_{{{index}}}"),
    }
}
