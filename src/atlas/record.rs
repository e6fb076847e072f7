//! The lines of a log, as JSON. Users store them, so every earlier version must still be read.

use super::digest::Digest;
use super::family::MOST_COMBINATIONS;
use super::finding::{Answer, Certainty, Finding, Limits};
use crate::Result;
use crate::error::invalid;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: &str = "mexlab sweep";
const VERSION: u64 = 1;

/// The first line of a log.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    /// The family in words.
    pub title: String,
    /// Each name, and whether all its values are whole numbers.
    pub parameters: Vec<(String, bool)>,
    /// The rule sets of all shards.
    pub count: u64,
    /// It tells one family from another.
    pub digest: Digest,
    pub shard: Shard,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_claim: bool,
}

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "[u64; 2]")]
pub(super) struct Shard {
    pub number: u64,
    pub count: u64,
}

/// One rule set, with either a finding and its limits or a twin. A later line for the same rule set
/// is another try.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// Its place in the family, from 0.
    pub index: u64,
    pub values: Vec<String>,
    pub rules: String,
    /// The index of an earlier rule set that is the same but for its spelling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin_of: Option<u64>,
    #[serde(flatten)]
    pub limits: Option<Limits>,
    #[serde(flatten)]
    pub finding: Option<Finding>,
}

pub(super) fn line(content: &impl Serialize) -> String {
    serde_json::to_string(content).expect("each key is text") + "\n"
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };
    /// The largest job arrays are smaller.
    pub const MOST: u64 = 1_000_000;

    pub fn is_valid(self) -> bool {
        1 <= self.number && self.number <= self.count && self.count <= Shard::MOST
    }
}

impl From<Shard> for [u64; 2] {
    fn from(shard: Shard) -> [u64; 2] {
        [shard.number, shard.count]
    }
}

impl Header {
    pub fn line(&self) -> String {
        #[derive(Serialize)]
        struct Stamped<'a> {
            format: &'static str,
            version: u64,
            #[serde(flatten)]
            header: &'a Header,
        }
        line(&Stamped { format: FORMAT, version: VERSION, header: self })
    }

    /// `None` if this is no header. One of a later version is an error.
    pub fn read(json: &Value) -> Result<Option<Header>> {
        match json["version"].as_u64().filter(|_| json["format"] == FORMAT) {
            None => Ok(None),
            Some(VERSION) => Ok(Header::deserialize(json).ok().filter(Header::is_valid)),
            Some(other) => Err(invalid!(
                "the log has version {other}, but this mexlab reads only version {VERSION}"
            )),
        }
    }

    fn is_valid(&self) -> bool {
        self.shard.is_valid() && u128::from(self.count) <= MOST_COMBINATIONS
    }
}

impl Record {
    /// `None` if the line is damaged, or does not belong under this header.
    pub fn read(line: &[u8], header: &Header) -> Option<Record> {
        let record: Record = serde_json::from_slice(line).ok()?;
        let is_whole = match (record.twin_of, record.limits, &record.finding) {
            (Some(first), ..) => first < record.index,
            (None, Some(limits), Some(_)) => limits.seconds >= 0.0,
            (None, ..) => false,
        };
        let belongs = record.index < header.count && record.values.len() == header.parameters.len();
        (is_whole && belongs).then_some(record)
    }

    /// Whether a try with these limits could not do better.
    pub fn is_final(&self, limits: Limits) -> bool {
        let (Some(had), Some(found)) = (self.limits, &self.finding) else { return true };
        // The time of one try and the memory of another do not add up.
        let had_enough = had.seconds >= limits.seconds && had.memory >= limits.memory;
        let is_answered =
            found.claim.as_ref().is_none_or(|answer| answer.verdict != Answer::UNKNOWN);
        had_enough || (is_answered && (!found.is_open || found.verdict == Certainty::Proved))
    }
}
