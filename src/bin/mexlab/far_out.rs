//! Answers from a proved automaton, where a search of the board would be slow or is refused.

use crate::Failure;
use mexlab::prelude::*;
use mexlab::proof::{Proof, Prover};

/// From this row or coordinate on, the solver takes longer than most proofs.
pub const FAR: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct FarOut {
    /// Past ten million, look so long for a proved automaton, which answers at any size
    #[arg(long, value_name = "S", default_value_t = 10.0)]
    seconds: f64,
}

impl FarOut {
    /// Both ways give the same answer. The solver goes first unless it `is_slow`.
    pub fn answer<T>(
        &self,
        game: &Queen,
        is_slow: bool,
        by_solver: impl Fn() -> mexlab::Result<T>,
        by_proof: impl Fn(&Proof) -> mexlab::Result<T>,
    ) -> Result<T, Failure> {
        let prover = Prover::new(game).seconds(self.seconds)?.automaton_only();
        let mut refusal = None;
        if !is_slow || game.closed_form().is_ok() {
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
