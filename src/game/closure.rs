use super::{Game, Outcome};
use crate::Budget;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::sync::Arc;

type Listing<P> = Arc<dyn Fn(&P) -> Vec<P> + Send + Sync>;

/// A game made by [`from_fn`]. Its type can be named, so it lasts across notebook cells.
#[derive(Clone)]
pub struct FnGame<P> {
    options: Listing<P>,
    parts: Option<Listing<P>>,
    ending: Outcome,
}

/// The game whose moves lead from a position to those that `options` lists.
///
/// ```
/// use mexlab::prelude::*;
///
/// let take_one_or_two = game::from_fn(|&pile: &u32| (pile.saturating_sub(2)..pile).collect::<Vec<_>>());
/// assert_eq!(take_one_or_two.solve(9)?.outcome(&9)?, Outcome::Loss);
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn from_fn<P, I>(options: impl Fn(&P) -> I + Send + Sync + 'static) -> FnGame<P>
where
    I: IntoIterator<Item = P>,
{
    // An endless list of options must end in the solver's error, not in exhausted memory.
    let bounded = move |position: &P| {
        options(position)
            .into_iter()
            .take(Budget::current().max_positions.saturating_add(1))
            .collect()
    };
    FnGame { options: Arc::new(bounded), parts: None, ending: Outcome::Loss }
}

impl<P> FnGame<P> {
    /// Makes the player who moves last lose.
    #[must_use]
    pub fn misere(mut self) -> Self {
        self.ending = Outcome::Win;
        self
    }

    /// Says of which independent games a position is the sum; see [`Game::parts`].
    #[must_use]
    pub fn with_parts(mut self, parts: impl Fn(&P) -> Vec<P> + Send + Sync + 'static) -> Self {
        self.parts = Some(Arc::new(parts));
        self
    }
}

impl<P: Clone + Eq + Hash + Debug> Game for FnGame<P> {
    type Position = P;

    fn options(&self, position: &P) -> Vec<P> {
        (self.options)(position)
    }

    fn ending(&self, _position: &P) -> Outcome {
        self.ending
    }

    fn parts(&self, position: &P) -> Option<Vec<P>> {
        self.parts.as_ref().map(|parts| parts(position))
    }
}

impl<P> Debug for FnGame<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game given by a closure")
    }
}
