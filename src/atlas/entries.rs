//! The index of an atlas: the best try at each rule set, in order, and what it is the same as.

use super::digest::Digest;
use super::distinct::Distinct;
use super::finding::{Certainty, Identity, Kind};
use super::record::{Body, Record};
use super::same::{Matcher, SameAs};
use super::scratch::{List, Map};
use super::stored::stored_fields;
use crate::Result;
use crate::budget::checkpoint;
use crate::conjecture::grouped;
use std::fmt;
use std::ops::Range;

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
    pub same_as: Option<SameAs>,
    twin_of: Option<u64>,
    pub identity: Option<Identity>,
    pub sample: Option<Digest>,
}

stored_fields!(Entry {
    part: usize,
    index: u64,
    log: usize,
    offset: u64,
    solved_in: usize,
    kind: Kind,
    verdict: Certainty,
    same_as: Option<SameAs>,
    twin_of: Option<u64>,
    identity: Option<Identity>,
    sample: Option<Digest>,
});

/// How many rows have each verdict. It prints as a sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    proved: u64,
    checked: u64,
    unknown: u64,
}

/// The best try at each rule set, while the logs are read.
pub(super) struct Tries {
    best: Map<Entry>,
    /// For each family, the index after the last that was tried.
    ends: Vec<u64>,
}

pub(super) struct Entries {
    /// By family, and then in the family's order.
    rows: List<Entry>,
    /// The rows of each family, and their verdicts.
    pub parts: Vec<(Range<usize>, Tally)>,
    pub tally: Tally,
    pub distinct: Distinct,
}

impl Entry {
    pub fn new(part: usize, log: usize, offset: u64, Record { index, body, .. }: Record) -> Entry {
        let mut entry = Entry {
            part,
            index,
            log,
            offset,
            solved_in: 0,
            kind: Kind::NothingFound,
            verdict: Certainty::Unknown,
            same_as: None,
            twin_of: None,
            identity: None,
            sample: None,
        };
        match body {
            Body::TwinOf(first) => entry.twin_of = Some(first),
            Body::Examined(_, found) => {
                (entry.kind, entry.verdict) = (found.kind, found.verdict);
                (entry.identity, entry.sample) = (found.identity, found.sample);
            }
        }
        entry
    }

    fn sureness(&self) -> (Certainty, bool) {
        (self.verdict, self.kind.is_computed())
    }
}

fn key(part: usize, index: u64) -> Digest {
    Digest::of("rule set", [part as i64, index as i64])
}

impl Tries {
    pub fn new() -> Tries {
        Tries { best: Map::new(), ends: Vec::new() }
    }

    /// Of several tries at a rule set, the surest stays, and of equally sure ones the last.
    pub fn add(&mut self, entry: Entry) -> Result<()> {
        self.ends.resize(self.ends.len().max(entry.part + 1), 0);
        self.ends[entry.part] = self.ends[entry.part].max(entry.index + 1);
        self.best.update(key(entry.part, entry.index), |earlier| match earlier {
            Some(earlier) if earlier.sureness() > entry.sureness() => earlier,
            Some(_) | None => entry,
        })?;
        Ok(())
    }

    /// Gives each twin its finding, drops those whose first spelling is not done yet, and sets
    /// `same_as`.
    pub fn link(mut self, part_count: usize) -> Result<Entries> {
        self.ends.resize(part_count, 0);
        let mut entries = Entries {
            rows: List::new(),
            parts: Vec::new(),
            tally: Tally::default(),
            distinct: Distinct::default(),
        };
        let mut matcher = Matcher::new();
        for part in 0..part_count {
            let (first_row, mut tally) = (entries.count(), Tally::default());
            for index in 0..self.ends[part] {
                checkpoint();
                let Some(entry) = self.linked(part, index, entries.count(), &mut matcher)? else {
                    continue;
                };
                tally.add(entry.verdict);
                entries.push(entry)?;
            }
            entries.parts.push((first_row..entries.count(), tally));
        }
        Ok(entries)
    }

    /// The entry that a rule set gets as this row, if it is done.
    fn linked(
        &mut self,
        part: usize,
        index: u64,
        row: usize,
        matcher: &mut Matcher,
    ) -> Result<Option<Entry>> {
        let Some(entry) = self.best.get(key(part, index))? else { return Ok(None) };
        let Some(first) = entry.twin_of else {
            let same_as = matcher.add(row, entry.identity, entry.sample)?;
            // Its twins come later, and look it up.
            let linked = Entry { solved_in: row, same_as, ..entry };
            return self.best.update(key(part, index), |_| linked).map(Some);
        };
        let Some(Entry { kind, verdict, solved_in, same_as, twin_of: None, .. }) =
            self.best.get(key(part, first))?
        else {
            return Ok(None);
        };
        let as_first = kind.is_computed().then_some(SameAs { row: solved_in, is_proved: true });
        Ok(Some(Entry { kind, verdict, solved_in, same_as: same_as.or(as_first), ..entry }))
    }
}

impl Entries {
    pub fn count(&self) -> usize {
        self.rows.end()
    }

    pub fn get(&self, row: usize) -> Result<Entry> {
        Ok(self.rows.get(row)?.expect("the rows have no gap"))
    }

    pub fn all(&self, rows: Range<usize>) -> impl Iterator<Item = Result<Entry>> {
        rows.map(|row| self.get(row))
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        self.tally.add(entry.verdict);
        self.distinct.add(&entry);
        self.rows.set(self.count(), entry)
    }
}

impl Tally {
    fn add(&mut self, verdict: Certainty) {
        match verdict {
            Certainty::Proved => self.proved += 1,
            Certainty::Checked => self.checked += 1,
            Certainty::Unknown => self.unknown += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.proved + self.checked + self.unknown;
        write!(
            f,
            "{} rule {}: {} proved, {} checked and {} unknown.",
            grouped(total),
            if total == 1 { "set" } else { "sets" },
            grouped(self.proved),
            grouped(self.checked),
            grouped(self.unknown),
        )
    }
}
