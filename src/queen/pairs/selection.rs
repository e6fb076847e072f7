use std::fmt;

/// Which P-positions to list. A plain number stands for [`Selection::count`].
///
/// Rows are ordered by x and then y, and numbered from 0. Symmetric rules list only x ≤ y.
///
/// ```
/// use mexlab::prelude::*;
///
/// let pairs = Queen::wythoff(1)?.pairs(Selection::count(3).starting_at(1))?;
/// assert_eq!(pairs.y().values()?, [2, 5, 7]);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selection {
    pub(super) extent: Extent,
    pub(super) first: usize,
    pub(super) all: bool,
    pub(super) value: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Extent {
    Count(usize),
    Below(usize),
}

impl Selection {
    /// So many rows. This needs rules under which each column has finitely many P-positions.
    pub fn count(count: usize) -> Selection {
        Selection { extent: Extent::Count(count), first: 0, all: false, value: 0 }
    }

    /// The P-positions with x and y below `bound`.
    pub fn below(bound: usize) -> Selection {
        Selection { extent: Extent::Below(bound), first: 0, all: false, value: 0 }
    }

    /// Leaves out the rows before number `n`.
    #[must_use]
    pub fn starting_at(self, n: usize) -> Selection {
        Selection { first: n, ..self }
    }

    /// Lists both sides of the diagonal, even under symmetric rules.
    #[must_use]
    pub fn all(self) -> Selection {
        Selection { all: true, ..self }
    }

    /// Lists the squares of this Grundy value. Those of value 0 are the P-positions.
    #[must_use]
    pub fn value(self, value: usize) -> Selection {
        Selection { value, ..self }
    }

    pub(crate) fn bound(self) -> Option<usize> {
        if let Extent::Below(bound) = self.extent { Some(bound) } else { None }
    }

    /// Whether it asks for rows of the usual list of P-positions.
    pub(crate) fn is_usual(self) -> bool {
        self.value == 0 && !self.all
    }

    /// The name of what is listed, in the plural.
    fn kind(self) -> String {
        match self.value {
            0 => "P-positions".into(),
            value => format!("squares of Grundy value {value}"),
        }
    }
}

impl From<usize> for Selection {
    fn from(count: usize) -> Selection {
        Selection::count(count)
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.extent {
            Extent::Count(count) => write!(f, "{count} {}", self.kind())?,
            Extent::Below(bound) => write!(f, "{} below {bound}", self.kind())?,
        }
        write!(
            f,
            " from n = {}{}",
            self.first,
            if self.all { ", on both sides of the diagonal" } else { "" }
        )
    }
}
