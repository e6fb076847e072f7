//! Bars and histograms.

use super::categories::{self, Cells};
use super::columns::{holds_numbers, note_left_out, numbers, source};
use crate::Result;
use crate::error::{excerpt, invalid};
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::panel::{Bar, Layer, Panel};
use crate::table::{self, Tabular};
use itertools::Itertools;
use std::collections::HashMap;

const MOST_BARS: usize = 2000;
/// The share of its place that a group of bars fills, and a bin.
const GROUP_FILL: f64 = 0.8;
const BIN_FILL: f64 = 0.92;
/// Floats cannot place a bin that is narrower than this share of its values.
const FINEST_BIN: f64 = 1e-12;
/// Unless told otherwise, a histogram has about the root of its count of bins, within these bounds.
const USUAL_BINS: (f64, f64) = (5.0, 50.0);

/// A bar of height `y` for each `x`, with one beside it for each value of `group`, which may be
/// `None`.
pub fn bars<'a>(
    data: &impl Tabular,
    x: &str,
    y: &str,
    group: impl Into<Option<&'a str>>,
) -> Result<Figure> {
    draw_bars(data, x, y, group.into())
}

fn draw_bars(data: &dyn Tabular, x: &str, y: &str, group: Option<&str>) -> Result<Figure> {
    let table = table::whole(data)?;
    let (places, heights) = (Cells::new(&table, x)?, numbers(&table, y)?);
    let source = source(&table, &format!("{y} by {x}"))?;
    let mut panel =
        Panel { x: places.axis, y: Axis::named(table.head_of(y)?), source, ..Panel::default() };
    let (count, series) = match group {
        Some(group) => categories::fills(&table, group, &mut panel)?,
        None => (1, vec![Some(0); table.row_count()]),
    };
    if heights.len() > MOST_BARS {
        return Err(invalid!(
            "a figure shows up to {MOST_BARS} bars, not {}; plot::line takes more",
            heights.len()
        ));
    }
    let (mut bars, mut rows) = (vec![Vec::new(); count], HashMap::new());
    let width = GROUP_FILL / count as f64;
    for (row, &height) in heights.iter().enumerate().filter(|(_, height)| height.is_finite()) {
        let Some((place, series)) = places.of_row[row].zip(series[row]) else { continue };
        if let Some(other) = rows.insert((place, series), row) {
            let (one, other) = (other + 1, row + 1);
            return Err(invalid!(
                "rows {one} and {other} belong to the same bar; add them up, or group them by a \
                 column"
            ));
        }
        let left = places.first + place as f64 - GROUP_FILL / 2.0 + width * series as f64;
        bars[series].push(Bar { left, right: left + width, height });
    }
    note_left_out(&mut panel, &table, [x, y].into_iter().chain(group))?;
    for (series, bars) in bars.into_iter().enumerate() {
        panel.add(Layer::Bars { bars, series });
    }
    Ok(Figure::of([panel]))
}

/// How often the values of a column occur, in `bins` equal parts of their range. With `None` the
/// parts have round ends. Whole numbers are counted in parts of a whole length, and text by its
/// values.
///
/// ```
/// use mexlab::prelude::*;
///
/// let gaps = plot::histogram(&Queen::maharaja().pairs(1000)?, "dy", None)?;
/// assert!(gaps.svg()?.contains("count"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn histogram(
    data: &impl Tabular,
    column: &str,
    bins: impl Into<Option<usize>>,
) -> Result<Figure> {
    draw_histogram(data, column, bins.into())
}

fn draw_histogram(data: &dyn Tabular, column: &str, bins: Option<usize>) -> Result<Figure> {
    let table = table::whole(data)?;
    if let Some(bins) = bins.filter(|bins| !(1..=MOST_BARS).contains(bins)) {
        return Err(invalid!("a histogram has 1 to {MOST_BARS} bins, not {bins}"));
    }
    let source = source(&table, &format!("histogram of {column}"))?;
    let mut panel = Panel { y: Axis::named("count"), source, ..Panel::default() };
    let (parts, counts) = if holds_numbers(&table, column)? {
        let values =
            numbers(&table, column)?.into_iter().filter(|value| value.is_finite()).collect_vec();
        let of_all =
            table.all_panels.iter().flat_map(|all| numbers(all, column).unwrap_or_default());
        let spanned = of_all.filter(|value| value.is_finite()).chain(values.clone()).collect_vec();
        let parts = Bins::new(&spanned, bins)
            .filter(|_| !values.is_empty())
            .ok_or_else(|| invalid!("column `{}` has no numbers to count", excerpt(column)))?;
        if parts.width < FINEST_BIN * parts.start.abs() {
            return Err(invalid!(
                "the values of column `{}` are too large for their spread to show; subtract the \
                 least",
                excerpt(column)
            ));
        }
        panel.x = Axis::named(table.head_of(column)?);
        panel.x.include(if parts.is_whole { values[0] } else { parts.start + parts.width / 3.0 });
        for edge in [0, parts.count] {
            panel.x.widen(parts.start + parts.width * edge as f64);
        }
        (parts, values.iter().map(|&value| parts.place(value)).counts())
    } else {
        let cells = Cells::new(&table, column)?;
        panel.x = cells.axis;
        panel.remarks.extend(bins.map(|_| "text is counted by its values, and not in bins".into()));
        (
            Bins { start: -0.5, width: 1.0, count: cells.count, is_whole: true },
            cells.of_row.into_iter().flatten().counts(),
        )
    };
    note_left_out(&mut panel, &table, [column])?;
    let bar = |(place, count): (usize, usize)| {
        let (middle, half) =
            (parts.start + parts.width * (place as f64 + 0.5), BIN_FILL * parts.width / 2.0);
        Bar { left: middle - half, right: middle + half, height: count as f64 }
    };
    panel.add(Layer::Bars { bars: counts.into_iter().sorted().map(bar).collect(), series: 0 });
    Ok(Figure::of([panel]))
}

#[derive(Clone, Copy)]
struct Bins {
    start: f64,
    width: f64,
    count: usize,
    is_whole: bool,
}

impl Bins {
    fn new(values: &[f64], wanted: Option<usize>) -> Option<Bins> {
        let (low, high) = values.iter().copied().minmax().into_option()?;
        let is_whole = values.iter().all(|value| value.fract() == 0.0);
        let usual = (values.len() as f64).sqrt().clamp(USUAL_BINS.0, USUAL_BINS.1);
        let (start, width) = match wanted {
            _ if low == high => (low - 0.5, 1.0),
            Some(count) if is_whole => (low - 0.5, ((high - low + 1.0) / count as f64).ceil()),
            Some(count) => {
                return Some(Bins {
                    start: low,
                    width: (high - low) / count as f64,
                    count,
                    is_whole,
                });
            }
            None if is_whole && high - low < USUAL_BINS.1 => (low - 0.5, 1.0),
            None => {
                let width = round_above((high - low) / usual);
                ((low / width).floor() * width - if is_whole { 0.5 } else { 0.0 }, width)
            }
        };
        Some(Bins {
            start,
            width,
            count: (((high - start) / width).ceil() as usize).max(1),
            is_whole,
        })
    }

    /// A bin holds its left end, and the last one also its right.
    fn place(&self, value: f64) -> usize {
        /// 0.3 / 0.1 is a little under 3 in floats.
        const SLACK: f64 = 1e-9;
        (((value - self.start) / self.width + SLACK) as usize).min(self.count - 1)
    }
}

/// The least of 1, 2 and 5 times a power of ten that is no smaller.
fn round_above(length: f64) -> f64 {
    let power = 10f64.powf(length.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= length)
        .unwrap_or(10.0 * power)
}
