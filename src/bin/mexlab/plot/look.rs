//! The options of `mexlab plot` that hold for every kind of figure.

use super::annotations::Annotations;
use crate::labels::{Keyed, keyed, label, note_idle_math};
use crate::numbers;
use mexlab::itertools::{Itertools, chain};
use mexlab::prelude::*;
use mexlab::{Error, Result};
use plot::{Marker, Place};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shared {
    X,
    Y,
    Legend,
}

/// A value, and its text.
type Tick = (f64, String);

fn tick(text: &str) -> Result<Tick, &'static str> {
    let (number, name) = text.split_once('=').unwrap_or((text, ""));
    let at = crate::expression::real(number).map_err(|_| "write it like 0,5,8 or 0,phi=golden")?;
    Ok((at, if text.contains('=') { name.into() } else { number.trim().replace('-', "−") }))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// Show x from A to B
    #[arg(long, value_name = "A..B", value_parser = numbers::range, allow_hyphen_values = true)]
    x_range: Option<(f64, f64)>,
    /// Show y from A to B
    #[arg(long, value_name = "A..B", value_parser = numbers::range, allow_hyphen_values = true)]
    y_range: Option<(f64, f64)>,
    /// Make the horizontal axis logarithmic
    #[arg(long)]
    x_log: bool,
    /// Make the vertical axis logarithmic
    #[arg(long)]
    y_log: bool,
    /// The ticks of the horizontal axis, such as 0,5,8=eight
    #[arg(
        long,
        value_name = "LIST",
        value_parser = tick,
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    x_ticks: Vec<Tick>,
    /// The ticks of the vertical axis
    #[arg(
        long,
        value_name = "LIST",
        value_parser = tick,
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    y_ticks: Vec<Tick>,
    /// The title; an empty one removes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The label of the horizontal axis
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The label of the vertical axis
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// Read $…$ in all labels as mathematics
    #[arg(long)]
    math: bool,
    /// below, right, top-left, top-right, bottom-left, bottom-right or none
    #[arg(long, value_name = "PLACE")]
    legend: Option<Place>,
    /// Rename the next entry of the legend; may be given several times
    #[arg(long, value_name = "TEXT")]
    legend_name: Vec<String>,
    /// The shapes of the series, such as circle,open-square,cross
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    markers: Vec<Marker>,
    /// The width of a mark, in points
    #[arg(long, value_name = "PT")]
    marker_size: Option<f64>,
    /// Leave the winning squares of a board white
    #[arg(long)]
    light: bool,
    /// The printed width, such as 85mm or 3.4in
    #[arg(long, value_name = "LENGTH")]
    width: Option<String>,
    /// The printed height, which otherwise follows from the width
    #[arg(long, value_name = "LENGTH")]
    height: Option<String>,
    /// How many panels stand side by side
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    columns: Option<usize>,
    /// What the panels share
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    share: Vec<Shared>,
    /// The title of one panel, such as b=Nim; may be given several times, like the next three
    #[arg(long, value_name = "LETTER=TEXT", value_parser = keyed)]
    panel_title: Vec<Keyed>,
    /// The label of one panel's horizontal axis
    #[arg(long, value_name = "LETTER=TEXT", value_parser = keyed)]
    panel_x_label: Vec<Keyed>,
    /// The label of one panel's vertical axis
    #[arg(long, value_name = "LETTER=TEXT", value_parser = keyed)]
    panel_y_label: Vec<Keyed>,
    /// The place of one panel's legend
    #[arg(long, value_name = "LETTER=PLACE", value_parser = keyed)]
    panel_legend: Vec<Keyed>,
    /// The resolution of a PNG [default: 300], or of the raster layers of another format [default: 600]
    #[arg(long)]
    dpi: Option<u32>,
    /// color, print for black and white, or serif for colour with Computer Modern
    #[arg(long, default_value = "color")]
    theme: Theme,
    /// sans, serif or monospace, under any theme
    #[arg(long, value_name = "FAMILY")]
    font: Option<String>,
    #[command(flatten)]
    annotations: Annotations,
}

fn letter(key: &str) -> Result<char> {
    key.chars()
        .exactly_one()
        .map_err(|_| Error::Invalid(format!("a panel is named by one letter, not `{key}`")))
}

impl Look {
    pub fn apply(&self, figure: Figure) -> Result<Figure> {
        let of_panels = chain!(&self.panel_title, &self.panel_x_label, &self.panel_y_label)
            .map(|one| &one.text);
        let of_ticks = chain!(&self.x_ticks, &self.y_ticks).map(|tick| &tick.1);
        let of_figure = chain!(&self.title, &self.x_label, &self.y_label, &self.legend_name);
        note_idle_math(self.math, chain!(of_figure, of_panels, of_ticks, self.annotations.texts()));

        let figure = self.with_labels(self.with_axes(self.with_marks(figure)?)?)?;
        self.with_page(self.annotations.apply(figure, self.math)?)
    }

    fn with_marks(&self, mut figure: Figure) -> Result<Figure> {
        if !self.legend_name.is_empty() {
            let names: Vec<Label> =
                self.legend_name.iter().map(|name| label(name, self.math)).try_collect()?;
            figure = figure.legend(names);
        }
        if let Some(place) = self.legend {
            figure = figure.legend_at(place);
        }
        for Keyed { key, text } in &self.panel_legend {
            figure = figure.panel(letter(key)?, |panel| Ok(panel.legend_at(text.parse()?)))?;
        }
        if let Some(size) = self.marker_size {
            figure = figure.marker_size(size);
        }
        if self.light {
            figure = figure.light();
        }
        Ok(figure.markers(&self.markers))
    }

    fn with_axes(&self, mut figure: Figure) -> Result<Figure> {
        let named = |ticks: &[Tick]| -> Result<Vec<(f64, Label)>> {
            ticks.iter().map(|(at, text)| Ok((*at, label(text, self.math)?))).collect()
        };
        if let Some((low, high)) = self.x_range {
            figure = figure.x_range(low, high);
        }
        if let Some((low, high)) = self.y_range {
            figure = figure.y_range(low, high);
        }
        if self.x_log {
            figure = figure.x_log();
        }
        if self.y_log {
            figure = figure.y_log();
        }
        if !self.x_ticks.is_empty() {
            figure = figure.x_named_ticks(named(&self.x_ticks)?);
        }
        if !self.y_ticks.is_empty() {
            figure = figure.y_named_ticks(named(&self.y_ticks)?);
        }
        Ok(figure)
    }

    fn with_labels(&self, mut figure: Figure) -> Result<Figure> {
        type Set = fn(Figure, Label) -> Figure;
        let labels: [(_, _, Set); 3] = [
            (&self.title, &self.panel_title, Figure::title),
            (&self.x_label, &self.panel_x_label, Figure::x_label),
            (&self.y_label, &self.panel_y_label, Figure::y_label),
        ];
        for (of_all, of_panels, set) in labels {
            if let Some(text) = of_all {
                figure = set(figure, label(text, self.math)?);
            }
            for Keyed { key, text } in of_panels {
                figure =
                    figure.panel(letter(key)?, |panel| Ok(set(panel, label(text, self.math)?)))?;
            }
        }
        Ok(figure)
    }

    fn with_page(&self, mut figure: Figure) -> Result<Figure> {
        for shared in &self.share {
            figure = match shared {
                Shared::X => figure.share_x(),
                Shared::Y => figure.share_y(),
                Shared::Legend => figure.share_legend(),
            };
        }
        if let Some(columns) = self.columns {
            figure = figure.columns(columns);
        }
        if let Some(width) = &self.width {
            figure = figure.width(width)?;
        }
        if let Some(height) = &self.height {
            figure = figure.height(height)?;
        }
        if let Some(dpi) = self.dpi {
            figure = figure.dpi(dpi);
        }
        if let Some(family) = &self.font {
            figure = figure.font(family)?;
        }
        Ok(figure.theme(self.theme))
    }
}
