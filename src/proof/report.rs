//! A proof in words.

use super::band::Band;
use super::goal::Goal;
use super::layer::Layer;
use super::theory::{Need, Theory};
use super::{Gist, Proof, Theorem};
use crate::Result;
use crate::automata::System;
use crate::conjecture::{Verdict, grouped};
use crate::notation::{Notation, typewritten};
use crate::rules::names;
use crate::sequence::{Beatty, Quadratic};
use itertools::Itertools;
use std::cmp::Reverse;
use std::fmt;

/// So many weights introduce a numeration, and so many attempts are listed.
const SHOWN_WEIGHTS: usize = 5;
const SHOWN_ATTEMPTS: usize = 4;

/// The name of a layer's squares, in the plural.
pub(super) fn squares(layer: &Layer) -> String {
    match layer.value() {
        0 => "P-positions".into(),
        value if layer.game().piles() == 2 => format!("squares of Grundy value {value}"),
        value => format!("positions of Grundy value {value}"),
    }
}

/// The digits of a numeration, as a mathematician names them.
pub(super) fn digits(system: &System) -> String {
    let weights =
        system.small_leaves().iter().take(SHOWN_WEIGHTS).map(|leaves| leaves[0]).join(", ");
    match system.factors().as_deref() {
        Some([2]) => "binary digits".into(),
        Some([base]) => format!("digits in base {base}"),
        Some([1, 1]) => "Zeckendorf digits".into(),
        Some(factors) if factors.is_sorted_by(|a, b| a >= b) => {
            format!("greedy digits for the weights {weights}, …")
        }
        Some(_) | None => {
            format!("Dumont–Thomas digits for the substitution {}", system.as_substitution())
        }
    }
}

fn in_latex_words(text: &str) -> String {
    let text = text.replace('…', "\\dots{}").replace('–', "--").replace('→', "$\\to$");
    format!("\\text{{{text}}}")
}

/// A sentence whose formulas stand between dollar signs, as text or as one formula.
fn with_formulas(sentence: &str, notation: Notation) -> String {
    let piece = |(place, text): (usize, &str)| match (place % 2, text) {
        (1, _) | (_, "" | ", ") => text.to_owned(),
        _ => in_latex_words(text),
    };
    notation
        .pick(sentence.replace('$', "") + ".", sentence.split('$').enumerate().map(piece).collect())
}

impl Need {
    /// The name of one of its automata in an export, and what that accepts.
    pub(super) fn label(&self, place: usize, theory: &Theory) -> (String, String) {
        let number = theory.facts().len();
        let coordinate = ["x", "y"][place];
        match self {
            Need::Layer(layer) => {
                let name = match layer {
                    _ if *layer == theory.main => "p".into(),
                    _ if layer.game() != theory.main.game() => format!("other{number}"),
                    _ if layer.is_start() => format!("value{}", layer.value()),
                    _ => format!("value{}_after_pass", layer.value()),
                };
                let when = if layer.is_start() { "" } else { ", once the pass is used" };
                let game = layer.game();
                if !game.is_partisan() {
                    return (name, format!("The {} of {game}{when}", squares(layer)));
                }
                let player = ["Left", "Right"][place];
                (
                    name + &player.to_lowercase(),
                    format!("What {player} loses by starting in {game}{when}"),
                )
            }
            Need::Rows(layer) => {
                let suffix = if *layer == theory.main { String::new() } else { number.to_string() };
                let remark =
                    format!("The number n of a row of {}, and its {coordinate}", layer.game());
                (format!("row{coordinate}{suffix}"), remark)
            }
            Need::Letters(_) if place == 0 => {
                (format!("letter{number}"), "A place n in a fixed point, and its letter".into())
            }
            Need::Letters(_) => (
                format!("length{number}"),
                "A count n of letters, and the length of their image".into(),
            ),
            Need::Floor { a } => (
                format!("floor{a}"),
                format!("A number n, and n times the slope of wythoff:a={a}, rounded down"),
            ),
        }
    }
}

impl Goal {
    /// What is decided, in signs that any program reads.
    pub(super) fn in_ascii(&self, layer: &Layer) -> String {
        self.claim().map_or_else(|| self.written(layer, Notation::Text), |claim| claim.in_ascii())
    }

    fn written(&self, layer: &Layer, notation: Notation) -> String {
        match self {
            Goal::Claim { claim, .. } => claim.written(notation),
            Goal::Summary { summary, .. } => {
                with_formulas(&summary.sentence(layer, notation), notation)
            }
            Goal::Drift(drift) => drift.written(notation),
            Goal::Same(other) => {
                let same = format!("The {} are those of ", squares(layer));
                match notation {
                    Notation::Text => format!("{same}{}.", other.game()),
                    Notation::Latex => {
                        in_latex_words(&same) + &typewritten(&other.game().to_string(), "")
                    }
                }
            }
        }
    }
}

impl Theorem {
    pub(super) fn of(goal: Goal, layer: &Layer, verdict: Verdict) -> Theorem {
        let statement = goal.written(layer, Notation::Text);
        let latex = goal.written(layer, Notation::Latex);
        Theorem { statement, latex, verdict, goal: Some(goal), is_decided: true, gist: Gist::Plain }
    }

    pub(super) fn of_automaton(theory: &Theory) -> Result<Theorem> {
        let states = counted(theory.positions()?.state_count(), "state");
        let (what, digits) = (squares(&theory.main), digits(&theory.system));
        let statement =
            format!("An automaton of {states} accepts exactly the {what}, read in {digits}");
        let statement = if statement.ends_with('…') { statement } else { statement + "." };
        let reason = "the automaton's set satisfies the recursion that defines the game".into();
        let (latex, verdict) = (in_latex_words(&statement), Verdict::Proved { reason });
        Ok(Theorem { statement, latex, verdict, goal: None, is_decided: true, gist: Gist::Plain })
    }

    pub(super) fn of_no_automaton(layer: &Layer, reason: String) -> Theorem {
        Theorem::unknown(format!("An automaton accepts exactly the {}.", squares(layer)), reason)
    }

    pub(super) fn unknown(statement: String, reason: String) -> Theorem {
        let (latex, verdict) = (in_latex_words(&statement), Verdict::Unknown { reason });
        Theorem { statement, latex, verdict, goal: None, is_decided: false, gist: Gist::Plain }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

impl Proof {
    /// The numeration as text, such as `1,1` for Zeckendorf's, if an automaton is proved.
    pub fn numeration(&self) -> Option<String> {
        self.theory.as_ref().map(|theory| theory.system.to_string())
    }

    /// The states of the minimal automaton of all positions, with leading zeros and no dead state.
    pub fn states(&self) -> Option<usize> {
        Some(self.theory.as_ref()?.positions().ok()?.state_count())
    }

    /// The rules, and the Grundy value unless it is 0.
    pub(crate) fn subject(&self) -> String {
        match self.layer.value() {
            0 => self.game().to_string(),
            value => format!("{}, Grundy value {value}", self.game()),
        }
    }

    /// The theorems that a report shows. Beside claims, the descriptions would only distract.
    pub(crate) fn shown(&self) -> &[Theorem] {
        match self.claim_count() {
            0 => &self.theorems,
            _ if self.band.is_some() => &self.theorems,
            count => &self.theorems[..=count],
        }
    }

    /// The sentences that follow the theorems: what they rest on, or what was tried.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let mut goals = self.shown().iter().filter_map(|theorem| theorem.goal.as_ref());
        if goals.any(Goal::has_rows) || self.band.is_some() {
            let is_half = match &self.theory {
                Some(theory) => theory.has_half_rows,
                None => self.layer.is_listed_by_half(),
            };
            let half = if is_half { " with x ≤ y" } else { "" };
            let order = if self.game().piles() == 1 { "by size" } else { "by x and then y" };
            notes.push(format!(
                "The rows list the {}{half}, {order}, from n = 0.",
                squares(&self.layer)
            ));
        }
        notes.extend(self.theory.iter().flat_map(grounds));
        notes.extend(self.band.iter().map(Band::note));
        let furthest_first = self.attempts.iter().sorted_by_key(|attempt| Reverse(attempt.reach()));
        notes
            .extend(furthest_first.take(SHOWN_ATTEMPTS).map(|attempt| format!("Tried: {attempt}")));
        if self.theory.is_none() && !self.attempts.is_empty() {
            notes.push(
                "If the states keep growing with the data, there may be no automaton. If not, \
                 allow more time."
                    .into(),
            );
        }
        notes.extend(self.remarks.iter().cloned());
        notes
    }
}

/// The numbers that the sentence of a layer was decided for.
fn all_states(layer: &Layer) -> String {
    let mut names = names::columns(layer.game().piles());
    if layer.is_sorted() {
        names = vec![names.join(" ≤ ")];
    }
    names.extend(layer.game().has_memory().then(|| "m".into()));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// What defines the set of a layer, in words.
pub(super) fn recursion_in_words(main: &Layer) -> String {
    let arena = main.arena();
    let one = if arena.piles == 2 { "a square" } else { "a position" };
    let (own, reached) = match main.game().is_partisan() {
        true => ("a player's set", "the other's set"),
        false => ("the set", "the set"),
    };
    let recursion = if !arena.blockable.is_never() {
        "the opponent can forbid all its moves"
    } else if main.value() > 0 {
        "it has no smaller value and no move"
    } else {
        "it has no move"
    };
    let ending = if arena.misere && main.value() == 0 { ", but has some move" } else { "" };
    let pass = if main.round() > 0 { ", and passing does not reach the same value" } else { "" };
    format!("{one} is in {own} exactly when {recursion} into {reached}{ending}{pass}")
}

fn grounds(theory: &Theory) -> Vec<String> {
    let main = &theory.main;
    let mut grounds = vec![format!(
        "The proof rests on one sentence: {}. Every game ends, so only the {} satisfy it. It was \
         decided for all {}, with finite automata in the numeration {}.",
        recursion_in_words(main),
        if main.game().is_partisan() { "lost positions".into() } else { squares(main) },
        all_states(main),
        theory.system
    )];
    if main.arena().grows() {
        grounds.push(
            "That every game ends was decided too: each move lowers the total of the piles, or \
             else keeps it and lowers an order of the positions."
                .into(),
        );
    }
    let helpers = theory.facts().iter().filter_map(|fact| {
        let what = match &fact.need {
            Need::Layer(layer) if layer == main && main.game().is_partisan() => {
                "what Left loses and what Right loses".into()
            }
            Need::Layer(layer) if layer == main && main.game().has_memory() => {
                "the positions with their memory m".into()
            }
            Need::Layer(layer) if layer == main => return None,
            Need::Layer(layer) if layer.game() != main.game() => {
                format!("value {} of {}", layer.value(), layer.game())
            }
            Need::Layer(layer) if layer.round() != main.round() => {
                format!("value {} after the pass", layer.value())
            }
            Need::Layer(layer) => format!("value {}", layer.value()),
            Need::Rows(layer) if layer == main && main.game().piles() == 1 => "the rows".into(),
            Need::Rows(layer) if layer == main => "xₙ and yₙ".into(),
            Need::Rows(layer) => format!("the rows of {}", layer.game()),
            Need::Letters(_) => "the letters of a fixed point".into(),
            Need::Floor { a } => {
                format!("{}, by Beatty's theorem", Beatty::new(Quadratic::wythoff(*a).ok()?))
            }
        };
        Some(format!(
            "{what} ({})",
            fact.sets.iter().map(|set| counted(set.automaton.state_count(), "state")).join(" and ")
        ))
    });
    let helpers = helpers.collect_vec();
    if !helpers.is_empty() {
        grounds.push(format!("Automata were also proved for {}.", helpers.join("; ")));
    }
    grounds
}

impl Theorem {
    /// The verdict as a heading, with its witness.
    pub(crate) fn heading(&self) -> String {
        match &self.verdict {
            Verdict::Proved { .. } | Verdict::Checked { .. } => "Proved".into(),
            Verdict::Refuted { witness, .. } if witness.to_string().is_empty() => "Refuted".into(),
            Verdict::Refuted { witness, .. } => format!("Refuted at {witness}"),
            Verdict::Unknown { .. } => "Unknown".into(),
        }
    }

    /// Why it is not proved.
    pub(crate) fn remark(&self) -> Option<String> {
        let (Verdict::Refuted { reason, .. } | Verdict::Unknown { reason }) = &self.verdict else {
            return None;
        };
        let mut letters = reason.chars();
        Some(format!("{}{}.", letters.next()?.to_uppercase(), letters.as_str()))
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.heading(), self.statement)?;
        self.remark().iter().try_for_each(|remark| write!(f, "\n  {remark}"))
    }
}

impl fmt::Debug for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.subject())?;
        for theorem in self.shown() {
            writeln!(f, "{theorem}")?;
            let is_formula = theorem.goal.is_some() || theorem.gist == Gist::Bounds;
            if theorem.verdict.is_proved() && (is_formula || self.theorems.len() == 1) {
                writeln!(f, "  LaTeX: {}", theorem.latex)?;
            }
        }
        write!(f, "\n{}", self.notes().join("\n"))
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
