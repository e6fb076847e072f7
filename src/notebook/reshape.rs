//! Short forms of the daily work with frames, where polars' own call is long or a trap.

use crate::Result;
use crate::error::invalid;
use crate::table::{Scalar, Table, Tabular};
use polars::prelude::*;

/// The quotient of two columns, as a float. In polars, `col("y") / col("x")` rounds down if both
/// hold whole numbers.
pub fn ratio(top: &str, bottom: &str) -> Expr {
    col(top).cast(DataType::Float64) / col(bottom).cast(DataType::Float64)
}

/// One frame of the results for all values of a parameter, which becomes its first column.
///
/// ```
/// use mexlab::notebook::{Reshape, frames_by};
/// use mexlab::prelude::*;
///
/// let all = frames_by("a", 1..=2, |a| Queen::wythoff(a)?.pairs(3))?;
/// let wide = all.pivot_by("n", "a", "y")?;
/// assert_eq!(wide.render(Format::Csv)?, "n,a=1,a=2\n0,0,0\n1,2,3\n2,5,6\n");
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn frames_by<V: Scalar + Clone, T: Tabular>(
    parameter: &str,
    values: impl IntoIterator<Item = V>,
    result: impl Fn(V) -> Result<T>,
) -> Result<DataFrame> {
    let mut parts = Vec::new();
    for value in values {
        let table = result(value.clone())?.table()?;
        let column = Table::new().with(parameter, vec![value; table.row_count()])?;
        parts.push([column, table]);
    }
    stacked(parts)
}

fn stacked(parts: Vec<[Table; 2]>) -> Result<DataFrame> {
    let mut frames = parts.iter().map(|[left, right]| -> Result<DataFrame> {
        Ok(left.frame()?.hstack(right.frame()?.columns())?)
    });
    let first = frames.next().ok_or_else(|| invalid!("the parameter has no value"))?;
    frames.try_fold(first?, |all, next| Ok(all.vstack(&next?)?))
}

/// Adds short forms to a data frame. None uses the frame up.
pub trait Reshape {
    /// The frame with a new column, as in `df.with("y/x", ratio("y", "x"))`.
    fn with(&self, name: &str, value: Expr) -> PolarsResult<DataFrame>;

    /// The rows of both frames that agree in the column `key`, in the order of this frame. A column
    /// of the other whose name is taken ends in `_right`.
    fn join_on(&self, other: &DataFrame, key: &str) -> PolarsResult<DataFrame>;

    /// A row for each value of the column `rows`, and a column such as `a=2` for each value of the
    /// column `columns`. The cells come from `values`. Two rows for one cell are an error.
    fn pivot_by(&self, rows: &str, columns: &str, values: &str) -> Result<DataFrame>;
}

impl Reshape for DataFrame {
    fn with(&self, name: &str, value: Expr) -> PolarsResult<DataFrame> {
        self.clone().lazy().with_column(value.alias(name)).collect()
    }

    fn join_on(&self, other: &DataFrame, key: &str) -> PolarsResult<DataFrame> {
        joined(self, other, key, JoinType::Inner)
    }

    fn pivot_by(&self, rows: &str, columns: &str, values: &str) -> Result<DataFrame> {
        let mut wide = self.column(rows)?.unique_stable()?.into_frame();
        for part in self.partition_by_stable([columns], true)? {
            let name = format!("{columns}={}", part.column(columns)?.get(0)?.str_value());
            let keys = part.column(rows)?.clone();
            if keys.n_unique()? < keys.len() {
                return Err(invalid!("two rows with {name} have the same {rows}"));
            }
            let cells = part.column(values)?.clone().with_name(name.into());
            let part = DataFrame::new(keys.len(), vec![keys, cells])?;
            wide = joined(&wide, &part, rows, JoinType::Left)?;
        }
        Ok(wide)
    }
}

fn joined(
    left: &DataFrame,
    right: &DataFrame,
    key: &str,
    kind: JoinType,
) -> PolarsResult<DataFrame> {
    let how = JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(kind) };
    left.clone().lazy().join(right.clone().lazy(), [col(key)], [col(key)], how).collect()
}
