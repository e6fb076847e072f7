//! Descriptions of a set by the shifts that leave it as it is.

use super::{Describer, LONGEST_LIST};
use crate::Result;
use crate::automata::Solutions;
use crate::proof::Gist;
use crate::proof::summary::Summary;
use crate::rules::names;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Shifts are looked for below at least these sides, for two to four piles.
const SIDES: [i64; 3] = [256, 32, 16];
/// A shift and its start must each fit so many times into the side.
const TIMES_SEEN: i64 = 3;
/// The directions of two piles that are tried, beside the axes and the diagonal.
const SLOPES: [[i64; 2]; 6] = [[1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2]];

/// The members whose piles are below a side.
struct Board {
    side: i64,
    /// In order.
    members: Vec<Vec<i64>>,
    lookup: FxHashSet<Vec<i64>>,
    is_sorted: bool,
}

/// A direction, and the part of the board in which a shift along it is tried.
struct Direction {
    step: Vec<i64>,
    /// How far into that part a position lies: the least of these sums of its piles.
    depths: Vec<Vec<i64>>,
}

impl Direction {
    /// Where all the piles that it changes are large.
    fn outwards(step: Vec<i64>) -> Direction {
        let moving = step.iter().positions(|&amount| amount > 0);
        Direction { depths: moving.map(|pile| unit(pile, step.len())).collect(), step }
    }

    /// Adds to some piles, where each of those is well above each of the others.
    fn apart(step: Vec<i64>) -> Direction {
        let (low, high): (Vec<usize>, Vec<usize>) = (0..step.len()).partition(|&it| step[it] == 0);
        let gap = |(&high, &low): (&usize, &usize)| {
            let mut factors = unit(high, step.len());
            factors[low] = -1;
            factors
        };
        Direction { depths: high.iter().cartesian_product(&low).map(gap).collect(), step }
    }

    fn depth(&self, piles: &[i64]) -> i64 {
        let sum = |factors: &Vec<i64>| factors.iter().zip(piles).map(|(a, b)| a * b).sum::<i64>();
        self.depths.iter().map(sum).min().unwrap_or(0)
    }

    fn claim(&self, start: i64, period: i64, is_sorted: bool) -> String {
        let names = names::columns(self.step.len());
        let is_deep = |factors: &Vec<i64>| {
            let name =
                |factor: i64| factors.iter().position(|&it| it == factor).map(|it| &names[it]);
            match (name(1)?, name(-1)) {
                (_, None) if start == 0 => None,
                (high, None) => Some(format!("{high} >= {start}")),
                (_, Some(_)) if start == 0 && is_sorted => None,
                (high, Some(low)) if start == 0 => Some(format!("{high} >= {low}")),
                (high, Some(low)) => Some(format!("{high} >= {low} + {start}")),
            }
        };
        let shifted = |(name, &amount): (&String, &i64)| match amount {
            0 => name.clone(),
            _ => format!("{name} + {}", amount * period),
        };
        let order = is_sorted.then(|| names.join(" <= "));
        let premise = order.into_iter().chain(self.depths.iter().filter_map(is_deep)).join(" and ");
        let later = names.iter().zip(&self.step).map(shifted).join(", ");
        let same = format!("P({later}) iff P({})", names.join(", "));
        if premise.is_empty() { same } else { format!("{premise} implies ({same})") }
    }
}

fn unit(pile: usize, piles: usize) -> Vec<i64> {
    (0..piles).map(|other| (other == pile).into()).collect()
}

impl Board {
    /// The least depth from which a direction has a period, and the least such period.
    fn repetition(&self, direction: &Direction) -> Option<(i64, i64)> {
        let longest = self.side / TIMES_SEEN / direction.step.iter().max()?;
        (1..=longest).find_map(|period| Some((self.start(direction, period)?, period)))
    }

    fn start(&self, direction: &Direction, period: i64) -> Option<i64> {
        let mut start = 0;
        let mut other = vec![0; direction.step.len()];
        for (member, sign) in self.members.iter().rev().cartesian_product([1, -1]) {
            for (pile, size) in other.iter_mut().enumerate() {
                *size = member[pile] + sign * period * direction.step[pile];
            }
            let is_on_board = other.iter().all(|size| (0..self.side).contains(size));
            if is_on_board
                && (!self.is_sorted || other.is_sorted())
                && !self.lookup.contains(&other)
            {
                start = start.max(1 + direction.depth(if sign > 0 { member } else { &other }));
            }
            if start > self.side / TIMES_SEEN {
                return None;
            }
        }
        Some(start)
    }
}

impl Describer<'_, '_> {
    fn board(&self) -> Result<Board> {
        let effort = self.search.effort;
        let system = &self.theory.system;
        let set = self.theory.positions()?;
        let side = SIDES[set.tracks() - 2];
        let leaves = system.small_leaves();
        let length = leaves.partition_point(|leaves| leaves[0] < side);
        let mut members: Vec<Vec<i64>> = Vec::new();
        Solutions::new(set, &[], length, effort)?.visit(0..u128::MAX, effort, |word| {
            let pile = |track| system.small_value(word.iter().map(|it| it.digit(track)), &leaves);
            let piles = (0..set.tracks()).map(pile).collect_vec();
            members.extend(piles.iter().all(|&pile| pile < side).then_some(piles));
            effort.spend(4 * word.len())
        })?;
        members.sort_unstable();
        let lookup = members.iter().cloned().collect();
        Ok(Board { side, members, lookup, is_sorted: self.theory.main.is_sorted() })
    }

    /// A period along each axis.
    pub(super) fn as_repeating(&mut self) -> Result<bool> {
        let piles = self.theory.main.game().piles();
        if self.theory.main.is_sorted() {
            return Ok(false);
        }
        let board = self.board()?;
        let along = |pile| board.repetition(&Direction::outwards(unit(pile, piles)));
        let Some((from, periods)) = (0..piles).map(along).collect::<Option<(Vec<_>, Vec<_>)>>()
        else {
            return Ok(false);
        };
        let is_early =
            |member: &&Vec<i64>| (0..piles).all(|it| member[it] < from[it] + periods[it]);
        let first = board.members.iter().filter(is_early).cloned().collect_vec();
        let first = (first.len() <= LONGEST_LIST).then_some(first);
        Ok(self.summarise(Summary::Repeating { from, periods, first })?.is_proved())
    }

    /// The shifts that hold in a part of the board, where it does not repeat as a whole.
    pub(super) fn describe_shifts(&mut self) -> Result<()> {
        let Some(board) = self.within_share(|describer| describer.board())? else { return Ok(()) };
        let piles = self.theory.main.game().piles();
        let subsets = (0..piles).powerset().skip(1);
        let steps =
            subsets.map(|chosen| (0..piles).map(|it| chosen.contains(&it).into()).collect_vec());
        let mut steps =
            steps.filter(|step: &Vec<i64>| !board.is_sorted || step.is_sorted()).collect_vec();
        steps.extend(SLOPES.iter().filter(|_| piles == 2 && !board.is_sorted).map(Vec::from));
        let mut proved: Vec<Vec<i64>> = Vec::new();
        for step in steps {
            // A sum of two such shifts tells nothing new.
            let is_sum = |(one, other): (&Vec<i64>, &Vec<i64>)| {
                (0..piles).all(|it| one[it] + other[it] == step[it])
            };
            let is_slope = step.iter().any(|&amount| amount > 1);
            if proved.iter().tuple_combinations().any(is_sum) || (is_slope && !proved.is_empty()) {
                continue;
            }
            let is_uniform = !step.contains(&0);
            let outwards =
                (is_uniform || !board.is_sorted).then(|| Direction::outwards(step.clone()));
            let apart = (!is_uniform).then(|| Direction::apart(step.clone()));
            for (direction, is_everywhere) in [(outwards, true), (apart, board.is_sorted)] {
                let Some(direction) = direction else { continue };
                let Some((start, period)) = board.repetition(&direction) else { continue };
                // Where the set has no member, every shift leaves it as it is.
                if !board.members.iter().any(|member| direction.depth(member) >= start) {
                    continue;
                }
                let claim = direction.claim(start, period, board.is_sorted);
                if self.attempt(Gist::Shift, |describer| describer.claim(&claim))? {
                    proved.extend(is_everywhere.then(|| step.clone()));
                    break;
                }
            }
        }
        Ok(())
    }
}
