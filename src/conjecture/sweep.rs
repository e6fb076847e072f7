use super::Guess;
use crate::Result;
use crate::budget::parallel_map;
use crate::queen::{QueenGame, Rules, Selection};

/// A guess for each of several games.
#[derive(Clone, Debug, PartialEq)]
pub struct Guesses {
    pub(crate) selection: Selection,
    guesses: Vec<(String, Guess)>,
}

/// Guesses a formula for the P-positions of each game, in parallel.
///
/// ```
/// use mexlab::prelude::*;
///
/// let guesses = conjecture::sweep(&[Queen::wythoff(1)?, Queen::wythoff(2)?], 200)?;
/// assert_eq!(guesses.guesses()[1].1.best().unwrap().to_string(), "xₙ = ⌊n√2⌋");
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn sweep(games: &[impl QueenGame], selection: impl Into<Selection>) -> Result<Guesses> {
    guess_each(&Rules::of_each(games), selection.into())
}

fn guess_each(games: &[Rules], selection: Selection) -> Result<Guesses> {
    let guesses =
        parallel_map(games, |game| Ok((game.to_string(), game.pairs(selection)?.guess()?)))?;
    Ok(Guesses { selection, guesses })
}

impl Guesses {
    /// Each game's rules with its guess.
    pub fn guesses(&self) -> &[(String, Guess)] {
        &self.guesses
    }
}
