//! The figures of `mexlab plot` that show the columns of any table.

use super::{Kind, bad};
use crate::{Failure, numbers};
use mexlab::prelude::*;

#[derive(clap::Args)]
#[command(next_help_heading = "Columns (for scatter, line, step, bars, histogram and map)")]
pub struct Columns {
    /// The column along the horizontal axis, or the one that a histogram counts
    #[arg(long, value_name = "COLUMN")]
    x: Option<String>,
    /// The column along the vertical axis
    #[arg(long, value_name = "COLUMN")]
    y: Option<String>,
    /// The column that colours a map. For a figure of P-positions, the Grundy value to show instead
    #[arg(long, value_name = "COLUMN")]
    value: Option<String>,
    /// Give each value of a map its own colour, even if they are numbers
    #[arg(long)]
    categories: bool,
    /// A series for each value of this column
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// A panel for each value of this column
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// How many bins a histogram has
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    bins: Option<usize>,
}

fn needed<'a>(column: &'a Option<String>, flag: &str) -> Result<&'a str, Failure> {
    column
        .as_deref()
        .ok_or_else(|| bad(&format!("this figure needs {flag} with the name of a column")))
}

impl Columns {
    /// Refuses an option that this kind of figure does not take.
    pub fn check(&self, kind: Kind) -> Result<(), Failure> {
        let (is_map, is_histogram, any) =
            (kind == Kind::Map, kind == Kind::Histogram, kind.is_of_columns());
        let options = [
            ("--x", self.x.is_some(), any),
            ("--y", self.y.is_some(), any && !is_histogram),
            ("--value", self.value.is_some(), is_map || kind.shows_positions()),
            ("--categories", self.categories, is_map),
            ("--group", self.group.is_some(), any && !is_map && !is_histogram),
            ("--by", self.by.is_some(), any),
            ("--bins", self.bins.is_some(), is_histogram),
        ];
        match options.iter().find(|(_, is_given, is_taken)| *is_given && !is_taken) {
            Some((flag, ..)) => Err(bad(&format!("this figure takes no {flag}"))),
            None => Ok(()),
        }
    }

    /// For a figure of P-positions.
    pub fn grundy_value(&self) -> Result<usize, Failure> {
        let read = |text: &str| numbers::count(text).map_err(|it| bad(&format!("--value: {it}")));
        self.value.as_deref().map_or(Ok(0), read)
    }

    /// The columns that the figure uses.
    pub fn names(&self) -> Vec<&str> {
        let options = [&self.x, &self.y, &self.value, &self.group, &self.by];
        options.into_iter().filter_map(Option::as_deref).collect()
    }

    pub fn draw(&self, kind: Kind, table: &Table) -> Result<Figure, Failure> {
        let (x, group) = (needed(&self.x, "--x")?, self.group.as_deref());
        let y = if kind == Kind::Histogram { "" } else { needed(&self.y, "--y")? };
        let value = if kind == Kind::Map { needed(&self.value, "--value")? } else { "" };
        let draw = |rows: &Table| match kind {
            Kind::Histogram => plot::histogram(rows, x, self.bins),
            Kind::Map if self.categories => plot::category_map(rows, x, y, value),
            Kind::Map => plot::map(rows, x, y, value),
            Kind::Bars => plot::bars(rows, x, y, group),
            Kind::Line => plot::line(rows, x, y, group),
            Kind::Step => plot::step(rows, x, y, group),
            _ => plot::scatter(rows, x, y, group),
        };
        Ok(match &self.by {
            Some(column) => plot::panels_by(table, column, draw)?,
            None => draw(table)?,
        })
    }
}
