//! Plots of any columns of a table or data frame.

use super::categories::is_missing;
use crate::budget::admit;
use crate::error::{excerpt, invalid};
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::layout::MOST_PANELS;
use crate::figure::panel::{Layer, Panel, Point, Sample};
use crate::figure::sharing::Sharing;
use crate::table::{self, Cell, Table, Tabular, Values, titles_of};
use crate::{Error, Label, Result};
use itertools::{Itertools, izip};
use std::collections::{BTreeSet, HashMap};

pub(super) const MOST_GROUPS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Scatter,
    Line,
    Step,
}

/// Column `y` against column `x`, with a series for each value of `group`, which may be `None`.
/// Rows with an empty cell or NaN are left out.
///
/// ```
/// use mexlab::prelude::*;
///
/// let pairs = Queen::wythoff(1)?.pairs(20)?;
/// assert!(plot::scatter(&pairs, "n", "y", None)?.title("Upper").svg()?.contains("Upper"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn scatter<'a>(
    data: &impl Tabular,
    x: &str,
    y: &str,
    group: impl Into<Option<&'a str>>,
) -> Result<Figure> {
    plot(data, x, y, group.into(), Style::Scatter)
}

/// Like [`scatter`], joining the rows in their order. An empty cell or NaN breaks the line.
pub fn line<'a>(
    data: &impl Tabular,
    x: &str,
    y: &str,
    group: impl Into<Option<&'a str>>,
) -> Result<Figure> {
    plot(data, x, y, group.into(), Style::Line)
}

/// Like [`line()`], with each value held until the next row.
pub fn step<'a>(
    data: &impl Tabular,
    x: &str,
    y: &str,
    group: impl Into<Option<&'a str>>,
) -> Result<Figure> {
    plot(data, x, y, group.into(), Style::Step)
}

/// A panel for each value of a column, with shared axes and one legend. `draw` makes one panel from
/// its rows.
///
/// ```
/// use mexlab::prelude::*;
///
/// let mut all = Table::new();
/// for a in 1..=3 {
///     let game = Queen::wythoff(a)?;
///     all.append(game.pairs(200)?.table()?.keyed("rules", &game.to_string())?)?;
/// }
/// let figure = plot::panels_by(&all, "rules", |rows| plot::histogram(rows, "dy", None))?;
/// assert!(figure.svg()?.contains("a = 3"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn panels_by(
    data: &impl Tabular,
    column: &str,
    draw: impl Fn(&Table) -> Result<Figure>,
) -> Result<Figure> {
    draw_panels(&data.table()?, column, &draw)
}

fn draw_panels(
    table: &Table,
    column: &str,
    draw: &dyn Fn(&Table) -> Result<Figure>,
) -> Result<Figure> {
    let parts = table.split_by(column)?;
    if !(1..=MOST_PANELS).contains(&parts.len()) {
        let (name, count) = (excerpt(column), parts.len());
        return Err(invalid!(
            "a figure needs 1 to {MOST_PANELS} panels, but column `{name}` has {count} values"
        ));
    }
    let all = std::sync::Arc::new(table.clone());
    let panel = |(title, mut rows): (_, Table)| {
        rows.all_panels = Some(all.clone());
        Ok::<_, Error>(draw(&rows)?.title(title))
    };
    let figures: Vec<Figure> = parts.into_iter().map(panel).try_collect()?;
    let sharing = Sharing { x: true, y: true, legend: true, is_default: true };
    Ok(Figure { sharing, ..Figure::panels(figures) })
}

pub(super) fn source(data: &dyn Tabular, what: &str) -> Result<String> {
    let origin = data.rows(0..0)?.source;
    Ok(format!(
        "{}: {what}, {} rows",
        if origin.is_empty() { "a table" } else { &origin },
        data.row_count()
    ))
}

pub(super) fn note_left_out<'a>(
    panel: &mut Panel,
    data: &dyn Tabular,
    columns: impl IntoIterator<Item = &'a str>,
) -> Result<()> {
    let columns = Vec::from_iter(columns);
    let (mut start, mut count, mut first) = (0, 0, None);
    for batch in table::batches(data) {
        let (batch, mut rows) = (batch?, BTreeSet::new());
        let is_last = start + batch.row_count() == data.row_count();
        for &column in &columns {
            let mut cells = batch.column(column)?;
            // The last row of a list of pairs has no gaps, which is no news, even from a file.
            cells.pop_if(|cell| is_last && *cell == Cell::Empty && matches!(column, "dx" | "dy"));
            rows.extend(cells.iter().positions(is_missing));
        }
        first = first.or(rows.first().map(|row| start + row + 1));
        count += rows.len();
        start += batch.row_count();
    }
    if let Some(first) = first {
        let remark = format!("rows with no value are left out: {count}, from row {first} on");
        panel.remarks.push(remark);
    }
    Ok(())
}

/// NaN stands for no value. One gap such as R's `NA` makes text of a file's whole column, so text
/// is read too.
pub(super) fn number(cell: Cell) -> Option<f64> {
    match cell {
        Cell::Empty => Some(f64::NAN),
        Cell::Text(text)
            if ["NA", "n/a", "#N/A"].iter().any(|gap| gap.eq_ignore_ascii_case(text)) =>
        {
            Some(f64::NAN)
        }
        Cell::Text(text) => {
            text.parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()))
        }
        other => other.number(),
    }
}

pub(super) fn holds_numbers(table: &Table, name: &str) -> Result<bool> {
    Ok(table.column(name)?.into_iter().all(|cell| number(cell).is_some()))
}

pub(super) fn numbers(table: &Table, name: &str) -> Result<Vec<f64>> {
    let values = table.values(name)?;
    if let Values::Int(cells) = values {
        return Ok(cells.iter().map(|cell| cell.map_or(f64::NAN, |value| value as f64)).collect());
    }
    let read = |row: usize| {
        let cell = values.cell(row);
        number(cell).ok_or_else(|| {
            invalid!(
                "column `{}` holds `{}`, which is no number to plot",
                excerpt(name),
                excerpt(&cell.to_string())
            )
        })
    };
    (0..values.len()).map(read).collect()
}

fn points(batch: &Table, x: &str, y: &str) -> Result<impl Iterator<Item = Point> + use<>> {
    Ok(numbers(batch, x)?.into_iter().zip(numbers(batch, y)?))
}

fn grouped(data: &dyn Tabular, x: &str, y: &str, name: &str) -> Result<Vec<(Label, Vec<Point>)>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    let mut first_rows = Table::new();
    for batch in table::batches(data) {
        let batch = batch?;
        for (row, cell, point) in izip!(0.., batch.column(name)?, points(&batch, x, y)?) {
            let place = *places.entry(cell.to_string()).or_insert(groups.len());
            if place == MOST_GROUPS {
                return Err(invalid!(
                    "column `{}` has over {MOST_GROUPS} values, too many to tell apart",
                    excerpt(name)
                ));
            }
            if place == groups.len() {
                groups.push(Vec::new());
                first_rows.append(batch.rows(row..row + 1)?.select(&[name])?)?;
            }
            groups[place].push(point);
        }
    }
    if groups.is_empty() {
        return Ok(Vec::new());
    }
    Ok(titles_of(&first_rows, name, &first_rows.column(name)?)?.into_iter().zip(groups).collect())
}

fn plot(data: &dyn Tabular, x: &str, y: &str, group: Option<&str>, style: Style) -> Result<Figure> {
    let rows = data.row_count();
    admit("this plot", "a row count of", rows, |rows| 48 * rows)?;
    let groups = match group {
        Some(name) => grouped(data, x, y, name)?,
        None => {
            let mut all = Vec::with_capacity(rows);
            for batch in table::batches(data) {
                all.extend(points(&batch?, x, y)?);
            }
            vec![(Label::default(), all)]
        }
    };
    let (heads, source) = (data.rows(0..0)?, source(data, &format!("{y} against {x}"))?);
    let axes = (Axis::named(heads.head_of(x)?), Axis::named(heads.head_of(y)?));
    let mut panel = Panel { source, x: axes.0, y: axes.1, ..Panel::default() };
    // A line shows a missing row as a break, but a scatter shows nothing.
    let mut all = groups.iter().flat_map(|group| &group.1);
    if style == Style::Scatter && all.any(|point| point.0.is_nan() || point.1.is_nan()) {
        note_left_out(&mut panel, data, [x, y])?;
    }
    for (series, (name, points)) in groups.into_iter().enumerate() {
        if group.is_some() {
            panel.explain(
                if style == Style::Scatter { Sample::Mark(series) } else { Sample::Line(series) },
                name,
            );
        }
        if style == Style::Scatter {
            panel.add(Layer::Marks { at: points.into(), series });
            continue;
        }
        // A point with no neighbour has no line to show it.
        let stretches = points.split(|point| !point.0.is_finite() || !point.1.is_finite());
        panel.add(Layer::Marks {
            at: stretches.filter(|run| run.len() == 1).map(|run| run[0]).collect_vec().into(),
            series,
        });
        let corner = |at: usize| {
            points.get(at + 1).filter(|_| style == Style::Step).map(|next| (next.0, points[at].1))
        };
        let through = (0..points.len())
            .flat_map(|at| [Some(points[at]), corner(at)])
            .flatten()
            .collect_vec()
            .into();
        panel.add(Layer::Line { through, series, thin: false });
    }
    Ok(Figure::of([panel]))
}
