//! Legends. They stand below the axes, so they cannot cover data.

use super::layers::symbols;
use super::panel::{Entry, Sample};
use super::scene::{Area, Caption, Pen, pt};
use super::theme::{Ink, Palette};
use super::typeset::{self, LEADING, SMALL};
use crate::{Label, Result};
use plotters::style::Color;

const SAMPLE: f64 = 14.0;
const GAP: f64 = 9.0;
const LINE: f64 = SMALL * LEADING + 1.0;

struct Placed {
    sample: Sample,
    lines: Vec<Label>,
    width: f64,
}

#[derive(Default)]
pub(super) struct Legend {
    rows: Vec<Vec<Placed>>,
}

fn row_width(row: &[Placed]) -> f64 {
    row.iter().map(|entry| entry.width + GAP).sum::<f64>() - GAP
}

fn row_height(row: &[Placed]) -> f64 {
    LINE * row.iter().map(|entry| entry.lines.len()).max().unwrap_or(0).max(1) as f64
}

impl Legend {
    pub fn new(entries: &[Entry], room: f64) -> Result<Legend> {
        let mut rows: Vec<Vec<Placed>> = Vec::new();
        for entry in entries {
            let lines = typeset::wrap(&entry.name, SMALL, room - SAMPLE - 3.0)?;
            let width =
                SAMPLE + 3.0 + lines.iter().map(|line| typeset::width(line, SMALL)).fold(0.0, f64::max);
            let placed = Placed { sample: entry.sample, lines, width };
            match rows.last_mut().filter(|row| row_width(row) + GAP + width <= room) {
                Some(row) => row.push(placed),
                None => rows.push(vec![placed]),
            }
        }
        Ok(Legend { rows })
    }

    pub fn height(&self) -> f64 {
        self.rows.iter().map(|row| row_height(row)).sum::<f64>()
            + if self.rows.is_empty() { 0.0 } else { 4.0 }
    }

    /// Draws the legend centred on `center`, but within `left..right`.
    pub fn draw(
        &self,
        pen: &Pen,
        palette: Palette,
        (left, center, right): (f64, f64, f64),
        top: f64,
    ) -> Result<()> {
        let width = self.rows.iter().map(|row| row_width(row)).fold(0.0, f64::max);
        let mut y = top + 4.0 + LINE / 2.0;
        for row in &self.rows {
            let mut x = (center - width / 2.0).min(right - width).max(left);
            for entry in row {
                draw_sample(pen, palette, entry.sample, x, y)?;
                for (line, label) in entry.lines.iter().enumerate() {
                    pen.text(Caption::small(label.clone(), (x + SAMPLE + 3.0, y + LINE * line as f64), 0.0));
                }
                x += entry.width + GAP;
            }
            y += row_height(row);
        }
        Ok(())
    }
}

fn draw_sample(pen: &Pen, palette: Palette, sample: Sample, left: f64, y: f64) -> Result<()> {
    let (ends, center) = ([(left, y), (left + SAMPLE, y)], (left + SAMPLE - 4.0, y));
    match sample {
        Sample::Swatch(ink) => {
            let area = Area::around(center, 7.0, 7.0);
            pen.rectangle(area, palette.color(ink).filled())?;
            pen.rectangle(area, palette.color(Ink::Black).stroke_width(pt(0.3)))
        }
        Sample::Mark(series) => symbols::mark(pen, palette, center, 2.0, series),
        Sample::Line(series) => symbols::series_line(pen, palette, &ends, series, 0.9),
        Sample::Guide => symbols::guide(pen, &ends, palette.color(Ink::Black)),
        Sample::Dot => symbols::dot(pen, center, 2.0),
        Sample::Arrow => symbols::arrow(pen, palette, ends[0], ends[1], 1.2),
    }
}
