//! Rule text for one pile or three, and what it is lowered to.

use super::octal::Splitting;
use crate::condition::rule_text::{Scope, Written, read_terms};
use crate::condition::{Comparison, Condition, Number, Relation, Variable};
use crate::error::{excerpt, invalid};
use crate::logic::{admit_amounts, remark_if_idle};
use crate::sequence::{LARGEST_PARAMETER, parameter};
use crate::{Result, queen};
use itertools::Itertools;
use std::fmt;
use std::sync::Arc;

/// The amounts of one `subtract`, and the digits of one code.
const MOST_AMOUNTS: usize = 1_000;

/// What a bit of the digit in place t allows: to take t counters and leave no pile, one pile, or
/// two.
pub(super) const LEAVES_NONE: u8 = 1;
pub(super) const LEAVES_ONE: u8 = 2;
pub(super) const LEAVES_TWO: u8 = 4;

const fn variable(place: usize, name: char) -> Variable {
    Variable { place, name }
}

const ONE_PILE: [Variable; 2] = [variable(0, 'x'), variable(1, 'i')];
const THREE_PILES: [Variable; 6] = [
    variable(0, 'x'),
    variable(1, 'y'),
    variable(2, 'z'),
    variable(3, 'i'),
    variable(4, 'j'),
    variable(5, 'k'),
];

const NAMES: [&str; 11] = [
    "piles", "sorted", "subtract", "octal", "grundy", "nim", "move", "only", "end", "pass",
    "misere",
];

/// Every `match` on a term names each kind, so that a new kind stops the build until each has
/// decided.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Piles(usize),
    Sorted,
    Subtract(Vec<i64>),
    /// The digits, from the one before the point on.
    Octal(Vec<u8>),
    Grundy,
    Nim,
    Move(Condition),
    Only(Condition),
    End(Condition),
    Pass,
    Misere,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rules {
    pub piles: usize,
    pub terms: Arc<[Term]>,
}

pub(super) enum Lowered {
    Taking(Taking),
    Splitting(Splitting),
}

/// Rules under which no pile splits. A condition has the piles first, and then what is taken from
/// each.
#[derive(Clone)]
pub(crate) struct Taking {
    pub piles: usize,
    /// Speaks only of steps that take something, and no more than there is. It ignores `is_over`.
    pub allowed: Condition,
    pub is_over: Condition,
    pub is_sorted: bool,
    pub has_pass: bool,
    pub misere: bool,
}

impl Taking {
    pub fn legal(&self) -> Condition {
        Condition::all([self.allowed.clone(), self.is_over.clone().negated()])
    }

    /// The orders in which a move can leave three piles.
    pub fn arrangements(
        &self,
        position @ [x, y, z]: [i64; 3],
    ) -> impl Iterator<Item = [i64; 3]> + use<> {
        let orders = [position, [x, z, y], [y, x, z], [y, z, x], [z, x, y], [z, y, x]];
        let count = if self.is_sorted { orders.len() } else { 1 };
        (0..count)
            .filter(move |&place| !orders[..place].contains(&orders[place]))
            .map(move |place| orders[place])
    }

    /// The variables for what a move takes.
    pub fn amounts(&self) -> &'static [Variable] {
        &variables(self.piles)[self.piles..]
    }
}

fn variables(piles: usize) -> &'static [Variable] {
    if piles == 1 { &ONE_PILE } else { &THREE_PILES }
}

fn compared(variable: Variable, relation: Relation, number: i64) -> Condition {
    Comparison { left: Number::Variable(variable), relation, right: Number::Constant(number) }
        .into()
}

/// How many piles rule text speaks of. It is 2 unless a term says otherwise.
pub(super) fn piles_of(text: &str) -> Result<usize> {
    let mut settled: Option<usize> = None;
    read_terms(text, |written| {
        let piles = match (&*written.name, written.list.as_deref()) {
            ("piles", Some("1")) | ("subtract" | "octal" | "grundy", _) => 1,
            ("piles", Some("3")) => 3,
            ("piles", _) => {
                return Err(invalid!(
                    "write piles:1 or piles:3; rules with neither have two piles"
                ));
            }
            _ => return Ok(()),
        };
        match settled.replace(piles) {
            Some(earlier) if earlier != piles => Err(invalid!(
                "this term is for {}, but an earlier one for {}",
                counted(piles),
                counted(earlier)
            )),
            Some(_) | None => Ok(()),
        }
    })?;
    Ok(settled.unwrap_or(2))
}

/// A number of piles in words.
pub(super) fn counted(piles: usize) -> &'static str {
    ["one pile", "two piles", "three piles"][piles - 1]
}

fn read_amounts(list: &str) -> Result<Vec<i64>> {
    let amount = |text: &str| match text.parse() {
        Ok(amount) => parameter("an amount", amount, 1),
        Err(_) => Err(invalid!(
            "an amount must be a whole number up to {LARGEST_PARAMETER}, not `{}`; write it \
             like subtract:1,3,4",
            excerpt(text)
        )),
    };
    if list.is_empty() {
        return Err(invalid!("the amounts are missing; write it like subtract:1,3,4"));
    }
    let amounts: Vec<i64> = list.split(',').map(amount).try_collect()?;
    if amounts.len() > MOST_AMOUNTS {
        return Err(invalid!(
            "subtract takes up to {MOST_AMOUNTS} amounts; a condition in move(…) can say more"
        ));
    }
    Ok(amounts)
}

fn read_code(code: &str) -> Result<Vec<u8>> {
    // Winning Ways prints a raised point.
    let Some((before, after)) = code.split_once(['.', '·', '•']) else {
        return Err(invalid!("a code needs its point; write it like octal:.77 or octal:4.005"));
    };
    let mut digits = match before {
        "" | "0" => vec![0],
        "4" => vec![LEAVES_TWO],
        _ => {
            return Err(invalid!(
                "before the point a code has 0 or 4, since a move that takes nothing must split"
            ));
        }
    };
    for sign in after.chars() {
        let digit = sign
            .to_digit(8)
            .ok_or_else(|| invalid!("`{}` is no octal digit; use 0 to 7", sign.escape_debug()))?;
        digits.push(digit as u8);
    }
    if before.is_empty() && after.is_empty() {
        return Err(invalid!("the digits are missing; write it like octal:.77"));
    }
    if after.len() > MOST_AMOUNTS {
        return Err(invalid!("a code may have up to {MOST_AMOUNTS} digits"));
    }
    Ok(digits)
}

fn unknown_name(name: &str, piles: usize) -> crate::Error {
    let terms = "nim, move, only, end, pass and misere";
    if queen::is_term_name(name) {
        return invalid!(
            "{name} is for two piles; with {}, write the rules with {terms}",
            counted(piles)
        );
    }
    match NAMES.into_iter().find(|known| strsim::damerau_levenshtein(name, known) <= 2) {
        Some(nearest) if !name.is_empty() => invalid!("unknown name; did you mean `{nearest}`?"),
        Some(_) | None => invalid!("unknown name; the terms are {}", NAMES.join(", ")),
    }
}

fn read_term(written: &Written, piles: usize) -> Result<Term> {
    let (name, list) = (&*written.name, written.list.as_deref());
    let of_move = Scope { variables: variables(piles), of_move: None };
    let of_position = Scope {
        variables: &variables(piles)[..piles],
        of_move: Some((
            variables(piles),
            "end(…) speaks of the piles alone; only(…) can remove moves",
        )),
    };
    let term = match name {
        "piles" => Term::Piles(piles),
        "sorted" => Term::Sorted,
        "subtract" => Term::Subtract(read_amounts(list.unwrap_or_default())?),
        "octal" => Term::Octal(read_code(list.unwrap_or_default())?),
        "grundy" => Term::Grundy,
        "nim" => Term::Nim,
        "move" => Term::Move(written.needed_condition(of_move, "move(i<=3)")?),
        "only" => Term::Only(written.needed_condition(of_move, "only(i<=3)")?),
        "end" => Term::End(written.needed_condition(of_position, "end(x<=2)")?),
        "pass" => Term::Pass,
        "misere" => Term::Misere,
        _ => return Err(unknown_name(name, piles)),
    };
    let (takes_list, takes_condition) = match term {
        Term::Piles(_) | Term::Subtract(_) | Term::Octal(_) => (true, false),
        Term::Move(_) | Term::Only(_) | Term::End(_) => (false, true),
        Term::Sorted | Term::Grundy | Term::Nim | Term::Pass | Term::Misere => (false, false),
    };
    if !takes_condition {
        written.refuse_parenthesis(&term.to_string())?;
    }
    if list.is_some() && !takes_list {
        return Err(invalid!("{name} takes no parameters"));
    }
    Ok(term)
}

impl Rules {
    /// Reads rules that must be for so many piles, 1 or 3.
    pub fn read(text: &str, piles: usize) -> Result<Rules> {
        let rules = Rules::stored(text, piles)?;
        read_terms(text, |written| match read_term(written, piles)? {
            Term::Move(condition) => admit_amounts(&condition, piles),
            _ => Ok(()),
        })?;
        Ok(rules)
    }

    /// Like [`read`](Rules::read), with no search for slips.
    pub fn stored(text: &str, piles: usize) -> Result<Rules> {
        let found = piles_of(text)?;
        if found != piles {
            // A misspelt term explains more than the count that follows from it.
            read_terms(text, |written| {
                let is_known =
                    NAMES.contains(&&*written.name) || queen::is_term_name(&written.name);
                if is_known { Ok(()) } else { Err(unknown_name(&written.name, piles)) }
            })?;
            let example = if piles == 1 {
                "subtract:1,3,4, octal:.77 or piles:1+move(i<=3)"
            } else {
                "piles:3+nim"
            };
            let (text, found, needed) = (excerpt(text), counted(found), counted(piles));
            return Err(invalid!(
                "`{text}` is a game of {found}, not of {needed}; write it like {example}"
            ));
        }
        let rules =
            Rules { piles, terms: read_terms(text, |written| read_term(written, piles))?.into() };
        rules.try_lowered()?;
        Ok(rules)
    }

    /// A remark on each term that allows no move.
    pub fn notes(&self) -> Vec<String> {
        let remark = |term: &Term| match term {
            Term::Move(condition) | Term::Only(condition) => {
                remark_if_idle(term, condition, self.piles)
            }
            Term::Piles(_) | Term::Sorted | Term::Subtract(_) | Term::Octal(_) => None,
            Term::Grundy | Term::Nim | Term::End(_) | Term::Pass | Term::Misere => None,
        };
        self.terms.iter().filter_map(remark).collect()
    }

    pub fn lowered(&self) -> Lowered {
        self.try_lowered().expect("rules are lowered once when they are read")
    }

    pub fn horizon(&self) -> i64 {
        match self.lowered() {
            Lowered::Taking(rules) => rules.legal().horizon(self.piles),
            Lowered::Splitting(rules) => rules.largest_amount() as i64,
        }
    }

    /// Text that is the same whatever the order of the terms and of the amounts.
    pub fn normal_form(&self) -> String {
        let plain = |term: &Term| match term {
            Term::Piles(_) => Vec::new(),
            Term::Subtract(amounts) => {
                amounts.iter().map(|&amount| Term::Subtract(vec![amount])).collect()
            }
            Term::Octal(digits) => {
                let length =
                    digits.iter().rposition(|&digit| digit != 0).map_or(1, |last| last + 1);
                vec![Term::Octal(digits[..length].to_vec())]
            }
            Term::Sorted | Term::Grundy | Term::Nim | Term::Pass | Term::Misere => {
                vec![term.clone()]
            }
            Term::Move(_) | Term::Only(_) | Term::End(_) => vec![term.clone()],
        };
        format!(
            "{} {:?}",
            self.piles,
            self.terms.iter().flat_map(plain).sorted().dedup().collect_vec()
        )
    }

    fn try_lowered(&self) -> Result<Lowered> {
        let splits = |term: &Term| match term {
            Term::Octal(digits) => digits.iter().any(|digit| digit & LEAVES_TWO != 0),
            Term::Grundy => true,
            Term::Piles(_) | Term::Sorted | Term::Subtract(_) | Term::Nim => false,
            Term::Move(_) | Term::Only(_) | Term::End(_) | Term::Pass | Term::Misere => false,
        };
        if self.terms.iter().any(splits) {
            self.splitting().map(Lowered::Splitting)
        } else {
            Ok(Lowered::Taking(self.taking()))
        }
    }

    fn splitting(&self) -> Result<Splitting> {
        let mut splitting = Splitting::default();
        for term in self.terms.iter() {
            match term {
                Term::Piles(_) | Term::Sorted => {}
                Term::Subtract(amounts) => {
                    amounts.iter().for_each(|&amount| {
                        splitting.allow(amount as usize, LEAVES_NONE | LEAVES_ONE)
                    });
                }
                Term::Octal(digits) => {
                    digits
                        .iter()
                        .enumerate()
                        .for_each(|(amount, &digit)| splitting.allow(amount, digit));
                }
                Term::Grundy => splitting.allow_unequal_split(),
                Term::Misere => {
                    return Err(invalid!(
                        "misère play is refused where piles split: Grundy values do not add in \
                         misère play, so one number for each pile cannot say who wins"
                    ));
                }
                Term::Pass => {
                    return Err(invalid!(
                        "`pass` is refused where piles split: one pass serves all piles, so \
                         they are no longer separate games"
                    ));
                }
                Term::Nim | Term::Move(_) | Term::Only(_) | Term::End(_) => {
                    let term = excerpt(&term.to_string());
                    return Err(invalid!(
                        "`{term}` is for piles that do not split; an octal code can add moves"
                    ));
                }
            }
        }
        Ok(splitting)
    }

    fn taking(&self) -> Taking {
        let (pile, amounts) = (variables(self.piles)[0], &variables(self.piles)[self.piles..]);
        let takes = |amount: i64| compared(amounts[0], Relation::Equal, amount);
        let (mut allowed, mut kept, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let (mut is_sorted, mut has_pass, mut misere) = (false, false, false);
        for term in self.terms.iter() {
            match term {
                Term::Piles(_) => {}
                Term::Subtract(amounts) => allowed.extend(amounts.iter().copied().map(takes)),
                Term::Octal(digits) => {
                    for (digit, amount) in digits.iter().zip(0..) {
                        let leaves = match (digit & LEAVES_NONE != 0, digit & LEAVES_ONE != 0) {
                            (true, true) => Condition::ALWAYS,
                            (true, false) => compared(pile, Relation::Equal, amount),
                            (false, true) => compared(pile, Relation::Greater, amount),
                            (false, false) => Condition::NEVER,
                        };
                        allowed.push(Condition::all([takes(amount), leaves]));
                    }
                }
                Term::Grundy => unreachable!("it splits"),
                Term::Nim => allowed.extend(amounts.iter().map(|chosen| {
                    let others = amounts.iter().filter(|other| *other != chosen);
                    Condition::all(others.map(|&other| compared(other, Relation::Equal, 0)))
                })),
                Term::Move(condition) => allowed.push(condition.clone()),
                Term::Only(condition) => kept.push(condition.clone()),
                Term::End(condition) => ends.push(condition.clone()),
                Term::Sorted => is_sorted = self.piles > 1,
                Term::Pass => has_pass = true,
                Term::Misere => misere = true,
            }
        }
        let allowed = Condition::all(kept.into_iter().chain([Condition::any(allowed)]));
        let allowed = allowed.without_zero_divisors();
        Taking {
            piles: self.piles,
            allowed,
            is_over: Condition::any(ends),
            is_sorted,
            has_pass,
            misere,
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Piles(piles) => write!(f, "piles:{piles}"),
            Term::Sorted => write!(f, "sorted"),
            Term::Subtract(amounts) => write!(f, "subtract:{}", amounts.iter().join(",")),
            Term::Octal(digits) if digits[0] == 0 && digits.len() > 1 => {
                write!(f, "octal:.{}", digits[1..].iter().join(""))
            }
            Term::Octal(digits) => write!(f, "octal:{}.{}", digits[0], digits[1..].iter().join("")),
            Term::Grundy => write!(f, "grundy"),
            Term::Nim => write!(f, "nim"),
            Term::Move(condition) => write!(f, "move({condition})"),
            Term::Only(condition) => write!(f, "only({condition})"),
            Term::End(condition) => write!(f, "end({condition})"),
            Term::Pass => write!(f, "pass"),
            Term::Misere => write!(f, "misere"),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.terms.iter().join("+"))
    }
}
