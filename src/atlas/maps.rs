//! The map of a family: a cell for each rule set, coloured by its kind.

use super::Atlas;
use super::family::as_number;
use super::finding::{Certainty, Kind};
use super::joined::Part;
use crate::Result;
use crate::error::invalid;
use crate::figure::{Figure, plot};
use crate::table::Table;
use itertools::Itertools;
use plotters::style::RGBColor;
use std::cmp::Reverse;

/// The most values along an axis, named rows, and panels. Past those, the rule sets are laid out
/// like text.
const MOST_ACROSS: usize = 512;
const MOST_NAMED_ROWS: usize = 12;
const MOST_PANELS: usize = 26;
/// A map that is so many times as wide as it is high is a strip. Its rows get a height of their
/// own, in points.
const STRIP_RATIO: usize = 5;
const STRIP_ROW_HEIGHT: f64 = 12.0;
const LEAST_STRIP_HEIGHT: f64 = 60.0;
const STRIP_WIDTH: &str = "170mm";

/// The colours are the same in every map. They are Okabe and Ito's, with greys for what is not
/// known.
pub(super) fn color(kind: Kind, verdict: Certainty) -> RGBColor {
    let RGBColor(red, green, blue) = match kind {
        Kind::Known | Kind::Win => RGBColor(0, 114, 178),
        Kind::Formula => RGBColor(0, 158, 115),
        Kind::Automaton | Kind::Loss => RGBColor(230, 159, 0),
        Kind::Periodic => RGBColor(204, 121, 167),
        Kind::Finite => RGBColor(86, 180, 233),
        Kind::Beams => RGBColor(213, 94, 0),
        Kind::Bounded | Kind::Draw => RGBColor(240, 228, 66),
        Kind::NothingFound => RGBColor(190, 190, 190),
        Kind::OutOfTime => RGBColor(125, 125, 125),
        Kind::Refused => RGBColor(70, 70, 70),
        Kind::Crashed => RGBColor(0, 0, 0),
    };
    let shade =
        |level: u8| if verdict == Certainty::Checked { level.midpoint(u8::MAX) } else { level };
    RGBColor(shade(red), shade(green), shade(blue))
}

/// A name, and a value for each rule set.
#[derive(Clone)]
struct Coordinate {
    name: String,
    values: Vec<String>,
}

impl Coordinate {
    fn count(&self) -> usize {
        self.values.iter().unique().count()
    }

    fn joined(coordinates: &[Coordinate], rows: usize) -> Coordinate {
        let values = (0..rows).map(|row| coordinates.iter().map(|one| &one.values[row]).join(", "));
        Coordinate {
            name: coordinates.iter().map(|one| &one.name).join(", "),
            values: values.collect(),
        }
    }

    fn add_to(&self, table: Table, column: &str) -> Result<Table> {
        let numbers: Option<Vec<i64>> = self.values.iter().map(|value| as_number(value)).collect();
        let table = match numbers {
            Some(numbers) => table.with(column, numbers)?,
            None => table.with(column, self.values.iter().map(String::as_str))?,
        };
        table.head(column, &self.name[..])
    }
}

struct Layout {
    across: Coordinate,
    up: Coordinate,
    panels: Option<Coordinate>,
}

impl Layout {
    /// The two parameters with most values are the axes, in their order. The others name rows or
    /// panels.
    fn by_parameters(mut parameters: Vec<Coordinate>, rows: usize) -> Option<Layout> {
        let mut ranked =
            (0..parameters.len()).sorted_by_key(|&place| Reverse(parameters[place].count()));
        let (widest, second) = (ranked.next()?, ranked.next());
        if parameters[widest].count() > MOST_ACROSS {
            return None;
        }
        let mut others = parameters.clone();
        let across = others.remove(widest);
        let up = Coordinate::joined(&others, rows);
        let is_strip = |second: usize| across.count() >= STRIP_RATIO * parameters[second].count();
        let Some(second) =
            second.filter(|&second| !is_strip(second) || up.count() > MOST_NAMED_ROWS)
        else {
            return Some(Layout { across, up, panels: None });
        };
        let up = parameters.remove(widest.max(second));
        let across = parameters.remove(widest.min(second));
        let panels = (!parameters.is_empty()).then(|| Coordinate::joined(&parameters, rows));
        panels.as_ref().is_none_or(|panels| panels.count() <= MOST_PANELS).then_some(Layout {
            across,
            up,
            panels,
        })
    }

    /// The rule sets in lines of equal length, from the bottom up.
    fn in_order(indices: &[u64], count: u64) -> Layout {
        let width = (2 * count.isqrt()).next_multiple_of(10);
        let coordinate = |name: &str, of: &dyn Fn(u64) -> u64| Coordinate {
            name: name.into(),
            values: indices.iter().map(|&index| of(index).to_string()).collect(),
        };
        Layout {
            across: coordinate("place in the line", &|index| index % width + 1),
            up: coordinate(&format!("line of {width} rule sets"), &|index| index / width + 1),
            panels: None,
        }
    }
}

impl Atlas {
    /// The map of the one family. A paler cell is checked and not proved.
    pub fn map(&self) -> Result<Figure> {
        match &self.parts[..] {
            [part] => self.map_of(part),
            parts => Err(invalid!("this atlas has {} families; `maps` draws each", parts.len())),
        }
    }

    /// The map of each family.
    pub fn maps(&self) -> Result<Vec<Figure>> {
        self.parts.iter().map(|part| self.map_of(part)).collect()
    }

    pub(super) fn map_of(&self, part: &Part) -> Result<Figure> {
        let entries = &self.entries[part.rows.clone()];
        if entries.is_empty() {
            return Err(invalid!("no rule set is done yet, so there is no map"));
        }
        let layout =
            Layout::by_parameters(self.coordinates(part)?, entries.len()).unwrap_or_else(|| {
                Layout::in_order(
                    &entries.iter().map(|entry| entry.index).collect_vec(),
                    part.header.count,
                )
            });
        let names = entries.iter().map(|entry| match entry.verdict {
            Certainty::Checked => format!("{}, checked", entry.kind),
            Certainty::Proved | Certainty::Unknown => entry.kind.to_string(),
        });
        let table = Table::new().with("kind", names)?.source(&part.header.title);
        let table = layout.up.add_to(layout.across.add_to(table, "x")?, "y")?;
        // A page finds the cell of a row by its number.
        let table = table.with("row", part.rows.clone().map(|row| row as i64))?;
        let draw = |rows: &Table| plot::keyed_map(rows, ["x", "y", "kind"], "row");

        // Categories take their colours in the order in which the panels first show them.
        let mut shown = (0..entries.len()).collect_vec();
        let figure = match &layout.panels {
            Some(panels) => {
                let order = panels.values.iter().unique().collect_vec();
                shown.sort_by_key(|&row| {
                    order.iter().position(|&value| *value == panels.values[row])
                });
                let titles = panels.values.iter().map(|value| format!("{} = {value}", panels.name));
                plot::panels_by(&table.with("panel", titles)?, "panel", draw)?
            }
            None if layout.up.name.is_empty() => {
                draw(&table)?.y_ticks([0; 0]).stretched(STRIP_ROW_HEIGHT)
            }
            None if layout.across.count() >= STRIP_RATIO * layout.up.count() => {
                let height = STRIP_ROW_HEIGHT * layout.up.count() as f64;
                draw(&table)?.stretched(height.max(LEAST_STRIP_HEIGHT)).width(STRIP_WIDTH)?
            }
            None => draw(&table)?,
        };
        let colors = shown.into_iter().map(|row| color(entries[row].kind, entries[row].verdict));
        Ok(figure.colors(&colors.unique_by(|color| (color.0, color.1, color.2)).collect_vec()))
    }

    /// The parameters that have more than one value.
    fn coordinates(&self, part: &Part) -> Result<Vec<Coordinate>> {
        let empty =
            |(name, _): &(String, bool)| Coordinate { name: name.clone(), values: Vec::new() };
        let mut coordinates = part.header.parameters.iter().map(empty).collect_vec();
        for row in self.read(part.rows.clone()) {
            for (coordinate, value) in coordinates.iter_mut().zip(row?.values) {
                coordinate.values.push(if value.is_empty() { "(none)".into() } else { value });
            }
        }
        coordinates.retain(|coordinate| coordinate.count() > 1);
        Ok(coordinates)
    }
}
