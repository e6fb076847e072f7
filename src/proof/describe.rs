//! Finds short descriptions of a proved set, and proves them. Nothing here is trusted: each becomes
//! a goal, and only those that are decided true are kept.

use super::drift::Drift;
use super::goal::Goal;
use super::layer::Layer;
use super::search::{Search, exact_slope, first_rows, wythoff_squares};
use super::summary::Summary;
use super::theory::{Need, Theory};
use super::variables::{X, Y};
use super::{Gist, Theorem};
use crate::Result;
use crate::automata::{Decider, Listing, Solutions};
use crate::condition::Class;
use crate::conjecture::{Conjecture, Kind, Period, Verdict, Witness, eventual_period};
use crate::logic::Vocabulary;
use crate::queen::{Pairs, Queen};
use crate::sequence::Beatty;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::cmp::Reverse;
use std::ops::Range;

/// The work that one description is worth, for a numeration of two digits. Each further digit adds
/// as much again, since even a plain formula has larger automata there.
const STEPS_PER_DIGIT: u64 = 1 << 26;
/// Guesses and bounds are taken from at most so many squares.
const GUESSED_FROM: usize = 1 << 11;
const BOUNDED_FROM: usize = 1 << 13;
/// The period of one pile is taken from so many piles.
const PERIOD_FROM: usize = 1 << 14;
/// Bounds that a counterexample breaks are widened to it, at most so many times.
const MOST_WIDENINGS: usize = 8;
/// A finite set is written out if it has at most so many squares.
const LONGEST_LIST: u128 = 40;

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
            2 => self.describe_two_piles()?,
            _ => {}
        }
        Ok(self.theorems)
    }

    fn describe_two_piles(&mut self) -> Result<()> {
        self.attempt(Gist::Known, Describer::as_wythoff)?;
        if self.attempt(Gist::Finite, Describer::as_finite)? {
            return Ok(());
        }
        let mut has_formula = false;
        for conjecture in self.within_share(|describer| describer.guesses())?.unwrap_or_default() {
            // Beside a rational formula, a mex tells nothing new.
            if has_formula && conjecture.kind() == Kind::Mex && !self.has_floor() {
                continue;
            }
            let gist = if conjecture.kind() == Kind::Mex { Gist::Mex } else { Gist::Coordinate };
            let is_proved =
                self.attempt(gist, |describer| describer.claim(&conjecture.to_string()))?;
            has_formula |= is_proved && conjecture.kind() != Kind::Mex;
        }
        if !has_formula {
            self.attempt(Gist::Bounds, Describer::as_bounds)?;
            self.attempt(Gist::Bounds, Describer::as_drift)?;
        }
        Ok(())
    }

    /// Whether an irrational floor was needed.
    fn has_floor(&self) -> bool {
        self.theory.facts().iter().any(|fact| matches!(fact.need, Need::Floor { .. }))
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

    fn describe_one_pile(&mut self) -> Result<()> {
        let count = if self.theory.main.game().is_partisan() { 4 } else { 1 };
        for class in [Class::P, Class::L, Class::R, Class::N].into_iter().take(count) {
            let guess = self.within_share(|describer| describer.guess_for_one_pile(class))?;
            if let Some((gist, text)) = guess.flatten() {
                let gist = if class == Class::P { gist } else { Gist::Plain };
                self.attempt(gist, |describer| describer.claim(&text))?;
            }
        }
        Ok(())
    }

    /// A 1 for each of the first piles that is of a class.
    fn marks(&self, class: Class) -> Result<Vec<u8>> {
        let system = &self.theory.system;
        let effort = self.search.effort;
        let members = self.theory.vocabulary().class(class, &[X])?;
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
            count if count as u128 <= LONGEST_LIST => {
                let mut cases = residues.iter().map(|residue| format!("x % {period} = {residue}"));
                format!("{class}(x) iff {}", cases.join(" or "))
            }
            _ => format!("{class}(x + {period}) iff {class}(x)"),
        };
        let text = if preperiod == 0 { text } else { format!("x >= {preperiod} implies ({text})") };
        Ok(Some((Gist::Periodic, text)))
    }

    fn as_wythoff(&mut self) -> Result<bool> {
        let (main, system) = (&self.theory.main, &self.theory.system);
        let (Some(a), Some(known)) =
            (system.wythoff_width(), wythoff_squares(system, self.search.effort)?)
        else {
            return Ok(false);
        };
        let is_news = main.value() == 0 && main.queen()?.wythoff_width().is_err();
        let squares = self.theory.squares(false)?;
        if !is_news
            || known != Decider::new(system, self.search.effort).compile(&squares, &[X, Y])?
        {
            return Ok(false);
        }
        Ok(self.prove(Goal::Same(Layer::new(Queen::wythoff(a)?, 0)?))?.is_proved())
    }

    fn as_finite(&mut self) -> Result<bool> {
        let (theory, effort) = (&*self.theory, self.search.effort);
        let all = theory.positions()?;
        let Some(listing) =
            Listing::new(&theory.system, all, 0, effort)?.filter(Listing::is_finite)
        else {
            return Ok(false);
        };
        let count = listing.rows();
        let shown = if count <= LONGEST_LIST { 0..count } else { count - 1..count };
        let mut squares = Vec::new();
        listing.visit(shown, |x, y| {
            squares.push(small([&x, &y]));
            Ok(())
        })?;
        drop(listing);
        let Some(squares) = squares.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let summary = match count.to_i64() {
            _ if count <= LONGEST_LIST => Summary::List(squares),
            Some(count) => Summary::Count { count, largest_x: squares[0][0] },
            None => return Ok(false),
        };
        Ok(self.summarise(summary)?.is_proved())
    }

    /// What `guess` finds for x and for y: a formula for each, and a mex that ties them.
    fn guesses(&self) -> Result<Vec<Conjecture>> {
        let effort = self.search.effort;
        let most = GUESSED_FROM * self.theory.system.digit_count().pow(2) / 4;
        let rows = first_rows(self.theory, most, &mut effort.meter(), effort)?;
        let pairs =
            Pairs::from_squares("", 0, rows.iter().take(GUESSED_FROM).map(|&[x, y]| (x, y)))?;
        let mut found = Vec::new();
        for formulas in ["x", "y"].iter().filter_map(|column| pairs.formulas_for(column).ok()) {
            let first = |kinds: &[Kind]| {
                formulas.iter().find(|formula| kinds.contains(&formula.kind())).cloned()
            };
            found.extend(
                first(&[Kind::Floor, Kind::Polynomial]).or_else(|| first(&[Kind::Periodic])),
            );
            found.extend(first(&[Kind::Mex]));
        }
        found.sort_by_key(|conjecture| conjecture.kind() == Kind::Mex);
        Ok(found.into_iter().unique_by(Conjecture::to_string).collect())
    }

    fn as_drift(&mut self) -> Result<bool> {
        let Some(drift) = Drift::of(self.theory, self.search.effort)? else { return Ok(false) };
        Ok(self.prove(Goal::Drift(drift))?.is_proved())
    }

    /// The least and the greatest of y − ⌊σx⌋ above the diagonal, where σ is the slope of the beam.
    fn as_bounds(&mut self) -> Result<bool> {
        let (theory, effort) = (&*self.theory, self.search.effort);
        let Some(a) = theory.system.wythoff_width() else { return Ok(false) };
        let upper = theory.squares(true)?;
        let upper = Decider::new(&theory.system, effort).compile(&upper, &[X, Y])?;
        let Some(listing) = Listing::new(&theory.system, &upper, BOUNDED_FROM as u128, effort)?
        else {
            return Ok(false);
        };
        let most = BOUNDED_FROM * theory.system.digit_count().pow(2) / 4;
        let squares = listing.first_rows(most as u128, &mut effort.meter())?;
        drop(listing);
        let Some(slope) = exact_slope(&squares, a) else { return Ok(false) };

        let line = Beatty::new(slope.clone());
        let heights = line
            .iter_from(0)
            .take(squares.last().map_or(0, |last| last[0] as usize + 1).min(16 * most));
        let heights = heights.collect_vec();
        let with_offset = |&[x, y]: &[i64; 2]| Some((y - heights.get(x as usize)?, [x, y]));
        let offsets = squares.iter().filter_map(with_offset);
        // Small squares are the cheapest to state.
        let low = offsets.clone().min();
        let high = offsets.max_by_key(|&(offset, square)| (offset, Reverse(square)));
        let Some((mut low, mut high)) = low.zip(high) else { return Ok(false) };
        for _ in 0..MOST_WIDENINGS {
            let verdict = self.summarise(Summary::Beam {
                slope: slope.clone(),
                bounds: [low.0, high.0],
                reached_at: [low.1, high.1],
            })?;
            let Some(Witness::Values(square)) = verdict.witness() else { return Ok(true) };
            let [x, y] = [&square[0].1, &square[1].1];
            let offset = (y - line.nth(x.clone())).to_i64();
            let Some(outlier) = offset.zip(small([x, y])) else { return Ok(false) };
            low = low.min(outlier);
            high = high.max(outlier);
        }
        Ok(false)
    }
}

fn finite_claim(class: Class, piles: &[usize]) -> String {
    match piles {
        [] => format!("not {class}(x)"),
        [.., last] if piles.len() as u128 > LONGEST_LIST => {
            format!("{class}(x) implies x <= {last}")
        }
        _ => format!(
            "{class}(x) iff {}",
            piles.iter().map(|pile| format!("x = {pile}")).join(" or ")
        ),
    }
}

fn small([x, y]: [&BigInt; 2]) -> Option<[i64; 2]> {
    Some([x.to_i64()?, y.to_i64()?])
}
