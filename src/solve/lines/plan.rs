//! Takes linear rules for two piles apart into attacks along lines, if they have no others.

use crate::condition::{Condition, Inequality};
use crate::rules::Arena;
use itertools::Itertools;
use num_integer::{ExtendedGcd, Integer};

/// Rules with more parts than this, or with larger numbers, go to another solver.
const MOST_PARTS: usize = 512;
const LARGEST_FACTOR: i64 = 1 << 8;
const LARGEST_CONSTANT: i64 = 1 << 31;
/// Stands for the missing end of a range, and leaves room to add to.
const UNBOUNDED: i64 = 1 << 60;

/// a·p + b·q + c, for two numbers p and q. As a condition, it says that this is 0 or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Affine {
    pub a: i64,
    pub b: i64,
    pub c: i64,
}

/// Which squares can move to a square (u, v).
pub(super) struct Attack {
    /// The conditions on (u, v).
    pub target: Vec<Affine>,
    /// The conditions on the square (x, y) that moves.
    pub source: Vec<Affine>,
    /// The first such square has a total that is so much larger.
    pub delay: i64,
    pub reach: Reach,
}

pub(super) enum Reach {
    /// From then on, all squares on which `normal` has the value that `key` has on (u, v).
    Line { normal: [i64; 2], key: Affine },
    /// Of that total alone, the squares with x − u from the first to the second of these.
    Span([i64; 2]),
}

pub(in crate::solve) struct Plan {
    pub(super) attacks: Vec<Attack>,
    /// Whether x and y are exchanged, so that moves within a total lead to a smaller x.
    pub(super) is_mirrored: bool,
}

impl Affine {
    #[inline]
    pub fn at(self, [p, q]: [i64; 2]) -> i64 {
        self.a * p + self.b * q + self.c
    }

    /// The same condition on whole numbers, in lowest terms.
    fn reduced(self) -> Affine {
        let unit = self.a.gcd(&self.b).max(1);
        Affine { a: self.a / unit, b: self.b / unit, c: self.c.div_euclid(unit) }
    }
}

/// The least and the greatest s for which all conditions hold at `start + s · direction`.
#[inline]
pub(super) fn range_along(conditions: &[Affine], start: [i64; 2], direction: [i64; 2]) -> [i64; 2] {
    let [mut low, mut high] = [-UNBOUNDED, UNBOUNDED];
    for condition in conditions {
        let value = condition.at(start);
        match condition.at(direction) - condition.c {
            0 if value < 0 => return [0, -1],
            0 => {}
            slope @ 1.. => low = low.max(-value.div_euclid(slope)),
            slope => high = high.min(value.div_euclid(-slope)),
        }
    }
    [low, high]
}

/// The inequalities of one part of the rules, by what they speak of.
#[derive(Default)]
struct Part {
    source: Vec<Affine>,
    target: Vec<Affine>,
    step: Vec<Affine>,
    /// The factors of x, y, i and j, and the constant.
    mixed: Vec<[i64; 5]>,
}

impl Plan {
    pub fn new(arena: &Arena) -> Option<Plan> {
        let shape = arena.shape();
        let is_bare = !shape.has_memory && !shape.is_partisan && arena.options_to_win == 1;
        if shape.piles != 2 || !is_bare || arena.is_sorted {
            return None;
        }
        let is_mirrored = match arena.ranking.as_deref()? {
            [] => false,
            [only] if only.is_linear() => only.value(&[1, 0]) < only.value(&[0, 1]),
            _ => return None,
        };
        let mut plan = Plan { attacks: Vec::new(), is_mirrored };
        let takes_only = [Affine { a: 1, b: 0, c: 0 }, Affine { a: 0, b: 1, c: 0 }];
        plan.add(&arena.phases[0].legal_taking(), &takes_only)?;
        plan.add(&arena.phases[0].legal_moving(), &[])?;
        Some(plan)
    }

    fn add(&mut self, moves: &Condition, frame: &[Affine]) -> Option<()> {
        for system in moves.systems(true, MOST_PARTS)? {
            let mut part = Part { step: frame.to_vec(), ..Part::default() };
            for inequality in &system {
                part.add(self.numbers_of(inequality)?);
            }
            part.source = part.source.into_iter().map(Affine::reduced).sorted().dedup().collect();
            for (delay, reach) in part.reaches()? {
                let target = part.target.clone();
                self.attacks.push(Attack { target, source: part.source.clone(), delay, reach });
            }
            (self.attacks.len() <= MOST_PARTS).then_some(())?;
        }
        Some(())
    }

    fn numbers_of(&self, Inequality(form): &Inequality) -> Option<[i64; 5]> {
        let places = if self.is_mirrored { [1, 0, 3, 2] } else { [0, 1, 2, 3] };
        let [x, y, i, j] = places.map(|place| form.factor(place));
        let is_within = |number: &i64, largest: i64| (-largest..=largest).contains(number);
        let is_small = [x, y, i, j].iter().all(|factor| is_within(factor, LARGEST_FACTOR));
        (is_small && is_within(&form.constant, LARGEST_CONSTANT)).then_some([
            x,
            y,
            i,
            j,
            form.constant,
        ])
    }
}

impl Part {
    fn add(&mut self, numbers @ [x, y, i, j, c]: [i64; 5]) {
        if [i, j] == [0, 0] {
            self.source.push(Affine { a: x, b: y, c });
        } else if [x, y] == [0, 0] {
            self.step.push(Affine { a: i, b: j, c }.reduced());
        } else if [x + i, y + j] == [0, 0] {
            self.target.push(Affine { a: x, b: y, c });
        } else {
            self.mixed.push(numbers);
        }
    }

    /// Each reach with its delay. `None` if the part is no union of a few lines.
    fn reaches(&self) -> Option<Vec<(i64, Reach)>> {
        match self.mixed[..] {
            [] => self.reaches_by_steps(),
            // An equation ties the two squares, and every earlier square that fits it is a target.
            [one @ [x, y, i, j, c], other]
                if self.step.is_empty() && one == other.map(|it| -it) =>
            {
                let key = Affine { a: i, b: j, c: -c };
                Some(vec![(0, Reach::Line { normal: [x + i, y + j], key })])
            }
            _ => None,
        }
    }

    /// The steps must lie between two parallels that are close together.
    fn reaches_by_steps(&self) -> Option<Vec<(i64, Reach)>> {
        let mut conditions = self.step.clone();
        conditions.push(Affine { a: 1, b: 1, c: 0 });
        let are_opposite = |(p, q): &(&Affine, &Affine)| [p.a, p.b] == [-q.a, -q.b];
        let bands = conditions.iter().tuple_combinations().filter(are_opposite);
        let (edge, other) = bands.min_by_key(|(p, q)| p.c + q.c)?;
        if edge.c + other.c > MOST_PARTS as i64 {
            return None;
        }
        let mut reaches = Vec::new();
        for level in -edge.c..=other.c {
            add_parallel(&conditions, Affine { c: level, ..*edge }, &mut reaches)?;
        }
        Some(reaches)
    }
}

/// Adds the steps with a·i + b·j = c for which all conditions hold.
fn add_parallel(
    conditions: &[Affine],
    line: Affine,
    reaches: &mut Vec<(i64, Reach)>,
) -> Option<()> {
    let Affine { a, b, c } = line;
    let ExtendedGcd { gcd, x, y } = a.extended_gcd(&b);
    let start = [x * c / gcd, y * c / gcd];
    // The total rises along this direction, or else stays while i rises.
    let direction = if (b - a, b) > (0, 0) { [b, -a] } else { [-b, a] };
    let [first, last] = range_along(conditions, start, direction);
    let step = |s: i64| [start[0] + s * direction[0], start[1] + s * direction[1]];
    let total = |s: i64| step(s).iter().sum::<i64>();
    if first > last {
        return Some(());
    }
    if a == b {
        reaches.push((total(0), Reach::Span([start[0] + first, start[0] + last])));
    } else if last == UNBOUNDED {
        reaches.push((total(first), Reach::Line { normal: [a, b], key: line }));
    } else {
        (last - first + (reaches.len() as i64) < MOST_PARTS as i64).then_some(())?;
        reaches.extend((first..=last).map(|s| (total(s), Reach::Span([step(s)[0]; 2]))));
    }
    Some(())
}
