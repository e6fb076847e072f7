//! Random rules with all terms mixed. Each solver and each proved automaton must equal the twin.

use crate::property::for_all;
use mexlab::heaps::{Class, Player, RuleSet, naive};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use mexlab::proof::Prover;
use proptest::prelude::*;
use proptest::sample::select;

/// In these forms A and B stand for the numbers of two piles, and N for a small number.
const CONDITIONS: [&str; 20] = [
    "iA=iB",
    "iA=N",
    "iA<=N",
    "iA=2*iB",
    "iA>=N and iB=0",
    "taken<=N",
    "taken=N",
    "touched=1",
    "touched<=2",
    "uA=0",
    "uA<=uB",
    "uA=xB",
    "xA>=xB",
    "(xA+iB)%2=0",
    "iA!=m",
    "taken<=2*m+1",
    "if(xA>N,iA,iB)=1",
    "prime(taken)",
    "iA*iB<=N",
    "P[subtract:1,2](iA)",
];
const SHIFTS: [&str; 10] = [
    "iA>=2 and iB=-1 and touched=2",
    "iA=N and iB=-1 and touched=2",
    "i1>0 and taken=0",
    "i1<0 and taken=0 and touched=2",
    "iA=-iB and iA>0 and uA>=uB and touched=2",
    "iA=-iB and touched=2",
    "0<-iB<iA and touched=2",
    "taken=1",
    "taken=N and uA=0",
    "uA+uB=xA-1 and taken>0",
];
const LINES: [&str; 10] = [
    "wythoff",
    "maharaja",
    "ray:-1,1",
    "ray:1,-1",
    "ray:2,-1",
    "ray:-1,3",
    "leap:2,-1",
    "leap:-1,2",
    "leap:-2,2",
    "to(min(x,y)>0 and min(u,v)>0 and u+v=abs(x-y))",
];
const MEMORIES: [&str; 6] =
    ["max(iA,0)", "taken", "taken%2", "min(m+1,N)", "if(iA>0,1,0)", "touched"];

fn filled(forms: &'static [&str], piles: usize) -> impl Strategy<Value = String> + Clone {
    (select(forms), 0..piles, 1..piles.max(2), 1..4u8).prop_map(
        move |(form, first, gap, number)| {
            let form = form.replace('A', &(first + 1).to_string());
            form.replace('B', &((first + gap) % piles + 1).to_string())
                .replace('N', &number.to_string())
        },
    )
}

fn term(name: &'static str, inner: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    inner.prop_map(move |inner| format!("{name}({inner})"))
}

fn moves(piles: usize) -> impl Strategy<Value = String> {
    let condition = filled(&CONDITIONS, piles);
    let both = (condition.clone(), condition.clone()).prop_map(|(a, b)| format!("{a} and {b}"));
    let named: &[&str] = if piles == 2 { &LINES } else { &["nim"] };
    let allowing = prop_oneof![
        1 => Just("nim".to_owned()),
        3 => select(named).prop_map(String::from),
        1 => term("move", condition.clone()),
        1 => term("move", both),
        2 => term("to", filled(&SHIFTS, piles)),
    ];
    let changing = prop_oneof![
        6 => Just(None),
        1 => term("only", condition).prop_map(Some),
        1 => term("end", filled(&["xA=0", "xA+xB<=N", "xA=xB+N"], piles)).prop_map(Some),
        1 => Just((piles == 2).then(|| "mirror".to_owned())),
    ];
    let terms = (prop::collection::vec(allowing, 1..3), changing);
    terms.prop_map(|(allowing, changing)| allowing.into_iter().chain(changing).join("+"))
}

fn rules_of(piles: usize) -> impl Strategy<Value = String> {
    let two_players = (moves(piles), moves(piles));
    let players = prop_oneof![
        3 => moves(piles),
        1 => two_players.prop_map(|(left, right)| format!("left({left})+right({right})")),
    ];
    let order = select(if piles > 1 { &["", "", "+sorted"][..] } else { &[""] });
    let play =
        ["", "", "", "", "+misere", "+pass", "+pass+misere", "+block:k=2", "+block:k=2(i1>0)"];
    let memory = (filled(&MEMORIES, piles), prop::bool::weighted(0.15));
    (players, order, select(play.to_vec()), memory).prop_map(move |(moves, order, play, memory)| {
        let (next, is_wanted) = memory;
        let is_needed = moves.contains("=m") || moves.contains("*m");
        let memory = if is_wanted || is_needed { format!("+remember({next})") } else { "".into() };
        format!("piles:{piles}+{moves}{order}{play}{memory}")
    })
}

fn any_game(piles: &'static [usize]) -> impl Strategy<Value = RuleSet> {
    let is_a_slip =
        |fault: String| fault.contains("raises the total") || fault.contains("negative");
    select(piles).prop_flat_map(rules_of).prop_filter_map("no slip", move |text| {
        let parsed = RuleSet::new(&text);
        parsed.inspect_err(|fault| assert!(is_a_slip(fault.to_string()), "{text}: {fault}")).ok()
    })
}

/// The twin is slow where many piles may grow.
fn side_for(game: &RuleSet) -> usize {
    [16, 8, 4, 3, 2][game.piles() - 1]
}

#[test]
fn every_solver_equals_the_twin() {
    let cases = (any_game(&[1, 2, 2, 2, 2, 3, 3, 4, 5]), any::<prop::sample::Index>(), 0..3i64);
    for_all(100, cases, |(game, chosen, memory)| {
        prop_assert_eq!(&RuleSet::new(game.to_string()).unwrap(), &game);
        let game = game.remembered(memory).unwrap_or(game);
        let side = side_for(&game);
        let (found, expected) = match (game.outcomes(side), naive::outcomes(&game, side)) {
            (Ok(found), Ok(expected)) => (found, expected),
            (Err(ours), Err(twins)) => {
                prop_assert!([ours, twins].iter().all(|it| it.to_string().contains("cycle")));
                return Ok(());
            }
            (ours, twins) => panic!("{game}: {:?} against {:?}", ours.err(), twins.err()),
        };
        prop_assert_eq!(found.iter().collect_vec(), Vec::from_iter(expected.clone()));
        let lost = expected.iter().filter(|entry| *entry.1 == Class::P).map(|entry| &entry.0[..]);
        prop_assert!(game.positions(side).unwrap().iter().eq(lost));

        if game.has_grundy_values() {
            let values = naive::grundy(&game, side).unwrap();
            prop_assert!(game.grundy(side).unwrap().iter().eq(values.clone()));
            let twos = values.iter().filter(|entry| *entry.1 == 2).map(|entry| &entry.0[..]);
            prop_assert!(game.positions_of(2, side).unwrap().iter().eq(twos));
        }

        let piles = expected.keys().nth(chosen.index(expected.len())).unwrap();
        for player in [Player::Left, Player::Right] {
            let winning = game.player(player).winning_moves(piles).unwrap();
            let winning = winning.iter().map(<[i64]>::to_vec).collect_vec();
            prop_assert_eq!(winning, naive::winning_moves(&game, piles, player).unwrap());
        }
        Ok(())
    });
}

/// Claims that list the outcomes of some small positions. They hold only if the automata do.
fn claims_of_the_twin(game: &RuleSet) -> String {
    let outcomes = naive::outcomes(game, side_for(game)).unwrap();
    let memory = if game.has_memory() { ", 0" } else { "" };
    let claim =
        |(piles, class): (&Vec<i64>, _)| format!("{class}({}{memory})", piles.iter().join(", "));
    outcomes.iter().rev().step_by(3).map(claim).join(" and ")
}

#[test]
fn every_proved_automaton_equals_the_twin() {
    let proved = std::cell::Cell::new(0);
    for_all(10, any_game(&[1, 1, 2, 2, 2, 3]), |game| {
        let prover = Prover::new(&game).automaton_only().steps(1 << 22).unwrap();
        let Ok(proof) = prover.prove() else { return Ok(()) };
        if proof.verdict().is_proved() {
            let judged = proof.claim(claims_of_the_twin(&game).as_str()).unwrap();
            prop_assert!(!matches!(judged.verdict(), Verdict::Refuted { .. }), "{}", judged);
            proved.set(proved.get() + usize::from(judged.verdict().is_proved()));
        }
        Ok(())
    });
    assert!(proved.get() >= 5, "only {} games were proved", proved.get());
}
