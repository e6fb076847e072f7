//! Sets up and runs evcxr and Jupyter.

use crate::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {}
}
