//! The `mexlab` command.

mod failure;
mod kernel;

use clap::Parser;
use failure::Failure;
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: kernel::Command,
}

fn main() -> ExitCode {
    let (code, message) = match kernel::run(Cli::parse().command) {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
    };
    eprintln!("error: {message}");
    ExitCode::from(code)
}
