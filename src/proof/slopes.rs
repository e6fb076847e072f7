//! The exact slopes of a game's rows, where a short search proves them.

use super::band::{self, Leaper};
use super::drift::Drift;
use super::layer::Layer;
use super::search::Search;
use super::theory::Theory;
use crate::automata::Effort;
use crate::heaps::RuleSet;
use crate::sequence::Quadratic;

/// Each search ends within a second. Steps give the same figure on every machine, as a time would not.
const STEPS: u64 = 1 << 26;

/// The α and β for which xₙ − αn and yₙ − βn are proved to be bounded.
pub(crate) fn proved_slopes(game: &RuleSet) -> Option<[Quadratic; 2]> {
    let layer = Layer::new(game.clone(), 0).ok()?;
    by_band(&layer).or_else(|| by_automaton(&layer))
}

fn effort() -> Effort {
    Effort::untimed("Search for the exact slope").up_to(STEPS)
}

fn by_band(layer: &Layer) -> Option<[Quadratic; 2]> {
    let game = Leaper::of(layer).ok()?.ok()?;
    band::search(&game, &effort()).ok()?.ok()?;
    slopes_of_wythoff(game.a)
}

pub(crate) fn slopes_of_wythoff(a: i64) -> Option<[Quadratic; 2]> {
    let alpha = Quadratic::wythoff(a).ok()?;
    Some([alpha.clone(), alpha.affine(1, a, 1)])
}

fn by_automaton(layer: &Layer) -> Option<[Quadratic; 2]> {
    let effort = effort();
    let mut search = Search { effort: &effort, attempts: Vec::new() };
    let mut theory: Theory = search.theory(layer, None).ok()?;
    search.add_rows(&mut theory).ok()?;
    let slope = |coordinate| Some(Drift::of(&theory, coordinate, &effort).ok()??.slope);
    Some([slope(0)?, slope(1)?])
}
