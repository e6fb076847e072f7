//! Linear conditions as formulas for automata, and the questions about moves that they decide.

mod moves;
mod translate;

pub(crate) use moves::{admit_amounts, allows_move, remark_if_idle};
pub(crate) use translate::{Translator, Vocabulary, variable_of};
