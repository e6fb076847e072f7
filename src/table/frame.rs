//! Between tables and polars data frames.

use super::tabular::tabular;
use super::{Scalar, Table, Values};
use crate::{Error, Result};
use num_bigint::BigInt;
use polars::prelude::{AnyValue, Column, DataFrame, DataType, IntoColumn, PolarsError, Series};

impl From<PolarsError> for Error {
    fn from(error: PolarsError) -> Error {
        Error::Library(format!("polars: {}", crate::escape::one_line(&error.to_string())))
    }
}

pub(super) fn to_frame(table: Table) -> Result<DataFrame> {
    let height = super::Tabular::row_count(&table);
    let column = |(name, values): (String, Values)| match values.narrowed() {
        Values::Int(cells) => Column::new(name.into(), cells),
        Values::Float(cells) => Column::new(name.into(), cells),
        Values::Bool(cells) => Column::new(name.into(), cells),
        Values::Text(cells) => Column::new(name.into(), cells),
        Values::Big(cells) => {
            Column::new(name.into(), Vec::from_iter(cells.into_iter().map(|cell| Some(cell?.to_string()))))
        }
    };
    Ok(DataFrame::new(height, table.columns.into_iter().map(column).collect())?)
}

fn values_of(column: &Column) -> Result<Values> {
    let texts = || {
        let text = |value: AnyValue| (!value.is_null()).then(|| value.str_value().into_owned());
        (0..column.len()).map(|row| Ok(text(column.get(row)?))).collect::<Result<Vec<Option<String>>>>()
    };
    Ok(match column.dtype() {
        DataType::Boolean => Scalar::gather(column.bool()?.iter()),
        DataType::String => Scalar::gather(column.str()?.iter()),
        kind if kind.is_float() => Scalar::gather(column.cast(&DataType::Float64)?.f64()?.iter()),
        kind if kind.is_integer() => match column.strict_cast(&DataType::Int64) {
            Ok(narrow) => Scalar::gather(narrow.i64()?.iter()),
            Err(_) => Scalar::gather(texts()?.into_iter().map(|digits| digits?.parse::<BigInt>().ok())),
        },
        _ => Scalar::gather(texts()?),
    })
}

tabular!([] DataFrame, |frame| frame.height(), |rows| {
    let part = frame.slice(rows.start as i64, rows.len());
    part.columns().iter().try_fold(Table::new(), |table, column| table.with_values(column.name(), values_of(column)?))
});

tabular!([] Column, |column| column.len(), |rows| {
    Table::new().with_values(column.name(), values_of(&column.slice(rows.start as i64, rows.len()))?)
});

tabular!([] Series, |series| series.len(), |rows| series.clone().into_column().rows(rows));
