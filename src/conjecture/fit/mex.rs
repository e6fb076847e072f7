//! Rules that tie x to y: x is a mex, and y − s·x is linear in n, perhaps with a periodic part. The
//! digits that follow from that come with it.

use super::price::{self, bits_of};
use super::{Candidate, TERMS_PER_SKIP, fitting_part, periodic};
use crate::conjecture::formula::{Coordinate, Formula};
use crate::sequence::{LARGEST_PARAMETER, MexPairs, Pair, Tie};
use itertools::Itertools;

/// A tie with a periodic part is tried with s up to this, and with periods up to this.
const LARGEST_FACTOR: i64 = 4;
const LONGEST_PERIOD: usize = 24;
/// Its numbers stay below this, so that no formula for them overflows.
const LARGEST_REST: i64 = 1 << 40;

pub fn candidates(pairs: &[Pair], coordinate: Coordinate) -> Vec<Candidate> {
    // A table that starts at n = 1 leaves out home.
    let home = match pairs.first() {
        Some(Pair { n: 0, .. }) => vec![],
        Some(Pair { n: 1, .. }) => vec![Pair { n: 0, x: 0, y: 0 }],
        _ => return Vec::new(),
    };
    let fitted = &pairs[..fitting_part(pairs.len())];
    let linear = |most_skipped: usize| {
        recurrence(pairs, &home, linear_tie(fitted, most_skipped)?, most_skipped)
    };
    let early = pairs.len() / TERMS_PER_SKIP;
    let late = || {
        linear(pairs.len() / 2).filter(|(tie, _, skipped)| !ends_in_a_tie(&pairs[..*skipped], tie))
    };
    let periodic = || {
        (1..=LARGEST_FACTOR).find_map(|s| recurrence(pairs, &home, periodic_tie(fitted, s)?, early))
    };
    let Some((tie, b, skipped)) = linear(early).or_else(late).or_else(periodic) else {
        return Vec::new();
    };
    let earlier = [&home, &pairs[..skipped]].concat();
    let numbers = [tie.s, tie.saltus, b - 1].into_iter().chain(tie.pattern.iter().copied());
    let period = if tie.pattern.len() > 1 { price::PERIOD } else { 0.0 };
    let bits = price::MEX
        + period
        + price::of_start(skipped)
        + price::MARKUP * numbers.map(bits_of).sum::<f64>();
    let width = tie.saltus;
    let has_digits = tie == Tie::linear(1, width, 0) && (1..=LARGEST_PARAMETER).contains(&width);
    let mut found =
        vec![Candidate { formula: Formula::Mex { earlier, tie, b, coordinate }, skipped, bits }];
    if has_digits && b == 1 && skipped == 0 {
        let formula = Formula::Digits { a: width, coordinate };
        found.push(Candidate {
            formula,
            skipped: usize::from(home.is_empty()),
            bits: bits + price::DIGITS,
        });
    }
    found
}

/// Whether a long start has the tie of the later rows, with any constant, for a stretch of its
/// later half. Then the later rows may be just the next of ever longer stretches.
fn ends_in_a_tie(start: &[Pair], tie: &Tie) -> bool {
    const PARTS: usize = 16;
    let excess = |row: &Pair| row.y.checked_sub(tie.y(row.n, row.x)?);
    let mut stretches = start[start.len() / 2..].chunk_by(|one, next| excess(one) == excess(next));
    stretches.any(|stretch| stretch.len() > 1 + start.len() / PARTS)
}

/// The tie, the b of the mex, and the fewest first rows after which both give all others. The
/// distance from an x to the number below it is b.
fn recurrence(
    pairs: &[Pair],
    home: &[Pair],
    tie: Tie,
    most_skipped: usize,
) -> Option<(Tie, i64, usize)> {
    let (last, before) = pairs[..fitting_part(pairs.len())].split_last()?;
    let b =
        last.x - before.iter().flat_map(|row| [row.x, row.y]).filter(|&it| it < last.x).max()?;
    let is_tied = |row: &Pair| tie.y(row.n, row.x) == Some(row.y);
    let tied_from = pairs.iter().rposition(|row| !is_tied(row)).map_or(0, |last| last + 1);
    let gives_the_rest = |&skipped: &usize| {
        let rest = MexPairs::after(&[home, &pairs[..skipped]].concat(), tie.clone(), b);
        rest.take(pairs.len() - skipped).eq(pairs[skipped..].iter().copied())
    };
    // What gives all rows from one on does so from each later one, so the starts can be halved.
    let starts = Vec::from_iter(tied_from..=most_skipped);
    let skipped = match starts.first().filter(|first| gives_the_rest(first)) {
        Some(&first) => first,
        None => *starts.get(starts.partition_point(|start| !gives_the_rest(start)))?,
    };
    Some((tie, b, skipped))
}

/// Two different gaps of x give s, and one gives t.
fn linear_tie(rows: &[Pair], skipped: usize) -> Option<Tie> {
    let mut gaps =
        rows.get(skipped..)?.windows(2).map(|two| (two[1].x - two[0].x, two[1].y - two[0].y));
    let (dx, dy) = gaps.next()?;
    let s = match gaps.find(|other| other.0 != dx) {
        Some((other_dx, other_dy)) => {
            other_dy.checked_sub(dy)?.checked_div(other_dx.checked_sub(dx)?)?
        }
        None => 1,
    };
    let t = dy.checked_sub(s.checked_mul(dx)?)?;
    let last = rows.last()?;
    Some(Tie::linear(s, t, last.y.checked_sub(Tie::linear(s, t, 0).y(last.n, last.x)?)?))
}

fn periodic_tie(rows: &[Pair], s: i64) -> Option<Tie> {
    let rest =
        |row: &Pair| row.y.checked_sub(s.checked_mul(row.x)?).filter(|it| it.abs() < LARGEST_REST);
    let rests: Vec<i64> = rows.iter().map(rest).collect::<Option<_>>()?;
    let found =
        periodic::eventual_period(&rests).filter(|it| (2..=LONGEST_PERIOD).contains(&it.period))?;
    let period = found.period as i64;
    let last_period = rows.iter().zip(&rests).rev().take(found.period);
    let moved_back =
        last_period.map(|(row, rest)| (row.n % period, rest - row.n / period * found.saltus));
    Some(Tie { s, pattern: moved_back.sorted().map(|it| it.1).collect(), saltus: found.saltus })
}
