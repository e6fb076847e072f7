//! The notebook kernel and its commands. Tests that need a real kernel are ignored by default:
//! `cargo test --features polars -- --ignored` runs them.
#![cfg(all(unix, feature = "cli"))]

#[path = "kernel/cells.rs"]
mod cells;
#[path = "kernel/driver.rs"]
mod driver;
#[path = "common/manual.rs"]
mod examples;
#[path = "kernel/faults.rs"]
mod faults;
#[path = "kernel/guides.rs"]
mod guides;
#[path = "kernel/mishaps.rs"]
mod mishaps;
#[path = "kernel/output.rs"]
mod output;
#[path = "kernel/privacy.rs"]
mod privacy;
#[path = "kernel/protocol.rs"]
mod protocol;
#[path = "kernel/refusals.rs"]
mod refusals;
#[path = "kernel/render.rs"]
mod render;
#[path = "kernel/sandbox.rs"]
mod sandbox;

use driver::Kernel;
use sandbox::{Sandbox, stderr, succeed};
use std::process::Command;

/// Starts the kernel the way another front end would: through the spec that `setup` registers.
fn start_kernel(sandbox: &Sandbox) -> Kernel {
    Kernel::start(&mut kernel_command(sandbox))
}

fn kernel_command(sandbox: &Sandbox) -> Command {
    if !sandbox.jupyter.join("kernels/mexlab").exists() {
        succeed(&mut sandbox.mexlab(&["setup"]));
    }
    let mut command = driver::command(&sandbox.home, &sandbox.jupyter, "mexlab");
    command.current_dir(&sandbox.folder).env("TMPDIR", sandbox.root.path());
    command
}

/// Runs a command that must end with `code` and one error line, and returns that line.
fn error_line(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let printed = stderr(&output);
    assert_eq!(output.status.code(), Some(code), "{printed}");
    let lines: Vec<&str> =
        printed.lines().skip_while(|line| !line.starts_with("error: ")).collect();
    assert_eq!(lines.len(), 1, "{printed}");
    lines[0].to_owned()
}
