//! The difference patterns of many games at once.

use super::sources::{self, AnySources, Sources};
use crate::budget::admit;
use crate::error::{choose, invalid};
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::color_bar::ColorBar;
use crate::figure::panel::{Heat, Layer, Panel, Sample, Shape};
use crate::figure::theme::{Ink, Scale};
use crate::queen::{Pairs, Selection};
use crate::sequence::Pair;
use crate::text::length::POINTS_PER_MM;
use crate::text::provenance;
use crate::text::titles;
use crate::{Label, Result};
use itertools::Itertools;
use std::sync::Arc;

/// The height of a strip, in points, when there are few and when there are many.
const STRIP_HEIGHTS: (f64, f64) = (16.0, 10.5);
const FEW_STRIPS: usize = 8;
const WIDTH: f64 = 150.0 * POINTS_PER_MM;
/// More sizes of gap than this get a colour scale, and not a colour each.
const MOST_SIZES: usize = 8;
/// Beatty sequences have two sizes of gap, and a few irregular rows add a third.
const MOST_RANKS: usize = 3;

struct Strip {
    first_n: i64,
    gaps: Vec<i64>,
    /// Each size once, from the least.
    sizes: Vec<i64>,
}

enum Coloring {
    /// A size has one colour in all strips.
    BySize(Vec<i64>),
    /// The least gap of each strip has the first colour. This shows like patterns with unlike
    /// sizes.
    ByRank(usize),
    Scale(ColorBar),
}

fn level(place: usize, count: usize) -> Ink {
    Ink::Shade(Scale::Gaps, place as f64 / (count - 1).max(1) as f64)
}

impl Strip {
    fn new(pairs: &Pairs, value: fn(&Pair) -> i64) -> Result<Strip> {
        admit("this figure", "a count of", pairs.len(), |rows| rows * 64)?;
        if pairs.len() < 2
            || pairs.windows(2).any(|rows| rows[1].n.checked_sub(rows[0].n) != Some(1))
        {
            return Err(invalid!(
                "gaps need two or more rows with consecutive n, which `{}` lacks",
                pairs.rules
            ));
        }
        let gaps = pairs
            .windows(2)
            .map(|rows| value(&rows[1]).saturating_sub(value(&rows[0])))
            .collect_vec();
        Ok(Strip {
            first_n: pairs[0].n,
            sizes: gaps.iter().copied().sorted().dedup().collect(),
            gaps,
        })
    }

    fn gap(&self, n: i64) -> Option<i64> {
        self.gaps.get(usize::try_from(n - self.first_n).ok()?).copied()
    }

    fn mean(&self) -> f64 {
        self.gaps.iter().map(|&gap| gap as f64).sum::<f64>() / self.gaps.len() as f64
    }
}

impl Coloring {
    fn new(strips: &[Strip], name: &Label) -> Coloring {
        let sizes = strips
            .iter()
            .flat_map(|strip| strip.sizes.iter().copied())
            .sorted()
            .dedup()
            .collect_vec();
        let ranks = strips.iter().map(|strip| strip.sizes.len()).max().unwrap_or(0);
        if sizes.len() > MOST_RANKS && ranks <= MOST_RANKS {
            Coloring::ByRank(ranks)
        } else if sizes.len() <= MOST_SIZES {
            Coloring::BySize(sizes)
        } else {
            let range = (sizes[0] as f64, sizes[sizes.len() - 1] as f64);
            Coloring::Scale(ColorBar::new(Scale::Gaps, name.clone(), range, true))
        }
    }

    fn ink(&self, strip: &Strip, gap: i64) -> Ink {
        let place = |sizes: &[i64]| sizes.partition_point(|&size| size < gap);
        match self {
            Coloring::BySize(sizes) => level(place(sizes), sizes.len()),
            // A strip with two sizes takes the two ends of the scale.
            Coloring::ByRank(_) => level(place(&strip.sizes), strip.sizes.len()),
            Coloring::Scale(bar) => bar.ink(gap as f64),
        }
    }

    /// Adds the legend, and the notes beside the strips.
    fn explain(&self, strips: &[Strip], name: &Label, panel: &mut Panel) {
        let mut note = |head: &str, text: fn(&Strip) -> String| {
            panel.row_notes = strips
                .iter()
                .map(|strip| text(strip).replace('-', "−").into())
                .chain([head.into()])
                .collect();
        };
        let names: Vec<Label> = match self {
            Coloring::BySize(sizes) => {
                note("mean", |strip| format!("{:.2}", strip.mean()));
                let is_brief = sizes.len() > MOST_RANKS;
                let named = |(place, size): (usize, &i64)| match is_brief && place > 0 {
                    true => Label::tex(&size.to_string()),
                    false => name.clone().then(" = ").then(Label::tex(&size.to_string())),
                };
                sizes.iter().enumerate().map(named).collect()
            }
            Coloring::ByRank(ranks) => {
                note("gaps", |strip| strip.sizes.iter().join(", "));
                let words: &[&str] = match ranks {
                    1 => &["the only "],
                    2 => &["the smaller ", "the larger "],
                    _ => &["the least ", "the middle ", "the greatest "],
                };
                words.iter().map(|word| Label::from(word).then(name.clone())).collect()
            }
            Coloring::Scale(_) => Vec::new(),
        };
        for (place, name) in names.iter().enumerate() {
            panel.explain(Sample::Swatch(level(place, names.len())), name.clone());
        }
    }
}

/// A strip for each game, whose cell n is coloured by the gap from row n to the next. `column` is
/// `x`, `y` or `diff`.
///
/// ```
/// use mexlab::prelude::*;
///
/// let games: Vec<Queen> = (1..=20).map(Queen::wythoff).collect::<mexlab::Result<_>>()?;
/// assert!(plot::gaps(&games, 100, "x")?.svg()?.contains("a = 20"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn gaps<Form>(
    games: &(impl Sources<Form> + ?Sized),
    selection: impl Into<Selection>,
    column: &str,
) -> Result<Figure> {
    draw_gaps(&|visit| games.visit(visit), selection.into(), column)
}

fn draw_gaps(games: AnySources, selection: Selection, column: &str) -> Result<Figure> {
    const MOST_COLUMNS: i64 = 1 << 32;
    type Column = (&'static str, fn(&Pair) -> i64);
    let columns: [(&str, Column); 3] = [
        ("x", ("x_{n+1} - x_n", |pair| pair.x)),
        ("y", ("y_{n+1} - y_n", |pair| pair.y)),
        ("diff", (r"\Delta(y_n - x_n)", |pair| pair.y - pair.x)),
    ];
    let (name, value) = choose("column", column, &columns)?;
    let name = Label::tex(name);
    // The first game comes at the top, and rows are counted from the bottom.
    let lists = sources::load(games, |source| source.lists(selection))?;
    let strips: Vec<Strip> =
        lists.iter().rev().map(|pairs| Strip::new(pairs, value)).try_collect()?;
    let first = strips.iter().map(|strip| strip.first_n).min().unwrap_or(0);
    let end = strips.iter().map(|strip| strip.first_n + strip.gaps.len() as i64).max().unwrap_or(0);
    if end - first > MOST_COLUMNS {
        return Err(invalid!("the rows of these lists lie too far apart for one figure"));
    }
    let (width, height) = ((end - first) as usize, strips.len());

    let sources =
        lists.iter().map(|pairs| format!("{}: {}", pairs.rules, pairs.selection)).collect_vec();
    let names = titles::of_rules(&lists.iter().rev().map(|pairs| &*pairs.rules).collect_vec());
    let mut panel = Panel {
        source: provenance::join(sources.iter().map(String::as_str)),
        x: Axis::cells_from(Label::tex("n"), first, width),
        y: Axis::categories("", names),
        shape: Shape::Height(
            height as f64 * if height <= FEW_STRIPS { STRIP_HEIGHTS.0 } else { STRIP_HEIGHTS.1 },
        ),
        is_open: true,
        ..Panel::default()
    };
    let coloring = Coloring::new(&strips, &name);
    coloring.explain(&strips, &name, &mut panel);
    let bars = if let Coloring::Scale(bar) = &coloring { vec![bar.clone()] } else { Vec::new() };
    let widest_text =
        strips.iter().flat_map(|strip| &strip.sizes).map(i64::to_string).max_by_key(String::len);
    let strips = Arc::new(strips);
    let for_text = strips.clone();
    panel.add(Layer::Heat(Heat {
        origin: (first as f64, 0.0),
        width,
        height,
        ink: Arc::new(move |x, y| {
            strips[y].gap(first + x as i64).map_or(Ink::White, |gap| coloring.ink(&strips[y], gap))
        }),
        text: Arc::new(move |x, y| {
            for_text[y].gap(first + x as i64).iter().join("").replace('-', "−")
        }),
        widest_text: widest_text.unwrap_or_default(),
        bars,
    }));
    panel.add(Layer::CellBorders(Ink::White));
    panel.add(Layer::RowGaps);
    Ok(Figure { natural_width: Some(WIDTH), ..Figure::of([panel]) })
}
