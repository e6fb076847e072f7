//! Reads what a claim says of games: outcomes, moves, Grundy values and rows.

use super::{Class, Meaning, Shape, Statement, Subject, Tally};
use crate::condition::Number;
use crate::condition::parse::{Parser, Result, fail};
use crate::condition::token::Token;
use itertools::Itertools;

const PILES: [char; 3] = ['x', 'y', 'z'];
const AMOUNTS: [char; 3] = ['i', 'j', 'k'];

pub(super) const ROWS_NEED_FEW_PILES: &str =
    "rows such as X(n) are for one pile or two piles; here a claim speaks of P(…) and legal(…)";

/// Gives the usual spelling of some rule text, and the shape of its positions.
pub(super) type GameReader = fn(&str) -> crate::Result<(String, Shape)>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Game {
    /// The one that the claim is about.
    Own,
    /// The one with this rule text.
    Other(String),
}

/// How `P`, `G` or `legal` is called. Each letter names a number for each pile.
fn usage(name: &str, letters: &[[char; 3]], shape: Shape) -> String {
    const COUNTS: [&str; 9] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    let names_of = |letters: &[char; 3]| match shape.piles {
        few @ ..=3 => letters[..few].iter().join(", "),
        many => (1..=many).map(|pile| format!("{}{pile}", letters[0])).join(", "),
    };
    let names = letters.iter().map(names_of).chain(shape.has_memory.then(|| "m".into())).join(", ");
    let count = letters.len() * shape.piles + usize::from(shape.has_memory);
    let noun = if count == 1 { "number" } else { "numbers" };
    let count = COUNTS.get(count).map_or(count.to_string(), |&word| word.into());
    format!("{name} takes {count} {noun}, like {name}({names})")
}

pub(super) fn admit_row(at: usize, coordinate: usize, shape: Shape) -> Result<()> {
    match shape.piles {
        1 if coordinate > 0 => fail(at, "one pile has X(n), but no Y(n)"),
        1 | 2 => Ok(()),
        0 | 3.. => fail(at, ROWS_NEED_FEW_PILES),
    }
}

impl Parser<'_> {
    /// The game in square brackets, if there are any.
    fn game(&mut self) -> Result<(Game, Shape)> {
        let at = self.at();
        let (Token::Game(rules), Some(read)) = (self.peek().clone(), self.names().read_game) else {
            return Ok((Game::Own, self.names().shape));
        };
        self.next += 1;
        let (rules, shape) =
            read(&rules).or_else(|error| fail(at, format!("in this game, {error}")))?;
        Ok((Game::Other(rules), shape))
    }

    /// Whether the token after the next opens the arguments of a call.
    pub(super) fn is_at_call(&self) -> bool {
        matches!(self.tokens.get(self.next + 1), Some((_, Token::Open | Token::Game(_))))
    }

    /// Takes the name of a class. With no parenthesis behind it, `L`, `R` or `N` is a variable.
    pub(super) fn class(&mut self) -> Option<Class> {
        let Token::Word(word) = self.peek() else { return None };
        let class: Class = word.parse().ok().filter(|it: &Class| it.to_string() == *word)?;
        let is_call = class == Class::P || self.is_at_call();
        self.next += usize::from(is_call);
        is_call.then_some(class)
    }

    fn position(&mut self, at: usize, name: &str, shape: Shape) -> Result<Vec<Number>> {
        let numbers = self.whole_numbers(at, Parser::arguments)?;
        if !(shape.piles..=shape.piles + usize::from(shape.has_memory)).contains(&numbers.len()) {
            return fail(at, usage(name, &[PILES], shape));
        }
        Ok(numbers)
    }

    pub(super) fn member(&mut self, at: usize, class: Class) -> Result<Statement> {
        let (game, shape) = self.game()?;
        if matches!(class, Class::L | Class::R) && !shape.is_partisan {
            return fail(at, "L and R are for rules with left(…) or right(…); use P or N");
        }
        let numbers = self.position(at, &class.to_string(), shape)?;
        self.names().need(Subject::Positions(game.clone()));
        Ok(Statement::Member(class, game, numbers))
    }

    pub(super) fn legal(&mut self, at: usize) -> Result<Statement> {
        let shape = self.names().shape;
        if shape.is_partisan {
            return fail(at, "legal is for games in which both players have the same moves");
        }
        let count = 2 * shape.piles + usize::from(shape.has_memory);
        self.listed_call(at, count, &usage("legal", &[PILES, AMOUNTS], shape)).map(Statement::Legal)
    }

    pub(super) fn grundy_value(&mut self, at: usize) -> Result<Tally> {
        let (game, shape) = self.game()?;
        Ok(Tally::Grundy(game, self.position(at, "G", shape)?))
    }

    pub(super) fn row(&mut self, at: usize, coordinate: usize) -> Result<Meaning> {
        let (game, shape) = self.game()?;
        admit_row(at, coordinate, shape)?;
        let n = self.row_number(at)?;
        self.names().need(Subject::Rows(game.clone()));
        Ok(Meaning::Row { game, coordinate, n })
    }

    /// What follows the name of a row, in parentheses or as an index.
    pub(super) fn row_number(&mut self, at: usize) -> Result<Number> {
        let mut numbers = if self.take(&Token::Mark('{')) {
            self.whole_numbers(at, |parser| parser.enclosed('}'))?
        } else {
            self.listed_call(at, 1, "X and Y take the number of a row, like X(n)")?
        };
        Ok(numbers.remove(0))
    }
}
