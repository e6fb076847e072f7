//! Between tables and polars data frames.

use super::tabular::clamped;
use super::{Cell, Scalar, Table, Tabular, Values};
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use polars::prelude::{AnyValue, Column, DataFrame, DataType, IntoColumn, PolarsError, Series};
use std::ops::Range;

/// Big integers as small ones, if they all fit.
fn narrowed(values: Values) -> Values {
    let Values::Big(cells) = &values else { return values };
    let small =
        |cell: &Option<BigInt>| cell.as_ref().map_or(Some(None), |big| big.to_i64().map(Some));
    cells.iter().map(small).collect::<Option<_>>().map_or(values, Values::Int)
}

impl From<PolarsError> for Error {
    fn from(error: PolarsError) -> Error {
        Error::Library(format!("polars: {}", crate::text::escape::one_line(&error.to_string())))
    }
}

pub(super) fn to_frame(table: Table) -> Result<DataFrame> {
    let height = super::Tabular::row_count(&table);
    let column = |(name, values): (String, Values)| match narrowed(values) {
        Values::Int(cells) => Column::new(name.into(), cells),
        Values::Float(cells) => Column::new(name.into(), cells),
        Values::Bool(cells) => Column::new(name.into(), cells),
        Values::Text(cells) => Column::new(name.into(), cells),
        Values::Big(cells) => Column::new(
            name.into(),
            Vec::from_iter(cells.into_iter().map(|cell| Some(cell?.to_string()))),
        ),
    };
    Ok(DataFrame::new(height, table.columns.into_iter().map(column).collect())?)
}

fn values_of(column: &Column) -> Result<Values> {
    let texts = || {
        let text = |value: AnyValue| (!value.is_null()).then(|| value.str_value().into_owned());
        (0..column.len())
            .map(|row| Ok(text(column.get(row)?)))
            .collect::<Result<Vec<Option<String>>>>()
    };
    Ok(match column.dtype() {
        DataType::Boolean => Scalar::gather(column.bool()?.iter()),
        DataType::String => Scalar::gather(column.str()?.iter()),
        // Widening 0.1 directly would give 0.10000000149011612.
        DataType::Float32 => {
            Scalar::gather(column.f32()?.iter().map(|short| short?.to_string().parse::<f64>().ok()))
        }
        kind if kind.is_float() => Scalar::gather(column.cast(&DataType::Float64)?.f64()?.iter()),
        kind if kind.is_integer() => match column.strict_cast(&DataType::Int64) {
            Ok(narrow) => Scalar::gather(narrow.i64()?.iter()),
            Err(_) => {
                Scalar::gather(texts()?.into_iter().map(|digits| digits?.parse::<BigInt>().ok()))
            }
        },
        kind if kind.is_nested() => Scalar::gather(as_json(column.as_materialized_series())?),
        _ => Scalar::gather(texts()?),
    })
}

/// Each cell written as JSON. polars' own text for a list stops after a few items.
fn as_json(series: &Series) -> Result<Vec<Option<String>>> {
    let or_null = |cell: &Option<String>| cell.clone().unwrap_or_else(|| "null".into());
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    if let Some(inner) = series.dtype().inner_dtype() {
        let lists = series.cast(&DataType::List(inner.clone().into()))?;
        let lists = lists.list()?;
        let written =
            |items: Series| Ok(format!("[{}]", as_json(&items)?.iter().map(or_null).join(", ")));
        return (0..lists.len())
            .map(|row| lists.get_as_series(row).map(written).transpose())
            .collect();
    }
    if let Some(records) = series.try_struct() {
        let fields = records.fields_as_series();
        let cells: Vec<Vec<Option<String>>> = fields.iter().map(as_json).try_collect()?;
        let written = |row: usize| {
            let entry = |(field, cells): (&Series, &Vec<_>)| {
                format!("{}: {}", quoted(field.name()), or_null(&cells[row]))
            };
            format!("{{{}}}", fields.iter().zip(&cells).map(entry).join(", "))
        };
        let is_present = series.is_not_null();
        return Ok((0..series.len())
            .map(|row| (is_present.get(row) == Some(true)).then(|| written(row)))
            .collect());
    }
    if series.dtype().is_nested() {
        return Err(crate::error::invalid!(
            "a column of type {} cannot be written",
            series.dtype()
        ));
    }
    let values = values_of(&series.clone().into_column())?;
    let written = |row: usize| match values.cell(row) {
        Cell::Empty => None,
        Cell::Text(text) => Some(quoted(text)),
        number => Some(number.to_string()),
    };
    Ok((0..values.len()).map(written).collect())
}

impl Tabular for DataFrame {
    fn row_count(&self) -> usize {
        self.height()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.height());
        let mut table = Table::new();
        for column in self.slice(rows.start as i64, rows.len()).columns() {
            table = table.with_values(column.name(), values_of(column)?)?;
        }
        Ok(table)
    }
}

impl Tabular for Column {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows = clamped(rows, self.len());
        Table::new()
            .with_values(self.name(), values_of(&self.slice(rows.start as i64, rows.len()))?)
    }
}

impl Tabular for Series {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        self.clone().into_column().rows(rows)
    }
}
