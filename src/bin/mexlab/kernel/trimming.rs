//! Takes out of evcxr's scaffold what a cell does not need, since rustc would optimise it all again
//! for each cell. As in `scaffold.rs`, every line keeps its number.

use super::scaffold::{Cell, Variable};
use itertools::Itertools;
use std::collections::HashSet;

const RUNTIME_STARTS: &str = "\nmod evcxr_internal_runtime {\n";
const STORE: &str = "::mexlab_kernel::notebook::store";
/// Each use of a hash map in evcxr 0.22.0's runtime, and the call that takes its place.
const STORE_CALLS: [(&str, &str); 4] = [
    ("std::collections::HashMap::new(", "new("),
    ("self.variables.insert(name.to_owned(),", "insert(&mut self.variables, name,"),
    ("self.variables.get(", "get(&self.variables, "),
    ("self.variables.remove(", "remove(&mut self.variables, "),
];

/// `None` if the code is not as evcxr is known to write it.
pub fn trimmed(source: &str) -> Option<String> {
    with_shared_store(&without_idle_variables(source, &Cell::read(source)?))
}

/// A variable that the cell does not name stays in the store.
fn without_idle_variables(source: &str, cell: &Cell) -> String {
    let statements = cell.statements();
    let named: HashSet<&str> = words(&statements).collect();
    let lines: HashSet<&str> = source.lines().collect();
    let mut needless = HashSet::new();
    for variable in &cell.variables {
        let handling = lines_that_handle(variable);
        let is_idle = !words(variable.name).any(|word| named.contains(word));
        if is_idle && handling.iter().all(|line| lines.contains(line.as_str())) {
            needless.extend(handling);
        }
    }
    source.split('\n').map(|line| if needless.contains(line) { "" } else { line }).join("\n")
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|sign: char| !sign.is_alphanumeric() && sign != '_').filter(|word| !word.is_empty())
}

fn lines_that_handle(Variable { name, kind, pattern }: &Variable) -> [String; 3] {
    [
        format!("vars_ok &= evcxr_variable_store.check_variable::<{kind}>(stringify!({name}));"),
        format!(
            "let {pattern} = evcxr_variable_store.take_variable::<{kind}>(stringify!({name}));"
        ),
        format!("evcxr_variable_store.put_variable::<{kind}>(stringify!({name}), {name});"),
    ]
}

fn with_shared_store(source: &str) -> Option<String> {
    let (items, rest) = source.split_once(RUNTIME_STARTS)?;
    let mut rest = rest.to_owned();
    for (own, shared) in STORE_CALLS {
        // The runtime comes before the user's statements, which may hold the same words.
        let (before, after) = rest.split_once(own)?;
        rest = format!("{before}{STORE}::{shared}{after}");
    }
    Some(format!("{items}{RUNTIME_STARTS}{rest}"))
}

#[cfg(test)]
mod tests {
    use super::{Cell, trimmed, without_idle_variables};

    const CELL: &str = "{let mut vars_ok = true;
vars_ok &= evcxr_variable_store.check_variable::<u8>(stringify!(idle));
vars_ok &= evcxr_variable_store.check_variable::<u8>(stringify!(used));
if !vars_ok {return evcxr_variable_store;}}
let idle = evcxr_variable_store.take_variable::<u8>(stringify!(idle));
let used = evcxr_variable_store.take_variable::<u8>(stringify!(used));
let _ = (|| -> std::result::Result<(), EvcxrUserCodeError> {
println!(\"{used}\");
Ok(())})();
evcxr_variable_store.put_variable::<u8>(stringify!(idle), idle);
evcxr_variable_store.put_variable::<u8>(stringify!(used), used);
evcxr_variable_store
}";

    #[test]
    fn an_idle_variable_goes_and_hides_no_other() {
        let source = without_idle_variables(CELL, &Cell::read(CELL).unwrap());
        assert!(!source.contains("idle"));
        assert_eq!(source.lines().count(), CELL.lines().count());
        let cell = Cell::read(&source).unwrap();
        let names = Vec::from_iter(cell.variables.iter().map(|variable| variable.name));
        assert_eq!(names, ["used"]);
    }

    #[test]
    fn code_without_the_known_runtime_is_refused() {
        assert_eq!(trimmed(CELL), None);
    }
}
