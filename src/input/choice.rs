//! Decides which column is the index, which the terms, and which two are pairs.

use super::body::{Body, Layout};
use super::header::LOOKAHEAD;
use super::number::{is_digits, is_number};
use super::sheet::is_called;
use super::{at_line, fault};
use crate::error::excerpt;
use crate::table::find_column;
use crate::{Error, Result};
use itertools::Itertools;

/// The columns that pairs have, whatever the file calls its own.
const OF_PAIRS: [&str; 5] = ["x", "y", "diff", "dx", "dy"];
const MOST_LISTED: usize = 20;

/// The column that pairs give if none is chosen. Bare terms would hide that they are only half.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OfPairs {
    X,
    Neither,
}

pub(super) struct Choice {
    pub index: Option<usize>,
    /// The column of the terms, or x if they are worked out from the pairs, as `diff` is.
    pub value: usize,
    /// The columns x and y, and which column of those pairs the terms are.
    pub pair: Option<([usize; 2], &'static str)>,
}

pub(super) fn choose(body: &Body, wanted: Option<&str>, usual: OfPairs) -> Result<Choice> {
    let choice = choose_by_names(body, wanted, usual);
    // A stray byte may be why a name was not found.
    let is_used = |place: &usize| choice.as_ref().ok().is_none_or(|it| it.value == *place);
    for place in (0..body.names.len()).filter(is_used) {
        fault::refuse(&body.names[place], *body.lines.start())?;
    }
    choice
}

fn choose_by_names(body: &Body, wanted: Option<&str>, usual: OfPairs) -> Result<Choice> {
    let names = body.names.iter().map(String::as_str).collect_vec();
    let width = body.columns.len();
    let index = named_index(&names).filter(|_| width > 1).or_else(|| unnamed_index(body, wanted));
    let is_label = |place: usize| width > 1 && names.get(place) == Some(&"");
    let others = (0..width).filter(|&place| Some(place) != index && !is_label(place)).collect_vec();
    let called = |name: &str| names.iter().positions(|own| is_called(own, name)).exactly_one().ok();
    let pair = match (called("x"), called("y"), &others[..]) {
        (Some(x), Some(y), _) | (None, None, &[x, y]) => Some([x, y]),
        _ => None,
    };
    let of_column = |value: usize| {
        let side = pair.and_then(|pair| pair.iter().position(|&place| place == value));
        Choice { index, value, pair: pair.zip(side.map(|side| OF_PAIRS[side])) }
    };
    // Columns with names of their own are not taken for x and y, since `x` may be a slip.
    let has_no_names = names.iter().all(|name| is_number(name) || *name == "n");
    let plain_pair = pair.filter(|_| has_no_names || called("x").is_some());
    let Some(wanted) = wanted else {
        refuse_thousands(body)?;
        return match (&others[..], plain_pair.filter(|_| usual == OfPairs::X)) {
            (&[value], _) | (_, Some([value, _])) => Ok(of_column(value)),
            _ => Err(several_columns(body)),
        };
    };

    let by_number = wanted.trim().parse::<usize>().ok().filter(|it| (1..=width).contains(it));
    let by_name = find_column(&names, wanted);
    let found = by_name.as_ref().ok().copied().or(called(wanted));
    let of_pairs = OF_PAIRS.into_iter().find(|name| name.eq_ignore_ascii_case(wanted.trim()));
    match (found.or(by_number.map(|number| number - 1)), plain_pair.zip(of_pairs)) {
        (Some(value), _) => Ok(of_column(value)),
        (None, Some(pair @ ([x, _], _))) => Ok(Choice { index, value: x, pair: Some(pair) }),
        (None, None) if !names.is_empty() => by_name.map(of_column),
        (None, None) => {
            let wanted = excerpt(wanted);
            let remedy = format!("choose one by number, from 1 to {width}");
            Err(at_line(
                *body.lines.start(),
                format!("no header names a column `{wanted}`; {remedy}"),
            ))
        }
    }
}

/// The column `n`, or the `k` of a header `k, a(k)`.
fn named_index(names: &[&str]) -> Option<usize> {
    let is_argument = || match names {
        [index, term, ..] => {
            term.ends_with(&format!("({index})")) || term.ends_with(&format!("_{index}"))
        }
        _ => false,
    };
    let plain = names.iter().map(|name| name.trim_matches('$')).collect_vec();
    find_column(&plain, "n").ok().or_else(|| is_argument().then_some(0))
}

/// The first column of a b-file, or of triples n, x, y.
fn unnamed_index(body: &Body, wanted: Option<&str>) -> Option<usize> {
    let is_index = match (body.columns.len(), &body.names[..], body.layout) {
        (2, ..) if wanted.is_some() => false,
        (2, [], Layout::Table(' ' | '\t')) => true,
        (2, [], Layout::Table(_)) => body.counts_up(3),
        (2, [], Layout::Lists) => body.counts_up(LOOKAHEAD),
        // Two words above a b-file are its title, unless they look like the names of coordinates.
        (2, [first, _], Layout::Table(' ')) => first.len() > 1 && body.counts_up(3),
        // A column that is chosen by its number is read as it stands.
        (3, [], _) => wanted.is_some_and(|name| !is_number(name)) && body.counts_up(LOOKAHEAD),
        _ => false,
    };
    is_index.then_some(0)
}

fn several_columns(body: &Body) -> Error {
    let width = body.columns.len();
    let named = body.names.iter().filter(|name| !name.is_empty());
    let listed = match width {
        _ if !body.names.is_empty() => named.take(MOST_LISTED).map(|name| excerpt(name)).join(", "),
        2 => "1, 2".into(),
        _ => format!("1 to {width}"),
    };
    let cause = if body.layout == Layout::Lists { "the data are lists or pairs, so " } else { "" };
    let could_be_wrapped =
        body.names.is_empty() && width != 2 && width.max(body.columns[0].len()) > 4;
    let remedy =
        if could_be_wrapped { ", or if they are one list, put it on one line" } else { "" };
    let problem = format!("there are several columns ({listed}); choose one with --column{remedy}");
    at_line(*body.lines.start(), format!("{cause}{problem}"))
}

/// `1,234` and `1 007` look like an index and a term, but may be one number.
fn refuse_thousands(body: &Body) -> Result<()> {
    let (Layout::Table(delimiter), [_, groups]) = (body.layout, &body.columns[..]) else {
        return Ok(());
    };
    let are_groups = groups.iter().all(|group| group.text.len() == 3 && is_digits(&group.text));
    let is_suspect = delimiter == ',' || groups.iter().any(|group| group.text.starts_with('0'));
    if body.names.is_empty() && are_groups && is_suspect {
        let problem =
            "these may be numbers with a thousands separator; write them without, or add a header";
        return Err(at_line(*body.lines.start(), problem));
    }
    Ok(())
}
