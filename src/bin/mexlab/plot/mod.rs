//! `mexlab plot`: which figure, and of what.

mod annotations;
mod columns;
mod look;

use crate::chopsticks::Switches;
use crate::files::{Files, Force};
use crate::output::note;
use crate::rules::{Mover, Start, or_wythoff};
use crate::{Failure, numbers};
use columns::Columns;
use look::Look;
use mexlab::heaps::RuleSet;
use mexlab::input::TableReader;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::queen::Size;
use std::path::{Path, PathBuf};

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
    /// A strip of coloured gaps for each rule set; --column chooses x, y or diff
    Gaps,
    /// y/x against n
    Ratio,
    /// x − αn against n
    Discrepancy,
    /// Grundy values, as numbers or a heat map
    Grundy,
    /// The squares where two games differ
    Compare,
    /// The Grundy values of one pile, for --count piles
    Heap,
    /// The P-positions of three piles or more, as boards of the last two for the sizes of --at
    Slices,
    /// The same, as seen along each axis
    Projections,
    /// The outcome of every position of Chopsticks
    Chopsticks,
    /// The optimal games of Chopsticks
    ChopsticksGames,
    /// The outcome of the start for all 12 rule sets, for limits up to --limit
    ChopsticksSweep,
    /// Column --y of the --data against column --x, as points
    Scatter,
    /// The same, as a line
    Line,
    /// The same, as steps
    Step,
    /// The same, as bars
    Bars,
    /// How often the values of column --x occur
    Histogram,
    /// Column --value over the columns --x and --y, as square cells
    Map,
}

impl Kind {
    fn is_of_columns(self) -> bool {
        matches!(
            self,
            Kind::Scatter | Kind::Line | Kind::Step | Kind::Bars | Kind::Histogram | Kind::Map
        )
    }

    fn shows_positions(self) -> bool {
        self.overlays_lists()
            || matches!(self, Kind::Board | Kind::Differences | Kind::Gaps)
            || matches!(self, Kind::Slices | Kind::Projections)
    }

    fn overlays_lists(self) -> bool {
        matches!(self, Kind::Pairs | Kind::Ratio | Kind::Discrepancy)
    }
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
    /// Also draw the P-positions of a file: a list of pairs, or a table with the columns x and y;
    /// may be given several times. A figure of columns takes one table
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// The sheet of a workbook, by name or number [default: the first visible one with data]
    #[arg(long, value_name = "NAME", requires = "data")]
    sheet: Option<String>,
    /// The file: .svg, .png, .pdf, or .tex for TikZ; - is standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// svg, png, pdf or tex [default: by the file's extension, or svg for a stream]
    #[arg(long, value_name = "FORMAT")]
    format: Option<String>,
    /// The side of the board, or WxH for Grundy values; for P-positions, those below it
    #[arg(long)]
    size: Option<Size>,
    /// How many P-positions [default: 60, or all rows of the --data], or values of one pile
    /// [default: 200]
    #[arg(long, value_name = "N", conflicts_with = "size", value_parser = numbers::count)]
    count: Option<usize>,
    /// Show P-positions on both sides of the diagonal; --data with only x ≤ y get their mirror image
    #[arg(long)]
    all: bool,
    /// Give each rule set a panel, in place of overlaying them
    #[arg(long)]
    panels: bool,
    /// Prove bounds as `mexlab bounds` does, and draw them on a board or a discrepancy
    #[arg(long, conflicts_with_all = ["data", "queen", "all", "panels"])]
    band: bool,
    /// Put the queen on this square of the board
    #[arg(long, value_name = "X,Y", value_parser = numbers::square, allow_hyphen_values = true)]
    queen: Option<(i64, i64)>,
    /// Whose gaps are shown: x, y or diff [default: x]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// For three piles, the sizes of x that get a slice. For more, the sizes of all but the last
    /// two piles in one slice; it may be repeated
    #[arg(long, value_name = "X,…", value_parser = numbers::list)]
    at: Vec<std::vec::Vec<i64>>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    mover: Mover,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    table: Columns,
    #[command(flatten)]
    look: Look,
    #[command(flatten, next_help_heading = "Chopsticks")]
    switches: Switches,
}

fn bad(message: &str) -> Failure {
    Failure::BadInput(message.into())
}

impl Args {
    fn chopsticks(&self) -> Result<(Chopsticks, Position), Failure> {
        if !self.rules.is_empty() || self.size.is_some() || self.count.is_some() {
            return Err(bad(
                "a Chopsticks figure takes switches such as --limit, not rule text, --size or \
                 --count",
            ));
        }
        self.refuse_data()?;
        Ok(self.switches.game()?)
    }

    fn refuse_data(&self) -> Result<(), Failure> {
        if self.data.is_empty() {
            return Ok(());
        }
        Err(bad(
            "this figure needs rules; --data is for board, and for the figures of lists and of \
             columns",
        ))
    }

    /// The games of a figure that takes no tables.
    fn games(&self) -> Result<Vec<Queen>, Failure> {
        self.refuse_data()?;
        Ok(self.games_and_tables()?.0)
    }

    fn rule_sets(&self) -> Result<Vec<RuleSet>, Failure> {
        self.switches.refuse_if_given()?;
        let texts = if self.data.is_empty() { or_wythoff(&self.rules) } else { self.rules.clone() };
        let games = self.start.read_all(&texts)?.into_iter();
        Ok(games.map(|game| self.mover.applied_to(game)).collect())
    }

    fn tables(&self) -> Result<Vec<Table>, Failure> {
        self.data.iter().map(|file| self.read(file)).collect()
    }

    fn games_and_tables(&self) -> Result<(Vec<Queen>, Vec<Table>), Failure> {
        Ok((self.rule_sets()?.iter().map(RuleSet::queen).try_collect()?, self.tables()?))
    }

    fn read(&self, file: &Path) -> Result<Table, Failure> {
        let of_lists = vec!["x", "y", "n", "rules"];
        let needed = if self.kind.is_of_columns() { self.table.names() } else { of_lists };
        let reader = self.sheet.as_deref().into_iter().fold(TableReader::new(), TableReader::sheet);
        let reading = reader.needing(&needed).load(file)?;
        note(&reading.account);
        Ok(reading.table.source(file.file_name().unwrap_or_default().to_string_lossy()))
    }

    /// The rules of a figure that has no usual game.
    fn given_rules(&self, example: &str) -> Result<Vec<RuleSet>, Failure> {
        self.refuse_data()?;
        if self.rules.is_empty() {
            return Err(bad(&format!("this figure needs rules, such as {example}")));
        }
        self.rule_sets()
    }

    fn many_piles(&self) -> Result<RuleSet, Failure> {
        let games = self.given_rules("piles:3+nim")?.into_iter();
        games.exactly_one().map_err(|_| bad("this figure takes one rule set"))
    }

    /// The table of a figure of columns.
    fn only_table(&self) -> Result<Table, Failure> {
        if self.data.len() != 1
            || !self.rules.is_empty()
            || self.size.is_some()
            || self.count.is_some()
        {
            return Err(bad(
                "this figure takes one table with --data, and no rule text, --size or --count",
            ));
        }
        Ok(self.games_and_tables()?.1.remove(0))
    }

    fn board_size(&self, default: usize) -> Result<Size, Failure> {
        if self.count.is_some() {
            return Err(bad("this figure takes --size, not --count"));
        }
        Ok(self.size.unwrap_or(default.into()))
    }

    fn side(&self, default: usize) -> Result<usize, Failure> {
        let size = self.board_size(default)?;
        if size.width != size.height {
            return Err(bad("this figure needs a square board; give --size one number"));
        }
        Ok(size.width)
    }

    fn selection(&self, tables: &[Table]) -> Result<Selection, Failure> {
        let selection = match (self.size, self.count) {
            (Some(_), _) => Selection::below(self.side(0)?),
            (None, Some(count)) => Selection::count(count),
            (None, None) => {
                Selection::count(tables.iter().map(Table::row_count).max().unwrap_or(60))
            }
        };
        let selection = selection.value(self.table.grundy_value()?);
        Ok(if self.all { selection.all() } else { selection })
    }
}

fn chopsticks_sweep(args: &Args) -> Result<Figure, Failure> {
    let (rules, start) = args.chopsticks()?;
    let varied = |rules: Chopsticks| (rules.addition, rules.dies, rules.transfer);
    if start != rules.start()? || varied(rules) != varied(Chopsticks::default()) {
        return Err(bad(
            "the sweep shows the usual start under every --addition, --dies and --transfer",
        ));
    }
    let rule_sets =
        iproduct!(rules.variants(), 2..=rules.limit).map(|(rules, limit)| rules.limit(limit));
    Ok(plot::chopsticks_sweep(&chopsticks::sweep(rule_sets)?)?)
}

/// A figure of lists: one panel for all, or with `has_panels` one for each.
fn of_lists(
    args: &Args,
    has_panels: bool,
    draw: impl Fn(&[Queen], &[Table], Selection) -> mexlab::Result<Figure>,
) -> Result<Figure, Failure> {
    let (games, tables) = args.games_and_tables()?;
    let selection = args.selection(&tables)?;
    if !has_panels {
        return Ok(draw(&games, &tables, selection)?);
    }
    let of_games = games.chunks(1).map(|game| draw(game, &[], selection));
    let of_tables = tables.chunks(1).map(|table| draw(&[], table, selection));
    Ok(Figure::panels(of_games.chain(of_tables).try_collect::<_, Vec<_>, _>()?))
}

fn board(args: &Args) -> Result<Figure, Failure> {
    let value = args.table.grundy_value()?;
    if let Some(at @ (x, y)) = args.queen {
        if value > 0 {
            return Err(bad("--queen shows winning moves, so it takes no --value"));
        }
        let side = args.side((x.max(y).max(17) as usize).saturating_add(3))?;
        return Ok(plot::queen(&args.games()?, side, at)?);
    }
    let mut games = args.rule_sets()?;
    let mut tables = args.tables()?;
    let side = args.side(20)?;
    let mut lists = Vec::new();
    for game in games.extract_if(.., |_| value > 0) {
        lists.push(game.queen()?.pairs(Selection::below(side).value(value))?);
    }
    for table in tables.extract_if(.., |_| args.all) {
        lists.extend(plot::mirrored(&table)?);
    }
    Ok(plot::board(&(&games, &lists, &tables), side)?)
}

fn slices(args: &Args) -> Result<Figure, Failure> {
    let game = args.many_piles()?;
    let (usual_side, usual_count) = match game.piles() {
        ..=3 => (24, 6),
        4 => (12, 3),
        5 | 6 => (6, 2),
        7.. => (4, 1),
    };
    let side = args.side(usual_side)?;
    let each_alone = |sizes: Vec<i64>| sizes.into_iter().map(|size| vec![size]).collect();
    let sizes = match game.piles() {
        _ if args.at.is_empty() => each_alone((0..side.min(usual_count) as i64).collect()),
        ..=3 => each_alone(args.at.concat()),
        _ => args.at.clone(),
    };
    Ok(match args.table.grundy_value()? {
        0 if game.is_partisan() => plot::slices(&game.outcomes(side)?, sizes)?,
        value => plot::slices(&game.positions_of(value, side)?, sizes)?,
    })
}

fn with_band(args: &Args) -> Result<Figure, Failure> {
    if !matches!(args.kind, Kind::Board | Kind::Discrepancy) || args.table.grundy_value()? > 0 {
        return Err(bad("--band is for the board and the discrepancy of P-positions"));
    }
    let [game] = &args.games()?[..] else { return Err(bad("--band takes one rule set")) };
    Ok(match args.kind {
        Kind::Board => plot::board(&game.bounds()?, args.side(40)?)?,
        _ => plot::discrepancy(&game.bounds()?, args.selection(&[])?)?,
    })
}

fn draw(args: &Args) -> Result<Figure, Failure> {
    if args.band {
        return with_band(args);
    }
    Ok(match args.kind {
        Kind::Board => board(args)?,
        Kind::Stages => {
            let [game] = &args.games()?[..] else { return Err(bad("stages takes one rule set")) };
            plot::stages(game, args.side(12)?)?
        }
        Kind::Moves => plot::moves(&args.games()?, args.side(9)?)?,
        Kind::Grundy => plot::grundy(&args.games()?, args.board_size(16)?)?,
        Kind::Compare => {
            let [first, second] = &args.games()?[..] else {
                return Err(bad("compare takes two rule sets"));
            };
            plot::compare(first, second, args.side(40)?)?
        }
        Kind::Pairs => {
            of_lists(args, args.panels, |games, tables, rows| plot::pairs(&(games, tables), rows))?
        }
        Kind::Ratio => {
            of_lists(args, args.panels, |games, tables, rows| plot::ratio(&(games, tables), rows))?
        }
        Kind::Discrepancy => of_lists(args, args.panels, |games, tables, rows| {
            plot::discrepancy(&(games, tables), rows)
        })?,
        // This figure gives each game a strip of its own anyway.
        Kind::Differences => {
            of_lists(args, false, |games, tables, rows| plot::differences(&(games, tables), rows))?
        }
        Kind::Gaps => {
            let column = args.column.as_deref().unwrap_or("x");
            of_lists(args, false, |games, tables, rows| plot::gaps(&(games, tables), rows, column))?
        }
        Kind::Scatter | Kind::Line | Kind::Step | Kind::Bars | Kind::Histogram | Kind::Map => {
            args.table.draw(args.kind, &args.only_table()?)?
        }
        Kind::Heap => {
            if args.size.is_some() {
                return Err(bad("this figure takes --count, not --size"));
            }
            let count = args.count.unwrap_or(200);
            let values = |game: &RuleSet| game.one_pile()?.grundy(count);
            let lists: Vec<_> = args.given_rules("octal:.77")?.iter().map(values).try_collect()?;
            plot::heap(&lists)?
        }
        Kind::Slices => slices(args)?,
        Kind::Projections => {
            let game = args.many_piles()?;
            let value = args.table.grundy_value()?;
            let side = args.side(game.usual_bound(value)?.min(60))?;
            plot::projections(&game.positions_of(value, side)?)?
        }
        Kind::Chopsticks => plot::chopsticks(&args.chopsticks()?.0.solution()?)?,
        Kind::ChopsticksGames => {
            let (rules, start) = args.chopsticks()?;
            plot::optimal_games(&rules.solution()?, &start)?
        }
        Kind::ChopsticksSweep => chopsticks_sweep(args)?,
    })
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.queen.is_some() && args.kind != Kind::Board {
        return Err(bad("--queen is for the board figure"));
    }
    if args.column.is_some() && args.kind != Kind::Gaps {
        return Err(bad("--column is for the gaps figure"));
    }
    if !args.at.is_empty() && args.kind != Kind::Slices {
        return Err(bad("--at is for the slices figure"));
    }
    args.table.check(args.kind)?;
    let shows_lists = match args.kind {
        Kind::Board => !args.data.is_empty(),
        kind => kind.overlays_lists() || matches!(kind, Kind::Differences | Kind::Gaps),
    };
    if args.all && !shows_lists {
        note("note: --all changes only the figures of lists of P-positions");
    }
    if args.panels && (!args.kind.overlays_lists() || args.rules.len() + args.data.len() < 2) {
        note("note: --panels changes only pairs, ratio and discrepancy of several rule sets");
    }
    Files::default().reads("the data", &args.data).writes("--out", [&args.out]).keep_apart()?;
    let figure = args.look.apply(draw(&args)?)?;
    let save = || match &args.format {
        Some(format) => figure.save_as(&args.out, format),
        None => figure.save(&args.out),
    };
    Ok(args.force.run(save)?)
}
