//! Formulas in words and in LaTeX.

use super::formula::Formula;
use crate::notation::Notation;
use crate::sequence::Terms;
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
            Formula::Mex { relation: [s, t, c], b, .. } => {
                let [x, y] = ["x", "y"].map(|name| notation.subscripted(name, "n"));
                let sum = notation.sum([
                    ((*s).into(), x.clone()),
                    ((*t).into(), "n".into()),
                    ((*c).into(), String::new()),
                ]);
                let mex = notation.pick("mex", "\\mathrm{mex}");
                let mex =
                    if *b == 1 { mex.into() } else { notation.subscripted(mex, &b.to_string()) };
                let earlier = notation.pick("{xᵢ, yᵢ : i < n}, ", "\\{x_i, y_i : i < n\\},\\ ");
                format!("{x} = {mex}{earlier}{y} = {sum}{range}")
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
