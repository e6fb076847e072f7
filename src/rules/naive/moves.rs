//! What a move is, read straight from the terms.

use crate::Result;
use crate::error::invalid;
use crate::rules::{Block, LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, MOST_PILES, Named, Player, Term};
use num_traits::ToPrimitive;

/// One step, with a number for each variable that rule text can name.
pub(super) struct Step {
    count: usize,
    values: [i64; 3 * MOST_PILES + 3],
}

impl Step {
    pub fn new(piles: &[i64], memory: i64, left: &[i64]) -> Step {
        let count = piles.len();
        let mut values = [0; 3 * MOST_PILES + 3];
        values[2 * count] = memory;
        for pile in 0..count {
            let amount = piles[pile] - left[pile];
            values[pile] = piles[pile];
            values[count + pile] = amount;
            values[2 * count + 1 + pile] = left[pile];
            values[3 * count + 1] += amount;
            values[3 * count + 2] += i64::from(amount != 0);
        }
        Step { count, values }
    }

    fn amounts(&self) -> &[i64] {
        &self.values[self.count..2 * self.count]
    }

    fn mirrored(&self) -> Step {
        let [x, y, _, _, memory, u, v, ..] = self.values;
        Step::new(&[y, x], memory, &[v, u])
    }
}

/// For a step to another position.
pub(super) fn is_move(terms: &[Term], step: &Step) -> Result<bool> {
    for term in terms {
        if let Term::End(is_over) = term
            && is_over.holds(&step.values)?
        {
            return Ok(false);
        }
    }
    Ok(is_left(terms, step)? || terms.contains(&Term::Mirror) && is_left(terms, &step.mirrored())?)
}

/// Whether some term allows the step, and no `only` removes it.
fn is_left(terms: &[Term], step: &Step) -> Result<bool> {
    let amounts = step.amounts();
    let only_takes = amounts.iter().all(|&amount| amount >= 0);
    let mut is_allowed = false;
    for term in terms {
        is_allowed |= match term {
            Term::Only(kept) if !kept.holds(&step.values)? => return Ok(false),
            _ if is_allowed => true,
            Term::Nim => only_takes && amounts.iter().filter(|&&amount| amount > 0).count() == 1,
            Term::Named(named) => is_named(*named, amounts[0], amounts[1]),
            Term::Subtract(allowed) => allowed.contains(&amounts[0]),
            Term::Octal(digits) => {
                let bit = if amounts[0] == step.values[0] { LEAVES_NONE } else { LEAVES_ONE };
                digits.get(amounts[0] as usize).is_some_and(|digit| digit & bit != 0)
            }
            Term::Move(allowed) => only_takes && allowed.holds(&step.values)?,
            Term::To(allowed) => allowed.holds(&step.values)?,
            Term::Only(_) | Term::End(_) | Term::Mirror | Term::Piles(_) | Term::Sorted => false,
            Term::Grundy | Term::Misere | Term::Block(_) | Term::Pass | Term::Player(..) => false,
            Term::Remember(_) | Term::Remembered(_) => false,
        };
    }
    Ok(is_allowed)
}

fn is_named(named: Named, i: i64, j: i64) -> bool {
    let small = i.min(j);
    let large = i.max(j);
    let is_along = |p: i64, q: i64| {
        let times = if p == 0 { j / q } else { i / p };
        times > 0 && times.checked_mul(p) == Some(i) && times.checked_mul(q) == Some(j)
    };
    match named {
        Named::Leap { i: p, j: q } => i == p && j == q,
        Named::Ray { i: p, j: q } => is_along(p, q),
        _ if small < 0 => false,
        Named::Wythoff { a } => small == 0 || large - small < a,
        Named::St { s, t } => small == 0 || large - t < s.saturating_mul(small),
        Named::Gurvich { a, b } => large - small < a || small < b,
        Named::Connell { k } => i == j || (small == 0 && large % k == 0),
        Named::Maharaja => small == 0 || i == j || (small, large) == (1, 2),
        Named::Gdwn { p, q } => small == 0 || i == j || is_along(p, q) || is_along(q, p),
    }
}

pub(super) fn next_memory(terms: &[Term], step: &Step) -> Result<i64> {
    for term in terms {
        if let Term::Remember(next) = term {
            let next = next.value(&step.values)?.and_then(|next| next.to_i64());
            let unfit = || invalid!("a move sets m to no number from 0 on");
            return next.filter(|&next| next >= 0).ok_or_else(unfit);
        }
    }
    Ok(0)
}

pub(super) fn can_forbid(terms: &[Term], step: &Step) -> Result<bool> {
    for term in terms {
        if let Term::Block(Block { k: _, among }) = term {
            return among.as_ref().map_or(Ok(true), |among| among.holds(&step.values));
        }
    }
    Ok(false)
}

/// The terms that hold for a player.
pub(super) fn terms_of(terms: &[Term], player: Player) -> Vec<Term> {
    let mut own = terms.to_vec();
    for term in terms {
        match term {
            Term::Player(owner, inner) if *owner == player => own.extend_from_slice(inner),
            _ => {}
        }
    }
    own
}

/// Each way to make two piles of one.
pub(super) fn splits(terms: &[Term], pile: i64) -> Vec<[i64; 2]> {
    let parts = |rest: i64| (1..rest).map(move |first| [first, rest - first]);
    let mut splits = Vec::new();
    for term in terms {
        if let Term::Octal(digits) = term {
            let splitting = (0..).zip(digits).filter(|(_, digit)| *digit & LEAVES_TWO != 0);
            splits.extend(splitting.flat_map(|(taken, _)| parts(pile - taken)));
        }
        if *term == Term::Grundy {
            splits.extend(parts(pile).filter(|[first, second]| first != second));
        }
    }
    splits
}
