//! The options and the writing that all commands with a table share.

use crate::Failure;
use crate::table_look::TableLook;
use mexlab::prelude::*;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// text, csv, json, markdown, latex, html or bfile [default: by the file's extension, else
    /// text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file in place of standard output, which - names
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    look: TableLook,
}

/// [`Output`] for commands in which `--column` means nothing else.
#[derive(clap::Args)]
pub struct TableOutput {
    #[command(flatten)]
    output: Output,
    /// The column of a b-file; in other formats, the only column beside n
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    column: Option<String>,
}

pub fn write_to(
    file: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> mexlab::Result<()>,
) -> mexlab::Result<()> {
    if let Some(file) = file {
        return mexlab::file::write(file, fill);
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// Prints a result line. Unlike `println!`, it does not panic on a closed pipe.
pub fn say(line: &str) -> Result<(), Failure> {
    Ok(write_to(None, |out| Ok(writeln!(out, "{line}")?))?)
}

/// A remark for the user that is no part of the result.
pub fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

pub fn remark_on(remarks: Vec<String>) {
    for remark in remarks {
        note(&format!("note: {}", remark.replace(char::is_control, " ")));
    }
}

impl Output {
    pub fn file(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Also refuses options that this format would ignore. Call it before a long computation.
    pub fn format(&self) -> Result<Format, Failure> {
        let format = match (self.format, &self.out) {
            (Some(format), _) => format,
            (None, Some(file)) => Format::of_path(file)?,
            (None, None) => Format::Text,
        };
        self.look.check(format)?;
        Ok(format)
    }

    pub fn write(
        &self,
        batches: impl IntoIterator<Item = mexlab::Result<Table>>,
    ) -> Result<(), Failure> {
        let format = self.format()?;
        let batches = self.look.apply(batches.into_iter())?;
        Ok(write_to(self.out.as_deref(), |out| mexlab::table::write(out, format, batches))?)
    }

    /// Whether a result that has a report is written as that, and not as a table.
    pub fn takes_report(&self) -> Result<bool, Failure> {
        Ok(self.format()? == Format::Text && !self.look.shapes_table())
    }

    pub fn write_text(&self, text: &str) -> Result<(), Failure> {
        Ok(write_to(self.out.as_deref(), |out| Ok(writeln!(out, "{text}")?))?)
    }
}

impl TableOutput {
    pub fn file(&self) -> Option<&Path> {
        self.output.file()
    }

    pub fn format(&self) -> Result<Format, Failure> {
        self.output.format()
    }

    pub fn write(
        &self,
        batches: impl IntoIterator<Item = mexlab::Result<Table>>,
    ) -> Result<(), Failure> {
        let narrowed = |table: Table| {
            let Some(column) = self.column.as_deref() else { return Ok(table) };
            let keys = ["rules", "n"]
                .into_iter()
                .filter(|&key| !key.eq_ignore_ascii_case(column) && table.names().contains(&key));
            table.select(&Vec::from_iter(keys.chain([column])))
        };
        self.output.write(batches.into_iter().map(|batch| narrowed(batch?)))
    }

    /// Writes a report if the format is text and no column is chosen, and otherwise the table.
    pub fn write_report(&self, result: &(impl Tabular + std::fmt::Display)) -> Result<(), Failure> {
        if self.output.takes_report()? && self.column.is_none() {
            self.output.write_text(&result.to_string())
        } else {
            self.write(result.batches())
        }
    }

    /// For a result that does not know its own rules and range.
    pub fn write_from(&self, result: &impl Tabular, source: String) -> Result<(), Failure> {
        self.write(result.batches().map(|batch| Ok(batch?.source(&source))))
    }
}
