//! Reads `xₙ = mex{xᵢ, yᵢ : i < n}`, and says with quantifiers what it means.

use super::signs::tokens_of;
use super::{Meaning, Names, Quantifier, Statement};
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::Token;
use crate::condition::{Number, Operator, Relation};

pub(super) const USAGE: &str = "a mex is written like xₙ = mex{xᵢ, yᵢ : i < n}";
/// The tokens of `xₙ =`, or of `X(n) =`.
const HEAD_LENGTH: usize = 5;

fn tokens(piece: &str) -> Vec<Token> {
    tokens_of(piece).expect("the piece has only known signs")
}

impl Parser<'_> {
    pub(super) fn is_at_mex(&self) -> bool {
        let after_head = self.tokens.get(self.next + HEAD_LENGTH).map(|placed| &placed.1);
        matches!(self.peek(), Token::Row(_)) && after_head == Some(&Token::Word("mex".into()))
    }

    pub(super) fn mex(&mut self) -> Result<Statement> {
        let at = self.at();
        let has_head = self.take_all(&tokens("xₙ = mex")) || self.take_all(&tokens("X(n) = mex"));
        let gap = self.mex_gap();
        let has_set = self.take_all(&tokens("{xᵢ, yᵢ : i < n}"));
        if !has_head || gap == 0 || !has_set || self.names().shape.piles != 2 {
            return fail(at, USAGE);
        }
        let names = self.names();
        let n = names.variable("n");
        let earlier = Earlier { names, n: Number::Variable(n) };
        let definition = if gap == 1 { earlier.least_missing() } else { earlier.first_gap(gap) };
        Ok(Statement::Mex { gap, definition: Box::new(definition) })
    }

    /// The index of `mex`, or 1.
    fn mex_gap(&mut self) -> i64 {
        match self.tokens[self.next..] {
            [(_, Token::Mark('{')), (_, Token::Integer(gap)), (_, Token::Mark('}')), ..] => {
                self.next += 3;
                gap
            }
            _ => 1,
        }
    }
}

/// Makes statements about the numbers that the rows before n have taken.
struct Earlier<'a> {
    names: &'a mut Names,
    n: Number,
}

fn plus(number: &Number, gap: i64) -> Number {
    Number::operation(Operator::Add, number.clone(), Number::Constant(gap))
}

impl Earlier<'_> {
    /// Some number has all these properties.
    fn some(&mut self, has: impl FnOnce(&mut Self, &Number) -> Vec<Statement>) -> Statement {
        let variable = self.names.add(Meaning::Named("m".into()));
        let body = Statement::all(has(self, &Number::Variable(variable)));
        Statement::Quantified(Quantifier::Exists, vec![variable.place], Box::new(body))
    }

    fn is_taken(&mut self, number: &Number) -> Statement {
        self.some(|earlier, m| {
            let rows = [0, 1].map(|coordinate| earlier.names.row(coordinate, m.clone()));
            let is_in_row = rows.map(|row| Statement::comparing(&row, Relation::Equal, number));
            let is_before = Statement::comparing(m, Relation::Less, &earlier.n);
            vec![is_before, Statement::Any(is_in_row.into())]
        })
    }

    fn least_missing(mut self) -> Statement {
        let x = self.names.row(0, self.n.clone());
        let is_missing = self.is_taken(&x).negated();
        let has_smaller = self.some(|earlier, z| {
            vec![Statement::comparing(z, Relation::Less, &x), earlier.is_taken(z).negated()]
        });
        Statement::all(vec![is_missing, has_smaller.negated()])
    }

    /// Gurvich's mex lies b past the first taken number that no other follows within b.
    fn first_gap(mut self, b: i64) -> Statement {
        let x = self.names.row(0, self.n.clone());
        let is_zero = |number| Statement::comparing(number, Relation::Equal, &Number::Constant(0));
        let is_first_row = Statement::all(vec![is_zero(&self.n), is_zero(&x)]);
        let ends_gap = self.gap_ends(b, Relation::Equal, &x);
        let has_earlier_gap = self.gap_ends(b, Relation::Less, &x);
        let is_candidate = Statement::Any(vec![is_first_row, ends_gap]);
        Statement::all(vec![is_candidate, has_earlier_gap.negated()])
    }

    /// Some taken z is followed by none within b, and z + b compares so with x.
    fn gap_ends(&mut self, b: i64, relation: Relation, x: &Number) -> Statement {
        self.some(|earlier, z| {
            let end = plus(z, b);
            let is_followed = earlier.some(|earlier, w| {
                let is_later = Statement::comparing(z, Relation::Less, w);
                let is_near = Statement::comparing(w, Relation::AtMost, &end);
                vec![is_later, is_near, earlier.is_taken(w)]
            });
            let is_there = Statement::comparing(&end, relation, x);
            vec![is_there, earlier.is_taken(z), is_followed.negated()]
        })
    }
}
