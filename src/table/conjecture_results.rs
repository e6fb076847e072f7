//! The tables of guesses, comparisons and periods.

use super::tabular::clamped;
use super::{Table, Tabular};
use crate::Result;
use crate::conjecture::{
    Beam, Comparison, Guess, Guesses, Period, Periods, RowPeriod, Status, Verdict,
};
use crate::game::Outcome;
use crate::text::latex::Needs;
use itertools::Itertools;
use std::ops::Range;

struct GuessRow {
    kind: String,
    formula: String,
    latex: String,
    /// The words of `formula` that its LaTeX leaves out.
    rest: String,
    verdict: &'static str,
}

/// A text from some words on.
fn from(words: &str, whole: &impl ToString) -> String {
    let whole = whole.to_string();
    whole.find(words).map_or(String::new(), |start| whole[start..].into())
}

fn guess_rows(guess: &Guess) -> Vec<GuessRow> {
    let verdict = if guess.status() == Status::Found { "checked" } else { "undecided" };
    let formulas = guess.conjectures().iter().map(|conjecture| GuessRow {
        kind: conjecture.kind().to_string(),
        formula: conjecture.to_string(),
        latex: conjecture.latex(),
        rest: String::new(),
        verdict,
    });
    let beam = |beam: &Beam| GuessRow {
        kind: "beam".into(),
        formula: beam.to_string(),
        latex: format!("y \\approx {:.4}x", beam.slope),
        rest: from(" for ", beam),
        verdict: "estimate",
    };
    let pattern = guess.pattern().map(|pattern| GuessRow {
        kind: pattern.kind().into(),
        formula: pattern.to_string(),
        latex: format!("\\text{{{}}}", Needs::default().escape(&pattern.to_string())),
        rest: String::new(),
        verdict: "checked",
    });
    let near_miss = guess.near_miss().map(|near| GuessRow {
        kind: near.kind().to_string(),
        formula: near.to_string(),
        latex: near.latex(),
        rest: from(", but for ", near),
        verdict: "near miss",
    });
    formulas.chain(pattern).chain(near_miss).chain(guess.beams().iter().map(beam)).collect()
}

impl Tabular for Guess {
    fn row_count(&self) -> usize {
        guess_rows(self).len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let rows = &guess_rows(self)[rows];
        let latex = || rows.iter().map(|row| Some(format!("{}\\text{{{}}}", row.latex, row.rest)));
        let mut table = Table::new()
            .with("kind", rows.iter().map(|row| &*row.kind))?
            .with("formula", rows.iter().map(|row| &*row.formula))?
            .with("latex", rows.iter().map(|row| &*row.latex))?
            .with("verdict", rows.iter().map(|row| row.verdict))?
            .with("checked", rows.iter().map(|_| self.terms().len() as i64))?;
        table.style("latex")?.source_of = Some("formula");
        let table = table.with_formulas("formula", latex()).with_formulas("latex", latex());
        Ok(table.source(format!("a guess from {} terms", self.terms().len())))
    }

    fn for_own_display(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }
}

impl Tabular for Guesses {
    fn row_count(&self) -> usize {
        self.guesses().len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let guesses = &self.guesses()[rows];
        let formula = |guess: &Guess| match guess.conjectures().first() {
            Some(conjecture) => Some(conjecture.to_string()),
            None if guess.pattern().is_some() => guess.pattern().map(ToString::to_string),
            None if guess.beams().is_empty() => None,
            None => Some(format!(
                "y/x ≈ {}",
                guess.beams().iter().map(|beam| format!("{:.3}", beam.slope)).join(", ")
            )),
        };
        let verdict = |guess: &Guess| match guess.status() {
            Status::Found | Status::Pattern => "checked",
            Status::Undecided { .. } => "undecided",
            Status::NoFormula => "no formula",
        };
        let table = Table::new()
            .with("rules", guesses.iter().map(|(rules, _)| &**rules))?
            .with("formula", guesses.iter().map(|(_, guess)| formula(guess)))?
            .with("verdict", guesses.iter().map(|(_, guess)| verdict(guess)))?
            .with("checked", guesses.iter().map(|(_, guess)| guess.terms().len() as i64))?
            .with(
                "oeis",
                guesses.iter().map(|(_, guess)| guess.names().first().map(|name| &*name.number)),
            )?;
        let latex =
            guesses.iter().map(|(_, guess)| guess.conjectures().first().map(|first| first.latex()));
        Ok(table
            .with_formulas("formula", latex)
            .source(format!("the rules of the first column: {}", self.selection)))
    }
}

impl Tabular for Comparison {
    fn row_count(&self) -> usize {
        self.differences().len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.row_count());
        let differences = &self.differences()[rows];
        let outcomes = |wins: Outcome| {
            differences.iter().map(move |entry| if entry.1 == wins { "win" } else { "loss" })
        };
        let table = Table::new()
            .with("x", differences.iter().map(|entry| entry.0.x))?
            .with("y", differences.iter().map(|entry| entry.0.y))?;
        Ok(table
            .with("first", outcomes(Outcome::Win))?
            .with("second", outcomes(Outcome::Loss))?
            .source(self.source()))
    }
}

impl Tabular for Periods {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, range: Range<usize>) -> Result<Table> {
        let range = clamped(range, self.row_count());
        let rows = &self[range];
        let field = |field: fn(Period) -> i64| rows.iter().map(move |row| row.period.map(field));
        let verdict = |row: &RowPeriod| match &row.verdict {
            Verdict::Checked { up_to, .. } => format!("checked up to {up_to}"),
            Verdict::Unknown { reason } => reason.clone(),
            Verdict::Proved { .. } | Verdict::Refuted { .. } => row.verdict.word().into(),
        };
        let table = Table::new()
            .with("row", rows.iter().map(|row| row.row as i64))?
            .with("preperiod", field(|found| found.preperiod as i64))?
            .with("period", field(|found| found.period as i64))?
            .with("saltus", field(|found| found.saltus))?
            .with("verdict", rows.iter().map(verdict))?;
        Ok(table.source(format!("{}: Grundy rows 0 to {}", self.rules, self.len() - 1)))
    }
}
