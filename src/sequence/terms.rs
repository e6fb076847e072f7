use crate::Result;
use crate::budget::admit;
use crate::error::invalid;
use either::Either;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Consecutive terms of an integer sequence, with the index of the first.
///
/// ```
/// use mexlab::prelude::*;
///
/// let terms = Terms::new(1, vec![1, 3, 4, 6, 8])?;
/// assert_eq!(terms.gaps().values()?, [2, 1, 2, 2]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Terms {
    offset: i64,
    /// Big only when some term needs it.
    values: Either<Vec<i64>, Vec<BigInt>>,
}

/// Indices stay this far inside `i64`, so that sums of them cannot overflow.
const LARGEST_INDEX: i64 = 1 << 61;

impl Terms {
    /// Terms whose first index is `offset`. `Terms::from(values)` starts at 1.
    pub fn new(offset: i64, values: Vec<i64>) -> Result<Terms> {
        Terms::check_index(offset)?;
        Ok(Terms { offset, values: Either::Left(values) })
    }

    /// Like [`Terms::new`], for terms of any size.
    pub fn new_big(offset: i64, values: Vec<BigInt>) -> Result<Terms> {
        Terms::check_index(offset)?;
        Ok(Terms::narrowed(offset, values))
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// How many terms there are.
    pub fn len(&self) -> usize {
        self.values.as_ref().either(Vec::len, Vec::len)
    }

    /// Whether there is no term.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The terms, if each fits in an `i64`.
    pub fn values(&self) -> Result<&[i64]> {
        let small = self.values.as_ref().left().map(Vec::as_slice);
        small.ok_or_else(|| invalid!("some terms do not fit in an i64; `iter` gives them in full"))
    }

    /// The terms, whatever their size.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = BigInt> + ExactSizeIterator + Clone + '_ {
        (0..self.len()).map(|at| self.at(at))
    }

    /// The gap word: its term n is term n + 1 less term n.
    pub fn gaps(&self) -> Terms {
        let small = self
            .values()
            .ok()
            .and_then(|values| values.windows(2).map(|w| w[1].checked_sub(w[0])).collect());
        match small {
            Some(gaps) => Terms { offset: self.offset, values: Either::Left(gaps) },
            None => Terms::narrowed(
                self.offset,
                self.iter().tuple_windows().map(|(a, b)| b - a).collect(),
            ),
        }
    }

    pub(crate) fn with_offset(self, offset: i64) -> Terms {
        Terms { offset, ..self }
    }

    /// The term at a place counted from 0.
    pub(crate) fn at(&self, place: usize) -> BigInt {
        self.values.as_ref().either(|small| small[place].into(), |big| big[place].clone())
    }

    /// The terms at these places, with their indices.
    pub(crate) fn slice(&self, places: std::ops::Range<usize>) -> Terms {
        let offset = self.offset + places.start as i64;
        match &self.values {
            Either::Left(small) => Terms { offset, values: Either::Left(small[places].to_vec()) },
            Either::Right(big) => Terms::narrowed(offset, big[places].to_vec()),
        }
    }

    /// These terms and then those.
    pub(crate) fn followed_by(&self, more: Terms) -> Terms {
        match (self.values(), more.values()) {
            _ if self.is_empty() => more,
            (Ok(mine), Ok(theirs)) => {
                Terms { offset: self.offset, values: Either::Left([mine, theirs].concat()) }
            }
            _ => Terms::narrowed(self.offset, self.iter().chain(more.iter()).collect()),
        }
    }

    /// The index after the last term's.
    pub(crate) fn end(&self) -> i64 {
        self.offset + self.len() as i64
    }

    /// The first index at which both have a term and the terms differ.
    pub(crate) fn first_difference(&self, other: &Terms) -> Option<i64> {
        let mut shared = self.offset.max(other.offset)..self.end().min(other.end());
        let places = |n: i64| ((n - self.offset) as usize, (n - other.offset) as usize);
        match (self.values(), other.values()) {
            (Ok(mine), Ok(theirs)) => shared.find(|&n| mine[places(n).0] != theirs[places(n).1]),
            _ => shared.find(|&n| self.at(places(n).0) != other.at(places(n).1)),
        }
    }

    pub(crate) fn admit(first: i64, count: usize) -> Result<()> {
        Terms::check_index(first)?;
        admit("this list of terms", "a count of", count, |count| count * 24)
    }

    /// Collects terms whose sizes are not known beforehand, and stops at the memory limit.
    pub(crate) fn collect(
        first: i64,
        count: usize,
        source: impl Iterator<Item = BigInt>,
    ) -> Result<Terms> {
        let (mut values, mut longest) = (Vec::new(), 0);
        for value in source.take(count) {
            if value.bits() >= longest {
                longest = value.bits() + value.bits() / 8 + 64;
                admit("this list of terms", "a count of", count, |count| {
                    count * u128::from(48 + longest / 8)
                })?;
            }
            values.push(value);
        }
        Terms::new_big(first, values)
    }

    fn narrowed(offset: i64, values: Vec<BigInt>) -> Terms {
        let small: Option<Vec<i64>> = values.iter().map(ToPrimitive::to_i64).collect();
        Terms { offset, values: small.map_or(Either::Right(values), Either::Left) }
    }

    fn check_index(index: i64) -> Result<()> {
        match (-LARGEST_INDEX..=LARGEST_INDEX).contains(&index) {
            true => Ok(()),
            false => Err(invalid!(
                "an index must lie between −{LARGEST_INDEX} and {LARGEST_INDEX}, not {index}"
            )),
        }
    }
}

impl From<Vec<i64>> for Terms {
    fn from(values: Vec<i64>) -> Terms {
        Terms { offset: 1, values: Either::Left(values) }
    }
}

impl FromIterator<i64> for Terms {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Terms {
        Terms::from(Vec::from_iter(values))
    }
}

impl std::fmt::Debug for Terms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        either::for_both!(&self.values, values => write!(f, "{values:?} from n = {}", self.offset))
    }
}
