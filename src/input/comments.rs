//! Comments in the manner of other programs, and rules drawn with characters.

use super::records::all_lines;
use itertools::Itertools;
use std::borrow::Cow;

/// How MATLAB and TeX, C and Rust, Mathematica, PARI and Haskell start a comment.
const MARKS: [&str; 6] = ["%", "//", "/*", "(*", "\\\\ ", "-- "];
/// Those that may also follow a number or a list.
const TRAILING_MARKS: [&str; 6] = [" #", " % ", " //", " /*", " (*", " \\\\ "];

fn is_foreign_comment(line: &str) -> bool {
    let line = line.trim_start();
    // PARI calls its results `%1`, `%2` and so on.
    let is_result = line.strip_prefix('%').is_some_and(|rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with('=')
    });
    MARKS.iter().any(|mark| line.starts_with(mark)) && !is_result
}

pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=_".contains(c) || ('─'..='╿').contains(&c);
    line.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
        && line.chars().filter(|&c| is_stroke(c)).count() >= 2
}

fn without_comment(line: &str) -> &str {
    if is_foreign_comment(line) || is_rule(line) {
        // An empty line could pass for a missing value.
        return "#";
    }
    let starts = TRAILING_MARKS.iter().filter_map(|mark| line.find(mark));
    // Behind a word or inside quotes, a mark is part of a cell.
    let follows_data = |&start: &usize| {
        let before = line[..start].trim_end();
        before.ends_with(|c: char| c.is_ascii_digit() || ",;])}.…\"".contains(c))
            && before.matches('"').count().is_multiple_of(2)
            && !super::number::is_spreadsheet_error(&line[start..])
    };
    starts.filter(follows_data).min().map_or(line, |start| &line[..start])
}

/// The text with its lines where they were, and without these comments.
pub(super) fn removed(text: &str) -> Cow<'_, str> {
    if all_lines(text).all(|(_, line)| without_comment(line) == line) {
        return text.into();
    }
    all_lines(text).map(|(_, line)| without_comment(line)).join("\n").into()
}
