//! Each module may use only those before it, so data flow one way and no two import each other.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MATHEMATICS: &str = "error notation budget vectors sequence automata condition logic rules solve game chopsticks queen conjecture \
     heaps proof";
const OTHERS: &str = "text file table input figure manuscript play notebook article atlas";
/// What the mathematics must not name, even by way of another crate.
const OUTSIDE: [&str; 3] = ["plotters", "polars", "fs"];

/// The module behind a name at the top of the crate.
fn home(name: &str) -> Option<&str> {
    match name {
        "Error" | "Result" => Some("error"),
        "Budget" | "Progress" => Some("budget"),
        "Manuscript" => Some("manuscript"),
        "Label" => Some("text"),
        "Show" => Some("notebook"),
        "property" | "itertools" | "num_bigint" | "plotters" | "polars" => None,
        _ => Some(name),
    }
}

/// Collects every word of some code, and each name that it takes from the top of the crate.
/// `depth` is how many modules down the code lies.
fn scan(
    code: TokenStream,
    depth: usize,
    words: &mut BTreeSet<String>,
    tops: &mut BTreeSet<String>,
) {
    let tokens = Vec::from_iter(code.into_iter().filter(|token| token.to_string() != ":"));
    let word = |at: usize| tokens.get(at).map(ToString::to_string).unwrap_or_default();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = at >= 2 && word(at - 2) == "mod";
            scan(group.stream(), depth + usize::from(is_module), words, tops);
            continue;
        }
        words.insert(word(at));
        let supers = (0..=at).rev().take_while(|&before| word(before) == "super").count();
        if word(at) != "crate" && supers != depth {
            continue;
        }
        match tokens.get(at + 1) {
            Some(TokenTree::Group(list)) => {
                let items = Vec::from_iter(list.stream().into_iter().map(|item| item.to_string()));
                let firsts = items.split(|item| item == ",").filter_map(|item| item.first());
                tops.extend(firsts.cloned());
            }
            Some(name) => tops.extend([name.to_string()]),
            None => {}
        }
    }
}

/// What a file, given by its path below `src`, uses and must not.
fn faults(path: &Path, code: &str) -> Vec<String> {
    let path = if path.ends_with("mod.rs") {
        path.parent().unwrap().into()
    } else {
        path.with_extension("")
    };
    let module = path.iter().next().unwrap().to_str().unwrap();
    let order = Vec::from_iter(MATHEMATICS.split(' ').chain(OTHERS.split(' ')));
    let place = order.iter().position(|&known| known == module).expect("each module has its place");

    let (mut words, mut tops) = (BTreeSet::new(), BTreeSet::new());
    scan(code.parse().unwrap(), path.iter().count(), &mut words, &mut tops);
    let is_front = ["article", "atlas"].contains(&module);
    tops.retain(|name| !(is_front && name == "prelude"));
    tops.retain(|name| home(name).is_some_and(|used| !order[..=place].contains(&used)));
    if MATHEMATICS.split(' ').any(|known| known == module) {
        tops.extend(words.into_iter().filter(|word| OUTSIDE.contains(&word.as_str())));
    }
    tops.into_iter().collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn each_module_uses_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut count) = (Vec::new(), 0);
    for file in files(root.clone()) {
        let path = file.strip_prefix(&root).unwrap();
        if path.extension().unwrap() == "rs"
            && !path.starts_with("bin")
            && !path.ends_with("lib.rs")
        {
            let names = faults(path, &std::fs::read_to_string(&file).unwrap());
            found.extend(names.iter().map(|name| format!("{} uses {name}", path.display())));
            count += 1;
        }
    }
    assert!(count > 100 && found.is_empty(), "{found:#?}");
}

#[test]
fn a_wrong_import_is_found_however_it_is_spelt() {
    for (path, code, expected) in [
        ("queen/grid.rs", "use crate::{Result, escape};", "escape"),
        ("queen/grid.rs", "use crate::{\n    Result,\n    text::{escape, Label},\n};", "text"),
        ("queen/grid.rs", "use crate::Label as Name;", "Label"),
        ("queen/grid.rs", "use crate::*;", "*"),
        ("queen/grid.rs", "use crate::prelude::*;", "prelude"),
        ("queen/grid.rs", "use super::super::table::Table;", "table"),
        ("queen/mod.rs", "use super::{error, figure};", "figure"),
        ("queen/mod.rs", "mod tests { use super::*; use super::super::play; }", "play"),
        ("queen/grid.rs", r#"fn f() { format!("{}", crate::text::escape::html("")); }"#, "text"),
        ("queen/grid.rs", "use std::{fmt, fs};", "fs"),
        ("queen/grid.rs", "use crate::proof::Proof;", "proof"),
        ("table/format/csv.rs", "fn f() { crate::input::read_table(); }", "input"),
        (
            "queen/grid.rs",
            "/// See [`crate::table`].\npub(crate) use crate::{Error, game::Game};",
            "",
        ),
    ] {
        assert_eq!(faults(Path::new(path), code).concat(), expected, "{code}");
    }
}
