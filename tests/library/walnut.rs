//! Exports, decided by the real Walnut.

#[path = "../common/walnut.rs"]
mod peer;

use crate::proof::{automaton, prover};
use crate::support::*;
use mexlab::proof::{Claim, Proof};
use std::path::Path;

fn false_sentences(proof: &Proof, change: impl FnOnce(&Path)) -> Vec<String> {
    let home = tempfile::tempdir().unwrap();
    proof.save_walnut(home.path()).unwrap();
    change(home.path());
    let answers = peer::decide(home.path());
    assert!(answers.iter().any(|answer| answer.0.ends_with("_game")), "{answers:?}");
    answers.into_iter().filter(|answer| !answer.1).map(|answer| answer.0).collect()
}

#[test]
#[ignore = "needs Java, and Walnut in WALNUT_JAR"]
fn walnut_confirms_what_is_proved() {
    for proof in [
        prover("wythoff").prove().unwrap(),
        prover("wythoff:a=2+misere").prove().unwrap(),
        prover("wythoff").claim(Claim::CanAdd(queen("leap:1,3"))).unwrap(),
        prover("nim+leap:1,1").value(1).unwrap().automaton_only().prove().unwrap(),
        automaton("wythoff+end(x+y<=2)"),
        automaton("wythoff+leap:4,7+leap:7,4"),
        automaton("wythoff+move(abs(i-j)=1 and (y-x)%3=0)"),
        automaton("nim+block:k=2"),
        automaton("leap:1,0+leap:0,1+leap:1,1+pass"),
        automaton("st:s=2,t=1"),
    ] {
        assert_eq!(false_sentences(&proof, |_| ()), [""; 0], "{proof}");
    }
}

#[test]
#[ignore = "needs Java, and Walnut in WALNUT_JAR"]
fn walnut_refutes_a_false_claim_a_wrong_automaton_and_a_wrong_adder() {
    let refuted = prover("wythoff").claim("X(n) = floor(8n / 5)").unwrap();
    assert_eq!(false_sentences(&refuted, |_| ()), ["claim"]);

    let (proof, other) = (automaton("wythoff"), tempfile::tempdir().unwrap());
    automaton("wythoff+misere").save_walnut(other.path()).unwrap();
    let swap = |home: &Path| {
        let file = "Automata Library/p.txt";
        std::fs::copy(other.path().join(file), home.join(file)).unwrap();
    };
    assert_eq!(false_sentences(&proof, swap), ["p_game"]);

    let drop_a_transition = |home: &Path| {
        let file = home.join("Custom Bases/msd_mexlab_addition.txt");
        let text = std::fs::read_to_string(&file).unwrap();
        std::fs::write(file, text.trim_end().rsplit_once('\n').unwrap().0).unwrap();
    };
    assert!(
        false_sentences(&proof, drop_a_transition).iter().any(|name| name.starts_with("adder"))
    );
}

#[test]
#[ignore = "needs Java, and Walnut in WALNUT_JAR"]
fn walnut_gets_constants_past_32_bits() {
    let wythoff = automaton("wythoff");
    for (claim, refuted) in [
        ("x != 4294967296 or x = 0", &["claim"][..]),
        ("x = 4294967297 implies x % 2 = 1", &[]),
        ("x = 2^33 + 5 implies x % 8 = 5 and x > 2^33", &[]),
    ] {
        assert_eq!(false_sentences(&wythoff.claim(claim).unwrap(), |_| ()), refuted, "{claim}");
    }
}

fn commands(proof: &Proof) -> String {
    let home = tempfile::tempdir().unwrap();
    proof.save_walnut(home.path()).unwrap();
    std::fs::read_to_string(home.path().join("Command Files/prove.txt")).unwrap()
}

#[test]
fn a_claim_that_only_data_refute_is_exported_at_its_counterexample() {
    let hasty = prover("wythoff").seconds(1.0).unwrap();
    let proof = hasty.claim("not (P(x, y) and x % 97 = 3 and y % 89 = 5)").unwrap();
    assert!(proof.verdict().to_string().contains("the numbers below"), "{proof}");
    let commands = commands(&proof);
    let claim = commands.lines().find(|line| line.starts_with("eval claim")).unwrap();
    assert!(claim.contains("x=3 & y=5"), "{claim}");
}

#[test]
#[ignore = "needs Java, and Walnut in WALNUT_JAR"]
fn walnut_checks_the_adder_of_sixteen_digits() {
    let home = tempfile::tempdir().unwrap();
    let proof = automaton("wythoff:a=15");
    proof.save_walnut(home.path()).unwrap();
    let all = commands(&proof);
    let (adder, _) = all.split_once("def wins_by").unwrap();
    std::fs::write(home.path().join("Command Files/prove.txt"), adder).unwrap();
    let answers = peer::decide(home.path());
    assert_eq!(answers, [("adder_zero".into(), true), ("adder_step".into(), true)]);
}

#[test]
#[ignore = "needs Java, and Walnut in WALNUT_JAR"]
fn walnut_confirms_growing_piles_a_memory_two_players_and_four_piles() {
    for (rules, claim) in [
        ("to(i>=2 and j=-1)+mirror", "P(x, y) iff abs(x - y) <= 1"),
        ("nim+leap:1,-1", "P(0, 0)"),
        ("piles:1+remember(i)+move(m=0 and i<x or i<=2m)", "P(13, 0)"),
        ("left(subtract:1,3)+right(subtract:2,3)+pass", "not R(0)"),
        ("piles:4+nim", "P(x, x, y, y)"),
    ] {
        let game = mexlab::heaps::RuleSet::new(rules).unwrap();
        let proof = mexlab::proof::Prover::new(&game).claim(claim).unwrap();
        assert_eq!(false_sentences(&proof, |_| ()), [""; 0], "{proof}");
    }
}

#[test]
#[ignore = "needs Java, and Walnut in WALNUT_JAR"]
fn walnut_decides_definitions_digits_letters_counts_and_real_bounds_alike() {
    let proof = prover("wythoff").claims([
        "let Even(a, A) = (a + A) % 2 = 0; let lag(n) = X(n) - Y(n); Even(lag(n), n)",
        "let below(z, a) = z < a; n >= 1 implies below(X(n), Y(n))",
        "P(x, y) and 0 < x < y iff digits(x, \"(0|1)*1(00)*\") and y = shift(x)",
        "X(n + 2) - X(n + 1) = 2 - letter(\"0->01;1->0\", n)",
        "(count y: P(x, y)) = 1 and G[subtract:1](2x) = 0",
        "X(n) <= n * phi",
        "let below(z, a) = z < a; below(X(n), Y(n))",
    ]);
    assert_eq!(false_sentences(&proof.unwrap(), |_| ()), ["claim_7"]);
}
