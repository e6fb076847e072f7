//! The prover, beside Walnut 6.2, whose jar `WALNUT_JAR` names.

#[path = "../../tests/common/walnut.rs"]
mod walnut;

use crate::measure::{at_least, faster, timed, within};
use mexlab::heaps::RuleSet;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::proof::{Proof, Prover};

const LEAPS: &str = "wythoff+leap:2,3+leap:3,2";
/// Each kind of move as a user of Walnut writes it, from (x, y) to (u, v).
const QUEEN_MOVES: [&str; 3] = ["u=x & v<y", "u<x & v=y", "u<x & x+v=y+u"];
const LEAP_MOVES: [&str; 2] = ["u+2=x & v+3=y", "u+3=x & v+2=y"];
const HARD: [&str; 5] = [
    "wythoff:a=20",
    "wythoff:a=50",
    "wythoff:a=100",
    "wythoff+move(abs(i-j)=3)",
    "piles:3+sorted+nim+only(k=3)",
];

fn search(rules: &str, value: usize) -> mexlab::Result<Proof> {
    Prover::new(&Queen::new(rules)?).value(value)?.automaton_only().prove()
}

fn column(file: &str, name: &str) -> Vec<String> {
    let table =
        Table::read_csv(format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    table.column(name).unwrap().iter().map(ToString::to_string).collect()
}

/// Walnut's time, with its start, for the one sentence that it needs if it is given the automaton.
/// A definition for each kind of move makes it ten times as fast.
fn by_walnut(proof: &Proof, moves: &[&str]) -> f64 {
    let home = tempfile::tempdir().unwrap();
    proof.save_walnut(home.path()).unwrap();
    let define = |(kind, rule)| format!("def wins{kind} \"?msd_mexlab Eu,v $p(u,v) & {rule}\";\n");
    let wins = (0..moves.len()).map(|kind| format!("$wins{kind}(x,y)")).join(" | ");
    let check = format!("eval check \"?msd_mexlab Ax,y $p(x,y) <=> ~({wins})\";\n");
    let commands = moves.iter().enumerate().map(define).join("") + &check;
    std::fs::write(home.path().join("Command Files/prove.txt"), commands).unwrap();
    let (answers, seconds) = timed(2, || walnut::decide(home.path()));
    assert_eq!(answers, [("check".into(), true)]);
    seconds
}

fn references() {
    let baseline = by_walnut(&search("wythoff", 0).unwrap(), &QUEEN_MOVES);
    let [rules, values, states] =
        ["rules", "value", "states"].map(|name| column("proofs.csv", name));
    for ((rules, value), states) in rules.iter().zip(values).zip(states) {
        let (proof, seconds) = timed(2, || search(rules, value.parse().unwrap()).unwrap());
        assert_eq!(proof.states(), states.parse().ok(), "{proof}");
        within(
            &format!("{rules}, value {value}, against Walnut on wythoff"),
            seconds,
            baseline,
            1.0,
        );
    }
}

fn leaps() {
    let (proof, whole) = timed(5, || search(LEAPS, 0).unwrap());
    let certificate = proof.certificate().unwrap().to_string();
    let (again, ours) =
        timed(30, || certificate.parse::<proof::Certificate>().unwrap().verify().unwrap());
    assert!(again.verdict().is_proved() && again.states() == Some(307));
    let theirs = by_walnut(&proof, &[&QUEEN_MOVES[..], &LEAP_MOVES].concat());
    faster(&format!("verifying {LEAPS}"), ours, theirs, 100.0);
    faster(&format!("finding and proving {LEAPS}"), whole, theirs, 3.0);
}

/// Whether an automaton is proved in time. With two piles, it is held against the solver.
fn reach(rules: &str, seconds: f64) -> bool {
    let game = RuleSet::new(rules).unwrap();
    let prover = Prover::new(&game).automaton_only().seconds(seconds).unwrap();
    let (Ok(proof), seconds) = timed(1, || prover.prove()) else { return false };
    let Some((states, numeration)) = proof.states().zip(proof.numeration()) else {
        println!("  {rules}: unknown after {seconds:.0} s");
        return false;
    };
    if let Ok(queen) = Queen::new(rules) {
        let board = queen.board(500).unwrap();
        assert!(board.pink().iter().all(|it| proof.contains((it.x, it.y)).unwrap()), "{rules}");
    }
    println!("  {rules}: {states} states in the numeration {numeration}, {seconds:.2} s");
    true
}

/// A family of two parameters, in normal and misère play.
fn family(name: &str, largest: [i64; 2], rules: fn(i64, i64) -> String, least: usize) {
    let games = iproduct!(1..=largest[0], 1..=largest[1], ["", "+misere"]);
    let games = games.map(|(first, second, play)| rules(first, second) + play).collect_vec();
    let proved = games.iter().filter(|rules| reach(rules, 5.0)).count();
    at_least(&format!("Of {} games of {name}, proved in 5 s each", games.len()), proved, least);
}

pub fn run() {
    references();
    leaps();
    family("st", [4, 4], |s, t| format!("st:s={s},t={t}"), 32);
    family("gurvich", [4, 3], |a, b| format!("gurvich:a={a},b={b}"), 15);
    let variants = column("variants.csv", "rules");
    let tribonacci = variants.iter().find(|rules| rules.contains("2*max(i,j,k)<=")).unwrap();
    let hard = HARD.iter().copied().chain([tribonacci.as_str()]);
    let proved = hard.filter(|rules| reach(rules, 60.0)).count();
    at_least("Of the hard games, proved in the default time", proved, HARD.len() + 1);
    for rules in variants.iter().filter(|&rules| rules != tribonacci) {
        reach(rules, 60.0);
    }
}
