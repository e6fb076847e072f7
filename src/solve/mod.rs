//! Solves any arena. `plan` picks one of three methods, and each takes only what it was made for:
//!
//! - `lines` keeps a flag for each line of a board, and so takes two piles that move along lines;
//! - `marking` lets each P-position mark the positions that can move to it;
//! - `search` goes through every move, and takes everything.
//!
//! `queen` and `heaps` have faster solvers for one, two and three piles that only shrink.

pub(crate) mod bits;
mod front;
mod lines;
mod marking;
mod other_game;
mod plan;
mod search;
pub(crate) mod sorter;
mod space;
mod steps;

pub(crate) use front::front_of_rule_text;
pub(crate) use other_game::{STORED, TYPED};
pub(crate) use plan::{Layer, Tick, Verdict, judge, layer, positions, usual_side};
pub(crate) use search::{Measure, Search};
pub(crate) use space::{Region, State, arrangements};
pub(crate) use steps::options_of;
