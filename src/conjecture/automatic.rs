//! The two shapes of formula that are automata: their terms and their text.

use crate::Result;
use crate::automata::{Automaton, Effort, Listing, System};
use crate::error::invalid;
use crate::notation::Notation;
use crate::sequence::Terms;
use itertools::Itertools;
use num_bigint::BigInt;
use std::fmt;
use std::sync::Arc;

/// Each state is written as one capital letter.
pub(super) const MOST_STATES: usize = 26;

/// The fixed point of a substitution on states, with each state replaced by its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Coding {
    /// A well-known numeration in which it is an automaton. The substitution is always one itself.
    system: Option<System>,
    pub images: Vec<Vec<usize>>,
    pub codes: Vec<i64>,
}

/// An automaton that reads the digits of n and of its term side by side.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Graph {
    pub system: System,
    pub automaton: Arc<Automaton>,
}

fn letter(state: usize) -> char {
    assert!(state < MOST_STATES, "a larger automaton is never proposed");
    char::from(b'A' + state as u8)
}

fn numeration(system: &System) -> String {
    match system.factors().as_deref() {
        Some([base]) => format!("base {base}"),
        _ => format!("the numeration {system}"),
    }
}

impl Coding {
    /// `None` unless state 0 starts its own image, which makes a fixed point.
    pub fn new(system: Option<System>, images: Vec<Vec<usize>>, codes: Vec<i64>) -> Option<Coding> {
        matches!(images.first()?[..], [0, _, ..]).then_some(Coding { system, images, codes })
    }

    pub fn fixed_point(&self, count: usize) -> Vec<usize> {
        let (mut word, mut read) = (self.images[0].clone(), 1);
        while word.len() < count {
            word.extend(&self.images[word[read]]);
            read += 1;
        }
        word.truncate(count);
        word
    }

    pub fn word(&self, count: usize) -> Vec<i64> {
        self.fixed_point(count).into_iter().map(|state| self.codes[state]).collect()
    }

    pub fn written(&self, notation: Notation) -> String {
        let (comma, arrow, maps_to) = (
            notation.pick(", ", ",\\ "),
            notation.pick("→", "\\to"),
            notation.pick("↦", "\\mapsto"),
        );
        let rule = |(state, image): (usize, &Vec<usize>)| {
            format!("{} {arrow} {}", letter(state), image.iter().map(|&next| letter(next)).join(""))
        };
        let code = |&code: &i64| {
            let states = self.codes.iter().positions(|&own| own == code).map(letter).join(comma);
            format!("{states} {maps_to} {}", code.to_string().replace('-', notation.pick("−", "-")))
        };
        let automaton_in = |system: &System| {
            notation
                .words(&format!(" (an automaton in {})", numeration(system).replace("->", " to ")))
        };
        format!(
            "{}{}{}{}",
            self.images.iter().enumerate().map(rule).join(comma),
            notation.words(", coded by "),
            self.codes.iter().unique().map(code).join(notation.pick("; ", ";\\ ")),
            self.system.iter().map(automaton_in).join(""),
        )
    }
}

impl Graph {
    /// The terms from `start` on, which must be the first n that the automaton accepts.
    pub fn terms(&self, start: i64, count: usize) -> Result<Terms> {
        let no_sequence = || invalid!("this automaton does not give exactly one term for each n");
        let (effort, rows) = (Effort::untimed("Terms of an automaton"), count as u128);
        let listing = Listing::new(&self.system, &self.automaton, rows, &effort)?;
        let listing = listing.filter(|listing| listing.rows() >= rows).ok_or_else(no_sequence)?;
        let mut values = Vec::with_capacity(count);
        listing.visit(0..rows, |n, value| {
            if n != BigInt::from(start) + values.len() {
                return Err(no_sequence());
            }
            values.push(value);
            Ok(())
        })?;
        Terms::new_big(start, values)
    }

    pub fn written(&self, term: &str, notation: Notation) -> String {
        let Graph { system, automaton } = self;
        let arrow = notation.pick("→", "\\to");
        let transitions = automaton.states().map(|state| {
            let edge = |edge: &crate::automata::Edge| {
                format!(
                    "({},{}) {arrow} {}",
                    edge.letter.digit(0),
                    edge.letter.digit(1),
                    letter(edge.target as usize)
                )
            };
            format!(
                "{}: {}",
                letter(state as usize),
                automaton.edges(state).iter().map(edge).join(notation.pick(", ", ",\\ "))
            )
        });
        let accepting = automaton.states().filter(|&state| automaton.is_accepting(state));
        let ends = accepting.map(|state| letter(state as usize)).join(" or ");
        let system = numeration(system).replace("->", " to ");
        let words =
            format!(" in {system}, read from the left, take this automaton from A to {ends}. ");
        let table = { transitions }.join(notation.pick("; ", ";\\ "));
        format!("{}(n, {term}){}{table}", notation.words("the digits of "), notation.words(&words))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written("aₙ", Notation::Text))
    }
}
