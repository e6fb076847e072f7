//! The sheets of an Excel workbook, which is a zip archive of XML files.
//!
//! calamine would not tell of hidden rows, of struck or raised parts of a cell, or of formulas that
//! were never calculated.

mod cell;

use super::Grid;
use crate::budget::admit;
use crate::error::{excerpt, invalid};
use crate::input::source::read_text;
use crate::{Error, Result};
use cell::Book;
use flate2::bufread::DeflateDecoder;
use itertools::Itertools;
use rawzip::{CompressionMethod, ZipArchive, ZipSliceArchive};
use roxmltree::{Document, Node};
use std::path::Path;

/// The size of a sheet in Excel.
const MOST_ROWS: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;
/// The memory that the tree of an XML file and its cells take, for each of its bytes.
const BYTES_PER_BYTE: u128 = 24;

struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    name: &'a Path,
}

struct Tab {
    title: String,
    path: String,
    is_hidden: bool,
}

/// The `wanted` sheet, or else the first visible one in which some cell `is_data`. `None` if the
/// bytes are no workbook.
pub(in crate::input) fn read(
    bytes: &[u8],
    name: &Path,
    wanted: Option<&str>,
    is_data: fn(&str) -> bool,
) -> Result<Option<Grid>> {
    let Ok(zip) = ZipArchive::from_slice(bytes) else { return Ok(None) };
    let archive = Archive { zip, name };
    let Some(workbook) = archive.part("xl/workbook.xml")? else { return Ok(None) };
    let workbook = archive.parse(&workbook)?;
    let tabs =
        archive.with("xl/_rels/workbook.xml.rels", |links| Ok(tabs(workbook.root(), links)))?;
    let book = Book {
        strings: archive.with("xl/sharedStrings.xml", |all| Ok(cell::strings(all)))?,
        styles: archive.with("xl/styles.xml", |all| Ok(cell::styles(all)))?,
        is_uncalculated: elements(workbook.root(), "calcPr").any(|it| is_set(it, "fullCalcOnLoad")),
    };
    let listed = tabs.iter().map(Tab::label).join(", ");
    let sheet = |tab: &Tab| {
        let mut grid = archive.with(&tab.path, |sheet| grid(sheet, &book))?;
        let others =
            if tabs.len() > 1 { format!("; --sheet chooses among {listed}") } else { ".".into() };
        grid.notes.insert(0, format!("The sheet is {}{others}", tab.label()));
        Ok::<_, Error>(grid)
    };
    if let Some(wanted) = wanted {
        let by_name = tabs.iter().find(|tab| tab.title.to_lowercase() == wanted.to_lowercase());
        let tab = by_name.or_else(|| tabs.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        let missing =
            || invalid!("there is no sheet `{}`; the sheets are {listed}", excerpt(wanted));
        return sheet(tab.ok_or_else(missing)?).map(Some);
    }
    let mut first_with_text = None;
    for tab in tabs.iter().filter(|tab| !tab.is_hidden) {
        let grid = sheet(tab)?;
        if grid.rows.iter().flat_map(|row| &row.cells).any(|cell| is_data(cell)) {
            return Ok(Some(grid));
        }
        first_with_text = first_with_text.or((!grid.rows.is_empty()).then_some(grid));
    }
    let empty = || invalid!("no visible sheet holds data; --sheet chooses among {listed}");
    first_with_text.ok_or_else(empty).map(Some)
}

impl Tab {
    fn label(&self) -> String {
        format!("`{}`{}", excerpt(&self.title), if self.is_hidden { " (hidden)" } else { "" })
    }
}

impl Archive<'_> {
    /// The text of one file of the archive, if it is there.
    fn part(&self, path: &str) -> Result<Option<String>> {
        let mut entries = self.zip.entries();
        while let Some(entry) = entries.next_entry().map_err(|cause| self.damaged(cause))? {
            // Some programs for Windows write the path with backslashes.
            let found = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/");
            if !found.eq_ignore_ascii_case(path) {
                continue;
            }
            let file =
                self.zip.get_entry(entry.wayfinder()).map_err(|cause| self.damaged(cause))?;
            let xml = if entry.compression_method() == CompressionMethod::STORE {
                read_text(file.verifying_reader(file.data()), self.name)?
            } else {
                read_text(file.verifying_reader(DeflateDecoder::new(file.data())), self.name)?
            };
            admit("this workbook", "a size in bytes of", xml.len(), |bytes| {
                bytes * BYTES_PER_BYTE
            })?;
            return Ok(Some(xml));
        }
        Ok(None)
    }

    fn parse<'x>(&self, xml: &'x str) -> Result<Document<'x>> {
        Document::parse(xml).map_err(|cause| self.damaged(cause))
    }

    /// What `read` makes of a file's tree, or nothing if there is no such file.
    fn with<T: Default>(&self, path: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
        self.part(path)?.map_or(Ok(T::default()), |xml| read(self.parse(&xml)?.root()))
    }

    fn damaged(&self, cause: impl ToString) -> Error {
        invalid!("{} is a damaged workbook: {}", self.name.display(), excerpt(&cause.to_string()))
    }
}

fn elements<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.descendants().filter(move |node| node.tag_name().name() == name)
}

fn is_set(node: Node, flag: &str) -> bool {
    matches!(node.attribute(flag), Some("1" | "true"))
}

fn tabs(workbook: Node, links: Node) -> Vec<Tab> {
    let tab = |sheet: Node| {
        let id = sheet.attributes().find(|attribute| attribute.name() == "id")?.value();
        let link = elements(links, "Relationship").find(|link| link.attribute("Id") == Some(id))?;
        let target = link.attribute("Target")?;
        Some(Tab {
            title: sheet.attribute("name")?.into(),
            path: target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from),
            is_hidden: sheet.attribute("state").is_some_and(|state| state != "visible"),
        })
    };
    elements(workbook, "sheet").filter_map(tab).collect()
}

/// Empty rows and cells are left out of the file, so each one says where it stands.
fn grid(sheet: Node, book: &Book) -> Result<Grid> {
    let mut grid = Grid::default();
    let mut line = 0;
    for row in elements(sheet, "row") {
        let number = row.attribute("r").and_then(|number| number.parse().ok());
        line = number.unwrap_or(line + 1).clamp(1, MOST_ROWS);
        let mut next = 0;
        for cell in elements(row, "c") {
            let column = cell.attribute("r").and_then(place).map_or(next, |[_, column]| column);
            next = column + 1;
            let content = book.content(cell);
            if !content.is_empty() {
                admit("this sheet", "a count of", line, |rows| rows * 160)?;
                (grid.rows.len()..line).for_each(|row| grid.start_row(row + 1));
                grid.set(line - 1, column, content)?;
            }
        }
        grid.hidden_lines
            .extend((is_set(row, "hidden") && grid.rows.len() >= line).then_some(line));
    }
    let span = |merged: Node| {
        let (first, last) = merged.attribute("ref")?.split_once(':')?;
        let ([top, left], [bottom, right]) = (place(first)?, place(last)?);
        Some([top..bottom + 1, left..right + 1])
    };
    grid.spans = elements(sheet, "mergeCell").filter_map(span).collect();
    let mut grid = grid.finish()?;
    let first = grid.rows.iter().position(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    grid.rows.drain(..first.unwrap_or(0));
    Ok(grid)
}

/// The row and the column of a reference like `AB7`, from 0.
fn place(reference: &str) -> Option<[usize; 2]> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| !c.is_ascii_uppercase())?);
    let column = letters.bytes().take(3).fold(0, |sum, it| 26 * sum + usize::from(it - b'A' + 1));
    let row = digits.parse::<usize>().ok()?.min(MOST_ROWS);
    Some([row.checked_sub(1)?, column.min(MOST_COLUMNS).checked_sub(1)?])
}
