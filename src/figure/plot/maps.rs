//! A value for each pair of two columns, as square cells.

use super::categories::{self, Cells};
use super::columns::{holds_numbers, note_left_out, numbers, source};
use crate::Result;
use crate::budget::admit;
use crate::error::{excerpt, invalid};
use crate::figure::Figure;
use crate::figure::color_bar::ColorBar;
use crate::figure::panel::{Heat, Layer, Panel, Shape};
use crate::figure::theme::{Ink, Scale};
use crate::table::{Table, Tabular};
use itertools::Itertools;
use std::sync::Arc;

/// How each row of a table shows in its cell.
struct Painted {
    inks: Vec<Ink>,
    texts: Vec<String>,
    bars: Vec<ColorBar>,
}

/// Column `value` over the columns `x` and `y`. Numbers get a colour scale, or are written out
/// where they fit; text gets a colour for each category. A pair with no row stays white.
///
/// ```
/// use mexlab::prelude::*;
///
/// let kinds = Table::new().with("p", [1, 1, 2])?.with("q", [2, 3, 3])?;
/// let kinds = kinds.with("kind", ["floor", "mex", "floor"])?;
/// assert!(plot::map(&kinds, "p", "q", "kind")?.svg()?.contains("mex"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn map(data: &impl Tabular, x: &str, y: &str, value: &str) -> Result<Figure> {
    let table = data.table()?;
    let paint = if holds_numbers(&table, value)? { shade } else { color };
    draw(&table, [x, y, value], &paint)
}

/// Like [`map`], with a colour for each value even if the values are numbers.
pub fn category_map(data: &impl Tabular, x: &str, y: &str, value: &str) -> Result<Figure> {
    draw(&data.table()?, [x, y, value], &color)
}

/// Like [`category_map`], where [`Figure::cell_areas`] names each cell by the column `key`.
pub(crate) fn keyed_map(table: &Table, columns: [&str; 3], key: &str) -> Result<Figure> {
    let keys = table.column(key)?.iter().map(ToString::to_string).collect_vec();
    let paint = |table: &Table, column: &str, panel: &mut Panel| {
        Ok(Painted { texts: keys.clone(), ..color(table, column, panel)? })
    };
    draw(table, columns, &paint)
}

fn shade(table: &Table, column: &str, _: &mut Panel) -> Result<Painted> {
    let values = numbers(table, column)?;
    let finite = || values.iter().copied().filter(|value| value.is_finite());
    let range = finite().minmax().into_option().unwrap_or((0.0, 1.0));
    let bar = ColorBar::new(
        Scale::Values,
        table.head_of(column)?,
        range,
        finite().all(|value| value.fract() == 0.0),
    );
    let texts = table.shown_values(column, &table.column(column)?)?;
    Ok(Painted {
        inks: values.iter().map(|&value| bar.ink(value)).collect(),
        texts: texts.iter().map(|text| text.plain()).collect(),
        bars: vec![bar],
    })
}

fn color(table: &Table, column: &str, panel: &mut Panel) -> Result<Painted> {
    let inks = categories::fills(table, column, panel)?
        .1
        .into_iter()
        .map(|place| place.map_or(Ink::White, Ink::Fill));
    Ok(Painted { inks: inks.collect(), texts: Vec::new(), bars: Vec::new() })
}

type Paint<'a> = &'a dyn Fn(&Table, &str, &mut Panel) -> Result<Painted>;

fn draw(table: &Table, [x, y, value]: [&str; 3], paint: Paint) -> Result<Figure> {
    let (across, up, cells) = (Cells::new(table, x)?, Cells::new(table, y)?, table.column(value)?);
    let (width, height) = (across.count, up.count);
    admit("this map", "a cell count of", width * height, |cells| 16 * cells)?;
    let mut rows: Vec<Option<usize>> = vec![None; width * height];
    for (row, cell) in cells.iter().enumerate() {
        let (Some(at_x), Some(at_y), false) =
            (across.of_row[row], up.of_row[row], categories::is_missing(cell))
        else {
            continue;
        };
        if let Some(other) =
            rows[at_y * width + at_x].replace(row).filter(|&other| cells[other] != *cell)
        {
            let (x, y, value) = (excerpt(x), excerpt(y), excerpt(value));
            return Err(invalid!(
                "rows {} and {} have the same {x} and {y}, but differ in {value}",
                other + 1,
                row + 1
            ));
        }
    }
    let source = source(table, &format!("{value} over {x} and {y}"))?;
    let mut panel =
        Panel { x: across.axis, y: up.axis, shape: Shape::SquareCells, source, ..Panel::default() };
    let Painted { inks, texts, bars } = paint(table, value, &mut panel)?;
    // A text takes the place of a colour bar, and never shows beside a legend.
    let shown = texts.iter().filter(|_| !bars.is_empty());
    let widest_text = shown.max_by_key(|text| text.chars().count()).cloned().unwrap_or_default();
    let (rows, origin) = (Arc::new(rows), (across.first, up.first));
    let for_text = rows.clone();
    let ink =
        Arc::new(move |x: usize, y: usize| rows[y * width + x].map_or(Ink::White, |row| inks[row]));
    let text = Arc::new(move |x: usize, y: usize| {
        for_text[y * width + x].and_then(|row| texts.get(row)).cloned().unwrap_or_default()
    });
    if !bars.is_empty() {
        panel.title = table.head_of(value)?;
    }
    panel.add(Layer::Heat(Heat { origin, width, height, ink, text, widest_text, bars }));
    panel.add(Layer::CellBorders(Ink::White));
    note_left_out(&mut panel, table, [x, y, value])?;
    Ok(Figure::of([panel]))
}
