//! A real number as a person writes it, such as `1.5`, `1+sqrt(2)` or `(1+√5)/2`.

use std::f64::consts::{GOLDEN_RATIO, PI};

const CONSTANTS: [(&str, f64); 4] =
    [("phi", GOLDEN_RATIO), ("φ", GOLDEN_RATIO), ("pi", PI), ("π", PI)];
/// Longer text could nest so deeply that the stack overflows.
const LONGEST: usize = 200;

pub fn real(text: &str) -> Result<f64, String> {
    let plain = text.replace('−', "-");
    let mut reader = Reader { rest: &plain, is_ambiguous: false };
    let value = (text.len() <= LONGEST).then(|| reader.sum()).flatten();
    let value = value.filter(|value| value.is_finite() && reader.rest.trim().is_empty());
    if value.is_some() && reader.is_ambiguous {
        let advice = "use brackets, as in 1/(2pi) or (1/2)pi";
        return Err(format!("`{}` leaves open where its divisor ends; {advice}", text.trim()));
    }
    value.ok_or_else(|| format!("`{}` is no number like 1.5, phi or 1+sqrt(2)", text.trim()))
}

struct Reader<'a> {
    rest: &'a str,
    /// People read `1/2pi` both as 1/(2π) and as π/2.
    is_ambiguous: bool,
}

impl Reader<'_> {
    fn take(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    /// As in `2√2`, a name or a bracket needs no sign before it.
    fn has_adjoining_factor(&self) -> bool {
        self.rest.starts_with(|sign: char| sign.is_alphabetic() || "(√".contains(sign))
    }

    fn sum(&mut self) -> Option<f64> {
        let mut sum = self.product()?;
        loop {
            if self.take("+") {
                sum += self.product()?;
            } else if self.take("-") {
                sum -= self.product()?;
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<f64> {
        let mut product = self.power()?;
        loop {
            if self.has_adjoining_factor() || self.take("*") {
                product *= self.power()?;
            } else if self.take("/") {
                product /= self.power()?;
                self.is_ambiguous |= self.has_adjoining_factor();
            } else {
                return Some(product);
            }
        }
    }

    fn power(&mut self) -> Option<f64> {
        if self.take("-") {
            return Some(-self.power()?);
        }
        self.take("+");
        let base = self.atom()?;
        Some(if self.take("^") { base.powf(self.power()?) } else { base })
    }

    fn atom(&mut self) -> Option<f64> {
        if self.take("(") {
            return self.sum().filter(|_| self.take(")"));
        }
        if self.take("sqrt") || self.take("√") {
            return Some(self.atom()?.sqrt());
        }
        if let Some((_, value)) = CONSTANTS.into_iter().find(|(name, _)| self.take(name)) {
            return Some(value);
        }
        let text = self.rest.trim_start();
        let number = |length| Some((text.get(..length)?.parse().ok()?, length));
        let (value, length) = (1..=text.len()).rev().find_map(number)?;
        self.rest = &text[length..];
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::real;

    #[test]
    fn expressions_have_their_usual_values() {
        for (text, value) in [
            ("1e3", 1000.0),
            (" −2.5 ", -2.5),
            ("1+sqrt(2)", 2.414_213_562),
            ("(1 + √5)/2", 1.618_033_989),
            ("phi^2 - phi", 1.0),
            ("-2^2", -4.0),
            ("2√9-1/4", 5.75),
            ("1/(2√4)", 0.25),
            ("(1/2)√4", 1.0),
        ] {
            assert!((real(text).unwrap() - value).abs() < 1e-8, "{text}");
        }
        for text in ["", "1 2", "(1", "sqrt(-1)", "1/0", "nan", "x"] {
            assert!(real(text).is_err(), "{text}");
        }
        for text in ["1/2pi", "1/2√2", "(3/2(1+√5))"] {
            assert!(real(text).unwrap_err().contains("use brackets"), "{text}");
        }
    }
}
