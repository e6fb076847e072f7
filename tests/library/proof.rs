//! The prover, against a table of automata that another program proved, and against the naive
//! search.

use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::proof::{Claim, Proof, Prover};
use mexlab::queen::{BigSquare, naive};
use proptest::prelude::*;

/// Far more than any proof here takes, so that a slow machine changes no verdict.
const AMPLE_SECONDS: f64 = 1_800.0;

pub fn prover(rules: &str) -> Prover {
    Prover::new(&queen(rules)).seconds(AMPLE_SECONDS).unwrap()
}

pub fn automaton(rules: &str) -> Proof {
    let proof = prover(rules).automaton_only().prove().unwrap();
    assert!(proof.verdict().is_proved(), "{proof}");
    proof
}

/// `proved`, `unknown`, or the witness.
pub fn answer(proof: &Proof) -> String {
    match proof.verdict() {
        Verdict::Proved { .. } => "proved".into(),
        Verdict::Refuted { witness, .. } => witness.to_string(),
        Verdict::Unknown { .. } => "unknown".into(),
        other => panic!("the prover says {other}"),
    }
}

fn big(x: impl Into<BigInt>, y: impl Into<BigInt>) -> BigSquare {
    BigSquare { x: x.into(), y: y.into() }
}

fn accepted(proof: &Proof, size: i64) -> Vec<Square> {
    let all = iproduct!(0..size, 0..size).filter(|&(x, y)| proof.contains(big(x, y)).unwrap());
    all.map(|(x, y)| Square { x, y }).collect()
}

fn statements(rules: &str) -> Vec<String> {
    prover(rules)
        .prove()
        .unwrap()
        .theorems()
        .iter()
        .map(|theorem| theorem.statement().into())
        .collect()
}

fn data(name: &str) -> Table {
    Table::read_csv(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_reference_game_gets_its_numeration_and_its_number_of_states() {
    let table = data("proofs.csv");
    assert_eq!(table.row_count(), 31);
    for row in 0..table.row_count() {
        let cell = |name| table.column(name).unwrap()[row].to_string();
        let value = cell("value").parse().unwrap();
        let proof = prover(&cell("rules")).value(value).unwrap().automaton_only().prove().unwrap();
        assert!(proof.verdict().is_proved(), "{proof}");
        assert_eq!(proof.numeration().unwrap(), cell("recurrence"), "{proof}");
        assert_eq!(proof.states().unwrap().to_string(), cell("states"), "{proof}");
    }
}

#[test]
fn the_linear_variants_are_proved_and_match_their_references() {
    let (table, mut proved) = (data("variants.csv"), 0);
    for row in 0..table.row_count() {
        let cell = |name| table.column(name).unwrap()[row].to_string();
        if cell("rules").starts_with("piles:3") || cell("rules") == "wythoff+block:k=2(i=j)" {
            continue;
        }
        match prover(&cell("rules")).automaton_only().prove() {
            Ok(proof) => {
                let squares = accepted(&proof, cell("size").parse().unwrap());
                let checksum: i64 = squares.iter().map(|s| s.x * s.x + 2 * s.y * s.y).sum();
                assert_eq!(checksum.to_string(), cell("checksum"), "{proof}");
                proved += 1;
            }
            Err(error) => assert!(error.to_string().contains("only linear rules"), "{error}"),
        }
    }
    // Wyt(f), F-Wythoff, T_k and Euclid are not linear.
    assert_eq!(proved, 15);
}

#[test]
fn wide_cones_many_digits_and_cubic_slopes_are_decided_in_few_steps() {
    const SIZE: usize = 60;
    for rules in ["st:s=4,t=1+misere", "wythoff:a=12", "gurvich:a=3,b=2"] {
        let proof = prover(rules).steps(1 << 28).unwrap().automaton_only().prove().unwrap();
        assert!(proof.verdict().is_proved(), "{proof}");
        let expected = naive::pink_squares(&queen(rules), SIZE).unwrap();
        assert_eq!(accepted(&proof, SIZE as i64), expected, "{rules}");
    }
}

#[test]
fn whatever_is_proved_of_random_rules_is_true() {
    for_all(15, (crate::random_rules::rule_text(), 0..2usize), |(rules, value)| {
        const SIZE: usize = 40;
        let game = queen(&rules);
        let value = if game.has_block() { 0 } else { value };
        let proof = Prover::new(&game)
            .value(value)
            .and_then(|it| it.steps(1 << 22)?.automaton_only().prove());
        prop_assume!(proof.as_ref().is_ok_and(|proof| proof.verdict().is_proved()));
        let expected = match value {
            0 => naive::pink_squares(&game, SIZE).unwrap(),
            _ => naive::grundy(&game, SIZE)
                .unwrap()
                .iter()
                .filter(|cell| cell.1 == 1)
                .map(|cell| cell.0)
                .sorted()
                .collect(),
        };
        prop_assert_eq!(accepted(&proof.unwrap(), SIZE as i64), expected);
        Ok(())
    });
}

#[test]
fn rules_that_change_beyond_the_data_never_get_wythoffs_automaton() {
    // This leap joins (0, 0) to a P-position of Wythoff's game, and the terminal square is none.
    for rules in ["wythoff+leap:102334155,165580141", "wythoff+end(x=999999999 and y=5)"] {
        let proof = Prover::new(&queen(rules)).steps(1 << 25).unwrap().prove().unwrap();
        assert!(proof.to_string().contains("an automaton of 7 states fitted the data"), "{proof}");
        assert!(
            proof.states() != Some(7) && !proof.to_string().contains("those of wythoff"),
            "{proof}"
        );
    }
    let leap = Claim::CanAdd(queen("leap:102334155,165580141"));
    assert_eq!(answer(&prover("wythoff").claim(leap).unwrap()), "x=102334155 y=165580141");
}

#[test]
fn claims_are_proved_or_refuted_with_the_least_witness() {
    let leaps = "wythoff+leap:2,3+leap:3,2";
    let games = ["wythoff", "wythoff:a=3", "nim", leaps].map(|rules| (rules, automaton(rules)));
    for (rules, claim, expected) in [
        ("wythoff", "X(n) = floor(n * phi) and Y(n) = X(n) + n", "proved"),
        ("wythoff:a=3", "X(n) = floor(13n / 10)", "n=43"),
        (leaps, "P(x, y) and x <= y implies -1 <= y - floor(phi * x) <= 2", "proved"),
        ("wythoff:a=3", "X(n) = floor(n * (sqrt(13) - 1) / 2)", "proved"),
        ("wythoff", "Y(n) = floor(n * (3 + sqrt(5)) / 2)", "proved"),
        ("wythoff", "n >= 1 implies X(X(n)) = Y(n) - 1 and X(Y(n)) = X(n) + Y(n)", "proved"),
        ("wythoff", "X(X(n)) = Y(n) - 1", "n=0"),
        ("wythoff", "n > 0 implies floor(-n * phi) = -X(n) - 1", "proved"),
        ("wythoff", "forall x: exists y: P(x, y)", "proved"),
        ("wythoff", "P(a, b) iff P(b, a)", "proved"),
        ("wythoff", "exists n: X(n) = 2", ""),
        ("wythoff", "P(x, x) implies x = 0", "proved"),
        ("wythoff", "not (P(b, a) and a < b)", "b=2 a=1"),
        ("wythoff", "not (a < b and P(b, a))", "a=1 b=2"),
        ("wythoff", "P(x, y) iff not exists i, j: legal(x, y, i, j) and P(x - i, y - j)", "proved"),
        ("wythoff", "legal(x, y, i, j) implies i = j", "x=0 y=1 i=0 j=1"),
        ("wythoff", "X(n) < 1000000000000", "n=618033988750"),
        ("wythoff", "not P(x - 1, y)", "x=1 y=0"),
        ("nim", "X(n) % 3 = n % 3 and abs(X(n) - Y(n)) = 0", "proved"),
        ("nim", "(x - 7) / 2 + 4 = (x + 1) / 2 and max(x, y) + min(x, y) = x + y", "proved"),
        // √2 is foreign to Zeckendorf's digits, so only small numbers can refute these.
        ("wythoff", "X(n) = floor(n * sqrt(2))", "n=2"),
        ("wythoff", "X(n) >= floor(n * sqrt(2))", "unknown"),
    ] {
        let proof = &games.iter().find(|game| game.0 == rules).unwrap().1;
        assert_eq!(answer(&proof.claim(claim).unwrap()), expected, "{rules}: {claim}");
    }

    let narrower =
        games[3].1.claim("P(x, y) and x <= y implies -1 <= y - floor(phi * x) <= 1").unwrap();
    let floor = |x: i64| (x + (5 * x * x).isqrt()) / 2;
    let squares = naive::pink_squares(&queen(leaps), 200).unwrap();
    let least = squares.iter().find(|s| s.x <= s.y && s.y - floor(s.x) > 1).unwrap();
    assert_eq!(answer(&narrower), format!("x={} y={}", least.x, least.y));
}

#[test]
fn games_are_compared_and_moves_added_or_removed() {
    for (rules, claim, expected) in [
        ("wythoff", Claim::SameAs(queen("ray:1,1+move(j=0 and x>=y)+mirror").into()), "proved"),
        ("wythoff", Claim::SameAs(queen("maharaja").into()), "x=1 y=2"),
        ("wythoff", Claim::SameAs(queen("wythoff+misere").into()), "x=0 y=0"),
        ("wythoff", Claim::CanAdd(queen("leap:1,3")), "proved"),
        ("wythoff", Claim::CanAdd(queen("leap:4,7")), "x=4 y=7"),
        ("wythoff", Claim::CanRemove(queen("leap:1,1")), "x=1 y=1"),
        ("gdwn:p=3,q=4", Claim::CanRemove(queen("ray:3,4")), "proved"),
    ] {
        assert_eq!(
            answer(&prover(rules).claim(claim.clone()).unwrap()),
            expected,
            "{rules}: {claim:?}"
        );
    }
}

#[test]
fn the_report_gives_the_best_description() {
    for (rules, part) in [
        ("wythoff:a=2", "xₙ = ⌊n√2⌋"),
        ("wythoff:a=2+misere", "xₙ = ⌊n√2 + √2/2⌋"),
        ("wythoff+leap:1,3+leap:3,1", "The P-positions are those of wythoff."),
        ("wythoff+end(x+y<=4)", "yₙ = xₙ + n − 4 for n ≥ 9"),
        ("wythoff+leap:2,3+leap:3,2", "−1 ≤ y − ⌊φx⌋ ≤ 2"),
        ("nim+move((i-j)%3=0)", "are exactly (0, 0), (1, 2), (2, 1)."),
    ] {
        let statements = statements(rules);
        assert!(
            statements.iter().any(|statement| statement.contains(part)),
            "{rules}: {statements:?}"
        );
    }
}

#[test]
fn bounds_on_the_drift_hold_for_a_million_rows_and_are_nearly_reached() {
    for (rules, slope, line) in [
        ("st:s=2,t=1", (1.0 + 3f64.sqrt()) / 2.0, "n(1 + √3)/2"),
        ("st:s=2,t=2", (1.0 + 17f64.sqrt()) / 4.0, "n(1 + √17)/4"),
    ] {
        let statements = statements(rules);
        let stated = statements.iter().find(|text| text.contains(&format!(" xₙ − {line} ")));
        let ends = stated
            .and_then(|text| text.strip_suffix(')')?.split_once("(about ")?.1.split_once(" and "));
        let (low, high) = ends.unwrap_or_else(|| panic!("{statements:?}"));
        let [low, high] = [low, high].map(|end| end.replace('−', "-").parse::<f64>().unwrap());
        let pairs = queen(rules).pairs(1_000_000).unwrap();
        let drifts = pairs.iter().map(|pair| pair.x as f64 - slope * pair.n as f64);
        let (least, most) = drifts.minmax().into_option().unwrap();
        assert!(low - 0.001 <= least && least < low + 0.05, "{rules}: {low} and {least}");
        assert!(high - 0.05 < most && most <= high + 0.001, "{rules}: {high} and {most}");
    }
}

#[test]
fn a_guess_is_handed_over_as_it_is() {
    let mut kinds = Vec::new();
    for rules in
        ["wythoff", "wythoff:a=2+misere", "nim", "nim+move(i+j<4)", "st:s=2,t=1", "gurvich:a=2,b=2"]
    {
        let (proof, pairs) = (automaton(rules), queen(rules).pairs(1_000).unwrap());
        for conjecture in pairs.guess().unwrap().conjectures() {
            assert_eq!(
                answer(&proof.claim(conjecture).unwrap()),
                "proved",
                "{rules}: {conjecture}"
            );
            kinds.push(format!("{:?}", conjecture.kind()));
        }
    }
    for kind in ["Floor", "Polynomial", "Periodic", "Mex", "Digits", "Substitution"] {
        assert!(kinds.iter().any(|found| found == kind), "{kind} is not among {kinds:?}");
    }
    let of_another = queen("wythoff:a=3").pairs(1_000).unwrap().guess().unwrap();
    assert_eq!(answer(&automaton("wythoff").claim(of_another.best().unwrap()).unwrap()), "n=2");
}

#[test]
fn exact_play_equals_the_solvers() {
    for rules in [
        "wythoff+leap:1,2",
        "wythoff:a=2+misere",
        "wythoff+block:k=3",
        "wythoff+pass",
        "nim+leap:1,1",
    ] {
        let (game, proof) = (queen(rules), automaton(rules));
        for (x, y) in [(0, 0), (0, 1), (1, 2), (1, 3), (7, 7), (20, 12), (13, 21), (1_000, 1_620)] {
            let expected =
                game.winning_moves((x, y)).unwrap().iter().map(|to| big(to.x, to.y)).collect_vec();
            assert_eq!(proof.winning_moves(big(x, y)).unwrap(), expected, "{rules} from {x}, {y}");
        }
        let selection = Selection::count(50).starting_at(20_000);
        let rows =
            |selection| game.pairs(selection).unwrap().iter().map(|p| big(p.x, p.y)).collect_vec();
        assert_eq!(proof.pairs(20_000, 50).unwrap()[..], rows(selection), "{rules}");
        assert_eq!(proof.all_pairs(20_000, 50).unwrap()[..], rows(selection.all()), "{rules}");
    }
}

#[test]
fn exact_play_reaches_ten_thousand_digits_and_the_last_row() {
    let golden = |n: &BigInt| (n + (5u8 * n * n).sqrt()) / 2u8;
    let (restricted, n) =
        (automaton("ray:1,1+move(j=0 and x>=y)+mirror"), BigInt::from(10).pow(9_999));
    let (x, y) = (golden(&n), golden(&n) + &n);
    assert_eq!(restricted.outcome(big(x.clone(), y.clone())).unwrap(), Outcome::Loss);
    assert!(restricted.winning_moves(big(&x + 5, &y + 5)).unwrap().contains(&big(x, y)));
    let last = BigInt::from(u64::MAX);
    assert_eq!(
        restricted.pairs(u64::MAX, 1).unwrap()[..],
        [big(golden(&last), golden(&last) + last)]
    );

    // Under one block, (n, 2n + 1) loses, and so the square above it has a move to a P-position.
    let (blocking, lost) = (automaton("wythoff+block:k=2"), big(n.clone(), 2 * &n + 1));
    assert_eq!(blocking.outcome(&lost).unwrap(), Outcome::Loss);
    assert!(blocking.winning_moves(big(n.clone(), 2 * &n + 2)).unwrap().contains(&lost));
    for square in blocking.pairs(u64::MAX - 5, 5).unwrap().iter() {
        let half = (&square.y - &square.x) / 2;
        assert!(square.y == 2 * &square.x + 1 || square.x == 2u8 * golden(&half) + 2, "{square:?}");
    }
}

#[test]
fn the_substitution_fills_the_board_with_the_p_positions() {
    const SIZE: usize = 60;
    for rules in ["wythoff", "wythoff:a=2+misere", "nim+leap:1,1"] {
        let tiling = automaton(rules).automaton().unwrap().substitution().unwrap();
        let (images, mut board) = (tiling.images(), vec![vec![0]]);
        while board.len() < SIZE {
            let widened = |column: &Vec<usize>| {
                let part = |x: usize| {
                    column.iter().flat_map(|&letter| images[letter][x].clone()).collect_vec()
                };
                (0..images[column[0]].len()).map(part).collect_vec()
            };
            board = board.iter().flat_map(widened).collect();
        }
        let coded = iproduct!(0..SIZE, 0..SIZE).filter(|&(x, y)| tiling.coding()[board[x][y]]);
        let coded = coded.map(|(x, y)| Square { x: x as i64, y: y as i64 }).collect_vec();
        assert_eq!(coded, naive::pink_squares(&queen(rules), SIZE).unwrap(), "{rules}");
    }
}

#[test]
fn a_game_that_resists_is_unknown_and_says_what_was_tried() {
    let proof = Prover::new(&queen("gdwn:p=1,q=2")).seconds(2.0).unwrap().prove().unwrap();
    assert!(answer(&proof) == "unknown" && !proof.verdict().holds() && proof.states().is_none());
    assert!(proof.to_string().contains("Tried: "), "{proof}");
    assert_refused(proof.certificate(), "no automaton is proved");
    assert_refused(proof.winning_moves((3, 4)), "no automaton is proved");
    assert_eq!(answer(&proof.claim("not P(x, x + 2)").unwrap()), "x=1");

    let cramped =
        Budget::default().max_memory(200_000).run(|| prover("wythoff+pass").prove().unwrap());
    assert!(answer(&cramped) == "unknown" && cramped.to_string().contains("memory"), "{cramped}");
}

#[test]
fn bad_questions_name_their_cause() {
    assert_refused(queen("nim+move(i*j=6)").prove(), "`i*j`");
    assert_refused(queen("nim+move(gcd(i,j)=1)").prove(), "`gcd(i,j)`");
    assert_refused(prover("wythoff+block:k=2").value(1), "no Grundy values");
    assert_refused(prover("wythoff").numeration("1"), "two digits");
    assert_refused(prover("wythoff").seconds(f64::NAN), "positive number");
    let proof = automaton("wythoff");
    for (claim, cause) in [
        ("X(n) = n * n", "linear"),
        ("X(n * phi) = n", "whole numbers"),
        ("forall a b: a = b", "colon"),
        ("Q(x, y)", "unknown"),
        ("", "the claim"),
    ] {
        assert_refused(proof.claim(claim), cause);
    }
    assert_refused(proof.outcome((-1, 2)), "off the board");
}

#[test]
fn an_index_as_in_tex_means_a_row() {
    let proof = queen("wythoff").prove().unwrap();
    for claim in ["y_n = x_n + n", "x_{n+1} - x_n <= 2", "forall max_n: max_n >= 0"] {
        assert!(proof.claim(claim).unwrap().verdict().is_proved(), "{claim}");
    }
    assert!(!proof.claim("y_n = x_n + 2*n").unwrap().verdict().is_proved());
}
