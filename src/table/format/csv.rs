//! CSV that reads back with its types.
//!
//! Text is quoted when it would otherwise read as a number, a boolean or an empty cell. Text that a
//! spreadsheet would run as a formula gets an apostrophe in front, which reading takes off again.

use super::integers;
use crate::Result;
use crate::table::{Cell, Table, Tabular, Values};
use crate::text::digits::ascii_digits;
use itertools::Itertools;
use std::io::Write;

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Undoes the guard against formulas.
pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// Whether a cell with no quotes stands for text, and not for a number or a truth value.
pub(crate) fn reads_as_text(cell: &str) -> bool {
    let plain = ascii_digits(cell).to_ascii_lowercase();
    plain.parse::<f64>().is_err() && plain.parse::<bool>().is_err()
}

fn text_cell(text: &str) -> String {
    let guarded = if needs_guard(text) { format!("'{text}") } else { text.to_owned() };
    let is_plain = !text.is_empty()
        && text.trim() == text
        && !text.starts_with(['#', '\u{feff}'])
        && !text.starts_with("sep=")
        && !text.contains(|c: char| c.is_control() || ",;|\"".contains(c))
        && reads_as_text(text);
    if is_plain { guarded } else { format!("\"{}\"", guarded.replace('"', "\"\"")) }
}

/// While other threads encode one group of batches, this one makes the next and writes the last.
pub(super) fn write(
    out: &mut dyn Write,
    names: &[String],
    batches: impl Iterator<Item = Result<Table>>,
) -> Result<()> {
    const GROUP: usize = 8;
    writeln!(out, "{}", names.iter().map(|name| text_cell(name)).join(","))?;
    let mut batches = batches.fuse();
    let mut group: Vec<Table> = batches.by_ref().take(GROUP).try_collect()?;
    let (mut encoding, mut encoded) = (vec![Vec::new(); GROUP], vec![Vec::new(); GROUP]);
    let mut spent = Vec::new().into_iter();
    while !group.is_empty() || encoded.iter().any(|bytes| !bytes.is_empty()) {
        encoding.iter_mut().for_each(Vec::clear);
        let next = rayon::in_place_scope(|scope| {
            for (batch, bytes) in group.iter().zip(&mut encoding) {
                scope.spawn(|_| encode(batch, bytes));
            }
            encoded.iter().try_for_each(|bytes| out.write_all(bytes))?;
            let mut next = Vec::new();
            for _ in 0..GROUP {
                // The memory of one old batch serves the next. Freed all at once, it would go back
                // to the system, and getting it again takes longer than the encoding.
                drop(spent.next());
                next.extend(batches.next().transpose()?);
            }
            Ok::<_, crate::Error>(next)
        })?;
        spent = std::mem::replace(&mut group, next).into_iter();
        std::mem::swap(&mut encoding, &mut encoded);
    }
    Ok(())
}

fn encode(batch: &Table, bytes: &mut Vec<u8>) {
    let integers = batch
        .columns
        .iter()
        .map(|column| if let Values::Int(cells) = &column.1 { Some(&cells[..]) } else { None });
    if let Some(columns) = integers.collect::<Option<Vec<_>>>() {
        return integers::encode(&columns, batch.row_count(), bytes);
    }
    for row in 0..batch.row_count() {
        for (_, values) in &batch.columns {
            match values.cell(row) {
                Cell::Text(text) => bytes.extend(text_cell(text).as_bytes()),
                other => bytes.extend(other.to_string().as_bytes()),
            }
            bytes.push(b',');
        }
        bytes.pop();
        bytes.push(b'\n');
    }
}
