//! Rule text on the command line.

use crate::output::remark_on;
use mexlab::heaps::{Player, RuleSet};
use mexlab::prelude::*;

/// What the commands that solve a game take beside its rule text.
#[derive(clap::Args, Default)]
pub struct Start {
    /// Under remember(E), start with m = M [default: 0]
    #[arg(long, value_name = "M")]
    remembered: Option<i64>,
}

/// For the commands whose answer depends on whose turn it is.
#[derive(clap::Args)]
pub struct Mover {
    /// Under left(…) and right(…), the player to move: left or right
    #[arg(long, value_name = "NAME")]
    player: Option<Player>,
}

impl Start {
    /// Reads rule sets, and tells the user of any term that does nothing. Beside a game with a
    /// memory, one without has no need of it.
    pub fn read_all(&self, texts: &[impl AsRef<str>]) -> mexlab::Result<Vec<RuleSet>> {
        let read = |text: &_| RuleSet::new(AsRef::<str>::as_ref(text));
        let mut games: Vec<RuleSet> = texts.iter().map(read).collect::<Result<_, _>>()?;
        let has_any_memory = games.iter().any(RuleSet::has_memory);
        for game in &mut games {
            remark_on(game.notes());
            if let Some(memory) = self.remembered.filter(|_| game.has_memory() || !has_any_memory) {
                *game = game.remembered(memory)?;
            }
        }
        Ok(games)
    }

    pub fn read(&self, text: &str) -> mexlab::Result<RuleSet> {
        Ok(self.read_all(&[text])?.remove(0))
    }

    pub fn queens(&self, texts: &[String]) -> mexlab::Result<Vec<Queen>> {
        self.read_all(texts)?.iter().map(RuleSet::queen).collect()
    }
}

impl Mover {
    pub fn applied_to(&self, game: RuleSet) -> RuleSet {
        self.player.into_iter().fold(game, |game, player| game.player(player))
    }
}

/// For a command whose rules may be left out.
pub fn or_wythoff(texts: &[String]) -> Vec<String> {
    if texts.is_empty() { vec!["wythoff".into()] } else { texts.to_vec() }
}
