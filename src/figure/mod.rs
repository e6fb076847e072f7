//! Figures at a physical size, the same in SVG, PNG, PDF and TikZ. [`plot`] makes them.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let game = Queen::wythoff(2)?;
//! let figure = Figure::panels([plot::board(&game, 12)?, plot::pairs(&game, 40)?]).width("140mm")?;
//! assert!(figure.pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), mexlab::Error>(())
//! ```

mod annotation;
mod axis;
#[cfg(feature = "notebook")]
pub(crate) mod bitmap;
mod caption;
mod clip;
mod color_bar;
mod format;
mod frame;
mod grid;
mod layers;
mod layout;
mod legend;
mod lettering;
mod marker;
mod panel;
pub mod plot;
mod raster;
mod save;
mod scene;
mod settings;
mod sharing;
mod survey;
mod theme;
mod ticks;
mod web;

pub use scene::{Canvas, Chart, pt};
pub(crate) use theme::SERIES;
pub use theme::Theme;
pub(crate) use web::CellAreas;

use crate::text::remark;
use crate::text::typeset::Family;
use crate::{Label, Result};
use format::svg::Letters;
use itertools::Itertools;
use panel::Panel;
use sharing::Sharing;
use std::fmt;

/// The resolution of a PNG, and that of raster layers in other formats, which journals ask for.
const PNG_DPI: u32 = 300;
const LAYER_DPI: u32 = 600;
const SCREEN_DPI: u32 = 240;

/// One plot or several lettered panels. Settings apply to every panel that it has so far.
#[derive(Clone)]
#[must_use]
pub struct Figure {
    panels: Vec<Panel>,
    title: Label,
    columns: Option<usize>,
    /// In points, like every length here.
    width: Option<f64>,
    height: Option<f64>,
    /// For a kind of figure that needs another width than most.
    natural_width: Option<f64>,
    dpi: Option<u32>,
    theme: Theme,
    family: Option<Family>,
    sharing: Sharing,
    remarks: Vec<String>,
}

impl Figure {
    /// Joins figures as lettered panels, row by row. The first gives the theme and the font.
    pub fn panels(figures: impl IntoIterator<Item = Figure>) -> Figure {
        Figure::joined(figures.into_iter().collect())
    }

    fn joined(figures: Vec<Figure>) -> Figure {
        let (theme, family) =
            figures.first().map_or_else(Default::default, |first| (first.theme, first.family));
        let mut remarks = figures.iter().flat_map(|figure| figure.remarks.clone()).collect_vec();
        if figures.iter().any(Figure::has_size) {
            remarks.push("a size that was set before the panels were joined is not used".into());
        }
        Figure {
            theme,
            family,
            remarks,
            ..Figure::of(figures.into_iter().flat_map(|figure| figure.panels))
        }
    }

    /// What the author should know: a range outside the data, or a setting that changes nothing.
    /// Saving a figure or showing it in a notebook prints these.
    pub fn notes(&self) -> Result<Vec<String>> {
        Ok(layout::compose(self, LAYER_DPI)?.remarks)
    }

    /// The figure as SVG.
    pub fn svg(&self) -> Result<String> {
        format::svg::write(&layout::compose(self, LAYER_DPI)?, 1.0, Letters::Outlined)
    }

    /// The figure as PNG.
    pub fn png(&self) -> Result<Vec<u8>> {
        format::png::write(&layout::compose(self, PNG_DPI)?, self.dpi.unwrap_or(PNG_DPI))
    }

    /// The figure as PDF.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        format::pdf::write(&layout::compose(self, LAYER_DPI)?)
    }

    /// SVG and PNG for a notebook, enlarged because a screen is read from further away than a page.
    pub(crate) fn for_screen(&self) -> Result<(String, Vec<u8>)> {
        let scene = layout::compose(self, SCREEN_DPI)?;
        remark::print(&scene.remarks);
        Ok((format::svg::write(&scene, 1.25, Letters::Outlined)?, format::png::write(&scene, 120)?))
    }

    fn of(panels: impl IntoIterator<Item = Panel>) -> Figure {
        Figure {
            panels: panels.into_iter().collect(),
            title: Label::default(),
            columns: None,
            width: None,
            height: None,
            natural_width: None,
            dpi: None,
            theme: Theme::default(),
            family: None,
            sharing: Sharing::default(),
            remarks: Vec::new(),
        }
    }

    fn has_size(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    fn source(&self) -> String {
        crate::text::provenance::join(self.panels.iter().map(|panel| panel.source.as_str()))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Figure({})", self.source())
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
