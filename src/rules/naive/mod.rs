//! The naive twin, to which tests hold every solver. It is short enough to check by eye, reads the
//! terms and not their lowered form, and calls no solver.

mod moves;

use super::{Player, Term};
use crate::Result;
use crate::budget::checkpoint;
use crate::error::invalid;
use itertools::Itertools;
use moves::Step;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Whether a step that only takes leads from some piles to others.
pub(crate) type Closure<'a> = &'a dyn Fn(&[i64], &[i64]) -> bool;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Turn {
    pub piles: Vec<i64>,
    memory: i64,
    mover: Player,
    can_pass: bool,
}

pub(crate) struct Twin<'a> {
    /// The terms of Left, and those of Right.
    terms: [Vec<Term>; 2],
    /// It stands in for the terms that allow moves.
    closure: Option<Closure<'a>>,
    /// `None` marks a turn on the way to the one at hand.
    values: FxHashMap<Turn, Option<i64>>,
}

/// Goes to the next piles in lexicographic order, and says whether there are any.
fn count_up(piles: &mut [i64], largest: &[i64]) -> bool {
    let Some(last) = (0..piles.len()).rfind(|&pile| piles[pile] < largest[pile]) else {
        return false;
    };
    piles[last] += 1;
    piles[last + 1..].fill(0);
    true
}

impl<'a> Twin<'a> {
    pub fn new(terms: &[Term], closure: Option<Closure<'a>>) -> Twin<'a> {
        let terms = [Player::Left, Player::Right].map(|player| moves::terms_of(terms, player));
        Twin { terms, closure, values: FxHashMap::default() }
    }

    fn has(&self, is_meant: impl Fn(&Term) -> bool) -> bool {
        self.terms.iter().flatten().any(is_meant)
    }

    fn is_partisan(&self) -> bool {
        self.has(|term| matches!(term, Term::Player(..)))
    }

    fn grows(&self) -> bool {
        self.has(|term| {
            matches!(term, Term::To(_)) || matches!(term, Term::Named(it) if it.grows())
        })
    }

    fn most_forbidden(&self) -> usize {
        let of = |term: &Term| if let Term::Block(block) = term { block.k - 1 } else { 0 };
        self.terms[0].iter().map(of).sum::<i64>() as usize
    }

    fn arranged(&self, mut piles: Vec<i64>) -> Vec<i64> {
        if self.terms[0].contains(&Term::Sorted) {
            piles.sort_unstable();
        }
        piles
    }

    fn is_position(&self, piles: &[i64], position: &[i64]) -> bool {
        let has_its_total = piles.iter().sum::<i64>() == position.iter().sum::<i64>();
        has_its_total && self.arranged(piles.to_vec()) == position
    }

    pub fn start(&self, piles: &[i64], mover: Player) -> Turn {
        let of = |term: &Term| if let Term::Remembered(memory) = term { *memory } else { 0 };
        let memory = self.terms[0].iter().map(of).sum();
        let can_pass = self.terms[0].contains(&Term::Pass);
        let mover = if self.is_partisan() { mover } else { Player::Left };
        Turn { piles: self.arranged(piles.to_vec()), memory, mover, can_pass }
    }

    /// The positions whose piles are below these sides, in order.
    pub fn positions(&self, sides: &[usize]) -> Vec<Vec<i64>> {
        let all = sides.iter().map(|&side| 0..side as i64).multi_cartesian_product();
        all.filter(|piles| self.arranged(piles.clone()) == *piles).collect()
    }

    fn next_mover(&self, mover: Player) -> Player {
        if self.is_partisan() && mover == Player::Left { Player::Right } else { Player::Left }
    }

    /// The step from a turn to other piles, if it is a move.
    fn step(&self, from: &Turn, left: &[i64]) -> Result<Option<Step>> {
        let step = Step::new(&from.piles, from.memory, left);
        let is_move = match self.closure {
            Some(allows) => allows(&from.piles, left),
            None => moves::is_move(&self.terms[from.mover as usize], &step)?,
        };
        Ok(is_move.then_some(step))
    }

    /// Each turn that a move or the pass leads to, with whether every move to it can be forbidden.
    pub fn options(&self, from: &Turn) -> Result<BTreeMap<Turn, bool>> {
        let total: i64 = from.piles.iter().sum();
        let grows = self.grows();
        let largest = from.piles.iter().map(|&pile| if grows { total } else { pile }).collect_vec();
        let mut options = BTreeMap::new();
        let mut left = vec![0; largest.len()];
        // The first step up then gives the empty piles.
        left[largest.len() - 1] = -1;
        while count_up(&mut left, &largest) {
            if left.iter().sum::<i64>() > total || self.is_position(&left, &from.piles) {
                continue;
            }
            let Some(step) = self.step(from, &left)? else { continue };
            let option = Turn {
                piles: self.arranged(left.clone()),
                memory: moves::next_memory(&self.terms[0], &step)?,
                mover: self.next_mover(from.mover),
                can_pass: from.can_pass,
            };
            *options.entry(option).or_insert(true) &= moves::can_forbid(&self.terms[0], &step)?;
        }
        if from.can_pass && !options.is_empty() {
            let mover = self.next_mover(from.mover);
            options.insert(Turn { mover, can_pass: false, ..from.clone() }, false);
        }
        Ok(options)
    }

    /// The Grundy value. Under `block` or with two players, it only tells a loss by being 0.
    pub fn value(&mut self, turn: &Turn) -> Result<i64> {
        if let Some(&known) = self.values.get(turn) {
            return known
                .ok_or_else(|| invalid!("the rules have a cycle through {:?}", turn.piles));
        }
        checkpoint();
        self.values.insert(turn.clone(), None);
        let options = self.options(turn)?;
        let has_won = options.is_empty() && self.terms[0].contains(&Term::Misere);
        let mut reached = Vec::from_iter(has_won.then_some(0));
        let mut can_still_forbid = self.most_forbidden();
        for (option, can_forbid) in options {
            match self.value(&option)? {
                0 if can_forbid && can_still_forbid > 0 => can_still_forbid -= 1,
                value => reached.push(value),
            }
        }
        for parts in moves::splits(&self.terms[0], turn.piles[0]) {
            let [first, second] = parts.map(|part| Turn { piles: vec![part], ..turn.clone() });
            reached.push(self.value(&first)? ^ self.value(&second)?);
        }
        let reached = FxHashSet::from_iter(reached);
        let value = (0..).find(|value| !reached.contains(value));
        self.values.insert(turn.clone(), value);
        Ok(value.unwrap_or_default())
    }

    /// The P-positions whose piles are below these sides, in order.
    pub fn lost(&mut self, sides: &[usize]) -> Result<Vec<Vec<i64>>> {
        let has_more_than_piles =
            self.has(|term| matches!(term, Term::Sorted | Term::Remember(_) | Term::Player(..)));
        if sides.len() > 1 && !has_more_than_piles && !self.grows() {
            let without_pass = self.lost_in_order(sides, &[])?;
            let has_pass = self.terms[0].contains(&Term::Pass);
            return if has_pass {
                self.lost_in_order(sides, &without_pass)
            } else {
                Ok(without_pass)
            };
        }
        let mut lost = Vec::new();
        for piles in self.positions(sides) {
            let [left, right] = [Player::Left, Player::Right].map(|it| self.start(&piles, it));
            if self.value(&left)? == 0 && self.value(&right)? == 0 {
                lost.push(piles);
            }
        }
        Ok(lost)
    }

    /// Where piles only shrink, every move leads to an earlier position. So only the P-positions
    /// so far need be tried as targets.
    fn lost_in_order(&self, sides: &[usize], after_pass: &[Vec<i64>]) -> Result<Vec<Vec<i64>>> {
        let mut lost: Vec<Vec<i64>> = Vec::new();
        for piles in sides.iter().map(|&side| 0..side as i64).multi_cartesian_product() {
            checkpoint();
            let from = self.start(&piles, Player::Left);
            if self.has_winning_move(&from, &lost)? {
                continue;
            }
            let pass_wins = after_pass.binary_search(&piles).is_ok();
            let ending_wins = self.terms[0].contains(&Term::Misere);
            let is_won = match (pass_wins, ending_wins) {
                (true, false) | (false, true) => self.has_move(&from)? == pass_wins,
                (both, _) => both,
            };
            lost.extend((!is_won).then_some(piles));
        }
        Ok(lost)
    }

    fn has_move(&self, from: &Turn) -> Result<bool> {
        for left in
            from.piles.iter().map(|&pile| (0..=pile).rev()).multi_cartesian_product().skip(1)
        {
            if self.step(from, &left)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the opponent must leave a move to one of these positions.
    fn has_winning_move(&self, from: &Turn, lost: &[Vec<i64>]) -> Result<bool> {
        let mut can_still_forbid = self.most_forbidden();
        let is_below =
            |left: &&Vec<i64>| left.iter().zip(&from.piles).all(|(left, pile)| left <= pile);
        for left in lost.iter().filter(is_below) {
            let Some(step) = self.step(from, left)? else { continue };
            if can_still_forbid == 0 || !moves::can_forbid(&self.terms[0], &step)? {
                return Ok(true);
            }
            can_still_forbid -= 1;
        }
        Ok(false)
    }
}
