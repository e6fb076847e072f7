//! Each form of a claim that speaks of digits, words, values or real numbers, at random and in several
//! numerations, against plain enumeration.

use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::proof::{Proof, Prover};
use mexlab::queen::naive;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;

/// Each claim is about the numbers below this.
const BOUND: i64 = 40;

struct Setting {
    proof: Proof,
    /// Those of its greedy digits.
    weights: Vec<i64>,
    /// A substitution that suits it.
    images: [&'static str; 2],
}

static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let setting = |rules: &str, factors: [i64; 2], images| {
        let mut weights = vec![1, factors[0] + i64::from(factors[1] > 0)];
        (0..12).for_each(|k| weights.push(factors[0] * weights[k + 1] + factors[1] * weights[k]));
        let numeration = factors.iter().filter(|&&factor| factor > 0).join(",");
        let prover = Prover::new(&queen(rules)).numeration(&numeration).unwrap();
        Setting { proof: prover.claim("X(n) >= 0").unwrap(), weights, images }
    };
    vec![
        setting("nim", [2, 0], ["01", "10"]),
        setting("wythoff", [1, 1], ["01", "0"]),
        setting("wythoff:a=2", [2, 1], ["001", "0"]),
        setting("st:s=2,t=1", [2, 2], ["001", "00"]),
    ]
});

impl Setting {
    fn digits(&self, mut number: i64) -> Vec<i64> {
        let mut digits = Vec::new();
        for weight in self.weights.iter().rev() {
            digits.push(number / weight);
            number %= weight;
        }
        digits.into_iter().skip_while(|&digit| digit == 0).collect()
    }

    /// Asserts that a condition on n holds for just these numbers below the bound.
    fn assert_holds_for(
        &self,
        condition: &str,
        holds: impl Fn(i64) -> bool,
    ) -> Result<(), TestCaseError> {
        let cases = (0..BOUND).filter(|&n| holds(n)).map(|n| format!(" or n = {n}")).join("");
        let claim = format!("n < {BOUND} implies (({condition}) iff 0 = 1{cases})");
        let proof = self.proof.claim(&claim).unwrap();
        prop_assert!(proof.verdict().is_proved(), "{}", proof);
        Ok(())
    }
}

/// A sequence of pieces, each of some alternatives and perhaps with a star.
type Pattern = Vec<(Vec<&'static str>, bool)>;

fn matches(pattern: &[(Vec<&str>, bool)], digits: &str) -> bool {
    let Some(((words, has_star), rest)) = pattern.split_first() else { return digits.is_empty() };
    let mut after = words.iter().filter_map(|word| digits.strip_prefix(word));
    let next = if *has_star { pattern } else { rest };
    (*has_star && matches(rest, digits)) || after.any(|after| matches(next, after))
}

#[test]
fn digits_and_shifts() {
    let words = prop::collection::vec(select(&["0", "1", "2", "00", "10", "01"][..]), 1..4);
    let pattern = prop::collection::vec((words, any::<bool>()), 1..4);
    for_all(15, (0..4usize, pattern, 0..3i64), |(place, pattern, gap): (_, Pattern, _)| {
        let setting = &SETTINGS[place];
        let piece = |(words, star): &(Vec<&str>, bool)| {
            format!("({}){}", words.join("|"), "*".repeat((*star).into()))
        };
        let text = pattern.iter().map(piece).join("");
        let holds =
            |n: i64| n >= gap && matches(&pattern, &setting.digits(n - gap).iter().join(""));
        setting.assert_holds_for(&format!("digits(n - {gap}, \"{text}\")"), holds)?;

        let shifted = |n: i64| {
            setting
                .digits(n)
                .iter()
                .rev()
                .zip(&setting.weights[1..])
                .map(|(d, w)| d * w)
                .sum::<i64>()
        };
        setting.assert_holds_for(&format!("shift(n - {gap}) % 3 = 1"), |n| {
            n >= gap && shifted(n - gap) % 3 == 1
        })
    });
}

#[test]
fn letters_and_definitions() {
    for_all(6, (0..4usize, -2..3i64, -3..4i64), |(place, gap, code)| {
        let setting = &SETTINGS[place];
        let image = |letter: char| setting.images[usize::from(letter == '1')];
        let word = (0..10).fold("0".to_owned(), |word, _| word.chars().map(image).collect());
        let [zero, one] = setting.images;
        let letter = format!("letter(\"0->{zero};1->{one} coded by 1->{code}\", n + {gap})");
        let value =
            |n: i64| Some(i64::from(word.as_bytes().get((n + gap) as usize)? - b'0') * code);
        setting.assert_holds_for(&format!("{letter} = n % 2"), |n| value(n) == Some(n % 2))?;

        let definitions =
            format!("let f(a, b) = max(a, b - 9) / 2 + {code}; let odd(a) = a % 2 = 1; ");
        let f = |a: i64, b: i64| a.max(b - 9).div_euclid(2) + code;
        let failing = (0..BOUND).find(|&n| f(f(gap - n, n), n).rem_euclid(2) == 1);
        let claim = format!("{definitions}n < {BOUND} implies not odd(f(f({gap} - n, n), n))");
        let witness =
            setting.proof.claim(&claim).unwrap().verdict().witness().map(ToString::to_string);
        prop_assert_eq!(witness, failing.map(|n| format!("n={n}")));
        Ok(())
    });
}

type Relation = (&'static str, fn(&i64, &i64) -> bool);

fn relation() -> impl Strategy<Value = Relation> {
    let all: [Relation; 6] = [
        ("=", i64::eq),
        ("!=", i64::ne),
        ("<", i64::lt),
        ("<=", i64::le),
        (">", i64::gt),
        (">=", i64::ge),
    ];
    select(all.to_vec())
}

#[test]
fn counts_and_grundy_values() {
    for_all(
        10,
        (0..4usize, relation(), -1..4i64, 1..9i64),
        |(place, (sign, holds), constant, width)| {
            let setting = &SETTINGS[place];
            let lost =
                naive::pink_squares(&setting.proof.game().queen().unwrap(), 2 * BOUND as usize)
                    .unwrap();
            let count = |n: i64| {
                lost.iter().filter(|it| (n..n + width).contains(&(it.x + it.y))).count() as i64
            };
            let condition =
                format!("(count a, b: P(a, b) and n <= a + b < n + {width}) {sign} {constant}");
            setting.assert_holds_for(&condition, |n| holds(&count(n), &constant))?;

            // The values of Nim are known, and those of this pile repeat in every numeration.
            let (game, value): (_, fn(i64, i64) -> i64) = match place {
                0 => (format!("(n - 1, {width})"), |n, width| n ^ width),
                _ => ("[subtract:1,2](n - 1)".into(), |n, _| n % 3),
            };
            let condition = format!("{constant} {sign} G{game}");
            setting
                .assert_holds_for(&condition, |n| n >= 1 && holds(&constant, &value(n - 1, width)))
        },
    );
}

/// Each bound lies so far from the extremes that the first rows settle it.
#[test]
fn real_bounds_on_the_rows() {
    let slopes = [
        ("phi", 0.5 + 1.25f64.sqrt()),
        ("sqrt(2)", 2f64.sqrt()),
        ("(1 + sqrt(3))/2", 0.5 + 0.75f64.sqrt()),
    ];
    let rows = [1, 2, 3]
        .map(|place| SETTINGS[place].proof.game().queen().unwrap().pairs(200_000).unwrap());
    for_all(
        15,
        (0..3usize, -20..20i64, any::<bool>(), 0..5i64),
        |(place, tenths, is_upper, first)| {
            let (slope, rough) = slopes[place];
            let bound = tenths as f64 / 10.0 + 0.05;
            let fails = |row: &&Pair| {
                row.n >= first && (row.x as f64 - rough * row.n as f64 > bound) == is_upper
            };
            let failing = rows[place].iter().find(fails).map(|row| format!("n={}", row.n));
            let sign = if is_upper { "<" } else { ">=" };
            let claim =
                format!("n >= {first} implies X(n) - n * {slope} {sign} {}/20", 2 * tenths + 1);
            let proof = SETTINGS[place + 1].proof.claim(&claim).unwrap();
            let witness = proof.verdict().witness().map(ToString::to_string);
            let is_far_out =
                witness.as_ref().is_some_and(|it| it[2..].parse::<u64>().unwrap() >= 200_000);
            prop_assert!(witness == failing || (is_far_out && failing.is_none()), "{}", proof);
            prop_assert_eq!(proof.verdict().is_proved(), witness.is_none());
            Ok(())
        },
    );
}

#[test]
fn ceilings() {
    for_all(5, (-5..6i64, 1..5i64), |(factor, divisor)| {
        let ceiling =
            |n: i64| (((factor * n) as f64 * 2f64.sqrt() + 1.0) / divisor as f64).ceil() as i64;
        let condition = format!("ceil(({factor} * n * sqrt(2) + 1) / {divisor}) % 3 = 1");
        SETTINGS[2].assert_holds_for(&condition, |n| ceiling(n).rem_euclid(3) == 1)
    });
}
