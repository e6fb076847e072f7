//! Descriptions of the sets of one pile.

use super::{Describer, LONGEST_LIST};
use crate::Result;
use crate::automata::{Decider, Solutions};
use crate::condition::Class;
use crate::conjecture::{Period, eventual_period};
use crate::proof::Gist;
use crate::proof::variables::X;
use itertools::Itertools;
use std::ops::Range;

/// The period is taken from so many piles.
const PERIOD_FROM: usize = 1 << 14;

impl Describer<'_, '_> {
    pub(super) fn describe_one_pile(&mut self) -> Result<()> {
        let count = if self.theory.main.game().is_partisan() { 4 } else { 1 };
        for class in [Class::P, Class::L, Class::R, Class::N].into_iter().take(count) {
            let guess = self.within_share(|describer| describer.guess_for_one_pile(class))?;
            if let Some((gist, text)) = guess.flatten() {
                let gist = if class == Class::P { gist } else { Gist::Plain };
                self.attempt(gist, |describer| describer.claim(&text))?;
            }
        }
        if self.theorems.is_empty() {
            self.attempt(Gist::Digits, Describer::as_weights)?;
        }
        Ok(())
    }

    /// The piles that are 0 or one weight of the numeration, as in Fibonacci Nim.
    fn as_weights(&mut self) -> Result<bool> {
        self.claim("P(x) iff digits(x, \"(10*)?\")")
    }

    /// A 1 for each of the first piles that is of a class.
    fn marks(&self, class: Class) -> Result<Vec<u8>> {
        let system = &self.theory.system;
        let effort = self.search.effort;
        let members = self.theory.vocabulary().is_of(class, &[X])?;
        let automaton = Decider::new(system, effort).compile(&members, &[X])?;
        let leaves = system.small_leaves();
        let length = leaves.partition_point(|leaves| leaves[0] < PERIOD_FROM as i64);
        let mut marks = vec![0; leaves[length][0] as usize];
        Solutions::new(&automaton, &[], length, effort)?.visit(0..u128::MAX, effort, |word| {
            marks
                [system.small_value(word.iter().map(|letter| letter.digit(0)), &leaves) as usize] =
                1;
            Ok(())
        })?;
        marks.truncate(PERIOD_FROM);
        Ok(marks)
    }

    /// A finite list, or the piles by their remainders. If those are many, just their period.
    fn guess_for_one_pile(&self, class: Class) -> Result<Option<(Gist, String)>> {
        let is_member = self.marks(class)?;
        let Some(Period { preperiod, period, saltus: 0 }) = eventual_period(&is_member) else {
            return Ok(None);
        };
        let members = |piles: Range<usize>| piles.filter(|&pile| is_member[pile] == 1);
        let late = members(preperiod..preperiod + period);
        let residues = late.map(|pile| pile % period).sorted().collect_vec();
        let text = match residues.len() {
            0 => {
                return Ok(Some((
                    Gist::Finite,
                    finite_claim(class, &members(0..preperiod).collect_vec()),
                )));
            }
            1.. if period == 1 => format!("{class}(x)"),
            count if count <= LONGEST_LIST => {
                let mut cases = residues.iter().map(|residue| format!("x % {period} = {residue}"));
                format!("{class}(x) iff {}", cases.join(" or "))
            }
            _ => format!("{class}(x + {period}) iff {class}(x)"),
        };
        let text = if preperiod == 0 { text } else { format!("x >= {preperiod} implies ({text})") };
        Ok(Some((Gist::Periodic, text)))
    }
}

fn finite_claim(class: Class, piles: &[usize]) -> String {
    match piles {
        [] => format!("not {class}(x)"),
        [.., last] if piles.len() > LONGEST_LIST => {
            format!("{class}(x) implies x <= {last}")
        }
        _ => format!(
            "{class}(x) iff {}",
            piles.iter().map(|pile| format!("x = {pile}")).join(" or ")
        ),
    }
}
