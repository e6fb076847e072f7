use mexlab::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Config::default() }
}

pub fn queen(text: &str) -> Queen {
    text.parse().unwrap()
}

pub fn message<T>(result: mexlab::Result<T>) -> String {
    result.err().expect("an error").to_string()
}

#[track_caller]
pub fn assert_refused<T>(result: mexlab::Result<T>, cause: &str) {
    let message = message(result);
    assert!(message.contains(cause) && !message.contains('\n'), "`{message}` lacks `{cause}`");
}

pub fn any_rules() -> impl Strategy<Value = Queen> {
    let step = || (0..5i64, 0..5i64).prop_filter("a move", |&step| step != (0, 0));
    let term = prop_oneof![
        2 => Just("nim".to_owned()),
        3 => (1..5).prop_map(|a| format!("wythoff:a={a}")),
        1 => (5..90).prop_map(|a| format!("wythoff:a={a}")),
        2 => (1..4, 1..6).prop_map(|(s, t)| format!("st:s={s},t={t}")),
        2 => (1..5, 1..5).prop_map(|(a, b)| format!("gurvich:a={a},b={b}")),
        2 => (1..6).prop_map(|k| format!("connell:k={k}")),
        4 => step().prop_map(|(i, j)| format!("leap:{i},{j}")),
        2 => step().prop_map(|(i, j)| format!("leap:{i},{j}+leap:{j},{i}")),
        1 => (0..70, 1..70).prop_map(|(i, j)| format!("leap:{i},{j}+leap:{j},{i}")),
        4 => step().prop_map(|(i, j)| format!("ray:{i},{j}")),
        1 => Just("maharaja".to_owned()),
        1 => step().prop_map(|(p, q)| format!("gdwn:p={p},q={q}")),
        2 => Just("misere".to_owned()),
    ];
    prop::collection::vec(term, 1..4).prop_map(|terms| queen(&terms.join("+")))
}
