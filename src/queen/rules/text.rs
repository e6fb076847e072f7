//! Reads a term for two piles. An error says what would work.

use super::term::{Block, Term};
use super::{OF_MOVE, OF_SQUARE, named};
use crate::condition::rule_text::Written;
use crate::error::{excerpt, invalid};
use crate::sequence::{LARGEST_PARAMETER, parameter};
use crate::{Error, Result};
use itertools::Itertools;

/// How a term is written, and the function that reads it.
pub(super) struct WrittenTerm<R> {
    name: &'static str,
    keys: &'static [&'static str],
    example: &'static str,
    read: R,
}

/// Its last argument is the term's example.
type Reader = fn(&Parameters, &Written, &str) -> Result<Term>;

const MODIFIERS: [WrittenTerm<Reader>; 7] = [
    WrittenTerm::new("misere", &[], "misere", |_, _, _| Ok(Term::Misere)),
    WrittenTerm::new("move", &[], "move(i=j)", |_, written, example| {
        Ok(Term::Move(written.needed_condition(OF_MOVE, example)?))
    }),
    WrittenTerm::new("only", &[], "only(max(i,j)<=3)", |_, written, example| {
        Ok(Term::Only(written.needed_condition(OF_MOVE, example)?))
    }),
    WrittenTerm::new("end", &[], "end(x+y<=2)", |_, written, example| {
        Ok(Term::End(written.needed_condition(OF_SQUARE, example)?))
    }),
    WrittenTerm::new("mirror", &[], "mirror", |_, _, _| Ok(Term::Mirror)),
    WrittenTerm::new("block", &["k"], "block:k=2", |given, written, _| {
        Ok(Term::Block(Block {
            k: parameter("k", given.get(0)?, 1)?,
            among: written.condition(OF_MOVE)?,
        }))
    }),
    WrittenTerm::new("pass", &[], "pass", |_, _, _| Ok(Term::Pass)),
];

/// Words of the literature that are no terms, each group with the way to say it.
const PARAPHRASES: [(&[&str], &str); 10] = [
    (
        OF_OTHER_PILES,
        "a queen has two piles; this term is for `mexlab heap`, `mexlab positions` and the \
         module `heaps`",
    ),
    (
        &["terminal", "terminals", "home", "goal", "stop"],
        "a terminal set is written with end(…), like end(x+y<=3)",
    ),
    (
        &["bounded", "bound", "limit", "max", "restrict"],
        "moves are bounded with only(…), like only(max(i,j)<=3)",
    ),
    (&["modular", "mod"], "modular moves are written like nim+move((i-j)%7=0)"),
    (&["blocking", "muller", "forbid"], "blocking is written like block:k=2, or block:k=2(i=j)"),
    (&["symmetric", "symmetry", "reflect"], "`mirror` adds the mirror image of each move"),
    (&["queen"], "the queen's moves are `wythoff`"),
    (&["rook"], "the rook's moves are `nim`"),
    (&["bishop", "diagonal"], "the bishop's moves are `ray:1,1`"),
    (&["knight"], "the knight's moves are `leap:1,2+leap:2,1`"),
];

impl<R> WrittenTerm<R> {
    pub const fn new(
        name: &'static str,
        keys: &'static [&'static str],
        example: &'static str,
        read: R,
    ) -> Self {
        WrittenTerm { name, keys, example, read }
    }

    /// Reads a list such as `s=2,t=3` or `1,2`, which has no capitals.
    fn parameters(&self, list: Option<&str>) -> Result<Parameters> {
        let WrittenTerm { name, keys, example, .. } = *self;
        let mut values = vec![None; keys.len()];
        for (place, argument) in list.into_iter().flat_map(|list| list.split(',')).enumerate() {
            let (place, number) = match argument.split_once('=') {
                Some((key, number)) => (keys.iter().position(|&known| known == key), number),
                None => (Some(place).filter(|&place| place < keys.len()), argument),
            };
            let Some(place) = place else {
                let shown = excerpt(argument);
                return Err(invalid!(
                    "`{shown}` is no parameter of {name}; write it like {example}"
                ));
            };
            let (key, shown) = (keys[place], excerpt(number));
            let Ok(number) = number.parse::<i64>() else {
                return Err(invalid!(
                    "{key} must be a whole number up to {LARGEST_PARAMETER}, not `{shown}`; \
                     write it like {example}"
                ));
            };
            if values[place].replace(number).is_some() {
                return Err(invalid!("{key} is given twice"));
            }
        }
        Ok(Parameters { keys, example, values })
    }
}

/// The numbers after a term's colon, by the place of their key.
pub(super) struct Parameters {
    keys: &'static [&'static str],
    example: &'static str,
    values: Vec<Option<i64>>,
}

impl Parameters {
    pub fn get(&self, place: usize) -> Result<i64> {
        let missing =
            || invalid!("{} is missing; write it like {}", self.keys[place], self.example);
        self.values[place].ok_or_else(missing)
    }

    pub fn or(&self, place: usize, default: i64) -> i64 {
        self.values[place].unwrap_or(default)
    }
}

pub(super) fn read_term(written: &Written) -> Result<Term> {
    let (name, list) = (&*written.name, written.list.as_deref());
    if let Some(form) = named::WRITTEN.iter().find(|form| form.name == name) {
        written.refuse_parenthesis(form.example)?;
        return Ok(Term::Named((form.read)(&form.parameters(list)?)?.validated()?));
    }
    let form = MODIFIERS.iter().find(|form| form.name == name).ok_or_else(|| unknown_name(name))?;
    let term = (form.read)(&form.parameters(list)?, written, form.example)?;
    match term {
        Term::Named(_) | Term::Misere | Term::Mirror | Term::Pass => {
            written.refuse_parenthesis(form.example)?
        }
        Term::Move(_) | Term::Only(_) | Term::End(_) | Term::Block(_) => {}
    }
    Ok(term)
}

/// Whether this is the name of a term for two piles.
pub(crate) fn is_term_name(name: &str) -> bool {
    named::WRITTEN.iter().any(|form| form.name == name)
        || MODIFIERS.iter().any(|form| form.name == name)
}

/// The terms for one pile and for three.
const OF_OTHER_PILES: &[&str] = &["piles", "sorted", "subtract", "octal", "grundy"];
/// A name that is so many letters off is taken for a slip.
const MOST_SLIPS: usize = 2;

fn unknown_name(written: &str) -> Error {
    if written.is_empty() {
        return invalid!(
            "the name is missing; write rules like wythoff:a=2+leap:1,2, in quotes if they have \
             spaces"
        );
    }
    let stem: String = written.chars().take_while(|c| c.is_alphabetic()).take(32).collect();
    if let Some((_, advice)) = PARAPHRASES.iter().find(|(words, _)| words.contains(&&*stem)) {
        return invalid!("unknown name; {advice}");
    }
    let forms = named::WRITTEN.iter().map(|form| (form.name, form.example));
    let forms = forms.chain(MODIFIERS.iter().map(|form| (form.name, form.example))).collect_vec();
    let distance = |name: &str| strsim::damerau_levenshtein(&stem, name);
    let (nearest, example) =
        forms.iter().copied().min_by_key(|form| distance(form.0)).unwrap_or(forms[0]);
    if distance(nearest) == 0 {
        invalid!("unknown name; did you mean `{example}`?")
    } else if stem.chars().count() <= 1 && written.contains(['=', '<', '>']) {
        invalid!("a condition stands inside move(…), only(…) or end(…), like move(i=j)")
    } else if distance(nearest) <= MOST_SLIPS {
        invalid!("unknown name; did you mean `{nearest}`?")
    } else if let Some(other) = OF_OTHER_PILES.iter().find(|name| distance(name) <= MOST_SLIPS) {
        invalid!("unknown name; did you mean `{other}`?")
    } else {
        invalid!(
            "unknown name; the nearest is `{nearest}`, of {}",
            forms.iter().map(|form| form.0).join(", ")
        )
    }
}
