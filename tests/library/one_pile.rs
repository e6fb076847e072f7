use crate::property::for_all;
use crate::support::*;
use mexlab::heaps::{OnePile, RuleSet, naive};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

fn pile(rules: &str) -> OnePile {
    rules.parse().unwrap()
}

fn values(rules: &str, count: usize) -> Vec<i64> {
    pile(rules).grundy(count).unwrap().iter().collect()
}

fn naive_values(game: &OnePile, count: usize) -> Vec<i64> {
    naive::grundy(&game.clone().into(), count).unwrap().into_values().collect()
}

fn proved(rules: &str) -> (usize, usize) {
    let found = pile(rules).period().unwrap();
    assert!(found.verdict.is_proved(), "{found}");
    (found.period.unwrap().preperiod, found.period.unwrap().period)
}

fn check_published_periods(is_chosen: fn(usize) -> bool) -> usize {
    let rows = include_str!("../data/octal.csv").lines().skip(1).map(|line| {
        let (code, preperiod, period) = line.split(',').collect_tuple().unwrap();
        (code, (preperiod.parse().unwrap(), period.parse().unwrap()))
    });
    let chosen = rows.filter(|(_, (preperiod, _))| is_chosen(*preperiod)).collect_vec();
    for (code, expected) in &chosen {
        assert_eq!(proved(&format!("octal:{code}")), *expected, "{code}");
    }
    chosen.len()
}

#[test]
fn published_periods_are_proved() {
    assert_eq!(check_published_periods(|preperiod| preperiod < 1_000_000), 77);
    assert_eq!(proved("subtract:1,8,31,38,39").1, 11_757);
}

#[test]
#[ignore = "slow"]
fn the_latest_published_periods_are_proved() {
    assert_eq!(check_published_periods(|preperiod| preperiod >= 1_000_000), 2);
    assert_eq!(values("octal:.6", (1 << 21) + 1).last(), Some(&191));
}

#[test]
fn known_values_come_out() {
    let first_difference =
        values("octal:.161", 600).iter().zip(values("octal:.36", 600)).position(|(a, b)| *a != b);
    assert_eq!(first_difference, Some(519));
    // A002188 and A014586.
    assert_eq!(values("grundy", 12), [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2]);
    assert_eq!(values("piles:1+move(isqrt(i)^2=i)", 12), [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1]);
    assert_eq!(values("piles:1+nim", 100_000), (0..100_000).collect_vec());
    assert_eq!(values("subtract:1,2,3+misere", 6), [1, 0, 2, 3, 1, 0]);
}

/// The mex over every option, quick enough to reach the piles that are solved in blocks.
fn every_split(digits: &[u8], is_unequal: bool, count: usize) -> Vec<i64> {
    let (mut values, mut seen_at) = (vec![0], vec![0; 1 << 16]);
    for pile in 1..count {
        for (taken, digit) in digits.iter().enumerate().take(pile + 1) {
            let rest = pile - taken;
            if (rest == 0 && digit & 1 != 0) || (rest > 0 && digit & 2 != 0) {
                seen_at[values[rest]] = pile;
            }
            let last = if digit & 4 == 0 { 0 } else { (rest - usize::from(is_unequal)) / 2 };
            for (first, second) in values[1..=last].iter().zip(values[..rest].iter().rev()) {
                seen_at[first ^ second] = pile;
            }
        }
        values.push(seen_at.iter().position(|&at| at != pile).unwrap());
    }
    values.into_iter().map(|value| value as i64).collect()
}

fn check_against_every_split(codes: &[&str], count: usize) {
    for code in codes {
        let digits =
            code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect_vec();
        assert!(
            values(&format!("octal:{code}"), count) == every_split(&digits, false, count),
            "{code}"
        );
    }
}

#[test]
fn rare_values_equal_the_mex_over_every_split() {
    check_against_every_split(&["0.6"], 30_000);
    check_against_every_split(
        &["0.16", "0.56", "0.354", "0.127", "0.106", "0.104", "0.007", "4.045"],
        14_000,
    );
}

#[test]
#[ignore = "slow"]
fn rare_values_stay_right_across_late_rare_piles() {
    check_against_every_split(
        &["0.6", "0.36", "0.454", "0.644", "0.055", "0.161", "0.205"],
        70_000,
    );
    assert!(values("grundy", 100_000) == every_split(&[4], true, 100_000));
}

#[test]
fn a_period_is_proved_only_with_enough_values() {
    // Kayles has period 12 from 71, and Guy and Smith need 2·71 + 2·12 + 2 values.
    assert!(pile("octal:.77").period_below(168).unwrap().verdict.is_proved());
    assert!(!pile("octal:.77").period_below(167).unwrap().verdict.is_proved());
    let verdict = |rules: &str, below| pile(rules).period_below(below).unwrap().verdict.to_string();
    assert!(verdict("octal:.6", 5_000).contains("no period shows in the first 5,000"));
    for late_change in
        ["subtract:1,100000", "subtract:1+end(x=10^5)", "subtract:1+move(i=2 and x>100000)"]
    {
        assert!(verdict(late_change, 5_000).contains("too few"), "{late_change}");
    }
    assert_eq!(proved("subtract:1+move(i=2 and x>100000)"), (99_999, 3));
    assert_eq!(values("subtract:1+end(x=5001)", 5_004)[4_999..], [1, 0, 0, 1, 0]);

    let nim = pile("piles:1+nim").period().unwrap();
    assert!(matches!(nim.verdict, Verdict::Checked { .. }));
    assert_eq!(
        nim.period.map(|found| (found.preperiod, found.period, found.saltus)),
        Some((0, 1, 1))
    );
    assert!(!pile("subtract:1+only(x%7!=0)").period().unwrap().verdict.is_proved());
    assert!(!pile("grundy+subtract:1").period_below(5_000).unwrap().verdict.is_proved());
}

#[test]
fn winning_moves_leave_a_sum_of_zero() {
    let listed = |rules: &str, piles: &[i64]| {
        pile(rules)
            .winning_moves(piles)
            .unwrap()
            .iter()
            .map(|one| (one.pile, one.taken, one.left))
            .collect_vec()
    };
    assert_eq!(listed("piles:1+nim", &[3, 4, 5]), [(1, 2, [1, 0])]);
    assert_eq!(listed("octal:.77", &[5]), [(1, 1, [2, 2])]);
    assert_eq!(listed("octal:.77", &[2, 7]), []);
    assert_eq!(listed("grundy", &[6, 1]), [(1, 0, [4, 2])]);
    assert_eq!(listed("subtract:1,2+misere", &[3]), [(1, 2, [1, 0])]);
    assert_eq!(listed("subtract:1+pass", &[2]), [(1, 0, [2, 0])]);
    assert_refused(pile("subtract:1+misere").winning_moves([1, 2]), "do not add");
    assert_refused(pile("subtract:1").winning_moves([-1]), "cannot have -1");
}

#[test]
fn bad_rules_name_their_cause() {
    let cases = [
        ("octal:.78", "`8` is no octal digit"),
        ("octal:77", "needs its point"),
        ("octal:2.7", "0 or 4"),
        ("octal:.", "digits are missing"),
        ("octal:.77+misere", "do not add in misère play"),
        ("grundy+pass", "one pass serves all"),
        ("octal:.77+only(i=1)", "piles that do not split"),
        ("subtract:", "amounts are missing"),
        ("subtract:0", "from 1"),
        ("subtract:1,x", "not `x`"),
        ("subtract:1+piles:3", "earlier one for one pile"),
        ("subtract:1+mirror", "mirror is for two piles"),
        ("subtrct:1", "did you mean `subtract`"),
        ("piles:4", "four piles, not of one pile"),
        ("piles:1+move(j=1)", "use x, i"),
        ("piles:1+end(i=1)", "position alone"),
        ("piles:1+move(sqrt(i)=2)", "isqrt"),
        ("grundy:2", "no parameter of grundy"),
        ("wythoff", "a game of two piles"),
    ];
    for (rules, cause) in cases {
        assert_refused(OnePile::new(rules), cause);
    }
    assert_refused(Queen::new("octal:.77"), "mexlab positions");
    assert_refused(pile("octal:.6").grundy(usize::MAX), "would fit");
    assert_refused(pile("octal:.6").period_below(1 << 40), "would fit");
    assert_eq!(RuleSet::new(" Octal : 0.77 ").unwrap().to_string(), "octal:.77");
}

#[test]
fn the_prover_takes_one_pile() {
    let proof = pile("subtract:1,3,4").prove().unwrap();
    assert_eq!(proof.theorems()[1].statement(), "P(x) iff x % 7 = 0 or x % 7 = 2");
    assert_eq!(
        proof.claim("P(x) implies x % 7 = 0").unwrap().verdict().witness().unwrap().to_string(),
        "x=2"
    );
    assert!(
        proof
            .claim("legal(x, i) iff i <= x and (i = 1 or 3 <= i <= 4)")
            .unwrap()
            .verdict()
            .is_proved()
    );
    assert_refused(proof.claim("P(x, y)"), "one number");
    assert_refused(proof.claim("Y(n) = n"), "no Y(n)");
    assert_refused(proof.pairs(0, 3), "for two piles");

    // Taking at most half: the P-positions are 0 and the numbers 2ⁿ − 1.
    let half = pile("piles:1+move(2i<=x)").prove().unwrap();
    assert!(half.claim("P(x) iff P(2x + 1)").unwrap().verdict().is_proved());
    let misere =
        proof::Prover::new(&pile("subtract:1,2+misere")).claim("P(x) iff x % 3 = 1").unwrap();
    assert!(misere.verdict().is_proved());
    let late =
        proof::Prover::new(&pile("subtract:1,1000000000")).seconds(0.5).unwrap().prove().unwrap();
    assert!(!late.verdict().holds());
    assert_refused(pile("octal:.77").prove(), "piles split");
    assert_refused(pile("piles:1+move(x%i=0)").prove(), "only linear");
}

fn any_pile() -> impl Strategy<Value = OnePile> {
    let conditions = vec![
        "i<=7",
        "3<i<12",
        "i%3=1",
        "2i<=x",
        "x%i=0",
        "isqrt(i)^2=i",
        "gcd(i,x)=1",
        "i=x",
        "i>9",
        "x>20 and i=2",
        "not (x=30 or i>5)",
        "x%4=i",
        "xor(x,i)<9",
        "i>=3 and 2^(i-3)<x",
        "x<40 or i=1",
        "i%2=1 and 2i<=x",
    ];
    let amounts = prop::collection::vec(1..14, 1..5)
        .prop_map(|all| format!("subtract:{}", all.iter().join(",")));
    let code = |largest: u8| {
        prop::collection::vec(0..=largest, 1..5).prop_map(|digits| digits.iter().join(""))
    };
    let term = prop_oneof![
        4 => amounts.clone(),
        2 => code(3).prop_map(|digits| format!("octal:.{digits}")),
        3 => select(conditions.clone()).prop_map(|condition| format!("move({condition})")),
        1 => select(conditions).prop_map(|condition| format!("only({condition})")),
        2 => select(vec!["nim", "end(x<=3)", "end(x=17)", "end(x%9=5)"]).prop_map(String::from),
        3 => select(vec!["misere", "pass"]).prop_map(String::from),
    ];
    let splitting = prop_oneof![
        4 => (select(vec!["", "", "4"]), code(7))
            .prop_map(|(before, after)| format!("octal:{before}.{after}")),
        1 => Just("grundy".to_owned()),
        1 => amounts,
    ];
    prop_oneof![prop::collection::vec(term, 1..4), prop::collection::vec(splitting, 1..3)]
        .prop_map(|terms| pile(&format!("piles:1+{}", terms.join("+"))))
}

#[test]
fn values_and_proved_periods_equal_the_twin() {
    for_all(100, (any_pile(), 1..200usize), |(game, below)| {
        prop_assert_eq!(&pile(&game.to_string()), &game);
        let expected = naive_values(&game, 420);
        prop_assert_eq!(&game.grundy(420).unwrap().iter().collect_vec(), &expected);
        let found = game.period_below(below).unwrap();
        if found.verdict.is_proved() {
            let repeats = |from: usize, period: usize| {
                (from..420 - period).all(|n| expected[n] == expected[n + period])
            };
            let (from, period) = found.period.map(|found| (found.preperiod, found.period)).unwrap();
            prop_assert!(
                repeats(from, period) && (from == 0 || !repeats(from - 1, period)),
                "{}",
                found
            );
            prop_assert!(!(1..period).any(|shorter| repeats(from, shorter)), "{}", found);
        }
        prop_assert_eq!(
            game.winning_moves([below as i64]).unwrap().is_empty(),
            expected[below] == 0 || is_stuck(&game, below)
        );
        Ok(())
    });
}

/// In misère play a pile with no move is won without a winning move.
fn is_stuck(game: &OnePile, size: usize) -> bool {
    let rules = game.to_string();
    if !rules.contains("misere") {
        return false;
    }
    let plain = rules.replace("+misere", "").replace("+pass", "");
    let passing = naive_values(&pile(&format!("{plain}+pass")), size + 1);
    // A pass changes the value of every pile that has a move.
    passing[size] == naive_values(&pile(&plain), size + 1)[size]
}
