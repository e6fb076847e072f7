//! Gives each state that a construction meets the next free number.

use super::StateId;
use crate::budget::Meter;
use crate::{Error, Result};
use hashbrown::HashTable;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// An entry's share of the hash table, at the moment when that doubles.
const BYTES_PER_ENTRY: u128 = 60;
const SMALL_TABLE: usize = 1 << 13;

/// It has all that a search needs, since each further place in memory costs a wait.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    number: StateId,
    start: u32,
    end: u32,
}

pub(super) struct Numbering<T> {
    entries: HashTable<Entry>,
    /// All keys in a row. Key n lies from `starts[n]` to `starts[n + 1]`.
    items: Vec<T>,
    starts: Vec<u32>,
    meter: Meter,
}

/// The table reads both the highest and the lowest bits.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn new(meter: Meter) -> Numbering<T> {
        Numbering { entries: HashTable::new(), items: Vec::new(), starts: vec![0], meter }
    }

    #[inline(always)]
    pub fn number(&mut self, key: &[T]) -> Result<StateId> {
        let mut hasher = FxHasher::with_seed(key.len());
        key.iter().for_each(|item| item.hash(&mut hasher));
        let hash = hasher.finish();
        let hash = (hash ^ hash >> 32) as u32;
        let is_key = |entry: &Entry| {
            let stored = &self.items[entry.start as usize..entry.end as usize];
            // Keys are short, so a loop beats the call that `==` makes.
            entry.hash == hash && stored.iter().eq(key)
        };
        match self.entries.find(widened(hash), is_key) {
            Some(entry) => Ok(entry.number),
            None => self.add(key, hash),
        }
    }

    /// `None` past the last state so far.
    #[inline]
    pub fn key(&self, number: usize) -> Option<&[T]> {
        let end = *self.starts.get(number + 1)?;
        Some(&self.items[self.starts[number] as usize..end as usize])
    }

    /// Forgets all keys, and keeps the memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.items.clear();
        self.starts.truncate(1);
    }

    fn add(&mut self, key: &[T], hash: u32) -> Result<StateId> {
        let Numbering { entries, items, starts, meter } = self;
        // The largest number stands for the dead state.
        if items.len() + key.len() >= StateId::MAX as usize - 1 {
            return Err(Error::TooLarge("the states of an automaton hold over 2³² numbers".into()));
        }
        if entries.len() == entries.capacity() {
            // A small table grows in few, large strides.
            let more = if entries.len() < SMALL_TABLE { 3 * entries.len() } else { entries.len() };
            meter.take(BYTES_PER_ENTRY * more as u128)?;
            entries.reserve(more, |other| widened(other.hash));
        }
        let number = entries.len() as StateId;
        let start = items.len() as u32;
        meter.make_room(items, key.len())?;
        items.extend_from_slice(key);
        let end = items.len() as u32;
        meter.push(starts, end)?;
        let entry = Entry { hash, number, start, end };
        entries.insert_unique(widened(hash), entry, |other| widened(other.hash));
        Ok(number)
    }
}
