//! The shapes that a conjecture can have, and their terms.

use super::automatic::{Coding, Graph};
use super::lines::Lines;
use crate::Result;
use crate::error::{invalid, named_variants};
use crate::sequence::{Beatty, MexPairs, Numeration, Pair, Substitution, Terms, Tie};
use num_bigint::BigInt;
use num_traits::Zero;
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
    /// x is a mex, and y is linear in x and n, perhaps with a periodic part.
    Mex,
    /// A description by Zeckendorf or Ostrowski digits.
    Digits,
    /// The terms or their gaps are a substitution's fixed point, with each letter replaced by a
    /// number.
    Coding,
    /// An automaton reads the digits of n and of its term side by side.
    Automaton,
    /// The pairs lie on a few beams, and each beam has a formula of its own.
    Beams,
}

named_variants!(Kind, "kind", {
    Floor => "floor",
    Polynomial => "polynomial",
    Periodic => "periodic",
    Recurrence => "recurrence",
    Substitution => "substitution",
    Mex => "mex",
    Digits => "digits",
    Coding => "coding",
    Automaton => "automaton",
    Beams => "beams",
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
        tie: Tie,
        b: i64,
        coordinate: Coordinate,
    },
    Digits {
        a: i64,
        coordinate: Coordinate,
    },
    /// With a first term, the word is the gaps.
    Coding {
        coding: Coding,
        first: Option<i64>,
    },
    Automaton(Graph),
    Beams {
        union: Lines,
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
            Formula::Coding { .. } => Kind::Coding,
            Formula::Automaton(_) => Kind::Automaton,
            Formula::Beams { .. } => Kind::Beams,
        }
    }

    /// The formula that starts so many terms earlier, where the data are `terms`, if this kind has
    /// one.
    pub fn moved_back(&self, steps: usize, terms: &Terms) -> Option<Formula> {
        match self {
            Formula::Floor(_) | Formula::Polynomial { .. } => Some(self.clone()),
            Formula::Periodic { pattern, saltus } => {
                let period = pattern.len() as i64;
                let term = |place: i64| {
                    pattern[place.rem_euclid(period) as usize]
                        .checked_add(place.div_euclid(period).checked_mul(*saltus)?)
                };
                let pattern =
                    (-(steps as i64)..).take(pattern.len()).map(term).collect::<Option<_>>()?;
                Some(Formula::Periodic { pattern, saltus: *saltus })
            }
            Formula::Recurrence { factors, .. } => Some(Formula::Recurrence {
                factors: factors.clone(),
                initial: terms.iter().take(factors.len()).collect(),
            }),
            Formula::Substitution { .. }
            | Formula::Mex { .. }
            | Formula::Digits { .. }
            | Formula::Coding { .. }
            | Formula::Automaton(_)
            | Formula::Beams { .. } => (steps == 0).then(|| self.clone()),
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
                    coefficients.iter().rev().fold(BigInt::zero(), |sum, next| sum * n + next)
                        / denominator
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
            Formula::Substitution { rule, first } => {
                Terms::new(start, summed(rule.word(count)?.values()?, *first))
            }
            Formula::Coding { coding, first } => {
                Terms::new(start, summed(&coding.word(count), *first))
            }
            Formula::Automaton(graph) => graph.terms(start, count),
            Formula::Beams { union, coordinate } => Terms::new(
                start,
                union
                    .pairs()
                    .take(count)
                    .map(|[x, y]| coordinate.of(Pair { n: 0, x, y }))
                    .collect(),
            ),
            Formula::Mex { earlier, tie, b, coordinate } => Terms::new(
                start,
                MexPairs::after(earlier, tie.clone(), *b)
                    .take(count)
                    .map(|pair| coordinate.of(pair))
                    .collect(),
            ),
            Formula::Digits { a, coordinate } => {
                let system = Numeration::wythoff(*a)?;
                let rows = (1..).filter_map(|x| Some(x).zip(system.shifted_if_even(x)));
                Terms::new(
                    start,
                    rows.take(count).map(|(x, y)| coordinate.of(Pair { n: 0, x, y })).collect(),
                )
            }
        }?;
        if terms.len() < count {
            Err(invalid!("this formula's terms outgrow 64 bits"))
        } else {
            Ok(terms)
        }
    }
}

/// The word itself, or with a first term the terms that have it as their gaps, while those fit.
fn summed(word: &[i64], first: Option<i64>) -> Vec<i64> {
    let Some(first) = first else { return word.to_vec() };
    let mut gaps = word.iter();
    std::iter::successors(Some(first), |sum| sum.checked_add(*gaps.next()?))
        .take(word.len())
        .collect()
}
