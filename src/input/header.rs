//! Finds the header of a table, below its titles and above its data.

use super::fault;
use super::number::{is_meant_as_number, is_number};
use super::records::{Record, Records, delimiter};
use super::sheet::is_called;
use itertools::Itertools;

/// The header and the first rows must be within so many lines that hold something.
pub(super) const LOOKAHEAD: usize = 200;
/// A header is known by so many rows below it that are as wide.
const ROWS_THAT_CONFIRM: usize = 3;

pub(super) struct Header {
    /// One for each column, or none at all. The labels that pandas and R put before rows have an
    /// empty one.
    pub names: Vec<String>,
    /// The places of the first row that gave names, and of the first row of data.
    pub start: usize,
    pub end: usize,
}

/// Whether the text is objects of JSON, in whose strings anything may stand.
pub(super) fn is_json(text: &str) -> bool {
    let inside = text.trim_start_matches(|c: char| c.is_whitespace() || c == '[').strip_prefix('{');
    inside.is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn is_delimited(text: &str) -> bool {
    delimiter(text) != ' ' && is_headed(text, None)
}

/// Whether a row of names stands over rows that are as wide.
pub(super) fn is_headed(text: &str, wanted: Option<&str>) -> bool {
    let delimiter = delimiter(text);
    let rows = Records::new(text, delimiter).filter_ok(|row| row.width() > 0);
    let (top, faults): (Vec<Record>, Vec<_>) = rows.take(LOOKAHEAD).partition_result();
    top.iter().enumerate().any(|(at, header)| {
        let below = &top[at + 1..top.len().min(at + 1 + ROWS_THAT_CONFIRM)];
        let is_name =
            |cell: &str| !is_meant_as_number(cell) && !cell.contains(['=', ':', '[', '{']);
        // Only a separator tells a row of words from a sentence, or from equations.
        let may_be_text = |row: &Record| {
            delimiter != ' ' && (has_name(header, wanted) || !row.cell(0).contains(" = "))
        };
        let fits = |row: &Record| {
            (row.width()..=row.fields.len()).contains(&header.width())
                && (row.cells().any(is_number) || may_be_text(row))
                && !row.cell(0).starts_with(['[', '(', '{'])
        };
        // Words above a single list may be its title, and as many as its terms by chance.
        let is_confirmed = !faults.is_empty()
            || below.len() > 1
            || (below.len() == 1 && (header.width() <= 4 || text.contains(['\t', ','])));
        (header.width() > 1 || delimiter == '\t')
            && header.cells().all(is_name)
            && is_confirmed
            && below.iter().all(fits)
    })
}

fn has_name(row: &Record, wanted: Option<&str>) -> bool {
    let wanted = wanted.filter(|name| !is_meant_as_number(name));
    wanted.is_some_and(|wanted| row.cells().any(|name| is_called(name, wanted)))
}

/// The header among the first rows that hold something. A `wanted` name marks it, wherever else it
/// might seem to be.
pub(super) fn find(top: &[Record], delimiter: char, wanted: Option<&str>) -> Header {
    let is_first_data =
        |&at: &usize| is_data(&top[at], delimiter) && !is_title(&top[at..], delimiter);
    let first_data = (0..top.len()).find(is_first_data);
    if let Some(start) = certain_header(top, first_data, delimiter, wanted) {
        let end = start + 1 + usize::from(has_second_row(&top[start..]));
        return joined(&top[..end], start, top.get(end), delimiter);
    }
    // With no numbers at all, the first row can only be the header.
    let end = first_data.unwrap_or(1).min(top.len());
    let is_index_name = end > 1 && top[end - 1].width() == 1 && top[end - 2].is_indented;
    let nameless = Header { names: Vec::new(), start: end, end };
    let main = end.checked_sub(1 + usize::from(is_index_name));
    let (Some(main), Some(row)) = (main, top.get(end)) else { return nameless };
    let header = joined(&top[..end], main, Some(row), delimiter);
    let names = &header.names;
    // One word above a b-file is its title, and the numbers before the terms are their indices.
    let is_title = (delimiter == ' ' && names.len() == 2 && names[0].is_empty())
        || top[main].cells().any(is_number);
    let fits = (row.width()..=row.fields.len()).contains(&names.len());
    if fits && !is_title { header } else { nameless }
}

/// The place of the header, if more shows it than that it stands right above numbers.
fn certain_header(
    top: &[Record],
    first_data: Option<usize>,
    delimiter: char,
    wanted: Option<&str>,
) -> Option<usize> {
    let rows = || top[..first_data.map_or(top.len(), |at| at + 1)].iter();
    let is_named = |row: &Record| has_name(row, wanted);
    // All that stands above plain numbers is titles and names, or a first row that is damaged.
    if let Some(at) = first_data.filter(|&at| delimiter == ' ' || is_numeric(&top[at])) {
        let width = top[at].width();
        let is_damaged = |(header, row): (&Record, &Record)| {
            (header.width() == width && is_complete(header, width))
                && (row.cells().any(is_number) && (width..=width + 1).contains(&row.width()))
        };
        let by_damage = rows().take(at).tuple_windows().position(is_damaged);
        return rows().rposition(is_named).or(by_damage.filter(|_| delimiter != ' ' || width == 1));
    }
    // Rows with text may start anywhere, so the first row that can be the header is.
    let widest = top.iter().map(Record::width).max().unwrap_or(0);
    let is_wide = |row: &Record| delimiter != ' ' && row.width() > 1 && row.fields.len() >= widest;
    let by_name = rows().position(|row| is_named(row) && (is_wide(row) || !rows().any(is_wide)));
    by_name.or_else(|| rows().position(|row| is_wide(row) && is_complete(row, widest)))
}

fn is_numeric(row: &Record) -> bool {
    row.cells().all(|cell| cell.is_empty() || is_meant_as_number(cell))
}

/// Whether a row names nearly every column, and is no row of groups that span several.
fn is_complete(row: &Record, width: usize) -> bool {
    let names = row.cells().filter(|name| !name.is_empty()).collect_vec();
    names.len() + 1 >= width
        && names.iter().tuple_windows().all(|(one, next)| one != next)
        && !names.into_iter().any(is_meant_as_number)
}

/// Whether a row of units, or the name of pandas' index, stands below the first of these rows.
fn has_second_row(rows: &[Record]) -> bool {
    let [header, second, below @ ..] = rows else { return false };
    let fills_gaps = second.cells().zip(header.cells()).all(|(a, b)| a.is_empty() || b.is_empty());
    let is_over_numbers = below.len() > 1 && below[..2].iter().all(is_numeric);
    let is_index_name = header.is_indented && second.fields.len() == 1;
    header.width() > 1
        && !second.cells().any(is_meant_as_number)
        && (fills_gaps || is_over_numbers || is_index_name)
}

/// The names of the row `main`. The other rows fill its gaps, and tell its equal names apart.
fn joined(rows: &[Record], main: usize, data: Option<&Record>, delimiter: char) -> Header {
    let header = &rows[main];
    let width = header.width().max(data.map_or(0, Record::width).min(header.fields.len()));
    let mut names = header.fields[..width].iter().map(|name| name.text.to_string()).collect_vec();
    let lacks_labels = |data: &Record| {
        let is_of_r = header.fields[0].quoted && data.fields[0].quoted;
        (header.is_indented || is_of_r) && width + 1 == data.width()
    };
    if delimiter == ' ' && data.is_some_and(lacks_labels) {
        names.insert(0, String::new());
    }
    let is_wide = |&at: &usize| rows[at].width() > 1 && rows[at].fields.len() >= width;
    let above = (0..main).rev().take_while(is_wide).filter(|_| delimiter != ' ');
    let mut start = main;
    for other in (main + 1..rows.len()).chain(above) {
        let counts = names.iter().cloned().counts();
        for (name, more) in names.iter_mut().zip(rows[other].cells()) {
            if !more.is_empty() && (name.is_empty() || (counts[name] > 1 && more != name)) {
                *name = format!("{more} {name}").trim().into();
                start = start.min(other);
            }
        }
    }
    Header { names, start, end: rows.len() }
}

fn is_data(row: &Record, delimiter: char) -> bool {
    let numbers = row.cells().filter(|cell| is_meant_as_number(cell)).count();
    is_meant_as_number(row.cell(0)) || (delimiter != ' ' && 2 * numbers >= row.width())
}

/// Whether the first of these rows is a title that holds numbers: it is unlike the rows below it.
fn is_title(rows: &[Record], delimiter: char) -> bool {
    let [row, next, after, ..] = rows else { return false };
    if !is_data(next, delimiter) {
        return next.width() != row.width() && after.width() != row.width()
            || has_words_for_numbers(row, &rows[2..]);
    }
    has_words_for_numbers(row, &rows[1..])
        || row.width() != after.width() && is_title(&rows[1..], delimiter)
}

/// Whether a row has a word or a date where the next two have numbers, or nothing.
fn has_words_for_numbers(row: &Record, below: &[Record]) -> bool {
    let is_word = |cell: &str| {
        let is_date = cell.split(['-', '/', ':']).filter(|part| is_number(part)).count() > 1;
        let has_letters = cell.contains(char::is_alphabetic) && !cell.starts_with(fault::MARK);
        is_date || (has_letters && (!is_meant_as_number(cell) || cell.contains(' ')))
    };
    let stands_over_numbers = |place: usize| {
        below.len() > 1 && below[..2].iter().all(|row| row.cells().nth(place).is_none_or(is_number))
    };
    row.cells().enumerate().any(|(place, cell)| is_word(cell) && stands_over_numbers(place))
}
