//! How a formula is spelt, in plain text and in LaTeX. It lies below the mathematics, whose values
//! print themselves.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// The two ways in which mathematics is printed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notation {
    Text,
    Latex,
}

impl Notation {
    pub fn pick<T>(self, text: T, latex: T) -> T {
        if self == Notation::Text { text } else { latex }
    }

    /// Words inside a formula.
    pub fn words(self, text: &str) -> String {
        self.pick(text.to_owned(), format!("\\text{{{text}}}"))
    }

    pub fn subscripted(self, name: &str, index: &str) -> String {
        match (self, SUBSCRIPT.small(index)) {
            (Notation::Text, Some(small)) => format!("{name}{small}"),
            (Notation::Latex, _) if index.len() == 1 => format!("{name}_{index}"),
            (Notation::Text | Notation::Latex, _) => format!("{name}_{{{index}}}"),
        }
    }

    pub fn raised(self, name: &str, exponent: usize) -> String {
        match (self, SUPERSCRIPT.small(&exponent.to_string())) {
            (Notation::Text, Some(small)) => format!("{name}{small}"),
            (Notation::Text | Notation::Latex, _) => format!("{name}^{{{exponent}}}"),
        }
    }

    /// Adds up multiples of symbols, as in `2x − n + 1`.
    pub fn sum(self, terms: impl IntoIterator<Item = (BigInt, String)>) -> String {
        let mut sum = String::new();
        for (factor, symbol) in terms.into_iter().filter(|term| !term.0.is_zero()) {
            sum += match (sum.is_empty(), factor.is_negative()) {
                (true, false) => "",
                (true, true) => self.pick("−", "-"),
                (false, false) => " + ",
                (false, true) => self.pick(" − ", " - "),
            };
            if symbol.is_empty() || !factor.abs().is_one() {
                sum += &factor.abs().to_string();
            }
            sum += &symbol;
        }
        if sum.is_empty() { "0".into() } else { sum }
    }
}

/// Small signs, and the usual ones that they stand for.
#[derive(Clone, Copy)]
pub(crate) struct Script {
    pub mark: char,
    small: &'static str,
    usual: &'static str,
}

pub(crate) const SUBSCRIPT: Script = Script {
    mark: '_',
    small: "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ",
    usual: "0123456789+-=()aehijklmnoprstx",
};
pub(crate) const SUPERSCRIPT: Script =
    Script {
        mark: '^', small: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", usual: "0123456789+-=()ni"
    };

impl Script {
    pub fn of(small: char) -> Option<Script> {
        [SUBSCRIPT, SUPERSCRIPT]
            .into_iter()
            .find(|script| !small.is_ascii() && script.small.contains(small))
    }

    pub fn usual(self, small: char) -> Option<char> {
        self.small.chars().zip(self.usual.chars()).find(|pair| pair.0 == small).map(|pair| pair.1)
    }

    /// The text in small signs, if there is one for each of its own.
    pub fn small(self, text: &str) -> Option<String> {
        let small = |usual| self.small.chars().zip(self.usual.chars()).find(|pair| pair.1 == usual);
        text.replace('−', "-").chars().map(|usual| small(usual).map(|pair| pair.0)).collect()
    }
}

/// Rule text or a pattern in LaTeX's typewriter type, which has every ASCII sign. `gap` follows each
/// sign that is no letter or digit.
pub(crate) fn typewritten(text: &str, gap: &str) -> String {
    let sign = |sign: char| match sign {
        '%' => format!("\\%{gap}"),
        '-' => format!("{{-}}{gap}"),
        '"' | '^' | '_' | '{' | '}' | '\\' | '$' | '#' | '&' | '~' => {
            format!("\\char{} {gap}", sign as u8)
        }
        // TeX would swallow a plain space after a command.
        ' ' if !gap.is_empty() => "\\ ".into(),
        _ if sign.is_alphanumeric() || sign == ' ' => sign.into(),
        _ => format!("{sign}{gap}"),
    };
    format!("\\texttt{{{}}}", text.chars().map(sign).collect::<String>())
}
