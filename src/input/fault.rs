//! Cells that cannot be read. Such a cell is an error only if it is used.

use super::at_line;
use crate::Result;
use crate::text::escape::one_line;

/// Unicode keeps this character for use within a program. It stands before the reason.
pub(super) const MARK: char = '\u{fdd0}';
/// What a byte that is not UTF-8 has become.
pub(super) const STRAY_BYTE: char = char::REPLACEMENT_CHARACTER;

pub(super) fn unknown_markup(name: &str) -> String {
    format!("{MARK}a number stands with the markup `{name}`, which may change it; take that out")
}

pub(super) fn refuse(text: &str, line: usize) -> Result<()> {
    if text.contains(STRAY_BYTE) {
        let remedy = "save the file as UTF-8, which Excel calls \"CSV UTF-8\"";
        return Err(at_line(line, format!("a character is not in UTF-8; {remedy}")));
    }
    text.strip_prefix(MARK).map_or(Ok(()), |reason| Err(at_line(line, one_line(reason))))
}
