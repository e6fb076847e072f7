//! Property tests as plain functions, so that rustfmt sees their code.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

/// `MEXLAB_CASES` multiplies the number of cases.
pub fn multiplied(cases: u32) -> u32 {
    let times: u32 = std::env::var("MEXLAB_CASES").map_or(1, |times| times.parse().unwrap());
    cases * times
}

/// Tries so many cases, the same ones on every run.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config {
        cases: multiplied(cases),
        rng_seed: RngSeed::Fixed(1907),
        failure_persistence: None,
        ..Config::default()
    };
    if let Err(failure) = TestRunner::new(config).run(&strategy, test) {
        panic!("{failure}");
    }
}
