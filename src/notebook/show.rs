//! How each value shows when it ends a notebook cell.
//!
//! evcxr calls `evcxr_display` on a cell's last value, and falls back on `Debug` text.

use super::channel::{fail, show};
use crate::Result;
use crate::conjecture::{Conjecture, Guess, Status, Verdict};
use crate::figure::{Figure, plot};
use crate::game::{Outcome, Value};
use crate::heaps::{HeapPeriod, OnePile, RuleSet, ThreePiles};
use crate::notation::Notation;
use crate::proof::Proof;
use crate::queen::{Board, Grid, Queen};
use crate::sequence::Beatty;
use crate::table::{Format, Table, Tabular};
use crate::text::escape;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use std::any::Any;
use std::fmt::Display;

/// Tables up to this length show whole; longer ones show both ends.
const WHOLE: usize = 40;
const HEAD: usize = 12;
const TAIL: usize = 4;
/// A cell of a table shows at most so many characters.
const LONGEST_CELL: usize = 400;

/// A value that can show itself in a notebook.
pub trait Show {
    /// Prints the value in evcxr's protocol.
    fn evcxr_display(&self);
}

fn show_text(text: &str) {
    show(&[("text/plain", text)]);
}

fn show_formula(text: &str, latex: &str) {
    show(&[("text/plain", text), ("text/latex", &format!("${latex}$"))]);
}

fn or_fail(shown: Result<()>) {
    shown.unwrap_or_else(|error| fail(&error));
}

/// How many of so many rows show at the start, and how many at the end. As in polars, the variable
/// `POLARS_FMT_MAX_ROWS` sets their sum, and a negative one shows all.
fn shown_rows(rows: usize) -> (usize, usize) {
    let chosen = std::env::var("POLARS_FMT_MAX_ROWS").ok().and_then(|it| it.parse::<i64>().ok());
    match chosen.map(usize::try_from) {
        None if rows > WHOLE => (HEAD, TAIL),
        Some(Ok(most)) if rows > most => (most.div_ceil(2), most / 2),
        None | Some(_) => (rows, 0),
    }
}

fn show_table(result: &dyn Tabular) -> Result<()> {
    let rows = result.row_count();
    let (head, tail) = shown_rows(rows);
    let mut table: Table = result.rows(0..head)?;
    if table.names().is_empty() {
        show_text("an empty table");
        return Ok(());
    }
    if tail > 0 {
        table.append(result.rows(rows - tail..rows)?)?;
    }
    table.shorten_text(LONGEST_CELL);
    let lines = |format| {
        Ok::<_, crate::Error>(Vec::from_iter(table.render(format)?.lines().map(String::from)))
    };
    let (mut text, mut html) = (lines(Format::Text)?, lines(Format::Html)?);
    if head + tail < rows {
        let gap = format!("… {} more rows, of {rows} …", rows - head - tail);
        let columns = table.names().len();
        // The middle of a wide table is out of view.
        html.insert(
            html.len() - 2 - tail,
            format!("<tr><td colspan=\"{columns}\" style=\"text-align:left\">{gap}</td></tr>"),
        );
        text.insert(text.len() - tail, gap);
    }
    show(&[("text/plain", &text.join("\n")), ("text/html", &html.join("\n"))]);
    Ok(())
}

impl<T: Tabular> Show for T {
    fn evcxr_display(&self) {
        show_result(self);
    }
}

fn show_result(result: &dyn Tabular) {
    let own = result.for_own_display();
    if let Some(board) = own.and_then(<dyn Any>::downcast_ref) {
        Board::evcxr_display(board);
    } else if let Some(grid) = own.and_then(<dyn Any>::downcast_ref) {
        Grid::evcxr_display(grid);
    } else if let Some(guess) = own.and_then(<dyn Any>::downcast_ref) {
        Guess::evcxr_display(guess);
    } else if let Some(proof) = own.and_then(<dyn Any>::downcast_ref) {
        Proof::evcxr_display(proof);
    } else if let Some(period) = own.and_then(<dyn Any>::downcast_ref) {
        HeapPeriod::evcxr_display(period);
    } else {
        or_fail(show_table(result));
    }
}

impl<T: Show, E: Display> Show for Result<T, E> {
    fn evcxr_display(&self) {
        match self {
            Ok(value) => value.evcxr_display(),
            Err(error) => fail(error),
        }
    }
}

fn show_figure(figure: &Figure, text: &str) -> Result<()> {
    let (svg, png) = figure.for_screen()?;
    show(&[("text/plain", text), ("image/svg+xml", &svg), ("image/png", &BASE64.encode(png))]);
    Ok(())
}

impl Show for Figure {
    fn evcxr_display(&self) {
        or_fail(show_figure(self, &self.to_string()));
    }
}

/// A result that cannot be drawn, as when the font lacks a letter of its name, still shows as a
/// table.
fn show_drawn(result: &dyn Tabular, figure: Result<Figure>) {
    or_fail(
        figure
            .and_then(|figure| show_figure(&figure, &figure.to_string()))
            .or_else(|_| show_table(result)),
    );
}

impl Board {
    /// Shows the coloured board in a notebook. `.table()?` gives its rows.
    pub fn evcxr_display(&self) {
        show_drawn(self, Ok(self.figure()));
    }
}

impl Grid {
    /// Shows the values on their board in a notebook. `.table()?` gives their rows.
    pub fn evcxr_display(&self) {
        show_drawn(self, plot::grid(self));
    }
}

impl Show for crate::play::Page {
    fn evcxr_display(&self) {
        show(&[("text/plain", &self.description()), ("text/html", &self.cell_html())]);
    }
}

#[cfg(feature = "polars")]
impl Show for polars::prelude::LazyFrame {
    fn evcxr_display(&self) {
        or_fail(self.describe_plan().map_err(Into::into).map(|plan| {
            show_text(&format!("A query that has not run; `.collect()?` gives its rows.\n{plan}"));
        }));
    }
}

fn panel(colour: &str, content: &str) -> String {
    format!("<div style=\"border-left:4px solid {colour};padding:0.3em 0.8em\">{content}</div>")
}

/// A verdict's sign and colour.
fn look(verdict: &Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Proved { .. } => ("∎", "#009e73"),
        Verdict::Checked { .. } => ("✓", "#0072b2"),
        Verdict::Refuted { .. } => ("✗", "#d55e00"),
        Verdict::Unknown { .. } => ("?", "#e69f00"),
    }
}

impl Proof {
    /// Shows the report in a notebook, in place of the bare table.
    pub fn evcxr_display(&self) {
        let mut html = format!("<code>{}</code>", escape::html(&self.subject()));
        for theorem in self.shown() {
            let (sign, heading) = (look(theorem.verdict()).0, escape::html(&theorem.heading()));
            html += &format!("<br><b>{sign} {heading}:</b> {}", escape::html(theorem.statement()));
            html.extend(theorem.remark().map(|remark| format!("<br>{}", escape::html(&remark))));
        }
        let notes =
            self.notes().iter().map(|note| escape::html(note)).collect::<Vec<_>>().join("<br>");
        html += &format!("<div style=\"margin-top:0.5em;font-size:90%\">{notes}</div>");
        show(&[
            ("text/plain", &self.to_string()),
            ("text/html", &panel(look(self.verdict()).1, &html)),
        ]);
    }
}

fn show_verdict(verdict: &Verdict, text: &str) {
    let (sign, colour) = look(verdict);
    let html = panel(colour, &format!("<b>{sign}</b> {}", escape::html(text)));
    show(&[("text/plain", text), ("text/html", &html)]);
}

impl Show for Verdict {
    fn evcxr_display(&self) {
        show_verdict(self, &self.to_string());
    }
}

impl HeapPeriod {
    /// Shows the sentence in a notebook, in place of the bare table.
    pub fn evcxr_display(&self) {
        show_verdict(&self.verdict, &self.to_string());
    }
}

impl Guess {
    /// Shows the report in a notebook, in place of the bare table.
    pub fn evcxr_display(&self) {
        let report = self.to_string();
        let mut lines = report.lines().map(escape::html);
        let headline = format!("<b>{}</b>", lines.next().unwrap_or_default());
        let body = lines.map(|line| match line.strip_prefix("Search: ") {
            Some(link) => format!("<br><a href=\"{link}\" target=\"_blank\">Search the OEIS</a>"),
            None => format!("<br>{line}"),
        });
        let colour = if matches!(self.status(), Status::Found | Status::Pattern) {
            "#0072b2"
        } else {
            "#e69f00"
        };
        show(&[
            ("text/plain", &report),
            ("text/html", &panel(colour, &(headline + &String::from_iter(body)))),
        ]);
    }
}

impl Show for Conjecture {
    fn evcxr_display(&self) {
        show_formula(&self.to_string(), &self.latex());
    }
}

/// What `guess.best()` gives.
impl Show for Option<&Conjecture> {
    fn evcxr_display(&self) {
        match self {
            Some(conjecture) => conjecture.evcxr_display(),
            None => show_text("No formula was found."),
        }
    }
}

impl Show for Beatty {
    fn evcxr_display(&self) {
        show_formula(&self.to_string(), &self.written(Notation::Latex));
    }
}

/// What `game.closed_form()?` gives.
impl Show for (Beatty, Beatty) {
    fn evcxr_display(&self) {
        let (lower, upper) = self;
        show_formula(
            &format!("({lower}, {upper})"),
            &format!(
                "\\left({},\\ {}\\right)",
                lower.written(Notation::Latex),
                upper.written(Notation::Latex)
            ),
        );
    }
}

impl Show for () {
    fn evcxr_display(&self) {}
}

// Without these evcxr would compile such a cell twice, the second time for its fallback.
macro_rules! show_as_text {
    ($type:ty, $format:literal) => {
        impl Show for $type {
            fn evcxr_display(&self) {
                show_text(&format!($format, self));
            }
        }
    };
}

show_as_text!(i32, "{:?}");
show_as_text!(i64, "{:?}");
show_as_text!(i128, "{:?}");
show_as_text!(u32, "{:?}");
show_as_text!(u64, "{:?}");
show_as_text!(usize, "{:?}");
show_as_text!(f64, "{:?}");
show_as_text!(bool, "{:?}");
show_as_text!(String, "{:?}");
show_as_text!(Vec<i64>, "{:?}");
show_as_text!(Outcome, "{}");
show_as_text!(Value, "{}");
show_as_text!(Queen, "{}");
show_as_text!(RuleSet, "{}");
show_as_text!(OnePile, "{}");
show_as_text!(ThreePiles, "{}");
show_as_text!(num_bigint::BigInt, "{}");
show_as_text!(crate::sequence::Pair, "{}");
