//! A certificate as JSON.

use super::{Certificate, Table};
use crate::automata::StateId;
use crate::error::{excerpt, invalid};
use crate::heaps::RuleSet;
use crate::proof::drift::Drift;
use crate::proof::goal::Goal;
use crate::proof::layer::Layer;
use crate::proof::summary::Summary;
use crate::proof::theory::Need;
use crate::sequence::{Quadratic, parameter};
use crate::{Error, Result};
use itertools::Itertools;
use num_traits::ToPrimitive;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fmt;
use std::str::FromStr;

const FORMAT: &str = "mexlab certificate";
/// Every earlier version must still be read.
const VERSION: u64 = 2;

impl Table {
    fn json(&self) -> Value {
        let accepting = self.states.iter().positions(|state| state.0).collect_vec();
        let edges = self.states.iter().enumerate().flat_map(|(from, (_, edges))| {
            edges.iter().map(move |(digits, to)| {
                let digits = digits.iter().map(|&digit| usize::from(digit));
                [from].into_iter().chain(digits).chain([*to as usize]).collect_vec()
            })
        });
        let (states, edges) = (self.states.len(), edges.collect_vec());
        json!({ "states": states, "accepting": accepting, "transitions": edges })
    }

    fn read(json: &Value, tracks: usize) -> Result<Table> {
        let (accepting, transitions) = (list(json, "accepting")?, list(json, "transitions")?);
        // No more states than this can be reached, and a larger count must not take the memory.
        let count = whole(json, "states")?;
        if count == 0 || count > (1 + transitions.len() + accepting.len()) as u64 * 2 {
            return Err(invalid!(
                "an automaton cannot have {count} states and {} transitions",
                transitions.len()
            ));
        }
        let mut states = vec![(false, Vec::new()); count as usize];
        let shown = |json: &Value| excerpt(&json.to_string());
        for state in accepting {
            let known = state.as_u64().filter(|&state| state < count);
            states[known.ok_or_else(|| invalid!("`{}` is no state", shown(state)))? as usize].0 =
                true;
        }
        for transition in transitions {
            let numbers = transition
                .as_array()
                .and_then(|all| all.iter().map(Value::as_u64).collect::<Option<Vec<_>>>());
            match numbers.as_deref() {
                Some(&[from, ref digits @ .., to])
                    if from.max(to) < count
                        && digits.len() == tracks
                        && digits.iter().all(|&digit| digit < 256) =>
                {
                    states[from as usize]
                        .1
                        .push((digits.iter().map(|&digit| digit as u8).collect(), to as StateId));
                }
                _ => {
                    return Err(invalid!(
                        "`{}` is no transition [state, {}state]",
                        shown(transition),
                        "digit, ".repeat(tracks)
                    ));
                }
            }
        }
        match states.iter().position(|(_, edges)| !edges.iter().map(|edge| &edge.0).all_unique()) {
            Some(state) => Err(invalid!("state {state} has two transitions for the same digits")),
            None => Ok(Table { tracks, states }),
        }
    }
}

fn field<'a, T>(
    json: &'a Value,
    key: &str,
    kind: &str,
    read: fn(&'a Value) -> Option<T>,
) -> Result<T> {
    json.get(key).and_then(read).ok_or_else(|| invalid!("`{key}` is missing or is not {kind}"))
}

fn text<'a>(json: &'a Value, key: &str) -> Result<&'a str> {
    field(json, key, "text", Value::as_str)
}

fn whole(json: &Value, key: &str) -> Result<u64> {
    field(json, key, "a whole number", Value::as_u64)
}

fn list<'a>(json: &'a Value, key: &str) -> Result<&'a Vec<Value>> {
    field(json, key, "a list", Value::as_array)
}

fn read_layer(json: &Value) -> Result<Layer> {
    Layer::new(
        RuleSet::stored(text(json, "rules")?)?,
        whole(json, "value")?.try_into().unwrap_or(usize::MAX),
    )
}

fn read_fact(json: &Value) -> Result<(Need, Vec<Table>)> {
    let need = match text(json, "set")? {
        "squares" if field(json, "pass_used", "true or false", Value::as_bool)? => {
            Need::Layer(read_layer(json)?.after_pass())
        }
        "squares" => Need::Layer(read_layer(json)?),
        "rows" => Need::Rows,
        "floor" => {
            Need::Floor { a: parameter("a", whole(json, "a")?.try_into().unwrap_or(i64::MAX), 1)? }
        }
        other => return Err(invalid!("`{}` is no kind of set", excerpt(other))),
    };
    let tables = list(json, "automata")?
        .iter()
        .map(|table| Table::read(table, need.tracks()))
        .try_collect()?;
    Ok((need, tables))
}

fn integers<const COUNT: usize>(json: &Value, key: &str) -> Result<[i64; COUNT]> {
    let small = |number: &Value| number.as_i64().filter(|&number| i32::try_from(number).is_ok());
    let numbers: Option<Vec<i64>> = list(json, key)?.iter().map(small).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| invalid!("`{key}` is not a list of {COUNT} integers of 32 bits"))
}

fn numbers<T: DeserializeOwned>(json: &Value, key: &str) -> Result<T> {
    T::deserialize(&json[key]).map_err(|fault| invalid!("`{key}` cannot be read: {fault}"))
}

fn read_slope(json: &Value, key: &str) -> Result<Quadratic> {
    let [p, q, d, r] = integers(json, key)?;
    Quadratic::new(p, q, d, r)
}

fn read_goal(json: &Value, main: &Layer) -> Result<Goal> {
    let has = |key: &str| json.get(key).is_some();
    if has("same_as") {
        main.in_game(RuleSet::stored(text(json, "same_as")?)?).map(Goal::Same)
    } else if has("slope") {
        let slope = read_slope(json, "slope")?;
        Ok(Goal::Drift(Drift { slope, ends: integers(json, "thousandths")? }))
    } else if has("squares") {
        Goal::of_summary(Summary::List(numbers(json, "squares")?), main)
    } else if has("count") {
        let count = numbers(json, "count")?;
        Goal::of_summary(Summary::Count { count, largest_x: numbers(json, "largest_x")? }, main)
    } else if has("beam") {
        let slope = read_slope(json, "beam")?;
        let bounds = numbers(json, "bounds")?;
        let reached_at = numbers(json, "reached_at")?;
        Goal::of_summary(Summary::Beam { slope, bounds, reached_at }, main)
    } else {
        Goal::parse(text(json, "text")?, main)
    }
}

fn read(json: &Value) -> Result<Certificate> {
    let layer = read_layer(json)?;
    let claim = field(json, "claim", "a claim or null", Some)?;
    Ok(Certificate {
        system: text(json, "numeration")?.parse()?,
        facts: list(json, "sets")?.iter().map(read_fact).try_collect()?,
        claim: if claim.is_null() { None } else { Some(read_goal(claim, &layer)?) },
        descriptions: list(json, "descriptions")?
            .iter()
            .map(|goal| read_goal(goal, &layer))
            .try_collect()?,
        layer,
    })
}

impl FromStr for Certificate {
    type Err = Error;

    fn from_str(written: &str) -> Result<Certificate> {
        let json: Value = serde_json::from_str(written.trim_start_matches('\u{feff}'))
            .map_err(|error| invalid!("the certificate is not JSON, or is cut short: {error}"))?;
        if text(&json, "format").ok() != Some(FORMAT) {
            return Err(invalid!(
                "this is no certificate; `mexlab prove RULES --certificate FILE` writes one"
            ));
        }
        let damaged = |error: Error| invalid!("the certificate is damaged: {error}");
        match whole(&json, "version").map_err(damaged)? {
            1..=VERSION => read(&json).map_err(damaged),
            other => Err(invalid!(
                "the certificate has version {other}, but this mexlab reads only versions 1 to \
                 {VERSION}"
            )),
        }
    }
}

fn slope_json(slope: &Quadratic) -> Value {
    let [p, q, r] = slope.parts().map(ToPrimitive::to_i64);
    json!([p, q, slope.radicand(), r])
}

fn goal_json(goal: &Goal) -> Value {
    match goal {
        Goal::Claim { text, .. } => json!({ "text": text }),
        Goal::Same(other) => json!({ "same_as": other.game().to_string() }),
        Goal::Drift(Drift { slope, ends }) => {
            json!({ "slope": slope_json(slope), "thousandths": ends })
        }
        Goal::Summary { summary: Summary::List(squares), .. } => json!({ "squares": squares }),
        Goal::Summary { summary: Summary::Count { count, largest_x }, .. } => {
            json!({ "count": count, "largest_x": largest_x })
        }
        Goal::Summary { summary: Summary::Beam { slope, bounds, reached_at }, .. } => {
            json!({ "beam": slope_json(slope), "bounds": bounds, "reached_at": reached_at })
        }
    }
}

fn fact_json((need, tables): &(Need, Vec<Table>)) -> Value {
    let automata = tables.iter().map(Table::json).collect_vec();
    match need {
        Need::Layer(layer) => {
            let pass_used = layer.definition().has_pass && !layer.can_pass();
            let (rules, value) = (layer.game().to_string(), layer.value());
            json!({
                "set": "squares",
                "rules": rules,
                "value": value,
                "pass_used": pass_used,
                "automata": automata,
            })
        }
        Need::Rows => json!({ "set": "rows", "automata": automata }),
        Need::Floor { a } => json!({ "set": "floor", "a": a, "automata": automata }),
    }
}

/// One field a line, with what a reader looks for first.
impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = [
            ("format", json!(FORMAT)),
            ("version", json!(VERSION)),
            ("rules", json!(self.layer.game().to_string())),
            ("value", json!(self.layer.value())),
            ("numeration", json!(self.system.to_string())),
            ("claim", json!(self.claim.as_ref().map(goal_json))),
            ("descriptions", json!(self.descriptions.iter().map(goal_json).collect_vec())),
        ];
        writeln!(f, "{{")?;
        fields.iter().try_for_each(|(key, value)| writeln!(f, "  \"{key}\": {value},"))?;
        writeln!(
            f,
            "  \"sets\": [\n    {}\n  ]\n}}",
            self.facts.iter().map(fact_json).join(",\n    ")
        )
    }
}
