//! Sequences that a small automaton gives in a numeration, found by the prover's learner.
//!
//! For a word, one automaton is learned for the places of each letter, and their product is a
//! substitution with a coding. For other terms, the automaton reads the pairs (n, aₙ).

use super::{Candidate, periodic, price};
use crate::automata::{Automaton, Effort, Learned, Letter, Sample, StateId, System, learn};
use crate::conjecture::automatic::{Coding, Graph, MOST_STATES};
use crate::conjecture::formula::Formula;
use itertools::{Itertools, iproduct};

/// Bases, then the numerations of the queens, then those of other words that games have shown.
const NUMERATIONS: [&str; 17] = [
    "2",
    "3",
    "5",
    "6",
    "10",
    "1,1",
    "2,1",
    "3,1",
    "4,1",
    "2,2",
    "3,2",
    "3,3",
    "1,1,1",
    "1,0,1",
    "1,1,1,1",
    "2,0,1",
    "0->01;1->12;2->201",
];
const MOST_LETTERS: usize = 8;
/// An automaton is learned from one part in so many of the data, and may then have so many states.
/// The larger it is, the more terms it must foretell.
const TIERS: [(usize, usize); 3] = [(8, MOST_STATES), (4, 12), (2, 5)];
const LARGEST_SAMPLE: usize = 1 << 13;
/// The steps that the learner may take for one set.
const STEPS: u64 = 1 << 18;
/// States that only the first terms reach could be there just to store those terms.
const MOST_TRANSIENT: usize = 3;
/// The word may begin so many terms late.
const LATEST_START: usize = 2;

pub fn candidates(offset: i64, values: &[i64]) -> Vec<Candidate> {
    if periodic::eventual_period(values).is_some() {
        return Vec::new();
    }
    let effort = Effort::untimed("Search for an automaton");
    let systems =
        NUMERATIONS.map(|text| text.parse::<System>().expect("each of these is a numeration"));
    let looked_at = &values[..values.len().min(TIERS[0].0 * LARGEST_SAMPLE)];
    let gaps = looked_at.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect_vec();
    let has_few_letters = |word: &[i64]| word.iter().unique().nth(MOST_LETTERS).is_none();
    let is_word = has_few_letters(looked_at);

    let mut found = Vec::new();
    for (parts, most_states) in TIERS {
        let side = (looked_at.len() / parts).min(LARGEST_SAMPLE);
        if is_word || has_few_letters(&gaps) {
            for (system, skipped) in iproduct!(&systems, 0..=LATEST_START.min(side)) {
                let word = if is_word { &looked_at[skipped..] } else { &gaps[skipped..] };
                let Some(coding) = coding(system, word, side - skipped, most_states, &effort)
                else {
                    continue;
                };
                let bits = price_of_coding(&coding)
                    + price::of_start(skipped) / price::SKIP_DISCOUNT_FOR_WORDS;
                let formula =
                    Formula::Coding { coding, first: (!is_word).then_some(values[skipped]) };
                found.push(Candidate { formula, skipped, bits });
            }
        } else {
            found.extend(
                systems.iter().filter_map(|system| {
                    graph(system, offset, looked_at, side, most_states, &effort)
                }),
            );
        }
        if !found.is_empty() {
            break;
        }
    }
    found
}

fn learned(system: &System, points: &[[i64; 2]], side: i64, effort: &Effort) -> Option<Automaton> {
    match effort.within(STEPS, || learn(system, Sample { points, side }, |_| false, effort)) {
        Ok(Learned::Fits(automaton)) => Some(automaton),
        Ok(Learned::Fails(_)) | Err(_) => None,
    }
}

/// The coding that gives the whole word, learned from its first `side` letters.
fn coding(
    system: &System,
    word: &[i64],
    side: usize,
    most_states: usize,
    effort: &Effort,
) -> Option<Coding> {
    let letters = word.iter().copied().unique().collect_vec();
    // The places of the last letter are all the others.
    let (&last, others) = letters.split_last()?;
    let places_of = |&letter: &i64| {
        let points = word[..side]
            .iter()
            .positions(|&own| own == letter)
            .map(|place| [place as i64, 0])
            .collect_vec();
        learned(system, &points, side as i64, effort)
            .filter(|automaton| automaton.state_count() <= most_states)
    };
    let automata: Vec<Automaton> = others.iter().map(places_of).collect::<Option<_>>()?;

    // A state is that of each automaton, with the numeration's symbol, which says what digits may
    // follow.
    let mut states: Vec<(Vec<Option<StateId>>, usize)> = vec![(vec![Some(0); automata.len()], 0)];
    let (mut images, mut codes) = (Vec::new(), Vec::new());
    while let Some((parts, symbol)) = states.get(images.len()).cloned() {
        let mut image = Vec::new();
        for (digit, &child) in system.children(symbol).iter().enumerate() {
            let step = |(automaton, state): (&Automaton, &Option<StateId>)| {
                automaton.step((*state)?, Letter::of(&[digit as u8, 0]))
            };
            let next = (automata.iter().zip(&parts).map(step).collect(), child);
            image.push(states.iter().position(|known| *known == next).unwrap_or_else(|| {
                states.push(next);
                states.len() - 1
            }));
        }
        if states.len() > most_states {
            return None;
        }
        let accepts = |(automaton, state): (&Automaton, &Option<StateId>)| {
            state.is_some_and(|state| automaton.is_accepting(state))
        };
        codes.push(
            automata.iter().zip(&parts).position(accepts).map_or(last, |place| others[place]),
        );
        images.push(image);
    }
    let coding = Coding::new(Some(system.clone()), images, codes)?;
    let fixed_point = coding.fixed_point(word.len());
    let recurring = fixed_point[word.len() / 2..].iter().unique().count();
    let gives_word =
        fixed_point.iter().zip(word).all(|(&state, &letter)| coding.codes[state] == letter);
    (gives_word && states.len() - recurring <= MOST_TRANSIENT).then_some(coding)
}

pub(super) fn price_of_coding(coding: &Coding) -> f64 {
    let transitions: usize = coding.images.iter().map(Vec::len).sum();
    let letters =
        coding.codes.iter().unique().map(|&letter| price::of_listed(letter)).collect_vec();
    let states = coding.images.len() as f64;
    price::NUMERATION
        + transitions as f64 * states.log2()
        + states * (letters.len() as f64).log2()
        + letters.iter().sum::<f64>()
}

fn graph(
    system: &System,
    offset: i64,
    values: &[i64],
    side: usize,
    most_states: usize,
    effort: &Effort,
) -> Option<Candidate> {
    if !(0..=LATEST_START as i64).contains(&offset) || values.iter().any(|&value| value < 0) {
        return None;
    }
    let side = side as i64;
    let points = (offset..side)
        .zip(values)
        .filter(|&(_, &value)| value < side)
        .map(|(n, &value)| [n, value])
        .collect_vec();
    let automaton = learned(system, &points, side, effort)
        .filter(|automaton| automaton.state_count() <= most_states)?;
    let transitions: usize = automaton.states().map(|state| automaton.edges(state).len()).sum();
    let choices = (automaton.state_count() * system.digit_count().pow(2)) as f64;
    let bits = price::NUMERATION + transitions as f64 * choices.max(2.0).log2();
    let graph = Graph { system: system.clone(), automaton: automaton.into() };
    let gives_values = graph
        .terms(offset, values.len())
        .is_ok_and(|own| own.values().is_ok_and(|own| own == values));
    gives_values.then_some(Candidate { formula: Formula::Automaton(graph), skipped: 0, bits })
}
