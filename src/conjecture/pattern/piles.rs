//! Patterns of the P-positions of three piles and more.

use super::Pattern;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Fewer positions than this speak for no pattern.
const FEWEST_POSITIONS: usize = 16;
/// A shift must fit so many times into the side of the data.
const FEWEST_REPEATS: i64 = 4;
const LONGEST_SHIFT: i64 = 12;

/// All P-positions whose piles are below `side`.
pub(crate) struct Solid<'a> {
    pub positions: FxHashSet<&'a [i64]>,
    pub piles: usize,
    pub side: i64,
    /// Whether only the positions with rising piles are listed.
    pub is_sorted: bool,
}

impl Solid<'_> {
    pub fn pattern(&self) -> Option<Pattern> {
        if self.positions.len() < FEWEST_POSITIONS {
            return None;
        }
        let mut moduli = 2..=self.piles as i64;
        if let Some(modulus) = moduli.find(|&modulus| self.has_digit_sums(modulus)) {
            return Some(Pattern::DigitSums { modulus });
        }
        let shifts = self.shifts();
        (!shifts.is_empty()).then_some(Pattern::Shifts { shifts })
    }

    fn has_digit_sums(&self, modulus: i64) -> bool {
        let places = || 0..=self.side.ilog2();
        let sum_at = |piles: &[i64], place| piles.iter().map(|pile| pile >> place & 1).sum::<i64>();
        let fits = |piles: &[i64]| places().all(|place| sum_at(piles, place) % modulus == 0);
        if !self.positions.iter().all(|piles| fits(piles)) {
            return false;
        }
        // The other piles determine the last one, so the positions that fit can be counted.
        let others = (1..self.piles).map(|_| 0..self.side).multi_cartesian_product();
        let completed = others.map(|mut piles| {
            let digit = |place| i64::from(sum_at(&piles, place) % modulus != 0) << place;
            piles.push(places().map(digit).sum());
            piles
        });
        let is_listed = |piles: &Vec<i64>| {
            piles[self.piles - 1] < self.side && (!self.is_sorted || piles.is_sorted())
        };
        completed.filter(|piles| is_listed(piles) && fits(piles)).count() == self.positions.len()
    }

    /// Each adds one amount to some piles, and none takes in all the piles of another.
    fn shifts(&self) -> Vec<Vec<i64>> {
        let mut found: Vec<Vec<i64>> = Vec::new();
        for chosen in (0..self.piles).powerset().skip(1) {
            let lies_within = |shift: &Vec<i64>| {
                shift.iter().positions(|&amount| amount > 0).all(|pile| chosen.contains(&pile))
            };
            // Adding to only some sorted piles would change their order.
            if found.iter().any(lies_within) || (self.is_sorted && chosen.len() < self.piles) {
                continue;
            }
            let by = |amount| {
                (0..self.piles).map(|pile| amount * i64::from(chosen.contains(&pile))).collect_vec()
            };
            let amounts = 1..=LONGEST_SHIFT.min(self.side / FEWEST_REPEATS);
            found.extend(amounts.map(by).find(|shift| self.is_unchanged_by(shift)));
        }
        found
    }

    fn is_unchanged_by(&self, shift: &[i64]) -> bool {
        let mut matches = 0;
        for (piles, sign) in self.positions.iter().cartesian_product([1, -1]) {
            let moved = piles.iter().zip(shift).map(|(pile, by)| pile + sign * by).collect_vec();
            if !moved.iter().all(|pile| (0..self.side).contains(pile)) {
                continue;
            }
            if !self.positions.contains(&moved[..]) {
                return false;
            }
            matches += 1;
        }
        matches >= FEWEST_POSITIONS
    }
}
