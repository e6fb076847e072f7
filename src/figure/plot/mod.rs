//! The kinds of figure. Where a function takes `games`, one game or several will do.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let games = [Queen::wythoff(1)?, Queen::wythoff(2)?];
//! let svg = plot::differences(&games, 40)?.title("Gaps").theme(Theme::Print).svg()?;
//! assert!(svg.contains("wythoff:a=2"));
//! # Ok::<(), mexlab::Error>(())
//! ```

mod boards;
mod chopsticks;
mod columns;
mod grids;
mod positions;

pub use boards::{board, compare, moves, queen, stages};
pub use chopsticks::{chopsticks, chopsticks_sweep, optimal_games};
pub use columns::{line, scatter, step};
pub use grids::{grid, grundy};
pub use positions::{differences, discrepancy, pairs, ratio};

use super::Figure;
use super::panel::{Panel, Point, Points, Sample};
use super::theme::Ink;
use crate::Result;
use crate::error::invalid;
use crate::queen::Square;

fn point(square: Square) -> Point {
    (square.x as f64, square.y as f64)
}

fn points(squares: impl IntoIterator<Item = Square>) -> Points {
    Points::new(squares.into_iter().map(point).collect())
}

fn some_games<G>(games: &[G]) -> Result<&[G]> {
    match games.len() {
        1..=24 => Ok(games),
        count => Err(invalid!("a figure shows 1 to 24 games, not {count}")),
    }
}

fn panel_each<G>(games: &[G], panel: impl Fn(&G) -> Result<Panel>) -> Result<Figure> {
    Ok(Figure::of(some_games(games)?.iter().map(panel).collect::<Result<Vec<Panel>>>()?))
}

fn explain_outcomes(panel: &mut Panel) {
    panel.explain(Sample::Swatch(Ink::Win), "mover wins");
    panel.explain(Sample::Swatch(Ink::Loss), "mover loses");
}
