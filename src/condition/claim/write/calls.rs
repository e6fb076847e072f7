//! Prints the parts of a claim that have a name: games, definitions, digits and letters.

use super::{Style, Writer};
use crate::condition::claim::{Body, Definition, Digits, FixedPoint, Game, Tally};
use crate::condition::{Number, Special};
use crate::notation::typewritten;

/// A longer pattern or rule text may break across lines.
const LONGEST_UNBROKEN: usize = 20;

impl Writer<'_> {
    /// Such as `P(x, y)` or `P[wythoff](x, y)`.
    pub(super) fn of_game(self, name: &str, game: &Game, numbers: &[Number]) -> String {
        let rules = match game {
            Game::Own => String::new(),
            Game::Other(rules) => format!("[{}]", self.verbatim(rules)),
        };
        format!("{name}{rules}({})", self.arguments(numbers))
    }

    fn verbatim(self, text: &str) -> String {
        match self.style {
            Style::Ascii | Style::Unicode => text.into(),
            Style::Latex => typewritten(text, ""),
            Style::Paper => {
                let gap = if text.len() > LONGEST_UNBROKEN { "\\allowbreak " } else { "" };
                // A theorem is set in italics.
                format!("$\\textup{{{}}}$", typewritten(text, gap))
            }
        }
    }

    pub(super) fn definition(self, Definition { name, parameters, body }: &Definition) -> String {
        let mut head = self.name(name);
        if !parameters.is_empty() {
            head += &format!("({})", self.variables(parameters));
        }
        let (sign, body) = match body {
            Body::Number(number) => (self.word(" = ", " = ").into(), self.number(number)),
            Body::Condition(statement) => {
                let sign = self.joint(" = ", " \\Leftrightarrow ", " mean that ");
                (sign, self.statement(statement))
            }
        };
        format!("{}{head}{sign}{body}", self.joint("let ", "\\text{let }", "Let "))
    }

    pub(super) fn call(self, place: usize, arguments: &[Number]) -> String {
        let name = self.name(&self.definitions[place].name);
        if arguments.is_empty() { name } else { format!("{name}({})", self.arguments(arguments)) }
    }

    pub(super) fn digits(self, digits: &Digits, numbers: &[Number]) -> String {
        let numbers = self.arguments(numbers);
        let (text, verb) = match digits {
            Digits::Matching(pattern) => (pattern.clone(), "match"),
            Digits::Accepted(machine) => (machine.to_string(), "are accepted by"),
        };
        let text = self.verbatim(&text);
        match self.style {
            Style::Ascii | Style::Unicode => format!("digits({numbers}, \"{text}\")"),
            Style::Latex => format!("\\mathrm{{digits}}({numbers}, {text})"),
            Style::Paper => format!("$the digits of ${numbers}$ {verb} ${text}"),
        }
    }

    pub(super) fn letter(self, word: &FixedPoint, place: &Number) -> String {
        let place = self.number(place);
        let word = word.written(match self.style {
            Style::Ascii => ["->", " ", "coded by ", "->"],
            Style::Unicode => [" → ", " ", "coded by ", " ↦ "],
            Style::Latex | Style::Paper => [" \\to ", "\\,", "\\text{coded by }", " \\mapsto "],
        });
        match self.style {
            Style::Ascii | Style::Unicode => format!("letter(\"{word}\", {place})"),
            Style::Latex | Style::Paper => format!("\\mathrm{{letter}}[{word}]({place})"),
        }
    }

    pub(super) fn tally(self, tally: &Tally) -> String {
        let (places, body) = match tally {
            Tally::Grundy(game, numbers) => {
                return self.of_game(self.word("G", "\\mathcal{G}"), game, numbers);
            }
            Tally::Count(places, body) => (places, self.statement(body)),
        };
        let names = self.variables(places);
        match places.len() {
            _ if !self.is_latex() => format!("(count {names}: {body})"),
            1 => format!("\\#\\{{{names} : {body}\\}}"),
            _ => format!("\\#\\{{({names}) : {body}\\}}"),
        }
    }

    /// Only rules have these, and only a paper shows them so.
    pub(super) fn special(self, special: &Special, arguments: &[Number]) -> String {
        match special {
            Special::Prime => format!("{}$ is prime$", self.arguments(arguments)),
            Special::Member(rules, _) => self.of_game("P", &Game::Other(rules.clone()), arguments),
            Special::Floor(inside, _) => {
                let inside = inside.substituted(&|name| arguments[name.place].clone());
                self.floored(&Writer { is_exact: true, ..self }.number(&inside))
            }
            Special::Irrational(None) => "\\varphi".into(),
            Special::Irrational(Some(radicand)) => format!("\\sqrt{{{radicand}}}"),
        }
    }
}
