//! The additive periods of the rows of a Grundy table.

mod wythoff;

use super::Verdict;
use super::fit::periodic::eventual_period;
use crate::Result;
use crate::error::invalid;
use crate::queen::{Queen, QueenGame, Rules};

/// A strip has at most so many cells, counting at least `FEWEST_ROWS` rows.
const MOST_CELLS: usize = 1 << 24;
const FEWEST_ROWS: usize = 16;
/// A period counts only on a strip that is so many times as long as the largest number in the
/// rules. The first strip is four times that, if it can be.
const COLUMNS_PER_PARAMETER: usize = 4;

/// G(y + period) = G(y) + saltus from y = preperiod on, with the least period and pre-period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first y from which the row is periodic.
    pub preperiod: usize,
    /// The length of a period.
    pub period: usize,
    /// How much the values rise in one period.
    pub saltus: i64,
}

/// What is known of one Grundy row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowPeriod {
    /// The row's x.
    pub row: usize,
    /// Its period, unless none showed within the columns computed.
    pub period: Option<Period>,
    /// Proved or checked; unknown if no period showed.
    pub verdict: Verdict,
}

/// The periods of the first rows of a Grundy table. It is a slice, indexed by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periods {
    pub(crate) rules: String,
    rows: Vec<RowPeriod>,
}

impl std::ops::Deref for Periods {
    type Target = [RowPeriod];

    fn deref(&self) -> &[RowPeriod] {
        &self.rows
    }
}

/// The periods of rows 0, …, `rows` − 1. For `wythoff` they are proved. For other rules they are
/// checked, on a strip that is lengthened until each row shows one or it has 16 million cells.
///
/// ```
/// use mexlab::prelude::*;
///
/// let periods = conjecture::periods(&Queen::wythoff(1)?, 6)?;
/// assert_eq!(periods[5].period.unwrap().period, 24);
/// assert!(periods[5].verdict.is_proved());
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn periods(game: &Queen, rows: usize) -> Result<Periods> {
    if rows == 0 {
        return Err(invalid!("periods need at least 1 row"));
    }
    if matches!(game.wythoff_width(), Ok(1)) {
        let (periods, verdict) = wythoff::prove(rows)?;
        let row = |(row, period)| RowPeriod { row, period: Some(period), verdict: verdict.clone() };
        return Ok(Periods {
            rules: game.to_string(),
            rows: periods.into_iter().enumerate().map(row).collect(),
        });
    }
    let longest = MOST_CELLS / rows.max(FEWEST_ROWS);
    let for_rules = (game.horizon() as usize).saturating_mul(4 * COLUMNS_PER_PARAMETER);
    let mut columns = rows.saturating_mul(16).max(1 << 14).max(for_rules.min(longest));
    loop {
        let found = periods_below(game, rows, columns)?;
        // A period that began late in the strip may yet be an accident.
        let is_settled = |row: &RowPeriod| {
            row.period.is_some_and(|found| 8 * (found.preperiod + found.period) <= columns)
        };
        if found.rows.iter().all(is_settled) || 4 * columns > longest {
            return Ok(found);
        }
        columns *= 4;
    }
}

/// The periods that show with y below `columns`, for any game. They are checked, not proved.
pub fn periods_below(game: &impl QueenGame, rows: usize, columns: usize) -> Result<Periods> {
    periods_in_strip(game.rules(), rows, columns)
}

fn periods_in_strip(game: Rules, rows: usize, columns: usize) -> Result<Periods> {
    let grid = game.grundy((rows, columns))?;
    let last = columns as i64 - 1;
    let largest = match game {
        Rules::Text(queen) => queen.horizon(),
        Rules::Closure(_) => 0,
    };
    let row = |row: usize| {
        if columns / COLUMNS_PER_PARAMETER < largest as usize {
            let reason =
                format!("{columns} columns are too few for rules with the number {largest}");
            return Ok(RowPeriod { row, period: None, verdict: Verdict::Unknown { reason } });
        }
        let period = eventual_period(grid.row(row)?.values()?);
        let verdict = match period {
            Some(_) => Verdict::checked(columns as u64, last),
            None => Verdict::Unknown { reason: format!("no period found up to {last}") },
        };
        Ok(RowPeriod { row, period, verdict })
    };
    Ok(Periods { rules: game.to_string(), rows: (0..rows).map(row).collect::<Result<_>>()? })
}
