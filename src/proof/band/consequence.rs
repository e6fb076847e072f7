//! The claims that follow from a band. A proof trusts this file.
//!
//! In a row with the lag L and B = y − βx, both n and y are sums of multiples of x, L and B. So a
//! linear inequality holds in every row if it does not fall with x, and holds at x = 0 for all L and
//! B within their bounds.

use super::{Band, THOUSAND, slopes_of};
use crate::condition::{
    Claim, Class, Game, Inequality, Linear, Meaning, Number, Quantifier, Relation, Statement, Surd,
};
use crate::sequence::Quadratic;

/// The factors of n, x, y and 1.
type Form = [Quadratic; 4];
const N: usize = 0;
const X: usize = 1;
const Y: usize = 2;
const ONE: usize = 3;

/// The variables that stand for one and the same row.
#[derive(Clone, Copy)]
enum Row {
    /// The place of n, in `X(n)` and `Y(n)`.
    Numbered(usize),
    /// The places of x and y, where `P(x, y)` and x ≤ y are assumed.
    Square([usize; 2]),
}

struct Reasoner<'a> {
    band: &'a Band,
    claim: &'a Claim,
    row: Row,
}

fn place(number: &Number) -> Option<usize> {
    if let Number::Variable(variable) = number { Some(variable.place) } else { None }
}

fn conjuncts(statement: &Statement) -> Vec<&Statement> {
    match statement {
        Statement::All(_, parts) => parts.iter().flat_map(conjuncts).collect(),
        other => vec![other],
    }
}

/// The square that a premise shows to be a row.
fn square_of(premise: &Statement) -> Option<Row> {
    let parts = conjuncts(premise);
    let square = parts.iter().find_map(|part| match part {
        Statement::Member(Class::P, Game::Own, numbers) if numbers.len() == 2 => {
            Some([place(&numbers[0])?, place(&numbers[1])?])
        }
        _ => None,
    })?;
    let orders_it = |part: &&Statement| {
        let Statement::Chain(links) = part else { return false };
        links.iter().any(|link| {
            matches!(link.relation, Relation::AtMost | Relation::Less)
                && [place(&link.left), place(&link.right)] == square.map(Some)
        })
    };
    parts.iter().any(orders_it).then_some(Row::Square(square))
}

impl Band {
    /// If not, the claim may still be true.
    pub(in crate::proof) fn implies(&self, claim: &Claim) -> bool {
        let is_named = |&place: &usize| matches!(claim.meanings[place], Meaning::Named(_));
        let mut rows = (0..claim.meanings.len()).filter(is_named).map(Row::Numbered);
        rows.any(|row| Reasoner { band: self, claim, row }.shows(&claim.statement))
    }

    /// A number below which a form does not go in any row.
    fn least(&self, form: &Form) -> Option<Quadratic> {
        let [_, beta] = slopes_of(self.a).ok()?;
        let ratio = beta.affine(1, -1, 1);
        let of_lag = form[N].affine(-1, 0, self.a);
        let of_beam = form[Y].plus(&of_lag.negated()).ok()?;
        let of_x = of_beam.product(&ratio)?.plus(&form[X]).ok()?.plus(&form[Y]).ok()?;
        if of_x.sign().is_lt() {
            return None;
        }
        let ends = self.grounds.ends;
        let lowest = |factor: &Quadratic, [low, high]: [i64; 2], unit: i64| {
            factor.affine(if factor.sign().is_lt() { high } else { low }, 0, unit)
        };
        let by_beam = lowest(&of_lag, ends.lag, 1).plus(&lowest(&of_beam, ends.beam, THOUSAND));
        // B is also L − (β − 1)(x − αn), which is the better way for some forms.
        let of_drift = of_beam.product(&ratio)?.negated();
        let by_drift = lowest(&form[Y], ends.lag, 1).plus(&lowest(&of_drift, ends.drift, THOUSAND));
        let [by_beam, by_drift] = [by_beam.ok()?, by_drift.ok()?];
        let is_beam_better = by_beam.plus(&by_drift.negated()).ok()?.sign().is_gt();
        form[ONE].plus(if is_beam_better { &by_beam } else { &by_drift }).ok()
    }
}

impl Reasoner<'_> {
    /// Whether it holds for all values of its variables.
    fn shows(&self, statement: &Statement) -> bool {
        match statement {
            Statement::All(_, parts) => parts.iter().all(|part| self.shows(part)),
            Statement::Any(parts) => parts.iter().any(|part| self.shows(part)),
            Statement::Real(_, inner) => self.shows(inner),
            // A square's places must stay those of the premise, so nothing is bound below it.
            Statement::Quantified(Quantifier::Forall, _, inner) => {
                matches!(self.row, Row::Numbered(_)) && self.shows(inner)
            }
            Statement::Implies(_, parts) => {
                let [premise, conclusion] = &**parts;
                let shows_of = |row| Reasoner { row, ..*self }.shows(conclusion);
                self.shows(conclusion) || square_of(premise).is_some_and(shows_of)
            }
            Statement::Sign(surd, true) => self.least(surd, 1).is_some_and(|it| it.sign().is_ge()),
            Statement::Sign(surd, false) => {
                self.least(surd, -1).is_some_and(|it| it.sign().is_gt())
            }
            Statement::Chain(links) => links.iter().all(|link| {
                let is_impossible =
                    |system: &Vec<Inequality>| system.iter().any(|it| self.fails(it));
                link.systems(false).is_some_and(|failures| {
                    self.has_values(&link.left, &link.right) && failures.iter().all(is_impossible)
                })
            }),
            _ => false,
        }
    }

    /// A row always has a value, but another number may have none, and then a comparison is false.
    fn has_values(&self, left: &Number, right: &Number) -> bool {
        let mut are_known = true;
        for side in [left, right] {
            side.visit(&mut |part| {
                are_known &= place(part).is_none_or(|it| self.role(it).is_some())
            });
        }
        are_known
    }

    fn fails(&self, Inequality(linear): &Inequality) -> bool {
        let form = self.with(zero(), &Quadratic::integer(-1), linear);
        form.and_then(|form| self.band.least(&form)).is_some_and(|least| least.sign().is_gt())
    }

    fn least(&self, Surd(summands): &Surd, sign: i64) -> Option<Quadratic> {
        let mut form = zero();
        for (factor, number) in summands {
            let number = number.clone().unwrap_or(Number::Constant(1));
            let linear = number.linear().filter(|_| self.has_values(&number, &number))?;
            form = self.with(form, &factor.affine(sign, 0, 1), &linear)?;
        }
        self.band.least(&form)
    }

    /// The form plus a multiple of a linear one.
    fn with(&self, mut form: Form, factor: &Quadratic, linear: &Linear) -> Option<Form> {
        form[ONE] = form[ONE].plus(&factor.affine(linear.constant, 0, 1)).ok()?;
        for (&place, &times) in &linear.factors {
            let role = self.role(place)?;
            form[role] = form[role].plus(&factor.affine(times, 0, 1)).ok()?;
        }
        Some(form)
    }

    /// Whether a variable is n, x or y.
    fn role(&self, variable: usize) -> Option<usize> {
        match (self.row, &self.claim.meanings[variable]) {
            (Row::Square(square), _) => {
                square.iter().position(|&it| it == variable).map(|it| X + it)
            }
            (Row::Numbered(index), Meaning::Row { game: Game::Own, coordinate, n }) => {
                (place(n) == Some(index)).then_some(X + coordinate)
            }
            (Row::Numbered(index), _) => (variable == index).then_some(N),
        }
    }
}

fn zero() -> Form {
    [0; 4].map(Quadratic::integer)
}
