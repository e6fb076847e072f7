//! One file for each kind of formula. Each proposes candidates from the first two thirds of the
//! data, with the bits that it takes to state them; the caller confirms them on the rest.

pub mod automatic;
pub mod derived;
pub mod floor;
pub mod late;
pub mod lines;
pub mod mex;
pub mod periodic;
pub mod polynomial;
pub mod price;
pub mod recurrence;
pub mod substitution;

use super::formula::Formula;
use crate::sequence::Terms;
use itertools::Itertools;

/// Every kind is tried with up to so many irregular first terms, and at most one in so many.
pub const MOST_SKIPPED: usize = 5;
pub const TERMS_PER_SKIP: usize = 8;
/// A stretch of this length is enough to find any formula that is worth finding in a stretch.
pub const LONGEST_WINDOW: usize = 2000;

pub struct Candidate {
    pub formula: Formula,
    /// How many first terms it leaves out.
    pub skipped: usize,
    pub bits: f64,
}

/// How many of `length` terms are for fitting.
pub fn fitting_part(length: usize) -> usize {
    (2 * length).div_ceil(3)
}

/// The counts of irregular first terms to try, each with its price in bits.
pub fn skips(length: usize) -> impl Iterator<Item = (usize, f64)> {
    (0..=(length / TERMS_PER_SKIP).min(MOST_SKIPPED))
        .map(|skipped| (skipped, price::of_start(skipped)))
}

/// The formulas that are quick to fit and that hold in any stretch of their terms.
pub fn plain(terms: &Terms) -> Vec<Candidate> {
    let polynomial = polynomial::fit(terms);
    let is_line = terms.gaps().iter().all_equal();
    let mut found = Vec::from_iter(polynomial.into_iter().chain(recurrence::candidates(terms)));
    // Equal gaps leave α a wide interval, whose many floors take long to list.
    if !is_line && let Ok(values) = terms.values() {
        found.extend(
            floor::fit(terms.offset(), values).into_iter().chain(periodic::candidates(values)),
        );
    }
    found
}
