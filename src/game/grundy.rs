//! Grundy values by a depth-first walk that keeps its own stack.

use super::explore::Graph;
use super::{Game, Outcome, lean};
use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use std::fmt::{self, Debug};
use std::hash::Hash;

/// The least whole number that is not among `values`.
///
/// ```
/// assert_eq!(mexlab::game::mex([0, 1, 3]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = i64>) -> i64 {
    let mut values: Vec<i64> = values.into_iter().collect();
    values.sort_unstable();
    values.into_iter().fold(0, |least, value| least + i64::from(value == least))
}

/// The Grundy value of each reachable position of a [`Game`] without cycles.
#[derive(Clone)]
pub struct GrundyValues<P> {
    graph: Graph<P>,
    values: Vec<i64>,
    normal_play: bool,
    /// Whether the sums that play reaches were too many to keep.
    lacks_sums: bool,
}

pub(super) const UNSEEN: i64 = -1;
pub(super) const ON_PATH: i64 = -2;

pub(super) fn evaluate<G: Game + ?Sized>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
) -> Result<GrundyValues<G::Position>> {
    let (mut is_sum, mut met_starts, mut has_sums) = (Vec::new(), Vec::new(), false);
    let starts = starts.into_iter().inspect(|start| met_starts.push(start.clone()));
    let explored = Graph::explore(game, starts, |position| {
        let parts = sum_parts(game, position);
        is_sum.push(parts.is_some());
        let successors = parts.map_or_else(|| game.try_options(position), Ok)?;
        // The limit can come before the first sum has its turn.
        has_sums = has_sums || successors.iter().any(|next| sum_parts(game, next).is_some());
        Ok(successors)
    });
    let graph = match explored {
        // No position is expanded before all starts are met.
        Err(Error::TooLarge(_) | Error::OutOfMemory(_)) if has_sums => {
            let (graph, values) = lean::evaluate(game, met_starts)?;
            return Ok(GrundyValues { graph, values, normal_play: true, lacks_sums: true });
        }
        explored => explored?,
    };
    let mut values = vec![UNSEEN; graph.positions.len()];
    let mut normal_play = true;
    for root in 0..values.len() {
        let mut path = Vec::from_iter((values[root] == UNSEEN).then_some((root, 0)));
        while let Some((number, tried)) = path.last_mut() {
            let (number, successors) = (*number, graph.successors(*number));
            values[number] = ON_PATH;
            if let Some(&next) = successors.get(*tried) {
                *tried += 1;
                match values[next as usize] {
                    UNSEEN => path.push((next as usize, 0)),
                    ON_PATH => {
                        return Err(cycle(
                            &graph.positions,
                            path.iter().map(|step| step.0),
                            next as usize,
                        ));
                    }
                    _ => {}
                }
                continue;
            }
            let known = successors.iter().map(|&next| values[next as usize]);
            values[number] = if is_sum[number] {
                known.fold(0, |sum, value| sum ^ value)
            } else if successors.is_empty() {
                ending_value(game, &graph.positions[number])?
            } else {
                mex(known)
            };
            normal_play &= !successors.is_empty() || values[number] == 0;
            path.pop();
        }
    }
    if !normal_play && is_sum.contains(&true) {
        return Err(misere_sum());
    }
    Ok(GrundyValues { graph, values, normal_play, lacks_sums: false })
}

pub(super) fn sum_parts<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
) -> Option<Vec<G::Position>> {
    game.parts(position).filter(|parts| parts.len() > 1)
}

pub(super) fn ending_value<G: Game + ?Sized>(game: &G, position: &G::Position) -> Result<i64> {
    match game.ending(position) {
        Outcome::Loss => Ok(0),
        Outcome::Win => Ok(1),
        Outcome::Draw => {
            Err(invalid!("{position:?} ends in a draw, which has no Grundy value; use `solve`"))
        }
    }
}

pub(super) fn misere_sum() -> Error {
    invalid!("Grundy values do not add in misère play; `solve` the whole position instead")
}

pub(super) fn cycle<P: Debug>(
    positions: &[P],
    path: impl Iterator<Item = usize>,
    repeated: usize,
) -> Error {
    let on_cycle = path.skip_while(|&number| number != repeated);
    let mut numbers: Vec<Option<usize>> = on_cycle.chain([repeated]).map(Some).collect();
    if numbers.len() > 24 {
        numbers.splice(12..numbers.len() - 8, [None]);
    }
    let name = |number: Option<usize>| {
        number.map_or("…".into(), |at| excerpt(&format!("{:?}", positions[at])))
    };
    Error::Cycle(numbers.into_iter().map(name).collect())
}

impl<P: Clone + Eq + Hash + Debug> GrundyValues<P> {
    /// The Grundy value of one position. The mover loses exactly when it is 0.
    pub fn value(&self, position: &P) -> Result<i64> {
        if self.lacks_sums && self.graph.find(position).is_none() {
            return Err(invalid!(
                "{position:?} is not reached, or is one of too many sums to keep; `sum` adds \
                 the values of its parts"
            ));
        }
        Ok(self.values[self.graph.number(position)?])
    }

    /// The Grundy value of these positions played side by side: the exclusive or of their values.
    pub fn sum(&self, positions: &[P]) -> Result<i64> {
        if !self.normal_play {
            return Err(misere_sum());
        }
        positions.iter().try_fold(0, |sum, position| Ok(sum ^ self.value(position)?))
    }
}

impl<P> GrundyValues<P> {
    /// Each position with its value: the starts first, then in the order that play meets them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P, i64)> {
        self.graph.positions.iter().zip(self.values.iter().copied())
    }
}

impl<P: Debug> GrundyValues<P> {
    pub(crate) fn piles(&self) -> Option<usize> {
        self.graph.piles()
    }
}

impl<P> Debug for GrundyValues<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GrundyValues({} positions)", self.values.len())
    }
}
