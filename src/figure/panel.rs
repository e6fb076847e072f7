//! What one panel shows, in the data's coordinates and apart from any size or theme.

use super::Chart;
use super::annotation::Annotation;
use super::axis::Axis;
use super::color_bar::ColorBar;
use super::legend::Place;
use super::theme::{Ink, Look};
use crate::{Label, Result};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) type Point = (f64, f64);
/// Shared by the clones of a figure. The `Vec` spares a million points one copy.
pub(super) type Points = Arc<Vec<Point>>;
pub(super) type Drawing = Arc<dyn Fn(&mut Chart) -> Result<()> + Send + Sync>;
type PerCell<T> = Arc<dyn Fn(usize, usize) -> T + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct Panel {
    pub title: Label,
    /// The rules that make the title, until a user sets another.
    pub rules: Option<String>,
    /// The rules and range, for the file's metadata.
    pub source: String,
    pub x: Axis,
    pub y: Axis,
    pub shape: Shape,
    pub layers: Vec<Layer>,
    pub legend: Vec<Entry>,
    pub legend_place: Place,
    pub look: Look,
    /// It has no box around the axes.
    pub is_open: bool,
    /// A text to the right of each row from the bottom up, and then their head.
    pub row_notes: Vec<Label>,
    pub annotations: Vec<Annotation>,
    pub drawings: Vec<Drawing>,
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Landscape,
    /// One unit is as long on both axes.
    SquareCells,
    /// So many points high.
    Height(f64),
}

#[derive(Clone)]
pub(super) enum Layer {
    /// A board of one colour.
    Backdrop {
        width: usize,
        height: usize,
        ink: Ink,
    },
    /// Whole cells, which stay visible however small they get.
    Squares {
        at: Points,
        ink: Ink,
    },
    Heat(Heat),
    /// The lines between cells, where there is room for them.
    CellBorders(Ink),
    /// White space that makes strips of the rows.
    RowGaps,
    Bars {
        bars: Vec<Bar>,
        series: usize,
    },
    Marks {
        at: Points,
        series: usize,
    },
    /// NaN breaks the line.
    Line {
        through: Points,
        series: usize,
        thin: bool,
    },
    /// A straight line, which does not widen the axes.
    Guide {
        slope: f64,
        intercept: f64,
        ink: Ink,
    },
    Dots(Vec<Point>),
    Arrow(Point, Point),
    Queen(Point),
    Graph {
        nodes: Vec<(Point, String, Ink)>,
        edges: Vec<(usize, usize)>,
        /// The nodes that get a highlighted rim.
        marked: Vec<Point>,
    },
    Machine(Machine),
}

/// It stands on zero.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub left: f64,
    pub right: f64,
    pub height: f64,
}

/// An automaton. State 0 is the start.
#[derive(Clone)]
pub(super) struct Machine {
    /// Each state's place, and whether it accepts.
    pub states: Vec<(Point, bool)>,
    /// From, to and the label.
    pub arrows: Vec<(usize, usize, String)>,
}

#[derive(Clone)]
pub(super) struct Heat {
    /// The coordinates of cell (0, 0).
    pub origin: Point,
    pub width: usize,
    pub height: usize,
    pub ink: PerCell<Ink>,
    pub text: PerCell<String>,
    /// A text as wide as any. If it fits in a cell, the cells get texts in place of a single colour bar.
    pub widest_text: String,
    pub bars: Vec<ColorBar>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub name: Label,
    pub sample: Sample,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sample {
    Swatch(Ink),
    Mark(usize),
    Line(usize),
    /// Marks and lines that are so many that they are drawn as pixels.
    Specks(usize),
    Solid(usize),
    Guide,
    Dot,
    Arrow,
}

impl Sample {
    fn series_mut(&mut self) -> Option<&mut usize> {
        match self {
            Sample::Mark(series)
            | Sample::Line(series)
            | Sample::Specks(series)
            | Sample::Solid(series)
            | Sample::Swatch(Ink::Fill(series)) => Some(series),
            Sample::Swatch(_) | Sample::Guide | Sample::Dot | Sample::Arrow => None,
        }
    }

    pub fn series(mut self) -> Option<usize> {
        self.series_mut().copied()
    }
}

impl Panel {
    /// An empty panel of `width` × `height` square cells.
    pub fn board(width: usize, height: usize, source: String) -> Panel {
        let (x, y) = (Axis::cells(Label::tex("x"), width), Axis::cells(Label::tex("y"), height));
        Panel { x, y, source, shape: Shape::SquareCells, ..Panel::default() }
    }

    /// Adds a layer, and widens the axes to hold its data.
    pub fn add(&mut self, layer: Layer) {
        if let Layer::Marks { at: points, .. } | Layer::Line { through: points, .. } = &layer {
            for &(x, y) in points.iter().filter(|point| point.0.is_finite() && point.1.is_finite())
            {
                self.x.include(x);
                self.y.include(y);
            }
        }
        if let Layer::Bars { bars, .. } = &layer {
            self.y.rests_on_zero = true;
            self.y.include(0.0);
            bars.iter().for_each(|bar| self.y.include(bar.height));
        }
        self.layers.push(layer);
    }

    pub fn explain(&mut self, sample: Sample, name: impl Into<Label>) {
        let entry = Entry { name: name.into(), sample };
        if !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
    }

    /// Gives series other numbers, and so other colours and shapes.
    pub fn renumber(&mut self, numbers: HashMap<usize, usize>) {
        let renumbered = move |series: usize| numbers.get(&series).copied().unwrap_or(series);
        for series in self.legend.iter_mut().filter_map(|entry| entry.sample.series_mut()) {
            *series = renumbered(*series);
        }
        for layer in &mut self.layers {
            match layer {
                Layer::Marks { series, .. }
                | Layer::Line { series, .. }
                | Layer::Bars { series, .. }
                | Layer::Guide { ink: Ink::Series(series), .. } => *series = renumbered(*series),
                Layer::Heat(heat) => {
                    let (ink, renumbered) = (heat.ink.clone(), renumbered.clone());
                    heat.ink = Arc::new(move |x, y| match ink(x, y) {
                        Ink::Fill(series) => Ink::Fill(renumbered(series)),
                        other => other,
                    });
                }
                _ => {}
            }
        }
    }

    /// Counts the series by the legend, before that is shared or removed.
    pub fn series_count(&self) -> usize {
        self.legend
            .iter()
            .filter_map(|entry| entry.sample.series())
            .map(|series| series + 1)
            .max()
            .unwrap_or(0)
    }

    pub fn has_marks(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Marks { at, .. } if !at.is_empty()))
    }

    pub fn has_cells(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Squares { .. } | Layer::Heat(_)))
    }

    pub fn has_backdrop(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Backdrop { .. }))
    }

    pub fn is_colored_board(&self) -> bool {
        self.has_backdrop()
            || self.layers.iter().any(|layer| matches!(layer, Layer::Squares { ink: Ink::Win, .. }))
    }

    pub fn heat(&self) -> Option<&Heat> {
        self.layers
            .iter()
            .find_map(|layer| if let Layer::Heat(heat) = layer { Some(heat) } else { None })
    }
}
