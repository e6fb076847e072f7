//! The lines of a log, as JSON. Users store them, so every earlier version must still be read.

use super::digest::Digest;
use super::family::MOST_COMBINATIONS;
use super::finding::{Finding, Identity, Limits};
use crate::Result;
use crate::error::invalid;
use itertools::Itertools;
use serde_json::{Value, json};
use std::time::Duration;

const FORMAT: &str = "mexlab sweep";
const VERSION: u64 = 1;

/// The first line of a log.
#[derive(Clone, PartialEq)]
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
}

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shard {
    pub number: u64,
    pub count: u64,
}

/// One rule set. A later line for the same one is another try.
pub(super) struct Record {
    /// Its place in the family, from 0.
    pub index: u64,
    pub values: Vec<String>,
    pub rules: String,
    pub body: Body,
}

pub(super) enum Body {
    Examined(Limits, Box<Finding>),
    /// The rule set with this index is the same but for its spelling.
    TwinOf(u64),
}

/// An object whose fields keep their order, so that a line starts with what a reader looks for.
pub(super) fn line(fields: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    format!(
        "{{{}}}\n",
        fields.into_iter().map(|(name, value)| format!("\"{name}\":{value}")).join(",")
    )
}

fn texts(list: &Value) -> Option<Vec<String>> {
    list.as_array()?.iter().map(|text| text.as_str().map(String::from)).collect()
}

fn digest(text: &Value) -> Option<Digest> {
    Digest::parse(text.as_str()?)
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };
    /// The largest job arrays are smaller.
    pub const MOST: u64 = 1_000_000;

    pub fn new(number: u64, count: u64) -> Option<Shard> {
        (1 <= number && number <= count && count <= Shard::MOST).then_some(Shard { number, count })
    }
}

impl Header {
    pub fn line(&self) -> String {
        let parameters = self.parameters.iter().map(|(name, is_number)| json!([name, is_number]));
        line([
            ("format", json!(FORMAT)),
            ("version", json!(VERSION)),
            ("title", json!(self.title)),
            ("parameters", parameters.collect()),
            ("count", json!(self.count)),
            ("digest", json!(self.digest.to_string())),
            ("shard", json!([self.shard.number, self.shard.count])),
        ])
    }

    /// `None` if this is no header. One of a later version is an error.
    pub fn read(json: &Value) -> Result<Option<Header>> {
        match json["version"].as_u64().filter(|_| json["format"] == FORMAT) {
            None => Ok(None),
            Some(VERSION) => Ok(Header::read_fields(json)),
            Some(other) => Err(invalid!(
                "the log has version {other}, but this mexlab reads only version {VERSION}"
            )),
        }
    }

    fn read_fields(json: &Value) -> Option<Header> {
        let parameter = |pair: &Value| Some((pair[0].as_str()?.to_owned(), pair[1].as_bool()?));
        Some(Header {
            title: json["title"].as_str()?.into(),
            parameters: json["parameters"]
                .as_array()?
                .iter()
                .map(parameter)
                .collect::<Option<_>>()?,
            count: json["count"]
                .as_u64()
                .filter(|&count| u128::from(count) <= MOST_COMBINATIONS)?,
            digest: digest(&json["digest"])?,
            shard: Shard::new(json["shard"][0].as_u64()?, json["shard"][1].as_u64()?)?,
        })
    }
}

impl Limits {
    pub fn fields(self) -> [(&'static str, Value); 2] {
        [("seconds", json!(self.time.as_secs_f64())), ("memory", json!(self.memory))]
    }

    pub fn read(json: &Value) -> Option<Limits> {
        let time = Duration::try_from_secs_f64(json["seconds"].as_f64()?).ok()?;
        Some(Limits { time, memory: json["memory"].as_u64()? })
    }
}

impl Finding {
    pub fn fields(self) -> [(&'static str, Value); 10] {
        let identity =
            self.identity.map(|Identity { basis, form }| [basis.to_string(), form.to_string()]);
        [
            ("kind", json!(self.kind.to_string())),
            ("verdict", json!(self.verdict.to_string())),
            ("formula", json!(self.formula)),
            ("states", json!(self.states)),
            ("open", json!(self.is_open)),
            ("statements", json!(self.statements)),
            ("command", json!(self.command)),
            ("identity", json!(identity)),
            ("sample", json!(self.sample.map(|sample| sample.to_string()))),
            ("certificate", self.certificate),
        ]
    }

    pub fn read(mut json: Value) -> Option<Finding> {
        let identity = digest(&json["identity"][0]).zip(digest(&json["identity"][1]));
        Some(Finding {
            kind: json["kind"].as_str()?.parse().ok()?,
            verdict: json["verdict"].as_str()?.parse().ok()?,
            formula: json["formula"].as_str()?.into(),
            states: json["states"].as_u64(),
            is_open: json["open"].as_bool()?,
            statements: texts(&json["statements"])?,
            command: texts(&json["command"])?,
            identity: identity.map(|(basis, form)| Identity { basis, form }),
            sample: digest(&json["sample"]),
            certificate: json.get_mut("certificate")?.take(),
        })
    }
}

impl Record {
    pub fn line(self) -> String {
        let mut fields = vec![
            ("index", json!(self.index)),
            ("values", json!(self.values)),
            ("rules", json!(self.rules)),
        ];
        match self.body {
            Body::Examined(limits, finding) => {
                fields.extend(limits.fields().into_iter().chain(finding.fields()))
            }
            Body::TwinOf(first) => fields.push(("twin_of", json!(first))),
        }
        line(fields)
    }

    /// `None` if the line is damaged, or does not belong under this header.
    pub fn read(json: Value, header: &Header) -> Option<Record> {
        let index = json["index"].as_u64().filter(|&index| index < header.count)?;
        let values =
            texts(&json["values"]).filter(|values| values.len() == header.parameters.len())?;
        let rules = json["rules"].as_str()?.into();
        let body = match json["twin_of"].as_u64() {
            Some(first) if first < index => Body::TwinOf(first),
            Some(_) => return None,
            None => Body::Examined(Limits::read(&json)?, Finding::read(json)?.into()),
        };
        Some(Record { index, values, rules, body })
    }
}
