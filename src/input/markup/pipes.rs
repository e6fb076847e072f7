//! Tables drawn with bars: Markdown's, and those that polars and databases print.

use super::{Grid, Row, html};
use crate::input::comments::is_rule;
use crate::input::number::digit_count;
use crate::input::records::all_lines;
use itertools::Itertools;

const BARS: [char; 3] = ['|', '│', '┆'];
/// The types that polars prints below the names.
const TYPES: [&str; 13] =
    ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "f32", "f64", "str", "bool"];

pub(super) fn tables(text: &str) -> Option<Vec<Grid>> {
    // Bars with no rule, no frame and no blanks around them are an ordinary separator.
    let is_framed = |line: &str| line.trim().starts_with(BARS) && line.trim().ends_with(BARS);
    let is_drawn = |line: &str| {
        is_framed(line) || line.contains(" | ") || (is_rule(line) && line.contains(['|', '+']))
    };
    if !text.contains(BARS) || !all_lines(text).any(|(_, line)| is_drawn(line)) {
        return None;
    }
    // A title may have bars too.
    let vote = |(_, line): (usize, &str)| {
        let digits = digit_count(line);
        if line.contains(BARS) { digits } else { -digits }
    };
    if all_lines(text).map(vote).sum::<i64>() < 0
        && !all_lines(text).any(|(_, line)| is_rule(line) && line.contains('|'))
    {
        return None;
    }
    let runs = all_lines(text).filter(|(_, line)| !is_rule(line) && !line.trim().is_empty());
    let runs = runs.chunk_by(|(_, line)| line.contains(BARS));
    let row = |(line, content)| Row { line, cells: cells(content) };
    let is_types = |row: &Row| row.cells.iter().all(|cell| TYPES.contains(&cell.as_str()));
    let tables = runs.into_iter().filter(|(has_bars, _)| *has_bars);
    let rows = tables.map(|(_, lines)| lines.map(row).filter(|row| !is_types(row)).collect());
    Some(rows.map(Grid::of_rows).collect())
}

fn cells(line: &str) -> Vec<String> {
    let line = line.trim();
    let mut cells = vec![String::new()];
    let mut signs = line.strip_prefix(BARS).unwrap_or(line).chars().peekable();
    while let Some(sign) = signs.next() {
        let cell = cells.last_mut().expect("there is always a cell");
        match sign {
            '\\' if signs.peek().is_some_and(char::is_ascii_punctuation) => {
                cell.extend(signs.next())
            }
            '*' | '`' | '$' => {
                // Emphasis, code and mathematics change only how a cell looks, but `2*3` is no 23.
                let is_between_digits = cell.ends_with(|c: char| c.is_ascii_digit())
                    && signs.peek().is_some_and(char::is_ascii_digit);
                cell.extend(is_between_digits.then_some(sign));
            }
            '~' if signs.next_if_eq(&'~').is_some() => {
                // Struck text runs up to the next two tildes.
                signs.peeking_take_while(|sign| *sign != '~' && !BARS.contains(sign)).count();
                signs.peeking_take_while(|sign| *sign == '~').count();
            }
            bar if BARS.contains(&bar) && signs.peek().is_none() => {}
            bar if BARS.contains(&bar) => cells.push(String::new()),
            _ => cell.push(sign),
        }
    }
    cells.iter().map(|cell| html::decoded(&cell.trim().replace("<br>", "\n"))).collect()
}
