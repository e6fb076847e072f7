//! Stands between cargo and rustc when a cell is compiled. cargo calls this program under the name
//! [`NAME`], with rustc's command line.

use super::scaffold::{self, Cell};
use super::{diagnostics, query, sharing, trimming};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output, Stdio};
use std::{env, fs};

pub const NAME: &str = "mexlab-rustc";
/// The level of a cell, unless the user has chosen another with `:opt`.
const USUAL_LEVEL: &str = "opt-level=2";
const SOURCE: &str = "src/lib.rs";
/// Without its patches a cell would run, but lose its errors and its variables.
const MISFIT: &str = "mexlab's patches do not fit the code that evcxr has put around this cell";

/// `None` if this program was called under another name.
pub fn run_if_called() -> Option<ExitCode> {
    let mut words = env::args_os();
    let this = PathBuf::from(words.next()?);
    this.file_stem().filter(|&name| name == NAME)?;
    let mut rustc = Command::new(words.next()?);
    rustc.stdin(Stdio::inherit());
    let finished = compile(rustc, &words.collect::<Vec<_>>(), this.parent()?).and_then(|output| {
        io::stdout().write_all(&output.stdout)?;
        let messages = String::from_utf8_lossy(&output.stderr);
        io::stderr().write_all(diagnostics::for_evcxr(&messages).as_bytes())?;
        Ok(output.status.success())
    });
    let finished =
        finished.inspect_err(|cause| eprintln!("error: cannot compile the cell: {cause}"));
    Some(if finished.unwrap_or(false) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `library` is the folder of the compiled library.
fn compile(mut rustc: Command, arguments: &[OsString], library: &Path) -> io::Result<Output> {
    if !arguments.iter().any(|argument| Path::new(argument) == Path::new(SOURCE)) {
        return rustc.args(arguments).output();
    }
    let source = fs::read_to_string(SOURCE)?;
    if !scaffold::must_be_amended(&source) {
        let for_checking = scaffold::for_checking(&source);
        return run_on(rustc.args(arguments), for_checking.as_ref().unwrap_or(&source));
    }
    let packages = fs::read_to_string("Cargo.lock")?;
    let source = trimming::trimmed(&source).unwrap_or_default();
    let amended = Cell::read(&source).and_then(|cell| {
        let input = cell.input(&packages);
        Some((cell.amended(input, |_| false)?, input, cell))
    });
    let Some((first, input, cell)) = amended else {
        return run_on(rustc.args(arguments), &format!("compile_error!({MISFIT:?});"));
    };
    let level = query::level(&cell);
    rustc.args(arguments.iter().map(|argument| adjusted(argument, level)));
    sharing::offer(&mut rustc, library);
    let output = run_on(&mut rustc, &first)?;

    // Only rustc can tell whether `let df = df.lazy()…` consumes the old value.
    let errors = String::from_utf8_lossy(&output.stderr);
    match cell.amended(input, |name| errors.contains(&format!("moved value: `{name}"))) {
        Some(second) if second != first => run_on(&mut rustc, &second),
        Some(_) | None => Ok(output),
    }
}

fn run_on(rustc: &mut Command, source: &str) -> io::Result<Output> {
    fs::write(SOURCE, source)?;
    rustc.output()
}

/// A cell is compiled in one piece. That needs no pass at link time, and its loops run faster.
fn adjusted(argument: &OsString, level: Option<u8>) -> OsString {
    match (argument.to_str(), level) {
        (Some(USUAL_LEVEL), Some(level)) => format!("opt-level={level}").into(),
        (Some(setting), _) if setting.starts_with("incremental=") => "lto=off".into(),
        (Some(setting), _) if setting.starts_with("codegen-units=") => "codegen-units=1".into(),
        (Some(_) | None, _) => argument.clone(),
    }
}
