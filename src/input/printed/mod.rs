//! Numbers that run along the lines, as people type them and as programs print them.
//!
//! `blocks` finds the lists of a text, `tree` and `shape` read the nesting of each, and this file
//! decides which of them are the data.

mod blocks;
mod equations;
mod line;
mod shape;
mod token;
mod tree;

use super::at_line;
use super::sheet::{Sheet, is_called};
use crate::Result;
use crate::budget::admit;
use blocks::{Block, Form};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A labelled block is a title if the largest has so many times its numbers: twice for one with at
/// most `TITLE_NUMBERS`, and four times for any other.
const TITLE_NUMBERS: usize = 4;
const DOMINANCE: [usize; 2] = [2, 4];
/// What a term takes as a node of the tree and then as an entry of a sheet.
const BYTES_PER_TERM: u128 = 256;

/// The data of a text, or `None` if its numbers run down the page. A `wanted` name is never a
/// title.
pub(super) fn read<'a>(text: &'a str, wanted: Option<&str>) -> Result<Option<Sheet<'a>>> {
    if let Some(sheet) = equations::read(text)? {
        return Ok(Some(sheet));
    }
    let Some(blocks) = blocks::gather(text) else { return Ok(None) };
    let counts = blocks.iter().map(Block::number_count).collect_vec();
    admit("this list", "a count of", counts.iter().sum(), |count| count * BYTES_PER_TERM)?;
    if blocks.iter().any(|block| matches!(block.form, Form::Row(_))) {
        return matrix(&blocks).map(Some);
    }
    let most = counts.iter().copied().max().unwrap_or(0);
    let name_counts = blocks.iter().filter_map(|block| block.name.as_deref()).counts();
    let has_strips = name_counts.get("n").is_some_and(|&count| count > 1)
        || blocks.iter().any(|block| block.form == Form::Strip);
    let is_title = |block: &Block, count: usize| {
        let is_wanted =
            block.name.as_deref().zip(wanted).is_some_and(|(name, wanted)| is_called(name, wanted));
        // The last part of a table that was cut into strips may be short.
        let is_strip =
            has_strips && block.name.as_deref().is_some_and(|name| name_counts[name] > 1);
        let is_marked = block.name.is_some() || block.form != Form::Bare;
        is_marked
            && !is_wanted
            && !is_strip
            && count < most
            && count * DOMINANCE[usize::from(count > TITLE_NUMBERS)] <= most
    };
    let data = blocks.iter().zip(counts).filter(|&(block, count)| !is_title(block, count));
    side_by_side(data.map(|(block, _)| sheet_of(block)).try_collect()?, has_strips).map(Some)
}

/// The data of a text that is one structure, as JSON is.
pub(super) fn read_whole(text: &str) -> Result<Sheet<'_>> {
    admit("this table", "a size in bytes of", text.len(), |bytes| bytes * BYTES_PER_TERM / 4)?;
    shape::sheet(tree::parse(&super::records::content_lines(text).collect_vec(), false)?, None)
}

fn sheet_of<'a>(block: &Block<'a>) -> Result<Sheet<'a>> {
    let first = block.pieces[0].1;
    let tabs_separate =
        block.form == Form::Bare && block.name.is_some() && !first.contains([',', ';']);
    let mut nodes = tree::parse(&block.pieces, tabs_separate)?;
    if block.form == Form::Placed {
        // R has said that these lines are one list, however they look.
        nodes.iter_mut().for_each(|node| node.gap = tree::Gap::Blank);
    }
    shape::sheet(nodes, block.name.clone())
}

/// Joins the parts of each row.
fn matrix<'a>(blocks: &[Block<'a>]) -> Result<Sheet<'a>> {
    let mut rows: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for block in blocks {
        if let Form::Row(row) = block.form {
            for node in tree::parse(&block.pieces, false)? {
                rows.entry(row).or_default().push(node.into_field()?);
            }
        }
    }
    Sheet::of_rows(rows.into_values().collect())
}

/// Makes each list a column. In a table that was cut into strips, lists of one name go on from each
/// other.
fn side_by_side(mut sheets: Vec<Sheet>, has_strips: bool) -> Result<Sheet> {
    if sheets.len() == 1 {
        return Ok(sheets.remove(0));
    }
    if sheets.iter().any(|sheet| sheet.columns.len() > 1) {
        let problem = format!(
            "a second set of data follows that of line {}; keep one",
            sheets[0].lines().start()
        );
        return Err(at_line(*sheets[1].lines().start(), problem));
    }
    let mut joined = Sheet { names: Vec::new(), columns: Vec::new() };
    for Sheet { mut names, mut columns } in sheets {
        let (name, column) = (names.pop(), columns.pop().unwrap_or_default());
        // A session shows a list twice: as it was typed, and as the answer.
        let is_echo = |known: &Vec<_>| !has_strips && *known == column;
        match joined.names.iter().position(|known| has_strips && Some(known) == name.as_ref()) {
            Some(place) => joined.columns[place].extend(column),
            None if joined.columns.last().is_some_and(is_echo)
                && !is_plain_name(name.as_deref()) => {}
            None => {
                joined.names.push(name.unwrap_or_else(|| (joined.columns.len() + 1).to_string()));
                joined.columns.push(column);
            }
        }
    }
    Ok(joined)
}

/// A name that someone chose, unlike `Out[3]` or `%1`.
fn is_plain_name(name: Option<&str>) -> bool {
    name.is_some_and(|name| !name.contains(|c: char| c.is_ascii_digit()))
}
