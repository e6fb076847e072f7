//! Descriptions of the P-positions as a set, which say nothing about the n-th of them.

mod known_game;
mod lattice;
mod piles;

pub(crate) use piles::Solid;

use crate::queen::{Pairs, Queen, Square};
use crate::rules::names;
use itertools::Itertools;
use std::fmt;

/// A report lists at most so many squares.
const MOST_SHOWN: usize = 40;
/// A set looks finite on a board that is so many times as large as the set.
const EMPTY_MULTIPLE: i64 = 16;

/// What the P-positions look like as a whole. Like a conjecture, it is checked and not proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// These are all the P-positions of a much larger board.
    #[non_exhaustive]
    Finite {
        /// On both sides of the diagonal.
        squares: Vec<Square>,
    },
    /// The board repeats to the right and upwards.
    #[non_exhaustive]
    Repeating {
        /// The least x from which the columns repeat, and the least y from which the rows do.
        from: Square,
        /// The least periods, in x and in y.
        periods: [i64; 2],
        /// The P-positions up to the end of the first period in both directions.
        squares: Vec<Square>,
    },
    /// They are those of a well-known game.
    #[non_exhaustive]
    SameAs {
        /// That game.
        game: Queen,
        /// What is added to the x and the y of its P-positions.
        shift: [i64; 2],
        /// Whether there are other P-positions to the left of the shifted board, or below it.
        has_border: bool,
    },
    /// In each binary place, the digits of the piles add up to a multiple of one number.
    #[non_exhaustive]
    DigitSums {
        /// That number, which is 2 in Nim.
        modulus: i64,
    },
    /// Adding certain amounts to the piles changes no outcome.
    #[non_exhaustive]
    Shifts {
        /// Each has an amount for every pile.
        shifts: Vec<Vec<i64>>,
    },
}

/// The pattern of a list that is, or may be, all the P-positions of a board.
pub(super) fn of_board(pairs: &Pairs) -> Option<Pattern> {
    let largest = pairs.iter().map(|pair| pair.x.max(pair.y)).max().unwrap_or(0);
    let side = pairs.board_side().or(pairs.is_own().then(|| largest.saturating_add(1)))?;
    let is_finite = side / EMPTY_MULTIPLE > largest;
    if !is_finite && side > lattice::LARGEST_SIDE {
        return None;
    }
    let mirrored = pairs
        .iter()
        .filter(|pair| pairs.is_half() && pair.x != pair.y)
        .map(|pair| Square { x: pair.y, y: pair.x });
    let squares =
        pairs.iter().map(|&pair| Square::from(pair)).chain(mirrored).sorted().collect_vec();
    if is_finite { Some(Pattern::Finite { squares }) } else { lattice::find(&squares, side) }
}

pub(super) use known_game::find as of_known_game;

impl Pattern {
    /// Its word in the column `kind`.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Pattern::Finite { .. } => "finite",
            Pattern::Repeating { .. } => "repeating",
            Pattern::SameAs { .. } => "same as",
            Pattern::DigitSums { .. } => "digit sums",
            Pattern::Shifts { .. } => "shifts",
        }
    }

    /// How the board repeats, as a sentence.
    pub(crate) fn periods(&self) -> Option<String> {
        let Pattern::Repeating { from, periods: [right, up], .. } = self else { return None };
        let since = |name: &str, first: i64| {
            if first == 0 { String::new() } else { format!(" from {name} = {first} on") }
        };
        let (since_x, since_y) = (since("x", from.x), since("y", from.y));
        Some(format!(
            "The board repeats with period {right} in x{since_x} and period {up} in y{since_y}."
        ))
    }

    /// The statement for the prover, if its language has one.
    pub(crate) fn claim(&self) -> Option<String> {
        match self {
            Pattern::Finite { squares } if squares.is_empty() => Some("not P(x, y)".into()),
            Pattern::Finite { squares } => {
                let largest = squares.iter().map(|square| square.x.max(square.y)).max()?;
                Some(format!("P(x, y) implies x <= {largest} and y <= {largest}"))
            }
            Pattern::Repeating { from: Square { x, y }, periods: [right, up], .. } => {
                Some(format!(
                    "(x >= {x} implies (P(x + {right}, y) iff P(x, y))) and (y >= {y} implies \
                     (P(x, y + {up}) iff P(x, y)))"
                ))
            }
            Pattern::Shifts { shifts } => Some(match &shifts[..] {
                [shift] => invariance(shift),
                _ => shifts.iter().map(|shift| format!("({})", invariance(shift))).join(" and "),
            }),
            Pattern::SameAs { .. } | Pattern::DigitSums { .. } => None,
        }
    }
}

/// Such as `P(x, y + 1, z) iff P(x, y, z)`.
fn invariance(shift: &[i64]) -> String {
    let piles = names::columns(shift.len());
    let moved = |(pile, &by): (&String, &i64)| match by {
        0 => pile.clone(),
        _ => format!("{pile} + {by}"),
    };
    format!("P({}) iff P({})", piles.iter().zip(shift).map(moved).join(", "), piles.join(", "))
}

fn listed(squares: &[Square]) -> String {
    let shown = squares.iter().take(MOST_SHOWN).join(", ");
    match squares.len().saturating_sub(MOST_SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pattern::Finite { squares } if squares.is_empty() => {
                write!(f, "There seem to be no P-positions.")
            }
            Pattern::Finite { squares } => {
                write!(f, "The P-positions look finite: {}.", listed(squares))
            }
            Pattern::Repeating { from, periods: [right, up], squares } => {
                write!(f, "{} ", self.periods().unwrap_or_default())?;
                write!(
                    f,
                    "The P-positions with x < {} and y < {} are {}.",
                    from.x + right,
                    from.y + up,
                    listed(squares)
                )
            }
            Pattern::SameAs { game, shift: [0, 0], .. } => {
                write!(f, "These are the P-positions of {game}.")
            }
            Pattern::SameAs { game, shift: [right, up], has_border } => {
                let subject = if *has_border {
                    format!("Those with x ≥ {} and y ≥ {}", right.max(&0), up.max(&0))
                } else {
                    "These".into()
                };
                let shift = format!("({right}, {up})").replace('-', "−");
                write!(f, "{subject} are the P-positions of {game}, moved by {shift}.")
            }
            Pattern::DigitSums { modulus: 2 } => {
                write!(f, "The P-positions are those of Nim, whose piles have the nim-sum 0.")
            }
            Pattern::DigitSums { modulus } => write!(
                f,
                "The P-positions are those of Moore's Nim: in each binary place, the digits of the \
                 piles add up to a multiple of {modulus}."
            ),
            Pattern::Shifts { shifts } => {
                let statements = shifts.iter().map(|shift| invariance(shift));
                write!(f, "The P-positions repeat: {}.", statements.format("; "))
            }
        }
    }
}
