use super::{Writer, lines};
use crate::table::Table;
use crate::{Result, escape};
use itertools::Itertools;

pub(super) struct Markdown;

fn line(mut cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.join(" | "))
}

impl Writer for Markdown {
    fn head(&mut self, table: &Table) -> Result<String> {
        let rules =
            table.columns.iter().map(|column| if column.1.is_numeric() { "--:" } else { ":--" }.into());
        Ok(line(table.names().into_iter().map(escape::markdown)) + &line(rules))
    }

    fn rows(&mut self, batch: &Table) -> Result<String> {
        lines(batch, |row| line(batch.row(row).map(|cell| escape::markdown(&cell.to_string()))))
    }
}
