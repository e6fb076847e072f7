//! The same game, or its near twin, in two spellings.

#[path = "../../tests/common/spellings.rs"]
mod random_spellings;

use crate::measure::{timed, within};
use mexlab::heaps::OnePile;
use mexlab::prelude::*;
use mexlab::queen::naive;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

const TARGET: f64 = 10.0;
const RANDOM_RULES: usize = 200;
const ROWS: usize = 10_000;
/// The naive search confirms each list on a board of this size.
const CONFIRMED: usize = 100;

fn listed(rules: &str, count: usize) -> (Pairs, f64) {
    timed(3, || Queen::new(rules).unwrap().pairs(count).unwrap())
}

fn same_games() {
    for (rules, twin, count) in [
        (
            "wythoff+end(x/200=200 and y/200=200)",
            "wythoff+end(40000<=x<40200 and 40000<=y<40200)",
            35_000,
        ),
        ("nim+move((i-j)^2<4)", "nim+move(abs(i-j)<2)", 1000),
        ("move(i*j=0 or i=j)", "move(i=0 or j=0 or i=j)", 1000),
    ] {
        let (pairs, seconds) = listed(rules, count);
        let (expected, baseline) = listed(twin, count);
        assert!(pairs.iter().eq(expected.iter()), "{rules}");
        within(rules, seconds, baseline, TARGET);
    }
}

fn near_twins() {
    for (rules, twin, count) in [
        ("nim+move(i=j and i%1024!=5)", "nim+move(i=j and i%1025!=5)", 3000),
        ("st:s=2,t=2+pass", "st:s=2,t=2+misere", 10_000),
    ] {
        let (pairs, seconds) = listed(rules, count);
        let expected = naive::pink_squares(&Queen::new(rules).unwrap(), CONFIRMED).unwrap();
        let early = pairs.iter().map(|&pair| Square::from(pair));
        let early = early.filter(|square| square.y < CONFIRMED as i64);
        assert!(early.eq(expected.into_iter().filter(|square| square.x <= square.y)), "{rules}");
        within(rules, seconds, listed(twin, count).1, TARGET);
    }
}

fn one_pile() {
    const RULES: &str = "piles:1+move(i%2=1 and 2i<=x)";
    let values = |rules| timed(3, || OnePile::new(rules).unwrap().grundy(20_000).unwrap());
    let (found, seconds) = values(RULES);
    let mut expected: Vec<i64> = Vec::new();
    for pile in 0..2000 {
        let options = || (1..=pile / 2).step_by(2).map(|amount| expected[pile - amount]);
        let mex = (0..).find(|&value| options().all(|option| option != value));
        expected.extend(mex);
    }
    assert!(found.iter().take(expected.len()).eq(expected));
    within(RULES, seconds, values("piles:1+move(i%2=1)").1, TARGET);
}

fn random_rules() {
    let config = Config { rng_seed: RngSeed::Fixed(1907), ..Config::default() };
    let mut runner = TestRunner::new(config);
    let mut timings = Vec::new();
    for _ in 0..RANDOM_RULES {
        let [plain, other] = random_spellings::spellings().new_tree(&mut runner).unwrap().current();
        let solved = |rules: &str| timed(3, || Queen::new(rules).unwrap().board(ROWS).unwrap());
        let (expected, baseline) = solved(&plain);
        let (board, seconds) = solved(&other);
        assert!(board.pink() == expected.pink(), "{other}");
        timings.push((other, seconds, baseline));
    }
    timings.sort_by(|one, other| (one.1 / one.2).total_cmp(&(other.1 / other.2)));
    for (name, place) in [("median", RANDOM_RULES / 2), ("worst", RANDOM_RULES - 1)] {
        let (rules, seconds, baseline) = &timings[place];
        within(&format!("{name} of {RANDOM_RULES}, {rules}"), *seconds, *baseline, TARGET);
    }
}

pub fn run() {
    same_games();
    near_twins();
    one_pile();
    random_rules();
}
