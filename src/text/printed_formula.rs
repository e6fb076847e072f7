//! LaTeX for a formula or a sentence that mexlab has printed as plain text, as a sweep's log holds it.

use crate::notation::Script;
use itertools::Itertools;

/// The words that are mathematics.
const OPERATORS: [&str; 7] = ["mex", "mod", "max", "min", "digits", "letter", "shift"];

/// Words go into `\text`, and all else is mathematics.
pub(crate) fn latex_of(text: &str) -> String {
    // A semicolon of mathematics would not part two statements clearly.
    text.split("; ").map(statement).join("\\text{; }")
}

fn statement(text: &str) -> String {
    let mut latex = String::new();
    for (place, part) in text.split('"').enumerate() {
        let is_quoted = place % 2 == 1;
        if is_quoted {
            latex += &format!("\\text{{“{part}”}}");
            continue;
        }
        let runs = part.split(' ').chunk_by(|word| is_prose(word));
        let runs = runs.into_iter().map(|(is_prose, mut words)| (is_prose, words.join(" ")));
        let runs = runs.map(|(is_prose, run)| match is_prose {
            true => format!("\\text{{{run}}}"),
            false => mathematics(&run),
        });
        latex += &runs.collect_vec().join("\\text{ }");
    }
    latex
}

fn is_prose(word: &str) -> bool {
    let mut names = word.split(|sign: char| !sign.is_ascii_alphabetic());
    names.any(|name| name.len() > 1 && !OPERATORS.contains(&name))
}

fn mathematics(text: &str) -> String {
    let text =
        text.replace(">=", "≥").replace("<=", "≤").replace("!=", "≠").replace(" % ", " mod ");
    let mut signs = text.chars().peekable();
    let mut latex = String::new();
    while let Some(sign) = signs.next() {
        let mut run = |belongs: &dyn Fn(char) -> bool| {
            String::from_iter(signs.peeking_take_while(|&next| belongs(next)))
        };
        latex += &match sign {
            _ if let Some(script) = Script::of(sign) => {
                let small = format!("{sign}{}", run(&|next| script.usual(next).is_some()));
                let usual = String::from_iter(small.chars().filter_map(|it| script.usual(it)));
                format!("{}{{{usual}}}", script.mark)
            }
            '√' => format!("\\sqrt{{{}}}", run(&|next| next.is_ascii_digit())),
            '{' | '}' | '%' => format!("\\{sign}"),
            _ if sign.is_ascii_alphabetic() => match &*run(&|next| next.is_ascii_alphabetic()) {
                "" => sign.into(),
                "od" if sign == 'm' => "\\bmod ".into(),
                rest => format!("\\mathrm{{{sign}{rest}}}"),
            },
            _ => sign.into(),
        };
    }
    latex
}
