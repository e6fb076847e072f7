//! A rule set reduced to a few shapes, so that the choice of solver does not depend on spelling.

use super::term::Term;
use super::{Square, Step};
use crate::sequence::MexPairs;
use itertools::{Itertools, iproduct};

/// The steps with max(i, j) < s · min(i, j) + t. With s = 1 it is a band of diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wedge {
    pub s: i64,
    pub t: i64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    /// Steps with min(i, j) < strip. It is at least 1 when there is a wedge.
    pub strip: i64,
    pub wedges: Vec<Wedge>,
    pub rays: Vec<Step>,
    pub leaps: Vec<Step>,
    pub misere: bool,
}

fn mirrored(step: Step) -> Step {
    Step { i: step.j, j: step.i }
}

fn is_multiple(step: Step, of: Step) -> bool {
    Term::Ray(of).allows(step.i, step.j)
}

impl Moves {
    pub fn new(terms: &[Term]) -> Moves {
        let mut moves = Moves::default();
        for &term in terms {
            let both_ways = |i, j| [Step { i, j }, Step { i: j, j: i }];
            match term {
                Term::Nim => moves.strip = moves.strip.max(1),
                Term::Wythoff { a } => moves.add_wedge(1, a),
                Term::St { s, t } => moves.add_wedge(s, t),
                Term::Gurvich { a, b } => {
                    moves.strip = moves.strip.max(b);
                    moves.add_wedge(1, a);
                }
                Term::Connell { k } => {
                    moves.rays.extend(both_ways(0, k).into_iter().chain([Step { i: 1, j: 1 }]))
                }
                Term::Leap(step) => moves.leaps.push(step),
                Term::Ray(step) => moves.rays.push(step),
                Term::Maharaja => {
                    moves.add_wedge(1, 1);
                    moves.leaps.extend(both_ways(1, 2));
                }
                Term::Gdwn { p, q } => {
                    moves.add_wedge(1, 1);
                    moves.rays.extend(both_ways(p, q));
                }
                Term::Misere => moves.misere = true,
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

    fn covers(&self, step: Step) -> bool {
        step.i.min(step.j) < self.strip
            || self.wedges.iter().any(|&Wedge { s, t }| Term::St { s, t }.allows(step.i, step.j))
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
        self.rays.iter().all(|&ray| self.covers_ray(mirrored(ray)))
            && self.leaps.iter().all(|&leap| self.covers(mirrored(leap)))
    }

    pub fn mirrored(&self) -> Moves {
        let flip = |steps: &[Step]| steps.iter().copied().map(mirrored).collect();
        Moves { rays: flip(&self.rays), leaps: flip(&self.leaps), ..self.clone() }
    }

    /// The same game on a board of this size, with no shape larger than the board.
    pub fn within(&self, width: i64, height: i64) -> Moves {
        let longest = width.max(height);
        let fitting =
            |steps: &[Step]| steps.iter().copied().filter(|step| step.i < width && step.j < height).collect();
        Moves {
            strip: self.strip.min(longest),
            wedges: self.wedges.iter().map(|w| Wedge { s: w.s.min(longest), t: w.t.min(longest) }).collect(),
            rays: fitting(&self.rays),
            leaps: fitting(&self.leaps),
            misere: self.misere,
        }
    }

    /// The one wedge of rules that have nothing else but a strip, in normal play.
    fn sole_wedge(&self) -> Option<Wedge> {
        let is_plain = !self.misere && self.rays.is_empty() && self.leaps.is_empty();
        self.wedges.iter().copied().exactly_one().ok().filter(|_| is_plain)
    }

    pub fn wythoff_width(&self) -> Option<i64> {
        self.sole_wedge().filter(|wedge| wedge.s == 1 && self.strip == 1).map(|wedge| wedge.t)
    }

    /// The recurrence of Fraenkel or Gurvich that lists the P-positions, where one is proved.
    pub fn recurrence(&self) -> Option<MexPairs> {
        match (self.sole_wedge()?, self.strip) {
            (Wedge { s, t }, 1) => MexPairs::new(s, t).ok(),
            (Wedge { s: 1, t }, b) => MexPairs::gurvich(t, b).ok(),
            _ => None,
        }
    }

    /// The k of each endless family of moves (0, k), (0, 2k), ….
    pub fn vertical_strides(&self) -> Vec<i64> {
        let rays = self.rays.iter().filter(|ray| ray.i == 0).map(|ray| ray.j);
        rays.chain((self.strip > 0).then_some(1)).collect()
    }

    /// Whether misère play makes this square a win because it has no move.
    pub fn is_won_ending(&self, Square { x, y }: Square) -> bool {
        self.misere
            && (self.strip == 0 || (x, y) == (0, 0))
            && !self.rays.iter().chain(&self.leaps).any(|step| step.i <= x && step.j <= y)
    }

    /// Visits every step up to `largest`, some of them more than once.
    pub fn for_each_step(&self, largest: Step, mut visit: impl FnMut(Step)) {
        let across = iproduct!(0..self.strip.min(largest.i + 1), 0..=largest.j).skip(1);
        let along = iproduct!(0..self.strip.min(largest.j + 1), self.strip..=largest.i).map(|(j, i)| (i, j));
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

    /// About how far the P-positions climb with each column, for estimates of memory.
    pub fn steepness(&self) -> u128 {
        let wedges: i64 = self.wedges.iter().map(|wedge| 2 * wedge.s + 2 * wedge.t).sum();
        let stride = self.vertical_strides().into_iter().min().unwrap_or(1);
        (2 * self.strip + wedges + (self.rays.len() + self.leaps.len() + 1) as i64) as u128 * stride as u128
    }

    /// The bytes that the attack lines of one sweep over such a board can take.
    pub fn line_bytes(&self, width: u128, height: u128) -> u128 {
        let (width, height) = (width.min(1 << 56), height.min(1 << 56));
        let for_ray = |ray: &Step| match ray.i as u128 {
            0 => 0,
            classes if classes >= width => width * 512,
            classes => classes * height + ray.j as u128 * width,
        };
        let bits = 2 * (width + height) + self.rays.iter().map(for_ray).sum::<u128>();
        bits / 2 + width * 16
    }
}
