//! The prover, beside Walnut 6.2, whose jar `WALNUT_JAR` names.

#[path = "../../tests/common/walnut.rs"]
mod walnut;

use crate::measure::{faster, timed, within};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::proof::{Proof, Prover};

const LEAPS: &str = "wythoff+leap:2,3+leap:3,2";
/// Each kind of move as a user of Walnut writes it, from (x, y) to (u, v).
const QUEEN_MOVES: [&str; 3] = ["u=x & v<y", "u<x & v=y", "u<x & x+v=y+u"];
const LEAP_MOVES: [&str; 2] = ["u+2=x & v+3=y", "u+3=x & v+2=y"];

fn search(rules: &str, value: usize) -> mexlab::Result<Proof> {
    Prover::new(&Queen::new(rules)?).value(value).automaton_only().prove()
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
        timed(9, || certificate.parse::<proof::Certificate>().unwrap().verify().unwrap());
    assert!(again.verdict().is_proved() && again.states() == Some(307));
    let theirs = by_walnut(&proof, &[&QUEEN_MOVES[..], &LEAP_MOVES].concat());
    faster(&format!("verifying {LEAPS}"), ours, theirs, 30.0);
    faster(&format!("finding and proving {LEAPS}"), whole, theirs, 3.0);
}

fn reach() {
    let variants =
        column("variants.csv", "rules").into_iter().filter(|rules| !rules.starts_with("piles:3"));
    let wide = [20, 30, 40, 50].map(|a| format!("wythoff:a={a}"));
    for rules in variants.chain(wide).chain(["gurvich:a=1,b=2".into()]) {
        let (Ok(proof), seconds) = timed(1, || search(&rules, 0)) else { continue };
        let Some((states, numeration)) = proof.states().zip(proof.numeration()) else {
            println!("  {rules}: unknown after {seconds:.0} s");
            continue;
        };
        let board = Queen::new(&proof.game().to_string()).unwrap().board(500).unwrap();
        let contains = |s: &Square| {
            proof.contains(&queen::BigSquare { x: s.x.into(), y: s.y.into() }).unwrap()
        };
        assert!(board.pink().iter().all(contains), "{rules}");
        println!("  {rules}: {states} states in the numeration {numeration}, {seconds:.2} s");
    }
}

pub fn run() {
    references();
    leaps();
    reach();
}
