//! Reads the nesting of a block as rows and columns.

use super::tree::{Gap, Node, Value};
use crate::Result;
use crate::input::at_line;
use crate::input::number::{counts_up, is_ellipsis, is_number};
use crate::input::records::Field;
use crate::input::sheet::{Sheet, WIDEST_ROW};
use itertools::Itertools;
use std::borrow::Cow;

/// Up to one gap in so many may lack its comma, before the blanks count as a second kind of
/// separator.
const GAPS_PER_SLIP: usize = 5;

pub(super) fn sheet<'a>(mut nodes: Vec<Node<'a>>, mut name: Option<String>) -> Result<Sheet<'a>> {
    if let Some(sheet) = of_data_member(&mut nodes)? {
        return Ok(sheet);
    }
    loop {
        // Beside the lists there may be settings, such as `dtype=int64`.
        if nodes.iter().any(|node| node.is_list() && node.key.is_none()) {
            nodes.retain(|node| node.key.is_none());
        } else if nodes.iter().any(Node::is_list) {
            nodes.retain(|node| node.is_list() || node.key.is_none());
        }
        match &mut nodes[..] {
            [Node { key, value: Value::List(inner), .. }] => {
                name = key.take().map(Cow::into_owned).or(name);
                nodes = std::mem::take(inner);
            }
            _ => break,
        }
    }
    if nodes.iter().any(Node::is_list) { of_lists(nodes) } else { of_terms(nodes, name) }
}

/// An object whose rows are its member `data`, with their names under `columns`, as pandas can
/// write it.
fn of_data_member<'a>(nodes: &mut [Node<'a>]) -> Result<Option<Sheet<'a>>> {
    let [Node { value: Value::List(members), .. }] = nodes else { return Ok(None) };
    let place = |key: &str| members.iter().position(|member| member.key.as_deref() == Some(key));
    let has_rows = |&place: &usize| {
        let Value::List(rows) = &members[place].value else { return false };
        rows.iter().all(Node::is_list)
    };
    let Some(data) = place("data").filter(has_rows) else { return Ok(None) };
    let names = match place("columns").map(|place| &members[place].value) {
        Some(Value::List(names)) => names.iter().filter_map(Node::text).map(String::from).collect(),
        Some(Value::Term(_)) | None => Vec::new(),
    };
    let rows = of_lists(inner_nodes(members.swap_remove(data))?)?;
    Ok(Some(if names.len() == rows.columns.len() { Sheet { names, ..rows } } else { rows }))
}

fn has_numbers_as_keys(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| node.key.as_deref().is_some_and(is_number))
}

fn keys_as_fields<'a>(nodes: &[Node<'a>]) -> Vec<Field<'a>> {
    nodes.iter().filter_map(|node| Some(Field::plain(node.key.clone()?, node.line))).collect()
}

fn fields(nodes: Vec<Node>) -> Result<Vec<Field>> {
    nodes.into_iter().map(Node::into_field).collect()
}

fn of_terms(nodes: Vec<Node>, name: Option<String>) -> Result<Sheet> {
    if nodes.iter().all(|node| node.key.is_none()) {
        refuse_thousands(&nodes)?;
        let Some(width) = row_width(&nodes)? else {
            return Ok(Sheet::single(name, fields(nodes)?));
        };
        let rows = fields(nodes)?.into_iter().chunks(width);
        return Sheet::of_rows(rows.into_iter().map(Vec::from_iter).collect());
    }
    if has_numbers_as_keys(&nodes) {
        let names = vec!["n".into(), name.unwrap_or("value".into())];
        return Ok(Sheet { names, columns: vec![keys_as_fields(&nodes), fields(nodes)?] });
    }
    of_objects(vec![nodes])
}

fn of_lists(mut nodes: Vec<Node>) -> Result<Sheet> {
    nodes.pop_if(|node| node.text().is_some_and(is_ellipsis));
    let indices = has_numbers_as_keys(&nodes).then(|| keys_as_fields(&nodes));
    let names: Option<Vec<String>> =
        nodes.iter().map(|node| node.key.as_deref().map(String::from)).collect();
    let lists: Vec<Vec<Node>> = nodes.into_iter().map(inner_nodes).try_collect()?;
    if let (Some(names), None) = (names, &indices) {
        return Ok(Sheet { names, columns: lists.into_iter().map(fields).try_collect()? });
    }
    let sheet = if lists.iter().flatten().any(|node| node.key.is_some()) {
        of_objects(lists)?
    } else {
        Sheet::of_rows(lists.into_iter().map(fields).try_collect()?)?
    };
    Ok(match indices {
        Some(indices) => sheet.indexed(indices),
        None => sheet,
    })
}

fn inner_nodes(node: Node) -> Result<Vec<Node>> {
    match node.value {
        Value::List(inner) => Ok(inner),
        Value::Term(field) if is_ellipsis(&field.text) => {
            Err(crate::input::after_ellipsis(node.line))
        }
        Value::Term(_) => Err(at_line(
            node.line,
            "single terms stand among lists; give terms alone, or rows alone",
        )),
    }
}

/// Rows in which each cell names its column.
fn of_objects(objects: Vec<Vec<Node>>) -> Result<Sheet> {
    let mut sheet = Sheet { names: Vec::new(), columns: Vec::new() };
    for (row, object) in objects.into_iter().enumerate() {
        let line = object.first().map_or(1, |node| node.line);
        for node in object {
            let Some(key) = node.key.as_deref() else {
                return Err(at_line(
                    node.line,
                    "some terms have names and others none; name all or none",
                ));
            };
            if row == 0 {
                sheet.names.push(key.into());
                sheet.columns.push(Vec::new());
            }
            let place = sheet.names.iter().position(|name| name == key);
            let place = place.ok_or_else(|| {
                at_line(node.line, "this row has a name that the first row lacks")
            })?;
            sheet.columns[place].push(node.into_field()?);
        }
        if sheet.columns.iter().any(|column| column.len() != row + 1) {
            return Err(at_line(line, "each row must hold each name once"));
        }
    }
    Ok(sheet)
}

/// The width of the rows, if two kinds of separator make a matrix, as in `1, 2; 3, 5` or `1,2 3,5`.
fn row_width(nodes: &[Node]) -> Result<Option<usize>> {
    let is_term = |node: &&Node| !node.text().is_some_and(is_ellipsis);
    let gaps = nodes.iter().skip(1).filter(is_term).map(|node| node.gap).collect_vec();
    let Some(&inner) = gaps.first() else { return Ok(None) };
    let width = 1 + gaps.iter().take_while(|&&gap| gap == inner).count();
    let is_wrap = |gap: &Gap| matches!(gap, Gap::LineEnd | Gap::CommaAndLineEnd);
    if gaps.iter().filter(|gap| !is_wrap(gap)).all_equal() {
        let is_row_end =
            |(gap, place): (&Gap, usize)| (*gap == Gap::LineEnd) == (place % width == 0);
        // Lines of two terms are pairs, and lines that count up are rows. Other lines are just
        // wrapped.
        let firsts = nodes.iter().step_by(width).map(|node| node.text()?.parse::<i64>().ok());
        let is_narrow = width > 1
            && nodes.len() > width
            && (width == 2 || (width <= WIDEST_ROW && counts_up(firsts)));
        let are_rows =
            is_narrow && nodes.len().is_multiple_of(width) && gaps.iter().zip(1..).all(is_row_end);
        return Ok(are_rows.then_some(width));
    }
    // A long row may be wrapped anywhere, but only a semicolon can then end it.
    let first_end =
        gaps.iter().position(|&gap| gap == Gap::Semicolon).filter(|_| inner != Gap::Semicolon);
    let width = first_end.map_or(width, |place| place + 1);
    let fits = |(gap, place): (&Gap, usize)| match first_end {
        Some(_) => (*gap == Gap::Semicolon) == (place % width == 0),
        None => is_wrap(gap) || (*gap == inner) != (place % width == 0),
    };
    if nodes.len() == gaps.len() + 1
        && nodes.len().is_multiple_of(width)
        && gaps.iter().zip(1..).all(fits)
    {
        return Ok(Some(width));
    }
    let count = |kinds: &[Gap]| gaps.iter().filter(|gap| kinds.contains(gap)).count();
    let blanks = count(&[Gap::Blank]);
    let slips = blanks.min(count(&[Gap::Tight, Gap::Comma]));
    if gaps.contains(&Gap::Semicolon) || slips * GAPS_PER_SLIP > gaps.len().max(GAPS_PER_SLIP) {
        let problem = "two kinds of separator make rows of unequal length; complete the rows, or use one \
             kind";
        return Err(at_line(nodes[0].line, problem));
    }
    Ok(None)
}

/// As in `987, 1,597`: each tight comma has three digits behind it, and terms are set apart
/// otherwise.
fn refuse_thousands(nodes: &[Node]) -> Result<()> {
    let is_group = |node: &&Node| {
        node.text().is_some_and(|text| text.len() == 3 && text.bytes().all(|b| b.is_ascii_digit()))
    };
    let later = || nodes.iter().skip(1);
    let tight = || later().filter(|node| node.gap == Gap::Tight);
    let is_spaced =
        later().any(|node| matches!(node.gap, Gap::Blank | Gap::Comma | Gap::Semicolon));
    let padded =
        tight().filter(is_group).find(|node| node.text().is_some_and(|text| text.starts_with('0')));
    match padded.or(tight().next().filter(|_| is_spaced && tight().all(|node| is_group(&node)))) {
        Some(node) => Err(at_line(
            node.line,
            "commas seem to separate both terms and thousands; write the numbers without",
        )),
        None => Ok(()),
    }
}
