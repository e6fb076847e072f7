//! A proof as LaTeX that an author pastes into a paper.

use crate::Result;
use crate::figure::{Theme, plot};
use crate::proof::{Automaton, Proof};
use crate::text::provenance;
use itertools::Itertools;
use std::fmt;
use std::path::Path;

/// The picture fits one column of two, and is drawn only if it is legible there.
const COLUMN: &str = "76mm";
const MOST_DRAWN: usize = 8;
const MOST_ARROWS: usize = 14;
/// An automaton with more transitions than this is left to the certificate.
const MOST_LISTED: usize = 160;

/// The rules in words, each statement as a theorem, and a paragraph of proof. It prints as LaTeX for
/// `\input`, whose first lines name what the preamble needs.
///
/// ```
/// use mexlab::prelude::*;
///
/// let latex = Queen::wythoff(2)?.prove()?.theorem()?.to_string();
/// assert!(latex.contains("\\begin{theorem}") && latex.contains("\\operatorname{mex}"));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Manuscript(String);

/// The TikZ picture of a small automaton, without its opening comments.
fn drawn(automaton: &Automaton) -> Option<String> {
    if automaton.states() > MOST_DRAWN || automaton.transitions().len() > MOST_ARROWS {
        return None;
    }
    let figure =
        plot::automaton(automaton).ok()?.title("").theme(Theme::Print).width(COLUMN).ok()?;
    let picture = figure.tikz().ok()?;
    let picture = picture.lines().skip_while(|line| line.starts_with('%')).join("\n");
    Some(format!(
        "An arrow shows the digits that it reads, and an accepting state has a double rim.\n\
         \\begin{{center}}\n{picture}\n\\end{{center}}"
    ))
}

fn listed(automaton: &Automaton) -> Option<String> {
    let transitions = automaton.transitions();
    let row = |state: usize| {
        let own = transitions.iter().filter(|arrow| arrow.from == state).map(|arrow| {
            format!(
                "\\mbox{{${} \\to {}$}}",
                arrow.digits()[..automaton.piles()].iter().join(","),
                arrow.to
            )
        });
        let star = if automaton.is_accepting(state) { "^*" } else { "" };
        let own = own.collect_vec();
        let own = if own.is_empty() { "none".into() } else { own.join("; ") };
        format!("$\\mathbf{{{state}}}{star}$:~{own}")
    };
    (transitions.len() <= MOST_LISTED && automaton.states() > 0).then(|| {
        format!(
            "Each state is listed with the digits that it reads and the state that they lead to. A \
             star marks an accepting state.\n\\begin{{flushleft}}\\footnotesize\n{}\n\\end{{flushleft}}",
            (0..automaton.states()).map(row).join("\\quad\n")
        )
    })
}

fn as_theorem(body: String) -> String {
    format!("\\begin{{theorem}}\n{body}\n\\end{{theorem}}")
}

impl Proof {
    /// The text for a paper. It needs a proved automaton, and leaves out claims that are unknown.
    pub fn theorem(&self) -> Result<Manuscript> {
        let paper = self.paper()?;
        let automaton = self.automaton()?;
        let picture = drawn(&automaton);
        let tikz = if picture.is_some() { " \\usepackage{tikz}" } else { "" };
        let (place, shown) = match picture.or_else(|| listed(&automaton)) {
            Some(shown) => ("The automaton of the game", shown),
            None => {
                ("An automaton", "The certificate that the proof names has its transitions.".into())
            }
        };
        let states = format!(
            "{} state{}",
            automaton.states(),
            if automaton.states() == 1 { "" } else { "s" }
        );
        let opening = format!(
            "% {}\n% Needs \\usepackage{{amsmath}} \\usepackage{{amsthm}}{tikz} \\newtheorem{{theorem}}{{Theorem}}.\n{}\
             \\begingroup\\emergencystretch=4em\\tolerance=9999",
            provenance::line(&self.subject()),
            paper
                .open
                .iter()
                .map(|claim| format!("% Not decided, and so left out: {claim}\n"))
                .join("")
        );
        let reading = format!(
            "The automaton of the game starts in state 0. It reads the digits of the piles together, the \
             most significant first, with zeros before the shorter ones, and rejects where it has no \
             transition.\n{shown}"
        );
        let first = format!("{place}, with {states}, accepts exactly {}.", paper.accepted);
        let heading = if paper.theorems.is_empty() { "" } else { "[Proof of these theorems]" };
        let proof = format!("\\begin{{proof}}{heading}\n{}\n\\end{{proof}}", paper.argument);
        let theorems = [first].into_iter().chain(paper.theorems).map(as_theorem);
        let paragraphs =
            [opening, paper.rules, paper.notation, reading].into_iter().chain(theorems);
        let text = paragraphs.chain([proof]).join("\n\n");
        Ok(Manuscript(text + "\n\\par\\endgroup\n"))
    }
}

impl Manuscript {
    /// Writes it to a file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::file::write(path, |out| Ok(write!(out, "{self}")?))
    }
}

impl fmt::Display for Manuscript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Manuscript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
