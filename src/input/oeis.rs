//! Searches a local copy of the OEIS's `stripped` file.

use super::source;
use crate::conjecture::{FEWEST_MATCHED, Name, leading_zero_dropped};
use crate::error::invalid;
use crate::sequence::Terms;
use crate::{Error, Result};
use flate2::read::MultiGzDecoder;
use itertools::Itertools;
use std::cmp::Reverse;
use std::io::{BufRead, BufReader};
use std::path::Path;

const MOST_NAMES: usize = 20;

/// The sequences of `stripped` or `stripped.gz` that agree with the terms wherever both have one,
/// from any index on. The longest 20 agreements are given.
pub fn search_oeis(terms: &Terms, path: impl AsRef<Path>) -> Result<Vec<Name>> {
    let path = path.as_ref();
    let mut file = BufReader::new(source::open(path)?);
    let is_gzip =
        file.fill_buf().map_err(|cause| Error::file("read", path, cause))?.starts_with(b"\x1f\x8b");
    let content = if is_gzip {
        source::read_text(MultiGzDecoder::new(file), path)?
    } else {
        source::read_text(file, path)?
    };

    // No entry is longer than this.
    let written = terms.iter().take(500).map(|term| term.to_string()).collect_vec();
    let forms = leading_zero_dropped(terms)
        .map(|dropped| &written[dropped..])
        .filter(|form| form.len() >= FEWEST_MATCHED);
    let forms =
        forms.map(|form| (format!(",{}", form[..FEWEST_MATCHED].join(",")), form)).collect_vec();
    let mut names = Vec::new();
    let mut entries = 0;
    for (line, entry) in super::records::content_lines(&content) {
        let is_number =
            |id: &str| id.strip_prefix('A').is_some_and(|digits| digits.parse::<u32>().is_ok());
        let Some((number, listed)) = entry
            .find(',')
            .map(|comma| entry.split_at(comma))
            .filter(|parts| is_number(parts.0.trim()))
        else {
            return Err(super::at_line(
                line,
                format!(
                    "{} is not the OEIS's `stripped` file, whose lines read A000201 ,1,3,4,",
                    path.display()
                ),
            ));
        };
        entries += 1;
        let agreement = |(needle, form): &(String, &[String])| {
            listed.match_indices(needle.as_str()).find_map(|(start, _)| {
                let theirs =
                    listed[start..].split(',').map(str::trim).filter(|term| !term.is_empty());
                let matched = theirs
                    .zip(*form)
                    .try_fold(0, |count, (theirs, mine)| (theirs == mine).then_some(count + 1))?;
                // A few terms at the very end of an entry are a coincidence.
                (start == 0 || matched >= form.len().min(16)).then_some(matched)
            })
        };
        if let Some(matched) = forms.iter().find_map(agreement) {
            names.push(Name { number: number.trim().into(), meaning: None, shift: None, matched });
        }
    }
    if entries == 0 {
        return Err(invalid!("{} holds no sequence", path.display()));
    }
    Ok(names.into_iter().sorted_by_key(|name| Reverse(name.matched)).take(MOST_NAMES).collect())
}
