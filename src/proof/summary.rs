//! Descriptions of a set that are told in words. A proof trusts this file.
//!
//! The sentence and the claim that is decided are both made from the same few numbers, and those
//! are what a certificate stores.

use super::layer::Layer;
use super::report::{in_latex_words, squares};
use super::theory::Theory;
use crate::Result;
use crate::automata::{Effort, Listing};
use crate::notation::Notation;
use crate::sequence::Quadratic;
use itertools::Itertools;

#[derive(Clone)]
pub(super) enum Summary {
    /// The set has exactly these squares.
    List(Vec<[i64; 2]>),
    /// It has so many squares, and none with a larger x.
    Count { count: i64, largest_x: i64 },
    /// From the diagonal up, y − ⌊σx⌋ keeps within the bounds, and reaches them at these squares.
    Beam { slope: Quadratic, bounds: [i64; 2], reached_at: [[i64; 2]; 2] },
}

impl Summary {
    /// All that the sentence says, apart from a count.
    pub fn claim(&self) -> String {
        match self {
            Summary::List(list) if list.is_empty() => "not P(x, y)".into(),
            Summary::List(list) => {
                let mut cases = list.iter().map(|[x, y]| format!("x = {x} and y = {y}"));
                format!("P(x, y) iff {}", cases.join(" or "))
            }
            Summary::Count { largest_x, .. } => format!("P(x, y) implies x <= {largest_x}"),
            Summary::Beam { slope, bounds, reached_at } => {
                let between = between(slope, *bounds, Notation::Text);
                let slope = slope.written("", Notation::Text);
                let is_reached = |([x, y], bound): (&[i64; 2], &i64)| {
                    format!("P({x}, {y}) and {x} ≤ {y} and {y} − ⌊({slope}) · {x}⌋ = {bound}")
                };
                let are_reached = reached_at.iter().zip(bounds).map(is_reached).join(" and ");
                format!("(P(x, y) and x ≤ y implies {between}) and {are_reached}")
            }
        }
    }

    /// Whether the automaton accepts as many squares as the sentence says, if it gives a count.
    pub fn has_right_count(&self, theory: &Theory, effort: &Effort) -> Result<bool> {
        let &Summary::Count { count, .. } = self else { return Ok(true) };
        let all = theory.positions()?;
        let listing = Listing::new(&theory.system, all, 0, effort)?.filter(Listing::is_finite);
        Ok(listing.is_some_and(|listing| u128::try_from(count) == Ok(listing.rows())))
    }

    pub fn written(&self, layer: &Layer, notation: Notation) -> String {
        let what = squares(layer);
        let words = |text: &str| notation.pick(text.to_owned(), in_latex_words(text));
        let at_most = notation.pick("≤", "\\le");
        let full_stop = notation.pick(".", "");
        let sentence = match self {
            Summary::List(list) if list.is_empty() => words(&format!("There are no {what}")),
            Summary::List(list) => {
                let list = list.iter().map(|[x, y]| format!("({x}, {y})")).join(", ");
                words(&format!("The {what} are exactly ")) + &list
            }
            Summary::Count { count, largest_x } => {
                let opening = words(&format!("There are {count} {what}, all with "));
                format!("{opening}x {at_most} {largest_x}")
            }
            Summary::Beam { slope, bounds, .. } => [
                words(&format!("All {what} with ")),
                format!("x {at_most} y"),
                words(" have "),
                between(slope, *bounds, notation),
                words(", and both bounds are reached"),
            ]
            .concat(),
        };
        sentence + full_stop
    }
}

/// Such as −1 ≤ y − ⌊φx⌋ ≤ 2.
fn between(slope: &Quadratic, [low, high]: [i64; 2], notation: Notation) -> String {
    let is_golden = Quadratic::wythoff(1).is_ok_and(|golden| golden == *slope);
    let height = if is_golden {
        notation.pick("φx", "\\varphi x").into()
    } else {
        slope.written("x", notation)
    };
    match notation {
        Notation::Text => format!("{low} ≤ y − ⌊{height}⌋ ≤ {high}").replace('-', "−"),
        Notation::Latex => format!("{low} \\le y - \\lfloor {height} \\rfloor \\le {high}"),
    }
}
