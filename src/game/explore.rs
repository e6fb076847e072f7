//! Numbers the positions that play can reach, breadth first and within the budget.

use super::Game;
use super::numbers::common_length;
use crate::budget::{Task, in_units};
use crate::error::{excerpt, invalid};
use crate::{Budget, Error, Result};
use rustc_hash::FxHashMap;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

#[derive(Clone)]
pub(super) struct Graph<P> {
    pub positions: Vec<P>,
    numbers: FxHashMap<P, u32>,
    /// Position k leads to `targets[first_target[k]..first_target[k + 1]]`.
    first_target: Vec<usize>,
    targets: Vec<u32>,
    bytes: u128,
    piles: OnceLock<Option<usize>>,
}

impl<P: Debug> Graph<P> {
    /// How many numbers each position is made of, if that is the same for all.
    pub fn piles(&self) -> Option<usize> {
        let mut positions = self.positions.iter().map(|position| position as &dyn Debug);
        *self.piles.get_or_init(|| common_length(&mut positions))
    }
}

impl<P: Clone + Eq + Hash + Debug> Graph<P> {
    pub fn new() -> Self {
        let (positions, numbers, targets) = Default::default();
        Graph {
            positions,
            numbers,
            first_target: vec![0],
            targets,
            bytes: 0,
            piles: OnceLock::new(),
        }
    }

    /// Calls `successors` once for each position, in the order of their numbers.
    pub fn explore(
        game: &(impl Game<Position = P> + ?Sized),
        starts: impl IntoIterator<Item = P>,
        mut successors: impl FnMut(&P) -> Result<Vec<P>>,
    ) -> Result<Self> {
        let budget = Budget::current();
        let mut task =
            Task::start("Positions, as a share of the limit", budget.max_positions as u64);
        let mut graph = Graph::new();
        for start in starts {
            game.validate(&start)?;
            graph.admit(start, &budget)?;
        }
        while let Some(position) = graph.positions.get(graph.first_target.len() - 1) {
            for next in successors(position)? {
                let number = graph.admit(next, &budget)?;
                graph.targets.push(number);
            }
            graph.first_target.push(graph.targets.len());
            if graph.first_target.len().is_multiple_of(256) {
                task.reach(graph.positions.len() as u64);
            }
        }
        Ok(graph)
    }

    pub fn admit(&mut self, position: P, budget: &Budget) -> Result<u32> {
        const BYTES_PER_MOVE: u128 = 12;
        self.bytes += BYTES_PER_MOVE;
        let count = self.positions.len();
        if self.bytes > budget.memory() {
            return Err(Error::OutOfMemory(format!(
                "stopped at {count} positions, which fill the memory limit of {}; if the game \
                 is not endless, raise it with Budget::max_memory",
                in_units(budget.memory())
            )));
        }
        if let Some(&number) = self.numbers.get(&position) {
            return Ok(number);
        }
        if count >= budget.max_positions.min(u32::MAX as usize) {
            return Err(Error::TooLarge(format!(
                "stopped at {count} positions, the limit, before position {}; if the game is \
                 not endless, raise it with Budget::max_positions",
                excerpt(&format!("{position:?}"))
            )));
        }
        let mut contents = ByteCounter(0);
        position.hash(&mut contents);
        self.bytes += 64 + 4 * size_of::<P>() as u128 + 3 * u128::from(contents.finish());
        self.numbers.insert(position.clone(), count as u32);
        self.positions.push(position);
        Ok(count as u32)
    }

    pub fn find(&self, position: &P) -> Option<usize> {
        self.numbers.get(position).map(|&number| number as usize)
    }

    pub fn number(&self, position: &P) -> Result<usize> {
        let unknown =
            || invalid!("play never reaches {position:?} from the start; solve from that position");
        self.find(position).ok_or_else(unknown)
    }

    pub fn successors(&self, number: usize) -> &[u32] {
        &self.targets[self.first_target[number]..self.first_target[number + 1]]
    }
}

/// What a position feeds a hasher is the only measure there is of its size on the heap.
struct ByteCounter(u64);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
