use super::{Writer, lines};
use crate::Result;
use crate::escape::one_line;
use crate::table::Table;
use itertools::Itertools;

/// Columns only ever widen, since the later batches are not known yet.
#[derive(Default)]
pub(super) struct Text {
    widths: Vec<usize>,
}

impl Text {
    fn widen(&mut self, table: &Table) {
        self.widths.resize(table.columns.len(), 0);
        for (width, (name, values)) in self.widths.iter_mut().zip(&table.columns) {
            let cells = (0..values.len()).map(|row| values.cell(row).to_string().chars().count());
            *width = cells.chain([*width, name.chars().count()]).max().unwrap_or(0);
        }
    }

    fn line(&self, table: &Table, cells: impl Iterator<Item = String>) -> String {
        let padded = cells.zip(&self.widths).zip(&table.columns).map(|((cell, width), (_, values))| {
            let (cell, padding) = (one_line(&cell), " ".repeat(width - cell.chars().count()));
            if values.is_numeric() { padding + &cell } else { cell + &padding }
        });
        format!("{}\n", { padded }.join("  ").trim_end())
    }
}

impl Writer for Text {
    fn head(&mut self, table: &Table) -> Result<String> {
        self.widen(table);
        Ok(self.line(table, table.names().into_iter().map(String::from)))
    }

    fn rows(&mut self, batch: &Table) -> Result<String> {
        self.widen(batch);
        lines(batch, |row| self.line(batch, batch.row(row).map(|cell| cell.to_string())))
    }
}
