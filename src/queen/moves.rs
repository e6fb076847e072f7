//! A rule set reduced to a few shapes, so that the choice of solver does not depend on spelling.

use super::Step;
use crate::rules::StepSet;
use crate::sequence::MexPairs;
use itertools::{Itertools, iproduct};

/// The steps with max(i, j) < s · min(i, j) + t. With s = 1 it is a band of diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wedge {
    pub s: i64,
    pub t: i64,
}

/// Whatever grants a closed form, a recurrence or a symmetry names every field, so that a new field
/// stops the build until each has decided.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    /// Steps with min(i, j) < strip. It is at least 1 when there is a wedge.
    pub strip: i64,
    pub wedges: Vec<Wedge>,
    pub rays: Vec<Step>,
    pub leaps: Vec<Step>,
    pub misere: bool,
}

#[inline]
fn is_multiple(step: Step, of: Step) -> bool {
    let wide = i128::from;
    let is_parallel = wide(step.i) * wide(of.j) == wide(step.j) * wide(of.i);
    is_parallel && step.i.max(step.j) % of.i.max(of.j) == 0
}

impl Moves {
    /// For normal play, and sets with no negative amount.
    pub fn new(sets: &[StepSet]) -> Moves {
        let mut moves = Moves::default();
        for &set in sets {
            match set {
                StepSet::Strip(width) => moves.strip = moves.strip.max(width),
                StepSet::Wedge { s, t } => moves.add_wedge(s, t),
                StepSet::Ray { i, j } => moves.rays.push(Step { i, j }),
                StepSet::Leap { i, j } => moves.leaps.push(Step { i, j }),
            }
        }
        moves.simplify();
        moves
    }

    fn add_wedge(&mut self, s: i64, t: i64) {
        self.strip = self.strip.max(1);
        self.wedges.push(Wedge { s, t });
    }

    /// Drops each shape that another one covers.
    fn simplify(&mut self) {
        if self.rays.contains(&Step { i: 0, j: 1 }) && self.rays.contains(&Step { i: 1, j: 0 }) {
            self.strip = self.strip.max(1);
        }
        if self.strip > 0 && self.rays.contains(&Step { i: 1, j: 1 }) {
            self.add_wedge(1, 1);
        }
        for wedge in std::mem::take(&mut self.wedges).into_iter().sorted().rev() {
            if self.wedges.iter().all(|steeper| steeper.t < wedge.t) {
                self.wedges.push(wedge);
            }
        }
        for ray in std::mem::take(&mut self.rays).into_iter().sorted() {
            if !self.covers_ray(ray) {
                self.rays.push(ray);
            }
        }
        for leap in std::mem::take(&mut self.leaps) {
            if !self.covers(leap) {
                self.leaps.push(leap);
            }
        }
    }

    #[inline]
    pub fn covers(&self, step: Step) -> bool {
        let (small, large) = (step.i.min(step.j), step.i.max(step.j));
        small < self.strip
            || self.wedges.iter().any(|&Wedge { s, t }| large - t < s.saturating_mul(small))
            || self.rays.iter().any(|&ray| is_multiple(step, ray))
            || self.leaps.contains(&step)
    }

    /// A large prime multiple of the ray escapes every shape that does not hold the whole ray.
    fn covers_ray(&self, ray: Step) -> bool {
        let (small, large) = (ray.i.min(ray.j), ray.i.max(ray.j));
        (small == 0 && self.strip > 0)
            || self.wedges.iter().any(|wedge| large <= wedge.s * small)
            || self.rays.iter().any(|&other| is_multiple(ray, other))
    }

    pub fn is_symmetric(&self) -> bool {
        // Strips, wedges and misère play treat both piles alike.
        let Moves { strip: _, wedges: _, rays, leaps, misere: _ } = self;
        rays.iter().all(|ray| self.covers_ray(ray.mirrored()))
            && leaps.iter().all(|leap| self.covers(leap.mirrored()))
    }

    pub fn mirrored(&self) -> Moves {
        let Moves { strip, wedges, rays, leaps, misere } = self;
        let flip = |steps: &[Step]| steps.iter().copied().map(Step::mirrored).collect();
        Moves {
            strip: *strip,
            wedges: wedges.clone(),
            rays: flip(rays),
            leaps: flip(leaps),
            misere: *misere,
        }
    }

    /// The same game on a board of this size, with no shape larger than the board.
    pub fn within(&self, width: i64, height: i64) -> Moves {
        let longest = width.max(height);
        let fitting = |steps: &[Step]| {
            steps.iter().copied().filter(|step| step.i < width && step.j < height).collect()
        };
        Moves {
            strip: self.strip.min(longest),
            wedges: self
                .wedges
                .iter()
                .map(|w| Wedge { s: w.s.min(longest), t: w.t.min(longest) })
                .collect(),
            rays: fitting(&self.rays),
            leaps: fitting(&self.leaps),
            misere: self.misere,
        }
    }

    /// The wedge and the strip of rules that have nothing else, in normal play.
    fn sole_wedge(&self) -> Option<(Wedge, i64)> {
        let Moves { strip, wedges, rays, leaps, misere } = self;
        let ([wedge], [], [], false) = (&wedges[..], &rays[..], &leaps[..], misere) else {
            return None;
        };
        Some((*wedge, *strip))
    }

    /// The a of rules that are `wythoff:a` apart from leaps and misère play.
    pub fn width_beside_leaps(&self) -> Option<i64> {
        let Moves { strip, wedges, rays, leaps: _, misere: _ } = self;
        let (1, [Wedge { s: 1, t }], []) = (*strip, &wedges[..], &rays[..]) else { return None };
        Some(*t)
    }

    pub fn wythoff_width(&self) -> Option<i64> {
        let (Wedge { s: 1, t }, 1) = self.sole_wedge()? else { return None };
        Some(t)
    }

    /// The recurrence of Fraenkel or Gurvich that lists the P-positions, where one is proved.
    pub fn recurrence(&self) -> Option<MexPairs> {
        match self.sole_wedge()? {
            (Wedge { s, t }, 1) => MexPairs::new(s, t).ok(),
            (Wedge { s: 1, t }, b) => MexPairs::gurvich(t, b).ok(),
            (Wedge { .. }, _) => None,
        }
    }

    /// The k of each endless family of moves (0, k), (0, 2k), ….
    pub fn vertical_strides(&self) -> Vec<i64> {
        let rays = self.rays.iter().filter(|ray| ray.i == 0).map(|ray| ray.j);
        rays.chain((self.strip > 0).then_some(1)).collect()
    }

    /// The least y of a column that can be a P-position. Below it misère play wins, for want of a
    /// move.
    pub fn lowest_pink(&self, x: i64) -> i64 {
        if !self.misere {
            return 0;
        }
        let fitting =
            self.rays.iter().chain(&self.leaps).filter(|step| step.i <= x).map(|step| step.j);
        fitting.chain((self.strip > 0).then_some(i64::from(x == 0))).min().unwrap_or(i64::MAX)
    }

    /// Visits every step up to `largest`, some of them more than once.
    pub fn for_each_step(&self, largest: Step, mut visit: impl FnMut(Step)) {
        let across = iproduct!(0..self.strip.min(largest.i + 1), 0..=largest.j).skip(1);
        let along = iproduct!(0..self.strip.min(largest.j + 1), self.strip..=largest.i)
            .map(|(j, i)| (i, j));
        across.chain(along).for_each(|(i, j)| visit(Step { i, j }));
        for &Wedge { s, t } in &self.wedges {
            for i in 1..=largest.i {
                let lowest = ((i - t).div_euclid(s) + 1).max(1);
                (lowest..s.saturating_mul(i).saturating_add(t).min(largest.j + 1))
                    .for_each(|j| visit(Step { i, j }));
            }
        }
        let fits = |step: &Step| step.i <= largest.i && step.j <= largest.j;
        for ray in &self.rays {
            (1..)
                .map(|times| Step { i: times * ray.i, j: times * ray.j })
                .take_while(fits)
                .for_each(&mut visit);
        }
        self.leaps.iter().copied().filter(fits).for_each(visit);
    }
}
