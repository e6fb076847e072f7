//! A claim as LaTeX, sign by sign as the user wrote it.

use super::rounding::spelled_out;
use super::token::{Logic, Token, tokens};
use super::{Claim, Operator, Relation};

impl Claim {
    /// LaTeX for mathematics mode, for text that reads as a claim.
    pub fn latex(text: &str) -> String {
        let tokens: Vec<Token> =
            tokens(text).unwrap_or_default().into_iter().map(|token| token.1).collect();
        let latex = signs(&spelled_out(&tokens));
        // A minus sign that follows no number is a sign, and stands close.
        latex.replace("  - ", " -").replace("( - ", "(-").replace("{ - ", "{-").trim().into()
    }
}

fn signs(mut tokens: &[Token]) -> String {
    // What closes each open parenthesis.
    let (mut latex, mut closings) = (String::new(), Vec::new());
    while let [token, later @ ..] = tokens {
        tokens = later;
        if let (Token::Word(word), [Token::Open, inside @ ..]) = (token, later)
            && let Some((opening, closing)) = brackets(word)
        {
            latex += opening;
            closings.push(closing);
            tokens = inside;
        } else if *token == Token::Operator(Operator::Power) {
            let (exponent, after) = later.split_at(exponent_length(later));
            latex += &format!("^{{{}}}", signs(without_parentheses(exponent)));
            tokens = after;
        } else if *token == Token::Close {
            latex += closings.pop().unwrap_or(")");
        } else {
            closings.extend((*token == Token::Open).then_some(")"));
            latex += &sign(token);
        }
    }
    latex
}

/// How many of the tokens after a `^` it raises to. In `2^3^4` that is all of `3^4`.
fn exponent_length(tokens: &[Token]) -> usize {
    let length = match tokens {
        [] => return 0,
        [Token::Operator(Operator::Subtract), later @ ..] => return 1 + exponent_length(later),
        [Token::Word(_), Token::Open, ..] => 1 + group_length(&tokens[1..]),
        _ => group_length(tokens),
    };
    match &tokens[length..] {
        [Token::Operator(Operator::Power), later @ ..] => length + 1 + exponent_length(later),
        _ => length,
    }
}

/// The first token, and if that opens a parenthesis, all up to its end.
fn group_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (place, token) in tokens.iter().enumerate() {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        if depth == 0 {
            return place + 1;
        }
    }
    tokens.len()
}

fn without_parentheses(tokens: &[Token]) -> &[Token] {
    match tokens {
        [Token::Open, inside @ .., Token::Close] if group_length(tokens) == tokens.len() => inside,
        _ => tokens,
    }
}

fn brackets(function: &str) -> Option<(&'static str, &'static str)> {
    match function {
        "floor" => Some(("\\lfloor ", " \\rfloor")),
        "sqrt" => Some(("\\sqrt{", "}")),
        "abs" => Some(("|", "|")),
        "X" => Some(("x_{", "}")),
        "Y" => Some(("y_{", "}")),
        _ => None,
    }
}

fn sign(token: &Token) -> String {
    match token {
        Token::Integer(value) => return value.to_string(),
        Token::Word(word) => match word.as_str() {
            "phi" | "φ" => "\\varphi ",
            "min" | "max" | "gcd" => return format!("\\{word}"),
            _ if word.len() == 1 && word != "_" => word,
            _ => return format!("\\mathit{{{}}}", word.replace('_', "\\_")),
        },
        Token::Operator(Operator::Add) => " + ",
        Token::Operator(Operator::Subtract) => " - ",
        Token::Operator(Operator::Multiply) => " \\cdot ",
        Token::Operator(Operator::Divide) => "/",
        Token::Operator(Operator::Remainder) => " \\bmod ",
        Token::Operator(Operator::Power) => "^",
        Token::Relation(Relation::Equal) => " = ",
        Token::Relation(Relation::Unequal) => " \\ne ",
        Token::Relation(Relation::Less) => " < ",
        Token::Relation(Relation::AtMost) => " \\le ",
        Token::Relation(Relation::Greater) => " > ",
        Token::Relation(Relation::AtLeast) => " \\ge ",
        Token::Not => "\\neg ",
        Token::And => " \\wedge ",
        Token::Or => " \\vee ",
        Token::Logic(Logic::Implies) => " \\Rightarrow ",
        Token::Logic(Logic::Iff) => " \\Leftrightarrow ",
        Token::Logic(Logic::Forall) => "\\forall ",
        Token::Logic(Logic::Exists) => "\\exists ",
        Token::Logic(Logic::Colon) => "\\colon ",
        Token::Open => "(",
        Token::Close => ")",
        Token::Comma => ", ",
        Token::End => "",
    }
    .into()
}
