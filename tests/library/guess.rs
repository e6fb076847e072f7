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
    assert!(matches!(six.status(), Status::Undecided { separated_at: Some(_) }) && six.best().is_none());
    assert!(six.to_string().contains("⌊8n/5⌋, which parts from the first at n = 13"), "{six}");
    assert_eq!(
        six.slope(),
        Some(&SlopeRange::Between(Quadratic::rational(8, 5).unwrap(), Quadratic::rational(5, 3).unwrap()))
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
        std::iter::successors(Some((BigInt::from(1), BigInt::from(1))), |(a, b)| Some((b.clone(), a + b)))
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
    assert!(found.best().unwrap().check(&other).unwrap().to_string().starts_with("refuted at n = 70"));
}

#[test]
fn beams_stand_in_for_a_formula() {
    let slopes = |rules| of_rules(rules).beams().iter().map(|beam| format!("{:.2}", beam.slope)).join(" ");
    assert_eq!((slopes("maharaja").as_str(), slopes("gdwn:p=1,q=2").as_str()), ("1.62", "1.48 2.25"));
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
    assert!(later.search_link().starts_with("https://oeis.org/search?q=5,7,8,9,"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_rising_numbers_get_no_confident_formula(widest in 2..20i64, noise in prop::collection::vec(0..720_720i64, 6..150)) {
        let found = guess(noise.iter().scan(0, |sum, draw| { *sum += 1 + draw % widest; Some(*sum) }));
        prop_assert!(found.best().is_none(), "{}", found);
    }

    #[test]
    fn a_floor_that_is_found_predicts_rightly(p in 0..6i64, d in 2..14i64, r in 1..5i64, u in 0..4i64, w in 1..4i64) {
        let sequence = Beatty::shifted(Quadratic::new(p, 1, d, r).unwrap(), Quadratic::rational(u, w).unwrap()).unwrap();
        let found = sequence.terms(3000).unwrap().guess().unwrap();
        prop_assert!(found.best().is_some(), "{}: {}", sequence, found);
        prop_assert!(found.best().unwrap().check(&sequence.terms(30_000).unwrap()).unwrap().holds());
    }
}
