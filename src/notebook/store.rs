//! evcxr's store of variables. With these, no cell compiles a hash map of its own.

use std::any::Any;
use std::collections::HashMap;

type Store = HashMap<String, Box<dyn Any>>;

/// A store with no variable.
pub fn new() -> Store {
    HashMap::new()
}

/// Stores a variable.
pub fn insert(store: &mut Store, name: &str, value: Box<dyn Any>) {
    store.insert(name.to_owned(), value);
}

/// Looks at a variable.
pub fn get<'a>(store: &'a Store, name: &str) -> Option<&'a dyn Any> {
    store.get(name).map(Box::as_ref)
}

/// Takes a variable out.
pub fn remove(store: &mut Store, name: &str) -> Option<Box<dyn Any>> {
    store.remove(name)
}
