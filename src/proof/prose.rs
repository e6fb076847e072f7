//! Turns the formulas that `guess` and `prove` print in words into claims. Nothing here is trusted,
//! since a report shows the claim that was decided.

use super::drift::SHARP;
use super::layer::Layer;
use crate::notation::SUBSCRIPT;
use itertools::Itertools;

/// `None` if the text is none of these sentences.
pub(super) fn as_claim(text: &str, layer: &Layer) -> Option<String> {
    // A file of claims puts its definitions first, and a sentence uses none.
    let is_definition =
        |line: &&str| line.is_empty() || (line.starts_with("let ") && line.ends_with(';'));
    let text = text.lines().map(str::trim).skip_while(is_definition).join(" ");
    let text = text.trim_start_matches("Also: ").trim_start_matches("Proved: ");
    let of_beam = || {
        let (_, rest) = text.strip_prefix("All ")?.split_once(" with x ≤ y have ")?;
        Some(format!("P(x, y) and x ≤ y implies {}", rest.split_once(", and both")?.0))
    };
    let of_digits = || {
        let claim = "P(x, y) and 0 < x <= y iff digits(x, \".*[^0](00)*\") and y = shift(x)";
        let is_it = text.ends_with("x ends in an even number of zeros, and y is x with one more");
        is_it.then(|| claim.into())
    };
    let of_drift = || Some(text.split_once(SHARP)?.0.into());
    of_word(text)
        .or_else(of_digits)
        .or_else(|| of_graph(text))
        .or_else(|| of_lines(text, layer))
        .or_else(of_beam)
        .or_else(of_drift)
        .or_else(|| of_band(text))
}

/// Such as `−3.196 ≤ yₙ − xₙ(1 + √5)/2 ≤ 3.922`. Beside a root, a quotient is exact.
fn of_band(text: &str) -> Option<String> {
    let (low, middle, high) = text.split(" ≤ ").collect_tuple()?;
    let is_real =
        middle.contains('√') && middle.chars().all(|it| "xynₙ−+√/() 0123456789".contains(it));
    let fraction = |end: &str| {
        let (whole, places) = end.split_once('.')?;
        let digits = format!("{}{places}", whole.trim_start_matches('−'));
        let sign = if whole.starts_with('−') { "−" } else { "" };
        Some(format!("{sign}{}/1000", digits.parse::<u64>().ok().filter(|_| places.len() == 3)?))
    };
    Some(format!("{} ≤ {middle} ≤ {}", fraction(low)?, fraction(high)?)).filter(|_| is_real)
}

/// Such as `the gaps from x₁ = 1 are the fixed point of 1 → 2, 2 → 21`.
fn of_word(text: &str) -> Option<String> {
    let (head, word) = text.split_once(" are the fixed point of ")?;
    let word = word.split(" (an automaton in ").next()?;
    let (rules, coding) = word.split_at(word.find(", coded by ").unwrap_or(word.len()));
    let mut rules = rules.split(", ").collect_vec();
    let is_spaced = rules.iter().any(|rule| rule.matches(' ').count() > 2);
    let starts_itself = |rule: &&str| {
        let (letter, image) = rule.split_once(" → ").unwrap_or_default();
        let rest = image.strip_prefix(letter).unwrap_or_default();
        if is_spaced { rest.starts_with(' ') } else { !rest.is_empty() }
    };
    let first = rules.iter().position(starts_itself)?;
    rules[..=first].rotate_right(1);

    let (what, first_term) = head.split_once(" from ")?;
    let name = first_term.get(..1)?;
    let start: String = first_term[1..].chars().map_while(|sign| SUBSCRIPT.usual(sign)).collect();
    let (place, range) = match &start[..] {
        "0" => ("n".into(), String::new()),
        _ => (format!("n − {start}"), format!(" for n ≥ {start}")),
    };
    let letter = format!("letter(\"{}{coding}\", {place})", rules.join(", "));
    match what {
        "the gaps" => Some(format!("{name}ₙ₊₁ = {name}ₙ + {letter}{range}, from {first_term}")),
        "the terms" => Some(format!("{name}ₙ = {letter}{range}")),
        _ => None,
    }
}

/// Such as `the digits of (n, xₙ) in base 2, read from the left, take this automaton from A to …`.
fn of_graph(text: &str) -> Option<String> {
    let (numbers, rest) = text.strip_prefix("the digits of (")?.split_once(") in ")?;
    let (system, rest) = rest.split_once(", read from the left, take this automaton from A to ")?;
    let system = system.trim_start_matches("base ").trim_start_matches("the numeration ");
    let (ends, table) = rest.split_once(". ")?;
    Some(format!("digits({numbers}, \"{} | {ends} | {table}\")", system.replace(" to ", "->")))
}

/// Such as `the pairs are (n, 2n) for n ≥ 0, together with (n, 3n) for n ≥ 1, and (2, 5)`.
fn of_lines(text: &str, layer: &Layer) -> Option<String> {
    let text = text.strip_prefix("the pairs are ")?;
    let (lines, strays) = text.split_once(", and ").unwrap_or((text, ""));
    let is_at = |pair: &str| {
        let (x, y) = pair.strip_prefix('(')?.strip_suffix(')')?.split_once(", ")?;
        Some(format!("x = {x} and y = {y}"))
    };
    let line = |line: &str| {
        let (pair, first) = line.split_once(" for n ≥ ")?;
        // The prover's numbers start at 0.
        Some(match first.strip_prefix('−') {
            Some(size) => {
                format!("(exists n: {})", is_at(&pair.replace('n', &format!("(n − {size})")))?)
            }
            None => format!("(exists n: n ≥ {first} and {})", is_at(pair)?),
        })
    };
    let strays = strays.split_inclusive(')').map(|pair| is_at(pair.trim_start_matches(", ")));
    let cases: Vec<String> =
        lines.split(", together with ").map(line).chain(strays).collect::<Option<_>>()?;
    let claim = format!("P(x, y) iff {}", cases.join(" or "));
    Some(if layer.is_listed_by_half() { format!("x ≤ y implies ({claim})") } else { claim })
}
