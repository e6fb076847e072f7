//! A file of definitions and claims.

use super::source::{open, read_text};
use crate::Result;
use crate::error::invalid;
use crate::proof::Claim;
use std::path::Path;

const QUOTES: [char; 3] = ['"', '“', '”'];
const MOST_LINES: usize = 2_000;

/// The places of a sign in a line, apart from those between quotation marks.
fn unquoted(line: &str, wanted: char) -> impl Iterator<Item = usize> {
    let is_unquoted = |at: &usize| line[..*at].matches(QUOTES).count().is_multiple_of(2);
    line.match_indices(wanted).map(|found| found.0).filter(is_unquoted)
}

impl Claim {
    /// The claims of a file, one on each line. A line `let …` defines a name for all later ones, and
    /// `#` starts a comment.
    pub fn read_all(path: impl AsRef<Path>) -> Result<Vec<Claim>> {
        let path = path.as_ref();
        let text = read_text(open(path)?, path)?.replace("\r\n", "\n").replace('\r', "\n");
        if text.lines().count() > MOST_LINES {
            return Err(invalid!("{} is over the limit of {MOST_LINES} lines", path.display()));
        }
        // Each claim keeps the lines before it, so that an error names the line of the file.
        let mut earlier = String::new();
        let mut claims = Vec::new();
        for line in text.lines() {
            let line = line[..unquoted(line, '#').next().unwrap_or(line.len())].trim_end();
            let line = line.trim_end_matches(';');
            let last = &line[unquoted(line, ';').last().map_or(0, |at| at + 1)..];
            match last.split_whitespace().next() {
                None => {}
                Some("let") => earlier += &format!("{line};"),
                Some(_) => claims.push(Claim::Text(format!("{earlier}{line}\n"))),
            }
            earlier += "\n";
        }
        if claims.is_empty() {
            return Err(invalid!("{} has no claim; write one on each line", path.display()));
        }
        Ok(claims)
    }
}
