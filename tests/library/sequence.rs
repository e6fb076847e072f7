use crate::property::for_all;
use crate::support::*;
use mexlab::prelude::*;
use mexlab::sequence::wythoff_array;
use proptest::prelude::*;

#[test]
fn quadratics_reduce_and_print() {
    let shown = [1, 2, 3, 4].map(|a| Beatty::new(Quadratic::wythoff(a).unwrap()).to_string());
    assert_eq!(shown, ["⌊n(1 + √5)/2⌋", "⌊n√2⌋", "⌊n(√13 − 1)/2⌋", "⌊n(√5 − 1)⌋"]);
    assert_eq!(Quadratic::new(2, 3, 4, -10).unwrap(), Quadratic::rational(-4, 5).unwrap());
    assert_eq!(Quadratic::new(3, 5, 0, 1).unwrap(), Quadratic::rational(3, 1).unwrap());
    assert_eq!(Quadratic::new(0, 1, 8, 2).unwrap().latex(), "\\sqrt{2}");
    assert_refused(Quadratic::rational(1, 0), "r ≠ 0");
    assert_refused(
        Beatty::shifted(Quadratic::wythoff(1).unwrap(), Quadratic::wythoff(2).unwrap()),
        "square roots",
    );
}

#[test]
fn digits_and_the_array() {
    assert_eq!(
        Numeration::ostrowski(&Quadratic::wythoff(2).unwrap()).unwrap().weights()[..5],
        [1, 2, 5, 12, 29]
    );
    assert_eq!(
        Numeration::ostrowski(&Quadratic::wythoff(1).unwrap()).unwrap(),
        Numeration::zeckendorf()
    );
    assert_eq!(Numeration::wythoff(2).unwrap().weights()[..4], [1, 3, 7, 17]);
    assert_eq!(Numeration::zeckendorf().digits(0).unwrap(), [0]);
    let expected = [[1, 2, 3, 5], [4, 7, 11, 18], [6, 10, 16, 26]].map(|row| row.map(BigInt::from));
    assert_eq!(wythoff_array(3, 4).unwrap(), expected);
}

#[test]
fn beatty_terms_lie_between_their_squares() {
    let cases = (-30..30i64, -9..9i64, 0..40i64, 1..12i64, -50..1i64);
    for_all(75, cases, |(p, q, d, r, first)| {
        let sequence = Beatty::new(Quadratic::new(p, q, d, r).unwrap());
        for (n, &term) in (first..).zip(sequence.terms_from(first, 100).unwrap().values().unwrap())
        {
            // k ≤ n(p + q√d)/r, with both sides squared and their signs kept.
            let is_reached =
                |k: i64| (k * r - n * p) * (k * r - n * p).abs() <= n * q * (n * q).abs() * d;
            prop_assert!(is_reached(term) && !is_reached(term + 1), "n = {}", n);
            prop_assert_eq!(sequence.nth(n), term.into());
        }
        Ok(())
    });
}

#[test]
fn digits_round_trip() {
    for_all(75, (1..20i64, 0..i64::MAX), |(a, number)| {
        let system = Numeration::wythoff(a).unwrap();
        prop_assert_eq!(system.value(&system.digits(number).unwrap()).unwrap(), number);
        Ok(())
    });
}
