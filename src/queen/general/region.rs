//! The attacks by steps that lie on no line.

use super::column::after;
use super::plan::RegionPlan;
use super::steps::Anchor;
use super::targets::{Search, Targets};
use super::wedges::{Attacker, Staircase, attacker};
use crate::Result;
use crate::budget::Meter;
use crate::condition::FOREVER;
use crate::queen::{Square, Step};

/// So many recent attackers are tried before the tree is searched.
const REMEMBERED: usize = 4;

pub(super) struct Region {
    /// For each y modulo the period: this column's squares of that residue are wins below here.
    cleared: Vec<i64>,
    /// The latest first.
    recent: Vec<Square>,
    /// In some games the farthest attacker clears most, and in others the nearest. So they
    /// alternate.
    farthest_first: bool,
    found: Vec<Square>,
    staircases: Vec<Staircase>,
    /// How many nodes of the tree its searches have visited.
    pub visited: u64,
}

impl Region {
    pub fn new(plan: &RegionPlan, meter: &mut Meter) -> Result<Region> {
        let (mut recent, cleared) = (Vec::new(), meter.filled(0, plan.period as usize)?);
        meter.make_room(&mut recent, REMEMBERED)?;
        let mut staircases = Vec::new();
        for &wedge in &plan.wedges {
            let staircase = Staircase::new(wedge, meter)?;
            meter.push(&mut staircases, staircase)?;
        }
        let found = Vec::new();
        Ok(Region { cleared, recent, farthest_first: false, found, staircases, visited: 0 })
    }

    pub fn add(&mut self, target: Square, meter: &mut Meter) -> Result<()> {
        self.staircases.iter_mut().try_for_each(|staircase| staircase.add(target, meter))
    }

    pub fn next_column(&mut self) {
        self.cleared.fill(0);
    }

    /// The first square from `y` up that is not known to be a win, or `i64::MAX` if all are.
    pub fn next_uncleared(&self, y: i64) -> i64 {
        let period = self.cleared.len() as i64;
        let mut lowest = i64::MAX;
        for y in y..y + period {
            let end = self.cleared[(y % period) as usize];
            if end <= y {
                return y;
            }
            lowest = lowest.min(end);
        }
        lowest
    }

    /// The weight of the region's moves from a square to the targets, or at least the quorum.
    pub fn weigh(
        &mut self,
        from: Square,
        plan: &RegionPlan,
        quorum: u32,
        targets: &Targets,
        meter: &mut Meter,
    ) -> Result<u64> {
        let wanted = quorum.div_ceil(plan.weight) as usize;
        let search = Search {
            from,
            condition: &plan.condition,
            farthest_first: self.farthest_first,
            wanted,
        };
        self.found.clear();
        meter.make_room(&mut self.found, wanted.min(targets.count()))?;
        match attacker(&self.staircases, &search)? {
            Attacker::None if !self.staircases.is_empty() => return Ok(0),
            Attacker::At(target) if wanted == 1 => self.found.push(target),
            _ if wanted == 1 && self.recall(&search)? => {}
            _ => {
                self.farthest_first = !self.farthest_first;
                self.visited += targets.search(&search, &mut self.found)?;
            }
        }
        if self.found.len() == wanted {
            self.remember(self.found[0]);
            self.clear_upwards(from, plan)?;
        }
        Ok(self.found.len() as u64 * u64::from(plan.weight))
    }

    /// Whether a recent attacker attacks again.
    fn recall(&mut self, search: &Search) -> Result<bool> {
        for &to in &self.recent {
            if search.reaches(to)? {
                self.found.push(to);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn remember(&mut self, attacker: Square) {
        self.recent.retain(|&other| other != attacker);
        self.recent.truncate(REMEMBERED - 1);
        self.recent.insert(0, attacker);
    }

    /// Notes how far up the column all the attackers that were found go on attacking.
    fn clear_upwards(&mut self, from: Square, plan: &RegionPlan) -> Result<()> {
        let mut length = FOREVER;
        for &to in &self.found {
            let path = Anchor::Target(to).path(from.step_to(to), Step { i: 0, j: plan.period });
            length = plan.condition.run(&path, length)?.length;
        }
        self.cleared[(from.y % plan.period) as usize] = after(from.y, length, plan.period);
        Ok(())
    }
}
