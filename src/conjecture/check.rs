//! Claims tried on every case, the smallest first.

use super::{Verdict, Witness};
use crate::Result;
use crate::condition::Class;
use crate::error::invalid;
use crate::game::Outcome;
use crate::queen::{Board, Grid, PairIter, Pairs, QueenGame, Rules, Size, Square, Symmetry};
use crate::sequence::{Pair, Terms};
use itertools::Itertools;

const CLAIM_FAILS: &str = "the claim is false there";

fn check_pairs(pairs: impl Iterator<Item = Pair>, mut claim: impl FnMut(Pair) -> bool) -> Verdict {
    let (mut cases, mut up_to) = (0, 0);
    for pair in pairs {
        if !claim(pair) {
            return Verdict::refuted(Witness::Pair(pair), CLAIM_FAILS);
        }
        (cases, up_to) = (cases + 1, pair.n);
    }
    Verdict::checked(cases, up_to)
}

/// Squares nearer home come first: by x + y, and then by x.
pub(super) fn nearness(square: &Square) -> (i64, i64) {
    (square.x + square.y, square.x)
}

pub(super) fn checked_board(Size { width, height }: Size) -> Verdict {
    Verdict::checked((width as u64).saturating_mul(height as u64), width.max(height) as i64 - 1)
}

fn check_squares(size: Size, mut claim: impl FnMut(Square) -> bool) -> Verdict {
    let (width, height) = (size.width as i64, size.height as i64);
    let with_sum = |sum: i64| {
        ((sum - height + 1).max(0)..=sum.min(width - 1)).map(move |x| Square { x, y: sum - x })
    };
    match (0..width + height - 1).flat_map(with_sum).find(|&square| !claim(square)) {
        Some(square) => Verdict::refuted(Witness::Square(square), CLAIM_FAILS),
        None => checked_board(size),
    }
}

impl Pairs {
    /// Tries a claim on each row.
    pub fn check(&self, claim: impl FnMut(Pair) -> bool) -> Verdict {
        check_pairs(self.iter().copied(), claim)
    }
}

impl PairIter {
    /// Tries a claim on each row, without keeping the rows.
    pub fn check(self, claim: impl FnMut(Pair) -> bool) -> Verdict {
        check_pairs(self, claim)
    }
}

impl Terms {
    /// Tries a claim on each index and term. The terms must fit in an `i64`.
    pub fn check(&self, mut claim: impl FnMut(i64, i64) -> bool) -> Result<Verdict> {
        Ok(match (self.offset()..).zip(self.values()?).find(|&(n, &value)| !claim(n, value)) {
            Some((n, &value)) => {
                Verdict::refuted(Witness::Term { n, value: value.into() }, CLAIM_FAILS)
            }
            None => Verdict::checked(self.len() as u64, self.end() - 1),
        })
    }
}

impl Grid {
    /// Tries a claim on each square and its value, in the order of x + y.
    pub fn check(&self, mut claim: impl FnMut(Square, i64) -> bool) -> Verdict {
        check_squares(self.size(), |square| {
            claim(square, self.at(square.x as usize, square.y as usize))
        })
    }
}

impl Board {
    /// Tries a claim on each square and its outcome, in the order of x + y.
    pub fn check(&self, mut claim: impl FnMut(Square, Outcome) -> bool) -> Verdict {
        if self.lacks_mover() {
            return Verdict::Unknown { reason: "an outcome needs the game's `player`".into() };
        }
        check_squares(self.size().into(), |square| {
            self.outcome(square).is_ok_and(|outcome| claim(square, outcome))
        })
    }
}

/// Tests a claimed set of P-positions on a board: no move may join two of them, and every other
/// square must reach one, except in misère play the squares with no move.
///
/// Under symmetric rules a list with only x ≤ y stands for its mirror image too.
pub fn check_p_positions(
    game: &impl QueenGame,
    size: usize,
    claimed: impl IntoIterator<Item: Into<Square>>,
) -> Result<Verdict> {
    check_listed(game.rules(), size, &mut claimed.into_iter().map(Into::into))
}

fn check_listed(
    game: Rules,
    size: usize,
    claimed: &mut dyn Iterator<Item = Square>,
) -> Result<Verdict> {
    let board = game.board(size)?;
    let mut claimed: Vec<Square> = claimed.map(Square::on_board).try_collect()?;
    claimed.retain(|square| (square.x.max(square.y) as usize) < size);
    if claimed.iter().all(|square| square.x <= square.y) && game.is_symmetric() {
        claimed.extend(claimed.clone().into_iter().map(Square::mirrored));
    }
    claimed.sort_unstable();
    claimed.dedup();
    // The two conditions have one solution, so the first square that strays from it breaks one.
    let strays =
        board.pink().iter().merge_join_by(&claimed, Ord::cmp).filter(|entry| !entry.is_both());
    let Some(&square) = strays.map(|entry| entry.into_left()).min_by_key(|square| nearness(square))
    else {
        return Ok(checked_board(size.into()));
    };
    explain_stray(game, &board, square)
}

/// Names the condition that the claim breaks at the first square where it differs from the board.
fn explain_stray(game: Rules, board: &Board, square: Square) -> Result<Verdict> {
    let at_square = |reason| Verdict::refuted(Witness::Square(square), reason);
    // Under other rules the squares that it moves to may lie off the board, or have another m.
    if game.arena().is_some_and(|arena| arena.plain_moves().is_none() || arena.is_sorted) {
        return Ok(at_square(match board.class(square)? {
            Class::P => "it is not claimed, yet is a P-position",
            Class::L | Class::R | Class::N => "it is claimed, yet is no P-position",
        }));
    }
    let targets = game.winning_moves(square)?;
    Ok(match (board.outcome(square)? == Outcome::Loss, targets.first()) {
        (true, None) => at_square("it is not claimed, yet has no move to a claimed P-position"),
        (true, Some(_)) => at_square(
            "it is not claimed, yet its moves to claimed P-positions can all be forbidden",
        ),
        (false, None) => at_square("it has no move, which wins in misère play"),
        (false, Some(&to)) if to == square => at_square("it is claimed, yet passing wins there"),
        (false, Some(_)) if game.most_forbidden().is_some() => {
            at_square("it is claimed, yet its moves to claimed P-positions cannot all be forbidden")
        }
        (false, Some(&to)) => {
            Verdict::refuted(Witness::Move { from: square, to }, "it joins two claimed P-positions")
        }
    })
}

/// Like [`check_p_positions`], for the squares that a closure picks. Mirror images are not added.
pub fn check_p_rule(
    game: &impl QueenGame,
    size: usize,
    mut is_claimed: impl FnMut(Square) -> bool,
) -> Result<Verdict> {
    let board = game.board(size)?;
    let is_pink = |square: Square| board.pink().binary_search(&square).is_ok();
    let verdict = check_squares(size.into(), |square| is_claimed(square) == is_pink(square));
    let Some(&Witness::Square(stray)) = verdict.witness() else { return Ok(verdict) };
    explain_stray(game.rules(), &board, stray)
}

/// Whether two rising sequences hold each positive integer exactly once, as far as both reach.
/// Zeros are passed over.
pub fn check_complementary(first: &Terms, second: &Terms) -> Result<Verdict> {
    let (first, second) = (first.values()?, second.values()?);
    if !first.is_sorted()
        || !second.is_sorted()
        || first.first().min(second.first()).is_some_and(|&least| least < 0)
    {
        return Err(invalid!(
            "only rising sequences of numbers from 0 on can be checked for being complementary"
        ));
    }
    let reach = first.last().min(second.last()).map_or(0, |&last| last);
    let merged = first.iter().merge(second).copied().filter(|value| (1..=reach).contains(value));
    Ok(match merged.zip(1..).find(|(value, expected)| value != expected) {
        Some((value, expected)) if value < expected => {
            Verdict::refuted(Witness::Number(value), "it appears twice")
        }
        Some((_, expected)) => {
            Verdict::refuted(Witness::Number(expected), "it is in neither sequence")
        }
        None => Verdict::checked(reach as u64, reach),
    })
}

/// Whether the mirror image of each P-position is one too: proved where the rule text shows that
/// the moves are symmetric on every square, and otherwise checked on a board.
pub fn check_symmetric(game: &impl QueenGame, size: usize) -> Result<Verdict> {
    check_mirror_images(game.rules(), size)
}

fn check_mirror_images(game: Rules, size: usize) -> Result<Verdict> {
    if game.symmetry() == Symmetry::Proved {
        let reason =
            "the mirror image of each move is a move, so a winning strategy can be mirrored".into();
        return Ok(Verdict::Proved { reason });
    }
    let board = game.board(size)?;
    let lonely = board
        .pink()
        .iter()
        .filter(|square| board.pink().binary_search(&square.mirrored()).is_err());
    Ok(match lonely.min_by_key(|square| nearness(square)) {
        Some(&square) => Verdict::refuted(
            Witness::Square(square),
            format!("it is a P-position and {} is not", square.mirrored()),
        ),
        None => checked_board(size.into()),
    })
}
