//! The weight of the beams on each of the parallel lines of one stride.
//!
//! Within a column these lines are consecutive numbers, so bitsets tell for 64 squares at once
//! which are attacked. Exact weights are kept only for lines whose beams are light or may yet go
//! off.

use super::plan::TrackPlan;
use crate::budget::Meter;
use crate::queen::Step;
use crate::solve::bits::Bits;
use crate::{Error, Result};

/// Up to this quorum a track keeps a bitset for each weight, and not only for the quorum.
pub(super) const MOST_GRADES: usize = 8;
/// The weight of a line that is attacked for good.
const CLOSED: u32 = u32::MAX;
/// Weights are allocated for so many lines at a time.
const PAGE: usize = 256;

type Page = Option<Box<[u32; PAGE]>>;

/// The lines that cross the columns of one residue.
struct Class {
    /// The lines with a weight of at least the quorum, of at least one less, and so on.
    grades: Vec<Bits>,
    /// For the lines from 0 up, and from −1 down.
    pages: [Vec<Page>; 2],
}

pub(super) struct Track {
    stride: Step,
    quorum: u32,
    grade_count: usize,
    /// One for each x modulo `stride.i`, as far as the sweep has come.
    classes: Vec<Class>,
    class: usize,
    /// In this column, square y lies on line y + shift.
    shift: i64,
}

/// The half, the page and the place in it.
#[inline]
fn address(line: i64) -> (usize, usize, usize) {
    let distance = if line < 0 { -1 - line } else { line } as usize;
    (usize::from(line < 0), distance / PAGE, distance % PAGE)
}

impl Class {
    #[inline]
    fn stored(&mut self, line: i64) -> Option<&mut u32> {
        let (half, page, place) = address(line);
        Some(&mut self.pages[half].get_mut(page)?.as_mut()?[place])
    }

    fn store(&mut self, line: i64, weight: u32, meter: &mut Meter) -> Result<()> {
        let (half, page, place) = address(line);
        let pages = &mut self.pages[half];
        if page >= pages.len() {
            let missing = page + 1 - pages.len();
            meter.make_room(pages, missing)?;
            pages.resize(page + 1, None);
        }
        if pages[page].is_none() {
            meter.take(size_of::<[u32; PAGE]>() as u128)?;
        }
        pages[page].get_or_insert_with(|| Box::new([0; PAGE]))[place] = weight;
        Ok(())
    }
}

impl Track {
    pub fn new(plan: &TrackPlan, quorum: u32, meter: &mut Meter) -> Result<Track> {
        let is_graded = plan.has_light_lines && quorum as usize <= MOST_GRADES;
        let grade_count = if is_graded { quorum as usize } else { 1 };
        let mut track = Track {
            stride: plan.stride,
            quorum,
            grade_count,
            classes: Vec::new(),
            class: 0,
            shift: 0,
        };
        track.add_class(meter)?;
        Ok(track)
    }

    fn add_class(&mut self, meter: &mut Meter) -> Result<()> {
        let grades = meter.filled(Bits::default(), self.grade_count)?;
        meter.push(&mut self.classes, Class { grades, pages: Default::default() })
    }

    #[inline]
    pub fn next_column(&mut self, meter: &mut Meter) -> Result<()> {
        self.class += 1;
        if self.class as i64 == self.stride.i {
            self.class = 0;
            self.shift -= self.stride.j;
        } else if self.class == self.classes.len() {
            self.add_class(meter)?;
        }
        Ok(())
    }

    pub fn is_graded(&self) -> bool {
        self.grade_count > 1
    }

    /// Lines that weigh at least so much. Without grades, only those that reach the quorum.
    #[inline]
    fn at_least(&self, weight: u32) -> &Bits {
        &self.classes[self.class].grades
            [((self.quorum - weight) as usize).min(self.grade_count - 1)]
    }

    /// Which of 64 squares of this column, from `y` up, are known to weigh at least so much.
    #[inline]
    pub fn window(&self, y: i64, weight: u32) -> u64 {
        self.at_least(weight).window(y + self.shift)
    }

    /// The first square from `y` up that is not known to weigh so much.
    #[inline]
    pub fn next_lighter(&self, y: i64, weight: u32) -> i64 {
        self.at_least(weight).next_missing(y + self.shift) - self.shift
    }

    /// The exact weight on a square of this column, if it is below the quorum.
    #[inline]
    pub fn weight(&mut self, y: i64) -> u32 {
        self.classes[self.class].stored(y + self.shift).map_or(0, |weight| *weight)
    }

    /// Attacks the line through a square of this column for good.
    #[inline]
    pub fn close(&mut self, y: i64, meter: &mut Meter) -> Result<()> {
        let (class, line) = (&mut self.classes[self.class], y + self.shift);
        if let Some(weight) = class.stored(line) {
            *weight = CLOSED;
        }
        class.grades.iter_mut().try_for_each(|lines| lines.insert(line, line, meter))
    }

    /// Whether that line is attacked for good, so that its other beams no longer matter.
    #[inline]
    pub fn is_closed(&mut self, y: i64) -> bool {
        // A line that was closed before its page existed has its bit, but no weight.
        let weight = self.weight(y);
        weight == CLOSED || (weight == 0 && self.window(y, self.quorum) & 1 == 1)
    }

    /// Adds weight to a line that is not closed, or takes some away.
    pub fn change(&mut self, y: i64, change: i64, meter: &mut Meter) -> Result<()> {
        let old = self.weight(y);
        let Some(new) = u32::try_from(i64::from(old) + change).ok().filter(|&new| new != CLOSED)
        else {
            return Err(Error::TooLarge(
                "too many moves meet on one square; choose a smaller k for `block`".into(),
            ));
        };
        let (class, line) = (&mut self.classes[self.class], y + self.shift);
        class.store(line, new, meter)?;
        for (least, lines) in (1..=self.quorum).rev().zip(&mut class.grades) {
            if old < least && least <= new {
                lines.insert(line, line, meter)?;
            } else if new < least && least <= old {
                lines.remove(line);
            }
        }
        Ok(())
    }
}
