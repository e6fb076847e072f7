//! The old values of variables, held while a cell that replaces them may still fail.

use std::any::{Any, type_name};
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

/// The crates and the parts of Rust's library whose types are plain data: a second copy of them
/// changes nothing. That is not so for an `Arc`, a channel's sender, or a type that may hold one.
const PLAIN_PATHS: [&str; 14] = [
    "mexlab::",
    "polars",
    "num_bigint::",
    "alloc::boxed::",
    "alloc::collections::",
    "alloc::string::",
    "alloc::vec::",
    "core::ops::range::",
    "core::option::",
    "core::result::",
    "core::time::",
    "std::collections::",
    "std::hash::",
    "std::path::",
];

/// Whether the name of a type has no other path. Numbers, tuples and arrays have none at all.
fn is_plain(type_name: &str) -> bool {
    let words = type_name.split(|sign: char| !sign.is_alphanumeric() && !"_:".contains(sign));
    let mut paths = words.filter(|word| word.contains("::"));
    paths.all(|path| PLAIN_PATHS.iter().any(|start| path.starts_with(start)))
}

/// `(&Spare(&value)).spare()` is a copy of plain data, and `None` for any other. Rust tries
/// [`CopyIfPlain`] first, since [`NoCopy`] is one reference further away.
pub struct Spare<'a, T>(pub &'a T);

/// See [`Spare`].
pub trait CopyIfPlain<T> {
    /// A copy, if the type is plain.
    fn spare(&self) -> Option<T>;
}

/// See [`Spare`].
pub trait NoCopy<T> {
    /// No copy.
    fn spare(&self) -> Option<T> {
        None
    }
}

impl<T: Clone> CopyIfPlain<T> for Spare<'_, T> {
    fn spare(&self) -> Option<T> {
        is_plain(type_name::<T>()).then(|| self.0.clone())
    }
}

impl<T> NoCopy<T> for &Spare<'_, T> {}
