use crate::Failure;
use crate::output::TableOutput;
use mexlab::prelude::*;
use mexlab::queen::{BigSquare, parse_coordinate};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab move wythoff 9 11", allow_negative_numbers = true)]
pub struct Args {
    /// The rule set
    rules: String,
    /// Squares from the left edge, or the red pile; up to 10,000 digits for wythoff:a=A
    x: String,
    /// Squares from the bottom edge, or the blue pile
    y: String,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = Queen::new(&args.rules)?;
    args.output.format()?;
    let from = BigSquare { x: parse_coordinate(&args.x)?, y: parse_coordinate(&args.y)? };
    args.output.write_from(
        &game.winning_moves_big(&from)?,
        format!("{game}: winning moves from ({}, {})", from.x, from.y),
    )
}
