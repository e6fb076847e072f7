//! Decides statements about whole numbers with finite automata. This module knows no game.
//!
//! A tuple of numbers is a word of digit tuples, the most significant first. Every automaton here
//! keeps two invariants, and so stands for a set of tuples:
//!
//! - on each track it accepts only digits that are valid in the numeration;
//! - leading zeros change nothing, so its first state loops on the letter of zeros.
//!
//! A proof trusts all files but `learn` and `hints`, which only propose, and `listing` and
//! `solutions`, which only read answers off.

mod automaton;
mod cover;
mod decide;
mod digits;
mod effort;
mod elimination;
mod extremes;
mod fans;
mod formula;
mod hints;
mod learn;
mod listing;
mod minimise;
mod numbering;
mod packing;
mod product;
mod range;
mod real;
mod simulation;
mod solutions;
mod spread;
mod stages;
mod subsets;
mod system;
mod term;

pub(crate) use automaton::{Automaton, Builder, Edge, Letter, StateId};
pub(crate) use decide::Decider;
pub(crate) use digits::{DigitPattern, shift};
pub(crate) use effort::Effort;
pub(crate) use extremes::{Extreme, slope_of, supremum};
pub(crate) use formula::{Definition, Form, Formula, Predicate, Range, Var};
pub(crate) use learn::{Learned, Sample, learn};
pub(crate) use listing::Listing;
pub(crate) use real::Real;
pub(crate) use solutions::Solutions;
pub(crate) use system::System;

#[cfg(test)]
mod tests;
