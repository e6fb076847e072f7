use super::Square;
use super::attacks::ENDLESS;
use crate::budget::admit;
use crate::error::{excerpt, invalid};
use crate::sequence::Terms;
use crate::{Error, Result};
use either::{Either, for_both};
use itertools::iproduct;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// The size of a board: `40` is a square, and `(4, 1000)` or the text `4x1000` is width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// How many values x takes.
    pub width: usize,
    /// How many values y takes.
    pub height: usize,
}

impl Size {
    pub(crate) fn nonempty(self) -> Result<Size> {
        if self.width == 0 || self.height == 0 {
            return Err(invalid!("a board needs a size of at least 1, not {self}"));
        }
        Ok(self)
    }

    /// The top right square of a board that is not empty. No solver admits one that is cut short
    /// here.
    pub(super) fn corner(self) -> Square {
        let last = |count: usize| (count - 1).min(ENDLESS as usize - 1) as i64;
        Square { x: last(self.width), y: last(self.height) }
    }

    /// Refuses a table of this size whose cells take so many bits each.
    pub(crate) fn admit(self, what: &str, bits: impl Fn(u128, u128) -> u128) -> Result<()> {
        self.nonempty()?;
        let shorter = self.width.min(self.height) as u128;
        let unit = if self.width == self.height { "size" } else { "a longer side of" };
        admit(&format!("{what} of size {self}"), unit, self.width.max(self.height), |longer| {
            let shorter = shorter.min(longer);
            (shorter * longer).saturating_mul(bits(shorter, longer)) / 8
        })
    }
}

impl From<usize> for Size {
    fn from(side: usize) -> Size {
        Size { width: side, height: side }
    }
}

impl From<(usize, usize)> for Size {
    fn from((width, height): (usize, usize)) -> Size {
        Size { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.width == self.height {
            write!(f, "{}", self.width)
        } else {
            write!(f, "{}x{}", self.width, self.height)
        }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Size { width, height }.nonempty(),
            _ => Err(invalid!("`{}` is no size; write it like 40 or 4x1000", excerpt(text))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Grundy,
    Plies,
    Stage,
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Quantity::Grundy => "Grundy value",
            Quantity::Plies => "plies to the end",
            Quantity::Stage => "stage",
        }
    }
}

/// Where each cell is kept: line by line along the longer side.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub lines: usize,
    pub length: usize,
    /// Whether a line holds one y, not one x.
    pub transposed: bool,
    /// Whether line k starts at place k, with the rest found in the mirror.
    pub halved: bool,
}

impl Layout {
    pub fn plain(size: Size) -> Layout {
        Layout { lines: size.width, length: size.height, transposed: false, halved: false }
    }

    pub fn first_place(&self, line: usize) -> usize {
        if self.halved { line } else { 0 }
    }

    /// The cells kept before a line.
    #[inline]
    pub fn start(&self, line: usize) -> usize {
        line * self.length - if self.halved { line * line.saturating_sub(1) / 2 } else { 0 }
    }
}

/// A number for each square of a board: Grundy values, plies or stages.
///
/// A cell takes two bytes where the values allow, else four, and a clone shares them.
///
/// ```
/// use mexlab::prelude::*;
///
/// let grid = Queen::nim().grundy(8)?;
/// assert_eq!(grid.value((3, 5))?, 3 ^ 5);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) rules: String,
    pub(crate) quantity: Quantity,
    layout: Layout,
    cells: Arc<Either<Vec<u16>, Vec<u32>>>,
}

impl Grid {
    pub(super) fn new(
        rules: String,
        quantity: Quantity,
        layout: Layout,
        cells: Either<Vec<u16>, Vec<u32>>,
    ) -> Grid {
        let cells = match cells {
            Either::Right(wide) if wide.iter().all(|&value| value <= u16::MAX.into()) => {
                Either::Left(wide.iter().map(|&value| value as u16).collect())
            }
            cells => cells,
        };
        Grid { rules, quantity, layout, cells: Arc::new(cells) }
    }

    /// Width and height.
    pub fn size(&self) -> Size {
        let Layout { lines, length, transposed, .. } = self.layout;
        if transposed { (length, lines).into() } else { (lines, length).into() }
    }

    /// The number on one square.
    pub fn value(&self, square: impl Into<Square>) -> Result<i64> {
        let (square, size) = (square.into().on_board()?, self.size());
        if square.x as usize >= size.width || square.y as usize >= size.height {
            return Err(invalid!("{square} is outside this table of size {size}"));
        }
        Ok(self.at(square.x as usize, square.y as usize))
    }

    /// Row `x`: the values at (x, y) for y = 0, 1, ….
    pub fn row(&self, x: usize) -> Result<Terms> {
        let Size { width, height } = self.size();
        if x >= width {
            return Err(invalid!(
                "row {x} means x = {x}, but this table has x from 0 to {}",
                width - 1
            ));
        }
        Terms::new(0, (0..height).map(|y| self.at(x, y)).collect())
    }

    /// The values at (x, x + `diff`), indexed by x.
    pub fn diagonal(&self, diff: i64) -> Result<Terms> {
        let Size { width, height } = self.size();
        let (x, y) = (diff.min(0).unsigned_abs() as usize, diff.max(0) as usize);
        if x >= width || y >= height {
            return Err(invalid!("a table of size {} has no diagonal y − x = {diff}", self.size()));
        }
        Terms::new(x as i64, (x..width).zip(y..height).map(|(x, y)| self.at(x, y)).collect())
    }

    /// The squares that hold one value, by x and then y.
    pub fn positions_of(&self, value: i64) -> Vec<Square> {
        self.iter().filter(|cell| cell.1 == value).map(|cell| cell.0).collect()
    }

    /// Every square with its value, by x and then y.
    pub fn iter(&self) -> impl Iterator<Item = (Square, i64)> + '_ {
        let Size { width, height } = self.size();
        iproduct!(0..width, 0..height)
            .map(|(x, y)| (Square { x: x as i64, y: y as i64 }, self.at(x, y)))
    }

    /// The largest value.
    pub fn max(&self) -> i64 {
        for_both!(&*self.cells, cells => cells.iter().copied().max().map_or(0, i64::from))
    }

    /// The sum of all values.
    pub fn sum(&self) -> i128 {
        fn sum_of(cells: &[impl Copy + Into<u64>]) -> u64 {
            cells.iter().map(|&cell| cell.into()).sum()
        }
        let total = |from: usize, to: usize| -> i128 {
            for_both!(&*self.cells, cells => sum_of(&cells[from..to])).into()
        };
        let layout = self.layout;
        let with_mirror = |line: usize| {
            let start = layout.start(line);
            let mirrored =
                if layout.halved { total(start + 1, start + layout.lines - line) } else { 0 };
            total(start, layout.start(line + 1)) + mirrored
        };
        (0..layout.lines).map(with_mirror).sum()
    }

    /// The bytes that the cells take.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        for_both!(&*self.cells, cells => size_of_val(&cells[..]))
    }

    #[inline]
    pub(crate) fn at(&self, x: usize, y: usize) -> i64 {
        let layout = &self.layout;
        let flipped = if layout.halved { y < x } else { layout.transposed };
        let (line, place) = if flipped { (y, x) } else { (x, y) };
        let index = layout.start(line) + place - layout.first_place(line);
        for_both!(&*self.cells, cells => cells[index].into())
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        self.size() == other.size() && self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({:?} of {}, size {})", self.quantity, self.rules, self.size())
    }
}
