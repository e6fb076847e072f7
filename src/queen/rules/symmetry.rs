//! Whether the mirror image of each move is a move, and how surely that is known.

use super::{Lowered, Queen};
use crate::Result;
use crate::condition::{Condition, Path, Relation, Variable};
use crate::logic::{allows_taking, find_step};
use crate::rules::{Arena, Phase};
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

/// The moves of each player, and those of them that can be forbidden. Passing, misère play and the
/// number of forbidden options treat both piles alike.
fn parts(arena: &Arena, moves: fn(&Phase) -> Condition) -> Vec<Condition> {
    let with_blockable =
        |moves: Condition| [Condition::all([moves.clone(), arena.blockable.clone()]), moves];
    arena.phases[arena.first_phases()].iter().map(moves).flat_map(with_blockable).collect()
}

impl Queen {
    pub(in crate::queen) fn symmetry(&self) -> Symmetry {
        if let Some(moves) = self.named_moves() {
            return if moves.is_symmetric() { Symmetry::Proved } else { Symmetry::Absent };
        }
        let arena = self.arena();
        let mirrored = arena.mirrored();
        let are_all = |moves, agree: fn(&Condition, &Condition) -> bool| {
            parts(arena, moves).iter().zip(&parts(&mirrored, moves)).all(|(a, b)| agree(a, b))
        };
        let is_plain = are_all(Phase::legal_taking, Condition::is_plainly);
        if let Lowered::Any(_) = self.lowered() {
            let is_shown = || {
                (is_plain || are_all(Phase::legal_taking, is_within_image))
                    && are_all(Phase::legal_moving, is_shown_within_image)
                    && remembers_alike(arena, &mirrored)
            };
            return if arena.is_sorted || is_shown() { Symmetry::Proved } else { Symmetry::Absent };
        }
        if is_plain {
            Symmetry::Proved
        } else if !are_all(Phase::legal_taking, |a, b| agree_on_sample(a, b).unwrap_or(false)) {
            Symmetry::Absent
        } else if are_all(Phase::legal_taking, is_within_image) {
            Symmetry::Proved
        } else {
            Symmetry::Seeming
        }
    }
}

fn remembers_alike(arena: &Arena, mirrored: &Arena) -> bool {
    let Some((own, image)) = arena.memory.as_ref().zip(mirrored.memory.as_ref()) else {
        return true;
    };
    let next = Variable::new(5, "n");
    own.becomes(Relation::Equal, next).is_plainly(&image.becomes(Relation::Equal, next))
}

/// Like `is_within_image`, for steps with amounts of either sign.
fn is_shown_within_image(own: &Condition, image: &Condition) -> bool {
    let lonely = Condition::all([own.clone(), image.clone().negated()]);
    own.is_plainly(image) || find_step(&lonely.linear_hull(), 2) == Some(None)
}

/// Whether each move is shown to lie in the mirror image. By mirroring, the converse then holds too.
fn is_within_image(own: &Condition, image: &Condition) -> bool {
    let lonely = Condition::all([own.clone(), image.clone().negated()]);
    allows_taking(&lonely, 2) == Some(false)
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
