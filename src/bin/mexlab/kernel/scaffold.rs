//! Amends the code that evcxr wraps around a cell, so that it calls `mexlab::notebook::cell`.
//!
//! evcxr finds the cause of an error by its line. So no line is added, and none of the user's
//! changes.

use itertools::Itertools;

const CELL: &str = "::mexlab_kernel::notebook::cell";

// evcxr 0.22.0 writes these, in this order.
const ITEMS_END: &str = "\nstruct EvcxrUserCodeError {}";
const ERROR_CONVERTED: &str = "fn from(error: T) -> Self {";
const ERROR_PRINTED: &str = "eprintln!(\"";
const ERROR_MARKED: &str = "println!(\"{}\", evcxr_internal_runtime::USER_ERROR_OCCURRED);";
const TYPES_CHECKED: &str = "\nif !vars_ok {return evcxr_variable_store;}}";
const LOAD: &str = " = evcxr_variable_store.take_variable::<";
const BODY_STARTS: &str = "\nlet _ = (|| -> std::result::Result<(), EvcxrUserCodeError> {";
const STORE: &str = "evcxr_variable_store.put_variable::<";
const BODY_ENDS: [&str; 2] = ["\nOk(())})();\n", "\nOk::<(), EvcxrUserCodeError>(())\n"];
const PANIC_MARKED: &str = "println!(\"EVCXR_PANIC_NOTIFICATION\");";
const RETURN: &str = "evcxr_variable_store\n}";
const RUN_STARTS: &str = "\npub extern \"C\" fn run_user_code_";
const ANALYSIS_STARTS: &str = "\nasync fn evcxr_analysis_wrapper(\n";

/// What a cell prints to make the front end ask for a line.
const INPUT_REQUEST: &str = "EVCXR_INPUT_REQUEST";

/// Whether code is a cell that is to run, with `?` enabled. Only evcxr's first cells lack that.
pub fn must_be_amended(source: &str) -> bool {
    source.contains(RUN_STARTS) && source.contains("EvcxrUserCodeError")
}

/// The names are those of the library's `Input`.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    AtItsEnd,
    Answers,
}

/// A variable of an earlier cell.
pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: &'a str,
    /// The name, with its `mut` if it has one.
    pub pattern: &'a str,
}

/// The code of a cell that is to run, in its consecutive parts.
pub struct Cell<'a> {
    head: &'a str,
    loads: &'a str,
    /// The user's statements, and the storing of the variables that they define.
    body: &'a str,
    /// It stores the other variables, whether or not the body has failed.
    tail: &'a str,
    pub variables: Vec<Variable<'a>>,
}

/// The variable that is loaded at the start of `code`, and the code after it.
fn load(code: &str) -> Option<(Variable<'_>, &str)> {
    // Trimming leaves an empty line in place of an idle variable.
    let code = code.trim_start_matches('\n');
    let (pattern, rest) =
        code.strip_prefix("let ")?.split_once(LOAD).filter(|split| !split.0.contains('\n'))?;
    let name = pattern.trim_start_matches("mut ");
    let (kind, rest) = rest.split_once(&format!(">(stringify!({name}));"))?;
    Some((Variable { name, kind, pattern }, rest))
}

impl<'a> Cell<'a> {
    /// `None` for any other code.
    pub fn read(source: &'a str) -> Option<Cell<'a>> {
        let (head, all) = source.split_once(TYPES_CHECKED)?;
        let (mut variables, mut rest) = (Vec::new(), all);
        while let Some((variable, after)) = load(rest) {
            variables.push(variable);
            rest = after;
        }
        let (body, tail) = rest.split_at(BODY_ENDS.iter().find_map(|end| rest.rfind(end))?);
        Some(Cell { head, loads: &all[..all.len() - rest.len()], body, tail, variables })
    }

    /// The user's functions, types and imports, from all cells so far.
    pub fn items(&self) -> &'a str {
        self.head.rsplit_once(ITEMS_END).map_or(self.head, |split| split.0)
    }

    pub fn statements(&self) -> String {
        let own = self.body.split_once(BODY_STARTS).map_or(self.body, |split| split.1);
        own.lines().filter(|line| !line.starts_with(STORE)).join("\n")
    }

    /// Only a cell that may ask for a line gets the front end's answers, since any other would wait
    /// for ever. `packages` is the lock file of its dependencies.
    pub fn input(&self, packages: &str) -> Input {
        let statements = self.statements();
        let asks_itself =
            statements.contains(INPUT_REQUEST) || self.items().contains(INPUT_REQUEST);
        let has_asker = packages.contains("\"evcxr_input\"") && !statements.contains("stdin(");
        if asks_itself || has_asker { Input::Answers } else { Input::AtItsEnd }
    }

    /// The old value of a variable that the cell defines anew is kept for the case of a failure. If
    /// the cell `consumes` that value, or moves a variable for good, only a copy can be kept. A
    /// `mut` variable that is moved is taken to be assigned again, unless the cell `consumes` it.
    pub fn amended(&self, input: Input, consumes: impl Fn(&str) -> bool) -> Option<String> {
        let (mut at_risk, mut before, mut after) = (Vec::new(), String::new(), String::new());
        let mut assigned = String::new();
        for Variable { name, kind, pattern } in &self.variables {
            let stored = format!(">(stringify!({name}), {name});");
            if self.tail.contains(&stored) {
                continue;
            }
            at_risk.push(name);
            let declaration = format!("{pattern}: {kind}");
            let keep =
                |value: String| format!("{CELL}::keep({name:?}, {declaration:?}, {value}); ");
            let is_defined = self.body.contains(&stored);
            if !is_defined && pattern != name && !consumes(name) {
                assigned += &format!("{CELL}::keep_assigned({name:?}, {declaration:?}, {name}); ");
            }
            if is_defined && !consumes(name) {
                after += &keep(format!("::core::option::Option::Some({name})"));
            } else {
                before += &keep(format!(
                    "{{ use {CELL}::{{CopyIfPlain, NoCopy}}; (&{CELL}::Spare(&{name})).spare() }}"
                ));
            }
        }

        let (head, loads) = (with_ordered_eprint(&with_reported_errors(self.head)?), self.loads);
        let begin = format!(
            "let _mexlab_cell = {CELL}::Cell::begin(&{at_risk:?}, {CELL}::Input::{input:?});"
        );
        let body =
            self.body.replacen(BODY_STARTS, &format!("{BODY_STARTS} {CELL}::checkpoint();"), 1);
        let tail = self
            .tail
            .replace(PANIC_MARKED, &format!("{CELL}::unwound();"))
            .replace(RETURN, &(after + RETURN));
        // The body's last line may end in a comment of the user's.
        let tail = tail.replacen('\n', &format!("\n{assigned}"), 1);
        Some(format!("{head}{TYPES_CHECKED} {begin}{loads} {before}{body}{tail}"))
    }
}

/// A failed `?` goes to the relay as an error, where evcxr would print it and mark the next line.
fn with_reported_errors(head: &str) -> Option<String> {
    let (before, after) = head.rsplit_once(ERROR_MARKED)?;
    let (before, printed) = before.rsplit_once(ERROR_PRINTED)?;
    let (before, space) = before.rsplit_once(ERROR_CONVERTED)?;
    Some(format!(
        "{before}#[track_caller] {ERROR_CONVERTED}{space}{CELL}::fail_here(&format_args!(\"{}{after}",
        printed.replacen(");", "));", 1)
    ))
}

/// Macros must follow the crate's attributes, and come before any use.
fn with_ordered_eprint(head: &str) -> String {
    let macros = format!(
        "#[allow(unused_macros)] macro_rules! eprint {{ ($($all:tt)*) => {{ \
         {CELL}::eprint(format_args!($($all)*)) }} }} #[allow(unused_macros)] macro_rules! \
         eprintln {{ () => {{ eprint!(\"\\n\") }}; ($($all:tt)*) => {{ eprint!(\"{{}}\\n\", \
         format_args!($($all)*)) }} }}"
    );
    let is_attribute = |line: &&str| line.starts_with("#![") && line.ends_with("]\n");
    let length: usize = head.split_inclusive('\n').take_while(is_attribute).map(str::len).sum();
    if length == 0 || head[length..].contains("#![") {
        return head.into();
    }
    format!("{} {macros}{}", &head[..length - 1], &head[length - 1..])
}

/// The code that evcxr checks when it cannot infer a type. `None` for any other code.
///
/// It declares each earlier variable with no lifetimes, and then demands that none borrows. For a
/// `&str` that fails, and the false error would hide the true one.
pub fn for_checking(source: &str) -> Option<String> {
    let parameters =
        source.split_once(ANALYSIS_STARTS)?.1.lines().take_while(|line| !line.starts_with(')'));
    let borrowing = parameters
        .filter_map(|line| line.split_once(": "))
        .filter(|(_, kind)| kind.contains(['&', '\'']));
    let demands = borrowing
        .map(|(name, _)| format!("evcxr_variable_store({});", name.trim_start_matches("mut ")));
    let demands = demands.collect_vec();
    Some(
        source
            .split('\n')
            .map(|line| if demands.iter().any(|demand| demand == line) { "" } else { line })
            .join("\n"),
    )
}
