//! Prints the tree of a claim. The text reads back as the same claim.

mod numbers;

use super::{Claim, Joint, Meaning, Order, Quantifier, Statement};
use crate::condition::{Comparison, Number, Relation};
use crate::notation::Notation;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Ascii,
    Unicode,
    Latex,
}

/// How tightly a statement binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    From,
    For,
    Comma,
    /// A quantifier's body reaches as far right as it can.
    Quantifier,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Call,
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    meanings: &'a [Meaning],
    style: Style,
    /// Inside a floor a quotient is exact. Elsewhere it rounds down.
    is_exact: bool,
}

impl Claim {
    pub fn written(&self, notation: Notation) -> String {
        let style = match notation {
            Notation::Text if self.is_ascii => Style::Ascii,
            Notation::Text => Style::Unicode,
            Notation::Latex => Style::Latex,
        };
        Writer { meanings: &self.meanings, style, is_exact: false }.statement(&self.statement)
    }
}

impl Statement {
    fn binding(&self) -> Binding {
        match self {
            Statement::All(Joint::From, _) => Binding::From,
            Statement::Implies(Order::PremiseLast, _) => Binding::For,
            Statement::All(Joint::Comma, _) => Binding::Comma,
            Statement::Quantified(..) => Binding::Quantifier,
            Statement::Iff(_) => Binding::Iff,
            Statement::Implies(Order::PremiseFirst, _) => Binding::Implies,
            Statement::Any(_) => Binding::Or,
            Statement::All(Joint::And, _) => Binding::And,
            Statement::Not(_) => Binding::Not,
            Statement::Chain(_) | Statement::Mex { .. } => Binding::Comparison,
            Statement::Member(..) | Statement::Legal(_) => Binding::Call,
        }
    }
}

impl Writer<'_> {
    fn sign<'s>(self, ascii: &'s str, unicode: &'s str, latex: &'s str) -> &'s str {
        match self.style {
            Style::Ascii => ascii,
            Style::Unicode => unicode,
            Style::Latex => latex,
        }
    }

    fn word<'s>(self, text: &'s str, latex: &'s str) -> &'s str {
        self.sign(text, text, latex)
    }

    /// A statement, in parentheses if it binds more loosely than its place needs.
    fn part(self, statement: &Statement, needed: Binding) -> String {
        let written = self.statement(statement);
        if statement.binding() < needed { format!("({written})") } else { written }
    }

    fn joined(self, parts: &[Statement], joint: &str, needed: Binding) -> String {
        parts.iter().map(|part| self.part(part, needed)).join(joint)
    }

    fn statement(self, statement: &Statement) -> String {
        match statement {
            Statement::Chain(links) => self.chain(links),
            Statement::Member(class, numbers) => format!("{class}({})", self.arguments(numbers)),
            Statement::Legal(numbers) => {
                format!("{}({})", self.word("legal", "\\mathrm{legal}"), self.arguments(numbers))
            }
            Statement::Mex { gap, .. } => self.mex(*gap),
            Statement::Not(inner) => {
                format!("{}{}", self.word("not ", "\\neg "), self.part(inner, Binding::Call))
            }
            Statement::All(Joint::And, parts) => {
                self.joined(parts, self.word(" and ", " \\wedge "), Binding::Not)
            }
            Statement::All(Joint::Comma, parts) => {
                self.joined(parts, self.word(", ", ",\\ "), Binding::Iff)
            }
            Statement::All(Joint::From, parts) => self.recurrence(&parts[0], &parts[1..]),
            Statement::Any(parts) => self.joined(parts, self.word(" or ", " \\vee "), Binding::And),
            Statement::Implies(Order::PremiseFirst, sides) => {
                self.joined(&sides[..], self.word(" implies ", " \\Rightarrow "), Binding::Or)
            }
            Statement::Implies(Order::PremiseLast, sides) => {
                let range = self.part(&sides[0], Binding::Comparison);
                let joint = self.word(" for ", " \\text{ for } ");
                format!("{}{joint}{range}", self.formula(&sides[1]))
            }
            Statement::Iff(sides) => {
                self.joined(&sides[..], self.word(" iff ", " \\Leftrightarrow "), Binding::Or)
            }
            Statement::Quantified(quantifier, places, body) => {
                let word = match quantifier {
                    Quantifier::Forall => self.word("forall ", "\\forall "),
                    Quantifier::Exists => self.word("exists ", "\\exists "),
                };
                let names = places.iter().map(|&place| self.variable(place)).join(", ");
                let colon = self.word(": ", "\\colon ");
                format!("{word}{names}{colon}{}", self.part(body, Binding::Quantifier))
            }
        }
    }

    /// What a range speaks of. With `and` or `or` in it, parentheses show how far that is.
    fn formula(self, statement: &Statement) -> String {
        match statement.binding() {
            Binding::Comma => self.statement(statement),
            _ => self.part(statement, Binding::Not),
        }
    }

    fn recurrence(self, rule: &Statement, first_terms: &[Statement]) -> String {
        let mut written = match rule.binding() {
            Binding::For => self.statement(rule),
            _ => self.formula(rule),
        };
        written += self.word(", from ", "\\text{, from }");
        written += &self.statement(&first_terms[0]);
        for term in &first_terms[1..] {
            let Statement::Chain(links) = term else { unreachable!("a term is an equation") };
            written += ", ";
            written += &self.number(&links[0].right);
        }
        written
    }

    fn mex(self, gap: i64) -> String {
        let index = match self.style {
            _ if gap == 1 => String::new(),
            Style::Unicode => Notation::Text.subscripted("", &gap.to_string()),
            Style::Ascii | Style::Latex => Notation::Latex.subscripted("", &gap.to_string()),
        };
        match self.style {
            Style::Ascii => format!("X(n) = mex{index}{{x_i, y_i : i < n}}"),
            Style::Unicode => format!("xₙ = mex{index}{{xᵢ, yᵢ : i < n}}"),
            Style::Latex => format!("x_n = \\mathrm{{mex}}{index}\\{{x_i, y_i : i < n\\}}"),
        }
    }

    fn chain(self, links: &[Comparison]) -> String {
        let mut written = self.number(&links[0].left);
        for link in links {
            written += match link.relation {
                Relation::Equal => " = ",
                Relation::Unequal => self.sign(" != ", " ≠ ", " \\ne "),
                Relation::Less => " < ",
                Relation::AtMost => self.sign(" <= ", " ≤ ", " \\le "),
                Relation::Greater => " > ",
                Relation::AtLeast => self.sign(" >= ", " ≥ ", " \\ge "),
            };
            written += &self.number(&link.right);
        }
        written
    }

    fn arguments(self, numbers: &[Number]) -> String {
        numbers.iter().map(|number| self.number(number)).join(", ")
    }
}
