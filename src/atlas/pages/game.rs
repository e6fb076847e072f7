//! The page of one rule set: its board, what is known in words, and the command that finds that
//! again.

use super::document;
use crate::atlas::Atlas;
use crate::atlas::game::Game;
use crate::atlas::rows::Row;
use crate::figure::{Figure, plot};
use crate::heaps::Family;
use crate::{Budget, Result, budget};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use minijinja::{Value, context};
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
        picture => found.kind.is_computed().then(|| picture(&row.rules)).flatten(),
        command => found.command.iter().map(|word| quoted(word)).join(" "),
        script => "",
    };
    document(include_str!("../web/game.html"), values)
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-=:,.".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

/// The board as SVG in Base64, unless it is too large to draw.
fn picture(rules: &str) -> Option<Value> {
    let draw = || board(rules)?.map(|figure| figure.svg()).transpose();
    let svg = Budget::silent(DRAWING_MEMORY).run(|| budget::within(DRAWING_TIME, draw))?.ok()??;
    Some(Value::from_safe_string(BASE64_STANDARD.encode(svg)))
}

fn board(rules: &str) -> Result<Option<Figure>> {
    let game = match Game::stored(rules)? {
        Game::Piles(game) => game,
        Game::Chopsticks(rules) if rules.limit as usize * rules.hands > MOST_FINGERS => {
            return Ok(None);
        }
        Game::Chopsticks(rules) => return plot::chopsticks(&rules.solution()?).map(Some),
    };
    let side = game.horizon().saturating_mul(SIDE_PER_NUMBER).clamp(SIDES[0], SIDES[1]) as usize;
    Ok(Some(match game.family() {
        Family::One(game) => plot::heap(&game.grundy(VALUES_PER_SIDE * side)?)?.title(""),
        _ if game.piles() <= 2 => plot::board(&game, side)?.title(""),
        _ if game.piles() == 3 => plot::slices(&game.outcomes(SIDE_OF_THREE_PILES)?, 0..6)?,
        _ if game.piles() <= 6 => plot::slices(&game.outcomes(SIDE_OF_MORE_PILES)?, 0..2)?,
        _ => return Ok(None),
    }))
}
