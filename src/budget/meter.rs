//! Counts the memory of a computation as it grows, where no tight estimate is known beforehand.

use super::Budget;
use super::memory::{in_units, not_granted};
use crate::{Error, Result};
use std::collections::{BinaryHeap, TryReserveError, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

struct Account {
    /// The computation, in words.
    what: String,
    limit: u64,
    used: AtomicU64,
}

/// One part's share of a computation's memory. Dropping the meter gives the share back.
pub(crate) struct Meter {
    account: Arc<Account>,
    own: u64,
}

/// A collection that keeps its items in one allocation.
pub(crate) trait Growing {
    const ITEM_BYTES: usize;

    fn length_and_capacity(&self) -> (usize, usize);
    fn reserve(&mut self, additional: usize) -> Result<(), TryReserveError>;
}

impl Meter {
    /// A meter for the current budget.
    pub fn new(what: String) -> Meter {
        Meter::with_limit(what, Budget::current().max_memory)
    }

    /// For work that is known to fit.
    pub fn unlimited(what: String) -> Meter {
        Meter::with_limit(what, u64::MAX)
    }

    fn with_limit(what: String, limit: u64) -> Meter {
        Meter { account: Arc::new(Account { what, limit, used: AtomicU64::new(0) }), own: 0 }
    }

    /// A meter for another part of the same computation.
    pub fn branch(&self) -> Meter {
        Meter { account: self.account.clone(), own: 0 }
    }

    /// Whether so many more bytes would fit.
    pub fn has_room(&self, bytes: u128) -> bool {
        bytes.saturating_add(self.account.used.load(Relaxed).into())
            <= u128::from(self.account.limit)
    }

    /// Refuses at once a sweep that could not keep one bit for each of its rows and columns. Nearly
    /// every sweep needs that much, and one that does not would still take hours.
    pub fn admit_sweep(&self, rows_and_columns: u128) -> Result<()> {
        let bytes = rows_and_columns / 8;
        if self.has_room(bytes) { Ok(()) } else { Err(self.refusal(bytes)) }
    }

    /// Counts bytes that are about to be allocated.
    pub fn take(&mut self, bytes: u128) -> Result<()> {
        let Account { limit, used, .. } = &*self.account;
        let after =
            |used: u64| u64::try_from(bytes).ok()?.checked_add(used).filter(|after| after <= limit);
        used.fetch_update(Relaxed, Relaxed, after).map_err(|_| self.refusal(bytes))?;
        self.own += bytes as u64;
        Ok(())
    }

    /// Makes room for so many more items.
    #[inline]
    pub fn make_room(&mut self, items: &mut impl Growing, additional: usize) -> Result<()> {
        let (length, capacity) = items.length_and_capacity();
        if additional <= capacity - length { Ok(()) } else { self.grow(items, additional) }
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        self.make_room(items, 1)?;
        items.push(item);
        Ok(())
    }

    pub fn filled<T: Clone>(&mut self, item: T, count: usize) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.make_room(&mut items, count)?;
        items.resize(count, item);
        Ok(items)
    }

    /// The old allocation counts until the new one is filled, since both can exist at once.
    #[cold]
    fn grow<C: Growing>(&mut self, items: &mut C, additional: usize) -> Result<()> {
        let (length, capacity) = items.length_and_capacity();
        let bytes = |count: usize| count as u128 * C::ITEM_BYTES as u128;
        let needed = length.saturating_add(additional);
        let doubled = needed.max(capacity.saturating_mul(2));
        // Near the limit smaller steps leave less unused.
        let wanted = if self.has_room(bytes(doubled)) {
            doubled
        } else {
            needed.max(capacity + capacity / 8)
        };
        self.take(bytes(wanted))?;
        items
            .reserve(wanted - length)
            .map_err(|_| not_granted(&self.account.what, bytes(wanted)))?;
        self.give_back((bytes(capacity) as u64).min(self.own));
        Ok(())
    }

    fn give_back(&mut self, bytes: u64) {
        self.own -= bytes;
        self.account.used.fetch_sub(bytes, Relaxed);
    }

    fn refusal(&self, bytes: u128) -> Error {
        let Account { what, limit, used } = &*self.account;
        Error::OutOfMemory(format!(
            "{what} needs at least {}, over the memory limit of {}; ask for less, or raise the \
             limit with --max-memory or a Budget",
            in_units(bytes.saturating_add(used.load(Relaxed).into())),
            in_units((*limit).into()),
        ))
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.give_back(self.own);
    }
}

impl<T> Growing for Vec<T> {
    const ITEM_BYTES: usize = size_of::<T>();

    fn length_and_capacity(&self) -> (usize, usize) {
        (self.len(), self.capacity())
    }

    fn reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.try_reserve_exact(additional)
    }
}

impl<T> Growing for VecDeque<T> {
    const ITEM_BYTES: usize = size_of::<T>();

    fn length_and_capacity(&self) -> (usize, usize) {
        (self.len(), self.capacity())
    }

    fn reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.try_reserve_exact(additional)
    }
}

impl<T: Ord> Growing for BinaryHeap<T> {
    const ITEM_BYTES: usize = size_of::<T>();

    fn length_and_capacity(&self) -> (usize, usize) {
        (self.len(), self.capacity())
    }

    fn reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.try_reserve_exact(additional)
    }
}
