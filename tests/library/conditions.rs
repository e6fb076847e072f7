//! Rule text with conditions: how it reads, and what it means.

use crate::property::for_all;
use crate::random_rules::rule_text;
use crate::support::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::queen::naive;
use proptest::prelude::*;
use proptest::sample::select;

/// Whether a condition holds for the move from (7, 12) that takes 3 and 5.
fn holds(condition: &str) -> bool {
    Queen::move_if(condition).unwrap().is_legal((7, 12), (3, 5))
}

#[test]
fn arithmetic_is_that_of_python() {
    let true_ones = [
        "x=7 and y=12 and i=3 and j=5",
        "-x/2=-4 and x/-2=-4 and -x/-2=3 and -x%3=2 and x%-3=-2",
        "2i=6 and 2(i+j)=16 and 2i^2=18 and 12/2i=18 and 2 min(i,j)=6",
        "-i^2=-9 and 2^3^2=512 and 0^0=1 and (-1)^(10^30+1)=-1",
        "x-i-j=-1 and y/i/2=2 and 1+2*3=7",
        "min(x,y,j)=5 and max(i,j)=5 and abs(i-j)=2 and gcd(-y,18,0)=6 and xor(i,j,x)=1 and \
         xor(-1,i)=-4",
        "0<i<=j<x!=y and i==3 and i≠j and i≤3 and j≥5",
        "i=3 or i=0 and i=1",
        "not i=0 and not not i=3",
        "!(i=0) && (i=1 || j=5)",
        "I = 3 AND Max(X, Y) = 12",
        "not 1/0=0 and not 1/0!=0 and not 1%(i-3)<5",
        "9223372036854775807+i>9223372036854775807 and (x*10^40)/10^40=7 and 2^64%10=6",
        "i<j or 2^(i-j)=0",
        "2^(i-j)=0 or i<j",
    ];
    for condition in true_ones {
        assert!(holds(condition), "{condition}");
    }
    for condition in
        ["not i=3 and i=0", "j<i<x", "i<j<j", "1/0=0", "1/0!=0", "2^64=0", "2^32*2^32=0"]
    {
        assert!(!holds(condition), "{condition}");
    }
}

#[test]
fn a_condition_without_a_value_is_an_error_in_every_solver() {
    let game = queen("wythoff+move(i=2 and 2^(i-j)=5)");
    let cause = "`2^(i-j)=5` has no value at i = 2";
    assert_refused(game.pairs(9), cause);
    assert_refused(game.grundy(9), cause);
    assert_refused(game.plies(9), cause);
    assert_refused(game.legal_moves((5, 5)), cause);
    assert_refused(game.winning_moves((5, 5)), cause);
    assert_refused(game.take(Piles { red: 5, blue: 5 }, 2, 4), "negative exponent");
    assert_refused(naive::grundy(&game, 9), cause);
    assert_refused(queen("nim+move(x^y^x=5)").pairs_below(30), "limit of 65536 bits");
}

#[test]
fn errors_point_at_the_place_and_say_what_would_work() {
    for (text, cause) in [
        ("wythoff+terminal:3", "end(…)"),
        ("wythoff+bounded:3", "only(…)"),
        ("nim+i=j", "inside move(…)"),
        (
            "nim+move(i=k)",
            "term 2 of the rules, `move(i=k)`: at character 12, `k`: `k` is unknown here; use \
             x, y, i, j",
        ),
        ("nim+move(i≤j and ij=2)", "at character 18, `ij=2`: write a product with *, like i*j"),
        ("nim+move(i-j)", "compare it, like i-j=0"),
        ("nim+move((i=j)+1=2)", "a number is needed"),
        ("nim+move(i=)", "at character 12, where the condition ends"),
        ("nim+move()", "is missing here"),
        ("nim+move", "write it like move(i=j)"),
        ("nim+move(i=j", "parenthesis at character 9 is never closed"),
        ("nim+move(i=j))", "ends at character 13, but `)` follows"),
        ("nim+move(i=j) and i>1", "put it inside the parentheses"),
        ("nim+move(i=1,j=2)", "`and` or `or`"),
        ("nim+move(|i-j|<2)", "abs(i-j)"),
        ("nim+move(i**2=j)", "with ^"),
        ("nim+move(i mod 2=0)", "with %"),
        ("nim+move(i<1.5j)", "whole"),
        ("nim+move(abs(i,j)=1)", "one number"),
        ("nim+move(min(i)=1)", "two numbers"),
        ("nim+move(i=99999999999999999999)", "as a power"),
        ("nim+end(x=0 and i=0)", "at character 17, `i=0`: end(…) speaks of the position alone"),
        ("wythoff(2)", "write it like wythoff:a=2"),
        ("nim+pass(x>1)", "takes no parentheses"),
        ("nim+block", "k is missing"),
        ("nim+block:k=0", "k must be from 1"),
        ("nim+mirorr", "did you mean `mirror`"),
        ("nim+block:k=2+misere", "cannot be joined with `misere`, since"),
        ("pass+nim+block:k=2", "cannot be joined with `pass`, since"),
        ("nim+block:k=2+block:k=3", "one `block`"),
    ] {
        assert_refused(Queen::new(text), cause);
    }
    assert_refused(queen("nim+block:k=2").misere(), "cannot be joined");
    assert_refused(queen("nim+pass").plus(&queen("block:k=2")), "cannot be joined");
    assert_refused(queen("nim+block:k=2").grundy(5), "no Grundy values under `block`");
    assert_refused(
        conjecture::periods(&queen("wythoff+block:k=2"), 2),
        "no Grundy values under `block`",
    );
}

#[test]
fn a_condition_has_at_most_1000_parts_and_64_levels() {
    let nested = |levels| format!("{}i{}=j", "abs(".repeat(levels), ")".repeat(levels));
    let long = |terms| format!("{}=j", vec!["i"; terms].join("+"));
    for condition in [nested(64), long(499), vec!["i=j"; 250].join(" or ")] {
        let game = Queen::nim().plus(&Queen::move_if(&condition).unwrap()).unwrap();
        assert_eq!(queen(&game.to_string()), game);
        assert_eq!(game.board(20).unwrap().pink(), naive::pink_squares(&game, 20).unwrap());
    }
    assert_refused(Queen::move_if(nested(65)), "64 levels");
    assert_refused(Queen::move_if(long(500)), "1000 parts");
    for endless in ["(", "-", "not ", "2^", "abs("] {
        assert_refused(Queen::move_if(endless.repeat(100_000)), "64 levels");
    }
}

#[test]
fn builders_equal_the_text() {
    let built = || -> mexlab::Result<[Queen; 3]> {
        let wythoff = Queen::wythoff(1)?;
        let moves = wythoff.plus(&Queen::move_if("j = 2*i")?)?;
        Ok([
            moves.only("i < 9")?.end("x + y <= 2")?.mirror()?.pass()?,
            wythoff.block(3)?,
            wythoff.block_if(2, "i=j")?,
        ])
    };
    let texts = [
        "wythoff+move(j=2i)+only(i<9)+end(x+y<=2)+mirror+pass",
        "wythoff+block:k=3",
        "wythoff+block:k=2(i=j)",
    ];
    assert_eq!(built().unwrap(), texts.map(queen));
    assert_eq!(built().unwrap().map(|game| game.to_string()), texts);
}

#[test]
fn mirror_follows_only_and_never_reopens_an_end() {
    let game = queen("mirror+only(i=0)+nim+end(x=1)");
    assert_eq!(game.legal_moves((2, 1)).unwrap(), [(0, 1), (1, 1), (2, 0)].map(Square::from));
    assert_eq!(game.legal_moves((1, 2)).unwrap(), []);
}

#[test]
fn no_short_cut_reaches_rules_that_it_was_not_proved_for() {
    let far = "only(i!=1000 or j!=1000)";
    for term in
        ["pass", "block:k=2", "block:k=2(i=1000)", "end(x=1000)", "move(i=1000 and j=1)", far]
    {
        let game = queen(&format!("wythoff+{term}"));
        assert_refused(game.closed_form(), "no proved closed form");
        let huge = queen::BigSquare { x: BigInt::from(10).pow(30), y: 1.into() };
        assert_refused(game.winning_moves_big(&huge), "closed form");
        assert!(
            game.has_block() || !conjecture::periods(&game, 1).unwrap()[0].verdict.is_proved(),
            "{game}"
        );
        assert!(!plot::discrepancy(&game, 20).unwrap().svg().unwrap().contains('√'), "{game}");
    }
    assert!(plot::discrepancy(&queen("wythoff+mirror"), 20).unwrap().svg().unwrap().contains('√'));
}

#[test]
fn half_a_list_needs_symmetry_on_every_square() {
    let game = queen("wythoff+move(x>=40 and i=1 and j=2)");
    assert!(!game.is_symmetric() && game.notes()[0].contains("+mirror"));
    assert_eq!(squares(&game.pairs_below(80).unwrap()), naive::pink_squares(&game, 80).unwrap());
    assert!(!conjecture::check_symmetric(&game, 30).unwrap().is_proved());
    assert!(!conjecture::check_symmetric(&game, 200).unwrap().holds());

    // The first is decided, and the second is plain once i stands for j.
    for text in ["nim+move(i=j and x-i>=3 and y>=j+3)", "nim+move(i=j and x*y>i*i)"] {
        assert!(queen(text).is_symmetric(), "{text}");
    }
    for text in ["nim+move(i=j and x*x>=y*i)", "nim+move(i=j or x*y>i*i)", "nim+move(x*y>2000i>0)"]
    {
        assert!(!queen(text).is_symmetric(), "{text}");
    }
    for text in
        ["wythoff+end(x+y<=2)", "nim+move(j=0 and x>y)+mirror+pass", "maharaja+block:k=2(i=j)"]
    {
        assert!(conjecture::check_symmetric(&queen(text), 9).unwrap().is_proved(), "{text}");
    }
    for text in ["wythoff+end(x=0)+mirror", "wythoff+block:k=2(i=0)", "wythoff+leap:100,1+pass"] {
        assert!(!queen(text).is_symmetric(), "{text}");
    }
}

#[test]
fn a_count_that_cannot_be_met_says_why() {
    assert_refused(queen("wythoff+only(max(i,j)<=3)").pairs(5), "column x = 0 may hold endless");
    assert_refused(queen("nim+move((i-j)%7=0)").pairs(6), "only 5 P-positions");
    assert_eq!(
        queen("nim+move((i-j)%7=0)").pairs(5).unwrap().y().values().unwrap(),
        [0, 2, 5, 7, 10]
    );
    assert_refused(queen("nim+move(i=1 and j<2^70)").pairs(2), "past 2⁶¹");
}

#[test]
fn a_pass_and_a_block_show_in_the_winning_moves() {
    let with_pass = queen("wythoff+pass");
    assert_eq!(with_pass.winning_moves((1, 2)).unwrap(), [Square { x: 1, y: 2 }]);
    assert_eq!(with_pass.winning_moves((0, 0)).unwrap(), []);
    let blocking = queen("wythoff+block:k=2");
    assert_eq!(blocking.winning_moves((0, 1)).unwrap(), [Square { x: 0, y: 0 }]);
    assert_eq!(blocking.outcome((0, 1)).unwrap(), Outcome::Loss);

    let plain = queen("wythoff").pairs_below(9).unwrap().to_vec();
    let reason = |game| conjecture::check_p_positions(game, 9, plain.clone()).unwrap().to_string();
    assert!(reason(&with_pass).contains("(1, 2): it is claimed, yet passing wins"));
    assert!(
        reason(&blocking)
            .contains("(0, 1): it is not claimed, yet its moves to claimed P-positions can all")
    );
    assert_refused(queen::as_game(&with_pass), "as_game_with_pass");
    assert_refused(queen::as_game(&blocking), "`block`");
}

#[test]
fn a_step_is_allowed_only_if_it_is_a_move_from_everywhere() {
    let game = queen("wythoff+end(x+y<=2)+move(i=1 and j=2 and x>5)");
    assert!(game.allows((2, 2)) && !game.allows((1, 1)) && !game.allows((1, 2)));
    assert!(queen("move(gcd(i,j)=3)").allows((6, 9)));
}

#[test]
fn text_reads_back_equal() {
    for_all(100, rule_text().prop_map(|text| queen(&text)), |game| {
        prop_assert_eq!(queen(&game.to_string()), game);
        Ok(())
    });
}

const PIECES: [&str; 40] = [
    "(",
    ")",
    "(",
    ")",
    "+",
    "-",
    "*",
    "/",
    "%",
    "^",
    "=",
    "<",
    "!",
    "≤",
    ",",
    ":",
    " ",
    "\n",
    "x",
    "y",
    "i",
    "j",
    "k",
    "0",
    "2",
    "9223372036854775807",
    "4611686018427387904",
    "not ",
    " and ",
    "||",
    "min(",
    "abs(",
    "move(",
    "end(",
    "block",
    "pass",
    "İ",
    "é",
    "\u{200c}",
    "🙂",
];

/// Fuzzing by mutation: good text is damaged in a few places.
#[test]
fn damaged_text_is_solved_or_refused_in_one_line() {
    let cases = (
        rule_text(),
        prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, select(&PIECES[..])), 1..4),
    );
    for_all(2500, cases, |(text, edits)| {
        let mut letters = text.chars().collect_vec();
        for (place, removed, piece) in edits {
            let at = place.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + removed), piece.chars());
        }
        let solved = Queen::new(String::from_iter(letters)).and_then(|game| {
            assert_eq!(queen(&game.to_string()), game);
            Ok((game.board(7)?, naive::pink_squares(&game, 7)?))
        });
        match solved {
            Ok((board, expected)) => prop_assert_eq!(board.pink(), expected),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
        Ok(())
    });
}
