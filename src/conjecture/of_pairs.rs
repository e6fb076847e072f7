//! Guesses for lists of pairs, and for games.

use super::fit::{self, Candidate};
use super::formula::Coordinate;
use super::guess::{Origin, usual_candidates};
use super::weigh::confirm;
use super::{Conjecture, Guess, Pattern, Status, Subject, beams, identify, pattern};
use crate::queen::{Pairs, Queen, QueenGame, Selection};
use crate::sequence::Terms;
use crate::{Error, Result};

/// The P-positions that a guess for a game starts from.
const ROWS: usize = 5_000;
/// Where only a small board is quick to solve, so many suffice.
const FEWEST_ROWS: usize = 16;
/// The boards that are tried in their place. Each is at least so many times the horizon of the
/// rules.
const SIDES: [i64; 2] = [256, 1024];
const SIDE_PER_PARAMETER: i64 = 16;
const LARGEST_SIDE: i64 = 2048;
/// A game's name in the OEIS is checked on at least so many terms.
const ROWS_FOR_NAMES: usize = 1_000;

/// Guesses for a column of a game's first 5,000 P-positions. If they cannot be counted off, since a
/// column holds endless ones or the board only a few, it looks for a [`Pattern`] on a board.
///
/// ```
/// use mexlab::prelude::*;
///
/// let guess = conjecture::guess_game(&Queen::new("wythoff + only(max(i, j) <= 5)")?, "x")?;
/// assert!(guess.to_string().starts_with("The board repeats with period 6 in x and period 6"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn guess_game(game: &Queen, column: &str) -> Result<Guess> {
    guess_value(game, 0, column)
}

impl Queen {
    /// Guesses for the game's P-positions, as [`guess_game`] does for `x`. If each column of the
    /// board has just one, x says nothing, and the guess is for y.
    ///
    /// ```
    /// use mexlab::prelude::*;
    ///
    /// let guess = Queen::wythoff(2)?.guess()?;
    /// assert_eq!(guess.best().unwrap().to_string(), "xₙ = ⌊n√2⌋");
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn guess(&self) -> Result<Guess> {
        let of_x = guess_game(self, "x")?;
        let counts_columns = of_x.terms().iter().zip(0..).all(|(x, n): (_, i64)| x == n.into());
        if counts_columns && of_x.best().is_some() && !self.is_symmetric() {
            return guess_game(self, "y");
        }
        Ok(of_x)
    }
}

/// Like [`guess_game`], for the squares of any Grundy value.
#[doc(hidden)]
pub fn guess_value(game: &Queen, value: usize, column: &str) -> Result<Guess> {
    let quick_side = game.quick_side(value)?;
    match quick_side.map_or_else(|| game.pairs(ROWS), |side| game.first_pairs(value, ROWS, side)) {
        Err(Error::Invalid(_)) => {}
        Ok(pairs) if pairs.len() < FEWEST_ROWS => {}
        pairs => return pairs?.guess_column(column),
    }
    let on_board = |side: i64| {
        let side = side.max(SIDE_PER_PARAMETER.saturating_mul(game.horizon())).min(LARGEST_SIDE);
        let side = side.min(quick_side.unwrap_or(side));
        let pairs = game.pairs(Selection::below(side as usize).value(value))?;
        let pattern = match pattern::of_board(&pairs) {
            None => pattern::of_known_game(&pairs)?,
            found => found,
        };
        pairs.guess_for_board(column, pattern)
    };
    let small = on_board(SIDES[0])?;
    // Whatever ends on a small board may start again on a larger one.
    if matches!(small.pattern, Some(Pattern::Repeating { .. })) {
        Ok(small)
    } else {
        on_board(SIDES[1])
    }
}

fn coordinate_of(column: &str) -> (&'static str, Option<Coordinate>) {
    match column.trim() {
        "x" | "X" => ("x", Some(Coordinate::X)),
        "y" | "Y" => ("y", Some(Coordinate::Y)),
        _ => ("a", None),
    }
}

fn convincing(terms: &Terms, name: &'static str, candidates: Vec<Candidate>) -> Vec<Conjecture> {
    let confirmed = confirm(terms, name, candidates).into_iter();
    confirmed.filter(|weighed| weighed.is_convincing).map(|weighed| weighed.conjecture).collect()
}

impl Pairs {
    /// Looks for a formula for x and for its tie to y, from the numbers alone. Failing that, for a
    /// formula for each beam, or a pattern of the whole.
    pub fn guess(&self) -> Result<Guess> {
        self.guess_column("x")
    }

    /// Like [`Pairs::guess`], for any of `x`, `y`, `diff`, `dx` and `dy`.
    pub fn guess_column(&self, column: &str) -> Result<Guess> {
        if let Some(pattern) = pattern::of_board(self) {
            // A list of one's own need not be a board, so it keeps its formulas beside the pattern.
            let of_terms = self.is_own().then(|| self.guess_for_terms(column)).transpose()?;
            let Some(mut guess) = of_terms.filter(|guess| !guess.conjectures().is_empty()) else {
                return self.guess_for_board(column, Some(pattern));
            };
            guess.pattern = Some(pattern);
            return Ok(guess);
        }
        let mut guess = self.guess_for_terms(column)?;
        if guess.status == Status::NoFormula {
            guess.beams = beams(self);
            guess = self.guess_before_the_edge(column)?.unwrap_or(guess);
        }
        // Beside a formula, a match with only a part of the board is news if it is the far corner.
        let is_news = |pattern: &Pattern| match pattern {
            Pattern::SameAs { has_border: false, .. } => true,
            Pattern::SameAs { shift: [right, up], .. } if *right > 0 && *up > 0 => true,
            _ => guess.best().is_none(),
        };
        guess.pattern = pattern::of_known_game(self)?.filter(is_news);
        if guess.pattern.is_some() && guess.status == Status::NoFormula {
            guess.status = Status::Pattern;
        }
        guess.origin = self.origin_of(column);
        guess.subject = self.subject();
        if guess.status == Status::Found
            && guess.origin.as_ref().is_some_and(|origin| origin.unreached.is_some())
        {
            guess.status = Status::Undecided { separated_at: None };
        }
        if !guess.names.is_empty() {
            guess.names = identify(&guess.terms_for_names())?;
        }
        Ok(guess)
    }

    /// The convincing formulas for a column, the simplest first. Rivals are not weighed against
    /// each other, which takes most of a guess's time, since the prover can tell which one is
    /// right.
    pub(crate) fn formulas_for(&self, column: &str) -> Result<Vec<Conjecture>> {
        let terms = self.column_called(column)?;
        let (name, coordinate) = coordinate_of(column);
        Ok(convincing(&terms, name, usual_candidates(&terms, self.ties(coordinate))?))
    }

    /// The same for the codings that the data suggest.
    pub(crate) fn codings_for(&self, column: &str) -> Result<Vec<Conjecture>> {
        let terms = self.column_called(column)?;
        Ok(convincing(&terms, coordinate_of(column).0, fit::derived::candidates(terms.values()?)))
    }

    /// The well-known game whose P-positions these are, as they are or shifted.
    pub(crate) fn known_game(&self) -> Result<Option<Pattern>> {
        pattern::of_known_game(self)
    }

    fn ties(&self, coordinate: Option<Coordinate>) -> Vec<Candidate> {
        coordinate.map_or_else(Vec::new, |coordinate| fit::mex::candidates(self, coordinate))
    }

    fn guess_for_terms(&self, column: &str) -> Result<Guess> {
        let (name, coordinate) = coordinate_of(column);
        let of_beams = || fit::lines::candidates(self, &beams(self), coordinate?);
        Guess::new(self.column_called(column)?, name, self.ties(coordinate), of_beams)
    }

    /// The edge of a board cuts a steep beam off before a flat one, so the last rows have gaps.
    /// These are the rows before that, if the list looks cut.
    pub(crate) fn before_the_edge(&self) -> Option<Pairs> {
        let may_be_board = self.board_side().is_some() || self.is_own();
        if !may_be_board || beams(self).len() < 2 {
            return None;
        }
        let highest = self.iter().max_by_key(|pair| pair.y)?;
        let rows: Vec<_> = self.iter().copied().take_while(|pair| pair.x <= highest.x).collect();
        let is_cut = rows.len() < self.len() && 4 * rows.len() >= self.len();
        is_cut.then(|| Pairs::from_rows(&self.rules, rows))
    }

    fn guess_before_the_edge(&self, column: &str) -> Result<Option<Guess>> {
        let Some(rows) = self.before_the_edge() else { return Ok(None) };
        let mut guess = rows.guess_for_terms(column)?;
        guess.rows_past_the_edge = self.len() - rows.len();
        Ok((guess.status == Status::Found).then_some(guess))
    }

    /// The rows of such a list depend on where the board ends, so no formula for them would mean
    /// anything.
    fn guess_for_board(&self, column: &str, pattern: Option<Pattern>) -> Result<Guess> {
        let mut guess = Guess::nothing_for(self.column_called(column)?);
        guess.board_side = Some(self.reach());
        guess.origin = self.origin_of(column);
        guess.subject = self.subject();
        match pattern {
            Some(_) => guess.status = Status::Pattern,
            None => guess.beams = beams(self),
        }
        guess.pattern = pattern;
        Ok(guess)
    }

    /// How many columns of the board the list speaks of.
    fn reach(&self) -> i64 {
        let largest =
            self.iter().map(|pair| if self.is_own() { pair.x.max(pair.y) } else { pair.x }).max();
        self.board_side().unwrap_or(largest.unwrap_or(0).saturating_add(1))
    }

    fn subject(&self) -> Option<Subject> {
        let game = self.game()?;
        // The prover numbers only the rows with x ≤ y of a symmetric game.
        let has_rows = self.is_half() == game.is_symmetric();
        Some(Subject { rules: game.text.clone(), value: self.value(), has_rows })
    }

    fn origin_of(&self, column: &str) -> Option<Origin> {
        let game = self.game()?.clone();
        let unreached = Some(game.horizon()).filter(|&largest| largest >= self.reach());
        Some(Origin {
            game,
            column: column.into(),
            is_half: self.is_half(),
            value: self.value(),
            unreached,
        })
    }
}

impl Guess {
    /// The terms to look up by, as in [`search_oeis`](crate::input::search_oeis). For a few terms
    /// of a game they are its first thousand, since many sequences start alike.
    #[doc(hidden)]
    pub fn terms_for_names(&self) -> Terms {
        let longer = |origin: &Origin| {
            let rows =
                Selection::count(ROWS_FOR_NAMES).starting_at(self.terms.offset().try_into().ok()?);
            let rows = rows.value(origin.value);
            let pairs = origin.game.pairs(if origin.is_half { rows } else { rows.all() }).ok()?;
            pairs
                .column_called(&origin.column)
                .ok()
                .filter(|longer| longer.first_difference(&self.terms).is_none())
        };
        let is_short = self.terms.len() < ROWS_FOR_NAMES;
        self.origin
            .as_ref()
            .filter(|_| is_short)
            .and_then(longer)
            .unwrap_or_else(|| self.terms.clone())
    }
}
