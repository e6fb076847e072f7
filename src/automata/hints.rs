//! Chooses what a cover tries first. No proof rests on these choices: a part of a term is the term
//! with more ranges, and a tuple only says which term to take next.

use super::term::Term;
use super::{Automaton, Form, Formula, Letter, Range};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The bound variables of one part are all at most this.
const SMALL: i64 = 8;
/// A typical word has so many letters before it heads for the nearest accepting state.
const FREE_LETTERS: u64 = 16;

/// The ranges that mark out each part of a term.
///
/// In a cone of moves, the winning ones mostly lie along a side, or lead to one of the first few
/// positions. Those parts have far smaller automata than the cone.
pub(super) fn parts(term: &Term) -> Vec<Vec<Formula>> {
    let links = term.links();
    let slanted = links.iter().copied().filter(|link| link.factors.len() > 2).collect_vec();
    if links.len() <= term.free().len() && !slanted.iter().any(|link| link.is_open()) {
        return signs(term, &slanted).into_iter().filter(|ranges| !ranges.is_empty()).collect();
    }
    let ends = links.iter().flat_map(|link| link.low.iter().chain(&link.high));
    let width = ends.map(Signed::abs).max().unwrap_or_default();
    let small = term.bound.iter().map(|&variable| Form::from(variable).at_most(SMALL));
    let mut parts = vec![small.collect_vec()];
    for link in slanted {
        let signs = signs(term, &[link]);
        for (strip, signs) in strips(link, &width).into_iter().cartesian_product(&signs) {
            parts.push([&[strip], &signs[..]].concat());
        }
    }
    parts
}

/// The values of a link that lie near its end, or each half of them if it has two ends.
fn strips(link: &Range, width: &BigInt) -> Vec<Formula> {
    let sum = Form::sum(&link.factors);
    match (&link.low, &link.high) {
        (Some(low), Some(high)) => {
            let middle: BigInt = (low + high) / 2;
            vec![sum.clone().at_least(&middle + 1), sum.at_most(middle)]
        }
        (Some(low), None) => vec![sum.at_most(low + width)],
        (None, Some(high)) => vec![sum.at_least(high - width)],
        (None, None) => Vec::new(),
    }
}

/// Each choice of a sign for the sums that these links compare.
fn signs(term: &Term, links: &[&Range]) -> Vec<Vec<Formula>> {
    let sums = links.iter().flat_map(|link| term.sides(link));
    let choices = sums.map(|sum| [sum.clone().at_least(0), sum.at_most(-1)]);
    choices.multi_cartesian_product().collect()
}

/// A long word of an automaton that has words and no edge to a dead state. Each seed gives another.
pub(super) fn typical_word(automaton: &Automaton, seed: usize) -> Vec<Letter> {
    let mut word = Vec::new();
    let mut state = 0;
    for place in 0..FREE_LETTERS {
        let edges = automaton.edges(state);
        let chance = FxBuildHasher.hash_one((seed, place));
        let Some(edge) = edges.get(chance as usize % edges.len().max(1)) else { break };
        word.push(edge.letter);
        state = edge.target;
    }
    word.extend(automaton.least_word_from(state));
    word
}
