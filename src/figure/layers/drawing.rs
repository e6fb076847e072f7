//! A user's own plotters drawing, clipped to the axes.
//!
//! plotters moves a point outside a chart onto its border. So a drawing also runs on two far larger
//! charts at the same scale. A shape that is the same on both lies in the data's coordinates, and
//! is taken from there. Any other, such as a legend in a corner, depends on the chart's own extent,
//! and is taken from the true one.

use super::Mapping;
use super::symbols::distance;
use crate::Result;
use crate::figure::clip;
use crate::figure::panel::{Drawing, Point};
use crate::figure::scene::{Area, Canvas, Item, Pen, pt};
use itertools::izip;
use plotters::prelude::{ChartBuilder, IntoDrawingArea};
use std::collections::VecDeque;
use std::iter::zip;

/// How many plots the larger charts reach past each side. Their pixels must fit in an `i32`.
const REACHES: [u32; 2] = [2000, 2001];
/// In points; rounding to plotters' pixels differs by less.
const SAME_PLACE: f64 = 0.3;

pub(super) fn draw(pen: &Pen, map: Mapping, drawing: &Drawing) -> Result<()> {
    let exact = run(map, drawing, 0)?;
    let items = match REACHES.map(|reach| run(map, drawing, reach)) {
        [Ok(wide), Ok(wider)] => choose(map.plot, exact, wide, &wider),
        _ => exact,
    };
    pen.extend(items.into_iter().flat_map(|item| clip::item(map.plot, item)));
    Ok(())
}

/// A mesh has other lines on each chart, so the three lists need not be of one length.
fn choose(plot: Area, exact: Vec<Item>, wide: Vec<Item>, wider: &[Item]) -> Vec<Item> {
    if !wide.is_empty() && wide.len() == wider.len() && zip(&wide, wider).all(is_same) {
        return wide;
    }
    if exact.len() == wide.len() && wide.len() == wider.len() {
        let pick = |(exact, wide, wider)| if is_same((&wide, wider)) { wide } else { exact };
        return izip!(exact, wide, wider).map(pick).collect();
    }
    let mut chosen = Vec::new();
    let mut exact = VecDeque::from(exact);
    for item in in_data_coordinates(wide, wider) {
        // What the true chart has before this shape is its own, such as a mesh.
        if let Some(place) = exact.iter().position(|other| is_moved_copy(plot, &item, other)) {
            chosen.extend(exact.drain(..place));
            exact.pop_front();
        }
        chosen.push(item);
    }
    chosen.extend(exact);
    chosen
}

/// The shapes that both larger charts have, in their order.
fn in_data_coordinates(wide: Vec<Item>, mut wider: &[Item]) -> Vec<Item> {
    let mut shared = Vec::new();
    for item in wide {
        if let Some(place) = wider.iter().position(|other| is_same((&item, other))) {
            wider = &wider[place + 1..];
            shared.push(item);
        }
    }
    shared
}

/// Whether `copy` is what plotters makes of `item` on the true chart. An element is moved by its
/// anchor and keeps its size, so only its look tells that it is the same one.
fn is_moved_copy(plot: Area, item: &Item, copy: &Item) -> bool {
    let is_outside = |point: &Point| !plot.holds(*point);
    let may_be_moved = match (item, copy) {
        (Item::Path { points, paint, .. }, Item::Path { paint: other, .. }) => {
            paint == other && points.iter().any(is_outside)
        }
        (Item::Circle { center, paint, .. }, Item::Circle { paint: other, .. }) => {
            paint == other && is_outside(center)
        }
        (Item::Text(text), Item::Text(other)) => text.label == other.label && is_outside(&text.at),
        _ => false,
    };
    may_be_moved || is_same((item, copy))
}

fn run(map: Mapping, drawing: &Drawing, reach: u32) -> Result<Vec<Item>> {
    let (plot, times) = (map.plot, 2 * reach + 1);
    let size = (pt(plot.width), pt(plot.height));
    let before = |pixels: u32| f64::from(pixels * reach) / f64::from(pt(1.0));
    let canvas = Canvas::new(
        (size.0 * times, size.1 * times),
        (plot.left - before(size.0), plot.top - before(size.1)),
    );
    let widened = |(low, high): (f64, f64)| {
        let more = (high - low) * f64::from(reach);
        low - more..high + more
    };
    let area = canvas.clone().into_drawing_area();
    drawing(
        &mut ChartBuilder::on(&area)
            .build_cartesian_2d(widened(map.x_range), widened(map.y_range))?,
    )?;
    Ok(canvas.take_items())
}

fn is_same((one, other): (&Item, &Item)) -> bool {
    let is_near = |one: Point, other: Point| distance(one, other) < SAME_PLACE;
    match (one, other) {
        (Item::Path { points: one, .. }, Item::Path { points: other, .. }) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|(&one, &other)| is_near(one, other))
        }
        (Item::Circle { center: one, .. }, Item::Circle { center: other, .. }) => {
            is_near(*one, *other)
        }
        (Item::Text(one), Item::Text(other)) => {
            is_near(one.at, other.at) && one.label == other.label
        }
        _ => false,
    }
}
