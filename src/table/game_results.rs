//! The tables of Chopsticks and of users' own games.

use super::tabular::clamped;
use super::{Table, Tabular};
use crate::Result;
use crate::chopsticks::{self, Chopsticks, Position, Summary};
use crate::game::{self, GrundyValues, Line, RankedMove, Replay, Turn, Value};
use crate::rules::names;
use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

fn with_values(table: Table, values: impl Iterator<Item = Value> + Clone) -> Result<Table> {
    table
        .with("outcome", values.clone().map(|value| value.outcome().to_string()))?
        .with("plies", values.map(Value::plies))
}

fn named<'a, P: Debug + 'a>(name: &str, positions: impl Iterator<Item = &'a P>) -> Result<Table> {
    Table::new().with(name, positions.map(|position| format!("{position:?}")))
}

/// Adds a column for each pile, if each position of the game is so many numbers.
fn with_piles(mut table: Table, piles: Option<usize>, positions: &[&dyn Debug]) -> Result<Table> {
    let Some(piles) = piles else { return Ok(table) };
    let numbers: Vec<Vec<i64>> = positions.iter().filter_map(|it| game::numbers_of(it)).collect();
    for (place, name) in names::columns(piles).iter().enumerate() {
        table = table.with(name, numbers.iter().map(|numbers| numbers[place]))?;
    }
    Ok(table)
}

/// Chopsticks shows each player in a column of their own; other games show the position.
fn turns<P: Debug + 'static>(turns: &[Turn<P>], rows: Range<usize>) -> Result<Table> {
    let table = Table::new().with("ply", rows.clone().map(|ply| ply as i64))?;
    let seated = |ply: usize| {
        Some((&turns[ply].position as &dyn Any).downcast_ref::<Position>()?.seated(ply))
    };
    if turns.is_empty() || seated(0).is_none() {
        return table.with("position", rows.map(|ply| format!("{:?}", turns[ply].position)));
    }
    let hands = rows.filter_map(seated);
    table
        .with("first", hands.clone().map(|hands| hands.0.to_string()))?
        .with("second", hands.map(|hands| hands.1.to_string()))
}

impl<P: Debug + 'static> Tabular for Line<P> {
    fn row_count(&self) -> usize {
        self.turns.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        turns(&self.turns, rows.clone())?
            .with("plies", self.turns[rows].iter().map(|turn| turn.value.plies()))
    }
}

impl<P: Debug + 'static> Tabular for Vec<Line<P>> {
    fn row_count(&self) -> usize {
        self.iter().map(Tabular::row_count).sum()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let (mut table, mut first) = (Table::new(), 0);
        for (number, game) in (1i64..).zip(self) {
            let own_rows = rows.start.saturating_sub(first)..rows.end.saturating_sub(first);
            if number == 1 || (!own_rows.is_empty() && own_rows.start < game.row_count()) {
                let part = game.rows(own_rows)?;
                let mut part =
                    part.clone().with("game", std::iter::repeat_n(number, part.row_count()))?;
                part.columns.rotate_right(1);
                table.append(part)?;
            }
            first += game.row_count();
        }
        Ok(table)
    }
}

impl<P: Debug + 'static> Tabular for Replay<P> {
    fn row_count(&self) -> usize {
        self.turns.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let table = with_values(
            turns(&self.turns, rows.clone())?,
            self.turns[rows.clone()].iter().map(|turn| turn.value),
        )?;
        table.with(
            "move",
            rows.map(|ply| Some(self.annotations.get(ply.checked_sub(1)?)?.to_string())),
        )
    }
}

impl<P: Debug> Tabular for Vec<RankedMove<P>> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let moves = &self[rows];
        with_values(
            named("to", moves.iter().map(|ranked| &ranked.to))?,
            moves.iter().map(|ranked| ranked.value),
        )
    }
}

impl<P: Debug> Tabular for game::Solution<P> {
    fn row_count(&self) -> usize {
        self.iter().len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let entries: Vec<_> = self.iter().skip(rows.start).take(rows.len()).collect();
        let table = named("position", entries.iter().map(|entry| entry.0))?;
        let table = with_values(table, entries.iter().map(|entry| entry.1))?;
        with_piles(
            table,
            self.piles(),
            &Vec::from_iter(entries.iter().map(|it| it.0 as &dyn Debug)),
        )
    }
}

impl<P: Debug> Tabular for GrundyValues<P> {
    fn row_count(&self) -> usize {
        self.iter().len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let entries: Vec<_> = self.iter().skip(rows.start).take(rows.len()).collect();
        let table = named("position", entries.iter().map(|entry| entry.0))?;
        let table = table.with("value", entries.iter().map(|entry| entry.1))?;
        with_piles(
            table,
            self.piles(),
            &Vec::from_iter(entries.iter().map(|it| it.0 as &dyn Debug)),
        )
    }
}

impl Tabular for chopsticks::Solution {
    fn row_count(&self) -> usize {
        self.hands().len().pow(2)
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let hands = self.hands();
        let numbers = rows.map(|at| (at / hands.len(), at % hands.len()));
        let table = Table::new()
            .with("mover", numbers.clone().map(|(mover, _)| hands[mover].to_string()))?
            .with("other", numbers.clone().map(|(_, other)| hands[other].to_string()))?;
        let table = with_values(table, numbers.map(|(mover, other)| self.value_at(mover, other)))?;
        Ok(table.source(format!("chopsticks {}: all positions", self.rules())))
    }
}

fn with_counts(table: Table, summaries: &[Summary]) -> Result<Table> {
    let count =
        |field: fn(&Summary) -> u64| summaries.iter().map(move |summary| field(summary) as i64);
    with_values(table, summaries.iter().map(|summary| summary.value))?
        .with("positions", count(|s| s.positions))?
        .with("wins", count(|s| s.wins))?
        .with("losses", count(|s| s.losses))?
        .with("draws", count(|s| s.draws))?
        .with("reachable", count(|s| s.reachable))?
        .with("longest", count(|s| s.longest.into()))
}

impl Tabular for Summary {
    fn row_count(&self) -> usize {
        1
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let source = format!("chopsticks {} --from {}", self.rules, self.start);
        Ok(with_counts(Table::new(), &[*self][rows])?.source(source))
    }
}

impl Tabular for Vec<Summary> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let summaries = &self[rows];
        let rules = || summaries.iter().map(|summary| summary.rules);
        let extras = |rules: Chopsticks| rules.flags().collect::<Vec<_>>().join(" ");
        let switches = Table::new()
            .with("addition", rules().map(|rules| rules.addition.to_string()))?
            .with("dies", rules().map(|rules| rules.dies.to_string()))?
            .with("transfer", rules().map(|rules| rules.transfer.to_string()))?
            .with("limit", rules().map(|rules| rules.limit))?
            .with("hands", rules().map(|rules| rules.hands as i64))?
            .with(
                "flags",
                rules().map(|rules| Some(extras(rules)).filter(|flags| !flags.is_empty())),
            )?;
        Ok(with_counts(switches, summaries)?
            .source("chopsticks: the rule sets of the first six columns"))
    }
}
