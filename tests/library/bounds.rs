//! Bounds with no automaton.

use crate::support::*;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::proof::{Certificate, Prover};

const PHI: f64 = 1.618_033_988_749_895;

/// The extremes of the lag, and of the distance from the line, over the solver's rows.
fn reached(game: &Queen, a: i64, count: usize) -> ([i64; 2], [f64; 2]) {
    let beta = (a as f64 + ((a * a + 4) as f64).sqrt()) / 2.0;
    let rows = game.pairs(count).unwrap();
    let lags = rows.iter().map(|row| row.y - row.x - a * row.n).minmax();
    let beams = rows.iter().map(|row| row.y as f64 - beta * row.x as f64).minmax();
    (lags.into_option().unwrap().into(), beams.into_option().unwrap().into())
}

fn assert_sharp_lags_and_bands_near_the_data(references: std::ops::Range<usize>) {
    let rows = include_str!("../data/bounds.csv").lines().skip(1 + references.start);
    let rows = rows.take(references.len());
    for row in rows.map(|row| row.split(',').map(|it| it.parse::<f64>().unwrap()).collect_vec()) {
        let game = queen(&format!("wythoff+leap:{},{}+mirror", row[0], row[1]));
        let bounds = game.bounds().unwrap();
        assert_eq!(bounds.lag(), Some([row[4] as i64, row[5] as i64]), "{bounds}");
        let [low, high] = bounds.beam().unwrap();
        let ([_, _], [least, most]) = reached(&game, 1, 1_000_000);
        assert!(low <= least && most <= high, "{bounds}");
        assert!(row[6] - low < 1.5 && high - row[7] < 1.5, "{bounds}");
    }
}

#[test]
fn the_short_reference_leaps_get_sharp_bounds() {
    assert_sharp_lags_and_bands_near_the_data(0..3);
}

#[test]
#[ignore = "is slow"]
fn the_long_reference_leaps_get_sharp_bounds() {
    assert_sharp_lags_and_bands_near_the_data(3..9);
}

#[test]
fn wider_queens_several_leaps_and_other_endings_keep_within_their_bounds() {
    for (a, rules) in [
        (1, "maharaja+misere"),
        (1, "maharaja+end(x+y<=4)"),
        (1, "maharaja+end(x=y and x<9)"),
        (1, "maharaja+leap:3,5+mirror"),
        (1, "wythoff+end(x<=6 and y<=6)"),
        (2, "wythoff:a=2+leap:2,5+mirror"),
        (3, "wythoff:a=3+leap:2,9+mirror+misere"),
    ] {
        let bounds = queen(rules).bounds().unwrap();
        let (lag, [least, most]) = reached(&queen(rules), a, 300_000);
        assert_eq!(bounds.lag(), Some(lag), "{bounds}");
        let [low, high] = bounds.beam().unwrap();
        assert!(low <= least && most <= high, "{bounds}");
    }
}

#[test]
fn the_automaton_of_a_game_that_has_both_proves_each_printed_bound() {
    let game = queen("wythoff+leap:2,3+mirror");
    let bounds = game.bounds().unwrap();
    let printed = bounds.proof().theorems().iter().map(|theorem| theorem.statement()).collect_vec();
    assert_eq!(printed.len(), 3);
    for proof in [&game.prove().unwrap(), bounds.proof()] {
        let decided = proof.claims(printed.iter().copied()).unwrap();
        assert!(decided.verdict().is_proved(), "{decided}");
    }
}

#[test]
fn rules_that_the_argument_does_not_cover_are_unknown() {
    for rules in [
        "wythoff+leap:1,2",
        "maharaja+pass",
        "maharaja+block:k=2",
        "maharaja+sorted",
        "maharaja+only(x<1000000)",
        "maharaja+end(x=1000000 and y=1000000)",
        "maharaja+end(x=y)",
        "maharaja+end(x=1 and y=3)",
        "maharaja+leap:1000000,1000001+mirror",
        "maharaja+leap:2,-1+mirror",
        "gdwn:p=1,q=2",
        "nim+leap:1,2+mirror",
        "wythoff:a=2+leap:1,3+mirror",
    ] {
        let bounds = Prover::new(&queen(rules)).seconds(0.4).unwrap().bounds().unwrap();
        assert!(matches!(bounds.verdict(), Verdict::Unknown { .. }), "{bounds}");
        assert!(bounds.lag().is_none() && bounds.certificate().is_err());
        assert_refused(plot::board(&bounds, 10), "no band");
    }
    let of_value = Prover::new(&Queen::maharaja()).value(1).unwrap().seconds(0.4).unwrap();
    assert_eq!(of_value.bounds().unwrap().lag(), None);
}

#[test]
fn a_search_keeps_to_its_memory_and_says_how_far_it_came() {
    let game = queen("wythoff+leap:18,29+mirror");
    let bounds = Budget::default().max_memory(30 << 20).run(|| game.bounds()).unwrap();
    let reason = bounds.verdict().to_string();
    assert!(reason.contains("memory") && reason.contains("for K = 6"), "{reason}");
}

#[test]
fn a_certificate_fails_without_a_word_with_tighter_bounds_or_with_other_rules() {
    let stored = Queen::maharaja().bounds().unwrap().certificate().unwrap().to_string();
    let stored: serde_json::Value = serde_json::from_str(&stored).unwrap();
    let holds = |json: &serde_json::Value| {
        json.to_string().parse::<Certificate>().unwrap().verify().unwrap().verdict().is_proved()
    };
    assert!(holds(&stored));
    for place in (0..stored["band"]["words"].as_array().unwrap().len()).step_by(97) {
        let mut fewer = stored.clone();
        fewer["band"]["words"].as_array_mut().unwrap().remove(place);
        assert!(!holds(&fewer), "word {place}");
    }
    for (quantity, (side, step)) in iproduct!(["lag", "beam", "drift"], [(0, 1), (1, -1)]) {
        let mut tighter = stored.clone();
        let end = &mut tighter["band"][quantity][side];
        *end = (end.as_i64().unwrap() + step).into();
        assert!(!holds(&tighter), "{quantity}");
    }
    for rules in ["wythoff+leap:3,5+mirror", "maharaja+pass"] {
        let mut other = stored.clone();
        other["rules"] = rules.into();
        assert!(!holds(&other), "{rules}");
    }
}

#[test]
fn what_follows_from_the_bounds_is_proved_and_kept_in_the_certificate() {
    let bounds = Queen::maharaja().bounds().unwrap();
    let claims = [
        "abs(Y(n) - X(n) - n) <= 4",
        "forall n: abs(X(n) - n * phi) < 6",
        "P(x, y) and x <= y implies y <= 2x + 4",
    ];
    let proof = bounds.proof().claims(claims).unwrap();
    assert!(proof.verdict().is_proved(), "{proof}");
    let stored: Certificate = proof.certificate().unwrap().to_string().parse().unwrap();
    assert_eq!(stored.verify().unwrap().table().unwrap(), proof.table().unwrap());
    for false_claim in [
        "abs(Y(n) - X(n) - n) <= 3",
        "Y(n) - X(m) - n <= 3",
        "Y(n - 1) - Y(n - 1) = 0",
        "P(x, y) implies y >= phi * x - 4",
        "P(x, y) and x <= y implies forall y: y <= 2x + 4",
    ] {
        let proof = bounds.proof().claim(false_claim).unwrap();
        assert!(!proof.verdict().is_proved(), "{proof}");
    }
}

#[test]
fn no_linear_claim_is_proved_that_a_row_breaks() {
    let bounds = Queen::maharaja().bounds().unwrap();
    let rows = Queen::maharaja().pairs(100_000).unwrap();
    let forms = [[1.0, 1.0, -1.0], [0.0, -PHI, 1.0], [-PHI, 1.0, 0.0], [-PHI - 1.0, 0.0, 1.0]];
    let texts = ["n + X(n) - Y(n)", "Y(n) - phi * X(n)", "X(n) - phi * n", "Y(n) - phi^2 * n"];
    let hasty = bounds.certificate().unwrap().verify_within(1.0).unwrap();
    for (([of_n, of_x, of_y], text), sign) in iproduct!(forms.into_iter().zip(texts), [1.0, -1.0]) {
        let value = |n: i64, x: i64, y: i64| of_n * n as f64 + of_x * x as f64 + of_y * y as f64;
        let most = rows.iter().map(|row| sign * value(row.n, row.x, row.y)).fold(0.0, f64::max);
        let is_proved = |end: f64| {
            let claim = format!("{} * ({text}) <= {}", 100.0 * sign, (100.0 * end).floor());
            hasty.claim(claim).unwrap().verdict().is_proved()
        };
        assert!(!is_proved(most - 0.01) && is_proved(most + 5.0), "{text}");
    }
}

#[test]
fn prove_reports_bounds_where_there_is_no_automaton() {
    let proof = Prover::new(&Queen::maharaja()).claim("Y(n) - X(n) - n <= 3").unwrap();
    assert!(proof.verdict().is_proved() && proof.states().is_none());
    assert!(proof.to_string().contains("Proved: −4 ≤ yₙ − xₙ − n ≤ 3"), "{proof}");
}

#[test]
#[ignore = "is slow"]
fn a_sweep_calls_a_game_with_bounds_alone_bounded() {
    // The data of this spelling suggest a well-known game, which is no proof.
    let found = atlas::Sweep::of_list(["wythoff+leap:1,2+mirror"])
        .unwrap()
        .seconds(60.0)
        .unwrap()
        .run()
        .unwrap();
    assert_eq!(found.table().unwrap().column("kind").unwrap()[0].to_string(), "bounded");
    assert!(found.certificate(0).unwrap().verify().unwrap().verdict().is_proved());
}
