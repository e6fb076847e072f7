//! Lowers terms to an arena. A proof trusts this file.

use super::arena::Memory;
use super::names::{self, MIRRORED, lowered};
use super::{Arena, Block, LEAVES_NONE, LEAVES_ONE, Phase, Player, StepSet, Term, ending};
use crate::Result;
use crate::condition::{Condition, Relation, Variable};
use crate::error::invalid;
use crate::logic;
use crate::sequence::parameter;
use itertools::Itertools;

/// What the terms say of one player's moves.
#[derive(Clone, Default)]
struct Moves {
    taking: Vec<Condition>,
    moving: Vec<Condition>,
    kept: Vec<Condition>,
    ends: Vec<Condition>,
    has_mirror: bool,
}

impl Moves {
    /// Takes in a term that speaks of moves, and says whether it is one.
    fn add(&mut self, term: &Term, piles: usize) -> bool {
        match term {
            Term::Nim => self.taking.push(from_one_pile(piles)),
            Term::Named(named) => {
                let list = if named.grows() { &mut self.moving } else { &mut self.taking };
                list.extend(named.step_sets().into_iter().map(StepSet::condition));
            }
            Term::Subtract(amounts) => self.taking.extend(amounts.iter().copied().map(takes)),
            Term::Octal(digits) => self.taking.extend(digits.iter().zip(0..).map(of_octal_digit)),
            Term::Move(allowed) => self.taking.push(lowered(allowed, piles)),
            Term::To(allowed) => self.moving.push(lowered(allowed, piles)),
            Term::Only(kept) => self.kept.push(lowered(kept, piles)),
            Term::End(is_over) => self.ends.push(lowered(is_over, piles)),
            Term::Mirror => self.has_mirror = true,
            Term::Piles(_) | Term::Sorted | Term::Grundy | Term::Misere | Term::Block(_) => {
                return false;
            }
            Term::Pass | Term::Remember(_) | Term::Remembered(_) | Term::Player(..) => {
                return false;
            }
        }
        true
    }

    /// What `only` leaves of some moves, with the mirror image of that.
    fn finished(&self, allowed: &[Condition]) -> Condition {
        let allowed = Condition::any(allowed.iter().cloned());
        let left = Condition::all(self.kept.iter().cloned().chain([allowed]));
        let image = self.has_mirror.then(|| left.renamed(&MIRRORED));
        Condition::any([left].into_iter().chain(image)).without_zero_divisors()
    }

    fn phase(&self, player: Option<Player>, after_move: usize) -> Phase {
        Phase {
            player,
            taking: self.finished(&self.taking),
            moving: self.finished(&self.moving),
            is_over: Condition::any(self.ends.iter().cloned()).without_zero_divisors(),
            after_move,
            after_pass: None,
        }
    }
}

fn from_one_pile(piles: usize) -> Condition {
    if piles == 2 {
        return StepSet::Strip(1).condition();
    }
    let others = names::amounts(piles).into_iter().combinations(piles - 1);
    let is_zero = |amount: Variable| amount.compared(Relation::Equal, 0);
    Condition::any(others.map(|others| Condition::all(others.into_iter().map(is_zero))))
}

fn takes(amount: i64) -> Condition {
    names::amounts(1)[0].compared(Relation::Equal, amount)
}

/// For a digit that allows no split.
fn of_octal_digit((digit, amount): (&u8, i64)) -> Condition {
    let leaves = match (digit & LEAVES_NONE != 0, digit & LEAVES_ONE != 0) {
        (true, true) => Condition::ALWAYS,
        (true, false) => names::X.compared(Relation::Equal, amount),
        (false, true) => names::X.compared(Relation::Greater, amount),
        (false, false) => Condition::NEVER,
    };
    Condition::all([takes(amount), leaves])
}

/// The phases of a round with no pass.
fn last_round(piles: usize, terms: &[Term]) -> Result<Vec<Phase>> {
    let mut shared = Moves::default();
    let others = terms.iter().filter(|term| !shared.add(term, piles)).collect_vec();
    if !others.iter().any(|term| matches!(term, Term::Player(..))) {
        return Ok(vec![shared.phase(None, 0)]);
    }
    let mut phases = Vec::new();
    for (player, opponent) in [(Player::Left, 1), (Player::Right, 0)] {
        let mut moves = shared.clone();
        for term in &others {
            if let Term::Player(owner, inner) = term
                && *owner == player
                && let Some(stray) = inner.iter().find(|term| !moves.add(term, piles))
            {
                return Err(invalid!(
                    "`{stray}` holds for the whole game, so write it outside {player}(…)"
                ));
            }
        }
        phases.push(moves.phase(Some(player), opponent));
    }
    Ok(phases)
}

/// Adds a round in which each player may also pass.
fn with_pass(mut phases: Vec<Phase>) -> Vec<Phase> {
    let length = phases.len();
    for phase in phases.clone() {
        let after_pass = Some(phase.after_move);
        phases.push(Phase { after_move: phase.after_move + length, after_pass, ..phase });
    }
    phases
}

/// The arena of terms under which no pile splits.
pub(super) fn arena(piles: usize, terms: &[Term]) -> Result<Arena> {
    admit_combination(terms)?;
    let mut arena = Arena {
        piles,
        is_sorted: piles > 1 && terms.contains(&Term::Sorted),
        memory: None,
        phases: last_round(piles, terms)?,
        blockable: Condition::NEVER,
        options_to_win: 1,
        misere: terms.contains(&Term::Misere),
        ranking: None,
    };
    let mut start = 0;
    for term in terms {
        match term {
            Term::Block(Block { k, among }) => {
                arena.options_to_win = *k;
                arena.blockable = lowered(among.as_ref().unwrap_or(&Condition::ALWAYS), piles);
            }
            Term::Remember(next) => {
                arena.memory = Some(Memory { start: 0, next: names::lowered_number(next, piles) });
            }
            Term::Remembered(memory) => start = parameter("m", *memory, 0)?,
            _ => {}
        }
    }
    if let Some(memory) = &mut arena.memory {
        memory.start = start;
    }
    arena.ranking = ending::ranking(&arena)?;
    if terms.contains(&Term::Pass) {
        arena.phases = with_pass(arena.phases);
    }
    Ok(arena)
}

fn admit_combination(terms: &[Term]) -> Result<()> {
    let count = |is_meant: fn(&Term) -> bool| terms.iter().filter(|term| is_meant(term)).count();
    let blocks = count(|term| matches!(term, Term::Block(_)));
    let memories = count(|term| matches!(term, Term::Remember(_)));
    let starts = count(|term| matches!(term, Term::Remembered(_)));
    let problem = if blocks > 1 {
        "the rules can have one `block`; join the conditions with `or`, like block:k=2(i=j or i=0)"
    } else if blocks == 1 && terms.contains(&Term::Misere) {
        "`block` cannot be joined with `misere`, since it is not defined who wins when every \
         option is forbidden"
    } else if blocks == 1 && terms.contains(&Term::Pass) {
        "`block` cannot be joined with `pass`, since it is not defined whether the pass can be \
         forbidden"
    } else if memories > 1 || starts > 1 {
        "a game keeps one number m, so the rules can have one `remember` and one `remembered`; \
         if(C,A,B) chooses between two numbers"
    } else if starts > memories {
        "these rules have no m to start with; remember(E) gives them one"
    } else {
        return Ok(());
    };
    Err(invalid!("{problem}"))
}

/// Whether a term's condition is shown to allow no move.
pub(super) fn is_idle(term: &Term, piles: usize, grows: bool) -> bool {
    let has_no_step = |condition| logic::find_step(&lowered(condition, piles), piles) == Some(None);
    match term {
        Term::To(condition) => has_no_step(condition),
        Term::Only(condition) if grows => has_no_step(condition),
        Term::Move(condition) | Term::Only(condition) => {
            logic::allows_taking(&lowered(condition, piles), piles) == Some(false)
        }
        _ => false,
    }
}
