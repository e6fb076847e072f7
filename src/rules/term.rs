//! The kinds of term, and how each is written.

use super::{Named, Player};
use crate::condition::{Condition, Number};
use itertools::Itertools;
use std::fmt;

/// The lowering and the naive twin each name every kind, so that a new one stops the build until
/// both have decided what it means.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Piles(usize),
    Sorted,
    /// Any amount from one pile.
    Nim,
    Named(Named),
    Subtract(Vec<i64>),
    /// The digits, from the one before the point on.
    Octal(Vec<u8>),
    Grundy,
    Misere,
    Move(Condition),
    To(Condition),
    Only(Condition),
    /// Its condition speaks of the position alone.
    End(Condition),
    Mirror,
    Block(Block),
    Pass,
    Remember(Number),
    /// The `m` that a game starts with.
    Remembered(i64),
    /// Terms that hold for one player alone.
    Player(Player, Vec<Term>),
}

/// Before each move the opponent may forbid k − 1 options.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Block {
    pub k: i64,
    /// The moves that can be forbidden, if not all can.
    pub among: Option<Condition>,
}

impl Term {
    /// This term, and those that stand within it.
    pub fn with_inner(&self) -> impl Iterator<Item = &Term> {
        let inner = if let Term::Player(_, inner) = self { &inner[..] } else { &[] };
        std::iter::once(self).chain(inner)
    }

    /// Those of a game's terms that hold for one player: the shared ones, and that player's own.
    pub fn of_player(terms: &[Term], player: Player) -> impl Iterator<Item = &Term> {
        terms.iter().flat_map(move |term| match term {
            Term::Player(owner, inner) if *owner == player => &inner[..],
            Term::Player(..) => &[],
            shared => std::slice::from_ref(shared),
        })
    }

    /// Terms that say the same, and that most other spellings share.
    pub(super) fn plainest(&self) -> Vec<Term> {
        match self {
            Term::Piles(_) => Vec::new(),
            Term::Subtract(amounts) => amounts.iter().map(|&it| Term::Subtract(vec![it])).collect(),
            Term::Octal(digits) => {
                let length = digits.iter().rposition(|&digit| digit != 0).map_or(1, |at| at + 1);
                vec![Term::Octal(digits[..length].to_vec())]
            }
            Term::Player(player, inner) => {
                let plain = inner.iter().flat_map(Term::plainest);
                plain.map(|term| Term::Player(*player, vec![term])).collect()
            }
            other => vec![other.clone()],
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Piles(piles) => write!(f, "piles:{piles}"),
            Term::Sorted => write!(f, "sorted"),
            Term::Nim => write!(f, "nim"),
            Term::Named(named) => write!(f, "{named}"),
            Term::Subtract(amounts) => write!(f, "subtract:{}", amounts.iter().join(",")),
            Term::Octal(digits) if digits[0] == 0 && digits.len() > 1 => {
                write!(f, "octal:.{}", digits[1..].iter().join(""))
            }
            Term::Octal(digits) => write!(f, "octal:{}.{}", digits[0], digits[1..].iter().join("")),
            Term::Grundy => write!(f, "grundy"),
            Term::Misere => write!(f, "misere"),
            Term::Move(condition) => write!(f, "move({condition})"),
            Term::To(condition) => write!(f, "to({condition})"),
            Term::Only(condition) => write!(f, "only({condition})"),
            Term::End(condition) => write!(f, "end({condition})"),
            Term::Mirror => write!(f, "mirror"),
            Term::Block(Block { k, among: None }) => write!(f, "block:k={k}"),
            Term::Block(Block { k, among: Some(among) }) => write!(f, "block:k={k}({among})"),
            Term::Pass => write!(f, "pass"),
            Term::Remember(number) => write!(f, "remember({number})"),
            Term::Remembered(memory) => write!(f, "remembered:{memory}"),
            Term::Player(player, inner) => write!(f, "{player}({})", inner.iter().join("+")),
        }
    }
}
