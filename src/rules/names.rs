//! The variables of rule text, and the places of their values.
//!
//! With N piles, the piles come first, then the N amounts, and then `m`. A lowered condition has no
//! others. As written, it may also speak of the N piles that are left, and of `taken` and `touched`.

use super::MOST_PILES;
use crate::condition::{Condition, Function, Number, Operator, Shape, Variable};
use itertools::Itertools;

/// The names of the first three, and the letter that takes the number of any.
const PILES: [&str; 3] = ["x", "y", "z"];
const AMOUNTS: [&str; 3] = ["i", "j", "k"];
const TARGETS: [&str; 3] = ["u", "v", "w"];

/// So many values suffice for any lowered condition.
pub(crate) const MOST_VALUES: usize = 2 * MOST_PILES + 1;

pub(crate) const X: Variable = Variable::new(0, "x");
pub(crate) const Y: Variable = Variable::new(1, "y");
/// The amounts in a game of two piles.
pub(crate) const I: Variable = Variable::new(2, "i");
pub(crate) const J: Variable = Variable::new(3, "j");

fn numbered(letters: [&str; 3], pile: usize) -> String {
    format!("{}{}", letters[0], pile + 1)
}

fn usual(letters: [&str; 3], piles: usize) -> Vec<String> {
    let name =
        |pile: usize| if piles <= 3 { letters[pile].to_owned() } else { numbered(letters, pile) };
    (0..piles).map(name).collect()
}

fn from_place(first: usize, names: &[String]) -> Vec<Variable> {
    names.iter().zip(first..).map(|(name, place)| Variable::new(place, name)).collect()
}

/// The names of the piles in a table: `x`, `y` and `z`, or from four piles on `x1` to `xN`.
pub(crate) fn columns(piles: usize) -> Vec<String> {
    usual(PILES, piles)
}

pub(crate) fn piles(piles: usize) -> Vec<Variable> {
    from_place(0, &columns(piles))
}

pub(crate) fn amounts(piles: usize) -> Vec<Variable> {
    from_place(piles, &usual(AMOUNTS, piles))
}

pub(crate) fn memory(piles: usize) -> Variable {
    Variable::new(2 * piles, "m")
}

/// The piles that a move leaves, before any sorting.
pub(crate) fn targets(count: usize) -> Vec<Number> {
    let left = |(pile, amount): (Variable, Variable)| {
        Number::operation(Operator::Subtract, pile.into(), amount.into())
    };
    piles(count).into_iter().zip(amounts(count)).map(left).collect()
}

pub(crate) fn taken(piles: usize) -> Number {
    Number::sum(amounts(piles).into_iter().map(Number::from))
}

fn touched(piles: usize) -> Number {
    let changes = |amount: Variable| {
        Number::Call(Function::Min, vec![Number::Abs(Box::new(amount.into())), 1.into()])
    };
    Number::sum(amounts(piles).into_iter().map(changes))
}

/// Each name of these numbers, with the usual ones first.
fn spellings(letters: [&str; 3], piles: usize, first: usize) -> Vec<Variable> {
    let by_letter = letters.iter().take(piles).map(|&letter| letter.to_owned()).collect_vec();
    let by_number = (0..piles).map(|pile| numbered(letters, pile)).collect_vec();
    let lists = [usual(letters, piles), by_letter, by_number];
    lists.iter().flat_map(|names| from_place(first, names)).unique().collect()
}

/// What `end(…)` may speak of.
pub(super) fn of_position(shape: Shape) -> Vec<Variable> {
    let mut names = spellings(PILES, shape.piles, 0);
    names.extend(shape.has_memory.then(|| memory(shape.piles)));
    names
}

pub(super) fn of_move(shape: Shape) -> Vec<Variable> {
    let piles = shape.piles;
    let mut names = of_position(shape);
    names.extend(spellings(AMOUNTS, piles, piles));
    names.extend(spellings(TARGETS, piles, 2 * piles + 1));
    names.push(Variable::new(3 * piles + 1, "taken"));
    names.push(Variable::new(3 * piles + 2, "touched"));
    names
}

/// What each variable of rule text stands for, by its place.
fn meanings(count: usize) -> Vec<Number> {
    let own = [piles(count), amounts(count), vec![memory(count)]].concat();
    let mut meanings = own.into_iter().map(Number::from).collect_vec();
    meanings.extend(targets(count));
    meanings.extend([taken(count), touched(count)]);
    meanings
}

/// A number as written, in terms of the piles, the amounts and `m` alone.
pub(super) fn lowered_number(number: &Number, piles: usize) -> Number {
    let meanings = meanings(piles);
    number.substituted(&|variable| meanings[variable.place].clone())
}

/// The same for a condition, which then has no `if` and is in normal form.
pub(super) fn lowered(condition: &Condition, piles: usize) -> Condition {
    let meanings = meanings(piles);
    let plain = condition.substituted(&|variable| meanings[variable.place].clone());
    plain.without_ifs().in_normal_form()
}

/// The names that exchange two piles in a lowered condition.
pub(crate) const MIRRORED: [Variable; 5] = [Y, X, J, I, Variable::new(4, "m")];
