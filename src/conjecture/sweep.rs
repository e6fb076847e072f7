use super::Guess;
use crate::Result;
use crate::budget::parallel_map;
use crate::queen::{QueenGame, Rules, Selection};

/// A guess for each of several games.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) selection: Selection,
    guesses: Vec<(String, Guess)>,
}

/// Guesses a formula for the P-positions of each game, in parallel.
pub fn sweep(games: &[impl QueenGame], selection: impl Into<Selection>) -> Result<Sweep> {
    guess_each(&Rules::of_each(games), selection.into())
}

fn guess_each(games: &[Rules], selection: Selection) -> Result<Sweep> {
    let guesses =
        parallel_map(games, |game| Ok((game.to_string(), game.pairs(selection)?.guess()?)))?;
    Ok(Sweep { selection, guesses })
}

impl Sweep {
    /// Each game's rules with its guess.
    pub fn guesses(&self) -> &[(String, Guess)] {
        &self.guesses
    }
}
