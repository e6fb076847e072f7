//! Grundy values of a pile that does not split.
//!
//! A long stretch of amounts is a window that slides along the values, so it costs two steps a
//! pile.

use crate::Result;
use crate::budget::Meter;
use crate::condition::{Condition, FOREVER, Path};
use crate::rules::{Arena, Phase};
use crate::solve::sorter::{Sorter, Stretch};

/// Up to this length, marking each option of a stretch is quicker than a window.
const LONGEST_MARKED: usize = 4;
/// One call does about so much work, so that progress is told often.
const WORK_PER_CALL: u64 = 1 << 22;
const WORK_PER_CONDITION: u64 = 32;

pub(super) struct Solver {
    rules: Phase,
    misere: bool,
    sorter: Sorter,
    amounts: Amounts,
    /// The game after the pass comes first, if there is a pass.
    rounds: Vec<Round>,
    /// Roughly the nanoseconds spent, counted alike on every machine.
    work: u64,
    meter: Meter,
}

/// What can be taken, as far as the piles so far need it. Each list rises.
#[derive(Default)]
struct Amounts {
    known_below: u32,
    single: Vec<usize>,
    windows: Vec<Stretch>,
    /// Those that depend on the pile.
    doubtful_single: Vec<Doubt>,
    doubtful: Vec<Stretch>,
}

/// An amount, with the answer that the rules give for it on the piles below `until`.
struct Doubt {
    amount: usize,
    is_allowed: bool,
    until: usize,
}

#[derive(Default)]
struct Round {
    values: Vec<u32>,
    /// For each value: how many options in windows have it, and the last pile with another option
    /// that has it.
    in_windows: Vec<u32>,
    marked_at: Vec<usize>,
    /// Every smaller value is in a window.
    lowest_free: usize,
}

impl Solver {
    /// For a bare arena.
    pub fn new(arena: &Arena, meter: Meter) -> Solver {
        let rules = arena.plain_moves().expect("the solver was picked for such moves").clone();
        let rounds = arena.rounds().map(|_| Round::default()).collect();
        Solver {
            sorter: Sorter::new(&rules.taking, 1),
            rules,
            misere: arena.misere,
            amounts: Amounts::default(),
            rounds,
            work: 0,
            meter,
        }
    }

    pub fn rules(&self) -> &Phase {
        &self.rules
    }

    pub fn possible_steps(&self) -> &Condition {
        self.sorter.possible()
    }

    pub fn values(&self) -> &[u32] {
        &self.rounds[self.rounds.len() - 1].values
    }

    /// The values once the pass is used, if there is one.
    pub fn values_after_pass(&self) -> Option<&[u32]> {
        (self.rounds.len() > 1).then(|| &self.rounds[0].values[..])
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Finds some more values, but not past `count` in all.
    pub fn advance(&mut self, count: usize) -> Result<()> {
        let (enough, mut more) = (self.work + WORK_PER_CALL, Vec::new());
        while self.values().len() < count && self.work < enough {
            let pile = self.values().len();
            if pile >= self.amounts.known_below as usize {
                self.sort_amounts()?;
            }
            let is_over = self.rules.is_over.holds(&[pile as i64])?;
            more.clear();
            if !is_over {
                self.settle_doubts(pile, &mut more)?;
            }
            let Amounts { single, windows, .. } = &self.amounts;
            let least_sure = single
                .first()
                .copied()
                .into_iter()
                .chain(windows.first().map(|w| w.amounts().start));
            let has_move = !is_over
                && (!more.is_empty() || least_sure.min().is_some_and(|least| least <= pile));
            let mut after_pass = None;
            for round in &mut self.rounds {
                round.slide(windows);
                let value = if has_move {
                    round.mex(single, &more, after_pass)
                } else {
                    usize::from(self.misere)
                };
                round.push(value, &mut self.meter)?;
                after_pass = Some(value);
                self.work += (8
                    + single.len()
                    + 4 * windows.len()
                    + value.saturating_sub(round.lowest_free)) as u64;
            }
        }
        Ok(())
    }

    /// Doubles the amounts that are known. A window is cut there, which costs little.
    fn sort_amounts(&mut self) -> Result<()> {
        let (known, mut stretches) = (self.amounts.known_below, Vec::new());
        self.amounts.known_below = known.saturating_mul(2).max(64);
        self.sorter.sort([0, 0], known.max(1)..self.amounts.known_below, &mut stretches);
        for stretch in stretches {
            if !stretch.is_sure && stretch.amounts().len() <= LONGEST_MARKED {
                for amount in stretch.amounts() {
                    let doubt = Doubt { amount, is_allowed: false, until: 0 };
                    self.meter.push(&mut self.amounts.doubtful_single, doubt)?;
                }
            } else if !stretch.is_sure {
                self.meter.push(&mut self.amounts.doubtful, stretch)?;
            } else if stretch.amounts().len() > LONGEST_MARKED {
                self.meter.push(&mut self.amounts.windows, stretch)?;
            } else {
                stretch
                    .amounts()
                    .try_for_each(|amount| self.meter.push(&mut self.amounts.single, amount))?;
            }
        }
        Ok(())
    }

    /// Lists the doubtful amounts that can be taken from this pile.
    fn settle_doubts(
        &mut self,
        pile: usize,
        allowed: &mut Vec<std::ops::Range<usize>>,
    ) -> Result<()> {
        let single = self.amounts.doubtful_single.iter_mut();
        for doubt in single.take_while(|doubt| doubt.amount <= pile) {
            if doubt.until <= pile {
                let path = Path { start: [pile as i64, doubt.amount as i64], stride: [1, 0] };
                let run = self.rules.taking.run(&path, FOREVER)?;
                doubt.is_allowed = run.holds;
                doubt.until = pile.saturating_add(run.length as usize);
                self.work += WORK_PER_CONDITION;
            }
            if doubt.is_allowed {
                allowed.push(doubt.amount..doubt.amount + 1);
            }
            self.work += 2;
        }
        for stretch in &self.amounts.doubtful {
            let (mut amount, end) = (stretch.amounts().start, stretch.amounts().end.min(pile + 1));
            while amount < end {
                let path = Path { start: [pile as i64, amount as i64], stride: [0, 1] };
                let run = self.rules.taking.run(&path, (end - amount) as i64)?;
                let next = amount + run.length as usize;
                if run.holds {
                    allowed.push(amount..next);
                    self.work += run.length as u64;
                }
                (amount, self.work) = (next, self.work + WORK_PER_CONDITION);
            }
        }
        Ok(())
    }
}

impl Round {
    /// Moves each window on to the next pile.
    fn slide(&mut self, windows: &[Stretch]) {
        let pile = self.values.len();
        for amounts in windows
            .iter()
            .map(|window| window.amounts())
            .take_while(|amounts| amounts.start <= pile)
        {
            self.in_windows[self.values[pile - amounts.start] as usize] += 1;
        }
        // Values leave only after all have entered, so one that passes between windows is never
        // free.
        for amounts in
            windows.iter().map(|window| window.amounts()).take_while(|amounts| amounts.end <= pile)
        {
            let leaving = self.values[pile - amounts.end] as usize;
            self.in_windows[leaving] -= 1;
            if self.in_windows[leaving] == 0 {
                self.lowest_free = self.lowest_free.min(leaving);
            }
        }
        while self.in_windows.get(self.lowest_free).is_some_and(|&count| count > 0) {
            self.lowest_free += 1;
        }
    }

    fn mex(
        &mut self,
        single: &[usize],
        more: &[std::ops::Range<usize>],
        after_pass: Option<usize>,
    ) -> usize {
        let pile = self.values.len();
        for &amount in single.iter().take_while(|&&amount| amount <= pile) {
            self.marked_at[self.values[pile - amount] as usize] = pile;
        }
        for amounts in more {
            for &value in &self.values[pile + 1 - amounts.end..=pile - amounts.start] {
                self.marked_at[value as usize] = pile;
            }
        }
        let mut value = self.lowest_free;
        while Some(value) == after_pass
            || (value < self.in_windows.len()
                && (self.in_windows[value] > 0 || self.marked_at[value] == pile))
        {
            value += 1;
        }
        value
    }

    fn push(&mut self, value: usize, meter: &mut Meter) -> Result<()> {
        while self.in_windows.len() <= value {
            meter.push(&mut self.in_windows, 0)?;
            // The empty pile has no option, so 0 is no mark.
            meter.push(&mut self.marked_at, 0)?;
        }
        meter.push(&mut self.values, value as u32)
    }
}
