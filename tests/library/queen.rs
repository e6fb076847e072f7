use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::queen::{BigSquare, naive, parse_coordinate};
use proptest::prelude::*;
use proptest::sample::select;

fn as_closure(game: &Queen) -> CustomQueen {
    let rules = game.clone();
    let custom = CustomQueen::new("twin", move |_, step| rules.allows(step));
    if game.is_misere() { custom.misere() } else { custom }
}

#[test]
fn the_table_of_the_article() {
    let pairs = queen("wythoff").pairs(Selection::count(6).starting_at(1)).unwrap();
    assert_eq!(pairs.x().values().unwrap(), [1, 3, 4, 6, 8, 9]);
    assert_eq!(pairs.y().values().unwrap(), [2, 5, 7, 10, 13, 15]);
    assert_eq!(pairs.diff().values().unwrap(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(pairs.dy().values().unwrap(), [3, 2, 3, 3, 2]);
}

#[test]
fn search_recurrence_and_closed_form_agree() {
    for a in [1, 2, 3, 4, 7, 50] {
        let game = Queen::wythoff(a).unwrap();
        let searched = naive::pink_squares(&game, 300)
            .unwrap()
            .into_iter()
            .filter(|s| s.x <= s.y)
            .collect_vec();
        assert_eq!(squares(&game.pairs_below(300).unwrap()), searched);
        let recurrence = MexPairs::new(1, a).unwrap().take(200_000).collect_vec();
        assert_eq!(game.pairs(200_000).unwrap()[..], recurrence);
        assert_eq!(game.nth_pair(199_999).unwrap(), recurrence[199_999]);
    }
}

#[test]
fn the_closed_form_is_exact_where_floats_fail() {
    // For an even k, φ·F(k) falls just short of F(k + 1).
    let game = queen("wythoff");
    assert_eq!(game.nth_pair(102_334_155).unwrap().x, 165_580_140);
    let rows =
        game.pairs(Selection::count(1001).starting_at(420_196_140_727_489_673 - 1000)).unwrap();
    assert_eq!(rows[1000].x, 679_891_637_638_612_257);
}

#[test]
fn winning_moves_of_ten_thousand_digits() {
    let (mut low, mut high) = (BigInt::from(1), BigInt::from(2));
    while high.bits() < 33_200 {
        (low, high) = (&low + &high, &low + &high + &high);
    }
    let game = queen("wythoff");
    let pink = BigSquare { x: low.clone(), y: high.clone() };
    assert_eq!(game.winning_moves_big(&pink).unwrap(), []);
    assert!(
        game.winning_moves_big(&BigSquare { x: low + 7, y: high + 7 }).unwrap().contains(&pink)
    );
    assert_refused(queen("maharaja").winning_moves_big(&pink), "closed form");
    assert!(parse_coordinate(&"9".repeat(10_000)).is_ok());
    assert_refused(parse_coordinate(&"9".repeat(10_001)), "limit of 10000");
}

#[test]
fn grundy_values_and_their_views() {
    let table = queen("wythoff").grundy(1000).unwrap();
    assert_eq!(table.sum(), 623_349_351);
    assert!(table.bytes() <= 2_000_000);
    // A004482 and A047708
    assert_eq!(table.row(1).unwrap().values().unwrap()[..9], [1, 2, 0, 4, 5, 3, 7, 8, 6]);
    assert_eq!(table.diagonal(0).unwrap().values().unwrap()[..6], [0, 2, 1, 6, 7, 8]);
    assert_eq!(table.positions_of(0), queen("wythoff").board(1000).unwrap().pink());
}

#[test]
fn nim_is_the_exclusive_or_even_past_sixteen_bits() {
    for size in [(3, 70_000), (70_000, 3), (300, 66_000), (513, 513)] {
        assert!(
            Queen::nim().grundy(size).unwrap().iter().all(|(s, value)| value == s.x ^ s.y),
            "{size:?}"
        );
    }
}

#[test]
fn stages_follow_the_article() {
    let stages = queen("wythoff").stages(8).unwrap();
    let stage = |square| stages.value(square).unwrap();
    assert_eq!(
        [(0, 0), (0, 5), (7, 7), (1, 2), (1, 7), (5, 6), (3, 5)].map(stage),
        [1, 1, 1, 2, 2, 2, 3]
    );
}

#[test]
fn piles_say_why_a_move_is_illegal() {
    let (game, piles) = (queen("wythoff:a=2"), Piles { red: 5, blue: 3 });
    assert_eq!(game.take(piles, 3, 2).unwrap(), Piles { red: 2, blue: 1 });
    assert_refused(game.take(piles, 3, 1), "does not allow");
    assert_refused(game.take(piles, 4, 4), "cannot be taken");
    assert_refused(game.take(piles, 0, 0), "at least one");
    assert_eq!(game.outcome(Piles { red: 3, blue: 1 }).unwrap(), Outcome::Loss);
}

#[test]
fn a_count_is_refused_where_columns_do_not_end() {
    assert_refused(queen("leap:1,0+leap:0,1").pairs(5), "--below");
    assert_refused(as_closure(&queen("nim")).pairs(5), "Selection::below");
    assert_refused(
        as_closure(&queen("wythoff+leap:1,2")).symmetric().pairs_below(9),
        "declared symmetric",
    );
}

#[test]
fn a_few_rows_of_a_wide_game_are_not_refused() {
    let game = queen("connell:k=10000");
    assert_eq!(game.nth_pair(10_000).unwrap(), game.pairs_below(20_001).unwrap()[10_000]);
}

#[test]
fn wythoffs_table_equals_the_naive_one_across_tile_borders() {
    let game = queen("wythoff");
    let whole = queen::naive::grundy(&game, 130).unwrap();
    for size in [(1, 1), (2, 63), (64, 64), (65, 64), (63, 129), (128, 128), (130, 65), (130, 130)]
    {
        let table = game.grundy(size).unwrap();
        assert_eq!(table.iter().count(), size.0 * size.1);
        assert!(
            table.iter().all(|(square, value)| whole.value(square).unwrap() == value),
            "{size:?}"
        );
    }
}

fn border_size() -> impl Strategy<Value = usize> {
    select(vec![1, 2, 7, 31, 33, 63, 64, 65, 70, 127, 129])
}

#[test]
fn pairs_equal_the_search() {
    for_all(30, (any_rules(), border_size()), |(game, size)| {
        let mut expected = naive::pink_squares(&game, size).unwrap();
        prop_assert_eq!(game.board(size).unwrap().pink().to_vec(), expected.clone());
        expected.retain(|square| square.x <= square.y || !game.is_symmetric());
        prop_assert_eq!(squares(&game.pairs_below(size).unwrap()), expected);
        Ok(())
    });
}

#[test]
fn counted_pairs_equal_the_search() {
    for_all(75, (any_rules(), any::<bool>(), 0..9usize), |(game, all, first)| {
        let selection = Selection::count(25).starting_at(first);
        let Ok(pairs) = game.pairs(if all { selection.all() } else { selection }) else {
            prop_assert!(!game.allows((0, 60 * 1009)));
            return Ok(());
        };
        let height = pairs.iter().map(|pair| pair.y).max().unwrap() as usize * 2 + 200;
        let searched = naive::pink_squares(&game, (pairs[24].x as usize + 1, height)).unwrap();
        let listed = searched
            .into_iter()
            .filter(|square| all || square.x <= square.y || !game.is_symmetric());
        prop_assert_eq!(squares(&pairs), listed.skip(first).take(25).collect_vec());
        prop_assert_eq!(pairs[0].n, first as i64);
        Ok(())
    });
}

#[test]
fn grundy_tables_equal_the_mex_over_all_options() {
    let cases = (any_rules(), border_size(), border_size(), prop::bool::weighted(0.1));
    for_all(75, cases, |(game, width, height, is_large)| {
        // The twin takes the square of the cells, so few boards have two long sides.
        let most_cells = if is_large { 4500 } else { 1000 };
        let height = height.min(most_cells / width.max(1));
        let (fast, twin) =
            (game.grundy((width, height)).unwrap(), naive::grundy(&game, (width, height)).unwrap());
        prop_assert!(fast == twin);
        prop_assert_eq!(fast.sum(), twin.iter().map(|cell| i128::from(cell.1)).sum::<i128>());
        Ok(())
    });
}

#[test]
fn tall_grundy_tables_cross_the_vector_borders() {
    for_all(10, (any_rules(), select(vec![319, 321, 385])), |(game, height)| {
        prop_assert!(
            game.grundy((6, height)).unwrap() == naive::grundy(&game, (6, height)).unwrap()
        );
        Ok(())
    });
}

#[test]
fn values_and_moves_equal_the_general_solver() {
    for_all(75, (any_rules(), 0..14i64, 0..14i64), |(game, x, y)| {
        let rules = game.clone();
        let general = game::from_fn(move |&from: &Square| rules.legal_moves(from).unwrap());
        let general = if game.is_misere() { general.misere() } else { general };
        let board = || iproduct!(0..14, 0..14).map(Square::from);
        let (solution, values) =
            (general.solve_all(board()).unwrap(), general.grundy_all(board()).unwrap());
        let (plies, grundy, closure) =
            (game.plies(14).unwrap(), game.grundy(14).unwrap(), as_closure(&game));
        prop_assert!(plies == closure.plies(14).unwrap());
        for square in board() {
            prop_assert_eq!(
                solution.value(&square).unwrap().plies().map(i64::from),
                plies.value(square).ok()
            );
            prop_assert_eq!(values.value(&square).unwrap(), grundy.value(square).unwrap());
        }
        let from = Square { x, y };
        let mut winning = game.legal_moves(from).unwrap();
        winning.retain(|to| solution.outcome(to).unwrap() == Outcome::Loss);
        prop_assert_eq!(game.winning_moves(from).unwrap(), winning.clone());
        prop_assert_eq!(closure.winning_moves(from).unwrap(), winning);
        prop_assert_eq!(game.outcome(from).unwrap(), solution.outcome(&from).unwrap());
        Ok(())
    });
}

#[test]
fn closed_form_moves_equal_the_search() {
    for_all(75, (1..9i64, 0..120i64, 0..120i64), |(a, x, y)| {
        let game = Queen::wythoff(a).unwrap();
        prop_assert_eq!(
            game.winning_moves((x, y)).unwrap(),
            as_closure(&game).winning_moves((x, y)).unwrap()
        );
        Ok(())
    });
}

#[test]
fn both_halves_of_the_closed_form_equal_the_search() {
    for (a, bound) in iproduct!([1, 2, 7, 300], [1, 2, 3, 50, 200]) {
        let game = Queen::wythoff(a).unwrap();
        let searched = naive::pink_squares(&game, bound).unwrap();
        for first in [0, 1, 2, 3, 30, searched.len() - 1, searched.len()] {
            let pairs = game.pairs(Selection::below(bound).all().starting_at(first)).unwrap();
            assert_eq!(
                squares(&pairs),
                searched[first.min(searched.len())..],
                "{game} below {bound}"
            );
        }
    }
    // For so large an a, xₙ = n for a billion rows.
    let wide = queen("wythoff:a=1000000000").pairs(Selection::count(10).all()).unwrap();
    assert!(wide.len() == 10 && wide.check(|p| p.x == p.n && p.y == p.n * 1_000_000_001).holds());
    let far = queen("wythoff").pairs(Selection::count(1).all().starting_at(165_580_140)).unwrap();
    assert_eq!(far[0], Pair { n: 165_580_140, x: 165_580_140, y: 165_580_140 + 102_334_155 });
}

#[test]
fn misere_play_passes_over_the_squares_without_a_move() {
    let pairs = queen("connell:k=1000000000+misere").pairs(3).unwrap();
    assert_eq!(squares(&pairs), [0, 1, 2].map(|more| Square { x: 0, y: 1_000_000_000 + more }));
}
