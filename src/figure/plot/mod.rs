//! The kinds of figure. Where a function takes `games`, one game or several will do. Where it takes
//! [`Sources`], so will lists, tables and data frames.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let games = [Queen::wythoff(1)?, Queen::wythoff(2)?];
//! let svg = plot::differences(&games, 40)?.title("Gaps").theme(Theme::Print).svg()?;
//! assert!(svg.contains("a = 2"));
//! # Ok::<(), mexlab::Error>(())
//! ```

mod automaton;
mod bars;
mod boards;
mod categories;
mod chopsticks;
mod coloring;
mod columns;
mod grids;
mod heaps;
mod maps;
mod positions;
mod sources;
mod strips;

pub use super::annotation::{Annotation, Side};
pub use super::legend::Place;
pub use super::marker::Marker;
pub use automaton::automaton;
pub use bars::{bars, histogram};
pub use boards::{board, compare, moves, queen, stages};
pub(crate) use chopsticks::optimal_games_through;
pub use chopsticks::{chopsticks, chopsticks_sweep, optimal_games};
pub use columns::{line, panels_by, scatter, step};
pub use grids::{grid, grundy};
pub use heaps::{Cut, Sliced, heap, projections, slices};
pub(crate) use maps::keyed_map;
pub use maps::{category_map, map};
pub use positions::{differences, discrepancy, pairs, ratio};
pub use sources::{Source, Sources, mirrored};
pub use strips::gaps;

use super::Figure;
use super::panel::{Panel, Point, Points, Sample};
use super::theme::Ink;
use crate::Result;
use crate::error::invalid;
use crate::queen::Square;

const MOST_GAMES: usize = 24;

fn point(square: Square) -> Point {
    (square.x as f64, square.y as f64)
}

fn points(squares: impl IntoIterator<Item = Square>) -> Points {
    Points::new(squares.into_iter().map(point).collect())
}

fn admit_series(count: usize) -> Result<()> {
    if (1..=MOST_GAMES).contains(&count) {
        Ok(())
    } else {
        Err(invalid!("a figure shows 1 to {MOST_GAMES} games, not {count}"))
    }
}

fn panel_each<G>(games: &[G], panel: impl Fn(&G) -> Result<Panel>) -> Result<Figure> {
    admit_series(games.len())?;
    Ok(Figure::of(games.iter().map(panel).collect::<Result<Vec<Panel>>>()?))
}

fn explain_outcomes(panel: &mut Panel) {
    panel.explain(Sample::Swatch(Ink::Win), "mover wins");
    panel.explain(Sample::Swatch(Ink::Loss), "mover loses");
}
