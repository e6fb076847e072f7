//! The lowered form of one pile that may split.

use super::Term;
use crate::Result;
use crate::error::{excerpt, invalid};

/// What a bit of the digit in place t allows: to take t counters and leave no pile, one pile, or
/// two.
pub(crate) const LEAVES_NONE: u8 = 1;
pub(crate) const LEAVES_ONE: u8 = 2;
pub(crate) const LEAVES_TWO: u8 = 4;

/// The amounts that a move can take, by what it leaves. Each list rises.
#[derive(Clone, Default)]
pub(crate) struct Splitting {
    pub leaving_none: Vec<usize>,
    pub leaving_one: Vec<usize>,
    pub leaving_two: Vec<usize>,
    /// Whether a move that takes nothing must leave unequal piles, as in Grundy's game.
    is_unequal: bool,
}

fn splits(term: &Term) -> bool {
    match term {
        Term::Octal(digits) => digits.iter().any(|digit| digit & LEAVES_TWO != 0),
        other => *other == Term::Grundy,
    }
}

impl Splitting {
    /// `None` if no term splits a pile.
    pub(super) fn of(terms: &[Term]) -> Result<Option<Splitting>> {
        if !terms.iter().flat_map(Term::with_inner).any(splits) {
            return Ok(None);
        }
        let mut splitting = Splitting::default();
        terms.iter().try_for_each(|term| splitting.add(term))?;
        Ok(Some(splitting))
    }

    fn add(&mut self, term: &Term) -> Result<()> {
        match term {
            Term::Piles(_) | Term::Sorted => {}
            Term::Subtract(amounts) => {
                amounts.iter().for_each(|&it| self.allow(it as usize, LEAVES_NONE | LEAVES_ONE));
            }
            Term::Octal(digits) => {
                digits.iter().enumerate().for_each(|(amount, &digit)| self.allow(amount, digit));
            }
            Term::Grundy => self.allow_unequal_split(),
            Term::Misere => {
                return Err(invalid!(
                    "misère play is refused where piles split: Grundy values do not add in \
                     misère play, so one number for each pile cannot say who wins"
                ));
            }
            Term::Pass => {
                return Err(invalid!(
                    "`pass` is refused where piles split: one pass serves all piles, so they are \
                     no longer separate games"
                ));
            }
            other => {
                let term = excerpt(&other.to_string());
                return Err(invalid!(
                    "`{term}` is for piles that do not split; an octal code can add moves"
                ));
            }
        }
        Ok(())
    }

    /// Adds the moves of one octal digit.
    fn allow(&mut self, amount: usize, digit: u8) {
        let lists = [
            (LEAVES_NONE, &mut self.leaving_none),
            (LEAVES_ONE, &mut self.leaving_one),
            (LEAVES_TWO, &mut self.leaving_two),
        ];
        for (_, amounts) in lists.into_iter().filter(|list| digit & list.0 != 0) {
            if let Err(place) = amounts.binary_search(&amount) {
                amounts.insert(place, amount);
            }
        }
        if amount == 0 && digit & LEAVES_TWO != 0 {
            self.is_unequal = false;
        }
    }

    fn allow_unequal_split(&mut self) {
        if !self.leaving_two.contains(&0) {
            self.allow(0, LEAVES_TWO);
            self.is_unequal = true;
        }
    }

    /// Whether an octal code says these moves, so that Guy and Smith's theorem applies.
    pub fn is_octal(&self) -> bool {
        let Splitting { leaving_none: _, leaving_one: _, leaving_two: _, is_unequal } = self;
        !is_unequal
    }

    pub fn largest_amount(&self) -> usize {
        let lists = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        lists.into_iter().filter_map(|amounts| amounts.last().copied()).max().unwrap_or(0)
    }

    /// After taking `amount` from `pile`, the smaller of two parts can be 1 up to this.
    pub fn largest_smaller_part(&self, pile: usize, amount: usize) -> usize {
        let must_differ = self.is_unequal && amount == 0;
        pile.saturating_sub(amount + usize::from(must_differ)) / 2
    }
}
