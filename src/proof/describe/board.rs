//! Descriptions of a set as a whole: a well-known game, a finite list, or every position.

use super::{Describer, LONGEST_LIST};
use crate::Result;
use crate::automata::{Decider, Formula, Listing, Solutions};
use crate::conjecture::Pattern;
use crate::heaps::RuleSet;
use crate::proof::goal::Goal;
use crate::proof::layer::Layer;
use crate::proof::recursion::is_rising;
use crate::proof::search::{starts_below, wythoff_squares};
use crate::proof::summary::Summary;
use crate::proof::variables::{X, Y};
use crate::queen::{Pairs, Queen};
use crate::rules::names;
use itertools::Itertools;
use num_traits::ToPrimitive;

/// Games are compared below these sides, for two to four piles, before a proof is tried.
const COMPARED_SIDES: [i64; 3] = [128, 8, 6];
/// A finite set of more piles is looked for among the numbers of so many digits.
const FINITE_DIGITS: usize = 24;

impl Describer<'_, '_> {
    pub(super) fn as_known(&mut self) -> Result<bool> {
        let main = &self.theory.main;
        let known = match main.game().piles() {
            _ if main.value() > 0 => None,
            2 => self.known_queen()?.map(RuleSet::from),
            _ => self.known_nim()?,
        };
        let is_news = |known: &RuleSet| known.normal_form() != main.game().normal_form();
        let Some(known) = known.filter(is_news) else { return Ok(false) };
        Ok(self.prove(Goal::Same(Layer::new(known, 0)?))?.is_proved())
    }

    fn starts(&self, layer: &Layer) -> Result<Vec<i64>> {
        let effort = self.search.effort;
        starts_below(layer, COMPARED_SIDES[layer.game().piles() - 2], &mut effort.meter(), effort)
    }

    fn known_queen(&self) -> Result<Option<Queen>> {
        let system = &self.theory.system;
        let effort = self.search.effort;
        let squares = Decider::new(system, effort)
            .compile(&self.theory.vocabulary().squares(false)?, &[X, Y])?;
        if let Some(a) = system.wythoff_width()
            && wythoff_squares(system, effort)?.is_some_and(|known| known == squares)
        {
            let is_itself = self.theory.main.queen()?.wythoff_width().is_ok();
            return (!is_itself).then(|| Queen::wythoff(a)).transpose();
        }
        let side = COMPARED_SIDES[0] as u128;
        let Some(listing) = Listing::new(system, &squares, side, effort)? else { return Ok(None) };
        let rows = listing.first_rows(4 * side, &mut effort.meter())?;
        let pairs = Pairs::from_squares("", 0, rows.iter().map(|&[x, y]| (x, y)))?;
        Ok(match pairs.known_game()? {
            Some(Pattern::SameAs { game, shift: [0, 0], .. }) => Some(game),
            Some(_) | None => None,
        })
    }

    fn known_nim(&self) -> Result<Option<RuleSet>> {
        let main = &self.theory.main;
        let order = if main.is_sorted() { "+sorted" } else { "" };
        let own = self.starts(main)?;
        for rules in ["nim", "nim+misere", "move(touched<=2)"] {
            let known = RuleSet::new(format!("piles:{}{order}+{rules}", main.game().piles()))?;
            if self.starts(&Layer::new(known.clone(), 0)?)? == own {
                return Ok(Some(known));
            }
        }
        Ok(None)
    }

    pub(super) fn as_everything(&mut self) -> Result<bool> {
        let main = &self.theory.main;
        let all = if main.is_sorted() { is_rising(main.piles()) } else { Formula::TRUE };
        let all =
            Decider::new(&self.theory.system, self.search.effort).compile(&all, main.piles())?;
        Ok(all == *self.theory.positions()? && self.summarise(Summary::All)?.is_proved())
    }

    pub(super) fn as_finite(&mut self) -> Result<bool> {
        let effort = self.search.effort;
        let system = self.theory.system.clone();
        let set = self.theory.positions()?.clone();
        let [shorter, longer] =
            [1, 2].map(|times| Solutions::new(&set, &[], times * FINITE_DIGITS, effort));
        let all = shorter?;
        let count = all.count();
        if count != longer?.count() || count > 1 << 20 {
            return Ok(false);
        }
        let mut members = Vec::new();
        all.visit(0..count, effort, |word| {
            let pile = |track| system.value(word.iter().map(|letter| letter.digit(track))).to_i64();
            members.push((0..set.tracks()).map(pile).collect::<Option<Vec<i64>>>());
            effort.spend(16 * word.len())
        })?;
        let Some(members) = members.into_iter().sorted().collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let summary = match members.last() {
            Some(last) if members.len() > LONGEST_LIST && last.len() == 2 => {
                Summary::Count { count: members.len() as i64, largest_x: last[0] }
            }
            Some(last) if members.len() > LONGEST_LIST => {
                let piles = names::columns(last.len()).join(", ");
                let largest = members.iter().flatten().fold(0, |most, &pile| pile.max(most));
                return self.claim(&format!("P({piles}) implies max({piles}) <= {largest}"));
            }
            Some(_) | None => Summary::List(members),
        };
        Ok(self.summarise(summary)?.is_proved())
    }
}
