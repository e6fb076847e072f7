//! Draws a panel's data: as vectors, or as pixels when there are too many marks.

pub(super) mod annotations;
mod drawing;
mod heat;
mod labels;
mod machine;
mod mapping;
mod marks;
pub(super) mod symbols;

pub(super) use mapping::Mapping;

use super::clip;
use super::lettering::SMALL;
use super::panel::{Bar, Layer, Panel, Point};
use super::raster::Raster;
use super::scene::{Area, Caption, Pen, pt};
use super::survey::Survey;
use super::theme::{Ink, Palette};
use crate::Result;
use crate::error::invalid;
use itertools::Itertools;
use plotters::style::{BLACK, Color, WHITE};
use symbols::{distance, toward};

/// A cell's mark is never smaller, in points, so that none is lost.
const SMALLEST_SQUARE: f64 = 0.8;
/// The white between two strips, as a share of a row.
const ROW_GAP: f64 = 0.22;

struct Painter<'a> {
    pen: &'a Pen,
    palette: Palette<'a>,
    map: Mapping,
    survey: &'a Survey,
    /// Collects consecutive layers of pixels.
    raster: Option<Raster>,
}

pub(super) fn draw(
    pen: &Pen,
    panel: &Panel,
    palette: Palette,
    plot: Area,
    survey: &Survey,
    has_cell_texts: bool,
) -> Result<()> {
    let map = Mapping::new(panel, plot)?;
    let mut painter = Painter { pen, palette, map, survey, raster: None };
    for layer in &panel.layers {
        painter.layer(layer, has_cell_texts)?;
    }
    painter.marks(&panel.layers)?;
    painter.flush();
    annotations::draw(pen, map, panel)?;
    panel.drawings.iter().try_for_each(|drawing| drawing::draw(pen, map, drawing))
}

impl Painter<'_> {
    fn flush(&mut self) {
        if let Some(raster) = self.raster.take() {
            self.pen.image(self.map.plot, raster);
        }
    }

    fn stamp(&mut self, points: impl Iterator<Item = Point>, side: f64, ink: Ink) {
        let pen = self.pen;
        let plot = self.map.plot;
        let color = self.palette.color(ink);
        let raster = self
            .raster
            .get_or_insert_with(|| Raster::clear(pen.pixels(plot.width), pen.pixels(plot.height)));
        raster.stamp(plot, points, side, color);
    }

    fn layer(&mut self, layer: &Layer, has_cell_texts: bool) -> Result<()> {
        let (pen, palette, map) = (self.pen, self.palette, self.map);
        let cell = map.cell();
        if !matches!(layer, Layer::Squares { .. } | Layer::Marks { .. } | Layer::Line { .. }) {
            self.flush();
        }
        match layer {
            &Layer::Backdrop { width, height, ink } => map
                .visible_cells(width, height)
                .iter()
                .try_for_each(|(_, area)| pen.rectangle(*area, palette.color(ink).filled())),
            Layer::Squares { at, ink } => self.squares(at, *ink),
            Layer::Heat(heat) => self.heat(heat, has_cell_texts),
            &Layer::CellBorders(ink) => self.cell_borders(ink),
            Layer::RowGaps => self.row_gaps(),
            Layer::Bars { bars, series } => bars.iter().try_for_each(|&bar| self.bar(bar, *series)),
            // The marks of all series are drawn together, over all else.
            Layer::Marks { .. } => Ok(()),
            Layer::Line { through, series, thin } => {
                self.line(through, *series, if *thin { 0.4 } else { 0.9 })
            }
            &Layer::Guide { slope, intercept, ink } => map
                .lines(&map.graph(slope, intercept))
                .iter()
                .try_for_each(|line| symbols::guide(pen, line, palette.color(ink))),
            Layer::Dots(at) if cell < 3.0 || at.len() > self.survey.most_vectors / 2 => {
                self.stamp(at.iter().filter_map(|&at| map.point(at)), 0.4 * cell, Ink::OnBoard);
                Ok(())
            }
            Layer::Dots(at) => at
                .iter()
                .filter_map(|&at| map.point(at))
                .try_for_each(|at| symbols::dot(pen, at, (0.14 * cell).min(3.0))),
            // A head at the border would show a move that ends there.
            &Layer::Arrow(from, to) if map.point(to).is_none() => map
                .lines(&[from, to])
                .iter()
                .try_for_each(|line| pen.line(line, palette.color(Ink::Highlight), 1.2)),
            &Layer::Arrow(from, to) => map.segment(from, to).iter().try_for_each(|&(from, to)| {
                symbols::arrow(
                    pen,
                    palette,
                    toward(from, to, 0.3 * cell),
                    to,
                    (0.12 * cell).clamp(0.9, 2.2),
                )
            }),
            &Layer::Queen(at) => {
                map.point(at).iter().try_for_each(|&at| symbols::queen(pen, at, cell.max(10.0)))
            }
            Layer::Graph { nodes, edges, marked } => self.graph(nodes, edges, marked),
            Layer::Machine(machine) => machine::draw(pen, palette, map, machine),
        }
    }

    fn squares(&mut self, at: &[Point], ink: Ink) -> Result<()> {
        let (map, side) = (self.map, self.map.cell().max(SMALLEST_SQUARE));
        let mut centers = at.iter().filter_map(|&at| map.point(at));
        if side < 1.5 || centers.clone().count() > self.survey.most_vectors {
            self.stamp(centers, side, ink);
            return Ok(());
        }
        self.flush();
        centers.try_for_each(|center| {
            self.pen.rectangle(Area::around(center, side, side), self.palette.color(ink).filled())
        })
    }

    /// The two ends of a level line.
    fn across(&self, y: f64) -> [Point; 2] {
        [(self.map.plot.left, self.map.y(y)), (self.map.plot.right(), self.map.y(y))]
    }

    fn cell_borders(&self, ink: Ink) -> Result<()> {
        let (map, plot, cell) = (self.map, self.map.plot, self.map.cell());
        if cell < 3.0 {
            return Ok(());
        }
        let upright =
            borders(map.x_range).map(|x| [(map.x(x), plot.top), (map.x(x), plot.bottom())]);
        upright.chain(borders(map.y_range).map(|y| self.across(y))).try_for_each(|ends| {
            self.pen.line(&ends, self.palette.color(ink), (0.03 * cell).min(0.5))
        })
    }

    fn row_gaps(&self) -> Result<()> {
        let ((low, high), width) = (self.map.y_range, ROW_GAP * self.map.cell_height());
        borders((low - 1.0, high + 1.0))
            .try_for_each(|y| self.pen.line(&self.across(y), WHITE, width))
    }

    fn bar(&self, Bar { left, right, height }: Bar, series: usize) -> Result<()> {
        let corners = [(left, 0.0), (right, 0.0), (right, height), (left, height)];
        let corners =
            clip::polygon(self.map.plot, corners.map(|corner| self.map.anywhere(corner)).to_vec());
        self.pen.polygon(&corners, self.palette.color(Ink::Fill(series)))
    }

    fn line(&mut self, through: &[Point], series: usize, width: f64) -> Result<()> {
        let map = self.map;
        if self.survey.is_dense() {
            let segments =
                through.iter().tuple_windows().filter_map(|(&from, &to)| map.segment(from, to));
            let steps = |(from, to): (Point, Point)| {
                (0..=(distance(from, to) / 0.3) as usize)
                    .map(move |step| toward(from, to, 0.3 * step as f64))
            };
            self.stamp(segments.flat_map(steps), 0.5, Ink::Fill(series));
            return Ok(());
        }
        let lines = map.lines(through);
        lines
            .iter()
            .try_for_each(|line| symbols::series_line(self.pen, self.palette, line, series, width))
    }

    fn graph(
        &self,
        nodes: &[(Point, String, Ink)],
        edges: &[(usize, usize)],
        marked: &[Point],
    ) -> Result<()> {
        const HEIGHT: f64 = 11.0;
        const RIMS: f64 = 4.0;
        let width = 5.0
            + nodes
                .iter()
                .map(|node| self.pen.lettering.width(&(&node.1).into(), SMALL))
                .fold(0.0, f64::max);
        if width + 6.0 > self.map.cell() || HEIGHT + 2.0 > self.map.y(0.0) - self.map.y(1.0) {
            return Err(invalid!("the positions of this graph do not fit; enlarge the figure"));
        }
        for center in marked.iter().filter_map(|&at| self.map.point(at)) {
            let rim = Area::around(center, width + RIMS, HEIGHT + RIMS);
            self.pen.rectangle(rim, self.palette.color(Ink::Highlight).filled())?;
        }
        for &(from, to) in edges {
            let Some((from, to)) = self.map.point(nodes[from].0).zip(self.map.point(nodes[to].0))
            else {
                continue;
            };
            let within_box = (width / 2.0 / (to.0 - from.0).abs())
                .min(HEIGHT / 2.0 / (to.1 - from.1).abs())
                * distance(from, to);
            let (start, end) = (toward(from, to, within_box), toward(to, from, within_box + 0.5));
            self.pen.polygon(&symbols::arrow_shape(start, end, 0.6, 1.7), BLACK)?;
        }
        for (at, text, ink) in nodes {
            let Some(center) = self.map.point(*at) else { continue };
            self.pen.rectangle(
                Area::around(center, width, HEIGHT),
                self.palette.color(*ink).filled(),
            )?;
            self.pen.rectangle(Area::around(center, width, HEIGHT), BLACK.stroke_width(pt(0.4)))?;
            self.pen.text(Caption {
                color: self.palette.contrasting(*ink),
                ..Caption::small(text, center, 0.5)
            });
        }
        Ok(())
    }
}

/// Where the cells of a range meet.
fn borders((low, high): (f64, f64)) -> impl Iterator<Item = f64> {
    (1..(high - low).round() as usize).map(move |step| low + step as f64)
}
