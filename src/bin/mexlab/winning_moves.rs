use crate::Failure;
use crate::far_out::{FAR, FarOut, far_square};
use crate::output::{TableOutput, note};
use crate::rules::{Mover, Start};
use mexlab::heaps::{OnePile, RuleSet};
use mexlab::prelude::*;
use mexlab::proof::Proof;
use mexlab::queen::{BigSquare, parse_coordinate};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab move wythoff 9 11", allow_negative_numbers = true)]
pub struct Args {
    /// The rule set
    rules: String,
    /// X Y for the queen, with up to 10,000 digits for a game that can be proved; a number for
    /// each of more piles; or under rules for one pile, each pile of a sum
    #[arg(required = true)]
    piles: Vec<String>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    mover: Mover,
    #[command(flatten)]
    far: FarOut,
    #[command(flatten)]
    output: TableOutput,
}

const ALL_FORBIDDEN: &str =
    "The opponent can forbid all of these moves, so the player to move loses.";

pub fn run(args: Args) -> Result<(), Failure> {
    let game = args.mover.applied_to(args.start.read(&args.rules)?);
    args.output.format()?;
    if let (Ok(queen), [x, y]) = (game.queen(), &args.piles[..]) {
        let from = BigSquare { x: parse_coordinate(x)?, y: parse_coordinate(y)? };
        return of_queen(&queen, from, &args);
    }
    let piles = args.piles.iter().map(|pile| size(pile)).collect::<Result<Vec<_>, _>>()?;
    let has_moves = match game.one_pile() {
        Ok(pile) => of_sum(&pile, &piles, &args)?,
        Err(_) => of_any_piles(&game, &piles, &args)?,
    };
    if has_moves && game.has_block() && game.outcome(&piles)? == Outcome::Loss {
        note(ALL_FORBIDDEN);
    }
    Ok(())
}

/// It tells whether there is any.
fn of_sum(game: &OnePile, piles: &[i64], args: &Args) -> Result<bool, Failure> {
    let moves = game.winning_moves(piles)?;
    args.output
        .write_from(&moves, format!("{game}: winning moves from ({})", args.piles.join(", ")))?;
    if moves.iter().any(|one| one.taken == 0 && one.left[1] == 0) {
        note("The move that takes nothing is the pass.");
    }
    Ok(!moves.is_empty())
}

fn of_any_piles(game: &RuleSet, piles: &[i64], args: &Args) -> Result<bool, Failure> {
    let targets = game.winning_moves(piles)?;
    args.output.write(targets.batches())?;
    let start = game.arranged(piles);
    if targets.iter().any(|target| target == start) {
        note("The move to the same position is the pass.");
    }
    Ok(!targets.is_empty())
}

fn size(text: &str) -> Result<i64, Failure> {
    let size = parse_coordinate(text)?;
    size.try_into().map_err(|_| {
        Failure::BadInput(
            "this pile is too large to search; only two piles can be played from a proof".into(),
        )
    })
}

fn of_queen(game: &Queen, from: BigSquare, args: &Args) -> Result<(), Failure> {
    let by_solver = || {
        let targets = game.winning_moves_big(&from)?;
        let is_blocked =
            match (game.has_block(), from.x.clone().try_into(), from.y.clone().try_into()) {
                (true, Ok(x), Ok(y)) => game.outcome(Square { x, y })? == Outcome::Loss,
                _ => false,
            };
        Ok((targets, is_blocked))
    };
    let by_proof =
        |proof: &Proof| Ok((proof.winning_moves(&from)?, proof.outcome(&from)? == Outcome::Loss));
    let far = far_square(game)?;
    let [is_x_far, is_y_far] = [&from.x, &from.y].map(|coordinate| *coordinate >= far.into());
    let (targets, is_lost) = if is_x_far || is_y_far {
        // A fast solver's time goes by the shorter side of the board.
        let is_slow = far < FAR || (is_x_far && is_y_far);
        args.far.answer(game, 0, is_slow, by_solver, by_proof)?
    } else {
        by_solver()?
    };
    args.output
        .write_from(&targets, format!("{game}: winning moves from ({}, {})", from.x, from.y))?;
    let start = RuleSet::from(game.clone()).arranged(&[&from.x, &from.y]);
    if targets.iter().any(|target| [&target.x, &target.y] == start[..]) {
        note("The move to the same square is the pass.");
    }
    if is_lost && !targets.is_empty() {
        note(ALL_FORBIDDEN);
    }
    Ok(())
}
