//! What all sweeps of one game on one board share: its lines and regions, each with a weight.
//!
//! A square is a win when the weights of its moves to P-positions reach the quorum. A move that can
//! be forbidden weighs 1, and any other move weighs the whole quorum.

use super::outline::{MOST_LINES, Wedge, wedges};
use super::steps::{Anchor, Line, Overlap, Steps};
use crate::Result;
use crate::condition::{Bounds, Condition, Number, Operator};
use crate::logic;
use crate::queen::{Square, Step};
use crate::rules::Arena;
use itertools::Itertools;
use num_integer::Integer;
use std::ops::Range;
use std::sync::Arc;

/// A line is split into at most so many, one for each residue.
const LONGEST_PERIOD: i64 = 1024;
/// A quotient by more than this stays the same for long enough without a split.
const LARGEST_SPLIT_DIVISOR: i64 = 16;
/// Up to so many residues, a beam is not worth trying whole.
const FEW_RESIDUES: usize = 8;
const UP: Step = Step { i: 0, j: 1 };
const HOME: Square = Square { x: 0, y: 0 };

pub(super) struct WeighedLine {
    pub line: Line,
    pub weight: u32,
    /// The number of the track that its beams run on. A vertical line has none.
    pub track: Option<usize>,
    /// The numbers of the lines that a beam may be split into, once its runs prove short.
    pub residues: Range<u32>,
}

/// The lines that have one stride.
pub(super) struct TrackPlan {
    pub stride: Step,
    /// Whether some of them weigh less than the quorum.
    pub has_light_lines: bool,
}

pub(super) struct RegionPlan {
    pub condition: Condition,
    pub weight: u32,
    /// The condition is followed up a column in strides of this length.
    pub period: i64,
    /// They hold every step of the region. The list is empty if no such wedges are known.
    pub wedges: Vec<Wedge>,
}

pub(in crate::queen) struct Plan {
    pub(super) lines: Vec<WeighedLine>,
    /// The numbers of the lines along which each P-position sends a beam.
    pub(super) first_lines: Vec<u32>,
    pub(super) tracks: Vec<TrackPlan>,
    pub(super) regions: Vec<RegionPlan>,
    /// The stride of every vertical line.
    pub(super) column_period: i64,
    pub(super) quorum: u32,
    /// The top right square of the board.
    pub(super) corner: Square,
    arena: Arena,
    legal: Steps,
    condition: Condition,
    horizon: i64,
}

impl Plan {
    /// For an arena with plain moves.
    pub fn new(arena: &Arena, corner: Square) -> Arc<Plan> {
        let legal = &arena.plain_moves().expect("the rules were lowered so").legal_taking();
        let blockable = &arena.blockable;
        let quorum = u32::try_from(arena.options_to_win).expect("a parameter fits in 32 bits");
        let sure = Condition::all([legal.clone(), blockable.clone().negated()]);
        // A light move must not be counted twice. A heavy one decides the square anyway.
        let parts = [
            (Steps::new(&sure, Overlap::Allowed), quorum),
            (Steps::new(&Condition::all([legal.clone(), blockable.clone()]), Overlap::Excluded), 1),
        ];
        let whole_lines = || {
            parts.iter().flat_map(|(steps, weight)| steps.lines.iter().map(|line| (line, *weight)))
        };
        let longest_period =
            (MOST_LINES / whole_lines().count().max(1) as i64).clamp(1, LONGEST_PERIOD);
        let period_of = |guard: &Condition, stride: Step| period(guard, stride, longest_period);
        let vertical = whole_lines().filter(|(line, _)| line.stride == UP);
        let column_period =
            common_period(vertical.map(|(line, _)| period_of(&line.guard, UP)), longest_period);

        let mut plan = Plan {
            lines: Vec::new(),
            first_lines: Vec::new(),
            tracks: Vec::new(),
            regions: Vec::new(),
            column_period,
            quorum,
            corner,
            arena: arena.clone(),
            legal: Steps::new(legal, Overlap::Allowed),
            condition: legal.clone(),
            horizon: arena.horizon(),
        };
        for (line, weight) in whole_lines() {
            let period =
                if line.stride == UP { column_period } else { period_of(&line.guard, line.stride) };
            plan.add_with_residues(line, period, weight);
        }
        for (Steps { rest, .. }, weight) in parts {
            if rest.is_never() || logic::is_idle(&rest, 2) {
                continue;
            }
            plan.regions.push(RegionPlan {
                period: period(&rest, UP, LONGEST_PERIOD),
                wedges: wedges(&rest).unwrap_or_default(),
                condition: rest,
                weight,
            });
        }
        Arc::new(plan)
    }

    /// Whether the square has a move. The pass is not one.
    pub(super) fn has_move(&self, from: Square) -> Result<bool> {
        self.legal.has_move(from)
    }

    #[inline]
    pub fn is_barred(&self, square: Square, value: usize, has_it_after_pass: bool) -> Result<bool> {
        self.arena.is_barred(value, has_it_after_pass, || self.has_move(square))
    }

    /// How many tries a search makes in vain before it gives up. It grows with the numbers in the
    /// rules, since `end(x + y <= 100000)` changes nothing sooner.
    pub(super) fn patience(&self) -> u64 {
        const LEAST: u64 = 1 << 13;
        const TRIES_PER_SQUARE: u64 = 4;
        const LARGEST_HEEDED: i64 = 1 << 22;
        LEAST + TRIES_PER_SQUARE * self.horizon.min(LARGEST_HEEDED) as u64
    }

    /// Whether a square lies past all numbers in the rules, in a column from which no move goes far
    /// down. A P-position there is followed by others without end.
    pub(super) fn repeats_upwards(&self, Square { x, y }: Square) -> bool {
        const FAR: i64 = 1 << 60;
        let long_moves =
            [Bounds::new(x, x), Bounds::from(FAR), Bounds::new(0, x), Bounds::from(FAR)];
        y > self.horizon && self.condition.throughout(&long_moves) == Some(false)
    }

    /// The largest step that leads to this square from the board.
    #[inline]
    pub(super) fn room(&self, to: Square) -> Step {
        Step { i: self.corner.x - to.x, j: self.corner.y - to.y }
    }

    fn add_with_residues(&mut self, line: &Line, period: i64, weight: u32) {
        let stride = Step { i: period * line.stride.i, j: period * line.stride.j };
        let residues = (0..period).filter_map(|t| Line::new(line.step(t), stride, &line.guard));
        let residues = residues.collect_vec();
        let is_split_at_once = line.stride == UP || residues.len() <= FEW_RESIDUES;
        let first = self.lines.len() as u32;
        residues.into_iter().for_each(|residue| self.add_line(residue, weight, 0..0));
        let end = self.lines.len() as u32;
        if is_split_at_once {
            self.first_lines.extend(first..end);
        } else {
            self.first_lines.push(end);
            self.add_line(line.clone(), weight, first..end);
        }
    }

    fn add_line(&mut self, line: Line, weight: u32, residues: Range<u32>) {
        let track = (line.stride.i > 0).then(|| {
            self.tracks.iter().position(|track| track.stride == line.stride).unwrap_or_else(|| {
                self.tracks.push(TrackPlan { stride: line.stride, has_light_lines: false });
                self.tracks.len() - 1
            })
        });
        if let Some(track) = track {
            self.tracks[track].has_light_lines |= weight < self.quorum;
        }
        self.lines.push(WeighedLine { line, weight, track, residues });
    }
}

/// The least common multiple of as many of the periods as keep it up to `longest`.
fn common_period(periods: impl IntoIterator<Item = i64>, longest: i64) -> i64 {
    let mut common = 1;
    for period in periods {
        if period <= longest && common.lcm(&period) <= longest {
            common = common.lcm(&period);
        }
    }
    common
}

/// So many strides of a beam bring each remainder in the guard back, so that runs become long.
/// Any other number would give the same P-positions, more slowly.
fn period(guard: &Condition, stride: Step, longest: i64) -> i64 {
    let slopes = Anchor::Target(HOME).path(stride, stride).stride;
    let sides = guard
        .comparisons()
        .into_iter()
        .flat_map(|comparison| [&comparison.left, &comparison.right]);
    common_period(sides.map(|side| period_of_number(side, &slopes, longest)), longest)
}

fn period_of_number(number: &Number, slopes: &[i64; 4], longest: i64) -> i64 {
    let of = |number: &Number| period_of_number(number, slopes, longest);
    match number {
        Number::Constant(_) | Number::Variable(_) | Number::Special(..) | Number::If(..) => 1,
        Number::Negative(inner) | Number::Abs(inner) | Number::Root(inner) => of(inner),
        Number::Call(_, arguments) => common_period(arguments.iter().map(of), longest),
        Number::Operation(operator, left, right) => {
            let largest = match operator {
                Operator::Remainder => longest,
                Operator::Divide => LARGEST_SPLIT_DIVISOR,
                Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Power => 0,
            };
            let divisor =
                (largest > 0).then(|| right.linear()?.as_constant()?.checked_abs()).flatten();
            let Some(divisor) = divisor.filter(|divisor| (1..=largest).contains(divisor)) else {
                return common_period([of(left), of(right)], longest);
            };
            let Some(form) = left.linear() else {
                return common_period([divisor * of(left)], longest);
            };
            let slope: i64 =
                (0..).zip(slopes).map(|(place, slope)| form.factor(place) % divisor * slope).sum();
            divisor / divisor.gcd(&slope)
        }
    }
}
