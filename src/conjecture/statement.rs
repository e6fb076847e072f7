use super::formula::Formula;
use super::{Kind, Verdict, Witness};
use crate::error::invalid;
use crate::notation::Notation;
use crate::sequence::{Beatty, Terms};
use crate::{Error, Result};
use std::fmt;

/// A formula that gives every term of the data. It is checked, and
/// [`Proof::claim`](crate::proof::Proof::claim) may prove it.
///
/// ```
/// use mexlab::prelude::*;
///
/// let guess = Terms::new(1, (1..=20).map(|n| n * n).collect())?.guess()?;
/// assert_eq!(guess.best().unwrap().predict(2)?.values()?, [441, 484]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Conjecture {
    pub(super) formula: Formula,
    pub(super) name: &'static str,
    /// The terms before the formula takes over.
    pub(super) head: Terms,
    /// How many terms the data had.
    pub(super) checked: usize,
}

impl Conjecture {
    /// Its shape.
    pub fn kind(&self) -> Kind {
        self.formula.kind()
    }

    /// The index from which the formula holds; for a periodic sequence, the end of the pre-period.
    pub fn start(&self) -> i64 {
        self.head.end()
    }

    /// The indices of the first terms that do not obey the formula.
    pub fn irregular(&self) -> Vec<i64> {
        let first = self.head.offset();
        let by_formula = match self.kind() {
            Kind::Floor | Kind::Polynomial => self.formula.terms(first, self.head.len()).ok(),
            _ => None,
        };
        let is_regular = |place: usize| {
            by_formula.as_ref().is_some_and(|terms| terms.at(place) == self.head.at(place))
        };
        (0..self.head.len())
            .filter(|&place| !is_regular(place))
            .map(|place| first + place as i64)
            .collect()
    }

    /// The exact α and β, if it is ⌊αn + β⌋.
    pub fn as_beatty(&self) -> Option<&Beatty> {
        if let Formula::Floor(beatty) = &self.formula { Some(beatty) } else { None }
    }

    /// The formula for LaTeX's mathematics mode. Words in it need amsmath's `\text`.
    pub fn latex(&self) -> String {
        self.written(Notation::Latex)
    }

    /// How far it was checked.
    pub fn verdict(&self) -> Verdict {
        Verdict::Checked {
            cases: self.checked as u64,
            up_to: self.head.offset() + self.checked as i64 - 1,
        }
    }

    /// The `count` terms that follow the data.
    pub fn predict(&self, count: usize) -> Result<Terms> {
        let length = self.checked.saturating_add(count);
        Ok(self.terms(length)?.slice(self.checked..length))
    }

    /// Tries the formula on more data, by their indices.
    pub fn check(&self, terms: &Terms) -> Result<Verdict> {
        let first = self.head.offset();
        if terms.offset() < first {
            return Err(invalid!(
                "the conjecture starts at n = {first}, but these terms at n = {}",
                terms.offset()
            ));
        }
        let expected = match self.kind() {
            Kind::Floor | Kind::Polynomial if terms.offset() >= self.start() => {
                self.formula.terms(terms.offset(), terms.len())?
            }
            _ => self.terms((terms.end() - first) as usize)?,
        };
        Ok(match expected.first_difference(terms) {
            Some(n) => {
                let [value, predicted] =
                    [terms, &expected].map(|terms| terms.at((n - terms.offset()) as usize));
                Verdict::refuted(
                    Witness::Term { n, value },
                    format!("the formula gives {predicted}"),
                )
            }
            None => Verdict::checked(terms.len() as u64, terms.end() - 1),
        })
    }

    /// The first index at which two conjectures differ, looking at least 50,000 terms past the data
    /// or as far again as they go.
    pub(crate) fn parts_from(&self, other: &Conjecture) -> Result<Option<i64>> {
        let mut extra = 16;
        loop {
            let (mine, theirs) =
                match (self.terms(self.checked + extra), other.terms(self.checked + extra)) {
                    (Ok(mine), Ok(theirs)) => (mine, theirs),
                    (Err(error @ Error::OutOfMemory(_)), _)
                    | (_, Err(error @ Error::OutOfMemory(_))) => {
                        return Err(error);
                    }
                    _ => return Ok(None),
                };
            let difference = mine.first_difference(&theirs);
            // Quickly growing terms would fill the memory long before that.
            let are_huge = mine.at(mine.len() - 1).bits() > 256;
            if difference.is_some() || are_huge || extra >= self.checked.max(50_000) {
                return Ok(difference);
            }
            extra = (extra * 16).max(self.checked);
        }
    }

    /// At least `count` terms, from the data's first index on.
    pub(super) fn terms(&self, count: usize) -> Result<Terms> {
        Ok(self
            .head
            .followed_by(self.formula.terms(self.start(), count.saturating_sub(self.head.len()))?))
    }

    fn written(&self, notation: Notation) -> String {
        self.formula.written(self.name, &self.head, notation)
    }
}

impl fmt::Display for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written(Notation::Text))
    }
}

impl fmt::Debug for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
