//! How a table looks to a reader. None of it changes the names or cells that CSV and JSON hold.

use super::number::NumberFormat;
use super::{Cell, Table, Values, find_column};
use crate::error::{choose, excerpt, invalid};
use crate::text::length;
use crate::{Label, Result};
use itertools::Itertools;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub(super) struct Look {
    pub caption: Label,
    pub label: String,
    pub transposed: bool,
    /// In points.
    pub width: Option<f64>,
    pub page_breaks: Option<bool>,
    pub is_across_columns: bool,
    /// By the column's name.
    pub styles: BTreeMap<String, Style>,
}

#[derive(Clone, Default)]
pub(super) struct Style {
    pub head: Option<Label>,
    pub group: Option<Label>,
    pub side: Option<Side>,
    pub numbers: Option<NumberFormat>,
    pub is_math: bool,
    /// The column whose LaTeX this one holds. LaTeX prints the formula once.
    pub source_of: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Center,
    Right,
}

impl Table {
    /// Sets the caption for LaTeX and HTML.
    #[must_use]
    pub fn caption(mut self, caption: impl Into<Label>) -> Table {
        self.look.caption = caption.into();
        self
    }

    /// Sets the key for LaTeX's `\ref`.
    #[must_use]
    pub fn label(mut self, key: &str) -> Table {
        self.look.label = key.into();
        self
    }

    /// Makes LaTeX print each column as a row.
    #[must_use]
    pub fn transposed(mut self) -> Table {
        self.look.transposed = true;
        self
    }

    /// Sets the head that is printed over a column. The column keeps its name.
    ///
    /// ```
    /// use mexlab::prelude::*;
    ///
    /// let table = Table::new().with("n", [5])?.with("error", [0.23600000000000002])?;
    /// let table = table.head("error", Label::math(r"x_n - \varphi n")?)?;
    /// let latex = table.number_format("error", ".3f")?.render(Format::Latex)?;
    /// assert!(latex.contains("$n$ & $x_n - \\varphi n$ \\\\\n\\midrule\n5 & 0.236"));
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn head(mut self, column: &str, head: impl Into<Label>) -> Result<Table> {
        self.style(column)?.head = Some(head.into());
        Ok(self)
    }

    /// Puts one more head over several columns, which must stand side by side.
    pub fn group(mut self, columns: &[&str], head: impl Into<Label>) -> Result<Table> {
        let places: Vec<usize> =
            columns.iter().map(|name| find_column(&self.names(), name)).try_collect()?;
        if places.is_empty()
            || places.iter().sorted().tuple_windows().any(|(one, next)| one + 1 != *next)
        {
            let names = excerpt(&columns.join(", "));
            return Err(invalid!(
                "a group needs columns that stand side by side, but `{names}` do not"
            ));
        }
        let head = head.into();
        for column in columns {
            self.style(column)?.group = Some(head.clone());
        }
        Ok(self)
    }

    /// Aligns a column `left`, `center` or `right`. Numbers stand right and text left by default.
    pub fn align(mut self, column: &str, side: &str) -> Result<Table> {
        let sides = [("left", Side::Left), ("center", Side::Center), ("right", Side::Right)];
        self.style(column)?.side = Some(choose("alignment", side, &sides)?);
        Ok(self)
    }

    /// Sets how a column's numbers are printed: `.3f` for three decimals, `.4g` for four
    /// significant digits, `.2e` with a power of ten, `.1%` as a percentage. A comma in front
    /// groups thousands.
    pub fn number_format(mut self, column: &str, format: &str) -> Result<Table> {
        if !self.values(column)?.is_numeric() {
            return Err(invalid!("column `{}` holds no numbers to format", excerpt(column)));
        }
        self.style(column)?.numbers = Some(format.parse()?);
        Ok(self)
    }

    /// Reads each cell of a column as [`Label::math`] does.
    pub fn math(mut self, column: &str) -> Result<Table> {
        for cell in self.column(column)? {
            if let Cell::Text(source) = cell {
                Label::math(source)?;
            }
        }
        self.style(column)?.is_math = true;
        Ok(self)
    }

    /// Keeps a LaTeX table within a width such as `85mm`. Text wraps, and if that is not enough,
    /// the columns go on in further blocks below.
    pub fn width(mut self, length: &str) -> Result<Table> {
        self.look.width = Some(length::parse(length)?);
        Ok(self)
    }

    /// Sets whether a LaTeX table may break across pages. By default it does if it is longer than
    /// one.
    #[must_use]
    pub fn page_breaks(mut self, are_allowed: bool) -> Table {
        self.look.page_breaks = Some(are_allowed);
        self
    }

    /// Makes a LaTeX table float across both columns of a paper.
    #[must_use]
    pub fn across_columns(mut self) -> Table {
        self.look.is_across_columns = true;
        self
    }

    /// Gives the LaTeX that stands for each cell of a column of mexlab's own formulas.
    pub(crate) fn with_formulas(
        mut self,
        column: &str,
        latex: impl Iterator<Item = Option<String>>,
    ) -> Table {
        self.formulas.insert(column.into(), Values::Text(latex.collect()));
        self
    }

    pub(super) fn style(&mut self, column: &str) -> Result<&mut Style> {
        let name = self.columns[find_column(&self.names(), column)?].0.clone();
        Ok(self.look.styles.entry(name).or_default())
    }
}
