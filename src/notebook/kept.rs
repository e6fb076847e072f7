//! The old values of variables, held while a cell that replaces them may still fail.

use crate::conjecture::{Conjecture, Guess};
use crate::figure::Figure;
use crate::proof::Proof;
use crate::queen::{Board, Grid, Pairs, Queen, Square};
use crate::sequence::{Pair, Terms};
use crate::table::Table;
use polars::prelude::{Column, DataFrame, Expr, LazyFrame, Series};
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;

struct Kept {
    /// As in `mut game: Queen`.
    declaration: &'static str,
    value: Box<dyn Any>,
    /// Whether the running cell has assigned this value, which must then outlast its success.
    is_assigned: bool,
}

thread_local! {
    static KEPT: RefCell<BTreeMap<&'static str, Kept>> = RefCell::default();
}

/// Holds a value, if there is one, until a cell succeeds.
pub fn keep<T: 'static>(name: &'static str, declaration: &'static str, value: Option<T>) {
    if let Some(value) = value {
        hold(name, Kept { declaration, value: Box::new(value), is_assigned: false });
    }
}

/// Holds the outcome of `df = df.lazy()…`. evcxr sees only that `df` was moved, and forgets it.
pub fn keep_assigned<T: 'static>(name: &'static str, declaration: &'static str, value: T) {
    hold(name, Kept { declaration, value: Box::new(value), is_assigned: true });
}

/// Gives back what [`keep`] holds. It panics if the type has been defined anew meanwhile.
pub fn restored<T: 'static>(name: &str) -> T {
    let value = release(name).and_then(|value| value.downcast().ok());
    *value.expect("the old value has the declared type")
}

fn hold(name: &'static str, value: Kept) {
    KEPT.with_borrow_mut(|kept| kept.insert(name, value));
}

fn release(name: &str) -> Option<Box<dyn Any>> {
    KEPT.with_borrow_mut(|kept| Some(kept.remove(name)?.value))
}

/// The variables to define again now that a cell has ended, with their declarations. Other values
/// go.
pub(super) fn settle(has_failed: bool) -> BTreeMap<&'static str, &'static str> {
    KEPT.with_borrow_mut(|kept| {
        kept.retain(|_, kept| std::mem::take(&mut kept.is_assigned) || has_failed);
        kept.iter().map(|(&name, kept)| (name, kept.declaration)).collect()
    })
}

/// Data of which a second copy changes nothing. That is not so for an `Arc` or a channel's sender.
pub trait Plain: Clone {}

macro_rules! plain {
    ($($type:ty),+) => { $(impl Plain for $type {})+ };
}

plain!(
    bool,
    char,
    f32,
    f64,
    i8,
    i16,
    i32,
    i64,
    i128,
    u8,
    u16,
    u32,
    u64,
    u128,
    usize,
    String,
    &'static str
);
plain!(
    Board,
    Conjecture,
    Figure,
    Grid,
    Guess,
    Pair,
    Pairs,
    Proof,
    Queen,
    Square,
    Table,
    Terms,
    num_bigint::BigInt
);
plain!(Column, DataFrame, Expr, LazyFrame, Series);
impl<T: Plain> Plain for Vec<T> {}
impl<T: Plain> Plain for Option<T> {}
impl<A: Plain, B: Plain> Plain for (A, B) {}

/// `(&Spare(&value)).spare()` is a copy of plain data, and `None` for any other. Rust tries
/// [`CopyIfPlain`] first, since [`NoCopy`] is one reference further away.
pub struct Spare<'a, T>(pub &'a T);

/// See [`Spare`].
pub trait CopyIfPlain<T> {
    /// A copy.
    fn spare(&self) -> Option<T>;
}

/// See [`Spare`].
pub trait NoCopy<T> {
    /// No copy.
    fn spare(&self) -> Option<T> {
        None
    }
}

impl<T: Plain> CopyIfPlain<T> for Spare<'_, T> {
    fn spare(&self) -> Option<T> {
        Some(self.0.clone())
    }
}

impl<T> NoCopy<T> for &Spare<'_, T> {}
