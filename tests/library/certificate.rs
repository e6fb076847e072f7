//! Certificates: what was proved verifies, and nothing else does.

use crate::proof::{answer, automaton, prover};
use crate::support::*;
use mexlab::itertools::iproduct;
use mexlab::proof::{Certificate, Claim, Proof};
use serde_json::{Value, json};

fn json_of(proof: &Proof) -> Value {
    serde_json::from_str(&proof.certificate().unwrap().to_string()).unwrap()
}

fn verified(json: &Value) -> mexlab::Result<Proof> {
    json.to_string().parse::<Certificate>()?.verify_within(600.0)
}

fn passes(json: &Value) -> bool {
    verified(json).is_ok_and(|proof| proof.verdict().is_proved())
}

fn with(json: &Value, place: &str, value: Value) -> Value {
    let mut changed = json.clone();
    *changed.pointer_mut(place).unwrap() = value;
    changed
}

/// Each automaton that differs from a minimal one in one transition or one accepting state. No two
/// states of that have the same continuations, and none is dead, so each has another language.
fn mutants(automaton: &Value, digits: u64) -> Vec<Value> {
    let states = automaton["states"].as_u64().unwrap();
    let list = |key: &str| automaton[key].as_array().unwrap().clone();
    let mut mutants = Vec::new();
    for state in 0..states {
        let mut accepting = list("accepting");
        if accepting.extract_if(.., |other| *other == state).count() == 0 {
            accepting.push(state.into());
        }
        mutants.push(with(automaton, "/accepting", accepting.into()));
    }
    for (from, x, y) in iproduct!(0..states, 0..digits, 0..digits) {
        for to in (0..states).map(Some).chain([None]) {
            let mut transitions = list("transitions");
            let old = transitions
                .extract_if(.., |old| old[0] == from && old[1] == x && old[2] == y)
                .last();
            if old.and_then(|old| old[3].as_u64()) != to {
                transitions.extend(to.map(|to| json!([from, x, y, to])));
                mutants.push(with(automaton, "/transitions", transitions.into()));
            }
        }
    }
    mutants
}

#[test]
fn changing_any_transition_or_accepting_state_fails() {
    let with_functions = prover("wythoff").claim("X(n) = floor(n * phi)").unwrap();
    let mut tried = 0;
    for (proof, digits) in [
        (with_functions, 2),
        (automaton("wythoff:a=2+misere"), 3),
        (automaton("nim+leap:1,1"), 2),
        (automaton("nim+block:k=2"), 2),
    ] {
        let json = json_of(&proof);
        assert!(passes(&json));
        for (set, fact) in json["sets"].as_array().unwrap().iter().enumerate() {
            for (place, automaton) in fact["automata"].as_array().unwrap().iter().enumerate() {
                for mutant in mutants(automaton, digits) {
                    let changed = with(&json, &format!("/sets/{set}/automata/{place}"), mutant);
                    assert_eq!(answer(&verified(&changed).unwrap()), "unknown", "{changed}");
                    tried += 1;
                }
            }
        }
    }
    assert!(tried > 2_000, "{tried}");
}

#[test]
fn a_certificate_gives_its_theorems_again() {
    let folder = tempfile::tempdir().unwrap();
    for proof in [
        prover("wythoff+end(x+y<=4)").prove().unwrap(),
        prover("nim+pass+end(x+y<=1)").seconds(1.0).unwrap().automaton_only().prove().unwrap(),
        prover("nim").value(2).unwrap().prove().unwrap(),
        prover("wythoff:a=3").claim("X(n) = floor(13n / 10)").unwrap(),
        prover("wythoff").claim(Claim::CanAdd(queen("leap:1,3"))).unwrap(),
    ] {
        let path = folder.path().join("proof.json");
        proof.certificate().unwrap().save(&path).unwrap();
        let again = Certificate::read(&path).unwrap().verify_within(600.0).unwrap();
        assert_eq!((again.verdict(), again.states()), (proof.verdict(), proof.states()));
        assert_eq!(again.theorems().len(), proof.theorems().len());
    }
}

#[test]
fn a_certificate_proves_nothing_of_other_rules_or_claims() {
    let json = json_of(&prover("wythoff").prove().unwrap());
    for rules in ["maharaja", "wythoff+misere", "wythoff+pass", "wythoff+leap:102334155,165580141"]
    {
        let renamed = with(&json, "/rules", rules.into());
        assert!(
            !passes(&renamed) && !passes(&with(&renamed, "/sets/0/rules", rules.into())),
            "{rules}"
        );
    }
    assert!(!passes(&with(&json, "/value", 1.into())));
    assert!(!passes(&with(&json, "/numeration", "2".into())));
    assert!(!passes(&with(&json, "/sets", json!([]))));
    assert!(!passes(&with(&json, "/descriptions/0", json!({ "text": "X(n) = n" }))));
    assert_eq!(
        answer(&verified(&with(&json, "/claims", json!([{ "text": "X(n) = n" }]))).unwrap()),
        "n=2"
    );
}

#[test]
fn bounds_that_are_too_tight_or_about_another_line_fail() {
    let json = json_of(&prover("st:s=2,t=1").prove().unwrap());
    let place = format!("/descriptions/{}", json["descriptions"].as_array().unwrap().len() - 2);
    let changed = |field: &str, value| with(&json, &format!("{place}{field}"), value);
    assert!(passes(&json) && passes(&changed("/slope", "1 1 3 2".into())));
    assert!(!passes(&changed("/slope", "1 1 5 2".into())) && !passes(&changed("/row", 1.into())));
    assert!(
        !passes(&changed("/ends/0", "-3 0 1 2".into()))
            && !passes(&changed("/ends/1", "1 0 1 1".into()))
    );

    // Version 1 has the bounds in thousandths. They are −1 − 1/√3 and 1/2 + 1/√12.
    let rounded =
        |ends: [i64; 2]| changed("", json!({ "slope": [1, 1, 3, 2], "thousandths": ends }));
    assert!(passes(&rounded([-1578, 789])));
    assert!(!passes(&rounded([-1577, 789])) && !passes(&rounded([-1578, 788])));
}

fn places(json: &Value, here: String) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match json {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().take(3).map(|(at, item)| (at.to_string(), item)).collect()
        }
        _ => Vec::new(),
    };
    inner
        .into_iter()
        .flat_map(|(key, value)| places(value, format!("{here}/{key}")))
        .chain([here.clone()])
        .collect()
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let proof = prover("wythoff").claim("X(n) = floor(n * phi)").unwrap();
    let (text, json) = (proof.certificate().unwrap().to_string(), json_of(&proof));
    for end in (0..text.len() - 2).step_by(7) {
        assert_refused(text[..end].parse::<Certificate>(), "cut short");
    }
    let junk =
        [json!(-1), json!(u64::MAX), json!(1.5), json!("junk"), json!([[7]]), json!({ "a": 255 })];
    for (place, junk) in iproduct!(places(&json, String::new()), junk) {
        assert!(!passes(&with(&json, &place, junk.clone())), "{place}: {junk}");
    }
    assert_refused(verified(&with(&json, "/version", 3.into())), "version 3");
    assert_refused("{}".parse::<Certificate>(), "no certificate");
}

#[test]
fn a_stored_certificate_of_version_1_verifies() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificate-1.json");
    let proof = Certificate::read(path).unwrap().verify_within(600.0).unwrap();
    assert_eq!((answer(&proof), proof.states()), ("proved".into(), Some(9)));
    assert_eq!(proof.theorems()[0].statement(), "X(n) = floor(n * sqrt(2)) and Y(n) = X(n) + 2n");
}

#[test]
fn stored_certificates_of_version_1_open_whatever_todays_rules_refuse() {
    for (name, theorems) in [("counted", 2), ("beam", 3), ("lopsided", 3), ("negative", 2)] {
        let path = format!("{}/tests/data/certificate-1-{name}.json", env!("CARGO_MANIFEST_DIR"));
        let stored: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(stored["version"], 1);
        let proof = Certificate::read(path).unwrap().verify_within(600.0).unwrap();
        assert_eq!((answer(&proof), proof.theorems().len()), ("proved".into(), theorems), "{name}");
    }
}

#[test]
fn no_text_is_pasted_into_a_description() {
    let json = json_of(&prover("wythoff").prove().unwrap());
    let pasted = with(&json, "/descriptions/0", json!({ "text": "1 = 2) or (1 = 1 for n ≥ 0" }));
    assert!(!passes(&pasted));
}

#[test]
fn a_count_is_stated_and_verified_wherever_it_is_shown() {
    let proof = prover("move(i+j>0)+end(x+y<=20)").prove().unwrap();
    let json = json_of(&proof);
    let again = verified(&json).unwrap();
    // The triangle x + y ≤ 20 has 21 · 22 / 2 squares.
    for theorem in [&proof.theorems()[1], &again.theorems()[1]] {
        assert!(theorem.statement().contains("231") && theorem.latex().contains("231"));
    }
    assert!(!passes(&with(&json, "/descriptions/0/count", 230.into())));
}

#[test]
fn bounds_that_are_said_to_be_reached_are_verified_to_be() {
    let proof = prover("wythoff+end(x+y<=4)").prove().unwrap();
    let json = json_of(&proof);
    let is_sharp = |text: &str| text.contains("both bounds are reached");
    let again = verified(&json).unwrap();
    assert!(again.theorems().iter().any(|it| is_sharp(it.statement()) && is_sharp(it.latex())));

    let descriptions = json["descriptions"].as_array().unwrap();
    let place = descriptions.iter().position(|it| it.get("reached_at").is_some()).unwrap();
    let wider = descriptions[place]["bounds"][1].as_i64().unwrap() + 1;
    assert!(!passes(&with(&json, &format!("/descriptions/{place}/bounds/1"), wider.into())));
}

#[test]
fn a_stored_certificate_of_version_2_verifies() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificate-2.json");
    let proof = Certificate::read(path).unwrap().verify_within(600.0).unwrap();
    assert_eq!((answer(&proof), proof.states()), ("proved".into(), Some(55)));
    assert!(proof.theorems()[2].statement().ends_with("≤ 4, and both bounds are reached."));
}
