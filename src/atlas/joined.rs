//! Joins logs. It keeps only where each row is, and reads the rows from the logs when they are
//! asked for.

use super::distinct::Distinct;
use super::entries::{Entry, Tries, tally, tally_of_claim};
use super::log::{Line, Reader};
use super::record::{Header, Shard};
use crate::Result;
use crate::budget::checkpoint;
use crate::conjecture::grouped;
use crate::error::invalid;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempPath;

/// A remark lists at most so many missing shards.
const MOST_LISTED: usize = 100;

/// The results of one sweep or of several. It is a table with a row for each rule set: the
/// parameters, and then `rules`, `kind`, `verdict`, `formula`, `states` and `same_as`.
///
/// The rows stay in the logs, which must not be moved while the atlas is in use.
///
/// ```
/// use mexlab::prelude::*;
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// atlas::Sweep::new("subtract:1,{b}").with("b", 2..=5)?.log("family.jsonl").run()?;
/// let found = atlas::Atlas::open(["family.jsonl"])?;
/// // With an odd b, every even pile is a P-position.
/// assert!(found.to_string().ends_with("3 differ in their P-positions."));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Atlas {
    pub(super) logs: Vec<PathBuf>,
    pub(super) parts: Vec<Part>,
    /// By family, and then in the family's order.
    pub(super) entries: Arc<Vec<Entry>>,
    damage: Vec<String>,
    _scratch: Option<Arc<TempPath>>,
}

/// One family of an atlas.
#[derive(Clone)]
pub(super) struct Part {
    pub header: Header,
    pub rows: Range<usize>,
    shards: BTreeSet<Shard>,
}

impl Atlas {
    /// Reads the logs of any sweeps and shards. Families keep the order in which they first appear.
    pub fn open(logs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Atlas> {
        let mut parts = Vec::new();
        let mut tries = Tries::default();
        let mut damage = Vec::new();
        let mut paths = Vec::new();
        for (log, path) in logs.into_iter().enumerate() {
            let path = path.as_ref();
            damage.extend(read(path, log, &mut parts, &mut tries)?);
            paths.push(std::path::absolute(path)?);
        }
        if paths.is_empty() {
            return Err(invalid!("an atlas needs at least one log"));
        }
        let entries = tries.link();
        let first_row = |part: usize| entries.partition_point(|entry| entry.part < part);
        for (place, part) in parts.iter_mut().enumerate() {
            part.rows = first_row(place)..first_row(place + 1);
        }
        Ok(Atlas { logs: paths, parts, entries: entries.into(), damage, _scratch: None })
    }

    /// Deletes the file when the last copy of the atlas goes.
    pub(super) fn keeping(self, scratch: TempPath) -> Atlas {
        Atlas { _scratch: Some(Arc::new(scratch)), ..self }
    }

    /// What is missing: shards, rule sets that no run has reached, and lines that could not be
    /// read.
    pub fn notes(&self) -> Vec<String> {
        self.parts.iter().filter_map(Part::gap).chain(self.damage.iter().cloned()).collect()
    }
}

/// Adds the lines of one log, and tells of those that are damaged.
fn read(
    path: &Path,
    log: usize,
    parts: &mut Vec<Part>,
    tries: &mut Tries,
) -> Result<Option<String>> {
    let (mut reader, mut current, mut damaged) = (Reader::open(path)?, None::<usize>, 0);
    while let Some((offset, line)) = reader.next(current.map(|part| &parts[part].header))? {
        checkpoint();
        match (line, current) {
            (Line::Header(header), _) => {
                let shard = header.shard;
                let known = parts.iter().position(|part| part.header.digest == header.digest);
                let part = known.unwrap_or(parts.len());
                if known.is_none() {
                    parts.push(Part { header, rows: 0..0, shards: BTreeSet::new() });
                }
                parts[part].shards.insert(shard);
                current = Some(part);
            }
            (_, None) => return Err(reader.no_log()),
            (Line::Record(record), Some(part)) => tries.add(Entry::new(part, log, offset, &record)),
            (Line::Damaged | Line::Torn, Some(_)) => damaged += 1,
        }
    }
    if current.is_none() {
        return Err(reader.no_log());
    }
    Ok((damaged > 0).then(|| {
        format!("{} has lines that cannot be read, which are left out: {damaged}.", path.display())
    }))
}

impl Part {
    fn gap(&self) -> Option<String> {
        let lacking =
            self.header.count.checked_sub(self.rows.len() as u64).filter(|&lacking| lacking > 0)?;
        let mut missing = self.shards.iter().map(|shard| shard.count).unique().flat_map(|count| {
            let absent =
                (1..=count).filter(move |&number| !self.shards.contains(&Shard { number, count }));
            absent.map(move |number| format!("{number}/{count}"))
        });
        let listed = missing.by_ref().take(MOST_LISTED).join(", ");
        let cause = match missing.count() {
            _ if listed.is_empty() => "The sweep is not finished; run it again".into(),
            0 => format!("Missing shards: {listed}"),
            more => format!("Missing shards: {listed} and {more} more"),
        };
        let (title, count) = (&self.header.title, grouped(self.header.count));
        Some(format!("{title} lacks {} of its {count} rule sets. {cause}.", grouped(lacking)))
    }
}

impl fmt::Display for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Several families may each have a claim of their own.
        if matches!(&self.parts[..], [part] if part.header.has_claim) {
            write!(f, "{}\nThe P-positions of ", tally_of_claim(&self.entries))?;
        }
        f.write_str(&tally(&self.entries))?;
        let mut distinct = Distinct::default();
        self.entries.iter().for_each(|entry| distinct.add(entry));
        if distinct.count >= 2 {
            let at_least = if distinct.is_lower_bound { "at least " } else { "" };
            let count = grouped(distinct.count as u64);
            write!(f, " Among the proved, {at_least}{count} differ in their P-positions.")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Atlas({self})")
    }
}
