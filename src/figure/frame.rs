//! What surrounds a panel's data: title, ticks, labels, colour bars and legend.

use super::axis::Axis;
use super::color_bar::ColorBars;
use super::layers::Mapping;
use super::legend::Legend;
use super::lettering::{CAP_HEIGHT, Lettering, NORMAL, Paragraph, SMALL};
use super::panel::{Panel, Shape};
use super::scene::{Area, Caption, Pen, pt};
use super::theme::Palette;
use super::ticks::Tick;
use crate::{Label, Result};
use itertools::Itertools;
use plotters::style::{BLACK, Color};

/// These lengths are in points.
pub(super) const TICK: f64 = 2.5;
pub(super) const RULE: f64 = 0.5;
const MINOR_TICK: f64 = 1.3;
const TICK_GAP: f64 = 2.0;
const LETTER_WIDTH: f64 = 19.0;
const TITLE_HEIGHT: f64 = 11.0;
const NOTE_GAP: f64 = 6.0;
/// The least side of a cell that holds a number.
const CELL_FOR_TEXT: f64 = 9.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

/// The surroundings of one panel, measured for a plot area of a certain size.
pub(super) struct Frame<'a> {
    panel: &'a Panel,
    lettering: Lettering,
    letter: Option<String>,
    title: Paragraph,
    x_label: Paragraph,
    y_label: Paragraph,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    upright_x_ticks: bool,
    bars: ColorBars<'a>,
    legend: Legend,
    pub has_cell_texts: bool,
}

pub(super) fn widest<'a>(lettering: Lettering, texts: impl IntoIterator<Item = &'a Label>) -> f64 {
    texts.into_iter().map(|text| lettering.width(text, SMALL)).fold(0.0, f64::max)
}

/// The middle of the plot, or as near it as lets the text stay within the panel.
fn centered(text: &Paragraph, plot: Area, whole: Area) -> f64 {
    plot.middle().0.min(whole.right() - text.width / 2.0).max(whole.left + text.width / 2.0)
}

impl<'a> Frame<'a> {
    /// `room` is the width of the whole panel.
    pub fn new(
        panel: &'a Panel,
        lettering: Lettering,
        letter: Option<String>,
        plot: Area,
        room: f64,
    ) -> Result<Frame<'a>> {
        let small_width = |text: &Label| lettering.width(text, SMALL);
        let map = Mapping::new(panel, plot)?;
        let has_cell_texts = panel.heat().is_some_and(|heat| {
            let width = small_width(&heat.widest_text.as_str().into()) + 2.0;
            let is_large = CELL_FOR_TEXT <= map.cell().min(map.cell_height());
            !heat.widest_text.is_empty() && width <= map.cell() && is_large
        });
        let is_too_wide =
            |name: &Label| small_width(name) + 4.0 > map.cell() && name.plain().chars().count() > 2;
        let upright_x_ticks = panel.x.names.iter().take(200).any(is_too_wide);

        let x_room = |text: &Label| match upright_x_ticks {
            true => SMALL + 1.0,
            false if panel.x.names.is_empty() => (small_width(text) + 10.0).max(plot.width / 12.0),
            false => small_width(text) + 3.0,
        };
        let y_room = |text: &Label| match panel.shape {
            _ if !panel.y.names.is_empty() => SMALL + 1.0,
            // A board has the same ticks along both edges.
            Shape::SquareCells => x_room(text),
            _ if text.plain().chars().count() == 1 => (plot.height / 12.0).max(SMALL + 1.5),
            _ => (plot.height / 12.0).max(14.0),
        };
        // Numbers in the cells explain one scale, but cannot tell two apart.
        let scaled = panel.heat().filter(|heat| !has_cell_texts || heat.bars.len() > 1);
        let bars = scaled.map_or(&[][..], |heat| &heat.bars);
        let indent = if letter.is_some() { LETTER_WIDTH } else { 0.0 };
        Ok(Frame {
            title: lettering.paragraph(&panel.title, NORMAL, room - indent)?,
            x_label: lettering.paragraph(&panel.x.label, NORMAL, room)?,
            y_label: lettering.paragraph(&panel.y.label, NORMAL, plot.height + 6.0)?,
            x_ticks: panel.x.ticks(plot.width, &x_room)?,
            y_ticks: panel.y.ticks(plot.height, &y_room)?,
            bars: ColorBars::new(bars, lettering, plot.height)?,
            legend: Legend::new(&panel.legend, panel.legend_place, lettering, room)?,
            panel,
            lettering,
            letter,
            upright_x_ticks,
            has_cell_texts,
        })
    }

    fn widest(&self, ticks: &[Tick]) -> f64 {
        widest(self.lettering, ticks.iter().map(|tick| &tick.text))
    }

    /// How far the ticks' text reaches above and below its baseline.
    fn extent(&self, ticks: &[Tick]) -> (f64, f64) {
        let lines = ticks.iter().map(|tick| self.lettering.font(SMALL).set(&tick.text));
        lines.fold((CAP_HEIGHT * SMALL, 2.0), |(up, down), line| {
            (up.max(line.ascent - 1.0), down.max(line.descent))
        })
    }

    fn y_ticks_depth(&self) -> f64 {
        match &self.y_ticks[..] {
            [] => 1.0,
            _ if self.panel.y.is_mute => TICK,
            ticks => TICK + TICK_GAP + self.widest(ticks) + 3.5,
        }
    }

    fn x_ticks_depth(&self) -> f64 {
        let (up, down) = self.extent(&self.x_ticks);
        match &self.x_ticks[..] {
            [] => 1.0,
            _ if self.panel.x.is_mute => TICK,
            ticks if self.upright_x_ticks => TICK + TICK_GAP + self.widest(ticks) + 1.0,
            _ => TICK + TICK_GAP + up + down + 1.0,
        }
    }

    fn title_height(&self) -> f64 {
        let has_line = self.letter.is_some() || !self.panel.row_notes.is_empty();
        self.title.height.max(if has_line { TITLE_HEIGHT } else { 0.0 })
    }

    fn notes_width(&self) -> f64 {
        if self.panel.row_notes.is_empty() {
            0.0
        } else {
            NOTE_GAP + widest(self.lettering, &self.panel.row_notes)
        }
    }

    pub fn margins(&self) -> Margins {
        let overhang = |tick: Option<&Tick>| {
            tick.filter(|_| !self.upright_x_ticks)
                .map_or(0.0, |tick| self.lettering.width(&tick.text, SMALL) / 2.0)
        };
        let labelled = || self.x_ticks.iter().filter(|tick| !tick.is_minor);
        let by_place = |one: &&Tick, other: &&Tick| one.at.total_cmp(&other.at);
        let beside = self.bars.depth().max(self.notes_width()).max(3.0) + self.legend.room_right();
        Margins {
            left: (self.y_ticks_depth() + self.y_label.height)
                .max(overhang(labelled().min_by(by_place))),
            right: overhang(labelled().max_by(by_place)).max(beside),
            top: 4.0 + self.title_height(),
            bottom: self.x_ticks_depth() + self.x_label.height + self.legend.room_below() + 1.0,
        }
    }

    /// The texts of two chosen ticks that run into each other.
    pub fn crowded_ticks(&self, plot: Area) -> Option<[String; 2]> {
        let crowded = |axis: &Axis, ticks: &[Tick], length: f64, is_lengthwise: bool| {
            let place = |tick: &Tick| length * axis.share_of(tick.at).unwrap_or(0.0);
            let size = |tick: &Tick| {
                if is_lengthwise { self.lettering.width(&tick.text, SMALL) + 1.0 } else { SMALL }
            };
            let labelled =
                ticks.iter().filter(|tick| axis.chosen_ticks.is_some() && !tick.text.is_empty());
            let mut pairs =
                labelled.sorted_by(|one, other| one.at.total_cmp(&other.at)).tuple_windows();
            let pair = pairs
                .find(|&(one, next)| place(next) - place(one) < (size(one) + size(next)) / 2.0);
            pair.map(|(one, next)| [one.text.plain(), next.text.plain()])
        };
        crowded(&self.panel.x, &self.x_ticks, plot.width, !self.upright_x_ticks)
            .or_else(|| crowded(&self.panel.y, &self.y_ticks, plot.height, false))
    }

    /// Draws around `plot`, within the panel's room from `left` to `right`.
    pub fn draw(
        &self,
        pen: &Pen,
        palette: Palette,
        plot: Area,
        (left, right): (f64, f64),
    ) -> Result<()> {
        let margins = self.margins();
        let height = margins.top + plot.height + margins.bottom - 1.0;
        let whole = Area { left, top: plot.top - margins.top, width: right - left, height };
        let map = Mapping::new(self.panel, plot)?;
        if !self.panel.x.hidden && !self.panel.is_open {
            pen.rectangle(plot, BLACK.stroke_width(pt(RULE)))?;
        }
        self.draw_ticks(pen, map)?;
        self.x_label.draw(
            pen,
            (centered(&self.x_label, plot, whole), plot.bottom() + self.x_ticks_depth()),
            0.5,
        );
        self.y_label.draw_turned(
            pen,
            (plot.left - self.y_ticks_depth() - self.y_label.height, plot.middle().1),
        );
        self.draw_title(pen, plot, whole);
        self.draw_row_notes(pen, map);
        self.bars.draw(pen, palette, plot)?;
        let beside = Area { width: plot.right() + margins.right - left, ..whole };
        self.legend.draw(
            pen,
            palette,
            plot,
            if self.legend.room_right() > 0.0 { beside } else { whole },
        )
    }

    fn draw_ticks(&self, pen: &Pen, map: Mapping) -> Result<()> {
        let (plot, up) = (map.plot, self.extent(&self.x_ticks).0);
        let length = |tick: &Tick| if tick.is_minor { MINOR_TICK } else { TICK };
        for tick in &self.x_ticks {
            let (x, top) = (map.x(tick.at), plot.bottom() + TICK + TICK_GAP);
            pen.line(&[(x, plot.bottom()), (x, plot.bottom() + length(tick))], BLACK, RULE)?;
            let text = tick.text.clone();
            pen.text(match self.upright_x_ticks {
                true => Caption {
                    turns: 1,
                    ..Caption::new(text, (x + CAP_HEIGHT * SMALL / 2.0, top), 1.0, SMALL)
                },
                false => Caption::new(text, (x, top + up), 0.5, SMALL),
            });
        }
        for tick in &self.y_ticks {
            let y = map.y(tick.at);
            if !self.panel.is_open {
                pen.line(&[(plot.left - length(tick), y), (plot.left, y)], BLACK, RULE)?;
            }
            pen.text(Caption::small(tick.text.clone(), (plot.left - TICK - TICK_GAP, y), 1.0));
        }
        Ok(())
    }

    fn draw_title(&self, pen: &Pen, plot: Area, whole: Area) {
        let top = plot.top - 3.0 - self.title_height();
        let Some(letter) = &self.letter else {
            return self.title.draw(pen, (centered(&self.title, plot, whole), top), 0.5);
        };
        let start = plot.left.min(whole.right() - self.title.width - LETTER_WIDTH).max(whole.left);
        let mut letter = Caption::new(letter, (start, top + self.title.baseline()), 0.0, NORMAL);
        letter.font.is_bold = true;
        pen.text(letter);
        self.title.draw(pen, (start + LETTER_WIDTH, top), 0.0);
    }

    fn draw_row_notes(&self, pen: &Pen, map: Mapping) {
        let Some((head, notes)) = self.panel.row_notes.split_last() else { return };
        let right = map.plot.right() + self.notes_width();
        pen.text(Caption::new(head.clone(), (right, map.plot.top - 3.0), 1.0, SMALL));
        // A row has its note where it has its name.
        for tick in &self.y_ticks {
            if let Some(note) = notes.get(tick.at as usize) {
                pen.text(Caption::small(note.clone(), (right, map.y(tick.at)), 1.0));
            }
        }
    }
}
