//! The nesting of a block: its brackets, its keys, and what stands between its terms.

use super::token::{Token, tokens};
use crate::Result;
use crate::input::at_line;
use crate::input::number::{is_ellipsis, is_number};
use crate::input::records::Field;
use std::borrow::Cow;

const DEEPEST: usize = 32;

/// What stands before a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Blank,
    LineEnd,
    /// A comma with no blank behind it.
    Tight,
    Comma,
    CommaAndLineEnd,
    Semicolon,
}

pub(super) struct Node<'a> {
    pub key: Option<Cow<'a, str>>,
    pub gap: Gap,
    pub line: usize,
    pub value: Value<'a>,
}

pub(super) enum Value<'a> {
    Term(Field<'a>),
    List(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Term(field) = &self.value { Some(&field.text) } else { None }
    }

    pub fn into_field(self) -> Result<Field<'a>> {
        match self.value {
            Value::Term(field) => Ok(field),
            Value::List(_) => Err(at_line(
                self.line,
                "the lists are nested more deeply than rows and columns; keep one list of rows",
            )),
        }
    }
}

/// A list whose closing bracket has not come yet.
struct Open<'a> {
    nodes: Vec<Node<'a>>,
    key: Option<Cow<'a, str>>,
    gap: Gap,
    /// Whether a separator has come since the last term, or nothing at all.
    awaits_term: bool,
}

impl<'a> Open<'a> {
    fn new() -> Open<'a> {
        Open { nodes: Vec::new(), key: None, gap: Gap::Blank, awaits_term: true }
    }

    fn push(&mut self, line: usize, value: Value<'a>) {
        self.nodes.push(Node { key: self.key.take(), gap: self.gap, line, value });
        (self.gap, self.awaits_term) = (Gap::Blank, false);
    }

    fn push_text(&mut self, line: usize, text: &'a str) {
        self.push(line, Value::Term(Field::plain(text, line)));
    }

    fn separate(&mut self, line: usize, gap: Gap) {
        if self.awaits_term {
            self.push_text(line, "");
        }
        (self.gap, self.awaits_term) = (gap, true);
    }

    fn finish(mut self) -> Vec<Node<'a>> {
        let is_absent = |node: &mut Node| matches!(&node.value, Value::Term(it) if it.is_absent());
        while self.nodes.pop_if(is_absent).is_some() {}
        self.nodes
    }
}

/// The terms and lists at the top of a block. A paste may be cut off, so its end closes all
/// brackets.
pub(super) fn parse<'a>(pieces: &[(usize, &'a str)], tabs_separate: bool) -> Result<Vec<Node<'a>>> {
    let (mut list, mut outer) = (Open::new(), Vec::new());
    for &(line, piece) in pieces {
        for (_, token) in tokens(piece) {
            match token {
                Token::Open if outer.len() == DEEPEST => {
                    return Err(at_line(line, "the brackets are nested too deeply"));
                }
                Token::Open => outer.push((std::mem::replace(&mut list, Open::new()), line)),
                Token::Close => list = close(list, &mut outer),
                Token::Comma => list.separate(line, Gap::Tight),
                Token::Tab if tabs_separate => list.separate(line, Gap::Comma),
                Token::Semicolon => list.separate(line, Gap::Semicolon),
                Token::Blank | Token::Tab if list.gap == Gap::Tight => list.gap = Gap::Comma,
                Token::Blank | Token::Tab | Token::Call(_) | Token::Text(".") => {}
                Token::Sign => take_key(&mut list, line)?,
                Token::Quoted(text) => {
                    list.push(line, Value::Term(Field { text: unquoted(text), quoted: true, line }))
                }
                Token::Text(text) => push_word(&mut list, line, text),
            }
        }
        list.gap = match list.gap {
            Gap::Blank | Gap::LineEnd => Gap::LineEnd,
            Gap::Tight | Gap::Comma | Gap::CommaAndLineEnd => Gap::CommaAndLineEnd,
            Gap::Semicolon => Gap::Semicolon,
        };
    }
    while !outer.is_empty() {
        list = close(list, &mut outer);
    }
    Ok(list.finish())
}

fn close<'a>(list: Open<'a>, outer: &mut Vec<(Open<'a>, usize)>) -> Open<'a> {
    let Some((mut parent, line)) = outer.pop() else { return list };
    let mut nodes = list.finish();
    // A number alone in brackets is that number, as in `np.int64(3)`.
    let is_wrapped_term = matches!(&nodes[..], [only] if only.key.is_none() && !only.is_list());
    let value = if is_wrapped_term { nodes.remove(0).value } else { Value::List(nodes) };
    parent.push(line, value);
    parent
}

/// The term before a sign turns out to be the key of the next one.
fn take_key(list: &mut Open, line: usize) -> Result<()> {
    match list.nodes.pop() {
        Some(Node { key: None, gap, value: Value::Term(field), .. }) => {
            (list.key, list.gap, list.awaits_term) = (Some(field.text), gap, true);
            Ok(())
        }
        _ => Err(at_line(
            line,
            "`=` or `:` stands among the terms; give each list a line of its own",
        )),
    }
}

/// Takes off the full stop of a sentence, the `L` of a long integer, and an ellipsis with no blank
/// before it.
fn push_word<'a>(list: &mut Open<'a>, line: usize, word: &'a str) {
    let number = word.trim_end_matches(['.', '…', '\'', 'L']);
    if !is_number(number) {
        return list.push_text(line, word);
    }
    let gap = list.gap;
    list.push_text(line, number);
    if is_ellipsis(&word[number.len()..]) {
        list.gap = gap;
        list.push_text(line, "…");
    }
}

fn unquoted(text: &str) -> Cow<'_, str> {
    let inside = &text[1..text.len() - 1];
    if inside.contains('\\') {
        serde_json::from_str::<String>(text).map_or(inside.into(), Cow::from)
    } else {
        inside.into()
    }
}
