//! The rules in plain words, from the same terms that the solvers read.

use super::Queen;
use super::lower::shapes_and_others;
use crate::queen::Step;
use crate::queen::moves::{Moves, Wedge};
use crate::rules::{Block, Named, Player, Term};
use itertools::Itertools;

/// The two ways to tell the same game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Telling {
    Board,
    Piles,
}

impl Telling {
    pub fn pick<T>(self, board: T, piles: T) -> T {
        match self {
            Telling::Board => board,
            Telling::Piles => piles,
        }
    }

    fn step(self, Step { i, j }: Step) -> String {
        let [first, second] = self.pick(["left", "down"], ["red", "blue"]);
        match (i, j) {
            (..0, _) => self.pick(
                format!("{} right and {j} down", -i),
                format!("{j} blue, with {} red added", -i),
            ),
            (_, ..0) => self.pick(
                format!("{i} left and {} up", -j),
                format!("{i} red, with {} blue added", -j),
            ),
            (_, 0) => format!("{i} {first}"),
            (0, _) => format!("{j} {second}"),
            _ => format!("{i} {first} and {j} {second}"),
        }
    }

    fn strip(self, width: i64) -> String {
        let other = width - 1;
        match (self, other) {
            (Telling::Board, 0) => "any distance left or down".into(),
            (Telling::Piles, 0) => "any number from one pile".into(),
            (Telling::Board, _) => {
                format!("any distance left or down, and up to {other} the other way as well")
            }
            (Telling::Piles, _) => {
                format!("any number from one pile and up to {other} from the other")
            }
        }
    }

    fn wedge(self, Wedge { s, t }: Wedge) -> String {
        let [both, measure] =
            self.pick(["both left and down", "distance"], ["from both piles", "amount"]);
        match (s, t) {
            (1, 1) => self.ray(Step { i: 1, j: 1 }),
            (1, _) => format!("{both} if the {measure}s differ by less than {t}"),
            _ => format!(
                "{both} if the larger {measure} is less than {s} times the smaller plus {t}"
            ),
        }
    }

    fn ray(self, step: Step) -> String {
        match (step.i, step.j) {
            (1, 1) => self
                .pick("any distance diagonally down and left", "equally many from both piles")
                .into(),
            (1, 0) => self.pick("any distance left", "any number of red").into(),
            (0, 1) => self.pick("any distance down", "any number of blue").into(),
            _ => format!("any multiple of {}", self.step(step)),
        }
    }

    fn ways(self, Moves { strip, wedges, rays, leaps, misere: _ }: Moves) -> Vec<String> {
        let mut ways = Vec::from_iter((strip > 0).then(|| self.strip(strip)));
        ways.extend(wedges.into_iter().map(|wedge| self.wedge(wedge)));
        ways.extend(rays.into_iter().map(|ray| self.ray(ray)));
        ways.extend(leaps.into_iter().map(|leap| format!("exactly {}", self.step(leap))));
        ways
    }

    /// The way to move of a term that is none of the shapes.
    fn other_way(self, term: &Term) -> Option<String> {
        let any = self.pick("i left and j down", "i red and j blue");
        match *term {
            Term::Named(Named::Leap { i, j }) => {
                Some(format!("exactly {}", self.step(Step { i, j })))
            }
            Term::Named(Named::Ray { i, j }) => Some(self.ray(Step { i, j })),
            Term::Move(ref allowed) => Some(format!("{any} if {}", allowed.in_words())),
            Term::To(ref allowed) => {
                Some(format!("{any}, of which one may be negative, if {}", allowed.in_words()))
            }
            _ => None,
        }
    }

    /// The sentences on the moves that these terms allow. `subject` begins the first.
    fn moves(self, subject: &str, terms: &[Term]) -> Vec<String> {
        let (moves, mut others) = shapes_and_others(terms);
        let mut ways = self.ways(moves);
        ways.extend(others.iter().filter_map(|term| self.other_way(term)));
        let mut sentences = vec![match &ways[..] {
            [] => "There is no move.".into(),
            ways => format!("{subject} {}.", ways.join("; or ")),
        }];
        // `mirror` acts after `only`, so it is told after it.
        let mirror = others.take(&Term::Mirror);
        let (limits, later): (Vec<&Term>, Vec<&Term>) =
            others.into_iter().partition(|term| matches!(term, Term::Only(_)));
        let changes = limits.into_iter().chain(mirror).chain(later);
        sentences.extend(changes.filter_map(|term| self.change(term)));
        sentences
    }

    /// The sentence of a term that changes the game which the moves make.
    fn change(self, term: &Term) -> Option<String> {
        Some(match term {
            Term::Nim | Term::Named(_) | Term::Move(_) | Term::To(_) | Term::Misere => return None,
            Term::Piles(_) | Term::Player(..) => return None,
            // No page plays these.
            Term::Subtract(_) | Term::Octal(_) | Term::Grundy | Term::Sorted => return None,
            Term::Remember(_) | Term::Remembered(_) => return None,
            Term::Only(kept) => format!("A move is allowed only if {}.", kept.in_words()),
            Term::Mirror => {
                "The mirror image of each such move is allowed too, with x and y exchanged, and \
                 i and j."
                    .into()
            }
            Term::End(over) => format!("The game is over when {}.", over.in_words()),
            Term::Pass => "Once in the game, one of the players may pass instead of moving.".into(),
            Term::Block(Block { k: 1, among: _ }) => return None,
            Term::Block(Block { k, among }) => {
                let count =
                    if *k == 2 { "one move".into() } else { format!("up to {} moves", k - 1) };
                let which = among.as_ref().map(|among| format!(" in which {}", among.in_words()));
                format!(
                    "Before each turn, the other player may forbid {count}{}.",
                    which.unwrap_or_default()
                )
            }
        })
    }
}

/// Whether the sentence of a term names x, y, i or j.
fn has_letters(term: &Term) -> bool {
    match term {
        Term::Block(Block { k, among }) => *k > 1 && among.is_some(),
        _ => matches!(term, Term::Move(_) | Term::To(_) | Term::Only(_) | Term::End(_)),
    }
}

impl Queen {
    /// What a player may do, as sentences. They do not say who wins.
    pub(crate) fn in_words(&self, telling: Telling) -> String {
        let terms = self.text.terms();
        let mut sentences = Vec::new();
        if self.arena().shape().is_partisan {
            let is_of_game = |term: &&Term| matches!(term, Term::Pass | Term::Block(_));
            for (player, name) in [(Player::Left, "Left"), (Player::Right, "Right")] {
                let own = Term::of_player(terms, player).filter(|term| !is_of_game(term));
                let subject = format!("{name} {}", telling.pick("moves the queen", "takes"));
                sentences.extend(telling.moves(&subject, &own.cloned().collect_vec()));
            }
            sentences.extend(terms.iter().filter(is_of_game).filter_map(|it| telling.change(it)));
        } else {
            sentences = telling.moves(telling.pick("The queen moves", "Take"), terms);
        }
        if terms.iter().flat_map(Term::with_inner).any(has_letters) {
            let letters = telling.pick(
                "Here she stands on (x, y), and a move goes i left and j down.",
                "Here the piles hold x red and y blue, and a move takes i red and j blue.",
            );
            sentences.push(letters.into());
        }
        if terms.iter().flat_map(Term::with_inner).any(|term| matches!(term, Term::To(_))) {
            let signs = telling.pick(
                "A negative amount goes right or up, and she lands on (u, v).",
                "A negative amount is added, and u red and v blue are left.",
            );
            sentences.push(signs.into());
        }
        sentences.join(" ")
    }
}
