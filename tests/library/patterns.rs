//! Guesses about the P-positions as a whole.

use crate::support::*;
use mexlab::conjecture::{Kind, Pattern, Status, guess_game};
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::queen::naive;

fn pattern(rules: &str) -> Pattern {
    let guess = guess_game(&queen(rules), "x").unwrap();
    guess.pattern().unwrap_or_else(|| panic!("{guess}")).clone()
}

#[test]
fn each_beam_has_its_formula() {
    let game = queen("wythoff+block:k=2");
    let lists = [game.pairs(5000), game.pairs(200), game.pairs_below(1000)].map(Result::unwrap);
    for (pairs, column) in iproduct!(&lists, ["x", "y"]) {
        let guess = pairs.guess_column(column).unwrap();
        let best = guess.best().unwrap_or_else(|| panic!("{guess}"));
        assert_eq!(
            (best.kind(), &*best.to_string()),
            (
                Kind::Beams,
                "the pairs are (n, 2n + 1) for n ≥ 0, together with (2⌊n(1 + √5)/2⌋ + 2, 2⌊n(3 \
                 + √5)/2⌋ + 2) for n ≥ 0, and (0, 0)"
            )
        );
        let more = game.pairs(50_000).unwrap();
        assert!(best.check(&if column == "x" { more.x() } else { more.y() }).unwrap().holds());
    }
    let guess = lists[1].guess().unwrap();
    assert!(game.prove().unwrap().claim(guess.best().unwrap()).unwrap().verdict().is_proved());
}

#[test]
fn a_repeating_board_is_that_of_the_naive_solver() {
    for rules in
        ["wythoff+only(max(i,j)<=5)", "leap:2,0+leap:3,0+leap:0,1", "nim+only(i+j<=3)+end(x+y<=5)"]
    {
        let Pattern::Repeating { from, periods: [right, up], squares, .. } = pattern(rules) else {
            panic!("{rules}")
        };
        let reduced = |value: i64, from: i64, period: i64| {
            value.min(from + (value - from).rem_euclid(period))
        };
        let is_pink = |&(x, y): &(i64, i64)| {
            squares.contains(&(reduced(x, from.x, right), reduced(y, from.y, up)).into())
        };
        let predicted = iproduct!(0..70, 0..70).filter(is_pink).map(Square::from).collect_vec();
        assert_eq!(predicted, naive::pink_squares(&queen(rules), 70).unwrap(), "{rules}");
    }
}

#[test]
fn a_finite_set_is_listed_and_a_sparse_one_is_not_finite() {
    let rules = "nim+move((i-j)%3=0)";
    let Pattern::Finite { squares, .. } = pattern(rules) else { panic!() };
    assert_eq!(squares, naive::pink_squares(&queen(rules), 60).unwrap());
    let guess = queen(rules).pairs_below(100).unwrap().guess().unwrap();
    assert!(guess.status() == Status::Pattern && guess.best().is_none());
    assert!(guess.render(Format::Csv).unwrap().contains("\nfinite,"));

    let steep = queen("st:s=9,t=9").pairs_below(300).unwrap().guess().unwrap();
    assert!(
        !matches!(steep.pattern(), Some(Pattern::Finite { .. } | Pattern::Repeating { .. })),
        "{steep}"
    );
}

#[test]
fn a_known_game_is_recognised_as_it_is_or_shifted() {
    assert_eq!(pattern("wythoff+leap:2,2").to_string(), "These are the P-positions of wythoff.");
    assert_eq!(
        pattern("wythoff+only(x-i>=2 and y-j>=2)").to_string(),
        "Those with x ≥ 2 and y ≥ 2 are the P-positions of wythoff, moved by (2, 2)."
    );
    let maharaja = queen("maharaja").pairs(300).unwrap();
    assert!(maharaja.guess().unwrap().pattern().is_none());
    let moved = |last: i64| {
        let squares = maharaja
            .iter()
            .map(|pair| (pair.x + 3, pair.y + 7 + if pair.n == 299 { last } else { 0 }));
        Pairs::from_squares("wythoff", 0, squares).unwrap().guess().unwrap()
    };
    assert_eq!(
        moved(0).pattern().unwrap().to_string(),
        "These are the P-positions of maharaja, moved by (3, 7)."
    );
    assert_eq!((moved(0).status(), moved(1).status()), (Status::Pattern, Status::NoFormula));
}

#[test]
fn a_list_of_ones_own_keeps_its_formula_beside_a_pattern() {
    let guess = Pairs::from_squares("", 0, (0..60).map(|n| (n, 0))).unwrap().guess().unwrap();
    assert_eq!(guess.best().unwrap().to_string(), "xₙ = n");
    assert!(matches!(guess.pattern(), Some(Pattern::Repeating { .. })));
}

/// The option of `prove` with which a report ends, decided by the prover.
fn advised(game: &heaps::RuleSet, guess: &Guess) -> proof::Proof {
    let report = guess.to_string();
    let words = report.lines().last().unwrap().split('\'').collect_vec();
    let claim = match words[2].trim() {
        "--claim" => proof::Claim::from(words[3]),
        "--same-as" => proof::Claim::SameAs(words[3].parse().unwrap()),
        other => panic!("{other} in {report}"),
    };
    proof::Prover::new(game).claim(claim).unwrap()
}

#[test]
fn any_number_of_piles_gets_a_guess_that_the_prover_takes() {
    for (rules, below, expected) in [
        ("piles:3+nim", 20, "nim-sum 0"),
        ("piles:4+sorted+nim", 12, "nim-sum 0"),
        ("piles:3+move(touched<=2)", 20, "xₙ = n"),
        ("piles:4+move(touched<=2)", 11, "a multiple of 3"),
        ("piles:3+move(taken=1)", 16, "P(x + 2, y, z) iff P(x, y, z)"),
        ("piles:1+remember(i)+move(i<=5 and i!=m)", 500, "xₙ = ⌊13n/2 + 1/2⌋"),
    ] {
        let game = heaps::RuleSet::new(rules).unwrap();
        let guess = game.positions(below).unwrap().guess().unwrap();
        assert!(guess.to_string().contains(expected), "{guess}");
        // A formula for one of three piles is no claim.
        if guess.best().is_none() || game.piles() == 1 {
            assert!(advised(&game, &guess).verdict().is_proved(), "{guess}");
        }
    }
}

#[test]
fn a_part_of_nims_positions_is_not_taken_for_them() {
    for rules in
        ["piles:3+nim+misere", "piles:3+nim+end(x=1 and y+z=0)", "piles:3+nim+move(i=j and k=0)"]
    {
        let positions = heaps::RuleSet::new(rules).unwrap().positions(20).unwrap();
        let report = positions.guess().unwrap().to_string();
        assert!(!report.contains("Nim") && report.contains("mexlab prove"), "{report}");
    }
}

#[test]
fn a_game_with_one_position_in_each_column_gets_a_guess_for_y() {
    let guess = queen("nim+ray:-1,2+leap:1,1").guess().unwrap();
    assert!(guess.to_string().starts_with('y'), "{guess}");
}

#[test]
fn a_late_mex_does_not_hide_a_floor_or_a_shifted_game() {
    let guess = queen("wythoff+only(i!=j or min(u,v)>=6)").guess().unwrap();
    assert!(guess.conjectures().iter().any(|it| it.kind() == Kind::Floor), "{guess}");
    assert!(guess.to_string().contains("of wythoff, moved by (6, 6)"), "{guess}");
}

#[test]
fn a_report_says_what_its_data_leave_out() {
    let report =
        |rules| heaps::RuleSet::new(rules).unwrap().positions(40).unwrap().guess().unwrap();
    assert!(report("piles:1+remember(i)+move(i<=2)+remembered:1").to_string().contains("m = 1."));
    let partisan = report("left(subtract:1)+right(subtract:1,3)");
    assert!(partisan.to_string().contains("whoever starts"));
}
