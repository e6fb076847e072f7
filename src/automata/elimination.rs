//! Shows that ranges contradict each other, by Fourier and Motzkin's elimination.
//!
//! Each row that it derives is a sum of positive multiples of others, so a contradiction is real.
//! It may miss one, and it leaves out a row whose numbers grow too large.

use super::{Range, Var};
use itertools::{Itertools, iproduct};
use num_integer::Integer;
use num_traits::ToPrimitive;

/// The search for a contradiction ends when it has so many rows.
const MOST_ROWS: usize = 256;

/// That a sum is 0 or more: the factor of each variable, and then the constant.
type Row = Vec<i64>;

/// Whether it is shown that no numbers from 0 on lie in all these ranges.
pub(super) fn contradict(ranges: &[&Range]) -> bool {
    let variables = ranges.iter().flat_map(|range| range.variables()).unique().collect_vec();
    let mut rows = ranges.iter().flat_map(|range| rows_of(range, &variables)).collect_vec();
    for place in 0..variables.len() {
        let mut is_natural = vec![0; variables.len() + 1];
        is_natural[place] = 1;
        rows.push(is_natural);
    }
    for place in 0..variables.len() {
        if rows.len() > MOST_ROWS {
            return false;
        }
        let rising = rows.extract_if(.., |row| row[place] > 0).collect_vec();
        let falling = rows.extract_if(.., |row| row[place] < 0).collect_vec();
        rows.extend(iproduct!(&rising, &falling).filter_map(|(up, down)| cancel(up, down, place)));
        // Of rows with the same factors, the one with the least constant says most.
        rows.sort_unstable();
        rows.dedup_by(|later, earlier| later[..variables.len()] == earlier[..variables.len()]);
    }
    rows.iter().any(|row| row[variables.len()] < 0)
}

/// Whether it is shown that all numbers in the other ranges lie in this one.
pub(super) fn follows(range: &Range, others: &[&Range]) -> bool {
    range.outside().all(|outside| contradict(&[others, &[&outside]].concat()))
}

fn rows_of(range: &Range, variables: &[Var]) -> impl Iterator<Item = Row> {
    let ends = [(&range.low, 1), (&range.high, -1)];
    ends.into_iter().filter_map(|(end, sign)| {
        let mut row = vec![0; variables.len()];
        for (variable, factor) in &range.factors {
            let place = variables.iter().position(|other| other == variable)?;
            row[place] = sign * i64::from(factor.to_i32()?);
        }
        row.push(-sign * i64::from(end.as_ref()?.to_i32()?));
        Some(row)
    })
}

/// The sum of multiples of two rows in which the factor at this place is 0.
fn cancel(rising: &Row, falling: &Row, place: usize) -> Option<Row> {
    let sum = |(&up, &down): (&i64, &i64)| {
        let sum = down * rising[place] - up * falling[place];
        // Numbers of 32 bits keep the next products within 64.
        (sum.abs() < 1 << 31).then_some(sum)
    };
    let row: Row = rising.iter().zip(falling).map(sum).collect::<Option<_>>()?;
    let factors = &row[..row.len() - 1];
    let unit = factors.iter().fold(0, |unit, factor| factor.gcd(&unit)).max(1);
    // The variables are whole, so the constant may be rounded down.
    Some(row.iter().map(|number| number.div_euclid(unit)).collect())
}
