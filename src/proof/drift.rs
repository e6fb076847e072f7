//! The extremes of xₙ − αn or yₙ − βn, from the automaton of the rows. A proof trusts this file.

use super::theory::{Need, Theory};
use crate::Result;
use crate::automata::{Effort, Extreme, slope_of, supremum};
use crate::notation::Notation;
use crate::sequence::Quadratic;

/// What follows bounds that cannot be bettered.
pub(super) const SHARP: &str = ", and no tighter bounds hold";

/// A coordinate of row n, less n times the slope, keeps between two ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Drift {
    pub coordinate: usize,
    pub slope: Quadratic,
    pub ends: [Quadratic; 2],
    /// Whether each end is reached, if they are the infimum and the supremum.
    pub are_reached: Option<[bool; 2]>,
}

impl Drift {
    /// `None` unless the rows are proved, in a numeration of order two, and keep near one line.
    pub fn of(theory: &Theory, coordinate: usize, effort: &Effort) -> Result<Option<Drift>> {
        let Some(rows) = theory.sets(&Need::Rows(theory.main.clone())) else { return Ok(None) };
        let graph = &*rows[coordinate].automaton;
        let Some(slope) = slope_of(&theory.system, graph) else { return Ok(None) };
        let most = |sign: i64| {
            let factors = [slope.affine(-sign, 0, 1), Quadratic::integer(sign)];
            supremum(&theory.system, graph, &factors, effort)
        };
        let Some((below, above)) = most(-1)?.zip(most(1)?) else { return Ok(None) };
        let Extreme { value, is_reached } = below;
        Ok(Some(Drift {
            coordinate,
            slope,
            ends: [value.negated(), above.value],
            are_reached: Some([is_reached, above.is_reached]),
        }))
    }

    /// For exact bounds: whether they bear out what is stated.
    pub fn implies(&self, stated: &Drift) -> bool {
        if stated.are_reached.is_some() {
            return self == stated;
        }
        let is_ordered = |low: &Quadratic, high: &Quadratic| {
            high.plus(&low.negated()).is_ok_and(|gap| gap.sign().is_ge())
        };
        self.slope == stated.slope
            && is_ordered(&stated.ends[0], &self.ends[0])
            && is_ordered(&self.ends[1], &stated.ends[1])
    }

    /// Such as `−1 < xₙ − n(1 + √5)/2 ≤ 0`.
    pub fn inequality(&self, notation: Notation) -> String {
        let [low, high] = self.ends.each_ref().map(|end| end.written("", notation));
        let sign = |is_reached| if is_reached { notation.pick("≤", "\\le") } else { "<" };
        let [above, below] = self.are_reached.unwrap_or([true; 2]).map(sign);
        let term = notation.subscripted(["x", "y"][self.coordinate], "n");
        let minus = notation.pick("−", "-");
        format!("{low} {above} {term} {minus} {} {below} {high}", self.slope.written("n", notation))
    }

    pub fn written(&self, notation: Notation) -> String {
        let inequality = self.inequality(notation);
        if self.are_reached.is_none() {
            return inequality;
        }
        let [low, high] = self.ends.each_ref().map(|end| format!("{:.3}", end.to_f64()));
        let is_rounded =
            !self.ends.iter().all(Quadratic::is_rational) && notation == Notation::Text;
        let rounded = format!(" (about {low} and {high})").replace('-', "−");
        inequality + &notation.words(SHARP) + if is_rounded { &rounded } else { "" }
    }
}
