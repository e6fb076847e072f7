//! The positions with one x and one y, and which of them have a move into the set that is being
//! found.

use super::table::{Row, Steps};
use crate::Result;
use crate::condition::Path;

/// The members of the set that have one first pile, as their second and third piles, by the second.
#[derive(Default)]
pub(super) struct Slab {
    pub members: Vec<(u32, u32)>,
    /// Those with the second pile v end at `ends[v]`. Later columns are still to come.
    pub ends: Vec<usize>,
}

pub(super) struct Column<'a> {
    steps: &'a Steps,
    x: usize,
    pub y: usize,
    /// By z. It is twice as long as the column, so that a lone amount needs no test.
    is_attacked: Vec<bool>,
    /// Each z below this is attacked, or is not listed.
    pub lowest_free: usize,
    pub work: usize,
}

impl Slab {
    fn up_to(&self, v: usize) -> &[(u32, u32)] {
        &self.members[..self.ends.get(v).copied().unwrap_or(self.members.len())]
    }

    fn column(&self, v: usize) -> &[(u32, u32)] {
        let start = v.checked_sub(1).map_or(0, |before| self.up_to(before).len());
        &self.up_to(v)[start..]
    }
}

impl<'a> Column<'a> {
    pub fn new(steps: &'a Steps, x: usize, y: usize) -> Column<'a> {
        let lowest_free = if steps.arena.is_sorted { y } else { 0 };
        Column { steps, x, y, is_attacked: vec![false; 2 * steps.sides[2]], lowest_free, work: 0 }
    }

    pub fn is_attacked(&self, z: usize) -> bool {
        self.is_attacked[z]
    }

    /// Marks the positions with a move into a slab, whose first pile is smaller by i.
    pub fn attack_from_slab(&mut self, i: usize, slab: &Slab) -> Result<()> {
        let (row, y, members) = (&self.steps.rows[i], self.y, slab.up_to(self.y));
        if members.is_empty() || self.lowest_free >= self.steps.sides[2] {
            return Ok(());
        }
        if !row.lone.is_empty() {
            let is_attacked = &mut self.is_attacked[..];
            for &(v, w) in members {
                is_attacked[(w + row.lone[y - v as usize]) as usize] = true;
            }
        }
        // Whichever list is shorter leads the way.
        if row.occupied.len() < members.len() {
            for j in row.occupied.iter().map(|&j| j as usize).take_while(|&j| j <= y) {
                for &(_, w) in slab.column(y - j) {
                    self.attack_by_stretches(row, [i, j], w as usize)?;
                }
            }
        } else {
            for &(v, w) in members {
                self.attack_by_stretches(row, [i, y - v as usize], w as usize)?;
            }
        }
        self.work += members.len();
        self.skip_attacked();
        Ok(())
    }

    /// Marks the positions with a move to the member of this same column whose third pile is w.
    pub fn attack_from_within(&mut self, w: usize) -> Result<()> {
        let row = &self.steps.rows[0];
        if let Some(&k) = row.lone.first() {
            self.is_attacked[w + k as usize] = true;
        }
        self.attack_by_stretches(row, [0, 0], w)?;
        self.skip_attacked();
        Ok(())
    }

    fn skip_attacked(&mut self) {
        let rest = self.is_attacked.get(self.lowest_free..self.steps.sides[2]).unwrap_or_default();
        self.lowest_free += rest.iter().take_while(|&&is_attacked| is_attacked).count();
    }

    #[inline]
    fn attack_by_stretches(&mut self, row: &Row, [i, j]: [usize; 2], w: usize) -> Result<()> {
        for stretch in row.stretches(j) {
            let mut z = self.lowest_free.max(w + stretch.start as usize);
            let end = self.steps.sides[2].min(w + stretch.end as usize);
            if z < end && stretch.is_sure {
                self.is_attacked[z..end].fill(true);
                continue;
            }
            while z < end {
                if self.is_attacked[z] {
                    z += 1;
                    continue;
                }
                let start = [self.x, self.y, z, i, j, z - w].map(|number| number as i64);
                let run = self
                    .steps
                    .legal
                    .run(&Path { start, stride: [0, 0, 1, 0, 0, 1] }, (end - z) as i64)?;
                self.is_attacked[z..][..run.length as usize]
                    .iter_mut()
                    .for_each(|mark| *mark |= run.holds);
                z += run.length as usize;
            }
        }
        Ok(())
    }
}
