//! Makes a scene of a figure. All text is measured first, so nothing overlaps or is cut off.

use super::frame::{Frame, Margins};
use super::grid::{EDGE, Grid};
use super::layers::Mapping;
use super::legend::{Legend, Place};
use super::lettering::{Lettering, NORMAL};
use super::panel::{Entry, Panel, Shape};
use super::raster::admit_pixels;
use super::scene::{Area, Pen, Scene};
use super::survey::{self, Survey};
use super::theme::{Palette, Theme};
use super::{Figure, layers, sharing};
use crate::Result;
use crate::budget::checkpoint;
use crate::error::invalid;
use crate::text::length::POINTS_PER_MM;
use crate::text::typeset::Family;
use itertools::{Itertools, izip};

pub(super) const MOST_PANELS: usize = 26;
/// More marks than this in one figure become pixels.
const VECTOR_MARKS: usize = 6000;
/// Ticks depend on a plot's size, and its size on the ticks; so many rounds settle both.
const ROUNDS: usize = 4;
const DPIS: std::ops::RangeInclusive<u32> = 30..=2400;

/// The panels as they will be drawn.
struct Contents {
    panels: Vec<Panel>,
    surveys: Vec<Survey>,
    columns: usize,
    /// The legend of the whole figure.
    common: Vec<Entry>,
    place: Place,
    remarks: Vec<String>,
}

pub(super) fn letter(panel: usize) -> char {
    char::from(b'a' + panel as u8)
}

impl Contents {
    fn new(figure: &Figure) -> Result<Contents> {
        let (mut panels, mut remarks) = (figure.panels.clone(), figure.remarks.clone());
        let (count, wanted) = (panels.len(), figure.sharing);
        if !(1..=MOST_PANELS).contains(&count) {
            return Err(invalid!("a figure needs 1 to {MOST_PANELS} panels, not {count}"));
        }
        let columns = figure.columns.unwrap_or(if count == 4 { 2 } else { 3 }).clamp(1, count);
        if figure.columns.is_some_and(|chosen| chosen != columns) {
            remarks.push(format!(
                "the number of columns is {columns}, since the figure has only so many panels"
            ));
        }
        remarks.extend(survey::idle_settings(&panels));
        sharing::title_by_rules(&mut panels);

        for (is_shared, is_x) in [(wanted.x, true), (wanted.y, false)] {
            if is_shared {
                sharing::match_categories(&mut panels, is_x);
            }
        }
        let lowest = |place: usize| place + (count - 1 - place) / columns * columns;
        let x_fails = wanted.x && !sharing::share_axis(&mut panels, |panel| &mut panel.x, lowest);
        let y_fails = wanted.y
            && !sharing::share_axis(
                &mut panels,
                |panel| &mut panel.y,
                |place| place - place % columns,
            );
        if (x_fails || y_fails) && !wanted.is_default {
            remarks.push(
                "the panels cannot share an axis that differs in its kind or its categories".into(),
            );
        }
        if count == 1 && (wanted.x || wanted.y || wanted.legend) && !wanted.is_default {
            remarks.push("the figure has one panel, so there is nothing to share".into());
        }
        if wanted.legend {
            sharing::match_series(&mut panels);
            sharing::match_scales(&mut panels);
        }
        let shares_legend = count > 1 && (wanted.legend || sharing::have_one_legend(&panels));

        let mut surveys = Vec::new();
        for (place, panel) in panels.iter_mut().enumerate() {
            let survey = Survey::new(panel, VECTOR_MARKS / count, figure.theme == Theme::Print)?;
            let prefix =
                if count > 1 { format!("in panel ({}), ", letter(place)) } else { String::new() };
            remarks.extend(survey.remarks.iter().map(|remark| format!("{prefix}{remark}")));
            surveys.push(survey);
        }
        let place =
            panels.iter().map(|panel| panel.legend_place).find(|&place| place != Place::Nowhere);
        let common =
            if shares_legend { sharing::take_common_entries(&mut panels) } else { Vec::new() };
        Ok(Contents { panels, surveys, columns, common, place: place.unwrap_or_default(), remarks })
    }

    fn natural_width(&self) -> f64 {
        let millimetres = match &self.panels[..] {
            _ if self.columns > 1 => 170.0,
            [only] if only.shape == Shape::SquareCells && only.y.names.is_empty() => 85.0,
            _ => 120.0,
        };
        millimetres * POINTS_PER_MM
    }

    fn palette(&self, panel: usize, theme: Theme) -> Palette<'_> {
        let most = self.surveys.iter().map(|survey| survey.series).max().unwrap_or(0);
        let fills = if self.common.is_empty() { self.surveys[panel].series } else { most };
        let panel = &self.panels[panel];
        Palette {
            is_print: theme == Theme::Print,
            look: &panel.look,
            fills,
            has_blanks: !panel.has_backdrop(),
        }
    }
}

/// The figure's own dpi, if it has one, takes the place of this one for raster layers.
pub(super) fn compose(figure: &Figure, usual_dpi: u32) -> Result<Scene> {
    let dpi = figure.dpi.unwrap_or(usual_dpi);
    if !DPIS.contains(&dpi) {
        return Err(invalid!("a figure needs {} to {} dpi, not {dpi}", DPIS.start(), DPIS.end()));
    }
    let contents = Contents::new(figure)?;
    let panels = &contents.panels;
    let themed = if figure.theme == Theme::Serif { Family::Serif } else { Family::Sans };
    let lettering = Lettering(figure.family.unwrap_or(themed));
    let width = figure.width.or(figure.natural_width).unwrap_or(contents.natural_width());
    let inner = width - 2.0 * EDGE;

    let legend = Legend::new(&contents.common, contents.place, lettering, inner)?;
    let title = lettering.paragraph(&figure.title, NORMAL, inner)?;
    let top = EDGE + if figure.title.is_empty() { 0.0 } else { title.height + 3.0 };
    let grid = Grid {
        panels,
        columns: contents.columns,
        top,
        width: inner - legend.room_right(),
        height: figure.height.map(|height| height - top - legend.room_below() - EDGE),
    };
    let (mut slots, mut bottom) = grid.place(&vec![Margins::default(); panels.len()])?;
    let mut frames: Vec<Frame> = Vec::new();
    for _ in 0..ROUNDS {
        let frame = |place: usize| {
            let (letter, slot) =
                ((panels.len() > 1).then(|| format!("({})", letter(place))), slots[place]);
            Frame::new(&panels[place], lettering, letter, slot.plot, slot.span.1 - slot.span.0)
        };
        frames = (0..panels.len()).map(frame).try_collect()?;
        (slots, bottom) = grid.place(&frames.iter().map(Frame::margins).collect_vec())?;
    }
    let height = figure.height.unwrap_or(bottom + legend.room_below() + EDGE);

    if contents.surveys.iter().any(Survey::is_dense) || panels.iter().any(Panel::has_cells) {
        admit_pixels("this figure", [width, height], dpi)?;
    }
    let pen = Pen::new(width, height, lettering, dpi);
    let mut heats = Vec::new();
    let mut remarks = contents.remarks.clone();
    title.draw(&pen, (width / 2.0, EDGE), 0.5);
    for (place, panel, survey, frame, slot) in
        izip!(0.., panels, &contents.surveys, &frames, &slots)
    {
        checkpoint();
        let palette = contents.palette(place, figure.theme);
        layers::draw(&pen, panel, palette, slot.plot, survey, frame.has_cell_texts)?;
        if let Some(heat) = panel.heat() {
            heats.push((heat.clone(), Mapping::new(panel, slot.plot)?));
        }
        frame.draw(&pen, palette, slot.plot, slot.span)?;
        if let Some([one, other]) = frame.crowded_ticks(slot.plot) {
            remarks.push(format!("the ticks `{one}` and `{other}` overlap"));
        }
    }
    let whole = Area { left: EDGE, top, width: inner, height: bottom + legend.room_below() - top };
    let around =
        if matches!(contents.place, Place::Below | Place::Right) { whole } else { slots[0].plot };
    legend.draw(&pen, contents.palette(0, figure.theme), around, whole)?;

    let name =
        if figure.title.is_empty() && panels.len() == 1 { &panels[0].title } else { &figure.title };
    remarks.extend(pen.remarks.take());
    Ok(Scene {
        heats,
        width,
        height,
        title: name.plain(),
        provenance: crate::text::provenance::line(&figure.source()),
        items: pen.finish(),
        remarks: remarks.into_iter().unique().collect(),
    })
}
