//! The data of the queen's game, which the board and the two piles share.

use super::page::{Kind, Page};
use super::{WON, picture, score};
use crate::error::invalid;
use crate::game::{Outcome, Value};
use crate::queen::{Queen, QueenGame, Rules, Square, Step, Telling, is_move, steps_up_to};
use crate::{Error, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::{Itertools, iproduct};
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

impl Solved {
    fn new(game: Rules, telling: Telling, size: usize) -> Result<Solved> {
        let last = size as i64 - 1;
        let squares = iproduct!(0..=last, 0..=last).map(Square::from).collect_vec();
        let values = values(game, &squares, size)?;
        let (width, depends_on_square, after_pass) = match game {
            Rules::Text(queen) => {
                let after_pass = game
                    .has_pass()
                    .then(|| self::values(Rules::Text(&queen.without_pass()), &squares, size));
                (queen.wythoff_width().ok(), queen.depends_on_square(), after_pass.transpose()?)
            }
            Rules::Closure(_) => (None, true, None),
        };
        let is_legal = |from, step| is_move(game, from, step);
        let has_move: Vec<bool> = squares
            .iter()
            .map(|&from| Ok::<_, Error>(steps(from, is_legal)?.contains(&true)))
            .try_collect()?;
        let ends = has_move.iter().positions(|has_move| !has_move).collect_vec();
        let has_home = ends == [0];

        // A good start can be won, but only after a long game, and is far from home.
        let interest = |&at: &usize| {
            let (Square { x, y }, plies) =
                (squares[at], i64::from(values[at].plies().unwrap_or(0)));
            (matches!(values[at], Value::Win(3..)), plies > 0, has_move[at], x + y + plies)
        };
        let start = squares[(0..squares.len()).max_by_key(interest).unwrap_or(0)];
        let example = Some(example(game, last))
            .filter(|square| has_move[square.x as usize * size + square.y as usize]);
        let example = example.unwrap_or(start);

        // Where the same steps are allowed everywhere, the far corner's mask serves all squares.
        let masked = if depends_on_square { &squares[..] } else { &squares[squares.len() - 1..] };
        let most_forbidden = game.most_forbidden().unwrap_or(0);
        let forbiddable = (most_forbidden > 0).then(|| {
            masks(&squares, |from, step| Ok(is_legal(from, step)? && game.can_forbid(from, step)?))
        });
        let scores = |values: &[Value]| values.iter().copied().map(score).collect_vec();
        let data = json!({
            "name": width.map_or_else(|| game.to_string(), |a| format!("a = {a}")),
            "rule": rule(game, telling),
            "goal": goal(game, has_home && most_forbidden == 0, telling),
            "start": [start.x, start.y],
            "example": [example.x, example.y],
            "ends": ends,
            "masks": masks(masked, is_legal)?,
            "scores": scores(&values),
            "scoresAfterPass": after_pass.as_deref().map(scores),
            "mostForbidden": most_forbidden,
            "forbiddable": forbiddable.transpose()?,
        });
        Ok(Solved { start, has_home, data })
    }
}

fn values(game: Rules, squares: &[Square], size: usize) -> Result<Vec<Value>> {
    let (plies, board) = (game.plies(size)?, game.board(size)?);
    let value = |&square: &Square| {
        let plies = plies.value(square)? as u32;
        Ok(if board.outcome(square)? == Outcome::Win {
            Value::Win(plies)
        } else {
            Value::Loss(plies)
        })
    };
    squares.iter().map(value).collect()
}

/// The square whose moves the diagram shows. It is far enough out for the longer leaps.
fn example(game: Rules, last: i64) -> Square {
    let largest = match game {
        Rules::Text(queen) => queen.horizon(),
        Rules::Closure(_) => 0,
    };
    let reach = largest.clamp(*DIAGRAM_REACH.start(), *DIAGRAM_REACH.end()).min(last);
    Square { x: reach, y: reach }
}

/// The answer for each step (i, j) that stays on the board, by i and then j.
fn steps(from: Square, holds: impl Fn(Square, Step) -> Result<bool>) -> Result<Vec<bool>> {
    steps_up_to(Step { i: from.x, j: from.y }).map(|step| holds(from, step)).collect()
}

/// For each square, a bit for each of its steps, in base 64.
fn masks(squares: &[Square], holds: impl Fn(Square, Step) -> Result<bool>) -> Result<Vec<String>> {
    let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let mask = |&from: &Square| {
        Ok(BASE64_STANDARD.encode(steps(from, &holds)?.chunks(8).map(byte).collect_vec()))
    };
    squares.iter().map(mask).collect()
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
