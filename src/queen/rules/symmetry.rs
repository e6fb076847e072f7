//! Whether the mirror image of each move is a move, and how surely that is known.

use super::{Definition, Queen};
use crate::Result;
use crate::condition::{Condition, Path};
use crate::logic::allows_move;
use itertools::iproduct;

/// A board of this size can show at once that rules are not symmetric.
const SAMPLE: i64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// It holds on every square, by the form of the rules or by a decision.
    Proved,
    /// The author of a closure says so, and the P-positions must bear it out.
    Declared,
    /// It holds on a small board, and fails or is not decided further out. Nothing rests on it.
    Seeming,
    Absent,
}

impl Symmetry {
    /// Whether a list holds only x ≤ y.
    pub fn halves_lists(self) -> bool {
        matches!(self, Symmetry::Proved | Symmetry::Declared)
    }
}

impl Queen {
    pub(in crate::queen) fn symmetry(&self) -> Symmetry {
        if let Some(steps) = self.steps() {
            return if steps.moves.is_symmetric() { Symmetry::Proved } else { Symmetry::Absent };
        }
        // Passing, misère play and the number of forbidden options treat both piles alike.
        let parts = |Definition { legal, blockable, quorum: _, has_pass: _, misere: _ }| {
            [Condition::all([legal.clone(), blockable]), legal]
        };
        let definition = self.definition();
        let (mirrored, own) = (parts(definition.mirrored()), parts(definition));
        let are_all = |agree: fn(&Condition, &Condition) -> bool| {
            own.iter().zip(&mirrored).all(|(a, b)| agree(a, b))
        };
        if are_all(Condition::is_plainly) {
            Symmetry::Proved
        } else if !are_all(|one, other| agree_on_sample(one, other).unwrap_or(false)) {
            Symmetry::Absent
        } else if are_all(is_within_image) {
            Symmetry::Proved
        } else {
            Symmetry::Seeming
        }
    }
}

/// Whether each move is shown to lie in the mirror image. By mirroring, the converse then holds too.
fn is_within_image(own: &Condition, image: &Condition) -> bool {
    let lonely = Condition::all([own.clone(), image.clone().negated()]);
    allows_move(&lonely, 2) == Some(false)
}

fn agree_on_sample(one: &Condition, other: &Condition) -> Result<bool> {
    for (x, y) in iproduct!(0..SAMPLE, 0..SAMPLE) {
        for i in 0..=x {
            let mut j = i64::from(i == 0);
            while j <= y {
                let path = Path { start: [x, y, i, j], stride: [0, 0, 0, 1] };
                let (first, second) = (one.run(&path, y + 1 - j)?, other.run(&path, y + 1 - j)?);
                if first.holds != second.holds {
                    return Ok(false);
                }
                j += first.length.min(second.length);
            }
        }
    }
    Ok(true)
}
