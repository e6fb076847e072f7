//! The tables and figures, each with a file name and a caption.

use crate::prelude::*;
use crate::{Result, chopsticks};
use itertools::Itertools;

pub(super) type Exhibit<T> = (&'static str, &'static str, T);

pub(super) fn example_game() -> Result<Vec<Position>> {
    Position::parse_game("1,1/1,1; 1,1/1,2; 1,3/1,2; 1,3/2,4; 0,3/2,4; 0,3/0,2; 0,0/0,2")
}

pub(super) fn wider_queens() -> Result<Vec<Queen>> {
    (1..=4).map(Queen::wythoff).collect()
}

pub(super) fn first_six(game: &Queen) -> Result<Pairs> {
    game.pairs(Selection::count(6).starting_at(1))
}

pub(super) fn tables() -> Result<Vec<Exhibit<Table>>> {
    let (games, rules) = (wider_queens()?, Chopsticks::default());
    let mut by_width = Table::new();
    for game in &games {
        by_width.append(first_six(game)?.table()?.keyed("rules", &game.to_string())?)?;
    }
    let solution = rules.solution()?;
    let source = format!("chopsticks {rules}");
    let counts = [
        "addition",
        "dies",
        "transfer",
        "outcome",
        "plies",
        "positions",
        "wins",
        "losses",
        "draws",
        "reachable",
        "longest",
    ];
    let rule_sets = chopsticks::sweep(rules.variants())?.table()?.select(&counts)?;
    Ok(vec![
        (
            "wythoff-pairs",
            "The first pink squares of the queen's game.",
            first_six(&games[0])?.table()?.select(&["n", "x", "y"])?.transposed(),
        ),
        ("wider-queens", "The first pink squares for a = 1 to 4, with their differences.", by_width),
        (
            "chopsticks-example",
            "The example game, with the mover's prospects.",
            solution.replay(&example_game()?)?.table()?.source(&source),
        ),
        (
            "chopsticks-line",
            "An optimal game of Chopsticks.",
            solution.optimal_game(&rules.start()?)?.table()?.source(&source),
        ),
        (
            "chopsticks-rule-sets",
            "The start under all 12 rule sets.",
            rule_sets.source("chopsticks --limit 5 --hands 2"),
        ),
    ])
}

pub(super) fn figures() -> Result<Vec<Exhibit<Figure>>> {
    let (games, rules) = (wider_queens()?, Chopsticks::default());
    let (plain, solution) = (&games[0], rules.solution()?);
    let puzzle = |at: (i64, i64)| {
        Ok::<_, crate::Error>(plot::queen(plain, 8, at)?.title(format!("from {}", Square::from(at))))
    };
    let puzzles: Vec<Figure> = [(5, 5), (1, 2), (3, 5)].into_iter().map(puzzle).try_collect()?;
    Ok(vec![
        (
            "puzzles",
            "Three starts: the first player wins from the first, and loses from the others.",
            Figure::panels(puzzles),
        ),
        ("board", "The queen on a purple square, and her winning moves.", plot::queen(plain, 16, (9, 11))?),
        ("stages", "The colouring in three stages.", plot::stages(plain, 12)?),
        ("boards", "The board for a = 1 to 4.", plot::board(&games, 24)?.width("130mm")?),
        ("pairs", "The pink squares for a = 1 to 4, and their lines.", plot::pairs(&games, 30)?),
        ("differences", "The gaps of x and y, and y − x, for a = 1 to 4.", plot::differences(&games, 50)?),
        ("chopsticks", "Every position of Chopsticks.", plot::chopsticks(&solution)?),
        ("chopsticks-games", "The two optimal games.", plot::optimal_games(&solution, &rules.start()?)?),
    ])
}
