use super::check::{checked_board, nearness};
use super::{Verdict, Witness};
use crate::Result;
use crate::game::Outcome;
use crate::queen::{QueenGame, Rules, Square};
use itertools::{EitherOrBoth, Itertools};

/// The squares of a board on which two games have different outcomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    names: [String; 2],
    size: usize,
    differences: Vec<(Square, Outcome)>,
}

/// Compares the P-positions of two games with x and y below `size`.
///
/// ```
/// use mexlab::prelude::*;
///
/// let comparison = conjecture::compare(&Queen::wythoff(1)?, &Queen::maharaja(), 10)?;
/// assert!(!comparison.verdict().holds());
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn compare(first: &impl QueenGame, second: &impl QueenGame, size: usize) -> Result<Comparison> {
    compare_boards(first.rules(), second.rules(), size)
}

fn compare_boards(first: Rules, second: Rules, size: usize) -> Result<Comparison> {
    let boards = (first.board(size)?, second.board(size)?);
    let differences =
        boards.0.pink().iter().merge_join_by(boards.1.pink(), Ord::cmp).filter_map(|entry| {
            match entry {
                EitherOrBoth::Left(&square) => Some((square, Outcome::Loss)),
                EitherOrBoth::Right(&square) => Some((square, Outcome::Win)),
                EitherOrBoth::Both(..) => None,
            }
        });
    Ok(Comparison {
        names: [first.to_string(), second.to_string()],
        size,
        differences: differences.collect(),
    })
}

impl Comparison {
    /// Each such square with its outcome in the first game, by x and then y.
    pub fn differences(&self) -> &[(Square, Outcome)] {
        &self.differences
    }

    /// The verdict on the claim that both games have the same P-positions.
    pub fn verdict(&self) -> Verdict {
        match self.differences.iter().min_by_key(|difference| nearness(&difference.0)) {
            Some(&(square, outcome)) => {
                let name = &self.names[usize::from(outcome == Outcome::Win)];
                Verdict::refuted(
                    Witness::Square(square),
                    format!("it is a P-position of {name} only"),
                )
            }
            None => checked_board(self.size.into()),
        }
    }

    pub(crate) fn differs_at(&self, square: Square) -> bool {
        self.differences.binary_search_by_key(&square, |difference| difference.0).is_ok()
    }

    pub(crate) fn source(&self) -> String {
        format!("{} against {}: board of size {}", self.names[0], self.names[1], self.size)
    }
}
