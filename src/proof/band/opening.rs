//! The P-positions of the first columns, straight from the rules. A proof trusts this file.

use super::Leaper;
use crate::Result;
use crate::automata::Effort;
use rustc_hash::FxHashSet;

/// The lost squares that are found so far, arranged to tell quickly whether a move reaches one.
struct Lost<'a> {
    game: &'a Leaper,
    squares: FxHashSet<(i64, i64)>,
    has_row: Vec<bool>,
    /// The least y on each diagonal y − x, which is stored at y − x + `origin`.
    lowest_on_diagonal: Vec<i64>,
    origin: i64,
}

impl Lost<'_> {
    /// Moves within the column do not count.
    fn is_reached_from(&self, x: i64, y: i64) -> bool {
        let by_diagonal = |offset: i64| {
            let lowest = self.lowest_on_diagonal.get((y - x + offset + self.origin) as usize);
            lowest.is_some_and(|&lowest| lowest <= y)
        };
        let by_leap = |&(i, j): &(i64, i64)| self.squares.contains(&(x - i, y - j));
        self.has_row.get(y as usize) == Some(&true)
            || (1 - self.game.a..self.game.a).any(by_diagonal)
            || self.game.leaps.iter().any(by_leap)
    }

    fn insert(&mut self, x: i64, y: i64) {
        self.squares.insert((x, y));
        let row = y as usize;
        self.has_row.resize(self.has_row.len().max(row + 1), false);
        self.has_row[row] = true;
        let diagonal = (y - x + self.origin) as usize;
        let length = self.lowest_on_diagonal.len().max(diagonal + 1);
        self.lowest_on_diagonal.resize(length, i64::MAX);
        self.lowest_on_diagonal[diagonal] = self.lowest_on_diagonal[diagonal].min(y);
    }
}

/// Those with x ≤ y, by x and then y.
pub(super) fn rows(game: &Leaper, columns: i64, effort: &Effort) -> Result<Vec<(i64, i64)>> {
    let mut lost = Lost {
        game,
        squares: FxHashSet::default(),
        has_row: Vec::new(),
        lowest_on_diagonal: Vec::new(),
        origin: columns + game.a,
    };
    let mut rows = Vec::new();
    for x in 0..columns {
        let mut column_has_one = false;
        let mut y = 0;
        while y < game.corner || !column_has_one {
            let is_lost = match game.is_terminal(x, y) {
                true => !game.misere,
                false => !column_has_one && !lost.is_reached_from(x, y),
            };
            if is_lost {
                column_has_one = true;
                lost.insert(x, y);
                rows.extend((x <= y).then_some((x, y)));
            }
            y += 1;
        }
        effort.spend(y as usize)?;
    }
    Ok(rows)
}
