//! Figures of the coloured board.

use super::coloring::Coloring;
use super::sources::{self, AnySources, Sources};
use super::{admit_series, panel_each, point, points};
use crate::budget::admit;
use crate::conjecture;
use crate::error::invalid;
use crate::figure::Figure;
use crate::figure::annotation::Annotation;
use crate::figure::axis::Axis;
use crate::figure::panel::{Layer, Panel, Sample};
use crate::figure::theme::Ink;
use crate::game::Outcome;
use crate::proof::{Bounds, Ends};
use crate::queen::{Board, QueenGame, Rules, Square, Step, is_move};
use crate::rules::{Arena, Player};
use crate::sequence::Quadratic;
use crate::{Label, Result};
use itertools::{Itertools, iproduct};

fn colored(board: Board) -> Panel {
    let size = board.size();
    Coloring::from(board).panel(size)
}

/// The purple and pink board, with home at the bottom left; a panel for each game or list.
///
/// A solver's half list stands for its mirror image too. A table or a list of your own is drawn as
/// it is, unless it is [`mirrored`](super::mirrored). Where a list is not known to cover the board,
/// its other squares are grey and not purple.
///
/// Where the players have different moves, Left's squares are blue and Right's are red. One pile
/// with a memory has a board of x and m. [`Bounds`] give their game with its proved bands.
///
/// ```
/// use mexlab::prelude::*;
///
/// let figure = plot::board(&Queen::maharaja(), 20)?.width("60mm")?;
/// assert!(figure.svg()?.contains("mover loses"));
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn board<Form>(games: &(impl Sources<Form> + ?Sized), size: usize) -> Result<Figure> {
    draw_boards(&|visit| games.visit(visit), size)
}

fn draw_boards(games: AnySources, size: usize) -> Result<Figure> {
    let panels = sources::load(games, |source| {
        let mut panels = source.boards(size)?.into_iter().map(|it| it.panel(size)).collect_vec();
        if let Some((a, ends)) = source.bounds().and_then(Bounds::proved) {
            panels[0].annotations.extend(bands(a, ends)?);
        }
        Ok(panels)
    })?;
    Ok(Figure::of(panels))
}

/// The proved band around the upper beam, and its mirror image.
fn bands(a: i64, ends: Ends) -> Result<[Annotation; 2]> {
    let beta = 1.0 + a as f64 / Quadratic::wythoff(a)?.to_f64();
    let [low, high] = Ends::in_units(ends.beam);
    let mirrored = Annotation::band(1.0 / beta, -high / beta, -low / beta);
    Ok([Annotation::band(beta, low, high), mirrored].map(Annotation::dashed))
}

impl Board {
    pub(crate) fn figure(&self) -> Figure {
        Figure::of([colored(self.clone())])
    }
}

/// The board with the queen on it, her reach, and an arrow for each winning move.
pub fn queen<G: QueenGame>(
    games: &(impl AsRef<[G]> + ?Sized),
    size: usize,
    at: impl Into<Square>,
) -> Result<Figure> {
    draw_queen(&Rules::of_each(games.as_ref()), size, at.into())
}

fn draw_queen(games: &[Rules], size: usize, at: Square) -> Result<Figure> {
    panel_each(games, |game| {
        let board = game.board(size)?;
        board.class(at)?;
        let targets = game.winning_moves(at)?;
        let is_lost = board.outcome(at)? == Outcome::Loss;
        let mut panel = colored(board);
        panel.source += &format!(", queen on {at}");
        panel.add(Layer::Dots(game.legal_moves(at)?.into_iter().map(point).collect()));
        for &target in targets.iter().filter(|&&target| target != at) {
            panel.add(Layer::Arrow(point(at), point(target)));
        }
        panel.add(Layer::Queen(point(at)));
        panel.explain(Sample::Dot, "her reach");
        let meaning = if targets.contains(&at) {
            "winning move; passing wins"
        } else if is_lost && !targets.is_empty() {
            "would win, but can be forbidden"
        } else {
            "winning move"
        };
        panel.explain(Sample::Arrow, meaning);
        Ok(panel)
    })
}

/// The colouring in three stages: its first round, its second, and the whole board.
pub fn stages(game: &impl QueenGame, size: usize) -> Result<Figure> {
    draw_stages(game.rules(), size)
}

fn draw_stages(game: Rules, size: usize) -> Result<Figure> {
    admit("a figure of stages", "size", size, |size| size * size * 64)?;
    if game.arena().is_some_and(|arena| arena.shape().is_partisan) {
        return Err(invalid!("stages are for games in which both players have the same moves"));
    }
    let board = game.board(size)?;
    let stages = game.stages(size)?;
    let partly = |last_stage: i64, title: &str| {
        let mut panel = Panel {
            title: title.into(),
            rules: None,
            layers: Vec::new(),
            ..colored(board.clone())
        };
        let known = stages.iter().filter(|cell| cell.1 <= last_stage).map(|cell| cell.0);
        let (pink, purple): (Vec<Square>, Vec<Square>) =
            known.partition(|square| board.pink().binary_search(square).is_ok());
        panel.add(Layer::Squares { at: points(purple), ink: Ink::Win });
        panel.add(Layer::Squares { at: points(pink), ink: Ink::Loss });
        panel.add(Layer::CellBorders(Ink::Faint));
        panel
    };
    Ok(Figure::of([
        partly(1, "first round"),
        partly(2, "second round"),
        partly(i64::MAX, "whole board"),
    ]))
}

/// A diagram of the moves, with the queen in the top right corner of a small board. Where a pile
/// can grow she stands in the middle, and players with different moves get a panel each.
pub fn moves<G: QueenGame>(games: &(impl AsRef<[G]> + ?Sized), size: usize) -> Result<Figure> {
    draw_moves(&Rules::of_each(games.as_ref()), size)
}

fn draw_moves(games: &[Rules], size: usize) -> Result<Figure> {
    crate::queen::Size::from(size).admit("a diagram of moves", |_, _| 512)?;
    admit_series(games.len())?;
    let mut panels = Vec::new();
    for &game in games {
        match game {
            Rules::Text(queen) if queen.arena().shape().is_partisan => {
                for (player, name) in [(Player::Left, "Left"), (Player::Right, "Right")] {
                    let panel = diagram(Rules::Text(&queen.player(player)), size)?;
                    panels.push(Panel {
                        title: format!("{name}'s moves").into(),
                        rules: None,
                        ..panel
                    });
                }
            }
            Rules::Text(_) | Rules::Closure(_) => panels.push(diagram(game, size)?),
        }
    }
    Ok(Figure::of(panels))
}

fn diagram(game: Rules, size: usize) -> Result<Panel> {
    let most = size as i64 - 1;
    let first = if game.arena().is_some_and(Arena::grows) { -most } else { 0 };
    let from = Square { x: most, y: most };
    let mut targets = Vec::new();
    let mut least = 0;
    for step in iproduct!(first..=most, first..=most).map(Step::from) {
        if is_move(game, from, step)? {
            targets.push(from.after(step));
            least = least.min(step.i).min(step.j);
        }
    }
    let amounts = (least..=most).rev().map(|it| it.to_string().replace('-', "−")).collect_vec();
    let side = amounts.len();
    let mut panel = Panel {
        rules: Some(game.to_string()),
        x: Axis::categories(Label::tex("$i$, squares left"), amounts.clone()),
        y: Axis::categories(Label::tex("$j$, squares down"), amounts),
        ..Panel::board(side, side, format!("{game}: moves from {from}"))
    };
    panel.add(Layer::Squares { at: points(targets), ink: Ink::Series(0) });
    panel.add(Layer::CellBorders(Ink::Faint));
    panel.add(Layer::Queen(point(from)));
    Ok(panel)
}

/// The squares that are pink in only one of two games.
pub fn compare(first: &impl QueenGame, second: &impl QueenGame, size: usize) -> Result<Figure> {
    draw_comparison(first.rules(), second.rules(), size)
}

fn draw_comparison(first: Rules, second: Rules, size: usize) -> Result<Figure> {
    let comparison = conjecture::compare(&first, &second, size)?;
    let mut panel = Panel::board(size, size, comparison.source());
    let only = |outcome| {
        comparison
            .differences()
            .iter()
            .filter(move |square| square.1 == outcome)
            .map(|square| square.0)
    };
    let shared = first
        .board(size)?
        .pink()
        .iter()
        .copied()
        .filter(|square| !comparison.differs_at(*square))
        .collect_vec();
    panel.add(Layer::Squares { at: points(shared), ink: Ink::Faint });
    panel.add(Layer::CellBorders(Ink::Faint));
    for (series, (outcome, game)) in
        [(Outcome::Loss, first.to_string()), (Outcome::Win, second.to_string())]
            .into_iter()
            .enumerate()
    {
        if only(outcome).next().is_none() {
            continue;
        }
        panel.add(Layer::Marks { at: points(only(outcome)), series });
        panel.explain(Sample::Mark(series), format!("P-position of {game} only"));
    }
    let shared = if comparison.differences().is_empty() { "P-position of both" } else { "of both" };
    panel.explain(Sample::Swatch(Ink::Faint), shared);
    Ok(Figure::of([panel]))
}
