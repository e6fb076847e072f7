//! The tables of an HTML page, with the text that a browser would show in their cells.

use super::{Grid, LineCounter, WIDEST_SPAN};
use crate::Result;
use crate::input::fault::unknown_markup;
use crate::input::number::is_number;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// Elements whose text is not shown, is struck out, or only annotates other text.
const UNSEEN: &str = "annotation annotation-xml del mjx-math mphantom rt s script strike style \
                      template title";
/// Elements that only style their text, so that a number may run across their edges.
const STYLES: &str = "b em i strong u";
/// Elements that hold a number without changing it.
const HOLDERS: &str = "a abbr bdi big center code data div font ins mark math mi mjx-assistive-mml \
                       mjx-container mn mo mpadded mrow mstyle mtext nobr o:p p semantics small \
                       span tt";
const WITHOUT_END: &str = "area base br col embed hr img input link meta source track wbr";
/// Browsers nest no deeper.
const DEEPEST: usize = 512;

/// A table that is being read. The page around all tables is one too, since a paste may lack tags.
#[derive(Default)]
struct Table {
    grid: Grid,
    is_unseen: bool,
    is_in_hidden_rows: bool,
    is_in_struck_row: bool,
    /// The open elements, from the cell inward, and whether each is unseen.
    elements: Vec<(String, bool)>,
    cell: Option<Cell>,
    /// For each column, the first row that no cell from above covers.
    free_from: Vec<usize>,
}

#[derive(Default)]
struct Cell {
    text: String,
    column: usize,
    /// A tag that has come since the last text, and that may set the next text apart.
    edge: Option<String>,
    /// A tag that may change what a number means.
    doubt: Option<String>,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?).to_lowercase())
}

fn has_style(tag: &StartTag<usize>, setting: &str) -> bool {
    attribute(tag, "style").is_some_and(|style| style.replace(' ', "").contains(setting))
}

/// Whether an element takes no room at all.
fn is_hidden(tag: &StartTag<usize>) -> bool {
    attribute(tag, "hidden").is_some() || has_style(tag, "display:none")
}

fn is_unseen(tag: &StartTag<usize>, name: &str) -> bool {
    // KaTeX writes each formula twice, and its MathML is the plainer one.
    is_among(UNSEEN, name)
        || is_hidden(tag)
        || attribute(tag, "class").is_some_and(|class| class == "katex-html")
        || has_style(tag, "visibility:hidden")
        || has_style(tag, "line-through")
}

pub(super) fn tables(text: &str) -> Option<Result<Vec<Grid>>> {
    let lower = text.contains('<').then(|| text.to_ascii_lowercase())?;
    (lower.contains("<td") || lower.contains("<table")).then(|| read(text))
}

fn read(text: &str) -> Result<Vec<Grid>> {
    let mut lines = LineCounter::new(text);
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut table = Table::default();
    let mut outer: Vec<Table> = Vec::new();
    let mut finished = Vec::new();
    let flat = text.replace(['\n', '\r', '\t'], " ");
    for token in Tokenizer::new_with_emitter(&flat, emitter).flatten() {
        match token {
            Token::StartTag(tag) if *tag.name == b"table" && outer.len() < DEEPEST => {
                let is_unseen = table.is_in_unseen() || is_unseen(&tag, "table");
                outer.push(std::mem::replace(&mut table, Table { is_unseen, ..Table::default() }));
            }
            Token::EndTag(tag)
                if *tag.name == b"table"
                    && let Some(around) = outer.pop() =>
            {
                finished.extend(std::mem::replace(&mut table, around).finish()?);
            }
            Token::StartTag(tag) => table.start(&tag, lines.line_at(tag.span.start))?,
            Token::EndTag(tag) => table.end(&String::from_utf8_lossy(&tag.name))?,
            Token::String(text) => table.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    for table in outer.into_iter().chain([table]) {
        finished.extend(table.finish()?);
    }
    Ok(finished)
}

impl Table {
    fn is_in_unseen(&self) -> bool {
        self.is_unseen
            || self.is_in_struck_row
            || self.elements.last().is_some_and(|element| element.1)
    }

    fn start(&mut self, tag: &StartTag<usize>, line: usize) -> Result<()> {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if is_among("td th tr thead tbody tfoot", &name) {
            self.end_cell()?;
        }
        let is_unseen = self.is_in_unseen() || is_unseen(tag, &name);
        match (&name[..], &mut self.cell) {
            ("thead" | "tbody" | "tfoot", _) => self.is_in_hidden_rows = is_hidden(tag),
            ("tr", _) => {
                self.grid.start_row(line);
                self.is_in_struck_row = has_style(tag, "line-through");
                let is_hidden = self.is_in_hidden_rows || is_hidden(tag);
                self.grid.hidden_lines.extend(is_hidden.then_some(line));
                return Ok(());
            }
            // A cell that is struck out keeps its place, or the next would move into its column.
            ("td" | "th", _) if !is_hidden(tag) => self.start_cell(tag, line),
            _ if is_unseen => {}
            (_, None) => {}
            ("br", Some(cell)) => cell.text.push('\n'),
            // Otherwise 10² would read as 102.
            ("sup", Some(cell)) => cell.text.push('^'),
            ("sub", Some(cell)) => cell.text.push('_'),
            (name, Some(_)) if is_among(STYLES, name) => {}
            (name, Some(cell)) if is_among(HOLDERS, name) => cell.edge = Some(name.into()),
            (name, Some(cell)) => cell.doubt = Some(name.into()),
        }
        if !tag.self_closing && !is_among(WITHOUT_END, &name) && self.elements.len() < DEEPEST {
            self.elements.push((name, is_unseen));
        }
        Ok(())
    }

    fn end(&mut self, name: &str) -> Result<()> {
        if is_among("td th tr", name) {
            return self.end_cell();
        }
        if let Some(depth) = self.elements.iter().rposition(|element| element.0 == name) {
            self.elements.truncate(depth);
        }
        if let Some(cell) = self.cell.as_mut().filter(|_| !is_among(STYLES, name)) {
            cell.edge = Some(name.into());
            // The first part of a subscript is what it stands on.
            let is_base = self.elements.last().is_some_and(|parent| parent.0 == "msub");
            cell.text.extend((is_base && !cell.text.contains('_')).then_some('_'));
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        let is_seen = !self.is_in_unseen();
        let Some(cell) = self.cell.as_mut().filter(|_| is_seen) else { return };
        let is_in_math = self.elements.iter().any(|element| element.0 == "math");
        let text = if is_in_math { text.trim() } else { text };
        if cell.text.ends_with(char::is_numeric) && text.starts_with(char::is_numeric) {
            cell.doubt = cell.doubt.take().or(cell.edge.take());
        }
        cell.edge.take_if(|_| !text.is_empty());
        cell.text += text;
    }

    fn start_cell(&mut self, tag: &StartTag<usize>, line: usize) {
        if self.grid.rows.is_empty() {
            self.grid.start_row(line);
        }
        let row = self.grid.rows.len() - 1;
        let mut column = self.grid.rows[row].cells.len();
        while self.free_from.get(column).is_some_and(|&free| free > row) {
            column += 1;
        }
        let span = |name| attribute(tag, name).and_then(|it| it.trim().parse::<u16>().ok());
        let rows = row..row + usize::from(span("rowspan").unwrap_or(1).max(1));
        let columns = column..column + span("colspan").map_or(1, usize::from).clamp(1, WIDEST_SPAN);
        self.free_from.resize(self.free_from.len().max(columns.end), 0);
        self.free_from[columns.clone()].fill(rows.end);
        if rows.len() > 1 || columns.len() > 1 {
            self.grid.spans.push([rows, columns]);
        }
        self.cell = Some(Cell { column, ..Cell::default() });
    }

    fn end_cell(&mut self) -> Result<()> {
        self.elements.clear();
        let Some(Cell { text, column, doubt, .. }) = self.cell.take() else { return Ok(()) };
        let text = match doubt {
            Some(name) if is_number(&text) => unknown_markup(&format!("<{name}>")),
            _ => text.trim().into(),
        };
        self.grid.set(self.grid.rows.len() - 1, column, text)
    }

    fn finish(mut self) -> Result<Option<Grid>> {
        self.end_cell()?;
        Ok((!self.is_unseen).then_some(self.grid))
    }
}

/// Text with its character references resolved.
pub(super) fn decoded(text: &str) -> String {
    let piece = |token| match token {
        Token::String(text) => String::from_utf8_lossy(&text).into_owned(),
        _ => String::new(),
    };
    Tokenizer::new(&text.replace('<', "&lt;")).flatten().map(piece).collect()
}
