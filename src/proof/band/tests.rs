use super::closure::Start;
use super::*;
use crate::proof::layer::Layer;
use crate::queen::{Queen, QueenGame};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const FIRST: usize = 300;
const COLUMNS_COMPARED: i64 = 3_000;

fn rules() -> impl Strategy<Value = String> {
    let leap = (1..9, 1..16).prop_map(|(p, more)| format!("+leap:{p},{}", p + more));
    let ending = select(vec!["", "", "+misere", "+end(x+y<=5)", "+end(max(x,y)=3)+misere"]);
    (1..5, prop::collection::vec(leap, 1..4), ending)
        .prop_map(|(a, leaps, ending)| format!("wythoff:a={a}{}+mirror{ending}", leaps.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1907),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_machine_equals_the_solver_column_by_column(rules in rules()) {
        let queen = Queen::new(&rules).unwrap();
        let game = Leaper::of(&Layer::new(queen.clone(), 0).unwrap()).unwrap().unwrap();
        let start = Start::new(&game, FIRST, &Effort::untimed("test")).unwrap().unwrap();
        let solved = queen.pairs(COLUMNS_COMPARED as usize + 100).unwrap();
        let (opening, later) = solved.split_at(start.rows.len());
        assert!(opening.iter().map(|row| (row.x, row.y)).eq(start.rows));

        let mut later = later.iter().peekable();
        let mut state = start.state;
        let mut letters = start.letters;
        for x in FIRST as i64..COLUMNS_COMPARED {
            let step = state.step(&game, letters[x as usize]).unwrap();
            let row = later.next_if(|row| row.x == x);
            assert_eq!(step.lag, row.map(|row| row.y - x - game.a * row.n), "column {x}");
            letters.extend(step.written);
            state = step.next;
        }
    }
}
