//! Numbers the positions whose piles are below a side, in lexicographic order.

use crate::Result;
use crate::budget::admit;
use crate::error::invalid;
use crate::rules::counted;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lattice {
    pub piles: usize,
    pub side: usize,
    /// If so, only the positions with rising piles count.
    pub is_sorted: bool,
}

/// How many lists of so many numbers there are, with so many choices for each. It saturates.
fn count(length: usize, choices: u128, is_sorted: bool) -> u128 {
    if !is_sorted {
        return choices.saturating_pow(length as u32);
    }
    let longer = |count: u128, known: u128| Some(count.checked_mul(choices + known)? / (known + 1));
    (0..length as u128).try_fold(1, longer).unwrap_or(u128::MAX)
}

impl Lattice {
    /// Refuses a table that takes so many bytes for each position.
    pub fn admit(&self, what: &str, bytes: u128) -> Result<()> {
        let what = format!("{what} of {}", counted(self.piles));
        let needed = |side| count(self.piles, side, self.is_sorted).saturating_mul(bytes);
        admit(&what, "size", self.side, needed)
    }

    pub fn len(&self) -> usize {
        self.endings(self.piles, 0)
    }

    /// The ways to choose so many last piles, none of which is below the least.
    #[inline]
    fn endings(&self, length: usize, least: i64) -> usize {
        let count = count(length, (self.side - least as usize) as u128, self.is_sorted);
        count.try_into().unwrap_or(usize::MAX)
    }

    /// The number of a position.
    #[inline]
    pub fn rank(&self, piles: &[i64]) -> usize {
        if !self.is_sorted {
            return piles.iter().fold(0, |rank, &pile| rank * self.side + pile as usize);
        }
        let mut rank = 0;
        let mut least = 0;
        for (&pile, length) in piles.iter().zip((1..=self.piles).rev()) {
            rank += self.endings(length, least) - self.endings(length, pile);
            least = pile;
        }
        rank
    }

    /// The same for what a user has given. Sorted piles may come in any order.
    pub fn find(&self, piles: &[i64]) -> Result<usize> {
        if piles.len() != self.piles {
            return Err(invalid!("a position has {}, unlike {piles:?}", counted(self.piles)));
        }
        if !piles.iter().all(|pile| (0..self.side as i64).contains(pile)) {
            return Err(invalid!("each pile must be from 0 to below {}, not {piles:?}", self.side));
        }
        let mut piles = piles.to_vec();
        if self.is_sorted {
            piles.sort_unstable();
        }
        Ok(self.rank(&piles))
    }

    fn position(&self, mut rank: usize) -> Vec<i64> {
        let mut piles = Vec::new();
        for later in (0..self.piles).rev() {
            let mut pile = 0;
            if self.is_sorted {
                pile = piles.last().copied().unwrap_or(0);
                while rank >= self.endings(later, pile) {
                    rank -= self.endings(later, pile);
                    pile += 1;
                }
            } else {
                pile += (rank / self.endings(later, 0)) as i64;
                rank %= self.endings(later, 0);
            }
            piles.push(pile);
        }
        piles
    }

    /// The positions from this number on.
    pub fn iter_from(&self, first: usize) -> impl Iterator<Item = Vec<i64>> + Clone + '_ {
        let next = move |piles: &Vec<i64>| {
            let place = piles.iter().rposition(|&pile| pile + 1 < self.side as i64)?;
            let mut next = piles.clone();
            next[place] += 1;
            let least = if self.is_sorted { next[place] } else { 0 };
            next[place + 1..].fill(least);
            Some(next)
        };
        std::iter::successors((first < self.len()).then(|| self.position(first)), next)
    }
}
