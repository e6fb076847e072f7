//! The index of an atlas: the best try at each rule set, in order, and what it is the same as.

use super::digest::Digest;
use super::finding::{Certainty, Identity, Kind};
use super::record::Record;
use super::same::{Matcher, SameAs};
use crate::budget::checkpoint;
use crate::conjecture::grouped;
use std::collections::BTreeMap;

/// Where a row is, and as much of it as joining and counting need.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub part: usize,
    pub index: u64,
    pub log: usize,
    pub offset: u64,
    /// The row that holds the finding: this one, or that of its first spelling.
    pub solved_in: usize,
    pub kind: Kind,
    pub verdict: Certainty,
    /// Whether the sweep's claim is true, if that was decided.
    claim_holds: Option<bool>,
    pub same_as: Option<SameAs>,
    twin_of: Option<u64>,
    pub identity: Option<Identity>,
    pub sample: Option<Digest>,
}

/// The best try at each rule set, by its family and its index, while the logs are read.
#[derive(Default)]
pub(super) struct Tries(BTreeMap<(usize, u64), Entry>);

impl Entry {
    pub fn new(part: usize, log: usize, offset: u64, record: &Record) -> Entry {
        let found = record.finding.as_ref();
        Entry {
            part,
            index: record.index,
            log,
            offset,
            solved_in: 0,
            kind: found.map_or(Kind::NothingFound, |found| found.kind),
            verdict: found.map_or(Certainty::Unknown, |found| found.verdict),
            claim_holds: found.and_then(|found| found.claim.as_ref()?.holds()),
            same_as: None,
            twin_of: record.twin_of,
            identity: found.and_then(|found| found.identity),
            sample: found.and_then(|found| found.sample),
        }
    }

    fn sureness(&self) -> (Certainty, bool) {
        (self.verdict, self.kind.is_computed())
    }

    /// This twin with the finding of its first spelling, if that is among the `earlier` rows.
    fn as_twin(self, first: u64, earlier: &[Entry]) -> Option<Entry> {
        let row =
            earlier.binary_search_by_key(&(self.part, first), |it| (it.part, it.index)).ok()?;
        let Entry { kind, verdict, claim_holds, same_as, twin_of: None, .. } = earlier[row] else {
            return None;
        };
        let as_first = kind.is_computed().then_some(SameAs { row, is_proved: true });
        let same_as = same_as.or(as_first);
        Some(Entry { kind, verdict, claim_holds, solved_in: row, same_as, ..self })
    }
}

impl Tries {
    /// Of several tries at a rule set, the surest stays, and of equally sure ones the last.
    pub fn add(&mut self, entry: Entry) {
        let best = self.0.entry((entry.part, entry.index)).or_insert(entry);
        if entry.sureness() >= best.sureness() {
            *best = entry;
        }
    }

    /// Gives each twin its finding, drops those whose first spelling is not done yet, and sets
    /// `same_as`.
    pub fn link(self) -> Vec<Entry> {
        let mut rows = Vec::with_capacity(self.0.len());
        let mut matcher = Matcher::default();
        for entry in self.0.into_values() {
            checkpoint();
            match entry.twin_of {
                Some(first) => rows.extend(entry.as_twin(first, &rows)),
                None => {
                    let same_as = matcher.add(rows.len(), entry.identity, entry.sample);
                    rows.push(Entry { solved_in: rows.len(), same_as, ..entry });
                }
            }
        }
        rows
    }
}

/// How many rows have each verdict, as a sentence.
pub(super) fn tally(rows: &[Entry]) -> String {
    let count = |verdict| grouped(rows.iter().filter(|row| row.verdict == verdict).count() as u64);
    format!(
        "{} rule {}: {} proved, {} checked and {} unknown.",
        grouped(rows.len() as u64),
        if rows.len() == 1 { "set" } else { "sets" },
        count(Certainty::Proved),
        count(Certainty::Checked),
        count(Certainty::Unknown),
    )
}

/// What became of the claim in these rows, as a sentence.
pub(super) fn tally_of_claim(rows: &[Entry]) -> String {
    let count = |holds| grouped(rows.iter().filter(|row| row.claim_holds == holds).count() as u64);
    format!(
        "The claim is proved for {}, refuted for {} and unknown for {}.",
        count(Some(true)),
        count(Some(false)),
        count(None),
    )
}
