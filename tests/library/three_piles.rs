use crate::property::for_all;
use crate::support::*;
use mexlab::heaps::{Player, ThreePiles, naive};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::proof::{Certificate, Claim, Prover};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeMap;

fn three(rules: &str) -> ThreePiles {
    rules.parse().unwrap()
}

fn naive_values(game: &ThreePiles, size: usize) -> BTreeMap<[i64; 3], i64> {
    let values = naive::grundy(&game.clone().into(), size).unwrap();
    values.into_iter().map(|(piles, value)| (piles.try_into().unwrap(), value)).collect()
}

fn reference() -> Table {
    Table::read_csv(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/variants.csv")).unwrap()
}

pub fn published(name: &str) -> ThreePiles {
    let table = reference();
    let row =
        table.column("game").unwrap().iter().position(|game| game.to_string() == name).unwrap();
    three(&table.column("rules").unwrap()[row].to_string())
}

#[test]
fn every_three_pile_variant_matches_its_reference() {
    let (table, mut checked) = (reference(), 0);
    for row in 0..table.row_count() {
        let cell = |name| table.column(name).unwrap()[row].to_string();
        if !cell("rules").starts_with("piles:3") {
            continue;
        }
        let game = three(&cell("rules"));
        let positions = game.positions(cell("size").parse().unwrap()).unwrap();
        assert_eq!(positions.len().to_string(), cell("p_positions"), "{game}");
        let checksum: i64 =
            positions.iter().map(|p| p[0] * p[0] + 2 * p[1] * p[1] + 3 * p[2] * p[2]).sum();
        assert_eq!(checksum.to_string(), cell("checksum"), "{game}");
        assert_eq!(
            positions.iter().take(16).map(|p| p.iter().join(":")).join(" "),
            cell("first"),
            "{game}"
        );
        let size = cell("grundy_size").parse().unwrap();
        assert_eq!(game.grundy(size).unwrap().sum().to_string(), cell("grundy_sum"), "{game}");
        assert_eq!(naive_values(&game, size).values().sum::<i64>().to_string(), cell("grundy_sum"));
        checked += 1;
    }
    assert_eq!(checked, 4);
}

#[test]
fn published_formulas_hold_on_larger_boards() {
    let nim = three("piles:3+nim").positions(128).unwrap();
    assert!(nim.len() == 128 * 128 && nim.iter().all(|p| p[0] ^ p[1] ^ p[2] == 0));

    // The places of the three letters in the Tribonacci word.
    let mut word = vec![0];
    while word.len() < 200 {
        word =
            word.iter().flat_map(|&letter| [&[0, 1][..], &[0, 2], &[0]][letter]).copied().collect();
    }
    let positions = published("Tribonacci game").positions(200).unwrap();
    assert_eq!(positions.len(), 1 + word[..199].iter().filter(|&&letter| letter == 2).count());
    for (letter, pile) in ["x", "y", "z"].into_iter().enumerate() {
        let places = word.iter().positions(|&own| own == letter).map(|place| place as i64 + 1);
        let expected = [0].into_iter().chain(places).take(positions.len()).collect_vec();
        assert_eq!(positions.terms(pile).unwrap().values().unwrap(), expected);
    }

    let guess = published("Raleigh game").positions(300).unwrap().guess_column("y").unwrap();
    assert_eq!(guess.best().unwrap().to_string(), "yₙ = ⌊n(3 + √5)/2⌋");
}

#[test]
fn results_are_tables_in_any_pieces() {
    let game = three("piles:3+sorted+nim");
    let cube = game.grundy(40).unwrap();
    assert_eq!(cube.render(Format::Csv).unwrap().lines().count(), 1 + 40 * 41 * 42 / 6);
    let (position, value) = cube.iter().nth(9_000).unwrap();
    let row = format!("x,y,z,value\n{},{value}\n", position.iter().join(","));
    assert_eq!(cube.rows(9_000..9_001).unwrap().render(Format::Csv).unwrap(), row);
    assert_eq!(cube.value([9, 3, 5]).unwrap(), 15);
    assert_eq!(
        game.positions(3).unwrap().render(Format::Csv).unwrap(),
        "x,y,z\n0,0,0\n0,1,1\n0,2,2\n"
    );
    assert!(game.positions(0).unwrap().is_empty() && game.grundy(0).unwrap().is_empty());
    assert_eq!(game.winning_moves([100_000, 2, 7]).unwrap(), [[2, 5, 7]]);
}

#[test]
fn bad_input_names_its_cause() {
    assert_refused(ThreePiles::new("piles:3+wythoff"), "wythoff is for two piles");
    assert_refused(ThreePiles::new("sorted+nim"), "piles:3+nim");
    let nim = three("piles:3+nim");
    assert_refused(nim.positions(1_000_000), "would fit");
    assert_refused(nim.grundy(5_000), "would fit");
    assert_refused(nim.outcome([1, -2, 3]), "cannot have -2");
    assert_refused(nim.winning_moves([0, 0, i64::MAX]), "would fit");
    assert_refused(nim.positions(4).unwrap().terms("w"), "x, y, z");
    assert_refused(plot::slices(&nim.positions(4).unwrap(), [4]), "no slice at 4");
    let dense = three("piles:3+move(i+j+k=1)");
    assert_refused(
        Budget::default().max_memory(1 << 22).run(|| dense.positions(200)),
        "memory limit",
    );
}

#[test]
fn the_prover_takes_three_piles() {
    let proof = three("piles:3+nim").prove().unwrap();
    assert_eq!((proof.numeration().unwrap(), proof.states()), ("2".into(), Some(1)));
    assert_eq!(
        proof.automaton().unwrap().table().unwrap().names(),
        ["state", "accepting", "x", "y", "z", "next"]
    );
    assert!(proof.claim("P(x, x, z) iff z = 0").unwrap().verdict().is_proved());
    let refuted = proof.claim("P(x, y, z) implies z <= max(x, y)").unwrap();
    assert_eq!(refuted.verdict().witness().unwrap().to_string(), "x=1 y=2 z=3");
    let misere = Claim::SameAs(three("piles:3+nim+misere").into());
    assert_eq!(
        proof.claim(misere).unwrap().verdict().witness().unwrap().to_string(),
        "x=0 y=0 z=0"
    );
    assert_refused(proof.claim(Claim::SameAs(queen("nim").into())), "has two piles");

    let certificate = proof.certificate().unwrap().to_string();
    let verdict =
        |text: &str| text.parse::<Certificate>().unwrap().verify().unwrap().verdict().is_proved();
    assert!(verdict(&certificate));
    assert!(!verdict(&certificate.replace("[0,1,1,0,0]", "[0,1,1,1,0]")));
    assert!(!verdict(&certificate.replace("piles:3", "piles:3+sorted")));
    assert_refused(certificate.replace("piles:3+", "").parse::<Certificate>(), "is no transition");

    let raleigh = published("Raleigh game").prove().unwrap();
    assert!(raleigh.claim("P(x, y, z) and x > 0 implies y = x + 1").unwrap().verdict().is_proved());

    let late = three("piles:3+nim+move(i=j=100000 and k=0)");
    assert!(!Prover::new(&late).seconds(1.0).unwrap().prove().unwrap().verdict().holds());
}

#[test]
fn proved_automata_accept_the_twins_positions() {
    for rules in [
        "sorted+nim",
        "nim+misere",
        "sorted+move(i+j+k=1)+pass",
        "sorted+nim+only(i+j+k<=2)+end(z<=1)",
    ] {
        let game = three(&format!("piles:3+{rules}"));
        let proof = Prover::new(&game).numeration("2").unwrap().prove().unwrap();
        let automaton = proof.automaton().unwrap();
        let transitions = automaton.transitions();
        for (position, value) in naive_values(&game, 8) {
            let end = (0..3).rev().try_fold(0, |state, place| {
                let digits = position.map(|pile| (pile >> place & 1) as u8);
                transitions
                    .iter()
                    .find(|t| t.from == state && [t.x, t.y, t.z] == digits)
                    .map(|t| t.to)
            });
            assert_eq!(
                end.is_some_and(|state| automaton.is_accepting(state)),
                value == 0,
                "{game} {position:?}"
            );
        }
    }
}

fn any_three() -> impl Strategy<Value = ThreePiles> {
    let conditions = vec![
        "i=j=k",
        "xor(i,j,k)=0",
        "i+j+k<3",
        "min(i,j,k)=0",
        "k=i+j",
        "k=1",
        "(i+j+k)%3=1",
        "i=2 and j=1 and k=0",
        "x-i=y-j",
        "j=k and not x-i<z-k",
        "i*j=k",
        "x%2=0 and k=j+1",
        "2*max(i,j,k)<=i+j+k",
        "i=x or k=z",
        "z>0 and y/z=i",
        "k>=j and 2^(k-j)=i",
    ];
    let term = prop_oneof![
        3 => select(vec!["nim", "sorted"]).prop_map(String::from),
        5 => select(conditions.clone()).prop_map(|condition| format!("move({condition})")),
        1 => select(conditions).prop_map(|condition| format!("only({condition})")),
        1 => select(vec!["end(x+y+z<=3)", "end(x=y)", "end(z%4=2)"]).prop_map(String::from),
        2 => select(vec!["misere", "pass"]).prop_map(String::from),
    ];
    prop::collection::vec(term, 1..5)
        .prop_map(|terms| three(&format!("piles:3+{}", terms.join("+"))))
}

#[test]
fn the_solver_equals_the_twin() {
    for_all(50, (any_three(), [0..9i64, 0..9i64, 0..9i64]), |(game, piles)| {
        prop_assert_eq!(&three(&game.to_string()), &game);
        let expected = naive_values(&game, 9);
        let lost = expected.iter().filter(|cell| *cell.1 == 0).map(|cell| *cell.0).collect_vec();
        prop_assert!(
            game.grundy(9).unwrap().iter().map(|cell| cell.1).eq(expected.values().copied())
        );
        prop_assert!(
            game.positions(9).unwrap().iter().eq(lost.iter().map(|position| &position[..]))
        );

        let from = *expected.keys().rfind(|position| **position <= piles).unwrap();
        prop_assert_eq!(game.outcome(from).unwrap() == Outcome::Loss, expected[&from] == 0);
        let winning = naive::winning_moves(&game.clone().into(), &from, Player::Left).unwrap();
        prop_assert!(game.winning_moves(from).unwrap().iter().eq(winning.iter().map(|it| &it[..])));
        Ok(())
    });
}

#[test]
fn batches_of_columns_equal_the_twin() {
    // Each position is tried against the earlier P-positions, on a board that needs both threads.
    let positions = published("three-heap Wythoff").positions(110).unwrap();
    let mut lost: Vec<[i64; 3]> = Vec::new();
    for from in (0..110).combinations_with_replacement(3) {
        let reaches = |to: [i64; 3]| {
            let [i, j, k] = [0, 1, 2].map(|pile| from[pile] - to[pile]);
            i >= 0 && j >= 0 && k >= 0 && (i ^ j ^ k == 0 || i.max(j).max(k) == i + j + k)
        };
        let orders = |&[x, y, z]: &[i64; 3]| {
            [[x, y, z], [x, z, y], [y, x, z], [y, z, x], [z, x, y], [z, y, x]]
        };
        if !lost.iter().rev().flat_map(orders).any(reaches) {
            lost.push([from[0], from[1], from[2]]);
        }
    }
    assert!(lost.len() > 600, "{}", lost.len());
    assert!(positions.iter().eq(lost.iter().map(|position| &position[..])));
}

#[test]
fn slices_of_four_piles_are_chosen_one_by_one_or_in_all_combinations() {
    let nim = heaps::RuleSet::new("piles:4+nim").unwrap().positions(4).unwrap();
    let panels =
        |figure: Figure| ('a'..='z').filter(|&it| figure.clone().panel(it, Ok).is_ok()).count();
    assert_eq!(panels(plot::slices(&nim, [[0, 0], [1, 2], [3, 1]]).unwrap()), 3);
    assert_eq!(panels(plot::slices(&nim, [0, 0, 1]).unwrap()), 4);
    assert_refused(plot::slices(&nim, [[0, 1, 2]]), "the first 2");
}
