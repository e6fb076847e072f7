//! Stands between cargo and rustc when a cell is compiled. cargo calls this program under the name
//! [`NAME`], with rustc's command line.

use super::scaffold::{self, Cell};
use super::{query, trimming};
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Output, Stdio};
use std::{env, fs};

pub const NAME: &str = "mexlab-rustc";
/// The level of a cell, unless the user has chosen another with `:opt`.
const USUAL_LEVEL: &str = "opt-level=2";
const SOURCE: &str = "src/lib.rs";

/// `None` if this program was called under another name.
pub fn run_if_called() -> Option<ExitCode> {
    let mut words = env::args_os();
    Path::new(&words.next()?).file_stem().filter(|&name| name == NAME)?;
    let finished = compile(&words.next()?, &words.collect::<Vec<_>>()).and_then(|output| {
        io::stdout().write_all(&output.stdout)?;
        io::stderr().write_all(&output.stderr)?;
        Ok(output.status.success())
    });
    let finished =
        finished.inspect_err(|cause| eprintln!("error: cannot compile the cell: {cause}"));
    Some(if finished.unwrap_or(false) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn compile(rustc: &OsStr, arguments: &[OsString]) -> io::Result<Output> {
    let run = |arguments: &[OsString]| {
        Command::new(rustc).args(arguments).stdin(Stdio::inherit()).output()
    };
    let run_on = |source: &str, arguments: &[OsString]| {
        fs::write(SOURCE, source).and_then(|()| run(arguments))
    };
    if !arguments.iter().any(|argument| Path::new(argument) == Path::new(SOURCE)) {
        return run(arguments);
    }
    let source = trimming::trimmed(&fs::read_to_string(SOURCE)?);
    let Some(cell) = Cell::read(&source) else {
        return run_on(scaffold::for_checking(&source).as_ref().unwrap_or(&source), arguments);
    };
    let Some(first) = cell.amended(|_| false) else { return run(arguments) };
    let level = query::level(&cell).filter(|_| arguments.contains(&USUAL_LEVEL.into()));
    let arguments = level.map_or_else(|| arguments.to_vec(), |level| at_level(arguments, level));
    let output = run_on(&first, &arguments)?;

    // Only rustc can tell whether `let df = df.lazy()…` consumes the old value.
    let errors = String::from_utf8_lossy(&output.stderr);
    match cell.amended(|name| errors.contains(&format!("moved value: `{name}"))) {
        Some(second) if second != first => run_on(&second, &arguments),
        Some(_) | None => Ok(output),
    }
}

/// Another level would void the incremental cache of the other cells, so this cell does without it.
fn at_level(arguments: &[OsString], level: u8) -> Vec<OsString> {
    let replaced = |argument: &OsString| match argument.to_str() {
        Some(USUAL_LEVEL) => format!("opt-level={level}").into(),
        Some(setting) if setting.starts_with("incremental=") => "lto=off".into(),
        Some(_) | None => argument.clone(),
    };
    arguments.iter().map(replaced).collect()
}
