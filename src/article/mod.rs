//! Every table, figure and claim of the two articles that mexlab starts from: *The Queen's Home*,
//! on Wythoff's game, and *Magic Fingers*, on Chopsticks.
//!
//! ```
//! assert!(mexlab::article::claims()?.iter().all(|claim| claim.holds));
//! # Ok::<(), mexlab::Error>(())
//! ```

mod claims;
mod exhibits;

pub use claims::{CheckedClaim, claims};

use crate::Result;
use crate::chopsticks::Chopsticks;
use crate::figure::Theme;
use crate::file::{Draft, Folder};
use crate::game::Solved;
use crate::table::{Format, Tabular};
use crate::text::provenance;
use std::path::{Path, PathBuf};

/// The prose, with `<<name>>` where a figure or a computed fact goes.
const PAPER: &str = include_str!("paper.tex");

/// Writes each table as CSV and LaTeX, each figure as SVG, PNG and PDF, and a `paper.tex` that
/// uses them. Returns the files. Nothing is written if a file of your own, or one that you have
/// edited, is in the way; see [`forced`](crate::file::forced).
pub fn write(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let folder = folder.as_ref();
    let drafts = drafts()?;
    Folder::open(folder, "article")?.fill(&drafts)?;
    Ok(drafts.iter().map(|draft| folder.join(&draft.name)).collect())
}

fn drafts() -> Result<Vec<Draft>> {
    let mut drafts = Vec::new();
    for exhibit in exhibits::tables()? {
        let name = exhibit.name;
        let printed = exhibit.printed.caption(exhibit.caption).label(&format!("tab:{name}"));
        drafts.push(Draft::new(format!("{name}.csv"), exhibit.data.render(Format::Csv)?));
        drafts.push(Draft::new(format!("{name}.tex"), printed.render(Format::Latex)?));
    }
    let mut paper = PAPER.to_owned();
    for (name, caption, figure) in exhibits::figures()? {
        let figure = figure.theme(Theme::Serif);
        for extension in ["svg", "png", "pdf"] {
            drafts.extend(figure.drafts(&format!("{name}.{extension}"))?);
        }
        let float = format!(
            "\\begin{{figure}}[htbp]\n\\centering\n\\includegraphics{{{name}.pdf}}\n\
             \\caption{{{caption}}}\n\\label{{fig:{name}}}\n\\end{{figure}}"
        );
        paper = paper.replace(&format!("<<figure {name}>>"), &float);
    }
    for (name, fact) in facts()? {
        paper = paper.replace(&format!("<<{name}>>"), &fact);
    }
    debug_assert!(!paper.contains("<<"), "each gap in the prose is filled");
    drafts.push(Draft::new("paper.tex", paper));
    Ok(drafts)
}

fn facts() -> Result<[(&'static str, String); 4]> {
    let rules = Chopsticks::default();
    let (solution, start) = (rules.solution()?, rules.start()?);
    let value = solution.value(&start)?;
    Ok([
        ("origin", provenance::line("")),
        ("outcome", value.outcome().to_string()),
        ("plies", value.plies().unwrap_or(0).to_string()),
        ("games", solution.optimal_games(&start)?.len().to_string()),
    ])
}
