//! Terms that each have a name: `a(1) = 1`, `x_2 = 3, y_2 = 5`, `3: 4` or `n=4 x=6 y=10`.

use crate::Result;
use crate::input::at_line;
use crate::input::number::digit_count;
use crate::input::records::{Field, content_lines};
use crate::input::sheet::Sheet;
use crate::notation::SUBSCRIPT;
use itertools::Itertools;

/// A name with fewer terms than this is a setting in a title.
const FEWEST_TERMS: usize = 3;
/// So many lines show whether a text is of this kind.
const LOOKAHEAD: usize = 200;

struct Equation {
    name: String,
    index: Option<String>,
    value: String,
    line: usize,
}

pub(super) fn read(text: &str) -> Result<Option<Sheet<'static>>> {
    let vote = |(number, line)| {
        if equations(number, line).is_some() { digit_count(line) } else { -digit_count(line) }
    };
    if content_lines(text).take(LOOKAHEAD).map(vote).sum::<i64>() <= 0 {
        return Ok(None);
    }
    // Inside brackets these are the keys of one list, and its first and last lines look different.
    let is_open = |(_, line): (usize, &str)| {
        line.matches(['[', '{']).count() > line.matches([']', '}']).count()
    };
    if content_lines(text).take(LOOKAHEAD).any(is_open) {
        return Ok(None);
    }
    let all = content_lines(text).filter_map(|(number, line)| equations(number, line)).flatten();
    let by_name =
        all.into_group_map_by(|equation| (equation.name.clone(), equation.index.is_some()));
    let mut series =
        by_name.into_values().filter(|series| series.len() >= FEWEST_TERMS).collect_vec();
    series.sort_by_key(|series| (series[0].line, series[0].name.clone()));
    let Some(first) = series.first() else { return Ok(None) };

    let lines = first[0].line..first[first.len() - 1].line;
    let is_broken = |&(number, line): &(usize, &str)| {
        lines.contains(&number) && digit_count(line) > 0 && equations(number, line).is_none()
    };
    if let Some((number, _)) = content_lines(text).find(is_broken) {
        return Err(at_line(number, "this line breaks a series of lines like `a(1) = 1`"));
    }
    for (mine, other) in series.iter().flat_map(|other| first.iter().zip(other)) {
        if mine.index != other.index {
            return Err(at_line(
                other.line,
                "the sequences have different indices; give one at a time",
            ));
        }
    }
    let field = |text: &str, line| Field::plain(text.to_owned(), line);
    let name =
        |series: &Vec<Equation>| Some(series[0].name.clone()).filter(|name| !name.is_empty());
    let sheet = Sheet {
        names: series.iter().map(|series| name(series).unwrap_or("value".into())).collect(),
        columns: series
            .iter()
            .map(|series| series.iter().map(|it| field(&it.value, it.line)).collect())
            .collect(),
    };
    let indices: Option<Vec<Field>> =
        first.iter().map(|it| Some(field(it.index.as_ref()?, it.line))).collect();
    Ok(Some(match indices {
        Some(indices) => sheet.indexed(indices),
        None => sheet,
    }))
}

/// The equations of a line that holds nothing else.
fn equations(number: usize, line: &str) -> Option<Vec<Equation>> {
    if let Some(spelt_out) = numbered_pair(line) {
        return equations(number, &spelt_out);
    }
    if !line.contains(['=', ':', '>']) {
        return None;
    }
    let spaced =
        [":=", "->", ":"].iter().fold(line.replace('$', ""), |line, sign| line.replace(sign, "="));
    let spaced = spaced.replace('=', " = ");
    let words = spaced
        .split([' ', '\t', ',', ';'])
        .filter(|word| !word.is_empty() && !word.starts_with(['…', '.']));
    let equation = |words: &[&str]| {
        let &[left, "=", value] = words else { return None };
        let (name, index) = name_and_index(left)?;
        let value = value.trim_end_matches('.');
        let is_plain = value.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        (is_plain && !value.contains([')', ']', '}'])).then(|| Equation {
            name,
            index,
            value: value.into(),
            line: number,
        })
    };
    words.collect_vec().chunks(3).map(equation).collect()
}

/// `n = 2: (3, 5)`, `P_2 = (3, 5)` or `2 (3, 5)`, as three equations.
fn numbered_pair(line: &str) -> Option<String> {
    let (before, pair) =
        line.trim_end_matches([' ', ',', ';']).strip_suffix(')')?.rsplit_once('(')?;
    let (x, y) = pair.split_once(',')?;
    let before = before.trim_end_matches([' ', '\t', '=', ':', '.']).trim_start();
    let left = before
        .strip_prefix('n')
        .and_then(|rest| rest.trim_start().strip_prefix('='))
        .unwrap_or(before);
    Some(format!("n={} x={x} y={y}", name_and_index(left.trim_start())?.1?))
}

fn name_and_index(left: &str) -> Option<(String, Option<String>)> {
    let lowered = |c: char| SUBSCRIPT.usual(c).filter(char::is_ascii_digit).unwrap_or(c);
    let left: String = left.chars().map(lowered).collect();
    let (name, rest) = left.split_at(left.find(|c: char| !c.is_alphabetic()).unwrap_or(left.len()));
    if rest.is_empty() {
        return Some((name.into(), None));
    }
    let is_closed = rest.matches(['(', '[', '{']).count() == rest.matches([')', ']', '}']).count();
    let index = rest.trim_matches(['_', '(', ')', '[', ']', '{', '}']);
    (is_closed && index.parse::<i64>().is_ok()).then(|| (name.into(), Some(index.into())))
}
