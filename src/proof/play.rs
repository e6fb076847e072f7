//! Exact play at any size, read off a proved automaton.

use super::Proof;
use super::theory::Theory;
use super::variables::{MEMORY, NEXT_MEMORY, U, V, X, Y};
use crate::Result;
use crate::automata::{Decider, Effort, Form, Formula, Listing, Solutions};
use crate::error::invalid;
use crate::game::Outcome;
use crate::queen::BigSquare;
use num_traits::Signed;
use std::ops::Deref;
use std::time::Duration;

/// Turning a digit back into part of a number takes about so many steps for each 1,000 digits.
const STEPS_PER_DIGIT: usize = 16;

/// Rows of a list of P-positions, with coordinates of any size. It is a slice of the squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows {
    pub(crate) source: String,
    pub(crate) first: u64,
    squares: Vec<BigSquare>,
}

impl Deref for Rows {
    type Target = [BigSquare];

    fn deref(&self) -> &[BigSquare] {
        &self.squares
    }
}

impl Proof {
    /// Whether a square is a P-position, or has the Grundy value that was proved.
    pub fn contains(&self, square: impl Into<BigSquare>) -> Result<bool> {
        let theory = self.theory()?;
        Ok(theory.positions()?.accepts(&digits(theory, &self.arranged(square.into()))?))
    }

    /// Whether the player to move wins or loses, on a square of any size.
    pub fn outcome(&self, square: impl Into<BigSquare>) -> Result<Outcome> {
        let theory = self.p_positions()?;
        let mut state = digits(theory, &self.arranged(square.into()))?.to_vec();
        let memory = self.layer.arena().memory.iter();
        state.extend(memory.map(|memory| theory.system.digits(&memory.start.into())));
        let sets = theory.layer(&self.layer)?;
        let is_lost = sets[self.game().text.first_phase()? % sets.len()].automaton.accepts(&state);
        Ok(if is_lost { Outcome::Loss } else { Outcome::Win })
    }

    fn arranged(&self, square: BigSquare) -> BigSquare {
        match self.layer.is_sorted() && square.x > square.y {
            true => BigSquare { x: square.y, y: square.x },
            false => square,
        }
    }

    /// That the player to move wins by going from (x, y) to (u, v), or by passing there.
    fn wins_by_target(&self, effort: &Effort) -> Result<Formula> {
        let theory = self.p_positions()?;
        let arena = self.layer.arena();
        let phase = self.game().text.first_phase()?;
        let opponent = arena.phases[phase].after_move % arena.phases_per_round();
        let lost = &theory.layer(&self.layer)?[opponent];
        let recursion = theory.vocabulary();
        let mut options = vec![recursion.reaches(phase, &|state| lost.of(state), effort)?];
        if let Some(later) = self.layer.after_pass() {
            options.push(Formula::all([
                (Form::from(X) - U).is_zero(),
                (Form::from(Y) - V).is_zero(),
                theory.layer(&later)?[opponent].of(&self.layer.position()),
                recursion.has_move(phase, effort)?,
            ]));
        }
        let wins = Formula::any(options);
        let Some(memory) = &arena.memory else { return Ok(wins) };
        let is_first = (Form::from(MEMORY) - Form::number(memory.start)).is_zero();
        Ok(Formula::exists(&[MEMORY, NEXT_MEMORY], Formula::all([is_first, wins])))
    }

    /// Like [`winning_moves`](crate::queen::QueenGame::winning_moves), from a square of any size.
    pub fn winning_moves(&self, from: impl Into<BigSquare>) -> Result<Vec<BigSquare>> {
        let from = self.arranged(from.into());
        let theory = self.p_positions()?;
        let effort = Effort::new(self.time);
        let given = digits(theory, &from)?;
        let length = given[0].len().max(given[1].len());
        // No pile of a target is larger than the total.
        let extra = theory.system.digits(&(&from.x + &from.y)).len() - length;
        let mut targets = Vec::new();
        let mut meter = effort.meter();
        for part in Decider::new(&theory.system, &effort)
            .compile_in_parts(&self.wins_by_target(&effort)?, &[X, Y, U, V])?
        {
            let solutions = Solutions::new(&part, &given, extra, &effort)?;
            let bytes = 2 * size_of::<BigSquare>() as u128
                + u128::from(from.x.bits() + from.y.bits()) / 8
                + 64;
            meter.take(solutions.count().saturating_mul(bytes)).map_err(|_| {
                crate::Error::OutOfMemory(
                    "this square has too many winning moves to list within the memory limit".into(),
                )
            })?;
            solutions.visit(0..u128::MAX, &effort, |word| {
                let [x, y] = [2, 3].map(|track| {
                    theory.system.value(word.iter().map(|letter| letter.digit(track)))
                });
                targets.push(self.arranged(BigSquare { x, y }));
                effort.spend(STEPS_PER_DIGIT * length * (1 + length / 1_000))
            })?;
        }
        targets.sort();
        targets.dedup();
        Ok(targets)
    }

    /// `count` rows of the list of P-positions, from row `first` on. A list that ends has fewer.
    pub fn pairs(&self, first: u64, count: usize) -> Result<Rows> {
        self.list(first, count, false)
    }

    /// Like [`pairs`](Proof::pairs), for the list of both sides of the diagonal.
    pub fn all_pairs(&self, first: u64, count: usize) -> Result<Rows> {
        self.list(first, count, true)
    }

    fn list(&self, first: u64, count: usize, all: bool) -> Result<Rows> {
        // The work is in proportion to the rows that were asked for, so it has no limit of time.
        let (theory, effort) = (self.theory()?, Effort::new(Duration::MAX));
        let listed = theory.vocabulary().squares(!all && self.layer.is_listed_by_half())?;
        let listed = Decider::new(&theory.system, &effort).compile(&listed, &[X, Y])?;
        let rows = u128::from(first)..u128::from(first) + count as u128;
        let Some(listing) = Listing::new(&theory.system, &listed, rows.end, &effort)? else {
            return Err(invalid!(
                "under {} a column holds endless P-positions, so a count makes no sense",
                self.game()
            ));
        };
        let (mut squares, mut meter) = (Vec::new(), effort.meter());
        meter.make_room(
            &mut squares,
            listing.rows().saturating_sub(rows.start).min(count as u128) as usize,
        )?;
        listing.visit(rows, |x, y| {
            meter.take(u128::from(64 + (x.bits() + y.bits()) / 8))?;
            squares.push(BigSquare { x, y });
            Ok(())
        })?;
        Ok(Rows {
            source: format!("{}: {count} rows from n = {first}", self.subject()),
            first,
            squares,
        })
    }

    fn p_positions(&self) -> Result<&Theory> {
        if self.layer.value() > 0 {
            return Err(invalid!(
                "who wins follows from a proof of Grundy value 0, not {}",
                self.layer.value()
            ));
        }
        self.theory()
    }
}

fn digits(theory: &Theory, square: &BigSquare) -> Result<[Vec<u8>; 2]> {
    theory.main.queen()?;
    if square.x.is_negative() || square.y.is_negative() {
        return Err(invalid!("the square is off the board: coordinates start at 0"));
    }
    Ok([&square.x, &square.y].map(|number| theory.system.digits(number)))
}
