use super::position::MOST_HANDS;
use super::{Position, Solution, Summary};
use crate::error::{excerpt, invalid, named_variants};
use crate::{Error, Result};
use itertools::iproduct;
use std::fmt;
use std::str::FromStr;

/// How a tap adds fingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Addition {
    /// The sum stands, unless it kills the hand. Players call this cutoff.
    Plain,
    /// The sum is reduced modulo the limit. Players call this rollover.
    Modular,
}

/// When plain addition kills a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dies {
    /// On reaching the limit.
    At,
    /// On passing the limit.
    Above,
}

/// When fingers may move from one of a player's hands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transfer {
    /// Never.
    None,
    /// An even hand may be split equally with an empty one.
    Even,
    /// Any number may move, if no hand overfills and the hands do not merely swap.
    Always,
}

named_variants!(Addition, "addition", { Plain => "plain", Modular => "modular" });
named_variants!(Dies, "value of dies", { At => "at", Above => "above" });
named_variants!(Transfer, "transfer", { None => "none", Even => "even", Always => "always" });

/// A rule set. The default is the game that *Magic Fingers* solves; each method changes one switch.
///
/// As text it is the switches of `mexlab chopsticks`, such as `--transfer even --limit 9`.
///
/// ```
/// use mexlab::prelude::*;
///
/// let rules = Chopsticks::default();
/// assert_eq!(rules.solution()?.value(&rules.start()?)?, Value::Loss(26));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chopsticks {
    /// How a tap adds fingers.
    pub addition: Addition,
    /// When plain addition kills a hand.
    pub dies: Dies,
    /// When fingers may move between a player's hands.
    pub transfer: Transfer,
    /// The number of fingers at which addition kills or wraps.
    pub limit: u32,
    /// Hands per player, 1 to 6.
    pub hands: usize,
    /// Whether the player who runs out of fingers wins.
    pub misere: bool,
    /// Whether a transfer may leave the same hands in another order.
    pub allow_swaps: bool,
    /// Whether a transfer must leave a finger on the giving hand.
    pub no_emptying: bool,
    /// Whether a transfer must go to a live hand.
    pub no_reviving: bool,
}

impl Default for Chopsticks {
    fn default() -> Self {
        Chopsticks {
            addition: Addition::Plain,
            dies: Dies::At,
            transfer: Transfer::Always,
            limit: 5,
            hands: 2,
            misere: false,
            allow_swaps: false,
            no_emptying: false,
            no_reviving: false,
        }
    }
}

impl Chopsticks {
    /// These rules with another [`addition`](Self#structfield.addition).
    #[must_use]
    pub fn addition(self, addition: Addition) -> Self {
        Chopsticks { addition, ..self }
    }

    /// These rules with another [`dies`](Self#structfield.dies).
    #[must_use]
    pub fn dies(self, dies: Dies) -> Self {
        Chopsticks { dies, ..self }
    }

    /// These rules with another [`transfer`](Self#structfield.transfer).
    #[must_use]
    pub fn transfer(self, transfer: Transfer) -> Self {
        Chopsticks { transfer, ..self }
    }

    /// These rules with another [`limit`](Self#structfield.limit).
    #[must_use]
    pub fn limit(self, limit: u32) -> Self {
        Chopsticks { limit, ..self }
    }

    /// These rules with another [`hands`](Self#structfield.hands).
    #[must_use]
    pub fn hands(self, hands: usize) -> Self {
        Chopsticks { hands, ..self }
    }

    /// These rules with another [`misere`](Self#structfield.misere).
    #[must_use]
    pub fn misere(self, misere: bool) -> Self {
        Chopsticks { misere, ..self }
    }

    /// These rules with another [`allow_swaps`](Self#structfield.allow_swaps).
    #[must_use]
    pub fn allow_swaps(self, allow_swaps: bool) -> Self {
        Chopsticks { allow_swaps, ..self }
    }

    /// These rules with another [`no_emptying`](Self#structfield.no_emptying).
    #[must_use]
    pub fn no_emptying(self, no_emptying: bool) -> Self {
        Chopsticks { no_emptying, ..self }
    }

    /// These rules with another [`no_reviving`](Self#structfield.no_reviving).
    #[must_use]
    pub fn no_reviving(self, no_reviving: bool) -> Self {
        Chopsticks { no_reviving, ..self }
    }

    /// These rules under all 12 settings of the article's switches: addition, dies and transfer.
    pub fn variants(&self) -> Vec<Chopsticks> {
        let transfers = [Transfer::None, Transfer::Even, Transfer::Always];
        iproduct!([Addition::Plain, Addition::Modular], [Dies::At, Dies::Above], transfers)
            .map(|(addition, dies, transfer)| Chopsticks { addition, dies, transfer, ..*self })
            .collect()
    }

    /// One finger on every hand.
    pub fn start(&self) -> Result<Position> {
        self.validate_switches()?;
        Position::new(&vec![1; self.hands], &vec![1; self.hands])
    }

    /// Solves every position.
    pub fn solution(&self) -> Result<Solution> {
        Solution::new(*self)
    }

    /// Solves every position, and counts the results as seen from the usual start.
    pub fn summary(&self) -> Result<Summary> {
        self.solution()?.summary(&self.start()?)
    }

    /// The names of the on-or-off switches that are on.
    pub(crate) fn flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        let names = ["misere", "allow-swaps", "no-emptying", "no-reviving"];
        let states = [self.misere, self.allow_swaps, self.no_emptying, self.no_reviving];
        names.into_iter().zip(states).filter_map(|(name, is_on)| is_on.then_some(name))
    }

    /// The most fingers that a live hand shows.
    pub(crate) fn most_fingers(&self) -> u32 {
        match (self.addition, self.dies) {
            (Addition::Plain, Dies::Above) => self.limit,
            _ => self.limit.saturating_sub(1),
        }
    }

    pub(super) fn validate_switches(&self) -> Result<()> {
        if !(1..=MOST_HANDS).contains(&self.hands) {
            return Err(invalid!("a player has 1 to {MOST_HANDS} hands, not {}", self.hands));
        }
        if self.most_fingers() == 0 {
            return Err(invalid!(
                "with limit {} no hand can show a finger; use 2 or more",
                self.limit
            ));
        }
        Ok(())
    }
}

impl fmt::Display for Chopsticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Chopsticks { addition, dies, transfer, limit, hands, .. } = self;
        write!(
            f,
            "--addition {addition} --dies {dies} --transfer {transfer} --limit {limit} --hands \
             {hands}"
        )?;
        self.flags().try_for_each(|flag| write!(f, " --{flag}"))
    }
}

impl FromStr for Chopsticks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Chopsticks> {
        let mut rules = Chopsticks::default();
        let mut words =
            text.split(|c: char| c.is_whitespace() || c == '=').filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            let switch = word.trim_start_matches('-').to_ascii_lowercase();
            let mut value = || words.next().ok_or_else(|| invalid!("--{switch} needs a value"));
            let number = |word: &str| {
                word.parse::<u32>().map_err(|_| {
                    invalid!("--{switch} takes a whole number, not `{}`", excerpt(word))
                })
            };
            match switch.as_str() {
                "addition" => rules.addition = value()?.parse()?,
                "dies" => rules.dies = value()?.parse()?,
                "transfer" => rules.transfer = value()?.parse()?,
                "limit" => rules.limit = number(value()?)?,
                "hands" => rules.hands = number(value()?)? as usize,
                "misere" => rules.misere = true,
                "allow-swaps" => rules.allow_swaps = true,
                "no-emptying" => rules.no_emptying = true,
                "no-reviving" => rules.no_reviving = true,
                _ => {
                    return Err(invalid!(
                        "unknown switch `{}`; use --addition, --dies, --transfer, --limit, \
                         --hands, --misere, --allow-swaps, --no-emptying or --no-reviving",
                        excerpt(word)
                    ));
                }
            }
        }
        rules.validate_switches().map(|()| rules)
    }
}
