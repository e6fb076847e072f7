//! Arranges the panels on a grid. All text is measured first, so nothing overlaps or is cut off.

use super::frame::{Frame, Margins, draw_lines};
use super::legend::Legend;
use super::panel::{Panel, Shape};
use super::scene::{Area, Pen, Scene};
use super::theme::Palette;
use super::typeset::{self, LEADING, NORMAL};
use super::{Figure, POINTS_PER_MM, layers};
use crate::Result;
use crate::error::invalid;
use itertools::Itertools;

const EDGE: f64 = 2.0;
const GUTTER: f64 = 9.0;
const SMALLEST_PLOT: f64 = 24.0;
const MOST_PANELS: usize = 26;
/// More marks than this in one figure become pixels. TeX's memory holds this many.
const VECTOR_MARKS: usize = 6000;

struct Grid<'a> {
    figure: &'a Figure,
    columns: usize,
    /// The width of one panel.
    room: f64,
    /// The height that all rows share, if the user fixed it.
    height: Option<f64>,
    shares_legend: bool,
}

pub(super) fn compose(figure: &Figure) -> Result<Scene> {
    let panels = &figure.panels;
    if !(1..=MOST_PANELS).contains(&panels.len()) {
        return Err(invalid!("a figure needs 1 to {MOST_PANELS} panels, not {}", panels.len()));
    }
    let natural_columns = if panels.len() == 4 { 2 } else { 3 };
    let columns = figure.columns.unwrap_or(natural_columns).clamp(1, panels.len());
    let is_small = panels.len() == 1 && panels[0].shape == Shape::SquareCells && panels[0].y.names.is_empty();
    let width = figure.width.unwrap_or(
        POINTS_PER_MM
            * if columns > 1 {
                170.0
            } else if is_small {
                85.0
            } else {
                120.0
            },
    );
    let inner = width - 2.0 * EDGE;

    let shares_legend =
        panels.len() > 1 && panels.iter().map(|panel| (&panel.legend, &panel.colors)).all_equal();
    let legend = Legend::new(if shares_legend { &panels[0].legend } else { &[] }, inner)?;
    let title = typeset::wrap(&figure.title, NORMAL, inner)?;
    let top = EDGE + NORMAL * LEADING * title.len() as f64 + if title.is_empty() { 0.0 } else { 3.0 };
    let grid = Grid {
        figure,
        columns,
        room: (inner - GUTTER * (columns - 1) as f64) / columns as f64,
        height: figure.height.map(|height| height - top - legend.height() - EDGE),
        shares_legend,
    };

    // Ticks depend on the plot's size, and its size on the ticks; a few rounds settle both.
    let (mut plots, mut used) = grid.place(&vec![Margins::default(); panels.len()], top)?;
    let mut frames = Vec::new();
    for _ in 0..4 {
        frames = grid.frames(&plots)?;
        (plots, used) = grid.place(&frames.iter().map(Frame::margins).collect_vec(), top)?;
    }
    let height = figure.height.unwrap_or(used + legend.height() + EDGE);

    let pen = Pen::new(width, height);
    let palette = |index: usize| Palette { theme: figure.theme, chosen: &panels[index].colors };
    draw_lines(&pen, &title, (width / 2.0, EDGE), 0.5, 0);
    for (index, (frame, &plot)) in frames.iter().zip(&plots).enumerate() {
        layers::draw(
            &pen,
            &panels[index],
            palette(index),
            plot,
            frame.has_cell_texts,
            VECTOR_MARKS / panels.len(),
        )?;
        frame.draw(&pen, palette(index), plot, (grid.left(index), grid.left(index) + grid.room))?;
    }
    legend.draw(&pen, palette(0), (EDGE, width / 2.0, width - EDGE), used)?;
    let name = if figure.title.is_empty() && panels.len() == 1 { &panels[0].title } else { &figure.title };
    Ok(Scene {
        width,
        height,
        title: name.plain(),
        provenance: crate::provenance::line(&figure.source()),
        items: pen.finish(),
    })
}

impl<'a> Grid<'a> {
    fn left(&self, index: usize) -> f64 {
        EDGE + (index % self.columns) as f64 * (self.room + GUTTER)
    }

    fn frames(&self, plots: &[Area]) -> Result<Vec<Frame<'a>>> {
        let panels = &self.figure.panels;
        let letters = ('a'..='z').map(|letter| (panels.len() > 1).then(|| format!("({letter})")));
        let frame =
            |((panel, letter), &plot)| Frame::new(panel, letter, plot, self.room, !self.shares_legend);
        panels.iter().zip(letters).zip(plots).map(frame).collect()
    }

    /// Each panel's plot area, and where the last row ends. Plots line up along rows and columns.
    fn place(&self, margins: &[Margins], mut y: f64) -> Result<(Vec<Area>, f64)> {
        let most = |of: &mut dyn Iterator<Item = &Margins>, side: fn(&Margins) -> f64| {
            of.map(side).fold(0.0, f64::max)
        };
        let rows = margins
            .chunks(self.columns)
            .map(|row| (most(&mut row.iter(), |m| m.top), most(&mut row.iter(), |m| m.bottom)));
        let rows = rows.collect_vec();
        let gaps = GUTTER / 2.0 * (rows.len() - 1) as f64;
        let fixed = self
            .height
            .map(|all| (all - gaps - rows.iter().map(|row| row.0 + row.1).sum::<f64>()) / rows.len() as f64);
        let mut plots: Vec<Area> = Vec::new();
        for (panels, (above, below)) in self.figure.panels.chunks(self.columns).zip(rows) {
            let first = plots.len();
            for (column, panel) in panels.iter().enumerate() {
                let in_column = || margins.iter().skip(column).step_by(self.columns);
                let left = most(&mut in_column(), |m| m.left);
                let room = self.room - left - most(&mut in_column(), |m| m.right);
                let (width, height) = plot_size(panel, room, fixed)?;
                plots.push(Area {
                    left: self.left(column) + left + (room - width) / 2.0,
                    top: y + above,
                    width,
                    height,
                });
            }
            let tallest = plots[first..].iter().map(|plot| plot.height).fold(0.0, f64::max);
            for (plot, panel) in plots[first..].iter_mut().zip(panels) {
                plot.height = if panel.shape == Shape::SquareCells { plot.height } else { tallest };
            }
            y += above + tallest + below + GUTTER / 2.0;
        }
        Ok((plots, y - GUTTER / 2.0))
    }
}

fn plot_size(panel: &Panel, room: f64, fixed_height: Option<f64>) -> Result<(f64, f64)> {
    if room.min(fixed_height.unwrap_or(room)) < SMALLEST_PLOT {
        return Err(invalid!(
            "the labels leave no room for the data; enlarge the figure or use fewer columns"
        ));
    }
    Ok(match panel.shape {
        Shape::Landscape => (room, fixed_height.unwrap_or(0.7 * room)),
        Shape::Height(height) => (room, fixed_height.unwrap_or(height)),
        Shape::SquareCells => {
            let ((left, right), (bottom, top)) = (panel.x.range()?, panel.y.range()?);
            let cell = (room / (right - left)).min(fixed_height.unwrap_or(1.4 * room) / (top - bottom));
            let size = (cell * (right - left), cell * (top - bottom));
            if size.0.min(size.1) < 6.0 {
                return Err(invalid!(
                    "with square cells this strip is too thin to see; show a shorter range of it"
                ));
            }
            size
        }
    })
}
