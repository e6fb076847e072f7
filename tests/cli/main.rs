//! The command, as a user runs it.
#![cfg(feature = "cli")]

mod commands;
#[path = "../common/manual.rs"]
mod examples;
#[cfg(unix)]
mod files;
mod manual;
#[cfg(unix)]
mod mishaps;
#[cfg(unix)]
#[path = "../common/signals.rs"]
mod signals;
mod statements;
mod streams;
#[cfg(target_os = "linux")]
mod sweep;

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

struct Ran {
    code: i32,
    out: String,
    err: String,
}

/// Single quotes hold one argument together.
fn arguments(line: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    for (place, part) in line.split('\'').enumerate() {
        if place % 2 == 1 {
            arguments.push(part);
        } else {
            arguments.extend(part.split_whitespace());
        }
    }
    arguments
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mexlab"));
    command
        .args(arguments(line))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(mut command: Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(line: &str, input: &str) -> Ran {
    finish(command(tempfile::tempdir().unwrap().path(), line), input)
}

#[track_caller]
fn stdout(line: &str) -> String {
    let ran = run(line, "");
    assert_eq!(ran.code, 0, "{line}: {}", ran.err);
    ran.out
}

fn run_in(folder: &Path, line: &str) -> Ran {
    finish(command(folder, line), "")
}

#[track_caller]
fn succeed(folder: &Path, line: &str) -> Ran {
    let ran = run_in(folder, line);
    assert_eq!(ran.code, 0, "{line}: {}", ran.err);
    ran
}

#[track_caller]
fn assert_refused(folder: &Path, line: &str, cause: &str) {
    let ran = run_in(folder, line);
    assert!(ran.code == 2 && ran.err.contains(cause), "{line}: {}", ran.err);
}
