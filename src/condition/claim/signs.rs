//! The tokens that only claims have: rows with their indices, floors and roots as they are printed.

use crate::condition::Operator;
use crate::condition::token::{Logic, Token, other_game, plain, split};
use crate::notation::SUBSCRIPT;

const QUOTES: [char; 3] = ['"', '“', '”'];

const ONLY_ROWS: &str = "only x and y take an index in a claim; write a difference like Y(n) - \
                         X(n), or a gap like X(n + 1) - X(n)";

fn is_in_name(sign: char) -> bool {
    let is_letter = sign.is_alphabetic() && sign != 'φ' && SUBSCRIPT.usual(sign).is_none();
    is_letter || sign.is_ascii_digit() || sign == '_'
}

/// The tokens for the start of a claim, with the bytes that they take.
pub(super) fn first_tokens(text: &str) -> Result<(usize, Vec<Token>), String> {
    let single = |sign: char, token: Token| Ok((sign.len_utf8(), vec![token]));
    match text.chars().next() {
        Some(sign @ ('⌊' | '⌋' | '⌈' | '⌉' | '√' | '{' | '}' | ';')) => {
            single(sign, Token::Mark(sign))
        }
        Some('[') => other_game(text).map(|(length, game)| (length, vec![game])),
        Some(quote) if QUOTES.contains(&quote) => quoted(text, quote),
        Some('\'' | '‘' | '’') => Err("put text between double quotation marks".into()),
        Some('.') => Err("write a fraction, like 3/2; beside phi or sqrt it is exact".into()),
        Some('φ') => single('φ', Token::Word("phi".into())),
        Some('…') => Err("write all the first terms, like `from x₀ = 1, 2`".into()),
        Some(sign) if SUBSCRIPT.usual(sign).is_some() => Err(ONLY_ROWS.into()),
        Some(sign) if is_in_name(sign) && !sign.is_ascii_digit() => name_with_index(text),
        Some(_) | None => plain(text),
    }
}

fn quoted(text: &str, opening: char) -> Result<(usize, Vec<Token>), String> {
    let rest = &text[opening.len_utf8()..];
    let (length, closing) =
        rest.match_indices(QUOTES).next().ok_or("a closing quotation mark is missing")?;
    Ok((opening.len_utf8() + length + closing.len(), vec![Token::Text(rest[..length].into())]))
}

/// Readers differ on how far `mod` reaches, so it is a remainder only as in `(n mod 2)`.
pub(super) fn read_remainders(tokens: &mut [(usize, Token)]) {
    for start in 0..tokens.len() {
        if let [
            (_, Token::Open),
            (_, Token::Word(_)),
            (_, sign),
            (_, Token::Integer(_)),
            (_, Token::Close),
            ..,
        ] = &mut tokens[start..]
            && *sign == Token::Word("mod".into())
        {
            *sign = Token::Operator(Operator::Remainder);
        }
    }
}

/// The token of a name that may take an index.
fn indexed(name: &str) -> Option<Token> {
    match name {
        "x" | "X" => Some(Token::Row(0)),
        "y" | "Y" => Some(Token::Row(1)),
        "mex" => Some(Token::Word(name.into())),
        _ => None,
    }
}

/// An index comes out in braces, however it was written.
fn name_with_index(text: &str) -> Result<(usize, Vec<Token>), String> {
    let (name, after) = text.split_at(text.find(|sign| !is_in_name(sign)).unwrap_or(text.len()));
    let small: String = after.chars().take_while(|&sign| SUBSCRIPT.usual(sign).is_some()).collect();
    if !small.is_empty() {
        let index: String = small.chars().filter_map(|sign| SUBSCRIPT.usual(sign)).collect();
        let stem = indexed(name).ok_or(ONLY_ROWS)?;
        return Ok((name.len() + small.len(), braced(stem, &index)?));
    }
    let Some((stem, index)) = name.split_once('_') else {
        return plain_name(name);
    };
    if index.is_empty() && after.starts_with(['{', '(']) {
        return Ok((name.len(), vec![indexed(stem).ok_or(ONLY_ROWS)?]));
    }
    let is_word = index.chars().count() > 1 && index.chars().all(char::is_alphabetic);
    let Some(stem) = indexed(stem).filter(|_| !is_word) else {
        return plain_name(name);
    };
    if index.chars().count() != 1 && index.parse::<u64>().is_err() {
        return Err("put this index in braces, like x_{2n}".into());
    }
    Ok((name.len(), braced(stem, index)?))
}

fn plain_name(name: &str) -> Result<(usize, Vec<Token>), String> {
    let token = match name {
        "X" => Token::Row(0),
        "Y" => Token::Row(1),
        "for" => Token::Logic(Logic::For),
        _ => return plain(name),
    };
    Ok((name.len(), vec![token]))
}

fn braced(stem: Token, index: &str) -> Result<Vec<Token>, String> {
    let mut tokens = vec![stem, Token::Mark('{')];
    tokens.extend(tokens_of(index)?);
    tokens.push(Token::Mark('}'));
    Ok(tokens)
}

/// The tokens of a piece of a claim, with no end.
pub(super) fn tokens_of(text: &str) -> Result<Vec<Token>, String> {
    let placed = split(text, first_tokens).map_err(|fault| fault.problem)?;
    Ok(placed.into_iter().map(|placed| placed.1).filter(|token| *token != Token::End).collect())
}
