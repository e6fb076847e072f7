//! The library, through its public API. One binary keeps linking quick.

mod chopsticks;
mod game;
mod queen;
mod rules;
mod sequence;
mod support;
