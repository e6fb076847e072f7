//! The squares that can move to a growing set of positions, column by column.
//!
//! Taking, in order, each square that nothing attacks gives the P-positions. Doing it again on the
//! squares that are left gives the positions of Grundy value 1, and so on.

mod parallels;
mod wedges;

use super::Square;
use super::moves::{Moves, Wedge};
use crate::Result;
use crate::budget::Meter;
use crate::solve::bits::window;
use num_integer::Integer;
use parallels::Parallels;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::Arc;
use wedges::WedgeAttacks;

/// No sweep that fits in memory gets this far, and sums of such coordinates cannot overflow.
pub(super) const ENDLESS: i64 = 1 << 61;
/// What an entry of a search tree or a hash set takes at most, with its share of the unused room.
pub(super) const ENTRY_BYTES: u128 = 96;

/// The period of a column's vertical attacks is tracked up to so many times their shortest stride.
const MOST_STRIDES_PER_PERIOD: i64 = 1 << 16;

/// What a search up a column finds.
pub(super) enum Free {
    At(i64),
    /// Nothing so far. The search can go on from this y.
    NotBelow(i64),
    /// Nothing on the board, though there may be something above it.
    AboveBoard,
    None,
}

/// A growing set of positions, with the squares that can move to it.
pub(super) trait Attacking: Send {
    /// A measure of the work so far, where one call can take long.
    fn work(&self) -> u64 {
        0
    }

    fn next_column(&mut self) -> Result<()>;

    /// The lowest square of this column, from `y` up, that is neither attacked nor in `taken`.
    /// Within a column, `y` must not fall from one call to the next.
    fn next_free(&mut self, y: i64, taken: Option<&[u64]>) -> Result<Free>;

    /// Adds the square of this column that was just found to the set.
    fn place(&mut self, y: i64) -> Result<()>;
}

/// What all sweeps of one game on one board share.
pub(super) struct Plan {
    pub moves: Moves,
    height: i64,
    strides: Vec<i64>,
    /// Vertical attacks repeat with this period, so a column is finished once they cover it.
    period: i64,
    /// One position attacks at most so many residues of that period.
    residues_each: usize,
}

impl Plan {
    pub fn new(moves: Moves, height: i64) -> Arc<Plan> {
        let strides = moves.vertical_strides();
        let period = Plan::common_period(&strides).map_or(height, |period| period.min(height));
        let residues_each = strides.iter().map(|stride| (period / stride + 1) as usize).sum();
        Arc::new(Plan { moves, height, strides, period, residues_each })
    }

    /// The least common multiple, if it is small enough to track.
    pub fn common_period(strides: &[i64]) -> Option<i64> {
        let largest = strides.iter().min()? * MOST_STRIDES_PER_PERIOD;
        let mut period = 1i64;
        for stride in strides {
            period = (period / period.gcd(stride)).checked_mul(*stride)?;
            if period > largest {
                return None;
            }
        }
        Some(period)
    }
}

/// What the positions so far attack in column x, kept by the shape of the move.
pub(super) struct Attacks {
    plan: Arc<Plan>,
    x: i64,
    /// The diagonals come first if there is a band, and then the rows and the rays.
    lines: Vec<Parallels>,
    /// 1 if there is a band, and else 0. A position marks its diagonals only once it is old.
    bands: usize,
    wedges: Vec<WedgeAttacks>,
    /// What the young positions attack in this column, from one y up to before another. The lowest
    /// comes last.
    intervals: Vec<(i64, i64)>,
    /// The squares that a leap attacks, the next one on top.
    leaps: BinaryHeap<Reverse<Square>>,
    /// The y that this column's own positions attack, modulo the plan's period.
    residues: HashSet<i64>,
    /// Nothing in this column is free from here up.
    ceiling: i64,
    latest: Option<Square>,
    /// The most entries that the fronts and the residues have had together.
    most_entries: usize,
    meter: Meter,
}

impl Attacks {
    pub fn new(plan: &Arc<Plan>, mut meter: Meter) -> Result<Attacks> {
        let moves = &plan.moves;
        let bands = usize::from(moves.wedges.iter().any(|wedge| wedge.s == 1));
        let (mut lines, mut wedges) = (Vec::new(), Vec::new());
        let mut add_lines = |run, rise, spread| {
            let parallels = Parallels::new(run, rise, spread, &mut meter)?;
            meter.push(&mut lines, parallels)
        };
        if bands > 0 {
            add_lines(1, 1, 0)?;
        }
        if moves.strip > 0 {
            add_lines(1, 0, moves.strip - 1)?;
        }
        for ray in moves.rays.iter().filter(|ray| ray.i > 0) {
            add_lines(ray.i, ray.j, 0)?;
        }
        for &wedge in &moves.wedges {
            meter.push(&mut wedges, WedgeAttacks::new(wedge))?;
        }
        Ok(Attacks {
            plan: plan.clone(),
            x: 0,
            lines,
            bands,
            wedges,
            intervals: Vec::new(),
            leaps: BinaryHeap::new(),
            residues: HashSet::new(),
            ceiling: plan.height,
            latest: None,
            most_entries: 0,
            meter,
        })
    }

    /// Counts the memory of the fronts and the residues, with so many entries more.
    #[inline]
    fn count_entries(&mut self, more: usize) -> Result<()> {
        let entries = more
            + self.residues.len()
            + self.wedges.iter().map(WedgeAttacks::front_length).sum::<usize>();
        if entries > self.most_entries {
            self.meter.take((entries - self.most_entries) as u128 * ENTRY_BYTES)?;
            self.most_entries = entries;
        }
        Ok(())
    }

    /// Moves the positions that are t columns back into the band or the front, and lists what the
    /// younger ones attack here.
    #[inline]
    fn age_wedges(&mut self) -> Result<()> {
        let x = self.x;
        self.intervals.clear();
        let mut has_front_grown = false;
        for attacks in &mut self.wedges {
            let Wedge { s, t } = attacks.wedge;
            while let Some(old) = attacks.young.pop_front_if(|position| x - position.x >= t) {
                if s == 1 {
                    let middle = old.y + (x - old.x);
                    self.lines[0].mark(middle - (t - 1), middle + (t - 1), &mut self.meter)?;
                } else {
                    attacks.add_to_front(old);
                    has_front_grown = true;
                }
            }
            self.meter.make_room(&mut self.intervals, attacks.young.len())?;
            for young in &attacks.young {
                self.intervals.push((young.y, young.y + s * (x - young.x) + t));
            }
        }
        self.intervals.sort_unstable_by_key(|&interval| Reverse(interval));
        if has_front_grown { self.count_entries(0) } else { Ok(()) }
    }

    /// If something other than a line attacks this square: the next one worth trying.
    fn exit(&mut self, y: i64) -> Option<i64> {
        while let Some((_, end)) = self.intervals.pop_if(|&mut (start, _)| start <= y) {
            if end > y {
                return Some(end);
            }
        }
        let square = Square { x: self.x, y };
        while self.leaps.peek().is_some_and(|&Reverse(target)| target < square) {
            self.leaps.pop();
        }
        let is_leapt_to = self.leaps.peek() == Some(&Reverse(square));
        if is_leapt_to
            || (!self.residues.is_empty() && self.residues.contains(&(y % self.plan.period)))
        {
            return Some(y + 1);
        }
        self.wedges.iter().find_map(|wedge| wedge.exit(self.x, y))
    }
}

impl Attacking for Attacks {
    fn next_column(&mut self) -> Result<()> {
        self.x += 1;
        for lines in &mut self.lines {
            lines.next_column(&mut self.meter)?;
        }
        self.residues.clear();
        // In a strip each new position lies below the last, so the last one's cap is the lowest.
        self.ceiling = match self.latest {
            Some(last) if self.x - last.x < self.plan.moves.strip => last.y,
            Some(_) | None => self.plan.height,
        };
        self.age_wedges()
    }

    #[inline]
    fn next_free(&mut self, mut y: i64, taken: Option<&[u64]>) -> Result<Free> {
        while y < self.ceiling {
            // One bit for each of the 64 squares from y up.
            let mut blocked = taken.map_or(0, |taken| window(taken, y as usize));
            let mut next_window = y + 64;
            for lines in &self.lines {
                let attacked = lines.attacked_from(y);
                blocked |= attacked;
                if attacked == u64::MAX {
                    next_window = lines.next_free(y);
                    break;
                }
            }
            if blocked == u64::MAX {
                debug_assert!(next_window >= y + 64);
                y = next_window;
                continue;
            }
            y += i64::from(blocked.trailing_ones());
            match self.exit(y) {
                Some(exit) => y = exit,
                None if y < self.ceiling => return Ok(Free::At(y)),
                None => break,
            }
        }
        Ok(if self.ceiling < self.plan.height { Free::None } else { Free::AboveBoard })
    }

    fn place(&mut self, y: i64) -> Result<()> {
        let position = Square { x: self.x, y };
        debug_assert!(
            self.latest.is_none_or(|latest| latest < position),
            "positions come in order"
        );
        self.latest = Some(position);
        for lines in &mut self.lines[self.bands..] {
            lines.place(y, &mut self.meter)?;
        }
        for wedge in &mut self.wedges {
            self.meter.make_room(&mut wedge.young, 1)?;
            wedge.young.push_back(position);
        }
        self.meter.make_room(&mut self.leaps, self.plan.moves.leaps.len())?;
        for leap in &self.plan.moves.leaps {
            self.leaps.push(Reverse(Square { x: self.x + leap.i, y: y + leap.j }));
        }
        let period = self.plan.period;
        if period > 1 {
            self.count_entries(self.plan.residues_each)?;
            for &stride in &self.plan.strides {
                self.residues.extend((y % stride..period).step_by(stride as usize));
            }
        }
        let is_column_finished = period == 1 || self.residues.len() as i64 == period;
        if is_column_finished {
            self.ceiling = 0;
        }
        Ok(())
    }
}
