//! `mexlab play`: a game as one HTML file.

use crate::Failure;
use crate::chopsticks::Switches;
use crate::rules::{Start, or_wythoff};
use mexlab::play::{self, Page};
use mexlab::queen::Queen;
use std::path::PathBuf;

/// The least board that shows the whole table of *The Queen's Home*, up to (9, 15).
const DEFAULT_SIZE: usize = 16;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    /// Bring the queen home
    Queen,
    /// Take counters from a red and a blue pile
    Piles,
    /// Tap hands and transfer fingers
    Chopsticks,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab play queen wythoff:a=2 maharaja --out queen.html")]
// A page always starts from the usual hands, and says so to whoever asks for others.
#[command(mut_arg("from", |from| from.hide(true)))]
#[command(mut_arg("hands", |hands| hands.help("Hands per player, 1 to 6 [default: 2]")))]
pub struct Args {
    /// The game to play
    game: Game,
    /// Rules to offer beside wythoff:a=1 to 4, of which the first is selected (queen and piles)
    rules: Vec<String>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// Squares along each side, 2 to 40; a pile holds one counter fewer [default: 16]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The page's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    switches: Switches,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let size = args.size.unwrap_or(DEFAULT_SIZE);
    let page = match args.game {
        Game::Queen => play::queen(&games(&args)?, size)?,
        Game::Piles => play::piles(&games(&args)?, size)?,
        Game::Chopsticks => chopsticks(&args)?,
    };
    Ok(args.title.as_deref().into_iter().fold(page, Page::title).save(&args.out)?)
}

fn games(args: &Args) -> Result<Vec<Queen>, Failure> {
    args.switches.refuse_if_given()?;
    Ok(Start::default().queens(&or_wythoff(&args.rules))?)
}

fn chopsticks(args: &Args) -> Result<Page, Failure> {
    let (rules, start) = args.switches.game()?;
    if !args.rules.is_empty() || args.size.is_some() || start != rules.start()? {
        let problem =
            "a Chopsticks page takes switches such as --transfer, but no RULES, --size or --from";
        return Err(Failure::BadInput(problem.into()));
    }
    Ok(play::chopsticks(&rules)?)
}
