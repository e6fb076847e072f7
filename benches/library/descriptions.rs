//! How many of the proved games get a description beside their automaton.

#[path = "../../tests/common/random_rules.rs"]
mod random_rules;

use crate::measure::share;
use mexlab::heaps::RuleSet;
use mexlab::itertools::Itertools;
use mexlab::proof::{Proof, Prover};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const PROVED: usize = 400;
const SECONDS: f64 = 2.0;

fn one_pile() -> impl Strategy<Value = String> {
    let amounts = prop::collection::btree_set(1..12, 1..4).prop_map(|it| it.iter().join(","));
    let more =
        ["", "", "+misere", "+pass", "+move(2i=x)", "+move(i%3=0)", "+only(2i<=x)", "+end(x<4)"];
    (amounts, select(more.to_vec())).prop_map(|(amounts, more)| format!("subtract:{amounts}{more}"))
}

fn three_piles() -> impl Strategy<Value = String> {
    let moves = [
        "nim",
        "move(i=j=k)",
        "move(i+j+k=1)",
        "move(i=j and k=0)",
        "move(max(i,j,k)=1)",
        "move(i+j+k=2)",
    ];
    let more = ["", "", "+misere", "+sorted", "+only(i+j+k<=3)", "+end(x=0)"];
    let parts = (prop::collection::btree_set(select(moves.to_vec()), 1..3), select(more.to_vec()));
    parts.prop_map(|(moves, more)| format!("piles:3+{}{more}", moves.iter().join("+")))
}

fn proofs(seed: u64) -> Vec<Proof> {
    let rules = prop_oneof![8 => random_rules::rule_text(), 1 => one_pile(), 1 => three_piles()];
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    let texts = std::iter::repeat_with(|| rules.new_tree(&mut runner).unwrap().current()).unique();
    let proof =
        |text: String| Prover::new(&RuleSet::new(&text).ok()?).seconds(SECONDS).ok()?.prove().ok();
    texts.filter_map(proof).filter(|proof| proof.verdict().is_proved()).take(PROVED).collect()
}

pub fn run() {
    let seed = std::env::var("MEXLAB_SEED").map_or(1907, |seed| seed.parse().unwrap());
    let proofs = proofs(seed);
    let alone = proofs.iter().filter(|proof| proof.theorems().len() == 1).collect_vec();
    for proof in &alone {
        println!("  {} states: {}", proof.states().unwrap(), proof.game());
    }
    share("with the automaton alone", alone.len(), proofs.len(), 15.0);
    let is_shift = |statement: &str| statement.contains(") iff P(");
    let has_only_shifts = |proof: &&Proof| {
        proof.theorems().len() > 1
            && proof.theorems()[1..].iter().all(|it| is_shift(it.statement()))
    };
    println!("  with shifts alone: {}", proofs.iter().filter(has_only_shifts).count());
}
