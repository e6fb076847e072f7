//! Tells how much optimisation a cell needs. It decides only the speed, never a result.
//!
//! A lazy query runs inside polars. Optimising its cell takes seconds, nearly all for the code that
//! builds and copies expressions.

use super::scaffold::Cell;
use super::trimming::words;
use itertools::Itertools;
use std::collections::HashSet;

/// With any of these words, the cell itself may do the work.
const LOOPS: [&str; 5] = ["for", "while", "loop", "iter", "into_iter"];
const ITEMS: [&str; 6] = ["fn", "struct", "enum", "trait", "mod", "macro_rules"];
/// Parts of the solvers are generic, and so are compiled with the cell that calls them.
const SOLVERS: [&str; 9] = [
    "Queen",
    "CustomQueen",
    "Chopsticks",
    "MexPairs",
    "Beatty",
    "game",
    "queen",
    "conjecture",
    "sequence",
];
const DATA: [&str; 13] = [
    "DataFrame",
    "LazyFrame",
    "Expr",
    "Series",
    "Column",
    "Pairs",
    "Grid",
    "Table",
    "i32",
    "i64",
    "usize",
    "f64",
    "String",
];

/// The level that suffices, if the cell is a query with no loop, closure or function of the user's.
pub fn level(cell: &Cell) -> Option<u8> {
    let statements = cell.statements();
    let used: HashSet<&str> = words(&statements).collect();
    let mut items =
        words(cell.items()).tuple_windows().filter(|(keyword, _)| ITEMS.contains(keyword));
    let has_range = statements.replace("..Default", "").contains("..");
    let has_loop =
        has_range || statements.contains('|') || LOOPS.iter().any(|word| used.contains(word));
    if !used.contains("col") || has_loop || items.any(|(_, name)| used.contains(name)) {
        return None;
    }
    let mut variables = cell.variables.iter().filter(|variable| used.contains(variable.name));
    let solves = SOLVERS.iter().any(|word| used.contains(word))
        || variables.any(|variable| !DATA.contains(&variable.kind));
    Some(u8::from(solves))
}
