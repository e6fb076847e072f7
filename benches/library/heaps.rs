//! One pile against the crate ogsolve, which `OGSOLVE` names, and three piles against the general
//! solver.

use crate::measure::{faster, peak_memory, timed};
use mexlab::heaps::{OnePile, ThreePiles};
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use std::process::Command;

const TRIBONACCI: &str = "piles:3+sorted+move(min(i,j,k)=0 or 2*max(i,j,k)<=i+j+k)\
                          +move(2*min(i,j,k)+max(i,j,k)=i+j+k and not x-i<z-k<y-j)";
const THREE_HEAP_WYTHOFF: &str = "piles:3+sorted+nim+move(xor(i,j,k)=0)";

/// The seconds that the peer takes up to a pile. Its report must hold `expected`.
fn ogsolve(code: &str, last_pile: usize, runs: usize, expected: &str) -> f64 {
    let program = std::env::var("OGSOLVE").unwrap_or("ogsolve".into());
    let (output, seconds) = timed(runs, || {
        let output =
            Command::new(&program).args([code, "-m", "rc2", "-n", &last_pile.to_string()]).output();
        output.expect("ogsolve is needed: cargo install ogsolve --version 0.0.7")
    });
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains(expected), "{report}");
    seconds
}

fn officers() {
    const LAST: usize = 1 << 21;
    let game = OnePile::new("octal:.6").unwrap();
    let (values, ours) = timed(5, || game.grundy(LAST + 1).unwrap());
    assert_eq!(values.value(LAST).unwrap(), 191);
    faster(
        "Officers to 2²¹",
        ours,
        ogsolve("0.6", LAST, 1, &format!("nimber of {LAST}: 191")),
        3.0,
    );
}

fn period(code: &str, preperiod: usize, period: usize, runs: usize) {
    let game = OnePile::new(format!("octal:{code}")).unwrap();
    let (found, ours) = timed(runs, || game.period().unwrap());
    assert!(found.verdict.is_proved());
    assert_eq!(
        found.period.map(|found| (found.preperiod, found.period)),
        Some((preperiod, period))
    );
    let expected = format!("period of length {period} and pre-period {preperiod}");
    // The peer stops by itself once it has the period.
    faster(
        &format!("the period of {code}"),
        ours,
        ogsolve(code, 4 * (preperiod + period), runs, &expected),
        1.0,
    );
}

/// The Tribonacci game as a user would write it, with each option listed once.
fn tribonacci_options(&[x, y, z]: &[u8; 3]) -> Vec<[u8; 3]> {
    let mut options = Vec::new();
    for (i, j, k) in iproduct!(0..=x, 0..=y, 0..=z).skip(1) {
        let (least, most, sum) = (i.min(j).min(k), i.max(j).max(k), i + j + k);
        let mut left = [x - i, y - j, z - k];
        let is_barred = left[0] < left[2] && left[2] < left[1];
        if least == 0 || 2 * most <= sum || (2 * least + most == sum && !is_barred) {
            left.sort_unstable();
            options.push(left);
        }
    }
    options.sort_unstable();
    options.dedup();
    options
}

fn tribonacci_against_the_general_solver() {
    const BELOW: u8 = 80;
    let game = ThreePiles::new(TRIBONACCI).unwrap();
    let (positions, ours) = timed(9, || game.positions(BELOW.into()).unwrap());
    let starts =
        (0..BELOW).combinations_with_replacement(3).map(|p| [p[0], p[1], p[2]]).collect_vec();
    let roomy = Budget::default().max_memory(16 << 30);
    let (values, theirs) = timed(1, || {
        roomy.run(|| game::from_fn(tribonacci_options).grundy_all(starts.clone()).unwrap())
    });
    let lost =
        values.iter().filter(|position| position.1 == 0).map(|position| position.0.map(i64::from));
    assert!(lost.map(Vec::from).eq(positions.iter()));
    faster("the Tribonacci game below 80", ours, theirs, 100.0);
}

fn reach(name: &str, rules: &str, below: usize) {
    let game = ThreePiles::new(rules).unwrap();
    let (positions, seconds) = timed(1, || game.positions(below).unwrap());
    // In both games a move can take from one pile alone, so two piles settle the third.
    assert!(positions.iter().map(|p| (p[0], p[1])).all_unique());
    let small = game.positions(24).unwrap();
    assert!(positions.iter().filter(|p| p[2] < 24).eq(small.iter()));
    println!("  {name} below {below}: {} P-positions in {seconds:.2} s", positions.len());
}

pub fn run() {
    officers();
    period("0.16", 105_351, 149_459, 5);
    period("0.56", 326_640, 144, 5);
    period("0.354", 10_061_916, 1_180, 1);
    peak_memory("heap octal:.354 --period", 200.0);
    tribonacci_against_the_general_solver();
    for (name, rules) in
        [("the Tribonacci game", TRIBONACCI), ("three-heap Wythoff", THREE_HEAP_WYTHOFF)]
    {
        reach(name, rules, 500);
        // The command's words are split at spaces, and a tab is a space to the rules.
        peak_memory(&format!("positions {} --below 500", rules.replace(' ', "\t")), 1000.0);
    }
}
