//! Draws an author's annotations. Lengths are in points.

use super::Mapping;
use super::labels::Labels;
use super::symbols::{arrow_shape, dashed, distance, toward};
use crate::Result;
use crate::figure::annotation::{Annotation, Outline, Side};
use crate::figure::clip;
use crate::figure::panel::{Panel, Point};
use crate::figure::scene::{Pen, pt};
use itertools::Itertools;
use plotters::style::{BLACK, Color};

const STROKE: f64 = 0.6;
const DASHES: [f64; 2] = [3.0, 2.0];
const RING: f64 = 3.4;
const ARROW_HEAD: f64 = 1.9;
/// An arrow stops this far before its point, so that a mark or a ring there stays in view.
const ARROW_GAP: f64 = RING + STROKE;
const BAND_OPACITY: f64 = 0.14;
/// How far along a line its label stands, and where else it may.
const ALONG: [f64; 9] = [0.8, 0.7, 0.9, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1];
const ALONG_A_SEGMENT: [f64; 3] = [0.5, 0.3, 0.7];
const SIDES: [Side; 4] = [Side::Above, Side::Below, Side::Left, Side::Right];

/// An annotation in the scene, cut off at the axes.
#[derive(Default)]
struct Visible {
    lines: Vec<Vec<Point>>,
    band: Vec<Point>,
    ring: Option<Point>,
    /// The end of the shaft and the tip.
    head: Option<(Point, Point)>,
    /// The label stands beside this point in this direction, which is a unit vector or zero.
    anchor: Option<(Point, Point)>,
}

fn direction(side: Side) -> Point {
    match side {
        Side::Above => (0.0, -1.0),
        Side::Below => (0.0, 1.0),
        Side::Left => (-1.0, 0.0),
        Side::Right => (1.0, 0.0),
    }
}

/// A point at a share of a line's length, and the normal there that points more to `side`.
fn beside(lines: &[Vec<Point>], share: f64, side: Option<Side>) -> Option<(Point, Point)> {
    let segments = || lines.iter().flat_map(|line| line.iter().copied().tuple_windows());
    let mut left = share * segments().map(|(from, to)| distance(from, to)).sum::<f64>();
    for (from, to) in segments() {
        let length = distance(from, to);
        if left <= length && length > 0.0 {
            let normal = ((to.1 - from.1) / length, (from.0 - to.0) / length);
            let wanted =
                direction(side.unwrap_or(if normal.1 == 0.0 { Side::Right } else { Side::Above }));
            let sign = if normal.0 * wanted.0 + normal.1 * wanted.1 < 0.0 { -1.0 } else { 1.0 };
            return Some((toward(from, to, left), (sign * normal.0, sign * normal.1)));
        }
        left -= length;
    }
    None
}

fn along(lines: Vec<Vec<Point>>, share: f64, side: Option<Side>) -> Visible {
    Visible { anchor: beside(&lines, share, side), lines, ..Visible::default() }
}

fn arrow(map: Mapping, from: Point, to: Point, side: Option<Side>) -> Visible {
    let Some((tail, end)) = map.segment(from, to) else { return Visible::default() };
    let (across, down) = (end.0 - tail.0, end.1 - tail.1);
    let behind = match (across.abs() > down.abs(), across > 0.0, down > 0.0) {
        (true, true, _) => Side::Left,
        (true, false, _) => Side::Right,
        (false, _, true) => Side::Above,
        (false, _, false) => Side::Below,
    };
    let anchor = Some((tail, direction(side.unwrap_or(behind))));
    if map.point(to).is_none() {
        return Visible { lines: vec![vec![tail, end]], anchor, ..Visible::default() };
    }
    let back = |length: f64| toward(end, tail, length.min(distance(tail, end)));
    let (neck, tip) =
        (back(ARROW_GAP + 2.0 * ARROW_HEAD), back(ARROW_GAP.min(distance(tail, end) / 3.0)));
    Visible { lines: vec![vec![tail, neck]], head: Some((neck, tip)), anchor, ..Visible::default() }
}

/// The band between two edges, which are in the data's coordinates.
fn band(map: Mapping, edges: [Vec<Point>; 2], annotation: &Annotation, share: f64) -> Visible {
    let outline = edges[0]
        .iter()
        .chain(edges[1].iter().rev())
        .map(|&point| map.anywhere(point))
        .collect_vec();
    if outline.iter().any(|point| point.0.is_nan() || point.1.is_nan()) {
        return Visible::default();
    }
    let band = clip::polygon(map.plot, outline);
    let [low, high] = edges.map(|edge| map.lines(&edge));
    let middle = |part: fn(&Point) -> f64| band.iter().map(part).sum::<f64>() / band.len() as f64;
    let inside = (!band.is_empty())
        .then(|| ((middle(|point| point.0), map.plot.top), direction(Side::Below)));
    let anchor = match (annotation.shape, annotation.side) {
        (Outline::VerticalBand(_), Some(Side::Left)) => beside(&low, share, annotation.side),
        (Outline::VerticalBand(_), Some(Side::Right)) => beside(&high, share, annotation.side),
        (Outline::VerticalBand(_), Some(Side::Below)) => {
            inside.map(|((x, _), _)| ((x, map.plot.bottom()), direction(Side::Above)))
        }
        (Outline::VerticalBand(_), _) => None,
        (_, Some(Side::Below | Side::Right)) => beside(&low, share, Some(Side::Below)),
        _ => beside(&high, share, None),
    };
    let lines = if annotation.is_dashed { [low, high].concat() } else { Vec::new() };
    Visible { lines, band, anchor: anchor.or(inside), ..Visible::default() }
}

/// The label of a line stands at this share of its length.
fn visible(annotation: &Annotation, map: Mapping, share: f64) -> Visible {
    let side = annotation.side;
    let ordered = |[one, other]: [f64; 2]| if one > other { [other, one] } else { [one, other] };
    match annotation.shape {
        Outline::Text(at) => Visible {
            anchor: map.point(at).map(|at| (at, side.map_or((0.0, 0.0), direction))),
            ..Visible::default()
        },
        Outline::Point(at) => {
            let (ring, (x, y)) = (map.point(at), direction(side.unwrap_or(Side::Right)));
            let anchor = ring.map(|at| ((at.0 + RING * x, at.1 + RING * y), (x, y)));
            Visible { ring, anchor, ..Visible::default() }
        }
        Outline::Arrow(from, to) => arrow(map, from, to, side),
        Outline::Segment(from, to) => along(map.lines(&[from, to]), share, side),
        Outline::Line { slope, intercept } => {
            along(map.lines(&map.graph(slope, intercept)), share, side)
        }
        Outline::Vertical(x) => along(map.lines(&map.vertical(x)), share, side),
        Outline::Band { slope, intercepts } => band(
            map,
            ordered(intercepts).map(|intercept| map.graph(slope, intercept)),
            annotation,
            share,
        ),
        Outline::VerticalBand(xs) => {
            band(map, ordered(xs).map(|x| map.vertical(x)), annotation, share)
        }
    }
}

pub(in crate::figure) fn shows(annotation: &Annotation, map: Mapping) -> bool {
    visible(annotation, map, ALONG[0]).anchor.is_some()
}

/// The places where a label may stand, the best first. A side that the author has chosen stays.
fn anchors(annotation: &Annotation, map: Mapping) -> Vec<(Point, Point)> {
    let shares: &[f64] = match annotation.shape {
        Outline::Segment(..) => &ALONG_A_SEGMENT,
        _ => &ALONG,
    };
    let is_free = annotation.side.is_none() && !matches!(annotation.shape, Outline::Text(_));
    let other_sides = SIDES.into_iter().filter(|_| is_free).map(Some);
    let sides = std::iter::once(annotation.side).chain(other_sides);
    let anchor = |(side, &share): (Option<Side>, &f64)| {
        visible(&Annotation { side, ..annotation.clone() }, map, share).anchor
    };
    sides.cartesian_product(shares).filter_map(anchor).dedup().collect()
}

/// All shapes come first, so that none runs over another's label.
pub(super) fn draw(pen: &Pen, map: Mapping, panel: &Panel) -> Result<()> {
    let shape = |annotation| draw_shape(pen, annotation, &visible(annotation, map, ALONG[0]));
    pen.clipped(map.plot, || panel.annotations.iter().try_for_each(shape))?;
    let mut labels = Labels::new(pen, map, &panel.layers);
    for annotation in panel.annotations.iter().filter(|annotation| !annotation.label.is_empty()) {
        labels.draw(annotation, &anchors(annotation, map))?;
    }
    Ok(())
}

fn draw_shape(pen: &Pen, annotation: &Annotation, visible: &Visible) -> Result<()> {
    let color = annotation.color.unwrap_or(BLACK);
    pen.polygon(&visible.band, color.mix(BAND_OPACITY))?;
    for line in &visible.lines {
        dashed(pen, line, if annotation.is_dashed { &DASHES } else { &[] }, color, STROKE)?;
    }
    if let Some(center) = visible.ring {
        pen.circle(center, RING, color.stroke_width(pt(STROKE)))?;
    }
    if let Some((neck, tip)) = visible.head {
        pen.polygon(&arrow_shape(neck, tip, STROKE, ARROW_HEAD), color)?;
    }
    Ok(())
}
