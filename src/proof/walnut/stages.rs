//! Takes the sentence of a game apart, with a definition for each kind of move. A person can read
//! those, and Walnut then projects one small automaton at a time.

use crate::Result;
use crate::automata::{Decider, Definition, Formula, Range, Var};
use crate::proof::layer::Layer;
use crate::proof::variables::NAMES;
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// Rules with more cases than this stay in one piece.
const MOST_CASES: usize = 512;

pub(super) struct Stager<'a> {
    pub layer: &'a Layer,
    pub decider: Decider<'a>,
}

fn has_set(formula: &Formula) -> bool {
    match formula {
        Formula::Range(_) | Formula::Real(_) => false,
        Formula::Member(..) | Formula::Defined(..) => true,
        Formula::Not(inner) | Formula::AtLeast(_, _, inner) => has_set(inner),
        Formula::All(parts) | Formula::Any(parts) => parts.iter().any(has_set),
        Formula::Differ(sides) => sides.iter().any(has_set),
    }
}

fn conjuncts(formula: &Formula) -> &[Formula] {
    if let Formula::All(parts) = formula { parts } else { std::slice::from_ref(formula) }
}

/// Conjunctions whose union is the formula. `None` if they are too many.
fn cases(formula: &Formula) -> Option<Vec<Formula>> {
    let all = match formula {
        Formula::Any(parts) => parts.iter().map(cases).collect::<Option<Vec<_>>>()?.concat(),
        Formula::All(parts) => parts.iter().try_fold(vec![Formula::TRUE], |earlier, part| {
            let both =
                iproduct!(earlier, cases(part)?).map(|(one, other)| Formula::all([one, other]));
            let both =
                both.filter(|case| !case.is_plainly_false()).take(MOST_CASES + 1).collect_vec();
            (both.len() <= MOST_CASES).then_some(both)
        })?,
        other => vec![other.clone()],
    };
    (all.len() <= MOST_CASES).then_some(all)
}

/// The value that a conjunction gives to this sum, if it is plain.
fn value_of(case: &Formula, sum: &[(Var, i64)]) -> Option<BigInt> {
    let sum = sum
        .iter()
        .sorted()
        .map(|&(variable, factor)| (variable, BigInt::from(factor)))
        .collect_vec();
    conjuncts(case).iter().find_map(|part| match part {
        Formula::Range(Range { factors, low, high }) if *factors == sum && low == high => {
            low.clone()
        }
        _ => None,
    })
}

impl Stager<'_> {
    pub fn staged(&mut self, formula: &Formula) -> Result<Formula> {
        let mut each =
            |parts: &[Formula]| parts.iter().map(|it| self.staged(it)).collect::<Result<Vec<_>>>();
        Ok(match formula {
            Formula::Not(inner) => Formula::Not(self.staged(inner)?.into()),
            Formula::All(parts) => Formula::All(each(parts)?),
            Formula::Any(parts) => Formula::Any(each(parts)?),
            Formula::Differ(sides) => self.staged(&sides[0])?.differs_from(self.staged(&sides[1])?),
            Formula::AtLeast(1, bound, body) if bound.starts_with(self.layer.target()) => {
                self.by_kinds(bound, body)?.unwrap_or_else(|| formula.clone())
            }
            other => other.clone(),
        })
    }

    fn by_kinds(&mut self, bound: &[Var], body: &Formula) -> Result<Option<Formula>> {
        let (sets, rules): (Vec<_>, Vec<_>) = conjuncts(body).iter().cloned().partition(has_set);
        let Some(cases) = cases(&Formula::all(rules)) else { return Ok(None) };
        let mut kinds: Vec<(String, Vec<Formula>)> = Vec::new();
        for case in cases {
            if !self.decider.has_solution(&case)? {
                continue;
            }
            let name = self.kind(&case);
            match kinds.iter_mut().find(|kind| kind.0 == name) {
                Some(kind) => kind.1.push(case),
                None => kinds.push((name, vec![case])),
            }
        }
        let position = self.layer.position();
        let verb = if sets.is_empty() { "can_move" } else { "wins" };
        let define = |(name, cases): (String, Vec<Formula>)| {
            let with_sets = |case| Formula::all(sets.iter().cloned().chain([case]));
            let reaches =
                Formula::any(cases.into_iter().map(|it| Formula::exists(bound, with_sets(it))));
            Definition::new(format!("{verb}_by_{name}"), &position, reaches).of(&position)
        };
        Ok(Some(Formula::any(kinds.into_iter().map(define))))
    }

    /// A name for the moves of a case, by what they take.
    fn kind(&self, case: &Formula) -> String {
        let piles = self.layer.piles();
        let target = self.layer.target();
        let amount = |(&pile, &left): (&Var, &Var)| value_of(case, &[(pile, 1), (left, -1)]);
        let amounts = piles.iter().zip(target).map(amount).collect_vec();
        if let Some(amounts) = amounts.iter().cloned().collect::<Option<Vec<BigInt>>>() {
            let word = |it: &BigInt| {
                if it.is_negative() { format!("minus{}", -it) } else { it.to_string() }
            };
            return format!("taking_{}", amounts.iter().map(word).join("_"));
        }
        if let ([x, y], [u, v]) = (piles, target)
            && value_of(case, &[(*x, 1), (*y, -1), (*u, -1), (*v, 1)])
                .is_some_and(|it| it.is_zero())
        {
            return "taking_equally".into();
        }
        let changing =
            piles.iter().zip(&amounts).filter(|(_, it)| !it.as_ref().is_some_and(Zero::is_zero));
        format!("changing_{}", changing.map(|(pile, _)| NAMES[pile.0 as usize]).join("_"))
    }
}
