//! Prints the numbers of a claim. LaTeX has a floor around each quotient that rounds down.

use super::{Meaning, Style, Writer};
use crate::condition::claim::{Game, Rounding, names::has_root};
use crate::condition::{Function, Number, Operator};
use crate::notation::{Notation, SUBSCRIPT};

/// How tightly a number binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    /// Readers differ on how far `mod` reaches.
    Mod,
    Sum,
    /// And on whether a/b · c divides by c.
    Quotient,
    Product,
    Sign,
    Power,
    Atom,
}

impl Writer<'_> {
    fn binding(self, number: &Number) -> Binding {
        let is_latex = self.is_latex();
        match number {
            _ if self.is_spelt_with_mod(number) => Binding::Atom,
            Number::Operation(Operator::Remainder, ..) if is_latex => Binding::Mod,
            Number::Operation(Operator::Divide, ..) if is_latex && !self.is_exact => Binding::Atom,
            Number::Operation(Operator::Add | Operator::Subtract, ..) => Binding::Sum,
            Number::Operation(Operator::Divide | Operator::Remainder, ..) => Binding::Quotient,
            Number::Operation(Operator::Multiply, ..) => Binding::Product,
            Number::Negative(_) => Binding::Sign,
            Number::Operation(Operator::Power, ..) => Binding::Power,
            Number::Constant(_) | Number::Variable(_) => Binding::Atom,
            Number::Abs(_) | Number::Root(_) | Number::Call(..) => Binding::Atom,
            Number::Special(..) | Number::If(..) => Binding::Atom,
        }
    }

    /// Such as `(n mod 2)`.
    fn is_spelt_with_mod(self, number: &Number) -> bool {
        let Number::Operation(Operator::Remainder, left, right) = number else { return false };
        let is_name = matches!(self.meaning(left), Some(Meaning::Named(_)));
        self.style == Style::Unicode && is_name && matches!(**right, Number::Constant(_))
    }

    fn operand(self, number: &Number, needed: Binding) -> String {
        let written = self.number(number);
        if self.binding(number) < needed { format!("({written})") } else { written }
    }

    pub(super) fn number(self, number: &Number) -> String {
        let is_latex = self.is_latex();
        match number {
            Number::Constant(value) => value.to_string(),
            Number::Variable(variable) if self.meanings.is_empty() => of_rules(variable.name()),
            Number::Variable(variable) => self.variable(variable.place),
            Number::Operation(_, left, right) if self.is_spelt_with_mod(number) => {
                format!("({} mod {})", self.number(left), self.number(right))
            }
            Number::Negative(inner) => {
                format!("{}{}", self.minus(), self.operand(inner, Binding::Power))
            }
            Number::Abs(inner) if is_latex => format!("|{}|", self.number(inner)),
            Number::Abs(inner) => format!("abs({})", self.number(inner)),
            Number::Root(inner) if is_latex => {
                self.floored(&format!("\\sqrt{{{}}}", self.number(inner)))
            }
            Number::Root(inner) => format!("isqrt({})", self.number(inner)),
            Number::Call(function, arguments) => {
                let name = match function {
                    _ if !is_latex => function.name().into(),
                    Function::Xor => "\\mathrm{xor}".into(),
                    Function::Min | Function::Max | Function::Gcd => {
                        format!("\\{}", function.name())
                    }
                };
                format!("{name}({})", self.arguments(arguments))
            }
            Number::Operation(operator, left, right) => self.operation(*operator, left, right),
            Number::Special(special, arguments) => self.special(special, arguments),
            Number::If(test, sides) => {
                let [first, second] = sides.each_ref().map(|side| self.number(side));
                format!(
                    "({first}$ if ${}$, and else ${second})",
                    self.statement(&test.as_statement())
                )
            }
        }
    }

    fn minus(self) -> &'static str {
        self.sign("-", "−", "-")
    }

    fn operation(self, operator: Operator, left: &Number, right: &Number) -> String {
        let is_latex = self.is_latex();
        match operator {
            Operator::Add => self.sum(left, "+", right),
            Operator::Subtract => self.sum(left, self.minus(), right),
            Operator::Multiply => {
                let sign = if self.needs_no_sign(left, right) { "" } else { self.times() };
                let left = self.operand(left, Binding::Product);
                // A space ends the name of a LaTeX command.
                let gap = if sign.is_empty() && left.ends_with("\\varphi") { " " } else { "" };
                format!("{left}{sign}{gap}{}", self.operand(right, Binding::Power))
            }
            Operator::Divide => {
                let dividend = self.operand(left, Binding::Quotient);
                let quotient = format!("{dividend}/{}", self.operand(right, Binding::Power));
                if is_latex && !self.is_exact { self.floored(&quotient) } else { quotient }
            }
            Operator::Remainder => {
                let dividend = self.operand(left, Binding::Quotient);
                let sign = self.word(" % ", " \\bmod ");
                format!("{dividend}{sign}{}", self.operand(right, Binding::Power))
            }
            Operator::Power if is_latex => {
                format!("{}^{{{}}}", self.operand(left, Binding::Atom), self.number(right))
            }
            Operator::Power => {
                let base = self.operand(left, Binding::Atom);
                format!("{base}^{}", self.operand(right, Binding::Atom))
            }
        }
    }

    fn times(self) -> &'static str {
        self.sign(" * ", " · ", " \\cdot ")
    }

    fn sum(self, left: &Number, sign: &str, right: &Number) -> String {
        let left = self.operand(left, Binding::Sum);
        let right = self.operand(right, Binding::Quotient);
        if right.starts_with(self.minus()) {
            return format!("{left} {sign} ({right})");
        }
        format!("{left} {sign} {right}")
    }

    fn meaning(&self, number: &Number) -> Option<&Meaning> {
        let Number::Variable(variable) = number else { return None };
        self.meanings.get(variable.place)
    }

    /// The products that are usually written so, and read back: 2n, 2xₙ, φx, 3n√2 and n(√5 + 1).
    fn needs_no_sign(self, left: &Number, right: &Number) -> bool {
        let has_symbols = self.style != Style::Ascii;
        let is_sum = self.binding(right) == Binding::Sum;
        let is_phi = matches!(self.meaning(left), Some(Meaning::Root { radicand: None, .. }));
        let is_exact_letter = self.is_exact && self.is_multiple_of_letter(left);
        match self.meaning(right) {
            None if self.meanings.is_empty() => is_integer(left) && (is_sum || is_variable(right)),
            None => {
                is_sum
                    && (is_integer(left)
                        || (is_exact_letter && starts_with_root(right, self.meanings)))
            }
            Some(Meaning::Named(_)) => is_integer(left) || (has_symbols && is_phi),
            Some(Meaning::Root { .. }) => has_symbols && (is_integer(left) || is_exact_letter),
            Some(Meaning::Row { .. } | Meaning::Floor { .. }) => has_symbols && is_integer(left),
            Some(
                Meaning::Shift(_) | Meaning::Letter(..) | Meaning::Call(..) | Meaning::Tally(_),
            ) => false,
        }
    }

    fn is_multiple_of_letter(self, number: &Number) -> bool {
        let factor = match number {
            Number::Operation(Operator::Multiply, left, right) if is_integer(left) => right,
            _ => number,
        };
        matches!(self.meaning(factor), Some(Meaning::Named(name)) if name.chars().count() == 1)
    }

    pub(super) fn variable(self, place: usize) -> String {
        let whole = Writer { is_exact: false, ..self };
        match &self.meanings[place] {
            Meaning::Named(name) => self.name(name),
            Meaning::Row { game: Game::Own, coordinate, n } => whole.row(*coordinate, n),
            Meaning::Row { game, coordinate, n } => {
                whole.of_game(["X", "Y"][*coordinate], game, std::slice::from_ref(n))
            }
            Meaning::Floor { rounding, inside, .. } => {
                let inside = Writer { is_exact: true, ..self }.number(inside);
                if *rounding == Rounding::Down {
                    self.floored(&inside)
                } else {
                    self.ceiled(&inside)
                }
            }
            Meaning::Shift(number) => {
                format!("{}({})", self.word("shift", "\\operatorname{shift}"), whole.number(number))
            }
            Meaning::Letter(word, place) => whole.letter(word, place),
            Meaning::Call(place, arguments) => whole.call(*place, arguments),
            Meaning::Tally(tally) => whole.tally(tally),
            Meaning::Root { radicand: None, .. } => self.sign("phi", "φ", "\\varphi").into(),
            Meaning::Root { radicand: Some(radicand), .. } => match (self.style, radicand) {
                (Style::Ascii, _) => format!("sqrt({})", self.number(radicand)),
                (Style::Unicode, Number::Constant(digits)) => format!("√{digits}"),
                (Style::Unicode, _) => format!("√({})", self.number(radicand)),
                (Style::Latex | Style::Paper, _) => format!("\\sqrt{{{}}}", self.number(radicand)),
            },
        }
    }

    pub(super) fn name(self, name: &str) -> String {
        if !self.is_latex() || (name.len() == 1 && name != "_") {
            return name.into();
        }
        format!("\\mathit{{{}}}", name.replace('_', "\\_"))
    }

    fn ceiled(self, inside: &str) -> String {
        let opening = self.sign("ceil(", "⌈", "\\lceil ");
        format!("{opening}{inside}{}", self.sign(")", "⌉", " \\rceil"))
    }

    pub(super) fn floored(self, inside: &str) -> String {
        let opening = self.sign("floor(", "⌊", "\\lfloor ");
        format!("{opening}{inside}{}", self.sign(")", "⌋", " \\rfloor"))
    }

    fn row(self, coordinate: usize, n: &Number) -> String {
        let index = self.number(n);
        let letter = ["x", "y"][coordinate];
        match (self.style, SUBSCRIPT.small(&index.replace(' ', ""))) {
            (Style::Latex | Style::Paper, _) => Notation::Latex.subscripted(letter, &index),
            (Style::Unicode, Some(small)) => format!("{letter}{small}"),
            (Style::Unicode | Style::Ascii, _) => format!("{}({index})", letter.to_uppercase()),
        }
    }
}

fn is_integer(number: &Number) -> bool {
    match number {
        Number::Negative(inner) => matches!(**inner, Number::Constant(_)),
        other => matches!(other, Number::Constant(_)),
    }
}

fn is_variable(number: &Number) -> bool {
    matches!(number, Number::Variable(_))
}

/// Whether a sum has a root before any parenthesis of its own can close, which makes a letter
/// before it a factor.
fn starts_with_root(sum: &Number, meanings: &[Meaning]) -> bool {
    let mut is_flat = true;
    sum.visit(&mut |part| {
        is_flat &= match part {
            Number::Operation(Operator::Multiply, left, right) => {
                is_integer(left) && is_variable(right)
            }
            Number::Operation(operator, ..) => {
                matches!(operator, Operator::Add | Operator::Subtract)
            }
            Number::Variable(_) => has_root(part, meanings),
            _ => is_integer(part),
        };
    });
    is_flat && has_root(sum, meanings)
}

/// A variable of the rules in LaTeX, such as `x_4`.
fn of_rules(name: &str) -> String {
    match name.split_at(1) {
        (letter, "") => letter.into(),
        (letter, index) if index.parse::<u8>().is_ok() => format!("{letter}_{index}"),
        _ => format!("\\mathit{{{name}}}"),
    }
}
