//! The sentences that pin down a function: the rows, a floor, or the letters of a fixed point. A
//! proof trusts this file.

use super::theory::{Obligation, obligation};
use super::variables::{M, N, U, V, X, Y};
use crate::automata::{Form, Formula, Predicate, Var};
use num_bigint::BigInt;

/// f(n + 1) − f(n) is at least so much.
fn rises_by(graph: &Predicate, least: i64) -> Formula {
    let follows = (Form::from(M) - N - Form::number(1)).is_zero();
    let gap = (Form::from(U) - X).at_least(least);
    Formula::exists(&[M, X, U], Formula::all([graph.of(&[N, X]), graph.of(&[M, U]), follows, gap]))
}

fn function_obligations(graph: &Predicate) -> Vec<Obligation> {
    let has_two =
        Formula::all([graph.of(&[N, X]), graph.of(&[N, U]), (Form::from(U) - X).at_least(1)]);
    vec![
        obligation("total", &[N], Formula::exists(&[X], graph.of(&[N, X])).negated()),
        obligation("single", &[N], Formula::exists(&[X, U], has_two)),
    ]
}

/// If f rises from f(0) = 0, and f(n) and f(n) + an for n ≥ 1 take each positive number once, then
/// f(n) is the least number that is not yet taken. By Beatty's theorem ⌊nα⌋ is such an f, so it is
/// f.
pub(super) fn floor_obligations(graph: &Predicate, a: i64) -> Vec<Obligation> {
    let is_positive = |variable: Var| Form::from(variable).at_least(1);
    let starts_late = Formula::all([graph.of(&[N, X]), Form::from(N).is_zero(), is_positive(X)]);
    let is_lower = Formula::exists(&[N], graph.of(&[N, Y]));
    let is_sum = (Form::from(N) * &BigInt::from(a) + X - Y).is_zero();
    let is_upper = Formula::exists(&[N, X], Formula::all([graph.of(&[N, X]), is_sum]));
    let is_not_once = Formula::all([is_positive(Y), is_lower.differs_from(is_upper).negated()]);
    let mut obligations = function_obligations(graph);
    obligations.push(obligation("start", &[N, X], starts_late));
    obligations.push(obligation("rising", &[N], rises_by(graph, 1).negated()));
    obligations.push(obligation("complementary", &[Y], is_not_once));
    obligations
}

/// A function that rises and reaches exactly the listed squares numbers them from 0.
pub(super) fn row_obligations(
    row_x: &Predicate,
    row_y: &Predicate,
    listed: Formula,
) -> Vec<Obligation> {
    let is_higher = Formula::all([rises_by(row_x, 0), rises_by(row_y, 1)]);
    let rises = Formula::any([rises_by(row_x, 1), is_higher]);
    let mut obligations = function_obligations(row_x);
    obligations.extend(function_obligations(row_y));
    obligations.push(obligation("rising", &[N], rises.negated()));
    let has_row = Formula::exists(&[N], Formula::all([row_x.of(&[N, X]), row_y.of(&[N, Y])]));
    obligations.push(obligation("listed", &[X, Y], listed.differs_from(has_row)));
    obligations
}

/// Let the image of each letter w(n) stand at L(n), and end at L(n + 1), from L(0) = 0 on. Then w is
/// its own image. If the image of w(0) = 0 is longer than one letter, only one word is.
pub(super) fn letter_obligations(
    letter: &Predicate,
    length: &Predicate,
    images: &[Vec<usize>],
) -> Vec<Obligation> {
    let is = |variable: Var, value: usize| (Form::from(variable) - Form::number(value)).is_zero();
    let is_past = |later: Var, earlier: Var, gap: usize| {
        (Form::from(later) - earlier - Form::number(gap)).is_zero()
    };
    let mut obligations = function_obligations(letter);
    obligations.extend(function_obligations(length));
    for graph in [letter, length] {
        let starts_late = Formula::all([graph.of(&[N, X]), is(N, 0), Form::from(X).at_least(1)]);
        obligations.push(obligation("start", &[N, X], starts_late));
    }
    let is_foreign = Formula::all([letter.of(&[N, X]), Form::from(X).at_least(images.len())]);
    obligations.push(obligation("alphabet", &[N, X], is_foreign));

    let mut faults = Vec::new();
    for (own, image) in images.iter().enumerate() {
        let ends_elsewhere = is_past(U, X, image.len()).negated();
        let ends_elsewhere = Formula::all([is_past(M, N, 1), length.of(&[M, U]), ends_elsewhere]);
        let differs_at = |(gap, &due): (usize, &usize)| {
            Formula::all([is_past(M, X, gap), letter.of(&[M, U]), is(U, due).negated()])
        };
        let is_wrong =
            Formula::any(image.iter().enumerate().map(differs_at).chain([ends_elsewhere]));
        let is_own = Formula::exists(&[V], Formula::all([letter.of(&[N, V]), is(V, own)]));
        faults.push(Formula::all([is_own, length.of(&[N, X]), Formula::exists(&[M, U], is_wrong)]));
    }
    obligations.push(obligation("image", &[N, X], Formula::any(faults)));
    obligations
}
