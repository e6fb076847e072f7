// A crate of its own, not part of this program. See `sharing.rs`.

use mexlab_kernel::polars::prelude::*;
use mexlab_kernel::prelude::*;

macro_rules! destructors {
    ($($type:ty),+) => { &[$(&(drop as fn($type))),+] };
}

pub static OF_MEXLAB: &[&dyn Sync] = destructors![
    mexlab_kernel::Error, Beatty, Conjecture, CustomQueen, Figure, Guess, Pairs, Queen, Table, Terms,
    Vec<Queen>, Verdict, atlas::Atlas, atlas::Sweep, chopsticks::Solution, conjecture::Guesses,
    heaps::HeapPeriod, heaps::HeapValues, heaps::OnePile, heaps::Positions, heaps::RuleSet,
    heaps::ThreePiles, play::Page, proof::Proof, proof::Prover, queen::Board, queen::Grid
];

pub static OF_POLARS: &[&dyn Sync] =
    destructors![Column, DataFrame, Expr, LazyFrame, LazyGroupBy, PolarsError, Series, Vec<Expr>];
