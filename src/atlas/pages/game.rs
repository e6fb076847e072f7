//! The page of one rule set: its board, what is known in words, and the command that finds that
//! again.

use super::document;
use crate::atlas::Atlas;
use crate::atlas::finding::{Certainty, Kind};
use crate::atlas::game::Game;
use crate::atlas::rows::Row;
use crate::figure::{Figure, plot};
use crate::heaps::RuleSet;
use crate::text::escape::html;
use crate::text::template::fill;
use crate::{Budget, Result, budget};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use std::time::Duration;

/// A board is so many times as large as the numbers in its rules, within these bounds.
const SIDE_PER_NUMBER: i64 = 3;
const SIDES: [i64; 2] = [40, 200];
const VALUES_PER_SIDE: usize = 4;
const SIDE_OF_THREE_PILES: usize = 24;
/// Chopsticks with more fingers for each player has too many positions to draw.
const MOST_FINGERS: usize = 40;
const DRAWING_MEMORY: u64 = 1 << 26;
const DRAWING_TIME: Duration = Duration::from_secs(5);

pub(super) fn page(atlas: &Atlas, row: &Row) -> Result<String> {
    let (entry, found) = (&row.entry, &row.finding);
    let link = |to: usize, text: &str| {
        atlas.page_name(to).map(|page| format!("<a href=\"{page}\">{text}</a>"))
    };
    let mut sentences = found.statements.iter().map(|statement| html(statement)).collect_vec();
    if sentences.is_empty() && !found.formula.is_empty() {
        sentences.push(html(&found.formula));
    }
    if found.kind == Kind::NothingFound {
        sentences.push(
            "The search found no description within its limits. There may still be one.".into(),
        );
    }
    if entry.solved_in != row.number {
        sentences.push(format!(
            "These rules are {}, spelt differently.",
            link(entry.solved_in, "an earlier game")?
        ));
    }
    if let Some((same, rules)) = entry.same_as.zip(row.same_as.as_ref()) {
        let rules = format!("<code>{}</code>", html(rules));
        sentences.push(format!(
            "The first rule set with the same P-positions is {}.",
            link(same.row, &rules)?
        ));
    }
    let command = match (&found.command[..], found.verdict) {
        ([], _) => String::new(),
        (words, verdict) => format!(
            "<h2>{} it again</h2>\n<pre><code>mexlab {}</code></pre>",
            if verdict == Certainty::Proved { "Prove" } else { "Look at" },
            html(&words.iter().map(|word| quoted(word)).join(" "))
        ),
    };
    let slots = [
        ("number", &(entry.part + 1).to_string()[..]),
        ("rules", &html(&row.rules)),
        ("kind", &found.kind.to_string()),
        ("verdict", &found.verdict.to_string()),
        ("sentences", &sentences.iter().map(|sentence| format!("<p>{sentence}</p>\n")).join("")),
        ("picture", &if found.kind.is_computed() { picture(&row.rules) } else { String::new() }),
        ("command", &command),
    ];
    Ok(document(&row.rules, &fill(include_str!("../web/game.html"), &slots), ""))
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-=:,.".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

fn picture(rules: &str) -> String {
    let draw = || board(rules)?.map(|figure| figure.svg()).transpose();
    match Budget::silent(DRAWING_MEMORY).run(|| budget::within(DRAWING_TIME, draw)) {
        Some(Ok(Some(svg))) => {
            format!(
                "<img alt=\"The board of this game\" src=\"data:image/svg+xml;base64,{}\">",
                BASE64_STANDARD.encode(svg)
            )
        }
        Some(Ok(None) | Err(_)) | None => "<p>This game is too large to draw here.</p>".into(),
    }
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
    Ok(Some(match &game {
        RuleSet::One(game) => plot::heap(&game.grundy(VALUES_PER_SIDE * side)?)?.title(""),
        RuleSet::Two(game) => plot::board(game, side)?.title(""),
        RuleSet::Three(game) => plot::slices(&game.positions(SIDE_OF_THREE_PILES)?, 0..6)?,
    }))
}
