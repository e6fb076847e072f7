//! Figures of one pile, and of three and more.

use super::coloring::Coloring;
use super::{panel_each, points};
use crate::budget::admit;
use crate::error::invalid;
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::layout::MOST_PANELS;
use crate::figure::panel::{Layer, Panel, Points, Sample};
use crate::figure::sharing::Sharing;
use crate::figure::theme::Ink;
use crate::heaps::{Class, HeapValues, Outcomes, Positions};
use crate::queen::{Size, Square};
use crate::rules::counted;
use crate::{Label, Result};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;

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

/// What [`slices`] takes: [`Positions`], or for a game of two players its [`Outcomes`].
pub trait Sliced {
    #[doc(hidden)]
    fn solid(&self) -> Solid<'_>;
}

/// The positions below a side. Nobody outside can name this, which seals [`Sliced`].
pub struct Solid<'a> {
    source: String,
    piles: usize,
    side: usize,
    is_sorted: bool,
    slice: Slicer<'a>,
}

/// Gives the colours of the slice with these first piles.
type Slicer<'a> = Box<dyn Fn(&[i64]) -> Result<Coloring> + 'a>;

fn squares(side: usize) -> impl Iterator<Item = Square> {
    iproduct!(0..side as i64, 0..side as i64).map(Square::from)
}

impl Sliced for Positions {
    fn solid(&self) -> Solid<'_> {
        let listed: HashSet<&[i64]> = self.iter().collect();
        let slice = move |first: &[i64]| {
            let is_listed = |square: &Square| {
                let mut piles = [first, &[square.x, square.y]].concat();
                if self.is_sorted() {
                    piles.sort_unstable();
                }
                listed.contains(&piles[..])
            };
            let pink = squares(self.below()).filter(is_listed).collect();
            Ok(Coloring::of_value(
                String::new(),
                self.value.unwrap_or(0),
                pink,
                self.value.is_some(),
            ))
        };
        Solid {
            source: self.source(),
            piles: self.piles(),
            side: self.below(),
            is_sorted: self.is_sorted(),
            slice: Box::new(slice),
        }
    }
}

impl Sliced for Outcomes {
    fn solid(&self) -> Solid<'_> {
        let slice = |first: &[i64]| {
            let classified = |it: Square| Ok((it, self.class([first, &[it.x, it.y]].concat())?));
            let classes: Vec<(Square, Class)> =
                squares(self.below()).map(classified).collect::<Result<_>>()?;
            Ok(Coloring::of_squares(String::new(), &classes, self.is_partisan))
        };
        Solid {
            source: self.source(),
            piles: self.piles(),
            side: self.below(),
            is_sorted: self.is_sorted(),
            slice: Box::new(slice),
        }
    }
}

fn admit_piles(piles: usize) -> Result<()> {
    if piles < 3 {
        return Err(invalid!("this figure is for three piles or more, not {}", counted(piles)));
    }
    Ok(())
}

/// The name of a pile in LaTeX.
fn name_of(pile: usize, piles: usize) -> String {
    if piles == 3 { ["x", "y", "z"][pile].into() } else { format!("x_{}", pile + 1) }
}

fn name_axes(panel: &mut Panel, [across, up]: [usize; 2], piles: usize) {
    panel.x.label = Label::tex(&format!("${}$", name_of(across, piles)));
    panel.y.label = Label::tex(&format!("${}$", name_of(up, piles)));
}

/// Where [`slices`] cuts: at one size, or at an array with a size for each pile but the last two.
pub trait Cut {
    #[doc(hidden)]
    fn sizes(self) -> Vec<i64>;
}

impl Cut for i64 {
    fn sizes(self) -> Vec<i64> {
        vec![self]
    }
}

impl<const N: usize> Cut for [i64; N] {
    fn sizes(self) -> Vec<i64> {
        self.into()
    }
}

impl Cut for Vec<i64> {
    fn sizes(self) -> Vec<i64> {
        self
    }
}

/// A board of the last two piles for each of these sizes of the others. From four piles on, single
/// sizes stand for all their combinations. Under `sorted` the piles show in any order.
///
/// ```
/// use mexlab::prelude::*;
///
/// let three = heaps::ThreePiles::new("piles:3 + nim")?.positions(16)?;
/// plot::slices(&three, 0..4)?.svg()?;
/// let four = heaps::RuleSet::new("piles:4 + nim")?.positions(8)?;
/// plot::slices(&four, [[0, 0], [1, 2]])?.svg()?;
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn slices(positions: &impl Sliced, at: impl IntoIterator<Item: Cut>) -> Result<Figure> {
    let cuts = at.into_iter().take(MOST_PANELS + 1).map(Cut::sizes).collect();
    draw_slices(positions.solid(), cuts)
}

/// The sizes of the first piles in each slice.
fn choices(solid: &Solid, cuts: Vec<Vec<i64>>) -> Result<Vec<Vec<i64>>> {
    let fixed = solid.piles - 2;
    if cuts.iter().all(|cut| cut.len() == fixed) {
        return Ok(cuts);
    }
    if cuts.iter().any(|cut| cut.len() != 1) {
        return Err(invalid!("a slice of {} piles gives sizes to the first {fixed}", solid.piles));
    }
    let sizes = cuts.into_iter().flatten().unique().collect_vec();
    let combinations = (0..fixed).map(|_| sizes.iter().copied()).multi_cartesian_product();
    let is_new = |first: &Vec<i64>| !solid.is_sorted || first.is_sorted();
    Ok(combinations.filter(is_new).take(MOST_PANELS + 1).collect())
}

fn draw_slices(solid: Solid, cuts: Vec<Vec<i64>>) -> Result<Figure> {
    admit_piles(solid.piles)?;
    let choices = choices(&solid, cuts)?;
    let Solid { source, piles, side, slice, .. } = solid;
    if !(1..=MOST_PANELS).contains(&choices.len()) {
        return Err(invalid!("a figure shows 1 to {MOST_PANELS} slices"));
    }
    if let Some(outside) = choices.iter().flatten().find(|x| !(0..side as i64).contains(x)) {
        return Err(invalid!(
            "the positions have piles from 0 to below {side}, so there is no slice at {outside}"
        ));
    }
    Size::from(side).admit("this figure", |_, _| 256 * choices.len() as u128)?;
    let panel = |first: &Vec<i64>| {
        let equation = |(pile, size)| format!("{} = {size}", name_of(pile, piles));
        let equations = first.iter().enumerate().map(equation).collect_vec();
        let mut panel = slice(first)?.panel(side);
        panel.title = Label::tex(&equations.iter().map(|it| format!("${it}$")).join(", "));
        panel.rules = None;
        panel.source = format!("{source}, {}", equations.join(", ").replace('_', ""));
        name_axes(&mut panel, [piles - 2, piles - 1], piles);
        Ok(panel)
    };
    let panels = choices.iter().map(panel).collect::<Result<Vec<_>>>()?;
    let sharing = Sharing { x: true, y: true, legend: true, is_default: true };
    Ok(Figure { sharing, ..Figure::of(panels) })
}

/// The listed positions as seen along the axes: a panel for each two of the piles.
pub fn projections(positions: &Positions) -> Result<Figure> {
    let piles = positions.piles();
    let side = positions.below();
    admit_piles(piles)?;
    admit("this figure", "a row count of", positions.len(), |rows| 256 * rows)?;
    let meaning = match positions.value {
        Some(0) => "two piles of a P-position",
        Some(_) | None => "two piles of a listed position",
    };
    let seen_from = |(across, up): (usize, usize)| {
        let mut panel = Panel::board(side, side, positions.source());
        name_axes(&mut panel, [across, up], piles);
        let squares = positions.iter().map(|piles| Square { x: piles[across], y: piles[up] });
        panel.add(Layer::Squares { at: points(squares.sorted().dedup()), ink: Ink::Series(0) });
        panel.add(Layer::CellBorders(Ink::Faint));
        panel.explain(Sample::Swatch(Ink::Series(0)), meaning);
        panel
    };
    Ok(Figure::of((0..piles).tuple_combinations().map(seen_from).collect_vec()))
}
