use super::{Writer, lines};
use crate::error::{excerpt, invalid};
use crate::table::{Cell, Table, Tabular};
use crate::{Error, Result, escape};
use itertools::Itertools;

#[derive(Default)]
pub(super) struct Latex {
    floats: bool,
}

pub(super) fn admit_width(columns: usize) -> Result<()> {
    const MOST_COLUMNS: usize = 250;
    match columns {
        ..=MOST_COLUMNS => Ok(()),
        _ => Err(Error::TooLarge(format!("a LaTeX table can be at most {MOST_COLUMNS} cells wide"))),
    }
}

fn heading(name: &str) -> String {
    match name {
        "y\\x" => "$y \\backslash x$".into(),
        _ if name.len() == 1 && name.chars().all(|c| c.is_ascii_alphabetic()) => format!("${name}$"),
        _ => escape::latex(name),
    }
}

fn entry(cell: Cell) -> String {
    match (cell, cell.to_string()) {
        (Cell::Text(text), _) => escape::latex(text),
        (_, number) => number.replace('-', "$-$"),
    }
}

fn line(mut cells: impl Iterator<Item = String>) -> String {
    format!("{} \\\\\n", cells.join(" & "))
}

fn column_as_line(table: &Table, column: usize) -> String {
    let (name, values) = &table.columns[column];
    line([heading(name)].into_iter().chain((0..values.len()).map(|row| entry(values.cell(row)))))
}

impl Writer for Latex {
    fn head(&mut self, table: &Table) -> Result<String> {
        if table.label.contains(|c: char| !c.is_alphanumeric() && !":-_./+ ".contains(c)) {
            return Err(invalid!(
                "the label `{}` may hold only letters, digits and :-_./+",
                excerpt(&table.label)
            ));
        }
        let mut head =
            format!("% {}\n% Needs \\usepackage{{booktabs}}.\n", crate::provenance::line(&table.source));
        self.floats = !table.caption.is_empty() || !table.label.is_empty();
        if self.floats {
            // A label takes its number from a caption, so there is one even if it is empty.
            head += &format!("\\begin{{table}}[htbp]\n\\centering\n\\caption{{{}}}\n", table.caption.latex());
        }
        if !table.label.is_empty() {
            head += &format!("\\label{{{}}}\n", table.label);
        }
        let (sides, first_line): (String, String) = if table.transposed {
            admit_width(table.row_count())?;
            (format!("l{}", "r".repeat(table.row_count())), column_as_line(table, 0))
        } else {
            admit_width(table.columns.len())?;
            let sides = table.columns.iter().map(|column| if column.1.is_numeric() { 'r' } else { 'l' });
            (sides.collect(), line(table.names().into_iter().map(heading)))
        };
        Ok(format!("{head}\\begin{{tabular}}{{{sides}}}\n\\toprule\n{first_line}\\midrule\n"))
    }

    fn rows(&mut self, batch: &Table) -> Result<String> {
        if batch.transposed {
            return Ok((1..batch.columns.len()).map(|column| column_as_line(batch, column)).collect());
        }
        lines(batch, |row| line(batch.row(row).map(entry)))
    }

    fn foot(&mut self) -> String {
        format!("\\bottomrule\n\\end{{tabular}}\n{}", if self.floats { "\\end{table}\n" } else { "" })
    }
}
