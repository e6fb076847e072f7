use crate::Failure;
use crate::files::Files;
use crate::output::{Output, note, read_rules};
use mexlab::heaps::RuleSet;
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
    /// Take the P-positions of this rule set; for one pile, its Grundy values unless --column is x
    #[arg(long, group = "data")]
    rules: Option<String>,
    /// The column, by name or number; for pairs and with --rules one of x, y, diff, dx and dy, or z
    /// for three piles [default for pairs: x]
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
    #[command(flatten)]
    output: Output,
}

/// How much of a game is computed unless --count or --below says.
const VALUES_OF_ONE_PILE: usize = 5_000;
const SIDE_FOR_THREE_PILES: usize = 500;

fn guess_for_rules(rules: &str, args: &Args) -> Result<Guess, Failure> {
    let column = args.column.as_deref();
    match read_rules(RuleSet::new, rules)? {
        RuleSet::Two(game) => Ok(guess_for_queen(&game, args)?),
        RuleSet::One(game) if column.is_none_or(|column| column == "value") => {
            Ok(game.grundy(args.count.or(args.below).unwrap_or(VALUES_OF_ONE_PILE))?.guess()?)
        }
        game if args.count.is_some() => {
            Err(Failure::BadInput(format!("the P-positions of {game} take --below, not --count")))
        }
        game => {
            let usual = if game.piles() == 1 { VALUES_OF_ONE_PILE } else { SIDE_FOR_THREE_PILES };
            Ok(game.positions(args.below.unwrap_or(usual))?.guess_column(column.unwrap_or("x"))?)
        }
    }
}

fn guess_for_queen(game: &Queen, args: &Args) -> mexlab::Result<Guess> {
    let column = args.column.as_deref().unwrap_or("x");
    let guess = match args.below.map(Selection::below).or(args.count.map(Selection::count)) {
        Some(selection) => game.pairs(selection)?.guess_column(column)?,
        None => conjecture::guess_game(game, column)?,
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
