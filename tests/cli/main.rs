//! The command, as a user runs it.
#![cfg(feature = "cli")]

mod commands;
mod manual;
#[cfg(unix)]
mod mishaps;
mod streams;

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mexlab"));
    command
        .args(line.split_whitespace())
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
