//! Bounds for games with no automaton, from a finite search. `docs/bounds.md` has the argument.
//! A proof trusts this file.

mod closure;
mod consequence;
mod interval;
mod leaper;
mod machine;
mod narrowing;
mod opening;
mod report;
mod search;
#[cfg(test)]
mod tests;

pub(super) use leaper::Leaper;
pub use report::Bounds;
pub(super) use search::search;

use crate::Result;
use crate::automata::Effort;
use crate::sequence::Quadratic;
use closure::{Closure, Start};
use narrowing::{Ranges, Slopes};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The columns from which a closure may start, and the lengths K. A word has at most 64 letters.
pub(super) const COLUMNS: RangeInclusive<usize> = 300..=10_000;
pub(super) const LENGTHS: RangeInclusive<u32> = 1..=62;

/// Real bounds are given in these parts of 1.
const THOUSAND: i64 = 1_000;

/// The least and the greatest value of three quantities, over the rows of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ends {
    /// yₙ − xₙ − an.
    pub lag: [i64; 2],
    /// yₙ − βxₙ, in thousandths.
    pub beam: [i64; 2],
    /// xₙ − αn, in thousandths.
    pub drift: [i64; 2],
}

/// What a certificate holds: where the closure starts, the set F, and the bounds that follow.
#[derive(Clone)]
pub(super) struct Grounds {
    pub column: usize,
    pub k: u32,
    pub words: BTreeSet<u64>,
    pub ends: Ends,
}

/// Bounds that are proved.
#[derive(Clone)]
pub(super) struct Band {
    a: i64,
    nodes: usize,
    grounds: Grounds,
}

/// The slope α of xₙ against n in `wythoff:a`, and the slope β of y against x.
fn slopes_of(a: i64) -> Result<[Quadratic; 2]> {
    let alpha = Quadratic::wythoff(a)?;
    let beta = alpha.recip()?.affine(a, 1, 1);
    Ok([alpha, beta])
}

impl Ends {
    fn of(ranges: Ranges) -> Ends {
        Ends {
            lag: ranges.lag.rounded(1),
            beam: ranges.beam.rounded(THOUSAND),
            drift: ranges.drift.rounded(THOUSAND),
        }
    }

    fn lie_within(self, other: Ends) -> bool {
        let pairs = [(self.lag, other.lag), (self.beam, other.beam), (self.drift, other.drift)];
        pairs.iter().all(|(inner, outer)| outer[0] <= inner[0] && inner[1] <= outer[1])
    }
}

impl Band {
    /// The only way to a band. `None` if the closure is given up.
    fn close(
        game: &Leaper,
        start: &Start,
        k: u32,
        given: &BTreeSet<u64>,
        nodes: &mut usize,
        effort: &Effort,
    ) -> Result<Option<Band>> {
        let Some(closure) = Closure::new(game, start, k, given, nodes, effort)? else {
            return Ok(None);
        };
        let ranges = Ranges::of_closure(game, Slopes::new(game.a)?, start, &closure, effort)?;
        let words = closure.words.into_iter().collect();
        let grounds = Grounds { column: start.column, k, words, ends: Ends::of(ranges) };
        Ok(Some(Band { a: game.a, nodes: closure.nodes.len(), grounds }))
    }

    /// Runs the closure of a certificate again. The inner error says what is false.
    pub fn verify(
        game: &Leaper,
        stated: &Grounds,
        effort: &Effort,
    ) -> Result<Result<Band, String>> {
        let Some(start) = Start::new(game, stated.column, effort)? else {
            return Ok(Err(format!("the machine does not hold from column {} on", stated.column)));
        };
        Ok(match Band::close(game, &start, stated.k, &stated.words, &mut 0, effort)? {
            None => Err("its words let the lag grow".into()),
            Some(band) if band.grounds.words != stated.words => {
                Err("the machine writes a word that it lacks".into())
            }
            Some(band) if !band.grounds.ends.lie_within(stated.ends) => {
                Err("the closure does not give its bounds".into())
            }
            Some(band) => Ok(band),
        })
    }

    pub fn grounds(&self) -> &Grounds {
        &self.grounds
    }
}
