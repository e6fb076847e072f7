//! Sets up and runs evcxr and Jupyter.
//!
//! With a plain `:dep`, evcxr links a copy of polars into every cell. Each copy has its own hash seed
//! and thread pool, so a frame's columns go missing in later cells. These parts avoid that:
//!
//! - `library` builds mexlab and polars once, as a shared library. polars is not optimised, to keep
//!   the first build short.
//! - `facade` is the kernel's only `:dep`, so a user's own is resolved apart from ours. Its shadows
//!   have their private members marked, which keeps them out of completion.
//! - `launch` is what Jupyter starts. It rebuilds anything stale and locks a `slot`, whose hard links
//!   to the library let a running kernel survive an upgrade. A watchdog ends the kernel's processes
//!   if the relay or Jupyter is killed.
//! - `scripts/relay.py` speaks Jupyter's protocol, and passes each cell to evcxr_jupyter.
//! - cargo calls mexlab in place of rustc, and `scaffold` amends each cell. The cell's streams then
//!   go to the relay's pipes, so no text can be taken for evcxr's markers, and the old values of
//!   variables are held for a failure. A scaffold that the patches do not fit fails the self-test.
//!
//! For an interrupt the relay creates a file, and computations unwind at their next checkpoint.

mod bundle;
mod cache;
pub mod compiler;
mod diagnostics;
mod disk;
mod doctor;
mod facade;
mod help;
mod home;
mod lab;
mod launch;
mod library;
mod outline;
mod own_folders;
mod private;
mod python;
mod query;
mod render;
mod scaffold;
mod self_test;
mod setup;
mod sharing;
mod slot;
mod spec;
mod step;
mod toolchain;
mod trimming;

use crate::Failure;
use crate::output::{note, say};
use home::Home;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Failure>;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build the notebook kernel and register it with Jupyter as `mexlab`
    #[command(after_help = "Example:\n  mexlab setup")]
    Setup(setup::Args),
    /// Open the notebooks in JupyterLab, setting up what is missing
    #[command(after_help = "Example:\n  mexlab lab my-notebooks --no-browser --port 8890")]
    Lab(lab::Args),
    /// Run notebooks with no browser and write them as .ipynb and .html
    #[command(after_help = "Example:\n  mexlab render --out pages")]
    Render(render::Args),
    /// Show the place and size of the kernel's cache, or clear it
    #[command(after_help = "Example:\n  mexlab cache --clear")]
    Cache(cache::Args),
    /// Print what a bug report needs, and test the kernel
    #[command(after_help = "Example:\n  mexlab doctor")]
    Doctor,
    /// Start a kernel. Jupyter calls this
    #[command(hide = true, after_help = "Example:\n  mexlab kernel connection.json")]
    Kernel {
        /// The connection file that Jupyter wrote
        connection_file: PathBuf,
    },
}

pub fn run(command: Command) -> Result<()> {
    let home = Home::locate()?;
    match command {
        Command::Setup(args) => setup::run(&home, &args),
        Command::Doctor => doctor::run(&home),
        Command::Lab(args) => lab::run(&home, &args),
        Command::Render(args) => render::run(&home, &args),
        Command::Cache(args) => cache::run(&home, &args),
        Command::Kernel { connection_file } => launch::run(&home, &connection_file),
    }
}

/// Becomes `command`, so that signals and the exit code are its own and no process is left over.
fn hand_over(command: &mut std::process::Command) -> Result<()> {
    #[cfg(unix)]
    let cause = std::os::unix::process::CommandExt::exec(command);
    #[cfg(not(unix))]
    let cause = match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(cause) => cause,
    };
    Err(Failure::Failed(format!("cannot start {}: {cause}", command.get_program().display())))
}
