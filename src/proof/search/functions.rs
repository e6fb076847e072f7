//! Finds the automata of the functions that claims speak of: the rows X(n) and Y(n), ⌊nα⌋, and the
//! letters of a fixed point.

use crate::automata::{
    Automaton, Builder, Decider, Effort, Form, Formula, Learned, Letter, Listing,
};
use crate::automata::{Predicate, Sample, StateId, System, learn};
use crate::budget::Meter;
use crate::condition::FixedPoint;
use crate::proof::layer::Layer;
use crate::proof::theory::{Need, Theory};
use crate::proof::variables::{N, X, Y};
use crate::sequence::{Beatty, Quadratic};
use crate::{Error, Result};
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use std::sync::Arc;

/// The sizes of the data that a function is learned from, in turn.
const SIZES: [usize; 7] = [1 << 10, 1 << 13, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24];
/// A tie between x, y and n is used if it has at most so many exceptions.
const MOST_EXCEPTIONS: usize = 8;
/// A floor is looked for among the slopes of `wythoff:a` up to this a.
const WIDEST: i64 = 255;

/// The first listed squares, from at most `most` of them. It fails if the list has an end, or has a
/// column without one.
pub(in crate::proof) fn first_rows(
    theory: &Theory,
    layer: &Layer,
    most: usize,
    meter: &mut Meter,
    effort: &Effort,
) -> Result<Vec<[i64; 2]>> {
    let listed = Decider::new(&theory.system, effort).compile(&theory.listed(layer)?, &[X, Y])?;
    let has_no_rows =
        |why: &str| Error::OutOfReach(format!("X(n) and Y(n) need a row for every n, but {why}"));
    let listing = Listing::new(&theory.system, &listed, most as u128, effort)?;
    let listing = listing.ok_or_else(|| has_no_rows("a column of the list is endless"))?;
    if listing.is_finite() {
        return Err(has_no_rows(&format!("the list has only {}", listing.rows())));
    }
    listing.first_rows(most as u128, meter)
}

pub(super) fn add_rows(theory: &mut Theory, layer: &Layer, effort: &Effort) -> Result<()> {
    let need = Need::Rows(layer.clone());
    let (mut tie, mut rejected) = (None, Vec::new());
    for size in SIZES {
        if theory.sets(&need).is_some() {
            return Ok(());
        }
        let mut meter = effort.meter();
        let rows = first_rows(theory, layer, size, &mut meter, effort)?;
        let earlier_tie = std::mem::replace(&mut tie, Tie::of(&rows));
        let guesses = match &tie {
            Some(tie) if Some(tie) != earlier_tie.as_ref() => {
                Some(tie.automata(theory, layer, effort)?)
            }
            Some(_) | None => learned_rows(theory, layer, &rows, effort)?,
        };
        if let Some(guesses) = guesses.filter(|guesses| !rejected.contains(guesses)) {
            theory.adopt(need.clone(), &guesses, effort)?;
            rejected.push(guesses);
        }
    }
    let missing = || {
        let advice = "a claim about P(x, y) does without them, and `bounds` may prove a band";
        Error::TooLittleData(format!("no automata for X(n) and Y(n) were found; {advice}"))
    };
    theory.sets(&need).map(|_| ()).ok_or_else(missing)
}

fn learned_rows(
    theory: &Theory,
    layer: &Layer,
    rows: &[[i64; 2]],
    effort: &Effort,
) -> Result<Option<Vec<Arc<Automaton>>>> {
    let mut guesses = Vec::new();
    for coordinate in [0, 1] {
        // Rows that are not known have at least the last x, and in half a list at least that y.
        let rises = coordinate == 0 || theory.is_half(layer);
        let side = (rows.len() as i64).max(rows.last().filter(|_| rises).map_or(0, |last| last[0]));
        let Some(guess) =
            learned(&theory.system, rows.iter().map(|row| row[coordinate]), side, effort)?
        else {
            return Ok(None);
        };
        guesses.push(guess);
    }
    Ok(Some(guesses))
}

pub(super) fn add_letters(
    theory: &mut Theory,
    images: &[Vec<usize>],
    effort: &Effort,
) -> Result<()> {
    let need = Need::Letters(images.to_vec());
    if theory.sets(&need).is_some() {
        return Ok(());
    }
    for &size in &SIZES[..SIZES.len() - 2] {
        let word = FixedPoint::letters(images, size);
        let lengths = word.iter().scan(0, |sum, &letter| {
            Some(std::mem::replace(sum, *sum + images[letter].len() as i64))
        });
        let letters = word.iter().map(|&letter| letter as i64);
        if let Some(letter) = learned(&theory.system, letters, size as i64, effort)?
            && let Some(length) = learned(&theory.system, lengths, size as i64, effort)?
            && theory.adopt(need.clone(), &[letter, length], effort)?.is_none()
        {
            return Ok(());
        }
    }
    let system = &theory.system;
    Err(Error::OutOfReach(format!(
        "no automaton for this fixed point was found in the numeration {system}"
    )))
}

/// A guess at the graph of a function, from all its values below `side`.
fn learned(
    system: &System,
    values: impl Iterator<Item = i64>,
    side: i64,
    effort: &Effort,
) -> Result<Option<Arc<Automaton>>> {
    let (mut points, mut meter) = (Vec::new(), effort.meter());
    for point in (0..side).zip(values).filter(|point| point.1 < side) {
        meter.push(&mut points, point.into())?;
    }
    Ok(match learn(system, Sample { points: &points, side }, |_| false, effort)? {
        Learned::Fits(guess) => Some(guess.into()),
        Learned::Fails(_) => None,
    })
}

/// y = s·x + t·n + c after some first rows. It gives the number of a square with no learning.
#[derive(PartialEq)]
struct Tie {
    s: i64,
    t: i64,
    c: i64,
    exceptions: Vec<[i64; 2]>,
}

impl Tie {
    fn of(rows: &[[i64; 2]]) -> Option<Tie> {
        let mut gaps =
            rows.windows(2).rev().map(|two| (two[1][0] - two[0][0], two[1][1] - two[0][1]));
        let (dx, dy) = gaps.next()?;
        let (other_dx, other_dy) = gaps.find(|other| other.0 != dx)?;
        let s = (other_dy - dy) / (other_dx - dx);
        let t = dy.checked_sub(s.checked_mul(dx)?).filter(|&t| t != 0)?;
        let rest = |(n, &[x, y]): (usize, &[i64; 2])| {
            y.checked_sub(s.checked_mul(x)?)?.checked_sub(t.checked_mul(n as i64)?)
        };
        let c = rest((rows.len() - 1, rows.last()?))?;
        let start = rows
            .iter()
            .enumerate()
            .rposition(|row| rest(row) != Some(c))
            .map_or(0, |last| last + 1);
        (start <= MOST_EXCEPTIONS).then(|| Tie { s, t, c, exceptions: rows[..start].to_vec() })
    }

    fn automata(
        &self,
        theory: &Theory,
        layer: &Layer,
        effort: &Effort,
    ) -> Result<Vec<Arc<Automaton>>> {
        let is = |variable, value: i64| (Form::from(variable) - Form::number(value)).is_zero();
        let sum = Form::from(X) * &BigInt::from(self.s)
            + Form::from(N) * &BigInt::from(self.t)
            + Form::number(self.c);
        let regular = [
            theory.listed(layer)?,
            (sum - Y).is_zero(),
            Form::from(N).at_least(self.exceptions.len()),
        ];
        let exceptions = self
            .exceptions
            .iter()
            .zip(0..)
            .map(|(&[x, y], n)| Formula::all([is(N, n), is(X, x), is(Y, y)]));
        let row = Formula::any(exceptions.chain([Formula::all(regular)]));
        let mut decider = Decider::new(&theory.system, effort);
        [(X, Y), (Y, X)]
            .iter()
            .map(|&(kept, other)| {
                decider.compile(&Formula::exists(&[other], row.clone()), &[N, kept])
            })
            .collect()
    }
}

fn has_root(a: i64, radicands: &[i64]) -> bool {
    Quadratic::wythoff(a).is_ok_and(|alpha| radicands == [alpha.radicand()])
}

/// The simplest numeration in which floors with these roots have automata.
pub(super) fn numeration_of_floor(radicands: &[i64]) -> Option<System> {
    let a = (1..=WIDEST).find(|&a| has_root(a, radicands))?;
    System::recurrence(&[a as usize, 1]).ok()
}

/// Adds a floor whose slope has the root of a surd, if that has one.
pub(super) fn add_floor(theory: &mut Theory, radicands: &[i64], effort: &Effort) -> Result<()> {
    let has_root = |a: &i64| has_root(*a, radicands);
    let is_known =
        theory.facts().iter().any(|fact| matches!(&fact.need, Need::Floor { a } if has_root(a)));
    if radicands.is_empty() || is_known {
        return Ok(());
    }
    let own = theory.system.wythoff_width();
    let (system, roots) = (theory.system.clone(), radicands.iter().join(" and √"));
    let missing = || {
        Error::OutOfReach(format!(
            "no automaton for a floor with √{roots} was found in the numeration {system}"
        ))
    };
    // The floors of one field have no automaton in the numeration of another.
    let is_foreign = own.is_some_and(|own| !has_root(&own)) || system.symbol_count() != 2;
    let a = own
        .into_iter()
        .chain(1..=WIDEST)
        .find(has_root)
        .filter(|_| !is_foreign)
        .ok_or_else(missing)?;

    if let Some(pairs) = wythoff_pairs(&system, effort)? {
        let is_row =
            Formula::all([pairs.of(&[X, Y]), (Form::from(N) * &BigInt::from(a) + X - Y).is_zero()]);
        let guess =
            Decider::new(&system, effort).compile(&Formula::exists(&[Y], is_row), &[N, X])?;
        return theory
            .adopt(Need::Floor { a }, &[guess], effort)?
            .map_or(Ok(()), |_| Err(missing()));
    }
    let floors = Beatty::new(Quadratic::wythoff(a)?);
    for size in &SIZES[..SIZES.len() - 2] {
        if let Some(guess) = learned(&system, floors.iter_from(0), *size as i64, effort)?
            && theory.adopt(Need::Floor { a }, &[guess], effort)?.is_none()
        {
            return Ok(());
        }
    }
    Err(missing())
}

/// In the numeration `a,1`: x ends in an even number of zeros, and y is x with one more.
pub(super) fn wythoff_pairs(system: &System, effort: &Effort) -> Result<Option<Predicate>> {
    // What x has been so far: only zeros, or a digit with an even or an odd number of zeros after
    // it.
    const BLANK: StateId = 0;
    const EVEN: StateId = 1;
    const ODD: StateId = 2;
    let Some(a) = system.wythoff_width() else { return Ok(None) };
    let (largest, mut builder) = (a as u8, Builder::new(2, effort));
    // A state also has the last digit of y, which is the next one of x.
    for (phase, due) in iproduct!([BLANK, EVEN, ODD], 0..=largest) {
        let next_phase = match (phase, due) {
            (BLANK, 0) => BLANK,
            (EVEN, 0) => ODD,
            _ => EVEN,
        };
        for digit in 0..=if due == largest { 0 } else { largest } {
            builder.edge(
                Letter::of(&[due, digit]),
                next_phase * (StateId::from(largest) + 1) + StateId::from(digit),
            )?;
        }
        builder.finish_state(due == 0 && phase != ODD)?;
    }
    Ok(Some(Predicate::new("", String::new(), builder.minimised(effort)?)))
}
