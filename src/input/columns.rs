//! Takes the chosen columns for terms, indices and pairs.

use super::body::{Body, Layout, is_gap};
use super::choice::Choice;
use super::number::{self, is_digits, is_ellipsis, is_meant_as_number, starts_like_number};
use super::records::{Field, content_lines};
use super::{after_ellipsis, at_line};
use crate::budget::admit;
use crate::error::invalid;
use crate::sequence::Terms;
use crate::{Error, Result};
use itertools::Itertools;
use num_traits::ToPrimitive;

/// A run of so many digits, with no other terms beside it, is a word and no number.
const SHORTEST_WORD: usize = 24;

pub(super) struct Columns {
    pub terms: Terms,
    /// The pairs, if each row has one.
    pub squares: Option<Vec<(i64, i64)>>,
}

pub(super) fn no_numbers(text: &str) -> Error {
    let problem = "the numbers stand among words, in no list or table; give them a line or a \
                   column of their own";
    match content_lines(text).find(|(_, line)| line.contains(|c: char| c.is_ascii_digit())) {
        Some((line, _)) => at_line(line, problem),
        None => invalid!("the input holds no numbers outside comments"),
    }
}

pub(super) fn require_numbers(body: &Body, text: &str) -> Result<()> {
    let has_number = body.columns.iter().flatten().any(|field| is_meant_as_number(&field.text));
    if has_number { Ok(()) } else { Err(no_numbers(text)) }
}

/// Makes each digit a term, if the data are one word such as 0100101001001. It may be wrapped.
pub(super) fn split_word_of_digits(body: &mut Body) -> Result<bool> {
    let [column] = &mut body.columns[..] else { return Ok(false) };
    let Some((last, earlier)) = column.split_last() else { return Ok(false) };
    let length = column[0].text.len();
    let is_wrapped = earlier.iter().all(|line| line.text.len() == length)
        && last.text.len() <= length
        && (earlier.is_empty() || column.iter().any(|line| line.text.starts_with('0')));
    if length < SHORTEST_WORD || !is_wrapped || !column.iter().all(|line| is_digits(&line.text)) {
        return Ok(false);
    }
    admit("this word", "a length of", length * column.len(), |length| length * 160)?;
    let digits = |line: &Field| {
        line.text.chars().map(|digit| Field::plain(digit.to_string(), line.line)).collect_vec()
    };
    *column = column.iter().flat_map(digits).collect();
    Ok(true)
}

pub(super) fn read(body: &Body, choice: &Choice, offset: Option<i64>) -> Result<Columns> {
    let length = length(body, choice.value)?;
    let column = |place: usize| {
        let cells = &body.columns[place][..length.min(body.columns[place].len())];
        number::refuse_thousands(cells, body.layout)?;
        if cells.len() < length {
            return Err(at_line(*body.lines.end(), "a list ends before the others do"));
        }
        Ok(cells)
    };
    let first = match choice.index {
        Some(place) => first_index(column(place)?, offset, &body.names)?,
        None => offset.unwrap_or(1),
    };
    let cells = column(choice.value)?;
    let terms = match cells.iter().map(small).collect() {
        Ok(values) => Terms::new(first, values)?,
        Err(_) => Terms::new_big(first, cells.iter().map(number::parse).try_collect()?)?,
    };
    let Some(([x, y], name)) = choice.pair else { return Ok(Columns { terms, squares: None }) };
    let squares = || {
        let rows = column(x)?.iter().zip(column(y)?);
        rows.map(|(x, y)| Ok((coordinate(x)?, coordinate(y)?))).collect::<Result<_>>()
    };
    // The chosen column is a sequence even if the other one is damaged.
    let is_chosen = choice.value == if name == "x" { x } else { y };
    let squares = if is_chosen { squares().ok() } else { Some(squares()?) };
    Ok(Columns { terms, squares })
}

/// The count of terms in a column, which dots may end.
fn length(body: &Body, place: usize) -> Result<usize> {
    let column = &body.columns[place];
    // Empty cells at the end shift no term. A table must still be whole, but for its gaps.
    let may_end_empty = body.layout == Layout::Lists
        || body.columns.len() == 1
        || body.names.get(place).is_some_and(|name| is_gap(name));
    let is_end = |field: &Field| {
        is_ellipsis(&field.text) || (may_end_empty && ["", "null"].contains(&field.text.trim()))
    };
    let length = column.iter().position(is_end).unwrap_or(column.len());
    match &column[length..] {
        [end, rest @ ..] if rest.iter().any(|field| starts_like_number(field.text.trim())) => {
            let problem = "a term is empty; fill it in, or delete it if no term is missing";
            Err(if is_ellipsis(&end.text) {
                after_ellipsis(end.line)
            } else {
                at_line(end.line, problem)
            })
        }
        _ => Ok(length),
    }
}

fn small(field: &Field) -> Result<i64> {
    field.text.parse().or_else(|_| {
        let number = number::parse(field)?.to_i64();
        number.ok_or_else(|| at_line(field.line, "an index or a coordinate must fit in 64 bits"))
    })
}

fn coordinate(field: &Field) -> Result<i64> {
    let size = Some(small(field)?).filter(|&size| size >= 0);
    size.ok_or_else(|| at_line(field.line, "a coordinate must be from 0 on"))
}

fn first_index(indices: &[Field], offset: Option<i64>, names: &[String]) -> Result<i64> {
    let Some(top) = indices.first() else { return Ok(offset.unwrap_or(1)) };
    let first = small(top)?;
    if let Some(offset) = offset.filter(|&offset| offset != first) {
        let problem = format!("the indices start at {first}, but the offset given is {offset}");
        return Err(at_line(top.line, problem));
    }
    for (field, expected) in indices.iter().zip(i128::from(first)..) {
        let index = small(field)?;
        if i128::from(index) != expected {
            let mut problem = format!(
                "the index is {index} where {expected} should follow; indices must have no gap"
            );
            if names.is_empty() {
                problem += ". If these are pairs, there are several columns (1, 2); choose one with --column";
            }
            return Err(at_line(field.line, problem));
        }
    }
    Ok(first)
}
