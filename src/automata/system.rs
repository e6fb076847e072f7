//! Numeration systems, after Dumont and Thomas.
//!
//! A substitution σ on the symbols 0, 1, … has σ(0) starting with 0. Replacing symbols m times
//! makes a tree, whose leaves from the left are the numbers 0, 1, 2, …. The digits of a number say
//! which child to take at each level. So each number has one word of each sufficient length, and
//! words of one length are in the order of their numbers. A digit is worth the leaves below the
//! children that it passes over.
//!
//! The recurrence c₁, …, c_d is the substitution that maps symbol r to c_{r+1} zeros followed by
//! r + 1, and the last symbol to c_d zeros. If c₁ ≥ … ≥ c_d, these are the greedy digits for the
//! weights Uₙ = c₁Uₙ₋₁ + … + c_d Uₙ₋d, of which the first d have 1 added.

use crate::error::{excerpt, invalid};
use crate::sequence::Quadratic;
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use std::fmt;
use std::iter::repeat_n;
use std::ops::AddAssign;
use std::str::FromStr;

/// Each symbol is written as one decimal digit, and a digit of the numeration is one byte.
const MOST_SYMBOLS: usize = 10;
const MOST_DIGITS: usize = 256;
/// The digits of a long number need the leaf counts from the top down. One level in so many is
/// kept, and the others are computed again.
const LEVELS_PER_BLOCK: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct System {
    images: Vec<Vec<usize>>,
}

impl System {
    pub fn recurrence(factors: &[usize]) -> Result<System> {
        if factors.iter().any(|&factor| factor > MOST_DIGITS) {
            return Err(invalid!("a numeration may have up to {MOST_DIGITS} digits"));
        }
        let image = |(symbol, &zeros): (usize, &usize)| {
            repeat_n(0, zeros)
                .chain(Some(symbol + 1).filter(|&next| next < factors.len()))
                .collect()
        };
        System::substitution(factors.iter().enumerate().map(image).collect())
    }

    pub fn substitution(images: Vec<Vec<usize>>) -> Result<System> {
        let problem = if !images.first().is_some_and(|image| image.len() > 1 && image[0] == 0) {
            "a numeration needs at least two digits, and the image of 0 must start with 0".into()
        } else if images.len() > MOST_SYMBOLS
            || images.iter().any(|image| image.len() > MOST_DIGITS)
        {
            format!("a numeration may have up to {MOST_SYMBOLS} symbols and {MOST_DIGITS} digits")
        } else if images.iter().any(Vec::is_empty)
            || images.iter().flatten().any(|&s| s >= images.len())
        {
            "each symbol of a numeration needs an image, and a recurrence cannot end in 0".into()
        } else if !reaches_zero(&images) {
            // Otherwise a number could have about as many digits as units.
            "each symbol of a numeration must lead back to 0".into()
        } else {
            return Ok(System { images });
        };
        Err(Error::Invalid(problem))
    }

    pub fn symbol_count(&self) -> usize {
        self.images.len()
    }

    /// The symbol that each digit leads to from this one. Larger digits are not valid there.
    #[inline]
    pub fn children(&self, symbol: usize) -> &[usize] {
        &self.images[symbol]
    }

    pub fn digit_count(&self) -> usize {
        self.images.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The factors, if this is the numeration of a recurrence.
    pub fn factors(&self) -> Option<Vec<usize>> {
        let factors =
            self.images.iter().map(|image| image.iter().filter(|&&s| s == 0).count()).collect_vec();
        (System::recurrence(&factors).ok()? == *self).then_some(factors)
    }

    /// The roots β > 1 and −1 < γ < 0 of a recurrence of order two, if its digits are greedy.
    pub fn roots(&self) -> Option<[Quadratic; 2]> {
        let [first, second] = self.factors()?[..] else { return None };
        let [first, second] = [first, second].map(|factor| factor as i64);
        let root = |sign: i64| Quadratic::new(first, sign, first * first + 4 * second, 2).ok();
        Some([root(1)?, root(-1)?]).filter(|_| first >= second)
    }

    /// The a of the recurrence `a,1`, which suits `wythoff:a`.
    pub fn wythoff_width(&self) -> Option<i64> {
        if let [a, 1] = self.factors()?[..] { Some(a as i64) } else { None }
    }

    /// The substitution for a reader, as in `0 → 01, 1 → 0`.
    pub fn as_substitution(&self) -> String {
        self.images
            .iter()
            .enumerate()
            .map(|(symbol, image)| format!("{symbol} → {}", image.iter().join("")))
            .join(", ")
    }

    /// How many nodes of each symbol lie one level below so many nodes of each symbol.
    pub fn descend<T: Default + Clone + for<'a> AddAssign<&'a T>>(&self, nodes: &[T]) -> Vec<T> {
        let mut below = vec![T::default(); nodes.len()];
        for (count, image) in nodes.iter().zip(&self.images) {
            image.iter().for_each(|&child| below[child] += count);
        }
        below
    }

    /// How many children of each symbol a digit passes over.
    pub fn passed(&self, symbol: usize, digit: usize) -> Vec<i64> {
        let mut counts = vec![0; self.symbol_count()];
        self.images[symbol][..digit].iter().for_each(|&child| counts[child] += 1);
        counts
    }

    /// Entry m has the leaves below each symbol with m digits to come, while those fit in 62 bits.
    pub fn small_leaves(&self) -> Vec<Vec<i64>> {
        let higher = |leaves: &Vec<i64>| {
            let total = |image: &Vec<usize>| {
                let sum: i128 = image.iter().map(|&child| i128::from(leaves[child])).sum();
                (sum < 1 << 62).then_some(sum as i64)
            };
            self.images.iter().map(total).collect()
        };
        std::iter::successors(Some(vec![1; self.symbol_count()]), higher).collect()
    }

    /// The digits of a number from 0 on, with no leading zero.
    pub fn digits(&self, number: &BigInt) -> Vec<u8> {
        let higher = |leaves: &Vec<BigInt>| -> Vec<BigInt> {
            self.images
                .iter()
                .map(|image| image.iter().map(|&child| &leaves[child]).sum())
                .collect()
        };
        let (mut leaves, mut length) = (vec![BigInt::from(1); self.symbol_count()], 0);
        let mut blocks = Vec::new();
        while leaves[0] <= *number {
            if length % LEVELS_PER_BLOCK == 0 {
                blocks.push((length, leaves.clone()));
            }
            (leaves, length) = (higher(&leaves), length + 1);
        }
        let (mut rest, mut symbol, mut digits) = (number.clone(), 0, Vec::new());
        for (lowest, leaves) in blocks.into_iter().rev() {
            let levels = std::iter::successors(Some(leaves), |leaves| Some(higher(leaves)));
            for leaves in
                levels.take(LEVELS_PER_BLOCK.min(length - lowest)).collect_vec().iter().rev()
            {
                let mut digit = 0;
                while rest >= leaves[self.images[symbol][digit]] {
                    rest -= &leaves[self.images[symbol][digit]];
                    digit += 1;
                }
                digits.push(digit as u8);
                symbol = self.images[symbol][digit];
            }
        }
        digits
    }

    /// The number that valid digits stand for.
    pub fn value(&self, digits: impl IntoIterator<Item = u8>) -> BigInt {
        let (mut to_the_left, mut symbol) = (vec![BigInt::ZERO; self.symbol_count()], 0);
        for digit in digits.into_iter().map(usize::from) {
            to_the_left = self.descend(&to_the_left);
            self.images[symbol][..digit].iter().for_each(|&child| to_the_left[child] += 1);
            symbol = self.images[symbol][digit];
        }
        to_the_left.into_iter().sum()
    }

    /// Like `value`, for as many digits as `leaves`, from `small_leaves`, has room for.
    pub fn small_value(
        &self,
        digits: impl ExactSizeIterator<Item = u8>,
        leaves: &[Vec<i64>],
    ) -> i64 {
        let (mut value, mut symbol) = (0, 0);
        for (leaves, digit) in leaves[..digits.len()].iter().rev().zip(digits.map(usize::from)) {
            value += self.images[symbol][..digit].iter().map(|&child| leaves[child]).sum::<i64>();
            symbol = self.images[symbol][digit];
        }
        value
    }
}

fn reaches_zero(images: &[Vec<usize>]) -> bool {
    let mut reaches = vec![false; images.len()];
    for _ in 0..images.len() {
        reaches = images.iter().map(|image| image.iter().any(|&s| s == 0 || reaches[s])).collect();
    }
    !reaches.contains(&false)
}

/// A recurrence as `1,1`, and any other substitution as `0->01;1->12;2->201`.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.factors() {
            Some(factors) => f.pad(&factors.iter().join(",")),
            None => f.pad(&self.as_substitution().replace(" → ", "->").replace(", ", ";")),
        }
    }
}

impl FromStr for System {
    type Err = Error;

    fn from_str(text: &str) -> Result<System> {
        let plain: String = text.replace('→', "->").split_whitespace().collect();
        let unreadable = || {
            invalid!(
                "`{}` is no numeration; write a recurrence like 1,1, or a substitution like \
                 0->01;1->0",
                excerpt(text)
            )
        };
        if !plain.contains("->") {
            let factors: Option<Vec<usize>> =
                text.split(',').map(|factor| factor.trim().parse().ok()).collect();
            return System::recurrence(&factors.ok_or_else(unreadable)?);
        }
        let image = |(symbol, rule): (usize, &str)| {
            let image = rule.strip_prefix(&format!("{symbol}->"))?;
            image.chars().map(|child| Some(child.to_digit(10)? as usize)).collect()
        };
        let images: Option<Vec<Vec<usize>>> =
            plain.split([';', ',']).enumerate().map(image).collect();
        System::substitution(images.ok_or_else(unreadable)?)
    }
}
