//! The simplest true thing that `prove` and `guess` say.

use crate::support::*;
use mexlab::heaps::RuleSet;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::proof::Certificate;

#[test]
fn a_proof_has_the_description_that_suits_its_game() {
    for (rules, description) in [
        ("wythoff", "digits(x, \".*[^0](00)*\") and y = shift(x)"),
        ("wythoff+move(abs(i-j)=2)", "yₙ = xₙ + 2n − (n mod 2)"),
        ("wythoff+end(x+y<=4)", "yₙ − n(3 + √5)/2"),
        ("st:s=2,t=2", "xₙ₊₁ = xₙ + letter("),
        (
            "leap:1,0+leap:0,1+leap:1,1",
            "period 2 in x and period 2 in y. The P-positions with x < 2 and y < 2 are (0, 0).",
        ),
        ("piles:3+move(max(i,j,k)=1)", "period 2 in x and period 2 in y and period 2 in z"),
        ("piles:3+move(i=x and j=y and k=z)", "are exactly (0, 0, 0)."),
        ("piles:3+nim+end(x>=0)", "All positions are P-positions."),
        ("piles:3+nim+move(i=1 and j=1 and k=1)", "those of piles:3+nim."),
        ("nim+leap:1,2", "those of nim."),
        ("leap:1,0+leap:0,1+only(2(i+j)<=abs(x-y))", "P(x + 1, y + 1) iff P(x, y)"),
        ("piles:1+remember(i)+move(m=0 and i<x or i<=2m)", "P(x) iff digits(x, \"(10*)?\")"),
    ] {
        let proof = RuleSet::new(rules).unwrap().prove().unwrap();
        assert!(proof.to_string().contains(description), "{proof}");
        let stored: Certificate = proof.certificate().unwrap().to_string().parse().unwrap();
        assert_eq!(stored.verify().unwrap().to_string(), proof.to_string());
    }
}

#[test]
fn the_exact_bounds_of_a_row_hold_and_are_approached() {
    let proof = queen("st:s=2,t=1").prove().unwrap();
    let rows = queen("st:s=2,t=1").pairs(2_000_000).unwrap();
    let slope = (1.0 + 3f64.sqrt()) / 2.0;
    let (low, high) =
        rows.iter().map(|row| row.x as f64 - slope * row.n as f64).minmax().into_option().unwrap();
    let stated = [-1.0 - 1.0 / 3f64.sqrt(), 0.5 + 0.5 / 3f64.sqrt()];
    assert!(proof.to_string().contains("(−3 − √3)/3 < xₙ − n(1 + √3)/2 < (3 + √3)/6"), "{proof}");
    assert!((0.0..0.03).contains(&(low - stated[0])) && (0.0..0.03).contains(&(stated[1] - high)));
}

#[test]
fn a_coding_is_found_in_a_numeration_that_no_list_has() {
    let image = |letter: char| ["aab", "ac", "a"][usize::from(letter as u8 - b'a')];
    let word = (0..11).fold("a".to_owned(), |word, _| word.chars().map(image).collect());
    let places = word.match_indices('a').map(|found| found.0 as i64).collect_vec();
    let guess = Terms::new(0, places[..2_000].to_vec()).unwrap().guess().unwrap();
    let predicted = guess.best().unwrap_or_else(|| panic!("{guess}")).predict(20_000).unwrap();
    assert_eq!(predicted.values().unwrap(), &places[2_000..22_000]);
}
