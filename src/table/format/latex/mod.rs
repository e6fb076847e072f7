//! booktabs tables. `sheet` arranges the cells, `fit` gives them their room, and `tabular` writes
//! them.

mod cell;
mod fit;
mod sheet;
mod tabular;

use super::Writer;
use crate::error::{excerpt, invalid};
use crate::table::look::Look;
use crate::table::tabular::BATCH;
use crate::table::{Cell, Table, Tabular, Values};
use crate::text::latex::{AMSMATH, AMSSYMB, FONTENC, Needs};
use crate::text::length::POINTS_PER_MM;
use crate::text::provenance;
use crate::{Error, Result, budget};
use fit::{Block, Widths};
use sheet::Sheet;

/// The width of the text and the lines on a page in LaTeX's `article`.
const PAGE_WIDTH: f64 = 343.0;
const PAGE_LINES: usize = 45;
/// The lines that a block's rules take, and a caption.
const EXTRA_LINES: usize = 2;
/// The largest usual type, 12 pt, as a multiple of the one that is measured.
const LARGEST_TYPE: f64 = 1.2;
/// TeX cannot measure a box of 16,384 points.
const WIDEST_BOX: f64 = 13_000.0;
const MOST_COLUMNS: usize = 250;
/// So many characters of a float are rounding noise more often than not.
const NOISY_FLOAT: usize = 15;

#[derive(Default)]
pub(super) struct Latex {
    needs: Needs,
    remarks: Vec<String>,
    /// The block that later batches go on with.
    last: Option<Block>,
    /// The rows of the first batch, until they are asked for.
    first_rows: Option<String>,
    foot: String,
}

/// A table that is turned or folded must be seen whole before its first line is written.
pub(super) fn needs_all_rows(table: &Table) -> bool {
    table.look.transposed || table.look.width.is_some()
}

pub(super) fn admit(table: &Table) -> Result<()> {
    const MOST_CELLS: usize = 1_000_000;
    const BYTES_PER_CELL: u128 = 128;
    const BYTES_PER_TURNED_ROW: u128 = 512;
    let columns = if table.look.transposed { table.row_count() } else { table.columns.len() };
    if table.look.width.is_none() && columns > MOST_COLUMNS {
        return Err(Error::TooLarge(format!(
            "a LaTeX table can be at most {MOST_COLUMNS} cells wide, unless it is given a width \
             to wrap to"
        )));
    }
    if needs_all_rows(table) && table.row_count() * table.columns.len() > MOST_CELLS {
        return Err(Error::TooLarge(format!(
            "a LaTeX table that is turned or wrapped has at most {MOST_CELLS} cells"
        )));
    }
    if !needs_all_rows(table) {
        return Ok(());
    }
    let turning = if table.look.transposed { BYTES_PER_TURNED_ROW } else { 0 };
    let row_bytes = turning + BYTES_PER_CELL * table.columns.len() as u128;
    budget::admit("this LaTeX table", "a row count of", table.row_count(), |rows| rows * row_bytes)
}

fn check_label(label: &str) -> Result<()> {
    if label.contains(|c: char| !c.is_alphanumeric() && !":-_./+ ".contains(c)) {
        return Err(invalid!(
            "the label `{}` may hold only letters, digits and :-_./+",
            excerpt(label)
        ));
    }
    Ok(())
}

fn millimetres(points: f64) -> f64 {
    (points / POINTS_PER_MM).round()
}

fn line_count(sheet: &Sheet, blocks: &[Block]) -> usize {
    EXTRA_LINES
        + blocks
            .iter()
            .map(|block| EXTRA_LINES + block.lines(sheet).iter().sum::<usize>())
            .sum::<usize>()
}

impl Latex {
    fn fit(&mut self, sheet: &Sheet, look: &Look) -> Result<Vec<Block>> {
        let widths = Widths::new(sheet, 1.0);
        if let Some(room) = look.width {
            let too_narrow = || {
                let head = excerpt(&sheet.columns[widths.most_stubborn()].entries[0].plain());
                invalid!(
                    "column `{head}` does not fit in {} mm beside the first",
                    millimetres(room)
                )
            };
            return widths.blocks(sheet, room).ok_or_else(too_narrow);
        }
        if let Some(block) = widths.one_block(PAGE_WIDTH) {
            return Ok(vec![block]);
        }
        let block = widths.unwrapped();
        if block.width() > WIDEST_BOX {
            return Err(Error::TooLarge(
                "this table is wider than TeX can measure; give it a width to wrap to".into(),
            ));
        }
        let width = millimetres(block.width());
        self.remarks.push(format!(
            "the table is about {width} mm wide; give it a width, and it wraps to that"
        ));
        Ok(vec![block])
    }

    /// Whether the table breaks across pages.
    fn is_long(&mut self, sheet: &Sheet, blocks: &[Block], look: &Look) -> Result<bool> {
        if look.is_across_columns && look.page_breaks == Some(true) {
            return Err(invalid!(
                "LaTeX cannot break a table across pages that floats across two columns"
            ));
        }
        let is_too_long = line_count(sheet, blocks) > PAGE_LINES;
        let is_long = look.page_breaks.unwrap_or(is_too_long && !look.is_across_columns);
        if is_too_long && !is_long {
            self.remarks.push("the table may be longer than a page, and does not break".into());
        }
        if blocks.iter().flat_map(|block| block.lines(sheet)).any(|lines| lines > PAGE_LINES) {
            self.remarks.push("a cell is longer than a page, which LaTeX cannot break".into());
        }
        Ok(is_long)
    }

    fn note_noisy_floats(&mut self, table: &Table) {
        for column in
            super::shown::columns(table).iter().filter(|column| column.style.numbers.is_none())
        {
            let Values::Float(floats) = column.values else { continue };
            let mut texts = floats.iter().flatten().map(|&float| Cell::Float(float).to_string());
            if let Some(long) = texts.find(|text| text.len() >= NOISY_FLOAT) {
                let name = excerpt(column.name);
                self.remarks.push(format!(
                    "column `{name}` prints {long}; a number format such as .3f shortens it"
                ));
            }
        }
    }

    /// What stands before a block's rows, and what after them.
    fn tabular(&mut self, sheet: &Sheet, block: &Block, look: &Look) -> Result<[String; 2]> {
        let (room, head) = (room(look), block.head(sheet, &mut self.needs)?);
        let begin = format!("\\begin{{tabular}}{{{}}}\n{head}", block.specification(sheet, &room));
        let end = "\\bottomrule\n\\end{tabular}";
        // Under larger type than was measured, a block that is nearly as wide as its room shrinks
        // to fit.
        if look.width.is_some_and(|width| block.width() * LARGEST_TYPE > width) {
            self.needs.add(["{graphicx}"]);
            let shrink =
                format!("\\resizebox{{\\ifdim\\width>{room} {room}\\else\\width\\fi}}{{!}}");
            return Ok([format!("\\noindent{shrink}{{%\n{begin}"), format!("{end}}}\n")]);
        }
        let start = if block.wraps() || look.width.is_some() { "\\noindent\n" } else { "" };
        Ok([format!("{start}{begin}"), format!("{end}\n")])
    }

    fn longtable(
        &mut self,
        sheet: &Sheet,
        block: &Block,
        look: &Look,
        caption: &str,
    ) -> Result<[String; 2]> {
        self.needs.add(["{longtable}"]);
        let (columns, head) =
            (block.specification(sheet, &room(look)), block.head(sheet, &mut self.needs)?);
        // A long table takes a number even if it has no caption.
        let (caption, renumber) = match caption {
            "" => (String::new(), "\\addtocounter{table}{-1}\n"),
            caption => (format!("{caption}\\\\\n"), ""),
        };
        Ok([
            format!(
                "\\begin{{longtable}}{{{columns}}}\n{caption}{head}\\endfirsthead\n\
                 {head}\\endhead\n\\bottomrule\n\\endfoot\n"
            ),
            format!("\\end{{longtable}}\n{renumber}"),
        ])
    }

    /// A label takes its number from a caption, so there is one even if it is empty.
    fn caption(&mut self, look: &Look) -> Result<String> {
        if look.caption.is_empty() && look.label.is_empty() {
            return Ok(String::new());
        }
        let label = if look.label.is_empty() {
            String::new()
        } else {
            format!("\\label{{{}}}\n", look.label)
        };
        Ok(format!("\\caption{{{}}}\n{label}", look.caption.latex(&mut self.needs)?))
    }
}

/// The width of a table that wraps, in TeX.
fn room(look: &Look) -> String {
    // Rounding down keeps a table within a line of just this width.
    look.width
        .map_or("\\linewidth".into(), |points| format!("{}bp", (points * 100.0).floor() / 100.0))
}

/// The start and the end of the float around a table.
fn float(look: &Look, caption: &str) -> [String; 2] {
    // LaTeX leaves no space below a caption.
    let caption =
        if caption.is_empty() { String::new() } else { format!("{caption}\\smallskip\n") };
    if look.is_across_columns {
        [format!("\\begin{{table*}}[tp]\n\\centering\n{caption}"), "\\end{table*}\n".into()]
    } else if caption.is_empty() {
        [String::new(), String::new()]
    } else {
        [format!("\\begin{{table}}[htbp]\n\\centering\n{caption}"), "\\end{table}\n".into()]
    }
}

impl Writer for Latex {
    fn head(&mut self, table: &Table) -> Result<String> {
        let look = &table.look;
        check_label(&look.label)?;
        admit(table)?;
        self.note_noisy_floats(table);
        self.needs.add(["{booktabs}"]);
        // The first lines must name all that later batches may need.
        let has_text = table.columns.iter().any(|column| matches!(column.1, Values::Text(_)));
        if has_text && table.row_count() >= BATCH && !needs_all_rows(table) {
            self.needs.add([AMSMATH, AMSSYMB, FONTENC]);
        }

        let sheet = Sheet::new(table)?;
        let mut blocks = self.fit(&sheet, look)?;
        let is_long = self.is_long(&sheet, &blocks, look)?;
        // A table that breaks cannot shrink, so it leaves room for larger type.
        if let Some(room) = look.width.filter(|_| is_long) {
            blocks = Widths::new(&sheet, LARGEST_TYPE).blocks(&sheet, room).unwrap_or(blocks);
        }

        let caption = self.caption(look)?;
        let [mut latex, end] = if is_long { Default::default() } else { float(look, &caption) };
        for (place, block) in blocks.iter().enumerate() {
            let [before, after] = match is_long {
                true => {
                    self.longtable(&sheet, block, look, if place == 0 { &caption } else { "" })?
                }
                false => self.tabular(&sheet, block, look)?,
            };
            let rows = block.body(&sheet, &mut self.needs)?;
            latex += &before;
            if place + 1 < blocks.len() {
                latex += &format!("{rows}{after}\\par\\medskip\n");
            } else {
                (self.first_rows, self.foot) = (Some(rows), after + &end);
            }
        }
        self.last = blocks.pop();
        Ok(format!("% {}\n{}{latex}", provenance::line(&table.source), self.needs.comment()))
    }

    fn rows(&mut self, batch: &Table) -> Result<String> {
        match (self.first_rows.take(), &self.last) {
            (None, Some(block)) => block.body(&Sheet::new(batch)?, &mut self.needs),
            (rows, _) => Ok(rows.unwrap_or_default()),
        }
    }

    fn foot(&mut self) -> String {
        self.remarks.extend(self.needs.remark());
        crate::text::remark::print(&self.remarks);
        std::mem::take(&mut self.foot)
    }
}
