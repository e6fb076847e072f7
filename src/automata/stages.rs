//! Restates a term so that it can be projected in stages.
//!
//! A *link* is a range that compares a sum of free variables with a sum of bound ones. For example,
//! a diagonal move from (x, y) to (u, v) compares y − x with v − u. Once each sum has a variable of
//! its own, the bound variables can go one at a time, and no product has more than a few tracks.

use super::elimination::follows;
use super::term::Term;
use super::{Form, Formula, Var};
use num_bigint::BigInt;

impl Term {
    /// The same term, with links that compare single variables where the sums have a known sign.
    pub fn with_named_sums(&self, mut fresh: impl FnMut() -> Var) -> Option<Term> {
        let mut named = Term { bound: self.bound.clone(), literals: Vec::new() };
        let mut ranges = Vec::new();
        for literal in &self.literals {
            let Some(link) = literal.as_range().filter(|range| self.is_link(range)) else {
                named.literals.push(literal.clone());
                continue;
            };
            let mut total = Form::default();
            for sum in self.sides(link) {
                let Some(sign) = self.sign_of(&sum).filter(|_| sum.parts().0.len() > 1) else {
                    total = total + sum;
                    continue;
                };
                let size = fresh();
                let signed = Form::from(size) * &sign;
                named.bound.push(size);
                ranges.push((sum - signed.clone()).is_zero());
                total = total + signed;
            }
            ranges.push(total.between(link.low.clone(), link.high.clone()));
        }
        named.and_ranges(ranges)
    }

    /// 1 if the sum is shown never to be negative, and −1 if never to be positive.
    fn sign_of(&self, sum: &Form) -> Option<BigInt> {
        let has = |sign: &BigInt| match (sum.clone() * sign).at_least(0) {
            Formula::Range(range) => follows(&range, &self.ranges()),
            other => other.is_plainly_true(),
        };
        [1, -1].map(BigInt::from).into_iter().find(has)
    }
}
