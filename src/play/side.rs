//! What one player can do on each square of a page's board, and what that is worth.

use super::score;
use crate::game::{Outcome, Value};
use crate::queen::{Queen, QueenGame, Rules, Square, Step, is_move, steps_up_to};
use crate::rules::Arena;
use crate::{Error, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::{Itertools, iproduct};
use serde_json::json;

/// Its lists go by x and then y.
pub(super) struct Side {
    /// `None` for a square from which play could leave the board, and which is therefore not used.
    pub values: Vec<Option<Value>>,
    pub has_move: Vec<bool>,
    /// A `Side` of `web/squares.js`.
    pub data: serde_json::Value,
}

#[derive(Clone, Copy)]
struct Field<'a> {
    game: Rules<'a>,
    size: usize,
    grows: bool,
}

impl Side {
    pub fn new(game: Rules, size: usize) -> Result<Side> {
        let field = Field { game, size, grows: game.arena().is_some_and(Arena::grows) };
        let values = field.values()?;
        let (depends_on_square, later) = match game {
            Rules::Text(queen) => (queen.depends_on_square(), queen.text.after_pass()?),
            Rules::Closure(_) => (true, None),
        };
        let later = later.map(Queen::of).transpose()?;
        let after_pass = later.map(|it| Field { game: Rules::Text(&it), ..field }.values());
        let is_legal = |from, step| is_move(game, from, step);
        let squares = field.squares().collect_vec();
        let has_move =
            |&from: &Square| Ok::<_, Error>(field.steps(from, is_legal)?.contains(&true));

        // Where the same steps are allowed everywhere, the far corner's mask serves all squares.
        let masked = if depends_on_square { &squares[..] } else { &squares[squares.len() - 1..] };
        let can_forbid = |from, step| Ok(is_legal(from, step)? && game.can_forbid(from, step)?);
        let is_blocking = game.most_forbidden().is_some_and(|most| most > 0);
        let scores =
            |values: &[Option<Value>]| values.iter().map(|it| it.map_or(0, score)).collect_vec();
        let data = json!({
            "masks": field.masks(masked, is_legal)?,
            "scores": scores(&values),
            "scoresAfterPass": after_pass.transpose()?.as_deref().map(scores),
            "forbiddable": is_blocking.then(|| field.masks(&squares, can_forbid)).transpose()?,
        });
        Ok(Side { values, has_move: squares.iter().map(has_move).try_collect()?, data })
    }
}

impl Field<'_> {
    fn squares(self) -> impl Iterator<Item = Square> + use<> {
        iproduct!(0..self.size as i64, 0..self.size as i64).map(Square::from)
    }

    /// No move raises the total of the piles, so play from these squares stays on the board.
    fn is_used(self, Square { x, y }: Square) -> bool {
        !self.grows || x + y < self.size as i64
    }

    fn values(self) -> Result<Vec<Option<Value>>> {
        let plies = self.game.plies(self.size)?;
        let board = self.game.board(self.size)?;
        let value = |square: Square| {
            let plies = plies.value(square)? as u32;
            let is_won = board.outcome(square)? == Outcome::Win;
            let value = if is_won { Value::Win(plies) } else { Value::Loss(plies) };
            Ok(self.is_used(square).then_some(value))
        };
        self.squares().map(value).collect()
    }

    /// The answer for each step that stays on the board, by i and then j. Where a pile can grow,
    /// they go by the target instead, whose x and y run up to the square's total.
    fn steps(
        self,
        from: Square,
        holds: impl Fn(Square, Step) -> Result<bool>,
    ) -> Result<Vec<bool>> {
        if !self.grows {
            return steps_up_to(Step { i: from.x, j: from.y }).map(|it| holds(from, it)).collect();
        }
        let side = if self.is_used(from) { from.x + from.y + 1 } else { 0 };
        iproduct!(0..side, 0..side).map(|to| holds(from, from.step_to(to.into()))).collect()
    }

    /// For each square, a bit for each of its steps, in base 64.
    fn masks(
        self,
        squares: &[Square],
        holds: impl Fn(Square, Step) -> Result<bool>,
    ) -> Result<Vec<String>> {
        let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let mask = |&from: &Square| {
            Ok(BASE64_STANDARD.encode(self.steps(from, &holds)?.chunks(8).map(byte).collect_vec()))
        };
        squares.iter().map(mask).collect()
    }
}
