//! What to say about a name that is no term.

use super::forms::{FORMS, Form};
use crate::Error;
use crate::error::invalid;
use itertools::Itertools;

/// Words of the literature that are no terms, each group with the way to say it.
const PARAPHRASES: [(&[&str], &str); 12] = [
    (
        &["transfer", "add", "grow", "split"],
        "a move that adds to a pile is written with to(…), like to(i>=2 and j=-1)",
    ),
    (&["memory", "last", "previous"], "remember(i) keeps the last amount as m"),
    (&["partisan", "partizan"], "two players' moves are written like left(wythoff)+right(nim)"),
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

/// A name that is so many letters off is taken for a slip.
const MOST_SLIPS: usize = 2;

pub(super) fn unknown_name(written: &str) -> Error {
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
    let distance = |name: &str| strsim::damerau_levenshtein(&stem, name);
    let Form { name: nearest, example, .. } =
        FORMS.iter().min_by_key(|form| distance(form.name)).unwrap_or(&FORMS[0]);
    if distance(nearest) == 0 {
        invalid!("unknown name; did you mean `{example}`?")
    } else if stem.chars().count() <= 1 && written.contains(['=', '<', '>']) {
        invalid!("a condition stands inside move(…), only(…) or end(…), like move(i=j)")
    } else if distance(nearest) <= MOST_SLIPS {
        invalid!("unknown name; did you mean `{nearest}`?")
    } else {
        invalid!(
            "unknown name; the nearest is `{nearest}`, of {}",
            FORMS.iter().map(|form| form.name).join(", ")
        )
    }
}
