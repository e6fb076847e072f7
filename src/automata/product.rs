//! The product: one automaton for a conjunction, whose parts all read the same word.
//!
//! A state has the numeration's symbol on each track, and then the state of each part. The letters
//! are far too many to try. So the sets that must hold offer their edges first, the other tracks
//! are filled in one by one, and each part is asked as soon as its tracks are known.

use super::automaton::{DEAD, MOST_TRACKS};
use super::numbering::Numbering;
use super::packing::Packing;
use super::range::Table;
use super::{Automaton, Builder, Effort, Letter, StateId, System};
use crate::Result;
use std::iter::repeat_n;

/// Numbering a state costs about so many steps more than trying a digit.
const STEPS_PER_EDGE: usize = 4;
/// So many digits are quicker to try than to search.
const FEW_DIGITS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Test<'a> {
    In(&'a Automaton),
    NotIn(&'a Automaton),
    Range(&'a Table),
}

pub(super) struct Part<'a> {
    pub test: Test<'a>,
    /// The track of the product that each of its own tracks reads. They differ from each other.
    pub tracks: Vec<usize>,
}

enum Move {
    /// Tries each edge of a part's automaton that agrees with the tracks that are known.
    Follow { part: usize, known: [bool; MOST_TRACKS] },
    /// Tries each valid digit on a track.
    Choose { track: usize },
    /// Steps a part whose tracks are all known.
    Ask { part: usize },
}

struct Walk<'a> {
    system: &'a System,
    tracks: usize,
    parts: &'a [Part<'a>],
    effort: &'a Effort,
    from: Vec<StateId>,
    to: Vec<StateId>,
    packing: Packing,
    states: Numbering<u64>,
    builder: Builder,
}

/// The automaton of the valid words that pass every part. With no part, it has all of them.
pub(super) fn product(
    system: &System,
    tracks: usize,
    parts: &[Part],
    effort: &Effort,
) -> Result<Builder> {
    let moves = plan(system.digit_count(), tracks, parts);
    // An empty set has no loop on zeros, so it is dead from the start.
    let first_state = |part: &Part| match part.test {
        Test::NotIn(automaton) if automaton.is_empty() => DEAD,
        Test::In(_) | Test::NotIn(_) | Test::Range(_) => 0,
    };
    let start: Vec<StateId> = repeat_n(0, tracks).chain(parts.iter().map(first_state)).collect();
    let count = |part: &Part| match part.test {
        Test::In(automaton) | Test::NotIn(automaton) => automaton.states().len(),
        Test::Range(table) => table.state_count(),
    };
    let counts = repeat_n(system.symbol_count(), tracks).chain(parts.iter().map(count));
    let mut walk = Walk {
        system,
        tracks,
        parts,
        effort,
        from: start.clone(),
        to: start,
        packing: Packing::new(counts),
        states: Numbering::new(effort.meter()),
        builder: Builder::new(tracks, effort),
    };
    walk.states.number(walk.packing.pack(&walk.from))?;
    while let Some(state) = walk.states.key(walk.builder.finished()) {
        walk.packing.unpack(state, &mut walk.from);
        walk.extend(&moves, Letter::ZEROS)?;
        let passes = |(part, &state): (&Part, &StateId)| match part.test {
            Test::In(automaton) => automaton.is_accepting(state),
            Test::NotIn(automaton) => !automaton.is_accepting(state),
            Test::Range(table) => table.is_accepting(state),
        };
        walk.builder.finish_state(parts.iter().zip(&walk.from[tracks..]).all(passes))?;
    }
    Ok(walk.builder)
}

/// Moves that give each track its digit and step each part, once each.
fn plan(digits: usize, tracks: usize, parts: &[Part]) -> Vec<Move> {
    let (mut moves, mut known) = (Vec::new(), [false; MOST_TRACKS]);
    let mut waiting: Vec<usize> = (0..parts.len()).collect();
    loop {
        let unknown =
            |part: usize| parts[part].tracks.iter().filter(|&&track| !known[track]).count();
        moves.extend(
            waiting.extract_if(.., |part| unknown(*part) == 0).map(|part| Move::Ask { part }),
        );
        // The set that offers the fewest choices narrows the search most.
        let breadth = |part: usize| match parts[part].test {
            Test::In(automaton) => {
                let known_digits =
                    digits.saturating_pow((automaton.tracks() - unknown(part)) as u32);
                Some(digits * automaton.edge_count() / automaton.states().len() / known_digits)
            }
            Test::NotIn(_) | Test::Range(_) => None,
        };
        let narrowest = waiting.iter().filter_map(|&part| Some((breadth(part)?, part))).min();
        let nearly_known = waiting.iter().copied().min_by_key(|&part| unknown(part));
        let wanted = nearly_known.into_iter().flat_map(|part| parts[part].tracks.iter().copied());
        if let Some((_, part)) = narrowest {
            moves.push(Move::Follow { part, known });
            waiting.retain(|&other| other != part);
            parts[part].tracks.iter().for_each(|&track| known[track] = true);
        } else if let Some(track) = wanted.chain(0..tracks).find(|&track| !known[track]) {
            moves.push(Move::Choose { track });
            known[track] = true;
        } else {
            return moves;
        }
    }
}

/// The digits of these tracks, as a letter of their own.
#[inline]
fn own(letter: Letter, tracks: &[usize]) -> Letter {
    tracks
        .iter()
        .enumerate()
        .fold(Letter::ZEROS, |own, (place, &track)| own.with(place, letter.digit(track)))
}

impl Walk<'_> {
    /// The valid digits of a track, but for those that the next move is sure to refuse. Of many
    /// digits, an equation allows only a few.
    fn digits(&self, track: usize, later: &[Move], letter: Letter) -> std::ops::Range<usize> {
        let symbol = self.from[track] as usize;
        let count = self.system.children(symbol).len();
        if count > FEW_DIGITS
            && let [Move::Ask { part }, ..] = *later
            && let Part { test: Test::Range(table), tracks } = &self.parts[part]
            && let Some(place) = tracks.iter().position(|&own| own == track)
        {
            let state = self.from[self.tracks + part];
            return table.live_digits(state, self.code(table, tracks, letter), place, symbol);
        }
        0..count
    }

    #[inline]
    fn code(&self, table: &Table, tracks: &[usize], letter: Letter) -> isize {
        let code = |(codes, &track): (&Vec<Vec<isize>>, &usize)| {
            codes[self.from[track] as usize][usize::from(letter.digit(track))]
        };
        table.codes.iter().zip(tracks).map(code).sum()
    }

    /// Adds an edge for each way to finish a letter by these moves. Most letters end among the
    /// first questions, and then cost no call.
    #[inline(always)]
    fn extend(&mut self, mut moves: &[Move], letter: Letter) -> Result<()> {
        while let [Move::Ask { part }, later @ ..] = moves {
            if !self.ask(*part, letter) {
                return Ok(());
            }
            moves = later;
        }
        if moves.is_empty() { self.add_edge(letter) } else { self.branch(moves, letter) }
    }

    fn branch(&mut self, moves: &[Move], letter: Letter) -> Result<()> {
        match *moves {
            [] | [Move::Ask { .. }, ..] => unreachable!("`extend` has taken these"),
            [Move::Choose { track }, ref later @ ..] => {
                let mut digits = self.digits(track, later, letter);
                self.effort.spend(1 + digits.len())?;
                digits.try_for_each(|digit| self.extend(later, letter.with(track, digit as u8)))
            }
            [Move::Follow { part, known }, ref later @ ..] => {
                let Part { test: Test::In(automaton), tracks } = &self.parts[part] else {
                    unreachable!("only a set that must hold is followed")
                };
                // The edges are sorted, so those that agree on the first tracks lie together.
                let leading = tracks.iter().take_while(|&&track| known[track]).count();
                let edges = automaton.edges_with(
                    self.from[self.tracks + part],
                    own(letter, &tracks[..leading]),
                    leading,
                );
                self.effort.spend(edges.len())?;
                'edges: for edge in edges {
                    let mut longer = letter;
                    for (place, &track) in tracks.iter().enumerate() {
                        if !known[track] {
                            longer = longer.with(track, edge.letter.digit(place));
                        } else if letter.digit(track) != edge.letter.digit(place) {
                            continue 'edges;
                        }
                    }
                    self.to[self.tracks + part] = edge.target;
                    self.extend(later, longer)?;
                }
                Ok(())
            }
        }
    }

    /// Steps a part, and tells whether it can still be passed.
    #[inline(always)]
    fn ask(&mut self, part: usize, letter: Letter) -> bool {
        let (Part { test, tracks }, state) = (&self.parts[part], self.from[self.tracks + part]);
        let target = match test {
            Test::In(automaton) | Test::NotIn(automaton) => {
                automaton.step(state, own(letter, tracks)).unwrap_or(DEAD)
            }
            Test::Range(table) => table.step(state, self.code(table, tracks, letter)),
        };
        self.to[self.tracks + part] = target;
        target != DEAD || matches!(test, Test::NotIn(_))
    }

    fn add_edge(&mut self, letter: Letter) -> Result<()> {
        self.effort.spend(STEPS_PER_EDGE + self.parts.len())?;
        for track in 0..self.tracks {
            // Each digit is valid, since it was chosen so or comes from a set of numbers.
            let children = self.system.children(self.from[track] as usize);
            self.to[track] = children[usize::from(letter.digit(track))] as StateId;
        }
        let target = self.states.number(self.packing.pack(&self.to))?;
        self.builder.edge(letter, target)
    }
}
