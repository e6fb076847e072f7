//! Formulas in Walnut's language.

use super::script::Script;
use crate::automata::{Formula, Range, Var};
use crate::{Error, Result};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

/// A count is spelt out square by square, which Walnut could not decide for more than this.
const LARGEST_COUNT: usize = 32;
/// Walnut reads a number as a Java `int`, and skips a command that has a larger one.
const BITS_OF_A_LITERAL: u64 = 31;
/// Each further bit of a constant takes a quantifier.
const BITS_OF_A_CONSTANT: u64 = 1024;

/// The sentence that no values of these variables satisfy a formula.
pub(super) fn never(script: &Script, variables: &[Var], violation: Formula) -> Result<String> {
    let writer = Writer { script, copies: Vec::new() };
    // Where Walnut binds the last free variables, their digits may have only 65,535 combinations.
    let sentence = match variables {
        [] => format!("({})", writer.write(&violation)?),
        [last, others @ ..] => {
            writer.exists(&[*last], &Formula::exists(others, violation), Vec::new())?
        }
    };
    Ok(format!("~{sentence}"))
}

pub(super) fn formula(script: &Script, formula: &Formula) -> Result<String> {
    Writer { script, copies: Vec::new() }.write(formula)
}

struct Writer<'a> {
    script: &'a Script,
    /// The variables of a count, each with the number of the copy that is being written.
    copies: Vec<(Var, usize)>,
}

impl Writer<'_> {
    fn name(&self, variable: Var) -> String {
        let name = self.script.variable(variable);
        match self.copies.iter().rev().find(|copy| copy.0 == variable) {
            Some((_, copy)) => format!("{name}c{copy}"),
            None => name,
        }
    }

    fn names(&self, variables: &[Var]) -> String {
        variables.iter().map(|&variable| self.name(variable)).join(",")
    }

    /// The text is in parentheses, or needs none.
    fn write(&self, formula: &Formula) -> Result<String> {
        let joined = |parts: &[Formula], joint: &str| {
            let parts: Vec<String> = parts.iter().map(|part| self.write(part)).try_collect()?;
            Ok(format!("({})", parts.join(joint)))
        };
        match formula {
            Formula::Range(range) => self.range(range),
            Formula::Member(set, variables) => {
                Ok(format!("${}({})", self.script.set(set), self.names(variables)))
            }
            Formula::Defined(definition, variables) => {
                match self.script.call(definition, variables) {
                    Some((name, arguments)) => Ok(format!("${name}({})", self.names(&arguments))),
                    None => self.write(&definition.body),
                }
            }
            Formula::Real(_) => unreachable!("an export states inequalities by floors"),
            Formula::Not(inner) if matches!(**inner, Formula::Range(_)) => {
                Ok(format!("(~({}))", self.write(inner)?))
            }
            Formula::Not(inner) => Ok(format!("(~{})", self.write(inner)?)),
            _ if formula.is_plainly_true() => Ok("(Ez z=z)".into()),
            _ if formula.is_plainly_false() => Ok("(Ez z<z)".into()),
            Formula::All(parts) => joined(parts, " & "),
            Formula::Any(parts) => joined(parts, " | "),
            Formula::Differ(sides) => Ok(format!("(~{})", joined(&sides[..], " <=> ")?)),
            Formula::AtLeast(1, bound, body) => self.exists(bound, body, Vec::new()),
            Formula::AtLeast(count, bound, body) => self.count(*count, bound, body),
        }
    }

    /// Walnut refuses to bind a variable that the body lacks, so each is made to appear.
    fn exists(&self, bound: &[Var], body: &Formula, more: Vec<String>) -> Result<String> {
        let absent = bound.iter().filter(|&&variable| !body.mentions(variable));
        let absent = absent.map(|&variable| format!("{0}={0}", self.name(variable)));
        let parts = match body {
            Formula::All(parts) if !parts.is_empty() => parts,
            other => std::slice::from_ref(other),
        };
        let parts: Vec<String> = parts.iter().map(|part| self.write(part)).try_collect()?;
        Ok(format!("(E{} {})", self.names(bound), absent.chain(parts).chain(more).join(" & ")))
    }

    /// So many tuples, each later than the one before it.
    fn count(&self, count: usize, bound: &[Var], body: &Formula) -> Result<String> {
        if count > LARGEST_COUNT {
            return Err(Error::TooLarge(format!(
                "a Walnut export takes `block` up to k={LARGEST_COUNT}, and counts below that"
            )));
        }
        let copy = |number: usize| Writer {
            script: self.script,
            copies: [self.copies.clone(), bound.iter().map(|&v| (v, number)).collect()].concat(),
        };
        let mut later = Vec::new();
        for number in (1..=count).rev() {
            let (this, before) = (copy(number), copy(number - 1));
            let is_later = bound.iter().rev().fold(String::new(), |rest, &variable| {
                let (old, new) = (before.name(variable), this.name(variable));
                if rest.is_empty() {
                    format!("{old}<{new}")
                } else {
                    format!("({old}<{new} | ({old}={new} & {rest}))")
                }
            });
            later.extend((number > 1).then_some(is_later));
            later = vec![this.exists(bound, body, later)?];
        }
        Ok(later.concat())
    }

    fn range(&self, Range { factors, low, high }: &Range) -> Result<String> {
        let zero = &BigInt::ZERO;
        let ends = match (low, high) {
            (Some(low), Some(high)) if low == high => vec![("=", low)],
            _ => {
                let lower =
                    low.iter().map(|low| if low.is_one() { (">", zero) } else { (">=", low) });
                let is_below_zero = |high: &BigInt| (-high).is_one();
                let upper =
                    high.iter().map(|it| if is_below_zero(it) { ("<", zero) } else { ("<=", it) });
                lower.chain(upper).collect()
            }
        };
        let compared = |(relation, end)| self.comparison(factors, relation, end);
        let comparisons: Vec<String> = ends.into_iter().map(compared).try_collect()?;
        let joined = comparisons.join(" & ");
        Ok(if comparisons.len() == 1 { joined } else { format!("({joined})") })
    }

    /// Walnut's numbers cannot be negative, so each summand goes to the side where it is positive.
    fn comparison(
        &self,
        factors: &[(Var, BigInt)],
        relation: &str,
        end: &BigInt,
    ) -> Result<String> {
        let mut left = Vec::new();
        let mut right = Vec::new();
        for (variable, factor) in factors {
            let side = if factor.is_positive() { &mut left } else { &mut right };
            side.push(self.multiple(&factor.abs(), *variable)?);
        }
        let constant = end.abs();
        let is_literal = constant.bits() <= BITS_OF_A_LITERAL;
        if constant.is_positive() {
            let side = if end.is_positive() { &mut right } else { &mut left };
            side.push(if is_literal { constant.to_string() } else { name_of(&constant) });
        }
        let sum = |side: Vec<String>| if side.is_empty() { "0".into() } else { side.join("+") };
        let comparison = format!("{}{relation}{}", sum(left), sum(right));
        if is_literal { Ok(comparison) } else { with_constant(&constant, comparison) }
    }

    fn multiple(&self, factor: &BigInt, variable: Var) -> Result<String> {
        if factor.bits() > BITS_OF_A_LITERAL {
            return Err(Error::TooLarge(format!(
                "a Walnut export takes factors below 2^{BITS_OF_A_LITERAL}"
            )));
        }
        let name = self.name(variable);
        Ok(if factor.is_one() { name } else { format!("{factor}*{name}") })
    }
}

/// The variable that stands for a constant. Those of one constant's halves differ in length.
fn name_of(constant: &BigInt) -> String {
    format!("bits{}", constant.bits())
}

/// Binds the name of a large constant around a sentence. The constant is built by doubling.
fn with_constant(constant: &BigInt, sentence: String) -> Result<String> {
    if constant.bits() > BITS_OF_A_CONSTANT {
        return Err(Error::TooLarge(format!(
            "a Walnut export takes constants below 2^{BITS_OF_A_CONSTANT}"
        )));
    }
    let doublings = constant.bits() - BITS_OF_A_LITERAL;
    let mut part = constant >> doublings;
    let mut definition = format!("{}={part}", name_of(&part));
    for shift in (0..doublings).rev() {
        let half = name_of(&part);
        part = constant >> shift;
        let odd = if part.is_odd() { "+1" } else { "" };
        definition = format!("(E{half} {definition} & {}={half}+{half}{odd})", name_of(&part));
    }
    Ok(format!("(E{} {definition} & {sentence})", name_of(constant)))
}
