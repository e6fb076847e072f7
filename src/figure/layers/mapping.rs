use crate::Result;
use crate::figure::panel::{Panel, Point};
use crate::figure::scene::Area;

/// From the data's coordinates to the scene's, leaving out what lies outside the axes.
#[derive(Clone, Copy)]
pub(in crate::figure) struct Mapping {
    pub plot: Area,
    pub x_range: (f64, f64),
    pub y_range: (f64, f64),
}

impl Mapping {
    pub fn new(panel: &Panel, plot: Area) -> Result<Mapping> {
        Ok(Mapping { plot, x_range: panel.x.range()?, y_range: panel.y.range()? })
    }

    #[inline]
    pub fn x(&self, x: f64) -> f64 {
        self.plot.left + (x - self.x_range.0) / (self.x_range.1 - self.x_range.0) * self.plot.width
    }

    #[inline]
    pub fn y(&self, y: f64) -> f64 {
        self.plot.bottom() - (y - self.y_range.0) / (self.y_range.1 - self.y_range.0) * self.plot.height
    }

    #[inline]
    pub fn point(&self, (x, y): Point) -> Option<Point> {
        let is_inside =
            (self.x_range.0..=self.x_range.1).contains(&x) && (self.y_range.0..=self.y_range.1).contains(&y);
        is_inside.then(|| (self.x(x), self.y(y)))
    }

    /// The length of one unit of x.
    pub fn cell(&self) -> f64 {
        self.plot.width / (self.x_range.1 - self.x_range.0)
    }

    /// The visible cells of a board, as ranges of x and of y, and the area that they cover.
    pub fn visible_cells(&self, width: usize, height: usize) -> Option<([std::ops::Range<usize>; 2], Area)> {
        let visible =
            |(low, high): (f64, f64), count: usize| low.ceil() as usize..(high.ceil() as usize).min(count);
        let (xs, ys) = (visible(self.x_range, width), visible(self.y_range, height));
        let (left, top) = (self.x(xs.start as f64 - 0.5), self.y(ys.end as f64 - 0.5));
        let area = Area {
            left,
            top,
            width: self.x(xs.end as f64 - 0.5) - left,
            height: self.y(ys.start as f64 - 0.5) - top,
        };
        (!xs.is_empty() && !ys.is_empty()).then_some(([xs, ys], area))
    }

    /// The part of a segment that is inside the axes, by the method of Liang and Barsky.
    pub fn segment(&self, from: Point, to: Point) -> Option<(Point, Point)> {
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for (start, end, (low, high)) in [(from.0, to.0, self.x_range), (from.1, to.1, self.y_range)] {
            if !(end - start).is_finite() || (start == end && !(low..=high).contains(&start)) {
                return None;
            }
            if start != end {
                let (one, other) = ((low - start) / (end - start), (high - start) / (end - start));
                (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
            }
        }
        let at = |share: f64| {
            let (x, y) = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
            (self.x(x.clamp(self.x_range.0, self.x_range.1)), self.y(y.clamp(self.y_range.0, self.y_range.1)))
        };
        (enter <= leave).then(|| (at(enter), at(leave)))
    }
}
