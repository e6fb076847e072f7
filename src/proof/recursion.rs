//! The sentences about a game: that it ends, and the recursion that then defines its layers. A
//! proof trusts this file.

use super::layer::Layer;
use super::theory::{Need, Obligation, Theory};
use super::variables::{FIRST_MEMORY, NEXT_MEMORY, X, Y};
use crate::Result;
use crate::automata::{Effort, Form, Formula, Predicate, System, Var};
use crate::condition::{Class, Condition, Game, Relation, Variable};
use crate::error::invalid;
use crate::logic::{MoveRule, Translator, Vocabulary};
use crate::sequence::Quadratic;
use itertools::Itertools;

/// The formula that the state in these variables belongs to a set.
pub(super) type Membership<'a> = &'a dyn Fn(&[Var]) -> Formula;

/// One layer, with all that is proved before it.
#[derive(Clone, Copy)]
pub(super) struct Recursion<'a> {
    pub theory: &'a Theory,
    pub layer: &'a Layer,
}

pub(super) fn is_rising(piles: &[Var]) -> Formula {
    Formula::all(piles.windows(2).map(|piles| (Form::from(piles[1]) - piles[0]).at_least(0)))
}

pub(super) fn in_some_order(is_member: Membership, piles: &[Var]) -> Formula {
    let orders = piles.iter().copied().permutations(piles.len());
    Formula::any(orders.map(|order| is_member(&order)))
}

impl Recursion<'_> {
    /// Where a condition of the rules has this answer on the step from the position to a target.
    fn holds(
        &self,
        condition: &Condition,
        answer: bool,
        to: &[Var],
        effort: &Effort,
    ) -> Result<Formula> {
        Translator::knowing(self, effort).condition(condition, answer, &self.layer.move_values(to))
    }

    /// That the step from the position to a target is a move.
    fn is_move(&self, phase: usize, target: &[Var], effort: &Effort) -> Result<Formula> {
        let rule = self.layer.arena().move_rule(phase);
        Translator::knowing(self, effort).is_move(&rule, true, &self.layer.move_values(target))
    }

    /// The same, and that it sets the next memory.
    fn leads_to(&self, phase: usize, target: &[Var], effort: &Effort) -> Result<Formula> {
        let is_move = self.is_move(phase, target, effort)?;
        let Some(memory) = &self.layer.arena().memory else { return Ok(is_move) };
        let next = Variable::new(2 * target.len() + 1, "n");
        let sets_it = self.holds(&memory.becomes(Relation::Equal, next), true, target, effort)?;
        Ok(Formula::all([is_move, sets_it]))
    }

    pub fn has_move(&self, phase: usize, effort: &Effort) -> Result<Formula> {
        let target = self.layer.target();
        Ok(Formula::exists(target, self.is_move(phase, target, effort)?))
    }

    /// That a move leads from the position to the target and the next memory, and so into a set.
    ///
    /// A set that holds an unsorted position strays there. In any other, some order of the target
    /// is a member exactly when its sorted order is.
    pub fn reaches(&self, phase: usize, is_member: Membership, effort: &Effort) -> Result<Formula> {
        let target = self.layer.target();
        let holds = |piles: &[Var]| is_member(&self.layer.state(piles, NEXT_MEMORY));
        let is_reached =
            if self.layer.is_sorted() { in_some_order(&holds, target) } else { holds(target) };
        Ok(Formula::all([is_reached, self.leads_to(phase, target, effort)?]))
    }

    /// Like `reaches`, but each option is just one tuple, however many moves lead to it.
    fn is_option_in(
        &self,
        phase: usize,
        is_member: Membership,
        effort: &Effort,
    ) -> Result<Formula> {
        if !self.layer.is_sorted() {
            return self.reaches(phase, is_member, effort);
        }
        let target = self.layer.target();
        let orders = target.iter().copied().permutations(target.len());
        let moves: Vec<_> =
            orders.map(|order| self.leads_to(phase, &order, effort)).try_collect()?;
        Ok(Formula::all([is_member(&self.layer.state(target, NEXT_MEMORY)), Formula::any(moves)]))
    }

    /// That each move comes nearer to the end and keeps the memory from 0 on. Only then do the
    /// recursions have just one solution. A pass comes nearer by leaving its round.
    pub fn ending(&self, effort: &Effort) -> Result<Vec<Obligation>> {
        let arena = self.layer.arena();
        let target = self.layer.target();
        let mut faults = Vec::from_iter(arena.grows().then(|| ("ends", arena.fails_to_descend())));
        faults.extend(arena.spoils_memory().map(|fault| ("memory", fault)));
        let mut obligations = Vec::new();
        for (phase, (name, fault)) in self.layer.phases().cartesian_product(&faults) {
            let parts =
                [self.is_move(phase, target, effort)?, self.holds(fault, true, target, effort)?];
            let variables = [&self.layer.position(), target].concat();
            obligations.push(Obligation { name, variables, violation: Formula::all(parts) });
        }
        Ok(obligations)
    }

    /// The states of a phase on which sets break the recursion that defines the layer. There is a
    /// set for each phase of the round.
    ///
    /// If the game ends, one choice of sets alone has no such state.
    pub fn strays(&self, phase: usize, sets: &[Membership], effort: &Effort) -> Result<Formula> {
        let Recursion { theory, layer } = *self;
        let arena = layer.arena();
        let player = phase % sets.len();
        let opponent = arena.phases[phase].after_move % sets.len();
        let position = layer.position();
        let option = layer.state(layer.target(), NEXT_MEMORY);
        let reaches = self.reaches(phase, sets[opponent], effort)?;

        // Each of these keeps a state out of the layer.
        let mut reasons = Vec::new();
        if arena.options_to_win > 1 {
            let is_option = self.is_option_in(phase, sets[opponent], effort)?;
            reasons.push(Formula::at_least(arena.options_to_win as usize, &option, is_option));
            let is_sure = self.holds(&arena.blockable, false, layer.target(), effort)?;
            reasons.push(Formula::exists(&option, Formula::all([reaches, is_sure])));
        } else {
            reasons.push(Formula::at_least(1, &option, reaches));
        }
        for value in 0..layer.value() {
            reasons.push(theory.layer(&layer.with_value(value))?[player].of(&position));
        }
        if let Some(later) = layer.after_pass() {
            let is_reached = theory.layer(&later)?[opponent].of(&position);
            reasons.push(Formula::all([is_reached, self.has_move(phase, effort)?]));
        }
        if arena.misere && layer.value() == 0 {
            reasons.push(self.has_move(phase, effort)?.negated());
        }
        if layer.is_sorted() {
            reasons.push(is_rising(layer.piles()).negated());
        }
        Ok(sets[player](&position).negated().differs_from(Formula::any(reasons)))
    }

    /// That these piles, in any order if the game sorts them, start in the layer for each player.
    pub fn holds_in_any_order(&self, piles: &[Var]) -> Result<Formula> {
        let count = if self.layer.is_sorted() { usize::MAX } else { 1 };
        let orders = piles.iter().copied().permutations(piles.len()).take(count);
        Ok(Formula::any(
            orders.map(|order| self.is_of(Class::P, &order)).collect::<Result<Vec<_>>>()?,
        ))
    }

    /// That these variables are in a set. If they lack the memory, it is the one that play starts
    /// with.
    pub fn starts_in(&self, set: &Predicate, position: &[Var]) -> Formula {
        if position.len() == set.automaton.tracks() {
            return set.of(position);
        }
        let is_first =
            (Form::from(FIRST_MEMORY) - Form::number(self.layer.arena().first_memory())).is_zero();
        let is_member = set.of(&self.layer.state(position, FIRST_MEMORY));
        Formula::exists(&[FIRST_MEMORY], Formula::all([is_first, is_member]))
    }

    /// That these piles, and perhaps a memory after them, are of a class.
    pub fn is_of(&self, class: Class, position: &[Var]) -> Result<Formula> {
        let sets = self.theory.layer(self.layer)?.iter().zip(class.losers());
        let mut parts =
            sets.map(|(set, loses)| self.starts_in(set, position).being(loses)).collect_vec();
        if class == Class::N {
            parts.push(self.is_position(position));
        }
        Ok(Formula::all(parts))
    }

    fn is_position(&self, position: &[Var]) -> Formula {
        let piles = &position[..self.layer.piles().len()];
        if self.layer.is_sorted() { is_rising(piles) } else { Formula::TRUE }
    }

    /// All squares (x, y) of the layer, or only those with x ≤ y.
    pub fn squares(&self, is_half: bool) -> Result<Formula> {
        self.layer.queen()?;
        if !is_half {
            return self.holds_in_any_order(&[X, Y]);
        }
        Ok(Formula::all([self.is_of(Class::P, &[X, Y])?, is_rising(&[X, Y])]))
    }
}

impl Vocabulary for Recursion<'_> {
    fn system(&self) -> &System {
        &self.theory.system
    }

    fn class(&self, class: Class, game: &Game, position: &[Var]) -> Result<Formula> {
        let layer = &self.layer.of_claim(game, self.layer.value())?;
        Recursion { layer, ..*self }.is_of(class, position)
    }

    fn value_from(&self, least: usize, game: &Game, position: &[Var]) -> Result<Formula> {
        let lowest = &self.layer.of_claim(game, 0)?;
        let mut parts = vec![Recursion { layer: lowest, ..*self }.is_position(position)];
        for layer in (0..least).map(|value| lowest.with_value(value)) {
            parts.push(Recursion { layer: &layer, ..*self }.is_of(Class::P, position)?.negated());
        }
        Ok(Formula::all(parts))
    }

    fn other_game(&self, rules: &str, piles: &[Var]) -> Result<Formula> {
        let layer = self.layer.other(rules).ok_or_else(|| invalid!("{rules} is not proved"))?;
        Recursion { layer, ..*self }.holds_in_any_order(piles)
    }

    fn move_rule(&self) -> MoveRule {
        self.layer.arena().move_rule(self.layer.phases().start)
    }

    fn rows(&self, game: &Game) -> Result<&[Predicate]> {
        let need = Need::Rows(self.layer.of_claim(game, self.layer.value())?);
        self.theory.sets(&need).ok_or_else(|| invalid!("no automata for X and Y are proved"))
    }

    fn letters(&self, images: &[Vec<usize>]) -> Result<&Predicate> {
        let sets = self.theory.sets(&Need::Letters(images.to_vec()));
        Ok(&sets.ok_or_else(|| invalid!("no automaton for this fixed point is proved"))?[0])
    }

    fn floors(&self) -> Vec<(Quadratic, &Predicate)> {
        self.theory.floors()
    }
}
