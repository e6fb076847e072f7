//! A certificate as JSON. Users store it, so every earlier version must still be read.

use super::{Automata, Basis, Certificate, Table};
use crate::automata::StateId;
use crate::condition::Game;
use crate::error::{excerpt, invalid};
use crate::heaps::RuleSet;
use crate::proof::band::{self, Ends, Grounds};
use crate::proof::drift::Drift;
use crate::proof::goal::Goal;
use crate::proof::layer::Layer;
use crate::proof::summary::Summary;
use crate::proof::theory::Need;
use crate::sequence::{Quadratic, parameter};
use crate::{Error, Result};
use itertools::Itertools;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fmt;
use std::str::FromStr;

const FORMAT: &str = "mexlab certificate";
const VERSION: u64 = 2;
const THOUSAND: i64 = 1_000;

#[derive(Deserialize)]
struct Stored {
    rules: String,
    value: usize,
    claims: Vec<StoredGoal>,
    band: Option<StoredBand>,
}

/// The further fields where there is no band.
#[derive(Deserialize)]
struct StoredAutomata {
    numeration: String,
    descriptions: Vec<StoredGoal>,
    sets: Vec<StoredSet>,
}

#[derive(Serialize, Deserialize)]
struct StoredBand {
    column: usize,
    k: u32,
    lag: [i64; 2],
    beam: [i64; 2],
    drift: [i64; 2],
    words: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "set", rename_all = "lowercase")]
enum StoredSet {
    Squares {
        rules: String,
        value: usize,
        pass_used: bool,
        automata: Vec<StoredTable>,
    },
    /// With no rules, they are those of the proof.
    Rows {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rules: Option<String>,
        automata: Vec<StoredTable>,
    },
    Letters {
        images: Vec<Vec<usize>>,
        automata: Vec<StoredTable>,
    },
    Floor {
        a: i64,
        automata: Vec<StoredTable>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    states: usize,
    accepting: Vec<usize>,
    /// Each is a state, a digit for each track, and the next state.
    transitions: Vec<Vec<usize>>,
}

/// A slope is p, q, d and r of (p + q√d)/r.
#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a claim or a description is of no known form")]
enum StoredGoal {
    Claim { text: String },
    Same { same_as: String },
    Drift { slope: [i64; 4], thousandths: [i64; 2] },
    Extremes { row: usize, slope: String, ends: [String; 2], reached: [bool; 2] },
    All { all: bool },
    List { squares: Vec<Vec<i64>> },
    Repeating { from: Vec<i64>, periods: Vec<i64>, first: Option<Vec<Vec<i64>>> },
    Count { count: i64, largest_x: i64 },
    Beam { beam: [i64; 4], bounds: [i64; 2], reached_at: [[i64; 2]; 2] },
}

impl StoredBand {
    fn of(&Grounds { column, k, ref words, ends }: &Grounds) -> StoredBand {
        let Ends { lag, beam, drift } = ends;
        let length = k as usize + 1;
        let words = words.iter().map(|word| format!("{word:0length$b}")).collect();
        StoredBand { column, k, lag, beam, drift, words }
    }

    fn read(self) -> Result<Grounds> {
        let StoredBand { column, k, lag, beam, drift, words } = self;
        if !band::COLUMNS.contains(&column) || !band::LENGTHS.contains(&k) {
            return Err(invalid!("a closure cannot start at column {column} with K = {k}"));
        }
        let word = |text: &String| {
            let is_word = text.len() == k as usize + 1 && !text.starts_with('+');
            let word = u64::from_str_radix(text, 2).ok().filter(|_| is_word);
            word.ok_or_else(|| {
                invalid!("`{}` is no word of {} binary digits", excerpt(text), k + 1)
            })
        };
        let words = words.iter().map(word).try_collect()?;
        Ok(Grounds { column, k, words, ends: Ends { lag, beam, drift } })
    }
}

impl StoredAutomata {
    fn read(self, main: &Layer) -> Result<Automata> {
        Ok(Automata {
            system: self.numeration.parse()?,
            facts: self.sets.into_iter().map(|set| set.read(main)).try_collect()?,
            descriptions: self
                .descriptions
                .into_iter()
                .map(|goal| goal.read(main))
                .try_collect()?,
        })
    }
}

impl StoredTable {
    fn of(table: &Table) -> StoredTable {
        let mut transitions = Vec::new();
        for (from, (_, edges)) in table.states.iter().enumerate() {
            for (digits, to) in edges {
                let digits = digits.iter().map(|&digit| usize::from(digit));
                transitions.push([from].into_iter().chain(digits).chain([*to as usize]).collect());
            }
        }
        let accepting = table.states.iter().positions(|state| state.0).collect();
        StoredTable { states: table.states.len(), accepting, transitions }
    }

    fn read(self, tracks: usize) -> Result<Table> {
        let StoredTable { states: count, accepting, transitions } = self;
        // No more states than this can be reached, and a larger count must not take the memory.
        if count == 0 || count > 2 * (1 + transitions.len() + accepting.len()) {
            let edges = transitions.len();
            return Err(invalid!(
                "an automaton cannot have {count} states and {edges} transitions"
            ));
        }
        let mut states = vec![(false, Vec::new()); count];
        for state in accepting {
            states.get_mut(state).ok_or_else(|| invalid!("`{state}` is no state"))?.0 = true;
        }
        for (transition, number) in transitions.iter().zip(1..) {
            let fault = || {
                invalid!(
                    "entry {number} is no transition [state, {}state]",
                    "digit, ".repeat(tracks)
                )
            };
            let [from, ref digits @ .., to] = transition[..] else { return Err(fault()) };
            let digits: Vec<u8> =
                digits.iter().map(|digit| digit.to_u8().ok_or_else(fault)).try_collect()?;
            if from.max(to) >= count || digits.len() != tracks {
                return Err(fault());
            }
            states[from].1.push((digits, to as StateId));
        }
        match states.iter().position(|(_, edges)| !edges.iter().map(|edge| &edge.0).all_unique()) {
            Some(state) => Err(invalid!("state {state} has two transitions for the same digits")),
            None => Ok(Table { tracks, states }),
        }
    }
}

impl StoredSet {
    fn of((need, tables): &(Need, Vec<Table>), main: &Layer) -> StoredSet {
        let automata = tables.iter().map(StoredTable::of).collect();
        match *need {
            Need::Layer(ref layer) => StoredSet::Squares {
                rules: layer.game().to_string(),
                value: layer.value(),
                pass_used: !layer.is_start(),
                automata,
            },
            Need::Rows(ref layer) => StoredSet::Rows {
                rules: (layer != main).then(|| layer.game().to_string()),
                automata,
            },
            Need::Letters(ref images) => StoredSet::Letters { images: images.clone(), automata },
            Need::Floor { a } => StoredSet::Floor { a, automata },
        }
    }

    fn read(self, main: &Layer) -> Result<(Need, Vec<Table>)> {
        let (need, automata) = match self {
            StoredSet::Squares { rules, value, pass_used, automata } => {
                let layer = Layer::new(RuleSet::stored(&rules)?, value)?;
                (Need::Layer(layer.after_pass().filter(|_| pass_used).unwrap_or(layer)), automata)
            }
            StoredSet::Rows { rules, automata } => {
                let game = rules.map_or(Game::Own, Game::Other);
                (Need::Rows(main.of_claim(&game, main.value())?), automata)
            }
            StoredSet::Letters { images, automata } => (Need::Letters(images), automata),
            StoredSet::Floor { a, automata } => {
                (Need::Floor { a: parameter("a", a, 1)? }, automata)
            }
        };
        let tables = automata.into_iter().map(|table| table.read(need.tracks())).try_collect()?;
        Ok((need, tables))
    }
}

impl StoredGoal {
    fn of(goal: &Goal) -> StoredGoal {
        let parts = |slope: &Quadratic| {
            let [p, q, r] = slope.parts().map(|part| part.to_i64().unwrap_or(i64::MAX));
            [p, q, slope.radicand(), r]
        };
        match goal.clone() {
            Goal::Claim { text, .. } => StoredGoal::Claim { text },
            Goal::Same(other) => StoredGoal::Same { same_as: other.game().to_string() },
            Goal::Drift(Drift { coordinate, slope, ends, are_reached: Some(reached) }) => {
                let ends = ends.each_ref().map(Quadratic::in_parts);
                StoredGoal::Extremes { row: coordinate, slope: slope.in_parts(), ends, reached }
            }
            Goal::Drift(Drift { slope, ends, .. }) => {
                let thousandths = ends.map(|end| parts(&end.affine(THOUSAND, 0, 1))[0]);
                StoredGoal::Drift { slope: parts(&slope), thousandths }
            }
            Goal::Summary { summary: Summary::All, .. } => StoredGoal::All { all: true },
            Goal::Summary { summary: Summary::Repeating { from, periods, first }, .. } => {
                StoredGoal::Repeating { from, periods, first }
            }
            Goal::Summary { summary: Summary::List(squares), .. } => StoredGoal::List { squares },
            Goal::Summary { summary: Summary::Count { count, largest_x }, .. } => {
                StoredGoal::Count { count, largest_x }
            }
            Goal::Summary { summary: Summary::Beam { slope, bounds, reached_at }, .. } => {
                StoredGoal::Beam { beam: parts(&slope), bounds, reached_at }
            }
        }
    }

    fn read(self, main: &Layer) -> Result<Goal> {
        let number = |parts| small(parts).and_then(|[p, q, d, r]| Quadratic::new(p, q, d, r));
        match self {
            StoredGoal::Claim { text } => Goal::parse(&text, main),
            StoredGoal::Same { same_as } => {
                main.in_game(RuleSet::stored(&same_as)?).map(Goal::Same)
            }
            StoredGoal::Drift { slope, thousandths } => {
                let ends =
                    small(thousandths)?.map(|end| Quadratic::integer(end).affine(1, 0, THOUSAND));
                Ok(Goal::Drift(Drift {
                    coordinate: 0,
                    slope: number(slope)?,
                    ends,
                    are_reached: None,
                }))
            }
            StoredGoal::Extremes { row: coordinate @ 0..2, slope, ends: [low, high], reached } => {
                let slope = Quadratic::of_parts(&slope)?;
                let ends = [Quadratic::of_parts(&low)?, Quadratic::of_parts(&high)?];
                Ok(Goal::Drift(Drift { coordinate, slope, ends, are_reached: Some(reached) }))
            }
            StoredGoal::Extremes { .. } | StoredGoal::All { all: false } => {
                Err(invalid!("a claim or a description is of no known form"))
            }
            StoredGoal::All { all: true } => Goal::of_summary(Summary::All, main),
            StoredGoal::Repeating { from, periods, first } => {
                Goal::of_summary(Summary::Repeating { from, periods, first }, main)
            }
            StoredGoal::List { squares } => Goal::of_summary(Summary::List(squares), main),
            StoredGoal::Count { count, largest_x } => {
                Goal::of_summary(Summary::Count { count, largest_x }, main)
            }
            StoredGoal::Beam { beam, bounds, reached_at } => {
                Goal::of_summary(Summary::Beam { slope: number(beam)?, bounds, reached_at }, main)
            }
        }
    }
}

fn small<const COUNT: usize>(numbers: [i64; COUNT]) -> Result<[i64; COUNT]> {
    match numbers.iter().find(|number| number.to_i32().is_none()) {
        Some(large) => Err(invalid!("{large} does not fit in 32 bits")),
        None => Ok(numbers),
    }
}

fn read(mut json: Value) -> Result<Certificate> {
    // Version 1 has one claim, or null.
    if let Some(claim) = json.as_object_mut().and_then(|fields| fields.remove("claim")) {
        json["claims"] = Value::from_iter(Some(claim).filter(|claim| !claim.is_null()));
    }
    let damaged = |fault: serde_json::Error| invalid!("{fault}");
    let stored = Stored::deserialize(&json).map_err(damaged)?;
    let layer = Layer::new(RuleSet::stored(&stored.rules)?, stored.value)?;
    let basis = match stored.band {
        Some(band) => Basis::Band(band.read()?),
        None => Basis::Automata(StoredAutomata::deserialize(&json).map_err(damaged)?.read(&layer)?),
    };
    let claims = stored.claims.into_iter().map(|goal| goal.read(&layer)).try_collect()?;
    Ok(Certificate { layer, claims, basis })
}

impl FromStr for Certificate {
    type Err = Error;

    fn from_str(written: &str) -> Result<Certificate> {
        let written = written.trim_start_matches('\u{feff}');
        let json: Value = serde_json::from_str(written)
            .map_err(|error| invalid!("the certificate is not JSON, or is cut short: {error}"))?;
        match json["version"].as_u64().filter(|_| json["format"] == FORMAT) {
            None => Err(invalid!(
                "this is no certificate; `mexlab prove RULES --certificate FILE` writes one"
            )),
            Some(1..=VERSION) => {
                read(json).map_err(|error| invalid!("the certificate is damaged: {error}"))
            }
            Some(other) => Err(invalid!(
                "the certificate has version {other}, but this mexlab reads only versions 1 to \
                 {VERSION}"
            )),
        }
    }
}

/// One field a line, with what a reader looks for first.
impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goals =
            |goals: &[Goal]| json!(goals.iter().map(StoredGoal::of).collect_vec()).to_string();
        let mut fields = vec![
            ("format", json!(FORMAT).to_string()),
            ("version", VERSION.to_string()),
            ("rules", json!(self.layer.game().to_string()).to_string()),
            ("value", self.layer.value().to_string()),
            ("claims", goals(&self.claims)),
        ];
        match &self.basis {
            Basis::Band(grounds) => {
                fields.push(("band", json!(StoredBand::of(grounds)).to_string()))
            }
            Basis::Automata(Automata { system, facts, descriptions }) => {
                let mut sets = facts.iter().map(|fact| json!(StoredSet::of(fact, &self.layer)));
                fields.push(("numeration", json!(system.to_string()).to_string()));
                fields.push(("descriptions", goals(descriptions)));
                fields.push(("sets", format!("[\n    {}\n  ]", sets.join(",\n    "))));
            }
        }
        let lines = fields.iter().map(|(key, value)| format!("  \"{key}\": {value}"));
        writeln!(f, "{{\n{}\n}}", lines.format(",\n"))
    }
}
