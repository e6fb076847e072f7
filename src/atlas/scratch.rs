//! A list and a map that move to a temporary file as they grow, so that a sweep's memory does not.
//! An embedded database would do the same, but would add much to every build.

use super::digest::Digest;
use super::stored::Stored;
use crate::{Error, Result};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};
use tempfile::SpooledTempFile;

/// The bytes that a list may have before it needs a file.
const MOST_IN_MEMORY: usize = 1 << 16;
const FIRST_SLOTS: usize = 64;

/// A list in which every place is empty until it is set.
pub(super) struct List<T> {
    file: Mutex<SpooledTempFile>,
    /// All places from this one on are empty.
    end: usize,
    values: PhantomData<T>,
}

/// A hash table that is at most half full. A key has the first free slot from its own on.
pub(super) struct Map<T> {
    slots: List<(Digest, T)>,
    slot_count: usize,
    key_count: usize,
}

fn failure(cause: io::Error) -> Error {
    let advice = format!("{cause}; no logged result is lost, and TMPDIR can name another folder");
    let cause = io::Error::new(cause.kind(), advice);
    Error::file("keep a temporary file in", &std::env::temp_dir(), cause)
}

impl<T: Stored> List<T> {
    const WIDTH: usize = Option::<T>::BYTES;

    pub fn new() -> List<T> {
        List { file: Mutex::new(SpooledTempFile::new(MOST_IN_MEMORY)), end: 0, values: PhantomData }
    }

    pub fn end(&self) -> usize {
        self.end
    }

    fn at_place(
        &self,
        place: usize,
        work: impl FnOnce(&mut SpooledTempFile) -> io::Result<()>,
    ) -> Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(place as u64 * Self::WIDTH as u64)).map_err(failure)?;
        work(&mut file).map_err(failure)
    }

    pub fn get(&self, place: usize) -> Result<Option<T>> {
        if place >= self.end {
            return Ok(None);
        }
        let mut bytes = vec![0; Self::WIDTH];
        self.at_place(place, |file| file.read_exact(&mut bytes))?;
        Ok(Stored::load(&mut &bytes[..]))
    }

    pub fn set(&mut self, place: usize, value: T) -> Result<()> {
        let mut bytes = Vec::with_capacity(Self::WIDTH);
        Some(value).store(&mut bytes);
        assert_eq!(bytes.len(), Self::WIDTH, "all values of a type are equally long");
        self.at_place(place, |file| file.write_all(&bytes))?;
        self.end = self.end.max(place + 1);
        Ok(())
    }
}

impl<T: Stored + Copy> Map<T> {
    pub fn new() -> Map<T> {
        Map::with_slots(FIRST_SLOTS)
    }

    fn with_slots(slot_count: usize) -> Map<T> {
        Map { slots: List::new(), slot_count, key_count: 0 }
    }

    /// The slot that has a key or would get it, and the key's value.
    fn find(&self, key: Digest) -> Result<(usize, Option<T>)> {
        // A digest is its own hash.
        let mut slot = (key.number() % self.slot_count as u128) as usize;
        while let Some((other, value)) = self.slots.get(slot)? {
            if other == key {
                return Ok((slot, Some(value)));
            }
            slot = (slot + 1) % self.slot_count;
        }
        Ok((slot, None))
    }

    pub fn key_count(&self) -> usize {
        self.key_count
    }

    pub fn get(&self, key: Digest) -> Result<Option<T>> {
        Ok(self.find(key)?.1)
    }

    /// Gives a key the value that `update` makes of its present one, and returns that.
    pub fn update(&mut self, key: Digest, update: impl FnOnce(Option<T>) -> T) -> Result<T> {
        if 2 * self.key_count >= self.slot_count {
            self.grow()?;
        }
        let (slot, present) = self.find(key)?;
        let value = update(present);
        self.slots.set(slot, (key, value))?;
        self.key_count += usize::from(present.is_none());
        Ok(value)
    }

    fn grow(&mut self) -> Result<()> {
        let mut larger = Map { key_count: self.key_count, ..Map::with_slots(2 * self.slot_count) };
        for slot in 0..self.slot_count {
            if let Some((key, value)) = self.slots.get(slot)? {
                larger.slots.set(larger.find(key)?.0, (key, value))?;
            }
        }
        *self = larger;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn a_list_has_empty_places_between_those_that_were_set() {
        let mut list = List::new();
        for place in [3, MOST_IN_MEMORY, 1] {
            list.set(place, (place, None::<bool>)).unwrap();
            assert_eq!(list.get(place - 1).unwrap(), None);
            assert_eq!(list.get(place + 1).unwrap(), None);
        }
        assert_eq!(list.get(3).unwrap(), Some((3, None)));
        assert_eq!(list.end(), MOST_IN_MEMORY + 1);
    }

    #[test]
    fn a_map_in_a_file_agrees_with_one_in_memory() {
        let (mut map, mut twin) = (Map::new(), HashMap::new());
        let key = |number: u64| Digest::of("key", [number as i64]);
        for step in 0..20_000_u64 {
            let number = step * step % 10_007;
            let sum = twin.entry(number).or_insert(0);
            *sum += step;
            assert_eq!(map.update(key(number), |sum| sum.unwrap_or(0) + step).unwrap(), *sum);
        }
        assert!(map.slots.file.lock().unwrap().is_rolled());
        assert_eq!(map.key_count(), twin.len());
        for number in 0..10_007 {
            assert_eq!(map.get(key(number)).unwrap(), twin.get(&number).copied());
        }
    }
}
