//! Descriptions of two piles by their rows: formulas for xₙ and yₙ, and else bounds.

use super::Describer;
use crate::Result;
use crate::automata::{Decider, Listing};
use crate::conjecture::{Conjecture, Kind, Witness};
use crate::proof::Gist;
use crate::proof::drift::Drift;
use crate::proof::goal::Goal;
use crate::proof::search::{exact_slope, first_rows};
use crate::proof::summary::Summary;
use crate::proof::variables::{X, Y};
use crate::queen::Pairs;
use crate::sequence::Beatty;
use itertools::Itertools;
use num_traits::ToPrimitive;
use std::cmp::Reverse;

/// Guesses and bounds are taken from at most so many squares.
const GUESSED_FROM: usize = 1 << 11;
const BOUNDED_FROM: usize = 1 << 13;
/// Bounds that a counterexample breaks are widened to it, at most so many times.
const MOST_WIDENINGS: usize = 8;

impl Describer<'_, '_> {
    /// Whether formulas were found that give both coordinates.
    pub(super) fn describe_rows(&mut self) -> Result<bool> {
        let Some(pairs) = self.within_share(|describer| describer.pairs())? else {
            self.attempt(Gist::Bounds, Describer::as_bounds)?;
            return Ok(false);
        };
        let formulas = ["x", "y"].map(|column| pairs.formulas_for(column).unwrap_or_default());
        let mut is_told = [false; 2];
        for (own, is_told) in formulas.iter().zip(&mut is_told) {
            *is_told = self.first_of(Gist::Coordinate, own, &[Kind::Floor, Kind::Polynomial])?
                || self.first_of(Gist::Coordinate, own, &[Kind::Periodic])?;
        }
        let has_formula = is_told.contains(&true);
        // Beside a rational formula, a mex tells nothing new.
        let is_news = !has_formula || !self.theory.floors().is_empty();
        let has_mex = is_news && self.first_of(Gist::Mex, &formulas[0], &[Kind::Mex])?;
        self.first_of(Gist::Digits, &formulas[0], &[Kind::Digits])?;
        for ((own, column), is_told) in formulas.iter().zip(["x", "y"]).zip(&mut is_told) {
            // Beside a mex, the word of x tells all.
            if *is_told || (has_mex && column == "y") {
                continue;
            }
            *is_told = self.first_of(Gist::Coordinate, own, &[Kind::Substitution])?
                || (!has_mex
                    && self.first_of(
                        Gist::Coordinate,
                        &pairs.codings_for(column)?,
                        &[Kind::Coding],
                    )?);
        }
        if !has_formula {
            self.attempt(Gist::Bounds, Describer::as_bounds)?;
            for coordinate in [0, 1] {
                self.attempt(Gist::Bounds, |describer| describer.as_drift(coordinate))?;
            }
        }
        Ok(has_mex || is_told == [true; 2])
    }

    fn pairs(&self) -> Result<Pairs> {
        let effort = self.search.effort;
        let most = GUESSED_FROM * self.theory.system.digit_count().pow(2) / 4;
        let rows = first_rows(self.theory, &self.theory.main, most, &mut effort.meter(), effort)?;
        Pairs::from_squares("", 0, rows.iter().take(GUESSED_FROM).map(|&[x, y]| (x, y)))
    }

    /// Whether the simplest of these formulas that has one of these kinds is proved.
    fn first_of(&mut self, gist: Gist, formulas: &[Conjecture], kinds: &[Kind]) -> Result<bool> {
        let Some(first) = formulas.iter().find(|it| kinds.contains(&it.kind())) else {
            return Ok(false);
        };
        self.attempt(gist, |describer| describer.claim(&first.to_string()))
    }

    fn as_drift(&mut self, coordinate: usize) -> Result<bool> {
        let Some(drift) = Drift::of(self.theory, coordinate, self.search.effort)? else {
            return Ok(false);
        };
        Ok(self.prove(Goal::Drift(drift))?.is_proved())
    }

    /// The least and the greatest of y − ⌊σx⌋ above the diagonal, where σ is the slope of the beam.
    fn as_bounds(&mut self) -> Result<bool> {
        let (theory, effort) = (&*self.theory, self.search.effort);
        let Some(a) = theory.system.wythoff_width() else { return Ok(false) };
        let upper = theory.vocabulary().squares(true)?;
        let upper = Decider::new(&theory.system, effort).compile(&upper, &[X, Y])?;
        let Some(listing) = Listing::new(&theory.system, &upper, BOUNDED_FROM as u128, effort)?
        else {
            return Ok(false);
        };
        let most = BOUNDED_FROM * theory.system.digit_count().pow(2) / 4;
        let squares = listing.first_rows(most as u128, &mut effort.meter())?;
        drop(listing);
        let Some(slope) = exact_slope(&squares, a) else { return Ok(false) };

        let line = Beatty::new(slope.clone());
        let heights = line
            .iter_from(0)
            .take(squares.last().map_or(0, |last| last[0] as usize + 1).min(16 * most));
        let heights = heights.collect_vec();
        let with_offset = |&[x, y]: &[i64; 2]| Some((y - heights.get(x as usize)?, [x, y]));
        let offsets = squares.iter().filter_map(with_offset);
        // Small squares are the cheapest to state.
        let low = offsets.clone().min();
        let high = offsets.max_by_key(|&(offset, square)| (offset, Reverse(square)));
        let Some((mut low, mut high)) = low.zip(high) else { return Ok(false) };
        for _ in 0..MOST_WIDENINGS {
            let verdict = self.summarise(Summary::Beam {
                slope: slope.clone(),
                bounds: [low.0, high.0],
                reached_at: [low.1, high.1],
            })?;
            let Some(Witness::Values(square)) = verdict.witness() else { return Ok(true) };
            let [x, y] = [&square[0].1, &square[1].1];
            let offset = (y - line.nth(x.clone())).to_i64();
            let Some(outlier) = offset.zip(x.to_i64().zip(y.to_i64()).map(Into::into)) else {
                return Ok(false);
            };
            low = low.min(outlier);
            high = high.max(outlier);
        }
        Ok(false)
    }
}
