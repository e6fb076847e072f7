//! Reads users' files and pasted text, however they were saved. What is ambiguous or broken is an
//! error that names the line.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let pasted: Terms = "[1, 3, 4, 6, 8, 9, …]".parse()?;
//! let column = TermReader::new().column("x").parse("n;X;y\r\n1;1;2\r\n2;3.0;5\r\n")?;
//! assert_eq!(column.values()?, &pasted.values()?[..2]);
//! # Ok::<(), mexlab::Error>(())
//! ```

// All input takes one way. `source` and `markup` make it plain text. `printed` finds lists that run
// along the lines, and `header` a table that runs down the page. Both give a `Body` of columns,
// from which `choice` and `columns` take terms, or `typed` a whole table.
mod body;
mod certificate;
mod choice;
mod claims;
mod columns;
mod comments;
mod fault;
mod header;
mod markup;
mod number;
mod oeis;
mod oeis_entry;
mod printed;
mod reading;
mod records;
mod rule_sets;
mod sheet;
mod source;
mod table_reader;
mod term_reader;
mod typed;

pub use oeis::search_oeis;
pub use reading::{Reading, TableReading};
pub use table_reader::{TableReader, parse_table, read_table};
pub use term_reader::TermReader;

use crate::Error;

fn at_line(line: usize, problem: impl Into<String>) -> Error {
    Error::Input { line, problem: problem.into() }
}

fn after_ellipsis(line: usize) -> Error {
    at_line(
        line,
        "terms follow a `…`, so their indices are unknown; print them all, or cut the list there",
    )
}
