//! The tokens of a list as programs print it.

use crate::input::number::starts_like_number;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// What stands between a name and its value. A longer sign comes before its own beginning.
const SIGNS: [&str; 7] = [":=", "->", "=>", "<-", "→", "=", ":"];
/// The brackets of Mathematica's associations, and LaTeX's brackets and spaces.
const LONG_MARKS: [(&str, Token); 9] = [
    ("<|", Token::Open),
    ("|>", Token::Close),
    ("\\{", Token::Open),
    ("\\}", Token::Close),
    ("\\left", Token::Blank),
    ("\\right", Token::Blank),
    ("\\quad", Token::Blank),
    ("\\ ", Token::Blank),
    ("\\;", Token::Blank),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Comma,
    Semicolon,
    Sign,
    Blank,
    Tab,
    /// A word with a bracket right behind it, such as `array` or `np.int64`.
    Call(&'a str),
    Text(&'a str),
    /// With its quotes.
    Quoted(&'a str),
}

impl Token<'_> {
    pub fn is_space(self) -> bool {
        matches!(self, Token::Blank | Token::Tab)
    }

    pub fn is_number(self) -> bool {
        match self {
            Token::Text(text) => starts_like_number(text),
            Token::Quoted(text) => starts_like_number(&text[1..]),
            _ => false,
        }
    }

    /// How much deeper the brackets are after it.
    pub fn descent(self) -> i64 {
        i64::from(self == Token::Open) - i64::from(self == Token::Close)
    }
}

/// Each token of one line, with the place where it starts.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = (usize, Token<'_>)> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (token, length) = first_token(&line[start..])?;
        start += length;
        Some((start - length, token))
    })
}

fn sign_at(rest: &str) -> Option<&'static str> {
    SIGNS.into_iter().find(|sign| rest.starts_with(sign))
}

fn first_token(rest: &str) -> Option<(Token<'_>, usize)> {
    let first = rest.chars().next()?;
    if let Some(length) = quoted_length(rest) {
        return Some((Token::Quoted(&rest[..length]), length));
    }
    if let Some((mark, token)) = LONG_MARKS.into_iter().find(|(mark, _)| rest.starts_with(mark)) {
        return Some((token, mark.len()));
    }
    let token = match first {
        ',' => Token::Comma,
        ';' => Token::Semicolon,
        '\t' => Token::Tab,
        c if c.is_whitespace() || c == '"' || c == '$' => Token::Blank,
        c if OPENING.contains(&c) => Token::Open,
        c if CLOSING.contains(&c) => Token::Close,
        _ => {
            return Some(
                sign_at(rest).map_or_else(|| word(rest), |sign| (Token::Sign, sign.len())),
            );
        }
    };
    Some((token, first.len_utf8()))
}

fn word(rest: &str) -> (Token<'_>, usize) {
    let ends_word = |&(at, c): &(usize, char)| {
        !c.is_ascii_alphanumeric()
            && (c.is_whitespace()
                || ",;\"$".contains(c)
                || LONG_MARKS.iter().any(|(mark, _)| rest[at..].starts_with(mark))
                || OPENING.contains(&c)
                || CLOSING.contains(&c)
                || sign_at(&rest[at..]).is_some())
    };
    let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
    let text = &rest[..length];
    let is_call = rest[length..].starts_with(OPENING) && !starts_like_number(text);
    (if is_call { Token::Call(text) } else { Token::Text(text) }, length)
}

/// An apostrophe opens a quote only before a letter, since spreadsheets put one before numbers.
fn quoted_length(rest: &str) -> Option<usize> {
    let mark = match rest.as_bytes() {
        [b'"', ..] => b'"',
        [b'\'', letter, ..] if letter.is_ascii_alphabetic() => b'\'',
        _ => return None,
    };
    let mut bytes = rest.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        if byte == mark {
            return Some(at + 1);
        }
        if byte == b'\\' {
            bytes.next();
        }
    }
    None
}
