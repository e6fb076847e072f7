//! The rule sets that earlier runs of a sweep have done as well as this run could.

use super::digest::Digest;
use super::finding::{Certainty, Limits};
use super::record::{Body, Record};
use super::scratch::Map;
use crate::Result;

pub(super) struct Earlier {
    /// The limits of this run.
    limits: Limits,
    done: Map<bool>,
}

fn key(index: u64) -> Digest {
    Digest::of("rule set", [index as i64])
}

impl Earlier {
    pub fn new(limits: Limits) -> Earlier {
        Earlier { limits, done: Map::new() }
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        let is_done = match record.body {
            Body::Examined(had, found) => {
                let is_settled = !found.is_open || found.verdict == Certainty::Proved;
                // The time of one try and the memory of another do not add up.
                is_settled || (had.time >= self.limits.time && had.memory >= self.limits.memory)
            }
            Body::TwinOf(_) => true,
        };
        self.done.update(key(record.index), |was_done| is_done || was_done == Some(true))?;
        Ok(())
    }

    /// Whether this run should examine a rule set.
    pub fn is_due(&self, index: u64) -> Result<bool> {
        Ok(self.done.get(key(index))? != Some(true))
    }
}
