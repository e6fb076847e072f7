//! The output formats. Each writes a head, then batches of rows, then a foot.

mod bfile;
pub(super) mod csv;
mod html;
mod integers;
mod json;
mod latex;
mod markdown;
mod shown;
mod text;

pub(crate) use shown::default_head;

use super::tabular::BATCH;
use super::{Table, Tabular};
use crate::Result;
use crate::error::{invalid, named_variants};
use std::io::Write;
use std::path::Path;

/// A way to write a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns, for a terminal.
    Text,
    /// Comma-separated values, which [`Table::read_csv`] reads back equal.
    Csv,
    /// An array of row objects.
    Json,
    /// A pipe table.
    Markdown,
    /// A booktabs table.
    Latex,
    /// A `<table>` element.
    Html,
    /// The OEIS's lines of index and term. The table needs one column, or `n` and one other.
    Bfile,
}

named_variants!(Format, "format", {
    Text => "text",
    Csv => "csv",
    Json => "json",
    Markdown => "markdown",
    Latex => "latex",
    Html => "html",
    Bfile => "bfile",
});

impl Format {
    /// The format of `.txt`, `.csv`, `.json`, `.md`, `.tex`, `.html` or `.bfile`. A name like
    /// `b000201.txt` is a b-file too, and `-` or `/dev/stdout` takes text.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Format> {
        let path = path.as_ref();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_oeis_name =
            stem.strip_prefix('b').is_some_and(|id| id.len() == 6 && id.parse::<u32>().is_ok());
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "txt" if is_oeis_name => Ok(Format::Bfile),
            "txt" => Ok(Format::Text),
            "" if crate::file::is_stream(path) => Ok(Format::Text),
            "md" => Ok(Format::Markdown),
            "tex" => Ok(Format::Latex),
            "htm" => Ok(Format::Html),
            other => other.parse().map_err(|_| {
                invalid!(
                    "{} names no table format; end it in .txt, .csv, .json, .md, .tex, .html or \
                     .bfile",
                    path.display()
                )
            }),
        }
    }
}

trait Writer {
    /// Takes the first batch, for its names and settings.
    fn head(&mut self, table: &Table) -> Result<String>;

    fn rows(&mut self, batch: &Table) -> Result<String>;

    fn foot(&mut self) -> String {
        String::new()
    }
}

/// Writes batches of rows as one table, holding only a few of them at a time.
/// The first batch gives the caption and the other settings.
#[doc(hidden)]
pub fn write(
    out: &mut dyn Write,
    format: Format,
    batches: impl IntoIterator<Item = Result<Table>>,
) -> Result<()> {
    write_batches(out, format, &mut batches.into_iter())
}

fn write_batches(
    out: &mut dyn Write,
    format: Format,
    batches: &mut dyn Iterator<Item = Result<Table>>,
) -> Result<()> {
    let mut first = batches.next().transpose()?.unwrap_or_default();
    if first.columns.is_empty() {
        return Err(invalid!("a table with no columns cannot be written"));
    }
    if format == Format::Latex && latex::needs_all_rows(&first) {
        for batch in &mut *batches {
            first.append(batch?)?;
            latex::admit(&first)?;
        }
    }
    // The first batch decides the widths of the columns, so short batches are joined.
    while matches!(format, Format::Text | Format::Latex)
        && first.row_count() < BATCH
        && let Some(batch) = batches.next()
    {
        first.append(batch?)?;
    }
    let names: Vec<String> = first.names().into_iter().map(String::from).collect();
    let look = first.look.clone();
    let others = batches.inspect(|_| crate::budget::checkpoint()).map(|batch| match batch {
        Ok(batch) if batch.names() != names => {
            Err(invalid!("all batches of a table need the same columns"))
        }
        batch => Ok(Table { look: look.clone(), ..batch? }),
    });
    let mut writer: Box<dyn Writer> = match format {
        Format::Csv => return csv::write(out, &names, [Ok(first)].into_iter().chain(others)),
        Format::Text => Box::new(text::Text::default()),
        Format::Json => Box::new(json::Json::default()),
        Format::Markdown => Box::new(markdown::Markdown),
        Format::Latex => Box::new(latex::Latex::default()),
        Format::Html => Box::new(html::Html),
        Format::Bfile => Box::new(bfile::Bfile::default()),
    };
    out.write_all(writer.head(&first)?.as_bytes())?;
    for batch in [Ok(first)].into_iter().chain(others) {
        out.write_all(writer.rows(&batch?)?.as_bytes())?;
    }
    Ok(out.write_all(writer.foot().as_bytes())?)
}
