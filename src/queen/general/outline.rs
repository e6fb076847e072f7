//! Finds, from a condition's structure, the straight lines on which its steps (i, j) lie.
//!
//! The lines may hold more steps than the condition allows, since each is guarded by the condition
//! afterwards. So whatever is not understood here is taken as true, which costs only time.

use crate::condition::{Comparison, Condition, Inequality, Number, Operator, Relation};
use crate::queen::Step;
use crate::rules::names::{I, J, X, Y};
use itertools::iproduct;
use num_integer::Integer;
use std::collections::BTreeMap;

/// Each P-position sends a beam along each line. Past this many, searching a region is cheaper.
pub(super) const MOST_LINES: i64 = 4096;
/// The lines of a direction (p, q) take p + q bits for each row, so steeper ones form a region.
const LARGEST_DIRECTION: i64 = 1024;
/// A condition is followed through at most so many alternatives at once.
const MOST_POLYGONS: usize = 64;
/// Past so many wedges, their staircases cost more than a search.
const MOST_WEDGES: usize = 16;
/// No board reaches a line this far out, and sums of such offsets cannot overflow.
const FARTHEST: i64 = 1 << 48;

/// The parallel lines q·i − p·j = c of direction (p, q), for c from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bundle {
    /// Its two parts have no common factor.
    pub direction: Step,
    first: i64,
    last: i64,
}

/// A bound on q·i − p·j, for the direction (p, q).
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub direction: Step,
    pub bound: i64,
}

/// The steps that are at most the bound of the lower edge, and at least that of the upper one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wedge {
    pub lower: Edge,
    pub upper: Edge,
}

/// The steps with bounds on q·i − p·j for some directions (p, q).
#[derive(Clone)]
struct Polygon(BTreeMap<Step, (i64, i64)>);

const ACROSS: Step = Step { i: 1, j: 0 };
const DOWN: Step = Step { i: 0, j: 1 };

impl Bundle {
    pub fn count(&self) -> i64 {
        self.last - self.first + 1
    }

    /// The first step of each line, but never (0, 0).
    pub fn first_steps(&self) -> impl Iterator<Item = Step> {
        let Step { i: p, j: q } = self.direction;
        let bezout = q.extended_gcd(&p);
        (self.first..=self.last).map(move |c| {
            if c == 0 {
                return Step { i: p, j: q };
            }
            // This is one whole point of the line. It is then moved to the first with i, j ≥ 0.
            let (i, j) = (c * bezout.x, -c * bezout.y);
            let back = [(i, p), (j, q)]
                .into_iter()
                .filter(|part| part.1 > 0)
                .map(|(at, by)| at.div_euclid(by));
            let back = back.min().unwrap_or(0);
            Step { i: i - back * p, j: j - back * q }
        })
    }

    /// The condition that a step lies on one of these lines.
    pub fn condition(&self) -> Condition {
        let times = |factor, variable| {
            Number::operation(
                Operator::Multiply,
                Number::Constant(factor),
                Number::Variable(variable),
            )
        };
        let offset = Number::operation(
            Operator::Subtract,
            times(self.direction.j, I),
            times(self.direction.i, J),
        );
        let bound = |relation, end| Comparison {
            left: offset.clone(),
            relation,
            right: Number::Constant(end),
        };
        Condition::all([
            bound(Relation::AtLeast, self.first).into(),
            bound(Relation::AtMost, self.last).into(),
        ])
    }
}

impl Polygon {
    /// All steps: i ≥ 0 and −j ≤ 0.
    fn whole() -> Polygon {
        Polygon([(DOWN, (0, i64::MAX)), (ACROSS, (i64::MIN, 0))].into())
    }

    fn bound(&mut self, direction: Step, low: i64, high: i64) {
        let ends = self.0.entry(direction).or_insert((i64::MIN, i64::MAX));
        *ends = (ends.0.max(low), ends.1.min(high));
    }

    /// Applies a·i + b·j + c ≥ 0, if that is all that the inequality speaks of.
    fn cut(&mut self, Inequality(form): &Inequality) {
        let (a, b, c) = (form.factor(I.place), form.factor(J.place), form.constant);
        let is_about_step = form.factors.keys().all(|&place| place == I.place || place == J.place);
        if !is_about_step || [a, b, c].iter().any(|part| !(-FARTHEST..=FARTHEST).contains(part)) {
            return;
        }
        if a <= 0 && b <= 0 {
            if c < 0 {
                self.bound(DOWN, 0, -1);
            }
            if a < 0 {
                self.bound(DOWN, 0, c.div_euclid(-a));
            }
            if b < 0 {
                self.bound(ACROSS, -c.div_euclid(-b), 0);
            }
            return;
        }
        let common = a.gcd(&b);
        let (direction, slack) =
            (Step { i: b.abs() / common, j: a.abs() / common }, c.div_euclid(common));
        if a > 0 && b <= 0 {
            self.bound(direction, -slack, i64::MAX);
        } else if a <= 0 {
            self.bound(direction, i64::MIN, slack);
        }
    }

    fn meet(&self, other: &Polygon) -> Polygon {
        let mut both = self.clone();
        other.0.iter().for_each(|(&direction, &(low, high))| both.bound(direction, low, high));
        both
    }

    fn is_empty(&self) -> bool {
        self.0.values().any(|(low, high)| low > high)
    }

    /// The narrowest wedge around the polygon, unless that is as wide as the board.
    fn wedge(&self) -> Option<Wedge> {
        let by_slope = |one: &Edge, other: &Edge| {
            let rise = |a: Step, b: Step| i128::from(a.j) * i128::from(b.i);
            rise(one.direction, other.direction).cmp(&rise(other.direction, one.direction))
        };
        let lower = self.0.iter().map(|(&direction, ends)| Edge { direction, bound: ends.1 });
        let upper = self.0.iter().map(|(&direction, ends)| Edge { direction, bound: ends.0 });
        let lower = lower.filter(|edge| edge.bound < i64::MAX).max_by(by_slope)?;
        let upper = upper.filter(|edge| edge.bound > i64::MIN).min_by(by_slope)?;
        (lower.direction != ACROSS || upper.direction != DOWN).then_some(Wedge { lower, upper })
    }

    /// The fewest parallel lines that hold the polygon.
    fn bundle(&self) -> Option<Bundle> {
        let is_usable = |direction: &Step, first: i64, last: i64| {
            last.saturating_sub(first) < MOST_LINES
                && direction.i.max(direction.j) <= LARGEST_DIRECTION
        };
        let usable = self.0.iter().filter(|(direction, ends)| is_usable(direction, ends.0, ends.1));
        let bundles = usable.map(|(&direction, &(first, last))| Bundle { direction, first, last });
        bundles.min_by_key(|bundle| (bundle.count(), bundle.direction.j))
    }
}

/// Polygons that hold every step on which the condition can have this answer.
fn polygons(condition: &Condition, answer: bool) -> Vec<Polygon> {
    let join = |needs_all: bool, parts: Vec<Vec<Polygon>>| {
        if needs_all { meet(parts) } else { parts.concat() }
    };
    match condition {
        Condition::Chain(links) => {
            join(answer, links.iter().map(|link| of_comparison(link, answer)).collect())
        }
        Condition::Not(inner) => polygons(inner, !answer),
        Condition::All(parts) => {
            join(answer, parts.iter().map(|part| polygons(part, answer)).collect())
        }
        Condition::Any(parts) => {
            join(!answer, parts.iter().map(|part| polygons(part, answer)).collect())
        }
    }
}

fn of_comparison(comparison: &Comparison, answer: bool) -> Vec<Polygon> {
    let systems = comparison.systems(answer).filter(|_| !comparison.speaks_only_of(&[X, Y]));
    let mut polygons = Vec::new();
    for system in systems.unwrap_or_else(|| vec![Vec::new()]) {
        let mut polygon = Polygon::whole();
        system.iter().for_each(|inequality| polygon.cut(inequality));
        polygons.push(polygon);
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}

fn meet(mut parts: Vec<Vec<Polygon>>) -> Vec<Polygon> {
    // Parts that lie on lines go first, since later parts may have to be left out.
    parts.sort_by_key(|part| part.iter().any(|polygon| polygon.bundle().is_none()));
    let mut common = vec![Polygon::whole()];
    for part in parts {
        if common.len() == 1 || common.len() * part.len() <= MOST_POLYGONS {
            let both = iproduct!(&common, &part).map(|(one, other)| one.meet(other));
            common = both.filter(|polygon| !polygon.is_empty()).collect();
        }
    }
    common
}

/// A few wedges that hold every step that the condition allows, if there are such.
pub(super) fn wedges(condition: &Condition) -> Option<Vec<Wedge>> {
    let mut wedges = Vec::new();
    for polygon in polygons(condition, true) {
        let wedge = polygon.wedge()?;
        if !wedges.contains(&wedge) {
            wedges.push(wedge);
        }
    }
    (wedges.len() <= MOST_WEDGES).then_some(wedges)
}

/// Every step that the condition allows lies in one of the bundles, or is allowed by the rest. The
/// rest allows nothing that the condition does not.
pub(super) fn split(condition: &Condition) -> (Vec<Bundle>, Condition) {
    let (mut bundles, rest) = split_parts(condition);
    bundles.sort();
    bundles.dedup_by(|next, kept| {
        let touches = next.direction == kept.direction && next.first <= kept.last + 1;
        if touches {
            kept.last = kept.last.max(next.last);
        }
        touches
    });
    let is_too_many = bundles.iter().map(Bundle::count).sum::<i64>() > MOST_LINES;
    if is_too_many { (Vec::new(), condition.clone()) } else { (bundles, rest) }
}

fn split_parts(condition: &Condition) -> (Vec<Bundle>, Condition) {
    if let Some(bundles) = polygons(condition, true).iter().map(Polygon::bundle).collect() {
        return (bundles, Condition::NEVER);
    }
    let split_each = |parts: &[Condition]| -> (Vec<Vec<Bundle>>, Vec<Condition>) {
        parts.iter().map(split_parts).unzip()
    };
    match condition {
        Condition::Chain(_) | Condition::Not(_) => (Vec::new(), condition.clone()),
        Condition::All(parts) => {
            let (bundles, rests) = split_each(parts);
            (bundles.concat(), Condition::all(rests))
        }
        Condition::Any(parts) => {
            let (bundles, rests) = split_each(parts);
            (bundles.concat(), Condition::any(rests))
        }
    }
}
