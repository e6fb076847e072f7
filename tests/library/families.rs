//! Published games with growing piles, a memory, two players or many piles.

use crate::support::*;
use mexlab::heaps::{Class, Player, RuleSet, naive};
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::proof::{Certificate, Proof, Prover};

const FIBONACCI_NIM: &str = "piles:1+remember(i)+move(m=0 and i<x or i<=2m)";
const YAMA_NIM: &str = "to(i>=2 and j=-1)+mirror";
const PARTISAN_SUBTRACTION: &str = "left(subtract:1,3)+right(subtract:2,3)";

fn rules(text: &str) -> RuleSet {
    text.parse().unwrap()
}

fn automaton_of(text: &str) -> mexlab::Result<Proof> {
    Prover::new(&rules(text)).automaton_only().prove()
}

#[test]
fn each_published_family_matches_the_reference() {
    let table = Table::read_csv(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/families.csv"));
    let table = table.unwrap();
    let column = |name: &str| table.column(name).unwrap();
    assert_eq!(column("rules").len(), 24);
    for row in 0..24 {
        let cell = |name: &str| column(name)[row].to_string();
        let game = rules(&cell("rules"));
        let size = cell("size").parse().unwrap();
        let lost = game.positions(size).unwrap();
        let weighted = |piles: &[i64]| (1..).zip(piles).map(|(k, x)| k * x * x).sum::<i64>();
        assert_eq!(lost.len().to_string(), cell("p_positions"), "{game}");
        assert_eq!(lost.iter().map(weighted).sum::<i64>().to_string(), cell("checksum"), "{game}");
        if game.is_partisan() {
            let counts = game.outcomes(size).unwrap().iter().counts_by(|entry| entry.1.to_string());
            let count = |class| format!("{class}={}", counts.get(class).unwrap_or(&0));
            assert_eq!(["L", "R", "N", "P"].map(count).join(" "), cell("outcomes"), "{game}");
        }
        let small = [30, 8, 5, 4, 3][game.piles() - 1];
        let expected = naive::outcomes(&game, small).unwrap();
        assert!(game.outcomes(small).unwrap().iter().eq(expected), "{game}");
    }
}

#[test]
fn published_theorems_are_proved_and_their_certificates_verify() {
    for (text, claim) in [
        (YAMA_NIM, "P(x, y) iff abs(x - y) <= 1"),
        ("leap:2,1+leap:2,-1+mirror", "P(x, y) iff x % 4 < 2 and y % 4 < 2"),
        (PARTISAN_SUBTRACTION, "x >= 4 implies L(x)"),
        (FIBONACCI_NIM, "P(x, m + 1) implies P(x, m) or m = 0"),
        ("piles:4+nim", "P(x, x, y, y)"),
    ] {
        let proof = Prover::new(&rules(text)).claim(claim).unwrap();
        assert!(proof.verdict().is_proved(), "{proof}");
        let certificate: Certificate = proof.certificate().unwrap().to_string().parse().unwrap();
        assert!(certificate.verify().unwrap().verdict().is_proved(), "{text}");
    }
}

#[test]
fn false_claims_on_the_new_kinds_of_game_are_refuted() {
    for (text, claim) in [
        (YAMA_NIM, "P(x, y) iff abs(x - y) <= 1 and x < 1000"),
        (PARTISAN_SUBTRACTION, "x >= 3 implies L(x)"),
        (FIBONACCI_NIM, "x > 100 implies N(x, 0)"),
    ] {
        let proof = Prover::new(&rules(text)).claim(claim).unwrap();
        assert!(matches!(proof.verdict(), Verdict::Refuted { .. }), "{proof}");
    }
}

#[test]
fn a_cycle_is_an_error_that_shows_it() {
    let game = rules("nim+leap:1,-1+leap:-1,1");
    for error in [message(game.positions(5)), message(game.grundy(5)), message(game.prove())] {
        assert!(error.contains("(0, 1) → (1, 0)") && error.contains("game::from_fn"), "{error}");
    }
}

#[test]
fn rules_with_a_cycle_far_out_are_never_proved() {
    for text in [
        "nim+to(taken=0 and abs(i)=1 and x+y>1000000000000)",
        "wythoff+to(x=5000000 and y=5000001 and u=y and v=x)+mirror",
        "left(nim+to(i=1 and j=-1 and x>9000000))+right(nim+to(i=-1 and j=1 and y>9000000))",
        "piles:3+nim+to(x+y+z>9000000 and u=y and v=z and w=x)",
    ] {
        assert!(rules(text).positions(6).is_ok(), "{text}");
        let proof = automaton_of(text).unwrap();
        assert!(!proof.verdict().is_proved() && proof.certificate().is_err(), "{proof}");
        assert!(proof.to_string().contains("not shown to end"), "{proof}");
    }
}

/// The extra moves join N-positions alone, so Nim's automaton still satisfies the recursion.
#[test]
fn a_certificate_is_not_accepted_for_rules_with_a_cycle() {
    let honest = "nim+to(i=1 and j=-1 and x>y+1000000)";
    let cyclic = "nim+to(abs(i)=1 and taken=0 and x>y+1000000)";
    let certificate = automaton_of(honest).unwrap().certificate().unwrap().to_string();
    let forged = certificate.replace(&rules(honest).to_string(), &rules(cyclic).to_string());
    assert_ne!(forged, certificate);
    let verified = forged.parse::<Certificate>().and_then(|forged| forged.verify());
    assert!(!verified.is_ok_and(|proof| proof.verdict().is_proved()));
}

#[test]
fn rules_that_make_no_sense_are_refused_with_the_reason() {
    for (text, cause) in [
        ("nim+leap:1,-2", "raises the total"),
        ("nim+to(x=1000000000000 and i=1 and j=-2)", "from (1000000000000, "),
        ("to(u=0 and v=x*y)", "raises the total"),
        ("leap:-1,-1", "negative"),
        ("piles:9+nim", "1 to 8"),
        ("nim+only(i!=m)", "remember"),
        ("nim+remember(i)+remember(j)", "one `remember`"),
        ("left(nim+misere)+right(nim)", "outside left(…)"),
        ("piles:4+wythoff", "two piles"),
    ] {
        assert_refused(RuleSet::new(text), cause);
    }
    assert_refused(rules("nim+remember(i-j)").positions(4), "sets m to -");
    assert_refused(rules(PARTISAN_SUBTRACTION).grundy(4), "no Grundy values");
    assert_refused(rules(PARTISAN_SUBTRACTION).winning_moves([4]), "--player");
    assert_refused(rules("nim").remembered(2), "no m");
}

#[test]
fn a_memory_below_zero_far_out_is_never_proved() {
    let proof = automaton_of("subtract:1,2+remember(1000000000-x)");
    assert_refused(proof, "from (1000000001) with m = 0 to (999999999) sets m below 0");
}

/// Whinihan: the mover wins just when the least Zeckendorf term of the pile may be taken.
#[test]
fn another_memory_and_a_player_can_be_chosen() {
    let lost = rules(FIBONACCI_NIM).remembered(1).unwrap().positions(14).unwrap();
    assert_eq!(lost.terms("x").unwrap().values().unwrap(), [0, 3, 5, 8, 11, 13]);

    let game = rules(PARTISAN_SUBTRACTION);
    let classes = game.outcomes(6).unwrap().iter().map(|entry| entry.1).collect_vec();
    assert_eq!(classes, [Class::P, Class::L, Class::N, Class::N, Class::L, Class::L]);
    assert_eq!(game.player(Player::Left).outcome([1]).unwrap(), Outcome::Win);
    assert_eq!(game.player(Player::Right).outcome([1]).unwrap(), Outcome::Loss);
}

#[test]
fn a_game_of_ones_own_gets_columns_a_board_and_a_guess() {
    let moves = |&(x, y): &(i64, i64)| {
        let straight = (0..x).map(move |u| (u, y)).chain((0..y).map(move |v| (x, v)));
        straight.chain((1..=x.min(y)).map(move |taken| (x - taken, y - taken)))
    };
    let solution = game::from_fn(moves).solve_all(iproduct!(0..90, 0..90)).unwrap();
    let table = solution.table().unwrap();
    assert!(table.column("x").is_ok() && table.column("y").is_ok());
    let pairs = solution.pairs_below(90).unwrap();
    assert_eq!(squares(&pairs)[..4], [(0, 0), (1, 2), (3, 5), (4, 7)].map(Square::from));
    let guess = pairs.guess().unwrap().to_string();
    assert!(guess.contains("⌊n(1 + √5)/2⌋"), "{guess}");
    assert!(plot::board(&solution, 12).is_ok());
}
