use super::{Game, Outcome};

/// Two games side by side, made by [`Game::plus`]. A player who can move in neither loses,
/// unless a part says that its ending is a win, as in misère play.
#[derive(Clone, Debug)]
pub struct Sum<A, B> {
    pub(super) left: A,
    pub(super) right: B,
}

impl<A: Game, B: Game> Game for Sum<A, B> {
    type Position = (A::Position, B::Position);

    fn options(&self, (left, right): &Self::Position) -> Vec<Self::Position> {
        let in_left = self.left.options(left).into_iter().map(|next| (next, right.clone()));
        let in_right = self.right.options(right).into_iter().map(|next| (left.clone(), next));
        in_left.chain(in_right).collect()
    }

    fn ending(&self, (left, right): &Self::Position) -> Outcome {
        self.left.ending(left).max(self.right.ending(right))
    }

    fn validate(&self, (left, right): &Self::Position) -> crate::Result<()> {
        self.left.validate(left).and_then(|()| self.right.validate(right))
    }
}
