//! The data of the queen's game, which the board and the two piles share.

use super::page::{Kind, Page};
use super::side::Side;
use super::{WON, picture};
use crate::error::invalid;
use crate::game::Value;
use crate::queen::{Queen, QueenGame, Rules, Square, Telling};
use crate::rules::{Arena, Player};
use crate::{Error, Result};
use itertools::Itertools;
use serde_json::json;
use std::ops::RangeInclusive;

/// Past this the squares are too small to click.
const LARGEST_SIZE: usize = 40;
const MOST_GAMES: usize = 16;
/// The values of a that every page offers.
const WIDTHS: RangeInclusive<i64> = 1..=4;
/// The diagram of the moves shows steps up to some length in this range.
const DIAGRAM_REACH: RangeInclusive<i64> = 6..=12;

/// The queen's game on a board of `size` × `size` squares, from 2 to 40.
///
/// `games` is one game or up to 16, of which the first is selected at the start. The page also
/// offers `wythoff:a=1` to `wythoff:a=4`.
pub fn queen<G: QueenGame>(games: &(impl AsRef<[G]> + ?Sized), size: usize) -> Result<Page> {
    page(Telling::Board, &Rules::of_each(games.as_ref()), size)
}

/// The same game as [`queen`], played with a red and a blue pile of fewer than `size` counters
/// each. The page can show the board beside the piles.
pub fn piles<G: QueenGame>(games: &(impl AsRef<[G]> + ?Sized), size: usize) -> Result<Page> {
    page(Telling::Piles, &Rules::of_each(games.as_ref()), size)
}

fn page(telling: Telling, games: &[Rules], size: usize) -> Result<Page> {
    let Some(first) = games.first() else {
        return Err(invalid!("a page needs at least one game, such as wythoff"));
    };
    admit(games.len(), size)?;

    let mut offered: Vec<Solved> = WIDTHS
        .map(|a| Solved::new(Rules::Text(&Queen::wythoff(a)?), telling, size))
        .try_collect()?;
    let mut places = Vec::new();
    for &game in games {
        let solved = Solved::new(game, telling, size)?;
        places.push(offered.iter().position(|other| other.data == solved.data).unwrap_or_else(
            || {
                offered.push(solved);
                offered.len() - 1
            },
        ));
    }
    let selected = places[0];
    let Solved { start, has_home, .. } = offered[selected];
    let (kind, picture) = match telling {
        Telling::Board => (Kind::Queen, picture::board(size, start, has_home)),
        Telling::Piles => (Kind::Piles, picture::piles(start)),
    };
    let games = offered.into_iter().map(|game| game.data).collect_vec();
    let data = json!({ "won": WON, "size": size, "selected": selected, "games": games });
    Ok(Page::new(kind, first.to_string(), &data, picture))
}

fn admit(games: usize, size: usize) -> Result<()> {
    if size < 2 {
        Err(invalid!("size {size} leaves no move to play; use 2 to {LARGEST_SIZE}"))
    } else if size > LARGEST_SIZE {
        Err(Error::TooLarge(format!(
            "size {size} is over a playable page's limit; use 2 to {LARGEST_SIZE}"
        )))
    } else if games > MOST_GAMES {
        Err(Error::TooLarge(format!("a playable page takes up to {MOST_GAMES} games, not {games}")))
    } else {
        Ok(())
    }
}

struct Solved {
    start: Square,
    has_home: bool,
    /// A `SquareRules` of `web/squares.js`.
    data: serde_json::Value,
}

/// Refuses rules under which a square is not what a player sees.
fn admit_rules(game: Rules) -> Result<()> {
    let reason = match game.arena() {
        Some(arena) if arena.memory.is_some() => "its board has no place for the memory m",
        Some(arena) if arena.is_sorted => "it cannot put the piles in order after each move",
        Some(_) | None => return Ok(()),
    };
    Err(invalid!("a page cannot play {game}, since {reason}"))
}

impl Solved {
    fn new(game: Rules, telling: Telling, size: usize) -> Result<Solved> {
        admit_rules(game)?;
        let sides = match game {
            Rules::Text(queen) if queen.arena().shape().is_partisan => {
                let side = |player| Side::new(Rules::Text(&queen.player(player)), size);
                vec![side(Player::Left)?, side(Player::Right)?]
            }
            Rules::Text(_) | Rules::Closure(_) => vec![Side::new(game, size)?],
        };
        let first = &sides[0];
        let is_end =
            |at: &usize| first.values[*at].is_some() && sides.iter().all(|it| !it.has_move[*at]);
        let ends = (0..size * size).filter(is_end).collect_vec();
        let is_stuck = |side: &Side, at: usize| side.values[at].is_some() && !side.has_move[at];
        let has_home =
            ends == [0] && !(1..size * size).any(|at| sides.iter().any(|it| is_stuck(it, at)));

        // A good start can be won, but only after a long game, and is far from home.
        let interest = |&at: &usize| {
            let value = first.values[at];
            let plies = value.and_then(Value::plies).unwrap_or(0) as usize;
            let distance = if value.is_some() { at / size + at % size } else { 0 };
            (
                matches!(value, Some(Value::Win(3..))),
                matches!(value, Some(Value::Win(1..))),
                plies > 0,
                first.has_move[at],
                distance + plies,
            )
        };
        let start = (0..size * size).max_by_key(interest).unwrap_or(0);
        let start = Square { x: (start / size) as i64, y: (start % size) as i64 };
        let example = Some(example(game, size as i64 - 1))
            .filter(|square| first.has_move[square.x as usize * size + square.y as usize]);
        let example = example.unwrap_or(start);

        let width = match game {
            Rules::Text(queen) => queen.wythoff_width().ok(),
            Rules::Closure(_) => None,
        };
        let most_forbidden = game.most_forbidden().unwrap_or(0);
        let data = json!({
            "name": width.map_or_else(|| game.to_string(), name_of_width),
            "rule": rule(game, telling),
            "goal": goal(game, has_home && most_forbidden == 0, telling),
            "start": [start.x, start.y],
            "example": [example.x, example.y],
            "ends": ends,
            "hasHome": has_home,
            "grows": game.arena().is_some_and(Arena::grows),
            "mostForbidden": most_forbidden,
            "sides": sides.iter().map(|side| &side.data).collect_vec(),
        });
        Ok(Solved { start, has_home, data })
    }
}

fn name_of_width(a: i64) -> String {
    match 2 * a - 1 {
        1 => "a = 1 (one diagonal)".into(),
        diagonals => format!("a = {a} ({diagonals} diagonals)"),
    }
}

/// The square whose moves the diagram shows. It is far enough out for the longer leaps.
fn example(game: Rules, last: i64) -> Square {
    let largest = game.arena().map_or(0, Arena::horizon);
    let reach = largest.clamp(*DIAGRAM_REACH.start(), *DIAGRAM_REACH.end()).min(last);
    // Where a pile can grow, the diagram also shows as far the other way.
    let grows = game.arena().is_some_and(Arena::grows);
    let reach = if grows { (reach * 2 / 3).min(last / 2) } else { reach };
    Square { x: reach, y: reach }
}

fn rule(game: Rules, telling: Telling) -> String {
    match game {
        Rules::Text(queen) => queen.in_words(telling),
        // The marks around the name keep one that reads from right to left from turning the
        // sentence.
        Rules::Closure(custom) => format!(
            "{} by the rules “\u{2068}{custom}\u{2069}”. The diagram shows an example, and the \
             dots on the board show each turn’s moves.",
            telling.pick("The queen moves left and down", "Take counters")
        ),
    }
}

fn goal(game: Rules, always_ends_at_home: bool, telling: Telling) -> String {
    let deed = if always_ends_at_home {
        telling.pick("brings her home", "takes the last counter")
    } else {
        "makes the last move"
    };
    format!("Whoever {deed} {}.", if game.is_misere() { "loses" } else { "wins" })
}
