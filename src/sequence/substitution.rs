use super::Terms;
use crate::Result;
use crate::error::invalid;
use crate::notation::Notation;
use itertools::Itertools;
use std::fmt;

/// A rule that replaces each letter by a word, with the endless word that it leaves unchanged.
///
/// ```
/// let fibonacci = mexlab::sequence::Substitution::new(&[(0, &[0, 1]), (1, &[0])])?;
/// assert_eq!(fibonacci.word(8)?.values()?, [0, 1, 0, 0, 1, 0, 1, 0]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Substitution {
    images: Vec<(i64, Vec<i64>)>,
}

impl Substitution {
    /// Takes each letter with its image. The word starts with the first letter, so that letter's
    /// image must start with it and be longer.
    pub fn new(images: &[(i64, &[i64])]) -> Result<Substitution> {
        if !images.first().is_some_and(|(letter, image)| image.len() > 1 && image[0] == *letter) {
            return Err(invalid!(
                "the first letter's image must start with that letter and be longer"
            ));
        }
        let defined = |letter: &i64| images.iter().filter(|rule| rule.0 == *letter).count() == 1;
        if !images.iter().all(|(letter, image)| {
            defined(letter) && !image.is_empty() && image.iter().all(defined)
        }) {
            return Err(invalid!("each letter needs exactly one image, and it must not be empty"));
        }
        Ok(Substitution {
            images: images.iter().map(|&(letter, image)| (letter, image.to_vec())).collect(),
        })
    }

    /// The first letters of the endless word, numbered from 1.
    pub fn word(&self, count: usize) -> Result<Terms> {
        Terms::admit(1, count)?;
        let mut word = self.images[0].1.clone();
        let mut read = 1;
        while word.len() < count {
            let letter = word[read];
            word.extend(
                self.images.iter().filter(|rule| rule.0 == letter).flat_map(|rule| &rule.1),
            );
            read += 1;
        }
        word.truncate(count);
        Terms::new(1, word)
    }

    pub(crate) fn written(&self, notation: Notation) -> String {
        let single_digits = self.images.iter().all(|rule| (0..10).contains(&rule.0));
        let space = if single_digits { "" } else { notation.pick(" ", "\\,") };
        let arrow = notation.pick("→", "\\to");
        let mut rules = self.images.iter().sorted().collect_vec();
        // A reader starts with the first letter that can start a fixed point.
        let can_start = |(letter, image): &&(i64, Vec<i64>)| image.len() > 1 && image[0] == *letter;
        if rules.iter().copied().find(can_start) != self.images.first() {
            rules.sort_by_key(|&rule| Some(rule) != self.images.first());
        }
        rules
            .into_iter()
            .map(|(letter, image)| format!("{letter} {arrow} {}", image.iter().join(space)))
            .join(notation.pick(", ", ",\\ "))
    }
}

impl fmt::Display for Substitution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written(Notation::Text))
    }
}

impl fmt::Debug for Substitution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
