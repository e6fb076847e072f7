//! Rule text for any number of piles, and the choice of its solver.

use super::lattice::Lattice;
use super::{Comparison, Cube, OnePile, Outcomes, Positions, ThreePiles, one, three};
use crate::Result;
use crate::budget::Meter;
use crate::conjecture::Guess;
use crate::error::invalid;
use crate::game::Outcome;
use crate::queen::{self, Queen, QueenGame, Selection};
use crate::rules::{Arena, RuleText, counted};
use crate::solve::{self, STORED, State, Tick, Verdict, front_of_rule_text};
use itertools::Itertools;

/// A game of as many piles as its rule text says.
///
/// ```
/// use mexlab::prelude::*;
///
/// let games = [("subtract:1,2", 1, 2), ("wythoff", 2, 3), ("piles:4+nim", 4, 64)];
/// for (rules, piles, count) in games {
///     let game = heaps::RuleSet::new(rules)?;
///     assert_eq!((game.piles(), game.positions(4)?.len()), (piles, count));
/// }
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleSet {
    pub(crate) text: RuleText,
}

front_of_rule_text!(RuleSet);

/// Which solvers take a game.
pub(crate) enum Family<'a> {
    /// One pile that only shrinks or splits, with no more to a position.
    One(OnePile),
    /// Two piles under any rules.
    Two(Queen),
    /// Three piles that only shrink, with no more to a position and nothing to forbid.
    Three(&'a Arena),
    Any(&'a Arena),
}

impl RuleSet {
    /// What the author of these rules may not expect, such as a term that allows no move.
    pub fn notes(&self) -> Vec<String> {
        self.queen().map_or_else(|_| self.text.notes(), |queen| queen.notes())
    }

    /// How many piles a game starts with.
    pub fn piles(&self) -> usize {
        self.text.piles()
    }

    /// Whether the rules have a `remember(…)`.
    pub fn has_memory(&self) -> bool {
        self.text.shape().has_memory
    }

    /// Whether Left and Right have moves of their own.
    pub fn is_partisan(&self) -> bool {
        self.text.shape().is_partisan
    }

    /// Whether it has Grundy values, which `block` and players with different moves rule out.
    pub fn has_grundy_values(&self) -> bool {
        self.admit_grundy().is_ok()
    }

    /// Whether the rules have a `block`, so that a move to a P-position need not win.
    #[doc(hidden)]
    pub fn has_block(&self) -> bool {
        self.text.arena().is_ok_and(|arena| !arena.blockable.is_never())
    }

    /// These piles in the order in which results list them: rising under `sorted`.
    #[doc(hidden)]
    pub fn arranged<T: Clone + Ord>(&self, piles: &[T]) -> Vec<T> {
        let mut piles = piles.to_vec();
        if self.text.is_sorted() {
            piles.sort();
        }
        piles
    }

    /// The same game, if it has two piles.
    pub fn queen(&self) -> Result<Queen> {
        Queen::of(self.text.clone())
    }

    /// The same game, if it has one pile.
    pub fn one_pile(&self) -> Result<OnePile> {
        OnePile::of(self.text.clone())
    }

    /// All P-positions whose piles are below a bound. Under `sorted` the piles of each rise.
    pub fn positions(&self, below: usize) -> Result<Positions> {
        self.positions_of(0, below)
    }

    /// Like [`positions`](RuleSet::positions), for any Grundy value.
    pub fn positions_of(&self, value: usize, below: usize) -> Result<Positions> {
        if value > 0 {
            self.admit_grundy()?;
        }
        let mut meter = Meter::new(format!("a search of {self}"));
        let piles = match self.family() {
            Family::One(game) => {
                let values = game.grundy(below)?;
                values.iter().positions(|own| own as usize == value).map(|it| it as i64).collect()
            }
            Family::Two(game) => {
                let all = Selection::below(below).value(value);
                let pairs = game.pairs(if self.text.is_sorted() { all } else { all.all() })?;
                pairs.iter().flat_map(|pair| [pair.x, pair.y]).collect()
            }
            Family::Three(arena) | Family::Any(arena) => {
                self.layer(arena, value, below, &mut meter, &|_| Ok(()))?
            }
        };
        Ok(Positions::of_game(self, below, value, piles))
    }

    /// Looks for a formula or a pattern, in as many P-positions as take about a second to find. One
    /// pile with no memory gets a guess for its Grundy values, if it has them.
    ///
    /// ```
    /// use mexlab::prelude::*;
    ///
    /// let guess = heaps::RuleSet::new("piles:4 + nim")?.guess()?;
    /// assert!(guess.to_string().contains("nim-sum 0"));
    /// # Ok::<(), mexlab::Error>(())
    /// ```
    pub fn guess(&self) -> Result<Guess> {
        if let Ok(queen) = self.queen() {
            return queen.guess();
        }
        let bound = self.usual_bound(0)?;
        match self.one_pile() {
            Ok(pile) if self.has_grundy_values() && !self.has_memory() => {
                pile.grundy(bound)?.guess()
            }
            Ok(_) | Err(_) => self.positions(bound)?.guess(),
        }
    }

    /// A bound below which the positions of a value take about a second to find.
    #[doc(hidden)]
    pub fn usual_bound(&self, value: usize) -> Result<usize> {
        Ok(match self.family() {
            Family::One(_) => 5_000,
            Family::Two(game) => game.quick_side(value)?.map_or(1_024, |side| side as usize),
            Family::Three(_) => 500,
            Family::Any(arena) => solve::usual_side(arena, value)?,
        })
    }

    /// Who wins from each position whose piles are below a bound.
    pub fn outcomes(&self, below: usize) -> Result<Outcomes> {
        Outcomes::new(self, below)
    }

    /// The positions below a bound on which another game of as many piles has another outcome.
    pub fn compare(&self, other: &RuleSet, below: usize) -> Result<Comparison> {
        Comparison::new(self, other, below)
    }

    /// The Grundy values of all positions whose piles are below `size`.
    pub fn grundy(&self, size: usize) -> Result<Cube> {
        Cube::new(self, size)
    }

    /// Whether the player to move wins or loses. Under `sorted` the piles may come in any order.
    pub fn outcome(&self, piles: impl AsRef<[i64]>) -> Result<Outcome> {
        Ok(if self.judge(piles.as_ref())?.is_loss { Outcome::Loss } else { Outcome::Win })
    }

    /// Where the moves lead after which the opponent loses. A winning pass shows as a move to the
    /// same position.
    pub fn winning_moves(&self, piles: impl AsRef<[i64]>) -> Result<Positions> {
        self.winning_moves_from(piles.as_ref())
    }

    fn winning_moves_from(&self, piles: &[i64]) -> Result<Positions> {
        let targets = self.judge(piles)?.targets;
        let reached = targets.iter().map(|state| &state.piles[..self.piles()]).dedup();
        let side = piles.iter().fold(1, |total: i64, &pile| total.saturating_add(pile));
        let lattice = self.lattice(side as usize);
        let what = format!("winning moves from ({})", piles.iter().join(", "));
        Ok(Positions::of_moves(
            self.to_string(),
            lattice,
            what,
            reached.flatten().copied().collect(),
        ))
    }

    fn judge(&self, piles: &[i64]) -> Result<Verdict> {
        if piles.len() != self.piles() {
            let count = self.piles();
            return Err(invalid!("{self} needs {count} numbers, not {}", piles.len()));
        }
        if let Some(negative) = piles.iter().find(|&&size| size < 0) {
            return Err(invalid!("a pile cannot have {negative} counters"));
        }
        let splits =
            |_| invalid!("under {self} piles split; heaps::OnePile has the moves of a sum");
        let arena = self.text.arena().map_err(splits)?;
        let from = State::start(arena, piles);
        match self.family() {
            Family::Two(game) => {
                let square = (piles[0], piles[1]);
                let targets = game.winning_moves(square)?.into_iter();
                let targets = targets.map(|to| State::start(arena, &[to.x, to.y])).collect();
                Ok(Verdict { is_loss: game.outcome(square)? == Outcome::Loss, targets })
            }
            Family::Three(_) => three::judge(arena, &from),
            Family::One(_) | Family::Any(_) => solve::judge(arena, self.text.first_phase()?, &from),
        }
    }

    fn of(text: RuleText) -> Result<RuleSet> {
        Ok(RuleSet { text })
    }

    /// Reads rules that mexlab has written, with no search for slips.
    pub(crate) fn stored(text: &str) -> Result<RuleSet> {
        RuleSet::of(STORED.read(text)?)
    }

    pub(crate) fn family(&self) -> Family<'_> {
        if let Ok(queen) = self.queen() {
            return Family::Two(queen);
        }
        match self.text.arena() {
            Ok(arena) if !arena.is_bare() || arena.piles > 3 => Family::Any(arena),
            Ok(arena) if arena.piles == 3 => Family::Three(arena),
            Ok(_) | Err(_) => Family::One(OnePile { text: self.text.clone() }),
        }
    }

    /// The piles of each start of one Grundy value, one position after the other. `arena` is the
    /// game's own, or that of a later round.
    pub(crate) fn layer(
        &self,
        arena: &Arena,
        value: usize,
        side: usize,
        meter: &mut Meter,
        tick: Tick,
    ) -> Result<Vec<i64>> {
        match self.family() {
            Family::One(_) => one::layer(arena, value, side, meter, tick),
            Family::Two(game) => {
                let tick = |work: u64| tick(work as usize);
                Ok(queen::layer(&game, arena, value, side as i64, meter, &tick)?.into_flattened())
            }
            Family::Three(_) => three::layer(arena, value, side, meter, tick),
            Family::Any(_) => solve::positions(arena, value, side, meter, tick),
        }
    }

    pub(super) fn lattice(&self, side: usize) -> Lattice {
        Lattice { piles: self.piles(), side, is_sorted: self.text.is_sorted() }
    }

    pub(crate) fn admit_grundy(&self) -> Result<()> {
        self.text.arena().map_or(Ok(()), Arena::admit_grundy)
    }

    /// Refuses a game of another number of piles.
    pub(crate) fn admit_peer(&self, other: &RuleSet) -> Result<()> {
        if self.piles() == other.piles() {
            return Ok(());
        }
        let own = counted(self.piles());
        Err(invalid!("{self} has {own}, but {other} has {}", counted(other.piles())))
    }

    /// In smaller positions than this, some moves may not have shown yet.
    pub(crate) fn horizon(&self) -> i64 {
        self.text.horizon()
    }

    /// Text that most spellings of one game share, and that no other game has.
    pub(crate) fn normal_form(&self) -> String {
        self.queen().map_or_else(|_| self.text.normal_form(), |queen| queen.normal_form())
    }
}

impl From<Queen> for RuleSet {
    fn from(game: Queen) -> RuleSet {
        RuleSet { text: game.text }
    }
}

impl From<OnePile> for RuleSet {
    fn from(game: OnePile) -> RuleSet {
        RuleSet { text: game.text }
    }
}

impl From<ThreePiles> for RuleSet {
    fn from(game: ThreePiles) -> RuleSet {
        RuleSet { text: game.text }
    }
}
