//! Splits a condition into words, numbers and signs.

use super::{Operator, Relation, SyntaxError};

const MOST_NESTED_GAMES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Integer(i64),
    Word(String),
    Operator(Operator),
    Relation(Relation),
    Not,
    And,
    Or,
    Open,
    Close,
    Comma,
    /// The rule text in `P[RULES]`. In a claim, the name before it is a token of its own.
    Game(String),
    /// In a claim, what stands between quotation marks.
    Text(String),
    /// `implies`, `iff`, `forall`, `exists`, `for` and the colon, which only claims have.
    Logic(Logic),
    /// In a claim, the name of the rows' x with 0, or of their y with 1.
    Row(usize),
    /// In a claim, a brace, a semicolon, a root sign, or a bracket of a floor or a ceiling.
    Mark(char),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Logic {
    Implies,
    Iff,
    Forall,
    Exists,
    For,
    Colon,
}

/// A sign comes before the shorter ones that it starts with.
const SIGNS: [(&str, Token); 36] = [
    ("==", Token::Relation(Relation::Equal)),
    ("!=", Token::Relation(Relation::Unequal)),
    ("<=", Token::Relation(Relation::AtMost)),
    (">=", Token::Relation(Relation::AtLeast)),
    ("&&", Token::And),
    ("||", Token::Or),
    ("=", Token::Relation(Relation::Equal)),
    ("≠", Token::Relation(Relation::Unequal)),
    ("<", Token::Relation(Relation::Less)),
    ("≤", Token::Relation(Relation::AtMost)),
    (">", Token::Relation(Relation::Greater)),
    ("≥", Token::Relation(Relation::AtLeast)),
    ("!", Token::Not),
    ("+", Token::Operator(Operator::Add)),
    ("-", Token::Operator(Operator::Subtract)),
    ("−", Token::Operator(Operator::Subtract)),
    ("*", Token::Operator(Operator::Multiply)),
    ("·", Token::Operator(Operator::Multiply)),
    ("×", Token::Operator(Operator::Multiply)),
    ("⋅", Token::Operator(Operator::Multiply)),
    ("/", Token::Operator(Operator::Divide)),
    ("%", Token::Operator(Operator::Remainder)),
    ("^", Token::Operator(Operator::Power)),
    ("(", Token::Open),
    (")", Token::Close),
    (",", Token::Comma),
    ("¬", Token::Not),
    ("∧", Token::And),
    ("∨", Token::Or),
    ("⇒", Token::Logic(Logic::Implies)),
    ("→", Token::Logic(Logic::Implies)),
    ("⇔", Token::Logic(Logic::Iff)),
    ("↔", Token::Logic(Logic::Iff)),
    ("∀", Token::Logic(Logic::Forall)),
    ("∃", Token::Logic(Logic::Exists)),
    (":", Token::Logic(Logic::Colon)),
];

/// What people type from other languages, and what to say to them.
const MISTAKES: [(&str, &str); 8] = [
    ("**", "write a power with ^"),
    ("//", "write / alone, which rounds down"),
    ("=<", "write <="),
    ("=>", "write >=, or in a claim `implies`"),
    ("<=>", "write `iff` in a claim"),
    ("->", "write `implies` in a claim"),
    ("<>", "write !="),
    (".", "numbers are whole; in place of j < 1.5i write 2j < 3i"),
];

/// Gives the tokens for the start of a text, with the bytes that they take.
type Reader = fn(&str) -> Result<(usize, Vec<Token>), String>;

/// The tokens, each with the byte at which it starts. The last one is [`Token::End`].
pub(super) fn split(text: &str, read: Reader) -> Result<Vec<(usize, Token)>, SyntaxError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let at = text.len() - rest.len();
        let (length, first) = read(rest).map_err(|problem| SyntaxError { at, problem })?;
        tokens.extend(first.into_iter().map(|token| (at, token)));
        rest = rest[length..].trim_start();
    }
    tokens.push((text.len(), Token::End));
    Ok(tokens)
}

/// The [`Reader`] for the conditions of rules.
pub(super) fn plain(text: &str) -> Result<(usize, Vec<Token>), String> {
    first_token(text).map(|(length, token)| (length, vec![token]))
}

fn first_token(text: &str) -> Result<(usize, Token), String> {
    let leading =
        |belongs: fn(char) -> bool| &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())];
    let digits = leading(|c| c.is_ascii_digit());
    let letters = leading(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
    if !digits.is_empty() {
        let too_long =
            |_| format!("a number may be up to {}; write a larger one as a power", i64::MAX);
        return Ok((digits.len(), Token::Integer(digits.parse().map_err(too_long)?)));
    }
    if letters.eq_ignore_ascii_case("p") && text[1..].trim_start().starts_with('[') {
        return other_game(text);
    }
    if !letters.is_empty() {
        let token = match letters.to_lowercase().as_str() {
            "not" => Token::Not,
            "and" => Token::And,
            "or" => Token::Or,
            "implies" => Token::Logic(Logic::Implies),
            "iff" => Token::Logic(Logic::Iff),
            "forall" => Token::Logic(Logic::Forall),
            "exists" => Token::Logic(Logic::Exists),
            _ => Token::Word(letters.into()),
        };
        return Ok((letters.len(), token));
    }
    if let Some((_, advice)) = MISTAKES.iter().find(|mistake| text.starts_with(mistake.0)) {
        return Err((*advice).into());
    }
    if let Some((sign, token)) = SIGNS.iter().find(|sign| text.starts_with(sign.0)) {
        return Ok((sign.len(), token.clone()));
    }
    Err(match text.chars().next() {
        Some('|') => {
            "write abs(i-j) for an absolute value, `or` for a choice, and j%i=0 for “i divides j”"
        }
        Some('&') => "write `and` or &&",
        Some('²' | '³') => "write a power with ^, like i^2",
        Some('[' | ']' | '{' | '}') => "use round parentheses",
        Some(_) | None => "this sign is unknown; use + - * / % ^ and = != < <= > >=",
    }
    .into())
}

/// The token for a text up to the end of its first square brackets.
pub(super) fn other_game(text: &str) -> Result<(usize, Token), String> {
    let start = text.find('[').unwrap_or(0) + 1;
    let mut depth = 1;
    for (at, bracket) in text[start..].match_indices(['[', ']']) {
        depth = if bracket == "[" { depth + 1 } else { depth - 1 };
        if depth > MOST_NESTED_GAMES {
            return Err(format!("games may stand {MOST_NESTED_GAMES} deep within each other"));
        }
        if depth == 0 {
            return Ok((start + at + 1, Token::Game(text[start..start + at].into())));
        }
    }
    Err("a closing ] is missing; write it like P[wythoff](i,j)".into())
}
