//! Prints the tree of a claim. The text reads back as the same claim.

mod calls;
mod numbers;

use super::{Claim, Definition, Joint, Meaning, Order, Quantifier, Statement};
use crate::condition::{Comparison, Condition, Number, Relation};
use crate::notation::Notation;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Ascii,
    Unicode,
    Latex,
    /// LaTeX in which the logic is in words, outside the formulas. So it begins and ends in one.
    Paper,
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
    /// The variables of rules have none.
    meanings: &'a [Meaning],
    definitions: &'a [Definition],
    style: Style,
    /// Inside a floor and beside a root, a quotient is exact. Elsewhere it rounds down.
    is_exact: bool,
}

impl Claim {
    pub fn written(&self, notation: Notation) -> String {
        let style = match notation {
            Notation::Text if self.is_ascii => Style::Ascii,
            Notation::Text => Style::Unicode,
            Notation::Latex => Style::Latex,
        };
        self.in_style(style)
    }

    pub fn in_ascii(&self) -> String {
        self.in_style(Style::Ascii)
    }

    fn in_style(&self, style: Style) -> String {
        let writer = self.writer(style);
        let definitions = self.definitions.iter().map(|it| writer.definition(it));
        definitions.chain([writer.statement(&self.statement)]).join(writer.word("; ", ";\\ "))
    }

    /// The sentences that define its names, and then the statement, as running text of LaTeX.
    pub fn for_paper(&self) -> (Vec<String>, String) {
        let writer = self.writer(Style::Paper);
        let definitions = self.definitions.iter().map(|it| in_text(&writer.definition(it)) + ".");
        let names = self.free.iter().map(|free| writer.variable(free.0)).join(", ");
        let statement = match &self.statement {
            Statement::Implies(Order::PremiseLast, sides) => {
                format!(
                    "$for all ${}$, ${}",
                    writer.statement(&sides[0]),
                    writer.statement(&sides[1])
                )
            }
            Statement::Implies(Order::PremiseFirst, sides) if self.is_range(&sides[0]) => {
                let conclusion = writer.part(&sides[1], Binding::Iff);
                format!("$for all ${}$, ${conclusion}", writer.statement(&sides[0]))
            }
            whole @ Statement::All(Joint::From, _) if whole.has_own_range() => {
                writer.statement(whole)
            }
            whole if names.is_empty() => writer.statement(whole),
            whole => format!("$for all ${names} \\ge 0$, ${}", writer.statement(whole)),
        };
        (definitions.collect(), in_text(&statement))
    }

    /// Whether a premise only says from where on the one free variable runs.
    fn is_range(&self, premise: &Statement) -> bool {
        let (Statement::Chain(links), [(free, _)]) = (premise, &self.free[..]) else {
            return false;
        };
        let [Comparison { left: Number::Variable(left), relation, right: Number::Constant(0..) }] =
            &links[..]
        else {
            return false;
        };
        left.place == *free && matches!(relation, Relation::AtLeast | Relation::Greater)
    }

    fn writer(&self, style: Style) -> Writer<'_> {
        Writer { meanings: &self.meanings, definitions: &self.definitions, style, is_exact: false }
    }
}

const FOR_RULES: Writer =
    Writer { meanings: &[], definitions: &[], style: Style::Paper, is_exact: false };

impl Condition {
    /// A condition of the rules, as running text of LaTeX.
    pub fn for_paper(&self) -> String {
        in_text(&FOR_RULES.statement(&self.as_statement()))
    }

    fn as_statement(&self) -> Statement {
        let each = |parts: &[Condition]| parts.iter().map(Condition::as_statement).collect();
        match self {
            Condition::Chain(links) => Statement::Chain(links.clone()),
            Condition::Not(inner) => inner.as_statement().negated(),
            Condition::All(parts) => Statement::all(each(parts)),
            Condition::Any(parts) => Statement::Any(each(parts)),
        }
    }
}

impl Number {
    /// A number of the rules, as running text of LaTeX.
    pub fn for_paper(&self) -> String {
        in_text(&FOR_RULES.number(self))
    }
}

fn in_text(formula: &str) -> String {
    format!("${formula}$").replace("$$", "")
}

impl Statement {
    /// Whether it is a recurrence that says from which n on it holds.
    fn has_own_range(&self) -> bool {
        matches!(self, Statement::All(_, parts) if parts[0].binding() == Binding::For)
    }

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
            Statement::Real(..) | Statement::Sign(..) => Binding::Comparison,
            Statement::Member(..) | Statement::Legal(_) => Binding::Call,
            Statement::Digits(..) | Statement::Call(..) => Binding::Call,
        }
    }
}

impl Writer<'_> {
    fn sign<'s>(self, ascii: &'s str, unicode: &'s str, latex: &'s str) -> &'s str {
        match self.style {
            Style::Ascii => ascii,
            Style::Unicode => unicode,
            Style::Latex | Style::Paper => latex,
        }
    }

    fn is_latex(self) -> bool {
        matches!(self.style, Style::Latex | Style::Paper)
    }

    /// A word of logic, which a paper has outside its formulas.
    fn joint(self, text: &str, latex: &str, paper: &str) -> String {
        if self.style == Style::Paper {
            format!("${paper}$")
        } else {
            self.word(text, latex).into()
        }
    }

    fn word<'s>(self, text: &'s str, latex: &'s str) -> &'s str {
        self.sign(text, text, latex)
    }

    /// A statement, in parentheses if it binds more loosely than its place needs.
    fn part(self, statement: &Statement, needed: Binding) -> String {
        let written = self.statement(statement);
        // No reader of a paper should have to know that "and" binds more tightly than "or".
        let is_mixed = needed == Binding::And && statement.binding() == Binding::And;
        match self.style {
            Style::Paper if statement.binding() < needed || is_mixed => format!("$(${written}$)$"),
            _ if statement.binding() < needed => format!("({written})"),
            _ => written,
        }
    }

    fn joined(self, parts: &[Statement], joint: &str, needed: Binding) -> String {
        parts.iter().map(|part| self.part(part, needed)).join(joint)
    }

    fn statement(self, statement: &Statement) -> String {
        match statement {
            Statement::Chain(links) => self.chain(links),
            Statement::Real(links, _) => Writer { is_exact: true, ..self }.chain(links),
            Statement::Sign(..) => unreachable!("only its real comparison is shown"),
            Statement::Member(class, game, numbers) => {
                self.of_game(&class.to_string(), game, numbers)
            }
            Statement::Legal(numbers) => {
                format!("{}({})", self.word("legal", "\\mathrm{legal}"), self.arguments(numbers))
            }
            Statement::Digits(digits, numbers) => self.digits(digits, numbers),
            Statement::Call(place, numbers) => self.call(*place, numbers),
            Statement::Mex { gap, .. } => self.mex(*gap),
            Statement::Not(inner) => {
                self.joint("not ", "\\neg ", "not ") + &self.part(inner, Binding::Call)
            }
            Statement::All(Joint::And, parts) => {
                self.joined(parts, &self.joint(" and ", " \\wedge ", " and "), Binding::Not)
            }
            Statement::All(Joint::Comma, parts) => {
                self.joined(parts, &self.joint(", ", ",\\ ", " and "), Binding::Iff)
            }
            Statement::All(Joint::From, parts) => self.recurrence(&parts[0], &parts[1..]),
            Statement::Any(parts) => {
                self.joined(parts, &self.joint(" or ", " \\vee ", " or "), Binding::And)
            }
            Statement::Implies(Order::PremiseFirst, sides) => {
                let joint = self.joint(" implies ", " \\Rightarrow ", ", then ");
                self.joint("", "", "if ") + &self.joined(&sides[..], &joint, Binding::Or)
            }
            Statement::Implies(Order::PremiseLast, sides) => {
                let range = self.part(&sides[0], Binding::Comparison);
                let joint = self.joint(" for ", " \\text{ for } ", " for ");
                format!("{}{joint}{range}", self.formula(&sides[1]))
            }
            Statement::Iff(sides) => {
                let joint = self.joint(" iff ", " \\Leftrightarrow ", " if and only if ");
                // In words, nothing shows that "and" binds more tightly.
                let needed = if self.style == Style::Paper { Binding::Not } else { Binding::Or };
                self.joined(&sides[..], &joint, needed)
            }
            Statement::Quantified(quantifier, places, body) => {
                self.quantified(*quantifier, places, body)
            }
        }
    }

    fn quantified(self, quantifier: Quantifier, places: &[usize], body: &Statement) -> String {
        let there_is = if places.len() == 1 { "there is " } else { "there are " };
        let [opening, colon] = match quantifier {
            Quantifier::Forall => [("forall ", "\\forall ", "for all "), (": ", "\\colon ", ", ")],
            Quantifier::Exists => {
                [("exists ", "\\exists ", there_is), (": ", "\\colon ", " such that ")]
            }
        }
        .map(|(text, latex, paper)| self.joint(text, latex, paper));
        format!(
            "{opening}{}{colon}{}",
            self.variables(places),
            self.part(body, Binding::Quantifier)
        )
    }

    fn variables(self, places: &[usize]) -> String {
        places.iter().map(|&place| self.variable(place)).join(", ")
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
        written += &self.joint(", from ", "\\text{, from }", ", where the terms begin with ");
        written += &self.statement(&first_terms[0]);
        for term in &first_terms[1..] {
            let Statement::Chain(links) = term else { unreachable!("a term is an equation") };
            written += &self.joint(", ", ", ", ", ");
            written += &self.number(&links[0].right);
        }
        written
    }

    fn mex(self, gap: i64) -> String {
        let index = match self.style {
            _ if gap == 1 => String::new(),
            Style::Unicode => Notation::Text.subscripted("", &gap.to_string()),
            Style::Ascii | Style::Latex | Style::Paper => {
                Notation::Latex.subscripted("", &gap.to_string())
            }
        };
        match self.style {
            Style::Ascii => format!("X(n) = mex{index}{{x_i, y_i : i < n}}"),
            Style::Unicode => format!("xₙ = mex{index}{{xᵢ, yᵢ : i < n}}"),
            Style::Latex => format!("x_n = \\mathrm{{mex}}{index}\\{{x_i, y_i : i < n\\}}"),
            Style::Paper => {
                format!("x_n = \\operatorname{{mex}}{index}\\{{x_i, y_i : 0 \\le i < n\\}}")
            }
        }
    }

    fn chain(self, links: &[Comparison]) -> String {
        let mut written = self.number(&links[0].left);
        if links[0].left.is_test() {
            return written;
        }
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
