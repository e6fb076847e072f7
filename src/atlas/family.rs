//! The rule sets of a sweep: a template with parameters, or a list.

use super::rows::{COLUMNS, FAMILY};
use crate::condition::Condition;
use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use either::Either;
use itertools::Itertools;
use std::fmt;

/// A number after one of these names a pile or an amount, as in `x{k}`.
const PILE_LETTERS: [&str; 3] = ["x", "i", "u"];
/// What parts a family from its claim in the title of a log.
pub(super) const BEFORE_CLAIM: &str = ", with the claim ";
const MOST_VALUES: usize = 1_000_000;
/// Each is tried against the condition at every start, which takes about a minute for this many.
pub(super) const MOST_COMBINATIONS: u128 = 100_000_000;

#[derive(Clone, Debug)]
pub(super) enum Source {
    Template(String),
    List(Vec<String>),
}

#[derive(Clone, Debug)]
pub(super) struct Family {
    pub source: Source,
    pub parameters: Vec<Parameter>,
    pub conditions: Vec<String>,
    /// It is decided for each rule set, with the parameters filled in.
    pub claim: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub name: String,
    values: Vec<String>,
}

/// One rule set as it is written, with the values that gave it.
pub(super) struct Member {
    pub values: Vec<String>,
    pub rules: String,
}

/// A value is a number only if it is written as one prints it, since the octal digits `07` are not
/// 7.
pub(super) fn as_number(value: &str) -> Option<i64> {
    value.parse().ok().filter(|number: &i64| number.to_string() == value)
}

/// Ends with leading zeros must be equally long, and so are all values between them.
fn range(first: &str, last: &str) -> Option<impl Iterator<Item = String> + use<>> {
    let ends = [first.trim(), last.trim_start_matches('=').trim()];
    let numbers = ends[0].parse::<i64>().ok()?..=ends[1].parse().ok()?;
    let is_padded = ends.iter().any(|end| end.len() > 1 && end.starts_with('0'));
    if numbers.is_empty() || (is_padded && ends[0].len() != ends[1].len()) {
        return None;
    }
    let width = if is_padded { ends[0].len() } else { 0 };
    Some(numbers.map(move |number| format!("{number:0width$}")))
}

impl Parameter {
    pub fn new(name: &str, values: impl Iterator<Item = String>) -> Result<Parameter> {
        let (name, values) = (name.trim(), values.take(MOST_VALUES + 1).unique().collect_vec());
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_name {
            return Err(invalid!(
                "`{}` is no name for a parameter; use letters, like p",
                excerpt(name)
            ));
        }
        if COLUMNS.iter().chain([&FAMILY]).any(|column| column.eq_ignore_ascii_case(name)) {
            return Err(invalid!(
                "`{name}` is a column of the result; give the parameter another name"
            ));
        }
        if !(1..=MOST_VALUES).contains(&values.len()) {
            return Err(invalid!("the parameter {name} needs 1 to {MOST_VALUES} values"));
        }
        Ok(Parameter { name: name.into(), values })
    }

    /// Reads `p=1..12`, `p=1,2,5..8` or `transfer=none,even`.
    pub fn parse(text: &str) -> Result<Parameter> {
        let Some((name, list)) = text.split_once('=') else {
            return Err(invalid!(
                "`{}` gives no values; write it like p=1..12 or p=1,2,5",
                excerpt(text)
            ));
        };
        let mut parts = Vec::new();
        for part in list.split(',').map(str::trim) {
            let Some((first, last)) = part.split_once("..") else {
                parts.push(Either::Left(std::iter::once(part.to_owned())));
                continue;
            };
            parts.push(Either::Right(range(first, last).ok_or_else(|| {
                invalid!("`{}` is no range; write it like 1..12 or 04..07, rising", excerpt(part))
            })?));
        }
        if list.trim().is_empty() {
            parts.clear();
        }
        Parameter::new(name, parts.into_iter().flatten())
    }

    fn in_braces(&self) -> String {
        format!("{{{}}}", self.name)
    }

    /// Here `07` counts too, since its digits join a neighbour's all the same.
    fn has_a_number(&self) -> bool {
        self.values.iter().any(|value| value.parse::<i64>().is_ok())
    }

    pub fn is_number(&self) -> bool {
        self.values.iter().all(|value| as_number(value).is_some())
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let follows = |one: &String, next: &String| match (as_number(one), as_number(next)) {
            (Some(one), Some(next)) => one.checked_add(1) == Some(next),
            _ => false,
        };
        let written = |run: &[String]| match run {
            [first, _, .., last] => format!("{first}..{last}"),
            short => short.join(","),
        };
        write!(f, "{}={}", self.name, self.values.chunk_by(follows).map(written).join(","))
    }
}

/// Here values stand side by side as digits, as in `octal:.{a}{b}`.
fn is_octal_code(term: &str) -> bool {
    term.trim_start().to_lowercase().starts_with("octal")
}

/// A piece of a template: text, or the place of a parameter.
enum Piece<'a> {
    Text(&'a str),
    Parameter(usize),
}

impl Family {
    pub fn add(&mut self, parameter: Parameter) -> Result<()> {
        if matches!(self.source, Source::List(_)) {
            return Err(invalid!("a list of rule sets has no parameters"));
        }
        if self.parameters.iter().any(|known| known.name.eq_ignore_ascii_case(&parameter.name)) {
            return Err(invalid!("the parameter {} is given twice", parameter.name));
        }
        self.parameters.push(parameter);
        Ok(())
    }

    /// The rule sets in order. The last parameter changes fastest.
    pub fn members(&self) -> Result<impl Iterator<Item = Result<Member>> + Send + '_> {
        let conditions: Vec<Condition> =
            self.conditions.iter().map(|text| self.condition(text)).try_collect()?;
        let template = match &self.source {
            Source::Template(template) => template,
            Source::List(list) => {
                let member =
                    |rules: &String| Ok(Member { values: Vec::new(), rules: rules.clone() });
                return Ok(Either::Left(list.iter().map(member)));
            }
        };
        let pieces = self.pieces(template)?;
        self.admit_neighbours(&pieces)?;
        let counts = self.parameters.iter().map(|parameter| parameter.values.len() as u128);
        if counts.fold(1, u128::saturating_mul) > MOST_COMBINATIONS {
            let message = format!(
                "the parameters have over {MOST_COMBINATIONS} combinations; narrow a range"
            );
            return Err(Error::TooLarge(message));
        }
        let member = move |values: Vec<&String>| {
            // No condition speaks of a parameter that is text.
            let numbers = values.iter().map(|value| value.parse().unwrap_or(0)).collect_vec();
            for condition in &conditions {
                if !condition.holds(&numbers)? {
                    return Ok(None);
                }
            }
            let rules = pieces.iter().map(|piece| match *piece {
                Piece::Text(text) => text,
                Piece::Parameter(place) => values[place],
            });
            Ok(Some(Member {
                rules: rules.collect(),
                values: values.into_iter().cloned().collect(),
            }))
        };
        let combinations = self.parameters.iter().map(|one| &one.values).multi_cartesian_product();
        Ok(Either::Right(combinations.map(member).filter_map(Result::transpose)))
    }

    /// Other braces than those of a parameter belong to the claim, as in `x_{n+1}`.
    pub fn claim_for(&self, values: &[String]) -> Option<String> {
        let fill = |claim: String, (parameter, value): (&Parameter, &String)| {
            claim.replace(&parameter.in_braces(), value)
        };
        Some(self.parameters.iter().zip(values).fold(self.claim.clone()?, fill))
    }

    fn pieces<'a>(&self, template: &'a str) -> Result<Vec<Piece<'a>>> {
        let (mut pieces, mut rest) = (Vec::new(), template);
        while let Some((before, inside)) = rest.split_once('{') {
            let Some((name, after)) = inside.split_once('}') else {
                return Err(invalid!("a {{ in the template is not closed"));
            };
            let Some(place) = self.parameters.iter().position(|one| one.name == name.trim()) else {
                return Err(invalid!(
                    "the template has {{{}}}, which is no parameter; braces hold one name, and \
                     --for p=1..12 gives it values",
                    excerpt(name)
                ));
            };
            pieces.extend([Piece::Text(before), Piece::Parameter(place)]);
            rest = after;
        }
        pieces.push(Piece::Text(rest));
        for (place, Parameter { name, .. }) in self.parameters.iter().enumerate() {
            let is_in_claim = self.claim.iter().any(|claim| claim.contains(&format!("{{{name}}}")));
            let is_it = |piece: &Piece| matches!(piece, Piece::Parameter(used) if *used == place);
            if !is_in_claim && !pieces.iter().any(is_it) {
                return Err(invalid!(
                    "the template does not use the parameter {name}; write {{{name}}} in it"
                ));
            }
        }
        Ok(pieces)
    }

    /// A value is filled in as text, so `2{k}` would be 21 where its author means a product.
    fn admit_neighbours(&self, pieces: &[Piece]) -> Result<()> {
        let written = |piece: &Piece| match *piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Parameter(place) => self.parameters[place].in_braces(),
        };
        let template: String = pieces.iter().map(written).collect();
        let has_numbered_piles = template.to_lowercase().contains("piles");
        let pile_letters = if has_numbered_piles { &PILE_LETTERS[..] } else { &[] };
        for term in template.split('+').filter(|term| !is_octal_code(term)) {
            self.admit_places(term, pile_letters)?;
        }
        self.claim.iter().try_for_each(|claim| self.admit_places(claim, &[]))
    }

    /// A number may follow only a word among `stems`.
    fn admit_places(&self, text: &str, stems: &[&str]) -> Result<()> {
        let numeric = self.parameters.iter().filter(|one| one.has_a_number()).collect_vec();
        for parameter in &numeric {
            let place = parameter.in_braces();
            let has_negative = parameter.values.iter().any(|value| value.starts_with('-'));
            for (start, _) in text.match_indices(&place) {
                let before = &text[..start];
                let after = &text[start + place.len()..];
                let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
                let joins_before = !word.is_empty() && !stems.contains(&word);
                let joins_after = after.starts_with(|c: char| c.is_ascii_digit())
                    || numeric.iter().any(|other| after.starts_with(&other.in_braces()));
                if joins_before || joins_after {
                    return Err(invalid!(
                        "in `{}`, the value of {place} would run together with what stands beside \
                         it; write a product with *, like 2*{place}",
                        excerpt(text.trim())
                    ));
                }
                if has_negative && after.trim_start().starts_with('^') {
                    return Err(invalid!(
                        "{place} may be negative, so write its power like ({place})^2"
                    ));
                }
            }
        }
        Ok(())
    }

    fn condition(&self, text: &str) -> Result<Condition> {
        if !self.parameters.iter().any(Parameter::is_number) {
            return Err(invalid!("a condition needs a parameter whose values are whole numbers"));
        }
        let names = self
            .parameters
            .iter()
            .map(|one| one.is_number().then_some(&one.name[..]))
            .collect_vec();
        Condition::parse_with_words(text, &names)
            .map_err(|error| invalid!("the condition `{}`: {}", excerpt(text), error.problem))
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Source::Template(template) => f.write_str(template.trim())?,
            Source::List(list) => {
                write!(f, "a list of rule sets that starts with {}", excerpt(&list[0]))?
            }
        }
        if !self.parameters.is_empty() {
            write!(f, " for {}", self.parameters.iter().join(" and "))?;
        }
        if !self.conditions.is_empty() {
            write!(f, " where {}", self.conditions.join("; "))?;
        }
        if let Some(claim) = &self.claim {
            write!(f, "{BEFORE_CLAIM}{}", claim.trim())?;
        }
        Ok(())
    }
}
