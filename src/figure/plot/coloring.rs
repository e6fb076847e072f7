//! The colours of a board, and the panel that shows them.

use super::points;
use crate::budget::{Meter, admit};
use crate::error::invalid;
use crate::figure::panel::{Layer, Panel, Sample};
use crate::figure::theme::Ink;
use crate::game::{Numbered, Outcome};
use crate::heaps::{Class, RuleSet};
use crate::queen::{Board, QueenGame, Size, Square};
use crate::rules::counted;
use crate::solve::{self, Region, State};
use crate::{Label, Result};
use itertools::{Itertools, iproduct};

/// The squares of a board, by what they are.
pub struct Coloring {
    name: String,
    /// The colour of the whole board, and then those that are painted over it.
    backdrop: (Ink, String),
    groups: Vec<(Ink, String, Vec<Square>)>,
    upright: Upright,
}

/// What the vertical axis shows.
#[derive(Clone, Copy)]
enum Upright {
    Pile,
    Memory,
    Nothing,
}

impl From<Board> for Coloring {
    fn from(board: Board) -> Coloring {
        let pink = board.pink().to_vec();
        Coloring::of_classes(board.rules, pink, board.one_sided)
    }
}

impl Coloring {
    /// The squares of a Grundy value. Unless they are all, nothing is known of the others.
    pub(super) fn of_value(
        name: String,
        value: usize,
        squares: Vec<Square>,
        are_all: bool,
    ) -> Self {
        let backdrop = match (are_all, value) {
            (false, _) => (Ink::Unlisted, "not in the list"),
            (true, 0) => (Ink::Win, "mover wins"),
            (true, _) => (Ink::Win, "another value"),
        };
        let meaning =
            if value == 0 { "mover loses".into() } else { format!("Grundy value {value}") };
        let groups = vec![(Ink::Loss, meaning, squares)];
        Coloring { name, backdrop: (backdrop.0, backdrop.1.into()), groups, upright: Upright::Pile }
    }

    /// With two players, `one_sided` has the squares that Left wins, and those that Right wins.
    fn of_classes(
        name: String,
        pink: Vec<Square>,
        one_sided: Option<[Vec<Square>; 2]>,
    ) -> Coloring {
        let mut coloring = Coloring::of_value(name, 0, pink, true);
        if let Some([left, right]) = one_sided {
            let groups =
                [(Ink::Left, "Left wins".into(), left), (Ink::Right, "Right wins".into(), right)];
            coloring.groups.extend(groups.into_iter().filter(|group| !group.2.is_empty()));
        }
        coloring
    }

    pub(super) fn of_squares(
        name: String,
        squares: &[(Square, Class)],
        has_two_players: bool,
    ) -> Coloring {
        let of = |class| squares.iter().filter(|it| it.1 == class).map(|it| it.0).collect_vec();
        let one_sided = has_two_players.then(|| [of(Class::L), of(Class::R)]);
        Coloring::of_classes(name, of(Class::P), one_sided)
    }

    /// Two piles have their board, one pile with a memory has x against m, and any other a strip.
    pub(super) fn of_game(game: &RuleSet, size: usize) -> Result<Coloring> {
        Size::from(size).nonempty()?;
        let (upright, squares) = match game.piles() {
            2 => return Ok(game.queen()?.board(size)?.into()),
            1 if game.has_memory() => (Upright::Memory, with_each_memory(game, size)?),
            1 => {
                admit("this figure", "size", size, |size| 64 * size)?;
                let on_strip =
                    |(piles, class): (Vec<i64>, Class)| (Square { x: piles[0], y: 0 }, class);
                (Upright::Nothing, game.outcomes(size)?.iter().map(on_strip).collect())
            }
            many => return Err(invalid!("{game} has {}, so draw its slices", counted(many))),
        };
        Ok(Coloring {
            upright,
            ..Coloring::of_squares(game.to_string(), &squares, game.is_partisan())
        })
    }

    /// The positions of a user's own game that play has reached.
    pub(super) fn of_solution(Numbered { piles, outcomes }: Numbered, size: usize) -> Result<Self> {
        Size::from(size).nonempty()?;
        if piles > 2 {
            return Err(invalid!("these positions have {piles} numbers, so draw their slices"));
        }
        let of = |wanted: Outcome| {
            let chosen = outcomes.iter().filter(|(_, outcome)| *outcome == wanted);
            let squares = chosen.map(|(it, _)| Square { x: it[0], y: *it.get(1).unwrap_or(&0) });
            squares
                .filter(|it| it.x.min(it.y) >= 0 && (it.x.max(it.y) as usize) < size)
                .collect_vec()
        };
        let mut groups = vec![
            (Ink::Win, "mover wins".into(), of(Outcome::Win)),
            (Ink::Loss, "mover loses".into(), of(Outcome::Loss)),
        ];
        let draws = of(Outcome::Draw);
        groups.extend((!draws.is_empty()).then(|| (Ink::Left, "draw".into(), draws)));
        let count: usize = groups.iter().map(|group| group.2.len()).sum();
        let backdrop = match size.checked_pow(piles as u32) == Some(count) {
            true => (Ink::Win, groups.remove(0).1),
            false => (Ink::Unlisted, "not reached".into()),
        };
        let upright = if piles == 2 { Upright::Pile } else { Upright::Nothing };
        Ok(Coloring { name: "a game of your own".into(), backdrop, groups, upright })
    }

    pub(super) fn panel(self, size: usize) -> Panel {
        let Coloring { name, backdrop, groups, upright } = self;
        let height = if let Upright::Nothing = upright { 1 } else { size };
        let mut panel = Panel::board(size, height, format!("{name}: board of size {size}"));
        panel.rules = Some(name);
        match upright {
            Upright::Pile => {}
            Upright::Memory => panel.y.label = Label::tex("m"),
            Upright::Nothing => {
                panel.y.hidden = true;
                panel.y.label = Label::default();
            }
        }
        panel.add(Layer::Backdrop { width: size, height, ink: backdrop.0 });
        panel.explain(Sample::Swatch(backdrop.0), backdrop.1);
        for (ink, meaning, squares) in groups {
            panel.add(Layer::Squares { at: points(squares), ink });
            panel.explain(Sample::Swatch(ink), meaning);
        }
        panel.add(Layer::CellBorders(Ink::OnBoard));
        panel
    }
}

/// The class of each pile and memory below a size, with m as y.
fn with_each_memory(game: &RuleSet, size: usize) -> Result<Vec<(Square, Class)>> {
    Size::from(size).admit("this figure", |_, _| 512)?;
    let arena = game.text.arena()?;
    let region = Region { memories: 0..size as i64, ..Region::below(arena, size) };
    let meter = Meter::new(format!("a board of {game}"));
    let lost = solve::layer(arena, 0, &region, meter, &|_| Ok(()))?;
    let classified = |(x, memory): (i64, i64)| {
        let state = State { memory, ..State::start(arena, &[x]) };
        (Square { x, y: memory }, lost.class(arena, &state))
    };
    Ok(iproduct!(0..size as i64, 0..size as i64).map(classified).collect())
}
