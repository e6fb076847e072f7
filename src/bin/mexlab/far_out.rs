//! Answers from a proved automaton, where a search of the board would be slow or is refused.

use crate::Failure;
use mexlab::prelude::*;
use mexlab::proof::{Proof, Prover};

/// From this row or coordinate on, the solver takes longer than most proofs.
pub const FAR: u64 = 10_000_000;

/// A game whose usual board is smaller than this has no fast solver.
const LEAST_FAST_SIDE: u64 = 1_000;

/// The coordinate from which a proof is quicker than a search for a square's winning moves.
pub fn far_square(game: &Queen) -> mexlab::Result<u64> {
    let usual = heaps::RuleSet::from(game.clone()).usual_bound(0)? as u64;
    Ok(if usual < LEAST_FAST_SIDE { 2 * usual } else { FAR })
}

#[derive(clap::Args)]
pub struct FarOut {
    /// Past ten million, look so long for a proved automaton, which answers at any size
    #[arg(long, value_name = "S", default_value_t = 10.0)]
    seconds: f64,
}

impl FarOut {
    /// Both ways give the same answer, for the squares of this value. The solver goes first unless it `is_slow`.
    pub fn answer<T>(
        &self,
        game: &Queen,
        value: usize,
        is_slow: bool,
        by_solver: impl Fn() -> mexlab::Result<T>,
        by_proof: impl Fn(&Proof) -> mexlab::Result<T>,
    ) -> Result<T, Failure> {
        let prover = Prover::new(game).value(value)?.seconds(self.seconds)?.automaton_only();
        let mut refusal = None;
        if !is_slow || (value == 0 && game.closed_form().is_ok()) {
            match by_solver() {
                Err(error) if error.is_limit() => refusal = Some(error),
                answer => return Ok(answer?),
            }
        }
        let reason = match prover.prove() {
            Ok(proof) if proof.verdict().is_proved() => return Ok(by_proof(&proof)?),
            Ok(_) => format!("no automaton was proved within --seconds {}", self.seconds),
            Err(error) => error.to_string(),
        };
        refusal
            .map_or_else(by_solver, Err)
            .map_err(|error| Failure::BadInput(format!("{error}; and {reason}")))
    }
}
