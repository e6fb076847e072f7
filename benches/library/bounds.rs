//! How far the bounds reach among the mirrored leaps that have no automaton.

use crate::measure::{share, timed};
use mexlab::prelude::*;

/// The leaps up to 30 that run along a beam.
#[rustfmt::skip]
const LEAPS: [(i64, i64); 18] = [
    (1, 2), (3, 5), (4, 6), (5, 8), (6, 10), (7, 11), (8, 13), (9, 14), (9, 15),
    (10, 16), (11, 18), (12, 19), (13, 21), (14, 23), (15, 24), (16, 26), (17, 27), (18, 29),
];

pub fn run() {
    let mut unknown = 0;
    for (p, q) in LEAPS {
        let game = Queen::new(format!("wythoff+leap:{p},{q}+mirror")).unwrap();
        let (bounds, seconds) = timed(1, || game.bounds().unwrap());
        let Some((lag, [low, high])) = bounds.lag().zip(bounds.beam()) else {
            unknown += 1;
            println!("  ({p}, {q}): after {seconds:.1} s, {}", bounds.verdict());
            continue;
        };
        let table = bounds.table().unwrap();
        let seen = |name: &str, row: usize| -> f64 {
            table.column(name).unwrap()[row].to_string().parse().unwrap()
        };
        let is_sharp =
            lag.map(|end| end as f64) == [seen("least_seen", 0), seen("greatest_seen", 0)];
        let gaps = [seen("least_seen", 1) - low, high - seen("greatest_seen", 1)];
        assert!(gaps.iter().all(|&gap| gap >= 0.0), "{bounds}");
        println!(
            "  ({p}, {q}): {seconds:.2} s, lag {lag:?}, sharp: {is_sharp}, past the data by {gaps:.3?}"
        );
    }
    share("with no bounds", unknown, LEAPS.len(), 50.0);
}
