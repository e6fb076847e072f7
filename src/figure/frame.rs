//! What surrounds a panel's data: title, ticks, labels, colour bars and legend.

use super::axis::{Axis, Tick};
use super::layers;
use super::legend::Legend;
use super::panel::{ColorBar, Panel, Shape};
use super::scene::{Area, Caption, Pen, pt};
use super::theme::{Ink, Palette};
use super::typeset::{self, CAP_HEIGHT, LEADING, NORMAL, SMALL};
use crate::{Label, Result};
use plotters::style::{BLACK, Color};

const TICK: f64 = 2.5;
const RULE: f64 = 0.5;
const LINE: f64 = NORMAL * LEADING;
const LETTER: f64 = 19.0;
const BAR_GAP: f64 = 6.0;
const BAR_WIDTH: f64 = 7.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

struct Bar<'a> {
    bar: &'a ColorBar,
    ticks: Vec<Tick>,
    label: Vec<Label>,
}

/// The surroundings of one panel, measured for a plot area of a certain size.
pub(super) struct Frame<'a> {
    panel: &'a Panel,
    letter: Option<String>,
    title: Vec<Label>,
    x_label: Vec<Label>,
    y_label: Vec<Label>,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    upright_x_ticks: bool,
    bars: Vec<Bar<'a>>,
    legend: Legend,
    pub has_cell_texts: bool,
}

fn small_width(text: &str) -> f64 {
    typeset::width(&text.into(), SMALL)
}

fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| small_width(&tick.text)).fold(0.0, f64::max)
}

fn longest(lines: &[Label]) -> f64 {
    lines.iter().map(|line| typeset::width(line, NORMAL)).fold(0.0, f64::max)
}

/// The middle of the plot, or as near it as lets the lines stay within the panel.
fn centered(lines: &[Label], plot: Area, (left, right): (f64, f64)) -> f64 {
    let half = longest(lines) / 2.0;
    (plot.left + plot.width / 2.0).min(right - half).max(left + half)
}

fn bar_height(plot_height: f64, bars: usize) -> f64 {
    (plot_height - 10.0 * (bars - 1) as f64) / bars as f64
}

impl<'a> Frame<'a> {
    /// `room` is the width of the whole panel.
    pub fn new(
        panel: &'a Panel,
        letter: Option<String>,
        plot: Area,
        room: f64,
        has_legend: bool,
    ) -> Result<Frame<'a>> {
        let (low, high) = panel.x.range()?;
        let cell = plot.width / (high - low);
        let has_cell_texts =
            panel.heat().is_some_and(|heat| cell >= (small_width(&heat.widest_text) + 2.0).max(9.0));
        let upright_x_ticks =
            panel.x.names.iter().take(200).any(|name| small_width(name) + 4.0 > cell && name.len() > 2);

        let x_room = |text: &str| match upright_x_ticks {
            true => SMALL + 1.0,
            false if panel.x.names.is_empty() => (small_width(text) + 10.0).max(plot.width / 12.0),
            false => small_width(text) + 3.0,
        };
        let y_room = |text: &str| match panel.shape {
            _ if !panel.y.names.is_empty() => SMALL + 1.0,
            // A board has the same ticks along both edges.
            Shape::SquareCells => x_room(text),
            _ if text.chars().count() == 1 => (plot.height / 12.0).max(SMALL + 1.5),
            _ => (plot.height / 12.0).max(14.0),
        };
        let shown_bars = panel.heat().filter(|_| !has_cell_texts).map_or(&[][..], |heat| &heat.bars);
        let measure_bar = |bar: &'a ColorBar| {
            let (length, mut axis) = (bar_height(plot.height, shown_bars.len()), Axis::default());
            axis.include(0.0);
            axis.choose(Some(0.0), Some(bar.max.max(1) as f64));
            Ok(Bar {
                bar,
                ticks: axis.ticks(length, |_| 20.0)?,
                label: typeset::wrap(&bar.label, NORMAL, length + 8.0)?,
            })
        };
        let indent = if letter.is_some() { LETTER } else { 0.0 };
        Ok(Frame {
            title: typeset::wrap(&panel.title, NORMAL, if letter.is_some() { room - indent } else { room })?,
            x_label: typeset::wrap(&panel.x.label, NORMAL, room)?,
            y_label: typeset::wrap(&panel.y.label, NORMAL, plot.height + 6.0)?,
            x_ticks: panel.x.ticks(plot.width, x_room)?,
            y_ticks: panel.y.ticks(plot.height, y_room)?,
            bars: shown_bars.iter().map(measure_bar).collect::<Result<_>>()?,
            legend: Legend::new(if has_legend { &panel.legend } else { &[] }, room)?,
            panel,
            letter,
            upright_x_ticks,
            has_cell_texts,
        })
    }

    fn y_ticks_depth(&self) -> f64 {
        if self.y_ticks.is_empty() { 1.0 } else { TICK + 2.0 + widest(&self.y_ticks) + 3.5 }
    }

    fn x_ticks_depth(&self) -> f64 {
        let text = if self.upright_x_ticks { widest(&self.x_ticks) } else { SMALL };
        if self.x_ticks.is_empty() { 1.0 } else { TICK + 2.0 + text + 1.0 }
    }

    fn bar_ticks_depth(&self) -> f64 {
        BAR_GAP + BAR_WIDTH + TICK + 4.0 + self.bars.iter().map(|bar| widest(&bar.ticks)).fold(0.0, f64::max)
    }

    fn title_lines(&self) -> usize {
        self.title.len().max(self.letter.iter().len())
    }

    pub fn margins(&self) -> Margins {
        let overhang = |tick: Option<&Tick>| {
            tick.filter(|_| !self.upright_x_ticks).map_or(0.0, |tick| small_width(&tick.text) / 2.0)
        };
        let bar_lines = self.bars.iter().map(|bar| bar.label.len()).max();
        let bars = bar_lines.map_or(0.0, |lines| self.bar_ticks_depth() + LINE * lines as f64);
        Margins {
            left: (self.y_ticks_depth() + LINE * self.y_label.len() as f64)
                .max(overhang(self.x_ticks.first())),
            right: overhang(self.x_ticks.last()).max(bars).max(3.0),
            top: 4.0 + LINE * self.title_lines() as f64,
            bottom: self.x_ticks_depth() + LINE * self.x_label.len() as f64 + self.legend.height() + 1.0,
        }
    }

    /// Draws around `plot`, within the panel's room from `left` to `right`.
    pub fn draw(&self, pen: &Pen, palette: Palette, plot: Area, (left, right): (f64, f64)) -> Result<()> {
        let map = layers::Mapping::new(self.panel, plot)?;
        if !self.panel.x.hidden {
            pen.rectangle(plot, BLACK.stroke_width(pt(RULE)))?;
        }
        for tick in &self.x_ticks {
            let (x, y) = (map.x(tick.at), plot.bottom() + TICK);
            pen.line(&[(x, plot.bottom()), (x, y)], BLACK, RULE)?;
            pen.text(match self.upright_x_ticks {
                true => Caption {
                    turns: 1,
                    ..Caption::new(&tick.text, (x + CAP_HEIGHT * SMALL / 2.0, y + 2.0), 1.0, SMALL)
                },
                false => Caption::new(&tick.text, (x, y + 2.0 + CAP_HEIGHT * SMALL), 0.5, SMALL),
            });
        }
        for tick in &self.y_ticks {
            let y = map.y(tick.at);
            pen.line(&[(plot.left - TICK, y), (plot.left, y)], BLACK, RULE)?;
            pen.text(Caption::small(&tick.text, (plot.left - TICK - 2.0, y), 1.0));
        }
        let center = (plot.left + plot.width / 2.0, plot.top + plot.height / 2.0);
        let below = plot.bottom() + self.x_ticks_depth();
        draw_lines(pen, &self.x_label, (centered(&self.x_label, plot, (left, right)), below), 0.5, 0);
        let beside = plot.left - self.y_ticks_depth() - LINE * self.y_label.len() as f64;
        draw_lines(pen, &self.y_label, (beside, center.1), 0.5, 1);
        self.draw_title(pen, plot, (left, right));
        self.draw_bars(pen, palette, plot)?;
        self.legend.draw(pen, palette, (left, center.0, right), below + LINE * self.x_label.len() as f64)
    }

    fn draw_title(&self, pen: &Pen, plot: Area, (left, right): (f64, f64)) {
        let top = plot.top - 3.0 - LINE * self.title_lines() as f64;

        let Some(letter) = &self.letter else {
            return draw_lines(pen, &self.title, (centered(&self.title, plot, (left, right)), top), 0.5, 0);
        };
        let start = plot.left.min(right - longest(&self.title) - LETTER).max(left);
        pen.text(Caption { bold: true, ..Caption::new(letter, (start, top + NORMAL * 0.95), 0.0, NORMAL) });
        draw_lines(pen, &self.title, (start + LETTER, top), 0.0, 0);
    }

    fn draw_bars(&self, pen: &Pen, palette: Palette, plot: Area) -> Result<()> {
        const STEPS: usize = 64;
        for (place, Bar { bar, ticks, label }) in self.bars.iter().enumerate() {
            let height = bar_height(plot.height, self.bars.len());
            let area = Area {
                left: plot.right() + BAR_GAP,
                top: plot.top + (height + 10.0) * place as f64,
                width: BAR_WIDTH,
                height,
            };
            // Each step lies over the one before, so that no seam shows between them.
            for step in 0..STEPS {
                let ink = Ink::Shade(bar.scale, (step as f64 + 0.5) / STEPS as f64);
                pen.rectangle(
                    Area { height: height * (STEPS - step) as f64 / STEPS as f64, ..area },
                    palette.color(ink).filled(),
                )?;
            }
            pen.rectangle(area, BLACK.stroke_width(pt(RULE)))?;
            for tick in ticks {
                let y = area.bottom() - height * tick.at / bar.max.max(1) as f64;
                pen.line(&[(area.right(), y), (area.right() + TICK, y)], BLACK, RULE)?;
                pen.text(Caption::small(&tick.text, (area.right() + TICK + 2.0, y), 0.0));
            }
            draw_lines(pen, label, (plot.right() + self.bar_ticks_depth(), area.top + height / 2.0), 0.5, 1);
        }
        Ok(())
    }
}

/// Draws lines of normal text, from the edge above the first one.
pub(super) fn draw_lines(pen: &Pen, lines: &[Label], (x, y): (f64, f64), anchor: f64, turns: u8) {
    for (place, line) in lines.iter().enumerate() {
        let down = NORMAL * 0.95 + LINE * place as f64;
        let at = if turns == 0 { (x, y + down) } else { (x + down, y) };
        pen.text(Caption { turns, ..Caption::new(line.clone(), at, anchor, NORMAL) });
    }
}
