use super::{Square, Step, steps_up_to};
use std::fmt;
use std::sync::Arc;

/// A queen whose moves are a closure over her square and her step.
///
/// It answers the same questions as a [`Queen`](super::Queen), on a bounded board, by search. Rule
/// text with a condition is much faster, where it can say the same.
///
/// ```
/// use mexlab::prelude::*;
///
/// let queen = Queen::wythoff(1)?;
/// let large_home =
///     CustomQueen::new("large home", move |from, step| from.x + from.y > 2 && queen.allows(step));
/// assert_eq!(large_home.outcome((1, 1))?, Outcome::Loss);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct CustomQueen {
    name: Arc<str>,
    pub(super) allows: Arc<dyn Fn(Square, Step) -> bool + Send + Sync>,
    pub(super) symmetric: bool,
    pub(super) misere: bool,
}

impl CustomQueen {
    /// A game with a name for figures and tables. `allows` sees only steps that stay on the board
    /// and are not (0, 0).
    pub fn new(
        name: &str,
        allows: impl Fn(Square, Step) -> bool + Send + Sync + 'static,
    ) -> CustomQueen {
        CustomQueen { name: name.into(), allows: Arc::new(allows), symmetric: false, misere: false }
    }

    /// Declares that the mirror image of each move is a move, so that lists hold only x ≤ y.
    /// Listing P-positions that contradict this is an error.
    #[must_use]
    pub fn symmetric(mut self) -> CustomQueen {
        self.symmetric = true;
        self
    }

    /// Makes the player who moves last lose.
    #[must_use]
    pub fn misere(mut self) -> CustomQueen {
        self.misere = true;
        self
    }

    #[inline]
    pub(super) fn is_move(&self, from: Square, step: Step) -> bool {
        from.can_take(step) && (self.allows)(from, step)
    }

    /// The step of each move from a square.
    pub(super) fn moves(&self, from: Square) -> impl Iterator<Item = Step> {
        steps_up_to(Step { i: from.x, j: from.y }).filter(move |&step| self.is_move(from, step))
    }
}

impl fmt::Display for CustomQueen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for CustomQueen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Lets one game stand wherever several may.
impl AsRef<[CustomQueen]> for CustomQueen {
    fn as_ref(&self) -> &[CustomQueen] {
        std::slice::from_ref(self)
    }
}
