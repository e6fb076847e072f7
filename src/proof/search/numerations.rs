//! Picks numerations from the slopes of the P-positions.
//!
//! A set that an automaton reads looks alike when it is scaled by the numeration's growth β. So its
//! beams have slopes that are simple in β, such as β itself or (1 + β)/4.

use super::functions::numeration_of_floor;
use crate::automata::System;
use crate::conjecture::beams;
use crate::proof::layer::Layer;
use crate::sequence::{Pair, Quadratic};
use itertools::{Itertools, iproduct};
use std::iter::repeat_n;
use std::sync::LazyLock;

/// So many points, evenly spread, give the slopes.
const FITTED_POINTS: usize = 4096;
/// The numerations that the slopes suggest, before those that are always tried.
const MOST_SUGGESTED: usize = 3;
/// A slope is tried as (p + qβ + sβ²)/r with q, s and r up to these.
const LARGEST_Q: i64 = 4;
const LARGEST_S: i64 = 2;
const LARGEST_R: i64 = 12;
/// The first factor of a recurrence of order two: with a second factor of 1, and with any other.
const WIDEST_UNIT: usize = 255;
const WIDEST_OTHER: usize = 16;

struct Entry {
    system: System,
    growth: f64,
    /// The degree of the growth as an algebraic number.
    degree: usize,
    /// How unusual it is.
    bits: f64,
}

#[derive(Clone, Copy)]
struct Slope {
    value: f64,
    error: f64,
}

/// (p + qβ + sβ²)/r, and the bits that it takes to say so.
struct Match {
    p: i64,
    q: i64,
    r: i64,
    bits: f64,
}

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let bits = |number: usize| (number as f64).log2();
    let units = (1..=WIDEST_UNIT).map(|a| (System::recurrence(&[a, 1]), 2, bits(a)));
    let others = iproduct!(2..=WIDEST_OTHER, 2..=WIDEST_OTHER).filter(|(a, b)| a >= b);
    let others = others.map(|(a, b)| (System::recurrence(&[a, b]), 2, 1.0 + bits(a) + bits(b)));
    // These grow by the root of z² = az − 1, which no recurrence with positive factors has.
    let image = |zeros: usize| repeat_n(0, zeros).chain([1]).collect_vec();
    let even_units = (4..=WIDEST_OTHER)
        .map(|a| (System::substitution(vec![image(a - 1), image(a - 2)]), 2, bits(a)));
    // The first two grow by the squares of the roots of z³ = z + 1 and z³ = z² + 1. The order of
    // their letters matters: for Gurvich's games, others of the same growth need far more states.
    let cubics = ["0->02;1->0;2->12", "0->0212;1->2;2->0", "1,1,1", "1,0,1", "2,0,1", "2,1,1"]
        .map(|text| (text.parse(), 3, 3.0));
    let entry = |(system, degree, bits): (crate::Result<System>, usize, f64)| {
        let system = system.expect("each of these is a numeration");
        let leaves = system.small_leaves();
        let growth = leaves[leaves.len() - 1][0] as f64 / leaves[leaves.len() - 2][0] as f64;
        Entry { system, growth, degree, bits }
    };
    units.chain(others).chain(even_units).chain(cubics).map(entry).collect()
});

/// The numerations to try, the likeliest first.
pub(super) fn likely<const D: usize>(layer: &Layer, points: &[[i64; D]]) -> Vec<System> {
    let recurrence =
        |factors: &[usize]| System::recurrence(factors).expect("these are numerations");
    if let Some(needed) = layer.radicands().iter().find_map(|roots| numeration_of_floor(roots)) {
        return vec![needed];
    }
    // Under linear rules the P-positions of one pile are mostly periodic, or grow by a factor. Where
    // a move is bounded by two, three or four times the last, they follow a recurrence.
    let of_one_pile: &[&[usize]] = match (layer.game().piles(), D) {
        (1, 1) => &[&[2], &[3], &[1, 1]],
        (1, _) => &[&[1, 1], &[2], &[1, 0, 0, 1], &[1, 0, 1], &[3]],
        _ => &[],
    };
    if !of_one_pile.is_empty() {
        return of_one_pile.iter().map(|factors| recurrence(factors)).collect();
    }
    let last = layer.game().piles() - 1;
    let slopes = if last + 1 == D {
        slopes(points)
    } else {
        let starts = points.iter().filter(|point| point[D - 1] == 0);
        slopes(&starts.map(|point| [point[0], point[last]]).collect_vec())
    };
    let mut suggested: Vec<(f64, &System)> = Vec::new();
    for &slope in &slopes {
        let to_beat = simplest(slope, 0.0, 1)
            .map_or(slope.bits(), |fraction| fraction.bits.min(slope.bits()));
        for entry in CATALOGUE.iter().filter(|entry| entry.bits < to_beat) {
            let bits =
                simplest(slope, entry.growth, entry.degree).map(|found| found.bits + entry.bits);
            suggested.extend(bits.filter(|&bits| bits < to_beat).map(|bits| (bits, &entry.system)));
        }
    }
    suggested.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut usual = vec![recurrence(&[2]), recurrence(&[1, 1])];
    if slopes.iter().any(|slope| slope.value - slope.error > 1.0) {
        usual.reverse();
    }
    if layer.game().piles() == 3 {
        usual.push(recurrence(&[1, 1, 1]));
    }
    let mut systems: Vec<System> = Vec::new();
    for system in
        suggested.into_iter().take(MOST_SUGGESTED).map(|entry| entry.1.clone()).chain(usual)
    {
        if !systems.contains(&system) {
            systems.push(system);
        }
    }
    systems
}

/// The slope of the one beam of these points, if it is a simple irrational in the numeration `a,1`.
pub(in crate::proof) fn exact_slope(points: &[[i64; 2]], a: i64) -> Option<Quadratic> {
    let [slope] = slopes(points)[..] else { return None };
    let growth = Quadratic::wythoff(a).ok()?.affine(1, a - 1, 1);
    let Match { p, q, r, .. } =
        simplest(slope, growth.to_f64(), 2).filter(|found| found.bits < slope.bits())?;
    Some(growth.affine(q, p, r))
}

impl Slope {
    /// How much its known digits say.
    fn bits(self) -> f64 {
        (self.value / self.error).log2()
    }
}

/// The beams above the diagonal, with those below it mirrored. Of more piles, the first and the
/// last count.
fn slopes<const D: usize>(points: &[[i64; D]]) -> Vec<Slope> {
    let spread = points.iter().step_by((points.len() / FITTED_POINTS) | 1);
    let pairs = spread
        .map(|point| Pair { n: 0, x: point[0].min(point[D - 1]), y: point[0].max(point[D - 1]) })
        .sorted_by_key(|pair| pair.y)
        .collect_vec();
    let height = pairs.last().map_or(1, |last| last.y) as f64;
    // A beam need not pass through home, so its slope is no surer than its width allows.
    let error = |slope: f64, stray: f64| 4.0 * slope * (1.0 + stray) / height;
    beams(&pairs)
        .iter()
        .map(|beam| Slope { value: beam.slope, error: error(beam.slope, beam.stray) })
        .collect()
}

/// With a degree of 1 this looks for a fraction, and otherwise for a number that is none.
fn simplest(slope: Slope, growth: f64, degree: usize) -> Option<Match> {
    let up_to = |largest: i64, is_used: bool| if is_used { -largest..=largest } else { 0..=0 };
    let bits = |number: i64| (1.0 + number.abs() as f64).log2();
    let choices =
        iproduct!(up_to(LARGEST_Q, degree >= 2), up_to(LARGEST_S, degree >= 3), 1..=LARGEST_R);
    let matches =
        choices.filter(|&(q, s, _)| degree == 1 || (q, s) != (0, 0)).filter_map(|(q, s, r)| {
            let rest = slope.value * r as f64 - q as f64 * growth - s as f64 * growth * growth;
            let p = rest.round() as i64;
            let is_near = (rest - p as f64).abs() <= slope.error * r as f64;
            is_near.then(|| Match {
                p,
                q,
                r,
                bits: bits(p) + 1.5 * (bits(q) + bits(s) + bits(r - 1)),
            })
        });
    matches.min_by(|a, b| a.bits.total_cmp(&b.bits))
}
