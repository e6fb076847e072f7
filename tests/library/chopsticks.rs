use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

#[test]
fn exactly_two_games_are_optimal_and_pass_the_way_points() {
    let rules = Chopsticks::default();
    let games = rules.solution().unwrap().optimal_games(&rules.start().unwrap()).unwrap();
    let [one, other] = &games[..] else { panic!("{} games", games.len()) };
    assert_eq!(one.turns.len(), 27);
    assert_eq!((0..27).filter(|&ply| one.turns[ply] != other.turns[ply]).collect_vec(), [13, 14]);
    let after = |ply: usize| one.turns[ply].position.seated(ply);
    let shown = [1, 3, 5, 7, 11, 15, 19, 21, 23, 25]
        .map(|ply| format!("{}|{}", after(ply).0, after(ply).1));
    assert_eq!(
        shown.join(",").replace(' ', ""),
        "11|12,11|04,11|14,11|33,01|03,01|23,01|33,01|02,01|12,01|04"
    );
}

#[test]
fn the_example_game_has_two_mistakes() {
    let solution = Chopsticks::default().solution().unwrap();
    let game = Position::parse_game("1,1/1,1; 1,1/1,2; 1,3/1,2; 1,3/2,4; 0,3/2,4").unwrap();
    assert_eq!(solution.replay(&game).unwrap().mistakes(), [2, 3]);
    assert_refused(solution.replay(&[game[0], game[2]]), "ply 1 is illegal");
}

#[test]
fn a_drawn_line_shows_its_repetition() {
    let rules = Chopsticks::default().addition(Addition::Modular);
    let line = rules.solution().unwrap().optimal_game(&rules.start().unwrap()).unwrap();
    let (earlier, last) = (line.repeats.unwrap(), line.turns.len() - 1);
    assert!(
        line.turns[earlier] == line.turns[last]
            && earlier < last
            && (last - earlier).is_multiple_of(2)
    );
    assert!(line.turns.iter().all(|turn| turn.value == Value::Draw));
}

#[test]
fn transfers_decide_the_start() {
    let rules = Chopsticks::default();
    let summaries = chopsticks::sweep([
        rules,
        rules.allow_swaps(true),
        rules.no_emptying(true),
        rules.no_reviving(true),
    ]);
    let values = summaries.unwrap().iter().map(|summary| summary.value).collect_vec();
    assert_eq!(values, [Value::Loss(26), Value::Draw, Value::Draw, Value::Loss(10)]);
}

#[test]
fn impossible_rules_and_positions_are_refused() {
    let (game, overfull) = (Chopsticks::default(), Position::new(&[9, 9], &[1, 2]).unwrap());
    assert_refused(game.solve(overfull), "overfills");
    assert_refused(game.grundy(overfull), "overfills");
    assert_refused(game.plus(game).solve((game.start().unwrap(), overfull)), "overfills");
    assert_refused(game.limit(0).solve(overfull), "limit 0");
    let rules = Chopsticks::default();
    assert_refused(rules.hands(7).solution(), "1 to 6 hands");
    assert_refused(rules.limit(1).solution(), "use 2 or more");
    assert_refused(rules.limit(1000).solution(), "would fit");
    assert_refused(rules.validate(&"1,5/1,1".parse().unwrap()), "overfills");
    assert_refused(rules.validate(&"1/1".parse().unwrap()), "2 hands");
}

fn any_switches() -> impl Strategy<Value = Chopsticks> {
    let size = prop_oneof![
        (Just(1), 2..20u32),
        (Just(2), 2..10u32),
        (Just(2), 2..7u32),
        (Just(3), 2..5u32),
        (4..7usize, 2..4u32)
    ];
    (select(Chopsticks::default().variants()), size, any::<[bool; 4]>()).prop_map(
        |(rules, (hands, limit), flags)| {
            let sized = rules.hands(hands).limit(limit);
            sized.misere(flags[0]).allow_swaps(flags[1]).no_emptying(flags[2]).no_reviving(flags[3])
        },
    )
}

#[test]
fn the_fast_solver_equals_the_general_one() {
    for_all(100, (any_switches(), any::<prop::sample::Index>()), |(rules, start)| {
        let fast = rules.solution().unwrap();
        let positions = fast.iter().map(|(position, _)| position).collect_vec();
        let general = rules.solve_all(positions.clone()).unwrap();
        for (position, value) in fast.iter() {
            prop_assert_eq!(value, general.value(&position).unwrap(), "{}", position);
        }
        for start in [*start.get(&positions), rules.start().unwrap()] {
            prop_assert_eq!(
                fast.summary(&start).unwrap().reachable,
                rules.solve(start).unwrap().iter().len() as u64
            );
        }
        prop_assert_eq!(rules.to_string().parse::<Chopsticks>().unwrap(), rules);
        Ok(())
    });
}

#[test]
fn any_text_is_read_or_refused() {
    for_all(100, "(--limit|--hands|--dies|at|[ ,/|=]|[0-9]{1,11}|\\PC){0,10}", |text| {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
        }
        if let Ok(rules) = text.parse::<Chopsticks>() {
            prop_assert_eq!(rules.to_string().parse::<Chopsticks>().unwrap(), rules);
        }
        Ok(())
    });
}
