//! Figures of Chopsticks.

use super::explain_outcomes;
use crate::Result;
use crate::chopsticks::{Chopsticks, Hands, Position, Solution, Summary};
use crate::error::invalid;
use crate::figure::Figure;
use crate::figure::axis::Axis;
use crate::figure::color_bar::ColorBar;
use crate::figure::panel::{Heat, Layer, Panel, Sample, Shape};
use crate::figure::theme::{Ink, Scale};
use crate::game::{Solved, Value};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// A matrix of values, shaded by their plies. A cell with none stays grey.
fn value_matrix(
    x: Axis,
    y: Axis,
    source: String,
    value: impl Fn(usize, usize) -> Option<Value> + Clone + Send + Sync + 'static,
) -> Figure {
    let (width, height) = (x.names.len(), y.names.len());
    let values = || iproduct!(0..height, 0..width).filter_map(|(y, x)| value(x, y));
    let max = values().filter_map(Value::plies).max().unwrap_or(0);
    let bar = |scale, label: &str, is_win: bool| {
        let plies = values()
            .filter(|value| matches!(value, Value::Win(_)) == is_win)
            .filter_map(Value::plies);
        ColorBar::new(scale, label, (0.0, plies.max().unwrap_or(0).into()), true)
    };
    let (wins, losses) =
        (bar(Scale::Wins, "plies to win", true), bar(Scale::Losses, "plies to lose", false));
    let bars = vec![wins.clone(), losses.clone()];
    let for_text = value.clone();
    let ink = move |x, y| match value(x, y) {
        Some(Value::Win(plies)) => wins.ink(plies.into()),
        Some(Value::Loss(plies)) => losses.ink(plies.into()),
        Some(Value::Draw) => Ink::Draw,
        None => Ink::Faint,
    };
    let mut panel = Panel { x, y, ..Panel::board(width, height, source) };
    panel.add(Layer::Heat(Heat {
        origin: (0.0, 0.0),
        width,
        height,
        ink: Arc::new(ink),
        text: Arc::new(move |x, y| {
            for_text(x, y).and_then(Value::plies).map(|plies| plies.to_string()).unwrap_or_default()
        }),
        widest_text: max.to_string(),
        bars,
    }));
    panel.add(Layer::CellBorders(Ink::Faint));
    explain_outcomes(&mut panel);
    panel.explain(Sample::Swatch(Ink::Draw), "draw");
    Figure::of([panel])
}

/// The outcome matrix: the mover's hands against the other's, with the plies to the end.
pub fn chopsticks(solution: &Solution) -> Result<Figure> {
    let names = || solution.hands().iter().map(Hands::to_string).collect_vec();
    let (x, y) =
        (Axis::categories("other's hands", names()), Axis::categories("mover's hands", names()));
    let source = format!("chopsticks {}: all positions", solution.rules());
    let solution = solution.clone();
    Ok(value_matrix(x, y, source, move |other, mover| Some(solution.value_at(mover, other)))
        .title("outcome and plies to the end"))
}

/// The value of the start, by limit and rule set.
pub fn chopsticks_sweep(summaries: &[Summary]) -> Result<Figure> {
    if summaries.is_empty() {
        return Err(invalid!("the sweep has no rule set to show"));
    }
    let limits = summaries.iter().map(|summary| summary.rules.limit).sorted().dedup().collect_vec();
    let rule_sets =
        summaries.iter().rev().map(|summary| summary.rules.limit(0)).unique().collect_vec();
    let shows_hands = !rule_sets.iter().map(|rules| rules.hands).all_equal();
    let name = |rules: &Chopsticks| {
        let switches =
            [rules.addition.to_string(), rules.dies.to_string(), rules.transfer.to_string()];
        switches
            .into_iter()
            .chain(shows_hands.then(|| format!("{} hands", rules.hands)))
            .chain(rules.flags().map(String::from))
            .join(", ")
    };
    let x = Axis::categories("limit", limits.iter().map(u32::to_string).collect_vec());
    let y = Axis::categories("", rule_sets.iter().map(name).collect_vec());
    let source = format!(
        "chopsticks {}: limits {}",
        rule_sets.iter().map(name).join(" | "),
        limits.iter().join(" ")
    );
    let values: Arc<std::collections::HashMap<Chopsticks, Value>> =
        Arc::new(summaries.iter().map(|s| (s.rules, s.value)).collect());
    let value = move |x: usize, y: usize| values.get(&rule_sets[y].limit(limits[x])).copied();
    Ok(value_matrix(x, y, source, value).title("outcome of the start and plies to the end"))
}

/// All optimal games from `start` as a graph that winds down the page, the first player's hands on
/// the left.
pub fn optimal_games(solution: &Solution, start: &Position) -> Result<Figure> {
    optimal_games_through(solution, start, &[])
}

/// The same, with the positions after some plies marked as way-points.
pub(crate) fn optimal_games_through(
    solution: &Solution,
    start: &Position,
    way_points: &[usize],
) -> Result<Figure> {
    const MOST_NODES: usize = 400;
    let plies = solution
        .value(start)?
        .plies()
        .ok_or_else(|| invalid!("{start} is a draw, so its optimal games never end"))?;
    let mut levels = vec![vec![*start]];
    let (mut edges, mut first) = (Vec::new(), 0);
    for ply in 0..plies as usize {
        let moves: Vec<Vec<Position>> =
            levels[ply].iter().map(|position| solution.best_moves(position)).try_collect()?;
        let next = moves.iter().flatten().copied().unique().collect_vec();
        let next_first = first + moves.len();
        if next_first + next.len() > MOST_NODES {
            return Err(invalid!(
                "the optimal games pass over {MOST_NODES} positions, too many to draw"
            ));
        }
        for (from, targets) in moves.iter().enumerate() {
            edges.extend(
                next.iter()
                    .positions(|to| targets.contains(to))
                    .map(|to| (first + from, next_first + to)),
            );
        }
        first = next_first;
        levels.push(next);
    }

    let separator = if solution.rules().most_fingers() < 10 { "" } else { "," };
    let text = |ply: usize, position: &Position| {
        let (first, second) = position.seated(ply);
        format!(
            "{}|{}",
            first.fingers().iter().join(separator),
            second.fingers().iter().join(separator)
        )
    };
    let longest =
        levels.iter().flatten().map(|position| text(0, position).len()).max().unwrap_or(1);
    let per_row = (230 / (longest * 9 / 2 + 14)).max(2);
    let (mut nodes, mut depth) = (Vec::new(), 0.0);
    let mut marked = Vec::new();
    for (row, chunk) in levels.chunks(per_row).enumerate() {
        let lanes = chunk.iter().map(Vec::len).max().unwrap_or(1) as f64;
        for (place, level) in chunk.iter().enumerate() {
            let x = if row % 2 == 0 { place } else { per_row - 1 - place } as f64;
            for (lane, position) in level.iter().enumerate() {
                let y = depth + (lanes - level.len() as f64) / 2.0 + lane as f64;
                let ink = if let Value::Win(_) = solution.value(position)? {
                    Ink::Win
                } else {
                    Ink::Loss
                };
                let ply = row * per_row + place;
                nodes.push(((x, -y), text(ply, position), ink));
                marked.extend(way_points.contains(&ply).then_some((x, -y)));
            }
        }
        depth += lanes + 0.5;
    }
    let mut panel = Panel {
        title: format!("optimal play: first | second, {plies} plies").into(),
        source: format!("chopsticks {} --from {start}: optimal games", solution.rules()),
        x: Axis::cells("", per_row),
        shape: Shape::Height(16.0 * (depth - 0.5)),
        ..Panel::default()
    };
    panel.y.choose(Some(1.0 - depth), Some(0.5));
    (panel.x.hidden, panel.y.hidden) = (true, true);
    panel.add(Layer::Graph { nodes, edges, marked });
    explain_outcomes(&mut panel);
    if !way_points.is_empty() {
        panel.explain(Sample::Swatch(Ink::Highlight), "way-point");
    }
    Ok(Figure::of([panel]))
}
