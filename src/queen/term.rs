//! One term of the rule text: how it is read and written, and what it allows.

use super::Step;
use crate::Result;
use crate::error::{excerpt, invalid};
use crate::sequence::{LARGEST_PARAMETER, parameter};
use itertools::Itertools;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Nim,
    Wythoff { a: i64 },
    St { s: i64, t: i64 },
    Gurvich { a: i64, b: i64 },
    Connell { k: i64 },
    Leap(Step),
    Ray(Step),
    Maharaja,
    Gdwn { p: i64, q: i64 },
    Misere,
}

/// Each term's name, its parameters and an example.
const FORMS: [(&str, &[&str], &str); 10] = [
    ("nim", &[], "nim"),
    ("wythoff", &["a"], "wythoff:a=2"),
    ("st", &["s", "t"], "st:s=2,t=2"),
    ("gurvich", &["a", "b"], "gurvich:a=1,b=2"),
    ("connell", &["k"], "connell:k=2"),
    ("leap", &["i", "j"], "leap:1,2"),
    ("ray", &["i", "j"], "ray:1,2"),
    ("maharaja", &[], "maharaja"),
    ("gdwn", &["p", "q"], "gdwn:p=1,q=2"),
    ("misere", &[], "misere"),
];

impl Term {
    /// Reads a term that has no spaces and no capitals.
    pub fn parse(text: &str) -> Result<Term> {
        let (name, arguments) = text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let Some(&(name, keys, example)) = FORMS.iter().find(|form| form.0 == name) else {
            return Err(unknown_name(name));
        };
        let mut values = [None; 2];
        for (place, argument) in arguments.into_iter().flat_map(|list| list.split(',')).enumerate() {
            let (place, number) = match argument.split_once('=') {
                Some((key, number)) => (keys.iter().position(|&known| known == key), number),
                None => (Some(place).filter(|&place| place < keys.len()), argument),
            };
            let Some(place) = place else {
                return Err(invalid!(
                    "`{}` is no parameter of {name}; write it like {example}",
                    excerpt(argument)
                ));
            };
            let (key, shown) = (keys[place], excerpt(number));
            let number = number.parse::<i64>().map_err(|_| {
                invalid!("{key} must be a whole number up to {LARGEST_PARAMETER}, not `{shown}`; write it like {example}")
            })?;
            if values[place].replace(number).is_some() {
                return Err(invalid!("{key} is given twice"));
            }
        }
        let get = |at: usize| {
            values[at].ok_or_else(|| invalid!("{} is missing; write it like {example}", keys[at]))
        };
        match name {
            "nim" => Term::Nim,
            "wythoff" => Term::Wythoff { a: values[0].unwrap_or(1) },
            "st" => Term::St { s: get(0)?, t: get(1)? },
            "gurvich" => Term::Gurvich { a: get(0)?, b: get(1)? },
            "connell" => Term::Connell { k: get(0)? },
            "leap" => Term::Leap(Step { i: get(0)?, j: get(1)? }),
            "ray" => Term::Ray(Step { i: get(0)?, j: get(1)? }),
            "maharaja" => Term::Maharaja,
            "gdwn" => Term::Gdwn { p: get(0)?, q: get(1)? },
            _ => Term::Misere,
        }
        .validated()
    }

    pub fn validated(self) -> Result<Term> {
        let direction = |(first, i), (second, j)| match (parameter(first, i, 0)?, parameter(second, j, 0)?) {
            (0, 0) => Err(invalid!("{first} and {second} cannot both be 0: that is no move")),
            _ => Ok(i),
        };
        match self {
            Term::Nim | Term::Maharaja | Term::Misere => Ok(0),
            Term::Wythoff { a } => parameter("a", a, 1),
            Term::St { s, t } => parameter("s", s, 1).and(parameter("t", t, 1)),
            Term::Gurvich { a, b } => parameter("a", a, 1).and(parameter("b", b, 1)),
            Term::Connell { k } => parameter("k", k, 1),
            Term::Leap(step) | Term::Ray(step) => direction(("i", step.i), ("j", step.j)),
            Term::Gdwn { p, q } => direction(("p", p), ("q", q)),
        }
        .map(|_| self)
    }

    /// The definition itself, for i, j ≥ 0 and not both 0. The naive solvers rest on this alone.
    pub fn allows(self, i: i64, j: i64) -> bool {
        let (small, large) = (i.min(j), i.max(j));
        let along = |p: i64, q: i64| {
            i128::from(i) * i128::from(q) == i128::from(j) * i128::from(p) && large % p.max(q) == 0
        };
        match self {
            Term::Nim => small == 0,
            Term::Wythoff { a } => small == 0 || large - small < a,
            Term::St { s, t } => small == 0 || large - t < s.saturating_mul(small),
            Term::Gurvich { a, b } => large - small < a || small < b,
            Term::Connell { k } => i == j || (small == 0 && large % k == 0),
            Term::Leap(step) => step == Step { i, j },
            Term::Ray(step) => along(step.i, step.j),
            Term::Maharaja => small == 0 || i == j || (small, large) == (1, 2),
            Term::Gdwn { p, q } => small == 0 || i == j || along(p, q) || along(q, p),
            Term::Misere => false,
        }
    }
}

fn unknown_name(written: &str) -> crate::Error {
    if written.is_empty() {
        return invalid!(
            "the name is missing; write rules like wythoff:a=2+leap:1,2, in quotes if they have spaces"
        );
    }
    let stem: String = written.chars().take_while(|c| c.is_alphabetic()).take(32).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&stem, name);
    let (nearest, _, example) = FORMS.into_iter().min_by_key(|form| distance(form.0)).unwrap_or(FORMS[0]);
    match distance(nearest) {
        0 => invalid!("unknown name; did you mean `{example}`?"),
        1 | 2 => invalid!("unknown name; did you mean `{nearest}`?"),
        _ => invalid!(
            "unknown name; the nearest is `{nearest}`, of {}",
            FORMS.iter().map(|form| form.0).join(", ")
        ),
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Nim => write!(f, "nim"),
            Term::Wythoff { a: 1 } => write!(f, "wythoff"),
            Term::Wythoff { a } => write!(f, "wythoff:a={a}"),
            Term::St { s, t } => write!(f, "st:s={s},t={t}"),
            Term::Gurvich { a, b } => write!(f, "gurvich:a={a},b={b}"),
            Term::Connell { k } => write!(f, "connell:k={k}"),
            Term::Leap(Step { i, j }) => write!(f, "leap:{i},{j}"),
            Term::Ray(Step { i, j }) => write!(f, "ray:{i},{j}"),
            Term::Maharaja => write!(f, "maharaja"),
            Term::Gdwn { p, q } => write!(f, "gdwn:p={p},q={q}"),
            Term::Misere => write!(f, "misere"),
        }
    }
}
