//! A guess, and the order in which it searches.

use super::chance::without_chance;
use super::fit::{self, Candidate};
use super::slope::{self, Corridor};
use super::weigh::{Weighed, confirm, decide};
use super::{
    Beam, Conjecture, Name, NearMiss, Pattern, SlopeRange, Solid, Subject, identify,
    leading_zero_dropped, near_miss,
};
use crate::Result;
use crate::budget::admit;
use crate::queen::Queen;
use crate::sequence::Terms;
use itertools::Itertools;

const FEWEST_TERMS: usize = 4;
/// An entry of the OEIS shows a few lines of terms, and a search finds it only if it shows all that
/// are asked for.
const MOST_TERMS_SEARCHED: usize = 12;
const MOST_DIGITS_SEARCHED: usize = 80;

/// How a search for a formula ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// One formula stands out. The conjectures are its different forms.
    Found,
    /// Simple formulas fit, but the data are too few to choose or to trust one.
    Undecided {
        /// The first index at which the listed formulas do not all agree.
        separated_at: Option<i64>,
    },
    /// No formula was found.
    NoFormula,
    /// There is no formula for the terms, but the P-positions have a [`Pattern`] as a whole.
    Pattern,
}

/// What the terms of a sequence suggest. It prints as a short report.
///
/// ```
/// use mexlab::prelude::*;
///
/// let guess = Terms::new(1, (1..=20).map(|n| n * n).collect())?.guess()?;
/// assert_eq!(guess.best().unwrap().to_string(), "aₙ = n²");
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Guess {
    pub(super) terms: Terms,
    pub(super) status: Status,
    conjectures: Vec<Conjecture>,
    slopes: [Option<SlopeRange>; 2],
    near_miss: Option<NearMiss>,
    pub(super) pattern: Option<Pattern>,
    pub(super) beams: Vec<Beam>,
    pub(super) names: Vec<Name>,
    /// The side of the board, if the guess is about a whole board and not about terms.
    pub(super) board_side: Option<i64>,
    /// How many last rows of the data were left out, since the edge of a board seems to cut them.
    pub(super) rows_past_the_edge: usize,
    pub(super) origin: Option<Origin>,
    pub(crate) subject: Option<Subject>,
}

/// The game that the terms come from. It has no say in the formulas.
#[derive(Clone, PartialEq)]
pub(super) struct Origin {
    pub game: Queen,
    pub column: String,
    pub is_half: bool,
    pub value: usize,
    /// The horizon of the rules, if the data do not reach it.
    pub unreached: Option<i64>,
}

impl Terms {
    /// Looks for a formula, from the terms alone.
    pub fn guess(&self) -> Result<Guess> {
        self.guess_named("a")
    }

    /// Like [`Terms::guess`], with another letter for the terms.
    pub(crate) fn guess_named(&self, name: &'static str) -> Result<Guess> {
        Guess::new(self.clone(), name, Vec::new(), || None)
    }
}

/// The candidates of the usual kinds, after the ties between x and y.
pub(super) fn usual_candidates(
    terms: &Terms,
    mut candidates: Vec<Candidate>,
) -> Result<Vec<Candidate>> {
    if terms.len() < FEWEST_TERMS {
        let problem = format!("a guess needs at least {FEWEST_TERMS} terms, not {}", terms.len());
        return Err(crate::Error::TooLittleData(problem));
    }
    admit("a guess", "a count of", terms.len(), |count| count * 256)?;
    candidates.extend(fit::polynomial::candidates(terms));
    let recurrence = fit::recurrence::candidates(terms);
    // A recurrence or a mex takes a longer start in its stride, and would hide a polynomial or a
    // floor that begins as late.
    if candidates.iter().chain(&recurrence).any(|it| it.skipped > fit::MOST_SKIPPED) {
        candidates.extend(fit::late::candidates(terms));
    }
    candidates.extend(recurrence);
    if let Ok(values) = terms.values() {
        candidates.extend(fit::floor::candidates(terms.offset(), values));
        candidates.extend(fit::periodic::candidates(values));
        candidates.extend(fit::substitution::candidates(values));
    }
    Ok(candidates)
}

impl Guess {
    /// Each further search runs only if those before it have found nothing convincing.
    pub(super) fn new(
        terms: Terms,
        name: &'static str,
        ties: Vec<Candidate>,
        of_beams: impl Fn() -> Option<Candidate>,
    ) -> Result<Guess> {
        let weigh = |candidates| without_chance(confirm(&terms, name, candidates), &terms);
        let convinces =
            |confirmed: &[Weighed]| confirmed.iter().any(|weighed| weighed.is_convincing);
        let mut confirmed = weigh(usual_candidates(&terms, ties)?);

        let mut slopes = [None, None];
        if let Ok(values) = terms.values() {
            let mut corridor = Corridor::new();
            corridor.extend(terms.offset(), values);
            slopes = [slope::without_intercept(terms.offset(), values), corridor.range()];
        }
        // Terms that keep to a line have been tried as floors, and anything else would only store
        // them.
        let fit_a_line = matches!(slopes[1], Some(SlopeRange::Between(..)));
        let automatic = || {
            terms
                .values()
                .map_or(Vec::new(), |values| fit::automatic::candidates(terms.offset(), values))
        };
        let derived = || terms.values().map_or(Vec::new(), fit::derived::candidates);
        let further: [&dyn Fn() -> Vec<Candidate>; 4] = [
            &|| fit::late::candidates(&terms),
            &|| Vec::from_iter(of_beams()),
            &automatic,
            &derived,
        ];
        for search in further {
            if fit_a_line || convinces(&confirmed) {
                break;
            }
            let more = weigh(search());
            if convinces(&more) || confirmed.is_empty() {
                confirmed = more;
            }
        }
        let near_miss = if convinces(&confirmed) { None } else { near_miss::find(&terms, name) };
        let (status, conjectures) = decide(confirmed)?;
        Ok(Guess {
            names: identify(&terms)?,
            status,
            conjectures,
            slopes,
            near_miss,
            ..Guess::nothing_for(terms)
        })
    }

    pub(super) fn nothing_for(terms: Terms) -> Guess {
        Guess {
            terms,
            status: Status::NoFormula,
            conjectures: Vec::new(),
            slopes: [None, None],
            near_miss: None,
            pattern: None,
            beams: Vec::new(),
            names: Vec::new(),
            board_side: None,
            rows_past_the_edge: 0,
            origin: None,
            subject: None,
        }
    }

    /// With no formula for the terms of three piles or more, only the whole set is of interest.
    pub(crate) fn replaced_by_pattern(self, solid: &Solid) -> Guess {
        let pattern = solid.pattern();
        let status = if pattern.is_some() { Status::Pattern } else { Status::NoFormula };
        Guess { status, pattern, board_side: Some(solid.side), ..Guess::nothing_for(self.terms) }
    }

    /// The data.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Found, undecided or nothing.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The simplest formula, if the data single one out.
    pub fn best(&self) -> Option<&Conjecture> {
        self.conjectures.first().filter(|_| self.status == Status::Found)
    }

    /// The forms of the formula found, or the rivals when undecided; the simplest first.
    pub fn conjectures(&self) -> &[Conjecture] {
        &self.conjectures
    }

    /// The α for which the terms are ⌊αn⌋. Terms past 64 bits get no answer.
    pub fn slope(&self) -> Option<&SlopeRange> {
        self.slopes[0].as_ref()
    }

    /// The α for which the terms are ⌊αn + β⌋ with some β.
    pub(crate) fn slope_with_intercept(&self) -> Option<&SlopeRange> {
        self.slopes[1].as_ref()
    }

    /// With no formula for all terms, one for all but a few.
    pub fn near_miss(&self) -> Option<&NearMiss> {
        self.near_miss.as_ref()
    }

    /// For pairs, what they look like as a whole.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_ref()
    }

    /// For pairs with no formula, the beams that they form.
    pub fn beams(&self) -> &[Beam] {
        &self.beams
    }

    /// The known sequences that agree with the terms.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// Adds names found elsewhere, as by [`search_oeis`](crate::input::search_oeis).
    #[must_use]
    #[doc(hidden)]
    pub fn with_names(mut self, names: Vec<Name>) -> Guess {
        self.names =
            self.names.into_iter().chain(names).unique_by(|name| name.number.clone()).collect();
        self
    }

    /// The address at which the OEIS searches for these terms. mexlab never opens it.
    pub(crate) fn search_link(&self) -> String {
        let skipped = *leading_zero_dropped(&self.terms).end();
        let (mut shown, mut digits) = (Vec::new(), 0);
        for term in
            self.terms.iter().skip(skipped).take(MOST_TERMS_SEARCHED).map(|term| term.to_string())
        {
            digits += term.len();
            if digits > MOST_DIGITS_SEARCHED {
                break;
            }
            shown.push(term);
        }
        format!("https://oeis.org/search?q={}", shown.join(","))
    }
}
