//! Figures of one pile and of three.

use super::boards::colored;
use super::sources::Coloring;
use super::{panel_each, points};
use crate::budget::admit;
use crate::error::invalid;
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::layout::MOST_PANELS;
use crate::figure::panel::{Layer, Panel, Points, Sample};
use crate::figure::sharing::Sharing;
use crate::figure::theme::Ink;
use crate::heaps::{HeapValues, PILE_NAMES, Positions, RuleSet};
use crate::queen::Square;
use crate::{Label, Result};
use itertools::Itertools;

/// The Grundy values of one pile against its size, with a panel for each list.
///
/// ```
/// use mexlab::prelude::*;
///
/// let kayles = heaps::OnePile::new("octal:.77")?.grundy(120)?;
/// assert!(plot::heap(&kayles)?.svg()?.contains("octal:.77"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn heap(lists: &(impl AsRef<[HeapValues]> + ?Sized)) -> Result<Figure> {
    draw_heaps(lists.as_ref())
}

fn draw_heaps(lists: &[HeapValues]) -> Result<Figure> {
    panel_each(lists, |values| {
        admit("this plot", "a count of", values.len(), |count| 48 * count)?;
        let at = values.iter().enumerate().map(|(pile, value)| (pile as f64, value as f64));
        let mut panel = Panel {
            title: values.rules().into(),
            source: values.source(),
            x: Axis::named(Label::tex("$n$")),
            y: Axis::named(Label::tex("$\\mathcal{G}(n)$")),
            ..Panel::default()
        };
        panel.add(Layer::Marks { at: Points::new(at.collect()), series: 0 });
        Ok(panel)
    })
}

/// Lets one list stand wherever several may.
impl AsRef<[HeapValues]> for HeapValues {
    fn as_ref(&self) -> &[HeapValues] {
        std::slice::from_ref(self)
    }
}

/// Every position that a list of three piles stands for. Under `sorted` that is each order of a
/// row.
fn in_every_order(positions: &Positions) -> Result<Vec<[i64; 3]>> {
    let RuleSet::Three(game) = positions.game() else {
        let game = positions.game();
        return Err(invalid!(
            "this figure is for three piles, but {game} has {}",
            game.counted_piles()
        ));
    };
    admit("this figure", "a row count of", positions.len(), |rows| 256 * rows)?;
    let rules = game.taking();
    Ok(positions
        .iter()
        .flat_map(|piles| rules.arrangements([piles[0], piles[1], piles[2]]))
        .collect())
}

fn name_axes(panel: &mut Panel, [across, up]: [usize; 2]) {
    panel.x.label = Label::tex(&format!("${}$", PILE_NAMES[across]));
    panel.y.label = Label::tex(&format!("${}$", PILE_NAMES[up]));
}

/// A board of y and z for each of these sizes of the pile x. Under `sorted` the piles show in any
/// order.
///
/// ```
/// use mexlab::prelude::*;
///
/// let positions = heaps::ThreePiles::new("piles:3 + nim")?.positions(16)?;
/// plot::slices(&positions, 0..4)?.svg()?;
/// plot::projections(&positions)?.svg()?;
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn slices(positions: &Positions, sizes: impl IntoIterator<Item = i64>) -> Result<Figure> {
    draw_slices(positions, &sizes.into_iter().take(MOST_PANELS + 1).collect_vec())
}

fn draw_slices(positions: &Positions, sizes: &[i64]) -> Result<Figure> {
    let all = in_every_order(positions)?;
    let side = positions.below();
    if !(1..=MOST_PANELS).contains(&sizes.len()) {
        return Err(invalid!("a figure shows 1 to {MOST_PANELS} slices"));
    }
    if let Some(outside) = sizes.iter().find(|x| !(0..side as i64).contains(x)) {
        return Err(invalid!(
            "the positions have x from 0 to below {side}, so there is no slice at {outside}"
        ));
    }
    let slice = |&x: &i64| {
        let pink = all
            .iter()
            .filter(|piles| piles[0] == x)
            .map(|piles| Square { x: piles[1], y: piles[2] });
        let mut panel =
            colored(Coloring { name: String::new(), pink: pink.collect(), is_whole: true }, side);
        (panel.title, panel.rules) = (Label::tex(&format!("$x = {x}$")), None);
        panel.source = format!("{}, x = {x}", positions.source());
        name_axes(&mut panel, [1, 2]);
        panel
    };
    let sharing = Sharing { x: true, y: true, legend: true, is_default: true };
    Ok(Figure { sharing, ..Figure::of(sizes.iter().map(slice).collect_vec()) })
}

/// The listed positions as seen along each axis: a panel for each two of the three piles.
pub fn projections(positions: &Positions) -> Result<Figure> {
    in_every_order(positions)?;
    let side = positions.below();
    let seen_from = |axes @ [across, up]: [usize; 2]| {
        let mut panel = Panel::board(side, side, positions.source());
        name_axes(&mut panel, axes);
        let squares = positions.iter().map(|piles| Square { x: piles[across], y: piles[up] });
        panel.add(Layer::Squares { at: points(squares.sorted().dedup()), ink: Ink::Series(0) });
        panel.add(Layer::CellBorders(Ink::Faint));
        panel.explain(Sample::Swatch(Ink::Series(0)), "two piles of a P-position");
        panel
    };
    Ok(Figure::of([[0, 1], [0, 2], [1, 2]].map(seen_from)))
}
