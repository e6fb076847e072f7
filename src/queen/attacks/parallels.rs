//! The attacks along parallel lines: rows, diagonals, or the rays of one direction.

use crate::Result;
use crate::budget::Meter;
use crate::solve::bits::Bits;

/// The lines of direction (run, rise) that hold a position. Within one column they are consecutive
/// bits, so 64 squares are tested in one step.
pub(super) struct Parallels {
    run: i64,
    rise: i64,
    /// A line meets only every `run`-th column, so there is one set for each x modulo `run`.
    classes: Vec<Bits>,
    class: usize,
    /// In this column, square y lies on line y + shift.
    shift: i64,
    /// How many lines above its own a position attacks too.
    spread: i64,
}

impl Parallels {
    pub fn new(run: i64, rise: i64, spread: i64, meter: &mut Meter) -> Result<Parallels> {
        assert!(run > 0, "vertical moves are kept as residues");
        let classes = meter.filled(Bits::default(), 1)?;
        Ok(Parallels { run, rise, classes, class: 0, shift: 0, spread })
    }

    #[inline]
    pub fn next_column(&mut self, meter: &mut Meter) -> Result<()> {
        self.class += 1;
        if self.class as i64 == self.run {
            self.class = 0;
            self.shift -= self.rise;
        } else if self.class == self.classes.len() {
            meter.push(&mut self.classes, Bits::default())?;
        }
        Ok(())
    }

    /// One bit for each of the 64 squares of this column from y up: whether it is attacked.
    #[inline]
    pub fn attacked_from(&self, y: i64) -> u64 {
        self.classes[self.class].window(y + self.shift)
    }

    #[inline]
    pub fn next_free(&self, y: i64) -> i64 {
        self.classes[self.class].next_missing(y + self.shift) - self.shift
    }

    /// Marks what a position of this column attacks.
    #[inline]
    pub fn place(&mut self, y: i64, meter: &mut Meter) -> Result<()> {
        self.mark(y, y + self.spread, meter)
    }

    /// Marks the lines that cross this column from `low` to `high`, both included.
    #[inline]
    pub fn mark(&mut self, low: i64, high: i64, meter: &mut Meter) -> Result<()> {
        self.classes[self.class].insert(low + self.shift, high + self.shift, meter)
    }
}
