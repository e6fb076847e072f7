//! Codings in whatever numeration the data suggest.
//!
//! A word is cut before each place at which it begins anew, with its first few letters. If the word
//! is the coding of a fixed point, the pieces are few, and by Durand's theorem they are a fixed point
//! themselves, once enough letters are compared.

use super::automatic::price_of_coding;
use super::{Candidate, periodic, price};
use crate::conjecture::automatic::Coding;
use crate::conjecture::formula::Formula;
use itertools::Itertools;

/// The substitution is found from this share of the word at most, and must foretell the rest.
const SHARE: usize = 4;
const LARGEST_SAMPLE: usize = 1 << 13;
const LONGEST_PREFIX: usize = 8;
const MOST_PIECES: usize = 8;
const LONGEST_IMAGE: usize = 12;
const MOST_STATES: usize = 12;
/// So many lengths of images are tried for one prefix.
const MOST_TRIES: usize = 1 << 14;
/// The word may begin so many terms late.
const LATEST_START: usize = 2;

pub fn candidates(values: &[i64]) -> Vec<Candidate> {
    if values.len() <= SHARE * LONGEST_PREFIX || periodic::eventual_period(values).is_some() {
        return Vec::new();
    }
    let looked_at = &values[..values.len().min(SHARE * LARGEST_SAMPLE)];
    let gaps = looked_at.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect_vec();
    let is_word = looked_at.iter().unique().nth(MOST_STATES).is_none();
    let mut found = Vec::new();
    for skipped in 0..=LATEST_START {
        let word = if is_word { &looked_at[skipped..] } else { &gaps[skipped..] };
        let codings = (1..=LONGEST_PREFIX).filter_map(|prefix| coding(word, prefix));
        let priced = codings.map(|coding| (price_of_coding(&coding), coding));
        if let Some((bits, coding)) = priced.min_by(|one, other| one.0.total_cmp(&other.0)) {
            let bits = bits + price::of_start(skipped) / price::SKIP_DISCOUNT_FOR_WORDS;
            let formula = Formula::Coding { coding, first: (!is_word).then_some(values[skipped]) };
            found.push(Candidate { formula, skipped, bits });
        }
    }
    found
}

fn coding(word: &[i64], prefix: usize) -> Option<Coding> {
    let sample = &word[..word.len() / SHARE];
    let starts = sample.windows(prefix).positions(|window| window == &word[..prefix]);
    let cut = starts.tuple_windows().map(|(start, end)| &sample[start..end]).collect_vec();
    let pieces = cut.iter().copied().unique().take(MOST_PIECES + 1).collect_vec();
    if !(2..=MOST_PIECES).contains(&pieces.len()) {
        return None;
    }
    let derived: Vec<usize> =
        cut.iter().map(|it| pieces.iter().position(|own| own == it)).collect::<Option<_>>()?;
    let mut search = Images { word: &derived, images: vec![None; pieces.len()], tries: 0 };
    let images: Vec<&[usize]> =
        search.extend(0, 0).then_some(search.images)?.into_iter().collect::<Option<_>>()?;
    let coding = merged(spelt_out(&pieces, &images)?)?;
    (coding.word(word.len()) == word).then_some(coding)
}

/// A search for the substitution that fixes a word. Each new letter may take an image of any length.
struct Images<'a> {
    word: &'a [usize],
    images: Vec<Option<&'a [usize]>>,
    tries: usize,
}

impl Images<'_> {
    /// Whether the letters from `read` on can give the word from `written` on.
    fn extend(&mut self, mut read: usize, mut written: usize) -> bool {
        let word = self.word;
        while written + LONGEST_IMAGE <= word.len() {
            let Some(image) = self.images[word[read]] else { return self.choose(read, written) };
            if !word[written..].starts_with(image) {
                return false;
            }
            read += 1;
            written += image.len();
        }
        true
    }

    fn choose(&mut self, read: usize, written: usize) -> bool {
        let letter = self.word[read];
        for length in if read == 0 { 2 } else { 1 }..=LONGEST_IMAGE {
            self.tries += 1;
            self.images[letter] = Some(&self.word[written..written + length]);
            if self.tries < MOST_TRIES && self.extend(read, written) {
                return true;
            }
        }
        self.images[letter] = None;
        false
    }
}

/// The image and the code of each state.
type States = Vec<(Vec<usize>, i64)>;

/// A state for each letter of each piece. The letters of a piece share out its image.
fn spelt_out(pieces: &[&[i64]], images: &[&[usize]]) -> Option<States> {
    let first = |piece: usize| pieces[..piece].iter().map(|it| it.len()).sum::<usize>();
    let states_of = |piece: &usize| first(*piece)..first(*piece + 1);
    let mut states = States::new();
    for (piece, image) in pieces.iter().zip(images) {
        // Whole pieces are dealt out where there are enough, since such states are more often alike.
        let mut parts = image.iter().map(|it| states_of(it).collect_vec()).collect_vec();
        if parts.len() < piece.len() {
            parts = parts.concat().into_iter().map(|state| vec![state]).collect();
        }
        let spare = parts.len().checked_sub(piece.len())?;
        let head = parts.drain(..=spare).concat();
        states.extend([head].into_iter().chain(parts).zip(piece.iter().copied()));
    }
    Some(states)
}

/// Joins the states that have the same code and like images.
fn merged(states: States) -> Option<Coding> {
    let mut classes = numbered(states.iter().map(|state| state.1));
    loop {
        let image = |state: usize| states[state].0.iter().map(|&it| classes[it]).collect_vec();
        let finer = numbered((0..states.len()).map(|state| (classes[state], image(state))));
        if finer == classes {
            let firsts = (0..states.len()).unique_by(|&state| classes[state]);
            let (images, codes): (Vec<_>, _) = firsts.map(|it| (image(it), states[it].1)).unzip();
            return Coding::new(None, images, codes).filter(|it| it.codes.len() <= MOST_STATES);
        }
        classes = finer;
    }
}

/// Numbers things in the order in which they first appear.
fn numbered<T: PartialEq>(things: impl Iterator<Item = T>) -> Vec<usize> {
    let mut known = Vec::new();
    let number = |thing: T| {
        known.iter().position(|other| *other == thing).unwrap_or_else(|| {
            known.push(thing);
            known.len() - 1
        })
    };
    things.map(number).collect()
}
