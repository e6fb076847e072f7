//! What a cell of a workbook shows.

use super::elements;
use crate::input::fault::MARK;
use itertools::Itertools;
use roxmltree::Node;
use std::collections::HashMap;

/// A spreadsheet keeps and shows only so many digits of a number.
const EXACT_DIGITS: usize = 15;

/// What all sheets share.
pub(super) struct Book {
    pub strings: Vec<String>,
    pub styles: Vec<Style>,
    /// Programs that cannot calculate ask Excel to, and store 0 for each formula meanwhile.
    pub is_uncalculated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    Date,
    /// Struck out, or in a format that shows nothing.
    Unseen,
}

fn number(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse().ok()
}

fn is_struck(font: Node) -> bool {
    elements(font, "strike").any(|strike| !matches!(strike.attribute("val"), Some("0" | "false")))
}

pub(super) fn strings(all: Node) -> Vec<String> {
    elements(all, "si").map(text_of).collect()
}

/// A text may have runs, each with a font of its own, and beside them its pronunciation.
fn text_of(string: Node) -> String {
    let mut text = String::new();
    for run in string.children().filter(|run| !run.has_tag_name("rPh") && !is_struck(*run)) {
        match elements(run, "vertAlign").next().and_then(|shift| shift.attribute("val")) {
            Some("superscript") => text.push('^'),
            Some("subscript") => text.push('_'),
            _ => {}
        }
        text.extend(elements(run, "t").filter_map(|part| part.text()));
    }
    text
}

pub(super) fn styles(all: Node) -> Vec<Style> {
    let list = |name| elements(all, name).flat_map(|list| list.children()).filter(Node::is_element);
    let struck_fonts = list("fonts").map(is_struck).collect_vec();
    let codes: HashMap<_, _> =
        list("numFmts").map(|it| (number(it, "numFmtId"), it.attribute("formatCode"))).collect();
    let style = |style: Node| {
        let format = number(style, "numFmtId");
        match (codes.get(&format).copied().flatten(), format) {
            _ if struck_fonts.get(number(style, "fontId").unwrap_or(0)) == Some(&true) => {
                Style::Unseen
            }
            (Some(";;;"), _) => Style::Unseen,
            (Some(code), _) if shows_date(code) => Style::Date,
            // These are the dates and times among the formats that Excel has built in.
            (None, Some(14..=22 | 27..=36 | 45..=47 | 50..=58)) => Style::Date,
            _ => Style::Plain,
        }
    };
    list("cellXfs").map(style).collect()
}

/// Whether a format has a letter for a date or a time, outside its literal text and its colours.
fn shows_date(code: &str) -> bool {
    let mut signs = code.chars();
    while let Some(sign) = signs.next() {
        match sign.to_ascii_lowercase() {
            '"' => _ = signs.find(|&next| next == '"'),
            '[' => _ = signs.find(|&next| next == ']'),
            '\\' | '_' | '*' => _ = signs.next(),
            'y' | 'm' | 'd' | 'h' | 's' => return true,
            _ => {}
        }
    }
    false
}

impl Book {
    pub fn content(&self, cell: Node) -> String {
        let value = elements(cell, "v").next().and_then(|value| value.text()).unwrap_or("");
        let style = self.styles.get(number(cell, "s").unwrap_or(0)).copied();
        let kind = cell.attribute("t").unwrap_or("n");
        let has_no_result =
            (value.is_empty() && kind != "str") || (self.is_uncalculated && value == "0");
        match kind {
            _ if style == Some(Style::Unseen) => String::new(),
            _ if has_no_result && elements(cell, "f").next().is_some() => {
                format!(
                    "{MARK}this formula was never calculated; open the workbook in Excel, or recalculate it in LibreOffice, and save it"
                )
            }
            "s" => {
                let string = value.parse().ok().and_then(|place: usize| self.strings.get(place));
                string.cloned().unwrap_or_default()
            }
            "inlineStr" => elements(cell, "is").map(text_of).collect(),
            "b" => (value == "1").to_string(),
            "n" | "d" if !value.is_empty() && (kind == "d" || style == Some(Style::Date)) => {
                format!("{MARK}this cell is a date; if it should be a number, format it as one")
            }
            "n" => value.parse().map_or(value.into(), shown),
            _ => value.into(),
        }
    }
}

fn shown(number: f64) -> String {
    let rounded = format!("{number:.*e}", EXACT_DIGITS - 1);
    let number: f64 = rounded.parse().unwrap_or(number);
    let written = number.to_string();
    match written.split_once('.') {
        // A longer number has been rounded, and in scientific notation it is refused as such.
        _ if number.abs() >= 10f64.powi(EXACT_DIGITS as i32) => format!("{number:e}"),
        // A fourth place keeps the point from passing for a thousands mark.
        Some((_, decimals)) if decimals.len() == 3 => written + "0",
        _ => written,
    }
}
