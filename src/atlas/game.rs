//! What a sweep can examine: rule text for any number of piles, or Chopsticks with its switches.

use crate::Result;
use crate::chopsticks::{Addition, Chopsticks, Dies};
use crate::heaps::RuleSet;
use std::fmt;

const CHOPSTICKS: &str = "chopsticks";

pub(super) enum Game {
    Piles(RuleSet),
    Chopsticks(Chopsticks),
}

impl Game {
    pub fn new(text: &str) -> Result<Game> {
        Game::read(text, str::parse)
    }

    /// Reads rules from a log.
    pub fn stored(text: &str) -> Result<Game> {
        Game::read(text, RuleSet::stored)
    }

    fn read(text: &str, read_piles: fn(&str) -> Result<RuleSet>) -> Result<Game> {
        match text.trim_start().split_at_checked(CHOPSTICKS.len()) {
            Some((name, switches)) if name.eq_ignore_ascii_case(CHOPSTICKS) => {
                switches.parse().map(Game::Chopsticks)
            }
            Some(_) | None => read_piles(text).map(Game::Piles),
        }
    }

    /// Text that two games share only if they have the same moves.
    pub fn normal_form(&self) -> String {
        match self {
            Game::Piles(game) => game.normal_form(),
            Game::Chopsticks(rules) if rules.addition == Addition::Modular => {
                Game::Chopsticks(rules.dies(Dies::At)).to_string()
            }
            Game::Chopsticks(_) => self.to_string(),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Game::Piles(game) => game.fmt(f),
            Game::Chopsticks(rules) => write!(f, "{CHOPSTICKS} {rules}"),
        }
    }
}
