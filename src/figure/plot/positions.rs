//! Figures of lists of P-positions.

use super::sources::{self, AnySources, Sources};
use crate::budget::admit;
use crate::conjecture::beams;
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::panel::{Layer, Panel, Point, Points, Sample, Shape};
use crate::figure::sharing::Sharing;
use crate::figure::theme::Ink;
use crate::heaps::RuleSet;
use crate::proof::{Bounds, Ends, proved_slopes, slopes_of_wythoff};
use crate::queen::{Pairs, Selection};
use crate::sequence::{Pair, Quadratic};
use crate::text::provenance;
use crate::text::titles;
use crate::{Label, Result};
use itertools::{Itertools, izip};

/// The strips of gaps share this height, in points, so that six fit on a page with their caption.
const STRIPS_HEIGHT: f64 = 216.0;
/// The least and the greatest height of one.
const STRIP_HEIGHTS: (f64, f64) = (30.0, 75.0);

/// Rows lie far out if their first n is this many times their count.
const FAR_OUT: i64 = 10;
const FEW_ROWS: usize = 8;

struct Series {
    pairs: Pairs,
    /// The α and β for which xₙ − αn and yₙ − βn are proved to be bounded.
    exact: Option<[Quadratic; 2]>,
    /// The game whose usual rows these are, if it has rule text.
    game: Option<RuleSet>,
    /// Proved bounds on xₙ − αn.
    band: Option<[f64; 2]>,
}

impl Series {
    fn points(&self, point: impl Fn(&Pair) -> Point) -> Points {
        Points::new(self.pairs.iter().map(point).collect())
    }

    /// Drops the rows whose numbers the edge of a board has spoilt, and gives the remark on that.
    fn end_at_the_edge(&mut self) -> Option<String> {
        let kept = self.pairs.before_the_edge()?;
        let dropped = self.pairs.len() - kept.len();
        // Any list of several beams has a few rows after its highest.
        if dropped <= FEW_ROWS.max(self.pairs.len() / 50) {
            return None;
        }
        self.pairs = kept;
        Some(format!(
            "the last {dropped} rows of {} are left out: the list seems to end at the edge of a \
             board, which cuts off the steeper beam first",
            self.pairs.rules
        ))
    }

    /// Only rows that seem to lie in one beam are worth the search.
    fn prove_slopes(&mut self) {
        if self.exact.is_none() && beams(&self.pairs).len() == 1 {
            self.exact = self.game.as_ref().and_then(proved_slopes);
        }
    }

    /// The slopes y/x of the beams, and whether they are exact.
    fn slopes(&self) -> (Vec<f64>, bool) {
        match &self.exact {
            Some([alpha, beta]) => (vec![beta.to_f64() / alpha.to_f64()], true),
            None => (beams(&self.pairs).iter().map(|beam| beam.slope).collect(), false),
        }
    }
}

fn load(games: AnySources, selection: Selection) -> Result<Vec<Series>> {
    let count = sources::count(games)? as u128;
    sources::load(games, |source| {
        let series = |pairs: Pairs| {
            admit("this figure", "a count of", pairs.len(), |rows| rows * 128 * count)?;
            let (a, ends) = source.bounds().and_then(Bounds::proved).unzip();
            let a = a.or(pairs.wythoff_width());
            let exact = a.and_then(slopes_of_wythoff);
            let game = source.rule_set().filter(|_| selection.is_usual());
            Ok(Series { pairs, exact, game, band: ends.map(|ends| Ends::in_units(ends.drift)) })
        };
        source.lists(selection)?.into_iter().map(series).collect()
    })
}

fn load_with_slopes(games: AnySources, selection: Selection) -> Result<Vec<Series>> {
    let mut all = load(games, selection)?;
    all.iter_mut().for_each(Series::prove_slopes);
    Ok(all)
}

fn empty_panel(all: &[Series], x: &str, y: &str) -> Panel {
    let sources = all
        .iter()
        .map(|series| format!("{}: {}", series.pairs.rules, series.pairs.selection))
        .collect_vec();
    let source = provenance::join(sources.iter().map(String::as_str));
    let rules = if let [only] = all { Some(only.pairs.rules.clone()) } else { None };
    Panel {
        rules,
        source,
        x: Axis::named(Label::tex(x)),
        y: Axis::named(Label::tex(y)),
        ..Panel::default()
    }
}

fn names(all: &[Series]) -> Vec<Label> {
    titles::of_rules(&all.iter().map(|series| &*series.pairs.rules).collect_vec())
}

/// Adds each game's marks, from series number `first` on, named in the legend when there are
/// several.
fn overlay(panel: &mut Panel, all: &[Series], first: usize, points: impl Fn(&Series) -> Points) {
    for (index, series, name) in izip!(first.., all, names(all)) {
        panel.add(Layer::Marks { at: points(series), series: index });
        if all.len() > 1 {
            panel.explain(Sample::Mark(index), name);
        }
    }
}

/// Adds `guide(slope, ink)` for each beam, and says in the legend whether the slopes are exact.
fn add_guides(panel: &mut Panel, all: &[Series], guide: impl Fn(f64, usize) -> Layer) {
    let slopes = all.iter().map(Series::slopes).collect_vec();
    for (index, (slopes, _)) in slopes.iter().enumerate() {
        slopes.iter().for_each(|&slope| panel.layers.insert(0, guide(slope, index)));
    }
    let kinds = slopes
        .iter()
        .filter(|series| !series.0.is_empty())
        .map(|series| if series.1 { "exact" } else { "fitted" });
    let kinds = kinds.unique().join(" or ");
    match &slopes[..] {
        _ if kinds.is_empty() => {}
        [(only, _)] => {
            let slopes = only.iter().map(|slope| format!("{slope:.3}")).join(", ");
            panel.explain(Sample::Guide, Label::tex(&format!(r"{kinds}: $y/x \approx$ {slopes}")));
        }
        _ => panel.explain(Sample::Guide, format!("{kinds} slopes")),
    }
}

/// The P-positions as points, with the lines that they follow. Several games are overlaid; for
/// panels, join single plots with [`Figure::panels`].
pub fn pairs<Form>(
    games: &(impl Sources<Form> + ?Sized),
    selection: impl Into<Selection>,
) -> Result<Figure> {
    draw_pairs(&|visit| games.visit(visit), selection.into())
}

fn draw_pairs(games: AnySources, selection: Selection) -> Result<Figure> {
    let all = load_with_slopes(games, selection)?;
    let mut panel = empty_panel(&all, "x", "y");
    overlay(&mut panel, &all, 0, |series| series.points(|pair| (pair.x as f64, pair.y as f64)));
    add_guides(&mut panel, &all, |slope, index| Layer::Guide {
        slope,
        intercept: 0.0,
        ink: Ink::Series(index),
    });
    Ok(Figure::of([panel]))
}

/// y/x against n, with the limits that it nears.
pub fn ratio<Form>(
    games: &(impl Sources<Form> + ?Sized),
    selection: impl Into<Selection>,
) -> Result<Figure> {
    draw_ratio(&|visit| games.visit(visit), selection.into())
}

fn draw_ratio(games: AnySources, selection: Selection) -> Result<Figure> {
    let all = load_with_slopes(games, selection)?;
    let mut panel = empty_panel(&all, "n", "y_n/x_n");
    overlay(&mut panel, &all, 0, |series| {
        series.points(|pair| (pair.n as f64, pair.y as f64 / pair.x as f64))
    });
    add_guides(&mut panel, &all, |limit, index| Layer::Guide {
        slope: 0.0,
        intercept: limit,
        ink: Ink::Series(index),
    });
    Ok(Figure::of([panel]))
}

/// By least squares with a free intercept, since a constant offset would otherwise tilt the plot.
/// For a few rows far out, the line through the origin errs far less.
fn growth_of_x(pairs: &[Pair]) -> f64 {
    if pairs.first().is_some_and(|first| first.n > FAR_OUT * pairs.len() as i64) {
        return pairs.iter().map(|pair| pair.x as f64 / pair.n as f64).sum::<f64>()
            / pairs.len() as f64;
    }
    let middle = (pairs.len() as f64 - 1.0) / 2.0;
    let centred = pairs
        .iter()
        .enumerate()
        .map(|(row, pair)| (row as f64 - middle, (pair.x - pairs[0].x) as f64));
    let (rise, run) = centred.fold((0.0, 0.0), |(rise, run), (n, x)| (rise + n * x, run + n * n));
    rise / run.max(0.5)
}

/// xₙ − αn against n. The legend gives α: exact where it is proved, and else fitted.
/// [`Bounds`] give their game with its proved band.
pub fn discrepancy<Form>(
    games: &(impl Sources<Form> + ?Sized),
    selection: impl Into<Selection>,
) -> Result<Figure> {
    draw_discrepancy(&|visit| games.visit(visit), selection.into())
}

fn draw_discrepancy(games: AnySources, selection: Selection) -> Result<Figure> {
    let mut all = load_with_slopes(games, selection)?;
    let mut panel = empty_panel(&all, "n", r"x_n - \alpha n");
    panel.remarks.extend(all.iter_mut().filter_map(Series::end_at_the_edge));
    for (index, series, game) in izip!(0.., &all, names(&all)) {
        let (alpha, name) = match &series.exact {
            Some([alpha, _]) => (alpha.to_f64(), format!(r"$\alpha = {}$", alpha.latex())),
            None => {
                let fitted = growth_of_x(&series.pairs);
                (fitted, format!(r"$\alpha \approx {fitted:.5}$ (fitted)"))
            }
        };
        // Measured from the first row, so that a large n does not drown the fraction.
        let Pair { n: first_n, x: first_x, .. } =
            series.pairs.first().copied().unwrap_or(Pair { n: 0, x: 0, y: 0 });
        let at_first = match &series.exact {
            Some([alpha, _]) => alpha.affine(-first_n, first_x, 1).to_f64(),
            None => first_x as f64 - alpha * first_n as f64,
        };
        let at = series.points(|pair| {
            (
                pair.n as f64,
                at_first + (pair.x - first_x) as f64 - alpha * (pair.n - first_n) as f64,
            )
        });
        panel.add(Layer::Marks { at, series: index });
        for &intercept in series.band.iter().flatten() {
            panel.add(Layer::Guide { slope: 0.0, intercept, ink: Ink::Series(index) });
            panel.y.include(intercept);
        }
        let game = if all.len() > 1 { game.then(", ") } else { Label::default() };
        panel.explain(Sample::Mark(index), game.then(Label::tex(&name)));
    }
    if all.iter().any(|series| series.band.is_some()) {
        panel.explain(Sample::Guide, "proved bounds");
    }
    Ok(Figure::of([panel]))
}

/// The difference patterns: a strip for each game with the gaps of x and of y, all on one scale,
/// and below them y − x.
pub fn differences<Form>(
    games: &(impl Sources<Form> + ?Sized),
    selection: impl Into<Selection>,
) -> Result<Figure> {
    draw_differences(&|visit| games.visit(visit), selection.into())
}

fn draw_differences(games: AnySources, selection: Selection) -> Result<Figure> {
    let all = load(games, selection)?;
    let gaps = |series: &Series, value: fn(&Pair) -> i64| -> Points {
        series
            .pairs
            .windows(2)
            .map(|rows| (rows[0].n as f64, (value(&rows[1]) - value(&rows[0])) as f64))
            .collect_vec()
            .into()
    };
    let gaps = all
        .iter()
        .map(|series| [gaps(series, |pair| pair.x), gaps(series, |pair| pair.y)])
        .collect_vec();
    let extremes =
        gaps.iter().flatten().flat_map(|at| at.iter().map(|point| point.1)).minmax().into_option();

    let mut whole =
        Panel { shape: Shape::Height(STRIP_HEIGHTS.1), ..empty_panel(&all, "n", "y_n - x_n") };
    // The first two series are the gaps.
    overlay(&mut whole, &all, 2, |series| {
        series.points(|pair| (pair.n as f64, (pair.y - pair.x) as f64))
    });
    (whole.title, whole.rules) = ("distance from the diagonal".into(), None);
    let height = (STRIPS_HEIGHT / all.len() as f64).clamp(STRIP_HEIGHTS.0, STRIP_HEIGHTS.1);
    let strip = |(index, gaps): (usize, &[Points; 2])| {
        let y = Axis::named("gap");
        let mut panel =
            Panel { y, shape: Shape::Height(height), ..empty_panel(&all[index..=index], "", "") };
        for (series, at) in gaps.iter().enumerate() {
            panel.add(Layer::Line { through: at.clone(), series, thin: true });
            panel.add(Layer::Marks { at: at.clone(), series });
        }
        extremes
            .into_iter()
            .flat_map(|(low, high)| [low, high])
            .for_each(|gap| panel.y.include(gap));
        if index + 1 == all.len() {
            panel.explain(Sample::Mark(0), Label::tex("x_{n+1} - x_n"));
            panel.explain(Sample::Mark(1), Label::tex("y_{n+1} - y_n"));
        }
        panel
    };
    let strips = gaps.iter().enumerate().map(strip).collect_vec();
    let sharing = Sharing { x: true, is_default: true, ..Sharing::default() };
    Ok(Figure { sharing, ..Figure::of(strips.into_iter().chain([whole])).columns(1) })
}
