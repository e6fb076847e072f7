use super::Quadratic;
use crate::Result;
use crate::error::invalid;
use num_traits::ToPrimitive;
use std::iter::successors;

/// Greedy digits over the weights of a continued fraction: Zeckendorf's and Ostrowski's systems.
///
/// ```
/// use mexlab::prelude::*;
///
/// let zeckendorf = Numeration::zeckendorf();
/// assert_eq!(zeckendorf.digits(12)?, [1, 0, 1, 0, 1]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeration {
    /// Rising from 1, for as long as they fit.
    weights: Vec<i64>,
}

impl Numeration {
    /// The Fibonacci weights 1, 2, 3, 5, 8, ….
    pub fn zeckendorf() -> Numeration {
        Numeration::from_quotients(1, std::iter::repeat(1))
    }

    /// The denominators of an irrational's convergents; for √2 they are 1, 2, 5, 12, ….
    pub fn ostrowski(alpha: &Quadratic) -> Result<Numeration> {
        if alpha.is_rational() {
            return Err(invalid!("Ostrowski digits need an irrational number, not {alpha}"));
        }
        let tails =
            successors(Some(alpha.clone()), |tail| tail.affine(1, -tail.floor(), 1).recip().ok());
        Ok(Numeration::from_quotients(0, tails.skip(1).map_while(|tail| tail.floor().to_i64())))
    }

    /// The weights 1, a + 1, a(a + 1) + 1, …. Here the x of `wythoff:a` are the numbers that end in
    /// an even count of zeros, and y is x with one more zero.
    pub fn wythoff(a: i64) -> Result<Numeration> {
        Ok(Numeration::from_quotients(1, std::iter::repeat(super::parameter("a", a, 1)?)))
    }

    fn from_quotients(mut before: i64, quotients: impl Iterator<Item = i64>) -> Numeration {
        let (mut weights, mut last) = (vec![1], 1i64);
        for quotient in quotients {
            let Some(next) =
                last.checked_mul(quotient).and_then(|product| product.checked_add(before))
            else {
                break;
            };
            (before, last) = (last, next);
            weights.push(next);
        }
        weights.dedup();
        Numeration { weights }
    }

    /// All weights that fit in an `i64`, from 1 up.
    pub fn weights(&self) -> &[i64] {
        &self.weights
    }

    /// The digits of a number, the most significant first.
    pub fn digits(&self, mut number: i64) -> Result<Vec<i64>> {
        if number < 0 {
            return Err(invalid!("only numbers from 0 on have digits, not {number}"));
        }
        let places = self.weights.partition_point(|&weight| weight <= number).max(1);
        let digit = |&weight: &i64| {
            let digit = number / weight;
            number %= weight;
            digit
        };
        Ok(self.weights[..places].iter().rev().map(digit).collect())
    }

    /// If a positive number ends in an even count of zeros: the number with one more zero.
    pub(crate) fn shifted_if_even(&self, mut number: i64) -> Option<i64> {
        let (mut shifted, mut place) = (0i64, self.weights.len());
        while number > 0 {
            place = self.weights[..place].partition_point(|&weight| weight <= number) - 1;
            shifted = shifted.checked_add(
                self.weights.get(place + 1)?.checked_mul(number / self.weights[place])?,
            )?;
            number %= self.weights[place];
        }
        place.is_multiple_of(2).then_some(shifted)
    }

    /// The number that these digits stand for, the most significant first.
    pub fn value(&self, digits: &[i64]) -> Result<i64> {
        let sum =
            digits.iter().rev().enumerate().filter(|place| *place.1 != 0).try_fold(
                0i64,
                |sum, (place, digit)| {
                    sum.checked_add(self.weights.get(place)?.checked_mul(*digit)?)
                },
            );
        sum.ok_or_else(|| invalid!("these digits stand for a number past {}", i64::MAX))
    }
}
