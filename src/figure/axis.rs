//! An axis: its range, and ticks whose labels do not touch.

use crate::error::invalid;
use crate::{Label, Result};

#[derive(Clone, Default)]
pub(super) struct Axis {
    pub label: Label,
    pub hidden: bool,
    /// A name for each cell, in place of numbers.
    pub names: Vec<String>,
    has_cells: bool,
    has_fractions: bool,
    data: Option<(f64, f64)>,
    chosen: Option<(f64, f64)>,
}

pub(super) struct Tick {
    pub at: f64,
    pub text: String,
}

impl Axis {
    pub fn named(label: impl Into<Label>) -> Axis {
        Axis { label: label.into(), ..Axis::default() }
    }

    /// Cells centred on 0, 1, …, count − 1.
    pub fn cells(label: impl Into<Label>, count: usize) -> Axis {
        Axis { has_cells: true, data: Some((0.0, count.saturating_sub(1) as f64)), ..Axis::named(label) }
    }

    pub fn categories(label: impl Into<Label>, names: Vec<String>) -> Axis {
        Axis { names: names.clone(), ..Axis::cells(label, names.len()) }
    }

    pub fn include(&mut self, value: f64) {
        // Quicker than `trunc`, which is a call on plain x86-64.
        self.has_fractions |= value.abs() < 1e18 && value != value as i64 as f64;
        self.data = Some(self.data.map_or((value, value), |(low, high)| (low.min(value), high.max(value))));
    }

    pub fn choose(&mut self, low: Option<f64>, high: Option<f64>) {
        self.chosen = Some((low.unwrap_or(f64::NAN), high.unwrap_or(f64::NAN)));
    }

    /// The values at the two ends of the axis.
    pub fn range(&self) -> Result<(f64, f64)> {
        let (low, high) = self.chosen.or(self.data).unwrap_or((0.0, 1.0));
        let least_span = 1e-12 * low.abs().max(high.abs()).max(1e-200);
        let is_too_short = self.chosen.is_some() && !self.has_cells && high - low < least_span;
        if !(high - low).is_finite() || high < low || is_too_short || low.abs().max(high.abs()) > 1e300 {
            return Err(invalid!(
                "an axis cannot run from {low:?} to {high:?}; give two finite numbers, the lower first"
            ));
        }
        let margin = match self.chosen {
            _ if self.has_cells => return Ok((low.round() - 0.5, high.round() + 0.5)),
            Some(_) => 0.0,
            None if high - low < least_span => (0.05 * low.abs()).max(1.0),
            None if !self.has_fractions && high - low < 9.0 => 0.4,
            None => 0.04 * (high - low),
        };
        Ok((low - margin, high + margin))
    }

    /// The densest round ticks on an axis of `length` points, if each needs `room(text)` of them.
    pub fn ticks(&self, length: f64, room: impl Fn(&str) -> f64) -> Result<Vec<Tick>> {
        let (low, high) = self.range()?;
        if self.hidden {
            return Ok(Vec::new());
        }
        let is_whole = !self.has_fractions && self.data.is_some() && high.floor() >= low.ceil();
        let finest = ((high - low) / 100.0).log10().floor() as i32;
        for exponent in (if is_whole { finest.max(0) } else { finest })..finest.max(0) + 5 {
            for step in [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(exponent)) {
                let indices = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
                let spacing = length * step / (high - low);
                if spacing < 6.0 {
                    continue;
                }
                let ticks: Vec<Tick> =
                    indices.filter_map(|index| self.tick(index as f64 * step, exponent)).collect();
                if ticks.len() < 2 || ticks.iter().all(|tick| room(&tick.text) <= spacing) {
                    return Ok(ticks);
                }
            }
        }
        Ok(Vec::new())
    }

    fn tick(&self, at: f64, step_exponent: i32) -> Option<Tick> {
        let text = match self.names.is_empty() {
            true => number(at, step_exponent).replace('-', "−"),
            false if at < 0.0 => return None,
            false => self.names.get(at as usize)?.clone(),
        };
        Some(Tick { at, text })
    }
}

/// A multiple of 10^`exponent`, with a power of ten if that is much shorter.
fn number(value: f64, exponent: i32) -> String {
    let magnitude = value.abs().log10().floor() as i32;
    if value == 0.0 && exponent.abs() > 4 {
        return "0".into();
    }
    if (-5..6).contains(&exponent) || (exponent < 0 && magnitude > -5) {
        return format!("{:.*}", (-exponent).max(0) as usize, value + 0.0);
    }
    let scientific = format!("{value:.*e}", (magnitude - exponent).clamp(0, 15) as usize);
    let (digits, power) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let digits =
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
    let raised =
        |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    format!("{digits}×10{}", String::from_iter(power.chars().map(raised)))
}
