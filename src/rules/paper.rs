//! The rules in words, as running text of LaTeX.

use super::{Block, LEAVES_NONE, LEAVES_ONE, Named, Player, RuleText, Term, counted};
use itertools::Itertools;

/// Such as "$x$, $y$ and $z$", from the letters for up to three piles.
fn lettered(letters: [char; 3], piles: usize) -> String {
    let name = |pile: usize| match piles {
        ..=3 => format!("${}$", letters[pile]),
        _ => format!("${}_{}$", letters[0], pile + 1),
    };
    listed((0..piles).map(name).collect(), "and")
}

fn listed(mut items: Vec<String>, joint: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}

fn of_named(named: Named) -> Vec<String> {
    let one_pile = || "it takes from one pile alone".to_owned();
    let equally = || "it takes equally many from both piles".to_owned();
    let leap = |i: i64, j: i64| format!("$(i, j) = ({i}, {j})$");
    let ray = |i: i64, j: i64| format!("$(i, j)$ is a positive multiple of $({i}, {j})$");
    let band = |a: i64| if a == 1 { equally() } else { format!("$|i - j| < {a}$") };
    match named {
        Named::Wythoff { a } => vec![one_pile(), band(a)],
        Named::St { s, t } => vec![one_pile(), format!("$\\max(i, j) < {s} \\min(i, j) + {t}$")],
        Named::Gurvich { a, b } => vec![band(a), format!("$\\min(i, j) < {b}$")],
        Named::Connell { k } => {
            vec![equally(), format!("it takes a multiple of {k} from one pile alone")]
        }
        Named::Leap { i, j } => vec![leap(i, j)],
        Named::Ray { i, j } => vec![ray(i, j)],
        Named::Maharaja => vec![one_pile(), equally(), leap(1, 2), leap(2, 1)],
        Named::Gdwn { p, q } => vec![one_pile(), equally(), ray(p, q), ray(q, p)],
    }
}

fn of_octal_digit((amount, digit): (usize, &u8)) -> Option<String> {
    match (digit & LEAVES_NONE != 0, digit & LEAVES_ONE != 0) {
        (true, true) => Some(format!("$i = {amount}$")),
        (true, false) => Some(format!("$i = x = {amount}$")),
        (false, true) => Some(format!("$i = {amount} < x$")),
        (false, false) => None,
    }
}

/// The cases in which a term allows a move. Where piles may grow, most terms must say that none does.
fn cases(term: &Term, grows: bool) -> Vec<String> {
    let taking = |case: String| if grows { format!("no pile grows, and {case}") } else { case };
    match term {
        Term::Nim => vec![taking("it takes from one pile alone".into())],
        Term::Named(named) if named.grows() => of_named(*named),
        Term::Named(named) => of_named(*named).into_iter().map(taking).collect(),
        Term::Subtract(amounts) => {
            vec![format!("$i$ is {}", listed(amounts.iter().map(i64::to_string).collect(), "or"))]
        }
        Term::Octal(digits) => digits.iter().enumerate().filter_map(of_octal_digit).collect(),
        Term::Move(allowed) if grows => {
            vec![taking(format!("this holds: {}", allowed.for_paper()))]
        }
        Term::Move(allowed) | Term::To(allowed) => vec![allowed.for_paper()],
        _ => Vec::new(),
    }
}

/// `subject` begins the first sentence.
fn moves(subject: &str, terms: &[&Term], grows: bool) -> String {
    let cases = terms.iter().flat_map(|term| cases(term, grows)).unique().collect_vec();
    let mut text = match &cases[..] {
        [] => format!("{subject} is never allowed.\n"),
        [only] => format!("{subject} is allowed if {only}.\n"),
        _ => format!(
            "{subject} is allowed in each of these cases:\n\\begin{{itemize}}\\raggedright\n\\item {}.\n\\end{{itemize}}\n",
            cases.join(";\n\\item ")
        ),
    };
    for term in terms {
        if let Term::Only(kept) = term {
            text += &format!("Such a move is kept only if {}.\n", kept.for_paper());
        }
    }
    if terms.contains(&&Term::Mirror) {
        text += "The mirror image of each of these moves, with the two piles exchanged, is allowed too.\n";
    }
    for term in terms {
        if let Term::End(is_over) = term {
            text += &format!(
                "No such move is allowed from a position in which {}.\n",
                is_over.for_paper()
            );
        }
    }
    text
}

/// The sentence of a term that holds for the whole game.
fn of_game(term: &Term) -> Option<String> {
    Some(match term {
        Term::Sorted => "After each move the piles are put in rising order.".into(),
        Term::Remember(next) => format!("A move sets $m$ to {}.", next.for_paper()),
        Term::Pass => "Once in the game, a player who has a move may pass instead.".into(),
        Term::Block(Block { k: k @ 2.., among }) => {
            let count =
                if *k == 2 { "one option".into() } else { format!("up to {} options", k - 1) };
            let which =
                among.as_ref().map(|it| format!(", among those for which {}", it.for_paper()));
            format!(
                "Before each move, the other player may forbid {count}{}.",
                which.unwrap_or_default()
            )
        }
        _ => return None,
    })
}

impl RuleText {
    /// For rules under which no pile splits.
    pub fn for_paper(&self) -> crate::Result<String> {
        let arena = self.arena()?;
        let piles = self.piles();
        let grows = arena.grows();
        let [sizes, amounts, left] =
            [['x', 'y', 'z'], ['i', 'j', 'k'], ['u', 'v', 'w']].map(|it| lettered(it, piles));
        let mut text = format!("A position consists of {} of {sizes} counters.\n", counted(piles));
        if arena.memory.is_some() {
            text +=
                &format!("It also has a number $m$, which starts at {}.\n", arena.first_memory());
        }
        text += &format!(
            "Two players move in turn. A move takes {amounts} counters, and leaves {left}.\n"
        );
        text += match grows {
            true => {
                "A negative amount is added to its pile. A move must change the position, and cannot raise the total.\n"
            }
            false => "No amount is negative, and at least one counter is taken.\n",
        };
        for (word, meaning) in
            [("taken", "sum of the amounts"), ("touched", "number of piles that change")]
        {
            if self.to_string().contains(word) {
                text += &format!("We write $\\mathit{{{word}}}$ for the {meaning}.\n");
            }
        }
        let movers = match arena.shape().is_partisan {
            true => &[("A move of Left", Player::Left), ("A move of Right", Player::Right)][..],
            false => &[("A move", Player::Left)],
        };
        for &(subject, player) in movers {
            text += &moves(subject, &Term::of_player(self.terms(), player).collect_vec(), grows);
        }
        text.extend(self.terms().iter().filter_map(of_game).map(|sentence| sentence + "\n"));
        Ok(text
            + if arena.misere {
                "A player with no move wins."
            } else {
                "A player with no move loses."
            })
    }
}
