//! Numbers on the command line.

use crate::expression::real;
use std::num::IntErrorKind;

/// A count or a size. Underscores may group its digits.
pub fn count(text: &str) -> Result<usize, String> {
    text.replace('_', "").parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => format!("the largest number allowed is {}", usize::MAX),
        _ => "use a whole number from 0 on".into(),
    })
}

/// `A..B`
pub fn range(text: &str) -> Result<(f64, f64), String> {
    let (low, high) = text.split_once("..").ok_or("write it like 0..100")?;
    Ok((real(low)?, real(high.trim_start_matches('='))?))
}

/// `X,Y`
pub fn square(text: &str) -> Result<(i64, i64), String> {
    let coordinates =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    coordinates.ok_or_else(|| "write it like 9,11".into())
}

/// Whole numbers with commas between them.
pub fn list(text: &str) -> Result<Vec<i64>, String> {
    let number = |part: &str| part.trim().parse().map_err(|_| "write sizes like 0,1,2".to_owned());
    text.split(',').map(number).collect()
}
