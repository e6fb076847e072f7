//! Values as a fixed number of bytes, for the temporary files of one process.

use super::digest::Digest;

pub(super) trait Stored: Sized {
    const BYTES: usize;

    /// Appends exactly `BYTES` bytes.
    fn store(&self, bytes: &mut Vec<u8>);

    /// Takes from the front of `bytes` what `store` wrote.
    fn load(bytes: &mut &[u8]) -> Self;
}

/// Stores a struct field by field. The build stops if a field is left out.
macro_rules! stored_fields {
    ($type:ident { $($field:ident: $field_type:ty),+ $(,)? }) => {
        impl $crate::atlas::stored::Stored for $type {
            const BYTES: usize = 0 $(+ <$field_type as $crate::atlas::stored::Stored>::BYTES)+;

            fn store(&self, bytes: &mut Vec<u8>) {
                $($crate::atlas::stored::Stored::store(&self.$field, bytes);)+
            }

            fn load(bytes: &mut &[u8]) -> Self {
                $type { $($field: <$field_type as $crate::atlas::stored::Stored>::load(bytes)),+ }
            }
        }
    };
}
pub(super) use stored_fields;

/// The most bytes in the name of a variant.
pub(super) const LONGEST_NAME: usize = 16;

/// Stores an enum as the name that it prints and parses, with spaces after it.
macro_rules! stored_by_name {
    ($type:ident) => {
        impl $crate::atlas::stored::Stored for $type {
            const BYTES: usize = $crate::atlas::stored::LONGEST_NAME;

            fn store(&self, bytes: &mut Vec<u8>) {
                bytes.extend(format!("{self:width$}", width = Self::BYTES).bytes());
            }

            fn load(bytes: &mut &[u8]) -> Self {
                let name = $crate::atlas::stored::take::<{ Self::BYTES }>(bytes);
                String::from_utf8_lossy(&name).trim_end().parse().expect("a name reads back")
            }
        }
    };
}
pub(super) use stored_by_name;

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (taken, rest) = bytes.split_first_chunk().expect("the bytes hold a whole value");
    *bytes = rest;
    *taken
}

macro_rules! stored_numbers {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            const BYTES: usize = size_of::<$type>();

            fn store(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_ne_bytes());
            }

            fn load(bytes: &mut &[u8]) -> Self {
                <$type>::from_ne_bytes(take(bytes))
            }
        }
    )+};
}

stored_numbers!(u8, u64, u128, usize);

impl Stored for bool {
    const BYTES: usize = u8::BYTES;

    fn store(&self, bytes: &mut Vec<u8>) {
        u8::from(*self).store(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Self {
        u8::load(bytes) != 0
    }
}

impl Stored for Digest {
    const BYTES: usize = u128::BYTES;

    fn store(&self, bytes: &mut Vec<u8>) {
        self.number().store(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Self {
        Digest::from_number(u128::load(bytes))
    }
}

/// `None` is all zeros, like the parts of a file that were never written.
impl<T: Stored> Stored for Option<T> {
    const BYTES: usize = bool::BYTES + T::BYTES;

    fn store(&self, bytes: &mut Vec<u8>) {
        self.is_some().store(bytes);
        match self {
            Some(value) => value.store(bytes),
            None => bytes.resize(bytes.len() + T::BYTES, 0),
        }
    }

    fn load(bytes: &mut &[u8]) -> Self {
        if bool::load(bytes) {
            return Some(T::load(bytes));
        }
        *bytes = &bytes[T::BYTES..];
        None
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    const BYTES: usize = A::BYTES + B::BYTES;

    fn store(&self, bytes: &mut Vec<u8>) {
        self.0.store(bytes);
        self.1.store(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Self {
        (A::load(bytes), B::load(bytes))
    }
}
