//! Games with growing piles, a memory or four piles.

use crate::measure::{faster, peak_memory, timed, within};
use mexlab::heaps::RuleSet;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::proof::Prover;

const SPLYTHOFF: &str = "wythoff+to(min(x,y)>0 and min(u,v)>0 and u+v=abs(x-y))";
const QUEENS_IN_EXILE: &str = "wythoff+ray:-1,1";
const FIBONACCI_NIM: &str = "piles:1+remember(i)+move(m=0 and i<x or i<=2m)";
const MOORES_NIM: &str = "piles:4+move(touched<=2)";
const ROWS: usize = 10_000;
const MILLION: usize = 1_000_000;

/// The lost squares up to a total, with a flag for each row, column, diagonal and total.
/// `extra_total` gives the total to whose lost squares (x, y) can move, beside a queen's moves.
fn by_flags(
    last_total: usize,
    extra_total: impl Fn(usize, usize) -> Option<usize>,
    is_target: impl Fn(usize, usize) -> bool,
) -> Vec<Square> {
    let [mut columns, mut rows, mut totals] = [(); 3].map(|()| vec![false; last_total + 1]);
    let mut diagonals = vec![false; 2 * last_total + 1];
    let mut lost = Vec::new();
    for total in 0..=last_total {
        for (x, y) in (0..=total).rev().zip(0..) {
            let diagonal = last_total + y - x;
            let is_attacked = columns[x] || rows[y] || diagonals[diagonal];
            if is_attacked || extra_total(x, y).is_some_and(|total| totals[total]) {
                continue;
            }
            columns[x] = true;
            rows[y] = true;
            diagonals[diagonal] = true;
            totals[total] |= is_target(x, y);
            lost.push(Square { x: x as i64, y: y as i64 });
        }
    }
    lost
}

fn growing(name: &str, rules: &str, baseline: impl Fn(usize) -> Vec<Square>) {
    let game = Queen::new(rules).unwrap();
    let (pairs, ours) = timed(5, || game.pairs(ROWS).unwrap());
    let last_total = pairs.iter().map(|pair| pair.x + pair.y).max().unwrap();
    let (lost, theirs) = timed(2, || baseline(last_total as usize));
    let is_listed = |square: &Square| !game.is_symmetric() || square.x <= square.y;
    let expected = lost.into_iter().filter(is_listed).sorted().take(ROWS);
    assert!(pairs.iter().map(|&pair| Square::from(pair)).eq(expected), "{name}");
    within(&format!("10,000 of {name}, against flags"), ours, theirs, 20.0);

    let maharaja = timed(5, || Queen::maharaja().pairs(MILLION).unwrap()).1;
    let (more, seconds) = timed(2, || game.pairs(MILLION).unwrap());
    assert!(more[..ROWS] == pairs[..]);
    println!("  10⁶ of the same: {seconds:.2} s, {:.1}× the time of maharaja", seconds / maharaja);
}

fn fibonacci_nim() {
    // The general solver keeps every move, and there are a twelfth of the cube of this.
    const BELOW: u16 = 800;
    let game = RuleSet::new(FIBONACCI_NIM).unwrap();
    let options = |&(x, last): &(u16, u16)| {
        let most = if last == 0 { x.saturating_sub(1) } else { x.min(2 * last) };
        (1..=most).map(move |taken| (x - taken, taken))
    };
    let starts = || (0..BELOW).map(|x| (x, 0));
    let (solution, theirs) = timed(1, || game::from_fn(options).solve_all(starts()).unwrap());
    let (positions, ours) = timed(9, || game.positions(BELOW.into()).unwrap());
    let lost = starts().filter(|start| solution.outcome(start).unwrap() == Outcome::Loss);
    assert!(lost.map(|start| [i64::from(start.0)]).eq(positions.iter()));
    faster("Fibonacci Nim below 800", ours, theirs, 50.0);

    let (positions, seconds) = timed(3, || game.positions(10_000).unwrap());
    let piles = positions.iter().map(|piles| piles[0]).collect_vec();
    assert!(piles[1..].iter().tuple_windows().all(|(a, b, c)| a + b == *c) && piles.len() == 20);
    println!("  the same below 10,000: {seconds:.3} s");
}

fn moores_options(piles: &[u8; 4]) -> Vec<[u8; 4]> {
    let mut options = Vec::new();
    for first in 0..4 {
        for left in 0..piles[first] {
            let mut option = *piles;
            option[first] = left;
            options.push(option);
            for second in first + 1..4 {
                options.extend((0..piles[second]).map(|left| {
                    let mut both = option;
                    both[second] = left;
                    both
                }));
            }
        }
    }
    options
}

fn moores_nim() {
    const BELOW: u8 = 20;
    let game = RuleSet::new(MOORES_NIM).unwrap();
    let starts = || iproduct!(0..BELOW, 0..BELOW, 0..BELOW, 0..BELOW).map(<[u8; 4]>::from);
    let (solution, theirs) =
        timed(1, || game::from_fn(moores_options).solve_all(starts()).unwrap());
    let (positions, ours) = timed(9, || game.positions(BELOW.into()).unwrap());
    let lost = starts().filter(|start| solution.outcome(start).unwrap() == Outcome::Loss);
    assert!(lost.map(|start| start.map(i64::from)).eq(positions.iter()));
    faster("Moore's Nim below 20", ours, theirs, 50.0);

    let (positions, seconds) = timed(3, || game.positions(32).unwrap());
    // Each of five binary places has no 1, or three of four.
    assert_eq!(positions.len(), 5usize.pow(5));
    println!("  the same below 32: {seconds:.3} s");
}

fn proofs() {
    let table = Table::read_csv(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/families.csv"));
    let table = table.unwrap();
    let [names, rules] = ["game", "rules"].map(|name| table.column(name).unwrap());
    let mut proved = 0;
    for (name, rules) in names.iter().zip(rules) {
        let game = RuleSet::new(rules.to_string()).unwrap();
        let (proof, seconds) = timed(1, || Prover::new(&game).automaton_only().prove());
        match proof.map(|proof| proof.states()) {
            Ok(Some(states)) => {
                proved += 1;
                println!("  {name}: {states} states, {seconds:.2} s");
            }
            Ok(None) => println!("  {name}: unknown after {seconds:.0} s"),
            Err(refusal) => println!("  {name}: {refusal}"),
        }
    }
    assert!(proved >= 12, "only {proved} games are proved");
}

pub fn run() {
    let splits = |x: usize, y: usize| (x.min(y) > 0).then(|| x.abs_diff(y));
    growing("Splythoff", SPLYTHOFF, |last| by_flags(last, splits, |x, y| x.min(y) > 0));
    let slides = |x: usize, y: usize| Some(x + y);
    growing("queens in exile", QUEENS_IN_EXILE, |last| by_flags(last, slides, |_, _| true));
    fibonacci_nim();
    moores_nim();
    for (rules, below) in [(FIBONACCI_NIM, 10_000), (MOORES_NIM, 32)] {
        // The command's words are split at spaces, and a tab is a space to the rules.
        peak_memory(&format!("positions {} --below {below}", rules.replace(' ', "\t")), 500.0);
    }
    proofs();
}
