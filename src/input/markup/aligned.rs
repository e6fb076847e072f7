//! Tables whose columns are lined up with blanks, as mexlab prints them for a terminal.

use super::{Grid, Row};
use crate::input::number::is_meant_as_number;
use crate::input::records::content_lines;
use itertools::Itertools;

/// The table, if two or more blanks part the names of the header. One blank may stand inside a cell.
pub(super) fn table(text: &str) -> Option<Grid> {
    let (_, header) = content_lines(text).next()?;
    let names = split(header);
    let is_name = |name: &String| !is_meant_as_number(name) && !name.contains(['[', '{', '=']);
    if names.len() < 2 || !names.iter().all(is_name) || header.contains([',', ';', '\t', '"']) {
        return None;
    }
    let lines = content_lines(text).collect_vec();
    // Empty cells leave no trace, so a row that has some is cut where no row has a character.
    let mut starts: Option<Vec<usize>> = None;
    let mut rows = Vec::new();
    for (place, &(line, content)) in lines.iter().enumerate() {
        let mut cells = split(content);
        if cells.len() != names.len() {
            let starts = starts.get_or_insert_with(|| column_starts(&lines));
            if starts.len() == names.len() {
                cells = cut(content, starts);
            } else if place + 1 == lines.len() && cells.len() < names.len() {
                cells.resize(names.len(), String::new());
            } else {
                return None;
            }
        }
        rows.push(Row { line, cells });
    }
    Some(Grid::of_rows(rows))
}

fn split(line: &str) -> Vec<String> {
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(String::from).collect()
}

/// The places, in characters, that follow two which are blank in every line.
fn column_starts(lines: &[(usize, &str)]) -> Vec<usize> {
    let mut is_used: Vec<bool> = Vec::new();
    for (place, sign) in lines.iter().flat_map(|(_, line)| line.chars().enumerate()) {
        is_used.resize(is_used.len().max(place + 1), false);
        is_used[place] |= sign != ' ';
    }
    let starts_column =
        |&place: &usize| is_used[place] && !is_used[place.saturating_sub(2)..place].contains(&true);
    (0..is_used.len()).filter(starts_column).collect()
}

fn cut(line: &str, starts: &[usize]) -> Vec<String> {
    let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
    let cell =
        |(&start, end)| line.chars().take(end).skip(start).collect::<String>().trim().to_owned();
    starts.iter().zip(ends).map(cell).collect()
}
