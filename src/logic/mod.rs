//! Linear conditions as formulas for automata, and the questions about moves that they decide.

mod calls;
mod claim;
mod moves;
mod translate;

pub(crate) use claim::{Reals, Vocabulary, variable_of};
pub(crate) use moves::{Step, admit_amounts, allows_taking, find_step, is_idle};
pub(crate) use translate::{MoveRule, Translator};
