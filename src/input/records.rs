//! Splits text into rows of cells.
//!
//! The csv crate would not tell which cells were quoted, which gives a saved table its types, nor
//! report a quote that is never closed.

use super::at_line;
use super::number::is_spreadsheet_error;
use crate::Result;
use std::borrow::Cow;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
    pub line: usize,
}

#[derive(Clone)]
pub(super) struct Record<'a> {
    pub line: usize,
    pub fields: Vec<Field<'a>>,
    pub is_indented: bool,
}

impl<'a> Field<'a> {
    pub fn plain(text: impl Into<Cow<'a, str>>, line: usize) -> Field<'a> {
        Field { text: text.into(), quoted: false, line }
    }

    /// Whether nothing at all is written, not even a pair of quotes.
    pub fn is_absent(&self) -> bool {
        self.text.is_empty() && !self.quoted
    }
}

/// Fields are equal wherever they stand.
impl PartialEq for Field<'_> {
    fn eq(&self, other: &Field) -> bool {
        self.text == other.text
    }
}

impl Record<'_> {
    /// The cells up to the last one that holds something.
    pub fn width(&self) -> usize {
        let last = self.fields.iter().rposition(|field| !field.text.trim().is_empty());
        last.map_or(0, |last| last + 1)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.fields[..self.width()].iter().map(|field| field.text.trim())
    }

    /// Empty beyond the end of the row.
    pub fn cell(&self, place: usize) -> &str {
        self.fields.get(place).map_or("", |field| field.text.trim())
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t']);
    (line.starts_with('#') && !is_spreadsheet_error(line))
        || line.starts_with("sep=")
        || line.starts_with("```")
}

/// Takes the first line off `rest`, whichever way it ends.
fn take_line<'a>(rest: &mut &'a str) -> &'a str {
    let (line, after) = rest.split_at(rest.find(LINE_ENDS).unwrap_or(rest.len()));
    *rest = after.strip_prefix("\r\n").or_else(|| after.get(1..)).unwrap_or("");
    line
}

/// All lines, with their numbers.
pub(super) fn all_lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(std::iter::from_fn(move || (!text.is_empty()).then(|| take_line(&mut text))))
}

/// The lines that are neither blank nor comments, with their numbers.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
    all_lines(text).filter(move |(_, line)| !is_blank(line) && !is_comment(line))
}

/// The separator that most of the first lines have outside quotes; a space stands for any run of
/// blanks.
pub(super) fn delimiter(text: &str) -> char {
    let start = &text[..text.floor_char_boundary(1 << 18)];
    let uncommented = start
        .split_inclusive(LINE_ENDS)
        .skip_while(|line| is_comment(line) || line.trim().is_empty());
    // Each quoted cell becomes one letter, whatever lines and separators it holds.
    let unquoted =
        String::from_iter(uncommented).split('"').step_by(2).collect::<Vec<_>>().join("q");
    let sample: Vec<&str> = content_lines(&unquoted).take(100).map(|(_, line)| line).collect();
    let lines_with =
        |delimiter: char| sample.iter().filter(|line| line.contains(delimiter)).count();
    // In aligned text, a comma belongs to a cell such as `st:s=2,t=2`.
    let is_aligned = |line: &&str| {
        line.contains("  ") && !line.contains(", ") && !line.contains([';', '|', '\t'])
    };
    if sample.first().is_some_and(|header| !header.contains(',')) && sample.iter().all(is_aligned) {
        return ' ';
    }
    // Among equals the last wins, so the rarer signs come last: a comma may be a decimal one.
    let best = [',', '|', ';', '\t'].into_iter().max_by_key(|&delimiter| lines_with(delimiter));
    best.filter(|&delimiter| 2 * lines_with(delimiter) > sample.len()).unwrap_or(' ')
}

/// All rows but comments. A blank line is a row of one empty cell.
#[derive(Clone)]
pub(super) struct Records<'a> {
    rest: &'a str,
    line: usize,
    delimiter: char,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: char) -> Records<'a> {
        Records { rest: text, line: 0, delimiter }
    }

    fn separates(&self, c: char) -> bool {
        c == self.delimiter || (self.delimiter == ' ' && c == '\t')
    }

    fn field(&mut self) -> Result<Field<'a>> {
        let trimmed =
            self.rest.trim_start_matches(|c| c == ' ' || (c == '\t' && self.delimiter == ' '));
        let Some(mut inside) = trimmed.strip_prefix('"') else {
            self.rest = trimmed;
            return Ok(Field::plain(self.up_to_separator().trim_end(), self.line));
        };
        let mut text = String::new();
        loop {
            let (piece, after) = inside
                .split_once('"')
                .ok_or_else(|| at_line(self.line, "a quote is never closed"))?;
            text += piece;
            let Some(more) = after.strip_prefix('"') else {
                self.rest =
                    if self.delimiter == ' ' { after } else { after.trim_start_matches(' ') };
                break;
            };
            text.push('"');
            inside = more;
        }
        // Quotes within a title are no quoting of a cell.
        let more = self.up_to_separator();
        if !more.is_empty() {
            text = format!("{text}\"{more}");
        }
        let line = self.line;
        self.line += text.matches('\n').count();
        Ok(Field { text: text.into(), quoted: true, line })
    }

    fn up_to_separator(&mut self) -> &'a str {
        let end = self.rest.find(|c| self.separates(c) || LINE_ENDS.contains(&c));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn record(&mut self) -> Result<Record<'a>> {
        let mut record =
            Record { line: self.line, fields: Vec::new(), is_indented: self.rest.starts_with(' ') };
        loop {
            let field = self.field()?;
            let starts_comment = self.delimiter == ' ' && !field.quoted && is_comment(&field.text);
            if !starts_comment {
                record.fields.push(field);
            }
            match self.rest.strip_prefix(|c| self.separates(c)) {
                Some(rest) if !starts_comment => self.rest = rest,
                _ => break,
            }
        }
        take_line(&mut self.rest);
        Ok(record)
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            self.line += 1;
            if !is_comment(self.rest) {
                return Some(self.record().inspect_err(|_| self.rest = ""));
            }
            take_line(&mut self.rest);
        }
        None
    }
}
