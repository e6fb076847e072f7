use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::fmt;
use std::ops::Range;

/// One cell of a [`Table`](super::Table).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value.
    Empty,
    /// An integer.
    Int(i64),
    /// An integer that does not fit in an `i64`.
    Big(&'a BigInt),
    /// A float.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// Text.
    Text(&'a str),
}

impl Cell<'_> {
    pub(crate) fn integer(&self) -> Option<BigInt> {
        match *self {
            Cell::Int(value) => Some(value.into()),
            Cell::Big(value) => Some(value.clone()),
            _ => None,
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Cell::Int(value) => Some(value as f64),
            Cell::Big(value) => value.to_f64(),
            Cell::Float(value) => Some(value),
            _ => None,
        }
    }
}

/// NaN equals NaN here, so that a table equals itself.
impl PartialEq for Cell<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Cell::Empty, Cell::Empty) => true,
            (Cell::Int(a), Cell::Int(b)) => a == b,
            (Cell::Big(a), Cell::Big(b)) => a == b,
            (Cell::Float(a), Cell::Float(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Cell::Bool(a), Cell::Bool(b)) => a == b,
            (Cell::Text(a), Cell::Text(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Empty => Ok(()),
            Cell::Int(value) => write!(f, "{value}"),
            Cell::Big(value) => write!(f, "{value}"),
            Cell::Float(value) => write!(f, "{value:?}"),
            Cell::Bool(value) => write!(f, "{value}"),
            Cell::Text(value) => f.write_str(value),
        }
    }
}

/// The cells of one column. Nobody outside can name this, which seals [`Scalar`].
#[derive(Clone)]
pub enum Values {
    Int(Vec<Option<i64>>),
    Big(Vec<Option<BigInt>>),
    Float(Vec<Option<f64>>),
    Bool(Vec<Option<bool>>),
    Text(Vec<Option<String>>),
}

impl Values {
    pub(crate) fn len(&self) -> usize {
        match self {
            Values::Int(cells) => cells.len(),
            Values::Big(cells) => cells.len(),
            Values::Float(cells) => cells.len(),
            Values::Bool(cells) => cells.len(),
            Values::Text(cells) => cells.len(),
        }
    }

    #[inline]
    pub(crate) fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Values::Int(cells) => cells[row].map(Cell::Int),
            Values::Big(cells) => {
                cells[row].as_ref().map(|big| big.to_i64().map_or(Cell::Big(big), Cell::Int))
            }
            Values::Float(cells) => cells[row].map(Cell::Float),
            Values::Bool(cells) => cells[row].map(Cell::Bool),
            Values::Text(cells) => cells[row].as_deref().map(Cell::Text),
        }
        .unwrap_or(Cell::Empty)
    }

    pub(crate) fn is_numeric(&self) -> bool {
        matches!(self, Values::Int(_) | Values::Big(_) | Values::Float(_))
    }

    pub(crate) fn slice(&self, rows: Range<usize>) -> Values {
        match self {
            Values::Int(cells) => Values::Int(cells[rows].to_vec()),
            Values::Big(cells) => Values::Big(cells[rows].to_vec()),
            Values::Float(cells) => Values::Float(cells[rows].to_vec()),
            Values::Bool(cells) => Values::Bool(cells[rows].to_vec()),
            Values::Text(cells) => Values::Text(cells[rows].to_vec()),
        }
    }

    /// The cells of these rows, and an empty one for each `None`.
    pub(crate) fn picked(&self, rows: &[Option<usize>]) -> Values {
        fn pick<T: Clone>(cells: &[Option<T>], rows: &[Option<usize>]) -> Vec<Option<T>> {
            rows.iter().map(|row| row.and_then(|row| cells[row].clone())).collect()
        }
        match self {
            Values::Int(cells) => Values::Int(pick(cells, rows)),
            Values::Big(cells) => Values::Big(pick(cells, rows)),
            Values::Float(cells) => Values::Float(pick(cells, rows)),
            Values::Bool(cells) => Values::Bool(pick(cells, rows)),
            Values::Text(cells) => Values::Text(pick(cells, rows)),
        }
    }

    pub(crate) fn can_join(&self, other: &Values) -> bool {
        let is_integer = |values: &Values| matches!(values, Values::Int(_) | Values::Big(_));
        std::mem::discriminant(self) == std::mem::discriminant(other)
            || (is_integer(self) && is_integer(other))
    }

    /// For values that [`Self::can_join`].
    pub(crate) fn append(&mut self, other: Values) {
        let integers = |values: &Values| {
            (0..values.len()).map(|row| values.cell(row).integer()).collect::<Vec<_>>()
        };
        match (self, other) {
            (Values::Int(mine), Values::Int(theirs)) => mine.extend(theirs),
            (Values::Float(mine), Values::Float(theirs)) => mine.extend(theirs),
            (Values::Bool(mine), Values::Bool(theirs)) => mine.extend(theirs),
            (Values::Text(mine), Values::Text(theirs)) => mine.extend(theirs),
            (Values::Big(mine), theirs) => mine.extend(integers(&theirs)),
            (mine, theirs) => *mine = Values::Big([integers(mine), integers(&theirs)].concat()),
        }
    }
}

/// What a column can be made of.
pub trait Scalar: Sized {
    #[doc(hidden)]
    fn gather(cells: impl IntoIterator<Item = Self>) -> Values;
}

macro_rules! scalar {
    ($variant:ident, $type:ty) => {
        impl Scalar for $type {
            fn gather(cells: impl IntoIterator<Item = Self>) -> Values {
                Values::$variant(cells.into_iter().map(|cell| Some(cell.into())).collect())
            }
        }

        impl Scalar for Option<$type> {
            fn gather(cells: impl IntoIterator<Item = Self>) -> Values {
                Values::$variant(cells.into_iter().map(|cell| cell.map(Into::into)).collect())
            }
        }
    };
}

scalar!(Int, i64);
scalar!(Int, i32);
scalar!(Int, u32);
scalar!(Big, BigInt);
scalar!(Big, i128);
scalar!(Big, u64);
scalar!(Big, usize);
scalar!(Float, f64);
scalar!(Bool, bool);
scalar!(Text, String);
scalar!(Text, &str);
