//! Prints the numbers of a claim. LaTeX has a floor around each quotient that rounds down.

use super::{Meaning, Style, Writer};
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
        let is_latex = self.style == Style::Latex;
        match number {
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

    fn operand(self, number: &Number, needed: Binding) -> String {
        let written = self.number(number);
        if self.binding(number) < needed { format!("({written})") } else { written }
    }

    pub(super) fn number(self, number: &Number) -> String {
        let is_latex = self.style == Style::Latex;
        match number {
            Number::Constant(value) => value.to_string(),
            Number::Variable(variable) => self.variable(variable.place),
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
            Number::Special(..) | Number::If(..) => unreachable!("only rules have these"),
        }
    }

    fn minus(self) -> &'static str {
        self.sign("-", "−", "-")
    }

    fn operation(self, operator: Operator, left: &Number, right: &Number) -> String {
        let is_latex = self.style == Style::Latex;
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
        Some(&self.meanings[variable.place])
    }

    /// The products that are usually written so, and read back: 2n, 2xₙ, φx, 3n√2 and n(√5 + 1).
    fn needs_no_sign(self, left: &Number, right: &Number) -> bool {
        let has_symbols = self.style != Style::Ascii;
        let is_sum = self.binding(right) == Binding::Sum;
        let is_phi = matches!(self.meaning(left), Some(Meaning::Root { radicand: None, .. }));
        let is_exact_letter = self.is_exact && self.is_multiple_of_letter(left);
        match self.meaning(right) {
            None => is_sum && (is_integer(left) || is_exact_letter),
            Some(Meaning::Named(_)) => is_integer(left) || (has_symbols && is_phi),
            Some(Meaning::Root { .. }) => has_symbols && (is_integer(left) || is_exact_letter),
            Some(Meaning::Row { .. } | Meaning::Floor { .. }) => has_symbols && is_integer(left),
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
        match &self.meanings[place] {
            Meaning::Named(name) => self.name(name),
            Meaning::Row { coordinate, n } => {
                Writer { is_exact: false, ..self }.row(*coordinate, n)
            }
            Meaning::Floor { inside, .. } => {
                self.floored(&Writer { is_exact: true, ..self }.number(inside))
            }
            Meaning::Root { radicand: None, .. } => self.sign("phi", "φ", "\\varphi").into(),
            Meaning::Root { radicand: Some(radicand), .. } => match (self.style, radicand) {
                (Style::Ascii, _) => format!("sqrt({})", self.number(radicand)),
                (Style::Unicode, Number::Constant(digits)) => format!("√{digits}"),
                (Style::Unicode, _) => format!("√({})", self.number(radicand)),
                (Style::Latex, _) => format!("\\sqrt{{{}}}", self.number(radicand)),
            },
        }
    }

    fn name(self, name: &str) -> String {
        if self.style != Style::Latex || (name.len() == 1 && name != "_") {
            return name.into();
        }
        format!("\\mathit{{{}}}", name.replace('_', "\\_"))
    }

    fn floored(self, inside: &str) -> String {
        let opening = self.sign("floor(", "⌊", "\\lfloor ");
        format!("{opening}{inside}{}", self.sign(")", "⌋", " \\rfloor"))
    }

    fn row(self, coordinate: usize, n: &Number) -> String {
        let index = self.number(n);
        let letter = ["x", "y"][coordinate];
        match (self.style, SUBSCRIPT.small(&index.replace(' ', ""))) {
            (Style::Latex, _) => Notation::Latex.subscripted(letter, &index),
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
