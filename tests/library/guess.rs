use crate::property::for_all;
use crate::support::*;
use mexlab::conjecture::{Kind, SlopeRange, Status};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;

fn guess(values: impl IntoIterator<Item = i64>) -> Guess {
    Terms::from_iter(values).guess().unwrap()
}

fn of_rules(rules: &str) -> Guess {
    queen(rules).pairs(2000).unwrap().guess().unwrap()
}

#[track_caller]
fn best(guess: &Guess) -> String {
    guess.best().unwrap_or_else(|| panic!("{guess}")).to_string()
}

fn all(guess: &Guess) -> String {
    guess.conjectures().iter().join("\n")
}

#[test]
fn the_formula_and_the_name_come_from_rules_or_bare_numbers() {
    let from_rules = of_rules("wythoff:a=3");
    assert_eq!(best(&from_rules), "xₙ = ⌊n(√13 − 1)/2⌋");
    assert_eq!(from_rules.best().unwrap().latex(), r"x_n = \lfloor n(\sqrt{13} - 1)/2 \rfloor");
    assert!(all(&from_rules).contains("yₙ = xₙ + 3n") && all(&from_rules).contains("Ostrowski"));
    let bare = guess(MexPairs::new(1, 3).unwrap().skip(1).take(120).map(|pair| pair.x));
    assert_eq!(best(&bare), "aₙ = ⌊n(√13 − 1)/2⌋");
    for found in [from_rules, bare] {
        assert_eq!(
            found.names().iter().map(|name| (&*name.number, name.shift)).collect_vec(),
            [("A184480", Some(0))]
        );
    }
}

#[test]
fn every_a_gets_fraenkels_slope() {
    let games: Vec<Queen> = (1..=30).map(Queen::wythoff).try_collect().unwrap();
    for ((_, found), a) in conjecture::sweep(&games, 3000).unwrap().guesses().iter().zip(1..) {
        assert_eq!(
            found.best().and_then(Conjecture::as_beatty),
            Some(&Beatty::new(Quadratic::new(2 - a, 1, a * a + 4, 2).unwrap())),
            "{found}"
        );
    }
}

#[test]
fn a_long_period_is_no_form_of_an_irrational_slope() {
    let found = queen("wythoff:a=1000").pairs(5000).unwrap().guess().unwrap();
    // α = √250001 − 499, and 250001 = 53² · 89.
    assert!(
        all(&found).contains("53√89 − 499")
            && found.conjectures().iter().all(|form| form.kind() != Kind::Periodic),
        "{found}"
    );
}

#[test]
fn misere_play_has_an_intercept_or_irregular_first_terms() {
    assert_eq!(best(&of_rules("wythoff:a=2+misere")), "xₙ = ⌊n√2 + √2/2⌋");
    let plain = of_rules("wythoff+misere");
    assert_eq!(best(&plain), "xₙ = ⌊n(1 + √5)/2⌋ for n ≥ 2");
    assert_eq!(plain.best().unwrap().irregular(), [1]);
}

#[test]
fn mex_rules_and_substitutions() {
    let st = of_rules("st:s=2,t=2");
    assert_eq!(st.slope(), Some(&SlopeRange::EmptyAt(14)));
    assert!(all(&st).contains("yₙ = 2xₙ + 2n") && all(&st).contains("1 → 112, 2 → 11211"), "{st}");
    assert!(best(&of_rules("gurvich:a=1,b=2")).contains("mex₂"));
    assert!(all(&of_rules("wythoff")).contains("1 → 2, 2 → 21"));
}

#[test]
fn few_terms_are_undecided() {
    let six = guess([1, 3, 4, 6, 8, 9]);
    assert!(
        matches!(six.status(), Status::Undecided { separated_at: Some(_) }) && six.best().is_none()
    );
    assert!(six.to_string().contains("⌊8n/5⌋, which parts from the first at n = 13"), "{six}");
    assert_eq!(
        six.slope(),
        Some(&SlopeRange::Between(
            Quadratic::rational(8, 5).unwrap(),
            Quadratic::rational(5, 3).unwrap()
        ))
    );
}

#[test]
fn a001955_is_not_taken_for_the_wider_queen() {
    let decoy = |count: i64| guess((1..=count).map(|n| n + (n * n / 11).isqrt()));
    assert_eq!(decoy(72).status(), Status::Undecided { separated_at: Some(73) });
    assert!(all(&decoy(72)).contains("⌊13n/10⌋") && all(&decoy(72)).contains("√11"));
    assert!(decoy(42).best().is_none() && decoy(43).names().is_empty());
    assert_eq!(best(&decoy(2000)), "aₙ = ⌊n(11 + √11)/11⌋");
}

#[test]
fn polynomials_recurrences_and_periods() {
    assert_eq!(best(&guess((1..20).map(|n| n * (n + 1) / 2))), "aₙ = (n² + n)/2");
    assert_eq!(best(&guess((1..30).map(|n| 7 - n * n * n))), "aₙ = −n³ + 7");
    assert_eq!(best(&guess([5; 30])), "aₙ = 5");
    let fibonacci = || {
        std::iter::successors(Some((BigInt::from(1), BigInt::from(1))), |(a, b)| {
            Some((b.clone(), a + b))
        })
        .map(|p| p.0)
    };
    let huge = Terms::new_big(1, fibonacci().take(200).collect()).unwrap().guess().unwrap();
    assert_eq!(best(&huge), "aₙ₊₂ = aₙ₊₁ + aₙ, from a₁ = 1, 1");
    assert!(huge.best().unwrap().predict(3).unwrap().iter().eq(fibonacci().skip(200).take(3)));

    let row = queen("wythoff").grundy((6, 400)).unwrap().row(5).unwrap().guess().unwrap();
    assert_eq!((row.best().unwrap().kind(), row.best().unwrap().start()), (Kind::Periodic, 27));
    assert!(best(&row).starts_with("aₙ₊₂₄ = aₙ + 24"));
}

#[test]
fn a_conjecture_predicts_and_is_tried_on_more_data() {
    let found = guess((1..=60).map(|n: i64| (2 * n * n).isqrt()));
    let next = found.best().unwrap().predict(2).unwrap();
    assert_eq!((next.offset(), next.values().unwrap()), (61, &[86, 87][..]));
    let other = Terms::from_iter((1..=500).map(|n| 99 * n / 70));
    assert!(
        found.best().unwrap().check(&other).unwrap().to_string().starts_with("refuted at n = 70")
    );
}

#[test]
fn beams_stand_in_for_a_formula() {
    let slopes =
        |rules| of_rules(rules).beams().iter().map(|beam| format!("{:.2}", beam.slope)).join(" ");
    assert_eq!(
        (slopes("maharaja").as_str(), slopes("gdwn:p=1,q=2").as_str()),
        ("1.62", "1.48 2.25")
    );
    assert_eq!(of_rules("maharaja").status(), Status::NoFormula);
}

#[test]
fn primes_and_digits_of_pi_have_no_formula() {
    let primes = || (2..).filter(|&n: &i64| (2..=n.isqrt()).all(|d| n % d != 0));
    let pi = "31415926535897932384626433832795028841971693993751058209749445923"
        .bytes()
        .map(|digit| i64::from(digit - b'0'));
    for count in (8..66).chain([1000]) {
        assert_eq!(guess(primes().take(count)).status(), Status::NoFormula, "{count} primes");
        assert_eq!(guess(pi.clone().take(count)).status(), Status::NoFormula, "{count} digits");
    }
}

#[test]
fn names_allow_a_shifted_index() {
    let later = guess((4..60).map(|n: i64| (2 * n * n).isqrt()));
    assert_eq!(
        later.names().iter().map(|name| (&*name.number, name.shift)).collect_vec(),
        [("A001951", Some(3))]
    );
    assert!(search_link(&later).starts_with("https://oeis.org/search?q=5,7,8,9,"));
}

fn golden(n: i64) -> i64 {
    (n + (5 * n * n).isqrt()) / 2
}

fn scrambled(n: i64) -> i64 {
    (n * n * n * 7919 + n * 31) % 1009
}

#[test]
fn an_irregular_start_may_be_half_of_the_data() {
    for irregular in [9, 60, 480] {
        for (formula, text) in
            [(golden as fn(i64) -> i64, "⌊n(1 + √5)/2⌋"), (|n| n * n - 3, "n² − 3")]
        {
            let found = guess(
                (1..=1000).map(|n| if n <= irregular { -9 - scrambled(n) } else { formula(n) }),
            );
            assert_eq!(best(&found), format!("aₙ = {text} for n ≥ {}", irregular + 1));
            assert_eq!(
                found.best().unwrap().predict(1).unwrap().values().unwrap(),
                [formula(1001)]
            );
        }
    }
    let doubling = guess((1..=90).map(|n| if n <= 40 { scrambled(n) } else { 3 << (n - 41) }));
    assert_eq!(best(&doubling), "aₙ₊₁ = 2aₙ for n ≥ 41, from a₄₁ = 3");
}

#[test]
fn a_game_with_an_irregular_start_is_extended_from_it() {
    assert!(best(&of_rules("wythoff+end(x+y<=4)")).ends_with("yₙ = xₙ + n − 4 for n ≥ 9"));
    for rules in [
        "wythoff+leap:1,7+leap:7,1",
        "wythoff+end(x+y<=4)",
        "wythoff+end(x+y<=20)",
        "wythoff:a=5+end(x+y<=40)",
    ] {
        let later = queen(rules).pairs(Selection::count(500).starting_at(2000)).unwrap();
        assert_eq!(of_rules(rules).best().unwrap().predict(500).unwrap(), later.x(), "{rules}");
    }
}

#[test]
fn the_last_of_ever_longer_stretches_is_no_formula() {
    for count in [100, 700, 5000] {
        for base in [2, 3, 10] {
            let found = guess((1..=count).map(|n: i64| n.ilog(base).into()));
            let holds = |best: &Conjecture| {
                best.check(&(1..=20 * count).map(|n| n.ilog(base).into()).collect())
                    .unwrap()
                    .holds()
            };
            assert!(found.best().is_none_or(holds), "{found}");
        }
    }
}

#[test]
fn a_late_period_near_an_irrational_slope_is_not_trusted() {
    for rules in ["connell:k=6+end(x+y<=28)", "wythoff:a=6+block:k=3"] {
        let found = queen(rules).pairs(5000).unwrap().guess().unwrap();
        let fitting = &found.conjectures()[0];
        assert!(fitting.kind() == Kind::Periodic && found.best().is_none(), "{found}");
        assert!(!fitting.check(&queen(rules).pairs(100_000).unwrap().x()).unwrap().holds());
    }
}

#[test]
fn a_formula_that_fails_now_and_then_has_no_irregular_start() {
    let game = queen("connell:k=6+end(max(x,y)<=8)+misere");
    let found = game.pairs(5000).unwrap().guess().unwrap();
    assert!(found.best().is_none(), "{found}");
    assert!(!found.conjectures()[0].check(&game.pairs(100_000).unwrap().x()).unwrap().holds());
}

#[test]
fn a_slip_is_shown_as_a_near_miss() {
    let with_slips = |formula: fn(i64) -> i64, count: i64, slips: &[(i64, i64)]| {
        let slip = |n| slips.iter().find(|slip| slip.0 == n).map_or(0, |slip| slip.1);
        let found = guess((1..=count).map(|n| formula(n) + slip(n)));
        let near = found.near_miss().unwrap_or_else(|| panic!("{found}"));
        let expected = slips.iter().map(|&(n, _)| (n, formula(n).into()));
        assert!(
            near.misses().iter().map(|miss| (miss.n, miss.predicted.clone())).eq(expected),
            "{found}"
        );
        assert_eq!(found.status(), Status::NoFormula);
        found.to_string()
    };
    let report = with_slips(golden, 1000, &[(377, 1)]);
    assert!(
        report.contains("Near miss: aₙ = ⌊n(1 + √5)/2⌋, but for n = 377 (610 in place of 609).")
            && !report.contains("n = 754")
    );
    with_slips(golden, 1000, &[(100, -1), (500, 40), (987, 1)]);
    with_slips(golden, 40, &[(20, 1)]);
    assert!(with_slips(|n| n * n, 60, &[(12, -1), (31, 9)]).contains("aₙ = n²,"));
    with_slips(|n| n % 7, 500, &[(201, 5)]);
}

#[test]
fn no_simple_formula_fits_the_multiples_of_pi() {
    for count in [200, 1000, 5000] {
        let found = guess((1..=count).map(|n| (n as f64 * std::f64::consts::PI) as i64));
        assert!(found.conjectures().is_empty() && found.near_miss().is_none(), "{found}");
        let Some(SlopeRange::Between(low, high)) = found.slope() else { panic!("{found}") };
        assert!((low.to_f64()..high.to_f64()).contains(&std::f64::consts::PI));
        assert!(
            found.to_string().contains("no simple formula fits")
                && found.to_string().contains("355/113")
        );
    }
}

#[test]
fn a_slope_drawn_at_random_gets_no_confident_formula() {
    // Near each of these lies a root of a quadratic that gives 5,000 terms, and not many more.
    for slope in [2.567_682_52, 2.778_173_75, 2.756_036_24, 2.325_755_38, 1.647_139_72] {
        let found = guess((1..=5000).map(|n| (n as f64 * slope) as i64));
        assert!(found.best().is_none(), "{found}");
    }
}

#[test]
fn codings_and_automata_foretell_their_sequences() {
    let mut tribonacci = String::from("a");
    while tribonacci.len() < 20_000 {
        tribonacci =
            tribonacci.replace('a', "AB").replace('b', "AC").replace('c', "A").to_lowercase();
    }
    let a003144 = tribonacci.match_indices('a').map(|(place, _)| place as i64 + 1).collect_vec();
    assert_eq!(a003144[..12], [1, 3, 5, 7, 8, 10, 12, 14, 16, 18, 20, 21]);
    let gaps = a003144.windows(2).map(|two| two[1] - two[0]).collect_vec();
    let rudin_shapiro =
        (0..10_000i64).map(|n| 1 - 2 * i64::from((n & n >> 1).count_ones() % 2)).collect_vec();
    let gray_code = (1..10_000).map(|n| n ^ n >> 1).collect_vec();
    for (values, kind, text) in [
        (
            a003144,
            Kind::Coding,
            "the gaps from a₁ = 1 are the fixed point of A → AB, B → AC, C → A, coded by A, B ↦ \
             2; C ↦ 1",
        ),
        (gaps, Kind::Coding, "the terms from a₁"),
        (rudin_shapiro, Kind::Coding, "base 2"),
        (gray_code, Kind::Automaton, "base 2"),
    ] {
        let found = guess(values[..400].iter().copied());
        assert!(best(&found).contains(text) && found.best().unwrap().kind() == kind, "{found}");
        assert!(found.best().unwrap().check(&values.into()).unwrap().holds(), "{found}");
    }
}

#[test]
fn an_automaton_that_reads_invalid_digits_is_passed_over() {
    let mut values = vec![0, 1, 2, 3, 4, 6, 9, 13, 19, 28];
    while values.len() < 40 {
        values.push(values[values.len() - 1] + values[values.len() - 2]);
    }
    for count in 12..=30 {
        let found = Terms::new(0, values[..count].to_vec()).unwrap().guess().unwrap();
        let all = Terms::new(0, values.clone()).unwrap();
        assert!(found.best().is_none_or(|best| best.check(&all).unwrap().holds()), "{found}");
    }
}

#[test]
fn data_shorter_than_the_rules_decide_nothing() {
    let found = of_rules("wythoff+leap:4180,6764+mirror");
    assert_eq!(found.status(), Status::Undecided { separated_at: None });
    assert!(found.to_string().contains("can change as late as at 6,764"), "{found}");
}

#[test]
fn a_game_is_named_by_more_than_its_first_terms() {
    // (21, 34) is the first P-position of wythoff that this leap spoils, in row 13.
    let few = queen("wythoff+leap:21,34+mirror").pairs(12).unwrap();
    assert_eq!(few.x().guess().unwrap().names()[0].number, "A000201");
    assert!(few.guess().unwrap().names().is_empty());
    assert_eq!(queen("wythoff").pairs(12).unwrap().guess().unwrap().names()[0].matched, 999);
}

fn search_link(guess: &Guess) -> String {
    let report = guess.to_string();
    report.lines().find_map(|line| line.strip_prefix("Search: ")).unwrap().into()
}

#[test]
fn the_search_link_is_shorter_than_an_entry() {
    assert!(search_link(&guess((1..=100).map(golden))).ends_with("=1,3,4,6,8,9,11,12,14,16,17,19"));
    assert!(search_link(&guess((1..=100).map(|n| n * 10i64.pow(15)))).matches(',').count() < 6);
}

#[test]
fn random_rising_numbers_get_no_confident_formula() {
    let cases = (2..20i64, prop::collection::vec(0..720_720i64, 6..150));
    for_all(25, cases, |(widest, noise)| {
        let found = guess(noise.iter().scan(0, |sum, draw| {
            *sum += 1 + draw % widest;
            Some(*sum)
        }));
        prop_assert!(found.best().is_none(), "{}", found);
        Ok(())
    });
}

#[test]
fn a_floor_that_is_found_predicts_rightly() {
    for_all(25, (0..6i64, 2..14i64, 1..5i64, 0..4i64, 1..4i64), |(p, d, r, u, w)| {
        let sequence = Beatty::shifted(
            Quadratic::new(p, 1, d, r).unwrap(),
            Quadratic::rational(u, w).unwrap(),
        )
        .unwrap();
        let found = sequence.terms(3000).unwrap().guess().unwrap();
        prop_assert!(found.best().is_some(), "{}: {}", sequence, found);
        prop_assert!(
            found.best().unwrap().check(&sequence.terms(30_000).unwrap()).unwrap().holds()
        );
        Ok(())
    });
}
