//! The page of one rule set: its board, what is known in words, its data and its certificate, and the
//! command that finds all that again.

use super::document;
use crate::atlas::Atlas;
use crate::atlas::game::Game;
use crate::atlas::rows::Row;
use crate::figure::{Figure, plot};
use crate::game::Solved;
use crate::heaps::Family;
use crate::table::{Format, Table, Tabular};
use crate::{Budget, Result, budget};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use minijinja::{Value, context};
use std::io::Write;
use std::time::Duration;

/// A board is so many times as large as the numbers in its rules, within these bounds.
const SIDE_PER_NUMBER: i64 = 3;
const SIDES: [i64; 2] = [40, 200];
const VALUES_PER_SIDE: usize = 4;
const SIDE_OF_THREE_PILES: usize = 24;
const SIDE_OF_MORE_PILES: usize = 6;
/// Chopsticks with more fingers for each player has too many positions to draw.
const MOST_FINGERS: usize = 40;
const DRAWING_MEMORY: u64 = 1 << 26;
const DRAWING_TIME: Duration = Duration::from_secs(5);

pub(super) fn page(atlas: &Atlas, row: &Row) -> Result<String> {
    let Row { entry, finding: found, .. } = row;
    let is_twin = entry.solved_in != row.number;
    let (picture, data) = found.kind.is_computed().then(|| exhibits(&row.rules)).flatten().unzip();
    let certificate = Some(&found.certificate).filter(|json| !json.is_null());
    let values = context! {
        title => row.rules.clone(),
        family => entry.part + 1,
        kind => found.kind.to_string(),
        verdict => found.verdict.to_string(),
        statements => found.statements.clone(),
        formula => found.formula.clone(),
        twin_page => is_twin.then(|| atlas.page_name(entry.solved_in)),
        same_as => row.same_as.clone(),
        same_page => entry.same_as.map(|same| atlas.page_name(same.row)),
        is_computed => found.kind.is_computed(),
        picture => picture.map(|svg| packed(&svg)).transpose()?,
        data => data.map(|csv| packed(&csv)).transpose()?,
        certificate => certificate.map(|json| packed(&format!("{json}\n"))).transpose()?,
        stem => atlas.page_name(row.number).replace(".html", ""),
        command => found.command.iter().map(|word| quoted(word)).join(" "),
        root => "../",
        script => "game.js",
    };
    document(include_str!("../web/game.html"), values)
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-=:,.".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

/// Text that `game.js` unpacks. As they are, the files of an atlas would take five times the space.
fn packed(text: &str) -> Result<Value> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes())?;
    Ok(Value::from_safe_string(BASE64_STANDARD.encode(encoder.finish()?)))
}

/// The board as SVG and its data as CSV, unless it is too large to draw.
fn exhibits(rules: &str) -> Option<(String, String)> {
    let write = || -> Result<_> {
        let Some((figure, data)) = board(rules)? else { return Ok(None) };
        Ok(Some((figure.svg_for_a_page()?, data.render(Format::Csv)?)))
    };
    Budget::silent(DRAWING_MEMORY).run(|| budget::within(DRAWING_TIME, write))?.ok()?
}

fn board(rules: &str) -> Result<Option<(Figure, Table)>> {
    let game = match Game::stored(rules)? {
        Game::Piles(game) => game,
        Game::Chopsticks(rules) if rules.limit as usize * rules.hands > MOST_FINGERS => {
            return Ok(None);
        }
        Game::Chopsticks(rules) => {
            let solution = rules.solution()?;
            let line = solution.optimal_game(&rules.start()?)?;
            return Ok(Some((plot::chopsticks(&solution)?, line.table()?)));
        }
    };
    let side = game.horizon().saturating_mul(SIDE_PER_NUMBER).clamp(SIDES[0], SIDES[1]) as usize;
    let (side, slices) = match (game.family(), game.piles()) {
        (Family::One(game), _) => {
            let values = game.grundy(VALUES_PER_SIDE * side)?;
            return Ok(Some((plot::heap(&values)?.title(""), values.table()?)));
        }
        (_, ..=2) => {
            return Ok(Some((plot::board(&game, side)?.title(""), game.positions(side)?.table()?)));
        }
        (_, 3) => (SIDE_OF_THREE_PILES, 0..6),
        (_, ..=6) => (SIDE_OF_MORE_PILES, 0..2),
        _ => return Ok(None),
    };
    Ok(Some((plot::slices(&game.outcomes(side)?, slices)?, game.positions(side)?.table()?)))
}
