//! Substitutions. A fixed point is the images of its own letters one after another, so the lengths
//! of the images determine them: all short lengths are tried.

use super::{Candidate, bits_of, fitting_part, skips};
use crate::conjecture::formula::Formula;
use crate::sequence::Substitution;
use itertools::Itertools;

const SAMPLE: usize = 5000;

pub fn candidates(values: &[i64]) -> Vec<Candidate> {
    let sample = &values[..fitting_part(values.len()).min(SAMPLE)];
    let gaps: Vec<i64> = sample.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect();
    let mut found = Vec::new();
    for (skipped, price) in skips(values.len()) {
        for (word, first) in [(sample, None), (&gaps[..], Some(values[skipped]))] {
            for (rule, bits) in fixing(&word[skipped..]) {
                found.push(Candidate {
                    formula: Formula::Substitution { rule, first },
                    skipped,
                    bits: bits + price / 3.0,
                });
            }
        }
    }
    found
}

fn fixing(word: &[i64]) -> Vec<(Substitution, f64)> {
    let letters = word.iter().copied().unique().take(5).collect_vec();
    let longest = match letters.len() {
        2 => 40,
        3 => 12,
        4 => 7,
        _ => return Vec::new(),
    };
    let all_lengths =
        letters.iter().map(|_| 1..=longest).multi_cartesian_product().filter(|lengths| lengths[0] > 1);
    let fit = |lengths: Vec<usize>| {
        let images = images(word, &letters, &lengths)?;
        let rule = Substitution::new(&letters.iter().copied().zip(images).collect_vec()).ok()?;
        let symbols = lengths.iter().sum::<usize>() as f64 * (0.5 + (letters.len() as f64).log2());
        Some((rule, 3.0 + symbols + letters.iter().map(|&letter| 1.0 + bits_of(letter)).sum::<f64>()))
    };
    // The longer ones are mostly powers of the shortest.
    all_lengths.filter_map(fit).k_smallest_by(3, |a, b| a.1.total_cmp(&b.1)).collect()
}

fn images<'a>(word: &'a [i64], letters: &[i64], lengths: &[usize]) -> Option<Vec<&'a [i64]>> {
    let mut images = vec![None; letters.len()];
    let mut rest = word;
    for letter in word {
        let place = letters.iter().position(|known| known == letter)?;
        let Some(image) = rest.split_off(..lengths[place]) else { break };
        if *images[place].get_or_insert(image) != image {
            return None;
        }
    }
    images.into_iter().collect()
}
