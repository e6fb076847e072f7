//! Every solver against the naive twin, on random rules with conditions.

use crate::property::{for_all, multiplied};
use crate::random_rules::rule_text;
use crate::support::*;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use mexlab::queen::naive;
use proptest::prelude::*;
use proptest::sample::select;
use std::cell::Cell;
use std::collections::HashMap;

/// The plies under `block`, by trying every set of options that the opponent could forbid.
fn plies_by_every_block(
    game: &Queen,
    k: usize,
    blockable: &Queen,
    side: i64,
) -> HashMap<Square, Value> {
    let mut values: HashMap<Square, Value> = HashMap::new();
    for from in iproduct!(0..side, 0..side).map(Square::from) {
        let options = game.legal_moves(from).unwrap();
        let candidates =
            options.iter().filter(|&&to| blockable.is_legal(from, from.step_to(to))).collect_vec();
        let after = |to: &Square| match values[to] {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Loss(plies) => Value::Win(plies + 1),
            Value::Draw => unreachable!(),
        };
        let best_without = |forbidden: Vec<&Square>| {
            options
                .iter()
                .filter(|to| !forbidden.contains(to))
                .map(after)
                .max()
                .unwrap_or(Value::Loss(0))
        };
        let value = (0..k)
            .flat_map(|size| candidates.iter().copied().combinations(size))
            .map(best_without)
            .min();
        values.insert(from, value.unwrap());
    }
    values
}

#[test]
fn plies_under_block_equal_the_game_played_out() {
    for (rules, k, among) in
        iproduct!(["wythoff", "maharaja+end(x=y)"], [1, 2, 3], ["0=0", "i=j", "i>1"])
    {
        let game = queen(rules).block_if(k as i64, among).unwrap();
        let (plies, board) = (game.plies(8).unwrap(), game.board(8).unwrap());
        for (square, value) in plies_by_every_block(&game, k, &Queen::move_if(among).unwrap(), 8) {
            assert_eq!(
                plies.value(square).ok(),
                value.plies().map(i64::from),
                "{game} at {square}"
            );
            assert_eq!(board.outcome(square).unwrap(), value.outcome(), "{game} at {square}");
        }
    }
}

fn any_game() -> impl Strategy<Value = Queen> {
    rule_text().prop_map(|text| queen(&text))
}

#[test]
fn boards_equal_the_search() {
    for_all(100, (any_game(), select(vec![1, 2, 9, 17, 24, 24, 24, 40])), |(game, size)| {
        let mut expected = naive::pink_squares(&game, size).unwrap();
        prop_assert_eq!(game.board(size).unwrap().pink().to_vec(), expected.clone());
        let is_mirrored =
            expected.iter().all(|square| expected.binary_search(&square.mirrored()).is_ok());
        let is_half = game.is_symmetric();
        prop_assert!(is_mirrored || !is_half);
        expected.retain(|square| square.x <= square.y || !is_half);
        prop_assert_eq!(squares(&game.pairs_below(size).unwrap()), expected);
        Ok(())
    });
}

#[test]
fn far_squares_equal_the_search() {
    let cases = (any_game(), 0..5i64, 0..270i64, any::<bool>());
    for_all(100, cases, |(game, short, long, is_wide)| {
        let from =
            if is_wide { Square { x: long, y: short } } else { Square { x: short, y: long } };
        let size = (from.x as usize + 1, from.y as usize + 1);
        let pink = naive::pink_squares(&game, size).unwrap();
        prop_assert_eq!(game.outcome(from).unwrap() == Outcome::Loss, pink.contains(&from));
        let reached =
            pink.into_iter().filter(|&to| game.is_legal(from, from.step_to(to))).collect_vec();
        let targets =
            game.winning_moves(from).unwrap().into_iter().filter(|&to| to != from).collect_vec();
        prop_assert_eq!(targets, reached);
        Ok(())
    });
}

#[test]
fn counted_pairs_equal_the_search() {
    let listed_games = Cell::new(0);
    // A refusal can take many seconds, so there are fewer cases than elsewhere.
    for_all(25, (rule_text(), 0..9usize), |(rules, first)| {
        // With `nim` most columns end. Where one does not, the refusal must point to a bound.
        let game = queen(&format!("nim+{rules}"));
        // Where x doubles from row to row, twenty rows lie too far out for any sweep.
        prop_assume!(game.pairs(Selection::below(150).all()).unwrap().len() >= first + 20);
        match Budget::default()
            .max_memory(1 << 21)
            .run(|| game.pairs(Selection::count(20).starting_at(first).all()))
        {
            Ok(pairs) => {
                listed_games.set(listed_games.get() + 1);
                let height =
                    (pairs.iter().map(|pair| pair.y).max().unwrap() as usize + 40).min(110);
                let width = (pairs[19].x as usize + 1).min(22);
                let searched = naive::pink_squares(&game, (width, height)).unwrap();
                let whole = game.pairs(Selection::count(first + 20).all()).unwrap();
                prop_assert_eq!(&whole[first..], &pairs[..]);
                let last = Square::from(pairs[19]);
                let listed = squares(&whole)
                    .into_iter()
                    .filter(|s| (s.x as usize) < width && (s.y as usize) < height);
                prop_assert_eq!(
                    listed.collect_vec(),
                    searched.into_iter().filter(|&s| s <= last).collect_vec()
                );
            }
            Err(error) => prop_assert!(
                ["--below", "memory limit"].iter().any(|way| error.to_string().contains(way))
            ),
        }
        Ok(())
    });
    assert!(listed_games.get() >= multiplied(10), "{listed_games:?}");
}

#[test]
fn grundy_tables_equal_the_mex_over_all_options() {
    let cases =
        (any_game(), select(vec![(1, 1), (20, 20), (13, 31), (31, 13), (4, 135), (135, 4)]));
    for_all(100, cases, |(game, size)| {
        prop_assert!(
            game.has_block() || game.grundy(size).unwrap() == naive::grundy(&game, size).unwrap()
        );
        Ok(())
    });
}

#[test]
fn plies_and_passes_equal_the_general_solver() {
    for_all(100, (rule_text(), 0..11i64, 0..11i64), |(rules, x, y)| {
        let game = queen(rules.split("+block").next().unwrap());
        let with_pass = queen::as_game_with_pass(&game.pass().unwrap()).unwrap();
        let can_pass = game.pass().unwrap() == game;
        let board = || iproduct!(0..11, 0..11).map(|square| (Square::from(square), can_pass));
        let (solution, values) =
            (with_pass.solve_all(board()).unwrap(), with_pass.grundy_all(board()).unwrap());
        let (plies, grundy) = (game.plies(11).unwrap(), game.grundy(11).unwrap());
        for position in board() {
            prop_assert_eq!(
                solution.value(&position).unwrap().plies().map(i64::from),
                plies.value(position.0).ok()
            );
            prop_assert_eq!(values.value(&position).unwrap(), grundy.value(position.0).unwrap());
        }
        let options = with_pass.options(&(Square { x, y }, can_pass)).into_iter();
        let winning =
            options.filter(|to| solution.outcome(to).unwrap() == Outcome::Loss).map(|to| to.0);
        prop_assert_eq!(game.winning_moves((x, y)).unwrap(), winning.collect_vec());
        Ok(())
    });
}

#[test]
fn listed_moves_are_the_legal_ones() {
    for_all(100, (any_game(), 60..90i64, 70..90i64), |(game, x, y)| {
        let from = Square { x, y };
        let legal = iproduct!(0..=x, 0..=y)
            .map(Square::from)
            .filter(|&to| game.is_legal(from, from.step_to(to)));
        prop_assert_eq!(game.legal_moves(from).unwrap(), legal.collect_vec());
        Ok(())
    });
}

#[test]
fn a_closure_equals_the_search() {
    for_all(100, (any_game(), any::<bool>()), |(game, misere)| {
        let closure = CustomQueen::new("twin", move |from, step| game.is_legal(from, step));
        let closure = if misere { closure.misere() } else { closure };
        prop_assert_eq!(
            closure.board(25).unwrap().pink().to_vec(),
            naive::pink_squares(&closure, 25).unwrap()
        );
        Ok(())
    });
}

#[test]
fn named_terms_mean_the_same_to_the_general_solver() {
    for_all(100, any_rules(), |game| {
        let general = game.only("0=0").unwrap();
        prop_assert!(general.board(300).unwrap().pink() == game.board(300).unwrap().pink());
        prop_assert!(general.grundy((30, 70)).unwrap() == game.grundy((30, 70)).unwrap());
        let mirrored = game.mirror().unwrap();
        prop_assert_eq!(
            mirrored.board(40).unwrap().pink().to_vec(),
            naive::pink_squares(&mirrored, 40).unwrap()
        );
        Ok(())
    });
}

/// Symmetric rules with one more term, which acts only beyond any small board.
fn late_changing_rules() -> impl Strategy<Value = String> {
    let bases = ["nim", "wythoff", "wythoff:a=2", "maharaja", "nim+move(i=j and i%2=0)"];
    let terms = [
        "move(x=L and j=K)",
        "move(y=L and i=K)",
        "move(x=L and j=K)+move(y=L and i=K)",
        "move(x+y>L+L and i=K and j=1)",
        "move(x*y>L*L and i=K and j=1)",
        "move(x/6=L/6 and i=1 and j=K)",
        "move(min(x,y)>L and i+j=K+1)",
        "only(x!=L or j!=K)",
        "only(max(x,y)<L or i+j!=K)",
        "end(x=L and y>K)",
        "end(x+y=L+L)",
        "move(i=L and j=K)",
        "block:k=2(x=L)",
    ];
    (select(bases.to_vec()), select(terms.to_vec()), 33..48i64, 1..5i64).prop_map(
        |(base, term, l, k)| {
            format!("{base}+{}", term.replace('L', &l.to_string()).replace('K', &k.to_string()))
        },
    )
}

#[test]
fn a_list_of_rules_that_change_late_misses_no_square() {
    const SIDE: usize = 72;
    for_all(20, late_changing_rules(), |rules| {
        let game = queen(&rules);
        let mut listed = squares(&game.pairs_below(SIDE).unwrap());
        if game.is_symmetric() {
            listed.extend(listed.clone().into_iter().map(Square::mirrored));
        }
        let listed = listed.into_iter().sorted().dedup().collect_vec();
        prop_assert_eq!(listed, naive::pink_squares(&game, SIDE).unwrap());
        Ok(())
    });
}

#[test]
fn equal_spellings_give_equal_boards() {
    for_all(25, crate::spellings::spellings(), |[plain, other]| {
        let expected = naive::pink_squares(&queen(&plain), 30).unwrap();
        prop_assert_eq!(queen(&other).board(30).unwrap().pink().to_vec(), expected);
        Ok(())
    });
}

/// On this board a beam goes through enough runs to be split by residue on its way.
#[test]
fn beams_with_many_residues_equal_the_search() {
    let guards = ["i%11!=5", "x%9>i%4", "i%2=0 and y%10!=3", "(x+i)%13<9"];
    let plays = ["", "+pass", "+block:k=2"];
    for (line, guard, play) in iproduct!(["i=j", "2i=j+1"], guards, plays) {
        let game = queen(&format!("nim+move({line} and {guard}){play}"));
        let expected = naive::pink_squares(&game, 130).unwrap();
        assert_eq!(game.board(130).unwrap().pink().to_vec(), expected, "{game}");
    }
}

#[test]
fn wedges_under_a_condition_equal_the_search() {
    let edges = (1..4, 1..4, -3..4, 1..4, 0..3, -3..4);
    let more = select(vec!["", "+pass", "+block:k=2", "+only(i>2)", "+only(x%3>0)", "+mirror"]);
    for_all(25, (edges, more), |((a, b, c, d, e, f), more)| {
        let wedge = format!("{a}*j<={b}*i+({c}) and {d}*j>={e}*i+({f})");
        let game = queen(&format!("nim+move(i>=0 and j>=0 and {wedge}){more}"));
        let expected = naive::pink_squares(&game, 40).unwrap();
        prop_assert_eq!(game.board(40).unwrap().pink().to_vec(), expected);
        Ok(())
    });
}
