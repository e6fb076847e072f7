//! What an author can set on a figure.

use super::annotation::Annotation;
use super::layout::{MOST_PANELS, letter};
use super::legend::Place;
use super::marker::Marker;
use super::panel::Panel;
use super::{Chart, Figure, Theme};
use crate::error::invalid;
use crate::text::length;
use crate::text::typeset::Family;
use crate::{Label, Result};
use itertools::Itertools;
use num_traits::ToPrimitive;
use plotters::style::RGBColor;
use std::sync::Arc;

fn ticks(
    ticks: impl Iterator<Item = (impl ToPrimitive, Option<Label>)>,
) -> Option<Vec<(f64, Option<Label>)>> {
    Some(ticks.map(|(at, label)| (at.to_f64().unwrap_or(f64::NAN), label)).collect())
}

impl Figure {
    /// Sets the title; an empty one removes it.
    pub fn title(self, title: impl Into<Label>) -> Figure {
        self.with_title(title.into())
    }

    fn with_title(mut self, title: Label) -> Figure {
        match &mut self.panels[..] {
            [only] => (only.title, only.rules) = (title, None),
            _ => self.title = title,
        }
        self
    }

    /// Sets the label of the horizontal axis.
    pub fn x_label(self, label: impl Into<Label>) -> Figure {
        let label = label.into();
        self.each_panel(|panel| panel.x.label = label.clone())
    }

    /// Sets the label of the vertical axis.
    pub fn y_label(self, label: impl Into<Label>) -> Figure {
        let label = label.into();
        self.each_panel(|panel| panel.y.label = label.clone())
    }

    /// Shows x from `low` to `high`, both included. What lies outside is left out.
    pub fn x_range(self, low: impl ToPrimitive, high: impl ToPrimitive) -> Figure {
        self.each_panel(|panel| panel.x.choose(low.to_f64(), high.to_f64()))
    }

    /// Shows y from `low` to `high`, both included. What lies outside is left out.
    pub fn y_range(self, low: impl ToPrimitive, high: impl ToPrimitive) -> Figure {
        self.each_panel(|panel| panel.y.choose(low.to_f64(), high.to_f64()))
    }

    /// Makes the horizontal axis logarithmic. Values that are not above 0 are left out.
    pub fn x_log(self) -> Figure {
        self.each_panel(|panel| panel.x.is_log = true)
    }

    /// Makes the vertical axis logarithmic. Values that are not above 0 are left out.
    pub fn y_log(self) -> Figure {
        self.each_panel(|panel| panel.y.is_log = true)
    }

    /// Puts the ticks of the horizontal axis at these values.
    pub fn x_ticks(self, at: impl IntoIterator<Item: ToPrimitive>) -> Figure {
        let ticks = ticks(at.into_iter().map(|at| (at, None)));
        self.each_panel(|panel| panel.x.chosen_ticks = ticks.clone())
    }

    /// Puts the ticks of the vertical axis at these values.
    pub fn y_ticks(self, at: impl IntoIterator<Item: ToPrimitive>) -> Figure {
        let ticks = ticks(at.into_iter().map(|at| (at, None)));
        self.each_panel(|panel| panel.y.chosen_ticks = ticks.clone())
    }

    /// Like [`x_ticks`](Self::x_ticks), with a label for each value.
    pub fn x_named_ticks(
        self,
        named: impl IntoIterator<Item = (impl ToPrimitive, impl Into<Label>)>,
    ) -> Figure {
        let ticks = ticks(named.into_iter().map(|(at, label)| (at, Some(label.into()))));
        self.each_panel(|panel| panel.x.chosen_ticks = ticks.clone())
    }

    /// Like [`y_ticks`](Self::y_ticks), with a label for each value.
    pub fn y_named_ticks(
        self,
        named: impl IntoIterator<Item = (impl ToPrimitive, impl Into<Label>)>,
    ) -> Figure {
        let ticks = ticks(named.into_iter().map(|(at, label)| (at, Some(label.into()))));
        self.each_panel(|panel| panel.y.chosen_ticks = ticks.clone())
    }

    /// Sets the shapes of the series' marks in turn.
    pub fn markers(self, markers: &[Marker]) -> Figure {
        self.each_panel(|panel| panel.look.markers = markers.to_vec())
    }

    /// Sets the width of each mark, in points. It otherwise shrinks as the marks grow in number.
    pub fn marker_size(self, points: impl ToPrimitive) -> Figure {
        self.each_panel(|panel| panel.look.marker_size = Some(points.to_f64().unwrap_or(f64::NAN)))
    }

    /// Leaves the winning squares of a board white, so that it prints with little ink.
    pub fn light(self) -> Figure {
        self.each_panel(|panel| panel.look.is_light = true)
    }

    /// Adds text, a marked point, an arrow, a line or a band.
    pub fn annotate(self, annotation: Annotation) -> Figure {
        self.each_panel(|panel| panel.annotations.push(annotation.clone()))
    }

    /// Sets the colours of the series in turn; on a board, of wins and then losses; on a heat map,
    /// of its scale from low to high.
    pub fn colors(self, colors: &[RGBColor]) -> Figure {
        self.each_panel(|panel| panel.look.colors = colors.to_vec())
    }

    /// Renames the entries of the legend in turn; no names remove it.
    pub fn legend(mut self, names: impl IntoIterator<Item: Into<Label>>) -> Figure {
        let names = names.into_iter().map(Into::into).collect_vec();
        let entries = self.panels.iter().map(|panel| panel.legend.len()).max().unwrap_or(0);
        if let Some(spare) = names.get(entries) {
            self.remarks
                .push(format!("the legend has no entry left for the name `{}`", spare.plain()));
        }
        self.each_panel(|panel| {
            if names.is_empty() {
                panel.legend_place = Place::Nowhere;
            }
            panel.legend.iter_mut().zip(&names).for_each(|(entry, name)| entry.name = name.clone());
        })
    }

    /// Places the legend, or removes it. Panels with one legend have it in the first, if it stands
    /// within the axes.
    pub fn legend_at(self, place: Place) -> Figure {
        self.each_panel(|panel| panel.legend_place = place)
    }

    /// Sets the printed width, such as `85mm`, `8.5cm`, `3.4in` or `240pt`. Text keeps its size.
    pub fn width(self, length: &str) -> Result<Figure> {
        Ok(Figure { width: Some(length::parse(length)?), ..self })
    }

    /// Sets the printed height, which otherwise follows from the width.
    pub fn height(self, length: &str) -> Result<Figure> {
        Ok(Figure { height: Some(length::parse(length)?), ..self })
    }

    /// Sets how many panels stand side by side.
    pub fn columns(self, columns: usize) -> Figure {
        Figure { columns: Some(columns), ..self }
    }

    /// Sets the dots per inch: 300 by default in a PNG, and 600 in the raster layers of another format.
    pub fn dpi(self, dpi: u32) -> Figure {
        Figure { dpi: Some(dpi), ..self }
    }

    /// Sets the theme.
    pub fn theme(self, theme: Theme) -> Figure {
        Figure { theme, ..self }
    }

    /// Sets the font family under any theme: `sans`, `serif` or `monospace`. Any other is an error.
    pub fn font(self, family: &str) -> Result<Figure> {
        Ok(Figure { family: Some(Family::named(family)?), ..self })
    }

    /// Draws on the last panel with plain plotters, in the data's coordinates, cut off at the axes.
    /// Sizes are in [`pt`](super::pt). On a logarithmic axis the coordinate is the logarithm to
    /// base 10.
    ///
    /// ```
    /// use mexlab::plotters::prelude::*;
    /// use mexlab::prelude::*;
    ///
    /// let figure = plot::pairs(&Queen::wythoff(1)?, 20)?.draw(|chart| {
    ///     chart.draw_series([Circle::new((8.0, 13.0), pt(5.0), RED.stroke_width(pt(0.8)))])?;
    ///     Ok(())
    /// });
    /// assert!(figure.svg()?.contains("#ff0000"));
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn draw(
        mut self,
        drawing: impl Fn(&mut Chart) -> Result<()> + Send + Sync + 'static,
    ) -> Figure {
        if let Some(panel) = self.panels.last_mut() {
            panel.drawings.push(Arc::new(drawing));
        }
        self
    }

    /// Changes one panel, chosen by its letter, as if it were a figure by itself.
    ///
    /// ```
    /// use mexlab::prelude::*;
    ///
    /// let title = Label::math(r"$\alpha = \sqrt{2}$")?;
    /// let figure = plot::differences(&[Queen::wythoff(1)?, Queen::wythoff(2)?], 30)?
    ///     .panel('b', |panel| Ok(panel.title(title).y_label("step")))?;
    /// assert!(figure.svg()?.contains("α = √2"));
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn panel(
        mut self,
        name: char,
        change: impl FnOnce(Figure) -> Result<Figure>,
    ) -> Result<Figure> {
        let count = self.panels.len().min(MOST_PANELS);
        let Some(place) = (0..count).find(|&place| letter(place) == name.to_ascii_lowercase())
        else {
            let names = (0..count).map(letter).join(", ");
            return Err(invalid!(
                "the figure has no panel `{}`; it has {names}",
                name.escape_default()
            ));
        };
        let changed = change(Figure::of([self.panels[place].clone()]))?;
        if changed.has_size() || changed.theme != Theme::default() || changed.family.is_some() {
            self.remarks.push(format!(
                "panel ({name}) takes its size, theme and font from the whole figure"
            ));
        }
        self.remarks.extend(changed.remarks);
        self.panels.splice(place..=place, changed.panels);
        Ok(self)
    }

    /// Gives all panels one horizontal axis, which only the lowest number.
    pub fn share_x(mut self) -> Figure {
        (self.sharing.x, self.sharing.is_default) = (true, false);
        self
    }

    /// Gives all panels one vertical axis, which only the leftmost number.
    pub fn share_y(mut self) -> Figure {
        (self.sharing.y, self.sharing.is_default) = (true, false);
        self
    }

    /// Gives all panels one legend. Series of the same name then look the same, and others differ.
    pub fn share_legend(mut self) -> Figure {
        (self.sharing.legend, self.sharing.is_default) = (true, false);
        self
    }

    /// Makes each panel so many points high, even if its cells are then not square.
    pub(crate) fn stretched(self, points: f64) -> Figure {
        self.each_panel(|panel| panel.shape = super::panel::Shape::Height(points))
    }

    fn each_panel(mut self, change: impl Fn(&mut Panel)) -> Figure {
        self.panels.iter_mut().for_each(change);
        self
    }
}
