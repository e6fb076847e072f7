//! The naive twin for any number of piles. It reads the terms directly and calls no other solver,
//! so tests hold the fast ones to it.

use super::{Class, Player, RuleSet};
use crate::Result;
use crate::rules::naive::Twin;
use itertools::Itertools;
use std::collections::BTreeMap;

/// What the twin keeps for each position that it meets.
const BYTES_PER_POSITION: u128 = 512;

fn table<T>(
    game: &RuleSet,
    size: usize,
    entry: impl Fn(&mut Twin, &[i64]) -> Result<T>,
) -> Result<BTreeMap<Vec<i64>, T>> {
    game.lattice(size).admit("a naive table", BYTES_PER_POSITION)?;
    let mut twin = Twin::new(game.text.terms(), None);
    let positions = twin.positions(&vec![size; game.piles()]).into_iter();
    positions.map(|piles| entry(&mut twin, &piles).map(|entry| (piles, entry))).collect()
}

/// The Grundy value of each position whose piles are below `size`.
pub fn grundy(game: &RuleSet, size: usize) -> Result<BTreeMap<Vec<i64>, i64>> {
    game.admit_grundy()?;
    table(game, size, |twin, piles| twin.value(&twin.start(piles, Player::Left)))
}

/// Who wins from each position whose piles are below `size`.
pub fn outcomes(game: &RuleSet, size: usize) -> Result<BTreeMap<Vec<i64>, Class>> {
    table(game, size, |twin, piles| {
        let left = twin.value(&twin.start(piles, Player::Left))?;
        let right = twin.value(&twin.start(piles, Player::Right))?;
        Ok(Class::of_losers(left == 0, right == 0))
    })
}

/// The piles after each move to a turn that the opponent loses, in order. A pass leaves the same.
pub fn winning_moves(game: &RuleSet, piles: &[i64], mover: Player) -> Result<Vec<Vec<i64>>> {
    let mut twin = Twin::new(game.text.terms(), None);
    let mut targets = Vec::new();
    for option in twin.options(&twin.start(piles, mover))?.into_keys() {
        if twin.value(&option)? == 0 {
            targets.push(option.piles);
        }
    }
    Ok(targets.into_iter().sorted().dedup().collect())
}
