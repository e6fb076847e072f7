//! Two piles whose moves go along lines. The squares are taken by their total and then by x, and a
//! lost one sets a flag on each line that can move to it. A run of flags is passed in a few steps,
//! so the work is about that of the lost squares alone.

mod plan;

pub(super) use plan::Plan;

use super::Tick;
use super::bits::Bits;
use super::plan::Round;
use super::space::{Key, State};
use crate::Result;
use crate::budget::{Meter, Task};
use crate::rules::MOST_PILES;
use itertools::Itertools;
use plan::{Affine, Attack, Reach, range_along};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The clock is read once in so many steps.
const BETWEEN_REPORTS: usize = 1 << 14;

/// Parallel lines, of which the flagged ones attack the squares that satisfy `source`.
struct Family<'a> {
    normal: [i64; 2],
    source: &'a [Affine],
    /// Along a total, a line's number changes by `stride` with each x. So there is a set for each
    /// remainder, in which the squares of a total are neighbours.
    stride: i64,
    flags: Vec<Bits>,
    /// For the total at hand: the x that satisfy `source`, their set, and the place of x = 0 in it.
    range: [i64; 2],
    set: usize,
    origin: i64,
}

struct Scan<'a> {
    attacks: &'a [Attack],
    families: Vec<Family<'a>>,
    /// For each attack: the families that it sets flags in, each with the sign of its normal there.
    outlets: Vec<Vec<(usize, i64)>>,
    /// For each attack: how many of the lost squares have made it.
    done: Vec<usize>,
    lost: Vec<[i64; 2]>,
    /// The ranges of x that are attacked at the total at hand alone, the leftmost first.
    spans: BinaryHeap<Reverse<[i64; 2]>>,
    meter: Meter,
}

/// The x of a total for which these conditions hold.
#[inline]
fn range_at(conditions: &[Affine], total: i64) -> [i64; 2] {
    range_along(conditions, [0, total], [1, -1])
}

impl<'a> Family<'a> {
    fn new(normal: [i64; 2], source: &'a [Affine]) -> Family<'a> {
        let stride = normal[0] - normal[1];
        let flags = vec![Bits::default(); stride.max(1) as usize];
        Family { normal, source, stride, flags, range: [0, -1], set: 0, origin: 0 }
    }

    /// The set of a line's number, and its place there.
    #[inline]
    fn locate(&self, number: i64) -> (usize, i64) {
        match self.stride {
            0 | 1 => (0, number),
            2 => (number as usize % 2, number >> 1),
            stride => (number.rem_euclid(stride) as usize, number.div_euclid(stride)),
        }
    }

    fn turn_to(&mut self, total: i64) {
        self.range = range_at(self.source, total);
        (self.set, self.origin) = self.locate(self.normal[1] * total);
    }

    /// The least x from this one on that the family may leave free.
    #[inline]
    fn next_free(&self, x: i64) -> i64 {
        let [first, last] = self.range;
        let flags = &self.flags[self.set];
        match self.stride {
            _ if x < first || x > last => x,
            0 if flags.contains(self.origin) => last + 1,
            0 => x,
            _ => (flags.next_missing(self.origin + x) - self.origin).min(last + 1),
        }
    }
}

/// The normal of an attack's lines whose numbers rise with x along a total, and its sign.
fn upright(attack: &Attack) -> Option<([i64; 2], i64)> {
    let Reach::Line { normal: [a, b], .. } = attack.reach else { return None };
    let sign = if (a - b, a) > (0, 0) { 1 } else { -1 };
    Some(([sign * a, sign * b], sign))
}

impl<'a> Scan<'a> {
    fn new(attacks: &'a [Attack], meter: Meter) -> Scan<'a> {
        let kinds = attacks.iter().filter_map(|it| Some((upright(it)?.0, &it.source[..])));
        let families = kinds.sorted().dedup().map(|it| Family::new(it.0, it.1)).collect_vec();
        // A family takes the flags of every wider one too, so that they make long runs together.
        let outlets = |attack: &Attack| {
            let Some((normal, sign)) = upright(attack) else { return Vec::new() };
            let is_within = |family: &Family| {
                family.normal == normal && attack.source.iter().all(|it| family.source.contains(it))
            };
            families.iter().positions(is_within).map(|place| (place, sign)).collect()
        };
        let outlets = attacks.iter().map(outlets).collect();
        let done = vec![0; attacks.len()];
        Scan { attacks, families, outlets, done, lost: Vec::new(), spans: BinaryHeap::new(), meter }
    }

    /// Makes the attacks that are due at this total.
    fn attack(&mut self, total: i64) -> Result<()> {
        for (place, attack) in self.attacks.iter().enumerate() {
            while let Some(&square @ [u, v]) = self.lost.get(self.done[place])
                && u + v + attack.delay <= total
            {
                self.done[place] += 1;
                if attack.target.iter().any(|condition| condition.at(square) < 0) {
                    continue;
                }
                match attack.reach {
                    Reach::Line { key, .. } => {
                        for &(family, sign) in &self.outlets[place] {
                            let family = &mut self.families[family];
                            let (set, flag) = family.locate(sign * key.at(square));
                            family.flags[set].insert(flag, flag, &mut self.meter)?;
                        }
                    }
                    Reach::Span([from, to]) => {
                        let [first, last] = range_at(&attack.source, total);
                        self.meter.make_room(&mut self.spans, 1)?;
                        self.spans.push(Reverse([first.max(u + from), last.min(u + to)]));
                    }
                }
            }
        }
        Ok(())
    }

    /// An x that is no less than this one, such that all before it are attacked. It is this one
    /// only if that is free.
    #[inline]
    fn pass_attacked(&mut self, mut x: i64) -> i64 {
        for family in &self.families {
            x = family.next_free(x);
        }
        while let Some(&Reverse([first, last])) = self.spans.peek()
            && first <= x
        {
            x = x.max(last + 1);
            self.spans.pop();
        }
        x
    }
}

impl Plan {
    /// The lost states of a round's one phase, in no order.
    pub fn lost(&self, round: &Round, meter: &mut Meter, tick: Tick) -> Result<Vec<Vec<Key>>> {
        meter.admit_sweep(8 * round.space.total as u128)?;
        let state = |[x, y]: [i64; 2]| {
            let mut piles = [0; MOST_PILES];
            piles[..2].copy_from_slice(&if self.is_mirrored { [y, x] } else { [x, y] });
            State { piles, memory: 0 }
        };
        let mut scan = Scan::new(&self.attacks, meter.branch());
        let mut task = Task::start("Counters", round.space.total as u64);
        let mut steps = 0;
        for total in 0..=round.space.total {
            scan.spans.clear();
            scan.families.iter_mut().for_each(|family| family.turn_to(total));
            scan.attack(total)?;
            let mut x = 0;
            while x <= total {
                steps += 1;
                if steps % BETWEEN_REPORTS == 0 {
                    task.reach(total as u64);
                    tick(8 * BETWEEN_REPORTS)?;
                }
                let tried = x;
                x = scan.pass_attacked(tried);
                if x > tried {
                    continue;
                }
                if !round.is_barred(round.phases.start, &state([x, total - x]))? {
                    scan.meter.push(&mut scan.lost, [x, total - x])?;
                    scan.attack(total)?;
                }
                x += 1;
            }
        }
        let mut keys = Vec::new();
        scan.meter.make_room(&mut keys, scan.lost.len())?;
        keys.extend(scan.lost.iter().map(|&square| round.space.key(&state(square))));
        Ok(vec![keys])
    }
}
