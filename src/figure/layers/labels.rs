//! Places the labels of annotations clear of each other and of the marks. Lengths are in points.

use super::Mapping;
use crate::Result;
use crate::error::{excerpt, invalid};
use crate::figure::annotation::{Annotation, Outline};
use crate::figure::lettering::SMALL;
use crate::figure::panel::{Layer, Point};
use crate::figure::scene::{Area, Pen};
use crate::figure::theme::Ink;
use itertools::{Itertools, iproduct};
use plotters::style::{BLACK, Color, WHITE};

const GAP: f64 = 1.5;
/// The white behind a label lets the data show through a little.
const BACKING_OPACITY: f64 = 0.8;
/// How far a label may move to keep clear of others, in its own heights.
const SHIFTS: [f64; 7] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0];
const MARK_RADIUS: f64 = 1.5;

pub(super) struct Labels<'a> {
    pen: &'a Pen,
    map: Mapping,
    layers: &'a [Layer],
    taken: Vec<Area>,
}

impl<'a> Labels<'a> {
    pub fn new(pen: &'a Pen, map: Mapping, layers: &'a [Layer]) -> Labels<'a> {
        Labels { pen, map, layers, taken: Vec::new() }
    }

    /// Each anchor is a point, and the direction in which the label stands beside it. A label moves
    /// as far as it must to stay within the axes.
    pub fn draw(&mut self, annotation: &Annotation, anchors: &[(Point, Point)]) -> Result<()> {
        if anchors.is_empty() {
            return Ok(());
        }
        let pen = self.pen;
        let room = self.map.plot.grown(-GAP);
        let text = pen.lettering.paragraph(&annotation.label, SMALL, room.width)?;
        let place = |(lines, &(at, (x, y))): (f64, &(Point, Point))| {
            let reach = GAP + x.abs() * text.width / 2.0 + y.abs() * text.height / 2.0;
            let center = (at.0 + reach * x, at.1 + reach * y + lines * text.height);
            let wanted = Area::around(center, text.width, text.height);
            let left = wanted.left.min(room.right() - text.width).max(room.left);
            let top = wanted.top.min(room.bottom() - text.height).max(room.top);
            Area { left, top, ..wanted }
        };
        let is_free =
            |area: &Area| !self.taken.iter().any(|other| other.grown(-0.5).overlaps(*area));
        let near = iproduct!([0.0], anchors).map(place).filter(is_free);
        let shifted = iproduct!(SHIFTS, &anchors[..1]).map(place).filter(is_free);
        let places = near.chain(shifted.take(1)).collect_vec();
        let name = excerpt(&annotation.label.plain());
        let Some(&first) = places.first() else {
            return Err(invalid!(
                "the label `{name}` finds no room among the others; move it, or enlarge the figure"
            ));
        };
        let area =
            places.into_iter().find(|&area| !self.covers_a_mark(area)).unwrap_or_else(|| {
                let remark =
                    format!("the label `{name}` covers some of the data; move it or shorten it");
                pen.remarks.borrow_mut().push(remark);
                first
            });
        // White would cut a hole in the band that a label stands in.
        if !matches!(annotation.shape, Outline::VerticalBand(_)) {
            pen.rectangle(area, WHITE.mix(BACKING_OPACITY).filled())?;
        }
        text.draw_in(annotation.color.unwrap_or(BLACK), pen, (area.middle().0, area.top), 0.5);
        self.taken.push(area);
        Ok(())
    }

    fn covers_a_mark(&self, area: Area) -> bool {
        let covers = |marks: &[Point], radius: f64| {
            let reach = area.grown(radius);
            marks.iter().filter_map(|&at| self.map.point(at)).any(|center| reach.holds(center))
        };
        let half_a_cell = self.map.cell() / 2.0;
        self.layers.iter().any(|layer| match layer {
            // The wins of a board are its background.
            Layer::Squares { ink: Ink::Win, .. } => false,
            Layer::Squares { at, .. } => covers(at, half_a_cell),
            Layer::Marks { at, .. } | Layer::Line { through: at, .. } => covers(at, MARK_RADIUS),
            Layer::Dots(at) => covers(at, MARK_RADIUS),
            &Layer::Queen(at) => covers(&[at], half_a_cell),
            _ => false,
        })
    }
}
