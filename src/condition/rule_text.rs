//! Cuts rule text into its terms, for any number of piles. An error names the term and the place in
//! it.

use super::{Condition, Number, Scope, SyntaxError};
use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use itertools::Itertools;

const MOST_TERMS: usize = 256;

/// A term such as `block:k=2(i=j)`. Its name and list have no capitals, and no spaces but between
/// digits.
pub(crate) struct Written<'a> {
    pub name: String,
    /// What follows the colon.
    pub list: Option<String>,
    /// What follows the opening parenthesis.
    rest: Option<&'a str>,
    /// How many characters of the rule text come before `rest`.
    offset: usize,
}

impl<'a> Written<'a> {
    fn new(text: &'a str, offset: usize) -> Written<'a> {
        let (head, rest) =
            text.split_once('(').map_or((text, None), |(head, rest)| (head, Some(rest)));
        let plain = without_spaces(head).to_lowercase().replace('è', "e");
        let (name, list) =
            plain.split_once(':').map_or((&*plain, None), |(name, list)| (name, Some(list)));
        let offset = offset + head.chars().count() + 1;
        Written { name: name.into(), list: list.map(String::from), rest, offset }
    }

    pub fn has_parenthesis(&self) -> bool {
        self.rest.is_some()
    }

    /// What stands in the parentheses, and how many characters of the rule text come before that.
    pub fn inside(&self, example: &str) -> Result<(&'a str, usize)> {
        let missing = || invalid!("the part in parentheses is missing; write it like {example}");
        Ok((up_to_closing(self.rest.ok_or_else(missing)?, self.offset)?, self.offset))
    }

    pub fn refuse_parenthesis(&self, example: &str) -> Result<()> {
        if self.has_parenthesis() {
            return Err(invalid!("{} takes no parentheses; write it like {example}", self.name));
        }
        Ok(())
    }
}

/// A space between two digits stays, so that `1 3 4` is not read as 134.
fn without_spaces(text: &str) -> String {
    let mut plain = String::new();
    for word in text.split_whitespace() {
        if plain.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            plain.push(' ');
        }
        plain += word;
    }
    plain
}

pub(crate) fn admit_terms(count: usize) -> Result<()> {
    if count > MOST_TERMS {
        return Err(Error::TooLarge(format!(
            "the rules have {count} terms, over the limit of {MOST_TERMS}"
        )));
    }
    Ok(())
}

/// Reads each of the terms that `+` joins outside parentheses. The text stands `offset` characters
/// into what the user wrote.
pub(crate) fn read_terms<T>(
    text: &str,
    mut offset: usize,
    mut read: impl FnMut(&Written) -> Result<T>,
) -> Result<Vec<T>> {
    let mut depth = 0usize;
    let is_joint = |c: char| {
        depth = if c == ')' { depth.saturating_sub(1) } else { depth + usize::from(c == '(') };
        c == '+' && depth == 0
    };
    let written = text.split(is_joint).collect_vec();
    admit_terms(written.len())?;
    let mut terms = Vec::new();
    for (written, number) in written.into_iter().zip(1..) {
        let failure = |error: Error| Error::Rules {
            number,
            term: excerpt(written),
            problem: error.to_string(),
        };
        terms.push(read(&Written::new(written, offset)).map_err(failure)?);
        offset += written.chars().count() + 1;
    }
    Ok(terms)
}

/// Reads a condition that stands `offset` characters into what the user wrote.
pub(crate) fn read_condition(text: &str, offset: usize, scope: Scope) -> Result<Condition> {
    Condition::parse(text, scope).map_err(|fault| placed(fault, text, offset))
}

pub(crate) fn read_number(text: &str, offset: usize, scope: Scope) -> Result<Number> {
    Number::parse(text, scope).map_err(|fault| placed(fault, text, offset))
}

fn placed(SyntaxError { at, problem }: SyntaxError, text: &str, offset: usize) -> Error {
    let column = offset + text[..at].chars().count() + 1;
    match excerpt(&text[at..]) {
        rest if rest.is_empty() => {
            invalid!("at character {column}, where the condition ends: {problem}")
        }
        rest => invalid!("at character {column}, `{rest}`: {problem}"),
    }
}

/// The text before the parenthesis that closes a term's condition, which must end the term.
fn up_to_closing(text: &str, offset: usize) -> Result<&str> {
    let mut depth = 1;
    for (at, c) in text.char_indices() {
        depth += i64::from(c == '(') - i64::from(c == ')');
        if depth > 0 {
            continue;
        }
        let after = excerpt(&text[at + 1..]);
        if after.is_empty() {
            return Ok(&text[..at]);
        }
        return Err(invalid!(
            "the condition ends at character {}, but `{after}` follows; put it inside the \
             parentheses, or join terms with +",
            offset + text[..=at].chars().count()
        ));
    }
    Err(invalid!("the parenthesis at character {offset} is never closed"))
}
