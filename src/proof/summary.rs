//! Descriptions of a set that are told in words. A proof trusts this file.
//!
//! The sentence and the claim that is decided are both made from the same few numbers, and those
//! are what a certificate stores.

use super::layer::Layer;
use super::report::squares;
use super::theory::Theory;
use crate::Result;
use crate::automata::{Effort, Listing};
use crate::error::invalid;
use crate::notation::Notation;
use crate::rules::names;
use crate::sequence::Quadratic;
use itertools::Itertools;

#[derive(Clone)]
pub(super) enum Summary {
    /// The set has every position.
    All,
    /// It has exactly these positions.
    List(Vec<Vec<i64>>),
    /// Each pile has a period, from some size on. The list, if there is one, has the members up to
    /// the end of the first periods.
    Repeating { from: Vec<i64>, periods: Vec<i64>, first: Option<Vec<Vec<i64>>> },
    /// It has so many squares, and none with a larger x.
    Count { count: i64, largest_x: i64 },
    /// From the diagonal up, y − ⌊σx⌋ keeps within the bounds, and reaches them at these squares.
    Beam { slope: Quadratic, bounds: [i64; 2], reached_at: [[i64; 2]; 2] },
}

impl Summary {
    /// All that the sentence says, apart from a count.
    pub fn claim(&self, layer: &Layer) -> Result<String> {
        let names = names::columns(layer.game().piles());
        let member = format!("P({})", names.join(", "));
        let admit = |numbers: &Vec<i64>| {
            let is_fit =
                numbers.len() == names.len() && numbers.iter().all(|it| (0..1 << 62).contains(it));
            is_fit.then_some(()).ok_or_else(|| invalid!("{numbers:?} is no position of this game"))
        };
        let is_among = |list: &Vec<Vec<i64>>| -> Result<String> {
            list.iter().try_for_each(admit)?;
            let is_at = |piles: &Vec<i64>| {
                names.iter().zip(piles).map(|(x, size)| format!("{x} = {size}")).join(" and ")
            };
            let cases = list.iter().map(is_at).join(" or ");
            Ok(if list.is_empty() {
                format!("not {member}")
            } else {
                format!("{member} iff {cases}")
            })
        };
        Ok(match self {
            Summary::All if layer.is_sorted() => format!("{} implies {member}", names.join(" <= ")),
            Summary::All => member,
            Summary::List(list) => is_among(list)?,
            Summary::Repeating { from, periods, first } => {
                [from, periods].into_iter().try_for_each(admit)?;
                let mut parts = Vec::new();
                for (pile, name) in names.iter().enumerate() {
                    let mut later = names.clone();
                    later[pile] = format!("{name} + {}", periods[pile]);
                    let later = later.join(", ");
                    parts.push(format!(
                        "({name} >= {} implies (P({later}) iff {member}))",
                        from[pile]
                    ));
                }
                if let Some(first) = first {
                    let is_early = below(&names, from, periods).join(" and ");
                    parts.push(format!("({is_early} implies ({}))", is_among(first)?));
                }
                parts.join(" and ")
            }
            Summary::Count { largest_x, .. } => format!("P(x, y) implies x <= {largest_x}"),
            Summary::Beam { slope, bounds, reached_at } => {
                let between = between(slope, *bounds, Notation::Text);
                let slope = slope.written("", Notation::Text);
                let is_reached = |([x, y], bound): (&[i64; 2], &i64)| {
                    format!("P({x}, {y}) and {x} ≤ {y} and {y} − ⌊({slope}) · {x}⌋ = {bound}")
                };
                let are_reached = reached_at.iter().zip(bounds).map(is_reached).join(" and ");
                format!("(P(x, y) and x ≤ y implies {between}) and {are_reached}")
            }
        })
    }

    /// Whether the automaton accepts as many squares as the sentence says, if it gives a count.
    pub fn has_right_count(&self, theory: &Theory, effort: &Effort) -> Result<bool> {
        let &Summary::Count { count, .. } = self else { return Ok(true) };
        let all = theory.positions()?;
        let listing = Listing::new(&theory.system, all, 0, effort)?.filter(Listing::is_finite);
        Ok(listing.is_some_and(|listing| u128::try_from(count) == Ok(listing.rows())))
    }

    /// A sentence with no full stop, whose formulas stand between dollar signs.
    pub fn sentence(&self, layer: &Layer, notation: Notation) -> String {
        let what = squares(layer);
        let at_most = notation.pick("≤", "\\le");
        let listed = |list: &[Vec<i64>]| {
            list.iter().map(|it| format!("$({})$", it.iter().join(", "))).join(", ")
        };
        match self {
            Summary::All => format!("All positions are {what}"),
            Summary::List(list) if list.is_empty() => format!("There are no {what}"),
            Summary::List(list) => format!("The {what} are exactly {}", listed(list)),
            Summary::Repeating { from, periods, first } => {
                let names = names::columns(periods.len());
                let of_pile = |((name, start), period): ((&String, &i64), &i64)| {
                    let since =
                        if *start > 0 { format!(" from ${name} = {start}$ on") } else { "".into() };
                    format!("period {period} in ${name}${since}")
                };
                let periods_told = names.iter().zip(from).zip(periods).map(of_pile).join(" and ");
                let early = below(&names, from, periods).map(|it| format!("${it}$")).join(" and ");
                let first = first.as_ref().map(|first| match &first[..] {
                    [] => format!(". There are no {what} with {early}"),
                    _ => format!(". The {what} with {early} are {}", listed(first)),
                });
                format!("The board repeats with {periods_told}{}", first.unwrap_or_default())
            }
            Summary::Count { count, largest_x } => {
                format!("There are {count} {what}, all with $x {at_most} {largest_x}$")
            }
            Summary::Beam { slope, bounds, .. } => format!(
                "All {what} with $x {at_most} y$ have ${}$, and both bounds are reached",
                between(slope, *bounds, notation)
            ),
        }
    }
}

/// That each pile is within its first period.
fn below<'a>(
    names: &'a [String],
    from: &'a [i64],
    periods: &'a [i64],
) -> impl Iterator<Item = String> {
    let ends = from.iter().zip(periods).map(|(start, period)| start + period);
    names.iter().zip(ends).map(|(name, end)| format!("{name} < {end}"))
}

/// Such as −1 ≤ y − ⌊φx⌋ ≤ 2.
fn between(slope: &Quadratic, [low, high]: [i64; 2], notation: Notation) -> String {
    let is_golden = Quadratic::wythoff(1).is_ok_and(|golden| golden == *slope);
    let height = if is_golden {
        notation.pick("φx", "\\varphi x").into()
    } else {
        slope.written("x", notation)
    };
    match notation {
        Notation::Text => format!("{low} ≤ y − ⌊{height}⌋ ≤ {high}").replace('-', "−"),
        Notation::Latex => format!("{low} \\le y - \\lfloor {height} \\rfloor \\le {high}"),
    }
}
