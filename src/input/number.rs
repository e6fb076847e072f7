//! Whole numbers as people and spreadsheets write them.

use super::body::Layout;
use super::records::Field;
use super::{at_line, fault};
use crate::Result;
use crate::error::excerpt;
use crate::queen::MOST_DIGITS;
use crate::text::digits::ascii_digits;
use itertools::Itertools;
use num_bigint::BigInt;

/// What may stand between the digits of a number.
const MARKS: [char; 3] = ['.', ',', '\''];

pub(super) fn admit_digits(digits: usize, line: usize) -> Result<()> {
    if digits <= MOST_DIGITS {
        return Ok(());
    }
    Err(at_line(line, format!("a number of {digits} digits is over the limit of {MOST_DIGITS}")))
}

pub(super) fn is_ellipsis(text: &str) -> bool {
    matches!(text.trim(), "…" | "..." | ".." | "...." | "\\dots" | "\\ldots" | "⋯" | "⋮")
}

pub(super) fn digit_count(text: &str) -> i64 {
    text.bytes().filter(u8::is_ascii_digit).count() as i64
}

/// Whether each of these is there, and is one more than the one before.
pub(super) fn counts_up(numbers: impl Iterator<Item = Option<i64>>) -> bool {
    numbers
        .tuple_windows()
        .all(|(one, next)| next.is_some() && one.and_then(|one| one.checked_add(1)) == next)
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(text: &str) -> &str {
    text.trim().trim_start_matches(['\'', '+', '-'])
}

/// Whether a cell is a number in some notation, whole or not.
pub(super) fn is_number(text: &str) -> bool {
    let text = ascii_digits(text);
    let size = unsigned(&text);
    let is_part = |c: char| c.is_ascii_digit() || MARKS.contains(&c);
    size.starts_with(|c: char| c.is_ascii_digit())
        && (size.chars().all(is_part) || size.parse::<f64>().is_ok())
}

/// A stray byte may be a minus sign, and a cell that could not be read may be any number.
pub(super) fn starts_like_number(text: &str) -> bool {
    let size = text.trim_start_matches(['\'', '+', '-', '.', fault::STRAY_BYTE]);
    size.starts_with(|c: char| c.is_ascii_digit() || c == fault::MARK)
}

/// Whether a cell is meant as a number, even a broken or missing one. A header's cells are not.
pub(super) fn is_meant_as_number(text: &str) -> bool {
    let missing = ["na", "n/a", "nan", "null", "none", "inf", "-", "?"];
    starts_like_number(ascii_digits(text).trim())
        || missing.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
        || is_spreadsheet_error(text)
}

pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"]
        .iter()
        .any(|code| text.trim_start().starts_with(code))
}

/// Whether a number would be whole if its marks grouped thousands.
fn looks_grouped(size: &str) -> bool {
    let Some((first, groups)) = size.split_once(MARKS) else { return false };
    let is_group = |group: &str| group.len() == 3 && is_digits(group);
    is_digits(first) && first.len() <= 3 && first != "0" && groups.split(MARKS).all(is_group)
}

/// Refuses a column in which a mark may be a decimal one as well as one for thousands.
pub(super) fn refuse_thousands(column: &[Field], layout: Layout) -> Result<()> {
    let sizes = || column.iter().map(|field| unsigned(&field.text));
    let grouped = || sizes().filter(|size| looks_grouped(size));
    let Some(row) = sizes().position(looks_grouped) else { return Ok(()) };
    let has_only = |mark: char| grouped().all(|size| size.matches(MARKS).eq([mark.to_string()]));
    // A number such as 1.5 or 0.618 shows what its mark means.
    let is_shown =
        |mark| sizes().any(|it| it.contains(mark) && is_number(it) && !looks_grouped(it));
    // Programs leave out a decimal's last zeros either always or never.
    let is_shortest = matches!(layout, Layout::Lists | Layout::Table(','))
        && !grouped().any(|size| size.ends_with('0'));
    let is_usual = has_only(layout.decimal_mark())
        && !grouped().all(|size| size.ends_with("000"))
        && (is_shortest || !sizes().any(is_digits));
    if is_usual || ['.', ','].into_iter().any(|mark| has_only(mark) && is_shown(mark)) {
        return Ok(());
    }
    let problem = format!(
        "`{}` may have a thousands separator or a decimal one; write thousands with none, and \
         decimals with a fourth place",
        excerpt(&column[row].text)
    );
    Err(at_line(column[row].line, problem))
}

/// A whole number, from a column in which no mark groups thousands.
pub(super) fn parse(field: &Field) -> Result<BigInt> {
    fault::refuse(&field.text, field.line)?;
    let text = field.text.trim().trim_start_matches('\'').replace(',', ".");
    let fault =
        |problem: &str| at_line(field.line, format!("`{}` {problem}", excerpt(&field.text)));
    if text.is_empty() {
        return Err(at_line(field.line, "a cell is empty; fill it in, or delete the line"));
    }
    if text.contains(['e', 'E']) && text.parse::<f64>().is_ok() {
        let problem = "is in scientific notation, which may have lost digits; write it in full";
        return exact_scientific(&text).map(BigInt::from).ok_or_else(|| fault(problem));
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let digits = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    if !is_digits(digits) || fraction.bytes().any(|digit| digit != b'0') {
        return Err(fault("is not a whole number"));
    }
    admit_digits(digits.len(), field.line)?;
    Ok(whole.parse().expect("digits after a sign are a number"))
}

/// A whole number as NumPy saves it, `1.200e+01`: with every digit written, and few enough of them
/// for a float to have held it.
fn exact_scientific(text: &str) -> Option<i64> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (units, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    let value: i64 = format!("{whole}{units}").parse().ok()?;
    (rest.bytes().all(|digit| digit == b'0') && value.unsigned_abs() < 10u64.pow(15))
        .then_some(value)
}
