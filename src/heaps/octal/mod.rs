//! Grundy values of piles that split, by Berlekamp's method of rare values.
//!
//! In most such games the piles fall into two classes, so that two *common* piles together have a
//! rare value. A common value is then an option only through one of the few *rare* piles. So the
//! least common value that those do not reach is the answer, if each smaller rare value is an
//! option.
//!
//! `single` finds one value exactly. While no rare pile turns up, `blocks` proposes a thousand
//! values at a time, and then confirms them. The choice of classes decides the speed, and never a
//! value.

mod blocks;
mod classes;
mod planes;
mod single;

use crate::budget::Meter;
use crate::rules::Splitting;
use crate::{Error, Result};
use classes::Classes;

/// Blocks pay off after so many piles in a row were common, since a rare one spoils two blocks.
const CALM_PILES: usize = 2 * planes::BLOCK;
/// One call finds at most so many values singly, so that progress is told often.
const SINGLES_PER_CALL: usize = 256;

/// The option of the pile n that has the value `value` xor G(n − `distance`): it leaves that pile,
/// alone or beside a rare one.
#[derive(Clone, Copy)]
struct Partner {
    distance: usize,
    value: u16,
}

pub(super) struct Solver {
    rules: Splitting,
    values: Vec<u16>,
    /// How many of the even and of the odd piles have each value. Its length is a power of two, so
    /// it bounds the values of all options too.
    counts: Vec<[u64; 2]>,
    classes: Classes,
    /// The classes are chosen again when there are so many values.
    next_review: usize,
    /// Every option that can have a common value.
    partners: Vec<Partner>,
    last_rare: usize,
    /// Roughly the nanoseconds spent, counted alike on every machine.
    work: u64,
    meter: Meter,
}

impl Solver {
    pub fn new(rules: Splitting, meter: Meter) -> Solver {
        Solver {
            rules,
            values: vec![0],
            counts: vec![[0, 0]; 2],
            classes: Classes::default(),
            next_review: 0,
            partners: Vec::new(),
            last_rare: 0,
            work: 0,
            meter,
        }
    }

    pub fn rules(&self) -> &Splitting {
        &self.rules
    }

    pub fn values(&self) -> &[u16] {
        &self.values
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Finds some more values, but not past `count` in all.
    pub fn advance(&mut self, count: usize) -> Result<()> {
        let missing = count - self.values.len();
        self.meter.make_room(&mut self.values, missing)?;
        if self.values.len() >= self.next_review {
            self.review()?;
        }
        if self.is_calm()
            && let Some(run) = blocks::Run::new(self, count)
        {
            let start = self.values.len();
            self.work += run.solve(&mut self.values);
            (start..self.values.len()).for_each(|pile| self.count(pile));
        }
        // Blocks end early at a value that they cannot give, so at least one is found singly.
        let mut seen = Vec::new();
        for _ in 0..SINGLES_PER_CALL.min(count - self.values.len()) {
            let (value, work) = single::next_value(self, &mut seen);
            self.work += work;
            self.push(value)?;
        }
        Ok(())
    }

    fn is_calm(&self) -> bool {
        self.values.len() > self.last_rare + self.rules.largest_amount() + CALM_PILES
    }

    fn count(&mut self, pile: usize) {
        self.counts[usize::from(self.values[pile])][pile % 2] += 1;
    }

    fn push(&mut self, value: usize) -> Result<()> {
        let pile = self.values.len();
        let Ok(value) = u16::try_from(value) else {
            let largest = u16::MAX;
            return Err(Error::TooLarge(format!(
                "the value of pile {pile} passes {largest}, the limit where piles split"
            )));
        };
        if usize::from(value) == self.counts.len() {
            self.counts.resize(2 * self.counts.len(), [0, 0]);
            self.next_review = self.next_review.min(pile + pile / 8);
        }
        self.values.push(value);
        self.count(pile);
        self.note_if_rare(pile)
    }

    fn note_if_rare(&mut self, pile: usize) -> Result<()> {
        let value = self.values[pile];
        if !self.classes.is_common(value.into(), pile) {
            self.last_rare = pile;
            for amount in &self.rules.leaving_two {
                self.meter.push(&mut self.partners, Partner { distance: pile + amount, value })?;
            }
        }
        Ok(())
    }

    fn review(&mut self) -> Result<()> {
        let best = Classes::best(&self.counts, &self.rules.leaving_two);
        if best != self.classes || self.next_review == 0 {
            (self.classes, self.last_rare) = (best, 0);
            self.partners.clear();
            for &distance in &self.rules.leaving_one {
                self.meter.push(&mut self.partners, Partner { distance, value: 0 })?;
            }
            (1..self.values.len()).try_for_each(|pile| self.note_if_rare(pile))?;
        }
        self.next_review = self.values.len() + self.values.len() / 2;
        Ok(())
    }
}
