//! Text for figures and captions, in which mathematics is opt-in.

use crate::Result;
use crate::error::{excerpt, invalid};
use crate::escape::{self, MATH_SYMBOLS};
use std::iter::Peekable;
use std::str::Chars;

/// A title, axis label or caption. A plain string is always shown as it is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Math { source: String, runs: Vec<Run> },
}

/// Characters in one style.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub text: String,
    pub italic: bool,
    /// Steps above the baseline: −1 for a subscript, 1 for a superscript.
    pub level: i32,
}

impl Label {
    /// Text with TeX between dollar signs, or TeX alone if there is no dollar sign.
    ///
    /// It knows `_`, `^`, `\sqrt`, `\frac`, `\mathrm`, `\text`, Greek letters and common symbols.
    ///
    /// ```
    /// let label = mexlab::Label::math(r"error $x_n - \alpha n$")?;
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn math(source: &str) -> Result<Label> {
        let pieces: Vec<&str> =
            if source.contains('$') { source.split('$').collect() } else { vec!["", source, ""] };
        let fault = |problem: String| invalid!("the label `{}` {problem}", excerpt(source));
        if pieces.len().is_multiple_of(2) {
            return Err(fault("has an unmatched $".into()));
        }
        let mut parts = Vec::new();
        for (place, piece) in pieces.into_iter().enumerate().filter(|(_, piece)| !piece.is_empty()) {
            let piece = escape::one_line(piece);
            parts.push(match place % 2 {
                0 => Part::Text(piece),
                _ => Part::Math { runs: Formula::read(&piece).map_err(fault)?, source: piece },
            });
        }
        Ok(Label { parts })
    }

    /// For mexlab's own labels, which the figure tests draw.
    pub(crate) fn tex(source: &str) -> Label {
        Label::math(source).unwrap_or_else(|_| source.into())
    }

    pub(crate) fn then(mut self, more: impl Into<Label>) -> Label {
        for part in more.into().parts {
            match (self.parts.last_mut(), part) {
                (Some(Part::Text(text)), Part::Text(more)) => *text += &more,
                (_, part) => self.parts.push(part),
            }
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub(crate) fn runs(&self) -> Vec<Run> {
        let runs_of = |part: &Part| match part {
            Part::Text(text) => vec![Run { text: text.clone(), italic: false, level: 0 }],
            Part::Math { runs, .. } => runs.clone(),
        };
        self.parts.iter().flat_map(runs_of).collect()
    }

    pub(crate) fn plain(&self) -> String {
        self.runs().into_iter().map(|run| run.text).collect()
    }

    pub(crate) fn latex(&self) -> String {
        let symbol = |c: char| if c.is_ascii() { c.to_string() } else { escape::latex(&c.to_string()) };
        let written = |part: &Part| match part {
            Part::Text(text) => escape::latex(text),
            Part::Math { source, .. } => format!("${}$", source.chars().map(symbol).collect::<String>()),
        };
        self.parts.iter().map(written).collect()
    }

    /// The pieces between which a line may break, after characters for which `breaks` holds.
    pub(crate) fn pieces(&self, breaks: impl Fn(char) -> bool + Copy) -> Vec<Label> {
        let split = |part: &Part| match part {
            Part::Text(text) => text.split_inclusive(breaks).map(Label::from).collect(),
            math => vec![Label { parts: vec![math.clone()] }],
        };
        self.parts.iter().flat_map(split).collect()
    }
}

impl<T: AsRef<str>> From<T> for Label {
    fn from(text: T) -> Label {
        let text = escape::one_line(text.as_ref());
        Label { parts: if text.is_empty() { vec![] } else { vec![Part::Text(text)] } }
    }
}

/// Reads the small part of TeX that figures can set without TeX.
struct Formula<'a> {
    source: Peekable<Chars<'a>>,
    runs: Vec<Run>,
}

#[derive(Clone, Copy)]
struct Style {
    level: i32,
    upright: bool,
    depth: u32,
}

impl Formula<'_> {
    fn read(source: &str) -> Result<Vec<Run>, String> {
        let mut formula = Formula { source: source.chars().peekable(), runs: Vec::new() };
        while formula.source.peek().is_some() {
            formula.atom(Style { level: 0, upright: false, depth: 0 })?;
        }
        Ok(formula.runs)
    }

    fn atom(&mut self, outer: Style) -> Result<(), String> {
        let style = Style { depth: outer.depth + 1, ..outer };
        match self.source.next().ok_or("ends too early")? {
            _ if style.depth > 32 => return Err("nests too deeply".into()),
            '{' => {
                while self.source.next_if_eq(&'}').is_none() {
                    self.atom(style)?;
                }
            }
            '_' => self.argument(Style { level: style.level - 1, ..style })?,
            '^' => self.argument(Style { level: style.level + 1, ..style })?,
            '\\' => self.command(style)?,
            c @ ('}' | '%' | '#' | '&') => return Err(format!("has a stray {c} in its mathematics")),
            ' ' if style.level != 0 && !style.upright => {}
            '-' if !style.upright => self.push('−', style),
            c => self.push(c, style),
        }
        Ok(())
    }

    fn argument(&mut self, style: Style) -> Result<(), String> {
        while self.source.next_if_eq(&' ').is_some() {}
        self.atom(style)
    }

    /// An argument that a line of text can only hold together with brackets.
    fn bracketed(&mut self, style: Style) -> Result<(), String> {
        let outside = std::mem::take(&mut self.runs);
        self.argument(style)?;
        let inside = std::mem::replace(&mut self.runs, outside);
        let is_compound =
            inside.iter().any(|run| run.level == style.level && run.text.contains(['+', '−', '/']));
        is_compound.then(|| self.push('(', style));
        self.runs.extend(inside);
        is_compound.then(|| self.push(')', style));
        Ok(())
    }

    fn command(&mut self, style: Style) -> Result<(), String> {
        let name: String = std::iter::from_fn(|| self.source.next_if(char::is_ascii_alphabetic)).collect();
        match name.as_str() {
            "" => match self.source.next() {
                Some(',' | ';' | ' ') => self.push(' ', style),
                Some(c @ ('{' | '}' | '%' | '#' | '&' | '_')) => self.push(c, style),
                _ => return Err("has a stray \\".into()),
            },
            "sqrt" => {
                self.push('√', style);
                self.bracketed(style)?;
            }
            "frac" => {
                self.bracketed(style)?;
                self.push('/', style);
                self.bracketed(style)?;
            }
            "mathrm" | "text" => self.argument(Style { upright: true, ..style })?,
            "left" | "right" => {}
            "log" | "ln" | "max" | "min" | "exp" | "bmod" => {
                name.trim_start_matches('b')
                    .chars()
                    .for_each(|c| self.push(c, Style { upright: true, ..style }));
            }
            _ => {
                let known = MATH_SYMBOLS.iter().find(|symbol| symbol.1 == name);
                let &(symbol, _) =
                    known.ok_or(format!("uses \\{}, which figures cannot set", excerpt(&name)))?;
                if let (true, Some(run)) = (matches!(symbol, '⌋' | '⌉'), self.runs.last_mut()) {
                    run.text.truncate(run.text.trim_end().len());
                }
                self.push(symbol, style);
                // The space that ends a name is no gap, unless an operator stands beside it.
                let next = self.source.clone().nth(1);
                if matches!(symbol, '⌊' | '⌈')
                    || (symbol.is_alphabetic() && next.is_some_and(char::is_alphanumeric))
                {
                    self.source.next_if_eq(&' ');
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, c: char, style: Style) {
        let italic = !style.upright && (c.is_ascii_alphabetic() || ('α'..='ω').contains(&c));
        match self.runs.last_mut() {
            Some(run) if (run.italic, run.level) == (italic, style.level) => run.text.push(c),
            _ => self.runs.push(Run { text: c.into(), italic, level: style.level }),
        }
    }
}
