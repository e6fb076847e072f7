use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::iproduct;
use mexlab::prelude::*;
use proptest::prelude::*;

#[test]
fn case_and_spaces_do_not_matter() {
    assert_eq!(queen(" Wythoff : A = 2 + LEAP: 1, 2 ").to_string(), "wythoff:a=2+leap:1,2");
    assert_eq!(queen("st:t=3,s=2"), Queen::st(2, 3).unwrap());
    assert_eq!(queen("wythoff:a=1"), queen("wythoff"));
}

#[test]
fn errors_point_at_the_term_and_its_fault() {
    for (text, cause) in [
        ("nim+wythof", "term 2 of the rules, `wythof`: unknown name; did you mean `wythoff`?"),
        ("maharajah", "did you mean `maharaja`"),
        ("wythoff2", "did you mean `wythoff:a=2`"),
        ("chess", "the nearest is"),
        ("wythoff:a=0", "a must be from 1"),
        ("wythoff:a=-1", "a must be from 1"),
        ("wythoff:a=99999999999999999999", "whole number up to"),
        ("wythoff:b=2", "no parameter of wythoff"),
        ("wythoff:a=1,a=2", "twice"),
        ("st:s=2", "t is missing"),
        ("leap:0,0", "no move"),
        ("leap:1,2,3", "no parameter"),
        ("nim+", "term 2"),
        ("", "name is missing"),
    ] {
        assert_refused(Queen::new(text), cause);
    }
    assert!(Queen::new(["nim"; 256].join("+")).is_ok());
    assert_refused(Queen::new(["nim"; 257].join("+")), "limit of 256");
}

#[test]
fn symmetry_does_not_depend_on_spelling() {
    for text in
        ["wythoff:a=2+leap:1,2", "st:s=2,t=1+ray:1,2", "ray:1,2+ray:2,1+leap:2,4", "nim+ray:0,3"]
    {
        assert!(queen(text).is_symmetric(), "{text}");
    }
    for text in ["wythoff+leap:1,2", "wythoff:a=9+ray:1,2", "ray:1,2+ray:4,2"] {
        assert!(!queen(text).is_symmetric(), "{text}");
    }
}

#[test]
fn rule_text_round_trips() {
    for_all(125, any_rules(), |game| {
        prop_assert_eq!(queen(&game.to_string()), game);
        Ok(())
    });
}

#[test]
fn symmetry_is_that_of_the_moves() {
    for_all(125, any_rules(), |game| {
        let far = iproduct!(0..5, 0..5).map(|(i, j)| (i * 1009, j * 1009));
        let mut steps = iproduct!(0..75, 0..75).chain(far);
        prop_assert_eq!(
            game.is_symmetric(),
            steps.all(|(i, j)| game.allows((i, j)) == game.allows((j, i)))
        );
        Ok(())
    });
}

#[test]
fn any_text_is_read_or_refused_in_one_line() {
    for_all(125, "(wythoff|st|leap|ray|nim|[:,=+ ast\n-]|[0-9]{1,20}|\\PC){0,12}", |text| {
        match Queen::new(&text) {
            Ok(game) => prop_assert_eq!(queen(&game.to_string()), game),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
        Ok(())
    });
}
