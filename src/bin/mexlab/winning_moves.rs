use crate::Failure;
use crate::far_out::{FAR, FarOut};
use crate::output::{TableOutput, note, read_rules};
use mexlab::heaps::RuleSet;
use mexlab::prelude::*;
use mexlab::proof::Proof;
use mexlab::queen::{BigSquare, parse_coordinate};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mexlab move wythoff 9 11", allow_negative_numbers = true)]
pub struct Args {
    /// The rule set
    rules: String,
    /// X Y for the queen, with up to 10,000 digits for a game that can be proved; X Y Z for three
    /// piles; or under rules for one pile, each pile of a sum
    #[arg(required = true)]
    piles: Vec<String>,
    #[command(flatten)]
    far: FarOut,
    #[command(flatten)]
    output: TableOutput,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = read_rules(RuleSet::new, &args.rules)?;
    args.output.format()?;
    let source = format!("{game}: winning moves from ({})", args.piles.join(", "));
    match (&game, &args.piles[..]) {
        (RuleSet::One(game), piles) => {
            let moves = game.winning_moves(
                &piles.iter().map(|pile| size(pile)).collect::<Result<Vec<_>, _>>()?,
            )?;
            args.output.write_from(&moves, source)?;
            if moves.iter().any(|one| one.taken == 0 && one.left[1] == 0) {
                note("The move that takes nothing is the pass.");
            }
            Ok(())
        }
        (RuleSet::Two(game), [x, y]) => {
            of_queen(game, BigSquare { x: parse_coordinate(x)?, y: parse_coordinate(y)? }, &args)
        }
        (RuleSet::Three(game), [x, y, z]) => {
            let from = [size(x)?, size(y)?, size(z)?];
            let targets = game.winning_moves(from)?;
            args.output.write_from(&targets, source)?;
            if targets.iter().any(|target| target.iter().sum::<i64>() == from.iter().sum::<i64>()) {
                note("The move to the same position is the pass.");
            }
            Ok(())
        }
        (_, piles) => Err(Failure::BadInput(format!(
            "{game} needs {} numbers, not {}",
            game.piles(),
            piles.len()
        ))),
    }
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
    // The solver's time goes by the shorter side of the board.
    let [is_x_far, is_y_far] = [&from.x, &from.y].map(|coordinate| *coordinate >= FAR.into());
    let (targets, is_lost) = if is_x_far || is_y_far {
        args.far.answer(game, is_x_far && is_y_far, by_solver, by_proof)?
    } else {
        by_solver()?
    };
    args.output
        .write_from(&targets, format!("{game}: winning moves from ({}, {})", from.x, from.y))?;
    if targets.contains(&from) {
        note("The move to the same square is the pass.");
    }
    if is_lost && !targets.is_empty() {
        note("The opponent can forbid all of these moves, so the player to move loses.");
    }
    Ok(())
}
