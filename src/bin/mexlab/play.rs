//! `mexlab play`: a game as one HTML file.

use crate::Failure;
use mexlab::chopsticks::Chopsticks;
use mexlab::play;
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
}

pub fn run(args: Args) -> Result<(), Failure> {
    let size = args.size.unwrap_or(DEFAULT_SIZE);
    let mut page = match args.game {
        Game::Queen => play::queen(&games(&args.rules)?, size)?,
        Game::Piles => play::piles(&games(&args.rules)?, size)?,
        Game::Chopsticks if args.rules.is_empty() && args.size.is_none() => {
            play::chopsticks(&Chopsticks::default())?
        }
        Game::Chopsticks => {
            let problem = "chopsticks takes no RULES and no --size; its switches are on the page";
            return Err(Failure::BadInput(problem.into()));
        }
    };
    if let Some(title) = &args.title {
        page = page.title(title);
    }
    Ok(page.save(&args.out)?)
}

fn games(rules: &[String]) -> mexlab::Result<Vec<Queen>> {
    match rules {
        [] => Ok(vec![Queen::wythoff(1)?]),
        _ => rules.iter().map(|text| text.parse()).collect(),
    }
}
