//! Pasted lists, such as `x = [1, 3, 4, 6, …]`, on one line or wrapped over several.

use super::at_line;
use super::number::{self, Collected, is_ellipsis, is_meant_as_number};
use super::records::content_lines;
use crate::Result;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
const COMMAS: [char; 2] = [',', ';'];

/// A line without its comment, and without a name in front such as `x =` or `A000201`.
fn payload(line: &str) -> &str {
    let line = line.split_once(" #").map_or(line, |(before, _)| before).trim();
    let is_oeis_number = line.starts_with('A')
        && line.get(1..7).is_some_and(|id| id.bytes().all(|byte| byte.is_ascii_digit()));
    let rest = match line.rfind(['=', ':']) {
        Some(sign) => &line[sign + 1..],
        None if is_oeis_number => line[7..].trim_start_matches([' ', ',']),
        // A bracket after a space belongs to a title, as in `Terms (1 to 40)`.
        None => line.find(OPENING).filter(|&at| !line[..at].contains(' ')).map_or(line, |at| &line[at..]),
    };
    let is_named_list = !line.starts_with(|c: char| c.is_ascii_digit())
        && (tokens(rest).nth(1).is_some()
            || rest.trim().starts_with(OPENING)
            || rest.trim().ends_with(COMMAS));
    if is_named_list { rest.trim() } else { line }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |c: char| {
        c.is_whitespace() || c == '"' || COMMAS.contains(&c) || OPENING.contains(&c) || CLOSING.contains(&c)
    };
    text.split(is_between).filter(|token| !token.is_empty())
}

fn starts_list(line: &str) -> bool {
    let line = payload(line);
    let mut first = tokens(line).take(2).peekable();
    (first.peek().is_some() || line.ends_with(OPENING)) && first.all(is_meant_as_number)
}

/// Whether the numbers run along the lines, and not down a column.
pub(super) fn is_list(text: &str) -> bool {
    let width = |line: &str| tokens(payload(line)).take(1000).count();
    let mut lines = content_lines(text).map(|(_, line)| line).peekable();
    let above = std::iter::from_fn(|| lines.next_if(|line| !starts_list(line))).last();
    let Some(first) = lines.next().map(payload) else { return false };
    let last = lines.last().map(payload);
    if first.starts_with(OPENING)
        || (first.ends_with(COMMAS)
            && last.is_some_and(|last| {
                !last.ends_with(COMMAS) && above.is_none_or(|title| !title.contains(COMMAS))
            }))
    {
        return true;
    }
    if above.is_some_and(|header| width(header) == width(first) && width(first) > 1) {
        return false;
    }
    match last {
        None => true,
        Some(last) if first.ends_with(COMMAS) => !last.ends_with(COMMAS) || width(first) > 4,
        // Wide rows of blanks with a shorter last one are wrapped text; narrow ones may be a damaged table.
        Some(last) => {
            width(first) > 4
                && !first.contains([',', ';', '\t'])
                && (width(last) < width(first) || last.ends_with('…'))
        }
    }
}

pub(super) fn read(text: &str) -> Result<Collected> {
    let mut terms = Collected::default();
    let (mut has_begun, mut has_ended) = (false, false);
    for (line, content) in content_lines(text).skip_while(|(_, line)| !starts_list(line)) {
        let content = without_r_index(content);
        let content =
            if has_begun { content.split(" #").next().unwrap_or(content).trim() } else { payload(content) };
        let content = if has_begun { content } else { content.trim_start_matches(OPENING) };
        if content.contains(OPENING) {
            return Err(at_line(line, "the list holds lists or pairs; give one sequence"));
        }
        if has_thousands(content) {
            return Err(at_line(
                line,
                "commas seem to separate both terms and thousands; write the numbers without",
            ));
        }
        let body = content
            .trim_end_matches(|c: char| c.is_whitespace() || COMMAS.contains(&c) || CLOSING.contains(&c));
        for item in body.split(COMMAS).filter(|_| !body.is_empty()) {
            if tokens(item).next().is_none() {
                return Err(at_line(line, "a term is empty"));
            }
            for token in tokens(item) {
                let digits = if is_ellipsis(token) { "" } else { token.trim_end_matches(['.', '…', '\'']) };
                if has_ended && !digits.is_empty() {
                    return Err(at_line(line, "terms follow a `…`, so their indices are unknown"));
                }
                has_ended |= digits.is_empty() || token.ends_with('…') || token.ends_with("..");
                if !digits.is_empty() {
                    terms.push(number::parse(digits, line)?);
                }
            }
        }
        has_begun = true;
    }
    Ok(terms)
}

/// R starts each printed line with the place of its first term, as in `[26] 42 43`.
fn without_r_index(line: &str) -> &str {
    let parts = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let is_indexed = |&(place, terms): &(&str, &str)| {
        place.parse::<u32>().is_ok() && is_meant_as_number(terms) && !terms.contains(COMMAS)
    };
    parts.filter(is_indexed).map_or(line, |(_, terms)| terms)
}

/// As in `987, 1,597`: a comma before exactly three digits, where terms are set apart otherwise.
fn has_thousands(content: &str) -> bool {
    let is_group = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let groups = || content.split(',').skip(1).filter(|after| is_group(after));
    let is_spaced = content.contains([' ', ';', '\t'])
        && content
            .split(',')
            .skip(1)
            .all(|after| is_group(after) || !after.starts_with(|c: char| c.is_ascii_digit()));
    groups().any(|group| group.starts_with('0')) || (is_spaced && groups().next().is_some())
}
