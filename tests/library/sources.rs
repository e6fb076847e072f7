//! A result is as good as a game.

use crate::support::*;
use mexlab::prelude::*;

/// The picture alone, without the record of its origin.
fn picture(figure: mexlab::Result<Figure>) -> (usize, Vec<[u8; 3]>) {
    pixels(&figure.unwrap().dpi(60).png().unwrap())
}

fn pictures<Form>(source: &(impl plot::Sources<Form> + ?Sized)) -> Vec<(usize, Vec<[u8; 3]>)> {
    let figures = [
        plot::pairs(source, 40),
        plot::differences(source, 40),
        plot::ratio(source, 40),
        plot::discrepancy(source, 40),
    ];
    figures.map(picture).into()
}

#[test]
fn a_list_a_table_and_a_frame_are_drawn_like_their_game() {
    let game = queen("wythoff+pass");
    let (pairs, expected) = (game.pairs(60).unwrap(), pictures(&game));
    assert!(pictures(&pairs) == expected);
    assert!(
        pictures(&Pairs::from_squares("wythoff+pass", 0, squares(&pairs)).unwrap()) == expected
    );

    let folder = tempfile::tempdir().unwrap();
    pairs.save(folder.path().join("pairs.csv")).unwrap();
    let table = Table::read_csv(folder.path().join("pairs.csv")).unwrap();
    assert!(pictures(&table.source("wythoff+pass")) == expected);
    #[cfg(feature = "polars")]
    assert!(
        pictures(&pairs.table().unwrap().keyed("rules", "wythoff+pass").unwrap().frame().unwrap())
            == expected
    );
    assert!(pictures(&queen("wythoff+pass+end(x+y<=2)")) != expected);
}

#[test]
fn sources_of_every_kind_mix_in_one_figure() {
    let (text, other) = (queen("wythoff"), queen("maharaja"));
    let rules = other.clone();
    let closure = CustomQueen::new("maharaja", move |_, step| rules.allows(step)).symmetric();
    let below = Selection::below(50);
    let games = [text.clone(), other.clone()];
    // Neither a closure nor a list has rules from which its slope could be proved.
    let listed = picture(plot::pairs(&(&text, &other.pairs(below).unwrap()), below));
    assert!(picture(plot::pairs(&(&text, &closure), below)) == listed);
    let list = other.pairs(30).unwrap();
    assert!(picture(plot::board(&(&text, &list), 20)) == picture(plot::board(&games, 20)));

    let mut both = Table::new();
    for name in ["nim", "maharaja"] {
        both.append(queen(name).pairs(30).unwrap().table().unwrap().keyed("rules", name).unwrap())
            .unwrap();
    }
    assert!(picture(plot::ratio(&both, 30)) == picture(plot::ratio(&(&queen("nim"), &list), 30)));
}

#[test]
fn a_list_claims_no_more_than_it_knows() {
    let svg = |figure: mexlab::Result<Figure>| figure.unwrap().svg().unwrap();
    let computed = queen("wythoff").pairs(20).unwrap();
    let named_alike = Pairs::from_squares("wythoff", 0, squares(&computed)).unwrap();
    assert!(svg(plot::pairs(&computed, 20)).contains("exact"));
    assert!(!svg(plot::pairs(&named_alike, 20)).contains("exact"));
    assert!(svg(plot::board(&computed, 30)).contains("mover wins"));
    for board in [plot::board(&computed, 31), plot::board(&named_alike, 10)].map(svg) {
        assert!(board.contains("not in the list") && !board.contains("mover wins"));
    }
}

#[test]
fn a_table_that_holds_no_squares_is_refused() {
    let with = |y: Table| plot::pairs(&y.with("x", [1, 2]).unwrap(), 5);
    assert_refused(with(Table::new()), "no column `y`");
    assert_refused(with(Table::new().with("y", [1, -2]).unwrap()), "row 2 of column y holds `-2`");
    assert_refused(
        with(Table::new().with("y", [1.5, 2.0]).unwrap()),
        "row 1 of column y holds `1.5`",
    );
    assert_refused(
        with(Table::new().with("y", [Some(1), None]).unwrap()),
        "row 2 of column y is empty",
    );
    assert!(with(Table::new().with("Y", [1.0, 2.0]).unwrap()).is_ok());
}

#[test]
fn a_queen_is_a_game() {
    let (wythoff, heap) =
        (queen::as_game(&queen("wythoff")).unwrap(), game::from_fn(|&n: &u32| 0..n));
    // A047708 has G(3, 3) = 6.
    let start = (Square { x: 3, y: 3 }, 5);
    assert_eq!(wythoff.clone().plus(heap).grundy(start).unwrap().value(&start).unwrap(), 6 ^ 5);
    assert_refused(wythoff.solve(Square { x: -1, y: 3 }), "off the board");
    assert_refused(wythoff.solve(Square { x: i64::MAX, y: 3 }), "memory limit");
}

#[test]
fn empty_rows_of_a_spreadsheet_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let drawn = |text: &str| {
        std::fs::write(folder.path().join("list.csv"), text).unwrap();
        let table = Table::read_csv(folder.path().join("list.csv")).unwrap();
        plot::pairs(&table, 9).unwrap().svg().unwrap()
    };
    assert_eq!(drawn("rules,x,y\na,1,2\n,,\nb,3,5\n,,\n"), drawn("rules,x,y\na,1,2\nb,3,5\n"));
}
