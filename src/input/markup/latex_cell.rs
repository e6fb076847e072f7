//! What a cell of LaTeX shows.

use crate::input::fault::unknown_markup;
use crate::input::number::{is_number, starts_like_number};
use crate::notation::{SUBSCRIPT, SUPERSCRIPT};
use crate::text::symbols::{self, BLACKBOARD, CALLIGRAPHIC};

/// Commands that show nothing of their own, by how many arguments are no part of the cell. Any
/// further argument is.
const SILENT: [&str; 3] = [
    "! / addlinespace allowbreak bf bfseries bm boldmath boldsymbol bottomrule centering \
     displaystyle em emph endfirsthead endfoot endhead endlastfoot ensuremath fbox footnotemark \
     footnotesize hfill hline it itshape large mathbf mathit mathrm mathsf mathtt mbox midrule num \
     raggedleft raggedright relax rm scriptsize small strut text textbf textit textrm textsf \
     texttt tiny toprule tt underline",
    "cancel caption cellcolor cline cmidrule color colorbox footnote hphantom hspace label noalign \
     parbox phantom rowcolor sout st tablefootnote textcolor tnote vphantom vspace xcancel",
    "rule",
];
const SPACES: &str = "\n : ; enspace qquad quad";
const WORDS_FOR_SIGNS: [(&str, &str); 9] = [
    ("textbackslash", "\\"),
    ("textasciitilde", "~"),
    ("textasciicircum", "^"),
    ("textasciigrave", "`"),
    ("textless", "<"),
    ("textgreater", ">"),
    ("textbar", "|"),
    ("textminus", "-"),
    ("sqrt", "√"),
];

/// Takes a group in brackets off the start of a text, and gives what it holds.
pub(super) fn group<'a>(text: &mut &'a str, open: char, close: char) -> Option<&'a str> {
    let inside = text.trim_start().strip_prefix(open)?;
    let mut depth = 1;
    let end = inside.find(|sign| {
        depth += i32::from(sign == open) - i32::from(sign == close);
        depth == 0
    })?;
    *text = &inside[end + 1..];
    Some(&inside[..end])
}

/// What a cell shows, without the commands that only style it or annotate it.
pub(super) fn plain(source: &str) -> String {
    let mut cell = source;
    let mut shown = String::new();
    let mut unknown = None;
    while let Some(sign) = cell.chars().next() {
        if let Some(script) = small_script(&mut cell) {
            shown += &script;
            continue;
        }
        cell = &cell[sign.len_utf8()..];
        match sign {
            '\\' => match command(&mut cell) {
                Ok(text) => shown += &text,
                Err(name) => unknown = Some(name),
            },
            '$' | '{' | '}' => {}
            '~' | '\n' | '\t' => shown.push(' '),
            _ => shown.push(sign),
        }
    }
    let last_part = source.trim_end_matches(['}', '$', ' ']).rsplit(['{', '}']).next();
    match unknown {
        Some(name) if starts_like_number(shown.trim()) || last_part.is_some_and(is_number) => {
            unknown_markup(name)
        }
        _ => shown.trim().replace("y \\ x", "y\\x"),
    }
}

/// A subscript or superscript with nothing before it, which is how mexlab writes `ₙ` and `²`.
fn small_script(cell: &mut &str) -> Option<String> {
    let rest = cell.strip_prefix("{{}")?;
    let kind = if rest.starts_with('_') { SUBSCRIPT } else { SUPERSCRIPT };
    let mut rest = rest.strip_prefix(kind.mark)?;
    let script = kind.small(group(&mut rest, '{', '}')?)?;
    *cell = rest;
    Some(script)
}

/// Takes the command behind a backslash, and gives what it shows, or its name if that is not known.
fn command<'a>(rest: &mut &'a str) -> Result<String, &'a str> {
    for (source, sign) in [("char34", "\""), ("ensuremath{'}", "′")] {
        if let Some(after) = rest.strip_prefix(source) {
            *rest = after;
            return Ok(sign.into());
        }
    }
    let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
    *rest = after;
    let has_name = |names: &str| names.split(' ').any(|known| known == name);
    if let Some(arguments) = SILENT.into_iter().position(has_name) {
        if arguments > 0 {
            group(rest, '(', ')');
        }
        group(rest, '[', ']');
        for _ in 0..arguments {
            // An argument with no braces could be a digit.
            group(rest, '{', '}').ok_or(name)?;
        }
        return Ok(String::new());
    }
    let word = WORDS_FOR_SIGNS.iter().find(|word| word.0 == name).map(|word| word.1.into());
    let symbol = symbols::of_command(name).map(|symbol| symbol.sign.into());
    Ok(match name {
        "mathbb" | "mathcal" => {
            let style = if name == "mathbb" { BLACKBOARD } else { CALLIGRAPHIC };
            group(rest, '{', '}').unwrap_or("").chars().map(|letter| style.styled(letter)).collect()
        }
        // A thin space groups thousands. As an apostrophe it cannot pass for anything else.
        "," if rest.starts_with(|c: char| c.is_ascii_digit()) => "'".into(),
        "," => String::new(),
        "&" | "%" | "$" | "#" | "_" | "{" | "}" | " " => name.into(),
        _ if has_name(SPACES) => " ".into(),
        _ => word.or(symbol).ok_or(name)?,
    })
}
