use super::{Writer, lines};
use crate::table::Table;
use crate::{Result, escape};

pub(super) struct Html;

fn line(table: &Table, tag: &str, cells: impl Iterator<Item = String>) -> String {
    let cells = cells.zip(&table.columns).map(|(cell, (_, values))| {
        let side = if values.is_numeric() { "right" } else { "left" };
        format!("<{tag} style=\"text-align:{side}\">{}</{tag}>", text(&cell))
    });
    format!("<tr>{}</tr>\n", String::from_iter(cells))
}

/// ASCII alone, so that a browser needs no charset. Jupyter sets mathematics between dollar signs
/// or backslashed brackets within one element, so each of those gets an element of its own.
fn text(content: &str) -> String {
    let encoded = |c: char| match c {
        '$' | '\\' => format!("<span>{c}</span>"),
        c if c.is_ascii() => c.into(),
        c => format!("&#{};", u32::from(c)),
    };
    escape::html(content).chars().map(encoded).collect()
}

impl Writer for Html {
    fn head(&mut self, table: &Table) -> Result<String> {
        let caption = if table.caption.is_empty() {
            String::new()
        } else {
            format!("<caption>{}</caption>\n", text(&table.caption.plain()))
        };
        let names = line(table, "th", table.names().into_iter().map(String::from));
        Ok(format!("<table>\n{caption}<thead>\n{names}</thead>\n<tbody>\n"))
    }

    fn rows(&mut self, batch: &Table) -> Result<String> {
        lines(batch, |row| line(batch, "td", batch.row(row).map(|cell| cell.to_string())))
    }

    fn foot(&mut self) -> String {
        "</tbody>\n</table>\n".into()
    }
}
