//! The variables that the sentences of a proof name themselves.

use crate::automata::Var;

/// A position, the target of a move from it, and two rows.
pub(super) const X: Var = Var(0);
pub(super) const Y: Var = Var(1);
pub(super) const U: Var = Var(2);
pub(super) const V: Var = Var(3);
pub(super) const N: Var = Var(4);
pub(super) const M: Var = Var(5);
pub(super) const PILES: [Var; 4] = [X, Y, Var(6), Var(8)];
pub(super) const TARGETS: [Var; 4] = [U, V, Var(7), Var(9)];
/// No sentence on the moves speaks of rows, so the two share their letters.
pub(super) const MEMORY: Var = M;
pub(super) const NEXT_MEMORY: Var = N;
/// The memory that play starts with. It is never free.
pub(super) const FIRST_MEMORY: Var = Var(10);
pub(super) const NAMES: [&str; 11] = ["x", "y", "u", "v", "n", "m", "z", "w", "x4", "u4", "m0"];
