//! Figures of Grundy values and other numbers on a board.

use super::{panel_each, points};
use crate::Result;
use crate::figure::Figure;
use crate::figure::color_bar::ColorBar;
use crate::figure::panel::{Heat, Layer, Panel, Sample};
use crate::figure::theme::{Ink, Scale};
use crate::queen::{Grid, Quantity, QueenGame, Rules, Size};
use std::sync::Arc;

/// The Grundy values: as numbers where they fit, and else as a heat map with a colour bar.
pub fn grundy<G: QueenGame>(
    games: &(impl AsRef<[G]> + ?Sized),
    size: impl Into<Size>,
) -> Result<Figure> {
    draw_grundy(&Rules::of_each(games.as_ref()), size.into())
}

fn draw_grundy(games: &[Rules], size: Size) -> Result<Figure> {
    panel_each(games, |game| Ok(heat_map(&game.grundy(size)?)))
}

/// Like [`grundy`], for a table of Grundy values, plies or stages that is already computed.
pub fn grid(grid: &Grid) -> Result<Figure> {
    Ok(Figure::of([heat_map(grid)]))
}

fn heat_map(grid: &Grid) -> Panel {
    let (Size { width, height }, max) = (grid.size(), grid.max());
    let marks_zeros = grid.quantity == Quantity::Grundy;
    let (for_ink, for_text) = (grid.clone(), grid.clone());
    let bar = ColorBar::new(Scale::Values, grid.quantity.name(), (0.0, max as f64), true);
    let bars = vec![bar.clone()];
    let ink = move |x, y| match for_ink.at(x, y) {
        0 if marks_zeros => Ink::Loss,
        value => bar.ink(value as f64),
    };
    let mut panel =
        Panel { rules: Some(grid.rules.clone()), ..Panel::board(width, height, grid.source()) };
    panel.add(Layer::Heat(Heat {
        origin: (0.0, 0.0),
        width,
        height,
        ink: Arc::new(ink),
        text: Arc::new(move |x, y| for_text.at(x, y).to_string()),
        widest_text: max.to_string(),
        bars,
    }));
    if marks_zeros {
        // A large map shows a sample of the cells, so the P-positions are painted over it.
        if width.max(height) > 100 {
            panel.add(Layer::Squares { at: points(grid.positions_of(0)), ink: Ink::Loss });
        }
        panel.explain(Sample::Swatch(Ink::Loss), "value 0: the mover loses");
    }
    panel.add(Layer::CellBorders(Ink::White));
    panel
}
