//! Retrograde analysis: values spread backwards from the endings, nearest first. What they never
//! reach is a draw.

use super::explore::Graph;
use super::{Game, Solved, Value};
use crate::Result;
use itertools::Itertools;
use std::collections::VecDeque;
use std::fmt::{self, Debug};
use std::hash::Hash;

/// The value of each reachable position of a [`Game`]. [`Solved`] has the questions to ask it.
#[derive(Clone)]
pub struct Solution<P> {
    graph: Graph<P>,
    values: Vec<Value>,
}

pub(super) fn solve<G: Game + ?Sized>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
) -> Result<Solution<G::Position>> {
    let graph = Graph::explore(game, starts, |position| game.try_options(position))?;
    let count = graph.positions.len();
    let (first_source, sources) = predecessors(&graph);
    let mut open_options: Vec<usize> =
        (0..count).map(|number| graph.successors(number).len()).collect();
    let mut values = vec![Value::Draw; count];
    for number in (0..count).filter(|&number| open_options[number] == 0) {
        values[number] = Value::ended(game.ending(&graph.positions[number]));
    }
    let mut decided: VecDeque<usize> =
        (0..count).filter(|&number| values[number] != Value::Draw).collect();
    while let Some(number) = decided.pop_front() {
        let offered = values[number].one_ply_earlier();
        for &source in &sources[first_source[number]..first_source[number + 1]] {
            let source = source as usize;
            open_options[source] -= 1;
            if values[source] == Value::Draw && (offered > Value::Draw || open_options[source] == 0)
            {
                values[source] = offered;
                decided.push_back(source);
            }
        }
    }
    Ok(Solution { graph, values })
}

/// The reversed moves, grouped by a counting sort.
fn predecessors<P: Clone + Eq + Hash + Debug>(graph: &Graph<P>) -> (Vec<usize>, Vec<u32>) {
    let count = graph.positions.len();
    let moves = || {
        (0..count)
            .flat_map(|from| graph.successors(from).iter().map(move |&to| (from, to as usize)))
    };
    let mut first = vec![0; count + 1];
    moves().for_each(|(_, to)| first[to] += 1);
    (0..count).for_each(|number| first[number + 1] += first[number]);
    let mut sources = vec![0; first[count]];
    for (from, to) in moves() {
        first[to] -= 1;
        sources[first[to]] = from as u32;
    }
    (first, sources)
}

impl<P> Solution<P> {
    /// Each position with its value: the starts first, then in the order that play meets them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P, Value)> {
        self.graph.positions.iter().zip(self.values.iter().copied())
    }
}

impl<P: Debug> Solution<P> {
    pub(crate) fn piles(&self) -> Option<usize> {
        self.graph.piles()
    }
}

impl<P: Clone + Eq + Hash + Debug> Solved for Solution<P> {
    type Position = P;

    fn value(&self, position: &P) -> Result<Value> {
        Ok(self.values[self.graph.number(position)?])
    }

    fn options(&self, position: &P) -> Result<Vec<P>> {
        let numbers = self.graph.successors(self.graph.number(position)?).iter().unique();
        Ok(numbers.map(|&number| self.graph.positions[number as usize].clone()).collect())
    }
}

impl<P> Debug for Solution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({} positions)", self.values.len())
    }
}
