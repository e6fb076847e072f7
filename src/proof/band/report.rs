//! A band in words, beside what the data reach.

use super::narrowing::{Ranges, Slopes};
use super::{Band, Ends, Leaper, THOUSAND, search, slopes_of};
use crate::automata::Effort;
use crate::conjecture::{Verdict, grouped};
use crate::notation::Notation;
use crate::proof::layer::Layer;
use crate::proof::prover::within_limits;
use crate::proof::{Certificate, Gist, Proof, Prover, Theorem};
use crate::queen::{Queen, QueenGame, Selection};
use crate::{Result, budget};
use itertools::Itertools;
use std::fmt;
use std::time::Duration;

const ROWS_SEEN: usize = 200_000;

/// Proved bounds on the lag yₙ − xₙ − an and on the distance yₙ − βxₙ from the line, for
/// `wythoff:a` with mirrored leaps. It prints as a report, is a table, and can be drawn by
/// [`plot::board`](crate::figure::plot::board) and
/// [`plot::discrepancy`](crate::figure::plot::discrepancy).
///
/// ```
/// use mexlab::prelude::*;
///
/// let bounds = Queen::maharaja().bounds()?;
/// assert_eq!(bounds.lag(), Some([-4, 3]));
/// assert!(bounds.proof().claim("abs(Y(n) - phi * X(n)) < 4")?.verdict().is_proved());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Bounds {
    proof: Proof,
    pub(crate) seen: Option<Ends>,
}

fn decimal(thousandths: i64, notation: Notation) -> String {
    let sign = if thousandths < 0 { notation.pick("−", "-") } else { "" };
    format!("{sign}{}.{:03}", thousandths.abs() / THOUSAND, thousandths.abs() % THOUSAND)
}

impl Ends {
    /// The inequalities for the lag, the beam and the drift.
    fn written(self, a: i64, notation: Notation) -> Result<[String; 3]> {
        let [alpha, beta] = slopes_of(a)?;
        let [x, y] = ["x", "y"].map(|name| notation.subscripted(name, "n"));
        let minus = notation.pick("−", "-");
        let at_most = notation.pick("≤", "\\le");
        let between = |[low, high]: [String; 2], middle: String| {
            format!("{low} {at_most} {middle} {at_most} {high}")
        };
        let whole = |end: i64| end.to_string().replace('-', minus);
        let real = |end: i64| decimal(end, notation);
        let an = notation.sum([(a.into(), "n".into())]);
        Ok([
            between(self.lag.map(whole), format!("{y} {minus} {x} {minus} {an}")),
            between(self.beam.map(real), format!("{y} {minus} {}", beta.written(&x, notation))),
            between(self.drift.map(real), format!("{x} {minus} {}", alpha.written("n", notation))),
        ])
    }
}

impl Band {
    pub(in crate::proof) fn theorems(&self) -> Result<Vec<Theorem>> {
        let written = |notation| self.grounds.ends.written(self.a, notation);
        let theorem = |(statement, latex)| Theorem {
            statement,
            latex,
            verdict: Verdict::Proved { reason: "each true step lies in a finite closure".into() },
            goal: None,
            is_decided: true,
            gist: Gist::Bounds,
        };
        let both = written(Notation::Text)?.into_iter().zip(written(Notation::Latex)?);
        Ok(both.map(theorem).collect())
    }

    pub(in crate::proof) fn note(&self) -> String {
        format!(
            "The bounds rest on a finite search. The first {} columns were solved. From there on, \
             each column is a step among {} nodes, with {} words of {} letters.",
            grouped(self.grounds.column as u64),
            grouped(self.nodes as u64),
            grouped(self.grounds.words.len() as u64),
            self.grounds.k + 1
        )
    }
}

/// What the first rows reach, as rounded outwards, and a sentence on it.
fn seen(layer: &Layer, time: Duration) -> Result<Option<(Ends, String)>> {
    let queen = layer.queen()?;
    let Some(a) = queen.width_of_diagonals() else { return Ok(None) };
    let list = || queen.pairs(Selection::count(ROWS_SEEN).value(layer.value()));
    let Some(Ok(pairs)) = budget::within(time, list) else { return Ok(None) };
    let rows = pairs.iter().filter(|row| row.x <= row.y).map(|row| (row.x, row.y)).collect_vec();
    if rows.is_empty() || rows.iter().any(|row| row.1 >= 1 << 26) {
        return Ok(None);
    }
    let ends = Ends::of(Ranges::of_rows(a, Slopes::new(a)?, rows.iter().copied()));
    let reached = ends.written(a, Notation::Text)?.join("; ");
    let count = grouped(rows.len() as u64);
    Ok(Some((ends, format!("The first {count} rows with x ≤ y reach these ends: {reached}."))))
}

impl Queen {
    /// Proves bounds on how far the P-positions stray from a line, with no automaton. This takes at
    /// most a minute; [`Prover::bounds`] has the settings. Other rules than `wythoff:a` with
    /// mirrored leaps, misère play and a finite terminal set get the verdict unknown.
    pub fn bounds(&self) -> Result<Bounds> {
        Prover::new(self).bounds()
    }
}

impl Bounds {
    pub(in crate::proof) fn search(layer: Layer, time: Duration) -> Result<Bounds> {
        let effort = Effort::new(time);
        let (seen, remark) = seen(&layer, time / 4)?.unzip();
        let band = match within_limits(Leaper::of(&layer))?.flatten() {
            Ok(game) => search(&game, &effort)?,
            Err(reason) => Err(reason),
        };
        let mut proof = Proof::of_band(layer, band, time)?;
        proof.remarks.extend(remark);
        Ok(Bounds { proof, seen })
    }

    /// Proved or unknown.
    pub fn verdict(&self) -> &Verdict {
        self.proof.verdict()
    }

    /// The proved bounds on yₙ − xₙ − an.
    pub fn lag(&self) -> Option<[i64; 2]> {
        Some(self.proved()?.1.lag)
    }

    /// The proved bounds on yₙ − βxₙ, rounded outwards to thousandths.
    pub fn beam(&self) -> Option<[f64; 2]> {
        Some(Ends::in_units(self.proved()?.1.beam))
    }

    /// The bounds as theorems, which can be asked the [claims](Proof::claim) that follow from them.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The start and the words of the search, which `verify` runs again.
    pub fn certificate(&self) -> Result<Certificate> {
        self.proof.certificate()
    }

    /// The a of the game, and the bounds.
    pub(crate) fn proved(&self) -> Option<(i64, Ends)> {
        self.proof.band.as_ref().map(|band| (band.a, band.grounds.ends))
    }
}

impl Ends {
    pub fn in_units(thousandths: [i64; 2]) -> [f64; 2] {
        thousandths.map(|end| end as f64 / THOUSAND as f64)
    }
}

impl Proof {
    /// With bounds alone, or the reason why there are none.
    pub(in crate::proof) fn of_band(
        layer: Layer,
        band: Result<Band, String>,
        time: Duration,
    ) -> Result<Proof> {
        let theorems = match &band {
            Ok(band) => band.theorems()?,
            Err(reason) => {
                let statement = "The rows keep within a constant of the line of Wythoff's game.";
                vec![Theorem::unknown(statement.into(), reason.clone())]
            }
        };
        Ok(Proof { band: band.ok(), ..Proof::new(layer, None, theorems, time) })
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.proof.fmt(f)
    }
}

impl fmt::Debug for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
