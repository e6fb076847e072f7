//! Chooses the start and the length K of a closure. Nothing here is trusted.

use super::closure::Start;
use super::{Band, Leaper};
use crate::Result;
use crate::automata::Effort;
use crate::conjecture::grouped;
use crate::proof::prover::within_limits;
use itertools::Itertools;
use std::collections::BTreeSet;

/// By this column an irregular start is mostly over.
const FIRST_COLUMN: usize = 3_000;
const LENGTHS: [u32; 7] = [6, 8, 12, 16, 24, 32, 48];
/// The next length would take several times as many nodes, for a little more sharpness.
const ENOUGH_NODES: usize = 100_000;

/// The inner error says why there is no band, and how the nodes grew.
pub(in crate::proof) fn search(game: &Leaper, effort: &Effort) -> Result<Result<Band, String>> {
    let start = match within_limits(Start::new(game, FIRST_COLUMN, effort))? {
        Ok(Some(start)) => start,
        Ok(None) => return Ok(Err("the first columns do not lead to one narrow beam".into())),
        Err(limit) => return Ok(Err(limit)),
    };
    let mut best: Option<Band> = None;
    let mut counts = Vec::new();
    let mut reason = "the lag grew in each closure that was tried".to_owned();
    for k in LENGTHS {
        let mut nodes = 0;
        let outcome = Band::close(game, &start, k, &BTreeSet::new(), &mut nodes, effort);
        counts.push(format!("{} for K = {k}", grouped(nodes as u64)));
        match within_limits(outcome)? {
            Ok(Some(band)) if best.as_ref().is_none_or(|best| band.is_sharper_than(best)) => {
                best = Some(band);
            }
            Ok(Some(_) | None) => {}
            Err(limit) => {
                reason = limit;
                break;
            }
        }
        if best.is_some() && nodes > ENOUGH_NODES {
            break;
        }
    }
    Ok(best.ok_or_else(|| format!("{reason}; the nodes reached {}", counts.iter().join(", "))))
}

impl Band {
    fn is_sharper_than(&self, other: &Band) -> bool {
        let widths = |band: &Band| {
            let ends = band.grounds.ends;
            [ends.lag, ends.beam].map(|[low, high]| high - low)
        };
        widths(self) < widths(other)
    }
}
