//! What the articles say, beside what mexlab computes.

use super::exhibits::{WAY_POINTS, example_game, first_six, wider_queens};
use crate::Result;
use crate::game::Line;
use crate::prelude::*;
use crate::queen::naive;
use itertools::Itertools;
use std::fmt;

/// A statement of one of the articles, checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckedClaim {
    /// What the article says, or the answer to what it asks.
    pub statement: String,
    /// What mexlab finds.
    pub computed: String,
    /// Whether the two agree.
    pub holds: bool,
}

impl fmt::Display for CheckedClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:<6} {}\n       computed: {}",
            if self.holds { "ok" } else { "FAILS" },
            self.statement,
            self.computed
        )
    }
}

fn matching(subject: &str, stated: &str, computed: String) -> CheckedClaim {
    CheckedClaim { statement: format!("{subject}: {stated}"), holds: stated == computed, computed }
}

fn judged(statement: &str, verdict: Verdict) -> CheckedClaim {
    CheckedClaim {
        statement: statement.into(),
        holds: verdict.holds(),
        computed: verdict.to_string(),
    }
}

/// Checks each claim of both articles.
pub fn claims() -> Result<Vec<CheckedClaim>> {
    Ok([queens_home()?, magic_fingers()?].concat())
}

fn queens_home() -> Result<Vec<CheckedClaim>> {
    let plain = Queen::wythoff(1)?;
    let table = first_six(&plain)?;
    let outcomes: Vec<Outcome> =
        [(5, 5), (1, 2), (3, 5)].into_iter().map(|start| plain.outcome(start)).try_collect()?;
    // Found by search from the rules, so that the formulas are not checked against themselves.
    let searched = |game: &Queen| {
        let pink =
            naive::pink_squares(game, 300)?.into_iter().filter(|square| square.x <= square.y);
        Pairs::from_squares(&game.to_string(), 0, pink)
    };
    let pink = searched(&plain)?;
    let earlier = |n: i64| pink[..n as usize].iter().flat_map(|row| [row.x, row.y]);
    let mut claims = vec![
        matching(
            "The mover's result from (5, 5), (1, 2) and (3, 5)",
            "win, loss, loss",
            outcomes.iter().join(", "),
        ),
        matching("The table's x", "1, 3, 4, 6, 8, 9", table.x().iter().join(", ")),
        matching("The table's y", "2, 5, 7, 10, 13, 15", table.y().iter().join(", ")),
        judged("Observation 1: y = x + n", pink.check(|p| p.y == p.x + p.n)),
        judged(
            "Observation 2: x is the least number in no earlier column",
            pink.check(|p| p.x == mex(earlier(p.n))),
        ),
        judged("If (i, j) is pink, so is (j, i)", conjecture::check_symmetric(&plain, 300)?),
    ];
    for (game, a) in wider_queens()?.iter().zip(1..) {
        let (lower, _) = game.closed_form()?;
        let verdict =
            searched(game)?.check(|p| lower.nth(p.n) == p.x.into() && p.y == p.x + a * p.n);
        claims.push(judged(
            &format!("For a = {a} the pink squares are x = {lower}, y − x = {a}·n"),
            verdict,
        ));
    }
    let wider = CustomQueen::new("three diagonals", |from, step| {
        let to = from.after(step);
        to.x == from.x || to.y == from.y || (-1..=1).contains(&((to.y - to.x) - (from.y - from.x)))
    });
    let same_game = conjecture::compare(&wider, &Queen::wythoff(2)?, 100)?.verdict();
    claims.push(judged(
        "The queen with three diagonals is the pile game with |n − m| < 2",
        same_game,
    ));
    Ok(claims)
}

fn magic_fingers() -> Result<Vec<CheckedClaim>> {
    let rules = Chopsticks::default();
    let (solution, start) = (rules.solution()?, rules.start()?);
    let replay = solution.replay(&example_game()?)?;
    let plies = replay.turns.len() - 1;
    let first_is_out = replay.turns[plies].position.seated(plies).0.is_out();
    let ending =
        format!("legal, and the {} player wins", if first_is_out { "second" } else { "first" });
    let games = solution.optimal_games(&start)?;
    let seen_at = |ply: usize| {
        let hands =
            |game: &Line<Position>| game.turns.get(ply).map(|turn| turn.position.seated(ply));
        games
            .iter()
            .filter_map(hands)
            .unique()
            .map(|(first, second)| format!("{first}|{second}").replace(' ', ""))
            .sorted()
            .join(" or ")
    };
    Ok(vec![
        matching("The example game", "legal, and the second player wins", ending),
        matching(
            "Plies of it that throw away a won game",
            "2, 3",
            replay.mistakes().iter().join(", "),
        ),
        matching(
            "The start, for the first player",
            "loss in 26 plies",
            solution.value(&start)?.to_string(),
        ),
        matching(
            "The way-points, which are forced only against the longest defence",
            "11|12, 11|04, 11|14, 11|33, 01|03, 01|13 or 01|22, 01|23, 01|33, 01|02, 01|12, 01|04",
            WAY_POINTS.map(seen_at).join(", "),
        ),
        matching("Games that are optimal for both players", "2", games.len().to_string()),
    ])
}
