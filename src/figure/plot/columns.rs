//! Plots of any columns of a table or data frame.

use crate::Result;
use crate::budget::admit;
use crate::error::{excerpt, invalid};
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::panel::{Layer, Panel, Point, Sample};
use crate::table::{Cell, Table, Tabular, Values};
use itertools::Itertools;
use std::collections::HashMap;

const MOST_GROUPS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Scatter,
    Line,
    Step,
}

/// Column `y` against column `x`, with a series for each value of `group`, which may be `None`.
/// Rows with an empty cell or NaN are left out.
pub fn scatter<'a>(
    data: &impl Tabular,
    x: &str,
    y: &str,
    group: impl Into<Option<&'a str>>,
) -> Result<Figure> {
    plot(data, x, y, group.into(), Style::Scatter)
}

/// Like [`scatter`], joining the rows in their order. An empty cell or NaN breaks the line.
pub fn line<'a>(data: &impl Tabular, x: &str, y: &str, group: impl Into<Option<&'a str>>) -> Result<Figure> {
    plot(data, x, y, group.into(), Style::Line)
}

/// Like [`line()`], with each value held until the next row.
pub fn step<'a>(data: &impl Tabular, x: &str, y: &str, group: impl Into<Option<&'a str>>) -> Result<Figure> {
    plot(data, x, y, group.into(), Style::Step)
}

fn numbers(table: &Table, name: &str) -> Result<Vec<f64>> {
    let values = table.values(name)?;
    if let Values::Int(cells) = values {
        return Ok(cells.iter().map(|cell| cell.map_or(f64::NAN, |value| value as f64)).collect());
    }
    let number = |row: usize| match values.cell(row) {
        Cell::Empty => Ok(f64::NAN),
        cell => cell.number().ok_or_else(|| {
            invalid!(
                "column `{}` holds `{}`, which is no number to plot",
                excerpt(name),
                excerpt(&cell.to_string())
            )
        }),
    };
    (0..values.len()).map(number).collect()
}

fn points(batch: &Table, x: &str, y: &str) -> Result<impl Iterator<Item = Point> + use<>> {
    Ok(numbers(batch, x)?.into_iter().zip(numbers(batch, y)?))
}

fn grouped(data: &impl Tabular, x: &str, y: &str, name: &str) -> Result<Vec<(String, Vec<Point>)>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for batch in data.batches() {
        let batch = batch?;
        for (cell, point) in batch.column(name)?.into_iter().zip(points(&batch, x, y)?) {
            let place = *places.entry(cell.to_string()).or_insert_with_key(|key| {
                let label = if let Cell::Text(_) = cell { key.clone() } else { format!("{name} = {key}") };
                groups.push((if cell == Cell::Empty { format!("no {name}") } else { label }, Vec::new()));
                groups.len() - 1
            });
            if place == MOST_GROUPS {
                return Err(invalid!(
                    "column `{}` has over {MOST_GROUPS} values, too many to tell apart",
                    excerpt(name)
                ));
            }
            groups[place].1.push(point);
        }
    }
    Ok(groups)
}

fn plot(data: &impl Tabular, x: &str, y: &str, group: Option<&str>, style: Style) -> Result<Figure> {
    let rows = data.row_count();
    admit("this plot", "a row count of", rows, |rows| 48 * rows)?;
    let groups = match group {
        Some(name) => grouped(data, x, y, name)?,
        None => {
            let mut all = Vec::with_capacity(rows);
            for batch in data.batches() {
                all.extend(points(&batch?, x, y)?);
            }
            vec![(String::new(), all)]
        }
    };
    let origin = data.rows(0..0)?.source;
    let source =
        format!("{}: {y} against {x}, {rows} rows", if origin.is_empty() { "a table" } else { &origin });
    let mut panel = Panel { source, x: Axis::named(x), y: Axis::named(y), ..Panel::default() };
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
        let through =
            (0..points.len()).flat_map(|at| [Some(points[at]), corner(at)]).flatten().collect_vec().into();
        panel.add(Layer::Line { through, series, thin: false });
    }
    Ok(Figure::of([panel]))
}
