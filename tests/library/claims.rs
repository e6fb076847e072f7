//! Claims as papers state them: definitions, real numbers, digits, letters, values and counts.

use crate::proof::prover;
use crate::support::*;
use mexlab::heaps::RuleSet;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::proof::{Certificate, Claim, Proof, Prover};

fn verified(proof: &Proof) -> Proof {
    let stored: Certificate = proof.certificate().unwrap().to_string().parse().unwrap();
    stored.verify().unwrap()
}

/// The verdict as a word, and the witness.
fn told(verdict: &Verdict) -> String {
    match verdict.witness() {
        Some(witness) => format!("refuted {witness}").trim().into(),
        None if verdict.is_proved() => "proved".into(),
        None => verdict.to_string(),
    }
}

#[track_caller]
fn assert_verdicts(rules: &str, cases: &[(&str, &str)]) {
    let proof = Prover::new(&RuleSet::new(rules).unwrap()).claims(cases.iter().map(|case| case.0));
    let proof = proof.unwrap();
    let shown = proof.theorems()[..cases.len()].iter().map(|it| it.statement()).collect_vec();
    for proof in [verified(&proof), proof.claims(shown).unwrap(), proof.clone()] {
        for ((claim, verdict), theorem) in cases.iter().zip(proof.theorems()) {
            assert_eq!(told(theorem.verdict()), *verdict, "{claim}: {theorem}");
        }
    }
}

#[test]
fn each_reference_claim_comes_out_as_stated() {
    let rows = include_str!("../data/claims.tsv").lines().skip(1).map(|line| {
        let (rules, claim, verdict, witness) = line.split('\t').collect_tuple().unwrap();
        (rules, claim, format!("{verdict} {witness}"))
    });
    let rows = rows.collect_vec();
    assert_eq!(rows.len(), 19);
    for rows in rows.chunk_by(|one, next| one.0 == next.0) {
        assert_verdicts(rows[0].0, &rows.iter().map(|row| (row.1, row.2.trim())).collect_vec());
    }
}

#[test]
fn definitions_take_negative_numbers_and_may_have_no_value() {
    assert_verdicts(
        "wythoff",
        &[
            ("let near(d) = abs(d) <= 1; near(x - y) iff near(y - x)", "proved"),
            ("let near(d) = abs(d) <= 1; near(x - y) implies x >= y", "refuted x=0 y=1"),
            ("let lag(n) = X(n) - Y(n); lag(n) = -n", "proved"),
            ("let last(n) = X(n - 1); last(n) >= 0", "refuted n=0"),
            (
                "let f(n) = X(n); let g(n) = f(f(n)); let unused = P(1, 1); g(n + 1) = Y(n + 1) - 1",
                "proved",
            ),
            ("let same(a, b) = a = b; same(n, n)", "proved"),
            ("let home = P(0, 0); let k = 2; home and k * n = n + n", "proved"),
            ("let error(n) = n * phi - X(n); 0 <= error(m + 1) < 1", "proved"),
            ("X(X(X(X(X(X(X(X(X(n + 1))))))))) >= n", "proved"),
        ],
    );
}

#[test]
fn a_real_bound_that_is_approached_is_told_from_one_that_is_reached() {
    assert_verdicts(
        "wythoff",
        &[
            ("X(n) <= n * phi < X(n) + 1", "proved"),
            ("X(n) < n * phi", "refuted n=0"),
            ("n >= 1 implies X(n) < n * phi", "proved"),
            ("abs(Y(n) - n * phi^2) < 1", "proved"),
            ("n * phi - X(n) < 99/100", "refuted n=55"),
            ("X(n) = n * phi iff n = 0", "proved"),
            ("phi < 3/2", "refuted"),
        ],
    );
    // In the numeration of this game no floor has an automaton.
    assert_verdicts(
        "st:s=2,t=1",
        &[
            ("let r = (1 + sqrt(3))/2; n >= 1 implies abs(X(n) - n*r) < 2", "proved"),
            ("P(x, y) and x <= y implies abs(y - (1 + sqrt(3))x) < 9", "proved"),
            ("X(n) < n * sqrt(3)", "refuted n=0"),
        ],
    );
}

#[test]
fn what_extremes_cannot_decide_is_never_proved() {
    for claim in ["exists n: X(n) > n * (1 + sqrt(3))/2 + 5", "X(n) <= n * sqrt(2) + 1000000"] {
        let proof = prover("st:s=2,t=1").claim(claim).unwrap();
        assert!(!proof.verdict().is_proved(), "{proof}");
    }
}

#[test]
fn values_counts_and_other_games() {
    assert_verdicts(
        "nim",
        &[
            ("G(x, x) = 0 and G(2x, 2x + 1) = 1 and G(x, 0) != -1", "proved"),
            ("1 <= G(x, y) <= 2 implies abs(x - y) = 1", "refuted x=0 y=2"),
            ("G(x - 1, y) >= 0", "refuted x=0 y=0"),
            ("(count y: P(x, y)) = 1", "proved"),
            ("(count a, b: P(a, b)) > 1000", "proved"),
            ("(count a: a < n) != 3", "refuted n=3"),
            ("n >= 2 implies X[nim+misere](n - 1) = n", "proved"),
            ("P(x, x) and P[piles:3+nim](x, 0, x) and G[subtract:1](2x + 1) = 1", "proved"),
        ],
    );
}

#[test]
fn a_short_search_refutes_what_automata_cannot_finish() {
    let proof = prover("wythoff").claim("not (P(x,y) and x%97=5 and y%89=7)").unwrap();
    let all = Queen::wythoff(1).unwrap().pairs(Selection::below(200_000).all()).unwrap();
    let first = all.iter().find(|pair| pair.x % 97 == 5 && pair.y % 89 == 7).unwrap();
    assert_eq!(told(proof.verdict()), format!("refuted x={} y={}", first.x, first.y));
}

#[test]
fn each_formula_that_is_printed_is_a_claim() {
    for (rules, column) in [
        ("wythoff", "x"),
        ("wythoff:a=2", "y"),
        ("wythoff+move(abs(i-j)=2)", "x"),
        ("st:s=2,t=2", "x"),
        ("connell:k=2", "y"),
        ("to(i>=3 and j=-1)+mirror", "x"),
        ("wythoff+block:k=2", "y"),
    ] {
        let proof = queen(rules).prove().unwrap();
        let guess = conjecture::guess_game(&queen(rules), column).unwrap();
        let guessed = guess.conjectures().iter().map(ToString::to_string);
        let proved = proof.theorems()[1..].iter().map(|theorem| theorem.statement().to_owned());
        let all = proof.claims(guessed.chain(proved)).unwrap();
        assert!(guess.best().is_some() && all.verdict().is_proved(), "{guess}\n{all}");
    }
    let machine =
        "the digits of (n, xₙ) in base 2, read from the left, take this automaton from A to A. A: ";
    assert_verdicts(
        "nim",
        &[
            (&format!("{machine}(0,0) → A, (1,1) → A"), "proved"),
            (&format!("{machine}(0,0) → A, (1,0) → A"), "refuted n=1"),
        ],
    );
}

#[test]
fn a_forged_fixed_point_or_extreme_fails() {
    let proof = prover("wythoff").claim("letter(\"0->01;1->0\", n) <= 1").unwrap();
    let text = proof.certificate().unwrap().to_string();
    let forged = text.replace("[[0,1],[0]]", "[[0,1],[1]]").replace("1->0", "1->1");
    let verdict =
        |text: &str| text.parse::<Certificate>().unwrap().verify().unwrap().verdict().is_proved();
    assert!(verdict(&text) && !verdict(&forged));

    let text = queen("st:s=2,t=1").prove().unwrap().certificate().unwrap().to_string();
    assert!(verdict(&text) && !verdict(&text.replace("\"reached\":[false", "\"reached\":[true")));
}

#[test]
fn errors_teach_the_notation() {
    let proof = prover("wythoff").automaton_only().prove().unwrap();
    for (claim, advice) in [
        ("?msd_fib Ax,y $p(x,y) => x>=0", "Walnut's notation"),
        ("An Ex x = X(n)", "`forall x:` for Ax"),
        ("P(x, y) => x >= 0", "`implies`"),
        ("G(x, y) = x", "with a constant"),
        ("G(x, y) + 1 = 2", "stands alone against a constant"),
        ("(count a: P(a, b))", "compare it"),
        ("digits(x, 10*)", "missing"),
        ("digits(x, \"1(0\")", "unclosed group"),
        ("digits(x, '10')", "double quotation marks"),
        ("letter(\"0->10;1->0\", n) = 0", "must start with that letter"),
        ("letter(\"0->02\", n) = 0", "`2` has no image"),
        ("let f(a) = a + b; f(1) = 1", "b is no argument of f"),
        ("let f(a) = f(a); f(1) = 1", "is unknown"),
        ("let f(a) = a; f(1, 2) = 1", "f takes 1 number"),
        ("let f(a) = a > 1", "a semicolon and a claim"),
        ("let X(a) = a; 1 = 1", "has a meaning already"),
        ("let f(a) = a > 1; f(2) + 1 = 2", "missing"),
        ("X(n * phi) = 1", "floor(…)"),
        ("X(n) < 1.7n", "fraction"),
        ("P[wytoff](x, y)", "did you mean"),
        ("G[wythoff+block:k=2](x, y) = 0", "no Grundy values"),
        ("X[piles:3+nim](n) = 0", "two piles"),
    ] {
        assert_refused(proof.claim(claim), advice);
    }
}

#[test]
fn a_file_has_definitions_claims_and_comments() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("claims.txt");
    let text = "\u{feff}# Wythoff\r\nlet gap(n) = X(n + 1) - X(n)\r\n\r\ngap(n) <= 2 # short\r\n\
                gap(n + 1) = 2 - letter(“0->01;1->0”, n)\r\ngap(n) = 1\r\n";
    std::fs::write(&file, text).unwrap();
    let proof = prover("wythoff").claims(Claim::read_all(&file).unwrap()).unwrap();
    let verdicts = proof.theorems()[..3].iter().map(|it| told(it.verdict())).collect_vec();
    assert_eq!(verdicts, ["proved", "proved", "refuted n=1"]);
    assert_eq!(told(proof.verdict()), "refuted n=1");

    std::fs::write(&file, format!("{text}gap(n) ==== 1")).unwrap();
    assert_refused(proof.claims(Claim::read_all(&file).unwrap()), "line 7, character 10");
    std::fs::write(&file, "let f(a) = a\n").unwrap();
    assert_refused(Claim::read_all(&file), "has no claim");
}

#[test]
fn a_sweep_decides_a_claim_for_each_rule_set() {
    let sweep =
        || atlas::Sweep::new("wythoff:a={a}").with("a", 1..=2).unwrap().with("k", 1..=2).unwrap();
    let table = sweep().claim("y_{n+1} = x_{n+1} + {k}(n + 1)").run().unwrap().table().unwrap();
    let column =
        |name: &str| table.column(name).unwrap().iter().map(ToString::to_string).collect_vec();
    assert_eq!(column("claim"), ["proved", "refuted", "refuted", "proved"]);
    assert_eq!(column("witness"), ["", "n=0", "n=0", ""]);
    assert_refused(sweep().claim("Y(n) = {k} +").run(), "the claim at character");
}

#[test]
fn one_pile_has_rows() {
    assert_verdicts(
        "subtract:1,3,4",
        &[
            ("X(2n) = 7n and X(2n + 1) = 7n + 2", "proved"),
            ("xₙ₊₂ = xₙ + 7, from x₀ = 0, 2", "proved"),
            ("X(n) = 2n", "refuted n=2"),
            ("X[subtract:1,2](n) = 3n", "proved"),
        ],
    );
    let prover = Prover::new(&RuleSet::new("subtract:1,3,4").unwrap());
    assert_refused(prover.claim("Y(n) = 0"), "no Y(n)");
    assert_refused(prover.claim("xₙ = mex{xᵢ, yᵢ : i < n}"), "mex");
}
