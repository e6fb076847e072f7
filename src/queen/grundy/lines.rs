//! A rule set as the sets of lines that the tiled solver keeps.
//!
//! A ray is one more direction of lines. A wedge is larger than any line, but it holds the whole
//! wedge of the square one step down the diagonal. So the diagonal's set keeps the wedge's values,
//! and at each square it takes in the two edges by which the wedge has grown.

use super::tiling::TILE;
use crate::queen::Step;
use crate::queen::grid::Layout;
use crate::queen::moves::{Moves, Wedge};
use num_integer::Integer;

pub(super) const MOST_RAYS: usize = 6;
/// A direction (p, q) has p + q sets for each row. Past so many in all, they no longer fit the
/// cache.
const MOST_SETS_PER_ROW: usize = 48;
/// A ray that has at most so many steps on the board is taken as leaps.
const LONGEST_LEAPING_RAY: i64 = 16;

/// The lines of direction (run, rise), both at least 1.
pub(super) struct Slant {
    pub run: usize,
    pub rise: usize,
    /// From any square, its line offers these steps plus every multiple of the direction.
    pub first_steps: Vec<(usize, usize)>,
}

pub(super) struct Directions {
    /// The queen has so many diagonals on each side, her own included.
    pub band: usize,
    /// The rays, and then the edges of the wedges.
    pub slants: Vec<Slant>,
    pub ray_count: usize,
    pub leaps: Vec<(usize, usize)>,
    pub misere: bool,
}

impl Slant {
    pub fn mirrors(&self, other: &Slant) -> bool {
        let mirrored_steps = other.first_steps.iter().map(|&(i, j)| (j, i));
        (self.run, self.rise) == (other.rise, other.run)
            && self.first_steps.iter().copied().eq(mirrored_steps)
    }

    /// The number of the line through the lowest square of a tile's column. Each square up adds
    /// `run`.
    pub fn line_in_tile(&self, x: usize, left: usize) -> usize {
        // With a common factor, so many lines take turns along one straight line of the board.
        let common = self.run.gcd(&self.rise);
        self.rise * (TILE - (x - left)) + x / (self.run / common) % common
    }
}

impl Directions {
    /// `None` unless the rules hold `nim`, no wider strip, and few enough lines.
    pub fn of(moves: &Moves, layout: Layout) -> Option<Directions> {
        let Moves { strip: 1, wedges, rays, leaps, misere } = moves else { return None };
        let parts = |step: &Step| (step.i as usize, step.j as usize);
        let (mut leaps, mut slants) = (Vec::from_iter(leaps.iter().map(parts)), Vec::new());
        // `nim` holds every ray that runs straight left or down.
        for ray in rays.iter().filter(|ray| ray.i > 0 && ray.j > 0) {
            let (run, rise) = parts(ray);
            let steps = (layout.lines as i64 / ray.i).min(layout.length as i64 / ray.j);
            if steps <= LONGEST_LEAPING_RAY && run + rise > MOST_SETS_PER_ROW / MOST_RAYS {
                leaps.extend((1..=steps as usize).map(|times| (times * run, times * rise)));
            } else {
                slants.push(Slant { run, rise, first_steps: vec![(run, rise)] });
            }
        }
        let ray_count = slants.len();
        for &Wedge { s, t } in wedges.iter().filter(|wedge| wedge.s > 1) {
            let (s, t) = (s as usize, t as usize);
            if s >= MOST_SETS_PER_ROW {
                return None;
            }
            // The wedge one step down the diagonal ends s − 1 squares lower in each column.
            slants.push(Slant {
                run: 1,
                rise: s,
                first_steps: (t + 1..t + s).map(|j| (1, j)).collect(),
            });
            slants.push(Slant {
                run: s,
                rise: 1,
                first_steps: (t + 1..t + s).map(|i| (i, 1)).collect(),
            });
        }
        let band = wedges.iter().map(|wedge| wedge.t as usize).max().unwrap_or(0);
        let sets_per_row: usize = slants.iter().map(|slant| slant.run + slant.rise).sum();
        let is_small = ray_count <= MOST_RAYS && sets_per_row <= MOST_SETS_PER_ROW;
        is_small.then_some(Directions { band, slants, ray_count, leaps, misere: *misere })
    }

    /// The steps of the rays, the diagonal first, if the queen has no other move beyond `nim`.
    pub fn only_rays(&self) -> Option<Vec<(usize, usize)>> {
        let Directions { band, slants, ray_count, leaps, misere } = self;
        if *band > 1 || slants.len() > *ray_count || !leaps.is_empty() || *misere {
            return None;
        }
        let diagonal = (*band == 1).then_some((1, 1));
        Some(diagonal.into_iter().chain(slants.iter().map(|ray| (ray.run, ray.rise))).collect())
    }
}
