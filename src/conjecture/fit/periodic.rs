//! Periodic and additively periodic sequences: those whose gaps repeat in the end.

use super::{Candidate, bits_of, fitting_part};
use crate::conjecture::Period;
use crate::conjecture::formula::Formula;

/// The period that the first part suggests, if it lasts to the end and is seen often enough.
pub fn eventual_period(values: &[i64]) -> Option<Period> {
    let gap = |at: usize| i128::from(values[at + 1]) - i128::from(values[at]);
    let length = fitting_part(values.len()).checked_sub(1)?;
    // Knuth, Morris and Pratt's borders, read backwards, give the least period of every tail.
    let mut borders = vec![0; length + 1];
    let mut best: Option<(usize, usize)> = None;
    for tail in 2..=length {
        let mut border = borders[tail - 1];
        let matches = |border: usize| gap(length - 1 - border) == gap(length - tail);
        while border > 0 && !matches(border) {
            border = borders[border];
        }
        borders[tail] = border + usize::from(matches(border));
        let (preperiod, period) = (length - tail, tail - borders[tail]);
        if tail >= 2 * period && best.is_none_or(|best| preperiod + period < best.0 + best.1) {
            best = Some((preperiod, period));
        }
    }
    let (preperiod, period) = best?;
    // Words like Fibonacci's repeat long stretches more than three times by their nature.
    let repeats = if period > 12 { 4 } else { 3 };
    let lasts = (preperiod..values.len() - 1 - period).all(|at| gap(at) == gap(at + period));
    let saltus = values[preperiod + period].checked_sub(values[preperiod])?;
    (lasts && values.len() - preperiod >= repeats * period).then_some(Period { preperiod, period, saltus })
}

pub fn candidates(values: &[i64]) -> Option<Candidate> {
    let Period { preperiod, period, saltus } = eventual_period(values)?;
    let stated =
        values[..=preperiod + period].windows(2).map(|pair| 1.0 + bits_of(pair[1].saturating_sub(pair[0])));
    let pattern = values[preperiod..][..period].to_vec();
    Some(Candidate {
        formula: Formula::Periodic { pattern, saltus },
        skipped: preperiod,
        bits: 5.0 + stated.sum::<f64>(),
    })
}
