//! The tables and figures, each with a file name and a caption.

use crate::figure::SERIES;
use crate::prelude::*;
use crate::{Result, chopsticks};
use itertools::Itertools;
use plot::Marker;
use plotters::style::RGBColor;

/// The width of the paper's text.
const TEXT_WIDTH: &str = "160mm";

/// The plies after which *Magic Fingers* names the position of the longest game.
pub(super) const WAY_POINTS: [usize; 11] = [1, 3, 5, 7, 11, 13, 15, 19, 21, 23, 25];
/// The two gaps, and then the four values of a. None is pink, which means a loss.
const COLORS: [RGBColor; 6] = [SERIES[0], SERIES[1], SERIES[2], SERIES[6], SERIES[4], SERIES[5]];
const MARKERS: [Marker; 6] = [
    Marker::Circle,
    Marker::Square,
    Marker::Triangle,
    Marker::Diamond,
    Marker::Wedge,
    Marker::OpenCircle,
];

pub(super) struct Tabulation {
    pub name: &'static str,
    pub caption: Label,
    /// As CSV holds it, and as the paper prints it.
    pub data: Table,
    pub printed: Table,
}

/// A file name, a caption in LaTeX, and the figure.
type Illustration = (&'static str, &'static str, Figure);

pub(super) fn example_game() -> Result<Vec<Position>> {
    Position::parse_game("1,1/1,1; 1,1/1,2; 1,3/1,2; 1,3/2,4; 0,3/2,4; 0,3/0,2; 0,0/0,2")
}

pub(super) fn wider_queens() -> Result<Vec<Queen>> {
    (1..=4).map(Queen::wythoff).collect()
}

pub(super) fn first_six(game: &Queen) -> Result<Pairs> {
    game.pairs(Selection::count(6).starting_at(1))
}

pub(super) fn tables() -> Result<Vec<Tabulation>> {
    Ok(queen_tables()?.into_iter().chain(chopsticks_tables()?).collect())
}

fn with_indices(pairs: Table) -> Result<Table> {
    pairs.head("x", Label::math("x_n")?)?.head("y", Label::math("y_n")?)
}

fn queen_tables() -> Result<[Tabulation; 2]> {
    let games = wider_queens()?;
    let plain = first_six(&games[0])?.table()?.select(&["n", "x", "y"])?;
    let mut by_width = Table::new();
    for game in &games {
        by_width.append(first_six(game)?.table()?.keyed("rules", &game.to_string())?)?;
    }
    let parts = with_indices(by_width.select(&["rules", "n", "x", "y"])?)?.split_by("rules")?;
    Ok([
        Tabulation {
            name: "wythoff-pairs",
            caption: "The first pink squares of the queen's game.".into(),
            printed: with_indices(plain.clone())?.transposed(),
            data: plain,
        },
        Tabulation {
            name: "wider-queens",
            caption: Label::math("The first pink squares $(x_n, y_n)$ for four values of $a$.")?,
            printed: Table::side_by_side(parts, "n")?,
            data: by_width,
        },
    ])
}

fn chopsticks_tables() -> Result<[Tabulation; 3]> {
    const SWITCHES: [&str; 3] = ["addition", "dies", "transfer"];
    const START: [&str; 2] = ["outcome", "plies"];
    const COUNTS: [&str; 6] = ["positions", "wins", "losses", "draws", "reachable", "longest"];
    let rules = Chopsticks::default();
    let (solution, source) = (rules.solution()?, format!("chopsticks {rules}"));
    let example = solution.replay(&example_game()?)?.table()?.source(&source);
    let line = solution.optimal_game(&rules.start()?)?.table()?.source(&source);
    // With spaces, neighbouring columns would run together.
    let hands = |player: &str| {
        let cells = line.column(player)?.into_iter();
        Ok::<_, crate::Error>(cells.map(|cell| cell.to_string().replace(' ', "")).collect_vec())
    };
    let marks = (0..line.row_count()).map(|ply| WAY_POINTS.contains(&ply).then_some("•"));
    let all = chopsticks::sweep(rules.variants())?
        .table()?
        .select(&[&SWITCHES[..], &START, &COUNTS].concat())?;
    let all = all.source("chopsticks --limit 5 --hands 2");
    let grouped = all
        .clone()
        .group(&SWITCHES, "rules")?
        .group(&START, "the start")?
        .group(&COUNTS[..5], "positions")?;
    Ok([
        Tabulation {
            name: "chopsticks-example",
            caption: "The article's example, with the prospects of the player who is to move."
                .into(),
            printed: example
                .clone()
                .group(&["first", "second"], "hands")?
                .group(&START, "for the mover")?
                .head("move", "last move")?,
            data: example,
        },
        Tabulation {
            name: "chopsticks-line",
            caption: "An optimal game of Chopsticks: the fingers on each player's two hands after \
                 each ply."
                .into(),
            printed: line
                .select(&["ply"])?
                .with("first", hands("first")?)?
                .with("second", hands("second")?)?
                .with("way-point", marks)?
                .transposed()
                .width(TEXT_WIDTH)?,
            data: line,
        },
        Tabulation {
            name: "chopsticks-rule-sets",
            caption:
                "Chopsticks under each set of rules. A position is reached if some play leads to \
                 it from the start. The last column has the longest forced game, in plies."
                    .into(),
            printed: grouped
                .head("positions", "all")?
                .head("reachable", "reached")?
                .width(TEXT_WIDTH)?,
            data: all,
        },
    ])
}

pub(super) fn figures() -> Result<Vec<Illustration>> {
    let (games, rules) = (wider_queens()?, Chopsticks::default());
    let (plain, solution) = (&games[0], rules.solution()?);
    let twenty: Vec<Queen> = (1..=20).map(Queen::wythoff).try_collect()?;
    let puzzle = |(x, y): (i64, i64)| {
        Ok::<_, crate::Error>(
            plot::queen(plain, 8, (x, y))?.title(Label::math(&format!("from $({x}, {y})$"))?),
        )
    };
    let puzzles: Vec<Figure> = [(5, 5), (1, 2), (3, 5)].into_iter().map(puzzle).try_collect()?;
    Ok(vec![
        (
            "puzzles",
            "Three starts. The first player wins from (a), and loses from the others.",
            Figure::panels(puzzles).share_y().width("140mm")?,
        ),
        (
            "board",
            "The queen on a purple square, with her reach and her way to a pink one.",
            plot::queen(plain, 16, (9, 11))?
                .title("")
                .legend_at(plot::Place::Right)
                .width("100mm")?,
        ),
        (
            "stages",
            "The colouring spreads from home. A round adds the squares whose moves all lead to purple, \
             and those that reach them. White squares have no colour yet.",
            plot::stages(plain, 12)?.share_y().width("140mm")?,
        ),
        (
            "boards",
            "The P-positions draw away from the diagonal as $a$ grows.",
            plot::board(&games, 24)?.columns(4).share_y().width(TEXT_WIDTH)?,
        ),
        (
            "pairs",
            "The first P-positions, and the lines of slope $1 + a/\\alpha$.",
            plot::pairs(&games, 30)?
                .colors(&COLORS[2..])
                .markers(&MARKERS[2..])
                .legend_at(plot::Place::Right)
                .width("135mm")?
                .height("65mm")?,
        ),
        (
            "differences",
            "The gaps of $x_n$ and $y_n$ follow one pattern, while $y_n - x_n$ grows evenly.",
            plot::differences(&games, 50)?
                .colors(&COLORS)
                .markers(&MARKERS)
                .width("140mm")?
                .height("125mm")?,
        ),
        (
            "gaps",
            "The gaps of $x_n$, one strip for each $a$. Their mean tends to $\\alpha$.",
            plot::gaps(&twenty, 101, "x")?,
        ),
        (
            "chopsticks",
            "Every position of Chopsticks. The number, and the depth of the shade, give the plies that \
             are left under best play. The start is where both players have 1~1.",
            plot::chopsticks(&solution)?.title("").width("125mm")?,
        ),
        (
            "chopsticks-games",
            "The optimal games. Each box has the first player's hands, and then the second's. The first \
             player is to move in the pink boxes, and the second in the purple ones. A way-point is \
             forced only against the longest defence.",
            plot::optimal_games_through(&solution, &rules.start()?, &WAY_POINTS)?.title(""),
        ),
    ])
}
