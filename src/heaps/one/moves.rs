//! The winning moves of a sum of piles.

use super::{OnePile, RuleSet, search};
use crate::Result;
use crate::budget::Meter;
use crate::condition::Path;
use crate::error::invalid;
use crate::rules::{Arena, Lowered, Phase, Splitting};

/// A move in one of several piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct HeapMove {
    /// The pile's place in the list, from 1.
    pub pile: usize,
    /// Its size.
    pub size: i64,
    /// How many counters are taken. A pass takes none, and leaves the pile as it is.
    pub taken: i64,
    /// The piles that are left of it, the larger first, with 0 for none.
    pub left: [i64; 2],
}

pub(super) fn winning(game: &OnePile, piles: &[i64]) -> Result<Vec<HeapMove>> {
    if let Some(negative) = piles.iter().find(|&&size| size < 0) {
        return Err(invalid!("a pile cannot have {negative} counters"));
    }
    let lowered = game.text.lowered();
    let arena = game.text.arena().ok();
    if piles.len() > 1 && !arena.is_none_or(adds_up) {
        return Err(invalid!("under {game} Grundy values do not add, so give one pile"));
    }
    if let (Some(false), &[size]) = (arena.map(Arena::is_bare), piles) {
        let targets = RuleSet::from(game.clone()).winning_moves(piles)?;
        let leaving =
            |to: &[i64]| HeapMove { pile: 1, size, taken: size - to[0], left: [to[0], 0] };
        return Ok(targets.iter().rev().map(leaving).collect());
    }
    let count = piles.iter().max().map_or(0, |&largest| (largest as usize).saturating_add(1));
    let values = search::values(game, count)?;
    let total = piles.iter().fold(0, |total, &size| total ^ values[size as usize]);
    let (mut moves, mut meter) = (Vec::new(), Meter::new("the list of winning moves".into()));
    for (&size, pile) in piles.iter().zip(1..) {
        let wanted = total ^ values[size as usize];
        let mut has_move = false;
        let mut offer = |first: usize, second: usize| {
            has_move = true;
            // An empty pile that a split leaves is no pile, even in misère play.
            let value = if second == 0 { values[first] } else { values[first] ^ values[second] };
            if value != wanted {
                return Ok(());
            }
            let left = [first as i64, second as i64];
            meter.push(&mut moves, HeapMove { pile, size, taken: size - left[0] - left[1], left })
        };
        match lowered {
            Lowered::Arena(arena) => offer_takings(&arena.phases[0], size, &mut offer)?,
            Lowered::Splitting(rules) => offer_splittings(rules, size as usize, &mut offer)?,
        }
        if has_move && pass_wins(game, size)? {
            moves.push(HeapMove { pile, size, taken: 0, left: [size, 0] });
        }
    }
    moves.sort_unstable();
    Ok(moves)
}

/// Whether the value of a sum follows from those of its piles.
fn adds_up(arena: &Arena) -> bool {
    arena.is_bare() && !arena.misere && arena.round_count() == 1
}

/// For a pile that has a move.
fn pass_wins(game: &OnePile, size: i64) -> Result<bool> {
    let Some(text) = game.text.after_pass()? else { return Ok(false) };
    Ok(search::values(&OnePile { text }, size as usize + 1)?.last() == Some(&0))
}

fn offer_takings(
    rules: &Phase,
    size: i64,
    offer: &mut impl FnMut(usize, usize) -> Result<()>,
) -> Result<()> {
    let (legal, mut amount) = (rules.legal_taking(), 1);
    while amount <= size {
        let run = legal.run(&Path { start: [size, amount], stride: [0, 1] }, size + 1 - amount)?;
        if run.holds {
            (amount..amount + run.length)
                .try_for_each(|taken| offer((size - taken) as usize, 0))?;
        }
        amount += run.length;
    }
    Ok(())
}

fn offer_splittings(
    rules: &Splitting,
    size: usize,
    offer: &mut impl FnMut(usize, usize) -> Result<()>,
) -> Result<()> {
    if rules.leaving_none.contains(&size) {
        offer(0, 0)?;
    }
    for amount in rules.leaving_one.iter().filter(|&&amount| amount < size) {
        offer(size - amount, 0)?;
    }
    for &amount in &rules.leaving_two {
        for smaller in 1..=rules.largest_smaller_part(size, amount) {
            offer(size - amount - smaller, smaller)?;
        }
    }
    Ok(())
}
