use crate::Failure;
use crate::output::TableOutput;
use crate::rules::{Mover, Start};
use mexlab::heaps::RuleSet;
use mexlab::prelude::*;
use mexlab::queen::Size;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab grundy wythoff --size 12",
    allow_negative_numbers = true
)]
pub struct Args {
    /// The rule set, for any number of piles
    rules: String,
    /// The bound N on each pile, or for two piles WxH
    #[arg(long)]
    size: Size,
    /// Print only size, max and sum
    #[arg(long, conflicts_with_all = ["row", "diagonal", "value"])]
    summary: bool,
    /// Print only the values at this x: n,value
    #[arg(
        long,
        value_name = "X",
        conflicts_with_all = ["diagonal", "value"],
        value_parser = crate::numbers::count
    )]
    row: Option<usize>,
    /// Print only the values with y − x = D: n,value
    #[arg(long, value_name = "D", conflicts_with = "value")]
    diagonal: Option<i64>,
    /// Print only the positions of this value
    #[arg(long, value_name = "G")]
    value: Option<i64>,
    /// Compute the plies to the end under best play, in place of Grundy values
    #[arg(long)]
    plies: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    mover: Mover,
    #[command(flatten)]
    output: TableOutput,
}

/// A value does not depend on the size of the table, so a line needs only part of the board.
fn needed_part(&Args { size: size @ Size { width, height }, row, diagonal, .. }: &Args) -> Size {
    if let Some(x) = row.filter(|&x| x < width) {
        return Size { width: x + 1, height };
    }
    let Some(diff) = diagonal else { return size };
    let (x, y) = (diff.min(0).unsigned_abs() as usize, diff.max(0) as usize);
    match width.saturating_sub(x).min(height.saturating_sub(y)) {
        0 => size,
        length => Size { width: x + length, height: y + length },
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.mover.applied_to(args.start.read(&args.rules)?);
    match game.queen() {
        Ok(queen) => of_queen(&queen, &args),
        Err(_) => of_any_piles(&game, &args),
    }
}

fn of_any_piles(game: &RuleSet, args: &Args) -> Result<(), Failure> {
    args.output.format()?;
    if args.size.width != args.size.height
        || args.row.is_some()
        || args.diagonal.is_some()
        || args.plies
    {
        return Err(Failure::BadInput(
            "WxH, --row, --diagonal and --plies are for two piles; give --size N, and perhaps \
             --summary or --value"
                .into(),
        ));
    }
    let size = args.size.width;
    match args.value {
        Some(value @ ..0) => Err(Failure::BadInput(format!("no Grundy value is {value}"))),
        Some(value) => args.output.write(game.positions_of(value as usize, size)?.batches()),
        None if args.summary => args.output.write([game.grundy(size)?.summary()]),
        None => args.output.write(game.grundy(size)?.batches()),
    }
}

fn of_queen(game: &Queen, args: &Args) -> Result<(), Failure> {
    let output = &args.output;
    let format = output.format()?;
    let size = needed_part(args);
    let grid = if args.plies { game.plies(size)? } else { game.grundy(size)? };
    let source = |part: String| format!("{game}: {part} at size {}", args.size);
    match (args.row, args.diagonal, args.value) {
        (Some(x), ..) => output.write_from(&grid.row(x)?, source(format!("row {x}"))),
        (_, Some(diff), _) => {
            output.write_from(&grid.diagonal(diff)?, source(format!("diagonal {diff}")))
        }
        (.., Some(value)) => output
            .write_from(&grid.positions_of(value), source(format!("squares of value {value}"))),
        _ if args.summary => output.write([grid.summary()]),
        _ if matches!(format, Format::Text | Format::Latex) => output.write([grid.as_board()]),
        _ => output.write(grid.batches()),
    }
}
