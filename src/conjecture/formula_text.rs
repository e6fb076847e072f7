//! Formulas in words and in LaTeX.

use super::formula::Formula;
use crate::notation::Notation;
use crate::sequence::{MexPairs, Terms, Tie};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::One;

/// A formula shows at most so many of its first terms.
pub(super) const MOST_TERMS_WRITTEN: usize = 24;

impl Formula {
    /// The statement about the sequence called `name`, whose `head` comes before the formula takes
    /// over.
    pub fn written(&self, name: &str, head: &Terms, notation: Notation) -> String {
        let start = head.end();
        let range = if head.is_empty() {
            String::new()
        } else {
            format!("{}{start}", notation.pick(" for n ≥ ", " \\text{ for } n \\ge "))
        };
        let term = |index: &str| notation.subscripted(name, index);
        let list = |terms: Vec<String>| {
            let shown = terms
                .iter()
                .take(MOST_TERMS_WRITTEN)
                .map(|term| term.replace('-', notation.pick("−", "-")))
                .join(", ");
            if terms.len() > MOST_TERMS_WRITTEN {
                shown + notation.pick(", …", ", \\dots")
            } else {
                shown
            }
        };
        let words = |text: &str| notation.words(text);
        let (this, first) = (term("n"), term(&start.to_string()));
        let fixed_point = |value: &Option<i64>, rule: String| {
            let (what, from) = match value {
                Some(value) => ("the gaps", format!("{first} = {value}")),
                None => ("the terms", first.clone()),
            };
            format!(
                "{}{from}{}{rule}",
                words(&format!("{what} from ")),
                words(" are the fixed point of ")
            )
        };
        match self {
            Formula::Floor(beatty) => format!("{this} = {}{range}", beatty.written(notation)),
            Formula::Polynomial { coefficients, denominator } => {
                let power = |exponent: usize| match exponent {
                    0 => String::new(),
                    1 => "n".into(),
                    _ => notation.raised("n", exponent),
                };
                let sum = notation.sum(
                    coefficients
                        .iter()
                        .enumerate()
                        .rev()
                        .map(|(at, factor)| (factor.clone(), power(at))),
                );
                if denominator.is_one() {
                    format!("{this} = {sum}{range}")
                } else {
                    format!("{this} = ({sum})/{denominator}{range}")
                }
            }
            Formula::Periodic { pattern, saltus } => {
                let later = notation.sum([(1.into(), this), ((*saltus).into(), String::new())]);
                let pattern_text = list(pattern.iter().map(i64::to_string).collect());
                format!(
                    "{} = {later}{range}{}{first} = {pattern_text}",
                    term(&format!("n+{}", pattern.len())),
                    words(", from ")
                )
            }
            Formula::Recurrence { factors, initial } => {
                let back = |steps: usize| {
                    term(&if steps == factors.len() {
                        "n".into()
                    } else {
                        format!("n+{}", factors.len() - steps)
                    })
                };
                let sum = notation.sum(
                    factors.iter().zip(1..).map(|(&factor, steps)| (factor.into(), back(steps))),
                );
                format!(
                    "{} = {sum}{range}{}{first} = {}",
                    back(0),
                    words(", from "),
                    list(initial.iter().map(BigInt::to_string).collect())
                )
            }
            Formula::Substitution { rule, first } => fixed_point(first, rule.written(notation)),
            Formula::Coding { coding, first } => fixed_point(first, coding.written(notation)),
            Formula::Automaton(graph) => graph.written(&this, notation),
            Formula::Beams { union, .. } => union.written(notation),
            Formula::Mex { tie, b, .. } => {
                let mex = notation.pick("mex", "\\mathrm{mex}");
                let mex =
                    if *b == 1 { mex.into() } else { notation.subscripted(mex, &b.to_string()) };
                let earlier = notation.pick("{xᵢ, yᵢ : i < n}, ", "\\{x_i, y_i : i < n\\},\\ ");
                let x = notation.subscripted("x", "n");
                let rule = tie_written(tie, notation).map(|rule| rule + &range);
                let rule = rule.unwrap_or_else(|| {
                    let period = tie.pattern.len();
                    let values = self.y_terms(period).iter().map(i64::to_string).collect();
                    let first = notation.subscripted("y", &start.to_string());
                    format!(
                        "{}{range}{}{first} = {}",
                        tie_recurring(tie, notation),
                        words(", from "),
                        list(values)
                    )
                });
                format!("{x} = {mex}{earlier}{rule}")
            }
            Formula::Digits { a, .. } => {
                let system = if *a == 1 { "Zeckendorf" } else { "Ostrowski" };
                let weights = format!("1, {}, {}, ...", a + 1, a * (a + 1) + 1);
                words(&format!(
                    "in {system} digits (weights {weights}), x ends in an even number of zeros, \
                     and y is x with one more"
                ))
            }
        }
    }
}

impl Formula {
    /// For a mex, the first values of y that follow from it.
    fn y_terms(&self, count: usize) -> Vec<i64> {
        let Formula::Mex { earlier, tie, b, .. } = self else { return Vec::new() };
        MexPairs::after(earlier, tie.clone(), *b).take(count).map(|pair| pair.y).collect()
    }
}

/// Such as `yₙ = xₙ + 2n − (n mod 2)`. `None` if its pattern is neither that plain nor a floor.
fn tie_written(Tie { s, pattern, saltus }: &Tie, notation: Notation) -> Option<String> {
    let period = pattern.len() as i64;
    let rests = || (0..period).zip(pattern);
    let gap = pattern.get(1).map_or(*saltus, |second| second - pattern[0]);
    let mut summands = vec![((*s).into(), notation.subscripted("x", "n"))];
    if saltus % period == 0 && rests().all(|(n, rest)| *rest == pattern[0] + gap * n) {
        let residue = notation.pick(format!("(n mod {period})"), format!("(n \\bmod {period})"));
        summands.push(((saltus / period).into(), "n".into()));
        summands.push(((gap - saltus / period).into(), residue));
        summands.push((pattern[0].into(), String::new()));
    } else {
        let fits = |c: &i64| rests().all(|(n, rest)| (saltus * n + c).div_euclid(period) == *rest);
        let c = (pattern[0] * period..(pattern[0] + 1) * period).find(fits)?;
        let sum = notation.sum([((*saltus).into(), "n".into()), (c.into(), String::new())]);
        let quotient = if c == 0 { format!("{sum}/{period}") } else { format!("({sum})/{period}") };
        let floor = notation.pick(format!("⌊{quotient}⌋"), format!("\\lfloor {quotient} \\rfloor"));
        summands.push((BigInt::one(), floor));
    }
    Some(format!("{} = {}", notation.subscripted("y", "n"), notation.sum(summands)))
}

/// Such as `yₙ₊₃ − xₙ₊₃ = yₙ − xₙ + 5`.
fn tie_recurring(Tie { s, pattern, saltus }: &Tie, notation: Notation) -> String {
    let side = |index: &str, constant: i64| {
        let [x, y] = ["x", "y"].map(|name| notation.subscripted(name, index));
        notation.sum([(BigInt::one(), y), ((-s).into(), x), (constant.into(), String::new())])
    };
    format!("{} = {}", side(&format!("n+{}", pattern.len()), 0), side("n", *saltus))
}
