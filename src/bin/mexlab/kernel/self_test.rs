//! Runs some cells in the real kernel, since a newer Rust can build everything and still not suit
//! evcxr.

use super::home::{Home, Part};
use super::toolchain::Toolchain;
use super::{Result, disk, library, note, python};
use std::path::{Path, PathBuf};

/// The error says why the cell failed.
pub type Outcome = std::result::Result<(), String>;

/// The kernel that the test starts has this in its environment, and so starts no test itself.
const UNDER_TEST: &str = "MEXLAB_SELF_TEST";

fn record(home: &Home) -> PathBuf {
    home.path(Part::Facade).join("tested")
}

pub fn has_passed(home: &Home, toolchain: &Toolchain) -> bool {
    disk::holds(&record(home), library::stamp(home, toolchain))
}

pub fn is_running() -> bool {
    std::env::var_os(UNDER_TEST).is_some()
}

/// Runs the test, unless this build has passed it.
pub fn ensure(home: &Home, toolchain: &Toolchain) -> Result<Outcome> {
    if has_passed(home, toolchain) {
        return Ok(Ok(()));
    }
    note("Testing the kernel");
    let outcome = run(home)?;
    if outcome.is_ok() {
        disk::update(&record(home), library::stamp(home, toolchain))?;
    }
    Ok(outcome)
}

pub fn run(home: &Home) -> Result<Outcome> {
    let mut script = python::front_end(home)?;
    script.arg(python::script(home, "self_test.py")).current_dir(home.path(Part::Logs));
    script.env(UNDER_TEST, "1");
    let output = script.output().map_err(disk::cannot("run", Path::new("self_test.py")))?;
    let said = String::from_utf8_lossy(&output.stderr);
    let reason = said.lines().next_back().unwrap_or("it gave no reason");
    Ok(if output.status.success() { Ok(()) } else { Err(reason.into()) })
}

pub fn advice(fault: &str) -> String {
    format!(
        "the kernel fails its self-test: {fault}; `mexlab doctor` prints what a bug report needs"
    )
}
