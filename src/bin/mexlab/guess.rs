use crate::Failure;
use crate::files::Files;
use crate::output::{Output, note};
use crate::rules::Start;
use mexlab::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab guess --rules wythoff:a=3 --column y",
    allow_negative_numbers = true
)]
#[command(group = clap::ArgGroup::new("data").required(true))]
pub struct Args {
    /// A b-file, a list, an entry of the OEIS, pairs or a table; - is standard input
    #[arg(group = "data")]
    file: Option<PathBuf>,
    /// Take the P-positions of this rule set; for one pile with no memory and no players, its
    /// Grundy values unless --column is x
    #[arg(long, group = "data")]
    rules: Option<String>,
    /// The column, by name or number; for pairs and with --rules one of x, y, diff, dx and dy, or the
    /// name of any other pile [default for pairs: x]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The sheet of a workbook, by name or number [default: the first visible one with data]
    #[arg(long, value_name = "NAME", conflicts_with = "rules")]
    sheet: Option<String>,
    /// With --rules, use so many P-positions [default: 5000, or a board if they cannot be counted
    /// off]
    #[arg(
        long,
        value_name = "N",
        conflicts_with_all = ["file", "below"],
        value_parser = crate::numbers::count
    )]
    count: Option<usize>,
    /// With --rules, use the P-positions whose piles are below N
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = crate::numbers::count)]
    below: Option<usize>,
    /// The index of the first term, if the data have no indices [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "rules")]
    offset: Option<i64>,
    /// Print the next N terms by the best formula: n,value
    #[arg(long, value_name = "N", value_parser = crate::numbers::count)]
    extend: Option<usize>,
    /// Also search this copy of the OEIS's stripped or stripped.gz
    #[arg(long, value_name = "FILE")]
    oeis: Option<PathBuf>,
    /// With --rules, take the positions of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", conflicts_with = "file", value_parser = crate::numbers::count)]
    value: Option<usize>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    output: Output,
}

/// The Grundy values of a pile with a memory take far longer than its P-positions.
const VALUES_WITH_MEMORY: usize = 400;

fn guess_for_rules(rules: &str, args: &Args) -> Result<Guess, Failure> {
    let game = args.start.read(rules)?;
    if args.column.is_none() && args.count.or(args.below).or(args.value).is_none() {
        return Ok(game.guess()?);
    }
    if let Ok(queen) = game.queen() {
        return Ok(guess_for_queen(&queen, args)?);
    }
    let value = args.value.unwrap_or(0);
    let usual = game.usual_bound(value)?;
    let takes_values = match args.column.as_deref() {
        Some(column) => column == "value",
        None => args.value.is_none() && !game.has_memory() && game.has_grundy_values(),
    };
    if let (Ok(pile), true) = (game.one_pile(), takes_values) {
        let usual = if game.has_memory() { VALUES_WITH_MEMORY } else { usual };
        return Ok(pile.grundy(args.count.or(args.below).unwrap_or(usual))?.guess()?);
    }
    if args.count.is_some() {
        return Err(Failure::BadInput(format!(
            "the P-positions of {game} take --below, not --count"
        )));
    }
    let positions = game.positions_of(value, args.below.unwrap_or(usual))?;
    Ok(args.column.as_ref().map_or_else(|| positions.guess(), |it| positions.guess_column(it))?)
}

fn guess_for_queen(game: &Queen, args: &Args) -> mexlab::Result<Guess> {
    let column = args.column.as_deref().unwrap_or("x");
    let value = args.value.unwrap_or(0);
    let guess = match args.below.map(Selection::below).or(args.count.map(Selection::count)) {
        Some(selection) => game.pairs(selection.value(value))?.guess_column(column)?,
        None => conjecture::guess_value(game, value, column)?,
    };
    if args.column.is_none() && !game.is_symmetric() && guess.pattern().is_none() {
        note("The list has both sides of the diagonal, so --column y may say more than x.");
    }
    Ok(guess)
}

fn read(args: &Args) -> mexlab::Result<input::Reading> {
    let reader = args.offset.into_iter().fold(TermReader::new(), TermReader::offset);
    let reader = args.column.as_deref().into_iter().fold(reader, TermReader::column);
    let reader = args.sheet.as_deref().into_iter().fold(reader, TermReader::sheet);
    match args.file.as_ref().filter(|file| file.as_os_str() != "-") {
        Some(file) => reader.load(file),
        None => reader.load_from(std::io::stdin().lock()),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let takes_report = args.output.takes_report()?;
    Files::default()
        .reads("the data", &args.file)
        .reads("the copy of the OEIS", &args.oeis)
        .writes("--out", args.output.file())
        .keep_apart()?;
    let (preface, mut guess) = match &args.rules {
        Some(rules) => (String::new(), guess_for_rules(rules, &args)?),
        None => {
            let reading = read(&args)?;
            // If too few terms were read, the user should see which.
            (format!("{reading}\n"), reading.guess().inspect_err(|_| note(&reading.to_string()))?)
        }
    };
    if let Some(file) = &args.oeis {
        let names = input::search_oeis(&guess.terms_for_names(), file)?;
        guess = guess.with_names(names);
    }
    let origin = args.rules.clone().or(args
        .file
        .as_ref()
        .and_then(|file| file.file_name())
        .map(|name| name.to_string_lossy().into()));
    let source = format!("{}: {} terms", origin.unwrap_or_default(), guess.terms().len());
    let sourced = |batch: mexlab::Result<Table>| Ok(batch?.source(&source));
    let report = format!("{preface}{guess}");
    match (args.extend, guess.conjectures().first()) {
        (Some(count), Some(simplest)) => {
            args.output.write(simplest.predict(count)?.batches().map(sourced))?;
            note(&report);
        }
        (Some(_), None) => note(&report),
        (None, _) if takes_report => args.output.write_text(&report)?,
        (None, _) => {
            args.output.write(guess.batches().map(sourced))?;
            note(&(preface + &guess.notes().join("\n")));
        }
    }
    match (guess.conjectures(), guess.pattern(), args.extend) {
        ([], None, _) => Err(Failure::Failed("no formula found".into())),
        ([], Some(_), Some(_)) => {
            Err(Failure::Failed("a pattern gives no formula to extend the terms by".into()))
        }
        _ => Ok(()),
    }
}
