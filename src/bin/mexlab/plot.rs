use crate::chopsticks::Switches;
use crate::output::rules_or_wythoff;
use crate::{Failure, numbers};
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::queen::Size;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// The purple and pink board; --queen adds her reach and winning moves
    Board,
    /// The colouring of the board in three stages
    Stages,
    /// The diagram of a rule set's moves
    Moves,
    /// P-positions with their lines
    Pairs,
    /// The gaps of x and of y, and y − x
    Differences,
    /// y/x against n
    Ratio,
    /// x − αn against n
    Discrepancy,
    /// Grundy values, as numbers or a heat map
    Grundy,
    /// The squares where two games differ
    Compare,
    /// The outcome of every position of Chopsticks
    Chopsticks,
    /// The optimal games of Chopsticks
    ChopsticksGames,
    /// The outcome of the start for all 12 rule sets, for limits up to --limit
    ChopsticksSweep,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab plot board wythoff --size 16 --queen 9,11 --out board.pdf",
    allow_negative_numbers = true
)]
pub struct Args {
    /// What to draw
    kind: Kind,
    /// Rule sets; several are overlaid or become panels [default: wythoff]
    rules: Vec<String>,
    /// The file: .svg, .png, .pdf, or .tex for TikZ
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The side of the board, or WxH for Grundy values; for P-positions, those below it
    #[arg(long, alias = "below")]
    size: Option<Size>,
    /// How many P-positions [default: 60]
    #[arg(long, value_name = "N", conflicts_with = "size", value_parser = numbers::count)]
    count: Option<usize>,
    /// Show P-positions on both sides of the diagonal
    #[arg(long)]
    all: bool,
    /// Give each rule set a panel, in place of overlaying them
    #[arg(long)]
    panels: bool,
    /// Put the queen on this square of the board
    #[arg(long, value_name = "X,Y", value_parser = numbers::square, allow_hyphen_values = true)]
    queen: Option<(i64, i64)>,
    /// Show x from A to B
    #[arg(long, value_name = "A..B", value_parser = numbers::range, allow_hyphen_values = true)]
    x_range: Option<(f64, f64)>,
    /// Show y from A to B
    #[arg(long, value_name = "A..B", value_parser = numbers::range, allow_hyphen_values = true)]
    y_range: Option<(f64, f64)>,
    /// The title; an empty one removes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The label of the horizontal axis
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The label of the vertical axis
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// Read $…$ in the title and labels as mathematics
    #[arg(long)]
    math: bool,
    /// The printed width, such as 85mm or 3.4in
    #[arg(long, value_name = "LENGTH")]
    width: Option<String>,
    /// The printed height, which otherwise follows from the width
    #[arg(long, value_name = "LENGTH")]
    height: Option<String>,
    /// How many panels stand side by side
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    columns: Option<usize>,
    /// The resolution of a PNG
    #[arg(long, default_value_t = 300)]
    dpi: u32,
    /// color, or print for black and white
    #[arg(long, default_value = "color")]
    theme: Theme,
    #[command(flatten)]
    switches: Switches,
}

fn bad(message: &str) -> Failure {
    Failure::BadInput(message.into())
}

fn of_chopsticks(args: &Args) -> Result<Figure, Failure> {
    if !args.rules.is_empty() || args.size.is_some() || args.count.is_some() {
        return Err(bad(
            "a Chopsticks figure takes switches such as --limit, not rule text, --size or --count",
        ));
    }
    let (rules, start) = args.switches.game()?;
    let varied = |rules: Chopsticks| (rules.addition, rules.dies, rules.transfer);
    Ok(match args.kind {
        Kind::Chopsticks => plot::chopsticks(&rules.solution()?)?,
        Kind::ChopsticksGames => plot::optimal_games(&rules.solution()?, &start)?,
        _ if start != rules.start()? || varied(rules) != varied(Chopsticks::default()) => {
            return Err(bad("the sweep shows the usual start under every --addition, --dies and --transfer"));
        }
        _ => {
            let rule_sets =
                iproduct!(rules.variants(), 2..=rules.limit).map(|(rules, limit)| rules.limit(limit));
            plot::chopsticks_sweep(&chopsticks::sweep(rule_sets)?)?
        }
    })
}

fn of_queens(args: &Args, games: &[Queen]) -> Result<Figure, Failure> {
    args.switches.refuse_if_given()?;
    let side = |default: usize| match args.size {
        _ if args.count.is_some() => Err(bad("this figure takes --size, not --count")),
        Some(size) if size.width != size.height => {
            Err(bad("this figure needs a square board; give --size one number"))
        }
        size => Ok(size.map_or(default, |size| size.width)),
    };
    let selection = || {
        let selection = if args.size.is_some() {
            Selection::below(side(0)?)
        } else {
            Selection::count(args.count.unwrap_or(60))
        };
        Ok::<_, Failure>(if args.all { selection.all() } else { selection })
    };
    Ok(match (args.kind, args.queen, games) {
        (Kind::Board, Some(at @ (x, y)), _) => {
            plot::queen(games, side((x.max(y).max(17) as usize).saturating_add(3))?, at)?
        }
        (Kind::Board, None, _) => plot::board(games, side(20)?)?,
        (Kind::Stages, _, [game]) => plot::stages(game, side(12)?)?,
        (Kind::Stages, ..) => return Err(bad("stages takes one rule set")),
        (Kind::Moves, ..) => plot::moves(games, side(9)?)?,
        (Kind::Grundy, ..) if args.count.is_none() => plot::grundy(games, args.size.unwrap_or(16.into()))?,
        (Kind::Grundy, ..) => return Err(bad("this figure takes --size, not --count")),
        (Kind::Compare, _, [first, second]) => plot::compare(first, second, side(40)?)?,
        (Kind::Compare, ..) => return Err(bad("compare takes two rule sets")),
        (Kind::Differences, ..) => plot::differences(games, selection()?)?,
        (Kind::Ratio, ..) => plot::ratio(games, selection()?)?,
        (Kind::Discrepancy, ..) => plot::discrepancy(games, selection()?)?,
        _ => plot::pairs(games, selection()?)?,
    })
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.queen.is_some() && args.kind != Kind::Board {
        return Err(bad("--queen is for the board figure"));
    }
    let games = rules_or_wythoff(&args.rules)?;
    let mut figure = match args.kind {
        Kind::Chopsticks | Kind::ChopsticksGames | Kind::ChopsticksSweep => of_chopsticks(&args)?,
        Kind::Pairs | Kind::Ratio | Kind::Discrepancy if args.panels => {
            Figure::panels(games.chunks(1).map(|game| of_queens(&args, game)).try_collect::<_, Vec<_>, _>()?)
        }
        _ => of_queens(&args, &games)?,
    };
    let labels = [&args.title, &args.x_label, &args.y_label];
    for (text, set) in labels.into_iter().zip([Figure::title, Figure::x_label, Figure::y_label]) {
        if let Some(text) = text {
            figure =
                set(figure, if args.math && text.contains('$') { Label::math(text)? } else { text.into() });
        }
    }
    figure = args.x_range.into_iter().fold(figure, |figure, (low, high)| figure.x_range(low, high));
    figure = args.y_range.into_iter().fold(figure, |figure, (low, high)| figure.y_range(low, high));
    figure = args.columns.into_iter().fold(figure, Figure::columns);
    figure = args.width.as_deref().into_iter().try_fold(figure, Figure::width)?;
    figure = args.height.as_deref().into_iter().try_fold(figure, Figure::height)?;
    Ok(figure.dpi(args.dpi).theme(args.theme).save(&args.out)?)
}
