//! How each term is written.

use super::{Given, lists};
use crate::Result;
use crate::rules::{Block, Named, Player, Term};
use crate::sequence::parameter;

pub(super) struct Form {
    pub name: &'static str,
    /// The names of its parameters. `None` if it reads what follows its colon by itself.
    pub keys: Option<&'static [&'static str]>,
    pub example: &'static str,
    /// The number of piles, if it is for just one.
    pub piles: Option<usize>,
    pub read: Read,
}

type Read = fn(&Given) -> Result<Term>;

impl Form {
    /// A term with no parameters, for any number of piles.
    const fn new(name: &'static str, example: &'static str, read: Read) -> Form {
        Form { name, keys: Some(&[]), example, piles: None, read }
    }

    const fn with_keys(self, keys: &'static [&'static str]) -> Form {
        Form { keys: Some(keys), ..self }
    }

    const fn with_list(self) -> Form {
        Form { keys: None, ..self }
    }

    const fn for_piles(self, piles: usize) -> Form {
        Form { piles: Some(piles), ..self }
    }
}

const fn of_queen(
    name: &'static str,
    keys: &'static [&'static str],
    example: &'static str,
    read: Read,
) -> Form {
    Form::new(name, example, read).with_keys(keys).for_piles(2)
}

fn named(named: Named) -> Result<Term> {
    named.validated().map(Term::Named)
}

pub(super) const FORMS: &[Form] = &[
    Form::new("nim", "nim", |_| Ok(Term::Nim)),
    of_queen("wythoff", &["a"], "wythoff:a=2", |given| {
        named(Named::Wythoff { a: given.parameters[0].unwrap_or(1) })
    }),
    of_queen("st", &["s", "t"], "st:s=2,t=2", |given| {
        named(Named::St { s: given.get(0)?, t: given.get(1)? })
    }),
    of_queen("gurvich", &["a", "b"], "gurvich:a=1,b=2", |given| {
        named(Named::Gurvich { a: given.get(0)?, b: given.get(1)? })
    }),
    of_queen("connell", &["k"], "connell:k=2", |given| named(Named::Connell { k: given.get(0)? })),
    of_queen("leap", &["i", "j"], "leap:1,2", |given| {
        named(Named::Leap { i: given.get(0)?, j: given.get(1)? })
    }),
    of_queen("ray", &["i", "j"], "ray:1,2", |given| {
        named(Named::Ray { i: given.get(0)?, j: given.get(1)? })
    }),
    of_queen("maharaja", &[], "maharaja", |_| named(Named::Maharaja)),
    of_queen("gdwn", &["p", "q"], "gdwn:p=1,q=2", |given| {
        named(Named::Gdwn { p: given.get(0)?, q: given.get(1)? })
    }),
    Form::new("misere", "misere", |_| Ok(Term::Misere)),
    Form::new("move", "move(i=j)", |given| given.of_move().map(Term::Move)),
    Form::new("to", "to(i>=2 and j=-1)", |given| given.of_move().map(Term::To)),
    Form::new("only", "only(max(i,j)<=3)", |given| given.of_move().map(Term::Only)),
    Form::new("end", "end(x+y<=2)", |given| given.of_position().map(Term::End)),
    of_queen("mirror", &[], "mirror", |_| Ok(Term::Mirror)),
    Form::new("block", "block:k=2", |given| {
        let k = parameter("k", given.get(0)?, 1)?;
        let among = given.written.has_parenthesis().then(|| given.of_move()).transpose()?;
        Ok(Term::Block(Block { k, among }))
    })
    .with_keys(&["k"]),
    Form::new("pass", "pass", |_| Ok(Term::Pass)),
    Form::new("remember", "remember(i)", |given| given.number().map(Term::Remember)),
    Form::new("remembered", "remembered:3", |given| given.get(0).map(Term::Remembered))
        .with_keys(&["m"]),
    Form::new("left", "left(wythoff)", |given| Ok(Term::Player(Player::Left, given.terms()?))),
    Form::new("right", "right(nim)", |given| Ok(Term::Player(Player::Right, given.terms()?))),
    Form::new("piles", "piles:3", |given| lists::read_piles(given.list()).map(Term::Piles))
        .with_list(),
    Form::new("sorted", "sorted", |_| Ok(Term::Sorted)),
    Form::new("subtract", "subtract:1,3,4", |given| {
        lists::read_amounts(given.list()).map(Term::Subtract)
    })
    .with_list()
    .for_piles(1),
    Form::new("octal", "octal:.77", |given| lists::read_code(given.list()).map(Term::Octal))
        .with_list()
        .for_piles(1),
    Form::new("grundy", "grundy", |_| Ok(Term::Grundy)).for_piles(1),
];
