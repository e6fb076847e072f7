//! Spells out what `/` and `%` mean in a claim, so that it stays true when it is printed.

use super::Operator;
use super::claim::is_factor;
use super::token::Token;

/// The product that is being read at one depth of parentheses.
struct Product {
    /// The place of its first token.
    start: usize,
    /// Inside a floor a quotient is exact. Elsewhere it rounds down.
    is_exact: bool,
    /// A division or a remainder whose divisor is still being read.
    waiting: Option<Operator>,
}

/// The same claim with a floor around each quotient that rounds down, and parentheses around each
/// remainder that is part of a sum or a product, and each quotient that a factor follows with no
/// sign.
pub(super) fn spelled_out(tokens: &[Token]) -> Vec<Token> {
    let mut spelled = Vec::new();
    let mut product = Product { start: 0, is_exact: false, waiting: None };
    let mut enclosing = Vec::new();
    let mut previous = &Token::End;
    for token in tokens {
        let follows_factor = match previous {
            Token::Word(word) => *token != Token::Open || is_factor(word),
            other => matches!(other, Token::Integer(_) | Token::Close),
        };
        if follows_factor && *token != Token::Operator(Operator::Power) {
            product.end_divisor(&mut spelled, token);
        }
        spelled.push(token.clone());
        match token {
            Token::Open => {
                let is_exact = match previous {
                    // Every other function takes whole numbers.
                    Token::Word(word) if !is_factor(word) => word == "floor",
                    _ => product.is_exact,
                };
                let inner = Product { start: spelled.len(), is_exact, waiting: None };
                enclosing.push(std::mem::replace(&mut product, inner));
            }
            Token::Close => product = enclosing.pop().unwrap_or(product),
            Token::Operator(operator @ (Operator::Divide | Operator::Remainder)) => {
                product.waiting = Some(*operator);
            }
            // This minus is a sign, and belongs to its factor.
            Token::Operator(Operator::Subtract) if !follows_factor => {}
            Token::Operator(Operator::Multiply | Operator::Power) => {}
            Token::Integer(_) | Token::Word(_) => {}
            Token::Operator(Operator::Add | Operator::Subtract)
            | Token::Relation(_)
            | Token::Not
            | Token::And
            | Token::Or
            | Token::Logic(_)
            | Token::Comma
            | Token::End => product.start = spelled.len(),
        }
        previous = token;
    }
    spelled
}

impl Product {
    fn end_divisor(&mut self, spelled: &mut Vec<Token>, next: &Token) {
        let Some(operator) = self.waiting.take() else { return };
        let rounds = operator == Operator::Divide && !self.is_exact;
        let factor_follows = matches!(next, Token::Open | Token::Word(_));
        let is_operand = matches!(spelled[..self.start].last(), Some(Token::Operator(_)))
            || matches!(next, Token::Operator(_));
        if !(rounds || factor_follows || (operator == Operator::Remainder && is_operand)) {
            return;
        }
        spelled.insert(self.start, Token::Open);
        spelled.push(Token::Close);
        if rounds {
            spelled.insert(self.start, Token::Word("floor".into()));
        }
    }
}
