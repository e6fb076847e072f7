//! The parts of a proof as running text of LaTeX: its notation, its theorems and its argument.

use super::goal::Goal;
use super::layer::Layer;
use super::report::{recursion_in_words, squares};
use super::theory::{Need, Theory};
use super::{Proof, Theorem};
use crate::Result;
use crate::automata::System;
use crate::condition::{Game, Subject};
use crate::conjecture::{Verdict, Witness};
use crate::notation::{Notation, typewritten};
use itertools::Itertools;

/// The text of a manuscript, apart from the picture of the automaton.
pub(crate) struct Paper {
    pub rules: String,
    pub notation: String,
    /// What the automaton accepts, as the end of a sentence.
    pub accepted: String,
    /// The body of each further theorem.
    pub theorems: Vec<String>,
    /// The claims that were not decided.
    pub open: Vec<String>,
    pub argument: String,
}

fn verbatim(text: &str) -> String {
    typewritten(text, "\\allowbreak ")
}

fn capitalised(text: &str) -> String {
    let is_word = text.starts_with(|sign: char| sign.is_ascii_lowercase());
    if is_word { text[..1].to_uppercase() + &text[1..] } else { text.into() }
}

fn numeration(system: &System) -> String {
    let factors = match system.factors() {
        Some(base) if base.len() == 1 => {
            return format!("Numbers are written in base {}.", base[0]);
        }
        Some(factors) if factors.is_sorted_by(|one, next| one >= next) => factors,
        Some(_) | None => {
            let rules = system.as_substitution().replace('→', "\\to").replace(", ", "$, $");
            return format!(
                "Numbers are written in the Dumont--Thomas numeration of the substitution ${rules}$. \
                 Its steps from 0 make a tree whose leaves, from the left, are the numbers. The digits \
                 of a number say which child to take at each level, counted from 0."
            );
        }
    };
    let leaves = system.small_leaves();
    let first = leaves.iter().take(factors.len()).enumerate();
    let first = first.map(|(k, leaves)| format!("$U_{k} = {}$", leaves[0])).join(", ");
    let earlier =
        factors.iter().zip(1..).map(|(&factor, back)| (factor.into(), format!("U_{{k-{back}}}")));
    let name = if factors == [1, 1] { " This is Zeckendorf's numeration." } else { "" };
    format!(
        "Let {first} and $U_k = {}$. The digits $d_l \\dots d_0$ of a number $\\sum d_k U_k$ are \
         chosen greedily, from the largest weight down.{name}",
        Notation::Latex.sum(earlier)
    )
}

fn outcomes(layer: &Layer, theorems: &str) -> String {
    let others = if theorems.contains("N(") { ", and $N$ for all others" } else { "" };
    let memory = if layer.game().has_memory() {
        let first = layer.arena().first_memory();
        format!(" A position has $m = {first}$, unless $m$ is written after its piles.")
    } else {
        String::new()
    };
    match (layer.game().is_partisan(), layer.value()) {
        (true, _) => format!(
            "We write $L$ or $R$ for the positions that Left or Right wins whoever starts, $N$ for \
             those that the player to move wins, and $P$ for the P-positions, which that player loses.{memory}"
        ),
        (false, 0) => format!(
            "The P-positions are those that the player to move loses. We write $P$ for them{others}.{memory}"
        ),
        (false, value) => {
            format!("We write $P$ for the positions of Grundy value {value}.{memory}")
        }
    }
}

fn definition_of(subject: &Subject, theory: &Theory) -> Option<String> {
    let other = "A name that is followed by square brackets belongs to the game that they hold, \
         whose rules are written as mexlab reads them.";
    Some(match subject {
        Subject::Rows(Game::Own) if theory.main.game().piles() == 1 => {
            format!("List the {} by size, as $x_n$ for $n \\ge 0$.", squares(&theory.main))
        }
        Subject::Rows(Game::Own) => format!(
            "List the {}{} by $x$ and then by $y$, as $(x_n, y_n)$ for $n \\ge 0$.",
            squares(&theory.main),
            if theory.has_half_rows { " with $x \\le y$" } else { "" }
        ),
        Subject::Rows(Game::Other(_)) => {
            format!(
                "{other} Its P-positions are $(X(n), Y(n))$, from $n = 0$, with $x \\le y$ if it is symmetric."
            )
        }
        Subject::Positions(Game::Other(_)) => other.into(),
        Subject::Values(Game::Own, _) => "$\\mathcal{G}$ is the Grundy value.".into(),
        Subject::Values(Game::Other(_), _) => {
            format!("$\\mathcal{{G}}$ is the Grundy value. {other}")
        }
        Subject::Letters(_) => {
            "$\\mathrm{letter}[\\sigma](n)$ is letter $n$, counted from 0, of the \
            fixed point of $\\sigma$ that starts with its first letter."
                .into()
        }
        Subject::Digits => {
            "Digits have no zeros in front, and are matched against regular expressions, \
            and $\\operatorname{shift}(x)$ has the digits of $x$ and then a 0."
                .into()
        }
        Subject::Positions(Game::Own) | Subject::Floor(_) | Subject::Real(_) => return None,
    })
}

/// How the command is asked for a goal, in LaTeX.
fn option_for(goal: &Goal, layer: &Layer) -> String {
    let (option, text) = match goal {
        Goal::Same(other) => ("--same-as", other.game().to_string()),
        Goal::Claim { .. } | Goal::Summary { .. } | Goal::Drift(_) => {
            ("--claim", goal.in_ascii(layer))
        }
    };
    // LaTeX curls a single quote, which a shell would then not know.
    let quoted = format!("\"{}\"", text.replace('"', "\\\""));
    format!("{} {}", typewritten(option, ""), verbatim(&quoted))
}

impl Theorem {
    /// `None` for the automaton's own theorem, and for what is not decided.
    fn for_paper(&self, layer: &Layer) -> Option<String> {
        let (definitions, statement) = match self.goal.as_ref()? {
            Goal::Claim { claim, .. } => claim.for_paper(),
            Goal::Summary { summary, .. } => (Vec::new(), summary.sentence(layer, Notation::Latex)),
            Goal::Same(other) => {
                let rules = verbatim(&other.game().to_string());
                (Vec::new(), format!("the {} are those of the game {rules}", squares(layer)))
            }
            Goal::Drift(drift) => {
                let sharp = if drift.are_reached.is_some() { super::drift::SHARP } else { "" };
                (
                    Vec::new(),
                    format!("for all $n \\ge 0$, ${}${sharp}", drift.inequality(Notation::Latex)),
                )
            }
        };
        let sentence = match &self.verdict {
            Verdict::Proved { .. } => capitalised(&statement) + ".",
            Verdict::Refuted { witness: Witness::Values(values), .. } if !values.is_empty() => {
                let value = |(name, value): &(String, _)| {
                    format!("$\\mathit{{{}}} = {value}$", name.replace('_', "\\_"))
                };
                format!(
                    "It is false that {statement}. A counterexample is {}.",
                    values.iter().map(value).join(", ")
                )
            }
            Verdict::Refuted { .. } => format!("It is false that {statement}."),
            Verdict::Checked { .. } | Verdict::Unknown { .. } => return None,
        };
        Some(definitions.into_iter().chain([sentence]).join("\n"))
    }
}

impl Proof {
    pub(crate) fn paper(&self) -> Result<Paper> {
        let theory = self.theory()?;
        let theorems = self.shown().iter().filter_map(|it| it.for_paper(&self.layer)).collect_vec();
        let is_open = |it: &&Theorem| matches!(it.verdict, Verdict::Unknown { .. });
        let open = self.shown().iter().filter(is_open).filter_map(|it| it.goal.as_ref());
        Ok(Paper {
            rules: self.game().text.for_paper()?,
            notation: self.notation(theory, &theorems.concat()),
            accepted: format!("the {}", squares(&self.layer)),
            theorems,
            open: open.map(|goal| goal.in_ascii(&self.layer)).collect(),
            argument: self.argument(theory),
        })
    }

    fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.shown().iter().filter_map(|theorem| theorem.goal.as_ref())
    }

    fn notation(&self, theory: &Theory, theorems: &str) -> String {
        let mut subjects =
            self.goals().filter_map(Goal::claim).flat_map(|it| it.subjects.clone()).collect_vec();
        subjects.extend(self.goals().any(Goal::has_rows).then_some(Subject::Rows(Game::Own)));
        let mut sentences = vec![outcomes(&self.layer, theorems)];
        sentences.extend(subjects.iter().filter_map(|subject| definition_of(subject, theory)));
        for (sign, meaning) in [
            (
                "\\operatorname{mex}\\{",
                "The mex of a set is the least number from 0 on that it lacks.",
            ),
            (
                "\\operatorname{mex}_",
                "For a set of numbers, $\\operatorname{mex}_b$ lies $b$ past the first member that no \
                 other follows within $b$, and is 0 for the empty set.",
            ),
            ("\\varphi", "$\\varphi = (1 + \\sqrt{5})/2$ is the golden ratio."),
            (
                "{legal}",
                "$\\mathrm{legal}$ says of the piles and the amounts that they are a move.",
            ),
        ] {
            sentences.extend(theorems.contains(sign).then(|| meaning.into()));
        }
        sentences.push("All variables are whole numbers from 0 on.".into());
        sentences.push(numeration(&theory.system));
        sentences.into_iter().unique().join("\n")
    }

    fn argument(&self, theory: &Theory) -> String {
        let main = &self.layer;
        let ending = match main.arena().grows() {
            true => {
                "Each move lowers the total, or keeps it and lowers a lexicographic order of sums of \
                     piles. This was decided as below, so every game ends."
            }
            false => "Each move lowers the total, so every game ends.",
        };
        let sets = if main.game().is_partisan() {
            "one choice of a set for each player"
        } else {
            "one set"
        };
        let property = recursion_in_words(main).replace("a square", "a position");
        let mut sentences = vec![
            ending.to_owned(),
            format!("By induction, just {sets} has this property: {property}."),
            "Addition in this numeration is recognised by a finite automaton, so each first-order \
             sentence about sums and sets that automata accept can be decided, by constructing the \
             automaton of its counterexamples."
                .into(),
            format!(
                "In this way the program mexlab {} decided for all numbers that the property holds{}.",
                env!("CARGO_PKG_VERSION"),
                if self.goals().next().is_some() {
                    ", and then each further statement"
                } else {
                    ""
                }
            ),
        ];
        for fact in theory.facts() {
            sentences.push(match &fact.need {
                Need::Layer(layer) if layer == main && main.game().is_partisan() => "Each player's lost positions have such an automaton, and the P-positions are those that both accept.".into(),
                Need::Layer(layer) if layer == main && main.game().has_memory() => "The automaton that was proved reads $m$ too, and fixing the first $m$ gives that of the game.".into(),
                Need::Layer(layer) if layer == main => continue,
                Need::Layer(_) => "Each other set of positions that is needed has an automaton that was proved alike.".into(),
                Need::Rows(_) => "The automata of the rows were shown to be rising functions that reach exactly the listed positions.".into(),
                Need::Floor { .. } => "The automaton of the irrational floor was shown to satisfy Beatty's theorem, which determines it.".into(),
                Need::Letters(_) => "The automaton of a fixed point was shown to give a word that is its own image.".into(),
            });
        }
        if self.goals().any(|goal| matches!(goal, Goal::Drift(_)) || goal.reals().next().is_some())
        {
            sentences.push(
                "The extremes of a sum with irrational factors solve a contracting system of equations \
                 over the states of an automaton, which was solved exactly in the quadratic field."
                    .into(),
            );
        }
        if self.shown().iter().any(|it| !it.is_decided && it.verdict.witness().is_some()) {
            sentences
                .push("A counterexample can be checked by solving the small positions.".into());
        }
        let value =
            if main.value() > 0 { format!(" --value {}", main.value()) } else { String::new() };
        let asked = self.theorems[..self.claim_count()].iter().filter_map(|it| it.goal.as_ref());
        let claims = match asked.map(|goal| option_for(goal, main)).join(" ") {
            options if options.is_empty() => options,
            options => format!(" with {options},"),
        };
        sentences.push(format!(
            "To check this again, run {}{claims} and add {}. Then {} decides the certificate with no \
             search. The option {} writes the sentences for the independent prover Walnut.",
            verbatim(&format!("mexlab prove \"{}\"{value}", self.game())),
            typewritten("--certificate FILE", ""),
            verbatim("mexlab verify FILE"),
            typewritten("--walnut", ""),
        ));
        sentences.into_iter().unique().join("\n")
    }
}
