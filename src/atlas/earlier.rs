//! What earlier runs of a sweep have done for each rule set.

use super::digest::Digest;
use super::finding::{Certainty, Limits};
use super::record::{Body, Record};
use super::scratch::Map;
use super::stored::stored_fields;
use crate::Result;

#[derive(Clone, Copy)]
struct Tried {
    /// It is worth another try with more time or memory than this. A settled rule set has `None`.
    open_after: Option<Limits>,
}

stored_fields!(Tried { open_after: Option<Limits> });

pub(super) struct Earlier(Map<Tried>);

fn key(index: u64) -> Digest {
    Digest::of("rule set", [index as i64])
}

impl Earlier {
    pub fn new() -> Earlier {
        Earlier(Map::new())
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        let open_after = match record.body {
            Body::Examined(limits, found)
                if found.is_open && found.verdict != Certainty::Proved =>
            {
                Some(limits)
            }
            Body::Examined(..) | Body::TwinOf(_) => None,
        };
        self.0.update(key(record.index), |tried| {
            let Some(tried) = tried else { return Tried { open_after } };
            let larger = |(one, other): (Limits, Limits)| Limits {
                time: one.time.max(other.time),
                memory: one.memory.max(other.memory),
            };
            Tried { open_after: tried.open_after.zip(open_after).map(larger) }
        })?;
        Ok(())
    }

    /// Whether a run with these limits should examine a rule set.
    pub fn is_due(&self, index: u64, limits: Limits) -> Result<bool> {
        Ok(match self.0.get(key(index))? {
            None => true,
            Some(Tried { open_after: None }) => false,
            Some(Tried { open_after: Some(tried) }) => {
                limits.time > tried.time || limits.memory > tried.memory
            }
        })
    }
}
