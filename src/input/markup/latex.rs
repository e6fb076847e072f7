//! LaTeX's tables and matrices, and rows that were cut out of them.

use super::latex_cell::{group, plain};
use super::{Grid, LineCounter, WIDEST_SPAN};
use crate::Result;
use crate::input::number::is_number;
use crate::input::records::all_lines;
use itertools::Itertools;
use std::ops::Range;

/// Each environment, with the count of arguments that come before its rows.
const ENVIRONMENTS: [(&str, usize); 9] = [
    ("tabular", 1),
    ("tabular*", 2),
    ("tabularx", 2),
    ("longtable", 1),
    ("array", 1),
    ("matrix", 0),
    ("pmatrix", 0),
    ("bmatrix", 0),
    ("smallmatrix", 0),
];

pub(super) fn tables(text: &str) -> Option<Result<Vec<Grid>>> {
    if !text.contains('&') && !text.contains("\\begin{") {
        return None;
    }
    let text = all_lines(text)
        .map(|(_, line)| &line[..unescaped(line, "%").next().unwrap_or(line.len())])
        .join("\n")
        .replace("\\tabularnewline", "\\\\");
    let mut tables = environments(&text);
    if tables.is_empty() {
        tables.push(loose_rows(&text)?);
    }
    Some(tables.into_iter().map(grid).collect())
}

/// The source of each row, with its line.
type Rows<'a> = Vec<(usize, &'a str)>;

fn environments(text: &str) -> Vec<Rows<'_>> {
    let mut tables = Vec::new();
    let mut lines = LineCounter::new(text);
    let mut done = 0;
    for (start, begin) in text.match_indices("\\begin") {
        let mut rest = &text[start + begin.len()..];
        let name = group(&mut rest, '{', '}').unwrap_or("");
        let known = ENVIRONMENTS.iter().find(|known| known.0 == name && start >= done);
        let Some(&(_, arguments)) = known else { continue };
        group(&mut rest, '[', ']');
        for _ in 0..arguments {
            group(&mut rest, '{', '}');
        }
        let first = text.len() - rest.len();
        done = first + rest.find(&format!("\\end{{{name}}}")).unwrap_or(rest.len());
        let (head, foot) = repeated_parts(&text[first..done]);
        let parts = [first..first + head, first + foot..done];
        tables.push(parts.map(|part| rows(text, part, &mut lines)).concat());
    }
    tables
}

/// Rows that were cut out of their table, if the text has any.
fn loose_rows(text: &str) -> Option<Rows<'_>> {
    let lines = all_lines(text).filter(|(_, line)| line.contains('&')).collect_vec();
    let is_row = |(_, line): &(usize, &str)| {
        line.split('&').filter(|cell| is_number(&plain(cell))).count() > 1
            || line.trim_end().ends_with("\\\\")
    };
    lines.iter().any(is_row).then_some(())?;
    if is_wrapped(text) || lines.iter().any(|(_, line)| line.matches("\\\\").count() > 1) {
        return Some(rows(text, 0..text.len(), &mut LineCounter::new(text)));
    }
    Some(lines.iter().map(|&(line, row)| (line, row.split("\\\\").next().unwrap_or(""))).collect())
}

/// A long table states its later heads and its feet between its first head and its rows.
fn repeated_parts(table: &str) -> (usize, usize) {
    let marks = ["\\endfirsthead", "\\endhead", "\\endfoot", "\\endlastfoot"];
    marks.iter().filter_map(|mark| table.find(mark)).minmax().into_option().unwrap_or((0, 0))
}

/// Whether some row goes on in the next line.
fn is_wrapped(text: &str) -> bool {
    text.lines().any(|line| line.trim_end().ends_with('&'))
        || text.lines().skip(1).any(|line| line.trim_start().starts_with('&'))
}

/// The places of a sign, but for those where a backslash makes it text.
fn unescaped<'a>(text: &'a str, sign: &'a str) -> impl Iterator<Item = usize> + 'a {
    let backslashes_before =
        |place: usize| text[..place].bytes().rev().take_while(|&byte| byte == b'\\').count();
    text.match_indices(sign)
        .map(|(place, _)| place)
        .filter(move |&place| backslashes_before(place) % 2 == 0)
}

fn rows<'a>(text: &'a str, body: Range<usize>, lines: &mut LineCounter) -> Rows<'a> {
    let mut rows = Vec::new();
    let mut start = body.start;
    for part in text[body].split("\\\\") {
        let mut content = part;
        // The extra space of a line break, as in `\\[2pt]`.
        group(&mut content, '[', ']');
        let line = lines.line_at(start + part.find('&').unwrap_or(part.trim_end().len()));
        rows.push((line, content));
        start += part.len() + 2;
    }
    // What follows the last `\\` is a row only if it shows something.
    rows.pop_if(|(_, last)| plain(last).is_empty());
    rows
}

fn grid(rows: Rows) -> Result<Grid> {
    let mut grid = Grid::default();
    for (row, (line, content)) in rows.into_iter().enumerate() {
        grid.start_row(line);
        let mut start = 0;
        let mut column = 0;
        for end in unescaped(content, "&").chain([content.len()]) {
            let mut cell = &content[start..end];
            let width = span(&mut cell, "\\multicolumn");
            let height = span(&mut cell, "\\multirow");
            grid.set(row, column, plain(cell))?;
            grid.spans.extend(
                (width * height > 1).then_some([row..row + height, column..column + width]),
            );
            start = end + 1;
            column += width;
        }
    }
    Ok(grid)
}

/// The count of a command that spans, if the cell has it. Only its content then remains.
fn span(cell: &mut &str, command: &str) -> usize {
    let Some((_, arguments)) = cell.split_once(command) else { return 1 };
    *cell = arguments;
    group(cell, '[', ']');
    let count = group(cell, '{', '}').and_then(|count| count.trim().parse().ok());
    *cell = cell.trim_start().strip_prefix('*').unwrap_or_else(|| {
        let mut rest = *cell;
        group(&mut rest, '{', '}');
        rest
    });
    count.unwrap_or(1).clamp(1, WIDEST_SPAN)
}
