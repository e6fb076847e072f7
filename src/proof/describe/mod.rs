//! Finds short descriptions of a proved set, and proves them. Nothing here is trusted: each becomes
//! a goal, and only those that are decided true are kept.

mod board;
mod one_pile;
mod repetition;
mod rows;

use super::goal::Goal;
use super::search::Search;
use super::summary::Summary;
use super::theory::Theory;
use super::{Gist, Theorem};
use crate::Result;
use crate::conjecture::Verdict;

/// The work that one description is worth, for a numeration of two digits. Each further digit adds
/// as much again, since even a plain formula has larger automata there.
const STEPS_PER_DIGIT: u64 = 1 << 26;
/// A set is written out if it has at most so many positions.
const LONGEST_LIST: usize = 40;

pub(super) struct Describer<'a, 'b> {
    pub theory: &'a mut Theory,
    pub search: &'a mut Search<'b>,
    pub theorems: Vec<Theorem>,
}

impl Describer<'_, '_> {
    /// The descriptions that could be proved within their shares of work, the best first.
    pub fn run(mut self) -> Result<Vec<Theorem>> {
        match self.theory.main.game().piles() {
            1 => self.describe_one_pile()?,
            _ => self.describe_board()?,
        }
        Ok(self.theorems)
    }

    fn describe_board(&mut self) -> Result<()> {
        let is_known = self.attempt(Gist::Known, Describer::as_known)?;
        if self.attempt(Gist::Finite, Describer::as_finite)?
            || self.attempt(Gist::Periodic, Describer::as_everything)?
            || self.attempt(Gist::Periodic, Describer::as_repeating)?
        {
            return Ok(());
        }
        let has_formulas = self.theory.main.game().piles() == 2 && self.describe_rows()?;
        if !is_known && !has_formulas {
            self.describe_shifts()?;
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        gist: Gist,
        work: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let known = self.theorems.len();
        let is_proved = self.within_share(work)?.unwrap_or(false);
        for theorem in &mut self.theorems[known..] {
            theorem.gist = gist;
        }
        Ok(is_proved)
    }

    /// `None` if the work meets a limit.
    fn within_share<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (effort, steps) =
            (self.search.effort, STEPS_PER_DIGIT * (self.theory.system.digit_count() as u64 - 1));
        match effort.within(steps, || work(self)) {
            Err(error) if error.is_limit() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    fn prove(&mut self, goal: Goal) -> Result<Verdict> {
        self.search.prepare(self.theory, &goal)?;
        let verdict = goal.decide(self.theory, self.search.effort)?;
        if verdict.is_proved() {
            self.theorems.push(Theorem::of(goal, &self.theory.main, verdict.clone()));
        }
        Ok(verdict)
    }

    /// A formula that is no claim, such as a polynomial of degree 2, is passed over.
    fn claim(&mut self, text: &str) -> Result<bool> {
        let Ok(goal) = Goal::parse(text, &self.theory.main) else { return Ok(false) };
        Ok(self.prove(goal)?.is_proved())
    }

    fn summarise(&mut self, summary: Summary) -> Result<Verdict> {
        self.prove(Goal::of_summary(summary, &self.theory.main)?)
    }
}
