//! What a figure of P-positions can be drawn from: games, lists and tables, alone or mixed.

use super::admit_series;
use super::coloring::Coloring;
use crate::Result;
use crate::error::{excerpt, invalid};
use crate::game::Solution;
use crate::heaps::{OnePile, RuleSet};
use crate::proof::Bounds;
use crate::queen::{Pairs, QueenGame, Rules, Selection, Size};
use crate::sequence::Pair;
use crate::table::{Cell, Table, Tabular};
use itertools::Itertools;
use std::fmt::Debug;

/// One thing with P-positions to draw: a game, its [`Pairs`] or [`Bounds`], a list or the [`Solution`] of a game of
/// one's own, or a table or data frame with the columns `x` and `y`. A column `n` numbers the rows, and a column `rules`
/// divides them into named series.
pub trait Source: Load {}

/// What [`pairs`](super::pairs), [`board`](super::board) and their kin take: one [`Source`], an
/// array or `Vec` of them, or a tuple of references to up to six of these, which may differ in
/// type.
///
/// ```
/// use mexlab::prelude::*;
///
/// let text = Queen::new("wythoff + end(x + y <= 2)")?;
/// let closure = CustomQueen::new("rook", |_, step| step.i == 0 || step.j == 0);
/// let list = Pairs::from_squares("my guess", 0, (0..30).map(|n| (n, 2 * n)))?;
/// let svg = plot::pairs(&(&text, &closure, &list), Selection::below(60))?.svg()?;
/// assert!(svg.contains("rook") && svg.contains("my guess"));
/// # Ok::<(), mexlab::Error>(())
/// ```
///
/// The parameter only tells these forms apart, and is always inferred.
pub trait Sources<Form> {
    #[doc(hidden)]
    fn visit(&self, visit: Visitor) -> Result<()>;
}

type Visitor<'a> = &'a mut dyn FnMut(&dyn Load) -> Result<()>;

/// [`Sources`] without their type, so that a plot is compiled once and not with each cell.
pub(super) type AnySources<'a> = &'a dyn Fn(Visitor) -> Result<()>;

/// Nobody outside can name this, which seals [`Source`] and [`Sources`].
pub trait Load {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>>;
    fn boards(&self, size: usize) -> Result<Vec<Coloring>>;

    fn bounds(&self) -> Option<&Bounds> {
        None
    }

    /// Its rule text, if it is a game that has one.
    fn rule_set(&self) -> Option<RuleSet> {
        None
    }
}

/// The form of a single list or table.
pub struct Alone;

pub(super) fn count(sources: AnySources) -> Result<usize> {
    let mut count = 0;
    sources(&mut |_| {
        count += 1;
        Ok(())
    })?;
    admit_series(count).map(|()| count)
}

pub(super) fn load<T>(
    sources: AnySources,
    load_one: impl Fn(&dyn Load) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut loaded = Vec::with_capacity(count(sources)?);
    sources(&mut |source| load_one(source).map(|more| loaded.extend(more)))?;
    // One table can hold several lists.
    admit_series(loaded.len()).map(|()| loaded)
}

impl<G: QueenGame> Load for G {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        solved_list(self.rules(), selection)
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        solved_board(self.rules(), size)
    }

    fn rule_set(&self) -> Option<RuleSet> {
        rule_set_of(self.rules())
    }
}

fn rule_set_of(game: Rules) -> Option<RuleSet> {
    match game {
        Rules::Text(queen) => Some(queen.clone().into()),
        Rules::Closure(_) => None,
    }
}

fn solved_list(game: Rules, selection: Selection) -> Result<Vec<Pairs>> {
    Ok(vec![game.pairs(selection)?])
}

fn solved_board(game: Rules, size: usize) -> Result<Vec<Coloring>> {
    Ok(vec![game.board(size)?.into()])
}

impl Load for Pairs {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        Ok(vec![self.part(selection)])
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        Size::from(size).nonempty()?;
        // Nothing in a list of one's own shows that its game is symmetric.
        let board = Selection::below(size);
        let squares = self.part(if self.is_own() { board } else { board.all() });
        let pink = squares.iter().map(|&pair| pair.into()).collect();
        Ok(vec![Coloring::of_value(self.rules.clone(), self.value(), pink, self.covers(size))])
    }
}

impl Load for RuleSet {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        self.queen()?.lists(selection)
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        Ok(vec![Coloring::of_game(self, size)?])
    }

    fn rule_set(&self) -> Option<RuleSet> {
        Some(self.clone())
    }
}

impl Load for Bounds {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        if !selection.is_usual() {
            return Err(invalid!("the bounds speak only of the P-positions with x ≤ y"));
        }
        game_of(self)?.lists(selection)
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        game_of(self)?.boards(size)
    }

    fn bounds(&self) -> Option<&Bounds> {
        Some(self)
    }
}

fn game_of(bounds: &Bounds) -> Result<&RuleSet> {
    let game = bounds.proof().game();
    match bounds.verdict().is_proved() {
        true => Ok(game),
        false => {
            Err(invalid!("there is no band to draw, as for {game} it is {}", bounds.verdict()))
        }
    }
}

impl Load for OnePile {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        RuleSet::from(self.clone()).lists(selection)
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        RuleSet::from(self.clone()).boards(size)
    }
}

impl<P: Debug> Load for Solution<P> {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        let no_bound = || invalid!("a solution's P-positions take Selection::below, not a count");
        Ok(vec![self.pairs_below(selection.bound().ok_or_else(no_bound)?)?.part(selection)])
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        Ok(vec![Coloring::of_solution(self.numbered()?, size)?])
    }
}

impl Load for Table {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        Ok(series(self)?.iter().map(|list| list.part(selection)).collect())
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        series(self)?.iter().map(|list| list.boards(size)).flatten_ok().collect()
    }
}

#[cfg(feature = "polars")]
impl Load for polars::frame::DataFrame {
    fn lists(&self, selection: Selection) -> Result<Vec<Pairs>> {
        self.table()?.lists(selection)
    }

    fn boards(&self, size: usize) -> Result<Vec<Coloring>> {
        self.table()?.boards(size)
    }
}

impl<G: QueenGame> Source for G {}

impl<G: Source, T: AsRef<[G]> + ?Sized> Sources<G> for T {
    fn visit(&self, visit: Visitor) -> Result<()> {
        self.as_ref().iter().try_for_each(|source| visit(source))
    }
}

macro_rules! alone {
    ($($type:ty $(where $parameter:ident)?),+) => {$(
        impl$(<$parameter: Debug>)? Source for $type {}

        impl$(<$parameter: Debug>)? Sources<Alone> for $type {
            fn visit(&self, visit: Visitor) -> Result<()> {
                visit(self)
            }
        }
    )+};
}

alone!(Pairs, Bounds, Table, RuleSet, OnePile, Solution<P> where P);
#[cfg(feature = "polars")]
alone!(polars::frame::DataFrame);

macro_rules! tuple {
    ($($place:tt $type:ident $form:ident),+) => {
        impl<$($form, $type: Sources<$form> + ?Sized),+> Sources<($($form,)+)> for ($(&$type,)+) {
            fn visit(&self, visit: Visitor) -> Result<()> {
                $(self.$place.visit(visit)?;)+
                Ok(())
            }
        }
    };
}

tuple!(0 A FormA, 1 B FormB);
tuple!(0 A FormA, 1 B FormB, 2 C FormC);
tuple!(0 A FormA, 1 B FormB, 2 C FormC, 3 D FormD);
tuple!(0 A FormA, 1 B FormB, 2 C FormC, 3 D FormD, 4 E FormE);
tuple!(0 A FormA, 1 B FormB, 2 C FormC, 3 D FormD, 4 E FormE, 5 F FormF);

/// The lists of a table or of [`Pairs`], where each that has only x ≤ y is joined by its mirror
/// image. This is how to tell [`board`](super::board) that a list of your own is half of a
/// symmetric game.
///
/// ```
/// use mexlab::prelude::*;
///
/// let half = input::parse_table("[(0, 0), (1, 2), (3, 5)]")?;
/// let whole = plot::mirrored(&half)?;
/// assert_eq!(whole[0].len(), 5);
/// plot::board(&whole, 6)?.svg()?;
/// # Ok::<(), mexlab::Error>(())
/// ```
pub fn mirrored(lists: &impl Tabular) -> Result<Vec<Pairs>> {
    let table = lists.table()?;
    table.lists(Selection::count(table.row_count()).all())
}

/// The lists in a table: one for each name in its column `rules`, or else just one.
fn series(table: &Table) -> Result<Vec<Pairs>> {
    let has =
        |name: &str| table.names().iter().any(|column| column.trim().eq_ignore_ascii_case(name));
    // A spreadsheet saves rows of bare separators.
    let filled = (0..table.row_count())
        .filter(|&row| table.row(row).any(|cell| cell != Cell::Empty))
        .collect_vec();
    let column = |name| coordinates(table, name, &filled);
    let (xs, ys, numbers) =
        (column("x")?, column("y")?, has("n").then(|| column("n")).transpose()?);
    let names = has("rules").then(|| table.column("rules")).transpose()?;
    // A result's source is its rules, and after a colon its range.
    let own_name =
        table.source.split(": ").next().filter(|name| !name.is_empty()).unwrap_or("a table");

    let mut lists: Vec<(String, Vec<Pair>)> = Vec::new();
    for (row, (x, y)) in xs.into_iter().zip(ys).enumerate() {
        let name = names.as_ref().map_or(own_name.into(), |names| names[filled[row]].to_string());
        let place = lists.iter().position(|list| list.0 == name).unwrap_or(lists.len());
        if place == lists.len() {
            lists.push((name, Vec::new()));
            admit_series(lists.len())?;
        }
        let rows = &mut lists[place].1;
        rows.push(Pair {
            n: numbers.as_ref().map_or(rows.len() as i64, |numbers| numbers[row]),
            x,
            y,
        });
    }
    if lists.is_empty() {
        return Err(invalid!("the table has no rows to draw"));
    }
    let numbered = |(name, mut rows): (String, Vec<Pair>)| {
        rows.sort_by_key(|row| row.n);
        Pairs::from_rows(&name, rows)
    };
    Ok(lists.into_iter().map(numbered).collect())
}

fn coordinates(table: &Table, name: &str, rows: &[usize]) -> Result<Vec<i64>> {
    /// A float holds every whole number below this exactly.
    const EXACT_FLOATS: f64 = (1u64 << 53) as f64;
    let read = |(cell, row): (Cell, usize)| match cell {
        Cell::Int(value @ 0..) => Ok(value),
        Cell::Float(value) if value.fract() == 0.0 && (0.0..EXACT_FLOATS).contains(&value) => {
            Ok(value as i64)
        }
        // Some programs put every cell in quotes.
        Cell::Text(text) if let Ok(value @ 0..) = text.parse::<i64>() => Ok(value),
        Cell::Empty => Err(invalid!("row {row} of column {name} is empty")),
        Cell::Int(_) | Cell::Big(_) | Cell::Float(_) | Cell::Bool(_) | Cell::Text(_) => {
            Err(invalid!(
                "row {row} of column {name} holds `{}`, not a whole number from 0 on",
                excerpt(&cell.to_string())
            ))
        }
    };
    let cells = table.column(name)?;
    rows.iter().map(|&row| read((cells[row], row + 1))).collect()
}
